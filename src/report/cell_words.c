#include "report/cell_words.h"

#include "base/messages/report.def"
#include "math/fractions.h"

#include <math.h>
#include <string.h>

enum { PERCENT_DECIMALS = 3, NUMBER_DECIMALS = 2, SIGNIFICANT_DIGITS = 3, ERROR_DIGITS = 2 };
enum { LONGEST_EXACT = 40, SHORTENED_DIGITS = 10 };

typedef struct {
    int decimals, significant;
} Precision;

static Precision precision_of(const ReportOptions *options, CellType type) {
    if (type == CELL_ONE_IN) {
        return (Precision){0, SIGNIFICANT_DIGITS};
    }
    if (options->has_digits) {
        return (Precision){options->digits, 1};
    }
    return (Precision){type == CELL_PERCENT ? PERCENT_DECIMALS : NUMBER_DECIMALS,
                       SIGNIFICANT_DIGITS};
}

double cell_value(Cell cell) {
    if (cell.type == CELL_COUNT) {
        return (double)cell.count;
    }
    return cell.method == FIGURE_EXACT ? ratio_to_double(cell.ratio) : cell.value;
}

Ratio cell_exact_number(Cell cell) {
    if (cell.type <= CELL_COUNT || cell.method != FIGURE_EXACT || cell.type == CELL_BAR) {
        return NO_RATIO;
    }
    if (cell.type != CELL_ONE_IN) {
        return cell.ratio;
    }
    return mpz_sgn(cell.ratio.top) > 0 ? (Ratio){ratio_bottom(cell.ratio), cell.ratio.top}
                                       : NO_RATIO;
}

uint64_t cell_steps(Cell cell) {
    return cell.type > CELL_COUNT && cell.method == FIGURE_EXACT ? fraction_steps(cell.ratio) : 100;
}

// Fewer digits, if they give the number exactly. `shift` is 2 for a percentage.
static Precision trimmed(Precision precision, Ratio ratio, int shift) {
    int exact = ratio_decimals(ratio, precision.decimals + shift);
    return exact < 0 ? precision : (Precision){exact > shift ? exact - shift : 0, 1};
}

static void write_readable(Buffer *text, const ReportOptions *options, Ratio ratio) {
    size_t start = text->length;
    write_exact(text, ratio);
    if (text->length - start > LONGEST_EXACT && !options->exact) {
        text->length = start;
        buffer_add(text, ROUGHLY);
        write_rounded(text, ratio, 0, SHORTENED_DIGITS);
    }
}

static void write_ratio(Buffer *text, const ReportOptions *options, Cell cell, bool trim) {
    Ratio ratio = cell.ratio;
    int sign = mpz_sgn(ratio.top);
    Precision precision = precision_of(options, cell.type);
    buffer_add(text, cell.has_sign && sign > 0 ? "+" : "");
    if (cell.type == CELL_EXACT) {
        write_readable(text, options, ratio);
    } else if (cell.type == CELL_FRACTION) {
        write_fraction(text, ratio);
    } else if (cell.type == CELL_DECIMAL) {
        precision = trim ? trimmed(precision, ratio, 0) : precision;
        write_rounded(text, ratio, precision.decimals, precision.significant);
    } else if (cell.type == CELL_PERCENT && sign == 0 && !cell.has_sign && !trim) {
        buffer_add(text, MSG_NEVER->patterns[options->language]);
    } else if (cell.type == CELL_PERCENT) {
        precision = trim || sign == 0 ? trimmed(precision, ratio, 2) : precision;
        write_percent(text, ratio, precision.decimals, precision.significant);
    } else if (cell.type == CELL_ONE_IN && sign > 0) {
        Ratio reciprocal = {ratio_bottom(ratio), ratio.top};
        precision = trimmed(precision, reciprocal, 0);
        write_rounded(text, reciprocal, precision.decimals, precision.significant);
    }
}

const char *error_text(Arena *arena, double error) {
    if (!isfinite(error) || error <= 0) {
        return error == 0 ? "0" : "∞";
    }
    double unit = pow(10, fmax(floor(log10(error)) - (ERROR_DIGITS - 1), -300));
    Buffer text = {0};
    Ratio rounded = ratio_from_double(arena, fmin(ceil(error / unit - 1e-9) * unit, 1e308));
    if (unit < 1e-6) {
        write_scientific(&text, rounded, ERROR_DIGITS);
    } else {
        write_rounded(&text, rounded, 0, ERROR_DIGITS);
    }
    return buffer_finish(&text, arena);
}

