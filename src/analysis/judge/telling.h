// The parts of a verdict, as names and texts in a report's arena.
#ifndef GAMECALC_ANALYSIS_JUDGE_TELLING_H
#define GAMECALC_ANALYSIS_JUDGE_TELLING_H

#include "analysis/judge/verdict.h"
#include "analysis/rule_text.h"

typedef struct {
    Report *report;
    const Game *game;
    const Verdict *verdict;
} Telling;

// Of a verdict that has one.
static inline const Category *category_of(const Telling *telling) {
    return &telling->game->categories.items[telling->verdict->category];
}

// The throw, short enough for a sentence.
NEVER_NULL const char *faces_text(const Telling *telling);
// As the rule wrote it: a number, or a list. NULL if there is none, or other dice decide it.
const char *tiebreak_text(const Telling *telling);
// NO_RATIO if there is none, or other dice decide it.
Ratio net_of(const Telling *telling);

// Each lists only what holds whatever other dice show.
Texts lower_categories(const Telling *telling);
Texts groups_of(const Telling *telling);
Texts events_of(const Telling *telling);
Texts prizes_of(const Telling *telling);

#endif
