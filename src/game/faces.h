// The faces that a pool can show, found by following it back to its dice and urns. Nothing is
// counted, so some of them may never come: `2d6.where(it > 4)` is given the faces 1 to 6.
#ifndef GAMECALC_GAME_FACES_H
#define GAMECALC_GAME_FACES_H

#include "game/evaluate.h"

// Every face that the pool can show is among these, unless they are open.
typedef struct {
    int64_t sides;      // the whole numbers from 1 to this are faces
    const Pool *listed; // and so are these, whose counts mean nothing; never NULL
    bool open;
} PossibleFaces;

// It remembers what it has found. Set the members that you need, and leave the rest zero.
typedef struct {
    Run *run;
    Arena *arena;
    // Follow only dice, urns and their fields: a list, an `if` or any other map is open.
    bool only_thrown;
    // Lists a die that explodes or is made from an expression, which takes counting. Such a die is
    // open if this is NULL or gives NULL.
    const Pool *(*list_die)(void *context, const Node *die);
    void *context;

    Map known;
    Evaluator *evaluator;
    size_t copied;
} FaceFinder;

// `node` is a pool, a list or a die.
NEVER_NULL const PossibleFaces *possible_faces(FaceFinder *finder, const Node *node);
bool possible_faces_include(const PossibleFaces *faces, Value face);

#endif
