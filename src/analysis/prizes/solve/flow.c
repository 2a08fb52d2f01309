// Play with a last throw, and overtime, are followed throw by throw. Play without one is settled
// state by state, in order: all that flows into a state is known by then, and what goes round the
// table without leaving it is a geometric series. Nothing is subtracted, so the relative error of
// floating point is bounded by a count of roundings.
#include "analysis/prizes/solve/flow.h"

#include <float.h>

enum {
    MOST_EXACT_BITS = 400000,
    MOST_BYTES = 96 << 20,
    STEPS_PER_EXACT_OPERATION = 25,
    THROWS_WORTH_STARTING = 500, // floating point may find that play is over long before its limit
};

// Rarer moves could magnify an underflow past UNDERFLOW_ERROR.
static const double RAREST_MOVE = 1e-60;
static const double UNDERFLOW_ERROR = 1e-150;

static Amounts visits_of(const Flow *flow, Amounts row, size_t state, size_t channel) {
    return amounts_at(row, (state * flow->channels + channel) * flow->seats);
}

static void divide_by_total(const Flow *flow, Amounts row, size_t count) {
    for (size_t i = 0; flow->exact && i < count; i++) {
        mpz_divexact(&row.wholes[i], &row.wholes[i], flow->total.wholes);
    }
}

static Crowd crowd_new(Arena *arena, const Flow *flow) {
    size_t count = flow->chain->state_count * flow->channels;
    return (Crowd){amounts_new(arena, flow->exact, count), SIZE_MAX, 0};
}

static Amounts crowd_entry(const Flow *flow, Crowd *crowd, size_t state) {
    crowd->low = state < crowd->low ? state : crowd->low;
    crowd->high = state > crowd->high ? state : crowd->high;
    return amounts_at(crowd->chances, state * flow->channels);
}

static bool crowd_is_empty(const Crowd *crowd) {
    return crowd->low > crowd->high;
}

// Empties the crowd, into `sum` if there is one.
static void crowd_dismiss(const Flow *flow, Crowd *crowd, const Amounts *sum) {
    for (size_t state = crowd->low; state <= crowd->high; state++) {
        Amounts here = amounts_at(crowd->chances, state * flow->channels);
        if (sum != NULL) {
            amounts_add(*sum, here, 1);
        }
        amounts_clear(here, flow->channels);
    }
    *crowd = (Crowd){crowd->chances, SIZE_MAX, 0};
}

// Takes a state's tables into `moving`, ready to be multiplied by weights. False if it has none.
static bool pick_up(Flow *flow, Amounts here) {
    if (amount_is_zero(here)) {
        return false;
    }
    amounts_clear(flow->moving, flow->channels);
    amounts_add(flow->moving, here, flow->channels);
    amounts_clear(here, flow->channels);
    if (flow->channels > 1) {
        amounts_add(amounts_at(flow->moving, 1), flow->moving, 1);
    }
    if (!flow->exact && flow->moving.reals[flow->channels - 1] < NEGLIGIBLE_CHANCE) {
        flow->drops++;
        return false;
    }
    divide_by_total(flow, flow->moving, flow->channels);
    return true;
}

static void record_visit(Flow *flow, size_t state, size_t seat, bool in_overtime) {
    for (size_t channel = 0; channel < flow->channels; channel++) {
        amounts_add(amounts_at(visits_of(flow, flow->visits, state, channel), seat),
                    amounts_at(flow->moving, channel), 1);
    }
    if (!in_overtime) {
        amounts_add(amounts_at(flow->punctual, state), flow->moving, 1);
    }
}

