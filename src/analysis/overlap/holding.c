// Most of thousands of conditions keep some key between constants: `sum = 7`, `10 <= x < 20`. They
// are sorted into a tree, each fork of which compares a key with a pivot and passes over the
// conditions that lie wholly on the other side, so that a throw tries only a few.
#include "analysis/overlap/holding.h"

#include <stdlib.h>

enum {
    FEWEST_FORKED = 24,
    LEAST_SHARE_PASSED_OVER = 16, // a fork must save one condition in this many
    MOST_BOUNDS = 4,
    MOST_NESTED_ANDS = 3,
    STEPS_PER_TEST = 200,
};

// The condition can hold only while the key is from `low` to `high`; NULL is no bound.
typedef struct {
    const Node *key;
    const Value *low, *high;
} Bound;

typedef struct {
    size_t index;
    const Node *condition;
    size_t bound_count;
    Bound bounds[MOST_BOUNDS];
} Test;

typedef ARRAY_OF(const Test *) Tests;

typedef struct {
    Run *run;
    Arena *arena;
    Graph *graph;
    const Node *none; // the empty list
} Builder;

typedef enum { SIDE_BELOW, SIDE_ABOVE, SIDE_BOTH, SIDE_COUNT } Side;

typedef struct {
    const Node *key;
    Value pivot;
    size_t saving; // the conditions on its smaller side
} Fork;

// MOST_BOUNDS if the test has none on that key.
static size_t find_bound(const Test *test, const Node *key) {
    for (size_t i = 0; i < test->bound_count; i++) {
        if (test->bounds[i].key == key) {
            return i;
        }
    }
    return MOST_BOUNDS;
}

static void add_bound(Test *test, Bound bound) {
    size_t known = find_bound(test, bound.key);
    if (known < MOST_BOUNDS) {
        Bound *both = &test->bounds[known];
        both->low = both->low != NULL ? both->low : bound.low;
        both->high = both->high != NULL ? both->high : bound.high;
    } else if (test->bound_count < MOST_BOUNDS) {
        test->bounds[test->bound_count++] = bound;
    }
}

static Bound bound_of_list(Run *run, const Node *key, const List *list) {
    Bound bound = {key, list->items, list->items};
    run_spend(run, list->count);
    for (const Value *item = list->items; item < list->items + list->count; item++) {
        bound.low = value_compare(*item, *bound.low) < 0 ? item : bound.low;
        bound.high = value_compare(*item, *bound.high) > 0 ? item : bound.high;
    }
    return bound;
}

static void add_bounds(Run *run, Test *test, const Node *node, unsigned depth) {
    for (size_t i = 0;
         node->type == NODE_AND && depth < MOST_NESTED_ANDS && i < node->count && run_spend(run, 1);
         i++) {
        add_bounds(run, test, node->parts[i], depth + 1);
    }
    if (node->type != NODE_OPERATOR || node->count != 2) {
        return;
    }
    bool key_is_left = node->parts[0]->random;
    const Node *key = node->parts[!key_is_left];
    const Value *limit = &node->parts[key_is_left]->value;
    if (node->parts[key_is_left]->type != NODE_CONSTANT || value_is_fault(*limit)) {
        return;
    }
    if (node->op == OP_EQUAL) {
        add_bound(test, (Bound){key, limit, limit});
    } else if (node->op >= OP_LESS && node->op <= OP_AT_LEAST) {
        bool is_upper = (node->op <= OP_AT_MOST) == key_is_left;
        add_bound(test, is_upper ? (Bound){key, NULL, limit} : (Bound){key, limit, NULL});
    } else if (node->op == OP_IN && key_is_left && limit->type == VALUE_LIST &&
               limit->list->count > 0) {
        add_bound(test, bound_of_list(run, key, limit->list));
    }
}

static Side side_of(const Test *test, const Fork *fork) {
    size_t found = find_bound(test, fork->key);
    Bound bound = found < MOST_BOUNDS ? test->bounds[found] : (Bound){0};
    if (bound.high != NULL && value_compare(*bound.high, fork->pivot) < 0) {
        return SIDE_BELOW;
    }
    return bound.low != NULL && value_compare(*bound.low, fork->pivot) >= 0 ? SIDE_ABOVE
                                                                            : SIDE_BOTH;
}

