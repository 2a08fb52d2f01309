// Finds every position of a play, and the moves between them.
#ifndef GAMECALC_PLAY_MOVES_EXPLORE_H
#define GAMECALC_PLAY_MOVES_EXPLORE_H

#include "play/moves/stepper.h"

// The positions from `next` up to `end` were first found from a batch with `position` in
// it, and wait their turn.
typedef struct {
    uint32_t position, next, end;
} ExplorerFrame;

typedef struct {
    Stepper *stepper;
    bool with_passed_over;
    Keys *keys; // of the chain's positions; the start's is no real one
    Chain chain;
    size_t first_choice; // a position, or NOT_FOUND
    bool has_both_players;
    ARRAY_OF(ExplorerFrame) path;
    size_t next_look; // for a track that grows for ever
} Explorer;

// All lies in `arena`. For `with_passed_over`, see stepper_expand.
NEVER_NULL Explorer *explorer_new(Arena *arena, Stepper *stepper, bool with_passed_over);

// Goes on until it is complete or has more than so many moves. False, having said why, at a fault
// or a limit.
bool explore(Explorer *explorer, size_t most_moves);

static inline bool is_explored(const Explorer *explorer) {
    return explorer->chain.positions.count > 0 && explorer->path.count == 0;
}

#endif
