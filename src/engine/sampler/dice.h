// The sampler's dice and urns. Each thread has a Kit of its own.
#ifndef GAMECALC_ENGINE_SAMPLER_DICE_H
#define GAMECALC_ENGINE_SAMPLER_DICE_H

#include "game/evaluate.h"
#include "math/random.h"

typedef struct SampledDie SampledDie;
typedef struct SampledUrn SampledUrn;

typedef struct {
    Run *run;
    Arena arena;
    Random random;
    uint64_t rolled;    // dice and balls, so far
    uint64_t evaluated; // throws and attempts that were not remembered
    size_t memory_left; // for remembering throws
    Map dice, urns;
    ARRAY_OF(SampledUrn *) opened; // the urns that have been drawn from in this throw
    Evaluator *tester;             // for the tests of `explode` and `reroll`
} Kit;

// What a roll or a draw asks for, with its numbers worked out.
typedef struct {
    SampledDie *die; // or NULL for a draw
    SampledUrn *urn;
    int64_t count;
    int64_t sides; // of the numbered die that `die` is or is made from, if any
} Toss;

// How a toss fell. Free it with fall_free; all zeros is an empty one.
typedef struct {
    uint64_t *places; // each face's place among those of its die or urn
    Value *faces;     // instead, for dice that are exploded, rerolled or made from an expression
    size_t capacity;
    Value fault; // if toss_throw failed
    Arena arena;
} Fall;

// Works out the numbers of a NODE_ROLL or NODE_DRAW. The result is a fault if they are wrong.
Value toss_of(Kit *kit, Evaluator *evaluator, const Node *source, Toss *toss);

#define NO_KEY UINT64_MAX

// Throws each die, or draws each ball. Two falls of a toss that get the same key, other than
// NO_KEY, have the same faces.
bool toss_throw(Kit *kit, const Toss *toss, Fall *fall, uint64_t *key);
Value fall_pool(Arena *arena, const Toss *toss, const Fall *fall);
void fall_free(Fall *fall);

// urn.c

NEVER_NULL SampledUrn *urn_of(Kit *kit, const Node *draw);
NEVER_NULL const Table *urn_contents(const SampledUrn *urn);
// False if there are too few balls left.
bool urn_draw(Kit *kit, SampledUrn *urn, uint64_t *places, size_t count);
// Puts all the balls back, for the next throw.
void urns_refill(Kit *kit);

// A table's weights, scaled to whole numbers.
NEVER_NULL const Chooser *chooser_of_table(Arena *arena, const Table *weights);

#endif
