// Let the throws come at the times of a Poisson process. Prizes that no throw earns together then
// run out independently, and the chance that one has not is exp(-w t) times a polynomial in t. A
// product of such terms is integrated exactly; docs/table-methods.md has the derivation.
#include "analysis/prizes/solve/solution.h"

#include <stdlib.h>

enum { STEPS_PER_OPERATION = 25, BYTES_PER_INTEGER = 40, MOST_BYTES = 64 << 20 };

// The chance that each prize is waited for matters less than the length, and takes longer.
static const double WAITING_SHARE_OF_BUDGET = 0.15;

// exp(-rate t) times the sum of coefficients[j] t^j / j!
typedef struct {
    mpz_ptr rate;
    mpz_ptr coefficients;
    size_t count;
} Term;

// A sum of terms, ascending by rate.
typedef struct {
    Arena arena;
    ARRAY_OF(Term) terms;
} Expansion;

typedef struct {
    size_t prize;
    Term lasts; // the chance that it has not run out
} Factor;

typedef struct {
    Solver *solver;
    const TableModel *model;
    double *budget;
    Arena *arena;
    double limbs_per_throw; // by which a coefficient grows
    ARRAY_OF(Factor) factors;
} Form;

static Term term_new(Arena *arena, mpz_srcptr rate, size_t count) {
    Term term = {arena_integer(arena), arena_integers(arena, count), count};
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
} Yield;

