#include "analysis/prizes/solve/chain.h"

#include <string.h>

enum { STEPS_PER_KIND = 60, MOST_STEPS = 8 * LIMIT_CHAIN_STATES };

typedef struct {
    const StockChain *chain;
    const Move *move;
} WantedMove;

static bool is_same_move(const void *context, size_t position) {
    const WantedMove *wanted = context;
    const Move *move = &wanted->chain->moves.items[position];
    return move->sweeps == wanted->move->sweeps && move->stop == wanted->move->stop &&
           memcmp(move->counts, wanted->move->counts,
                  wanted->chain->watched.count * sizeof *move->counts) == 0;
}

static void gather_moves(Arena *arena, StockChain *chain) {
    const TableModel *model = chain->model;
    size_t watched = chain->watched.count;
    int64_t *counts = ARENA_ARRAY(arena, int64_t, watched);
    HashIndex index = {0};
    for (size_t i = 0; i < model->kinds.count; i++) {
        const ThrowKind *kind = &model->kinds.items[i];
        Move move = {.counts = counts, .sweeps = kind->sweeps, .stop = kind->stop};
        uint64_t hash = hash_mix(kind->sweeps, (uintptr_t)kind->stop);
        for (size_t j = 0; j < watched; j++) {
            int64_t stock = model->prizes[chain->watched.items[j]].stock;
            int64_t count = kind->sweeps ? stock : throw_earns(kind, chain->watched.items[j]);
            counts[j] = count < stock ? count : stock;
            hash = hash_mix(hash, (uint64_t)counts[j]);
        }
        size_t position = hash_find(&index, hash, is_same_move, &(WantedMove){chain, &move});
        if (position == NOT_FOUND) {
            position = chain->moves.count;
            move.counts = arena_copy(arena, counts, watched * sizeof *counts);
            move.weight = arena_integer(arena);
            hash_add(&index, arena, hash, position);
            ARRAY_PUSH(arena, &chain->moves, move);
        }
        mpz_ptr weight = chain->moves.items[position].weight;
        mpz_add(weight, weight, kind->weight);
    }
}

static void reduce_weights(Arena *arena, StockChain *chain) {
    mpz_ptr common = arena_integer(arena);
    for (size_t i = 0; i < chain->moves.count; i++) {
        mpz_gcd(common, common, chain->moves.items[i].weight);
    }
    chain->total = arena_integer(arena);
    mpz_divexact(chain->total, chain->model->total, common);
    for (size_t i = 0; i < chain->moves.count; i++) {
        Move *move = &chain->moves.items[i];
        mpz_divexact(move->weight, move->weight, common);
        move->chance = ratio_to_double((Ratio){move->weight, chain->total});
    }
}

// Returns the number of states.
static double find_ranges(Arena *arena, StockChain *chain) {
    const TableModel *model = chain->model;
    double states = 1;
    chain->most_claimed = ARENA_ARRAY(arena, int64_t, chain->watched.count);
    for (size_t j = 0; j < chain->watched.count; j++) {
        int64_t most = 0;
        for (size_t i = 0; i < chain->moves.count; i++) {
            const Move *move = &chain->moves.items[i];
            most = !move->sweeps && move->counts[j] > most ? move->counts[j] : most;
        }
        int64_t stock = model->prizes[chain->watched.items[j]].stock;
        bool in_reach = most > 0 && (model->most_throws == 0 || model->most_throws > stock / most);
        chain->most_claimed[j] = in_reach ? stock : most * model->most_throws;
        states *= (double)chain->most_claimed[j] + 1;
    }
    return states;
}

void stock_chain_advance(const StockChain *chain, int64_t *claimed) {
    for (size_t j = 0; j < chain->watched.count && claimed[j]++ == chain->most_claimed[j]; j++) {
        claimed[j] = 0;
    }
}

static void mark_gone(const StockChain *chain, const int64_t *claimed, bool *gone) {
    for (size_t j = 0; j < chain->watched.count; j++) {
        size_t prize = chain->watched.items[j];
        gone[prize] = claimed[j] == chain->model->prizes[prize].stock;
    }
}

// `gone` is that of the state, before and after.
static Step find_step(const StockChain *chain, size_t state, const int64_t *claimed,
                      const Move *move, bool *gone) {
    if (move->sweeps) {
        return (Step){.target = state & 0x3FFFFFFF, .stops = true};
    }
    bool stops_anyway = stop_holds(move->stop, gone);
    bool runs_out = false;
    size_t target = state;
    size_t stride = 1;
    for (size_t j = 0; j < chain->watched.count; j++) {
        int64_t room = chain->most_claimed[j] - claimed[j];
        int64_t gain = move->counts[j] < room ? move->counts[j] : room;
        size_t prize = chain->watched.items[j];
        if (gain > 0 && claimed[j] + gain == chain->model->prizes[prize].stock) {
            gone[prize] = runs_out = true;
        }
        target += (size_t)gain * stride;
        stride *= (size_t)chain->most_claimed[j] + 1;
    }
    bool stops = runs_out ? stop_holds(move->stop, gone) : stops_anyway;
    if (runs_out) {
        mark_gone(chain, claimed, gone);
    }
    return (Step){target & 0x3FFFFFFF, stops, stops && !stops_anyway};
}

static void find_steps(Arena *arena, StockChain *chain) {
    size_t moves = chain->moves.count;
    int64_t *claimed = ARENA_ARRAY(arena, int64_t, chain->watched.count);
    bool *gone = ARENA_ARRAY(arena, bool, chain->model->prize_count);
    uint32_t *inflows = ARENA_ARRAY(arena, uint32_t, chain->state_count);
    chain->steps = ARENA_ARRAY(arena, Step, chain->state_count * moves);
    chain->reached = ARENA_ARRAY(arena, bool, chain->state_count);
    chain->reached[0] = true;
    for (size_t state = 0; state < chain->state_count; state++) {
        mark_gone(chain, claimed, gone);
        for (size_t i = 0; i < moves; i++) {
            Step step = find_step(chain, state, claimed, &chain->moves.items[i], gone);
            chain->steps[state * moves + i] = step;
            chain->reached[step.target] |= chain->reached[state] && !step.stops;
            inflows[step.target]++;
        }
        chain->most_inflows =
            inflows[state] > chain->most_inflows ? inflows[state] : chain->most_inflows;
        stock_chain_advance(chain, claimed);
    }
}

const StockChain *stock_chain_new(Solver *solver, double *budget, Arena *arena,
                                  const TableModel *model, Positions watched, size_t most_states) {
    double width = (double)watched.count;
    if (exp2(width / 2) > (double)most_states ||
        !solver_afford(solver, budget, (double)model->kinds.count * (STEPS_PER_KIND + 5 * width))) {
        return NULL;
    }
    StockChain *chain = ARENA_NEW(arena, StockChain);
    chain->model = model;
    chain->watched = watched;
    gather_moves(arena, chain);
    double states = find_ranges(arena, chain);
    double steps = states * (double)chain->moves.count;
    double work = 0;
    for (size_t i = 0; i < chain->moves.count; i++) {
        work += states * (5 + width + (double)stop_size(chain->moves.items[i].stop));
    }
    if (states > (double)most_states || steps > MOST_STEPS ||
        !run_has_memory(solver->run, (steps + 2 * states) * sizeof(Step)) ||
        !solver_afford(solver, budget, work)) {
        return NULL;
    }
    chain->state_count = (size_t)states;
    reduce_weights(arena, chain);
    find_steps(arena, chain);
    return chain;
}
