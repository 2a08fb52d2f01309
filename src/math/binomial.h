// What a count of successes in independent trials says about their chance. Both answers come from
// the binomial distribution itself, so they hold however rare the success.
#ifndef GAMECALC_MATH_BINOMIAL_H
#define GAMECALC_MATH_BINOMIAL_H

#include <stdint.h>

typedef struct {
    double low, high;
} BinomialInterval;

// The Clopper-Pearson interval, which holds the true chance at least 95 times in 100. Its ends are
// rounded outwards, to hide the last digits in which machines differ.
BinomialInterval binomial_interval(int64_t count, int64_t trials);

// At least the chance of a count this far from what is expected: twice the nearer tail, or 1.
// `miss` is 1 - `chance`, given apart because either may be tiny.
double binomial_surprise(int64_t count, int64_t trials, double chance, double miss);

#endif
