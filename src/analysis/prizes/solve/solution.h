// All that is worked out about a table, and the methods that fill it in. Each method improves the
// figures that it can reach within its budget, and leaves the rest alone.
#ifndef GAMECALC_ANALYSIS_PRIZES_SOLVE_SOLUTION_H
#define GAMECALC_ANALYSIS_PRIZES_SOLVE_SOLUTION_H

#include "analysis/prizes/model/model.h"
#include "analysis/prizes/solve/figures.h"

enum { QUANTILE_MEDIAN = 1, QUANTILE_NINE_IN_TEN, QUANTILE_LAST = 4, QUANTILE_COUNT };

static inline int quantile_percent(size_t quantile) {
    return (const int[QUANTILE_COUNT]){5, 50, 90, 95, 99}[quantile];
}

typedef struct {
    Figure runs_out;    // the chance that it is all claimed when play stops
    Figure runs_out_at; // the mean throw, of the tables where it does; may stay unknown
    Figure waited_for;  // the chance that it runs out on a throw that thereby makes `stop` hold
    Figure left_over;
    Figure *shares;  // each seat's mean
    Figure *holders; // of a contested prize, each category's chance to win it; unknown if it cannot
} PrizeFigures;

typedef struct {
    Figure worth;
    Figure nothing; // the chance of holding no prize at the end
} SeatFigures;

// The chance of each length, in steps of `width` throws, as far as is worth drawing.
typedef struct {
    FigureMethod method;
    int64_t width;
    size_t count;
    double *chances; // [i] is for the lengths above i * width, up to (i + 1) * width
} LengthChart;

typedef struct {
    const TableModel *model;
    Figure mean, sd, quantiles[QUANTILE_COUNT]; // of the length, in throws
    LengthChart chart;
    Figure swept;     // the chance that a sweep ends play
    Figure cut_short; // and that `laps` does, where it would have gone on
    PrizeFigures *prizes;
    SeatFigures *seats;
    int64_t games; // that were simulated
} TableSolution;

// Budgets are in steps of about a nanosecond, counted and not timed, so that the same rules get the
// same methods on every machine.
typedef struct {
    Run *run;
    Arena *arena; // for the solution
    double exact_budget, numeric_budget;
} Solver;

typedef struct {
    uint64_t seed;
    int64_t games; // 0 for as many as `steps` allow
    double steps;
} Sampling;

// A solution in which nothing is known.
NEVER_NULL TableSolution *table_solution_new(Arena *arena, const TableModel *model);
// Starts the chart, once the quantiles are known.
void table_chart_start(Arena *arena, TableSolution *solution, FigureMethod method);
void table_chart_add(LengthChart *chart, int64_t length, double chance);
// Takes the steps from a budget and spends them from the run, if the budget has them.
bool solver_afford(Solver *solver, double *budget, double steps);

// The mean and deviation of the length, and what is waited for, where no throw earns two of the
// prizes that play waits for.
void table_by_closed_form(Solver *solver, TableSolution *solution);

// From the chain of the stocks of the prizes that `stop` reads: the same, and when those run out.
void table_length_by_chain(Solver *solver, TableSolution *solution, bool exact);
// When one prize runs out, what is left of it, and the seats' shares.
void table_prize_by_chain(Solver *solver, TableSolution *solution, size_t prize, bool exact);

// The quantiles and the chart, with the mean and deviation if they are not yet known.
void table_by_distribution(Solver *solver, TableSolution *solution);

// The seat and the category that win a `contested best` prize, in the simplest kind of table.
void table_contest_by_distribution(Solver *solver, TableSolution *solution, size_t prize);

// Everything that is still unknown but `swept`. A seat's `worth` covers only the prizes whose
// shares were unknown. False, having said why, if the table is too long to play.
bool table_by_simulation(Solver *solver, TableSolution *solution, Sampling sampling);

// Every figure, by the best method that can be afforded. NULL, having said why, past a limit.
const TableSolution *table_solve(Run *run, Arena *arena, const TableModel *model, uint64_t seed,
                                 int64_t games);
// The mean length alone, quickly. NO_FIGURE, having said why, past a limit.
Figure table_rough_length(Run *run, Arena *arena, const TableModel *model, uint64_t seed);

// The same table with the stocks that run out together and make it last about `target` throws.
const TableModel *table_restock(Run *run, Arena *arena, const TableModel *model, double target,
                                uint64_t seed);

#endif
