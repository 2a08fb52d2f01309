// Equations in doubles, with a bound on the error that is proved.
//
// Write a component as x = b + Qx. An x is found by any means: by sweeps if they converge quickly,
// and else by elimination. If r bounds what x misses its equations by, rounding and the error of b
// included, and w is any vector with w >= r + Qw, then x errs by at most w. So w is found in the
// same way, and that inequality is checked. With x = 1 + x/2 and the guess 1.9, r is 0.05, and
// w = 0.1 passes.
//
// WebAssembly has no rounding modes, so rounding is a term of r.
#include "chain/equations.h"

#include <math.h>

enum { STEPS_PER_TERM = 2, STEPS_PER_ROW = 6, FIRST_SWEEPS = 40 };

// A sum as two doubles, of which the second holds what rounding took from the first.
typedef struct {
    double high, low;
} WideSum;

static void wide_add(WideSum *sum, double term) {
    double total = sum->high + term;
    double taken = total - sum->high;
    sum->low += (sum->high - (total - taken)) + (term - taken);
    sum->high = total;
}

typedef struct {
    uint32_t unknown, chance_index;
    double chance;
} InnerTerm;

// A component's own terms, with its unknowns counted from its first.
typedef struct {
    Run *run;
    Arena *arena;
    const Equations *equations;
    size_t first, count;
    uint32_t *starts;
    InnerTerm *terms;
    double *changes[2];
    const Pivots *pivots; // once sweeps have proved too slow
    double **factors;     // then of each unknown: for `earlier`, for `later`, and its own
} NumericComponent;

// Adds the terms that lie before `first` into b.
static void add_known_terms(const Equations *equations, size_t unknown, size_t first,
                            double *values, double *errors) {
    const Chances *chances = equations->chain->chances;
    const Term *terms = equations->terms + equations->first[unknown];
    size_t count = equations->first[unknown + 1] - equations->first[unknown];
    WideSum sum = {values[unknown], 0};
    double size = fabs(sum.high);
    double error = errors[unknown];
    for (size_t i = 0; i < count; i++) {
        if (terms[i].unknown < first) {
            double chance = chances->values.items[terms[i].chance];
            double term = chance * values[terms[i].unknown];
            wide_add(&sum, term);
            size += fabs(term);
            error += chance * errors[terms[i].unknown];
        }
    }
    // One rounding each for the chance, the product and the whole sum, and one to spare.
    double lost = (double)count * ROUNDING;
    values[unknown] = sum.high + sum.low;
    errors[unknown] = (error + size * (4 * ROUNDING + lost * lost + chances->error)) *
                          (1 + lost + 4 * ROUNDING + chances->error) +
                      (size > 1e-250 ? 0 : (double)count * UNDERFLOW_LOSS);
}

double changes_to_come(const double *before, const double *latest, size_t count) {
    double old = 0;
    double both = 0;
    double new = 0;
    for (size_t i = 0; i < count; i++) {
        old += before[i] * before[i];
        both += before[i] * latest[i];
        new += latest[i] * latest[i];
    }
    double ratio = both / old;
    bool is_steady = ratio > 0 && ratio < 1 - 1e-6 &&
                     new - ratio *both <= 1e-4 * (1 - ratio) * (1 - ratio) * new;
    return is_steady ? ratio / (1 - ratio) : 0;
}

// One pass of Gauss and Seidel. Gives the largest change, as a share of its equation's terms.
static double sweep(NumericComponent *component, const double *b, double *x, double *changes) {
    double largest = 0;
    for (size_t i = 0; i < component->count; i++) {
        double sum = b[i];
        double size = fabs(sum) + 1e-280;
        for (size_t j = component->starts[i]; j < component->starts[i + 1]; j++) {
            double term = component->terms[j].chance * x[component->terms[j].unknown];
            sum += term;
            size += fabs(term);
        }
        changes[i] = sum - x[i];
        x[i] = sum;
        if (fabs(changes[i]) > largest * size) {
            largest = fabs(changes[i]) / size;
        }
    }
    run_spend(component->run, STEPS_PER_ROW * component->count +
                                  STEPS_PER_TERM * (uint64_t)component->starts[component->count]);
    return largest;
}

