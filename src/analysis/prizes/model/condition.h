// A condition on which prizes are gone. It is what remains of a rule such as `stop` once the throw
// is known.
#ifndef GAMECALC_ANALYSIS_PRIZES_MODEL_CONDITION_H
#define GAMECALC_ANALYSIS_PRIZES_MODEL_CONDITION_H

#include "base/arena.h"

typedef enum {
    GONE_PRIZE,  // `prize` is gone
    GONE_ALL,    // all the parts hold
    GONE_ANY,    // one of them does
    GONE_LOOKUP, // truths[row], where bit i of the row says whether part i holds
} GoneConditionType;

typedef struct GoneCondition {
    GoneConditionType type;
    size_t prize;
    size_t count;
    const struct GoneCondition *const *parts;
    const bool *truths;
} GoneCondition;

// The only conditions without parts or a prize, so they are told by their addresses.
extern const GoneCondition GONE_ALWAYS[1], GONE_NEVER[1];

NEVER_NULL const GoneCondition *gone_all_of(Arena *arena, const size_t *prizes, size_t count);

// `gone` has a truth for each prize.
bool gone_holds(const GoneCondition *condition, const bool *gone);

// The most parts that gone_holds looks at.
size_t gone_size(const GoneCondition *condition);

#endif
