// Let the throws come at the times of a Poisson process. Prizes that no throw earns together then
// run out independently, and the chance that one has not is exp(-w t) times a polynomial in t. A
// product of such terms is integrated exactly; docs/table-methods.md has the derivation.
//
// Heads earn A and tails B, one copy each. Each lasts past time t with chance exp(-t), so play is
// on with chance 1 - (1 - exp(-t))^2 = 2 exp(-t) - exp(-2 t). Its integral is 3/2, and throws come
// at the rate of 2, so a table lasts 3 throws.
#include "analysis/prizes/solve/methods.h"

#include <assert.h>
#include <stdlib.h>

enum { STEPS_PER_OPERATION = 25, BYTES_PER_INTEGER = 40 };

// exp(-rate t) times the sum of coefficients[j] t^j / j!
typedef struct {
    mpz_ptr rate;
    mpz_ptr coefficients;
    size_t count;
} PoissonTerm;

// A sum of terms, ascending by rate.
typedef struct {
    Arena arena;
    ARRAY_OF(PoissonTerm) terms;
} PoissonSum;

typedef struct {
    size_t prize;
    PoissonTerm lasts; // the chance that it has not run out
} PrizeFactor;

typedef struct {
    TableSolver *solver;
    const TableModel *model;
    Arena *arena;
    double limbs_per_throw; // by which a coefficient grows
    ARRAY_OF(PrizeFactor) factors;
} ClosedForm;

static PoissonTerm term_new(Arena *arena, mpz_srcptr rate, size_t count) {
    PoissonTerm term = {arena_integer(arena), arena_integers(arena, count), count};
    mpz_set(term.rate, rate);
    return term;
}

static bool has_closed_form(const TableModel *model) {
    for (size_t i = 0; i < model->kinds.count; i++) {
        const ThrowKind *kind = &model->kinds.items[i];
        if (table_awaited_earnings(model, kind) > 1 && !throw_halts(kind)) {
            return false;
        }
    }
    return model->waits_for_all && model->most_throws == 0;
}

// The weights of the plain throws that earn a prize, by the number of copies.
typedef struct {
    size_t stock, fewest, most; // a throw that earns more than the stock counts as earning that
    mpz_ptr weights, total;
} PrizeYield;

static PrizeYield find_yield(Arena *arena, const TableModel *model, size_t prize) {
    size_t stock = (size_t)model->prizes[prize].stock;
    PrizeYield yield = {stock, stock + 1, 1, arena_integers(arena, stock + 1),
                        arena_integer(arena)};
    for (size_t i = 0; i < model->earners[prize].count; i++) {
        const ThrowKind *kind = &model->kinds.items[model->earners[prize].items[i]];
        size_t count = (size_t)throw_earns(kind, prize);
        count = count < stock ? count : stock;
        if (count > 0 && !throw_halts(kind)) {
            mpz_add(&yield.weights[count], &yield.weights[count], kind->weight);
            mpz_add(yield.total, yield.total, kind->weight);
            yield.fewest = count < yield.fewest ? count : yield.fewest;
            yield.most = count > yield.most ? count : yield.most;
        }
    }
    return yield;
}

// Coefficient j is the weight of the runs of j earning throws that leave some of the stock.
static void count_runs(Arena *arena, const PrizeYield *yield, PoissonTerm *lasts) {
    mpz_ptr ways = arena_integers(arena, yield->stock); // by the copies taken
    mpz_set_ui(&ways[0], 1);
    for (size_t j = 0; j < lasts->count; j++) {
        size_t highest = j * yield->most < yield->stock ? j * yield->most : yield->stock - 1;
        for (size_t taken = highest + 1; taken-- > j * yield->fewest;) {
            mpz_add(&lasts->coefficients[j], &lasts->coefficients[j], &ways[taken]);
            for (size_t n = yield->fewest; n <= yield->most && taken + n < yield->stock; n++) {
                mpz_addmul(&ways[taken + n], &ways[taken], &yield->weights[n]);
            }
            mpz_set_ui(&ways[taken], 0);
        }
    }
}

static bool add_factor(ClosedForm *form, size_t prize) {
    double stock = (double)form->model->prizes[prize].stock;
    double limbs = 1 + stock * form->limbs_per_throw;
    if (stock * (limbs * sizeof(mp_limb_t) + 3 * BYTES_PER_INTEGER) > LIMIT_CLOSED_FORM_BYTES) {
        return false;
    }
    Arena scratch = {0};
    PrizeYield yield = find_yield(&scratch, form->model, prize);
    size_t count = (yield.stock - 1) / yield.fewest + 1;
    double choices = (double)(yield.most - yield.fewest);
    double operations = (double)count * fmin(stock, (double)count * choices + 1) * (choices + 2);
    bool afforded =
        solver_afford(form->solver, FIGURE_EXACT, operations * (STEPS_PER_OPERATION + 4 * limbs));
    if (afforded) {
        PrizeFactor factor = {prize, term_new(form->arena, yield.total, count)};
        count_runs(&scratch, &yield, &factor.lasts);
        ARRAY_PUSH(form->arena, &form->factors, factor);
    }
    arena_free(&scratch);
    return afforded;
}

