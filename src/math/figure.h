// The two kinds of number that every format must present truthfully: a chance, which is always
// exact, and a figure, which says how it was found.
#ifndef GAMECALC_MATH_FIGURE_H
#define GAMECALC_MATH_FIGURE_H

#include "math/number.h"

typedef struct {
    mpz_srcptr weight, total; // the probability, not necessarily in lowest terms
    mpz_srcptr outcomes;      // how many equally likely results there are, or NULL
} Chance;

static inline Ratio chance_ratio(Chance chance) {
    return (Ratio){chance.weight, chance.total};
}

// Its share of the outcomes, or NO_RATIO.
Ratio chance_ways(Arena *arena, Chance chance);

typedef enum { FIGURE_EXACT, FIGURE_NUMERIC, FIGURE_SIMULATED } FigureMethod;

typedef struct {
    FigureMethod method;
    Ratio exact; // NO_RATIO unless the method is FIGURE_EXACT
    double value;
    double error; // 0, a bound, or half a 95% interval
} Figure;

static inline Figure figure_exact(Ratio exact) {
    return (Figure){.method = FIGURE_EXACT, .exact = exact, .value = ratio_to_double(exact)};
}

static inline Figure figure_numeric(double value, double bound) {
    return (Figure){.method = FIGURE_NUMERIC, .value = value, .error = bound};
}

static inline Figure figure_simulated(double value, double half_interval) {
    return (Figure){.method = FIGURE_SIMULATED, .value = value, .error = half_interval};
}

// "exact", "numeric" or "simulated", as JSON and CSV give it.
NEVER_NULL const char *figure_method_name(FigureMethod method);

#endif
