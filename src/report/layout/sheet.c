#include "report/layout/sheet.h"

#include "base/messages/report.def"
#include "math/fractions.h"
#include "report/layout/histogram.h"

#include <math.h>
#include <string.h>

static const char LEFT_OUT[] = "…";

// What the footnotes must explain.
typedef struct {
    bool has_numeric, has_simulated, has_visible_bound;
    bool marks[MARK_CHANGED + 1];
} Legend;

typedef struct {
    Page *page;
    Sheet *sheet;
    size_t longest;
    Fractions *fractions;
    Legend legend;
} Maker;

const char *mark_symbol(CellMark mark) {
    static const char *const symbols[] = {"", "↑", "↓", "*", ""};
    return symbols[mark];
}

void write_bar(Buffer *buffer, double share, size_t width) {
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    size_t length = (size_t)lround(share * (double)width * 8);
    length += length == 0 && share > 0;
    buffer_repeat(buffer, "█", length / 8);
    buffer_add(buffer, eighths[length % 8]);
}

bool sheet_part_fills(const Sheet *sheet, const SheetColumn *column, size_t row) {
    for (row += sheet_part(sheet, row) != NULL; row < sheet->rows; row++) {
        if (sheet_part(sheet, row) != NULL) {
            break;
        }
        if (column->cells[row].cell->type != CELL_EMPTY) {
            return true;
        }
    }
    return false;
}

const char *sheet_heading(const Sheet *sheet, const SheetColumn *column, size_t row) {
    if (sheet->table->headless) {
        return "";
    }
    if (column == sheet->columns.items && sheet_part(sheet, row) != NULL) {
        return sheet_part(sheet, row);
    }
    return sheet_part_fills(sheet, column, row) ? column->heading : "";
}

static size_t panel_end(const size_t *widths, size_t count, size_t first, size_t room) {
    size_t end = first + 1;
    for (size_t used = widths[first]; end < count && used + widths[end] <= room; end++) {
        used += widths[end];
    }
    return end;
}

// Only the last two panels need evening out, so that the last is not left with a column or two.
size_t fold_end(const size_t *widths, size_t count, size_t first, size_t room) {
    size_t end = first < count ? panel_end(widths, count, first, room) : count;
    while (end < count && end - first > count - end + 1 &&
           panel_end(widths, count, end - 1, room) == count) {
        end--;
    }
    return end;
}

void sheet_hides_exact(Page *page, Sheet *sheet) {
    if (!sheet->hides_exact) {
        sheet->hides_exact = true;
        ARRAY_PUSH(&page->arena, &sheet->notes, page_say(page, MSG_NOTE_LEFT_OUT, NULL, NULL));
    }
}

static const char *fraction_text(Maker *maker, Ratio ratio) {
    const Printed *printed = fractions_print(maker->fractions, ratio);
    if (printed->top.length + printed->bottom.length >= maker->longest) {
        return LEFT_OUT;
    }
    return printed->bottom.length == 0 ? printed->top.text
                                       : arena_format(&maker->page->arena, "%s/%s",
                                                      printed->top.text, printed->bottom.text);
}

static void note_cell(Legend *legend, const SheetCell *worded) {
    const Cell *cell = worded->cell;
    legend->has_simulated |= cell->method == FIGURE_SIMULATED;
    if (cell->method == FIGURE_NUMERIC && worded->error != NULL) {
        legend->has_visible_bound = true;
    } else if (cell->method == FIGURE_NUMERIC) {
        legend->has_numeric = true;
    }
    if (cell->mark <= MARK_CHANGED) {
        legend->marks[cell->mark] = true;
    }
}

static SheetCell word_cell(Maker *maker, const Cell *cell, unsigned flags) {
    Page *page = maker->page;
    SheetCell worded = {.cell = cell, .text = ""};
    if (cell->type == CELL_BAR) {
        worded.bar = cell_value(*cell);
        bool underflows = cell->method == FIGURE_EXACT && mpz_sgn(cell->ratio.top) > 0;
        worded.bar = fmax(worded.bar, underflows ? 1e-300 : 0);
        return worded;
    }
    if (cell->type == CELL_FRACTION) {
        worded.text = fraction_text(maker, cell->ratio);
    } else if (maker->sheet->table->headless) {
        worded.text = cell_phrase(&page->arena, page->options, *cell);
    } else if (cell->type != CELL_PART) {
        Wording wording = cell_wording(&page->arena, page->options, *cell);
        worded.text = wording.text;
        worded.error = wording.error;
    }
    bool is_shortened = cell->type == CELL_EXACT && strstr(worded.text, ROUGHLY) != NULL;
    if (is_shortened) {
        sheet_hides_exact(page, maker->sheet);
    }
    if (cell->type == CELL_EXACT && (flags & COLUMN_SPARE) != 0 &&
        (is_shortened || strlen(worded.text) > maker->longest)) {
        worded.text = LEFT_OUT;
    }
    note_cell(&maker->legend, &worded);
    return worded;
}

