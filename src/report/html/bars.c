// A chart with a row for each label. Where some chances would be too small to see, the scale is
// logarithmic, and then has dots in place of bars, whose lengths would mislead.
#include "base/display.h"
#include "base/messages/report.def"
#include "report/html/html.h"

#include <math.h>

enum {
    MOST_TICKS = 4,
    WIDEST_LABEL = 22, // in characters
    LONE_ROW = 24,     // in pixels
    SHARED_ROW = 15,
    GROUP_GAP = 9,
    MOST_BARS = 2000,
};
static const double RARE = 1.0 / 150; // of the largest chance

// From `low` to `high` in steps; all are powers of ten if it is logarithmic.
typedef struct {
    bool is_logarithmic;
    double low, high, step;
} BarScale;

static BarScale choose_scale(const Chart *chart) {
    double least = 0;
    double most = 0;
    double rarest = HUGE_VAL;
    for (size_t s = 0; s < chart->series.count; s++) {
        for (size_t i = 0; i < chart->series.items[s]->points.count; i++) {
            double amount = chart->series.items[s]->points.items[i].y;
            if (fabs(amount) < 1e300) {
                least = fmin(least, amount);
                most = fmax(most, amount);
                rarest = amount > 0 ? fmin(rarest, amount) : rarest;
            }
        }
    }
    if (chart->kind == CHART_CHANCES && rarest < most * RARE) {
        double high = ceil(log10(most));
        double powers = high - floor(log10(rarest));
        double step = ceil(powers / (MOST_TICKS + 1));
        return (BarScale){true, high - step * ceil(powers / step), high, step};
    }
    double step = round_size(most - least > 1e-300 ? (most - least) / (MOST_TICKS + 1) : 0.25);
    double low = floor(least / step) * step;
    return (BarScale){false, low, fmax(ceil(most / step - 1e-9) * step, low + step), step};
}

// In percent of the width.
static double place(BarScale scale, double amount) {
    double along = scale.is_logarithmic ? log10(fmax(amount, 5e-324)) : amount;
    return fmin(fmax(100 * (along - scale.low) / (scale.high - scale.low), 0), 100);
}

static void write_scale(Page *page, const Chart *chart, BarScale scale, size_t height) {
    long count = lround((scale.high - scale.low) / scale.step);
    for (long i = 0; i <= count; i++) {
        double at = scale.low + (double)i * scale.step;
        double x = 100 * (double)i / (double)count;
        const char *text = scale.is_logarithmic && at < -6
                               ? arena_format(&page->arena, "1e%ld%%", lround(at) + 2)
                           : scale.is_logarithmic ? percent_tick(page, pow(10, at), pow(10, at))
                           : chart->kind == CHART_CHANCES ? percent_tick(page, at, scale.step)
                                                          : axis_text(&page->arena, at, scale.step);
        html_write(page, "<line class=\"grid\" x1=\"%g%%\" x2=\"%g%%\" y2=\"%zu\"/>", x, x, height);
        // On a phone there is room for every other one.
        html_write(
            page, "<text x=\"%g%%\" y=\"%zu\" class=\"tick%s\" text-anchor=\"middle\">%s</text>", x,
            height + 15, (count - i) % 2 == 0 || count < MOST_TICKS ? "" : " minor", text);
    }
}

static const char *short_label(Page *page, const char *label) {
    if (display_width(label) <= WIDEST_LABEL) {
        return label;
    }
    return arena_format(&page->arena, "%.*s…", (int)display_line_length(label, WIDEST_LABEL - 1),
                        label);
}

static void write_bar(Page *page, const Chart *chart, BarScale scale, size_t series,
                      const ChartPoint *point, double middle) {
    const ChartSeries *source = chart->series.items[series];
    const char *caption = point_text(page, chart, source, point);
    html_write(page, "<g style=\"color:%s\"><title>%s %s %s</title>",
               series_colour(page, chart, series), point->label,
               source->name == NULL ? "" : source->name, caption);
    double zero = place(scale, 0);
    double end = place(scale, point->y);
    double thickness = chart->series.count == 1 ? 14 : 11;
    if (point->y != 0 && scale.is_logarithmic) {
        html_write(page,
                   "<line class=\"stem\" x2=\"%g%%\" y1=\"%g\" y2=\"%g\"/>"
                   "<circle class=\"solid\" cx=\"%g%%\" cy=\"%g\" r=\"4.5\"/>",
                   end, middle, middle, end, middle);
    } else if (point->y != 0) {
        html_write(page, "<rect class=\"solid\" x=\"%g%%\" y=\"%g\" width=\"%g%%\" height=\"%g\"/>",
                   fmin(zero, end), middle - thickness / 2, fmax(fabs(end - zero), 0.2), thickness);
    }
    html_write(page, "<text x=\"%g%%\" y=\"%g\" class=\"tick\" dx=\"8\">%s</text></g>\n",
               fmax(zero, end), middle + 4, caption);
}

typedef struct {
    const char *label;
    const ChartPoint **points; // of each series; NULL where it has no such label
} BarRow;
typedef ARRAY_OF(BarRow) BarRows;

// In the order in which the labels first appear.
static BarRows match_labels(Arena *arena, const Chart *chart) {
    BarRows rows = {0};
    Map points_by_label = {0};
    for (size_t s = 0; s < chart->series.count; s++) {
        for (size_t i = 0; i < chart->series.items[s]->points.count; i++) {
            const ChartPoint *point = &chart->series.items[s]->points.items[i];
            const ChartPoint **points = map_get(&points_by_label, point->label);
            if (points == NULL) {
                points = ARENA_ARRAY(arena, const ChartPoint *, chart->series.count);
                map_put(&points_by_label, arena, point->label, points);
                ARRAY_PUSH(arena, &rows, (BarRow){point->label, points});
            }
            points[s] = point;
        }
    }
    return rows;
}

void html_bars(Page *page, const Chart *chart) {
    BarRows rows = match_labels(&page->arena, chart);
    size_t count = chart->series.count;
    if (rows.count == 0 || rows.count * count > MOST_BARS) {
        return;
    }
    size_t row_height = count == 1 ? LONE_ROW : count * SHARED_ROW + GROUP_GAP;
    double widest = 0;
    for (size_t row = 0; row < rows.count; row++) {
        widest = fmax(widest, (double)display_width(short_label(page, rows.items[row].label)));
    }
    BarScale scale = choose_scale(chart);
    open_figure(page, chart);
    html_write(page, "<div class=\"plot bars\" style=\"padding-left:%gem\">",
               fmax(0.56 * widest + 1, 2.5));
    open_plot(page, chart, row_height * rows.count);
    write_scale(page, chart, scale, row_height * rows.count);
    for (size_t row = 0; row < rows.count; row++) {
        double middle = ((double)row + 0.5) * (double)row_height;
        html_write(page, "<text x=\"0%%\" y=\"%g\" dx=\"-8\" text-anchor=\"end\">%s</text>",
                   middle + 4, short_label(page, rows.items[row].label));
        for (size_t s = 0; s < count; s++) {
            if (rows.items[row].points[s] != NULL) {
                double offset = ((double)s - (double)(count - 1) / 2) * SHARED_ROW;
                write_bar(page, chart, scale, s, rows.items[row].points[s], middle + offset);
            }
        }
    }
    close_plot(page, chart);
    if (scale.is_logarithmic) {
        const char *times = axis_text(&page->arena, pow(10, scale.step), pow(10, scale.step));
        html_write(page, "<p class=\"note\">%s</p>", PAGE_SAY(page, MSG_CHART_LOG_SCALE, times));
    }
    html_write(page, "</figure>");
}
