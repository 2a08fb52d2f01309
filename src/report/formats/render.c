#include "base/messages/report.def"
#include "report/layout/page.h"

bool page_reserve(Page *page, double bytes) {
    if (!page->failed && (double)page->out->length + bytes > LIMIT_OUTPUT_BYTES) {
        Diagnostic *diagnostic =
            run_limitf(page->run, NOWHERE, "the report is larger than the limit of %d MB",
                       LIMIT_OUTPUT_BYTES >> 20);
        run_hintf(page->run, diagnostic,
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
    page->failed =
        page->failed || !page->sink(page->sink_context, page->out->text, page->out->length);
    page->out->length = 0;
}

bool report_stream(Run *run, const Report *report, Format format, bool colour, Sink *sink,
                   void *context) {
    static void (*const renderers[])(Page *) = {
        [FORMAT_TEXT] = render_text,         [FORMAT_JSON] = render_json, [FORMAT_CSV] = render_csv,
        [FORMAT_MARKDOWN] = render_markdown, [FORMAT_HTML] = render_html,
    };
    Buffer out = {0};
    (void)buffer_reserve(&out, 0);
    Page page = {.run = run,
                 .report = report,
                 .options = &report->options,
                 .colour = colour,
                 .out = &out,
                 .sink = sink,
                 .sink_context = context};
    run->activity = MSG_WRITING_REPORT;
    run->done = -1;
    renderers[format](&page);
    if (page_reserve(&page, 0)) {
        page_flush(&page);
    }
    arena_free(&page.arena);
    buffer_free(&out);
    return !page.failed;
}
