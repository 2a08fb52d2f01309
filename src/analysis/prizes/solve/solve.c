// Tries the methods from the best to the most general, each on the figures that are still unknown.
#include "analysis/prizes/solve/solve.h"

#include "analysis/prizes/simulate/simulate.h"
#include "analysis/prizes/solve/methods.h"
#include "base/messages/prizes.def"

// The stock suggestion tries a dozen tables, and needs each one's length only roughly.
enum { ROUGH_STEPS = 30000000, STEPS_PER_SHARE = 1000 };

static bool is_played_to_the_end(const TableModel *model, size_t prize) {
    return model->awaited[prize] && model->earners[prize].count > 0 && model->most_throws == 0 &&
           mpz_sgn(model->halting) == 0;
}

// The wait for the last of some copies, earned one at a time, has the negative binomial law.
static void solve_single_wait(Arena *arena, TableSolution *solution, size_t prize) {
    const TableModel *model = solution->model;
    Ratio rate = table_earning_rate(arena, model, prize);
    Figure gap = figure_of_ratio(arena, rate.bottom, rate.top);
    Figure mean = figure_times(arena, gap, figure_of_whole(arena, model->prizes[prize].stock));
    solution->prizes[prize].runs_out_at = mean;
    if (table_ends_with(model, prize)) {
        Figure variance = figure_minus(arena, figure_times(arena, mean, gap), mean);
        solution->mean = mean;
        solution->sd = figure_square_root(arena, variance);
    }
}

// Nothing but the last lap can end play.
static void solve_fixed_length(Arena *arena, TableSolution *solution) {
    solution->mean = figure_of_whole(arena, solution->model->most_throws);
    solution->sd = figure_of_whole(arena, 0);
    solution->cut_short = figure_of_whole(arena, 1);
    for (size_t i = 0; i < QUANTILE_COUNT; i++) {
        solution->quantiles[i] = solution->mean;
    }
    table_chart_start(arena, solution, FIGURE_EXACT);
    table_chart_add(&solution->chart, solution->model->most_throws, 1);
}

// What needs no counting.
static void solve_by_inspection(Arena *arena, TableSolution *solution) {
    const TableModel *model = solution->model;
    Figure zero = figure_of_whole(arena, 0);
    Figure one = figure_of_whole(arena, 1);
    for (size_t i = 0; i < model->prize_count; i++) {
        PrizeFigures *prize = &solution->prizes[i];
        bool is_empty = model->prizes[i].stock == 0;
        bool is_idle = model->earners[i].count == 0 && mpz_sgn(model->sweeping) == 0;
        prize->waited_for = zero;
        if (is_empty || is_idle) {
            prize->runs_out = is_empty ? one : zero;
            prize->runs_out_at = is_empty ? zero : NO_FIGURE;
            prize->left_over = figure_of_whole(arena, model->prizes[i].stock);
            for (int64_t seat = 0; seat < model->players; seat++) {
                prize->shares[seat] = zero;
            }
        } else if (model->awaited[i] && model->most_throws == 0 &&
                   mpz_cmp(model->halting, model->sweeping) == 0) {
            prize->runs_out = one;
            prize->left_over = zero;
            if (is_played_to_the_end(model, i) && table_earned_singly(model, i)) {
                solve_single_wait(arena, solution, i);
            }
        }
    }
    for (size_t i = 0; i < model->read.count; i++) {
        size_t prize = model->read.items[i];
        bool alone = model->waits_for_all && model->read.count == 1;
        solution->prizes[prize].waited_for =
            alone && is_played_to_the_end(model, prize) ? one : NO_FIGURE;
    }
    solution->cut_short = model->most_throws == 0 ? zero : NO_FIGURE;
    if (model->read.count == 0 && mpz_sgn(model->halting) == 0) {
        solve_fixed_length(arena, solution);
    }
}

static bool knows_moments(const TableSolution *solution) {
    return figure_is_known(solution->mean) && figure_is_known(solution->sd);
}

static bool knows_ending(const TableSolution *solution) {
    for (size_t i = 0; i < solution->model->prize_count; i++) {
        if (!figure_is_known(solution->prizes[i].waited_for)) {
            return false;
        }
    }
    return knows_moments(solution) && figure_is_known(solution->cut_short);
}

static void solve_distribution(TableSolver *solver, TableSolution *solution) {
    solver->budgets[FIGURE_NUMERIC] = LIMIT_NUMERIC_STEPS;
    if (!figure_is_known(solution->quantiles[0])) {
        table_length_distribution(solver, solution);
    }
}

