#include "analysis/prizes/simulate/state.h"

#include <assert.h>
#include <math.h>
#include <string.h>

TableState *table_state_new(Arena *arena, const TableModel *model, size_t spare_columns) {
    size_t columns = model->prize_count + spare_columns;
    TableState state = {.model = model,
                        .arena = arena,
                        .columns = columns,
                        .left = ARENA_ARRAY(arena, int64_t, columns),
                        .held = ARENA_ARRAY(arena, int64_t, columns * (size_t)model->players),
                        .gone = ARENA_ARRAY(arena, bool, model->prize_count),
                        .prizes = ARENA_ARRAY(arena, PrizeState, model->prize_count)};
    for (size_t i = 0; i < model->prize_count; i++) {
        Contest contest = model->prizes[i].contest;
        size_t count = contest == CONTEST_LATEST ? (size_t)model->players : contest == CONTEST_BEST;
        state.prizes[i] =
            (PrizeState){.claims = ARENA_ARRAY(arena, PrizeClaim, count), .claim_count = count};
    }
    return arena_copy(arena, &state, sizeof state);
}

double table_state_bytes(const TableModel *model, double throws) {
    double piles = 0;
    for (size_t i = 0; i < model->prize_count; i++) {
        piles += model->prizes[i].contest == CONTEST_STOLEN ? (double)model->prizes[i].stock : 0;
    }
    // An array that doubles in an arena leaves its old copies behind.
    return 3 * fmin(piles, throws) * sizeof(PrizePile) + (double)model->players *
                                                             (double)(model->prize_count + 1) *
                                                             (sizeof(int64_t) + sizeof(PrizeClaim));
}

void table_state_reset(TableState *state) {
    const TableModel *model = state->model;
    memset(state->held, 0, state->columns * (size_t)model->players * sizeof *state->held);
    state->awaited = 0;
    for (size_t i = 0; i < model->prize_count; i++) {
        PrizeState *prize = &state->prizes[i];
        state->left[i] = model->prizes[i].stock;
        state->gone[i] = state->left[i] == 0;
        state->awaited += model->awaited[i] && !state->gone[i];
        prize->ran_out = 0;
        prize->waited_for = false;
        prize->piles.count = 0;
        for (size_t j = 0; j < prize->claim_count; j++) {
            prize->claims[j].throw = 0;
        }
    }
    state->seat = 0;
    state->thrown = 0;
    state->stopping = false;
    state->cut_short = model->most_throws > 0;
    state->last_throw = state->cut_short ? model->most_throws : INT64_MAX;
}

// Whether earning the prize would change anything.
static inline bool matters(const TableState *state, const ThrowKind *kind, size_t prize) {
    const Prize *rules = &state->model->prizes[prize];
    if (rules->contest == CONTEST_BEST) {
        const PrizeClaim *best = state->prizes[prize].claims;
        return best->throw == 0 || kind->rank > best->rank;
    }
    return state->left[prize] > 0 || (rules->contest != CONTEST_NONE && rules->stock > 0);
}

bool table_state_changes_on(const TableState *state, const ThrowKind *kind) {
    for (size_t i = 0; i < kind->earning_count; i++) {
        if (matters(state, kind, kind->earnings[i].prize)) {
            return true;
        }
    }
    return kind->sweeps || table_state_stops_on(state, kind);
}

// Takes from the other seats up to `count` of the copies that changed hands last. The thrower's own
// copies among those are lifted too, so the result is all that goes on top as one pile.
static int64_t steal(TableState *state, size_t prize, int64_t count) {
    PrizeState *stolen = &state->prizes[prize];
    int64_t lifted = 0;
    while (count > 0 && stolen->piles.count > 0) {
        PrizePile *pile = &stolen->piles.items[stolen->piles.count - 1];
        int64_t taken = pile->seat == state->seat || pile->count < count ? pile->count : count;
        count -= pile->seat == state->seat ? 0 : taken;
        state->held[pile->seat * state->columns + prize] -= taken;
        lifted += taken;
        pile->count -= taken;
        stolen->piles.count -= pile->count == 0;
    }
    return lifted;
}

