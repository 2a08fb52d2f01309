// The faults of a table that loading cannot see. Each check says why it fails.
#ifndef GAMECALC_ANALYSIS_PRIZES_SOLVE_PLAYABLE_H
#define GAMECALC_ANALYSIS_PRIZES_SOLVE_PLAYABLE_H

#include "analysis/prizes/model/model.h"

// It has players and prizes, and not too many.
bool table_is_set(Run *run, const Game *game);

// Play is sure to stop. `blocks` marks the prizes that `stop` mentions and that are never gone.
// Warns of any other prize that nobody can win.
bool table_can_be_played(Run *run, const Game *game, const TableModel *model, const bool *blocks);

#endif
