// Dice before they are rolled: notation, `of`, FACES, `explode` and `reroll`.
#include "game/typecheck/checker.h"

#define NO_DICE ((Dice){NULL, NULL, NULL})

static bool is_named(const Checker *checker, const Expr *expr, StatementType type) {
    const Entry *entry = expr->type == EXPR_NAME ? find_definition(checker, expr->name.text) : NULL;
    return entry != NULL && entry->statement->type == type;
}

static bool changes_die(const Expr *expr) {
    return (expr->type == EXPR_WORD_CALL || expr->type == EXPR_WORD) &&
           (is_spelled(expr->name.text, "explode") || is_spelled(expr->name.text, "reroll"));
}

bool is_dice(const Checker *checker, const Expr *expr) {
    switch (expr->type) {
    case EXPR_DICE:
        return expr->dice->keep == KEEP_ALL;
    case EXPR_OF:
        return true;
    case EXPR_CALL:
        return is_spelled(expr->name.text, "d") && !is_local(checker, expr->name.text) &&
               find_definition(checker, expr->name.text) == NULL;
    case EXPR_NAME: // A name that is also a label is for check_name to refuse.
        return is_named(checker, expr, STATEMENT_DIE) &&
               (checker->scope.labels == LABELS_NO ||
                map_get(&checker->sheet->labels, expr->name.text) == NULL);
    default: // `.explode` with no brackets may be a record's field.
        return changes_die(expr) &&
               (expr->type == EXPR_WORD_CALL || expr->parts.items[0]->type == EXPR_DICE);
    }
}

static bool is_one_die(const Checker *checker, const Expr *expr) {
    while (changes_die(expr)) {
        expr = expr->parts.items[0];
    }
    return is_dice(checker, expr) && expr->type != EXPR_OF &&
           (expr->type != EXPR_DICE || expr->dice->count == NULL);
}

static const Node *constant_number(Checker *checker, mpq_srcptr number) {
    return number == NULL ? constant_integer(checker, 1)
                          : graph_constant(checker->graph, value_number(checker->arena, number));
}

static Dice one_die(Checker *checker, const Node *die, const Kind *face) {
    return (Dice){constant_integer(checker, 1), die, face};
}

static Dice die_with_sides(Checker *checker, const Node *sides, Span span) {
    return sides == NULL
               ? NO_DICE
               : one_die(checker, graph_node(checker->graph, NODE_DIE_SIDES, span, &sides, 1),
                         &NUMBER);
}

static bool weight_is_sound(Checker *checker, TableEntry entry, const Expr *expr, bool for_urn) {
    if (value_compare(entry.value, value_integer(0)) >= 0 &&
        (!for_urn || value_is_whole(entry.value))) {
        return true;
    }
    fail(checker, expr->span,
         for_urn ? "an urn holds a whole number of each thing, but it has %s of %s"
                 : "a weight cannot be below 0, but %s is the weight of %s",
         value_quote(checker->arena, entry.value), value_quote(checker->arena, entry.key));
    return false;
}

// From each face that can come up to its weight; NULL on a fault.
static const Table *weigh_faces(Checker *checker, Value faces, const Expr *expr, bool for_urn) {
    if (faces.type == VALUE_LIST) {
        const Pool *pool = value_as_pool(checker->arena, faces);
        Table *table = table_new(checker->arena, pool->count);
        for (; table->count < pool->count; table->count++) {
            Set set = pool->sets[table->count];
            table->entries[table->count] = (TableEntry){set.face, value_integer(set.count)};
        }
        return table;
    }
    Table *table = table_new(checker->arena, faces.table->count);
    Value total = value_integer(0);
    for (size_t i = 0; i < faces.table->count; i++) {
        TableEntry entry = faces.table->entries[i];
        if (!weight_is_sound(checker, entry, expr, for_urn)) {
            return NULL;
        }
        total = for_urn ? value_operate(checker->arena, OP_ADD, total, entry.value) : total;
        if (total.type != VALUE_INTEGER || total.integer > LIMIT_WHOLE) {
            run_limitf(checker->run, expr->span,
                       "this urn holds more than the limit of %lld things", (long long)LIMIT_WHOLE);
            return NULL;
        }
        if (!value_equal(entry.value, value_integer(0))) {
            table->entries[table->count++] = entry;
        }
    }
    return table;
}

