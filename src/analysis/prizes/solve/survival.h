// The chance that play is still on after each number of throws, in floating point.
#ifndef GAMECALC_ANALYSIS_PRIZES_SOLVE_SURVIVAL_H
#define GAMECALC_ANALYSIS_PRIZES_SOLVE_SURVIVAL_H

#include "analysis/prizes/solve/methods.h"

// The truth is within relative * beyond[t] + absolute of beyond[t]. Past `count` that holds with 0
// for beyond[t], as far as the horizon that was asked for, and for ever if the curve ends earlier.
typedef struct {
    double *beyond; // release it with free()
    size_t count, capacity;
    double relative, absolute;
} SurvivalCurve;

static inline double survival_at(const SurvivalCurve *survival, size_t throws) {
    return throws < survival->count ? survival->beyond[throws] : 0;
}

// For every t up to `horizon`, as if there were no last lap. False if it cannot be afforded.
bool table_survival(TableSolver *solver, const TableModel *model, size_t horizon,
                    SurvivalCurve *survival);

#endif