static void solve_length(TableSolver *solver, TableSolution *solution) {
    if (!knows_ending(solution)) {
        table_closed_form(solver, solution);
    }
    solver->budgets[FIGURE_EXACT] = LIMIT_EXACT_LENGTH_STEPS;
    if (!knows_ending(solution)) {
        table_chain_length(solver, solution, FIGURE_EXACT);
    }
    // With clusters (see survival.c), the distribution gives the mean and deviation far sooner than
    // the whole chain. Without, those two must come first, to say how far to follow it.
    bool has_clusters = solution->model->waits_for_all;
    if (has_clusters) {
        solve_distribution(solver, solution);
    }
    solver->budgets[FIGURE_NUMERIC] = LIMIT_NUMERIC_STEPS;
    if (!knows_ending(solution)) {
        table_chain_length(solver, solution, FIGURE_NUMERIC);
    }
    if (!has_clusters) {
        solve_distribution(solver, solution);
    }
}

// If the first throw to earn a contested prize ends play, it is any of them in proportion.
static void solve_first_claim(Arena *arena, TableSolution *solution, size_t prize) {
    const TableModel *model = solution->model;
    PrizeFigures *figures = &solution->prizes[prize];
    if (figures->won_by == NULL || model->category_count == 0 || !table_ends_with(model, prize) ||
        mpz_sgn(model->sweeping) > 0) {
        return;
    }
    mpz_ptr weights = arena_integers(arena, model->category_count);
    mpz_ptr all = arena_integer(arena);
    for (size_t i = 0; i < model->earners[prize].count; i++) {
        const ThrowKind *kind = &model->kinds.items[model->earners[prize].items[i]];
        mpz_add(&weights[kind->category], &weights[kind->category], kind->weight);
        mpz_add(all, all, kind->weight);
    }
    for (size_t i = 0; i < model->category_count; i++) {
        if (mpz_sgn(&weights[i]) > 0) {
            figures->won_by[i] =
                figure_times(arena, figures->runs_out, figure_of_ratio(arena, &weights[i], all));
        }
    }
}

static void solve_prizes(TableSolver *solver, TableSolution *solution) {
    solver->budgets[FIGURE_EXACT] = LIMIT_EXACT_PRIZES_STEPS;
    solver->budgets[FIGURE_NUMERIC] = LIMIT_NUMERIC_STEPS;
    for (size_t i = 0; i < solution->model->prize_count && !solver->run->stopped; i++) {
        table_chain_prize(solver, solution, i, FIGURE_EXACT);
        table_chain_prize(solver, solution, i, FIGURE_NUMERIC);
    }
    solver->budgets[FIGURE_NUMERIC] = LIMIT_NUMERIC_STEPS;
    for (size_t i = 0; i < solution->model->prize_count && !solver->run->stopped; i++) {
        solve_first_claim(solver->arena, solution, i);
        table_contest_winner(solver, solution, i);
    }
}

// Leaves out the prizes whose shares are unknown.
static Figure worth_of_seat(Arena *arena, const TableSolution *solution, size_t seat) {
    const TableModel *model = solution->model;
    Arena scratch = {0};
    ARRAY_OF(Figure) terms = {0};
    ARRAY_PUSH(&scratch, &terms, figure_of_whole(&scratch, 0));
    for (size_t i = 0; i < model->prize_count; i++) {
        Figure share = solution->prizes[i].shares[seat];
        if (model->prizes[i].worth != NULL && figure_is_known(share)) {
            Figure worth = figure_exact(ratio_of(model->prizes[i].worth));
            ARRAY_PUSH(&scratch, &terms, figure_times(&scratch, share, worth));
        }
    }
    Figure sum = figure_sum(arena, terms.items, terms.count);
    arena_free(&scratch);
    return sum;
}

static bool solve_seats(TableSolver *solver, TableSolution *solution, TableSampling sampling) {
    const TableModel *model = solution->model;
    Arena *arena = solver->arena;
    size_t seats = (size_t)model->players;
    Figure *known_worth = ARENA_ARRAY(arena, Figure, seats);
    bool one_copy = model->prize_count == 1 && model->prizes[0].stock == 1;
    for (size_t seat = 0; seat < seats; seat++) {
        known_worth[seat] = worth_of_seat(arena, solution, seat);
        if (one_copy) {
            solution->seats[seat].nothing = figure_within(
                figure_minus(arena, figure_of_whole(arena, 1), solution->prizes[0].shares[seat]),
                1);
        }
        if (!run_spend(solver->run, STEPS_PER_SHARE * model->prize_count)) {
            return false;
        }
    }
    bool complete = figure_is_known(solution->seats[0].nothing) && knows_ending(solution) &&
                    figure_is_known(solution->quantiles[0]) &&
                    figure_is_known(solution->prizes[0].left_over) &&
                    solution->prizes[0].won_by == NULL;
    if (!complete && !table_simulate(solver->run, arena, solution, sampling)) {
        return false;
    }
    for (size_t seat = 0; seat < seats; seat++) {
        Figure *worth = &solution->seats[seat].worth;
        *worth = figure_is_known(*worth) ? figure_plus(arena, *worth, known_worth[seat])
                                         : known_worth[seat];
    }
    return true;
}

