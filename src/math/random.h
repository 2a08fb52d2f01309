// Random numbers for simulation: Blackman and Vigna's xoshiro256++, seeded by SplitMix64. Only
// whole numbers are used, so a seed gives the same results on every machine, and no way of
// sampling here has any bias.
#ifndef GAMECALC_MATH_RANDOM_H
#define GAMECALC_MATH_RANDOM_H

#include "base/arena.h"

typedef struct {
    uint64_t state[4];
} Random;

// A stream of its own for each block of a job, so that it does not matter which thread does which.
Random random_stream(uint64_t seed, uint64_t block);

// A seed from the system: short enough to type again, and to survive as a JSON number.
uint64_t random_fresh_seed(void);

static inline uint64_t random_rotate(uint64_t word, unsigned bits) {
    return (word << bits) | (word >> (64 - bits));
}

static inline uint64_t random_next(Random *random) {
    uint64_t *state = random->state;
    uint64_t result = random_rotate(state[0] + state[3], 23) + state[0];
    uint64_t shifted = state[1] << 17;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = random_rotate(state[3], 45);
    return result;
}

// From 0 to bound - 1, for a bound of at least 1, by Lemire's multiplication and rejection.
static inline uint64_t random_below(Random *random, uint64_t bound) {
    __uint128_t product = (__uint128_t)random_next(random) * bound;
    if (__builtin_expect((uint64_t)product < bound, 0)) {
        uint64_t surplus = -bound % bound;
        while ((uint64_t)product < surplus) {
            product = (__uint128_t)random_next(random) * bound;
        }
    }
    return (uint64_t)(product >> 64);
}

// Many of them, taking several from each word.
void random_fill_below(Random *random, uint64_t bound, uint64_t *numbers, size_t count);

// One below a bound of any size. `result` is not `bound`.
void random_integer_below(Random *random, mpz_ptr result, mpz_srcptr bound);

// Picks an index with a chance in proportion to its weight, in constant time on average. It never
// changes, so threads may share one.
typedef struct {
    size_t count;
    mpz_srcptr sums;       // of the weights up to each, itself included
    const uint64_t *ends;  // each sum as a share of 2^64, rounded down; the whole is UINT64_MAX
    const uint32_t *hints; // by a word's top bits, the first index that it could pick
    unsigned hint_shift;
} Chooser;

// The weights are whole, of any size, at least 0 and not all 0. They are copied.
NEVER_NULL const Chooser *chooser_new(Arena *arena, const mpz_srcptr *weights, size_t count);

// For a word that falls on an end, so that further digits must decide.
size_t chooser_break_tie(const Chooser *chooser, Random *random, uint64_t word, size_t first);

static inline size_t chooser_pick(const Chooser *chooser, Random *random) {
    uint64_t word = random_next(random);
    size_t index = chooser->hints[word >> chooser->hint_shift];
    while (chooser->ends[index] < word) {
        index++;
    }
    if (__builtin_expect(chooser->ends[index] == word, 0)) {
        Random copy = *random; // so that the caller's state can stay in registers
        index = chooser_break_tie(chooser, &copy, word, index);
        *random = copy;
    }
    return index;
}

#endif
