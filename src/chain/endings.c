// How a chain ends. The forward equations carry the chance of each position; solved again, they
// carry a total times that chance, if b is what the gains add to it. For a product of two totals,
// a move that gains g and h turns ST into ST + gT + hS + gh.
#include "chain/equations.h"
#include "chain/solve.h"

#include <math.h>

enum { MOST_ADDED = 3, STEPS_PER_TERM = 10 };

typedef struct {
    const Chain *chain;
    const uint32_t *policy;
    const size_t *totals;
    size_t total_count;
    const Equations *equations;
    Endings result;
} EndingSearch;

// What a gain adds to the moment of factors a >= b: an earlier moment, times the amounts of two
// factors.
typedef struct {
    size_t moment, factors[2];
} AddedMoment;

static size_t added_moments(size_t a, size_t b, AddedMoment *added) {
    added[0] = (AddedMoment){0, {a, b}};
    added[1] = (AddedMoment){moment_of(a, 0), {b, 0}};
    added[2] = (AddedMoment){moment_of(b, 0), {a, 0}};
    return a == 0 ? 0 : b == 0 ? 1 : MOST_ADDED;
}

static mpq_srcptr amount_of(const EndingSearch *search, size_t gain, size_t factor) {
    const Gains *gains = search->chain->gain_amounts;
    return gains->amounts[gain * gains->totals + search->totals[factor - 1]];
}

static size_t unknown_of_ending(const EndingSearch *search, size_t index) {
    return search->equations->unknowns[search->chain->endings.items[search->result.numbers[index]]];
}

// By gain and then by factor, each amount times `scale`, which makes them all whole.
static mpz_srcptr whole_amounts(const EndingSearch *search, Arena *arena, mpz_ptr scale) {
    size_t factors = search->total_count + 1;
    size_t count = factors == 1 ? 0 : factors * search->chain->gain_amounts->count;
    mpz_ptr amounts = arena_integers(arena, count);
    mpz_set_ui(scale, 1);
    for (size_t i = 0; i < count; i++) {
        if (i % factors > 0) {
            mpz_lcm(scale, scale, mpq_denref(amount_of(search, i / factors, i % factors)));
        }
    }
    for (size_t i = 0; i < count; i++) {
        mpz_set_ui(&amounts[i], 1);
        if (i % factors > 0) {
            mpq_srcptr amount = amount_of(search, i / factors, i % factors);
            mpz_divexact(&amounts[i], scale, mpq_denref(amount));
            mpz_mul(&amounts[i], &amounts[i], mpq_numref(amount));
        }
    }
    return amounts;
}

static void add_exact_gains(const EndingSearch *search, Run *run, mpz_srcptr amounts,
                            const ExactVector *moments, size_t a, size_t b) {
    const Equations *equations = search->equations;
    AddedMoment added[MOST_ADDED];
    size_t count = added_moments(a, b, added);
    mpz_t factor;
    mpz_init(factor);
    for (size_t i = 0; count > 0 && i < equations->count && !run->stopped; i++) {
        for (size_t j = equations->first[i]; j < equations->first[i + 1]; j++) {
            Term term = equations->terms[j];
            mpz_srcptr gain = amounts + equations->gains[j] * (search->total_count + 1);
            for (size_t k = 0; equations->gains[j] != NO_GAIN && k < count; k++) {
                mpz_mul(factor, &gain[added[k].factors[0]], &gain[added[k].factors[1]]);
                mpz_mul(factor, factor, search->chain->chances->exact.items[term.chance].top);
                mpz_srcptr known = exact_at(&moments[added[k].moment], term.unknown);
                mpz_addmul(exact_at(&moments[moment_of(a, b)], i), known, factor);
                run_spend(run, 50 + mpz_size(known) * mpz_size(factor));
            }
        }
    }
    mpz_clear(factor);
}

