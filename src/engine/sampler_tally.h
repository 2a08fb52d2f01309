// Counts the values of one expression, in bounded memory. The outcome does not depend on the order
// in which values are added or tallies merged.
#ifndef GAMECALC_ENGINE_SAMPLER_TALLY_H
#define GAMECALC_ENGINE_SAMPLER_TALLY_H

#include "engine/sampler.h"

typedef struct Tally Tally;

// `room` is the most bulk (see value_bulk) of different values that it will list.
NEVER_NULL Tally *observed_new(Arena *arena, size_t room);
void tally_add(Tally *tally, Value value, int64_t count);
void tally_merge(Tally *tally, const Tally *other);
// Call it once, after at least one value.
Observed tally_finish(Tally *tally, Arena *arena);

#endif
