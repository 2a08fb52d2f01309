// The report as CommonMark with GitHub's tables. Columns are padded, so that it also reads well
// as it stands.
#include "base/display.h"
#include "report/layout/histogram.h"
#include "report/layout/sheet.h"

#include <string.h>

enum { LONGEST_FRACTION = 31, BAR_WIDTH = 12, WIDEST_PADDING = 40, NARROWEST_COLUMN = 3 };

// Whether the character could start markup, or with those before it a link.
static bool is_special(const char *text, const char *at) {
    if (*at == ':' || *at == '.') {
        return strncmp(at, "://", 3) == 0 ||
               (*at == '.' && at - text >= 3 && strncasecmp(at - 3, "www", 3) == 0);
    }
    return strchr("\\`*_[]<>|&~$#@", *at) != NULL;
}

static void add_escaped(Buffer *out, const char *text) {
    Buffer safe = {0};
    display_add(&safe, text);
    for (const char *at = safe.text; *at != '\0'; at++) {
        if (is_special(safe.text, at)) {
            buffer_add_char(out, '\\');
        }
        buffer_add_char(out, *at);
    }
    buffer_free(&safe);
}

static void add_code(Buffer *out, const char *code) {
    buffer_add_char(out, '`');
    display_add(out, code);
    buffer_add_char(out, '`');
}

static void add_sentence(Page *page, const char *sentence) {
    while (*sentence != '\0') {
        const char *rule = NULL;
        add_escaped(page->out, take_words(&page->arena, &sentence, &rule));
        if (rule != NULL) {
            add_code(page->out, rule);
        }
    }
}

// At the start of a line, more can be markup: indentation, a list, a rule or an underline.
static void add_line_start(Page *page, const char *text) {
    Buffer *out = page->out;
    text += strspn(text, " \t");
    size_t digits = strspn(text, "0123456789");
    const char *next = text + digits;
    if (*next != '\0' && strchr(digits > 0 ? ".)" : "-+=", *next) != NULL &&
        (digits == 0 || next[1] == ' ' || next[1] == '\0')) {
        buffer_add_bytes(out, text, digits);
        buffer_add_char(out, '\\');
        text = next;
    }
    add_sentence(page, text);
}

// Emphasis neither opens nor closes beside a space.
static void add_strong(Page *page, const char *text) {
    Buffer *out = page->out;
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && (text[length - 1] == ' ' || text[length - 1] == '\t')) {
        length--;
    }
    if (length > 0) {
        buffer_add(out, "**");
        add_escaped(out, arena_slice(&page->arena, text, length));
        buffer_add(out, "**");
    }
}

static const char *cell_markdown(Page *page, const SheetCell *cell) {
    Buffer text = {0};
    if (cell->cell->type == CELL_BAR) {
        write_bar(&text, cell->bar, BAR_WIDTH);
    } else if (cell->cell->type == CELL_CODE && strpbrk(cell->text, "`|") == NULL &&
               cell->text[0] != '\0') {
        add_code(&text, cell->text);
    } else {
        add_escaped(&text, cell->text);
    }
    if (sheet_gloss(cell) != NULL) {
        buffer_add(&text, " (");
        add_escaped(&text, sheet_gloss(cell));
        buffer_add(&text, ")");
    }
    const char *suffixes[] = {cell->error, mark_symbol(cell->cell->mark)};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        if (suffixes[i] != NULL && suffixes[i][0] != '\0') {
            buffer_add_char(&text, ' ');
            add_escaped(&text, suffixes[i]);
        }
    }
    return buffer_finish(&text, &page->arena);
}

static const char *heading_markdown(Page *page, const char *heading) {
    Buffer text = {0};
    add_escaped(&text, heading);
    return buffer_finish(&text, &page->arena);
}

static void write_line(Page *page, const Sheet *sheet, const char *const *texts,
                       const size_t *widths) {
    for (size_t i = 0; i < sheet->columns.count; i++) {
        size_t width = display_width(texts[i]);
        size_t padding = widths[i] > width ? widths[i] - width : 0;
        bool is_right = column_is_numeric(&sheet->columns.items[i]);
        buffer_add(page->out, "| ");
        buffer_repeat(page->out, " ", is_right ? padding : 0);
        buffer_add(page->out, texts[i]);
        buffer_repeat(page->out, " ", is_right ? 1 : padding + 1);
    }
    buffer_add(page->out, "|\n");
}

static void write_rule(Page *page, const Sheet *sheet, const size_t *widths) {
    for (size_t i = 0; i < sheet->columns.count; i++) {
        buffer_add(page->out, "| ");
        buffer_repeat(page->out, "-", widths[i] - 1);
        buffer_add(page->out, column_is_numeric(&sheet->columns.items[i]) ? ": " : "- ");
    }
    buffer_add(page->out, "|\n");
}

