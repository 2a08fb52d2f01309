// How much of a whole number matters to those who read it. Two values with no cut between them
// are as good as each other, so a method may give either.
#ifndef GAMECALC_ENGINE_SWEEP_DEMAND_H
#define GAMECALC_ENGINE_SWEEP_DEMAND_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    bool exact; // every value matters
    size_t count;
    const int64_t *cuts; // ascending; a cut c parts what is below c from the rest
} Demand;

#define DEMAND_EXACT ((Demand){.exact = true})

// How many cuts are at or below the value.
static inline size_t demand_interval(const Demand *demand, int64_t value) {
    size_t interval = 0;
    while (interval < demand->count && demand->cuts[interval] <= value) {
        interval++;
    }
    return interval;
}

// A value in the interval: its least, if it has one.
static inline int64_t demand_sample(const Demand *demand, size_t interval) {
    return interval > 0 ? demand->cuts[interval - 1] : demand->count > 0 ? demand->cuts[0] - 1 : 0;
}

#endif
