// Play with a last throw, and overtime, are followed throw by throw. Play without one is settled
// state by state, in order: all that enters a state is known by then, and what goes round the table
// without leaving it is a geometric series. Nothing is subtracted, so the relative error of
// floating point is bounded by a count of roundings.
#include "analysis/prizes/solve/visits.h"

#include <float.h>

enum {
    STEPS_PER_EXACT_OPERATION = 25,
    THROWS_WORTH_STARTING = 500, // floating point may find that play is over long before its limit
};

// What underflow can add to a figure. LIMIT_CHAIN_RAREST keeps it from being magnified past this.
static const double UNDERFLOW_ERROR = 1e-150;

static Vector by_seat(const Visits *visits, Vector all, size_t state, size_t moment) {
    return vector_at(all, (state * visits->moments + moment) * visits->seats);
}

static void divide_by_total(const Visits *visits, Vector numbers, size_t count) {
    for (size_t i = 0; visits->exact && i < count; i++) {
        mpz_divexact(&numbers.wholes[i], &numbers.wholes[i], visits->total.wholes);
    }
}

static StateChances no_tables(Arena *arena, const Visits *visits) {
    size_t count = visits->chain->state_count * visits->moments;
    return (StateChances){vector_new(arena, visits->exact, count), SIZE_MAX, 0};
}

// The chances of one state, for adding to.
static Vector enter(const Visits *visits, StateChances *tables, size_t state) {
    tables->low = state < tables->low ? state : tables->low;
    tables->high = state > tables->high ? state : tables->high;
    return vector_at(tables->chances, state * visits->moments);
}

static bool is_empty(const StateChances *tables) {
    return tables->low > tables->high;
}

static void end_tables(const Visits *visits, StateChances *tables, bool cut_short) {
    for (size_t state = tables->low; state <= tables->high; state++) {
        Vector here = vector_at(tables->chances, state * visits->moments);
        vector_add(visits->cut_short, here, cut_short);
        vector_clear(here, visits->moments);
    }
    *tables = (StateChances){tables->chances, SIZE_MAX, 0};
}

// Moves a state's chances to `scratch`, ready to be multiplied by weights. False if it has none.
static bool take_state(Visits *visits, Vector here) {
    if (vector_first_is_zero(here)) {
        return false;
    }
    vector_clear(visits->scratch, visits->moments);
    vector_add(visits->scratch, here, visits->moments);
    vector_clear(here, visits->moments);
    // This throw's number is one more than the last one's.
    vector_add(vector_at(visits->scratch, 1), visits->scratch, visits->moments - 1);
    if (!visits->exact && visits->scratch.reals[visits->moments - 1] < NEGLIGIBLE_CHANCE) {
        visits->drops++;
        return false;
    }
    divide_by_total(visits, visits->scratch, visits->moments);
    return true;
}

static double roundings_per_throw(const Visits *visits) {
    return 2 * (double)visits->chain->most_inflows + 8;
}

// One throw, which is counted for `seat` unless that is NOT_FOUND. Tables at which `stop` holds
// join `stopped`, or end if it is NULL. Going down the states, no table moves twice. Returns the
// steps.
static double throw_once(Visits *visits, StateChances *tables, StateChances *stopped, size_t seat) {
    const StockChain *chain = visits->chain;
    StateChances before = *tables;
    *tables = (StateChances){tables->chances, SIZE_MAX, 0};
    visits->roundings += roundings_per_throw(visits);
    double steps = 10;
    for (size_t state = before.high + 1; state-- > before.low;) {
        steps++;
        if (!take_state(visits, vector_at(tables->chances, state * visits->moments))) {
            continue;
        }
        for (size_t moment = 0; seat != NOT_FOUND && moment < visits->moments; moment++) {
            vector_add(vector_at(by_seat(visits, visits->counts, state, moment), seat),
                       vector_at(visits->scratch, moment), 1);
        }
        if (seat != NOT_FOUND && tables == &visits->playing) {
            vector_add(vector_at(visits->before_overtime, state), visits->scratch, 1);
        }
        const StockTransition *moves = stock_transitions(chain, state);
        for (size_t i = 0; i < chain->move_count; i++) {
            StateChances *next = moves[i].stops ? stopped : tables;
            if (next != NULL && !chain->model.kinds.items[i].sweeps) {
                vector_add_times(enter(visits, next, moves[i].target), visits->scratch,
                                 visits->moments, vector_at(visits->weights, i));
            }
        }
        steps += 2 * (double)(chain->move_count + 3);
    }
    return steps;
}

double visits_throw(Visits *visits) {
    return throw_once(visits, &visits->playing, NULL, NOT_FOUND);
}

