// Strongly connected components, by Pearce's form of Tarjan's search, without recursion.
#include "chain/chain.h"

enum { STEPS_PER_POSITION = 30, STEPS_PER_MOVE = 5 };

#define PLACED UINT32_MAX

typedef struct {
    uint32_t position, move, end;
    uint32_t visit; // when the search came to it
} SearchFrame;

typedef struct {
    Run *run;
    Arena *arena, scratch;
    const Chain *chain;
    const uint32_t *policy;
    Components *found;
    uint32_t *earliest; // the earliest visit that each can reach; 0 before its own, or PLACED
    uint32_t visits;
    ARRAY_OF(SearchFrame) path;
    ARRAY_OF(uint32_t) waiting; // searched, and in a component that is not yet complete
} ComponentSearch;

static void visit(ComponentSearch *search, uint32_t index) {
    Position position = position_under(search->chain, search->policy, index);
    search->earliest[index] = ++search->visits;
    HEAP_PUSH(
        &search->scratch, &search->path,
        (SearchFrame){index, position.first, position.first + position.count, search->visits});
    run_spend(search->run, STEPS_PER_POSITION + STEPS_PER_MOVE * (uint64_t)position.count);
}

static void finish(ComponentSearch *search, SearchFrame frame) {
    HEAP_PUSH(&search->scratch, &search->waiting, frame.position);
    if (search->earliest[frame.position] < frame.visit) {
        return;
    }
    size_t first = search->waiting.count;
    while (first > 0 && search->earliest[search->waiting.items[first - 1]] >= frame.visit) {
        first--;
    }
    Components *found = search->found;
    for (size_t i = first; i < search->waiting.count; i++) {
        search->earliest[search->waiting.items[i]] = PLACED;
        found->order[found->count++] = search->waiting.items[i];
    }
    search->waiting.count = first;
    HEAP_PUSH(search->arena, &found->ends, (uint32_t)found->count);
}

static void search_from(ComponentSearch *search, uint32_t start) {
    const uint32_t *targets = search->chain->targets.items;
    uint32_t *earliest = search->earliest;
    visit(search, start);
    while (search->path.count > 0 && !search->run->stopped) {
        SearchFrame *frame = &search->path.items[search->path.count - 1];
        uint32_t least = earliest[frame->position];
        uint32_t move = frame->move;
        for (; move < frame->end && earliest[targets[move]] != 0; move++) {
            least = earliest[targets[move]] < least ? earliest[targets[move]] : least;
        }
        earliest[frame->position] = least;
        frame->move = move;
        if (move < frame->end) {
            visit(search, targets[move]);
        } else {
            finish(search, search->path.items[--search->path.count]);
        }
    }
}

const Components *find_components(Run *run, Arena *arena, const Chain *chain,
                                  const uint32_t *policy, bool of_all) {
    size_t count = chain->positions.count;
    Components *found = ARENA_NEW(arena, Components);
    found->order = ARENA_ARRAY(arena, uint32_t, count);
    found->places = ARENA_ARRAY(arena, uint32_t, count);
    ComponentSearch search = {
        run, arena, .chain = chain, .policy = policy, .found = found, .earliest = found->places};
    for (uint32_t i = 0; i < (of_all ? count : 1) && !run->stopped; i++) {
        if (search.earliest[i] == 0) {
            search_from(&search, i);
        }
    }
    arena_free(&search.scratch);
    for (size_t i = 0; found->count < count && i < count; i++) {
        found->places[i] = UINT32_MAX;
    }
    for (size_t i = 0; i < found->count; i++) {
        found->places[found->order[i]] = (uint32_t)i;
    }
    return run->stopped ? NULL : found;
}
