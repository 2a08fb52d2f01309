// The report as one page that needs nothing else: no script, no font and no network.
#include "base/display.h"
#include "base/messages/report.def"
#include "report/html/html.h"

#include <math.h>
#include <string.h>

enum { LONGEST_FRACTION = 31 };

void html_text(Page *page, const char *text) {
    static const char special[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    while (*text != '\0') {
        size_t plain = strcspn(text, special);
        display_add_bytes(page->out, text, plain);
        text += plain;
        if (*text != '\0') {
            buffer_add(page->out, entities[strchr(special, *text++) - special]);
        }
    }
}

static void close_element(Page *page, const char *open) {
    buffer_format(page->out, "</%.*s>", (int)strcspn(open, " "), open);
}

void html_element(Page *page, const char *open, const char *text) {
    buffer_format(page->out, "<%s>", open);
    html_text(page, text);
    close_element(page, open);
}

const char *html_number(Page *page, double number) {
    Buffer text = {0};
    write_double(&text, isfinite(number) ? round(number * 100) / 100 : 0);
    return buffer_finish(&text, &page->arena);
}

static bool has_dice(const Report *report) {
    for (size_t i = 0; i < report->blocks.count; i++) {
        const ReportBlock *block = &report->blocks.items[i];
        for (size_t row = 0; block->type == BLOCK_TABLE && row < block->table->rows.count; row++) {
            for (size_t column = 0; column < block->table->columns.count; column++) {
                if (block->table->rows.items[row][column].type == CELL_DICE) {
                    return true;
                }
            }
        }
    }
    return false;
}

static void write_opening(Page *page) {
    const Report *report = page->report;
    buffer_format(page->out,
                  "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n"
                  "<meta name=\"viewport\" content=\"width=device-width,initial-scale=1\">\n"
                  "<meta http-equiv=\"Content-Security-Policy\" "
                  "content=\"default-src 'none'; style-src 'unsafe-inline'\">\n",
                  page->options->language == LANGUAGE_CHINESE ? "zh-Hans" : "en");
    html_element(page, "title", report->title == NULL ? "gamecalc" : report->title);
    buffer_format(page->out, "\n<style>\n%s</style>\n</head>\n<body>\n", HTML_STYLE);
    if (has_dice(report)) {
        html_dice_symbols(page);
    }
    buffer_add(page->out, "<main>\n");
    if (report->title != NULL) {
        html_element(page, "h1", report->title);
        buffer_add(page->out, "\n");
    }
}

static bool has_style(const Report *report, size_t index, SentenceStyle style) {
    return index < report->blocks.count && report->blocks.items[index].type == BLOCK_SENTENCE &&
           report->blocks.items[index].style == style;
}

// Items in a row make one list, and lines of code one block.
static void write_sentence(Page *page, size_t index) {
    static const char *const tags[] = {
        [SENTENCE_PLAIN] = "p",
        [SENTENCE_VERDICT] = "p class=\"verdict\"",
        [SENTENCE_NOTE] = "p class=\"note\"",
        [SENTENCE_WARNING] = "p class=\"warning\"",
        [SENTENCE_ITEM] = "li",
        [SENTENCE_CODE] = "span",
    };
    const ReportBlock *block = &page->report->blocks.items[index];
    const char *around = block->style == SENTENCE_ITEM   ? "ul"
                         : block->style == SENTENCE_CODE ? "pre"
                                                         : NULL;
    if (around != NULL && !has_style(page->report, index - 1, block->style)) {
        buffer_format(page->out, "<%s>", around);
    }
    const char *tag = tags[block->style];
    buffer_format(page->out, "<%s>", tag);
    bool is_code = block->style == SENTENCE_CODE;
    html_text(page, is_code ? block->text : "");
    for (const char *rest = block->text; *rest != '\0' && !is_code;) {
        const char *rule = NULL;
        html_text(page, take_words(&page->arena, &rest, &rule));
        if (rule != NULL) {
            html_element(page, "code", rule);
        }
    }
    close_element(page, tag);
    if (around != NULL && !has_style(page->report, index + 1, block->style)) {
        buffer_format(page->out, "</%s>", around);
    }
}

void render_html(Page *page) {
    const Report *report = page->report;
    write_opening(page);
    for (size_t i = 0; i < report->blocks.count && page_spend(page, 1000); i++) {
        const ReportBlock *block = &report->blocks.items[i];
        Sheet sheet;
        if (block->type == BLOCK_SECTION) {
            html_element(page, "h2", block->text);
        } else if (block->type == BLOCK_SENTENCE) {
            write_sentence(page, i);
        } else if (block->type == BLOCK_CHART) {
            html_chart(page, block->chart, i);
        } else if (sheet_of_block(page, block, LONGEST_FRACTION, &sheet)) {
            html_table(page, &sheet);
        }
        buffer_add(page->out, "\n");
        arena_reset(&page->arena);
    }
    buffer_add(page->out, "</main>\n");
    html_element(page, "footer", page_say(page, MSG_MADE_BY, NULL, NULL));
    buffer_add(page->out, "\n</body>\n</html>\n");
}
