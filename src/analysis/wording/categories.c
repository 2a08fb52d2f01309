// How reports name a category.
#include "analysis/rule_text.h"
#include "analysis/wording/wording.h"
#include "base/display.h"
#include "base/messages/wording.def"

#include <string.h>

enum { WIDEST_GLOSS = 40 };

Phrase words_or_code(Arena *arena, Phrase words, Span span) {
    return phrase_exists(words) ? words : PHRASE(arena, MSG_QUOTED, written_text(arena, span));
}

Phrase category_words(Arena *arena, const Game *game, const Category *category) {
    if (category->gloss != NULL || category->unnamed) {
        return phrase_text(category->gloss);
    }
    return category->condition == NULL ? phrase_of(MSG_WORDS_ANYTHING_ELSE)
                                       : condition_words(arena, game, category->condition);
}

const char *category_gloss(Report *report, const Game *game, const Category *category) {
    if (category->gloss != NULL || !report_wants_blocks(report)) {
        return category->gloss;
    }
    // "Anything else" says nothing unless the others have words too.
    if (category->condition == NULL && category > game->categories.items &&
        category_gloss(report, game, category - 1) == NULL) {
        return NULL;
    }
    const char *words = SAY(report, category_words(&report->arena, game, category));
    bool fits = display_width(words) <= WIDEST_GLOSS || !report_is_for_people(report);
    return fits && *words != '\0' && strcmp(words, category->name) != 0 ? words : NULL;
}

Cell category_cell(Report *report, const Game *game, const Category *category) {
    Cell cell = cell_label(category->unnamed ? SAY(report, MSG_WORDS_UNNAMED) : category->name,
                           category_gloss(report, game, category));
    cell.gloss_is_spare = category->gloss == NULL;
    return cell;
}
