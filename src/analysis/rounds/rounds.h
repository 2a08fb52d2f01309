// The section on the total of many rounds, and what it shares with that on one round.
#ifndef GAMECALC_ANALYSIS_ROUNDS_ROUNDS_H
#define GAMECALC_ANALYSIS_ROUNDS_ROUNDS_H

#include "analysis/rounds/total.h"
#include "play/ask.h"
#include "report/report.h"

// The net of one round, or the total of many. A chance may be NO_FIGURE.
typedef struct {
    Ratio mean, variance;
    Figure ahead, even, behind;
    double mean_error, variance_error;
} Winnings;

// With its sign; rounded only if it is too long to read.
Cell amount_cell(const Report *report, Ratio amount);

// Starts a table of facts with the mean, the standard deviation and the three chances.
ReportTable *winnings_facts(Report *report, Json *object, const char *key,
                            const Winnings *winnings);

// Adds up `rounds` rounds, each with the distribution `net` and the winnings `each`, and fills
// their JSON object. NULL at a limit.
const Winnings *rounds_section(Run *run, Report *report, Json *object, const Spread *net,
                               const Winnings *each, int64_t rounds);

#endif
