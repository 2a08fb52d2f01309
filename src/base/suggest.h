// "Did you mean": offer each candidate, then read `best`.
#ifndef GAMECALC_BASE_SUGGEST_H
#define GAMECALC_BASE_SUGGEST_H

#include "base/phrase.h"

enum { MOST_RIVALS = 4 };

typedef struct {
    const char *typed;
    const char *best; // NULL while nothing is near enough
    size_t distance;
    const char *rivals[MOST_RIVALS]; // as near as `best`, and offered later
    size_t rival_count;
} Suggestion;

void suggest(Suggestion *suggestion, const char *candidate);
// Asks about `best` and its rivals. No phrase if nothing is near enough.
Phrase did_you_mean(Arena *arena, const Suggestion *suggestion);

#endif
