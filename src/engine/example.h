// From a witness to a throw that people can read.
#ifndef GAMECALC_ENGINE_EXAMPLE_H
#define GAMECALC_ENGINE_EXAMPLE_H

#include "engine/counting/tally.h"
#include "engine/engine.h"
#include "game/evaluate.h"

// Plays witnesses back on a game's own nodes.
typedef struct Replay Replay;

NEVER_NULL Replay *replay_new(Run *run, Arena *arena, const Game *game, const Value *parameters);
// The example lies in `arena`.
NEVER_NULL const Example *replay_example(Replay *replay, Arena *arena, const Witness *witness);
// A node's value on the last example; a FAULT_PENDING if the witness does not say.
Value replay_value(Replay *replay, const Node *node);

#endif
