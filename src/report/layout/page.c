#include "report/layout/page.h"

#include "base/messages/report.def"

bool page_reserve(Page *page, double bytes) {
    if (!page->failed && (double)page->out->length + bytes > LIMIT_OUTPUT_BYTES) {
        Diagnostic *diagnostic =
            run_limit(page->run, NOWHERE, MSG_REPORT_TOO_LARGE, LIMIT_OUTPUT_BYTES >> 20);
        run_hint(page->run, diagnostic, MSG_REPORT_ASK_FOR_LESS);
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