// The throw after `thrown` others. Exact work is paid for beforehand, and floating point as it
// goes.
static bool play_throw(TableSolver *solver, Visits *visits, StateChances *tables, int64_t thrown) {
    StateChances *stopped = visits->chain->model.overtime < 0 ? NULL : &visits->in_overtime;
    double steps = throw_once(visits, tables, stopped, (size_t)thrown % visits->seats);
    return visits->exact ? run_spend(solver->run, (uint64_t)steps * mpz_size(visits->denominator))
                         : solver_afford(solver, FIGURE_NUMERIC, steps);
}

// Plays the whole laps of overtime that follow the lap which ends with throw `thrown`.
static bool finish_overtime(TableSolver *solver, Visits *visits, int64_t thrown) {
    const TableModel *model = &visits->chain->model;
    int64_t lap = (thrown + model->players - 1) / model->players;
    bool cut_short = false;
    for (; thrown / model->players - lap < model->overtime && !is_empty(&visits->in_overtime);
         thrown++) {
        cut_short = model->most_throws > 0 && thrown >= model->most_throws;
        if (cut_short) {
            break;
        }
        if (!play_throw(solver, visits, &visits->in_overtime, thrown)) {
            return false;
        }
    }
    end_tables(visits, &visits->in_overtime, cut_short);
    return true;
}

static void start_playing(Arena *arena, Visits *visits) {
    visits->playing = no_tables(arena, visits);
    vector_set_first(enter(visits, &visits->playing, 0), visits->denominator, 1);
}

static bool follow_throws(TableSolver *solver, Arena *arena, Visits *visits) {
    const TableModel *model = &visits->chain->model;
    bool has_overtime = model->overtime >= 0;
    start_playing(arena, visits);
    for (int64_t thrown = 0; thrown < model->most_throws; thrown++) {
        if (is_empty(&visits->playing) && is_empty(&visits->in_overtime)) {
            break;
        }
        bool lap_ends = (thrown + 1) % model->players == 0 || thrown + 1 == model->most_throws;
        if ((has_overtime && !play_throw(solver, visits, &visits->in_overtime, thrown)) ||
            !play_throw(solver, visits, &visits->playing, thrown) ||
            (has_overtime && lap_ends && !finish_overtime(solver, visits, thrown + 1))) {
            return false;
        }
    }
    end_tables(visits, &visits->playing, true);
    return true;
}

// The first seat's visits are what reaches it within a lap, over 1 - stay^seats. That is found as
// leave * (1 + stay + stay^2 ...), which needs no subtraction.
void visits_of_state(double *by_seat, size_t seats, double stay, double leave) {
    double within_lap = 0;
    double series = 0;
    for (size_t seat = 1; seat <= seats; seat++) {
        within_lap = by_seat[seat < seats ? seat : 0] + within_lap * stay;
        series = 1 + series * stay;
    }
    by_seat[0] = within_lap / (series * leave);
    for (size_t seat = 1; seat < seats; seat++) {
        by_seat[seat] += by_seat[seat - 1] * stay;
    }
}

// The same in either arithmetic, with weights for chances. What enters has been multiplied by
// weights, and the visits come out divided by their total.
static void settle(const Visits *visits, Vector row, Vector stay, Vector leave) {
    size_t seats = visits->seats;
    if (!visits->exact) {
        visits_of_state(row.reals, seats, stay.reals[0], leave.reals[0]);
        return;
    }
    mpz_ptr within_lap = vector_at(leave, 1).wholes;
    mpz_ptr power = vector_at(leave, 2).wholes;
    mpz_set_ui(within_lap, 0);
    for (size_t seat = 1; seat <= seats; seat++) {
        mpz_mul(within_lap, within_lap, stay.wholes);
        mpz_add(within_lap, within_lap, &row.wholes[seat < seats ? seat : 0]);
        mpz_divexact(within_lap, within_lap, visits->total.wholes);
    }
    mpz_pow_ui(row.wholes, visits->total.wholes, seats);
    mpz_pow_ui(power, stay.wholes, seats);
    mpz_sub(power, row.wholes, power);
    mpz_divexact(within_lap, within_lap, power);
    mpz_mul(row.wholes, row.wholes, within_lap);
    for (size_t seat = 1; seat < seats; seat++) {
        mpz_addmul(&row.wholes[seat], &row.wholes[seat - 1], stay.wholes);
        mpz_divexact(&row.wholes[seat], &row.wholes[seat], visits->total.wholes);
    }
}

