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
        state.prizes[i] = (PrizeState){.claims = ARENA_ARRAY(arena, PrizeClaim, count),
                                       .claim_count = count,
                                       .has_piles = contest == CONTEST_STOLEN};
    }
    size_t most_customs = 0;
    for (size_t i = 0; i < model->kinds.count; i++) {
        const ThrowKind *kind = &model->kinds.items[i];
        most_customs = kind->custom_count > most_customs ? kind->custom_count : most_customs;
        for (size_t j = 0; j < kind->custom_count; j++) {
            CustomType type = kind->customs[j].type;
            state.prizes[kind->customs[j].earning.prize].has_piles |=
                type == CUSTOM_TAKE_LATEST || type == CUSTOM_TAKE_NEAREST;
        }
    }
    state.applies = ARENA_ARRAY(arena, bool, most_customs);
    return arena_copy(arena, &state, sizeof state);
}

double table_state_bytes(const TableModel *model, double throws) {
    double piles = 0;
    for (size_t i = 0; i < model->prize_count; i++) {
        bool may_move = model->prizes[i].contest == CONTEST_STOLEN || model->changes_hands[i];
        piles += may_move ? (double)model->prizes[i].stock : 0;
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
    state->ending = ENDING_COUNT;
    state->cut_short = model->most_throws > 0;
    state->last_throw = state->cut_short ? model->most_throws : INT64_MAX;
}

// Whether earning the prize would change anything.
static inline bool matters(const TableState *state, const ThrowKind *kind, size_t prize) {
    const Prize *rules = &state->model->prizes[prize];
    if (rules->contest == CONTEST_BEST) {
        const PrizeClaim *best = state->prizes[prize].claims;
        return best->throw == 0 || kind->rank + kind->wins_ties > best->rank;
    }
    return state->left[prize] > 0 || (rules->contest != CONTEST_NONE && rules->stock > 0);
}

bool table_state_changes_on(const TableState *state, const ThrowKind *kind) {
    for (size_t i = 0; i < kind->earning_count; i++) {
        if (matters(state, kind, kind->earnings[i].prize)) {
            return true;
        }
    }
    for (size_t i = 0; i < kind->custom_count; i++) {
        const Custom *custom = &kind->customs[i];
        if ((custom->type != CUSTOM_AWARD || matters(state, kind, custom->earning.prize)) &&
            gone_holds(custom->when, state->gone)) {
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

// The same, each time from the nearest holder against the direction of play, and their newest.
static int64_t take_from_nearest(TableState *state, size_t prize, int64_t count) {
    PrizeState *taken = &state->prizes[prize];
    size_t seats = (size_t)state->model->players;
    int64_t wanted = count;
    for (size_t back = 1; back < seats && wanted > 0; back++) {
        size_t seat = (state->seat + seats - back) % seats;
        int64_t *held = &state->held[seat * state->columns + prize];
        for (size_t i = taken->piles.count; *held > 0 && wanted > 0 && i-- > 0;) {
            PrizePile *pile = &taken->piles.items[i];
            int64_t copies = pile->seat != seat ? 0 : pile->count < wanted ? pile->count : wanted;
            pile->count -= copies;
            *held -= copies;
            wanted -= copies;
            if (pile->count == 0) {
                memmove(pile, pile + 1, (--taken->piles.count - i) * sizeof *pile);
            }
        }
    }
    return count - wanted;
}

static inline void hand_to(TableState *state, size_t seat, size_t prize, int64_t count) {
    if (state->prizes[prize].has_piles && count > 0) {
        ARRAY_PUSH(state->arena, &state->prizes[prize].piles, (PrizePile){seat, count});
    }
    state->held[seat * state->columns + prize] += count;
}

// Gives the seat up to `count` unclaimed copies, or for a contested prize a claim.
static void earn(TableState *state, const ThrowKind *kind, size_t seat, size_t prize,
                 int64_t count) {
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
        earned->claims[contest == CONTEST_LATEST ? seat : 0] =
            (PrizeClaim){state->thrown, kind->rank, seat, kind->category,
                         kind->wins_ties ? state->thrown : -state->thrown};
        return;
    }
    if (contest == CONTEST_STOLEN && taken < count) {
        taken += steal(state, prize, count - taken);
    }
    hand_to(state, seat, prize, taken);
}

static void end_by(TableState *state, int64_t throw) {
    if (throw <= state->last_throw) {
        state->last_throw = throw;
        state->cut_short = false;
    }
}

// Deals the unclaimed copies one at a time, starting with `seat`, and gives the seat that is next.
static size_t deal(TableState *state, const ThrowKind *kind, size_t prize, size_t seat) {
    int64_t seats = state->model->players;
    int64_t copies = state->left[prize];
    for (int64_t i = 0; i < seats && i < copies; i++) {
        earn(state, kind, (seat + (size_t)i) % (size_t)seats, prize,
             copies / seats + (i < copies % seats));
    }
    return (seat + (size_t)(copies % seats)) % (size_t)seats;
}

static void take_all_held(TableState *state, const ThrowKind *kind, size_t prize) {
    PrizeState *taken = &state->prizes[prize];
    for (size_t i = 0; i < taken->claim_count; i++) {
        taken->claims[i].throw = 0;
    }
    if (taken->claim_count > 0) {
        earn(state, kind, state->seat, prize, 1);
        return;
    }
    for (size_t seat = 0; seat < (size_t)state->model->players; seat++) {
        state->held[seat * state->columns + prize] =
            seat == state->seat ? state->model->prizes[prize].stock : 0;
    }
}

static void sweep(TableState *state, const ThrowKind *kind, Ending ending) {
    size_t next = state->seat;
    for (size_t i = 0; i < state->model->prize_count; i++) {
        if (ending == ENDING_SHARE) {
            next = deal(state, kind, i, next);
        } else if (state->left[i] > 0) {
            earn(state, kind, state->seat, i, state->left[i]);
        }
        if (ending == ENDING_SWEEP_ALL) {
            take_all_held(state, kind, i);
        }
    }
    state->ending = ending;
    end_by(state, state->thrown);
}

static void stop(TableState *state) {
    const TableModel *model = state->model;
    int64_t end = state->thrown;
    if (model->overtime >= 0 && model->overtime_in_throws) {
        end += model->overtime;
    } else if (model->overtime >= 0) {
        int64_t laps = (end + model->players - 1) / model->players + model->overtime;
        end = laps < INT64_MAX / model->players ? laps * model->players : INT64_MAX;
    }
    state->stopping = true;
    end_by(state, end);
}

static inline bool earn_if_it_matters(TableState *state, const ThrowKind *kind, Earning earning) {
    bool does = matters(state, kind, earning.prize);
    if (does) {
        earn(state, kind, state->seat, earning.prize, earning.count);
    }
    return does;
}

// Gives the sweep that is among them, or ENDING_COUNT.
static Ending apply_customs(TableState *state, const ThrowKind *kind, bool *gained) {
    for (size_t i = 0; i < kind->custom_count; i++) {
        const Custom *custom = &kind->customs[i];
        size_t prize = custom->earning.prize;
        if (!state->applies[i]) {
            continue;
        }
        if (custom->type == CUSTOM_SWEEP) {
            return custom->ending;
        }
        if (custom->type == CUSTOM_AWARD) {
            *gained |= earn_if_it_matters(state, kind, custom->earning);
            continue;
        }
        hand_to(state, state->seat, prize,
                (custom->type == CUSTOM_TAKE_LATEST ? steal : take_from_nearest)(
                    state, prize, custom->earning.count));
        *gained = true;
    }
    return ENDING_COUNT;
}

bool table_state_apply(TableState *state, const ThrowKind *kind) {
    assert(state->thrown < state->last_throw);
    bool stops_anyway = table_state_stops_on(state, kind);
    for (size_t i = 0; i < kind->custom_count; i++) {
        state->applies[i] = gone_holds(kind->customs[i].when, state->gone);
    }
    bool gained = false;
    state->thrown++;
    for (size_t i = 0; i < kind->earning_count; i++) {
        gained |= earn_if_it_matters(state, kind, kind->earnings[i]);
    }
    Ending ending = apply_customs(state, kind, &gained);
    ending = ending == ENDING_COUNT && kind->sweeps ? kind->ending : ending;
    if (ending != ENDING_COUNT) {
        sweep(state, kind, ending);
    } else if (table_state_stops_on(state, kind)) {
        for (size_t i = 0; i < state->model->prize_count; i++) {
            state->prizes[i].waited_for =
                !stops_anyway && state->prizes[i].ran_out == state->thrown;
        }
        stop(state);
    }
    state->seat = state->seat + 1 == (size_t)state->model->players ? 0 : state->seat + 1;
    return gained || ending != ENDING_COUNT;
}

void table_state_pass(TableState *state, int64_t throws) {
    state->thrown += throws;
    state->seat = (size_t)(state->thrown % state->model->players);
}

const PrizeClaim *table_state_leader(const TableState *state, size_t index) {
    const PrizeState *prize = &state->prizes[index];
    const PrizeClaim *leader = NULL;
    for (size_t i = 0; i < prize->claim_count; i++) {
        const PrizeClaim *claim = &prize->claims[i];
        if (claim->throw > 0 &&
            (leader == NULL || claim->rank > leader->rank ||
             (claim->rank == leader->rank && claim->precedence > leader->precedence))) {
            leader = claim;
        }
    }
    return leader;
}

void table_state_finish(TableState *state) {
    for (size_t i = 0; i < state->model->prize_count; i++) {
        const PrizeClaim *leader = table_state_leader(state, i);
        if (leader != NULL) {
            state->held[leader->seat * state->columns + i] = 1;
            state->prizes[i].winning_category = leader->category;
        }
    }
}
