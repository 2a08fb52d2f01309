// What the sections of the odds report share.
#ifndef GAMECALC_ANALYSIS_ODDS_ODDS_REPORT_H
#define GAMECALC_ANALYSIS_ODDS_ODDS_REPORT_H

#include "analysis/odds/odds.h"

enum { CHANCE_COLUMNS = 5 };

// Ways, outcomes (for CSV), fraction, percentage and "1 in": the columns, and a row's cells.
void add_chance_columns(Report *report, ReportTable *table);
void fill_chance_cells(Report *report, Chance chance, Cell *cells);

// Says what the ways are out of, unless the report's opening has given that number as `stated`.
void note_outcomes(Report *report, mpz_srcptr outcomes, mpz_srcptr stated);

// False if the run must stop.
bool show_section(Run *run, Report *report, const char *name, const Spread *spread,
                  mpz_srcptr stated);

#endif
