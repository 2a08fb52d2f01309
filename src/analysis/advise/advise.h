// `gamecalc advise`: the positions at a choice, each in full or all in short.
#ifndef GAMECALC_ANALYSIS_ADVISE_ADVISE_H
#define GAMECALC_ANALYSIS_ADVISE_ADVISE_H

#include "analysis/odds/odds.h"
#include "play/advice.h"

// Of some losses, leaving out any that is nothing. Both are 0 if all are.
typedef struct {
    double least, most;
} LossRange;

static inline void widen_losses(LossRange *range, LossRange other) {
    bool is_lower = range->least == 0 || (other.least > 0 && other.least < range->least);
    *range = (LossRange){is_lower ? other.least : range->least, fmax(range->most, other.most)};
}

typedef struct {
    const ChoicePlace *place;
    const Value *values;
    unsigned player;
    Value best;
    LossRange mistakes, by_strategy;
    bool is_ruled, is_forced; // by a strategy; by having one option
    const Advice *in_full;    // or NULL
} AdvisedPosition;

// wanted.c
// Reads "total=19 dice=25533 score=[0, 0]". False, having reported wrong usage, if it cannot.
bool read_wanted_values(Run *run, Arena *arena, const Play *play, const char *typed,
                        WantedValues *wanted);

// in_short.c
// Of positions with one place and one player.
void tell_in_short(Run *run, Report *report, const Game *game, const AdvisedPosition *positions,
                   size_t count);

// As people and JSON see it.
NEVER_NULL const char *shown_text(Arena *arena, const Variable *variable, Value value);

#endif
