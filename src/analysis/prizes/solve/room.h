// The length of a room of tables, which is that of the slowest. Tables do not affect each other, so
// if one has ended by a throw with the chance F, all n have with the chance F^n.
#ifndef GAMECALC_ANALYSIS_PRIZES_SOLVE_ROOM_H
#define GAMECALC_ANALYSIS_PRIZES_SOLVE_ROOM_H

#include "analysis/prizes/model/solution.h"
#include "analysis/prizes/simulate/simulate.h"

// Numeric if that takes no more than the sampling's steps, and else `simulated`, or without that
// simulated anew. Its count is 0 past a limit.
LengthLaw table_length_law(Run *run, Arena *arena, const TableModel *model, TableSampling sampling,
                           const LengthLaw *simulated);

// The chance that so many tables have all ended within so many throws.
Figure room_ends_within(Arena *arena, const LengthLaw *law, int64_t tables, int64_t throws);
// The fewest throws within which they have, with a chance of `percent` in 100.
Figure room_quantile(Arena *arena, const LengthLaw *law, int64_t tables, int percent);

#endif