static int compare_values(const void *a, const void *b) {
    return value_compare(*(const Value *)a, *(const Value *)b);
}

// The pivot is the median of the lower bounds.
static Fork fork_on(const Node *key, const Tests *tests) {
    Value *lows = memory_zeroed(tests->count, sizeof *lows);
    size_t count = 0;
    for (size_t i = 0; i < tests->count; i++) {
        size_t found = find_bound(tests->items[i], key);
        if (found < MOST_BOUNDS && tests->items[i]->bounds[found].low != NULL) {
            lows[count++] = *tests->items[i]->bounds[found].low;
        }
    }
    qsort(lows, count, sizeof *lows, compare_values);
    Fork fork = {key, lows[count / 2], 0};
    free(lows);
    size_t sides[SIDE_COUNT] = {0};
    for (size_t i = 0; i < tests->count && count > 0; i++) {
        sides[side_of(tests->items[i], &fork)]++;
    }
    fork.saving = sides[SIDE_BELOW] < sides[SIDE_ABOVE] ? sides[SIDE_BELOW] : sides[SIDE_ABOVE];
    return fork;
}

// Of the keys of the middle test, the one that saves most.
static Fork best_fork(Run *run, const Tests *tests) {
    Fork best = {0};
    if (tests->count < FEWEST_FORKED || !run_spend(run, tests->count * STEPS_PER_TEST)) {
        return best;
    }
    const Test *middle = tests->items[tests->count / 2];
    for (size_t i = 0; i < middle->bound_count; i++) {
        Fork fork = fork_on(middle->bounds[i].key, tests);
        best = fork.saving > best.saving ? fork : best;
    }
    return best;
}

static const Node *choice(Builder *builder, const Node *condition, const Node *then,
                          const Node *otherwise) {
    const Node *parts[] = {graph_node(builder->graph, NODE_LENIENT, NOWHERE, &condition, 1), then,
                           otherwise};
    return graph_node(builder->graph, NODE_IF, NOWHERE, parts, COUNT_OF(parts));
}

static const Node *try_all(Builder *builder, const Test *const *tests, size_t count) {
    if (count == 0) {
        return builder->none;
    }
    if (count == 1) {
        List *index = list_new(builder->arena, 1);
        index->items[0] = value_integer((int64_t)tests[0]->index);
        return choice(builder, tests[0]->condition,
                      graph_constant(builder->graph, value_list(index)), builder->none);
    }
    const Node *left = try_all(builder, tests, count / 2);
    const Node *right = try_all(builder, tests + count / 2, count - count / 2);
    return graph_operator(builder->graph, OP_JOIN, NOWHERE, left, right);
}

static const Node *build_tree(Builder *builder, const Tests *tests) {
    Fork fork = best_fork(builder->run, tests);
    if (fork.saving <= tests->count / LEAST_SHARE_PASSED_OVER) {
        return try_all(builder, tests->items, tests->count);
    }
    Tests sides[SIDE_COUNT] = {0};
    for (size_t i = 0; i < tests->count; i++) {
        Tests *side = &sides[side_of(tests->items[i], &fork)];
        ARRAY_PUSH(builder->arena, side, tests->items[i]);
    }
    Graph *graph = builder->graph;
    const Node *is_below =
        graph_operator(graph, OP_LESS, NOWHERE, fork.key, graph_constant(graph, fork.pivot));
    const Node *below = build_tree(builder, &sides[SIDE_BELOW]);
    const Node *one_side =
        choice(builder, is_below, below, build_tree(builder, &sides[SIDE_ABOVE]));
    return sides[SIDE_BOTH].count == 0 ? one_side
                                       : graph_operator(graph, OP_JOIN, NOWHERE, one_side,
                                                        build_tree(builder, &sides[SIDE_BOTH]));
}

const Node *list_holding(Run *run, Arena *arena, Graph *graph, const Node *const *conditions,
                         size_t count) {
    Builder builder = {run, arena, graph, graph_constant(graph, value_list(list_new(arena, 0)))};
    Tests tests = {0};
    for (size_t i = 0; i < count; i++) {
        Test *test = ARENA_NEW(arena, Test);
        *test = (Test){.index = i, .condition = conditions[i]};
        add_bounds(run, test, conditions[i], 0);
        ARRAY_PUSH(arena, &tests, test);
    }
    return build_tree(&builder, &tests);
}
