// The report of a solved table, and what its parts share.
#ifndef GAMECALC_ANALYSIS_PRIZES_REPORT_SOLVED_TABLE_H
#define GAMECALC_ANALYSIS_PRIZES_REPORT_SOLVED_TABLE_H

#include "analysis/prizes/model/solution.h"
#include "analysis/prizes/solve/plan.h"
#include "report/report.h"

typedef struct {
    Report *report;
    Json *json; // its own object in the report's document
    const Game *game;
    const TableSolution *solution;
    uint64_t seed;
    Figure minutes_per_throw; // NO_FIGURE if it was not given
    bool targets_minutes;     // the target was given in minutes
    TablePlan plan;
} SolvedTable;

void table_report(const SolvedTable *table);
// Sets several side by side in `report`.
void table_report_comparison(Run *run, Report *report, const SolvedTable *tables, size_t count);

// Each `tell` adds a sentence of the summary, and each `report` a section.
void table_tell_length(const SolvedTable *table);
void table_tell_fairness(const SolvedTable *table);
void table_tell_room(const SolvedTable *table);
void table_report_plan(const SolvedTable *table);
void table_report_length(const SolvedTable *table);
void table_report_seats(const SolvedTable *table);

typedef enum { UNIT_THROWS, UNIT_LAPS, UNIT_MINUTES, UNIT_COUNT } LengthUnit;

// Unknown in minutes, unless they were asked for.
Figure table_length_in(const SolvedTable *table, LengthUnit unit, Figure throws);
// The same in minutes if they were asked for, and else in throws, as a phrase.
Phrase table_duration(const SolvedTable *table, Figure throws);
// The same, as roughly as a longer length in the same sentence.
Phrase table_duration_beside(const SolvedTable *table, Figure throws, Figure longer);
// "38.09 minutes", "≈229 throws (±2, simulated)"
Phrase table_length_phrase(Report *report, LengthUnit unit, Cell length);

// The mean, the deviation and then the quantiles.
enum { LENGTH_MEAN, LENGTH_SD, LENGTH_QUANTILES, LENGTH_ROWS = LENGTH_QUANTILES + QUANTILE_COUNT };
typedef struct {
    const char *key; // in CSV
    Phrase name;
    Figure figures[UNIT_COUNT];
    Cell cells[UNIT_COUNT];
} LengthRow;
LengthRow table_length_row(const SolvedTable *table, size_t index);
void table_draw_length(const TableSolution *solution, Chart *chart, const char *name);

// A seat's mean of a prize, or its chance of a contested one.
Cell table_share_cell(const TableSolution *solution, size_t prize, int64_t seat);
// Of the table's own solution, or of its suggestion. Returns each prize's JSON object.
Json **table_list_prizes(const SolvedTable *table, const TableSolution *solution, Json *parent);
// The mean number of copies left over, where people need no figure far below one copy.
Cell table_left_over_cell(const Report *report, Figure copies);
bool table_leaves_prizes(const TableSolution *solution);
bool table_has_worth(const TableModel *model);

#endif
