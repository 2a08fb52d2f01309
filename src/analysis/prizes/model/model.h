// A table with the dice taken out: the kinds of throw, the chance of each, and what each does.
// All three methods of docs/table-methods.md work on this alone.
#ifndef GAMECALC_ANALYSIS_PRIZES_MODEL_MODEL_H
#define GAMECALC_ANALYSIS_PRIZES_MODEL_MODEL_H

#include "analysis/prizes/model/stop.h"
#include "base/run.h"
#include "game/game.h"

typedef ARRAY_OF(size_t) Positions;

typedef struct {
    size_t prize;
    int64_t count; // at least 1
} Earning;

typedef struct {
    mpz_srcptr weight;
    const Earning *earnings; // ascending by prize
    size_t earning_count;
    bool sweeps;
    const Stop *stop; // equal conditions share one; "always" if it sweeps
    // These two matter only to a throw that can claim a contested prize.
    size_t category;
    size_t rank; // the higher outranks the lower
} ThrowKind;

typedef ARRAY_OF(ThrowKind) ThrowKinds;

// A throw that sweeps, or that makes `stop` hold whatever is gone, "halts"; the rest are "plain".
typedef struct {
    int64_t players;
    int64_t overtime;    // laps, or -1 for none
    int64_t most_throws; // from `laps`, or 0
    const Prize *prizes;
    size_t prize_count;
    size_t category_count;
    ThrowKinds kinds;
    mpz_srcptr total; // of their weights

    // What follows from the above; table_model_describe fills it in.
    Positions *earners; // for each prize, the kinds that earn it
    Positions read;     // the prizes that `stop` reads, ascending
    bool *awaited;      // for each prize: while it lasts, no plain throw makes `stop` hold
    bool
        waits_for_all; // it reads some, all earned by plain throws, and asks just that they be gone
    mpz_srcptr sweeping; // the weight of the throws that sweep
    mpz_srcptr halting;  // and of those that halt, sweeps included
} TableModel;

// Asks the engine what a throw can earn. NULL, having said why, if the table cannot be played.
// `seen` has room for each category, and is set where a throw can end in it.
const TableModel *table_model_of(Run *run, Arena *arena, const Game *game, bool *seen);

void table_model_describe(Arena *arena, TableModel *model);

// The same table with only these kinds of throw, in proportion. It is not described.
TableModel table_model_with(Arena *arena, const TableModel *model, ThrowKinds kinds);

// How many copies of the prize such a throw earns.
int64_t throw_earns(const ThrowKind *kind, size_t prize);

static inline bool throw_halts(const ThrowKind *kind) {
    return stop_is_always(kind->stop);
}

static inline bool prize_is_contested(const Prize *prize) {
    return prize->contest == CONTEST_BEST || prize->contest == CONTEST_LATEST;
}

// How many different awaited prizes such a throw earns.
size_t table_awaited_earnings(const TableModel *model, const ThrowKind *kind);

// Whether play waits for this prize alone, and stops at once when it is gone.
static inline bool table_ends_with(const TableModel *model, size_t prize) {
    return model->waits_for_all && model->read.count == 1 && model->read.items[0] == prize &&
           model->overtime < 0;
}

// Whether every throw that earns the prize earns one copy.
bool table_earned_singly(const TableModel *model, size_t prize);

// Adds the copies of the prize that all the throws earn, each times its weight.
void table_add_earnings(const TableModel *model, size_t prize, mpz_ptr sum);

#endif
