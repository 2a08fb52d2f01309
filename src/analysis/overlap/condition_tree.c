// Builds one node that lists which of many conditions hold, without trying them all on each throw.
//
// Most of thousands of conditions keep some *subject* within a range, as `sum = 7` and
// `10 <= sum < 20` do. A *fork* compares a subject with a *pivot*, and passes over the conditions
// whose range lies wholly on the other side. For `sum = 3`, `sum = 9` and `max = 6`, a fork on
// `sum < 9` tries only the first if that holds and only the second if it does not. The third says
// nothing of `sum`, so it is tried either way. Each of these three sets is then forked in turn.
#include "analysis/overlap/overlap.h"
#include "game/bounds.h"

#include <stdlib.h>

enum {
    FEWEST_FORKED = 24,           // fewer conditions are as quickly tried one by one
    LEAST_SHARE_PASSED_OVER = 16, // a fork must save one condition in this many
    STEPS_PER_TEST = 200,
};

typedef struct {
    size_t index;
    const Node *condition;
    ConditionRanges ranges;
} RangedCondition;

typedef ARRAY_OF(const RangedCondition *) RangedConditions;

typedef struct {
    Run *run;
    Arena *arena;
    Graph *graph;
    const Node *none; // the empty list
} ConditionTree;

typedef enum { SIDE_BELOW, SIDE_ABOVE, SIDE_BOTH, SIDE_COUNT } ForkSide;

typedef struct {
    const Node *subject;
    Value pivot;
    size_t saving; // the conditions on its smaller side
} ConditionFork;

static ForkSide side_of(const RangedCondition *test, const ConditionFork *fork) {
    ValueRange range = condition_range_of(&test->ranges, fork->subject);
    if (range.most != NULL && value_compare(*range.most, fork->pivot) < 0) {
        return SIDE_BELOW;
    }
    return range.least != NULL && value_compare(*range.least, fork->pivot) >= 0 ? SIDE_ABOVE
                                                                                : SIDE_BOTH;
}

static int compare_values(const void *a, const void *b) {
    return value_compare(*(const Value *)a, *(const Value *)b);
}

// The pivot is the median of the lower bounds.
static ConditionFork fork_on(const Node *subject, const RangedConditions *tests) {
    Value *lows = memory_zeroed(tests->count, sizeof *lows);
    size_t count = 0;
    for (size_t i = 0; i < tests->count; i++) {
        const Value *least = condition_range_of(&tests->items[i]->ranges, subject).least;
        if (least != NULL) {
            lows[count++] = *least;
        }
    }
    qsort(lows, count, sizeof *lows, compare_values);
    ConditionFork fork = {subject, lows[count / 2], 0};
    free(lows);
    size_t sides[SIDE_COUNT] = {0};
    for (size_t i = 0; i < tests->count && count > 0; i++) {
        sides[side_of(tests->items[i], &fork)]++;
    }
    fork.saving = sides[SIDE_BELOW] < sides[SIDE_ABOVE] ? sides[SIDE_BELOW] : sides[SIDE_ABOVE];
    return fork;
}

// Of the subjects of the middle condition, the one that saves most.
static ConditionFork best_fork(Run *run, const RangedConditions *tests) {
    ConditionFork best = {0};
    if (tests->count < FEWEST_FORKED || !run_spend(run, tests->count * STEPS_PER_TEST)) {
        return best;
    }
    const RangedCondition *middle = tests->items[tests->count / 2];
    for (size_t i = 0; i < middle->ranges.count; i++) {
        ConditionFork fork = fork_on(middle->ranges.subjects[i], tests);
        best = fork.saving > best.saving ? fork : best;
    }
    return best;
}

static const Node *choice(ConditionTree *tree, const Node *condition, const Node *then,
                          const Node *otherwise) {
    const Node *parts[] = {graph_node(tree->graph, NODE_LENIENT, NOWHERE, &condition, 1), then,
                           otherwise};
    return graph_node(tree->graph, NODE_IF, NOWHERE, parts, COUNT_OF(parts));
}

static const Node *try_all(ConditionTree *tree, const RangedCondition *const *tests, size_t count) {
    if (count == 0) {
        return tree->none;
    }
    if (count == 1) {
        List *index = list_new(tree->arena, 1);
        index->items[0] = value_integer((int64_t)tests[0]->index);
        return choice(tree, tests[0]->condition, graph_constant(tree->graph, value_list(index)),
                      tree->none);
    }
    const Node *left = try_all(tree, tests, count / 2);
    const Node *right = try_all(tree, tests + count / 2, count - count / 2);
    return graph_operator(tree->graph, OP_JOIN, NOWHERE, left, right);
}

static const Node *build_tree(ConditionTree *tree, const RangedConditions *tests) {
    ConditionFork fork = best_fork(tree->run, tests);
    if (fork.saving <= tests->count / LEAST_SHARE_PASSED_OVER) {
        return try_all(tree, tests->items, tests->count);
    }
    RangedConditions sides[SIDE_COUNT] = {0};
    for (size_t i = 0; i < tests->count; i++) {
        RangedConditions *side = &sides[side_of(tests->items[i], &fork)];
        ARRAY_PUSH(tree->arena, side, tests->items[i]);
    }
    Graph *graph = tree->graph;
    const Node *is_below =
        graph_operator(graph, OP_LESS, NOWHERE, fork.subject, graph_constant(graph, fork.pivot));
    const Node *below = build_tree(tree, &sides[SIDE_BELOW]);
    const Node *one_side = choice(tree, is_below, below, build_tree(tree, &sides[SIDE_ABOVE]));
    return sides[SIDE_BOTH].count == 0 ? one_side
                                       : graph_operator(graph, OP_JOIN, NOWHERE, one_side,
                                                        build_tree(tree, &sides[SIDE_BOTH]));
}

const Node *list_holding(Run *run, Arena *arena, Graph *graph, const Node *const *conditions,
                         size_t count) {
    ConditionTree tree = {run, arena, graph, graph_constant(graph, value_list(list_new(arena, 0)))};
    RangedConditions tests = {0};
    for (size_t i = 0; i < count; i++) {
        RangedCondition *test = ARENA_NEW(arena, RangedCondition);
        *test = (RangedCondition){i, conditions[i], condition_ranges(conditions[i])};
        ARRAY_PUSH(arena, &tests, test);
    }
    return build_tree(&tree, &tests);
}
