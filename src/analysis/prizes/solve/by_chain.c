// Reads a table's figures off the flow through a chain of its stocks.
#include "analysis/prizes/solve/flow.h"

enum { MOST_EXACT_STATES = 20000 };

// What a throw from one state does to one prize, as weights; and the sums over all states.
enum { GAINED, RUNS_OUT, WAITED_FOR, EFFECT_COUNT, RUNS_OUT_AT = EFFECT_COUNT, SUM_COUNT };

typedef struct {
    Solver *solver;
    TableSolution *solution;
    const TableModel *model; // the solution's, or one that is as good for the watched prize
    Positions watched;
    bool exact;
    Arena arena;
} Reading;

static const Flow *find_flow(Reading *reading, FlowQuestion question) {
    Solver *solver = reading->solver;
    const StockChain *chain = stock_chain_new(
        solver, reading->exact ? &solver->exact_budget : &solver->numeric_budget, &reading->arena,
        reading->model, reading->watched, reading->exact ? MOST_EXACT_STATES : LIMIT_CHAIN_STATES);
    question.exact = reading->exact;
    return chain == NULL ? NULL : flow_solve(solver, &reading->arena, chain, question);
}

static void find_effects(const Flow *flow, size_t state, size_t index, int64_t claimed,
                         Amounts effects) {
    const StockChain *chain = flow->chain;
    const Step *steps = stock_chain_steps(chain, state);
    int64_t left = chain->model->prizes[chain->watched.items[index]].stock - claimed;
    amounts_clear(effects, EFFECT_COUNT);
    for (size_t i = 0; left > 0 && i < chain->moves.count; i++) {
        int64_t count = chain->moves.items[i].counts[index];
        Amounts weight = amounts_at(flow->weights, i);
        if (count > 0) {
            amount_add_multiple(amounts_at(effects, GAINED), weight, count < left ? count : left);
        }
        if (count >= left) {
            amounts_add(amounts_at(effects, RUNS_OUT), weight, 1);
        }
        if (count >= left && steps[i].decisive) {
            amounts_add(amounts_at(effects, WAITED_FOR), weight, 1);
        }
    }
}

static void improve_prize(Reading *reading, const Flow *flow, size_t prize, Amounts sums) {
    Arena *arena = reading->solver->arena;
    PrizeFigures *figures = &reading->solution->prizes[prize];
    int64_t stock = reading->model->prizes[prize].stock;
    Figure gained = flow_figure(arena, flow, amounts_at(sums, GAINED), (double)stock);
    Figure runs_out = flow_figure(arena, flow, amounts_at(sums, RUNS_OUT), 1);
    Figure numbers = flow_figure(arena, flow, amounts_at(sums, RUNS_OUT_AT), 1);
    Figure left_over = figure_minus(arena, figure_of_whole(arena, stock), gained);
    figure_improve(&figures->left_over, figure_within(left_over, (double)stock));
    figure_improve(&figures->runs_out, figure_within(runs_out, 1));
    figure_improve(&figures->runs_out_at, figure_over(arena, numbers, runs_out));
    if (reading->model == reading->solution->model) {
        Figure waited_for = flow_figure(arena, flow, amounts_at(sums, WAITED_FOR), 1);
        figure_improve(&figures->waited_for, figure_within(waited_for, 1));
    }
}

static void improve_length(Reading *reading, const Flow *flow, Amounts sums) {
    Arena *arena = reading->solver->arena;
    Figure mean = flow_figure(arena, flow, sums, 1);
    Figure triangle = flow_figure(arena, flow, amounts_at(sums, 1), 1);
    figure_improve(&reading->solution->mean, mean);
    figure_improve(&reading->solution->sd, figure_deviation(arena, mean, triangle));
    figure_improve(&reading->solution->cut_short,
                   figure_within(flow_figure(arena, flow, flow->cut_short, 1), 1));
}

static void read_timing(Reading *reading) {
    const Flow *flow = find_flow(reading, (FlowQuestion){.timed = true});
    if (flow == NULL) {
        return;
    }
    Arena *arena = &reading->arena;
    size_t watched = reading->watched.count;
    int64_t *claimed = ARENA_ARRAY(arena, int64_t, watched);
    Amounts effects = amounts_new(arena, flow->exact, EFFECT_COUNT);
    Amounts visits = amounts_new(arena, flow->exact, 2);
    Amounts length = amounts_new(arena, flow->exact, 2);
    Amounts all_sums = amounts_new(arena, flow->exact, watched * SUM_COUNT);
    for (size_t state = 0; state < flow->chain->state_count; state++) {
        amounts_clear(visits, 2);
        for (size_t i = 0; i < 2 * flow->seats; i++) {
            amounts_add(amounts_at(visits, i >= flow->seats),
                        amounts_at(flow->visits, 2 * flow->seats * state + i), 1);
        }
        amounts_add_times(length, visits, 2, flow->total);
        for (size_t j = 0; j < watched && !amount_is_zero(visits); j++) {
            Amounts sums = amounts_at(all_sums, j * SUM_COUNT);
            find_effects(flow, state, j, claimed[j], effects);
            amounts_add_times(sums, effects, WAITED_FOR, visits);
            amounts_add_times(amounts_at(sums, WAITED_FOR), amounts_at(effects, WAITED_FOR), 1,
                              amounts_at(flow->punctual, state));
            amounts_add_times(amounts_at(sums, RUNS_OUT_AT), amounts_at(effects, RUNS_OUT), 1,
                              amounts_at(visits, 1));
        }
        stock_chain_advance(flow->chain, claimed);
    }
    for (size_t j = 0; j < watched; j++) {
        improve_prize(reading, flow, reading->watched.items[j],
                      amounts_at(all_sums, j * SUM_COUNT));
    }
    if (reading->model == reading->solution->model) {
        improve_length(reading, flow, length);
    }
}

