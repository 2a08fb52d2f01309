// Findings are the surprises in a game's rules: what `check` lists, and every run warns of.
#ifndef GAMECALC_ANALYSIS_LINT_FINDINGS_H
#define GAMECALC_ANALYSIS_LINT_FINDINGS_H

#include "analysis/lint/warnings.h"

typedef struct {
    Run *run;
    Arena *arena;
    const Game *game;
    Findings findings;
} Linter;

// Adds a finding about a category, or about something else if that is NULL, and returns it so that
// its words can be filled in. NULL if a `# allow KIND` silences it: that may stand on the finding's
// statement, or on any statement that made the category what it is.
Finding *lint_add(Linter *linter, const Category *category, Finding finding);
// The same for a finding about the category's rank.
Finding *lint_add_about_rank(Linter *linter, const Category *category, const char *kind);

// Adds `never` and `shadowed` for what is not witnessed. False where engine_ask fails.
bool lint_find_unreachable(Linter *linter, Witnessed witnessed);

// Notes the parts of conditions that never or always hold, as far as `steps` allow. Call it after
// lint_find_unreachable.
void lint_find_settled_parts(Linter *linter, Witnessed witnessed, double steps);
// For a comparison with a constant, the values that the other side does take; or no phrase.
Phrase lint_values_taken(Linter *linter, Run *side, const Node *test);
// Notes each category that outranks one which earns a prize, and earns none itself.
void lint_find_unpaid(Linter *linter, Witnessed witnessed);
// Notes the rules of the table that can never act, and those that any throw sets off.
void lint_find_idle_rules(Linter *linter);
// Warns of all that `table` would refuse or warn of, but for a lack of players or prizes.
void lint_try_table(Linter *linter);

// The index of the span's file among the game's, the oldest parent first.
size_t lint_file_of(const Game *game, Span span);
// Puts the warnings before the notes, and orders each by file, the oldest parent first, and then by
// place.
void lint_sort(Linter *linter);

void lint_warn(Run *run, const Finding *finding);

// The work that a side run may spend on a warning, or on the reason for one.
double lint_side_steps(const Run *run);

#endif
