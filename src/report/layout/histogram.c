#include "report/layout/histogram.h"

#include "base/hash.h"
#include "base/messages/report.def"

#include <math.h>

enum { TEXT_BINS = 20 };
static const double TEXT_TAIL = 0.002;
static const double WIDEST_TAIL = 0.02;
static const double NOISE = 1e-7; // relative to a step or a width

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

// False if no point is left.
static bool find_range(const Chart *chart, double tail, double *low, double *high) {
    *low = HUGE_VAL;
    *high = -HUGE_VAL;
    for (size_t s = 0; s < chart->series.count; s++) {
        widen(chart->series.items[s], tail, low, high);
    }
    return *low <= *high;
}

// A rare jackpot would squeeze all else into one corner, so more is left off where that pays well.
static void trim_tails(const Chart *chart, size_t most, double tail, Histogram *histogram) {
    const double tails[] = {tail, WIDEST_TAIL / 4, WIDEST_TAIL};
    double span = HUGE_VAL;
    for (size_t i = 0; i < COUNT_OF(tails); i++) {
        double low = 0;
        double high = 0;
        if (find_range(chart, tails[i], &low, &high) &&
            (i == 0 || (low < high && 3 * (high - low) < span))) {
            span = high - low;
            choose_bins(chart, most, low, high, histogram);
        }
    }
}

bool histogram_make(Arena *arena, const Chart *chart, size_t most, double tail,
                    Histogram *histogram) {
    double low = 0;
    double high = 0;
    if (!find_range(chart, 0, &low, &high)) {
        return false;
    }
    choose_bins(chart, most, low, high, histogram);
    if (histogram->width != histogram->step) {
        trim_tails(chart, most, tail, histogram);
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
    Bars bars = {.points = ARENA_ARRAY(arena, const ChartPoint **, chart->series.count)};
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
        bars.points[s] = ARENA_ARRAY(arena, const ChartPoint *, bars.labels.count);
        for (size_t i = 0; i < chart->series.items[s]->points.count; i++) {
            const ChartPoint *bar = &chart->series.items[s]->points.items[i];
            bars.points[s][*(const size_t *)map_get(&rows, bar->label)] = bar;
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

// The value so far past the start of a bin.
static const char *edge_text(Page *page, const Histogram *histogram, size_t bin, double past) {
    return axis_text(&page->arena, histogram->start + ((double)bin - 1) * histogram->width + past,
                     histogram->step > 0 ? histogram->step : histogram->width);
}

const char *bin_onwards_text(Page *page, const Histogram *histogram, size_t bin) {
    return page_say(page, MSG_RANGE_FROM, edge_text(page, histogram, bin, 0), NULL);
}

const char *bin_text(Page *page, const Histogram *histogram, size_t bin) {
    if (bin == 0) {
        return page_say(page, MSG_RANGE_BELOW, edge_text(page, histogram, 1, 0), NULL);
    }
    if (bin > histogram->count) {
        return bin_onwards_text(page, histogram, bin);
    }
    const char *from = edge_text(page, histogram, bin, 0);
    if (histogram->width == histogram->step) {
        return from;
    }
    return page_say(page, MSG_RANGE, from,
                    edge_text(page, histogram, bin, histogram->width - histogram->step));
}

const char *point_text(Page *page, const Chart *chart, const ChartSeries *series,
                       const ChartPoint *point) {
    if (point->exact.top != NULL) {
        return cell_wording(&page->arena, page->options, cell_percent(point->exact)).text;
    }
    Ratio ratio = ratio_from_double(&page->arena, point->y);
    if (ratio.top == NULL) {
        return "";
    }
    if (chart->kind == CHART_DISTRIBUTION && point->y > 0 && point->y < 0.0005) {
        return "<0.1%";
    }
    Buffer text = {0};
    buffer_add(&text, series->method == FIGURE_EXACT ? "" : ROUGHLY);
    if (chart->kind == CHART_AMOUNTS) {
        write_rounded(&text, ratio, 2, 3);
    } else if (point->y == 0) {
        buffer_add(&text, "0%");
    } else if (chart->kind == CHART_CHANCES) {
        write_percent(&text, ratio, 1, 3);
    } else {
        write_percent(&text, ratio, 1, 1);
    }
    return buffer_finish(&text, &page->arena);
}

// `points` has one for each series, or NULL.
static void add_row(Page *page, const Chart *chart, ReportTable *table, Cell label,
                    const ChartPoint *const *points) {
    size_t count = chart->series.count;
    Cell *cells = ARENA_ARRAY(&page->arena, Cell, count + 2);
    cells[0] = label;
    for (size_t s = 0; s < count; s++) {
        if (points[s] != NULL) {
            const char *text = point_text(page, chart, chart->series.items[s], points[s]);
            cells[1 + s] = (Cell){.type = CELL_NUMERAL, .text = text};
        }
    }
    if (count == 1 && points[0] != NULL) {
        cells[2] = cell_bar(ratio_from_double(&page->arena, fabs(points[0]->y)));
    }
    report_row(table, cells, count + 2);
}

static void add_bins(Page *page, const Chart *chart, ReportTable *table, const ChartPoint **row) {
    Histogram histogram;
    if (!histogram_make(&page->arena, chart, TEXT_BINS, TEXT_TAIL, &histogram)) {
        return;
    }
    ChartPoint *sums = ARENA_ARRAY(&page->arena, ChartPoint, chart->series.count);
    for (size_t bin = 0; bin < histogram.count + 2; bin++) {
        bool is_shown = bin > 0 && bin <= histogram.count && histogram.width != histogram.step;
        for (size_t s = 0; s < chart->series.count; s++) {
            sums[s].y = histogram.sums[s][bin];
            row[s] = sums[s].y > 0 ? &sums[s] : NULL;
            is_shown |= row[s] != NULL;
        }
        if (is_shown) {
            add_row(page, chart, table, cell_range(bin_text(page, &histogram, bin)), row);
        }
    }
}

const ReportTable *chart_table(Page *page, const Chart *chart) {
    ReportTable *table = ARENA_NEW(&page->arena, ReportTable);
    *table = (ReportTable){&page->arena, page->options, .is_kept = true};
    report_column(table, NULL, chart->axis, COLUMN_PLAIN);
    for (size_t s = 0; s < chart->series.count; s++) {
        Message lone = chart->kind == CHART_AMOUNTS ? MSG_VALUE : MSG_CHANCE;
        const char *heading = chart->series.count == 1
                                  ? page_say(page, lone, NULL, NULL)
                                  : series_caption(page, chart->series.items[s]);
        report_column(table, NULL, heading, COLUMN_PLAIN);
    }
    report_column(table, NULL, NULL, COLUMN_PLAIN);
    const ChartPoint **points = ARENA_ARRAY(&page->arena, const ChartPoint *, chart->series.count);
    if (chart->kind == CHART_DISTRIBUTION) {
        add_bins(page, chart, table, points);
        return table;
    }
    Bars bars = bars_make(&page->arena, chart);
    for (size_t row = 0; row < bars.labels.count; row++) {
        for (size_t s = 0; s < chart->series.count; s++) {
            points[s] = bars.points[s][row];
        }
        add_row(page, chart, table, cell_text(bars.labels.items[row]), points);
    }
    return table;
}
