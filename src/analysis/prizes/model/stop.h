// What is left of `stop` once the throw is known: a condition on which prizes are gone.
#ifndef GAMECALC_ANALYSIS_PRIZES_MODEL_STOP_H
#define GAMECALC_ANALYSIS_PRIZES_MODEL_STOP_H

#include "base/arena.h"

typedef enum {
    STOP_GONE,   // `prize` is gone
    STOP_ALL,    // of the parts; true if there are none
    STOP_ANY,    // of the parts; false if there are none
    STOP_LOOKUP, // truths[a bit for each part that holds]
} StopType;

typedef struct Stop Stop;
struct Stop {
    StopType type;
    size_t prize;
    size_t count;
    const Stop *const *parts;
    const bool *truths;
};

// "All these prizes are gone."
NEVER_NULL const Stop *stop_when_gone(Arena *arena, const size_t *prizes, size_t count);

bool stop_holds(const Stop *stop, const bool *gone);

// The most parts that stop_holds looks at.
size_t stop_size(const Stop *stop);

static inline bool stop_is_always(const Stop *stop) {
    return stop->type == STOP_ALL && stop->count == 0;
}

static inline bool stop_is_never(const Stop *stop) {
    return stop->type == STOP_ANY && stop->count == 0;
}

#endif
