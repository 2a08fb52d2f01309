// The statements of the table: players, prizes, awards and when play stops. Each has a function
// that fills its part of TableRules, and a line in check_table_rules.
#include "game/typecheck/checker.h"

Checked check_players(Checker *checker, Span reader) {
    const Rule *rule = checker->rules->settings[STATEMENT_PLAYERS];
    if (!checker->scope.reads_players) {
        return fail(checker, reader, MSG_TYPE_PLAYERS_HERE);
    }
    if (checker->players > 0) {
        return checked_as(constant_integer(checker, checker->players), &NUMBER);
    }
    if (rule == NULL) {
        fail(checker, reader, MSG_TYPE_NO_PLAYERS);
        hint(checker, MSG_TYPE_ADD_PLAYERS);
        return FAILED;
    }
    return check_rule(checker, rule, reader);
}

static const Rule *find_prize(Checker *checker, Name name) {
    const Rule *prize = map_get(&checker->rules->prizes, name.text);
    if (prize == NULL) {
        rule_set_report_unknown(checker->rules, &checker->rules->prizes, MSG_STATEMENT_PRIZE, name);
    }
    return prize;
}

static const Node *prize_gone(Checker *checker, const Expr *label) {
    Name name = {label->name.text, label->span};
    if (label->type == EXPR_NUMBER) {
        name.text = value_format(checker->arena, value_number(checker->arena, label->number));
    } else if (label->type != EXPR_NAME && label->type != EXPR_TEXT) {
        fail(checker, label->span, MSG_TYPE_GONE_TAKES);
        return NULL;
    }
    const Rule *prize = find_prize(checker, name);
    return prize == NULL ? NULL : checker->game->table.gone.items[state_of(checker, prize)->index];
}

static const Node *all_gone(Checker *checker, Span span) {
    const Nodes *gone = &checker->game->table.gone;
    return graph_node(checker->graph, NODE_AND, span, gone->items, gone->count);
}

Checked check_gone(Checker *checker, const Expr *expr) {
    if (checker->scope.labels != LABELS_AND_GONE) {
        return fail(checker, expr->name.span, MSG_TYPE_GONE_HERE);
    }
    size_t count = expr->parts.count;
    if (count == 0) {
        return checked_as(all_gone(checker, expr->span), &CONDITION);
    }
    const Node **parts = ARENA_ARRAY(checker->arena, const Node *, count);
    bool failed = false;
    for (size_t i = 0; i < count; i++) {
        parts[i] = prize_gone(checker, expr->parts.items[i]);
        failed |= parts[i] == NULL;
    }
    return failed ? FAILED
                  : checked_as(graph_node(checker->graph, NODE_AND, expr->span, parts, count),
                               &CONDITION);
}

static void add_prize(Checker *checker, const Rule *rule) {
    TableRules *table = &checker->game->table;
    Prize prize = {.name = rule->name.text,
                   .gloss = rule->gloss.text,
                   .name_span = rule->name.span,
                   .span = rule->statement->span,
                   .changes = {.items = rule->changes.items, .count = rule->changes.count},
                   .contest = rule->contest,
                   .category = NOT_FOUND,
                   .group = NOT_FOUND};
    checker->scope.layer = rule->stock.layer;
    prize.stock = check_count(checker, rule->stock.expr, MSG_TYPE_THE_STOCK, 0, LIMIT_WHOLE);
    if (prize.stock >= 0 && prize.stock != 1 &&
        (prize.contest == CONTEST_BEST || prize.contest == CONTEST_LATEST)) {
        fail(checker, rule->changes.count > 0 ? rule->changed_span : rule->stock.expr->span,
             MSG_TYPE_CONTESTED_STOCK);
        hint(checker, MSG_TYPE_ONE_WINNER);
        hint(checker, MSG_TYPE_UNCONTESTED, span_text(checker->arena, rule->name.span),
             prize.stock);
    }
    if (rule->worth.expr != NULL) {
        checker->scope.layer = rule->worth.layer;
        prize.worth = check_amount(checker, rule->worth.expr, MSG_TYPE_THE_WORTH);
    }
    const Rule *label = map_get(&checker->rules->labels, prize.name);
    if (label != NULL && label->statement->type != STATEMENT_EVENT) {
        *(label->statement->type == STATEMENT_GROUP ? &prize.group : &prize.category) =
            state_of(checker, label)->index;
        state_of(checker, rule)->used = true;
    }
    state_of(checker, rule)->index = table->prizes.count;
    ARRAY_PUSH(checker->arena, &table->gone,
               graph_parameter(checker->graph, (unsigned)table->prizes.count));
    ARRAY_PUSH(checker->arena, &table->prizes, prize);
}

