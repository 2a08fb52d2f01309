// What a game pays, in one round and in many.
#ifndef GAMECALC_ANALYSIS_MONEY_MONEY_H
#define GAMECALC_ANALYSIS_MONEY_MONEY_H

#include "analysis/count/count.h"
#include "analysis/rounds/rounds.h"

Winnings round_winnings(Arena *arena, const Odds *odds);

// The nets of some throws, such as those of one category.
typedef struct {
    const Value *least, *most; // NULL if there is no such throw
    Cell share;                // of the mean: their chance times their average net
} NetRange;

// One for each category; all are empty without `net_by_category`. If the run stops, they mean
// nothing.
NEVER_NULL const NetRange *category_nets(Run *run, Arena *arena, const Odds *odds);

// It lies in the report's arena.
typedef struct Money {
    const Odds *odds;
    int64_t rounds;        // the request's, or else the game's; 0 if neither has any
    const Winnings *net;   // NULL in a game without money
    const Winnings *sum;   // over `rounds`; NULL without both rounds and money
    Cell return_to_player; // a share of the stake; empty unless that is above 0
} Money;

// The last sections of the odds report, and "net" and "rounds" in its JSON object. It works for any
// game, with money or without. NULL at a limit.
const Money *money_sections(Run *run, Report *report, Json *object, const Odds *odds,
                            const NetRange *nets, int64_t rounds);

// A share that is not a probability, so that it may be 0, negative or above 100%.
Cell share_cell(Ratio share);

#endif