// One throw, by a seat or by NOT_FOUND. Tables at which `stop` holds join `overtime` (which may be
// the same crowd) or, without one, end. Going downwards, no table moves twice.
static double throw_once(Flow *flow, Crowd *crowd, Crowd *overtime, size_t seat) {
    const StockChain *chain = flow->chain;
    Crowd before = *crowd;
    *crowd = (Crowd){crowd->chances, SIZE_MAX, 0};
    double steps = 10;
    for (size_t state = before.high + 1; state-- > before.low;) {
        steps++;
        if (!pick_up(flow, amounts_at(crowd->chances, state * flow->channels))) {
            continue;
        }
        if (seat != NOT_FOUND) {
            record_visit(flow, state, seat, overtime == crowd);
        }
        const Step *moves = stock_chain_steps(chain, state);
        for (size_t i = 0; i < chain->moves.count; i++) {
            Crowd *next = moves[i].stops ? overtime : crowd;
            if (next != NULL && !chain->moves.items[i].sweeps) {
                amounts_add_times(crowd_entry(flow, next, moves[i].target), flow->moving,
                                  flow->channels, amounts_at(flow->weights, i));
            }
        }
        steps += 2 * (double)(chain->moves.count + 3);
    }
    return steps;
}

static double roundings_per_throw(const Flow *flow) {
    return 2 * (double)flow->chain->most_inflows + 8;
}

double flow_throw(Flow *flow, Crowd *crowd) {
    flow->roundings += roundings_per_throw(flow);
    return throw_once(flow, crowd, NULL, NOT_FOUND);
}

// Exact work is paid for beforehand; floating point pays as it goes.
static bool play_throw(Solver *solver, Flow *flow, Crowd *crowd, Crowd *overtime, int64_t number) {
    double steps = throw_once(flow, crowd, overtime, (size_t)number % flow->seats);
    flow->roundings += roundings_per_throw(flow);
    return flow->exact ? run_spend(solver->run, (uint64_t)steps * mpz_size(flow->scale))
                       : solver_afford(solver, &solver->numeric_budget, steps);
}

// Plays the whole laps of overtime, after `thrown` throws.
static bool finish_overtime(Solver *solver, Flow *flow, Crowd *crowd, int64_t thrown) {
    const TableModel *model = flow->chain->model;
    int64_t lap = (thrown + model->players - 1) / model->players;
    bool cut = false;
    for (; thrown / model->players - lap < model->overtime && !crowd_is_empty(crowd); thrown++) {
        cut = model->most_throws > 0 && thrown >= model->most_throws;
        if (cut) {
            break;
        }
        if (!play_throw(solver, flow, crowd, crowd, thrown)) {
            return false;
        }
    }
    crowd_dismiss(flow, crowd, cut ? &flow->cut_short : NULL);
    return true;
}

static void seat_the_players(const Flow *flow, Amounts start) {
    if (flow->exact) {
        mpz_set(start.wholes, flow->scale);
    } else {
        start.reals[0] = 1;
    }
}

static bool follow_throws(Solver *solver, Arena *arena, Flow *flow) {
    const TableModel *model = flow->chain->model;
    Crowd crowd = crowd_new(arena, flow);
    Crowd extra = model->overtime < 0 ? (Crowd){.low = SIZE_MAX} : crowd_new(arena, flow);
    Crowd *overtime = model->overtime < 0 ? NULL : &extra;
    seat_the_players(flow, crowd_entry(flow, &crowd, 0));
    for (int64_t thrown = 0; thrown < model->most_throws; thrown++) {
        if (crowd_is_empty(&crowd) && crowd_is_empty(&extra)) {
            break;
        }
        if ((overtime != NULL && !play_throw(solver, flow, overtime, overtime, thrown)) ||
            !play_throw(solver, flow, &crowd, overtime, thrown)) {
            return false;
        }
        bool lap_ends = (thrown + 1) % model->players == 0 || thrown + 1 == model->most_throws;
        if (overtime != NULL && lap_ends && !finish_overtime(solver, flow, overtime, thrown + 1)) {
            return false;
        }
    }
    crowd_dismiss(flow, &crowd, &flow->cut_short);
    return true;
}

