// The section on the total of many rounds, and what it shares with that on one round.
#ifndef GAMECALC_ANALYSIS_ROUNDS_ROUNDS_H
#define GAMECALC_ANALYSIS_ROUNDS_ROUNDS_H

#include "analysis/money/money.h"

// The bounds must lie in the report's arena.
Figure bounds_figure(Bounds bounds);

// With its sign; rounded only if it is too long to read.
Cell amount_cell(const Report *report, Ratio amount);

// The mean, the standard deviation and the three chances.
void winnings_facts(Report *report, ReportTable *facts, const Winnings *winnings);

bool rounds_section(Run *run, const Money *money, Report *report);

#endif
