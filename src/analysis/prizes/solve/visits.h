// A *visit* is a throw made from some state of a chain. This finds the mean number of each state's
// visits, exactly or in floating point. Every figure of the chain is a sum of those, each times the
// weight of the moves that matter to it.
//
// Two players wait for one six. State 0 has 6 visits, 36/11 by the first seat and 30/11 by the
// second. A sixth of them earn the prize, so the seats' shares are 6/11 and 5/11.
#ifndef GAMECALC_ANALYSIS_PRIZES_SOLVE_VISITS_H
#define GAMECALC_ANALYSIS_PRIZES_SOLVE_VISITS_H

#include "analysis/prizes/solve/stock_chain.h"
#include "math/vector.h"

// A floating-point chance below this is dropped, and allowed for in the error.
#define NEGLIGIBLE_CHANCE 1e-30

typedef enum {
    VISITS_PLAIN,
    VISITS_BY_SEAT,
    // A second *moment* counts each visit as its throw's number: 1 for a table's first, and so on.
    VISITS_TIMED,
} VisitsDetail;

// The chance of each state before one throw. States outside `low` to `high` have none.
typedef struct {
    Vector chances; // by state and moment
    size_t low, high;
} StateChances;

typedef struct {
    const StockChain *chain;
    bool exact;
    size_t seats;   // that are told apart: 1, or all
    size_t moments; // 2 if timed, and else 1
    Vector weights; // of the moves; in floating point, their chances
    Vector total;   // of the weights

    // These two are divided by `total`, so that a weight times one of them is a mean.
    Vector counts;          // by state, moment and seat
    Vector before_overtime; // by state
    Vector cut_short;       // the chance that play would go on after the model's last throw

    mpz_ptr denominator; // of every exact number here, and so the one that stands for 1
    double roundings;    // the most that a floating-point number has gone through
    size_t drops;        // of a negligible chance

    StateChances playing, in_overtime; // while play is followed throw by throw
    Vector scratch;
} Visits;

// NULL if the chain or its visits would cost more than the solver can afford.
const Visits *visits_solve(TableSolver *solver, FigureMethod method, Arena *arena,
                           const TableModel *model, TableIndexes watched, VisitsDetail detail);

// A sum of visits times weights, as a figure. `size` is the most that one table adds to it.
Figure visits_figure(Arena *arena, const Visits *visits, Vector sum, double size);

// For following `playing` throw by throw, in floating point, with no overtime and no counts. NULL
// as above.
Visits *visits_start(TableSolver *solver, Arena *arena, const TableModel *model,
                     TableIndexes watched);
// One throw, after which the tables that have stopped are gone. Returns the steps that it took.
double visits_throw(Visits *visits);

// Turns the chance of entering a state on each seat's turn into each seat's visits, in floating
// point. A throw has the chance `stay` of staying there, and `leave` is 1 - stay.
void visits_of_state(double *by_seat, size_t seats, double stay, double leave);

// Sets the denominator, so that no division leaves a remainder. False if it is too long, or if play
// may never stop.
bool visits_find_denominator(Arena *arena, Visits *visits);

#endif
