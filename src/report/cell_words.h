// How the formats that people read put a cell into words.
#ifndef GAMECALC_REPORT_CELL_WORDS_H
#define GAMECALC_REPORT_CELL_WORDS_H

#include "report/report.h"

#define ROUGHLY "≈"

typedef struct {
    const char *text;  // ROUGHLY marks an estimate, or an exact number cut short
    const char *error; // "±0.3", or NULL if there is none or it is too small to show
} CellWords;

// For a column, where numbers keep their trailing zeros.
CellWords cell_words(Arena *arena, const ReportOptions *options, Cell cell);
// For a sentence, where an estimate names its method.
NEVER_NULL const char *cell_phrase(Arena *arena, const ReportOptions *options, Cell cell);

// An error, rounded up to two digits.
NEVER_NULL const char *error_text(Arena *arena, double error);

// The number in a cell, or the double nearest to it.
double cell_value(Cell cell);
// The number that it shows, which for CELL_ONE_IN is the reciprocal; NO_RATIO unless that is exact.
Ratio cell_exact_number(Cell cell);

// About what writing it costs, in the steps of run_spend.
uint64_t cell_steps(Cell cell);

static inline bool cell_is_number(Cell cell) {
    return cell.type >= CELL_COUNT;
}

// The text of an estimate, followed by "(numeric)" or "(simulated)".
const char *with_method(Arena *arena, const ReportOptions *options, const char *text,
                        FigureMethod method);

#endif
