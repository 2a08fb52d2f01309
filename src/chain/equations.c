#include "chain/equations.h"

enum { STEPS_PER_TERM = 12 };

// Calls for each move twice: to count the terms of each equation, and then to place them.
static void place_terms(Equations *equations, const uint32_t *policy, bool is_forward,
                        uint32_t *next) {
    const Chain *chain = equations->chain;
    for (uint32_t from = 0; from < equations->count; from++) {
        Position position = position_under(chain, policy, equations->positions[from]);
        for (uint32_t i = 0; i < position.count; i++) {
            uint32_t to = equations->unknowns[chain->targets.items[position.first + i]];
            uint32_t term = next[is_forward ? to : from]++;
            if (equations->terms != NULL) {
                equations->terms[term] = (Term){is_forward ? from : to, position.chances + i};
            }
            if (equations->gains != NULL) {
                equations->gains[term] = chain->gains.items[position.first + i];
            }
        }
    }
}

static void reverse(uint32_t *items, size_t count) {
    for (size_t i = 0; i < count / 2; i++) {
        uint32_t item = items[i];
        items[i] = items[count - 1 - i];
        items[count - 1 - i] = item;
    }
}

const Equations *equations_of(Run *run, Arena *arena, const Chain *chain, const uint32_t *policy,
                              bool is_forward) {
    const Components *components = find_components(run, arena, chain, policy, !is_forward);
    if (components == NULL) {
        return NULL;
    }
    size_t count = components->count;
    Equations *equations = ARENA_NEW(arena, Equations);
    *equations = (Equations){chain,
                             count,
                             ARENA_ARRAY(arena, uint32_t, count + 2),
                             .positions = components->order,
                             .unknowns = components->places,
                             .component_count = components->ends.count,
                             .ends = components->ends.items};
    if (is_forward) {
        reverse(equations->positions, count);
        for (size_t i = 0; i < count; i++) {
            equations->unknowns[equations->positions[i]] = (uint32_t)i;
        }
        reverse(equations->ends, equations->component_count - 1);
        for (size_t i = 0; i + 1 < equations->component_count; i++) {
            equations->ends[i] = (uint32_t)count - equations->ends[i];
        }
    }
    uint32_t *first = equations->first;
    place_terms(equations, policy, is_forward, first + 2);
    for (size_t i = 0; i < count; i++) {
        first[i + 2] += first[i + 1];
    }
    size_t terms = first[count + 1];
    if (!run_spend(run, STEPS_PER_TERM * terms) ||
        !run_reserve(run, NOWHERE, (double)terms * sizeof(Term))) {
        return NULL;
    }
    equations->terms = ARENA_ARRAY(arena, Term, terms);
    equations->gains = chain->gains.count == 0 ? NULL : ARENA_ARRAY(arena, uint32_t, terms);
    place_terms(equations, policy, is_forward, first + 1);
    return equations;
}

bool is_cyclic(const Equations *equations, size_t first, size_t end) {
    bool reads_itself = end - first > 1;
    for (size_t term = equations->first[first]; !reads_itself && term < equations->first[end];
         term++) {
        reads_itself = equations->terms[term].unknown == first;
    }
    return reads_itself;
}
