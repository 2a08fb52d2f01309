// Arithmetic on figures. A result has the weaker method of its operands, and an error that covers
// theirs and its own rounding. Exact figures are in lowest terms and lie in the arena.
#ifndef GAMECALC_MATH_FIGURE_ARITHMETIC_H
#define GAMECALC_MATH_FIGURE_ARITHMETIC_H

#include "math/figure.h"

#include <math.h>

// A figure that no method has found. Arithmetic passes it on.
#define NO_FIGURE ((Figure){.method = FIGURE_SIMULATED, .value = NAN})

static inline bool figure_is_known(Figure figure) {
    return !isnan(figure.value);
}

static inline bool figure_is_exactly(Figure figure, int whole) {
    return figure.method == FIGURE_EXACT && mpz_cmp_ui(ratio_bottom(figure.exact), 1) == 0 &&
           mpz_cmp_si(figure.exact.top, whole) == 0;
}

// Keeps the one with the better method, or else the smaller error.
void figure_improve(Figure *figure, Figure candidate);

Figure figure_of_ratio(Arena *arena, mpz_srcptr top, mpz_srcptr bottom);
Figure figure_of_rational(Arena *arena, mpq_srcptr rational);
Figure figure_of_whole(Arena *arena, int64_t whole);

Figure figure_plus(Arena *arena, Figure a, Figure b);
Figure figure_minus(Arena *arena, Figure a, Figure b);
Figure figure_times(Arena *arena, Figure a, Figure b);
// NO_FIGURE if `b` may be 0.
Figure figure_over(Arena *arena, Figure a, Figure b);
Figure figure_square_root(Arena *arena, Figure square);

// Of at least one figure. It is numeric where the exact fraction would be too long to be of use.
Figure figure_sum(Arena *arena, const Figure *figures, size_t count);

// Moves an estimate of something that lies between 0 and `most` into that range.
Figure figure_within(Figure figure, double most);

#endif