// The longest first, which is then multiplied by the fewest terms; 0 for prizes that behave alike.
static int compare_factors(const void *left, const void *right) {
    const PoissonTerm *a = &((const PrizeFactor *)left)->lasts;
    const PoissonTerm *b = &((const PrizeFactor *)right)->lasts;
    int order = a->count != b->count ? (a->count > b->count ? -1 : 1) : mpz_cmp(a->rate, b->rate);
    for (size_t i = 0; order == 0 && i < a->count; i++) {
        order = mpz_cmp(&a->coefficients[i], &b->coefficients[i]);
    }
    return order;
}

// The coefficients stand over j!, so a product takes binomial factors.
static void subtract_product(PoissonTerm *result, const PoissonTerm *a, const PoissonTerm *b,
                             mpz_ptr scaled) {
    for (size_t i = 0; i < a->count; i++) {
        mpz_set(scaled, &a->coefficients[i]); // times C(i + j, j)
        for (size_t j = 0; j < b->count; j++) {
            if (j > 0) {
                mpz_mul_ui(scaled, scaled, i + j);
                mpz_divexact_ui(scaled, scaled, j);
            }
            mpz_submul(&result->coefficients[i + j], scaled, &b->coefficients[j]);
        }
    }
}

static bool afford_product(ClosedForm *form, const PoissonSum *sum, const PoissonTerm *factor) {
    double length = (double)factor->count;
    double steps = 0;
    double bytes = 0;
    for (size_t i = 0; i < sum->terms.count; i++) {
        const PoissonTerm *term = &sum->terms.items[i];
        double count = (double)term->count;
        double limbs = 1 + (double)mpz_size(&term->coefficients[term->count - 1]) / 2 +
                       (double)mpz_size(&term->coefficients[0]) / 2;
        double other = 1 + length * form->limbs_per_throw / 2;
        steps += count * length * (STEPS_PER_OPERATION + limbs * (3 + other / 2)) +
                 8 * STEPS_PER_OPERATION * (count + length);
        bytes += (2 * count + length + 4) * (BYTES_PER_INTEGER + (limbs + other) * 8);
    }
    return bytes <= LIMIT_CLOSED_FORM_BYTES && run_has_memory(form->solver->run, bytes) &&
           solver_afford(form->solver, FIGURE_EXACT, steps);
}

// Multiplies by 1 - factor, merging the old terms with their products.
static void multiply_by_gone(PoissonSum *sum, const PoissonTerm *factor) {
    PoissonSum result = {0};
    const PoissonTerm *terms = sum->terms.items;
    size_t count = sum->terms.count;
    mpz_ptr rate = arena_integer(&sum->arena);
    mpz_ptr scaled = arena_integer(&sum->arena);
    for (size_t kept = 0, moved = 0; moved < count;) {
        mpz_add(rate, terms[moved].rate, factor->rate);
        int order = kept < count ? mpz_cmp(terms[kept].rate, rate) : 1;
        size_t kept_length = order <= 0 ? terms[kept].count : 0;
        size_t moved_length = order >= 0 ? terms[moved].count + factor->count - 1 : 0;
        PoissonTerm term = term_new(&result.arena, order < 0 ? terms[kept].rate : rate,
                                    kept_length > moved_length ? kept_length : moved_length);
        for (size_t i = 0; i < kept_length; i++) {
            mpz_set(&term.coefficients[i], &terms[kept].coefficients[i]);
        }
        kept += order <= 0;
        if (order >= 0) {
            subtract_product(&term, &terms[moved++], factor, scaled);
        }
        ARRAY_PUSH(&result.arena, &result.terms, term);
    }
    arena_free(&sum->arena);
    *sum = result;
}

// Multiplies by the chance that every prize but one is gone.
static bool expand(ClosedForm *form, PoissonSum *sum, size_t left_out) {
    for (size_t i = 0; i < form->factors.count; i++) {
        const PoissonTerm *factor = &form->factors.items[i].lasts;
        if (i != left_out) {
            if (!afford_product(form, sum, factor)) {
                return false;
            }
            multiply_by_gone(sum, factor);
        }
    }
    return true;
}

// The integral over all t of the terms, or of t times them. Halving keeps the fractions short.
static void integrate(mpq_ptr result, const PoissonTerm *terms, size_t count, bool times_t) {
    if (count > 1) {
        mpq_t rest;
        mpq_init(rest);
        integrate(result, terms, count / 2, times_t);
        integrate(rest, terms + count / 2, count - count / 2, times_t);
        mpq_add(result, result, rest);
        mpq_clear(rest);
        return;
    }
    assert(terms != NULL);
    mpz_ptr top = mpq_numref(result);
    mpz_set_ui(top, 0);
    for (size_t j = 0; j < terms->count; j++) {
        mpz_mul(top, top, terms->rate);
        mpz_addmul_ui(top, &terms->coefficients[j], times_t ? j + 1 : 1);
    }
    mpz_pow_ui(mpq_denref(result), terms->rate, terms->count + times_t);
    mpq_canonicalize(result);
}