// Whether whoever claims a copy keeps it.
static bool stays_with_claimant(const TableModel *model, size_t prize) {
    Contest contest = model->prizes[prize].contest;
    return contest == CONTEST_NONE || model->players == 1 ||
           (table_ends_with(model, prize) &&
            (contest != CONTEST_STOLEN || table_earned_singly(model, prize)));
}

static bool lacks_shares(const TableSolution *solution, size_t prize) {
    return !figure_is_known(solution->prizes[prize].shares[0]) &&
           stays_with_claimant(solution->model, prize);
}

static void read_shares(Reading *reading) {
    const Flow *flow = find_flow(reading, (FlowQuestion){.by_seat = true});
    Arena *arena = &reading->arena;
    for (size_t j = 0; flow != NULL && j < reading->watched.count; j++) {
        size_t prize = reading->watched.items[j];
        if (!lacks_shares(reading->solution, prize)) {
            continue;
        }
        int64_t *claimed = ARENA_ARRAY(arena, int64_t, reading->watched.count);
        Amounts effects = amounts_new(arena, flow->exact, EFFECT_COUNT);
        Amounts shares = amounts_new(arena, flow->exact, flow->seats);
        for (size_t state = 0; state < flow->chain->state_count; state++) {
            find_effects(flow, state, j, claimed[j], effects);
            amounts_add_times(shares, amounts_at(flow->visits, state * flow->seats), flow->seats,
                              amounts_at(effects, GAINED));
            stock_chain_advance(flow->chain, claimed);
        }
        for (size_t seat = 0; seat < flow->seats; seat++) {
            reading->solution->prizes[prize].shares[seat] =
                flow_figure(reading->solver->arena, flow, amounts_at(shares, seat),
                            (double)reading->model->prizes[prize].stock);
        }
    }
}

void table_length_by_chain(Solver *solver, TableSolution *solution, bool exact) {
    Reading reading = {solver, solution, solution->model, solution->model->read, exact, {0}};
    read_timing(&reading);
    arena_free(&reading.arena);
}

// While an awaited prize lasts, the others cannot stop play: so this is the table with the throws
// that do not earn it merged, and play stopping when it is gone.
static TableModel model_of_awaited(Arena *arena, const TableModel *model, size_t prize) {
    enum { SWEEPING, HALTING, PLAIN, CLASS_COUNT };
    const Stop *always = stop_when_gone(arena, NULL, 0);
    const Stop *when_gone = stop_when_gone(arena, &prize, 1);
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
        kind.stop = throw_halts(&kind) ? always : when_gone;
        ARRAY_PUSH(arena, &kinds, kind);
    }
    for (size_t i = 0; i < CLASS_COUNT; i++) {
        if (mpz_sgn(&others[i]) > 0) {
            ARRAY_PUSH(arena, &kinds,
                       (ThrowKind){.weight = &others[i],
                                   .sweeps = i == SWEEPING,
                                   .stop = i == PLAIN ? when_gone : always});
        }
    }
    TableModel own = table_model_with(arena, model, kinds);
    own.overtime = overtime_matters ? model->overtime : -1;
    return own;
}

void table_prize_by_chain(Solver *solver, TableSolution *solution, size_t prize, bool exact) {
    const TableModel *model = solution->model;
    bool lacks_timing = !figure_is_known(solution->prizes[prize].left_over) ||
                        (!figure_is_known(solution->prizes[prize].runs_out_at) &&
                         figure_is_exactly(solution->prizes[prize].runs_out, 1));
    Arena arena = {0};
    Positions watched = {0};
    ARRAY_PUSH(&arena, &watched, prize);
    TableModel own;
    if (model->awaited[prize]) {
        own = model_of_awaited(&arena, model, prize);
        model = &own;
    }
    for (size_t i = 0; i < model->read.count; i++) {
        if (model->read.items[i] != prize) {
            ARRAY_PUSH(&arena, &watched, model->read.items[i]);
        }
    }
    Reading reading = {solver, solution, model, watched, exact, {0}};
    if (lacks_shares(solution, prize)) {
        read_shares(&reading);
        arena_free(&reading.arena);
        reading.arena = (Arena){0};
    }
    if (lacks_timing) {
        read_timing(&reading);
    }
    arena_free(&reading.arena);
    arena_free(&arena);
}
