// The warnings that come with every run: never, shadowed, stray, hidden and shape; and the notes.
#ifndef GAMECALC_ANALYSIS_LINT_WARNINGS_H
#define GAMECALC_ANALYSIS_LINT_WARNINGS_H

#include "analysis/count/count.h"

// For each of a game's categories and events, whether it is known to happen: it has been counted,
// or thrown. Either may be NULL, where nothing is known.
typedef struct {
    const bool *categories, *events;
    const bool *failing_events; // known not to happen on some throw
} Witnessed;

// What the odds show to happen, of the parts that were counted.
Witnessed witnessed_by(Arena *arena, const Odds *odds);

// Reports the warnings that no `# allow KIND` silences. Call it once for each game, after the
// analysis has succeeded. It counts only what is not witnessed, and leaves out what cannot be
// settled within LIMIT_WARNING_STEPS.
void warn_of_surprises(Run *run, const Game *game, Witnessed witnessed);

#endif
