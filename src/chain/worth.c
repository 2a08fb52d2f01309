// What the aim is worth from each position, under one policy: the backward equations.
#include "chain/equations.h"
#include "chain/solve.h"

#include <math.h>

struct Worths {
    const Chain *chain;
    const uint32_t *unknowns;
    // Exactly: both over one bottom.
    mpz_srcptr tops, gain_tops, bottom;
    // Or numerically.
    const double *values, *errors, *gains;
};

double *nearest_doubles(Arena *arena, const mpq_srcptr *numbers, size_t count) {
    double *doubles = ARENA_ARRAY(arena, double, count);
    for (size_t i = 0; i < count; i++) {
        doubles[i] = ratio_to_double(ratio_of(numbers[i]));
    }
    return doubles;
}

static void set_over(mpz_ptr top, mpq_srcptr number, mpz_srcptr bottom) {
    mpz_divexact(top, bottom, mpq_denref(number));
    mpz_mul(top, top, mpq_numref(number));
}

static bool value_exactly(Run *run, Arena *arena, const Equations *equations, const Aim *aim,
                          Worths *worths) {
    const Chain *chain = equations->chain;
    size_t gain_count = chain->gain_amounts->count;
    mpz_ptr scale = arena_integer(arena);
    mpz_set_ui(scale, 1);
    for (size_t i = 0; i < gain_count + chain->endings.count; i++) {
        mpz_lcm(scale, scale,
                mpq_denref(i < gain_count ? aim->gains[i] : aim->endings[i - gain_count]));
        if (!run_spend(run, 50 + 10 * mpz_size(scale))) {
            return false;
        }
    }
    SharedBottom *bottom = shared_bottom_new(run, arena, scale);
    ExactVector vector = exact_vector_new(arena, bottom, equations->count);
    ExactVector gains = exact_vector_new(arena, bottom, gain_count);
    for (size_t i = 0; i < gain_count; i++) {
        set_over(exact_at(&gains, i), aim->gains[i], scale);
    }
    for (size_t i = 0; i < chain->endings.count; i++) {
        set_over(exact_at(&vector, equations->unknowns[chain->endings.items[i]]), aim->endings[i],
                 scale);
    }
    for (size_t i = 0; equations->gains != NULL && i < equations->count; i++) {
        for (size_t j = equations->first[i]; j < equations->first[i + 1]; j++) {
            mpz_addmul(exact_at(&vector, i), exact_at(&gains, equations->gains[j]),
                       chain->chances->exact.items[equations->terms[j].chance].top);
        }
    }
    if (!solve_exactly(run, equations, &vector)) {
        return false;
    }
    for (size_t i = 0; i < equations->count + gain_count && !run->stopped; i++) {
        (void)(i < gain_count ? exact_at(&gains, i) : exact_at(&vector, i - gain_count));
    }
    worths->tops = vector.tops;
    worths->gain_tops = gains.tops;
    worths->bottom = shared_bottom(bottom);
    return !run->stopped;
}

static bool value_numerically(Run *run, Arena *arena, const Equations *equations, const Aim *aim,
                              Worths *worths) {
    const Chain *chain = equations->chain;
    double *values = ARENA_ARRAY(arena, double, equations->count);
    double *errors = ARENA_ARRAY(arena, double, equations->count);
    worths->values = values;
    worths->errors = errors;
    worths->gains = nearest_doubles(arena, aim->gains, chain->gain_amounts->count);
    for (size_t i = 0; i < chain->endings.count; i++) {
        size_t unknown = equations->unknowns[chain->endings.items[i]];
        values[unknown] = ratio_to_double(ratio_of(aim->endings[i]));
        errors[unknown] = ROUNDING * fabs(values[unknown]);
    }
    for (size_t i = 0; equations->gains != NULL && i < equations->count; i++) {
        for (size_t j = equations->first[i]; j < equations->first[i + 1]; j++) {
            double term = chain->chances->values.items[equations->terms[j].chance] *
                          worths->gains[equations->gains[j]];
            values[i] += term;
            errors[i] += (4 * ROUNDING + chain->chances->error) * fabs(term) +
                         2 * ROUNDING * fabs(values[i]);
        }
    }
    bool is_close = solve_numerically(run, equations, values, errors);
    for (size_t i = 0; i < equations->count; i++) {
        is_close &= errors[i] <= LIMIT_PLAY_ERROR / 2 * fmax(1, fabs(values[i]));
    }
    return is_close;
}

const Worths *chain_worths(Run *run, Arena *arena, const Chain *chain, const uint32_t *policy,
                           const Aim *aim, bool exactly) {
    Arena scratch = {0};
    const Equations *equations = equations_of(run, &scratch, chain, policy, false);
    Worths worths = {.chain = chain};
    bool is_solved = equations != NULL && (exactly ? value_exactly : value_numerically)(
                                              run, arena, equations, aim, &worths);
    if (is_solved) {
        worths.unknowns =
            arena_copy(arena, equations->unknowns, equations->count * sizeof(uint32_t));
    }
    arena_free(&scratch);
    return is_solved ? arena_copy(arena, &worths, sizeof worths) : NULL;
}

static Figure worth_after(const Worths *worths, Arena *arena, size_t gain, size_t position) {
    size_t unknown = worths->unknowns[position];
    if (worths->tops == NULL) {
        double value = worths->gains[gain] + worths->values[unknown];
        return figure_numeric(value, worths->errors[unknown] +
                                         2 * ROUNDING * (fabs(value) + fabs(worths->gains[gain])));
    }
    mpz_ptr top = arena_integer(arena);
    mpz_add(top, &worths->gain_tops[gain], &worths->tops[unknown]);
    return figure_exact((Ratio){top, worths->bottom});
}

Figure position_worth(const Worths *worths, Arena *arena, size_t position) {
    return worth_after(worths, arena, NO_GAIN, position);
}

Figure move_worth(const Worths *worths, Arena *arena, size_t move) {
    return worth_after(worths, arena, gain_of(worths->chain, move),
                       worths->chain->targets.items[move]);
}

int compare_moves(const Worths *worths, size_t a, size_t b) {
    const Chain *chain = worths->chain;
    if (worths->tops == NULL) {
        double first = move_worth(worths, NULL, a).value;
        double second = move_worth(worths, NULL, b).value;
        double margin = TIE_SHARE * fmax(fabs(first), fabs(second));
        return (first > second + margin) - (first < second - margin);
    }
    mpz_t difference;
    mpz_init(difference);
    mpz_sub(difference, &worths->tops[worths->unknowns[chain->targets.items[a]]],
            &worths->tops[worths->unknowns[chain->targets.items[b]]]);
    mpz_add(difference, difference, &worths->gain_tops[gain_of(chain, a)]);
    mpz_sub(difference, difference, &worths->gain_tops[gain_of(chain, b)]);
    int sign = mpz_sgn(difference);
    mpz_clear(difference);
    return sign;
}
