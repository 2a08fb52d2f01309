// Equations in whole numbers, over one denominator that is reduced only when a figure is printed.
//
// Without a cycle, an unknown is a sum of products and one division. In a cycle, unknowns are
// eliminated, each equation being kept in lowest terms. From 2x = 1 + y and 3y = x:
//
//     eliminate x    2 * 3y = 1 + y, so 5y = 1
//     divide         y = 1/5, for which the shared denominator grows by 5
//     go back        2x = 5/5 + 1/5, so x = 3/5
#include "chain/equations.h"

#include <math.h>

typedef struct {
    mpz_srcptr bottom;
    mpz_ptr factor; // the bottom now over this one, once it has been wanted
    size_t factor_stamp;
} PastBottom;

struct SharedBottom {
    Run *run;
    Arena *arena;
    ARRAY_OF(PastBottom) history;
    mpz_ptr work;
};

static uint64_t product_steps(mpz_srcptr a, mpz_srcptr b) {
    size_t large = mpz_size(a) > mpz_size(b) ? mpz_size(a) : mpz_size(b);
    size_t small = mpz_size(a) + mpz_size(b) - large;
    return 25 + large * (small < 32 ? small : (size_t)sqrt(32.0 * (double)small));
}

static uint64_t gcd_steps(mpz_srcptr a, mpz_srcptr b) {
    size_t small = mpz_size(a) < mpz_size(b) ? mpz_size(a) : mpz_size(b);
    return 4 * product_steps(a, b) + 200 * small;
}

static void add_bottom(SharedBottom *shared, mpz_srcptr bottom) {
    ARRAY_PUSH(shared->arena, &shared->history,
               (PastBottom){.bottom = arena_keep_integer(shared->arena, bottom)});
}

SharedBottom *shared_bottom_new(Run *run, Arena *arena, mpz_srcptr first) {
    SharedBottom *shared = ARENA_NEW(arena, SharedBottom);
    *shared = (SharedBottom){run, arena, .work = arena_integer(arena)};
    add_bottom(shared, first);
    return shared;
}

mpz_srcptr shared_bottom(const SharedBottom *bottom) {
    return bottom->history.items[bottom->history.count - 1].bottom;
}

ExactVector exact_vector_new(Arena *arena, SharedBottom *bottom, size_t count) {
    return (ExactVector){bottom, arena_integers(arena, count), ARENA_ARRAY(arena, uint32_t, count)};
}

mpz_ptr exact_at(const ExactVector *vector, size_t index) {
    SharedBottom *shared = vector->bottom;
    size_t now = shared->history.count - 1;
    mpz_ptr top = &vector->tops[index];
    PastBottom *then = &shared->history.items[vector->stamps[index]];
    if (vector->stamps[index] != now && mpz_sgn(top) != 0) {
        then->factor = then->factor != NULL ? then->factor : arena_integer(shared->arena);
        if (then->factor_stamp != now) {
            mpz_divexact(then->factor, shared_bottom(shared), then->bottom);
            then->factor_stamp = now;
            run_spend(shared->run, product_steps(then->factor, then->factor));
        }
        run_spend(shared->run, product_steps(top, then->factor));
        mpz_mul(top, top, then->factor);
    }
    vector->stamps[index] = (uint32_t)now;
    return top;
}

// The entry must be up to date.
static void divide_entry(const ExactVector *vector, size_t index, mpz_srcptr divisor) {
    SharedBottom *shared = vector->bottom;
    mpz_ptr top = &vector->tops[index];
    run_spend(shared->run, 3 * product_steps(top, divisor));
    if (!mpz_divisible_p(top, divisor)) {
        run_spend(shared->run, gcd_steps(top, divisor));
        mpz_gcd(shared->work, top, divisor);
        mpz_divexact(top, top, shared->work);
        mpz_divexact(shared->work, divisor, shared->work);
        mpz_mul(shared->work, shared->work, shared_bottom(shared));
        add_bottom(shared, shared->work);
        vector->stamps[index]++;
    } else {
        mpz_divexact(top, top, divisor);
    }
}

mpz_srcptr equation_bottom(const Equations *equations, size_t unknown) {
    const Chain *chain = equations->chain;
    Position position = chain->positions.items[equations->positions[unknown]];
    bool is_throw = position.chances != ENDING && !is_choice(position);
    return ratio_bottom(chain->chances->exact.items[is_throw ? position.chances : CERTAIN]);
}