// Divides by the chance that a whole lap does not pass without leaving the state.
static void repeat_laps(const Flow *flow, Amounts amount, Amounts stay, Amounts leave) {
    if (flow->exact) {
        mpz_t lap;
        mpz_t stays;
        mpz_inits(lap, stays, NULL);
        mpz_pow_ui(lap, flow->total.wholes, flow->seats);
        mpz_pow_ui(stays, stay.wholes, flow->seats);
        mpz_sub(stays, lap, stays);
        mpz_divexact(amount.wholes, amount.wholes, stays);
        mpz_mul(amount.wholes, amount.wholes, lap);
        mpz_clears(lap, stays, NULL);
        return;
    }
    double series = 0;
    for (size_t i = 0; i < flow->seats; i++) {
        series = 1 + series * stay.reals[0];
    }
    amount.reals[0] /= series * leave.reals[0];
}

// Turns what flows into a state, by the seat whose turn it is, into its visits.
static void settle(const Flow *flow, Amounts row, Amounts stay, Amounts leave, Amounts spare) {
    Amounts carried = amounts_at(spare, 0);
    Amounts next = amounts_at(spare, 1);
    amounts_clear(carried, 1);
    for (size_t seat = 1; seat <= flow->seats; seat++) {
        amounts_clear(next, 1);
        amounts_add(next, amounts_at(row, seat < flow->seats ? seat : 0), 1);
        amounts_add_times(next, carried, 1, stay);
        divide_by_total(flow, next, 1);
        Amounts used = carried;
        carried = next;
        next = used;
    }
    repeat_laps(flow, carried, stay, leave);
    amounts_clear(row, 1);
    amounts_add(row, carried, 1);
    for (size_t seat = 1; seat < flow->seats; seat++) {
        amounts_add_times(amounts_at(row, seat), amounts_at(row, seat - 1), 1, stay);
        divide_by_total(flow, amounts_at(row, seat), 1);
    }
}

// Sends a state's visits on: to the next seat in another state, or by the same seat to `stopped`.
static void pass_on(const Flow *flow, size_t state, const Amounts *stopped) {
    const Step *steps = stock_chain_steps(flow->chain, state);
    size_t last = flow->seats - 1;
    for (size_t i = 0; i < flow->chain->moves.count; i++) {
        Amounts weight = amounts_at(flow->weights, i);
        for (size_t channel = 0; channel < flow->channels; channel++) {
            Amounts from = visits_of(flow, flow->visits, state, channel);
            if (!steps[i].stops && steps[i].target != state) {
                Amounts to = visits_of(flow, flow->visits, steps[i].target, channel);
                amounts_add_times(amounts_at(to, 1), from, last, weight);
                amounts_add_times(to, amounts_at(from, last), 1, weight);
            } else if (steps[i].stops && stopped != NULL && !flow->chain->moves.items[i].sweeps) {
                amounts_add_times(visits_of(flow, *stopped, steps[i].target, channel), from,
                                  flow->seats, weight);
            }
        }
    }
}

static bool settle_state(const Flow *flow, size_t state, Amounts spare) {
    const Step *steps = stock_chain_steps(flow->chain, state);
    Amounts stay = amounts_at(spare, 2);
    Amounts leave = amounts_at(spare, 3);
    amounts_clear(stay, 2);
    for (size_t i = 0; i < flow->chain->moves.count; i++) {
        bool stays = !steps[i].stops && steps[i].target == state;
        amounts_add(stays ? stay : leave, amounts_at(flow->weights, i), 1);
    }
    if (amount_is_zero(leave)) {
        return false;
    }
    Amounts visits = visits_of(flow, flow->visits, state, 0);
    settle(flow, visits, stay, leave, spare);
    if (flow->channels > 1) {
        Amounts numbers = visits_of(flow, flow->visits, state, 1);
        amounts_add_times(numbers, visits, flow->seats, flow->total);
        settle(flow, numbers, stay, leave, spare);
    }
    for (size_t seat = 0; seat < flow->seats; seat++) {
        amounts_add(amounts_at(flow->punctual, state), amounts_at(visits, seat), 1);
    }
    return true;
}