static bool find_exactly(EndingSearch *search, Run *run, Arena *arena, Arena *scratch) {
    const Equations *equations = search->equations;
    size_t count = moment_count(search->total_count);
    mpz_ptr scale = arena_integer(scratch);
    mpz_srcptr amounts = whole_amounts(search, scratch, scale);
    SharedBottom *bottom = shared_bottom_new(run, scratch, ratio_bottom(NO_RATIO));
    ExactVector *moments = ARENA_ARRAY(scratch, ExactVector, count);
    for (size_t a = 0; a <= search->total_count; a++) {
        for (size_t b = 0; b <= a; b++) {
            ExactVector *moment = &moments[moment_of(a, b)];
            *moment = exact_vector_new(scratch, bottom, equations->count);
            mpz_set_ui(exact_at(moment, equations->unknowns[0]), a == 0);
            add_exact_gains(search, run, amounts, moments, a, b);
            if (!solve_exactly(run, equations, moment)) {
                return false;
            }
        }
    }
    // A moment is too large by the scale for each of its factors that is a total.
    mpz_ptr tops = arena_integers(arena, search->result.count * count);
    for (size_t i = 0; i < search->result.count && !run->stopped; i++) {
        for (size_t a = 0; a <= search->total_count; a++) {
            for (size_t b = 0; b <= a; b++) {
                mpz_ptr top = &tops[i * count + moment_of(a, b)];
                mpz_pow_ui(top, scale, (unsigned long)(a == 0) + (b == 0));
                mpz_mul(top, top,
                        exact_at(&moments[moment_of(a, b)], unknown_of_ending(search, i)));
            }
        }
    }
    mpz_mul(scale, scale, scale);
    mpz_mul(scale, scale, shared_bottom(bottom));
    search->result.tops = tops;
    search->result.bottom = arena_keep_integer(arena, scale);
    return !run->stopped;
}

// Moments lie one after another, each with a number for every unknown.
static void add_numeric_gains(const EndingSearch *search, const double *amounts, double *values,
                              double *errors, size_t a, size_t b) {
    const Equations *equations = search->equations;
    const Chances *chances = search->chain->chances;
    AddedMoment added[MOST_ADDED];
    size_t count = added_moments(a, b, added);
    for (size_t i = 0; count > 0 && i < equations->count; i++) {
        double sum = 0;
        double error = 0;
        for (size_t j = equations->first[i]; j < equations->first[i + 1]; j++) {
            const double *gain = amounts + equations->gains[j] * (search->total_count + 1);
            for (size_t k = 0; equations->gains[j] != NO_GAIN && k < count; k++) {
                size_t known = added[k].moment * equations->count + equations->terms[j].unknown;
                double factor = gain[added[k].factors[0]] * gain[added[k].factors[1]] *
                                chances->values.items[equations->terms[j].chance];
                sum += factor * values[known];
                error += fabs(factor) * (errors[known] +
                                         (7 * ROUNDING + chances->error) * fabs(values[known])) +
                         ROUNDING * fabs(sum);
            }
        }
        values[moment_of(a, b) * equations->count + i] = sum;
        errors[moment_of(a, b) * equations->count + i] = error * (1 + 1e-6);
    }
}

