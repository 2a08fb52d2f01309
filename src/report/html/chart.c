#include "report/html/chart.h"

enum { PALETTE_SIZE = 8 };

// More series than the palette has colours are usually a sweep, and go round the hues in order.
const char *series_colour(Page *page, const Chart *chart, size_t series) {
    if (chart->series.count <= PALETTE_SIZE) {
        return arena_format(&page->arena, "var(--s%zu)", series);
    }
    return arena_format(&page->arena, "hsl(%zu 65%% %d%%)", 300 * series / chart->series.count,
                        series % 2 == 0 ? 42 : 55);
}

void open_figure(Page *page, const Chart *chart) {
    buffer_format(page->out, "<figure%s>",
                  chart->kind == CHART_DISTRIBUTION ? "" : " class=\"whole\"");
    html_element(page, "figcaption", chart_caption(page, chart));
    if (chart->series.count > 1) {
        buffer_add(page->out, "\n<div class=\"legend\">");
        for (size_t s = 0; s < chart->series.count; s++) {
            buffer_format(page->out, "<span><i style=\"color:%s\"></i>",
                          series_colour(page, chart, s));
            html_text(page, series_caption(page, chart->series.items[s]));
            buffer_add(page->out, "</span>");
        }
        buffer_add(page->out, "</div>");
    }
    buffer_add(page->out, "\n");
}

void open_plot(Page *page, const Chart *chart, const char *attributes, size_t height) {
    buffer_format(page->out, "<div %s><svg height=\"%zu\" role=\"img\" aria-label=\"", attributes,
                  height);
    html_text(page, chart_caption(page, chart));
    buffer_add(page->out, "\">\n");
}

void plot_text(Page *page, const char *attributes, double x, double y, const char *text) {
    html_element(page,
                 arena_format(&page->arena, "text x=\"%s%%\" y=\"%s\" %s", html_number(page, x),
                              html_number(page, y), attributes),
                 text);
}

const char *percent_tick(Page *page, double probability, double step) {
    return arena_format(&page->arena, "%s%%",
                        axis_text(&page->arena, 100 * probability, 100 * step));
}

void html_chart(Page *page, const Chart *chart, size_t id) {
    if (chart->kind == CHART_DISTRIBUTION) {
        html_distribution(page, chart, id);
    } else {
        html_bars(page, chart);
    }
}
