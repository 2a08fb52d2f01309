// The statements of the table: players, prizes, awards and when play stops.
#include "game/typecheck/checker.h"

Checked check_players(Checker *checker, Span reader) {
    const Entry *entry = checker->sheet->settings[STATEMENT_PLAYERS];
    if (!checker->scope.reads_players) {
        fail(checker, reader,
             "`players` can be read only in the table's statements, and in a `let`");
        return FAILED;
    }
    if (checker->players > 0) {
        return checked_as(constant_integer(checker, checker->players), &NUMBER);
    }
    if (entry == NULL) {
        Diagnostic *error =
            fail(checker, reader, "the game does not say how many players there are");
        hint(checker, error, "add a line such as `players 10`");
        return FAILED;
    }
    return check_entry(checker, entry, reader);
}

static const Entry *find_prize(Checker *checker, Name name) {
    const Entry *prize = map_get(&checker->sheet->prizes, name.text);
    if (prize == NULL) {
        sheet_report_unknown(checker->sheet, &checker->sheet->prizes, "prize", name);
    }
    return prize;
}

static const Node *prize_gone(Checker *checker, const Expr *label) {
    Name name = {label->name.text, label->span};
    if (label->type == EXPR_NUMBER) {
        name.text = value_format(checker->arena, value_number(checker->arena, label->number));
    } else if (label->type != EXPR_NAME && label->type != EXPR_TEXT) {
        fail(checker, label->span, "`gone` takes the labels of prizes");
        return NULL;
    }
    const Entry *prize = find_prize(checker, name);
    return prize == NULL ? NULL : checker->game->table.gone.items[known(checker, prize)->index];
}

static const Node *all_gone(Checker *checker, Span span) {
    const Nodes *gone = &checker->game->table.gone;
    return graph_node(checker->graph, NODE_AND, span, gone->items, gone->count);
}

Checked check_gone(Checker *checker, const Expr *expr) {
    if (checker->scope.labels != LABELS_AND_GONE) {
        fail(checker, expr->name.span, "`gone` can be read only in `stop when ...`");
        return FAILED;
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

mpq_srcptr check_amount(Checker *checker, const Expr *expr, const char *what) {
    const Node *node = as_constant(checker, check_number(checker, expr), expr, what);
    if (node == NULL) {
        return NULL;
    }
    mpq_ptr amount = arena_rational(checker->arena);
    value_get_number(node->value, amount);
    return amount;
}

static void add_prize(Checker *checker, const Entry *entry) {
    const Statement *statement = entry->statement;
    TableRules *table = &checker->game->table;
    Prize prize = {.name = entry->name.text,
                   .span = statement->span,
                   .contest = statement->contest,
                   .category = NOT_FOUND,
                   .group = NOT_FOUND};
    if (check_whole(checker, statement->value, "a stock", 0, &prize.stock) && prize.stock != 1 &&
        (prize.contest == CONTEST_BEST || prize.contest == CONTEST_LATEST)) {
        Diagnostic *error =
            fail(checker, statement->value->span, "a contested prize has a stock of 1");
        hint(checker, error, "for several copies that change hands, write `stolen`");
    }
    if (statement->worth != NULL) {
        prize.worth = check_amount(checker, statement->worth, "a prize's worth");
    }
    const Entry *label = map_get(&checker->sheet->labels, prize.name);
    if (label != NULL && label->statement->type != STATEMENT_EVENT) {
        *(label->statement->type == STATEMENT_GROUP ? &prize.group : &prize.category) =
            known(checker, label)->index;
        known(checker, entry)->used = true;
    }
    known(checker, entry)->index = table->prizes.count;
    ARRAY_PUSH(checker->arena, &table->gone,
               graph_parameter(checker->graph, (unsigned)table->prizes.count));
    ARRAY_PUSH(checker->arena, &table->prizes, prize);
}

static void add_award(Checker *checker, const Entry *entry) {
    const Statement *statement = entry->statement;
    if (sheet_removed_since(&checker->sheet->prize_removals, entry->name.text, entry->time)) {
        return;
    }
    int64_t count = 0;
    checker->scope.labels = LABELS_NO;
    check_whole(checker, statement->value, "the number awarded", 0, &count);
    checker->scope.labels = LABELS_YES;
    const Entry *prize = find_prize(checker, entry->name);
    const Node *condition = check_condition(checker, statement->condition);
    if (prize != NULL) {
        known(checker, prize)->used = true;
        ARRAY_PUSH(checker->arena, &checker->game->table.awards,
                   (Award){constant_integer(checker, count), known(checker, prize)->index,
                           condition, statement->span});
    }
}

static void require_earner(Checker *checker, const Entry *prize) {
    if (known(checker, prize)->used) {
        return;
    }
    const char *name = prize->name.text;
    Diagnostic *error =
        fail(checker, prize->name.span,
             "nothing earns the prize `%s`: no category, group or award has that label", name);
    Suggestion suggestion = {.typed = name};
    if (checker->run->error_count <= LIMIT_ERRORS) {
        sheet_suggest(&suggestion, &checker->sheet->labels);
    }
    if (suggestion.best != NULL && map_get(&checker->sheet->labels, name) == NULL) {
        hint(checker, error, "did you mean `%s`?", suggestion.best);
    } else {
        hint(checker, error, "say when it is earned: `award 1 %s when ...`", name);
    }
}

static void check_setting(Checker *checker, StatementType type) {
    TableRules *table = &checker->game->table;
    const Entry *entry = checker->sheet->settings[type];
    if (entry == NULL) {
        return;
    }
    const Statement *statement = entry->statement;
    Context outer = enter(checker, entry, entry->layer,
                          type == STATEMENT_STOP    ? LABELS_AND_GONE
                          : type == STATEMENT_SWEEP ? LABELS_YES
                                                    : LABELS_NO);
    if (type == STATEMENT_SWEEP) {
        table->sweep = check_condition(checker, statement->condition);
        table->sweep_span = statement->span;
    } else if (type == STATEMENT_STOP) {
        table->stop = check_condition(checker, statement->condition);
        table->stop_span = statement->span;
    } else if (type == STATEMENT_OVERTIME) {
        check_whole(checker, statement->value, "the laps of overtime", 0, &table->overtime);
    } else {
        check_whole(checker, statement->value, "the number of laps", 1, &table->laps);
    }
    leave(checker, outer);
}

void check_table_rules(Checker *checker) {
    TableRules *table = &checker->game->table;
    const Entry *players = checker->sheet->settings[STATEMENT_PLAYERS];
    if (players != NULL) {
        const Node *count = check_entry(checker, players, NOWHERE).node;
        table->players = count == NULL ? 0 : count->value.integer;
    }
    table->players = checker->players > 0 ? checker->players : table->players;
    table->overtime = -1;
    check_each(checker, STATEMENT_PRIZE, LABELS_NO, add_prize);
    check_each(checker, STATEMENT_AWARD, LABELS_YES, add_award);
    check_each(checker, STATEMENT_PRIZE, LABELS_NO, require_earner);
    table->stop = all_gone(checker, NOWHERE);
    for (StatementType type = STATEMENT_SWEEP; type <= STATEMENT_LAPS; type++) {
        check_setting(checker, type);
    }
}
