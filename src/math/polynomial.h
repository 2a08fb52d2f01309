// Products and powers of polynomials whose coefficients are large whole numbers, none negative.
// A die is such a polynomial, with a term weight * x^face for each face. The sum of two dice is
// then their product, and the sum of n alike is a power: 2d2 is (x + x^2)^2 = x^2 + 2 x^3 + x^4.
#ifndef GAMECALC_MATH_POLYNOMIAL_H
#define GAMECALC_MATH_POLYNOMIAL_H

#include "base/run.h"

typedef struct {
    size_t count;
    mpz_ptr coefficients; // of x^0, x^1, and so on
} Polynomial;

static inline Polynomial polynomial_new(Arena *arena, size_t count) {
    return (Polynomial){count, arena_integers(arena, count)};
}

// Nothing here checks a limit before it starts: ask for the cost, and then decide.
typedef struct {
    double steps, bytes;
    bool packs; // Kronecker substitution is the cheaper method
} PolynomialCost;

PolynomialCost polynomial_product_cost(Polynomial a, Polynomial b);
// The result is incomplete if the run has stopped.
Polynomial polynomial_product(Run *run, Arena *arena, Polynomial a, Polynomial b);

// P^n, not yet worked out. P is given by its terms, so its exponents can be of any size.
typedef struct {
    Run *run;
    Arena *arena;
    size_t count;
    mpz_srcptr exponents;    // ascending from 0
    mpz_srcptr coefficients; // each above 0
    mpz_srcptr sum;          // of the coefficients
    unsigned long n;         // at least 1
    mpz_ptr packed;          // all of P^n, once Kronecker substitution has found it
} PolynomialPower;

// The first coefficient of `base` must not be 0.
PolynomialPower polynomial_power(Run *run, Arena *arena, Polynomial base, unsigned long n);
// Enough limbs for any coefficient of P^n.
double power_limbs(const PolynomialPower *power);

// A *reach* is the highest exponent that the caller needs. This counts the terms of P within it.
size_t power_base_within(const PolynomialPower *power, mpz_srcptr reach);
PolynomialCost power_cost(const PolynomialPower *power, mpz_srcptr reach);

typedef struct {
    mpz_t exponent, coefficient;
} PowerTerm;

// Gives the terms of P^n up to `reach` in ascending order, holding only as many as it needs.
typedef struct PowerIterator PowerIterator;
NEVER_NULL PowerIterator *power_iterate(PolynomialPower *power, Arena *arena, mpz_srcptr reach);
// The term lasts until the next call. NULL after the last, or if the run has stopped.
const PowerTerm *power_next(PowerIterator *iterator);

// These two need a degree that fits a size_t.
static inline size_t power_degree(const PolynomialPower *power) {
    return mpz_get_ui(&power->exponents[power->count - 1]) * power->n;
}
// All of P^n. It is incomplete if the run has stopped.
Polynomial power_expand(PolynomialPower *power);

#endif