static Item check_when(Checker *checker, const Rule *rule) {
    const Statement *statement = rule->statement;
    return (Item){.node = check_condition(checker, statement->condition),
                  .span = statement->span,
                  .body_span = statement->condition->span};
}

// Also a `take`.
static void add_award(Checker *checker, const Rule *rule) {
    const Statement *statement = rule->statement;
    TableRules *table = &checker->game->table;
    if (removed_since(&checker->rules->prize_removals, rule->name.text, rule->time)) {
        return;
    }
    checker->scope.labels = LABELS_NO;
    int64_t count = check_count(checker, statement->value, MSG_TYPE_THE_AWARDED, 0, LIMIT_WHOLE);
    checker->scope.labels = LABELS_AND_GONE;
    const Rule *prize = find_prize(checker, rule->name);
    Item when = check_when(checker, rule);
    if (prize == NULL) {
        return;
    }
    Award award = {count, state_of(checker, prize)->index, when, statement->from_nearest};
    if (statement->type == STATEMENT_AWARD) {
        state_of(checker, prize)->used = true;
        ARRAY_PUSH(checker->arena, &table->awards, award);
    } else if (prize->contest == CONTEST_BEST || prize->contest == CONTEST_LATEST) {
        fail(checker, rule->name.span, MSG_TYPE_TAKE_CONTESTED, rule->name.text);
        hint(checker, MSG_TYPE_TAKE_CONTESTED_HINT);
    } else {
        ARRAY_PUSH(checker->arena, &table->takes, award);
    }
}

static void require_earner(Checker *checker, const Rule *prize) {
    if (state_of(checker, prize)->used) {
        return;
    }
    const char *name = prize->name.text;
    fail(checker, prize->name.span, MSG_TYPE_UNEARNED, name);
    Suggestion suggestion = {.typed = name};
    rule_set_suggest(checker->rules, &suggestion, &checker->rules->labels);
    if (suggestion.best != NULL && map_get(&checker->rules->labels, name) == NULL) {
        hint(checker, did_you_mean(checker->arena, &suggestion));
    } else {
        hint(checker, MSG_TYPE_ADD_AWARD, name);
    }
}

static void set_condition(Checker *checker, const Rule *rule) {
    TableRules *table = &checker->game->table;
    StatementType type = rule->statement->type;
    *(type == STATEMENT_STOP   ? &table->stop
      : type == STATEMENT_TIES ? &table->ties_later
                               : &table->endings[type - STATEMENT_SWEEP_ALL]) =
        check_when(checker, rule);
}

static void add_note(Checker *checker, const Rule *rule) {
    ARRAY_PUSH(checker->arena, &checker->game->table.notes,
               (Item){rule->name.text, .span = rule->statement->span});
}

static void set_overtime(Checker *checker, const Rule *rule) {
    checker->game->table.overtime =
        check_count(checker, rule->statement->value, MSG_TYPE_THE_OVERTIME, 0, LIMIT_WHOLE);
    checker->game->table.overtime_in_throws = rule->statement->in_throws;
}

static void set_laps(Checker *checker, const Rule *rule) {
    checker->game->table.laps =
        check_count(checker, rule->statement->value, MSG_TYPE_THE_LAPS, 1, LIMIT_WHOLE);
}

void check_table_rules(Checker *checker) {
    TableRules *table = &checker->game->table;
    const Rule *players = checker->rules->settings[STATEMENT_PLAYERS];
    const Node *count = players == NULL ? NULL : check_rule(checker, players, NOWHERE).node;
    table->players =
        checker->players > 0 || count == NULL ? checker->players : count->value.integer;
    check_each(checker, STATEMENT_PRIZE, LABELS_NO, add_prize);
    check_each(checker, STATEMENT_AWARD, LABELS_YES, add_award);
    check_each(checker, STATEMENT_TAKE, LABELS_YES, add_award);
    check_each(checker, STATEMENT_PRIZE, LABELS_NO, require_earner);
    check_each(checker, STATEMENT_NOTE, LABELS_NO, add_note);

    table->stop.node = all_gone(checker, NOWHERE);
    table->overtime = -1;
    for (StatementType type = STATEMENT_SWEEP_ALL; type <= STATEMENT_STOP; type++) {
        check_each(checker, type, type == STATEMENT_TIES ? LABELS_YES : LABELS_AND_GONE,
                   set_condition);
    }
    check_each(checker, STATEMENT_OVERTIME, LABELS_NO, set_overtime);
    check_each(checker, STATEMENT_LAPS, LABELS_NO, set_laps);
}
