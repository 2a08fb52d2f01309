// The cells of a report's tables. A cell says what it holds, and each format decides how it looks.
#ifndef GAMECALC_REPORT_CELL_H
#define GAMECALC_REPORT_CELL_H

#include "math/figure.h"

#include <math.h>

typedef enum {
    CELL_EMPTY,
    CELL_TEXT,
    CELL_CODE, // words of the rule language
    CELL_DICE,
    CELL_BOXES, // `count` boxes to tick
    CELL_PART,  // see report_part; its text is the heading or NULL, and its gloss the key
    // The rest stand to the right of their column.
    CELL_RANGE,   // words for a range of numbers: "10 to 19"
    CELL_NUMERAL, // a number that is already written
    CELL_COUNT,
    // These hold a Ratio, or an estimate.
    CELL_EXACT,    // rounded only if too long to read: 46,656, 0.88, 1/3
    CELL_DECIMAL,  // rounded: -1.69
    CELL_FRACTION, // a probability in lowest terms; left out if too long to read
    CELL_PERCENT,  // a probability: 48.707%, or "never"
    CELL_ONE_IN,   // a probability, as its reciprocal
    CELL_BAR,      // a probability, drawn against the column's largest
} CellType;

typedef enum {
    MARK_NONE,
    MARK_UP,      // it differs from what it is compared with, and is higher
    MARK_DOWN,    // or lower
    MARK_CHANGED, // or just different
    MARK_QUIET,   // of little interest
} CellMark;

// How JSON gives a cell's number.
typedef enum {
    CELL_JSON_EXACT,  // "725/1944"
    CELL_JSON_FIGURE, // {"value", "method", "exact", "error"}
    CELL_JSON_DOUBLE, // the nearest JSON number
} CellJson;

// The faces of one pool.
typedef struct {
    const char *name;         // or NULL
    const char *const *faces; // "" for a die that may be anything else
    size_t count;
} DiceHand;

// A throw to draw. It must lie in the report's arena.
typedef struct {
    const char *text; // for the formats that draw nothing
    ARRAY_OF(DiceHand) hands;
} DicePicture;

typedef struct {
    uint8_t type;        // a CellType
    uint8_t mark;        // a CellMark
    uint8_t method;      // a FigureMethod
    uint8_t json;        // a CellJson
    bool has_sign;       // a positive number has "+"
    bool gloss_is_spare; // text leaves it out where it does not fit beside the name
    uint8_t tint;        // from 1, in a grid where equal cells share a colour
    union {
        struct {
            const char *text, *gloss;
        };
        const DicePicture *dice;
        int64_t count;
        Ratio ratio;
        struct {
            double value, error;
        };
    };
} Cell;

#define NO_CELL ((Cell){0})

// In all of these, NULL and NO_RATIO give an empty cell.

static inline Cell cell_label(const char *name, const char *gloss) {
    return name == NULL ? NO_CELL : (Cell){.type = CELL_TEXT, .text = name, .gloss = gloss};
}

static inline Cell cell_text(const char *text) {
    return cell_label(text, NULL);
}

static inline Cell cell_range(const char *text) {
    return (Cell){.type = CELL_RANGE, .text = text};
}

static inline Cell cell_code(const char *text) {
    return text == NULL ? NO_CELL : (Cell){.type = CELL_CODE, .text = text};
}

static inline Cell cell_dice(const DicePicture *dice) {
    return dice == NULL ? NO_CELL : (Cell){.type = CELL_DICE, .dice = dice};
}

static inline Cell cell_boxes(int64_t count) {
    return (Cell){.type = CELL_BOXES, .count = count};
}

static inline Cell cell_count(int64_t count) {
    return (Cell){.type = CELL_COUNT, .count = count};
}

static inline Cell cell_ratio(CellType type, Ratio ratio) {
    return ratio.top == NULL ? NO_CELL : (Cell){.type = (uint8_t)type, .ratio = ratio};
}

static inline Cell cell_exact(Ratio number) {
    return cell_ratio(CELL_EXACT, number);
}

static inline Cell cell_decimal(Ratio number) {
    return cell_ratio(CELL_DECIMAL, number);
}

static inline Cell cell_fraction(Ratio probability) {
    return cell_ratio(CELL_FRACTION, probability);
}

static inline Cell cell_percent(Ratio probability) {
    return cell_ratio(CELL_PERCENT, probability);
}

static inline Cell cell_one_in(Ratio probability) {
    return cell_ratio(CELL_ONE_IN, probability);
}

static inline Cell cell_bar(Ratio probability) {
    return cell_ratio(CELL_BAR, probability);
}

// `type` is CELL_DECIMAL, CELL_PERCENT or CELL_BAR. Every format marks an estimate as
// one, and gives its method and error. An unknown figure, whose value is NaN, gives an empty cell.
static inline Cell cell_figure(CellType type, Figure figure) {
    if (isnan(figure.value)) {
        return NO_CELL;
    }
    if (figure.method == FIGURE_EXACT) {
        Cell cell = cell_ratio(type, figure.exact);
        cell.json = CELL_JSON_FIGURE;
        return cell;
    }
    return (Cell){.type = (uint8_t)type,
                  .method = (uint8_t)figure.method,
                  .json = CELL_JSON_FIGURE,
                  .value = figure.value,
                  .error = figure.error};
}

// The same cell, as an estimate if its ratio is right only to within an error above 0. JSON then
// has null in its place, and the figure under "estimated".
static inline Cell cell_near(Cell cell, double error) {
    if (error == 0 || cell.type < CELL_EXACT) {
        return cell;
    }
    Figure figure = figure_near(cell.ratio, error);
    bool is_reciprocal = cell.type == CELL_ONE_IN;
    if (cell.type == CELL_FRACTION || (is_reciprocal && figure.value < 2 * figure.error)) {
        return NO_CELL;
    }
    cell.type = cell.type == CELL_EXACT ? CELL_DECIMAL : cell.type;
    cell.method = FIGURE_NUMERIC;
    cell.value = is_reciprocal ? 1 / figure.value : figure.value;
    cell.error = is_reciprocal ? 2 * (figure.error * cell.value) * cell.value : figure.error;
    return cell;
}

// `type` is one of the four for a probability.
static inline Cell cell_chance(CellType type, Chance chance) {
    return cell_near(cell_ratio(type, chance_ratio(chance)), chance.error);
}

// For a ratio that only stands for its number, to more digits than a report shows, as a square root
// does. JSON gives the nearest JSON number, and not a fraction that would pass for exact.
static inline Cell cell_inexact(Cell cell) {
    cell.json = CELL_JSON_DOUBLE;
    return cell;
}

// From a variance that is right to within `error`.
static inline Cell cell_sd(Arena *arena, Ratio variance, double error) {
    Ratio sd = ratio_root(arena, variance);
    return cell_inexact(cell_near(cell_decimal(sd),
                                  error == 0 ? 0 : fmin(sqrt(error), error / ratio_to_double(sd))));
}

static inline Cell cell_marked(Cell cell, CellMark mark) {
    cell.mark = (uint8_t)mark;
    return cell;
}

// For a difference or a gain: "+1.5", and "0%" rather than "never".
static inline Cell cell_signed(Cell cell) {
    cell.has_sign = true;
    return cell;
}

#endif
