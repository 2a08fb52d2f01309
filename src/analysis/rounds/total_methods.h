// The two ways to the total of many rounds, for total.c. Both see a round as a polynomial, with a
// term weight * x^exponent for each result, and ask about K, the sum of the rounds' exponents.
// Neither looks at values of K past `reach`.
#ifndef GAMECALC_ANALYSIS_ROUNDS_TOTAL_METHODS_H
#define GAMECALC_ANALYSIS_ROUNDS_TOTAL_METHODS_H

#include "analysis/rounds/total.h"

typedef struct {
    size_t count;
    mpz_srcptr exponents; // ascending from 0
    mpz_srcptr weights;   // each above 0
    mpz_srcptr total;     // of the weights
    mpz_srcptr rounds;
} Polynomial;

// The chances that the points stand for, in twentieths.
enum { TWENTIETHS = 20 };
static const unsigned POINT_TWENTIETHS[POINT_COUNT] = {1, 10, 19};

// How many terms have an exponent of at most `reach`.
size_t polynomial_terms_within(const Polynomial *polynomial, mpz_srcptr reach);

// Exactly: total_power.c.

typedef struct {
    Polynomial polynomial;
    Run *run;
    Arena *arena;
    mpz_srcptr packed; // the whole power, once Kronecker substitution has found it
} Power;

// In nanoseconds; infinite if the numbers are too long or do not fit in memory.
double power_cost(const Power *power, mpz_srcptr reach, size_t fractions);

// For ascending cuts, the chance that K is at most each.
bool power_at_most(Power *power, mpz_srcptr cuts, size_t count, Bounds *chances);

// The least K at which that chance reaches each point's, or with `strict` passes it.
bool power_points(Power *power, mpz_srcptr reach, bool strict, Bounds points[POINT_COUNT]);

// Between bounds: total_spectrum.c.

// K is at most this with a chance above 95%.
NEVER_NULL mpz_srcptr polynomial_likely_reach(Arena *arena, const Polynomial *polynomial);

typedef struct Spectrum Spectrum;

// More waves give closer bounds. NULL if the run has stopped.
const Spectrum *spectrum_new(Run *run, Arena *arena, const Polynomial *polynomial, mpz_srcptr reach,
                             size_t most_waves);
Bounds spectrum_at_most(const Spectrum *spectrum, Arena *arena, mpz_srcptr cut);
// Bounds that hold for a point whether it is strict or not.
Bounds spectrum_point(const Spectrum *spectrum, Arena *arena, unsigned twentieths);

#endif
