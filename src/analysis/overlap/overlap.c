// The engine is asked for a throw's category and for one list, of the conditions that hold, so that
// an outcome is as long as its overlap and no longer. With the categories `sum >= 10` and
// `sum = 12` on 2d6, the outcomes are (0, [0]) with the weight 5, (0, [0, 1]) with 1, and the rest.
// So the second condition covers 1 throw, all of which is the share of category 0.
#include "analysis/overlap/overlap.h"

#include "play/ask.h"
#include <string.h>

enum {
    // Conditions on many separate dice hold in too many combinations to count together.
    MOST_SOURCES_TOGETHER = 6,
    STEPS_PER_SHARE = 50,
};

typedef struct {
    Run *run;
    Arena *arena, *scratch;
    Graph *graph;
    const Node *category;
    bool first_takes; // the category is the first of the conditions, and so the least in their list
} CoverageCounter;

static void add_share(Arena *arena, Coverage *coverage, const Outcome *outcome) {
    size_t category = (size_t)outcome->values[0].integer;
    size_t count = coverage->shares.count;
    if (count == 0 || coverage->shares.items[count - 1].category != category) {
        ARRAY_PUSH(arena, &coverage->shares, (CategoryShare){category, arena_integer(arena), NULL});
    }
    CategoryShare *share = &coverage->shares.items[coverage->shares.count - 1];
    mpz_add(share->weight, share->weight, outcome->weight);
    share->example = share->example != NULL ? share->example : outcome->example;
    mpz_add(coverage->holds, coverage->holds, outcome->weight);
}

static bool is_first_of(const Node *category, const Question *conditions) {
    return category != NULL && category->type == NODE_FIRST &&
           category->count == conditions->count &&
           memcmp(category->parts, conditions->nodes, category->count * sizeof(Node *)) == 0;
}

// The category is worked out only where some condition holds.
static const Node *category_of(CoverageCounter *counter, const Node *holding) {
    Graph *graph = counter->graph;
    const Node *zero = graph_constant(graph, value_integer(0));
    if (counter->category == NULL) {
        return zero;
    }
    const Node *held = graph_word(graph, WORD_SIZE, NOWHERE, holding, NULL);
    const Node *parts[] = {graph_operator(graph, OP_EQUAL, NOWHERE, held, zero), zero,
                           counter->first_takes
                               ? graph_word(graph, WORD_MIN, NOWHERE, holding, NULL)
                               : counter->category};
    return graph_node(graph, NODE_IF, NOWHERE, parts, COUNT_OF(parts));
}

static bool count_together(CoverageCounter *counter, Question question, Coverage *coverages) {
    Run *run = counter->run;
    size_t count = question.count;
    const Node *holding =
        list_holding(run, counter->scratch, counter->graph, question.nodes, count);
    const Node *nodes[] = {category_of(counter, holding), holding};
    question.nodes = nodes;
    question.count = COUNT_OF(nodes);
    const Distribution *distribution =
        run->stopped ? NULL : game_ask(run, counter->arena, &question);
    if (distribution == NULL) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        coverages[i] = (Coverage){arena_integer(counter->arena), distribution, {0}};
    }
    for (size_t i = 0; i < distribution->count; i++) {
        const Outcome *outcome = &distribution->outcomes[i];
        const List *held = outcome->values[1].list;
        if (!run_spend(run, (STEPS_PER_SHARE + mpz_size(outcome->weight)) * held->count)) {
            return false;
        }
        for (size_t j = 0; j < held->count; j++) {
            add_share(counter->arena, &coverages[held->items[j].integer], outcome);
        }
    }
    return true;
}

const Coverage *count_coverage(Run *run, Arena *arena, const Question *conditions,
                               const Node *category) {
    Arena scratch = {0};
    CoverageCounter counter = {run,      arena, &scratch, graph_new(run, &scratch, false),
                               category, false};
    size_t count = conditions->count;
    // In one graph without places, a subject that is written many times is one node.
    const Node **nodes = ARENA_ARRAY(&scratch, const Node *, count);
    Map copies = {0};
    for (size_t i = 0; i < count; i++) {
        nodes[i] = graph_import(counter.graph, &scratch, &copies, conditions->nodes[i]);
    }
    Question batch = *conditions;
    bool few_sources = nodes_sources(&scratch, nodes, count).count <= MOST_SOURCES_TOGETHER;
    batch.count = few_sources ? count : 1;
    counter.first_takes = few_sources && is_first_of(category, conditions);
    Coverage *coverages = ARENA_ARRAY(arena, Coverage, count);
    bool counted = true;
    for (size_t i = 0; i < count && counted; i += batch.count) {
        batch.nodes = nodes + i;
        counted = count_together(&counter, batch, coverages + i);
    }
    arena_free(&scratch);
    return counted ? coverages : NULL;
}

Nodes category_conditions(Arena *arena, const Game *game) {
    Nodes conditions = {0};
    for (size_t i = 0; i + 1 < game->categories.count; i++) {
        ARRAY_PUSH(arena, &conditions, game->categories.items[i].condition);
    }
    return conditions;
}
