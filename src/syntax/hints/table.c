// Hints about the statements of the table.
#include "syntax/hints/context.h"

// `change cake worth 800`
bool explain_change_of_prize(HintContext *hint) {
    const Token *at = hint->at;
    blame(hint, at, at, MSG_CLAUSE_NOT_TAKEN, typed_token(hint, at), NO_PHRASE, NO_PHRASE,
          NO_PHRASE, NO_PHRASE, typed_token(hint, hint->first));
    return cure(hint, MSG_CURE_WRITE_APART, "change prize",
                typed(hint, at - 1, line_last(hint, at)));
}

// `change prize cake price 800`
bool explain_prize_clause(HintContext *hint) {
    if (word_meant(hint) != TOKEN_END) {
        return false;
    }
    blame(hint, hint->at, hint->at, MSG_DOES_NOT_BELONG, typed_token(hint, hint->at));
    return cure(hint, MSG_CURE_PRIZE_CLAUSES);
}

// `take cake when ...`
bool explain_missing_count(HintContext *hint) {
    const Token *label = hint->first + 1;
    const char *word = typed_token(hint, hint->first);
    blame(hint, hint->first, label, MSG_MISSING_COUNT, word);
    return cure(hint, MSG_CURE_WRITE_APART, arena_format(hint->arena, "%s 1", word),
                typed_token(hint, label));
}

// `gone cake, pie`
bool explain_bare_gone(HintContext *hint) {
    const Token *last = hint->at;
    if (is_among(last->text, "且 并且 而且 和 或 或者")) {
        return false;
    }
    while (last + 2 < hint->end && last[1].kind == TOKEN_COMMA && is_label(last + 2)) {
        last += 2;
    }
    blame(hint, hint->at - 1, last, MSG_GONE_WITHOUT_BRACKETS);
    return cure(hint, MSG_CURE_WRITE,
                arena_format(hint->arena, "gone(%s)", typed(hint, hint->at, last)));
}

bool cure_unit_of_laps(HintContext *hint, const char *number, const char *unit) {
    if ((hint->statement != TOKEN_OVERTIME && hint->statement != TOKEN_LAPS) ||
        is_among(unit, "圈 轮 輪 laps rounds")) {
        return false;
    }
    cure(hint, MSG_CURE_COUNTS_LAPS, KEYWORDS[hint->statement].spelling);
    if (!is_among(unit, "次 times")) {
        return true;
    }
    return cure(hint, MSG_CURE_FOR_THROWS, number,
                hint->statement == TOKEN_OVERTIME
                    ? arena_format(hint->arena, "overtime %s throws", number)
                    : arena_format(hint->arena, "laps ceil(%s / players)", number));
}
