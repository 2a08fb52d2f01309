// The choices of a solved play: to advise on, and to make while it is really played.
#ifndef GAMECALC_PLAY_ADVICE_H
#define GAMECALC_PLAY_ADVICE_H

#include "game/game.h"
#include "math/figure.h"

// Leaves `*adviser` NULL if no choice of the game is made for the best. False, having said why, if
// the play cannot be solved.
bool find_adviser(Run *run, Arena *arena, const Game *game, const Adviser **adviser);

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
    const Figure *worths; // to the aim, after each option
} Advice;

// False to stop, having said why.
typedef bool AdviceVisitor(void *context, const Advice *advice);

// Of a game with an aim, in no order. What lasts, lasts as long as the run.
bool visit_choices(Run *run, const Game *game, WantedValues wanted, AdviceVisitor *visit,
                   void *context);

#endif
