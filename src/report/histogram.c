#include "report/histogram.h"

#include "base/hash.h"

#include <math.h>

enum { TEXT_BINS = 20 };
static const double TEXT_TAIL = 0.002;
static const double NOISE = 1e-7; // relative to a step or a width

double round_size(double size) {
    double unit = pow(10, floor(log10(size)));
    double lead = size / unit - NOISE;
    return unit * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}

const char *axis_text(Arena *arena, double number, double step) {
    Ratio ratio = ratio_from_double(arena, fabs(number) < step * NOISE ? 0 : number);
    if (ratio.top == NULL) {
        return "∞";
    }
    // As few decimals as give the number, or else a hundredth of the step.
    int decimals = 0;
    for (double unit = 1; unit > step / 100 && fabs(remainder(number, unit)) > step * NOISE;) {
        unit = pow(10, -++decimals);
    }
    Buffer text = {0};
    if (fabs(number) >= 1e15 || decimals > 9) {
        double digits = log10(fabs(number) / step) + 2;
        write_scientific(&text, ratio, (int)fmin(fmax(digits, 2), 16));
    } else {
        write_fixed(&text, ratio, decimals);
    }
    return buffer_finish(&text, arena);
}

static bool is_drawn(ChartPoint point) {
    return fabs(point.x) < 1e300 && point.y > 0;
}

// Widens [*low, *high] to hold all but the tails of a series.
static void widen(const ChartSeries *series, double tail, double *low, double *high) {
    double total = 0;
    for (size_t i = 0; i < series->points.count; i++) {
        total += series->points.items[i].y;
    }
    double before = 0;
    for (size_t i = 0; i < series->points.count; i++) {
        ChartPoint point = series->points.items[i];
        if (is_drawn(point) && before + point.y > tail * total && before <= total * (1 - tail)) {
            *low = fmin(*low, point.x);
            *high = fmax(*high, point.x);
        }
        before += point.y;
    }
}

// Euclid's algorithm on the gaps between points, giving up where only noise is left.
static double common_step(const Chart *chart, double low, double high) {
    double step = 0;
    for (size_t s = 0; s < chart->series.count; s++) {
        const ChartSeries *series = chart->series.items[s];
        double before = low;
        for (size_t i = 0; i < series->points.count; i++) {
            ChartPoint point = series->points.items[i];
            if (!is_drawn(point) || point.x < low || point.x > high) {
                continue;
            }
            for (double gap = point.x - before; gap > (high - low) * 1e-10;) {
                double rest = fabs(remainder(step, gap));
                step = gap;
                gap = rest;
            }
            before = point.x;
        }
    }
    return step > (high - low) * NOISE ? step : 0;
}

static void choose_bins(const Chart *chart, size_t most, double low, double high,
                        Histogram *histogram) {
    double step = low == high ? fmax(1, fabs(low) * NOISE) : common_step(chart, low, high);
    double width = step;
    double start = low;
    if (step == 0 || (high - low) / step + 0.5 >= (double)most) {
        double least = (high - low) / (double)(most - 1);
        width = step == 0 ? round_size(least) : step * round_size(fmax(least / step, 2));
        start = floor(low / width + NOISE) * width;
        start = step == 0 ? start : low - floor((low - start) / step + NOISE) * step;
    }
    *histogram = (Histogram){.start = start, .width = width, .step = step};
    histogram->count = (size_t)fmin((high - start) / width + NOISE, (double)most) + 1;
}

bool histogram_make(Arena *arena, const Chart *chart, size_t most, double tail,
                    Histogram *histogram) {
    double low = HUGE_VAL;
    double high = -HUGE_VAL;
    for (size_t s = 0; s < chart->series.count; s++) {
        widen(chart->series.items[s], 0, &low, &high);
    }
    if (low > high) {
        return false;
    }
    choose_bins(chart, most, low, high, histogram);
    if (histogram->width != histogram->step) {
        low = HUGE_VAL;
        high = -HUGE_VAL;
        for (size_t s = 0; s < chart->series.count; s++) {
            widen(chart->series.items[s], tail, &low, &high);
        }
        if (low <= high) {
            choose_bins(chart, most, low, high, histogram);
        }
    }
    histogram->sums = ARENA_ARRAY(arena, double *, chart->series.count);
    for (size_t s = 0; s < chart->series.count; s++) {
        const ChartSeries *series = chart->series.items[s];
        double *sums = histogram->sums[s] = ARENA_ARRAY(arena, double, histogram->count + 2);
        for (size_t i = 0; i < series->points.count; i++) {
            ChartPoint point = series->points.items[i];
            double bin = floor((point.x - histogram->start) / histogram->width + NOISE) + 1;
            sums[(size_t)fmin(fmax(bin, 0), (double)histogram->count + 1)] += point.y;
        }
    }
    return true;
}