// False if a pivot is lost to rounding.
static bool factorise(NumericComponent *component) {
    const Pivots *pivots = component->pivots;
    double *row = ARENA_ARRAY(component->arena, double, component->count);
    component->factors = ARENA_ARRAY(component->arena, double *, component->count);
    for (size_t step = 0; step < component->count; step++) {
        uint32_t i = pivots->order[step];
        const Unknowns *earlier = &pivots->earlier[i];
        const Unknowns *later = &pivots->later[i];
        double *factors = component->factors[i] =
            ARENA_ARRAY(component->arena, double, earlier->count + later->count + 1);
        for (size_t j = component->starts[i]; j < component->starts[i + 1]; j++) {
            row[component->terms[j].unknown] += component->terms[j].chance;
        }
        for (size_t j = 0; j < earlier->count; j++) {
            uint32_t pivot = earlier->items[j];
            const double *reads = component->factors[pivot] + pivots->earlier[pivot].count;
            factors[j] = row[pivot];
            row[pivot] = 0;
            for (size_t k = 0; k < pivots->later[pivot].count; k++) {
                row[pivots->later[pivot].items[k]] += factors[j] * reads[k];
            }
        }
        double own = factors[earlier->count + later->count] = 1 / (1 - row[i]);
        row[i] = 0;
        for (size_t k = 0; k < later->count; k++) {
            factors[earlier->count + k] = own * row[later->items[k]];
            row[later->items[k]] = 0;
        }
        if (!(own > 0 && own < 1e15)) {
            return false;
        }
    }
    return true;
}

static void substitute(const NumericComponent *component, const double *b, double *x) {
    const Pivots *pivots = component->pivots;
    for (size_t step = 0; step < component->count; step++) {
        uint32_t i = pivots->order[step];
        const double *factors = component->factors[i];
        double sum = b[i];
        for (size_t j = 0; j < pivots->earlier[i].count; j++) {
            sum += factors[j] * x[pivots->earlier[i].items[j]];
        }
        x[i] = sum * factors[pivots->earlier[i].count + pivots->later[i].count];
    }
    for (size_t step = component->count; step-- > 0;) {
        uint32_t i = pivots->order[step];
        const double *factors = component->factors[i] + pivots->earlier[i].count;
        for (size_t k = 0; k < pivots->later[i].count; k++) {
            x[i] += factors[k] * x[pivots->later[i].items[k]];
        }
    }
}

// Sweeps from x. Each time that their number doubles, elimination may have a few times their work.
static bool approximate(NumericComponent *component, const double *b, double *x, double tolerance) {
    Run *run = component->run;
    uint64_t first_step = run->steps;
    for (size_t sweeps = 1, since = 0, next_try = FIRST_SWEEPS; component->pivots == NULL;
         sweeps++) {
        double *latest = component->changes[sweeps % 2];
        if (sweep(component, b, x, latest) <= tolerance || run->stopped) {
            return !run->stopped;
        }
        double more = ++since < 2 ? 0
                                  : changes_to_come(component->changes[1 - sweeps % 2], latest,
                                                    component->count);
        for (size_t i = 0; more > 0 && i < component->count; i++) {
            x[i] += more * latest[i];
        }
        since = more > 0 ? 0 : since;
        if (sweeps == next_try) {
            next_try *= 8;
            component->pivots = choose_pivots(run, component->arena, component->equations,
                                              component->first, component->first + component->count,
                                              1e5 + 8.0 * (double)(run->steps - first_step));
            if (component->pivots != NULL && !factorise(component)) {
                return false;
            }
        }
    }
    substitute(component, b, x);
    return true;
}

