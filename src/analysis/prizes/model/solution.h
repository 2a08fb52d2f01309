// All that is worked out about a table. Every figure starts unknown; each method improves those
// that it can reach, and leaves the rest alone.
#ifndef GAMECALC_ANALYSIS_PRIZES_MODEL_SOLUTION_H
#define GAMECALC_ANALYSIS_PRIZES_MODEL_SOLUTION_H

#include "analysis/prizes/model/model.h"
#include "math/figure_arithmetic.h"

enum { QUANTILE_5, QUANTILE_50, QUANTILE_90, QUANTILE_95, QUANTILE_99, QUANTILE_COUNT };

static inline int quantile_percent(size_t quantile) {
    return (const int[QUANTILE_COUNT]){5, 50, 90, 95, 99}[quantile];
}

typedef struct {
    Figure runs_out;    // the chance that it is all claimed when play stops
    Figure runs_out_at; // the mean throw, of the tables where it does; may stay unknown
    Figure waited_for;  // the chance that it runs out on a throw that thereby makes `stop` hold
    Figure left_over;
    Figure *shares; // each seat's mean
    Figure *won_by; // of a contested prize, each category's chance to win it; unknown if it cannot
} PrizeFigures;

typedef struct {
    Figure worth;
    Figure nothing; // the chance of holding no prize at the end
} SeatFigures;

// The chance of each length, in steps of `width` throws, as far as is worth drawing.
typedef struct {
    FigureMethod method;
    double error; // of each chance, as for a figure
    int64_t width;
    size_t count;
    double *chances; // [i] is for the lengths above i * width, up to (i + 1) * width
} LengthChart;

// The chance that a table is still on after any number of throws.
typedef struct {
    size_t count;
    const int64_t *lengths;    // ascending from 0; NULL if they are 0, 1, 2 and so on
    const double *beyond;      // for each of those, and until the next; 0 past the last
    double relative, absolute; // the error of a numeric law, as in solve/survival.h
    int64_t games;             // behind a simulated one; else 0
} LengthLaw;

typedef struct {
    const TableModel *model;
    Figure mean, sd, quantiles[QUANTILE_COUNT]; // of the length, in throws
    LengthChart chart;
    Figure swept;     // the chance that a sweep ends play
    Figure shared;    // that `share` does
    Figure cut_short; // and that `laps` does, where it would have gone on
    PrizeFigures *prizes;
    SeatFigures *seats;
    int64_t games;           // that were simulated
    LengthLaw simulated_law; // of those
} TableSolution;

// A solution in which nothing is known.
NEVER_NULL TableSolution *table_solution_new(Arena *arena, const TableModel *model);
// Starts the chart, once the quantiles are known.
void table_chart_start(Arena *arena, TableSolution *solution, FigureMethod method);
void table_chart_add(LengthChart *chart, int64_t length, double chance);

#endif
