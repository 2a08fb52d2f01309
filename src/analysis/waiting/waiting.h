// How long something of a known chance takes to come.
#ifndef GAMECALC_ANALYSIS_WAITING_WAITING_H
#define GAMECALC_ANALYSIS_WAITING_WAITING_H

#include "analysis/count/count.h"

// Finds the fewest throws that leave a chance of at most 1 in `miss_one_in` of never seeing it.
typedef struct Waiter Waiter;

// `miss_one_in` is from 2 to 20, and not a square or a higher power.
NEVER_NULL Waiter *waiter_new(Run *run, Arena *arena, unsigned miss_one_in);

// For a chance above 0. Exact up to LIMIT_WAIT_BITS bits, and past them right in its first
// thousands of digits. NULL if the run has stopped.
mpz_srcptr waiter_throws(Waiter *waiter, Ratio chance);

// 1 - (1 - chance)^throws: exact where that is short, and otherwise right to more digits than a
// report can show. It is 0 or 1 only if it truly is.
Ratio chance_at_least_once(Arena *arena, Ratio chance, int64_t throws);

// A row for each category, group and event that can happen. `rounds` may be 0.
bool waiting_section(Run *run, const Odds *odds, int64_t rounds, Report *report);

#endif