// Adds to `bounds` what x misses x = b + Qx by, with the rounding of that.
static void bound_residual(const NumericComponent *component, const double *b, const double *x,
                           double *bounds) {
    double chance_error = component->equations->chain->chances->error;
    for (size_t i = 0; i < component->count; i++) {
        WideSum sum = {b[i], 0};
        double size = 0;
        for (size_t j = component->starts[i]; j < component->starts[i + 1]; j++) {
            double term = component->terms[j].chance * x[component->terms[j].unknown];
            wide_add(&sum, term);
            size += fabs(term);
        }
        wide_add(&sum, -x[i]);
        double count = component->starts[i + 1] - component->starts[i] + 2;
        bounds[i] += fabs(sum.high + sum.low) * (1 + 4 * ROUNDING) +
                     size * (3 * ROUNDING + chance_error) +
                     (size + fabs(b[i]) + fabs(x[i])) * count * count * ROUNDING * ROUNDING +
                     count * UNDERFLOW_LOSS;
    }
}

// What rounding took from a chance.
static double chance_remainder(Arena *scratch, const Chances *chances, size_t index) {
    mpq_ptr exact = arena_rational(scratch);
    mpq_ptr rounded = arena_rational(scratch);
    ratio_get(chances->exact.items[index], exact);
    mpq_set_d(rounded, chances->values.items[index]);
    mpq_sub(exact, exact, rounded);
    return mpq_get_d(exact);
}

// Where play stays long in a component, the rounding of each visit adds up. So x is corrected by
// its residual in twice the digits, and `bounds` then gets only what the correction misses.
static void refine(NumericComponent *component, const double *b, double *x, double *bounds) {
    const Chances *chances = component->equations->chain->chances;
    double *residual = component->changes[0];
    double *correction = component->changes[1];
    Map remainders = {0};
    for (size_t i = 0; i < component->count; i++) {
        WideSum sum = {b[i], 0};
        double size = fabs(b[i]) + fabs(x[i]);
        for (size_t j = component->starts[i]; j < component->starts[i + 1]; j++) {
            InnerTerm term = component->terms[j];
            const double *key = &chances->values.items[term.chance_index];
            double *remainder = map_get_pointer(&remainders, key);
            if (remainder == NULL) {
                remainder = ARENA_NEW(component->arena, double);
                *remainder = chance_remainder(component->arena, chances, term.chance_index);
                map_put_pointer(&remainders, component->arena, key, remainder);
            }
            double product = term.chance * x[term.unknown];
            wide_add(&sum, product);
            sum.low += fma(term.chance, x[term.unknown], -product) + *remainder * x[term.unknown];
            size += fabs(product);
        }
        wide_add(&sum, -x[i]);
        residual[i] = sum.high + sum.low;
        double count = 2.0 * (component->starts[i + 1] - component->starts[i] + 2);
        bounds[i] += 2 * ROUNDING * fabs(residual[i]) + size * count * count * ROUNDING * ROUNDING;
    }
    substitute(component, residual, correction);
    bound_residual(component, residual, correction, bounds);
    for (size_t i = 0; i < component->count; i++) {
        x[i] += correction[i];
    }
}

// Finds a w with w >= r + Qw. Each equation is given some room, and more where that is not enough.
static bool bound_errors(NumericComponent *component, const double *r, double *w) {
    double chance_error = component->equations->chain->chances->error;
    double *roomy = ARENA_ARRAY(component->arena, double, component->count);
    for (size_t i = 0; i < component->count; i++) {
        w[i] = roomy[i] = r[i] * (1 + 1e-5);
    }
    bool holds = false;
    for (int attempt = 0; !holds && attempt < 6; attempt++) {
        if (!approximate(component, roomy, w, fmax(1e-8 / pow(1000, attempt), 1e-15))) {
            return false;
        }
        holds = true;
        for (size_t i = 0; i < component->count; i++) {
            double needed = r[i];
            for (size_t j = component->starts[i]; j < component->starts[i + 1]; j++) {
                needed += component->terms[j].chance * w[component->terms[j].unknown];
            }
            double count = component->starts[i + 1] - component->starts[i] + 4;
            double margin = needed * (count * ROUNDING + chance_error);
            holds &= w[i] >= needed + margin && w[i] >= 0;
            roomy[i] += 2 * fmax(0, needed - w[i]) + 4 * (attempt + 1) * margin;
        }
    }
    return holds;
}

