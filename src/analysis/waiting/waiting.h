// How long something of a known chance takes to come.
#ifndef GAMECALC_ANALYSIS_WAITING_WAITING_H
#define GAMECALC_ANALYSIS_WAITING_WAITING_H

#include "analysis/count/count.h"

// A chance of at most 1 in `miss_one_in` of never seeing a result. That is from 2 to 20, and not a
// square or a higher power.
typedef struct {
    Run *run;
    unsigned miss_one_in;
    mpz_ptr series; // of its logarithm, kept for the next result; NULL until it is needed
    size_t bits;    // of `series`
} WaitTarget;

// The fewest throws that reach the target, for a chance above 0. Exact up to LIMIT_WAIT_BITS bits,
// and past them right in its first thousands of digits. If the run stops, it means nothing.
NEVER_NULL mpz_srcptr wait_throws(WaitTarget *target, Arena *arena, Ratio chance);

// 1 - (1 - chance)^throws: exact where that is short, and otherwise right to more digits than a
// report can show. It is 0 or 1 only if it truly is.
Ratio chance_at_least_once(Arena *arena, Ratio chance, int64_t throws);

// A row for each category, group and event that can happen. `rounds` may be 0.
bool waiting_section(Run *run, Report *report, Json *object, const ChanceList *lists,
                     int64_t rounds);

#endif
