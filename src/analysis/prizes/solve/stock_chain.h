// The stocks of some *watched* prizes as a Markov chain. A *state* is how many copies of each have
// been claimed, and a *move* is all the kinds of throw that do the same to those prizes.
//
// If A has a stock of 1 and B of 2, state a + 2 b has a copies of A claimed and b of B. Play starts
// in state 0, and no move leads to a lower state: earning B leads from 0 to 2, and from 4 to 4.
#ifndef GAMECALC_ANALYSIS_PRIZES_SOLVE_STOCK_CHAIN_H
#define GAMECALC_ANALYSIS_PRIZES_SOLVE_STOCK_CHAIN_H

#include "analysis/prizes/solve/methods.h"

// What a move does in one state.
typedef struct {
    uint32_t target : 30;
    uint32_t stops : 1;    // `stop` then holds, or the move sweeps
    uint32_t decisive : 1; // and would not have, had the move made nothing run out
} StockTransition;

typedef struct {
    size_t prize;
    int64_t stock;
    int64_t most_claimed; // the stock, or less if play cannot get that far
    size_t stride;        // what one more copy claimed adds to the state
} WatchedPrize;

typedef struct {
    TableModel model; // its kinds are the moves, whose earnings name places in `watched`
    WatchedPrize *watched;
    size_t watched_count, move_count, state_count;
    StockTransition *transitions; // by state, then by move
    bool *reached;                // before `stop` has held
    size_t most_inflows;          // the most transitions that lead to one state
} StockChain;

// `watched` includes every prize that the model's `stop` reads. NULL if the chain is too large for
// the method, or costs more than its budget.
const StockChain *stock_chain_new(TableSolver *solver, FigureMethod method, Arena *arena,
                                  const TableModel *model, TableIndexes watched);

static inline int64_t stock_claimed(const WatchedPrize *prize, size_t state) {
    return (uint32_t)state / (uint32_t)prize->stride % (uint32_t)(prize->most_claimed + 1);
}

static inline const StockTransition *stock_transitions(const StockChain *chain, size_t state) {
    return &chain->transitions[state * chain->move_count];
}

// Whether play goes on in the same state.
static inline bool stock_stays(StockTransition transition, size_t state) {
    return !transition.stops && transition.target == state;
}

#endif
