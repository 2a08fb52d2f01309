// The nodes that a plan keeps track of, and what each reads.
#include "engine/planner/plan.h"

typedef struct {
    CountingPlan *plan;
    Vertex *reader;
    Map seen;
    Map repeated; // for an `until`: whether each node reads the dice that it repeats
} InputFinder;

static void add_input(CountingPlan *plan, Vertex *reader, const Node *node) {
    Vertex *input = vertex_for(plan, node);
    if (input != NULL) {
        ARRAY_PUSH(plan->arena, &reader->inputs, input);
        ARRAY_PUSH(plan->arena, &input->readers, reader);
        reader->unknown_inputs++;
        input->unknown_readers++;
    }
}

static bool is_repeated(InputFinder *finder, const Node *node) {
    if (!node->random || node->type == NODE_DIE_OF) {
        return false;
    }
    if (node_is_source(node)) {
        return node_is_repeated_by(node, finder->reader->node);
    }
    const bool *known = map_get_pointer(&finder->repeated, node);
    bool repeated = known != NULL && *known;
    for (size_t i = 0; known == NULL && !repeated && i < node->count; i++) {
        repeated = is_repeated(finder, node->parts[i]);
    }
    return remember_answer(&finder->repeated, finder->plan->arena, node, repeated);
}

// Looks through tests, dice and what an `until` repeats, for the nodes outside them.
static void read_part(InputFinder *finder, const Node *part) {
    if (!part->random || part->type == NODE_DIE_OF) {
        return;
    }
    if (part->open_its == 0 && !node_is_die(part) &&
        (finder->reader->node->type != NODE_UNTIL || !is_repeated(finder, part))) {
        add_input(finder->plan, finder->reader, part);
    } else if (map_get_pointer(&finder->seen, part) == NULL) {
        map_put_pointer(&finder->seen, finder->plan->arena, part, part);
        for (size_t i = 0; i < part->count; i++) {
            read_part(finder, part->parts[i]);
        }
    }
}

static size_t count_pool_parts(const Node *node) {
    if (node->type == NODE_WORD) {
        return word_info(node->word)->takes == TAKES_FACES ? 2 : 1;
    }
    return node_is_binder(node);
}

Vertex *vertex_for(CountingPlan *plan, const Node *node) {
    Vertex *vertex = map_get_pointer(&plan->vertices, node);
    if (vertex != NULL || !node->random) {
        return vertex;
    }
    vertex = ARENA_NEW(plan->arena, Vertex);
    vertex->node = node;
    map_put_pointer(&plan->vertices, plan->arena, node, vertex);
    InputFinder *finder = ARENA_NEW(plan->arena, InputFinder);
    *finder = (InputFinder){.plan = plan, .reader = vertex};
    for (size_t i = 0; i < node->count; i++) {
        read_part(finder, node->parts[i]);
        vertex->pool_inputs =
            i < count_pool_parts(node) ? vertex->inputs.count : vertex->pool_inputs;
    }
    ARRAY_PUSH(plan->arena, &plan->order, vertex);
    if (node->type == NODE_DRAW && vertex->inputs.count == 0) {
        Vertices *draws = map_get(&plan->draws, node->origin->urn);
        draws = draws != NULL ? draws : ARENA_NEW(plan->arena, Vertices);
        ARRAY_PUSH(plan->arena, draws, vertex);
        map_put(&plan->draws, plan->arena, node->origin->urn, draws);
    }
    return vertex;
}