static Checked as_faces(Checker *checker, Checked faces, const Expr *expr, bool for_urn) {
    const Kind *kind = faces.kind;
    if (faces.node != NULL && kind->type != KIND_LIST && kind->type != KIND_TABLE) {
        Diagnostic *error = fail(checker, expr->span, "%s is needed here, but `%s` is %s",
                                 for_urn ? "a list or table of what is in the urn" : "a die",
                                 quoted(checker, expr), described(checker, kind));
        hint(checker, error, "%s",
             for_urn ? "write a list such as `1..49`, or a table such as {\"red\": 8, \"blue\": 8}"
             : kind->type == KIND_POOL
                 ? "those dice are already rolled; make a die of them with `die NAME = ...`"
                 : "write `d6`, `d(n)`, a die's name, faces such as `[1, 1, 2]`, or a range in "
                   "brackets: `(3..6)`");
        return FAILED;
    }
    const Node *node = as_constant(checker, faces.node, expr, "the faces");
    if (node == NULL) {
        return FAILED;
    }
    const Kind *face = kind->type == KIND_TABLE ? kind->key : kind->element;
    if (!kind_is_face(face)) {
        fail(checker, expr->span, "a face is a number, a text or a record of those, not %s",
             described(checker, face));
        return FAILED;
    }
    if (kind->type == KIND_TABLE &&
        (node->value.table->has_else || !kind_is(kind->element, KIND_NUMBER))) {
        fail(checker, expr->span, "a table of faces gives each face a number, and has no `else`");
        return FAILED;
    }
    const Table *table = weigh_faces(checker, node->value, expr, for_urn);
    if (table != NULL && table->count == 0) {
        fail(checker, expr->span,
             for_urn ? "this urn is empty" : "this die has no face that can come up");
    }
    if (table == NULL || table->count == 0) {
        return FAILED;
    }
    run_spend(checker->run, 100 * table->count);
    return checked_as(graph_constant(checker->graph, value_table(table)), face);
}

Checked check_faces(Checker *checker, const Expr *expr, bool for_urn) {
    if (is_named(checker, expr, STATEMENT_URN)) {
        return check_entry(checker, find_definition(checker, expr->name.text), expr->span);
    }
    if (!faces_are_defined(checker, expr, for_urn ? "urn" : "die")) {
        return FAILED;
    }
    return as_faces(checker, check(checker, expr), expr, for_urn);
}

// `[1..6]` is `d6`, so that `compare` sees the same throw.
static Dice die_with_faces(Checker *checker, Checked faces, Span span) {
    if (faces.node == NULL) {
        return NO_DICE;
    }
    const Table *table = faces.node->value.table;
    bool is_plain = true;
    for (size_t i = 0; is_plain && i < table->count; i++) {
        is_plain = value_equal(table->entries[i].key, value_integer((int64_t)i + 1)) &&
                   value_equal(table->entries[i].value, value_integer(1));
    }
    if (is_plain) {
        return die_with_sides(checker, constant_integer(checker, (int64_t)table->count), span);
    }
    return one_die(checker, graph_node(checker->graph, NODE_DIE_FACES, span, &faces.node, 1),
                   faces.kind);
}

static Dice check_of(Checker *checker, const Expr *expr) {
    const Node *count = check_number(checker, expr->parts.items[0]);
    const Expr *die = expr->parts.items[1];
    Dice dice = is_one_die(checker, die) || is_named(checker, die, STATEMENT_DIE)
                    ? check_dice(checker, die)
                    : die_with_faces(checker, check_faces(checker, die, false), die->span);
    dice.count = count;
    return count == NULL ? NO_DICE : dice;
}

