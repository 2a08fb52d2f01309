// What simulated tables add up to, and the figures that follow, each with a 95% interval.
#ifndef GAMECALC_ANALYSIS_PRIZES_SIMULATE_TALLY_H
#define GAMECALC_ANALYSIS_PRIZES_SIMULATE_TALLY_H

#include "analysis/prizes/model/solution.h"
#include "analysis/prizes/simulate/state.h"

typedef struct TableTally TableTally;

// Lengths are summed as distances from `centre`, which should be near their mean.
NEVER_NULL TableTally *table_tally_new(Arena *arena, const TableSolution *solution, double centre);
double table_tally_bytes(const TableModel *model);

void table_tally_add(TableTally *tally, const TableState *end);
// Moves all of `part` into `whole`.
void table_tally_merge(TableTally *whole, TableTally *part);

// Fills in the figures that are still unknown.
void table_tally_conclude(Arena *arena, const TableTally *tally, TableSolution *solution);

#endif
