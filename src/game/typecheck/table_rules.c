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
    const Statement *statement = rule->statement;
    TableRules *table = &checker->game->table;
    Prize prize = {.name = rule->name.text,
                   .span = statement->span,
                   .contest = statement->contest,
                   .category = NOT_FOUND,
                   .group = NOT_FOUND};
    prize.stock = check_count(checker, statement->value, MSG_TYPE_THE_STOCK, 0, LIMIT_WHOLE);
    if (prize.stock >= 0 && prize.stock != 1 &&
        (prize.contest == CONTEST_BEST || prize.contest == CONTEST_LATEST)) {
        fail(checker, statement->value->span, MSG_TYPE_CONTESTED_STOCK);
        hint(checker, MSG_TYPE_USE_STOLEN);
    }
    if (statement->worth != NULL) {
        prize.worth = check_amount(checker, statement->worth, MSG_TYPE_THE_WORTH);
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

static void add_award(Checker *checker, const Rule *rule) {
    const Statement *statement = rule->statement;
    if (removed_since(&checker->rules->prize_removals, rule->name.text, rule->time)) {
        return;
    }
    checker->scope.labels = LABELS_NO;
    int64_t count = check_count(checker, statement->value, MSG_TYPE_THE_AWARDED, 0, LIMIT_WHOLE);
    checker->scope.labels = LABELS_YES;
    const Rule *prize = find_prize(checker, rule->name);
    const Node *condition = check_condition(checker, statement->condition);
    if (prize != NULL) {
        state_of(checker, prize)->used = true;
        ARRAY_PUSH(checker->arena, &checker->game->table.awards,
                   (Award){constant_integer(checker, count), state_of(checker, prize)->index,
                           condition, statement->span});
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
        hint(checker, MSG_DID_YOU_MEAN, suggestion.best);
    } else {
        hint(checker, MSG_TYPE_ADD_AWARD, name);
    }
}

static void set_sweep(Checker *checker, const Rule *rule) {
    checker->game->table.sweep = check_condition(checker, rule->statement->condition);
    checker->game->table.sweep_span = rule->statement->span;
}

static void set_stop(Checker *checker, const Rule *rule) {
    checker->game->table.stop = check_condition(checker, rule->statement->condition);
    checker->game->table.stop_span = rule->statement->span;
}

static void set_overtime(Checker *checker, const Rule *rule) {
    checker->game->table.overtime =
        check_count(checker, rule->statement->value, MSG_TYPE_THE_OVERTIME, 0, LIMIT_WHOLE);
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
    check_each(checker, STATEMENT_PRIZE, LABELS_NO, require_earner);

    table->stop = all_gone(checker, NOWHERE);
    table->overtime = -1;
    check_each(checker, STATEMENT_SWEEP, LABELS_YES, set_sweep);
    check_each(checker, STATEMENT_STOP, LABELS_AND_GONE, set_stop);
    check_each(checker, STATEMENT_OVERTIME, LABELS_NO, set_overtime);
    check_each(checker, STATEMENT_LAPS, LABELS_NO, set_laps);
}
