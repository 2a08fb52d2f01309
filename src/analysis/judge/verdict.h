// What the rules make of one throw of a game's pool. Other dice may leave parts of that open, so
// each part is a distribution, which mostly has one outcome.
#ifndef GAMECALC_ANALYSIS_JUDGE_VERDICT_H
#define GAMECALC_ANALYSIS_JUDGE_VERDICT_H

#include "analysis/judge/faces.h"
#include "analysis/overlap/overlap.h"
#include "math/figure.h"

typedef struct {
    const Pool *faces;
    // Each is NULL where the game has no such thing.
    const Distribution *categories, *tiebreaks, *nets;
    const Distribution *const *shows;
    const Coverage *conditions; // of every category but the last
    const Coverage *events, *awards, *sweep;

    size_t category; // NOT_FOUND if there are none, or other dice decide
    bool is_ranked;  // its category and its tiebreak are both settled
    Value tiebreak;  // a list, if it is ranked
    // Of another throw that this one does not outrank, and of one that outranks it. They have no
    // weight unless it is ranked, and the game can be counted.
    Chance at_least, better;
} Verdict;

// NULL, having reported why, if the throw is impossible or the rules fail on it.
const Verdict *verdict_on(Run *run, Arena *arena, const Game *game, const Faces *faces,
                          const char *typed);

// The only value of a distribution; NULL if it is NULL or has several.
const Value *settled_value(const Distribution *distribution);

static inline bool always_holds(const Coverage *coverage) {
    return mpz_cmp(coverage->holds, coverage->total) == 0;
}

#endif
