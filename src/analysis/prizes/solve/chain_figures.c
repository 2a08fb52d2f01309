// Reads a table's figures off the visits to the states of a chain of its stocks.
#include "analysis/prizes/solve/visits.h"

// What the throws from one state do to one prize, as weights. Times the visits and over all the
// states, these add up to its figures, and RUNS_OUT times the throws' numbers to RUNS_OUT_AT.
enum { GAINED, RUNS_OUT, WAITED_FOR, RUNS_OUT_AT, EFFECTS };

// Fills in the effects on every watched prize.
static void find_effects(const Visits *visits, size_t state, Vector all) {
    const StockChain *chain = visits->chain;
    vector_clear(all, chain->watched_count * EFFECTS);
    for (size_t i = 0; i < chain->move_count; i++) {
        const ThrowKind *move = &chain->model.kinds.items[i];
        Vector weight = vector_at(visits->weights, i);
        for (size_t j = 0; j < move->earning_count; j++) {
            Earning earning = move->earnings[j];
            const WatchedPrize *prize = &chain->watched[earning.prize];
            Vector effects = vector_at(all, earning.prize * EFFECTS);
            int64_t left = prize->stock - stock_claimed(prize, state);
            vector_add_multiple(vector_at(effects, GAINED), weight,
                                earning.count < left ? earning.count : left);
            if (left > 0 && earning.count >= left) {
                vector_add(vector_at(effects, RUNS_OUT), weight, 1);
                if (stock_transitions(chain, state)[i].decisive) {
                    vector_add(vector_at(effects, WAITED_FOR), weight, 1);
                }
            }
        }
    }
}

// Adds up each watched prize's effects, and in `length` the throws and their numbers.
static Vector add_up_effects(Arena *arena, const Visits *visits, Vector length) {
    size_t watched = visits->chain->watched_count;
    Vector all_effects = vector_new(arena, visits->exact, watched * EFFECTS);
    Vector all_sums = vector_new(arena, visits->exact, watched * EFFECTS);
    Vector counts = vector_new(arena, visits->exact, 2); // of all the seats, by moment
    for (size_t state = 0; state < visits->chain->state_count; state++) {
        vector_clear(counts, 2);
        for (size_t moment = 0; moment < 2; moment++) {
            vector_add_up(vector_at(counts, moment),
                          vector_at(visits->counts, (2 * state + moment) * visits->seats),
                          visits->seats);
        }
        vector_add_times(length, counts, 2, visits->total);
        find_effects(visits, state, all_effects);
        for (size_t j = 0; j < watched && !vector_first_is_zero(counts); j++) {
            Vector sums = vector_at(all_sums, j * EFFECTS);
            Vector effects = vector_at(all_effects, j * EFFECTS);
            vector_add_times(sums, effects, WAITED_FOR, counts);
            vector_add_times(vector_at(sums, WAITED_FOR), vector_at(effects, WAITED_FOR), 1,
                             vector_at(visits->before_overtime, state));
            vector_add_times(vector_at(sums, RUNS_OUT_AT), vector_at(effects, RUNS_OUT), 1,
                             vector_at(counts, 1));
        }
    }
    return all_sums;
}

// `model` is the solution's, or one that is as good for the watched prize but not for the length.
static void find_timing(TableSolver *solver, FigureMethod method, TableSolution *solution,
                        const TableModel *model, TableIndexes watched) {
    Arena scratch = {0};
    const Visits *visits = visits_solve(solver, method, &scratch, model, watched, VISITS_TIMED);
    if (visits == NULL) {
        arena_free(&scratch);
        return;
    }
    Arena *arena = solver->arena;
    Vector length = vector_new(&scratch, visits->exact, 2);
    Vector all_sums = add_up_effects(&scratch, visits, length);
    for (size_t j = 0; j < watched.count; j++) {
        PrizeFigures *figures = &solution->prizes[watched.items[j]];
        int64_t stock = model->prizes[watched.items[j]].stock;
        Figure sums[EFFECTS];
        for (size_t k = 0; k < EFFECTS; k++) {
            sums[k] = visits_figure(arena, visits, vector_at(all_sums, j * EFFECTS + k),
                                    k == GAINED ? (double)stock : 1);
        }
        Figure left_over = figure_minus(arena, figure_of_whole(arena, stock), sums[GAINED]);
        figure_improve(&figures->left_over, figure_within(left_over, (double)stock));
        figure_improve(&figures->runs_out, figure_within(sums[RUNS_OUT], 1));
        figure_improve(&figures->runs_out_at,
                       figure_over(arena, sums[RUNS_OUT_AT], sums[RUNS_OUT]));
        if (model == solution->model) {
            figure_improve(&figures->waited_for, figure_within(sums[WAITED_FOR], 1));
        }
    }
    if (model == solution->model) {
        Figure mean = visits_figure(arena, visits, length, 1);
        Figure numbers = visits_figure(arena, visits, vector_at(length, 1), 1);
        figure_improve(&solution->mean, mean);
        figure_improve(&solution->sd, length_deviation(arena, mean, numbers));
        figure_improve(&solution->cut_short,
                       figure_within(visits_figure(arena, visits, visits->cut_short, 1), 1));
    }
    arena_free(&scratch);
}

