// Rules as a player would say them, in either language. The words come from a rule's nodes and not
// from its text, so `count(4) = 4`, `4 = count(it = 4)` and a `let` for either all read "exactly
// four 4s". What has no plain words is left as it was written, and never worded roughly.
#ifndef GAMECALC_ANALYSIS_WORDING_WORDING_H
#define GAMECALC_ANALYSIS_WORDING_WORDING_H

#include "game/game.h"
#include "report/report.h"

// Each is no phrase if any part of the node has no words.
Phrase condition_words(Arena *arena, const Game *game, const Node *condition);
// What is compared, as in "total" or "highest face, then total".
Phrase tiebreak_words(Arena *arena, const Game *game, const Node *tiebreak);

// The words, or failing those what is written at `span`, as code.
Phrase words_or_code(Arena *arena, Phrase words, Span span);

// What a category is: its label, or else the words of its condition, or no phrase.
Phrase category_words(Arena *arena, const Game *game, const Category *category);
// The same if it is short enough to stand beside the name; or NULL.
const char *category_gloss(Report *report, const Game *game, const Category *category);
// Its name, with that gloss.
Cell category_cell(Report *report, const Game *game, const Category *category);

typedef struct {
    Phrase words;
    bool is_about_ties;
    const char *topic; // the same in each version of a rule that a game has one of; or NULL
    const Node
        *when; // of a `take`, or of a rule that `judge` cannot list as a plain earning; or NULL
} RuleSentence;

typedef ARRAY_OF(RuleSentence) RuleSentences;

// All the rules of the table but its players and its stocks, a sentence each.
RuleSentences table_sentences(Arena *arena, const Game *game);

#endif
