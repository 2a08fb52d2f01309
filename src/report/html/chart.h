// The charts of an HTML page. Each is an SVG with no viewBox, whose horizontal positions are
// percentages: so it fills any width, and its text keeps its size on a phone.
#ifndef GAMECALC_REPORT_HTML_CHART_H
#define GAMECALC_REPORT_HTML_CHART_H

#include "report/html/html.h"
#include "report/layout/histogram.h"

// A CSS colour.
NEVER_NULL const char *series_colour(Page *page, const Chart *chart, size_t series);
// Starts the figure, with its caption and legend.
void open_figure(Page *page, const Chart *chart);
// Starts the drawing, whose `height` is in pixels.
void open_plot(Page *page, const Chart *chart, const char *attributes, size_t height);
// A label, at `x` percent and `y` pixels.
void plot_text(Page *page, const char *attributes, double x, double y, const char *text);
// "25%", for a line of a scale.
NEVER_NULL const char *percent_tick(Page *page, double probability, double step);

void html_bars(Page *page, const Chart *chart);
void html_distribution(Page *page, const Chart *chart, size_t id);

#endif
