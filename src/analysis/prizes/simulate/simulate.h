// Estimates a table's figures by playing many tables.
#ifndef GAMECALC_ANALYSIS_PRIZES_SIMULATE_SIMULATE_H
#define GAMECALC_ANALYSIS_PRIZES_SIMULATE_SIMULATE_H

#include "analysis/prizes/model/solution.h"

typedef struct {
    uint64_t seed;
    int64_t games; // 0 for as many as `steps` allow
    double steps;
} TableSampling;

// Fills in all that is still unknown. A seat's `worth` covers only the prizes whose
// shares were unknown. False, having said why, past a limit.
bool table_simulate(Run *run, Arena *arena, TableSolution *solution, TableSampling sampling);

#endif
