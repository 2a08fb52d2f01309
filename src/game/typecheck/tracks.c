// The steps that give a track a value: `track`, `set`, and a `draw` that takes from one.
#include "game/typecheck/play.h"

#include <string.h>

const Node *list_as_pool(Checker *checker, const Node *list, Span span) {
    const Node *none = graph_constant(checker->graph, value_pool(pool_new(checker->arena, 0)));
    return graph_word(checker->graph, WORD_WITH, span, none, list);
}

static const Rule *urn_named(const Checker *checker, const Expr *expr) {
    const Rule *rule = expr->type == EXPR_NAME ? find_definition(checker, expr->name.text) : NULL;
    return rule != NULL && rule->statement->type == STATEMENT_URN ? rule : NULL;
}

// All that the urn holds, as a pool.
static Checked check_urn_as_pool(Checker *checker, const Expr *expr) {
    Checked urn = check_faces(checker, expr, true);
    if (urn.node == NULL) {
        return FAILED;
    }
    const Table *table = urn.node->value.table;
    Pool *pool = pool_new(checker->arena, table->count);
    for (size_t i = 0; i < table->count; i++) {
        pool_add(pool, table->entries[i].key, table->entries[i].value.integer);
    }
    return checked_as(graph_constant(checker->graph, value_pool(pool)),
                      kind_of(&checker->kinds, KIND_POOL, urn.kind, NULL));
}

static bool is_many(const Kind *kind) {
    return kind->type == KIND_LIST || kind->type == KIND_POOL;
}

// A list gives way to a pool, and a pool to the one value that it stands for. NULL if they clash.
static const Kind *joint_kind(Kinds *kinds, const Kind *a, const Kind *b) {
    if (a->type == b->type || a == &ANY || (a->type != KIND_POOL && b->type != KIND_POOL)) {
        return kind_shared(kinds, a, b);
    }
    const Kind *pool = a->type == KIND_POOL ? a : b;
    const Kind *other = pool == a ? b : a;
    const Kind *face = kind_shared(kinds, pool->element, is_many(other) ? other->element : other);
    return face != NULL && is_many(other) ? kind_of(kinds, KIND_POOL, face, NULL) : face;
}

// `held` is the kind of the track, and false comes back if the value does not fit it.
static bool widen(PlayChecker *steps, Checked *held, Checked given) {
    const Kind *kind = joint_kind(&steps->checker->kinds, held->kind, given.kind);
    if (kind != NULL) {
        bool single = (held->kind == &ANY || held->single) && given.single;
        steps->kinds_changed |=
            held->kind != &ANY && (kind != held->kind || single != held->single);
        *held = (Checked){.kind = kind, .single = single && kind->type == KIND_POOL};
    }
    return kind != NULL;
}

static const Node *check_given(PlayChecker *steps, Name track, Checked *held, const Expr *expr) {
    Checker *checker = steps->checker;
    if (expr->type == EXPR_IF && take_step(checker, expr->span)) {
        const Node *parts[] = {check_condition(checker, expr->parts.items[0]), NULL, NULL};
        const Kind *before = held->kind;
        parts[1] = check_given(steps, track, held, expr->parts.items[1]);
        parts[2] = check_given(steps, track, held, expr->parts.items[2]);
        steps->kinds_changed |= held->kind != before;
        return parts[0] == NULL || parts[1] == NULL || parts[2] == NULL
                   ? NULL
                   : graph_node(checker->graph, NODE_IF, expr->span, parts, COUNT_OF(parts));
    }
    Checked given = urn_named(checker, expr) != NULL ? check_urn_as_pool(checker, expr)
                    : held->kind == &TEXT && !face_has_quotes(checker, expr)
                        ? FAILED
                        : check_expr(checker, expr);
    if (given.node == NULL) {
        return NULL;
    }
    if (!widen(steps, held, given)) {
        fail(checker, expr->span, MSG_TRACK_KIND, track.text, held->kind->name, given.kind->name);
        hint(checker, MSG_TRACK_KIND_HINT);
        return NULL;
    }
    if (held->kind->type != KIND_POOL) {
        return as_value(checker, given, expr).node;
    }
    return given.kind->type == KIND_LIST ? list_as_pool(checker, given.node, expr->span)
                                         : given.node;
}