// A contested prize that only one category can win is won by it whenever it is claimed.
static void settle_lone_winners(TableSolution *solution) {
    for (size_t i = 0; i < solution->model->prize_count; i++) {
        PrizeFigures *prize = &solution->prizes[i];
        Figure *lone = NULL;
        size_t count = 0;
        for (size_t j = 0; prize->won_by != NULL && j < solution->model->category_count; j++) {
            if (figure_is_known(prize->won_by[j])) {
                lone = &prize->won_by[j];
                count++;
            }
        }
        if (count == 1) {
            *lone = prize->runs_out;
        }
    }
}

// Unless customs decide it, every throw has the same chance to sweep, and at most one does.
static void solve_ending(Arena *arena, const TableSolution *solution, bool by_sharing,
                         Figure *chance) {
    const TableModel *model = solution->model;
    mpz_ptr weight = arena_integer(arena);
    for (const ThrowKind *kind = model->kinds.items; kind < model->kinds.items + model->kinds.count;
         kind++) {
        for (size_t i = 0; i < kind->custom_count; i++) {
            const Custom *custom = &kind->customs[i];
            if (custom->type == CUSTOM_SWEEP &&
                (kind->sweeps || (custom->ending == ENDING_SHARE) == by_sharing)) {
                return;
            }
        }
        if (kind->sweeps && (kind->ending == ENDING_SHARE) == by_sharing) {
            mpz_add(weight, weight, kind->weight);
        }
    }
    *chance = figure_within(
        figure_times(arena, figure_of_ratio(arena, weight, model->total), solution->mean), 1);
}

static void note_method(Run *run, const char *subject, Figure figure, uint64_t states,
                        double started) {
    run_note_cost(run, (Statistic){subject, figure_method_name(figure.method), states,
                                   run_seconds(run) - started});
}

const TableSolution *table_solve(Run *run, Arena *arena, const TableModel *model, uint64_t seed,
                                 int64_t games) {
    TableSolver solver = {.run = run, .arena = arena};
    TableSolution *solution = table_solution_new(arena, model);
    double started = run_seconds(run);
    run->activity = MSG_TABLE_WORKING_OUT;
    if (!model->follows_gone) {
        solve_by_inspection(arena, solution);
        solve_length(&solver, solution);
        solve_prizes(&solver, solution);
    }
    if (figure_is_known(solution->mean)) {
        note_method(run, "table length and shares", solution->mean, model->kinds.count, started);
    }
    started = run_seconds(run);
    if (run->stopped ||
        !solve_seats(&solver, solution, (TableSampling){seed, games, DEFAULT_TABLE_STEPS})) {
        return NULL;
    }
    if (solution->games > 0) {
        note_method(run, "tables played", NO_FIGURE, (uint64_t)solution->games, started);
    }
    settle_lone_winners(solution);
    solve_ending(arena, solution, false, &solution->swept);
    solve_ending(arena, solution, true, &solution->shared);
    return solution;
}

double table_rough_length(Run *run, const TableModel *model, uint64_t seed) {
    Arena arena = {0};
    TableSolver solver = {run, &arena, .budgets[FIGURE_NUMERIC] = ROUGH_STEPS};
    TableSolution *solution = table_solution_new(&arena, model);
    if (!model->follows_gone) {
        solve_by_inspection(&arena, solution);
        if (!knows_moments(solution) && model->waits_for_all) {
            table_length_distribution(&solver, solution);
        } else if (!knows_moments(solution)) {
            table_chain_length(&solver, solution, FIGURE_NUMERIC);
        }
    }
    bool found = !run->stopped &&
                 (knows_moments(solution) ||
                  table_simulate(run, &arena, solution, (TableSampling){seed, 0, ROUGH_STEPS}));
    double length = found ? solution->mean.value : NAN;
    arena_free(&arena);
    return length;
}
