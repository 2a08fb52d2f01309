// What a game pays, in one round and in many, and how long each result takes to come.
#ifndef GAMECALC_ANALYSIS_MONEY_MONEY_H
#define GAMECALC_ANALYSIS_MONEY_MONEY_H

#include "analysis/count/count.h"
#include "analysis/rounds/rounds.h"

Winnings round_winnings(Arena *arena, const Spread *net);

// It lies in the report's arena.
typedef struct Money {
    const Odds *odds;
    int64_t rounds;                     // the request's, or else the game's; 0 if neither has any
    const Winnings *net;                // NULL in a game without money
    const Winnings *sum;                // over `rounds`; NULL without both rounds and money
    Total *total;                       // where `sum` came from
    Ratio fair_stake;                   // NO_RATIO in a game without money
    Ratio return_to_player, house_edge; // shares of the stake; NO_RATIO unless it is above 0
} Money;

// Works for any game, with money or without; `odds` needs ODDS_NET. NULL at a limit. Many rounds
// can take seconds, so count once for both the document and the sections.
const Money *money_count(Run *run, const Odds *odds, const Request *request, Report *report);

// Adds "net" and "rounds" to an odds document.
void money_document(const Money *money, Json *object);

// The last sections of the odds report, of those that apply: waiting, money, many rounds, and the
// closing sentence. They need ODDS_ALL, and do nothing for JSON. False at a limit.
bool money_sections(Run *run, const Money *money, Report *report);

// "You lose 1.69 a round on average, 8.44 over 5 rounds." The game must have money.
NEVER_NULL const char *money_verdict(const Money *money, Report *report);

// A share that is not a probability, so that it may be 0, negative or above 100%.
Cell share_cell(Ratio share);

#endif