static bool solve_component(NumericComponent *component, double *values, double *errors) {
    const Equations *equations = component->equations;
    const Chances *chances = equations->chain->chances;
    Arena *arena = component->arena;
    size_t count = component->count;
    const uint32_t *first = equations->first + component->first;
    component->starts = ARENA_ARRAY(arena, uint32_t, count + 1);
    InnerTerm *next = component->terms = ARENA_ARRAY(arena, InnerTerm, first[count] - first[0]);
    for (size_t i = 0; i < count; i++) {
        for (const Term *term = equations->terms + first[i]; term < equations->terms + first[i + 1];
             term++) {
            if (term->unknown >= component->first) {
                *next++ = (InnerTerm){term->unknown - (uint32_t)component->first, term->chance,
                                      chances->values.items[term->chance]};
            }
        }
        component->starts[i + 1] = (uint32_t)(next - component->terms);
    }
    component->changes[0] = ARENA_ARRAY(arena, double, count);
    component->changes[1] = ARENA_ARRAY(arena, double, count);
    const double *b = arena_copy(arena, values, count * sizeof *values);
    double *r = arena_copy(arena, errors, count * sizeof *errors);
    if (!approximate(component, b, values, 8 * ROUNDING)) {
        return false;
    }
    // Sweeps that were cut short by a steady ratio may hide a long stay.
    double inflow = 0;
    double visits = 0;
    for (size_t i = 0; i < count; i++) {
        inflow += fabs(b[i]);
        visits += fabs(values[i]);
    }
    if (component->pivots == NULL && visits > 1e4 * inflow) {
        component->pivots = choose_pivots(component->run, arena, equations, component->first,
                                          component->first + count, 1e4 * (double)count);
        if (component->pivots != NULL && !factorise(component)) {
            return false;
        }
    }
    if (component->pivots != NULL && chances->exact.count > 0) {
        refine(component, b, values, r);
    } else {
        bound_residual(component, b, values, r);
    }
    bool is_bounded = bound_errors(component, r, errors);
    for (size_t i = 0; i < count; i++) {
        errors[i] = (errors[i] + ROUNDING * fabs(values[i])) * (1 + 4 * ROUNDING);
    }
    return is_bounded;
}

bool solve_numerically(Run *run, const Equations *equations, double *values, double *errors) {
    Arena scratch = {0};
    bool is_solved = true;
    for (size_t c = 0, first = 0; is_solved && c < equations->component_count;
         first = equations->ends[c++]) {
        size_t end = equations->ends[c];
        for (size_t i = first; i < end; i++) {
            add_known_terms(equations, i, first, values, errors);
        }
        run->done = (double)first / (double)equations->count;
        is_solved = run_spend(run, (uint64_t)2 * STEPS_PER_ROW * (end - first) +
                                       (uint64_t)2 * STEPS_PER_TERM *
                                           (equations->first[end] - equations->first[first]));
        if (is_solved && is_cyclic(equations, first, end)) {
            NumericComponent component = {run, &scratch, equations, first, .count = end - first};
            is_solved = solve_component(&component, values + first, errors + first);
            arena_reset(&scratch);
        }
        for (size_t i = first; i < end; i++) {
            is_solved &= errors[i] < 1e290; // and so it is a number
        }
    }
    arena_free(&scratch);
    return is_solved;
}
