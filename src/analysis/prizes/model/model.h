// A table with the dice taken out. Players throw in turn, and throws earn prizes until play stops.
// Every method of docs/table-methods.md works on this model alone.
//
//     stock, copy    a prize has a stock of so many copies, and is *gone* once all are claimed
//     lap            one throw by each seat
//     kind of throw  all the throws that do the same at the table; its *weight* over the total of
//                    the weights is its chance
//     halting throw  one that sweeps, or that makes `stop` hold whatever is gone
//     sweep          here, any of `sweep`, `sweep all` and `share`: they do the same to the stocks
//     custom         a `take`, or an award or a sweep that depends on what is gone
//     plain throw    any other
//     awaited prize  one that must be gone before any plain throw can make `stop` hold
//
// For example, these rules
//
//     roll d6; players 2
//     category A when sum = 6;  prize A stock 1
//     category B when sum >= 4; prize B stock 2
//     stop when gone(A) or sum = 1
//
// have four kinds of throw. A is awaited and B is not, and the last kind halts.
//
//     faces  weight  earns  then play stops
//     6      1       1 A    if A is gone
//     4, 5   2       1 B    if A is gone
//     2, 3   2              if A is gone
//     1      1              always
//
// Two throws in six end play, so a table lasts 3 throws on average, and half the tables leave A.
#ifndef GAMECALC_ANALYSIS_PRIZES_MODEL_MODEL_H
#define GAMECALC_ANALYSIS_PRIZES_MODEL_MODEL_H

#include "analysis/prizes/model/condition.h"
#include "base/run.h"
#include "engine/engine.h"
#include "game/game.h"
#include "math/number.h"

typedef ARRAY_OF(size_t) TableIndexes;

typedef struct {
    size_t prize;
    int64_t count; // at least 1
} Earning;

typedef enum { CUSTOM_AWARD, CUSTOM_TAKE_LATEST, CUSTOM_TAKE_NEAREST, CUSTOM_SWEEP } CustomType;

typedef struct {
    const GoneCondition *when; // of the stocks before the throw; never GONE_NEVER
    CustomType type;
    Ending ending;   // of a sweep
    Earning earning; // of the others
} Custom;

typedef struct {
    mpz_srcptr weight;
    const Earning *earnings; // ascending by prize
    size_t earning_count;
    bool sweeps;
    const GoneCondition *stop; // equal conditions share one; GONE_ALWAYS if it sweeps
    // These three matter only to a throw that can claim a contested prize.
    size_t category;
    size_t rank; // the higher outranks the lower
    bool wins_ties;
    Ending ending;         // if it sweeps, and none of its customs does so first
    const Custom *customs; // in the order in which they apply
    size_t custom_count;
} ThrowKind;

typedef ARRAY_OF(ThrowKind) ThrowKinds;

typedef struct {
    int64_t players;
    int64_t overtime;        // -1 for none
    bool overtime_in_throws; // and not in laps
    int64_t most_throws;     // from `laps`, or 0
    const Prize *prizes;
    size_t prize_count;
    size_t category_count;
    ThrowKinds kinds;
    mpz_srcptr total; // of their weights

    // What follows from the above; table_model_describe fills it in.
    TableIndexes *earners; // for each prize, the kinds that earn it
    TableIndexes read;     // the prizes that `stop` reads, ascending
    bool *awaited;         // for each prize
    bool waits_for_all;    // `stop` asks just that some prizes be gone, and plain throws earn them
    bool stops_when_empty; // some throw makes `stop` hold once all that it reads is gone
    mpz_srcptr sweeping;   // the weight of the throws that sweep
    mpz_srcptr halting;    // and of those that halt, sweeps included
    // Some custom changes the stocks, which no method but simulation allows for.
    bool follows_gone;
    // For each prize, whether it can end with another seat than the throws that claim it would
    // suggest, by a rule that only simulation allows for.
    bool *changes_hands;

    // Only table_model_build fills in the rest.

    Nodes asked;                // all that decides a throw's kind
    const Distribution *answer; // of those
    const ThrowKind *outcome_kinds;
    bool *possible;   // for each category, whether a throw can end in it
    bool *earned;     // for each prize, whether it can be claimed without a sweep
    bool *never_gone; // for each prize, whether `stop` names it although it cannot run out
} TableModel;

// Asks the engine what a throw can earn. NULL, having said why, if the rules are at fault.
const TableModel *table_model_build(Run *run, Arena *arena, const Game *game);
// The kind of a throw on which the `asked` nodes have these values; NULL if no throw is such.
const ThrowKind *table_kind_of(const TableModel *model, const Value *values);

// Whether the game has players and prizes, and is within the limits. If not, it says why.
bool table_check_settings(Run *run, const Game *game);

void table_model_describe(Arena *arena, TableModel *model);

// The same table with only these kinds of throw, in proportion. Call table_model_describe on it.
TableModel table_model_with(Arena *arena, const TableModel *model, ThrowKinds kinds);

// Gathers throws into kinds. All zeros is an empty set.
typedef struct {
    ThrowKinds kinds;
    HashIndex index;
} ThrowKindSet;
// Copies the kind with its earnings, or adds its weight to an equal one.
void throw_kinds_add(Arena *arena, ThrowKindSet *set, ThrowKind kind);
// The set's kinds with their weights in lowest terms, which keeps exact methods' numbers short.
ThrowKinds throw_kinds_reduce(Arena *arena, ThrowKindSet *set);

// How many copies of the prize such a throw earns.
int64_t throw_earns(const ThrowKind *kind, size_t prize);

static inline bool throw_halts(const ThrowKind *kind) {
    return kind->stop == GONE_ALWAYS;
}

bool prizes_have_contest(const Prize *prizes, size_t count);

static inline double table_chance(const TableModel *model, mpz_srcptr weight) {
    return ratio_to_double((Ratio){weight, model->total});
}

// Whether play waits for this prize alone, and stops at once when it is gone.
static inline bool table_ends_with(const TableModel *model, size_t prize) {
    return model->waits_for_all && model->read.count == 1 && model->read.items[0] == prize &&
           model->overtime < 0;
}

// How many different awaited prizes such a throw earns.
size_t table_awaited_earnings(const TableModel *model, const ThrowKind *kind);
// Whether every throw that earns the prize earns one copy.
bool table_earned_singly(const TableModel *model, size_t prize);
// The mean number of copies that one throw earns.
Ratio table_earning_rate(Arena *arena, const TableModel *model, size_t prize);

#endif
