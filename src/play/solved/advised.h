// A position at a choice, as it is asked for and as it is told.
#ifndef GAMECALC_PLAY_SOLVED_ADVISED_H
#define GAMECALC_PLAY_SOLVED_ADVISED_H

#include "game/game.h"
#include "math/figure.h"

// Wanted of every variable of this name.
typedef struct {
    const char *name;
    ARRAY_OF(Value) readings; // what was typed can be read in several ways; a number comes first
} WantedValue;

typedef ARRAY_OF(WantedValue) WantedValues;

// A `choose`, and the variables that make its positions.
typedef struct {
    Span span;
    const Variable *chosen;
    ARRAY_OF(Variable) variables; // where two have one name, the earlier is named with its line
} ChoicePlace;

// One position. It lasts only for the visit, but for the place and what the values point to.
typedef struct {
    const ChoicePlace *place;
    const Value *values; // for the place's variables
    unsigned player;
    bool is_ruled; // a strategy decides here
    size_t count, best;
    const Value *options;
    const Figure *worths; // to the aim, after each option; and then by the strategy, if any
} Advice;

// False to stop, having said why.
typedef bool AdviceVisitor(void *context, const Advice *advice);

#endif
