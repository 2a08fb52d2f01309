// A row of numbers that are all exact or all floating point, so that one algorithm serves both.
// Exact ones are numerators over one denominator, which their user picks so that every division
// comes out even. A single number is the first of a vector.
#ifndef GAMECALC_MATH_VECTOR_H
#define GAMECALC_MATH_VECTOR_H

#include "base/arena.h"

typedef struct {
    bool exact;
    union {
        mpz_ptr wholes;
        double *reals;
    };
} Vector;

static inline Vector vector_new(Arena *arena, bool exact, size_t count) {
    return exact ? (Vector){.exact = true, .wholes = arena_integers(arena, count)}
                 : (Vector){.exact = false, .reals = ARENA_ARRAY(arena, double, count)};
}

// The row from this index on.
static inline Vector vector_at(Vector row, size_t index) {
    if (row.exact) {
        row.wholes += index;
    } else {
        row.reals += index;
    }
    return row;
}

static inline void vector_clear(Vector row, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (row.exact) {
            mpz_set_ui(&row.wholes[i], 0);
        } else {
            row.reals[i] = 0;
        }
    }
}

// To whichever of the two suits it.
static inline void vector_set_first(Vector row, mpz_srcptr whole, double real) {
    if (row.exact) {
        mpz_set(row.wholes, whole);
    } else {
        row.reals[0] = real;
    }
}

static inline void vector_add(Vector to, Vector from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (to.exact) {
            mpz_add(&to.wholes[i], &to.wholes[i], &from.wholes[i]);
        } else {
            to.reals[i] += from.reals[i];
        }
    }
}

// Adds all of `from` to the first of `sum`.
static inline void vector_add_up(Vector sum, Vector from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        vector_add(sum, vector_at(from, i), 1);
    }
}

// Adds each of `from` times the first of `factor`.
static inline void vector_add_times(Vector to, Vector from, size_t count, Vector factor) {
    for (size_t i = 0; i < count; i++) {
        if (to.exact) {
            mpz_addmul(&to.wholes[i], &from.wholes[i], factor.wholes);
        } else {
            to.reals[i] += from.reals[i] * factor.reals[0];
        }
    }
}

static inline void vector_add_multiple(Vector to, Vector from, int64_t times) {
    if (to.exact) {
        mpz_addmul_ui(to.wholes, from.wholes, (unsigned long)times);
    } else {
        to.reals[0] += from.reals[0] * (double)times;
    }
}

static inline bool vector_first_is_zero(Vector row) {
    return row.exact ? mpz_sgn(row.wholes) == 0 : row.reals[0] == 0;
}

#endif