// own * y = constant + the sum of later[k] * (the unknown of that place in Pivots.later)
typedef struct {
    mpz_ptr own, constant, later;
} WholeEquation;

typedef struct {
    Run *run;
    const Pivots *pivots;
    WholeEquation *done;
    mpz_ptr row;   // by unknown, the coefficients of the equation in hand
    Unknowns used; // where they may not be 0
    bool *is_used;
    mpz_ptr common, scale, times;
} Elimination;

static mpz_ptr coefficient(Elimination *work, uint32_t unknown) {
    if (!work->is_used[unknown]) {
        work->is_used[unknown] = true;
        work->used.items[work->used.count++] = unknown;
    }
    return &work->row[unknown];
}

static void share_factor(Elimination *work, mpz_srcptr number) {
    if (mpz_cmp_ui(work->common, 1) > 0 && !mpz_divisible_p(number, work->common)) {
        run_spend(work->run, gcd_steps(number, work->common));
        mpz_gcd(work->common, work->common, number);
    }
}

static void reduce(Elimination *work, WholeEquation equation) {
    mpz_set(work->common, equation.own);
    for (size_t i = 0; i < work->used.count; i++) {
        share_factor(work, &work->row[work->used.items[i]]);
    }
    share_factor(work, equation.constant);
    if (mpz_cmp_ui(work->common, 1) > 0) {
        mpz_divexact(equation.own, equation.own, work->common);
        mpz_divexact(equation.constant, equation.constant, work->common);
        for (size_t i = 0; i < work->used.count; i++) {
            mpz_ptr entry = &work->row[work->used.items[i]];
            run_spend(work->run, 2 * product_steps(entry, work->common));
            mpz_divexact(entry, entry, work->common);
        }
    }
}

// Puts the pivot's equation in the place of its unknown.
static void substitute(Elimination *work, uint32_t unknown, uint32_t pivot) {
    WholeEquation equation = work->done[unknown];
    WholeEquation other = work->done[pivot];
    run_spend(work->run, gcd_steps(other.own, &work->row[pivot]));
    mpz_gcd(work->common, other.own, &work->row[pivot]);
    mpz_divexact(work->scale, other.own, work->common);
    mpz_divexact(work->times, &work->row[pivot], work->common);
    mpz_set_ui(&work->row[pivot], 0);
    size_t kept = 0;
    for (size_t i = 0; i < work->used.count; i++) {
        uint32_t column = work->used.items[kept] = work->used.items[i];
        kept += work->is_used[column] = column != pivot;
        run_spend(work->run, product_steps(&work->row[column], work->scale));
        mpz_mul(&work->row[column], &work->row[column], work->scale);
    }
    work->used.count = kept;
    mpz_mul(equation.own, equation.own, work->scale);
    mpz_mul(equation.constant, equation.constant, work->scale);
    mpz_addmul(equation.constant, other.constant, work->times);
    run_spend(work->run, 4 * product_steps(equation.constant, work->scale));
    const Unknowns *reads = &work->pivots->later[pivot];
    for (size_t k = 0; k < reads->count; k++) {
        run_spend(work->run, product_steps(&other.later[k], work->times));
        if (reads->items[k] == unknown) {
            mpz_submul(equation.own, &other.later[k], work->times);
        } else {
            mpz_addmul(coefficient(work, reads->items[k]), &other.later[k], work->times);
        }
    }
    reduce(work, equation);
}

static void eliminate(Elimination *work, Arena *arena, const Equations *equations, size_t first,
                      uint32_t unknown) {
    const Unknowns *later = &work->pivots->later[unknown];
    WholeEquation *equation = &work->done[unknown];
    equation->later = arena_integers(arena, later->count + 1);
    equation->own = &equation->later[later->count];
    mpz_set(equation->own, equation_bottom(equations, first + unknown));
    for (size_t i = equations->first[first + unknown]; i < equations->first[first + unknown + 1];
         i++) {
        Term term = equations->terms[i];
        mpz_srcptr top = equations->chain->chances->exact.items[term.chance].top;
        if (term.unknown == first + unknown) {
            mpz_sub(equation->own, equation->own, top);
        } else if (term.unknown >= first) {
            mpz_ptr entry = coefficient(work, term.unknown - (uint32_t)first);
            mpz_add(entry, entry, top);
        }
    }
    const Unknowns *earlier = &work->pivots->earlier[unknown];
    for (size_t i = 0; i < earlier->count && !work->run->stopped; i++) {
        substitute(work, unknown, earlier->items[i]);
    }
    for (size_t k = 0; k < later->count; k++) {
        mpz_swap(&equation->later[k], &work->row[later->items[k]]);
        work->is_used[later->items[k]] = false;
    }
    work->used.count = 0;
}