static uint64_t cell_steps(const Cell *cell) {
    bool has_ratio = cell->type > CELL_COUNT && cell->method == FIGURE_EXACT;
    return has_ratio ? fraction_steps(cell->ratio) : 100;
}

static void scale_bars(SheetColumn *column, size_t rows) {
    double largest = 0;
    for (size_t row = 0; row < rows; row++) {
        largest = fmax(largest, column->cells[row].bar);
    }
    for (size_t row = 0; row < rows && largest > 0; row++) {
        column->cells[row].bar /= largest;
    }
}

static void add_column(Maker *maker, size_t index) {
    Page *page = maker->page;
    Sheet *sheet = maker->sheet;
    const Column *source = &sheet->table->columns.items[index];
    SheetColumn column = {.heading = source->heading,
                          .flags = source->flags,
                          .cells = ARENA_ARRAY(&page->arena, SheetCell, sheet->rows)};
    size_t filled = 0;
    size_t left_out = 0;
    for (size_t row = 0; row < sheet->rows; row++) {
        const Cell *cell = &sheet->table->rows.items[row][index];
        if (!page_spend(page, cell_steps(cell))) {
            return;
        }
        column.cells[row] = word_cell(maker, cell, source->flags);
        if (cell->type != CELL_EMPTY && cell->type != CELL_PART) {
            if (column.type == CELL_EMPTY ||
                (column.type < CELL_RANGE && cell->type >= CELL_RANGE)) {
                column.type = (CellType)cell->type;
            }
            column.has_gloss |= sheet_gloss(&column.cells[row]) != NULL;
            filled += column.cells[row].text[0] != '\0' || column.cells[row].bar > 0;
            left_out += column.cells[row].text == LEFT_OUT;
        }
    }
    if (sheet->table->headless) {
        column.type = CELL_TEXT;
    }
    if (left_out > 0) {
        sheet_hides_exact(page, sheet);
    }
    if (filled > 0 && 2 * left_out <= filled) {
        scale_bars(&column, sheet->rows);
        ARRAY_PUSH(&page->arena, &sheet->columns, column);
    }
}

static void add_notes(Page *page, Sheet *sheet, const Legend *legend) {
    Arena *arena = &page->arena;
    static const Message mark_notes[] = {
        [MARK_UP] = MSG_NOTE_UP, [MARK_DOWN] = MSG_NOTE_DOWN, [MARK_CHANGED] = MSG_NOTE_CHANGED};
    Buffer marks = {0};
    for (CellMark mark = MARK_UP; mark <= MARK_CHANGED; mark++) {
        if (legend->marks[mark]) {
            buffer_add(&marks, marks.length > 0 ? page_say(page, MSG_NOTE_COMMA, NULL, NULL) : "");
            buffer_add(&marks, page_say(page, mark_notes[mark], mark_symbol(mark), NULL));
        }
    }
    if (marks.length > 0) {
        ARRAY_PUSH(arena, &sheet->notes, buffer_finish(&marks, arena));
    }
    if (legend->has_numeric && !sheet->table->headless) {
        ARRAY_PUSH(arena, &sheet->notes, page_say(page, MSG_NOTE_NUMERIC, NULL, NULL));
    }
    if (legend->has_visible_bound) {
        ARRAY_PUSH(arena, &sheet->notes, page_say(page, MSG_NOTE_BOUND, NULL, NULL));
    }
    if (legend->has_simulated) {
        ARRAY_PUSH(arena, &sheet->notes, page_say(page, MSG_NOTE_SIMULATED, NULL, NULL));
    }
}

bool sheet_of_block(Page *page, const ReportBlock *block, size_t longest, Sheet *sheet) {
    const ReportTable *table = block->type == BLOCK_TABLE ? block->table
                               : block->chart->in_text    ? chart_table(page, block->chart)
                                                          : NULL;
    if (table == NULL) {
        return false;
    }
    *sheet = (Sheet){.table = table, .rows = table->rows.count};
    Maker maker = {.page = page,
                   .sheet = sheet,
                   .longest = page->options->exact ? SIZE_MAX : longest,
                   .fractions = fractions_new(&page->arena)};
    for (size_t i = 0; i < table->columns.count && !page->failed; i++) {
        if ((table->columns.items[i].flags & COLUMN_CSV_ONLY) == 0) {
            add_column(&maker, i);
        }
    }
    add_notes(page, sheet, &maker.legend);
    return sheet->columns.count > 0 && !page->failed;
}