// An estimate shows no digit far below its error, and hides the error only where that is far
// below its last digit.
static CellWords estimate_words(Arena *arena, const ReportOptions *options, Cell cell) {
    const char *unit = cell.type == CELL_PERCENT ? "%" : "";
    double value = cell.type == CELL_PERCENT ? 100 * cell.value : cell.value;
    double error = cell.type == CELL_PERCENT ? 100 * cell.error : cell.error;
    if (!isfinite(value)) {
        return (CellWords){"", NULL};
    }
    Precision precision = precision_of(options, cell.type);
    // All that is known of it is that it is far too small to show.
    double least = pow(10, -fmax(precision.decimals, 1));
    if (cell.method == FIGURE_NUMERIC && fabs(value) < 100 * error &&
        fabs(value) + error < least / 20) {
        Buffer bound = {0};
        buffer_add(&bound, cell.type == CELL_PERCENT && !cell.has_sign ? "<" : ROUGHLY);
        write_fixed(&bound, ratio_from_double(arena, bound.text[0] == '<' ? least : 0),
                    (int)fmax(precision.decimals, 1));
        buffer_add(&bound, unit);
        return (CellWords){buffer_finish(&bound, arena), NULL};
    }
    double size = fmax(fabs(value), error);
    double decimals = precision.decimals;
    if (size > 0 && isfinite(size)) {
        decimals = fmax(decimals, precision.significant - 1 - floor(log10(size)));
    }
    bool shows_error = cell.method == FIGURE_SIMULATED || error > 0.05 * pow(10, -decimals);
    if (shows_error && error > 0) {
        double known = fmax(0, ERROR_DIGITS - 1 - floor(log10(error)));
        decimals = options->has_digits ? fmin(decimals, known) : fmin(decimals + 2, known);
    }

    Buffer text = {0};
    buffer_add(&text, cell.has_sign && value > 0 ? ROUGHLY "+" : ROUGHLY);
    if (!shows_error || fabs(value) > 1e15) {
        write_rounded(&text, ratio_from_double(arena, value), precision.decimals,
                      precision.significant);
    } else if (size < 1e-7 && fabs(value) > error / 100) {
        write_scientific(&text, ratio_from_double(arena, value), SIGNIFICANT_DIGITS);
    } else {
        write_fixed(&text, ratio_from_double(arena, value), size < 1e-7 ? 0 : (int)decimals);
    }
    buffer_add(&text, unit);
    return (CellWords){buffer_finish(&text, arena),
                       shows_error ? arena_format(arena, "±%s%s", error_text(arena, error), unit)
                                   : NULL};
}

static CellWords word_cell(Arena *arena, const ReportOptions *options, Cell cell, bool trim) {
    if (cell.type == CELL_EMPTY) {
        return (CellWords){"", NULL};
    }
    if (cell.type == CELL_BOXES) {
        Buffer boxes = {0};
        for (int64_t i = 0; i < cell.count; i++) {
            buffer_add(&boxes, i > 0 && i % 5 == 0 ? " □" : "□");
        }
        return (CellWords){cell.count == 0 ? "" : buffer_finish(&boxes, arena), NULL};
    }
    if (!cell_is_number(cell)) {
        return (CellWords){cell.type == CELL_DICE ? cell.dice->text : cell.text, NULL};
    }
    if (cell.type == CELL_COUNT) {
        const char *sign = cell.has_sign && cell.count > 0 ? "+" : "";
        return (CellWords){arena_format(arena, "%s%s", sign, count_text(arena, cell.count)), NULL};
    }
    if (cell.method != FIGURE_EXACT) {
        return estimate_words(arena, options, cell);
    }
    Buffer text = {0};
    write_ratio(&text, options, cell, trim);
    return (CellWords){buffer_finish(&text, arena), NULL};
}

CellWords cell_words(Arena *arena, const ReportOptions *options, Cell cell) {
    return word_cell(arena, options, cell, false);
}

const char *with_method(Arena *arena, const ReportOptions *options, const char *text,
                        FigureMethod method) {
    Message message = method == FIGURE_NUMERIC ? MSG_IS_NUMERIC : MSG_IS_SIMULATED;
    return method == FIGURE_EXACT
               ? text
               : phrase_words(arena, options->language, PHRASE(arena, message, text));
}

const char *cell_phrase(Arena *arena, const ReportOptions *options, Cell cell) {
    CellWords words = word_cell(arena, options, cell, true);
    const char *estimate =
        words.error == NULL ? words.text : arena_format(arena, "%s %s", words.text, words.error);
    return with_method(arena, options, estimate, cell.method);
}
