// Goes through an elimination without its numbers, to choose the order.
#include "base/keys.h"
#include "chain/equations.h"

#include <assert.h>

enum { STEPS_PER_PAIR = 20, BYTES_PER_PAIR = 64 };

typedef struct {
    uint64_t cost;
    uint32_t unknown;
} PivotOffer;

typedef struct {
    Unknowns readers;
    uint32_t reader_count, read_count; // among those that are left
    bool is_eliminated;
} PivotState;

typedef struct {
    Arena *arena, scratch;
    Pivots *pivots;
    PivotState *states;
    Keys *pairs;                 // (reader, read)
    ARRAY_OF(PivotOffer) offers; // a heap, in which an unknown's older offers are ignored
} PivotSearch;

static uint64_t cost_of(const PivotSearch *search, uint32_t unknown) {
    return (uint64_t)search->states[unknown].reader_count * search->states[unknown].read_count;
}

static bool is_better(PivotOffer a, PivotOffer b) {
    return a.cost != b.cost ? a.cost < b.cost : a.unknown < b.unknown;
}

static void offer(PivotSearch *search, uint32_t unknown) {
    PivotOffer new = {cost_of(search, unknown), unknown};
    HEAP_PUSH(&search->scratch, &search->offers, new);
    PivotOffer *heap = search->offers.items;
    size_t i = search->offers.count - 1;
    for (; i > 0 && is_better(new, heap[(i - 1) / 2]); i = (i - 1) / 2) {
        heap[i] = heap[(i - 1) / 2];
    }
    heap[i] = new;
}

static PivotOffer take_offer(PivotSearch *search) {
    PivotOffer *heap = search->offers.items;
    PivotOffer best = heap[0];
    size_t count = --search->offers.count;
    size_t i = 0;
    for (size_t child = 1; child < count; i = child, child = 2 * child + 1) {
        child += child + 1 < count && is_better(heap[child + 1], heap[child]);
        if (!is_better(heap[child], heap[count])) {
            break;
        }
        heap[i] = heap[child];
    }
    heap[i] = heap[count];
    return best;
}

static void add_pair(PivotSearch *search, uint32_t reader, uint32_t read) {
    size_t known = search->pairs->count;
    assert(search->pairs->width == 2);
    if (reader != read && keys_add(search->pairs, (uint32_t[]){reader, read}) == known) {
        ARRAY_PUSH(search->arena, &search->pivots->later[reader], read);
        ARRAY_PUSH(&search->scratch, &search->states[read].readers, reader);
        search->states[reader].read_count++;
        search->states[read].reader_count++;
    }
}

static void drop_eliminated(const PivotSearch *search, Unknowns *unknowns) {
    size_t kept = 0;
    for (size_t i = 0; i < unknowns->count; i++) {
        unknowns->items[kept] = unknowns->items[i];
        kept += !search->states[unknowns->items[i]].is_eliminated;
    }
    unknowns->count = kept;
}

static void eliminate(PivotSearch *search, uint32_t pivot) {
    Unknowns *readers = &search->states[pivot].readers;
    Unknowns *reads = &search->pivots->later[pivot];
    drop_eliminated(search, readers);
    drop_eliminated(search, reads);
    search->states[pivot].is_eliminated = true;
    for (size_t i = 0; i < readers->count; i++) {
        uint32_t reader = readers->items[i];
        ARRAY_PUSH(search->arena, &search->pivots->earlier[reader], pivot);
        for (size_t j = 0; j < reads->count; j++) {
            add_pair(search, reader, reads->items[j]);
        }
        search->states[reader].read_count--;
    }
    for (size_t j = 0; j < reads->count; j++) {
        search->states[reads->items[j]].reader_count--;
        offer(search, reads->items[j]);
    }
    for (size_t i = 0; i < readers->count; i++) {
        offer(search, readers->items[i]);
    }
}

const Pivots *choose_pivots(Run *run, Arena *arena, const Equations *equations, size_t first,
                            size_t end, double steps) {
    size_t count = end - first;
    size_t terms = equations->first[end] - equations->first[first];
    if ((double)(terms * STEPS_PER_PAIR) > steps ||
        !run_has_memory(run, 3.0 * (double)terms * BYTES_PER_PAIR)) {
        return NULL;
    }
    Pivots pivots = {ARENA_ARRAY(arena, uint32_t, count), ARENA_ARRAY(arena, Unknowns, count),
                     ARENA_ARRAY(arena, Unknowns, count)};
    PivotSearch search = {arena, .pivots = &pivots};
    search.states = ARENA_ARRAY(&search.scratch, PivotState, count);
    search.pairs = keys_new(&search.scratch, 2);
    for (size_t i = first; i < end; i++) {
        for (size_t term = equations->first[i]; term < equations->first[i + 1]; term++) {
            if (equations->terms[term].unknown >= first) {
                add_pair(&search, (uint32_t)(i - first),
                         equations->terms[term].unknown - (uint32_t)first);
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        offer(&search, i);
    }
    size_t done = 0;
    while (done < count && search.pairs->count < run->max_memory / 2 / BYTES_PER_PAIR) {
        PivotOffer best = take_offer(&search);
        if (search.states[best.unknown].is_eliminated ||
            best.cost != cost_of(&search, best.unknown)) {
            continue;
        }
        uint64_t work = STEPS_PER_PAIR * (best.cost + 20);
        steps -= (double)work;
        if (steps < 0 || !run_spend(run, work)) {
            break;
        }
        eliminate(&search, best.unknown);
        pivots.order[done++] = best.unknown;
    }
    arena_free(&search.scratch);
    return done < count ? NULL : arena_copy(arena, &pivots, sizeof pivots);
}
