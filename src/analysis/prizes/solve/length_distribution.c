// Reads the length's figures off the chance that play is still on after each throw.
#include "analysis/prizes/solve/survival.h"
#include "analysis/prizes/solve/visits.h"

#include <float.h>
#include <stdlib.h>

// By Cantelli's inequality, fewer than 1 in 100 last ten deviations past the mean.
static size_t choose_horizon(const TableSolution *solution) {
    double horizon = (double)INT64_MAX;
    if (figure_is_known(solution->mean) && figure_is_known(solution->sd)) {
        horizon = solution->mean.value + solution->mean.error +
                  10 * (solution->sd.value + solution->sd.error) + 1;
    }
    double last = (double)solution->model->most_throws;
    return (size_t)fmin(fmin(horizon, last > 0 ? last : horizon), 2.0 * LIMIT_CHAIN_THROWS);
}

// Works out exactly whether at least `percent` tables in 100 are over after so many throws. False
// if that cannot be afforded.
static bool settle_tie(TableSolver *solver, const TableModel *model, size_t throws, int percent,
                       bool *reached) {
    Arena arena = {0};
    TableModel shorter = *model;
    shorter.most_throws = (int64_t)throws;
    const Visits *visits =
        visits_solve(solver, FIGURE_EXACT, &arena, &shorter, model->read, VISITS_PLAIN);
    if (visits != NULL) {
        mpz_ptr excess = arena_integer(&arena);
        mpz_mul_ui(excess, visits->cut_short.wholes, 100);
        mpz_submul_ui(excess, visits->denominator, (unsigned long)(100 - percent));
        *reached = mpz_sgn(excess) <= 0;
    }
    arena_free(&arena);
    return visits != NULL;
}

// A whole number, and exact unless the curve is too near the level to tell which side it is on.
static Figure find_quantile(TableSolver *solver, const TableModel *model,
                            const SurvivalCurve *survival, size_t end, int percent) {
    double level = (100 - percent) / 100.0;
    double doubt = 2 * (level * (survival->relative + DBL_EPSILON) + survival->absolute);
    size_t low = 1;
    while (low < end && survival->beyond[low] > level + doubt) {
        low++;
    }
    size_t high = low;
    while (high < end && survival->beyond[high] > level - doubt) {
        high++;
    }
    bool reached = false;
    while (low < high && settle_tie(solver, model, (low + high) / 2, percent, &reached)) {
        size_t middle = (low + high) / 2;
        low = reached ? low : middle + 1;
        high = reached ? middle : high;
    }
    return low == high ? figure_of_whole(solver->arena, (int64_t)low)
                       : figure_numeric((double)low, (double)(high - low));
}

// What lies past the curve's end is bounded by the last lap, or else because a table that waits for
// all its prizes is never further from its end than a new one.
static void find_moments(TableSolver *solver, TableSolution *solution,
                         const SurvivalCurve *survival, size_t end) {
    const TableModel *model = solution->model;
    if (!model->waits_for_all && model->most_throws == 0) {
        return;
    }
    double mean = 0;
    double numbers = 0;
    for (size_t t = 0; t < end; t++) {
        mean += survival->beyond[t];
        numbers += survival->beyond[t] * (double)(t + 1);
    }
    double span = model->waits_for_all ? (double)end + 1 : (double)model->most_throws;
    double relative = survival->relative + ((double)end + 2) * DBL_EPSILON;
    Figure first = figure_numeric(mean, mean * relative + 4 * span * survival->absolute);
    Figure second =
        figure_numeric(numbers, numbers * relative + 8 * span * span * survival->absolute);
    figure_improve(&solution->mean, first);
    figure_improve(&solution->sd, length_deviation(solver->arena, first, second));
}

static void read_curve(TableSolver *solver, TableSolution *solution, const SurvivalCurve *survival,
                       size_t horizon) {
    const TableModel *model = solution->model;
    size_t last = (size_t)model->most_throws;
    bool reaches_last = last > 0 && survival->count > last;
    bool is_whole = reaches_last || survival->count <= horizon;
    size_t end = reaches_last ? last : survival->count;
    for (size_t i = 0; i < QUANTILE_COUNT; i++) {
        solution->quantiles[i] = find_quantile(solver, model, survival, end, quantile_percent(i));
    }
    table_chart_start(solver->arena, solution, FIGURE_NUMERIC);
    // Each throw of a step adds the difference of two points of the curve.
    solution->chart.error =
        2 * (double)solution->chart.width * (survival->relative + survival->absolute + DBL_EPSILON);
    for (size_t t = 1; t < end + is_whole; t++) {
        double after = t < end ? survival->beyond[t] : 0;
        table_chart_add(&solution->chart, (int64_t)t, fmax(survival->beyond[t - 1] - after, 0));
    }
    if (is_whole) {
        double cut_short = reaches_last ? survival->beyond[last] : 0;
        figure_improve(
            &solution->cut_short,
            figure_numeric(cut_short, cut_short * survival->relative + survival->absolute));
        find_moments(solver, solution, survival, end);
    }
}

void table_length_distribution(TableSolver *solver, TableSolution *solution) {
    size_t horizon = choose_horizon(solution);
    SurvivalCurve survival = {0};
    bool hopeless = solution->mean.value > LIMIT_CHAIN_THROWS;
    if (!hopeless && table_survival(solver, solution->model, horizon, &survival) &&
        survival.count > 0) {
        read_curve(solver, solution, &survival, horizon);
    }
    free(survival.beyond);
}
