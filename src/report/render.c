#include "report/page.h"

bool page_reserve(Page *page, double bytes) {
    if (!page->failed && (double)page->out->length + bytes > LIMIT_OUTPUT_BYTES) {
        Diagnostic *diagnostic =
            run_limit(page->run, NOWHERE, "the report is larger than the limit of %d MB",
                      LIMIT_OUTPUT_BYTES >> 20);
        run_hint(page->run, diagnostic,
                 "ask for fewer values, or for text without --exact, which sums up long tables");
        page->failed = true;
    }
    return !page->failed;
}

bool page_spend(Page *page, uint64_t steps) {
    page->failed = page->failed || !run_spend(page->run, steps);
    return page_reserve(page, 0);
}

void page_flush(Page *page) {
    if (page->sink != NULL) {
        page->failed =
            page->failed || !page->sink(page->sink_context, page->out->text, page->out->length);
        page->out->length = 0;
    }
}

static bool render(Page *page, Format format) {
    static void (*const renderers[])(Page *) = {
        [FORMAT_TEXT] = render_text,         [FORMAT_JSON] = render_json, [FORMAT_CSV] = render_csv,
        [FORMAT_MARKDOWN] = render_markdown, [FORMAT_HTML] = render_html,
    };
    page->options = &page->report->options;
    page->run->activity = "writing the report";
    page->run->done = -1;
    (void)buffer_reserve(page->out, 0);
    renderers[format](page);
    if (page_reserve(page, 0)) {
        page_flush(page);
    }
    arena_free(&page->arena);
    return !page->failed;
}

bool report_render(Run *run, const Report *report, Format format, bool colour, Buffer *output) {
    return render(&(Page){.run = run, .report = report, .colour = colour, .out = output}, format);
}

bool report_stream(Run *run, const Report *report, Format format, bool colour, Sink *sink,
                   void *context) {
    Buffer piece = {0};
    Page page = {.run = run,
                 .report = report,
                 .colour = colour,
                 .out = &piece,
                 .sink = sink,
                 .sink_context = context};
    bool written = render(&page, format);
    buffer_free(&piece);
    return written;
}