Bars bars_make(Arena *arena, const Chart *chart) {
    Bars bars = {.amounts = ARENA_ARRAY(arena, double *, chart->series.count)};
    Map rows = {0};
    for (size_t s = 0; s < chart->series.count; s++) {
        for (size_t i = 0; i < chart->series.items[s]->points.count; i++) {
            const char *label = chart->series.items[s]->points.items[i].label;
            if (map_get(&rows, label) == NULL) {
                map_put(&rows, arena, label, arena_copy(arena, &bars.labels.count, sizeof(size_t)));
                ARRAY_PUSH(arena, &bars.labels, label);
            }
        }
    }
    for (size_t s = 0; s < chart->series.count; s++) {
        bars.amounts[s] = ARENA_ARRAY(arena, double, bars.labels.count);
        for (size_t row = 0; row < bars.labels.count; row++) {
            bars.amounts[s][row] = NAN;
        }
        for (size_t i = 0; i < chart->series.items[s]->points.count; i++) {
            ChartPoint bar = chart->series.items[s]->points.items[i];
            bars.amounts[s][*(const size_t *)map_get(&rows, bar.label)] = bar.y;
        }
    }
    return bars;
}

static const char *with_method(Page *page, const char *text, FigureMethod method) {
    text = text == NULL ? "" : text;
    if (method == FIGURE_EXACT) {
        return text;
    }
    return page_say(page, method == FIGURE_NUMERIC ? MSG_IS_NUMERIC : MSG_IS_SIMULATED, text, NULL);
}

const char *series_caption(Page *page, const ChartSeries *series) {
    return with_method(page, series->name, series->method);
}

const char *chart_caption(Page *page, const Chart *chart) {
    bool is_lone = chart->series.count == 1;
    return with_method(page, chart->title, is_lone ? chart->series.items[0]->method : FIGURE_EXACT);
}

// Bin 0 and the last are the tails.
static const char *bin_text(Page *page, const Histogram *histogram, size_t bin) {
    Arena *arena = &page->arena;
    double unit = histogram->step > 0 ? histogram->step : histogram->width;
    double from = histogram->start + ((double)bin - 1) * histogram->width;
    if (bin == 0) {
        return page_say(page, MSG_RANGE_BELOW, axis_text(arena, histogram->start, unit), NULL);
    }
    if (bin > histogram->count) {
        return page_say(page, MSG_RANGE_FROM, axis_text(arena, from, unit), NULL);
    }
    if (histogram->width == histogram->step) {
        return axis_text(arena, from, unit);
    }
    return page_say(page, MSG_RANGE, axis_text(arena, from, unit),
                    axis_text(arena, from + histogram->width - histogram->step, unit));
}

// Sums of doubles are good for a picture, and are given no more digits than one needs.
static Cell amount_cell(Page *page, const Chart *chart, double amount) {
    Ratio ratio = ratio_from_double(&page->arena, amount);
    if (ratio.top == NULL || (chart->kind == CHART_DISTRIBUTION && amount <= 0)) {
        return NO_CELL;
    }
    Buffer text = {0};
    if (chart->kind == CHART_AMOUNTS) {
        write_rounded(&text, ratio, 2, 3);
    } else if (amount > 0 && amount < 0.0005) {
        buffer_add(&text, "<0.1%");
    } else {
        write_percent(&text, ratio, 1, 1);
    }
    return (Cell){.type = CELL_NUMERAL, .text = buffer_finish(&text, &page->arena)};
}

static void add_row(Page *page, const Chart *chart, ReportTable *table, Cell label,
                    double *const *amounts, size_t index) {
    size_t count = chart->series.count;
    Cell *cells = ARENA_ARRAY(&page->arena, Cell, count + 2);
    cells[0] = label;
    for (size_t s = 0; s < count; s++) {
        cells[1 + s] = amount_cell(page, chart, amounts[s][index]);
    }
    if (count == 1) {
        cells[2] = cell_bar(ratio_from_double(&page->arena, fabs(amounts[0][index])));
    }
    report_row(table, cells, count + 2);
}

static bool add_bins(Page *page, const Chart *chart, ReportTable *table) {
    Histogram histogram;
    if (!histogram_make(&page->arena, chart, TEXT_BINS, TEXT_TAIL, &histogram)) {
        return false;
    }
    for (size_t bin = 0; bin < histogram.count + 2; bin++) {
        bool is_shown = bin > 0 && bin <= histogram.count;
        for (size_t s = 0; s < chart->series.count; s++) {
            is_shown |= histogram.sums[s][bin] > 0;
        }
        if (is_shown) {
            Cell label = cell_range(bin_text(page, &histogram, bin));
            add_row(page, chart, table, label, histogram.sums, bin);
        }
    }
    return true;
}

const ReportTable *chart_table(Page *page, const Chart *chart) {
    ReportTable *table = ARENA_NEW(&page->arena, ReportTable);
    table->arena = &page->arena;
    report_column(table, NULL, chart->axis, COLUMN_PLAIN);
    for (size_t s = 0; s < chart->series.count; s++) {
        Message lone = chart->kind == CHART_AMOUNTS ? MSG_VALUE : MSG_CHANCE;
        const char *heading = chart->series.count == 1
                                  ? page_say(page, lone, NULL, NULL)
                                  : series_caption(page, chart->series.items[s]);
        report_column(table, NULL, heading, COLUMN_PLAIN);
    }
    report_column(table, NULL, NULL, COLUMN_PLAIN);
    if (chart->kind == CHART_DISTRIBUTION) {
        return add_bins(page, chart, table) ? table : NULL;
    }
    Bars bars = bars_make(&page->arena, chart);
    for (size_t row = 0; row < bars.labels.count; row++) {
        add_row(page, chart, table, cell_text(bars.labels.items[row]), bars.amounts, row);
    }
    return table;
}
