// What the rest of gamecalc asks about a table. Each function says why if it fails.
#ifndef GAMECALC_ANALYSIS_PRIZES_SOLVE_SOLVE_H
#define GAMECALC_ANALYSIS_PRIZES_SOLVE_SOLVE_H

#include "analysis/prizes/model/solution.h"

// Whether play is sure to stop, which all that follows needs. Warns of prizes that nobody can win.
bool table_check_termination(Run *run, const Game *game, const TableModel *model);

// Every figure, by the best method that can be afforded. `games` is how many tables to simulate, or
// 0 to choose. NULL past a limit.
const TableSolution *table_solve(Run *run, Arena *arena, const TableModel *model, uint64_t seed,
                                 int64_t games);
// The mean length alone, quickly. Not a number past a limit.
double table_rough_length(Run *run, const TableModel *model, uint64_t seed);

// The same table with stocks that run out together, at about throw `pace`.
NEVER_NULL const TableModel *table_stocked_for(Arena *arena, const TableModel *model, double pace);
bool table_same_stocks(const TableModel *a, const TableModel *b);
// Such stocks, up to `most_pace`, that make it last about `target` throws.
const TableModel *table_suggest_stocks(Run *run, Arena *arena, const TableModel *model,
                                       double target, double most_pace, uint64_t seed);

#endif
