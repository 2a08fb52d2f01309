// Surprises in a game's rules: what `check` lists, and every run warns of.
#ifndef GAMECALC_ANALYSIS_LINT_SURPRISES_H
#define GAMECALC_ANALYSIS_LINT_SURPRISES_H

#include "analysis/lint/warnings.h"
#include "base/phrase.h"

typedef struct {
    Run *run;
    Arena *arena;
    const Game *game;
    Language language;
    Findings findings;
} Search;

// Whether a comment on one of the statement's lines says `# allow KIND`.
bool is_allowed(Arena *arena, Span statement, const char *kind);
// The same for a category, on any statement that made it what it is.
bool category_allows(Arena *arena, const Category *category, const char *kind);

// Where a finding about a category's rank points: the `change` that may have moved it, or its name.
Span category_place(const Category *category);

// Adds `never` and `shadowed` for what is not witnessed or allowed. False where engine_ask fails.
bool find_unreachable(Search *search, Witnessed witnessed);

// Adds what loading found and is not allowed: all of it, or the kinds that every run warns of.
void add_loaded_findings(Search *search, bool all);

// Orders the findings by file, the oldest parent first, and then by place.
void sort_findings(Search *search);

void report_finding(Run *run, Language language, const Finding *finding);

// A run for work that `run` can do without, with a small part of its time. Free it with run_free.
void side_run_init(Run *side, Run *run);

#endif
