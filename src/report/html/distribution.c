// The chart of a distribution, in two views: the chance of exactly each value, and of at least it.
// Radio buttons switch between them on a screen, and paper has both. One series is drawn as
// columns, and several as lines.
#include "base/display.h"
#include "base/messages/report.def"
#include "report/html/chart.h"

#include <math.h>

enum { MOST_BINS = 120, HEIGHT = 190, MOST_DOTS = 40, ROOM_FOR_TICKS = 42, MOST_TICKS = 12 };
static const double TAIL = 0.0005;

typedef struct {
    Page *page;
    const Chart *chart;
    Histogram bins;
    bool at_least;
    double **heights; // of each series' bins, from 0
    double top;
} View;

// In percent of the width. A value stands in the middle of the room that it has in its bin.
static double place(const Histogram *bins, double x) {
    return 100 * (x - bins->start + bins->step / 2) / (bins->width * (double)bins->count);
}

static double level(const View *view, double height) {
    return HEIGHT * (1 - height / view->top);
}

static void find_heights(View *view) {
    Arena *arena = &view->page->arena;
    const Histogram *bins = &view->bins;
    view->heights = ARENA_ARRAY(arena, double *, view->chart->series.count);
    view->top = 1e-300;
    for (size_t s = 0; s < view->chart->series.count; s++) {
        view->heights[s] = ARENA_ARRAY(arena, double, bins->count);
        double above = bins->sums[s][bins->count + 1];
        for (size_t bin = bins->count; bin-- > 0;) {
            above += bins->sums[s][bin + 1];
            view->heights[s][bin] = fmin(view->at_least ? above : bins->sums[s][bin + 1], 1);
            view->top = fmax(view->top, view->heights[s][bin]);
        }
    }
}

static void write_heights_scale(View *view) {
    Page *page = view->page;
    double step = view->at_least ? 0.25 : round_size(view->top / 5);
    long count = lround(ceil(view->top / step - 1e-9));
    view->top = (double)count * step;
    for (long i = 0; i <= count; i++) {
        double y = level(view, (double)i * step);
        buffer_format(page->out, "<line class=\"grid\" x2=\"100%%\" y1=\"%s\" y2=\"%s\"/>",
                      html_number(page, y), html_number(page, y));
        plot_text(page, "class=\"tick\" dx=\"-6\" text-anchor=\"end\"", 0, y + 4,
                  percent_tick(page, (double)i * step, step));
    }
}

// As many round values as there is room for on a phone.
static void write_values_scale(const View *view) {
    Page *page = view->page;
    const Histogram *bins = &view->bins;
    double span = bins->width * (double)bins->count;
    double unit = bins->step > 0 ? bins->step : bins->width;
    size_t first_width = display_width(axis_text(&page->arena, bins->start, unit));
    size_t last_width = display_width(axis_text(&page->arena, bins->start + span, unit));
    size_t room = ROOM_FOR_TICKS / (1 + (first_width > last_width ? first_width : last_width));
    double most = fmax(fmin((double)room, MOST_TICKS), 2);
    bool names_each = bins->width == bins->step && (double)bins->count <= most;
    double step = names_each ? bins->step : round_size(fmax(span / most, bins->step));
    double first = names_each ? bins->start : ceil(bins->start / step - 1e-9) * step;
    for (int i = 0; i <= MOST_TICKS && place(bins, first + i * step) < 100; i++) {
        plot_text(page, "class=\"tick\" text-anchor=\"middle\"", place(bins, first + i * step),
                  HEIGHT + 16, axis_text(&page->arena, first + i * step, names_each ? unit : step));
    }
}

static void write_tip(const View *view, size_t series, size_t bin) {
    Page *page = view->page;
    const ChartSeries *source = view->chart->series.items[series];
    const char *values = view->at_least ? bin_onwards_text(page, &view->bins, bin + 1)
                                        : bin_text(page, &view->bins, bin + 1);
    ChartPoint point = {.y = view->heights[series][bin]};
    html_element(page, "title",
                 arena_format(&page->arena, "%s: %s", values,
                              point_text(page, view->chart, source, &point)));
}

static void write_columns(const View *view) {
    Page *page = view->page;
    double width = 100 / (double)view->bins.count;
    for (size_t bin = 0; bin < view->bins.count; bin++) {
        if (view->heights[0][bin] > 0) {
            double y = fmin(level(view, view->heights[0][bin]), HEIGHT - 1);
            buffer_format(page->out,
                          "<rect class=\"solid\" x=\"%s%%\" y=\"%s\" width=\"%s%%\" height=\"%s\">",
                          html_number(page, ((double)bin + 0.08) * width), html_number(page, y),
                          html_number(page, 0.84 * width), html_number(page, HEIGHT - y));
            write_tip(view, 0, bin);
            buffer_add(page->out, "</rect>\n");
        }
    }
}