// Line 0 has the headings, and so has each line that starts a part.
static const char **word_line(Page *page, const Sheet *sheet, size_t line, size_t *widths) {
    const char **texts = ARENA_ARRAY(&page->arena, const char *, sheet->columns.count);
    const char *part = line == 0 ? NULL : sheet_part(sheet, line - 1);
    for (size_t i = 0; i < sheet->columns.count; i++) {
        const SheetColumn *column = &sheet->columns.items[i];
        if (line > 0 && part == NULL) {
            texts[i] = cell_markdown(page, &column->cells[line - 1]);
        } else {
            texts[i] =
                heading_markdown(page, sheet_heading(sheet, column, line > 0 ? line - 1 : 0));
        }
        size_t width = display_width(texts[i]);
        width = width < NARROWEST_COLUMN ? NARROWEST_COLUMN : width;
        widths[i] = width > widths[i] && width <= WIDEST_PADDING ? width : widths[i];
    }
    return texts;
}

static void start_block(Page *page) {
    buffer_add(page->out, page->out->length > 0 ? "\n" : "");
}

static void write_sheet(Page *page, const Sheet *sheet) {
    size_t *widths = ARENA_ARRAY(&page->arena, size_t, sheet->columns.count);
    for (size_t i = 0; i < sheet->columns.count; i++) {
        widths[i] = NARROWEST_COLUMN;
    }
    const char ***lines = ARENA_ARRAY(&page->arena, const char **, sheet->rows + 1);
    for (size_t line = 0; line <= sheet->rows && page_spend(page, 3000); line++) {
        lines[line] = word_line(page, sheet, line, widths);
    }
    size_t first = sheet_part(sheet, 0) == NULL ? 0 : 1;
    for (size_t line = first; line <= sheet->rows && page_spend(page, 2000); line++) {
        bool is_heading = line == first || sheet_part(sheet, line - 1) != NULL;
        buffer_add(page->out, is_heading && line > first ? "\n" : "");
        write_line(page, sheet, lines[line], widths);
        if (is_heading) {
            write_rule(page, sheet, widths);
        }
    }
    for (size_t i = 0; i < sheet->notes.count; i++) {
        buffer_add(page->out, "\n");
        add_line_start(page, sheet->notes.items[i]);
        buffer_add(page->out, "\n");
    }
}

static void write_table(Page *page, const ReportBlock *block) {
    Sheet sheet;
    if (!sheet_of_block(page, block, LONGEST_FRACTION, &sheet)) {
        return;
    }
    if (block->type == BLOCK_CHART) {
        start_block(page);
        add_strong(page, chart_caption(page, block->chart));
        buffer_add(page->out, "\n");
    }
    start_block(page);
    write_sheet(page, &sheet);
}

static void write_heading(Page *page, const char *lead, const char *heading) {
    start_block(page);
    buffer_add(page->out, lead);
    add_escaped(page->out, heading);
    buffer_add(page->out, "\n");
}

static void write_sentence(Page *page, const ReportBlock *block) {
    Buffer *out = page->out;
    const ReportBlock *before = block == page->report->blocks.items ? NULL : block - 1;
    bool follows_item = before != NULL && before->style == SENTENCE_ITEM;
    if (before == NULL || before->style != block->style || block->style < SENTENCE_ITEM) {
        start_block(page);
    }
    if (block->style == SENTENCE_CODE) {
        // After a list, indentation alone would go on with its last item.
        buffer_add(out, follows_item ? "      " : "    ");
        display_add(out, block->text);
    } else if (block->style == SENTENCE_VERDICT) {
        add_strong(page, block->text);
    } else {
        buffer_add(out, block->style == SENTENCE_ITEM      ? "- "
                        : block->style == SENTENCE_WARNING ? "> "
                                                           : "");
        add_line_start(page, block->text);
    }
    buffer_add(out, "\n");
}

void render_markdown(Page *page) {
    const Report *report = page->report;
    if (report->title != NULL) {
        write_heading(page, "# ", report->title);
    }
    for (size_t i = 0; i < report->blocks.count && page_spend(page, 1000); i++) {
        const ReportBlock *block = &report->blocks.items[i];
        arena_reset(&page->arena);
        if (block->type == BLOCK_SECTION) {
            write_heading(page, "## ", block->text);
        } else if (block->type == BLOCK_SENTENCE) {
            write_sentence(page, block);
        } else {
            write_table(page, block);
        }
    }
}
