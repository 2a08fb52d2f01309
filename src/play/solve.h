// Solves a play by the method that suits it.
#ifndef GAMECALC_PLAY_SOLVE_H
#define GAMECALC_PLAY_SOLVE_H

#include "play/solved/solution.h"

// Solved once for a run and its side runs. NULL, having said why, if the play has a fault or is
// past a limit.
Solution *solution_of(Run *run, const Game *game);
// A solution of its own, with a move for each option that a strategy passes over.
Solution *solution_with_passed_over(Run *run, const Game *game);
// Makes sure that there is a chain.
bool find_chain(Run *run, Solution *solution);
// Whether its figures cannot be exact, since its policy is not.
bool is_numeric(const Solution *solution);

#endif
