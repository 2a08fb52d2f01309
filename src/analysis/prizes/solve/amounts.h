// A row of numbers that are all exact or all floating point, so that one algorithm serves both.
// Exact amounts are whole numbers of some small unit, which their user picks so that every division
// comes out even.
#ifndef GAMECALC_ANALYSIS_PRIZES_SOLVE_AMOUNTS_H
#define GAMECALC_ANALYSIS_PRIZES_SOLVE_AMOUNTS_H

#include "base/arena.h"

typedef struct {
    bool exact;
    union {
        mpz_ptr wholes;
        double *reals;
    };
} Amounts;

static inline Amounts amounts_new(Arena *arena, bool exact, size_t count) {
    return exact ? (Amounts){.exact = true, .wholes = arena_integers(arena, count)}
                 : (Amounts){.exact = false, .reals = ARENA_ARRAY(arena, double, count)};
}

// The row from this index on.
static inline Amounts amounts_at(Amounts row, size_t index) {
    if (row.exact) {
        row.wholes += index;
    } else {
        row.reals += index;
    }
    return row;
}

static inline void amounts_clear(Amounts row, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (row.exact) {
            mpz_set_ui(&row.wholes[i], 0);
        } else {
            row.reals[i] = 0;
        }
    }
}

static inline void amounts_add(Amounts to, Amounts from, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (to.exact) {
            mpz_add(&to.wholes[i], &to.wholes[i], &from.wholes[i]);
        } else {
            to.reals[i] += from.reals[i];
        }
    }
}

// Adds each of `from` times the first of `factor`.
static inline void amounts_add_times(Amounts to, Amounts from, size_t count, Amounts factor) {
    for (size_t i = 0; i < count; i++) {
        if (to.exact) {
            mpz_addmul(&to.wholes[i], &from.wholes[i], factor.wholes);
        } else {
            to.reals[i] += from.reals[i] * factor.reals[0];
        }
    }
}

static inline void amount_add_multiple(Amounts to, Amounts from, int64_t times) {
    if (to.exact) {
        mpz_addmul_ui(to.wholes, from.wholes, (unsigned long)times);
    } else {
        to.reals[0] += from.reals[0] * (double)times;
    }
}

static inline bool amount_is_zero(Amounts amount) {
    return amount.exact ? mpz_sgn(amount.wholes) == 0 : amount.reals[0] == 0;
}

#endif
