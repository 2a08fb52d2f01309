// The `roll` and `draw` statements.
#include "game/typecheck/checker.h"

typedef struct {
    const Expr *expr;
    Dice dice; // not yet rolled; or else
    Checked pool;
} Handful;

typedef ARRAY_OF(Handful) Handfuls;

static Checked check_pool(Checker *checker, const Expr *expr) {
    Checked pool = check(checker, expr);
    if (pool.node == NULL || pool.kind->type == KIND_POOL) {
        return pool;
    }
    const char *text = quoted_operand(checker, expr);
    Diagnostic *error = fail(checker, expr->span, "`roll` needs dice, but `%s` is %s",
                             quoted(checker, expr), described(checker, pool.kind));
    if (pool.kind->type == KIND_LIST || pool.kind->type == KIND_TABLE) {
        hint(checker, error, "for one die with these faces, write `1 of %s`", text);
    } else if (!pool.node->random) {
        hint(checker, error, "say which dice, as in `%s of d6`", text);
    } else {
        hint(checker, error,
             "list dice with commas, as in `roll 2d6, d8`; for a total, use `let` or "
             "`show` in place of `roll`");
    }
    return FAILED;
}

static bool has_few(Dice dice) {
    return dice.die != NULL && node_is_integer(dice.count) && dice.count->value.integer >= 0 &&
           dice.count->value.integer <= LIMIT_DICE;
}

// Equal dice go together, so that `3d6, 3d6` is the same throw as `6d6`.
static Handfuls gather_dice(Checker *checker, const Exprs *exprs) {
    Handfuls handfuls = {.items = ARENA_ARRAY(checker->arena, Handful, exprs->count)};
    Map by_die = {0};
    for (size_t i = 0; i < exprs->count; i++) {
        Handful handful = {.expr = exprs->items[i], .pool = FAILED};
        if (is_dice(checker, handful.expr)) {
            handful.dice = check_dice(checker, handful.expr);
        } else {
            handful.pool = check_pool(checker, handful.expr);
        }
        Handful *alike = has_few(handful.dice) ? map_get_pointer(&by_die, handful.dice.die) : NULL;
        if (alike != NULL) {
            alike->dice.count = graph_operator(checker->graph, OP_ADD, handful.expr->span,
                                               alike->dice.count, handful.dice.count);
            continue;
        }
        if (has_few(handful.dice)) {
            map_put_pointer(&by_die, checker->arena, handful.dice.die,
                            &handfuls.items[handfuls.count]);
        }
        handfuls.items[handfuls.count++] = handful;
    }
    return handfuls;
}

// By halves, so that a long list of dice makes a shallow tree.
static Checked roll_together(Checker *checker, const Handful *handfuls, size_t count) {
    if (count == 1) {
        return handfuls->dice.die != NULL ? roll(checker, handfuls->dice, handfuls->expr->span)
                                          : handfuls->pool;
    }
    Checked first = roll_together(checker, handfuls, count / 2);
    Checked rest = roll_together(checker, handfuls + count / 2, count - count / 2);
    if (first.node == NULL || rest.node == NULL) {
        return FAILED;
    }
    Span span = handfuls[count / 2].expr->span;
    const Kind *kind = kind_shared(&checker->kinds, first.kind, rest.kind);
    if (kind == NULL) {
        Diagnostic *error =
            fail(checker, span, "dice rolled together must have one kind of face, not %s and %s",
                 kind_plural(first.kind->element), kind_plural(rest.kind->element));
        hint(checker, error, "roll them apart, each with a name: `roll coin = ...`");
        return FAILED;
    }
    return checked_as(graph_word(checker->graph, WORD_WITH, span, first.node, rest.node), kind);
}