// As whole numbers over a power of 2 that keeps all the digits of the least chance.
static bool keep_doubles(EndingSearch *search, Arena *arena, const double *values,
                         const double *errors) {
    enum { DIGITS = 64, MOST_BITS = 1000 };
    size_t count = moment_count(search->total_count);
    double least = 1;
    for (size_t i = 0; i < search->result.count; i++) {
        least = fmin(least, fmax(values[unknown_of_ending(search, i)], UNDERFLOW_LOSS));
    }
    int bits = (int)fmin(DIGITS - ilogb(least), MOST_BITS);
    mpz_ptr tops = arena_integers(arena, search->result.count * count + 1);
    double *kept = ARENA_ARRAY(arena, double, search->result.count *count);
    mpq_ptr number = arena_rational(arena);
    bool is_close = true;
    for (size_t i = 0; i < search->result.count * count; i++) {
        size_t place = i % count * search->equations->count + unknown_of_ending(search, i / count);
        mpq_set_d(number, i % count == 0 ? fmax(values[place], ldexp(1, -bits)) : values[place]);
        mpq_mul_2exp(number, number, (mp_bitcnt_t)bits);
        mpz_set_q(&tops[i], number);
        kept[i] = errors[place] + ldexp(2, -bits);
        is_close &= i % count > 0 || errors[place] <= 1e-280 + LIMIT_PLAY_ERROR / 4 * values[place];
    }
    mpz_setbit(&tops[search->result.count * count], (mp_bitcnt_t)bits);
    search->result.tops = tops;
    search->result.bottom = &tops[search->result.count * count];
    search->result.errors = kept;
    return is_close;
}

static bool find_numerically(EndingSearch *search, Run *run, Arena *arena, Arena *scratch) {
    const Equations *equations = search->equations;
    size_t factors = search->total_count + 1;
    size_t gains = factors == 1 ? 0 : search->chain->gain_amounts->count;
    size_t size = moment_count(search->total_count) * equations->count;
    if (!run_reserve(run, NOWHERE, 2.0 * (double)size * sizeof(double))) {
        return false;
    }
    double *amounts = ARENA_ARRAY(scratch, double, gains *factors);
    for (size_t i = 0; i < gains * factors; i++) {
        amounts[i] = i % factors == 0
                         ? 1
                         : ratio_to_double(ratio_of(amount_of(search, i / factors, i % factors)));
    }
    double *values = ARENA_ARRAY(scratch, double, size);
    double *errors = ARENA_ARRAY(scratch, double, size);
    values[equations->unknowns[0]] = 1;
    for (size_t a = 0; a < factors; a++) {
        for (size_t b = 0; b <= a; b++) {
            size_t first = moment_of(a, b) * equations->count;
            add_numeric_gains(search, amounts, values, errors, a, b);
            if (!run_spend(run, a == 0 ? 0
                                       : STEPS_PER_TERM *
                                             (uint64_t)equations->first[equations->count]) ||
                !solve_numerically(run, equations, values + first, errors + first)) {
                return false;
            }
        }
    }
    return keep_doubles(search, arena, values, errors);
}

static bool find_endings(void *context, Run *run, Arena *arena, bool exactly) {
    EndingSearch *search = context;
    Arena scratch = {0};
    search->result.errors = NULL;
    bool is_solved = (exactly ? find_exactly : find_numerically)(search, run, arena, &scratch);
    arena_free(&scratch);
    return is_solved;
}

const Endings *chain_endings(Run *run, Arena *arena, const Chain *chain, const uint32_t *policy,
                             const size_t *totals, size_t total_count, bool numerically) {
    Arena scratch = {0};
    EndingSearch search = {chain,
                           policy,
                           totals,
                           total_count,
                           equations_of(run, &scratch, chain, policy, true),
                           {.totals = total_count}};
    uint32_t *numbers = ARENA_ARRAY(arena, uint32_t, chain->endings.count);
    search.result.numbers = numbers;
    for (uint32_t i = 0; search.equations != NULL && i < chain->endings.count; i++) {
        numbers[search.result.count] = i;
        search.result.count += search.equations->unknowns[chain->endings.items[i]] != UINT32_MAX;
    }
    bool is_solved = search.equations != NULL &&
                     solve_by_best_method(run, arena, chain, numerically, find_endings, &search);
    arena_free(&scratch);
    // A figure that was asked for as numeric stays so, however it was found.
    if (is_solved && search.result.errors == NULL &&
        (numerically || run->method == SOLVE_NUMERICALLY)) {
        search.result.errors =
            ARENA_ARRAY(arena, double, search.result.count *moment_count(total_count));
    }
    return is_solved ? arena_copy(arena, &search.result, sizeof search.result) : NULL;
}
