// The engine is asked for the taker and for one list, of the conditions that hold, so that an
// outcome is as long as its overlap and no longer. Where many conditions compare one key with
// constants, a table finds those that can hold, and a throw does not try them all.
#include "analysis/overlap.h"

#include "game/graph.h"

#include <stdlib.h>

enum {
    FEWEST_LOOKED_UP = 32,
    // Conditions on many separate dice hold in too many combinations to count together.
    MOST_SOURCES_TOGETHER = 6,
    STEPS_PER_SHARE = 50,
};

typedef struct {
    size_t index;
    const Node *condition;
} Test;

typedef ARRAY_OF(Test) Tests;

// What is left of a test once its key is known to have this value.
typedef struct {
    Value value;
    Test rest;
} Case;

typedef struct {
    const Node *key;
    Tests tests;
    ARRAY_OF(Case) cases;
} Lookup;

typedef struct {
    Run *run;
    Arena *arena;
    Graph *graph;
} Builder;

static const Node *list_holding(Builder *builder, const Test *tests, size_t count);

static const Node *empty_list(Builder *builder) {
    return graph_constant(builder->graph, value_list(list_new(builder->arena, 0)));
}

static const Node *choice(Builder *builder, const Node *condition, const Node *then,
                          const Node *otherwise) {
    const Node *parts[] = {graph_node(builder->graph, NODE_LENIENT, NOWHERE, &condition, 1), then,
                           otherwise};
    return graph_node(builder->graph, NODE_IF, NOWHERE, parts, COUNT_OF(parts));
}

static const Node *list_if_holding(Builder *builder, Test test) {
    List *index = list_new(builder->arena, 1);
    index->items[0] = value_integer((int64_t)test.index);
    return choice(builder, test.condition, graph_constant(builder->graph, value_list(index)),
                  empty_list(builder));
}

static const Node *join_lists(Builder *builder, const Node *const *lists, size_t count) {
    if (count <= 1) {
        return count == 0 ? empty_list(builder) : lists[0];
    }
    const Node *left = join_lists(builder, lists, count / 2);
    const Node *right = join_lists(builder, lists + count / 2, count - count / 2);
    return graph_operator(builder->graph, OP_JOIN, NOWHERE, left, right);
}

// The `KEY = constant` or `KEY in [constants]` that a condition opens with, or NULL.
static const Node *opening_comparison(const Node *condition) {
    const Node *first = condition->type == NODE_AND ? condition->parts[0] : condition;
    if (first->type != NODE_OPERATOR || (first->op != OP_EQUAL && first->op != OP_IN)) {
        return NULL;
    }
    const Node *right = first->parts[1];
    bool fits = first->op == OP_EQUAL || right->value.type == VALUE_LIST;
    return right->type == NODE_CONSTANT && fits ? first : NULL;
}

static void add_cases(Builder *builder, Lookup *lookup, Test test) {
    const Node *whole = test.condition;
    const Node *comparison = opening_comparison(whole);
    Test rest = {test.index, graph_constant(builder->graph, value_truth(true))};
    if (whole != comparison && whole->count > 1) {
        rest.condition = whole->count == 2 ? whole->parts[1]
                                           : graph_node(builder->graph, NODE_AND, NOWHERE,
                                                        whole->parts + 1, whole->count - 1);
    }
    const Value *right = &comparison->parts[1]->value;
    const Value *values = comparison->op == OP_IN ? right->list->items : right;
    size_t count = comparison->op == OP_IN ? right->list->count : 1;
    for (size_t i = 0; i < count && run_spend(builder->run, STEPS_PER_SHARE); i++) {
        ARRAY_PUSH(builder->arena, &lookup->cases, (Case){values[i], rest});
    }
}

static int compare_cases(const void *left, const void *right) {
    const Case *a = left;
    const Case *b = right;
    int order = value_compare(a->value, b->value);
    return order != 0 ? order : (a->rest.index > b->rest.index) - (a->rest.index < b->rest.index);
}

static const Node *look_up(Builder *builder, Lookup *lookup) {
    for (size_t i = 0; i < lookup->tests.count; i++) {
        add_cases(builder, lookup, lookup->tests.items[i]);
    }
    Case *cases = lookup->cases.items;
    size_t count = lookup->cases.count;
    if (count == 0) {
        return empty_list(builder);
    }
    qsort(cases, count, sizeof *cases, compare_cases);
    Table *table = arena_alloc(builder->arena, 1, sizeof(Table) + count * sizeof(TableEntry));
    const Node **parts = ARENA_ARRAY(builder->arena, const Node *, count + 1);
    for (size_t i = 0; i < count;) {
        Value value = cases[i].value;
        Tests branch = {0};
        for (; i < count && value_equal(cases[i].value, value); i++) {
            if (branch.count == 0 || branch.items[branch.count - 1].index != cases[i].rest.index) {
                ARRAY_PUSH(builder->arena, &branch, cases[i].rest);
            }
        }
        table->entries[table->count] = (TableEntry){value, value_integer((int64_t)table->count)};
        parts[++table->count] = list_holding(builder, branch.items, branch.count);
    }
    Graph *graph = builder->graph;
    const Node *branches = graph_constant(graph, (Value){.type = VALUE_TABLE, .table = table});
    parts[0] = graph_operator(graph, OP_INDEX, NOWHERE, branches, lookup->key);
    const Node *listed = graph_operator(graph, OP_IN, NOWHERE, lookup->key, branches);
    const Node *branch = graph_node(graph, NODE_SELECT, NOWHERE, parts, table->count + 1);
    return choice(builder, listed, branch, empty_list(builder));
}

