// The total of many independent rounds. Each answer is exact where that is cheap enough, and
// otherwise lies between proven bounds.
#ifndef GAMECALC_ANALYSIS_ROUNDS_TOTAL_H
#define GAMECALC_ANALYSIS_ROUNDS_TOTAL_H

#include "engine/engine.h"

// The true value is from `low` to `high`.
typedef struct {
    mpq_srcptr low, high;
} Bounds;

static inline bool bounds_are_exact(Bounds bounds) {
    return bounds.low == bounds.high || mpq_equal(bounds.low, bounds.high);
}

typedef struct Total Total;

// `round` is the distribution of one number. NULL, having said why, past a limit; the functions
// below return false only when the run has stopped.
Total *total_new(Run *run, Arena *arena, const Distribution *round, int64_t rounds);

// An answer that would take more steps than this is bounded and not counted. At first it is
// LIMIT_TOTAL_STEPS.
void total_set_effort(Total *total, double steps);

// Every total is least + step * k, for a whole *index* k from 0 to `steps`.
typedef struct {
    mpq_srcptr least, step;
    mpz_srcptr steps;
} TotalRange;

TotalRange total_range(const Total *total);

// The chances of the count + 1 stretches into which the cuts divide the indexes: k <= cuts[0],
// cuts[0] < k <= cuts[1], and so on. The cuts, of which there is at least one, never descend.
bool total_stretches(Total *total, mpz_srcptr cuts, size_t count, Bounds *chances);

typedef struct {
    Bounds behind, even, ahead;
} TotalStanding;

bool total_standing(Total *total, TotalStanding *standing);

enum { POINT_LOW, POINT_MEDIAN, POINT_HIGH, POINT_COUNT };

// The least totals that are not exceeded with a chance of 5%, 50% and 95%.
bool total_points(Total *total, Bounds points[POINT_COUNT]);

#endif