static void write_curve(const View *view, size_t series) {
    Page *page = view->page;
    const double *heights = view->heights[series];
    double width = 100 / (double)view->bins.count;
    buffer_format(page->out,
                  "<svg viewBox=\"0 0 100 %d\" preserveAspectRatio=\"none\">"
                  "<polyline class=\"curve\" points=\"",
                  HEIGHT);
    for (size_t bin = 0; bin < view->bins.count; bin++) {
        buffer_format(page->out, "%s,%s ", html_number(page, ((double)bin + 0.5) * width),
                      html_number(page, level(view, heights[bin])));
    }
    buffer_add(page->out, "\"/></svg>\n");
    for (size_t bin = 0; bin < view->bins.count && view->bins.count <= MOST_DOTS; bin++) {
        if (heights[bin] > 0) {
            buffer_format(page->out, "<circle class=\"solid\" cx=\"%s%%\" cy=\"%s\" r=\"3\">",
                          html_number(page, ((double)bin + 0.5) * width),
                          html_number(page, level(view, heights[bin])));
            write_tip(view, series, bin);
            buffer_add(page->out, "</circle>");
        }
    }
}

// Labels that are near each other take turns on two lines.
static void write_marks(const View *view) {
    Page *page = view->page;
    double before = -100;
    bool is_raised = false;
    for (size_t i = 0; i < view->chart->marks.count; i++) {
        ChartPoint mark = view->chart->marks.items[i];
        double x = place(&view->bins, mark.x);
        if (x >= 0 && x <= 100) {
            is_raised = !is_raised && fabs(x - before) < 20;
            before = x;
            buffer_format(page->out,
                          "<line class=\"mark\" x1=\"%s%%\" x2=\"%s%%\" y1=\"-3\" y2=\"%d\"/>",
                          html_number(page, x), html_number(page, x), HEIGHT);
            plot_text(page,
                      x > 90 ? "class=\"tick\" text-anchor=\"end\""
                             : "class=\"tick\" text-anchor=\"middle\"",
                      x, is_raised ? -19 : -7, mark.label);
        }
    }
}

static void write_view(View *view, const char *name) {
    Page *page = view->page;
    const Chart *chart = view->chart;
    buffer_format(page->out, "<div class=\"view%d\">", view->at_least);
    html_element(page, "p class=\"note view-name\"", name);
    open_plot(page, chart, "class=\"plot\"", HEIGHT);
    find_heights(view);
    write_heights_scale(view);
    write_values_scale(view);
    for (size_t s = 0; s < chart->series.count && page_spend(page, 300000); s++) {
        buffer_format(page->out, "\n<g style=\"color:%s\">", series_colour(page, chart, s));
        if (chart->series.count == 1) {
            write_columns(view);
        } else {
            write_curve(view, s);
        }
        buffer_add(page->out, "</g>");
    }
    write_marks(view);
    buffer_add(page->out, "</svg></div>");
    if (chart->axis != NULL) {
        html_element(page, "p class=\"note axis\"", chart->axis);
    }
    buffer_add(page->out, "</div>\n");
}

static void write_notes(const View *view) {
    Page *page = view->page;
    const Histogram *bins = &view->bins;
    if (bins->width != bins->step) {
        const char *width = axis_text(&page->arena, bins->width, bins->width);
        html_element(page, "p class=\"note\"", page_say(page, MSG_CHART_GATHERED, width, NULL));
    }
    double tails = 0;
    for (size_t s = 0; s < view->chart->series.count; s++) {
        tails = fmax(tails, bins->sums[s][0] + bins->sums[s][bins->count + 1]);
    }
    if (tails > 0) {
        const char *most =
            arena_format(&page->arena, "%s%%", error_text(&page->arena, 100 * tails));
        html_element(page, "p class=\"note\"", page_say(page, MSG_CHART_TAILS, most, NULL));
    }
}

void html_distribution(Page *page, const Chart *chart, size_t id) {
    View view = {.page = page, .chart = chart};
    if (!histogram_make(&page->arena, chart, MOST_BINS, TAIL, &view.bins)) {
        return;
    }
    const char *names[] = {page_say(page, MSG_CHART_EXACTLY, NULL, NULL),
                           page_say(page, MSG_AT_LEAST, NULL, NULL)};
    open_figure(page, chart);
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        buffer_format(page->out,
                      "<input type=\"radio\" class=\"pick%zu\" name=\"chart%zu\" "
                      "id=\"chart%zu-%zu\"%s>",
                      i, id, id, i, i == 0 ? " checked" : "");
        html_element(page, arena_format(&page->arena, "label for=\"chart%zu-%zu\"", id, i),
                     names[i]);
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        view.at_least = i == 1;
        write_view(&view, names[i]);
    }
    write_notes(&view);
    buffer_add(page->out, "</figure>");
}
