// A node without dice, compiled to work on codes. Small numbers, conditions and the elements of a
// list are worked out in place. Anything else goes to the evaluator, and its result is remembered
// by the codes of what it read: `points(box, dice)` is worked out once for each box and hand.
#ifndef GAMECALC_PLAY_MOVES_FORMULA_H
#define GAMECALC_PLAY_MOVES_FORMULA_H

#include "play/moves/codes.h"
#include "play/moves/program.h"

typedef struct {
    Program *program;
    Codes *codes;
    Code *variables; // what the formulas read
    Evaluator *evaluator;
    Map compiled, sizes;
} Formulas;

typedef struct Formula Formula;
typedef Code FormulaFunction(Formulas *formulas, const Formula *formula);

struct Formula {
    const Code *cell; // of a constant or a variable
    bool is_constant;
    Code undecided; // of an `and`, true; of an `or`, false
    FormulaFunction *function;
    size_t count;
    const Formula *const *parts;
    const Code *cells[2]; // of the first two parts, nearer to hand
    struct FormulaMemo *memo;
};

NEVER_NULL Formulas *formulas_new(Program *program);
// NULL for NULL.
const Formula *formula_of(Formulas *formulas, const Node *node);

static inline Code formula_value(Formulas *formulas, const Formula *formula) {
    return formula->cell != NULL ? *formula->cell : formula->function(formulas, formula);
}

#endif
