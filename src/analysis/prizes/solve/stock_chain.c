#include "analysis/prizes/solve/stock_chain.h"

enum { STEPS_PER_KIND = 60, STEPS_PER_TRANSITION = 5, TARGET_MASK = (1 << 30) - 1 };

static ThrowKinds gather_moves(Arena *arena, const TableModel *model, TableIndexes watched) {
    Earning *earnings = ARENA_ARRAY(arena, Earning, watched.count);
    ThrowKindSet moves = {0};
    for (size_t i = 0; i < model->kinds.count; i++) {
        const ThrowKind *kind = &model->kinds.items[i];
        ThrowKind move = {kind->weight, earnings, .sweeps = kind->sweeps, .stop = kind->stop};
        for (size_t j = 0; j < watched.count; j++) {
            int64_t stock = model->prizes[watched.items[j]].stock;
            int64_t count = kind->sweeps ? stock : throw_earns(kind, watched.items[j]);
            if (count > 0 && stock > 0) {
                earnings[move.earning_count++] = (Earning){j, count < stock ? count : stock};
            }
        }
        throw_kinds_add(arena, &moves, move);
    }
    return throw_kinds_reduce(arena, &moves);
}

// Returns the number of states, or any number past `most_states`.
static double number_states(StockChain *chain, TableIndexes watched, double most_states) {
    const TableModel *model = &chain->model;
    double states = 1;
    for (size_t j = 0; j < watched.count && states <= most_states; j++) {
        int64_t most = 0; // that one throw earns
        for (size_t i = 0; i < chain->move_count; i++) {
            int64_t count = throw_earns(&model->kinds.items[i], j);
            most = !model->kinds.items[i].sweeps && count > most ? count : most;
        }
        int64_t stock = model->prizes[watched.items[j]].stock;
        bool in_reach = most > 0 && (model->most_throws == 0 || model->most_throws > stock / most);
        chain->watched[j] = (WatchedPrize){
            watched.items[j], stock, in_reach ? stock : most * model->most_throws, (size_t)states};
        states *= (double)chain->watched[j].most_claimed + 1;
    }
    return states;
}

static void mark_gone(const StockChain *chain, const int64_t *claimed, bool *gone) {
    for (size_t j = 0; j < chain->watched_count; j++) {
        gone[chain->watched[j].prize] = claimed[j] == chain->watched[j].stock;
    }
}

// `claimed` and `gone` are those of the state; `gone` is borrowed, and put back.
static StockTransition find_transition(const StockChain *chain, size_t state,
                                       const int64_t *claimed, const ThrowKind *move, bool *gone) {
    if (move->sweeps) {
        return (StockTransition){.target = state & TARGET_MASK, .stops = true};
    }
    bool stops_anyway = gone_holds(move->stop, gone);
    bool runs_out = false;
    size_t target = state;
    for (size_t i = 0; i < move->earning_count; i++) {
        Earning earning = move->earnings[i];
        const WatchedPrize *prize = &chain->watched[earning.prize];
        int64_t room = prize->most_claimed - claimed[earning.prize];
        int64_t gain = earning.count < room ? earning.count : room;
        if (gain > 0 && claimed[earning.prize] + gain == prize->stock) {
            gone[prize->prize] = runs_out = true;
        }
        target += (size_t)gain * prize->stride;
    }
    bool stops = runs_out ? gone_holds(move->stop, gone) : stops_anyway;
    if (runs_out) {
        mark_gone(chain, claimed, gone);
    }
    return (StockTransition){target & TARGET_MASK, stops, stops && !stops_anyway};
}

static void find_transitions(Arena *arena, StockChain *chain) {
    int64_t *claimed = ARENA_ARRAY(arena, int64_t, chain->watched_count);
    bool *gone = ARENA_ARRAY(arena, bool, chain->model.prize_count);
    uint32_t *inflows = ARENA_ARRAY(arena, uint32_t, chain->state_count);
    chain->transitions =
        ARENA_ARRAY(arena, StockTransition, chain->state_count * chain->move_count);
    chain->reached = ARENA_ARRAY(arena, bool, chain->state_count);
    chain->reached[0] = true;
    for (size_t state = 0; state < chain->state_count; state++) {
        for (size_t j = 0; j < chain->watched_count; j++) {
            claimed[j] = stock_claimed(&chain->watched[j], state);
        }
        mark_gone(chain, claimed, gone);
        for (size_t i = 0; i < chain->move_count; i++) {
            StockTransition next =
                find_transition(chain, state, claimed, &chain->model.kinds.items[i], gone);
            chain->transitions[state * chain->move_count + i] = next;
            chain->reached[next.target] |= chain->reached[state] && !next.stops;
            inflows[next.target]++;
        }
        chain->most_inflows =
            inflows[state] > chain->most_inflows ? inflows[state] : chain->most_inflows;
    }
}

const StockChain *stock_chain_new(TableSolver *solver, FigureMethod method, Arena *arena,
                                  const TableModel *model, TableIndexes watched) {
    double most_states = method == FIGURE_EXACT ? LIMIT_EXACT_STATES : LIMIT_CHAIN_STATES;
    double width = (double)watched.count;
    // Nearly every watched prize at least doubles the states, so many are hopeless at a glance.
    if (exp2(width / 2) > most_states ||
        !solver_afford(solver, method, (double)model->kinds.count * (STEPS_PER_KIND + 5 * width))) {
        return NULL;
    }
    StockChain *chain = ARENA_NEW(arena, StockChain);
    chain->model = table_model_with(arena, model, gather_moves(arena, model, watched));
    chain->move_count = chain->model.kinds.count;
    chain->watched = ARENA_ARRAY(arena, WatchedPrize, watched.count);
    chain->watched_count = watched.count;
    double states = number_states(chain, watched, most_states);
    double transitions = states * (double)chain->move_count;
    double steps = 0;
    for (size_t i = 0; i < chain->move_count; i++) {
        steps += states * (STEPS_PER_TRANSITION + width +
                           (double)gone_size(chain->model.kinds.items[i].stop));
    }
    if (states > most_states || transitions > LIMIT_CHAIN_TRANSITIONS ||
        !run_has_memory(solver->run, (transitions + 2 * states) * sizeof(StockTransition)) ||
        !solver_afford(solver, method, steps)) {
        return NULL;
    }
    chain->state_count = (size_t)states;
    find_transitions(arena, chain);
    return chain;
}