// The indexes of the tests that hold, in no order.
static const Node *list_holding(Builder *builder, const Test *tests, size_t count) {
    Arena *arena = builder->arena;
    Map lookups = {0};
    Nodes lists = {0};
    for (size_t i = 0; i < count && run_spend(builder->run, STEPS_PER_SHARE); i++) {
        const Node *comparison = opening_comparison(tests[i].condition);
        if (comparison == NULL || count < FEWEST_LOOKED_UP) {
            ARRAY_PUSH(arena, &lists, list_if_holding(builder, tests[i]));
            continue;
        }
        Lookup *lookup = map_get_pointer(&lookups, comparison->parts[0]);
        if (lookup == NULL) {
            lookup = ARENA_NEW(arena, Lookup);
            lookup->key = comparison->parts[0];
            map_put_pointer(&lookups, arena, lookup->key, lookup);
        }
        ARRAY_PUSH(arena, &lookup->tests, tests[i]);
    }
    for (size_t i = 0; i < lookups.entries.count; i++) {
        Lookup *lookup = lookups.entries.items[i].value;
        if (lookup->tests.count >= FEWEST_LOOKED_UP) {
            ARRAY_PUSH(arena, &lists, look_up(builder, lookup));
            continue;
        }
        for (size_t j = 0; j < lookup->tests.count; j++) {
            ARRAY_PUSH(arena, &lists, list_if_holding(builder, lookup->tests.items[j]));
        }
    }
    return join_lists(builder, lists.items, lists.count);
}

static void add_share(Arena *arena, Coverage *coverage, const Outcome *outcome) {
    size_t taker = (size_t)outcome->values[0].integer;
    size_t count = coverage->shares.count;
    if (count == 0 || coverage->shares.items[count - 1].taker != taker) {
        ARRAY_PUSH(arena, &coverage->shares, (Share){taker, arena_integer(arena), NULL});
    }
    Share *share = &coverage->shares.items[coverage->shares.count - 1];
    mpz_add(share->weight, share->weight, outcome->weight);
    share->example = share->example != NULL ? share->example : outcome->example;
    mpz_add(coverage->holds, coverage->holds, outcome->weight);
}

static bool count_together(Builder *builder, Arena *arena, Question question, const Node *taker,
                           const Test *tests, size_t count, Coverage *coverages) {
    const Node *holding = list_holding(builder, tests, count);
    const Node *nobody = graph_constant(builder->graph, value_integer(0));
    const Node *any =
        graph_operator(builder->graph, OP_UNEQUAL, NOWHERE, holding, empty_list(builder));
    const Node *nodes[] = {taker == NULL ? nobody : choice(builder, any, taker, nobody), holding};
    question.nodes = nodes;
    question.count = COUNT_OF(nodes);
    const Distribution *distribution =
        builder->run->stopped ? NULL : engine_ask(builder->run, arena, &question);
    if (distribution == NULL) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        coverages[tests[i].index] = (Coverage){arena_integer(arena), distribution->total, {0}};
    }
    for (size_t i = 0; i < distribution->count; i++) {
        const Outcome *outcome = &distribution->outcomes[i];
        const List *held = outcome->values[1].list;
        if (!run_spend(builder->run, (STEPS_PER_SHARE + mpz_size(outcome->weight)) * held->count)) {
            return false;
        }
        for (size_t j = 0; j < held->count; j++) {
            add_share(arena, &coverages[held->items[j].integer], outcome);
        }
    }
    return true;
}

const Coverage *count_coverage(Run *run, Arena *arena, const Question *conditions,
                               const Node *taker) {
    Arena scratch = {0};
    Builder builder = {run, &scratch, graph_new(run, &scratch, false)};
    size_t count = conditions->count;
    Test *tests = ARENA_ARRAY(&scratch, Test, count);
    Map copies = {0};
    for (size_t i = 0; i < count; i++) {
        tests[i] = (Test){i, graph_import(builder.graph, &scratch, &copies, conditions->nodes[i])};
    }
    size_t sources = nodes_sources(&scratch, conditions->nodes, count).count;
    size_t step = sources <= MOST_SOURCES_TOGETHER ? count : 1;
    Coverage *coverages = ARENA_ARRAY(arena, Coverage, count);
    bool counted = true;
    for (size_t i = 0; i < count && counted; i += step) {
        counted = count_together(&builder, arena, *conditions, taker, tests + i, step, coverages);
    }
    arena_free(&scratch);
    return counted ? coverages : NULL;
}

Nodes category_conditions(Arena *arena, const Game *game, size_t first) {
    Nodes conditions = {0};
    for (size_t i = first; i + 1 < game->categories.count; i++) {
        ARRAY_PUSH(arena, &conditions, game->categories.items[i].condition);
    }
    return conditions;
}