// False if play can never leave the state.
static bool settle_state(const Visits *visits, size_t state) {
    const StockTransition *moves = stock_transitions(visits->chain, state);
    Vector stay = visits->scratch;
    Vector leave = vector_at(visits->scratch, 1);
    vector_clear(visits->scratch, 2);
    for (size_t i = 0; i < visits->chain->move_count; i++) {
        vector_add(stock_stays(moves[i], state) ? stay : leave, vector_at(visits->weights, i), 1);
    }
    if (vector_first_is_zero(leave)) {
        return false;
    }
    Vector counts = by_seat(visits, visits->counts, state, 0);
    settle(visits, counts, stay, leave);
    if (visits->moments > 1) {
        Vector numbers = by_seat(visits, visits->counts, state, 1);
        vector_add_times(numbers, counts, visits->seats, visits->total);
        settle(visits, numbers, stay, leave);
    }
    vector_add_up(vector_at(visits->before_overtime, state), counts, visits->seats);
    return true;
}

// Sends a state's visits on: to the next seat in another state, or by the same seat to `stopped`.
static void pass_on(const Visits *visits, size_t state, Vector stopped) {
    const TableModel *model = &visits->chain->model;
    const StockTransition *moves = stock_transitions(visits->chain, state);
    size_t last = visits->seats - 1;
    for (size_t i = 0; i < visits->chain->move_count; i++) {
        Vector weight = vector_at(visits->weights, i);
        for (size_t moment = 0; moment < visits->moments; moment++) {
            Vector from = by_seat(visits, visits->counts, state, moment);
            if (!moves[i].stops && moves[i].target != state) {
                Vector to = by_seat(visits, visits->counts, moves[i].target, moment);
                vector_add_times(vector_at(to, 1), from, last, weight);
                vector_add_times(to, vector_at(from, last), 1, weight);
            } else if (moves[i].stops && model->overtime >= 0 && !model->kinds.items[i].sweeps) {
                vector_add_times(by_seat(visits, stopped, moves[i].target, moment), from,
                                 visits->seats, weight);
            }
        }
    }
}

// Each table joins overtime after the throw of the seat that stopped it, and all end the lap
// together.
static bool play_overtime(TableSolver *solver, Visits *visits, Vector stopped) {
    for (size_t seat = 0; seat < visits->seats; seat++) {
        if (!play_throw(solver, visits, &visits->in_overtime, (int64_t)seat)) {
            return false;
        }
        for (size_t state = 0; state < visits->chain->state_count; state++) {
            for (size_t moment = 0; moment < visits->moments; moment++) {
                vector_add(vector_at(enter(visits, &visits->in_overtime, state), moment),
                           vector_at(by_seat(visits, stopped, state, moment), seat), 1);
            }
        }
    }
    return finish_overtime(solver, visits, (int64_t)visits->seats);
}

static bool settle_states(TableSolver *solver, Arena *arena, Visits *visits) {
    const StockChain *chain = visits->chain;
    bool has_overtime = chain->model.overtime >= 0;
    size_t row = visits->moments * visits->seats;
    Vector stopped = vector_new(arena, visits->exact, has_overtime ? chain->state_count * row : 0);
    vector_set_first(visits->counts, visits->denominator, 1);
    for (size_t state = 0; state < chain->state_count; state++) {
        if (chain->reached[state]) {
            if (!settle_state(visits, state) ||
                !run_spend(solver->run,
                           row * chain->move_count * (1 + mpz_size(visits->denominator)))) {
                return false;
            }
            pass_on(visits, state, stopped);
        }
    }
    double path = 2; // the most states that one table settles
    for (size_t j = 0; j < chain->watched_count; j++) {
        path += (double)chain->watched[j].most_claimed;
    }
    visits->roundings = path * (roundings_per_throw(visits) +
                                (3 * (double)visits->seats + 1) * ((double)chain->move_count + 4));
    return !has_overtime || play_overtime(solver, visits, stopped);
}

static Visits *visits_new(Arena *arena, const StockChain *chain, bool exact) {
    if (chain == NULL) {
        return NULL;
    }
    Visits visits = {.chain = chain,
                     .exact = exact,
                     .seats = 1,
                     .moments = 1,
                     .weights = vector_new(arena, exact, chain->move_count),
                     .total = vector_new(arena, exact, 1),
                     .cut_short = vector_new(arena, exact, 1),
                     .denominator = arena_integer(arena),
                     .in_overtime = {.low = SIZE_MAX},
                     .scratch = vector_new(arena, exact, 4)};
    for (size_t i = 0; i < chain->move_count; i++) {
        mpz_srcptr weight = chain->model.kinds.items[i].weight;
        double chance = table_chance(&chain->model, weight);
        if (!exact && chance < LIMIT_CHAIN_RAREST) {
            return NULL;
        }
        vector_set_first(vector_at(visits.weights, i), weight, chance);
    }
    vector_set_first(visits.total, chain->model.total, 1);
    return arena_copy(arena, &visits, sizeof visits);
}

