// What the renderers share: the page being written, and its limits.
#ifndef GAMECALC_REPORT_LAYOUT_PAGE_H
#define GAMECALC_REPORT_LAYOUT_PAGE_H

#include "base/run.h"
#include "report/cell_words.h"

// Takes a piece of the output. False if it cannot.
typedef bool ReportSink(void *context, const char *bytes, size_t length);

typedef struct {
    Run *run;
    const Report *report;
    const ReportOptions *options;
    bool colour;
    Buffer *out;
    ReportSink *sink; // it gets whatever is in `out` at the end
    void *sink_context;
    Arena arena; // for scratch
    bool failed;
} Page;

// Whether the output may grow by so many bytes. If not it says why, and the page has failed.
bool page_reserve(Page *page, double bytes);
// Spends some steps, and checks the output so far. Call it for each row.
bool page_spend(Page *page, uint64_t steps);
// Hands what has been written to the sink. Call it only once no limit can be reached.
void page_flush(Page *page);

// A message and its arguments, in the report's language.
#define PAGE_SAY(page, ...)                                                                        \
    phrase_words(&(page)->arena, (page)->options->language, PHRASE(&(page)->arena, __VA_ARGS__))

void render_text(Page *page);
void render_json(Page *page);
void render_csv(Page *page);
void render_markdown(Page *page);
void render_html(Page *page);

#endif
