// The exact and numeric methods of docs/table-methods.md. Each improves the figures that it can
// reach, and does nothing if the rules do not suit it or its work is past the budget.
#ifndef GAMECALC_ANALYSIS_PRIZES_SOLVE_METHODS_H
#define GAMECALC_ANALYSIS_PRIZES_SOLVE_METHODS_H

#include "analysis/prizes/model/solution.h"

typedef struct {
    Run *run;
    Arena *arena;                     // for the solution
    double budgets[FIGURE_SIMULATED]; // the steps left for exact work, and for numeric work
} TableSolver;

// Takes the steps from the method's budget and spends them from the run, if the budget has them.
static inline bool solver_afford(TableSolver *solver, FigureMethod method, double steps) {
    if (!(steps <= solver->budgets[method])) {
        return false;
    }
    solver->budgets[method] -= steps;
    return run_spend(solver->run, (uint64_t)steps);
}

// About what it costs to put a fraction of so many limbs in lowest terms.
static inline double reducing_steps(double limbs) {
    return 120 * limbs * sqrt(limbs);
}

// The standard deviation of a length L, from the means of L and of L (L + 1) / 2, which is the sum
// of the throws' numbers.
static inline Figure length_deviation(Arena *arena, Figure mean, Figure numbers) {
    Figure square = figure_minus(arena, figure_plus(arena, numbers, numbers), mean);
    return figure_square_root(arena, figure_minus(arena, square, figure_times(arena, mean, mean)));
}

// The mean and deviation of the length, and what is waited for. It sets its own budgets.
void table_closed_form(TableSolver *solver, TableSolution *solution);

// The same from the chain of the stocks that `stop` reads, and when those run out.
void table_chain_length(TableSolver *solver, TableSolution *solution, FigureMethod method);
// When one prize runs out, what is left of it, and the seats' shares.
void table_chain_prize(TableSolver *solver, TableSolution *solution, size_t prize,
                       FigureMethod method);

// The quantiles and the chart, and the mean and deviation.
void table_length_distribution(TableSolver *solver, TableSolution *solution);

// The seat and the category that win a `contested best` prize.
void table_contest_winner(TableSolver *solver, TableSolution *solution, size_t prize);

#endif