static void earn(TableState *state, const ThrowKind *kind, size_t prize, int64_t count) {
    Contest contest = state->model->prizes[prize].contest;
    PrizeState *earned = &state->prizes[prize];
    int64_t taken = count < state->left[prize] ? count : state->left[prize];
    state->left[prize] -= taken;
    if (taken > 0 && state->left[prize] == 0) {
        state->gone[prize] = true;
        state->awaited -= state->model->awaited[prize];
        earned->ran_out = state->thrown;
    }
    if (earned->claim_count > 0) {
        earned->claims[contest == CONTEST_LATEST ? state->seat : 0] =
            (PrizeClaim){state->thrown, kind->rank, state->seat, kind->category};
        return;
    }
    if (contest == CONTEST_STOLEN) {
        taken += steal(state, prize, count - taken);
        ARRAY_PUSH(state->arena, &earned->piles, (PrizePile){state->seat, taken});
    }
    state->held[state->seat * state->columns + prize] += taken;
}

static void end_by(TableState *state, int64_t throw) {
    if (throw <= state->last_throw) {
        state->last_throw = throw;
        state->cut_short = false;
    }
}

static void sweep(TableState *state, const ThrowKind *kind) {
    for (size_t i = 0; i < state->model->prize_count; i++) {
        if (state->left[i] > 0) {
            earn(state, kind, i, state->left[i]);
        }
    }
    end_by(state, state->thrown);
}

static void stop(TableState *state) {
    const TableModel *model = state->model;
    int64_t end = state->thrown;
    if (model->overtime >= 0) {
        int64_t laps = (end + model->players - 1) / model->players + model->overtime;
        end = laps < INT64_MAX / model->players ? laps * model->players : INT64_MAX;
    }
    state->stopping = true;
    end_by(state, end);
}

bool table_state_apply(TableState *state, const ThrowKind *kind) {
    assert(state->thrown < state->last_throw);
    bool stops_anyway = table_state_stops_on(state, kind);
    bool gained = false;
    state->thrown++;
    for (size_t i = 0; i < kind->earning_count; i++) {
        if (matters(state, kind, kind->earnings[i].prize)) {
            earn(state, kind, kind->earnings[i].prize, kind->earnings[i].count);
            gained = true;
        }
    }
    if (kind->sweeps) {
        sweep(state, kind);
    } else if (table_state_stops_on(state, kind)) {
        for (size_t i = 0; i < kind->earning_count; i++) {
            PrizeState *prize = &state->prizes[kind->earnings[i].prize];
            prize->waited_for = !stops_anyway && prize->ran_out == state->thrown;
        }
        stop(state);
    }
    state->seat = state->seat + 1 == (size_t)state->model->players ? 0 : state->seat + 1;
    return gained || kind->sweeps;
}

void table_state_pass(TableState *state, int64_t throws) {
    state->thrown += throws;
    state->seat = (size_t)(state->thrown % state->model->players);
}

// The highest claim leads, and the earlier of two equal ones. NULL if there is none.
static const PrizeClaim *leading_claim(const PrizeState *prize) {
    const PrizeClaim *leader = NULL;
    for (size_t i = 0; i < prize->claim_count; i++) {
        const PrizeClaim *claim = &prize->claims[i];
        if (claim->throw > 0 && (leader == NULL || claim->rank > leader->rank ||
                                 (claim->rank == leader->rank && claim->throw < leader->throw))) {
            leader = claim;
        }
    }
    return leader;
}

void table_state_finish(TableState *state) {
    for (size_t i = 0; i < state->model->prize_count; i++) {
        const PrizeClaim *leader = leading_claim(&state->prizes[i]);
        if (leader != NULL) {
            state->held[leader->seat * state->columns + i] = 1;
            state->prizes[i].winning_category = leader->category;
        }
    }
}