static Figure integral(ClosedForm *form, const PoissonTerm *terms, size_t count, bool times_t) {
    double limbs = 0;
    for (size_t i = 0; i < count; i++) {
        limbs += (double)(terms[i].count + 1) * form->limbs_per_throw;
    }
    double steps = reducing_steps(limbs) + 20.0 * STEPS_PER_OPERATION * (double)count;
    if (!solver_afford(form->solver, FIGURE_EXACT, steps)) {
        return NO_FIGURE;
    }
    mpq_ptr sum = arena_rational(form->arena);
    integrate(sum, terms, count, times_t);
    return figure_of_rational(form->solver->arena, sum);
}

static void find_length(ClosedForm *form, TableSolution *solution) {
    Arena *arena = form->solver->arena;
    PoissonSum sum = {0};
    PoissonTerm unhalted = term_new(&sum.arena, form->model->halting, 1);
    mpz_set_si(&unhalted.coefficients[0], -1);
    ARRAY_PUSH(&sum.arena, &sum.terms, unhalted);
    if (expand(form, &sum, NOT_FOUND) && sum.terms.count > 1) {
        // This is -exp(-halting t) times the chance that all are gone. Without its first term, it
        // is
        // the chance that play is still on.
        const PoissonTerm *terms = sum.terms.items + 1;
        size_t count = sum.terms.count - 1;
        Figure pace = figure_exact((Ratio){form->model->total, NULL});
        Figure mean = figure_times(arena, pace, integral(form, terms, count, false));
        Figure numbers = figure_times(arena, figure_times(arena, pace, pace),
                                      integral(form, terms, count, true));
        figure_improve(&solution->mean, mean);
        figure_improve(&solution->sd, length_deviation(arena, mean, numbers));
    }
    arena_free(&sum.arena);
}

// Integrates the rate at which one prize runs out, times the chance that the others have.
static Figure chance_of_being_last(ClosedForm *form, size_t index) {
    const PoissonTerm *lasts = &form->factors.items[index].lasts;
    PoissonSum sum = {0};
    PoissonTerm density = term_new(&sum.arena, lasts->rate, lasts->count);
    mpz_add(density.rate, density.rate, form->model->halting);
    for (size_t j = 0; j < lasts->count; j++) {
        mpz_mul(&density.coefficients[j], &lasts->coefficients[j], lasts->rate);
        if (j + 1 < lasts->count) {
            mpz_sub(&density.coefficients[j], &density.coefficients[j],
                    &lasts->coefficients[j + 1]);
        }
    }
    ARRAY_PUSH(&sum.arena, &sum.terms, density);
    Figure chance = expand(form, &sum, index)
                        ? integral(form, sum.terms.items, sum.terms.count, false)
                        : NO_FIGURE;
    arena_free(&sum.arena);
    return chance;
}

static void find_waiting(ClosedForm *form, TableSolution *solution) {
    const PrizeFactor *factors = form->factors.items;
    Figure chance = NO_FIGURE;
    for (size_t i = 0; i < form->factors.count; i++) {
        if (i == 0 || compare_factors(&factors[i - 1], &factors[i]) != 0) {
            chance = chance_of_being_last(form, i);
        }
        if (!figure_is_known(chance)) {
            return;
        }
        figure_improve(&solution->prizes[factors[i].prize].waited_for, chance);
    }
}

void table_closed_form(TableSolver *solver, TableSolution *solution) {
    const TableModel *model = solution->model;
    if (!has_closed_form(model)) {
        return;
    }
    Arena arena = {0};
    solver->budgets[FIGURE_EXACT] = LIMIT_CLOSED_FORM_STEPS;
    ClosedForm form = {.solver = solver,
                       .model = model,

                       .arena = &arena,
                       .limbs_per_throw = (double)mpz_sizeinbase(model->total, 2) / GMP_NUMB_BITS};
    bool ready = true;
    for (size_t i = 0; ready && i < model->read.count; i++) {
        ready = add_factor(&form, model->read.items[i]);
    }
    if (ready && form.factors.count > 0) {
        qsort(form.factors.items, form.factors.count, sizeof(PrizeFactor), compare_factors);
        bool adds_throws =
            model->overtime >= 0 && model->overtime_in_throws && mpz_sgn(model->sweeping) == 0;
        if (model->overtime < 0 || adds_throws) {
            find_length(&form, solution);
        }
        if (adds_throws) {
            solution->mean = figure_plus(solver->arena, solution->mean,
                                         figure_of_whole(solver->arena, model->overtime));
        }
        solver->budgets[FIGURE_EXACT] = LIMIT_WAITED_FOR_STEPS;
        find_waiting(&form, solution);
    }
    arena_free(&arena);
}
