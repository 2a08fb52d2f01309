// A chart's points, gathered for drawing.
#ifndef GAMECALC_REPORT_HISTOGRAM_H
#define GAMECALC_REPORT_HISTOGRAM_H

#include "report/page.h"

// Bin i runs from start + i * width up to the next. Each series has a row of `count + 2` sums:
// what lies below the bins, then the bins, and what lies above them.
typedef struct {
    double start, width;
    double step; // every point is a multiple of it away from the others; 0 if there is none
    size_t count;
    double **sums;
} Histogram;

// At most `most` bins, which leave out at most `tail` of either end of any series. Each bin holds
// as many possible points as the next, or the chart would ripple. False if there are no points.
bool histogram_make(Arena *arena, const Chart *chart, size_t most, double tail,
                    Histogram *histogram);

// The labels of a chart of bars, in order of first appearance, and each series' amounts: NAN where
// it has no such label.
typedef struct {
    ARRAY_OF(const char *) labels;
    double **amounts;
} Bars;

Bars bars_make(Arena *arena, const Chart *chart);

// The least of 1, 2, 5, 10, 20, ... and their tenths that is at least `size`.
double round_size(double size);
// A number on an axis, without the noise of floating point.
NEVER_NULL const char *axis_text(Arena *arena, double number, double step);

// The title, and a series' name. Both say so if they are estimates.
NEVER_NULL const char *chart_caption(Page *page, const Chart *chart);
NEVER_NULL const char *series_caption(Page *page, const ChartSeries *series);

// The chart as a table with bars, for the formats that draw nothing. NULL if it is empty.
const ReportTable *chart_table(Page *page, const Chart *chart);

#endif
