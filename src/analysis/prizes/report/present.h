// A solved table, as JSON and as a report.
#ifndef GAMECALC_ANALYSIS_PRIZES_REPORT_PRESENT_H
#define GAMECALC_ANALYSIS_PRIZES_REPORT_PRESENT_H

#include "analysis/prizes/model/solution.h"
#include "report/report.h"

typedef struct {
    Report *report;
    const Game *game;
    const TableSolution *solution;
    uint64_t seed;
    Figure minutes_per_throw; // NO_FIGURE if it was not given
    // With other stocks, for a length of `target` throws; or NULL.
    const TableSolution *suggestion;
    double target;
} SolvedTable;

typedef enum { UNIT_THROWS, UNIT_LAPS, UNIT_MINUTES, UNIT_COUNT } LengthUnit;

// Unknown in minutes, unless they were asked for.
Figure table_length_in(const SolvedTable *table, LengthUnit unit, Figure throws);
// The mean, the deviation and then the quantiles, as reports list them.
enum { LENGTH_FIGURES = 2 + QUANTILE_COUNT };
Figure table_length_figure(const TableSolution *solution, size_t index);
NEVER_NULL const char *table_length_key(size_t index);
NEVER_NULL const char *table_length_csv_key(Arena *arena, size_t index);
NEVER_NULL const char *table_length_name(Report *report, size_t index);

NEVER_NULL const char *table_phrase(const SolvedTable *table, CellType type, Figure figure);
NEVER_NULL const char *table_count_phrase(const SolvedTable *table, int64_t count);

// Empty if the figure is unknown.
Cell table_cell(CellType type, Figure figure);
// The same for a length, with no decimals where it is a whole number of throws.
Cell table_length_cell(const SolvedTable *table, LengthUnit unit, size_t index);
// A seat's mean of a prize, or its chance of a contested one.
Cell table_share_cell(const TableSolution *solution, size_t prize, int64_t seat);

bool table_leaves_prizes(const TableSolution *solution);
bool table_has_worth(const TableModel *model);
void table_draw_length(const TableSolution *solution, Chart *chart, const char *name);

// Parts of table_describe.
void table_tell_fairness(const SolvedTable *table);
void table_describe_seats(const SolvedTable *table);
void table_describe_holders(const SolvedTable *table, size_t prize);

void table_document(const SolvedTable *table, Json *object);
void table_describe(const SolvedTable *table);
void table_describe_several(Run *run, const SolvedTable *solved, size_t count);

#endif
