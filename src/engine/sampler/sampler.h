// Really throws a game's dice, many times, and tallies what some expressions come to. It shares
// the evaluator with the counting and none of its mathematics, so each is a check on the other.
#ifndef GAMECALC_ENGINE_SAMPLER_SAMPLER_H
#define GAMECALC_ENGINE_SAMPLER_SAMPLER_H

#include "engine/engine.h"

typedef struct {
    const Game *game;
    const Node *const *nodes;
    size_t count;
    int64_t throws; // that `given` keeps
    uint64_t seed;
    const Adviser *adviser; // or NULL; with one, a single thread plays
} SampleRequest;

typedef struct {
    Value value;
    int64_t count;
} ValueCount;

// What one expression came to.
typedef struct {
    size_t count;             // 0 if there were more different values than LIMIT_TALLY allows
    const ValueCount *values; // ascending by value

    // Of numbers only; else NULL and 0. The mean and the variance are those of the throws made.
    mpq_srcptr mean, variance;
    int64_t above_zero, below_zero;
} Observed;

typedef struct {
    const Observed *observed; // one for each of the request's nodes
    int64_t discarded;        // by `given`
    const Example *example;   // the throw, if there was just one
    Story story;              // and of a play, how it went
} Sample;

// The result depends on the request alone: not on the machine, nor on the number of threads. NULL,
// having said why, if a throw reaches a fault or the job is past a limit.
const Sample *sampler_run(Run *run, Arena *arena, const SampleRequest *request);

// The most throws, a power of ten up to `request->throws`, that take some seconds or less.
// It goes by the counted steps of a few throws, so it too is the same everywhere.
int64_t sampler_affordable_throws(Run *run, const SampleRequest *request);

#endif
