// A table put into words, for text, Markdown or HTML to lay out: its empty columns are gone, its
// numbers are rounded, and its footnotes are written.
#ifndef GAMECALC_REPORT_LAYOUT_SHEET_H
#define GAMECALC_REPORT_LAYOUT_SHEET_H

#include "report/layout/page.h"

typedef struct {
    const Cell *cell;
    const char *text;  // never NULL
    const char *error; // of an estimate, or NULL
    double bar;        // from 0 to 1
} SheetCell;

typedef struct {
    const char *heading;
    unsigned flags;
    CellType type; // of its first cell that stands to the right, or else of its first
    bool has_gloss;
    SheetCell *cells;
} SheetColumn;

typedef struct {
    const ReportTable *table;
    size_t rows;
    ARRAY_OF(SheetColumn) columns;
    ARRAY_OF(const char *) notes;
    bool hides_exact; // it says that --exact would show more
} Sheet;

// The block is a table, or a chart to be shown as one. A fraction or spare exact number of more
// than `longest` characters is left out, with a note. False if there is nothing to show, or the
// page has failed.
bool sheet_of_block(Page *page, const ReportBlock *block, size_t longest, Sheet *sheet);
// Adds the note that --exact would show more, once.
void sheet_hides_exact(Page *page, Sheet *sheet);

static inline bool column_is_numeric(const SheetColumn *column) {
    return column->type >= CELL_RANGE && column->type != CELL_BAR;
}

// The heading of the part that starts at this row, or NULL.
static inline const char *sheet_part(const Sheet *sheet, size_t row) {
    const Cell *first = sheet->table->rows.items[row];
    return first->type == CELL_PART ? first->text : NULL;
}

// Whether the part that starts at this row has anything in the column, and its heading there.
bool sheet_part_fills(const Sheet *sheet, const SheetColumn *column, size_t row);
NEVER_NULL const char *sheet_heading(const Sheet *sheet, const SheetColumn *column, size_t row);

static inline const char *sheet_gloss(const SheetCell *cell) {
    return cell->cell->type == CELL_TEXT ? cell->cell->gloss : NULL;
}

// For folding a table: where the panel that starts with column `first` ends. A panel takes at
// most `room`, or else just one column.
size_t fold_end(const size_t *widths, size_t count, size_t first, size_t room);

// "↑", "↓", "*" or "".
NEVER_NULL const char *mark_symbol(CellMark mark);
// A bar of block characters, at most `width` wide. Only 0 gives none.
void write_bar(Buffer *buffer, double share, size_t width);

#endif