static Checked *kind_of_track(PlayChecker *steps, const Statement *track) {
    Checked *held = map_get_pointer(steps->track_kinds, track);
    if (held == NULL) {
        held = arena_copy(steps->checker->arena, &FAILED, sizeof *held);
        map_put_pointer(steps->track_kinds, steps->checker->arena, track, held);
    }
    return held;
}

void check_track(PlayChecker *steps, const Statement *statement) {
    Checked *held = kind_of_track(steps, statement);
    const Node *node = check_given(steps, statement->name, held, statement->value);
    Checked value = node == NULL ? FAILED : (Checked){node, held->kind, held->single, false};
    add_step(steps, STEP_SET, statement->span, declare(steps, statement, value), node);
}

static PlayName *track_named(Checker *checker, const char *name) {
    const LocalName *local = find_local(checker, name);
    return local != NULL && !local->of_play->is_result &&
                   local->of_play->statement->type == STATEMENT_TRACK
               ? local->of_play
               : NULL;
}

static void refuse_change(Checker *checker, Name name) {
    LocalName *local = find_local(checker, name.text);
    if (local != NULL && local->of_play->is_result) {
        read_local(checker, local, name.span);
        return;
    }
    fail(checker, name.span, MSG_NOT_A_TRACK, name.text);
    Suggestion suggestion = {.typed = name.text};
    for (const LocalName *other = checker->scope.locals; local == NULL && other != NULL;
         other = other->outer) {
        suggest(&suggestion, other->name);
    }
    if (suggestion.best != NULL) {
        hint(checker, did_you_mean(checker->arena, &suggestion));
    } else if (local != NULL || !hint_at_lost_name(checker, name.text)) {
        hint(checker, MSG_MAKE_A_TRACK, name.text);
    }
}

// The collection with the element under the statement's indexes, from this one on, replaced.
static const Node *with_element(PlayChecker *steps, const Statement *statement, size_t index,
                                Checked collection) {
    Checker *checker = steps->checker;
    Graph *graph = checker->graph;
    if (index == statement->indexes.count) {
        Checked value = check_value(checker, statement->value);
        if (value.node != NULL &&
            kind_shared(&checker->kinds, collection.kind, value.kind) == NULL) {
            return fail(checker, statement->value->span, MSG_TRACK_KIND, statement->name.text,
                        kind_plural(collection.kind), value.kind->name)
                .node;
        }
        return value.node;
    }
    const Expr *inside = statement->indexes.items[index];
    Span span = span_join(statement->name.span, inside->span);
    const Kind *kind = collection.kind;
    if (kind->type != KIND_LIST && kind->type != KIND_TABLE) {
        return fail(checker, span, MSG_TYPE_NO_INDEX, statement->name.text, kind->name).node;
    }
    const Kind *wanted = kind->type == KIND_LIST ? &NUMBER : kind->key;
    Checked key = face_has_quotes(checker, inside) ? check_value(checker, inside) : FAILED;
    if (key.node != NULL && kind_shared(&checker->kinds, wanted, key.kind) == NULL) {
        key = fail(checker, inside->span, MSG_TYPE_WRONG_INDEX, wanted->name,
                   quoted(checker, inside), key.kind->name);
    }
    if (key.node == NULL) {
        return NULL;
    }
    const Node *pair[] = {settled(steps, key.node, inside->span), NULL};
    const Node *old = graph_operator(graph, OP_INDEX, span, collection.node, pair[0]);
    const Node *exists = kind->type == KIND_LIST
                             ? graph_operator(graph, OP_EQUAL, span, old, old)
                             : graph_operator(graph, OP_IN, span, pair[0], collection.node);
    add_need(steps, span, exists, PHRASE(checker->arena, MSG_NO_SUCH_KEY, statement->name.text));
    pair[1] = with_element(steps, statement, index + 1, checked_as(old, kind->element));
    return pair[1] == NULL ? NULL
                           : graph_operator(graph, OP_REPLACE, span, collection.node,
                                            graph_node(graph, NODE_LIST, span, pair, 2));
}

