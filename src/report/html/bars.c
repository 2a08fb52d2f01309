// A chart with a row for each label. Where some chances would be too small to see, the scale is
// logarithmic, and then has dots in place of bars, whose lengths would mislead.
#include "base/display.h"
#include "base/messages/report.def"
#include "report/html/chart.h"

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
} Scale;

static Scale choose_scale(const Chart *chart) {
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
        return (Scale){true, high - step * ceil(powers / step), high, step};
    }
    double step = round_size(most - least > 1e-300 ? (most - least) / (MOST_TICKS + 1) : 0.25);
    double low = floor(least / step) * step;
    return (Scale){false, low, fmax(ceil(most / step - 1e-9) * step, low + step), step};
}

// In percent of the width.
static double place(Scale scale, double amount) {
    double along = scale.is_logarithmic ? log10(fmax(amount, 5e-324)) : amount;
    return fmin(fmax(100 * (along - scale.low) / (scale.high - scale.low), 0), 100);
}

static void write_scale(Page *page, const Chart *chart, Scale scale, size_t height) {
    long count = lround((scale.high - scale.low) / scale.step);
    for (long i = 0; i <= count; i++) {
        double at = scale.low + (double)i * scale.step;
        double x = 100 * (double)i / (double)count;
        const char *text = scale.is_logarithmic && at < -6
                               ? arena_format(&page->arena, "1e%ld%%", lround(at) + 2)
                           : scale.is_logarithmic ? percent_tick(page, pow(10, at), pow(10, at))
                           : chart->kind == CHART_CHANCES ? percent_tick(page, at, scale.step)
                                                          : axis_text(&page->arena, at, scale.step);
        buffer_format(page->out, "<line class=\"grid\" x1=\"%s%%\" x2=\"%s%%\" y2=\"%zu\"/>",
                      html_number(page, x), html_number(page, x), height);
        // On a phone there is room for every other one.
        plot_text(page,
                  (count - i) % 2 == 0 || count < MOST_TICKS
                      ? "class=\"tick\" text-anchor=\"middle\""
                      : "class=\"tick minor\" text-anchor=\"middle\"",
                  x, (double)height + 15, text);
    }
}

static const char *short_label(Page *page, const char *label) {
    if (display_width(label) <= WIDEST_LABEL) {
        return label;
    }
    return arena_format(&page->arena, "%.*s…", (int)display_line_length(label, WIDEST_LABEL - 1),
                        label);
}

static void write_shape(Page *page, Scale scale, double amount, double middle, double thickness) {
    double end = place(scale, amount);
    if (scale.is_logarithmic) {
        const char *x = html_number(page, end);
        const char *y = html_number(page, middle);
        buffer_format(page->out,
                      "<line class=\"stem\" x2=\"%s%%\" y1=\"%s\" y2=\"%s\"/>"
                      "<circle class=\"solid\" cx=\"%s%%\" cy=\"%s\" r=\"4.5\"/>",
                      x, y, y, x, y);
        return;
    }
    double zero = place(scale, 0);
    buffer_format(page->out,
                  "<rect class=\"solid\" x=\"%s%%\" y=\"%s\" width=\"%s%%\" height=\"%s\"/>",
                  html_number(page, fmin(zero, end)), html_number(page, middle - thickness / 2),
                  html_number(page, fmax(fabs(end - zero), 0.2)), html_number(page, thickness));
}

static void write_mark(Page *page, const Chart *chart, Scale scale, size_t series,
                       const ChartPoint *point, double middle) {
    const ChartSeries *source = chart->series.items[series];
    const char *caption = point_text(page, chart, source, point);
    buffer_format(page->out, "<g style=\"color:%s\">", series_colour(page, chart, series));
    html_element(page, "title",
                 arena_format(&page->arena, "%s %s %s", point->label,
                              source->name == NULL ? "" : source->name, caption));
    if (point->y != 0) {
        write_shape(page, scale, point->y, middle, chart->series.count == 1 ? 14 : 11);
    }
    plot_text(page, "class=\"tick\" dx=\"8\"", place(scale, fmax(point->y, 0)), middle + 4,
              caption);
    buffer_add(page->out, "</g>\n");
}

void html_bars(Page *page, const Chart *chart) {
    Bars bars = bars_make(&page->arena, chart);
    size_t count = chart->series.count;
    if (bars.labels.count == 0 || bars.labels.count * count > MOST_BARS) {
        return;
    }
    size_t row_height = count == 1 ? LONE_ROW : count * SHARED_ROW + GROUP_GAP;
    size_t widest = 0;
    for (size_t row = 0; row < bars.labels.count; row++) {
        size_t width = display_width(short_label(page, bars.labels.items[row]));
        widest = width > widest ? width : widest;
    }
    Scale scale = choose_scale(chart);
    open_figure(page, chart);
    open_plot(page, chart,
              arena_format(&page->arena, "class=\"plot bars\" style=\"padding-left:%sem\"",
                           html_number(page, fmax(0.56 * (double)widest + 1, 2.5))),
              row_height * bars.labels.count);
    write_scale(page, chart, scale, row_height * bars.labels.count);
    for (size_t row = 0; row < bars.labels.count; row++) {
        double middle = ((double)row + 0.5) * (double)row_height;
        plot_text(page, "dx=\"-8\" text-anchor=\"end\"", 0, middle + 4,
                  short_label(page, bars.labels.items[row]));
        for (size_t s = 0; s < count; s++) {
            if (bars.points[s][row] != NULL) {
                double offset = ((double)s - (double)(count - 1) / 2) * SHARED_ROW;
                write_mark(page, chart, scale, s, bars.points[s][row], middle + offset);
            }
        }
    }
    buffer_add(page->out, "</svg></div>");
    if (chart->axis != NULL) {
        html_element(page, "p class=\"note axis\"", chart->axis);
    }
    if (scale.is_logarithmic) {
        const char *times = axis_text(&page->arena, pow(10, scale.step), pow(10, scale.step));
        html_element(page, "p class=\"note\"", page_say(page, MSG_CHART_LOG_SCALE, times, NULL));
    }
    buffer_add(page->out, "</figure>");
}
