// The throws that two games put in categories of different labels.
#ifndef GAMECALC_ANALYSIS_COMPARE_MOVES_H
#define GAMECALC_ANALYSIS_COMPARE_MOVES_H

#include "engine/engine.h"
#include "math/figure.h"

typedef struct {
    size_t from, to; // categories of the first game, and of the other
    Chance chance;
    const Example *example; // or NULL
} CategoryMove;

typedef enum {
    MOVES_COUNTED,
    MOVES_NO_CATEGORIES,
    MOVES_OTHER_THROW, // the games differ in their pools or in what is given
    MOVES_OTHER_DICE,  // a category reads dice outside the pools
    MOVES_TOO_LARGE,
} MovesStatus;

typedef struct {
    MovesStatus status;
    ARRAY_OF(CategoryMove) moves; // by `from`, and then by `to`
    Chance moved;                 // their sum
} CategoryMoves;

// Both games' categories must have been counted without a fault. False if the run must stop.
bool count_moves(Run *run, Arena *arena, const Game *first, const Game *other,
                 CategoryMoves *moves);

#endif
