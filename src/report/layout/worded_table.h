// A table put into words, for text, Markdown or HTML to lay out. Its empty columns are gone, its
// numbers are rounded, and its footnotes are written. Its first row has the headings, and so has
// the first row of each further part.
#ifndef GAMECALC_REPORT_LAYOUT_WORDED_TABLE_H
#define GAMECALC_REPORT_LAYOUT_WORDED_TABLE_H

#include "report/layout/page.h"

typedef struct {
    const Cell *cell;
    const char *text;  // never NULL
    const char *gloss; // of a label, or NULL
    const char *error; // of an estimate, or NULL
    const char *mark;  // "↑", "↓", "*" or ""
    double bar;        // from 0 to 1
    bool has_cells;    // of a heading: its part has something in this column
} WordedCell;

typedef struct {
    const char *heading;
    unsigned flags;
    CellType type; // of its first cell that stands to the right, or else of its first
    WordedCell *cells;
} WordedColumn;

typedef struct {
    const ReportTable *source;
    size_t rows;
    ARRAY_OF(WordedColumn) columns;
    size_t repeated; // how many of the first columns start every panel when it is folded
    ARRAY_OF(const char *) notes;
    bool hides_exact; // it says that --exact would show more
} WordedTable;

// The block is a table, or a chart to be shown as one. A fraction or spare exact number of more
// than `longest` characters is left out, with a note. False if there is nothing to show, or the
// page has failed.
bool word_table(Page *page, const ReportBlock *block, size_t longest, WordedTable *table);
// Adds the note that --exact would show more, once.
void note_hidden_exact(Page *page, WordedTable *table);

static inline bool column_is_numeric(const WordedColumn *column) {
    return column->type >= CELL_RANGE && column->type != CELL_BAR;
}

static inline bool row_is_headings(const WordedTable *table, size_t row) {
    return table->source->rows.items[row]->type == CELL_PART;
}

// A table that is too wide is folded into *panels*, one below the other. This gives the column at
// which the panel that starts with `first` ends. With the repeated columns, a panel takes at most
// `room`, or else has just one other.
size_t panel_end(const WordedTable *table, const size_t *widths, size_t count, size_t first,
                 size_t room);

// A bar of block characters, at most `width` wide. Only 0 gives none.
NEVER_NULL const char *bar_text(Arena *arena, double share, size_t width);

#endif