void check_set(PlayChecker *steps, const Statement *statement) {
    Checker *checker = steps->checker;
    const Expr *condition = statement->condition;
    size_t branch = condition == NULL ? NOT_FOUND
                                      : add_step(steps, STEP_BRANCH, condition->span, 0,
                                                 check_condition(checker, condition));
    PlayName *track = track_named(checker, statement->name.text);
    if (track == NULL) {
        refuse_change(checker, statement->name);
    } else if (track->value.node != NULL) {
        const Node *value =
            statement->indexes.count > 0
                ? with_element(steps, statement, 0, track->value)
                : check_given(steps, statement->name, kind_of_track(steps, track->statement),
                              statement->value);
        add_step(steps, STEP_SET, statement->span, track->variable, value);
        track->is_unread_roll = value != NULL && value->random && !track->is_used;
        track->seen_at = NULL;
    }
    if (branch != NOT_FOUND) {
        land_here(steps, branch);
    }
}

static void refuse_outside_draws(Checker *checker, const char *urn) {
    for (size_t i = 0; i < checker->rules->listed.count; i++) {
        const Statement *other = checker->rules->listed.items[i]->statement;
        if (other->type == STATEMENT_DRAW && other->urn->type == EXPR_NAME &&
            strcmp(other->urn->name.text, urn) == 0) {
            fail(checker, other->span, MSG_URN_SHARED, urn);
        }
    }
}

// What is left in an urn is a variable that starts full.
static Checked check_shared_urn(PlayChecker *steps, const Expr *expr, const Rule *rule) {
    Checker *checker = steps->checker;
    Checked pool = check_urn_as_pool(checker, expr);
    const Node *left = map_get_pointer(&steps->urns, rule);
    if (left == NULL && pool.node != NULL) {
        refuse_outside_draws(checker, rule->name.text);
        size_t index = add_variable(steps, rule->name.text, rule->statement->span);
        steps->play->variables.items[index].initial = pool.node->value;
        steps->play->variables.items[index].changes = true;
        left = graph_parameter(checker->graph, (unsigned)index);
        map_put_pointer(&steps->urns, checker->arena, rule, left);
    }
    return checked_as(left, pool.kind);
}

// A pool, which is a variable unless the urn is written in place.
static Checked check_drawn_from(PlayChecker *steps, const Expr *expr) {
    Checker *checker = steps->checker;
    const Rule *rule = urn_named(checker, expr);
    if (rule != NULL) {
        return check_shared_urn(steps, expr, rule);
    }
    PlayName *track = expr->type == EXPR_NAME ? track_named(checker, expr->name.text) : NULL;
    if (track == NULL && expr->type == EXPR_NAME &&
        (is_local(checker, expr->name.text) || find_definition(checker, expr->name.text) != NULL)) {
        fail(checker, expr->span, MSG_DRAW_FROM_VALUE, expr->name.text);
        hint(checker, MSG_MAKE_A_TRACK, expr->name.text);
        return FAILED;
    }
    if (track == NULL) {
        return check_urn_as_pool(checker, expr);
    }
    Checked held = check_expr(checker, expr);
    if (held.node != NULL && !is_many(held.kind)) {
        return fail_kind(checker, expr, MSG_TYPE_NEEDS_URN, held.kind);
    }
    if (held.node == NULL || !is_face_kind(checker, expr, held.kind->element)) {
        return FAILED;
    }
    held = checked_as(held.node, kind_of(&checker->kinds, KIND_POOL, held.kind->element, NULL));
    widen(steps, kind_of_track(steps, track->statement), held);
    return held;
}

void check_draw(PlayChecker *steps, const Statement *statement) {
    Checker *checker = steps->checker;
    Graph *graph = checker->graph;
    Span span = span_join(statement->value->span, statement->urn->span);
    const Node *count =
        settled(steps, check_number(checker, statement->value), statement->value->span);
    Checked urn = check_drawn_from(steps, statement->urn);
    if (count == NULL || urn.node == NULL) {
        declare(steps, statement, FAILED);
        return;
    }
    add_need(steps, span,
             graph_operator(graph, OP_AT_MOST, span, count,
                            graph_word(graph, WORD_SIZE, span, urn.node, NULL)),
             PHRASE(checker->arena, MSG_OVERDRAWN, quoted(checker, statement->urn)));
    Checked pool = add_source(checker, (CheckedDice){count, urn.node, urn.kind->element},
                              arena_format(checker->arena, "%p", (const void *)statement), span);
    add_pool_step(steps, statement, pool, node_pool_size(pool.node) < 0);
    if (urn.node->type == NODE_PARAMETER) {
        add_step(steps, STEP_SET, span, urn.node->index,
                 graph_word(graph, WORD_WITHOUT, span, urn.node,
                            checker->scope.locals->of_play->value.node));
    }
}
