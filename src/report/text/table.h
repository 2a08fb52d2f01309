// A table as text_table.c lays it out, for text_panel.c to write.
#ifndef GAMECALC_REPORT_TEXT_TABLE_H
#define GAMECALC_REPORT_TEXT_TABLE_H

#include "report/text/text.h"

enum {
    GAP = 2,
    WIDEST_NUMBER = 50, // that is lined up with others
};

typedef struct {
    const SheetColumn *column;
    size_t heading;      // widths: of the heading on one line
    size_t text, gloss;  // of the widest text and gloss
    size_t whole, rest;  // of the widest parts of numbers, before and from the point
    size_t error, mark;  // of what follows a number, with a space
    size_t width, least; // as laid out, and the least that it may shrink to
    bool shown, lines_up, has_gloss_beside;
} Lane;

typedef struct {
    Page *page;
    Sheet *sheet;
    Lane *lanes;
    size_t count;
} Layout;

static inline size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

static inline size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// The width of a number's part before its point or slash.
size_t whole_width(const SheetCell *cell);
// Whether it has digits to line up; words such as "never" end where the column does.
bool is_numeral(const SheetCell *cell);

// Writes the lanes that are shown, side by side.
void write_panel(const Layout *layout);

#endif
