// "Did you mean": offer each candidate, then read `best`.
#ifndef GAMECALC_BASE_SUGGEST_H
#define GAMECALC_BASE_SUGGEST_H

#include <stddef.h>

typedef struct {
    const char *typed;
    const char *best; // NULL while nothing is near enough
    size_t distance;
} Suggestion;

void suggest(Suggestion *suggestion, const char *candidate);

#endif
