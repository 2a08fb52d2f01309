// Questions about single faces that are joined by `and`, `or` or `max` become one word, so that a
// sweep need not remember each answer: has(1) and has(2) is has_all([1, 2]).
#include "engine/planner/rewriter.h"

enum { MOST_FACES = 1000 };

// A count of the faces of `pool` that pass `test`, which is `it = FACE` or an `or` of those.
typedef struct {
    const Node *pool, *test;
} Count;

static bool is_one_face(const Node *test) {
    return test->type == NODE_OPERATOR && test->op == OP_EQUAL && test->parts[0]->type == NODE_IT &&
           test->parts[1]->type == NODE_CONSTANT && !value_is_fault(test->parts[1]->value);
}

static bool names_faces(const Node *test) {
    for (; test->type == NODE_OR && test->count == 2 && test->depth < MOST_FACES;
         test = test->parts[0]) {
        if (!is_one_face(test->parts[1])) {
            return false;
        }
    }
    return is_one_face(test);
}

static Count count_under(const Node *node, Word which) {
    const Node *where = is_word(node, which) ? node->parts[0] : NULL;
    return where != NULL && where->type == NODE_WHERE && where->level == 0 &&
                   names_faces(where->parts[1])
               ? (Count){where->parts[0], where->parts[1]}
               : (Count){0};
}

// `count >= times`, or with `exactly`, `count = times`.
typedef struct {
    Count count;
    int64_t times;
    bool exactly;
} Shown;

static Shown as_shown(const Node *node) {
    bool compares = node->type == NODE_OPERATOR &&
                    (node->op == OP_EQUAL || node->op == OP_GREATER || node->op == OP_AT_LEAST) &&
                    node_is_integer(node->parts[1]) && node->parts[1]->value.integer < LIMIT_DICE;
    int64_t times = compares ? node->parts[1]->value.integer + (node->op == OP_GREATER) : 0;
    return times < 1 ? (Shown){0}
                     : (Shown){count_under(node->parts[0], WORD_SIZE), times, node->op == OP_EQUAL};
}

// The faces that the condition needs `*pool` to have, if that is all it asks.
static const Pool *needs_of(Rewriter *rewriter, const Node *node, const Node **pool) {
    if (is_word(node, WORD_HAS_ALL) && node->parts[1]->type == NODE_CONSTANT &&
        !value_is_fault(node->parts[1]->value)) {
        *pool = node->parts[0];
        return value_as_pool(rewriter->arena, node->parts[1]->value);
    }
    Shown shown = as_shown(node);
    if (shown.count.pool == NULL || shown.exactly || !is_one_face(shown.count.test)) {
        return NULL;
    }
    Pool *needs = pool_new(rewriter->arena, 1);
    pool_add(needs, shown.count.test->parts[1]->value, shown.times);
    *pool = shown.count.pool;
    return needs;
}

static const Node *both(Rewriter *rewriter, const Node *node, const Node *a, const Node *b) {
    const Node *pools[2] = {NULL, NULL};
    const Pool *first = needs_of(rewriter, a, &pools[0]);
    const Pool *second = first == NULL ? NULL : needs_of(rewriter, b, &pools[1]);
    if (second == NULL || pools[0] != pools[1] || first->count > MOST_FACES) {
        return NULL;
    }
    Value more = word_apply(rewriter->arena, WORD_WITHOUT, value_pool(second), value_pool(first));
    Value needs = word_apply(rewriter->lasting, WORD_WITH, value_pool(first), more);
    return value_is_fault(needs) ? NULL
                                 : word(rewriter, WORD_HAS_ALL, node, pools[0],
                                        graph_constant(rewriter->graph, needs));
}

// The condition as "some face of this pool passes".
static Count as_any(Rewriter *rewriter, const Node *node) {
    Shown shown = as_shown(node);
    if (shown.count.pool == NULL || (shown.times == 1 && !shown.exactly)) {
        return shown.count;
    }
    return !is_one_face(shown.count.test)
               ? (Count){0}
               : (Count){word(rewriter, shown.exactly ? WORD_EXACTLY : WORD_AT_LEAST, node,
                              shown.count.pool, integer(rewriter, shown.times)),
                         shown.count.test};
}

static Count as_largest(const Node *node) {
    Count one = count_under(node, WORD_SIZE);
    return one.pool != NULL && is_one_face(one.test) ? one : count_under(node, WORD_MOST);
}

static const Node *word_on_either(Rewriter *rewriter, Word which, const Node *node, Count a,
                                  Count b) {
    if (a.pool == NULL || a.pool != b.pool) {
        return NULL;
    }
    Graph *graph = rewriter->graph;
    const Node *test = graph_node(graph, NODE_OR, node->span, (const Node *[]){a.test, b.test}, 2);
    return graph_word(graph, which, node->span,
                      graph_binder(graph, NODE_WHERE, 0, node->span, a.pool, test), NULL);
}

static const Node *either(Rewriter *rewriter, const Node *node, const Node *a, const Node *b) {
    const Node *count =
        word_on_either(rewriter, WORD_SIZE, node, as_any(rewriter, a), as_any(rewriter, b));
    return count != NULL ? graph_operator(rewriter->graph, OP_GREATER, node->span, count,
                                          integer(rewriter, 0))
                         : word_on_either(rewriter, WORD_MOST, node, as_largest(a), as_largest(b));
}

const Node *reword_joined_faces(Rewriter *rewriter, const Node *node) {
    bool needs_both = node->type == NODE_AND || (node->type == NODE_OPERATOR && node->op == OP_MIN);
    if (node->count != 2) {
        return node;
    }
    // In `x and has(1) and has(2)`, the first of the two is inside the left operand.
    const Node *left = node->parts[0];
    bool is_chain = node->type != NODE_OPERATOR && left->type == node->type && left->count == 2;
    const Node *joined = (needs_both ? both : either)(
        rewriter, node, is_chain ? left->parts[1] : left, node->parts[1]);
    if (joined == NULL) {
        return node;
    }
    return is_chain ? graph_rebuild(rewriter->graph, left, (const Node *[]){left->parts[0], joined})
                    : joined;
}