static const Node *check_tries(Checker *checker, const Expr *expr) {
    int64_t tries = 0;
    if (!check_whole(checker, expr, "the number of tries", 1, &tries)) {
        return NULL;
    }
    if (tries > LIMIT_TRIES) {
        Diagnostic *error = run_limitf(checker->run, expr->span,
                                       "the number of tries is past the limit of %d", LIMIT_TRIES);
        hint(checker, error, "leave `tries` out to repeat for as long as it takes");
        return NULL;
    }
    return constant_integer(checker, tries);
}

Checked check_roll_statement(Checker *checker, const Entry *entry) {
    const Statement *statement = entry->statement;
    const Origin *origin = statement->condition == NULL ? NULL : new_origin(checker, NULL);
    checker->thrower.repeated_by = origin == NULL ? NULL : origin->key;
    Handfuls handfuls = gather_dice(checker, &statement->dice);
    Checked pool = roll_together(checker, handfuls.items, handfuls.count);
    pool.selection = false;
    if (origin == NULL) {
        return pool;
    }
    const Node *tries = statement->value == NULL ? NULL : check_tries(checker, statement->value);
    checker->scope.in_until = true;
    checker->scope.repeated = pool;
    const Node *condition = check_condition(checker, statement->condition);
    if (pool.node == NULL || condition == NULL || (statement->value != NULL && tries == NULL)) {
        return FAILED;
    }
    pool.node =
        graph_add(checker->graph, &(Node){.type = NODE_UNTIL,
                                          .origin = origin,
                                          .span = statement->condition->span,
                                          .count = tries == NULL ? 2 : 3,
                                          .parts = (const Node *[]){pool.node, condition, tries}});
    return pool;
}

static const Entry *named_urn(const Checker *checker, const Statement *draw) {
    const Entry *entry = draw->urn->type == EXPR_NAME
                             ? map_get(&checker->sheet->definitions, draw->urn->name.text)
                             : NULL;
    return entry != NULL && entry->statement->type == STATEMENT_URN ? entry : NULL;
}

static Checked check_urn(Checker *checker, const Statement *draw) {
    const Expr *urn = draw->urn;
    const Entry *entry = urn->type == EXPR_NAME ? find_definition(checker, urn->name.text) : NULL;
    if (entry == NULL || entry->statement->type == STATEMENT_URN) {
        return check_faces(checker, urn, true);
    }
    known(checker, entry)->used = true;
    Diagnostic *error =
        fail(checker, urn->span, "`%s` is not an urn, so draws could not share it", urn->name.text);
    hint(checker, error, "define it with `urn %s = ...`", urn->name.text);
    return FAILED;
}

Checked check_draw_statement(Checker *checker, const Entry *entry) {
    const Statement *statement = entry->statement;
    const Entry *earlier = known(checker, entry)->drawn_last;
    if (earlier != NULL) {
        check_entry(checker, earlier, NOWHERE); // a cycle, if its size depends on this one
    }
    const Node *count = check_number(checker, statement->value);
    Checked urn = check_urn(checker, statement);
    if (count == NULL || urn.node == NULL) {
        return FAILED;
    }
    const Entry *named = named_urn(checker, statement);
    const char *urn_key = named != NULL
                              ? named->name.text
                              : arena_format(checker->arena, "%s#", checker->thrower.owner);
    const Node *node = graph_add(
        checker->graph, &(Node){.type = NODE_DRAW,
                                .origin = new_origin(checker, urn_key),
                                .span = span_join(statement->value->span, statement->urn->span),
                                .count = 2,
                                .parts = (const Node *[]){count, urn.node}});
    return (Checked){node, kind_of(&checker->kinds, KIND_POOL, urn.kind, NULL),
                     node_pool_size(node) == 1, false};
}

static int64_t urn_size(const Node *draw) {
    const Table *urn = draw->parts[1]->value.table;
    int64_t size = 0;
    for (size_t i = 0; i < urn->count; i++) {
        size += urn->entries[i].value.integer;
    }
    return size;
}

