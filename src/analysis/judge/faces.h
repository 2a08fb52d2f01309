// The faces that a pool can show, and a throw of them as somebody types it.
#ifndef GAMECALC_ANALYSIS_JUDGE_FACES_H
#define GAMECALC_ANALYSIS_JUDGE_FACES_H

#include "base/run.h"
#include "game/game.h"

// Every face that the pool can show is among these, unless they are open.
typedef struct {
    int64_t sides; // the whole numbers from 1 to this are faces
    ARRAY_OF(Value) listed;
    bool open;
} Faces;

Faces faces_of(Run *run, Arena *arena, const Game *game, const Node *pool);

// Reads "4 4 4 4 1 1", "444411", "red*5 blue*7" or "14S (rank: 13, suit: H)" as a throw of the
// game's pool. NULL, having reported wrong usage, unless it has the right number of known faces.
const Pool *read_throw(Run *run, Arena *arena, const Game *game, const Faces *faces,
                       const char *typed);

#endif
