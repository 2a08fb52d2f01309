// The stocks of some of a table's prizes as a Markov chain. A state is how many of each have been
// claimed, numbered so that no move leads to a lower state; play starts in state 0.
#ifndef GAMECALC_ANALYSIS_PRIZES_SOLVE_CHAIN_H
#define GAMECALC_ANALYSIS_PRIZES_SOLVE_CHAIN_H

#include "analysis/prizes/solve/solution.h"

// The kinds of throw that the chain cannot tell apart.
typedef struct {
    mpz_ptr weight;
    double chance;
    const int64_t *counts; // the copies earned of each watched prize
    bool sweeps;
    const Stop *stop;
} Move;

// What a move does in one state.
typedef struct {
    uint32_t target : 30;
    uint32_t stops : 1;    // `stop` then holds, or the move sweeps
    uint32_t decisive : 1; // and would not have, had the move made nothing run out
} Step;

typedef struct {
    const TableModel *model;
    Positions watched;
    int64_t *most_claimed; // of each: its stock, or less if play cannot get that far
    ARRAY_OF(Move) moves;
    mpz_ptr total; // of their weights, which are in lowest terms
    size_t state_count;
    Step *steps;         // by state, then by move
    bool *reached;       // before `stop` has held
    size_t most_inflows; // the most steps that lead to one state
} StockChain;

// `watched` includes every prize that the model's `stop` reads. NULL if the chain would have more
// than `most_states` or cost more than the budget has.
const StockChain *stock_chain_new(Solver *solver, double *budget, Arena *arena,
                                  const TableModel *model, Positions watched, size_t most_states);

// Turns the copies claimed in one state into those of the next.
void stock_chain_advance(const StockChain *chain, int64_t *claimed);

static inline const Step *stock_chain_steps(const StockChain *chain, size_t state) {
    return &chain->steps[state * chain->moves.count];
}

#endif