static const Node *check_die_test(Checker *checker, const Expr *test, const Kind *face) {
    Context outer = {checker->scope, checker->thrower};
    checker->scope.has_it = false;
    checker->thrower.level = 0;
    const Node *node = check_test(checker, test, face);
    checker->scope = outer.scope;
    checker->thrower.level = outer.thrower.level;
    if (node != NULL && (node_varies(node) || node->open_its > 1)) {
        Diagnostic *error =
            fail(checker, test->span, "this test must be constant: it may read only `it`");
        hint(checker, error,
             "to roll some dice again by another roll, use a second `roll` with `where` and `of`");
        return NULL;
    }
    return node;
}

static const Node *check_depth(Checker *checker, const Expr *expr) {
    int64_t depth = 0;
    if (!check_whole(checker, expr, "the depth of `explode`", 0, &depth)) {
        return NULL;
    }
    if (depth > LIMIT_EXPLOSIONS) {
        run_limitf(checker->run, expr->span, "the depth of `explode` is past the limit of %d",
                   LIMIT_EXPLOSIONS);
        return NULL;
    }
    return constant_integer(checker, depth);
}

static Dice check_change(Checker *checker, const Expr *expr) {
    const Expr *subject = expr->parts.items[0];
    bool explodes = is_spelled(expr->name.text, "explode");
    size_t count = expr->parts.count;
    if (!is_dice(checker, subject)) {
        if (check(checker, subject).node != NULL) {
            Diagnostic *error =
                fail(checker, expr->name.span,
                     "`%s` changes a die before it is rolled, so it must come straight "
                     "after the dice",
                     expr->name.text);
            hint(checker, error, "write it first, as in `4d6.%s(1).highest(3)`", expr->name.text);
        }
        return NO_DICE;
    }
    Dice dice = check_dice(checker, subject);
    if (count < 2 || count > (explodes ? 3 : 2)) {
        fail(checker, expr->name.span, "%s",
             explodes ? "`explode` needs the most extra rolls, and may take a test: `explode(3)`, "
                        "`explode(3, 5..6)`"
                      : "`reroll` takes one test: `reroll(1)`, `reroll([1, 2])`");
        return NO_DICE;
    }
    if (explodes && dice.die != NULL && dice.face != &NUMBER) {
        fail(checker, expr->name.span, "`explode` adds faces, so it needs numbers, not %s",
             kind_plural(dice.face));
        return NO_DICE;
    }
    const Node *parts[3] = {dice.die};
    bool failed = dice.die == NULL;
    for (size_t i = 1; i < count; i++) {
        parts[i] = explodes && i == 1 ? check_depth(checker, expr->parts.items[i])
                                      : check_die_test(checker, expr->parts.items[i], dice.face);
        failed |= parts[i] == NULL;
    }
    if (failed) {
        return NO_DICE;
    }
    dice.die = graph_node(checker->graph, explodes ? NODE_DIE_EXPLODE : NODE_DIE_REROLL, expr->span,
                          parts, count);
    return dice;
}

Dice check_dice(Checker *checker, const Expr *expr) {
    if (expr->type == EXPR_DICE) {
        Dice dice =
            die_with_sides(checker, constant_number(checker, expr->dice->sides), expr->span);
        dice.count = constant_number(checker, expr->dice->count);
        return dice;
    }
    if (expr->type == EXPR_NAME) {
        Checked die = check_entry(checker, find_definition(checker, expr->name.text), expr->span);
        return die.node == NULL ? NO_DICE : one_die(checker, die.node, die.kind);
    }
    if (expr->type == EXPR_CALL && expr->parts.count != 1) {
        fail(checker, expr->span, "`d(n)` takes one number: how many sides the die has");
        return NO_DICE;
    }
    if (expr->type == EXPR_CALL) {
        return die_with_sides(checker, check_number(checker, expr->parts.items[0]), expr->span);
    }
    checker->depth++;
    Dice dice = expr->type == EXPR_OF ? check_of(checker, expr) : check_change(checker, expr);
    checker->depth--;
    return dice;
}

