#include "base/suggest.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>
#include <utf8proc.h>

enum { LONGEST = 40, FIRST_IDEOGRAPH = 0x2E80 };

typedef struct {
    int32_t letters[LONGEST];
    size_t length;
    bool has_ideographs;
} Spelling;

static bool spell(const char *text, Spelling *spelling) {
    const utf8proc_uint8_t *at = (const utf8proc_uint8_t *)text;
    while (*at != '\0') {
        int32_t letter = 0;
        utf8proc_ssize_t size = utf8proc_iterate(at, -1, &letter);
        if (size <= 0 || spelling->length == LONGEST) {
            return false;
        }
        spelling->letters[spelling->length++] = utf8proc_tolower(letter);
        spelling->has_ideographs |= letter >= FIRST_IDEOGRAPH;
        at += size;
    }
    return true;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

// Insertions, deletions, substitutions and swaps of neighbours.
static size_t edit_distance(const Spelling *a, const Spelling *b) {
    size_t cost[LONGEST + 1][LONGEST + 1];
    for (size_t i = 0; i <= a->length; i++) {
        for (size_t j = 0; j <= b->length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + (a->letters[i - 1] != b->letters[j - 1]));
            if (i > 1 && j > 1 && a->letters[i - 1] == b->letters[j - 2] &&
                a->letters[i - 2] == b->letters[j - 1]) {
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
            }
        }
    }
    return cost[a->length][b->length];
}

void suggest(Suggestion *suggestion, const char *candidate) {
    Spelling typed = {0};
    Spelling offered = {0};
    if (!spell(suggestion->typed, &typed) || !spell(candidate, &offered)) {
        return;
    }
    // One wrong character in two is a usual slip of an input method.
    size_t allowed = typed.has_ideographs ? typed.length / 2 : typed.length / 3;
    size_t distance = edit_distance(&typed, &offered);
    // People leave out a part of a long name.
    if (typed.length >= (typed.has_ideographs ? 2 : 5) &&
        strstr(candidate, suggestion->typed) != NULL) {
        allowed = LONGEST;
    }
    if (distance > allowed) {
        return;
    }
    if (suggestion->best == NULL || distance < suggestion->distance) {
        *suggestion = (Suggestion){suggestion->typed, candidate, .distance = distance};
        return;
    }
    bool is_new = strcmp(candidate, suggestion->best) != 0;
    for (size_t i = 0; i < suggestion->rival_count; i++) {
        is_new &= strcmp(candidate, suggestion->rivals[i]) != 0;
    }
    if (is_new && distance == suggestion->distance && suggestion->rival_count < MOST_RIVALS) {
        suggestion->rivals[suggestion->rival_count++] = candidate;
    }
}

Phrase did_you_mean(Arena *arena, const Suggestion *suggestion) {
    if (suggestion->rival_count == 0) {
        return suggestion->best == NULL ? NO_PHRASE
                                        : PHRASE(arena, MSG_DID_YOU_MEAN, suggestion->best);
    }
    Phrase names[MOST_RIVALS + 1];
    for (size_t i = 0; i <= suggestion->rival_count; i++) {
        names[i] = PHRASE(arena, MSG_QUOTED, i == 0 ? suggestion->best : suggestion->rivals[i - 1]);
    }
    return PHRASE(arena, MSG_DID_YOU_MEAN_ONE_OF,
                  phrase_list(arena, MSG_LIST_OR, names, suggestion->rival_count + 1));
}