static Yield find_yield(Arena *arena, const TableModel *model, size_t prize) {
    size_t stock = (size_t)model->prizes[prize].stock;
    Yield yield = {stock, stock + 1, 1, arena_integers(arena, stock + 1), arena_integer(arena)};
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
static void count_runs(Arena *arena, const Yield *yield, Term *lasts) {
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

static bool add_factor(Form *form, size_t prize) {
    double stock = (double)form->model->prizes[prize].stock;
    double limbs = 1 + stock * form->limbs_per_throw;
    if (stock * (limbs * sizeof(mp_limb_t) + 3 * BYTES_PER_INTEGER) > MOST_BYTES) {
        return false;
    }
    Arena scratch = {0};
    Yield yield = find_yield(&scratch, form->model, prize);
    size_t count = (yield.stock - 1) / yield.fewest + 1;
    double choices = (double)(yield.most - yield.fewest);
    double operations = (double)count * fmin(stock, (double)count * choices + 1) * (choices + 2);
    bool afforded =
        solver_afford(form->solver, form->budget, operations * (STEPS_PER_OPERATION + 4 * limbs));
    if (afforded) {
        Factor factor = {prize, term_new(form->arena, yield.total, count)};
        count_runs(&scratch, &yield, &factor.lasts);
        ARRAY_PUSH(form->arena, &form->factors, factor);
    }
    arena_free(&scratch);
    return afforded;
}

// The longest first, which is then multiplied by the fewest terms; 0 for prizes that behave alike.
static int compare_factors(const void *left, const void *right) {
    const Term *a = &((const Factor *)left)->lasts;
    const Term *b = &((const Factor *)right)->lasts;
    int order = a->count != b->count ? (a->count > b->count ? -1 : 1) : mpz_cmp(a->rate, b->rate);
    for (size_t i = 0; order == 0 && i < a->count; i++) {
        order = mpz_cmp(&a->coefficients[i], &b->coefficients[i]);
    }
    return order;
}

static void subtract_product(Term *result, const Term *a, const Term *b, mpz_ptr scaled) {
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

static bool afford_product(Form *form, const Expansion *expansion, const Term *factor) {
    double length = (double)factor->count;
    double steps = 0;
    double bytes = 0;
    for (size_t i = 0; i < expansion->terms.count; i++) {
        double count = (double)expansion->terms.items[i].count;
        const Term *term = &expansion->terms.items[i];
        double limbs = 1 + (double)mpz_size(&term->coefficients[term->count - 1]) / 2 +
                       (double)mpz_size(&term->coefficients[0]) / 2;
        double other = 1 + length * form->limbs_per_throw / 2;
        steps += count * length * (STEPS_PER_OPERATION + limbs * (3 + other / 2)) +
                 8 * STEPS_PER_OPERATION * (count + length);
        bytes += (2 * count + length + 4) * (BYTES_PER_INTEGER + (limbs + other) * 8);
    }
    return bytes <= MOST_BYTES && run_has_memory(form->solver->run, bytes) &&
           solver_afford(form->solver, form->budget, steps);
}

// Multiplies by 1 - factor, merging the old terms with their products.
static void multiply_by_gone(Expansion *expansion, const Term *factor) {
    Expansion result = {0};
    const Term *terms = expansion->terms.items;
    size_t count = expansion->terms.count;
    mpz_ptr rate = arena_integer(&expansion->arena);
    mpz_ptr scaled = arena_integer(&expansion->arena);
    for (size_t kept = 0, moved = 0; moved < count;) {
        mpz_add(rate, terms[moved].rate, factor->rate);
        int order = kept < count ? mpz_cmp(terms[kept].rate, rate) : 1;
        size_t kept_length = order <= 0 ? terms[kept].count : 0;
        size_t moved_length = order >= 0 ? terms[moved].count + factor->count - 1 : 0;
        Term term = term_new(&result.arena, order < 0 ? terms[kept].rate : rate,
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
    arena_free(&expansion->arena);
    *expansion = result;
}

// Multiplies by the chance that every prize but one is gone.
static bool expand(Form *form, Expansion *expansion, size_t left_out) {
    for (size_t i = 0; i < form->factors.count; i++) {
        const Term *factor = &form->factors.items[i].lasts;
        if (i != left_out) {
            if (!afford_product(form, expansion, factor)) {
                return false;
            }
            multiply_by_gone(expansion, factor);
        }
    }
    return true;
}

// The integral over all t of the terms, or of t times them. Halving keeps the fractions short.
static void integrate(mpq_ptr result, const Term *terms, size_t count, bool times_t) {
    if (count > 1) {
        mpq_t rest;
        mpq_init(rest);
        integrate(result, terms, count / 2, times_t);
        integrate(rest, terms + count / 2, count - count / 2, times_t);
        mpq_add(result, result, rest);
        mpq_clear(rest);
        return;
    }
    mpz_ptr top = mpq_numref(result);
    mpz_set_ui(top, 0);
    for (size_t j = 0; j < terms->count; j++) {
        mpz_mul(top, top, terms->rate);
        mpz_addmul_ui(top, &terms->coefficients[j], times_t ? j + 1 : 1);
    }
    mpz_pow_ui(mpq_denref(result), terms->rate, terms->count + times_t);
    mpq_canonicalize(result);
}

static Figure integral(Form *form, const Term *terms, size_t count, bool times_t) {
    double limbs = 0;
    for (size_t i = 0; i < count; i++) {
        limbs += (double)(terms[i].count + 1) * form->limbs_per_throw;
    }
    double steps = 120 * limbs * sqrt(limbs) + 20.0 * STEPS_PER_OPERATION * (double)count;
    if (!solver_afford(form->solver, form->budget, steps)) {
        return NO_FIGURE;
    }
    mpq_ptr sum = arena_rational(form->arena);
    integrate(sum, terms, count, times_t);
    return figure_of_rational(form->solver->arena, sum);
}

static void find_length(Form *form, TableSolution *solution) {
    Arena *arena = form->solver->arena;
    Expansion expansion = {0};
    Term unhalted = term_new(&expansion.arena, form->model->halting, 1);
    mpz_set_si(&unhalted.coefficients[0], -1);
    ARRAY_PUSH(&expansion.arena, &expansion.terms, unhalted);
    if (expand(form, &expansion, NOT_FOUND) && expansion.terms.count > 1) {
        // Without its first term, the expansion is the chance that play is still on.
        const Term *terms = expansion.terms.items + 1;
        size_t count = expansion.terms.count - 1;
        Figure pace = figure_exact((Ratio){form->model->total, NULL});
        Figure mean = figure_times(arena, pace, integral(form, terms, count, false));
        Figure triangle = figure_times(arena, figure_times(arena, pace, pace),
                                       integral(form, terms, count, true));
        figure_improve(&solution->mean, mean);
        figure_improve(&solution->sd, figure_deviation(arena, mean, triangle));
    }
    arena_free(&expansion.arena);
}

static Figure chance_of_being_last(Form *form, size_t index) {
    const Term *lasts = &form->factors.items[index].lasts;
    Expansion expansion = {0};
    Term density = term_new(&expansion.arena, lasts->rate, lasts->count);
    mpz_add(density.rate, density.rate, form->model->halting);
    for (size_t j = 0; j < lasts->count; j++) {
        mpz_mul(&density.coefficients[j], &lasts->coefficients[j], lasts->rate);
        if (j + 1 < lasts->count) {
            mpz_sub(&density.coefficients[j], &density.coefficients[j],
                    &lasts->coefficients[j + 1]);
        }
    }
    ARRAY_PUSH(&expansion.arena, &expansion.terms, density);
    Figure chance = expand(form, &expansion, index)
                        ? integral(form, expansion.terms.items, expansion.terms.count, false)
                        : NO_FIGURE;
    arena_free(&expansion.arena);
    return chance;
}

static void find_waiting(Form *form, TableSolution *solution) {
    const Factor *factors = form->factors.items;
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

void table_by_closed_form(Solver *solver, TableSolution *solution) {
    const TableModel *model = solution->model;
    if (!has_closed_form(model)) {
        return;
    }
    Arena arena = {0};
    double budget = solver->exact_budget;
    double waiting_budget = budget * WAITING_SHARE_OF_BUDGET;
    Form form = {.solver = solver,
                 .model = model,
                 .budget = &budget,
                 .arena = &arena,
                 .limbs_per_throw = (double)mpz_sizeinbase(model->total, 2) / GMP_NUMB_BITS};
    bool ready = true;
    for (size_t i = 0; ready && i < model->read.count; i++) {
        ready = add_factor(&form, model->read.items[i]);
    }
    if (ready && form.factors.count > 0) {
        qsort(form.factors.items, form.factors.count, sizeof(Factor), compare_factors);
        if (model->overtime < 0) {
            find_length(&form, solution);
        }
        form.budget = &waiting_budget;
        find_waiting(&form, solution);
    }
    arena_free(&arena);
}
