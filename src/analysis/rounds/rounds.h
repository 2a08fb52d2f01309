// The section on the total of many rounds, and what it shares with that on one round.
#ifndef GAMECALC_ANALYSIS_ROUNDS_ROUNDS_H
#define GAMECALC_ANALYSIS_ROUNDS_ROUNDS_H

#include "analysis/rounds/total.h"
#include "report/report.h"

// The net of one round, or the total of many. The chances of one round are always exact.
typedef struct {
    Ratio mean, variance;
    Figure ahead, even, behind;
} Winnings;

// The bounds must lie in the report's arena.
Figure bounds_figure(Bounds bounds);

// With its sign; rounded only if it is too long to read.
Cell amount_cell(const Report *report, Ratio amount);

// The mean, the standard deviation and the three chances.
void winnings_facts(Report *report, ReportTable *facts, const Winnings *winnings);

bool rounds_section(Run *run, Total *total, int64_t rounds, const Winnings *sum, Report *report);

#endif
