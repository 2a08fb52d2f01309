// How often each seat throws from each state of a chain, exactly or in floating point. Every figure
// of the chain is a sum of these visits, each times the weight of the moves that matter to it.
#ifndef GAMECALC_ANALYSIS_PRIZES_SOLVE_FLOW_H
#define GAMECALC_ANALYSIS_PRIZES_SOLVE_FLOW_H

#include "analysis/prizes/solve/amounts.h"
#include "analysis/prizes/solve/chain.h"

// A floating-point chance below this is dropped, and allowed for in the error.
#define NEGLIGIBLE_CHANCE 1e-30

typedef struct {
    bool exact;
    bool by_seat; // tell the seats apart
    bool timed;   // also add up the throws' numbers: 1 for the first of a table, and so on
} FlowQuestion;

typedef struct {
    const StockChain *chain;
    bool exact;
    size_t seats;    // that are told apart: 1, or all
    size_t channels; // the visits, and then their numbers if they are timed
    Amounts weights; // of the moves; in floating point, their chances
    Amounts total;   // of the weights

    // These are divided by `total`, so that a weight times one of them is a mean.
    Amounts visits;    // by state, channel and seat
    Amounts punctual;  // by state, the visits before overtime
    Amounts cut_short; // the chance that play would go on after the model's last throw, undivided

    mpz_ptr scale;    // the exact amount that stands for 1
    double roundings; // the most that a floating-point amount has gone through
    size_t drops;     // of a negligible chance

    Amounts moving; // scratch, for each channel
} Flow;

// The chance of each state before one throw; states outside `low` to `high` have none.
typedef struct {
    Amounts chances; // by state and channel
    size_t low, high;
} Crowd;

// NULL if that would cost more than the solver can afford.
const Flow *flow_solve(Solver *solver, Arena *arena, const StockChain *chain,
                       FlowQuestion question);

// A sum of visits times weights, as a figure. `size` is the most that one table adds to it.
Figure flow_figure(Arena *arena, const Flow *flow, Amounts sum, double size);

// For following play throw by throw: a flow that records no visits, and the start of play. NULL if
// a move is too rare for floating point.
Flow *flow_start(Arena *arena, const StockChain *chain, Crowd *crowd);
// One throw, after which the tables that have stopped are gone. Returns the steps that it took.
double flow_throw(Flow *flow, Crowd *crowd);

// The exact amount for 1 with which no division leaves a remainder, in play that has no last throw.
// False if it would have more than `most_bits`, or if play may never stop.
bool flow_find_scale(Arena *arena, const Flow *flow, mpz_ptr scale, double most_bits);

#endif
