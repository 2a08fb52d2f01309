#include "report/formats/render.h"

#include "base/messages/report.def"

bool report_stream(Run *run, const Report *report, Format format, bool colour, ReportSink *sink,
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