void table_chain_length(TableSolver *solver, TableSolution *solution, FigureMethod method) {
    find_timing(solver, method, solution, solution->model, solution->model->read);
}

// The chain knows who claims a copy, which is its share only if nobody can take it from them.
static bool lacks_shares(const TableSolution *solution, size_t prize) {
    const TableModel *model = solution->model;
    Contest contest = model->prizes[prize].contest;
    bool is_kept = contest == CONTEST_NONE || model->players == 1 ||
                   (table_ends_with(model, prize) &&
                    (contest != CONTEST_STOLEN || table_earned_singly(model, prize)));
    return is_kept && !model->changes_hands[prize] &&
           !figure_is_known(solution->prizes[prize].shares[0]);
}

static void find_shares(TableSolver *solver, FigureMethod method, TableSolution *solution,
                        const TableModel *model, TableIndexes watched) {
    Arena scratch = {0};
    const Visits *visits = visits_solve(solver, method, &scratch, model, watched, VISITS_BY_SEAT);
    if (visits == NULL) {
        arena_free(&scratch);
        return;
    }
    size_t seats = visits->seats;
    Vector effects = vector_new(&scratch, visits->exact, watched.count * EFFECTS);
    Vector shares = vector_new(&scratch, visits->exact, watched.count * seats);
    for (size_t state = 0; state < visits->chain->state_count; state++) {
        find_effects(visits, state, effects);
        for (size_t j = 0; j < watched.count; j++) {
            vector_add_times(vector_at(shares, j * seats), vector_at(visits->counts, state * seats),
                             seats, vector_at(effects, j * EFFECTS + GAINED));
        }
    }
    for (size_t j = 0; j < watched.count; j++) {
        size_t prize = watched.items[j];
        bool is_wanted = lacks_shares(solution, prize);
        for (size_t seat = 0; is_wanted && seat < seats; seat++) {
            solution->prizes[prize].shares[seat] =
                visits_figure(solver->arena, visits, vector_at(shares, j * seats + seat),
                              (double)model->prizes[prize].stock);
        }
    }
    arena_free(&scratch);
}

// While an awaited prize lasts, the others cannot stop play: so this is the table with the throws
// that do not earn it merged, and play stopping when it is gone.
static TableModel model_of_awaited(Arena *arena, const TableModel *model, size_t prize) {
    enum { SWEEPING, HALTING, PLAIN, CLASS_COUNT };
    const GoneCondition *when_gone = gone_all_of(arena, &prize, 1);
    mpz_ptr others = arena_integers(arena, CLASS_COUNT);
    mpz_set(&others[SWEEPING], model->sweeping);
    mpz_sub(&others[HALTING], model->halting, model->sweeping);
    mpz_sub(&others[PLAIN], model->total, model->halting);
    bool overtime_matters = mpz_sgn(&others[HALTING]) > 0;
    ThrowKinds kinds = {0};
    for (size_t i = 0; i < model->earners[prize].count; i++) {
        ThrowKind kind = model->kinds.items[model->earners[prize].items[i]];
        mpz_ptr rest = &others[kind.sweeps ? SWEEPING : throw_halts(&kind) ? HALTING : PLAIN];
        mpz_sub(rest, rest, kind.weight);
        kind.stop = throw_halts(&kind) ? GONE_ALWAYS : when_gone;
        ARRAY_PUSH(arena, &kinds, kind);
    }
    for (size_t i = 0; i < CLASS_COUNT; i++) {
        if (mpz_sgn(&others[i]) > 0) {
            ARRAY_PUSH(arena, &kinds,
                       (ThrowKind){&others[i], .sweeps = i == SWEEPING,
                                   .stop = i == PLAIN ? when_gone : GONE_ALWAYS});
        }
    }
    TableModel own = table_model_with(arena, model, kinds);
    own.overtime = overtime_matters ? model->overtime : -1;
    return own;
}

void table_chain_prize(TableSolver *solver, TableSolution *solution, size_t prize,
                       FigureMethod method) {
    const TableModel *model = solution->model;
    const PrizeFigures *figures = &solution->prizes[prize];
    Arena arena = {0};
    TableModel own;
    if (model->awaited[prize]) {
        own = model_of_awaited(&arena, model, prize);
        model = &own;
    }
    TableIndexes watched = {0};
    ARRAY_PUSH(&arena, &watched, prize);
    for (size_t i = 0; i < model->read.count; i++) {
        if (model->read.items[i] != prize) {
            ARRAY_PUSH(&arena, &watched, model->read.items[i]);
        }
    }
    if (lacks_shares(solution, prize)) {
        find_shares(solver, method, solution, model, watched);
    }
    if (!figure_is_known(figures->left_over) ||
        (!figure_is_known(figures->runs_out_at) && figure_is_exactly(figures->runs_out, 1))) {
        find_timing(solver, method, solution, model, watched);
    }
    arena_free(&arena);
}
