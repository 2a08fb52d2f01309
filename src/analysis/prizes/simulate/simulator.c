// Most throws earn nothing, or one copy of an ordinary prize that is not its last, and those are
// played in a loop without branches. The others are *events*, which go through table_state_apply.
// After a stretch in which nothing has changed, play skips to the next throw that changes
// something, so a rare prize costs no more than a common one.
#include "analysis/prizes/simulate/simulator.h"

#include <math.h>

enum { STEPS_PER_EVENT = 8, SHORTEST_STRETCH = 64 };

// The quick loop takes a copy from one column of the state, and stops at a last copy. So throws
// that earn nothing get a column that is always empty, and events one that always has one copy.
enum { COLUMN_IDLE, COLUMN_EVENT, SPARE_COLUMNS };

struct TableSimulator {
    const TableModel *model;
    const Chooser *chooser;
    double *chances;
    const ThrowKind *likeliest;
    uint32_t *columns;       // for each kind of throw, while the likeliest would not stop play
    uint32_t *event_columns; // and while it would
    int64_t stretch;         // the idle throws before a skip, which costs about as many
};

static size_t choose_column(const TableState *state, const ThrowKind *kind,
                            const ThrowKind *likeliest) {
    const TableModel *model = state->model;
    if (!kind->sweeps && kind->custom_count == 0 &&
        (kind->stop == likeliest->stop || kind->stop == GONE_NEVER)) {
        if (kind->earning_count == 0) {
            return model->prize_count + COLUMN_IDLE;
        }
        if (kind->earning_count == 1 && kind->earnings[0].count == 1 &&
            !state->prizes[kind->earnings[0].prize].has_piles &&
            state->prizes[kind->earnings[0].prize].claim_count == 0) {
            return kind->earnings[0].prize;
        }
    }
    return model->prize_count + COLUMN_EVENT;
}

const TableSimulator *table_simulator_new(Arena *arena, const TableModel *model) {
    size_t count = model->kinds.count;
    TableSimulator simulator = {.model = model,
                                .chances = ARENA_ARRAY(arena, double, count),
                                .columns = ARENA_ARRAY(arena, uint32_t, count),
                                .event_columns = ARENA_ARRAY(arena, uint32_t, count),
                                .stretch = SHORTEST_STRETCH + 4 * (int64_t)count};
    mpz_srcptr *weights = ARENA_ARRAY(arena, mpz_srcptr, count);
    size_t likeliest = 0;
    for (size_t i = 0; i < count; i++) {
        weights[i] = model->kinds.items[i].weight;
        simulator.chances[i] = table_chance(model, weights[i]);
        likeliest = simulator.chances[i] > simulator.chances[likeliest] ? i : likeliest;
    }
    simulator.chooser = chooser_new(arena, weights, count);
    simulator.likeliest = &model->kinds.items[likeliest];
    const TableState *state = table_state_new(arena, model, 0);
    for (size_t i = 0; i < count; i++) {
        simulator.columns[i] =
            (uint32_t)choose_column(state, &model->kinds.items[i], simulator.likeliest);
        simulator.event_columns[i] = (uint32_t)(model->prize_count + COLUMN_EVENT);
    }
    return arena_copy(arena, &simulator, sizeof simulator);
}

TableState *table_simulator_state(Arena *arena, const TableModel *model) {
    TableState *state = table_state_new(arena, model, SPARE_COLUMNS);
    state->left[model->prize_count + COLUMN_EVENT] = 1;
    return state;
}

double table_simulator_bytes(const TableModel *model) {
    return table_state_bytes(model, (double)LIMIT_TABLE_STEPS / STEPS_PER_EVENT);
}

// Plays up to the throw `until`, or up to an event, which it returns unplayed. The locals keep the
// loop in registers.
static const ThrowKind *play_quickly(const TableSimulator *simulator, TableState *state,
                                     Random *shared, int64_t until, bool *changed) {
    Random random = *shared;
    const Chooser chooser = *simulator->chooser;
    const uint32_t *columns = table_state_stops_on(state, simulator->likeliest)
                                  ? simulator->event_columns
                                  : simulator->columns;
    const size_t row = state->columns;
    int64_t *const left = state->left;
    int64_t *const first = state->held;
    int64_t *const end = first + row * (size_t)state->model->players;
    int64_t *held = first + row * state->seat;
    int64_t throws = until - state->thrown;
    int64_t gained = 0;
    const ThrowKind *event = NULL;
    for (; throws > 0; throws--) {
        size_t kind = chooser_pick(&chooser, &random);
        size_t column = columns[kind];
        int64_t copies = left[column];
        if (copies == 1) {
            event = &state->model->kinds.items[kind];
            break;
        }
        int64_t gain = copies > 0;
        left[column] = copies - gain;
        held[column] += gain;
        gained += gain;
        held = held + row == end ? first : held + row;
    }
    *shared = random;
    *changed |= gained > 0;
    state->thrown = until - throws;
    state->seat = (uint32_t)(held - first) / (uint32_t)row;
    return event;
}

// Above 0 and below 1.
static double uniform(Random *random) {
    return ((double)(random_next(random) >> 12) + 0.5) * 0x1p-52;
}

// Passes the throws that change nothing, whose number is geometric, and returns the next one
// unplayed. NULL if play is over first.
static const ThrowKind *skip_idle_throws(const TableSimulator *simulator, TableState *state,
                                         Random *random) {
    const ThrowKinds *kinds = &state->model->kinds;
    const double *chances = simulator->chances;
    const ThrowKind *chosen = NULL;
    double live = 0;
    for (size_t i = 0; i < kinds->count; i++) {
        if (chances[i] > 0 && table_state_changes_on(state, &kinds->items[i])) {
            live += chances[i];
            chosen = uniform(random) * live <= chances[i] ? &kinds->items[i] : chosen;
        }
    }
    double idle = chosen == NULL ? INFINITY : floor(log(uniform(random)) / log1p(-fmin(live, 1)));
    int64_t remaining = state->last_throw - state->thrown;
    table_state_pass(state, idle < (double)remaining ? (int64_t)idle : remaining);
    return state->thrown < state->last_throw && state->thrown <= LIMIT_TABLE_THROWS ? chosen : NULL;
}

uint64_t table_simulator_play(const TableSimulator *simulator, TableState *state, Random *random) {
    table_state_reset(state);
    uint64_t steps = state->columns * (size_t)state->model->players + STEPS_PER_EVENT;
    int64_t stretch_start = 0;
    bool changed = false; // during this stretch
    while (state->thrown < state->last_throw && state->thrown <= LIMIT_TABLE_THROWS &&
           steps <= LIMIT_TABLE_STEPS) {
        int64_t before = state->thrown;
        int64_t stretch_end = stretch_start + simulator->stretch;
        const ThrowKind *event = NULL;
        if (before < stretch_end) {
            int64_t until = stretch_end < state->last_throw ? stretch_end : state->last_throw;
            event = play_quickly(simulator, state, random, until, &changed);
            steps += (uint64_t)(state->thrown - before);
        } else if (!changed) {
            event = skip_idle_throws(simulator, state, random);
            steps += (uint64_t)simulator->stretch;
        }
        if (event != NULL) {
            changed |= table_state_apply(state, event);
            steps += STEPS_PER_EVENT * (1 + event->earning_count / 2 + event->custom_count);
        }
        if (before >= stretch_end) {
            stretch_start = state->thrown;
            changed = false;
        }
    }
    table_state_finish(state);
    return steps;
}