static bool is_too_long(const Run *run, mpz_srcptr integer) {
    return run->method != SOLVE_EXACTLY && mpz_sizeinbase(integer, 2) > LIMIT_EXACT_PLAY_BITS;
}

// The vector's entries serve as the equations' constants.
static bool solve_cycle(Run *run, Arena *arena, const Equations *equations, size_t first,
                        size_t end, const ExactVector *vector) {
    enum { EXACT_TO_SYMBOLIC = 10 }; // each pair costs at least so many times as much with numbers
    size_t count = end - first;
    const Pivots *pivots = choose_pivots(
        run, arena, equations, first, end,
        (fmin(run->max_steps, run_step_limit(run)) - (double)run->steps) / EXACT_TO_SYMBOLIC);
    if (pivots == NULL) {
        return false;
    }
    Elimination work = {run,
                        pivots,
                        ARENA_ARRAY(arena, WholeEquation, count),
                        arena_integers(arena, count),
                        {.items = ARENA_ARRAY(arena, uint32_t, count)},
                        ARENA_ARRAY(arena, bool, count),
                        arena_integer(arena),
                        arena_integer(arena),
                        arena_integer(arena)};
    for (size_t step = 0; step < count; step++) {
        uint32_t unknown = pivots->order[step];
        work.done[unknown].constant = exact_at(vector, first + unknown);
        eliminate(&work, arena, equations, first, unknown);
        if (run->stopped || mpz_sgn(work.done[unknown].own) <= 0 ||
            is_too_long(run, work.done[unknown].own)) {
            return false;
        }
    }
    for (size_t step = count; step-- > 0 && !run->stopped;) {
        uint32_t unknown = pivots->order[step];
        mpz_ptr sum = exact_at(vector, first + unknown);
        for (size_t k = 0; k < pivots->later[unknown].count; k++) {
            mpz_srcptr known = exact_at(vector, first + pivots->later[unknown].items[k]);
            run_spend(run, product_steps(known, &work.done[unknown].later[k]));
            mpz_addmul(sum, known, &work.done[unknown].later[k]);
        }
        divide_entry(vector, first + unknown, work.done[unknown].own);
    }
    return true;
}

// Whether the terms that are left, at the length that numbers have now, would pass the budget.
static bool is_hopeless(const Run *run, const Equations *equations, size_t first,
                        mpz_srcptr bottom) {
    double terms = equations->first[equations->count] - equations->first[first];
    return is_too_long(run, bottom) ||
           (double)run->steps + terms * (25 + 2 * (double)mpz_size(bottom)) > run->max_steps;
}

bool solve_exactly(Run *run, const Equations *equations, const ExactVector *vector) {
    const Ratio *chances = equations->chain->chances->exact.items;
    Arena scratch = {0};
    bool is_solved = true;
    for (size_t c = 0, first = 0; is_solved && c < equations->component_count;
         first = equations->ends[c++]) {
        size_t end = equations->ends[c];
        for (size_t i = first; i < end; i++) {
            mpz_ptr sum = exact_at(vector, i);
            for (size_t j = equations->first[i]; j < equations->first[i + 1]; j++) {
                Term term = equations->terms[j];
                if (term.unknown < first) {
                    mpz_addmul(sum, exact_at(vector, term.unknown), chances[term.chance].top);
                    run_spend(run, product_steps(sum, chances[term.chance].top));
                }
            }
        }
        if (is_cyclic(equations, first, end)) {
            is_solved = solve_cycle(run, &scratch, equations, first, end, vector);
            arena_reset(&scratch);
        } else {
            divide_entry(vector, first, equation_bottom(equations, first));
        }
        run->done = (double)end / (double)equations->count;
        is_solved &=
            !run->stopped && !is_hopeless(run, equations, end, shared_bottom(vector->bottom));
    }
    arena_free(&scratch);
    return is_solved;
}