// `taken` maps each urn to the total of its draws so far.
static void require_enough(Checker *checker, Map *taken, const Node *draw) {
    const Node *before = map_get(taken, draw->origin->urn);
    const Node *total =
        before == NULL ? draw->parts[0]
                       : graph_operator(checker->graph, OP_ADD, draw->span, before, draw->parts[0]);
    map_put(taken, checker->arena, draw->origin->urn, total);
    int64_t size = urn_size(draw);
    const Node *fits = graph_operator(checker->graph, OP_AT_MOST, draw->span, total,
                                      constant_integer(checker, size));
    if (fits->random) {
        const char *message =
            arena_format(checker->arena, "this draw can overdraw the urn, which holds only %lld",
                         (long long)size);
        ARRAY_PUSH(checker->arena, &checker->game->requirements,
                   (Requirement){fits, draw->span, phrase_text(message)});
    } else if (fits->value.type == VALUE_TRUTH && !value_is_true(fits->value)) {
        Diagnostic *error =
            fail(checker, draw->span, "this draws %s%s from an urn that holds only %lld",
                 value_quote(checker->arena, total->value), before == NULL ? "" : " in all",
                 (long long)size);
        hint(checker, error, "to put each one back before the next, write `roll N of ...`");
        map_put(taken, checker->arena, draw->origin->urn, NULL);
    }
}

static Item describe_pool(Checker *checker, const Entry *entry, const Node *node) {
    const Statement *statement = entry->statement;
    Span body = statement->type == STATEMENT_DRAW
                    ? node->span
                    : span_join(statement->dice.items[0]->span, statement->span);
    const char *description = span_text(checker->arena, body);
    if (node->type == NODE_ROLL && node_pool_size(node) >= 0 &&
        node->parts[1]->type == NODE_DIE_SIDES && node_is_integer(node->parts[1]->parts[0])) {
        description = arena_format(checker->arena, "%lldd%lld", (long long)node_pool_size(node),
                                   (long long)node->parts[1]->parts[0]->value.integer);
        description += node_pool_size(node) == 1;
    }
    return (Item){entry->name.text, node, statement->span, body, description};
}

static Entries list_pools(Checker *checker) {
    Entries pools = {0};
    Map last_draws = {0};
    for (size_t i = 0; i < checker->sheet->entries.count; i++) {
        Entry *entry = checker->sheet->entries.items[i];
        StatementType type = entry->statement->type;
        const Entry *urn = type == STATEMENT_DRAW ? named_urn(checker, entry->statement) : NULL;
        if (type == STATEMENT_ROLL || type == STATEMENT_DRAW) {
            ARRAY_PUSH(checker->arena, &pools, entry);
        }
        if (urn != NULL) {
            known(checker, entry)->drawn_last = map_get_pointer(&last_draws, urn);
            map_put_pointer(&last_draws, checker->arena, urn, entry);
        }
    }
    return pools;
}

Entries check_pools(Checker *checker) {
    Game *game = checker->game;
    Entries pools = list_pools(checker);
    checker->pool_count = pools.count;
    game->pools.items = ARENA_ARRAY(checker->arena, Item, pools.count);
    Map taken = {0};
    for (size_t i = 0; i < pools.count; i++) {
        const Entry *entry = pools.items[i];
        const Node *node = check_entry(checker, entry, NOWHERE).node;
        if (node == NULL) {
            continue;
        }
        if (pools.count == 1 || entry->statement->name.text == NULL) {
            game->throw = &game->pools.items[game->pools.count];
        }
        game->pools.items[game->pools.count++] = describe_pool(checker, entry, node);
        if (entry->statement->type == STATEMENT_DRAW) {
            require_enough(checker, &taken, node);
        } else if (entry->statement->condition != NULL && entry->statement->value == NULL) {
            ARRAY_PUSH(checker->arena, &game->requirements,
                       (Requirement){node, node->span, NO_PHRASE});
        }
    }
    return pools;
}
