// A throw as somebody types it.
#ifndef GAMECALC_ANALYSIS_JUDGE_TYPED_THROW_H
#define GAMECALC_ANALYSIS_JUDGE_TYPED_THROW_H

#include "game/faces.h"
#include "game/game.h"

// Reads "4 4 4 4 1 1", "444411", "red*5 blue*7" or "14S (rank: 13, suit: H)" as a throw of the
// pool. NULL, having reported wrong usage, unless it has the right number of known faces.
const Pool *read_throw(Run *run, Arena *arena, const Item *pool, const PossibleFaces *faces,
                       const char *typed);

// Whether the first words of a folded text are faces.
bool opens_throw(Run *run, Arena *arena, const PossibleFaces *faces, const char *typed);
// Chinese lists are typed with 、 between their items.
NEVER_NULL const char *with_plain_commas(Arena *arena, const char *typed);

// The throw, short enough for a sentence.
Phrase throw_phrase(Arena *arena, const Pool *pool);

#endif
