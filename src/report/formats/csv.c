// The report's tables as CSV for a spreadsheet, one below the other, each under its own headers.
//
// A spreadsheet reads 1/6 as a date even in quotes, keeps 15 digits of a number, and runs a cell
// that starts with "=". So whatever it might not leave alone is written as the formula ="...",
// whose value is that text.
#include "base/display.h"
#include "math/fractions.h"
#include "report/layout/page.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

enum {
    SPREADSHEET_DIGITS = 15,
    LONGEST_LITERAL = 250, // in a formula, where Excel allows 255 characters
    LONGEST_FORMULA = 7500 // and 8,192 in all
};

// A column of the table, and the further ones that it needs beside it.
typedef struct {
    size_t index;
    bool has_exact, has_method;
} CsvColumn;

typedef struct {
    Page *page;
    const ReportTable *table;
    Fractions *fractions;
    ARRAY_OF(CsvColumn) columns;
    Buffer text;
} CsvWriter;

static void add_doubling_quotes(Buffer *out, const char *text, size_t length, size_t times) {
    for (size_t at = 0; at < length;) {
        const char *quote = memchr(text + at, '"', length - at);
        size_t plain = quote == NULL ? length - at : (size_t)(quote - text) - at;
        buffer_add_bytes(out, text + at, plain);
        buffer_repeat(out, "\"", quote == NULL ? 0 : times);
        at += plain + 1;
    }
}

static void add_formula(Buffer *out, const char *text, size_t length) {
    buffer_add(out, "\"=");
    for (size_t at = 0; at < length;) {
        size_t piece = length - at < LONGEST_LITERAL ? length - at : LONGEST_LITERAL;
        while (((unsigned char)text[at + piece] & 0xC0) == 0x80) {
            piece--;
        }
        buffer_add(out, at > 0 ? "&\"\"" : "\"\"");
        add_doubling_quotes(out, text + at, piece, 4);
        buffer_add(out, "\"\"");
        at += piece;
    }
    buffer_add(out, "\"");
}

static bool is_plain_integer(const char *text) {
    text += *text == '-' && text[1] != '0';
    size_t digits = strspn(text, "0123456789");
    return digits > 0 && digits <= SPREADSHEET_DIGITS && text[digits] == '\0' &&
           (text[0] != '0' || digits == 1);
}

// Whether a spreadsheet might take it for a formula, a number, a date or a truth. Chinese
// spreadsheets read full-width signs and digits too.
static bool is_at_risk(const char *text) {
    static const char *const months[] = {"jan", "feb", "mar", "apr", "may", "jun",
                                         "jul", "aug", "sep", "oct", "nov", "dec"};
    unsigned char first = (unsigned char)text[0];
    bool has_digit = strpbrk(text, "0123456789") != NULL;
    if (first == '\0' || is_plain_integer(text)) {
        return false;
    }
    if (first >= 0x80) {
        return first == 0xEF || ((first == 0xC2 || first == 0xE2 || first == 0xE3) && has_digit);
    }
    for (size_t i = 0; i < COUNT_OF(months) && has_digit; i++) {
        if (strncasecmp(text, months[i], 3) == 0) {
            return true;
        }
    }
    return isdigit(first) || strchr("=+-@' #", first) != NULL ||
           (has_digit && strchr(".,($%", first) != NULL) || strcasecmp(text, "true") == 0 ||
           strcasecmp(text, "false") == 0;
}

// Writes and empties the writer's text.
static void flush_text(CsvWriter *writer, bool at_risk) {
    Buffer *out = writer->page->out;
    Buffer *text = &writer->text;
    if (at_risk && text->length <= LONGEST_FORMULA) {
        add_formula(out, text->text, text->length);
    } else if (at_risk || strpbrk(text->text, "\",;") != NULL) {
        buffer_add(out, at_risk ? "\"'" : "\"");
        add_doubling_quotes(out, text->text, text->length, 2);
        buffer_add(out, "\"");
    } else {
        buffer_add_bytes(out, text->text, text->length);
    }
    text->text[text->length = 0] = '\0';
}

static void write_text(CsvWriter *writer, const char *text) {
    display_add(&writer->text, text == NULL ? "" : text);
    flush_text(writer, is_at_risk(writer->text.text));
}

static void write_exact_text(CsvWriter *writer, const Printed *printed) {
    buffer_add_bytes(&writer->text, printed->top.text, printed->top.length);
    if (printed->bottom.length > 0) {
        buffer_add_char(&writer->text, '/');
        buffer_add_bytes(&writer->text, printed->bottom.text, printed->bottom.length);
    }
    flush_text(writer, !is_plain_integer(writer->text.text));
}

static void write_real(Page *page, double real) {
    if (isfinite(real)) {
        write_double(page->out, real);
    }
}

