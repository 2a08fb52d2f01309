// One table in play, and the one function that applies a throw to it by every rule. Nothing here is
// random: the caller says what was thrown. simulator.c plays the commonest throws, which take one
// ordinary copy or nothing, without it; a rule that can touch those must turn that shortcut off.
#ifndef GAMECALC_ANALYSIS_PRIZES_SIMULATE_STATE_H
#define GAMECALC_ANALYSIS_PRIZES_SIMULATE_STATE_H

#include "analysis/prizes/model/model.h"

// A throw that earned a contested prize.
typedef struct {
    int64_t throw; // from 1; 0 for none
    size_t rank, seat, category;
    int64_t precedence; // the higher wins a tie
} PrizeClaim;

// Copies of a prize that can be taken that came to one seat one after another.
typedef struct {
    size_t seat;
    int64_t count;
} PrizePile;

typedef struct {
    int64_t ran_out;    // the throw, from 1; or 0
    bool waited_for;    // its running out made `stop` hold
    PrizeClaim *claims; // of a contested prize: the best so far, or each seat's latest
    size_t claim_count;
    bool has_piles;            // it is `stolen`, or some `take` names it
    ARRAY_OF(PrizePile) piles; // in the order in which they changed hands
    size_t winning_category;   // of a contested prize, after table_state_finish
} PrizeState;

// Play is over once `thrown` reaches `last_throw`.
typedef struct {
    const TableModel *model;
    Arena *arena;
    size_t columns; // one for each prize, and then the caller's spare ones
    int64_t *left;  // the unclaimed copies, by column
    int64_t *held;  // by seat and then by column
    bool *gone;
    PrizeState *prizes;
    size_t awaited; // how many awaited prizes are not gone
    size_t seat;    // whose turn it is
    int64_t thrown, last_throw;
    bool stopping;  // `stop` has held
    Ending ending;  // the sweep that ended play, or ENDING_COUNT
    bool *applies;  // for each custom of the throw in hand
    bool cut_short; // `last_throw` is that of `laps`
} TableState;

// Call table_state_reset before each table.
NEVER_NULL TableState *table_state_new(Arena *arena, const TableModel *model, size_t spare_columns);
// The most memory that one state can come to hold in so many throws.
double table_state_bytes(const TableModel *model, double throws);
void table_state_reset(TableState *state);

// The seat whose turn it is makes such a throw: its earnings, its customs, a sweep, then `stop`.
// Returns whether it may have claimed or taken anything.
bool table_state_apply(TableState *state, const ThrowKind *kind);
// So many throws go by that change nothing.
void table_state_pass(TableState *state, int64_t throws);
// The claim that holds a contested prize for now; NULL if there is none.
const PrizeClaim *table_state_leader(const TableState *state, size_t index);
// Gives each contested prize to the seat that leads.
void table_state_finish(TableState *state);

// Whether such a throw would make `stop` hold for the first time, even if it earned nothing.
static inline bool table_state_stops_on(const TableState *state, const ThrowKind *kind) {
    return !state->stopping &&
           (throw_halts(kind) || (state->awaited == 0 && gone_holds(kind->stop, state->gone)));
}

// Whether it would do more than pass the turn.
bool table_state_changes_on(const TableState *state, const ThrowKind *kind);

#endif
