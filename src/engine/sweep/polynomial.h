// Polynomials with large whole coefficients: the weights of a count's values, lowest first.
#ifndef GAMECALC_ENGINE_SWEEP_POLYNOMIAL_H
#define GAMECALC_ENGINE_SWEEP_POLYNOMIAL_H

#include "engine/counting/job.h"

typedef struct {
    size_t count;
    mpz_ptr terms;
} Series;

Series series_new(Arena *arena, size_t count);

// The first `wanted` terms of a power. The base's first and last terms are not 0.
typedef struct {
    Series base;
    unsigned long exponent;
    size_t wanted;
    void (*each)(void *context, size_t index, mpz_srcptr term); // or NULL to keep them
    void *context;
} Raising;

// Each is false past a limit.
bool series_raise(CountingJob *job, const Node *culprit, Arena *arena, const Raising *raising,
                  Series *power);
bool series_multiply(CountingJob *job, const Node *culprit, Arena *arena, Series a, Series b,
                     Series *product);

#endif
