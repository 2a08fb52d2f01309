// The rule language's own words may be typed in any case.
#ifndef GAMECALC_BASE_SPELLING_H
#define GAMECALC_BASE_SPELLING_H

#include <stdbool.h>

// Whether `typed` is the lower-case `word`. Unlike strcasecmp, this ignores the locale.
static inline bool is_spelled(const char *typed, const char *word) {
    for (; *word != '\0'; typed++, word++) {
        if ((*typed >= 'A' && *typed <= 'Z' ? *typed - 'A' + 'a' : *typed) != *word) {
            return false;
        }
    }
    return *typed == '\0';
}

#endif