static void write_cell(CsvWriter *writer, const Cell *cell) {
    Page *page = writer->page;
    Ratio exact = cell_exact_number(*cell);
    if (exact.top != NULL) {
        const Printed *printed = fractions_print(writer->fractions, exact);
        bool is_whole = printed->bottom.length == 0;
        if (cell->type == CELL_FRACTION || is_whole || printed->nearest.length == 0) {
            write_exact_text(writer, printed);
        } else {
            buffer_add_bytes(page->out, printed->nearest.text, printed->nearest.length);
        }
    } else if (cell->method != FIGURE_EXACT) {
        write_real(page, cell->value);
    } else if (cell->type == CELL_COUNT) {
        write_text(writer, arena_format(&page->arena, "%lld", (long long)cell->count));
    } else if (!cell_is_number(*cell)) {
        write_text(writer, cell_words(&page->arena, page->options, *cell).text);
    }
}

static void write_row(CsvWriter *writer, const char *key, const Cell *cells) {
    Page *page = writer->page;
    write_text(writer, key);
    if (writer->table->subject != NULL) {
        buffer_add_char(page->out, ',');
        write_text(writer, writer->table->subject);
    }
    for (size_t i = 0; i < writer->columns.count; i++) {
        CsvColumn column = writer->columns.items[i];
        const Cell *cell = &cells[column.index];
        buffer_add_char(page->out, ',');
        write_cell(writer, cell);
        buffer_add(page->out, column.has_exact ? "," : "");
        if (column.has_exact && cell->type == CELL_EXACT) {
            write_exact_text(writer, fractions_print(writer->fractions, cell->ratio));
        }
        if (column.has_method && cell_is_number(*cell)) {
            buffer_format(page->out, ",%s,", figure_method_name(cell->method));
            write_real(page, cell->method == FIGURE_EXACT ? 0 : cell->error);
        } else if (column.has_method) {
            buffer_add(page->out, ",,");
        }
        page_spend(page, cell_steps(*cell));
    }
    buffer_add(page->out, "\r\n");
}

// Whether a number that is never rounded has more digits than a spreadsheet keeps.
static bool needs_exact(const Cell *cell) {
    Ratio exact = cell->type == CELL_EXACT ? cell_exact_number(*cell) : NO_RATIO;
    if (exact.bottom == NULL) {
        return false;
    }
    int decimals = ratio_decimals(exact, SPREADSHEET_DIGITS);
    return decimals < 0 ||
           (decimals > 0 && ratio_power_of_ten(exact) + decimals >= SPREADSHEET_DIGITS);
}

static void write_header(CsvWriter *writer, bool is_needed, const char *key, const char *suffix) {
    if (is_needed) {
        buffer_add_char(writer->page->out, ',');
        write_text(writer, arena_format(&writer->page->arena, "%s%s", key, suffix));
    }
}

static void add_column(CsvWriter *writer, size_t index, const char *key) {
    const ReportTable *table = writer->table;
    CsvColumn column = {.index = index};
    for (size_t row = 0; row < table->rows.count && page_spend(writer->page, 100); row++) {
        const Cell *cell = &table->rows.items[row][index];
        column.has_method |= cell->method != FIGURE_EXACT;
        column.has_exact = column.has_exact || needs_exact(cell);
    }
    ARRAY_PUSH(&writer->page->arena, &writer->columns, column);
    write_header(writer, true, key, "");
    write_header(writer, column.has_exact, key, "_exact");
    write_header(writer, column.has_method, key, "_method");
    write_header(writer, column.has_method, key, "_error");
}

static void write_table(Page *page, const ReportTable *table) {
    CsvWriter writer = {.page = page, .table = table, .fractions = fractions_new(&page->arena)};
    buffer_add(page->out, table->subject == NULL ? "table" : "table,subject");
    for (size_t i = 0; i < table->columns.count; i++) {
        if (table->columns.items[i].key != NULL) {
            add_column(&writer, i, table->columns.items[i].key);
        }
    }
    buffer_add(page->out, "\r\n");
    const char *key = table->key;
    for (size_t row = 0; row < table->rows.count && !page->failed; row++) {
        const Cell *cells = table->rows.items[row];
        if (cells[0].type == CELL_PART) {
            key = cells[0].gloss;
        } else {
            write_row(&writer, key, cells);
        }
    }
    buffer_free(&writer.text);
}

// A report for CSV has no blocks but its tables with keys.
void render_csv(Page *page) {
    buffer_add(page->out, "\xEF\xBB\xBF"); // or Excel would not read it as UTF-8
    size_t start = page->out->length;
    for (size_t i = 0; i < page->report->blocks.count && !page->failed; i++) {
        const ReportBlock *block = &page->report->blocks.items[i];
        if (block->table->rows.count > 0) {
            buffer_add(page->out, page->out->length > start ? "\r\n" : "");
            write_table(page, block->table);
            arena_reset(&page->arena);
        }
    }
}
