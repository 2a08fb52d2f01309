// Proven bounds on the index K of a total, for when it costs too much to count. See total.c.
#ifndef GAMECALC_ANALYSIS_ROUNDS_TOTAL_SPECTRUM_H
#define GAMECALC_ANALYSIS_ROUNDS_TOTAL_SPECTRUM_H

#include "analysis/rounds/total.h"
#include "math/polynomial.h"

// K is at most this with a chance above 95%.
NEVER_NULL mpz_srcptr spectrum_likely_reach(const PolynomialPower *power);

typedef struct Spectrum Spectrum;

// It serves for cuts up to `reach`. More waves give closer bounds. NULL if the run has stopped.
const Spectrum *spectrum_new(const PolynomialPower *power, mpz_srcptr reach, size_t most_waves);
// The chance that K is at most the cut.
Bounds spectrum_at_most(const Spectrum *spectrum, Arena *arena, mpz_srcptr cut);
// The least cut at which that chance reaches the percentage, and also the least where it passes it.
Bounds spectrum_point(const Spectrum *spectrum, unsigned percent);

#endif
