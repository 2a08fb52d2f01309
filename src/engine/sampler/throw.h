// One throw after another, of a game or of a die made from an expression.
#ifndef GAMECALC_ENGINE_SAMPLER_THROW_H
#define GAMECALC_ENGINE_SAMPLER_THROW_H

#include "engine/engine.h"
#include "engine/sampler/dice.h"

enum { STEPS_PER_ATTEMPT = 5 }; // at a `given` or an `until`, apart from its dice

typedef struct {
    const Value *values; // of the nodes; or just one fault; or NULL if `given` discards the throw
    bool failed;
    bool cached;   // The same result will be given again. If not, it lasts until the next throw.
    int64_t times; // The caller counts the throws of a cached result here.
} ThrowResult;

typedef struct Thrower Thrower;

// With a game, its urns are refilled and its requirements and `given` applied. A thrower lasts as
// long as the sampler.
NEVER_NULL Thrower *thrower_new(Sampler *sampler, const Game *game, const Node *const *nodes,
                                size_t count);

NEVER_NULL ThrowResult *thrower_throw(Thrower *thrower);

// For the steps of a play: a node on fresh dice, without the cache. It lasts until the next call.
Value thrower_evaluate(Thrower *thrower, const Node *node, const Value *parameters);
// That of a game with a play, or NULL.
const struct Playing *thrower_playing(const Thrower *thrower);

// The dice of a game's newest throw, if its result is one that has not been given before. With
// `whole`, the pools that nothing has read are thrown now.
NEVER_NULL const Example *thrower_example(Thrower *thrower, Arena *arena, bool whole);

// Whether to stop waiting for a `given` or an `until`, after so many attempts and dice.
static inline bool too_many_attempts(uint64_t attempts, uint64_t rolled) {
    enum { DICE_PER_ATTEMPT = 100, FEWEST_ATTEMPTS = 100 };
    return attempts >= LIMIT_ATTEMPTS ||
           (attempts >= FEWEST_ATTEMPTS && rolled / DICE_PER_ATTEMPT >= LIMIT_ATTEMPTS);
}

#endif
