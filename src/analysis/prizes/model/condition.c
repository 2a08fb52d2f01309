#include "analysis/prizes/model/condition.h"

const GoneCondition GONE_ALWAYS[1] = {{.type = GONE_ALL}};
const GoneCondition GONE_NEVER[1] = {{.type = GONE_ANY}};

const GoneCondition *gone_all_of(Arena *arena, const size_t *prizes, size_t count) {
    const GoneCondition **parts = ARENA_ARRAY(arena, const GoneCondition *, count);
    for (size_t i = 0; i < count; i++) {
        GoneCondition part = {.type = GONE_PRIZE, .prize = prizes[i]};
        parts[i] = arena_copy(arena, &part, sizeof part);
    }
    if (count < 2) {
        return count == 0 ? GONE_ALWAYS : parts[0];
    }
    GoneCondition all = {.type = GONE_ALL, .count = count, .parts = parts};
    return arena_copy(arena, &all, sizeof all);
}

bool gone_holds(const GoneCondition *condition, const bool *gone) {
    if (condition->type == GONE_PRIZE) {
        return gone[condition->prize];
    }
    if (condition->type == GONE_LOOKUP) {
        size_t row = 0;
        for (size_t i = 0; i < condition->count; i++) {
            row |= (size_t)gone_holds(condition->parts[i], gone) << i;
        }
        return condition->truths[row];
    }
    bool decisive = condition->type == GONE_ANY;
    for (size_t i = 0; i < condition->count; i++) {
        if (gone_holds(condition->parts[i], gone) == decisive) {
            return decisive;
        }
    }
    return !decisive;
}

size_t gone_size(const GoneCondition *condition) {
    size_t size = 1;
    for (size_t i = 0; i < condition->count; i++) {
        size += gone_size(condition->parts[i]);
    }
    return size;
}