static bool play_overtime(Solver *solver, Arena *arena, Flow *flow, Amounts stopped) {
    Crowd crowd = crowd_new(arena, flow);
    for (size_t seat = 0; seat < flow->seats; seat++) {
        if (!play_throw(solver, flow, &crowd, &crowd, (int64_t)seat)) {
            return false;
        }
        for (size_t state = 0; state < flow->chain->state_count; state++) {
            for (size_t channel = 0; channel < flow->channels; channel++) {
                amounts_add(amounts_at(crowd_entry(flow, &crowd, state), channel),
                            amounts_at(visits_of(flow, stopped, state, channel), seat), 1);
            }
        }
    }
    return finish_overtime(solver, flow, &crowd, (int64_t)flow->seats);
}

static bool settle_states(Solver *solver, Arena *arena, Flow *flow) {
    const StockChain *chain = flow->chain;
    bool has_overtime = chain->model->overtime >= 0;
    size_t row = flow->channels * flow->seats;
    Amounts stopped = amounts_new(arena, flow->exact, has_overtime ? chain->state_count * row : 0);
    Amounts spare = amounts_new(arena, flow->exact, 4);
    seat_the_players(flow, flow->visits);
    for (size_t state = 0; state < chain->state_count; state++) {
        if (chain->reached[state]) {
            if (!settle_state(flow, state, spare) ||
                !run_spend(solver->run, row * chain->moves.count * (1 + mpz_size(flow->scale)))) {
                return false;
            }
            pass_on(flow, state, has_overtime ? &stopped : NULL);
        }
    }
    double path = 2; // the most states that one table settles
    for (size_t j = 0; j < chain->watched.count; j++) {
        path += (double)chain->most_claimed[j];
    }
    flow->roundings = path * (roundings_per_throw(flow) +
                              (3 * (double)flow->seats + 1) * ((double)chain->moves.count + 4));
    return !has_overtime || play_overtime(solver, arena, flow, stopped);
}

static Flow *flow_new(Arena *arena, const StockChain *chain, FlowQuestion question) {
    Flow *flow = ARENA_NEW(arena, Flow);
    bool exact = question.exact;
    *flow = (Flow){.chain = chain,
                   .exact = exact,
                   .seats = question.by_seat ? (size_t)chain->model->players : 1,
                   .channels = question.timed ? 2 : 1,
                   .weights = amounts_new(arena, exact, chain->moves.count),
                   .total = amounts_new(arena, exact, 1),
                   .cut_short = amounts_new(arena, exact, 1),
                   .scale = arena_integer(arena),
                   .moving = amounts_new(arena, exact, 2)};
    for (size_t i = 0; i < chain->moves.count; i++) {
        if (exact) {
            mpz_set(&flow->weights.wholes[i], chain->moves.items[i].weight);
        } else if (chain->moves.items[i].chance >= RAREST_MOVE) {
            flow->weights.reals[i] = chain->moves.items[i].chance;
        } else {
            return NULL;
        }
    }
    if (exact) {
        mpz_set(flow->total.wholes, chain->total);
    } else {
        flow->total.reals[0] = 1;
    }
    return flow;
}

Flow *flow_start(Arena *arena, const StockChain *chain, Crowd *crowd) {
    Flow *flow = flow_new(arena, chain, (FlowQuestion){0});
    if (flow != NULL) {
        *crowd = crowd_new(arena, flow);
        seat_the_players(flow, crowd_entry(flow, crowd, 0));
    }
    return flow;
}

