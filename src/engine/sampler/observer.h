// Counts the values of one expression, in bounded memory. The outcome does not depend on the order
// in which values are added or observers merged.
#ifndef GAMECALC_ENGINE_SAMPLER_OBSERVER_H
#define GAMECALC_ENGINE_SAMPLER_OBSERVER_H

#include "engine/sampler/sampler.h"

typedef struct Observer Observer;

// `room` is the most bulk (see value_bulk) of different values that it will list; a lone
// value is listed whatever its bulk.
NEVER_NULL Observer *observer_new(Arena *arena, size_t room);
void observer_add(Observer *observer, Value value, int64_t count);
void observer_merge(Observer *observer, const Observer *other);
// Call it once, after at least one value.
Observed observer_finish(Observer *observer, Arena *arena);

#endif
