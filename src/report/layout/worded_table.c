#include "report/layout/worded_table.h"

#include "base/messages/report.def"
#include "math/fractions.h"
#include "report/layout/histogram.h"

#include <math.h>
#include <string.h>

static const char LEFT_OUT[] = "…";
static const char *const MARK_SYMBOLS[] = {"", "↑", "↓", "*", ""};

typedef struct {
    Page *page;
    WordedTable *table;
    size_t longest;
    Fractions *fractions;
    // What the footnotes must explain.
    bool has_numeric, has_simulated, has_visible_bound;
    bool has_mark[COUNT_OF(MARK_SYMBOLS)];
} TableWording;

const char *bar_text(Arena *arena, double share, size_t width) {
    static const char *const eighths[] = {"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    size_t length = (size_t)lround(share * (double)width * 8);
    length += length == 0 && share > 0;
    Buffer bar = {0};
    buffer_repeat(&bar, "█", length / 8);
    buffer_add(&bar, eighths[length % 8]);
    return buffer_finish(&bar, arena);
}

static size_t fitting_end(const size_t *widths, size_t count, size_t first, size_t room) {
    size_t end = first + 1;
    for (size_t used = widths[first]; end < count && used + widths[end] <= room; end++) {
        used += widths[end];
    }
    return end;
}

// Only the last two panels need evening out, so that the last is not left with a column or two.
size_t panel_end(const WordedTable *table, const size_t *widths, size_t count, size_t first,
                 size_t room) {
    for (size_t i = 0; i < table->repeated; i++) {
        room -= widths[i] < room ? widths[i] : room;
    }
    size_t end = first < count ? fitting_end(widths, count, first, room) : count;
    while (end < count && end - first > count - end + 1 &&
           fitting_end(widths, count, end - 1, room) == count) {
        end--;
    }
    return end;
}

void note_hidden_exact(Page *page, WordedTable *table) {
    if (!table->hides_exact) {
        table->hides_exact = true;
        ARRAY_PUSH(&page->arena, &table->notes, PAGE_SAY(page, MSG_NOTE_LEFT_OUT));
    }
}

static const char *fraction_text(TableWording *wording, Ratio ratio) {
    const Printed *printed = fractions_print(wording->fractions, ratio);
    if (printed->top.length + printed->bottom.length >= wording->longest) {
        return LEFT_OUT;
    }
    return printed->bottom.length == 0 ? printed->top.text
                                       : arena_format(&wording->page->arena, "%s/%s",
                                                      printed->top.text, printed->bottom.text);
}

static WordedCell word_cell(TableWording *wording, const Cell *cell, unsigned flags) {
    Page *page = wording->page;
    WordedCell worded = {cell, "", cell->type == CELL_TEXT ? cell->gloss : NULL,
                         .mark = MARK_SYMBOLS[cell->mark]};
    if (cell->type == CELL_BAR) {
        bool is_possible = cell->method == FIGURE_EXACT && mpz_sgn(cell->ratio.top) > 0;
        worded.bar = fmax(cell_value(*cell), is_possible ? 1e-300 : 0);
        return worded;
    }
    if (cell->type == CELL_FRACTION) {
        worded.text = fraction_text(wording, cell->ratio);
    } else if (wording->table->source->headless) {
        worded.text = cell_phrase(&page->arena, page->options, *cell);
    } else {
        CellWords words = cell_words(&page->arena, page->options, *cell);
        worded.text = words.text;
        worded.error = words.error;
        wording->has_numeric |= cell->method == FIGURE_NUMERIC && words.error == NULL;
        wording->has_visible_bound |= cell->method == FIGURE_NUMERIC && words.error != NULL;
    }
    bool is_shortened = cell->type == CELL_EXACT && strstr(worded.text, ROUGHLY) != NULL;
    if (cell->type == CELL_EXACT && (flags & COLUMN_SPARE) != 0 &&
        (is_shortened || strlen(worded.text) > wording->longest)) {
        worded.text = LEFT_OUT;
    }
    if (is_shortened || worded.text == LEFT_OUT) {
        note_hidden_exact(page, wording->table);
    }
    wording->has_simulated |= cell->method == FIGURE_SIMULATED;
    wording->has_mark[cell->mark] = true;
    return worded;
}

// A column is left out if it is empty, or if most of it is too long to read.
static void add_column(TableWording *wording, size_t index) {
    Page *page = wording->page;
    WordedTable *table = wording->table;
    const ReportColumn *source = &table->source->columns.items[index];
    WordedColumn column = {source->heading, source->flags,
                           .cells = ARENA_ARRAY(&page->arena, WordedCell, table->rows)};
    WordedCell *heading = column.cells;
    size_t filled = 0;
    size_t left_out = 0;
    double longest_bar = 0;
    for (size_t row = 0; row < table->rows; row++) {
        const Cell *cell = &table->source->rows.items[row][index];
        WordedCell *worded = &column.cells[row];
        if (!page_spend(page, cell_steps(*cell))) {
            return;
        }
        if (row_is_headings(table, row)) {
            heading = worded;
            *heading = (WordedCell){cell, "", .mark = ""};
            continue;
        }
        *worded = word_cell(wording, cell, source->flags);
        if (cell->type != CELL_EMPTY) {
            heading->text = heading->cell->text != NULL ? heading->cell->text : source->heading;
            heading->has_cells = true;
        }
        if (column.type == CELL_EMPTY || (column.type < CELL_RANGE && cell->type >= CELL_RANGE)) {
            column.type = table->source->headless ? CELL_TEXT : (CellType)cell->type;
        }
        filled += worded->text[0] != '\0' || worded->bar > 0;
        left_out += worded->text == LEFT_OUT;
        longest_bar = fmax(longest_bar, worded->bar);
    }
    for (size_t row = 0; row < table->rows && longest_bar > 0; row++) {
        column.cells[row].bar /= longest_bar;
    }
    if (filled > 0 && 2 * left_out <= filled) {
        ARRAY_PUSH(&page->arena, &table->columns, column);
        if (table->repeated == 0 || (column.flags & COLUMN_REPEATS) != 0) {
            table->repeated = table->columns.count;
        }
    }
}

static void add_notes(const TableWording *wording) {
    static const Message mark_notes[] = {
        [MARK_UP] = MSG_NOTE_UP, [MARK_DOWN] = MSG_NOTE_DOWN, [MARK_CHANGED] = MSG_NOTE_CHANGED};
    Page *page = wording->page;
    Phrase marks = NO_PHRASE;
    for (CellMark mark = MARK_UP; mark <= MARK_CHANGED; mark++) {
        if (wording->has_mark[mark]) {
            Phrase note = PHRASE(&page->arena, mark_notes[mark], MARK_SYMBOLS[mark]);
            marks =
                phrase_exists(marks) ? PHRASE(&page->arena, MSG_NOTE_JOINED, marks, note) : note;
        }
    }
    const Phrase notes[] = {marks, phrase_of(wording->has_numeric ? MSG_NOTE_NUMERIC : NULL),
                            phrase_of(wording->has_visible_bound ? MSG_NOTE_BOUND : NULL),
                            phrase_of(wording->has_simulated ? MSG_NOTE_SIMULATED : NULL)};
    for (size_t i = 0; i < COUNT_OF(notes); i++) {
        if (phrase_exists(notes[i])) {
            ARRAY_PUSH(&page->arena, &wording->table->notes, PAGE_SAY(page, notes[i]));
        }
    }
}

bool word_table(Page *page, const ReportBlock *block, size_t longest, WordedTable *table) {
    if (block->type == BLOCK_CHART && !block->chart->in_text) {
        return false;
    }
    const ReportTable *source =
        block->type == BLOCK_TABLE ? block->table : chart_table(page, block->chart);
    *table = (WordedTable){source, .rows = source->rows.count};
    TableWording wording = {page, table, page->options->exact ? SIZE_MAX : longest,
                            .fractions = fractions_new(&page->arena)};
    for (size_t i = 0; i < source->columns.count && !page->failed; i++) {
        add_column(&wording, i);
    }
    add_notes(&wording);
    return table->columns.count > 0 && !page->failed;
}