Visits *visits_start(TableSolver *solver, Arena *arena, const TableModel *model,
                     TableIndexes watched) {
    Visits *visits =
        visits_new(arena, stock_chain_new(solver, FIGURE_NUMERIC, arena, model, watched), false);
    if (visits != NULL) {
        start_playing(arena, visits);
    }
    return visits;
}

// The most throws of one table that are followed one at a time.
static double throws_followed(const TableModel *model) {
    return model->most_throws > 0 ? (double)model->most_throws
                                  : ((double)model->overtime + 1) * (double)model->players;
}

// The cost includes reading the figures off, and reducing their fractions.
static bool afford_visits(TableSolver *solver, const Visits *visits) {
    const StockChain *chain = visits->chain;
    const TableModel *model = &chain->model;
    double states = (double)chain->state_count;
    double moves = (double)chain->move_count;
    double seats = (double)visits->seats;
    double watched = (double)chain->watched_count;
    double limbs = (double)mpz_size(visits->denominator);
    double cells = states * (double)visits->moments * (seats + 2) * (model->overtime < 0 ? 1 : 2);
    double bytes = cells * (visits->exact ? (limbs + 6) * sizeof(mp_limb_t) : sizeof(double));
    if (bytes > LIMIT_CHAIN_BYTES || !run_has_memory(solver->run, bytes)) {
        return false;
    }
    double settling = cells * (moves + 8) + states * watched * (2 * moves + seats);
    double per_throw = states * (double)visits->moments * (moves + 5);
    double throws = throws_followed(model);
    if (model->most_throws > 0) { // then every lap has an overtime of its own
        throws *= 1 + fmin((double)model->overtime + 1, throws / (double)model->players);
    }
    if (!visits->exact) {
        return settling + per_throw * fmin(throws, THROWS_WORTH_STARTING) <=
                   solver->budgets[FIGURE_NUMERIC] &&
               solver_afford(solver, FIGURE_NUMERIC, settling);
    }
    double operation = STEPS_PER_EXACT_OPERATION + limbs * (double)mpz_size(model->total) / 2;
    double reducing = (seats + 6) * (watched + 1) * reducing_steps(limbs);
    return solver_afford(solver, FIGURE_EXACT,
                         (settling + per_throw * throws) * operation + reducing);
}

const Visits *visits_solve(TableSolver *solver, FigureMethod method, Arena *arena,
                           const TableModel *model, TableIndexes watched, VisitsDetail detail) {
    if (model->overtime >= 0 && model->overtime_in_throws) {
        return NULL; // Only overtime in laps is followed.
    }
    bool exact = method == FIGURE_EXACT;
    Visits *visits =
        visits_new(arena, stock_chain_new(solver, method, arena, model, watched), exact);
    if (visits == NULL) {
        return NULL;
    }
    // With no count of throws to go by, only the seat says how much of its lap a table has left.
    if (detail == VISITS_BY_SEAT || (model->overtime >= 0 && model->most_throws == 0)) {
        visits->seats = (size_t)model->players;
    }
    visits->moments += detail == VISITS_TIMED;
    if ((exact && !visits_find_denominator(arena, visits)) || !afford_visits(solver, visits)) {
        return NULL;
    }
    size_t states = visits->chain->state_count;
    visits->counts = vector_new(arena, exact, states * visits->moments * visits->seats);
    visits->before_overtime = vector_new(arena, exact, states);
    if (model->overtime >= 0) {
        visits->in_overtime = no_tables(arena, visits);
    }
    bool solved = model->most_throws > 0 ? follow_throws(solver, arena, visits)
                                         : settle_states(solver, arena, visits);
    return solved ? visits : NULL;
}

Figure visits_figure(Arena *arena, const Visits *visits, Vector sum, double size) {
    if (visits->exact) {
        return figure_of_ratio(arena, sum.wholes, visits->denominator);
    }
    const StockChain *chain = visits->chain;
    double throws = throws_followed(&chain->model) + 1;
    double summing = 2 * (double)chain->state_count + (double)(visits->seats + chain->move_count);
    double relative = (visits->roundings + summing + 8) * DBL_EPSILON;
    double dropped = 2 * (double)visits->drops * NEGLIGIBLE_CHANCE * throws * throws;
    return figure_numeric(sum.reals[0],
                          sum.reals[0] * relative + (dropped + UNDERFLOW_ERROR) * fmax(size, 1));
}