const Origin *new_origin(Checker *checker, const char *urn) {
    Thrower *thrower = &checker->thrower;
    if (thrower->owner == NULL) {
        thrower->owner =
            arena_format(checker->arena, "%p %u", (void *)checker->game, checker->owner_count++);
    }
    Origin *origin = ARENA_NEW(checker->arena, Origin);
    *origin = (Origin){arena_format(checker->arena, "%s#%u", thrower->owner, thrower->count++), urn,
                       thrower->repeated_by};
    return origin;
}

Checked roll(Checker *checker, Dice dice, Span span) {
    if (dice.die == NULL) {
        return FAILED;
    }
    checker->thrower.newest = span;
    const Node *node =
        graph_add(checker->graph, &(Node){.type = NODE_ROLL,
                                          .origin = new_origin(checker, NULL),
                                          .span = span,
                                          .count = 2,
                                          .parts = (const Node *[]){dice.count, dice.die}});
    return (Checked){node, kind_of(&checker->kinds, KIND_POOL, dice.face, NULL),
                     node_pool_size(node) == 1, false};
}

Checked check_roll(Checker *checker, const Expr *expr) {
    static const Word KEEP_WORDS[] = {WORD_NONE, WORD_HIGHEST, WORD_LOWEST, WORD_DROP_HIGHEST,
                                      WORD_DROP_LOWEST};
    Checked pool = roll(checker, check_dice(checker, expr), expr->span);
    if (expr->type != EXPR_DICE || expr->dice->keep == KEEP_ALL) {
        return pool;
    }
    return checked_as(graph_word(checker->graph, KEEP_WORDS[expr->dice->keep], expr->span,
                                 pool.node, constant_number(checker, expr->dice->kept)),
                      pool.kind);
}

static Dice die_of_value(Checker *checker, Checked value, const Expr *expr) {
    if (value.kind->type == KIND_LIST || value.kind->type == KIND_TABLE) {
        return die_with_faces(checker, as_faces(checker, value, expr, false), expr->span);
    }
    value = as_value(checker, value, expr);
    if (value.node == NULL) {
        return NO_DICE;
    }
    if (!kind_is_face(value.kind)) {
        Diagnostic *error =
            fail(checker, expr->span, "a face is a number, a text or a record of those, not %s",
                 described(checker, value.kind));
        if (value.kind == &CONDITION) {
            hint(checker, error, "write `if %s then 1 else 0`", quoted(checker, expr));
        }
        return NO_DICE;
    }
    return one_die(checker, graph_node(checker->graph, NODE_DIE_OF, expr->span, &value.node, 1),
                   value.kind);
}

// Whether the number of sides is itself rolled, as in `d(d4)`.
static bool varies(const Node *die) {
    while (die->type == NODE_DIE_EXPLODE || die->type == NODE_DIE_REROLL) {
        die = die->parts[0];
    }
    return die->type == NODE_DIE_SIDES && die->random;
}

static Dice defined_die(Checker *checker, const Expr *expr) {
    if (is_named(checker, expr, STATEMENT_URN)) {
        return die_with_faces(checker, check_faces(checker, expr, false), expr->span);
    }
    if (!is_one_die(checker, expr)) {
        return die_of_value(checker, check(checker, expr), expr);
    }
    Dice dice = check_dice(checker, expr);
    return dice.die != NULL && varies(dice.die)
               ? die_of_value(checker, roll(checker, dice, expr->span), expr)
               : dice;
}

Checked check_die_definition(Checker *checker, const Expr *expr) {
    Dice dice = defined_die(checker, expr);
    return checked_as(dice.die, dice.face);
}
