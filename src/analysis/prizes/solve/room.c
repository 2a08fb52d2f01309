#include "analysis/prizes/solve/room.h"

#include "analysis/prizes/solve/survival.h"
#include "math/binomial.h"

#include <float.h>
#include <stdlib.h>

LengthLaw table_length_law(Run *run, Arena *arena, const TableModel *model, TableSampling sampling,
                           const LengthLaw *simulated) {
    TableSolver solver = {run, arena, .budgets[FIGURE_NUMERIC] = sampling.steps};
    SurvivalCurve curve = {0};
    size_t last = (size_t)model->most_throws;
    bool is_numeric = !model->follows_gone &&
                      table_survival(&solver, model, last > 0 ? last : SIZE_MAX - 1, &curve);
    LengthLaw law = {.count = last > 0 && curve.count > last ? last : curve.count,
                     .relative = curve.relative,
                     .absolute = curve.absolute};
    law.beyond = is_numeric ? arena_copy(arena, curve.beyond, law.count * sizeof(double)) : NULL;
    free(curve.beyond);
    if (is_numeric && law.count > 0) {
        return law;
    }
    if (simulated != NULL && simulated->count > 0) {
        return *simulated;
    }
    TableSolution *solution = table_solution_new(arena, model);
    bool played = !run->stopped && table_simulate(run, arena, solution, sampling);
    return played ? solution->simulated_law : (LengthLaw){0};
}

typedef struct {
    double low, value, high;
} ChanceBounds;

static double still_on(const LengthLaw *law, int64_t throws) {
    if (law->lengths == NULL) {
        return (uint64_t)throws < law->count ? law->beyond[throws] : 0;
    }
    size_t low = 0;
    for (size_t high = law->count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        *(law->lengths[middle] <= throws ? &low : &high) = middle;
    }
    return law->beyond[low];
}

static double all_ended(double on, int64_t tables) {
    return on >= 1 ? 0 : exp((double)tables * log1p(-fmax(on, 0)));
}

static ChanceBounds bound_ending(const LengthLaw *law, int64_t tables, int64_t throws) {
    const double rounding =
        4096 * DBL_EPSILON; // of an exponential whose argument is in the hundreds
    double on = still_on(law, throws);
    double error = on * (law->relative + DBL_EPSILON) + law->absolute;
    BinomialInterval range = law->games > 0
                                 ? binomial_interval(llround(on * (double)law->games), law->games)
                                 : (BinomialInterval){on - error, on + error};
    return (ChanceBounds){all_ended(range.high, tables) * (1 - rounding), all_ended(on, tables),
                          fmin(all_ended(range.low, tables) * (1 + rounding), 1)};
}

Figure room_ends_within(Arena *arena, const LengthLaw *law, int64_t tables, int64_t throws) {
    if (throws == 0) {
        return figure_of_whole(arena, 0);
    }
    ChanceBounds chance = bound_ending(law, tables, throws);
    double error = fmax(chance.high - chance.value, chance.value - chance.low);
    return (law->games > 0 ? figure_simulated : figure_numeric)(chance.value, error);
}

Figure room_quantile(Arena *arena, const LengthLaw *law, int64_t tables, int percent) {
    int64_t last = law->lengths == NULL ? (int64_t)law->count : law->lengths[law->count - 1];
    int64_t first[3]; // the throw at which each of the chance's bounds, and its value, gets there
    for (size_t i = 0; i < COUNT_OF(first); i++) {
        int64_t low = 1;
        for (first[i] = last + (i == 0); low < first[i];) {
            int64_t middle = low + (first[i] - low) / 2;
            ChanceBounds bounds = bound_ending(law, tables, middle);
            bool is_there = (i == 0   ? bounds.low
                             : i == 1 ? bounds.value
                                      : bounds.high) >= percent / 100.0;
            *(is_there ? &first[i] : &low) = middle + !is_there;
        }
    }
    double value = (double)first[1];
    // Too few tables were played to see past the longest of them.
    double error =
        first[0] > last ? value : fmax((double)first[0] - value, value - (double)first[2]);
    return law->games > 0 ? figure_simulated(value, error)
           : error == 0   ? figure_of_whole(arena, first[1])
                          : figure_numeric(value, error);
}
