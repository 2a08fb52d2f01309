// Matching two games' categories by label.
#ifndef GAMECALC_ANALYSIS_COMPARE_MATCHING_H
#define GAMECALC_ANALYSIS_COMPARE_MATCHING_H

#include "analysis/compare/compare.h"

// A later game's categories, matched by label with the first's.
typedef struct {
    const Comparison *comparison;
    const Compared *compared;
    size_t *in_first; // for each of its categories, or NOT_FOUND
    size_t *in_other; // for each of the first's
    bool *moved;      // for each of its categories, whether it is out of the first's order
    bool is_related;  // they have a label in common, beside that of the rest
    bool is_reordered;
} CategoryMatch;

// One for each game, the first included.
NEVER_NULL const CategoryMatch *match_games(const Comparison *comparison);

#endif
