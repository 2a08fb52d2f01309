// Runs a program from one position to the next. A position is kept as a *key*: the number of its
// step, and then the codes of the variables that are live there. Play stops for one at a toss, at a
// choice and at the end; and, so that no loop runs for ever unseen, after many passes without any.
#ifndef GAMECALC_PLAY_MOVES_STEPPER_H
#define GAMECALC_PLAY_MOVES_STEPPER_H

#include "base/keys.h"
#include "chain/chain.h"
#include "play/moves/formula.h"

// What a toss can give, for one value of its key.
typedef struct {
    uint32_t count, chances; // its rows, and the first of their chances
    const Code *outputs;     // row by row
} TossTable;

typedef struct {
    size_t count;
    const Code *items;
} Options;

typedef struct {
    Run *run;
    Arena *arena;
    Program *program;
    Formulas *formulas;
    Codes *codes;
    struct CompiledStep *steps;
    size_t width; // of a key
    Chances chances;
    Keys *gains;  // each is a code for every running total
    Code *gained; // since the last position
    Keys *offers; // a step, what it chooses from, and how many
    ARRAY_OF(Options) offered;
    ARRAY_OF(uint32_t) passed_over; // by their number, the chances 1, 0, 0, ...

    // Each expansion adds its moves, until the caller empties these.
    ARRAY_OF(uint32_t) move_keys, move_gains;
    // Of the position that was last expanded.
    uint32_t kind; // as Position.chances
    uint32_t move_count;
    ARRAY_OF(Code) options; // of a choice, those that are allowed
    bool is_ruled;          // a strategy makes it, in the first move

    // Why that failed, unless the run has said so.
    Code fault;
    size_t faulty_step;
} Stepper;

NEVER_NULL Stepper *stepper_new(Program *program);

// Each fills the moves, and is false at a fault or a limit. The start has one move.
bool stepper_start(Stepper *stepper);
// With `with_passed_over`, a choice that a strategy makes also has a move of chance 0 for each
// option.
bool stepper_expand(Stepper *stepper, const uint32_t *key, bool with_passed_over);

// Gives the variables the values of a position.
void stepper_load(Stepper *stepper, const uint32_t *key);
// The key of the variables as they are, at this step.
void stepper_save(const Stepper *stepper, size_t step, uint32_t *key);

// NULL at a limit.
const TossTable *stepper_toss(Stepper *stepper, size_t index, const Code *key);
// Before `where`. `count` is ignored for a choice of one element. NULL, with `fault`, if they fail.
const Options *stepper_offer(Stepper *stepper, size_t step, Code from, Code count);

// Of all the gains so far.
NEVER_NULL const Gains *stepper_gains(const Stepper *stepper);

// "square = 11, turns = 3", of the variables as they are; or no phrase, if none has a name.
Phrase stepper_position(const Stepper *stepper, Arena *arena, size_t step);
// Reports `fault`, with the position.
void stepper_report_fault(const Stepper *stepper, Run *run);

#endif
