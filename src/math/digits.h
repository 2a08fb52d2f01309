// The decimal digits of many large integers.
#ifndef GAMECALC_MATH_DIGITS_H
#define GAMECALC_MATH_DIGITS_H

#include "base/arena.h"

typedef struct {
    const char *text; // ends in NUL
    size_t length;
} Digits;

typedef struct Converter Converter;

// It lasts as long as its arena, where the digits lie too.
NEVER_NULL Converter *converter_new(Arena *arena);
Digits converter_digits(Converter *converter, mpz_srcptr integer);
// Of the integer, and of its quotient by a positive factor of it.
void converter_digits_and_quotient(Converter *converter, mpz_srcptr integer, mpz_srcptr factor,
                                   Digits *digits, Digits *quotient);

#endif