// The most throws that the flow follows one at a time, of one table or of all its crowds.
static double throws_followed(const TableModel *model, bool of_all_crowds) {
    double overtime = (double)model->overtime + 1;
    if (model->most_throws == 0) {
        return overtime * (double)model->players;
    }
    double throws = (double)model->most_throws;
    return of_all_crowds ? throws * (1 + fmin(overtime, throws / (double)model->players)) : throws;
}

static bool choose_scale(Arena *arena, Flow *flow) {
    int64_t throws = flow->chain->model->most_throws;
    if (throws == 0) {
        return flow_find_scale(arena, flow, flow->scale, MOST_EXACT_BITS);
    }
    if ((double)throws * (double)mpz_sizeinbase(flow->chain->total, 2) > MOST_EXACT_BITS) {
        return false;
    }
    mpz_pow_ui(flow->scale, flow->chain->total, (unsigned long)throws);
    return true;
}

// The cost includes reading the figures off, and reducing their fractions.
static bool afford_flow(Solver *solver, const Flow *flow) {
    const StockChain *chain = flow->chain;
    const TableModel *model = chain->model;
    double states = (double)chain->state_count;
    double moves = (double)chain->moves.count;
    double seats = (double)flow->seats;
    double watched = (double)chain->watched.count;
    double cells = states * (double)flow->channels * (seats + 2) * (model->overtime < 0 ? 1 : 2);
    double settling = cells * (moves + 8) + states * watched * (2 * moves + seats);
    double per_throw = states * (double)flow->channels * (moves + 5);
    double throws = throws_followed(model, true);
    if (!flow->exact) {
        double bytes = cells * sizeof(double);
        return bytes <= MOST_BYTES && run_has_memory(solver->run, bytes) &&
               settling + per_throw * fmin(throws, THROWS_WORTH_STARTING) <=
                   solver->numeric_budget &&
               solver_afford(solver, &solver->numeric_budget, settling);
    }
    double limbs = (double)mpz_size(flow->scale);
    double bytes = cells * (limbs + 6) * sizeof(mp_limb_t);
    double operation = STEPS_PER_EXACT_OPERATION + limbs * (double)mpz_size(chain->total) / 2;
    double reducing = (seats + 6) * (watched + 1) * 120 * limbs * sqrt(limbs);
    return bytes <= MOST_BYTES && run_has_memory(solver->run, bytes) &&
           solver_afford(solver, &solver->exact_budget,
                         (settling + per_throw * throws) * operation + reducing);
}

const Flow *flow_solve(Solver *solver, Arena *arena, const StockChain *chain,
                       FlowQuestion question) {
    question.by_seat |= chain->model->overtime >= 0 && chain->model->most_throws == 0;
    Flow *flow = flow_new(arena, chain, question);
    if (flow == NULL || (flow->exact && !choose_scale(arena, flow)) || !afford_flow(solver, flow)) {
        return NULL;
    }
    flow->visits =
        amounts_new(arena, flow->exact, chain->state_count * flow->channels * flow->seats);
    flow->punctual = amounts_new(arena, flow->exact, chain->state_count);
    bool solved = chain->model->most_throws > 0 ? follow_throws(solver, arena, flow)
                                                : settle_states(solver, arena, flow);
    return solved ? flow : NULL;
}

Figure flow_figure(Arena *arena, const Flow *flow, Amounts sum, double size) {
    if (flow->exact) {
        return figure_of_ratio(arena, sum.wholes, flow->scale);
    }
    const StockChain *chain = flow->chain;
    double throws = throws_followed(chain->model, false) + 1;
    double summing = 2 * (double)chain->state_count + (double)(flow->seats + chain->moves.count);
    double relative = (flow->roundings + summing + 8) * DBL_EPSILON;
    double dropped = 2 * (double)flow->drops * NEGLIGIBLE_CHANCE * throws * throws;
    return figure_numeric(sum.reals[0],
                          sum.reals[0] * relative + (dropped + UNDERFLOW_ERROR) * fmax(size, 1));
}
