#include "analysis/prizes/model/stop.h"

const Stop *stop_when_gone(Arena *arena, const size_t *prizes, size_t count) {
    const Stop **parts = ARENA_ARRAY(arena, const Stop *, count);
    for (size_t i = 0; i < count; i++) {
        parts[i] = arena_copy(arena, &(Stop){.type = STOP_GONE, .prize = prizes[i]}, sizeof(Stop));
    }
    Stop all = {.type = STOP_ALL, .count = count, .parts = parts};
    return count == 1 ? parts[0] : arena_copy(arena, &all, sizeof all);
}

bool stop_holds(const Stop *stop, const bool *gone) {
    if (stop->type == STOP_GONE) {
        return gone[stop->prize];
    }
    if (stop->type == STOP_LOOKUP) {
        size_t row = 0;
        for (size_t i = 0; i < stop->count; i++) {
            row |= (size_t)stop_holds(stop->parts[i], gone) << i;
        }
        return stop->truths[row];
    }
    bool decisive = stop->type == STOP_ANY;
    for (size_t i = 0; i < stop->count; i++) {
        if (stop_holds(stop->parts[i], gone) == decisive) {
            return decisive;
        }
    }
    return !decisive;
}

size_t stop_size(const Stop *stop) {
    size_t size = 1;
    for (size_t i = 0; i < stop->count; i++) {
        size += stop_size(stop->parts[i]);
    }
    return size;
}
