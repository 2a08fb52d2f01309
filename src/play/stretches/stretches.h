// Solves a large play with choices by its *stretches*: the parts between the heads of its outer
// loops.
//
// A turn of Yahtzee is the same 1,700 throws and choices whatever is on the score card, so written
// flat it has 600 million positions, of which 360,000 are at the head of the loop. Only those are
// kept. The turn is worked out once, with the card left open as formulas, into a small graph:
//
//     throw 5d6 -> keep some -> ... -> choose a box -> guard `3 in open`
//                                                   -> leaf: gain 9, and exit to the head with
//                                                      open.without([3]), min(63, upper + 9)
//
// A position then only supplies the truth of each *guard* and the worth of each *exit*, and the
// graph is replayed for several positions at once, one in each *lane* of a vector.
//
// It takes a play that never comes back to a position, whose turns throw dice that do not depend on
// what is left open. Its figures are numeric.
#ifndef GAMECALC_PLAY_STRETCHES_STRETCHES_H
#define GAMECALC_PLAY_STRETCHES_STRETCHES_H

#include "play/solved/advising.h"
#include "play/solved/aim_value.h"

// False, with nothing reported unless the aim has a fault, if the play is not of that kind.
bool solve_by_stretches(Solution *solution);
AimValue aim_of_stretches(const Solution *solution);

// Its positions at the heads, each as one throw under the best policy. NULL at a limit.
const Chain *chain_of_stretches(Run *run, Solution *solution);

bool visit_stretch_choices(Run *run, Solution *solution, Advising *advising);

// For a play that is really played, which enters a stretch at the start and at each head.
bool is_stretch_head(const Solution *solution, size_t step);
void enter_stretch(Solution *solution, size_t position);
size_t choose_in_stretch(Solution *solution, const uint32_t *key);

#endif
