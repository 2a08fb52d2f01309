// Reduces and prints many fractions that share their bottoms, far faster than one at a time.
#ifndef GAMECALC_MATH_FRACTIONS_H
#define GAMECALC_MATH_FRACTIONS_H

#include "math/number.h"

typedef struct {
    const char *text; // ends in NUL
    size_t length;
} Digits;

typedef struct {
    Digits top, bottom;             // in lowest terms; the bottom is empty if it is 1
    Digits given_top, given_bottom; // before reducing
    Digits nearest;                 // as write_double has it; empty past the range of a double
} Printed;

typedef struct Fractions Fractions;

// It lasts as long as its arena, where all that it prints lies too.
NEVER_NULL Fractions *fractions_new(Arena *arena);
// The ratio's parts must last as long as `fractions`. Equal parts give the same answer, at once.
NEVER_NULL const Printed *fractions_print(Fractions *fractions, Ratio ratio);

// About what printing it costs, in the steps of run_spend.
uint64_t fraction_steps(Ratio ratio);
uint64_t integer_hash(mpz_srcptr integer);

#endif
