// Slips inside an expression: brackets, commas, and signs that are missing or out of place.
#include "syntax/hints/slip.h"

static const char *closer_of(const Token *opening) {
    return (const char *[]){")", "]", "}"}[opening->kind - TOKEN_OPEN_ROUND];
}

// Whether some bracket that is open at `at` is still open at the end of the statement.
static bool stays_open(const Slip *slip) {
    long depth = 0;
    for (const Token *token = slip->first; token < slip->stuck->end; token++) {
        depth += is_opening(token) - is_closing(token);
        if (token >= slip->at && depth <= 0) {
            return false;
        }
    }
    return true;
}

bool explain_open_bracket(Slip *slip) {
    const Token *at = slip->at;
    const Token *bracket = slip->bracket;
    bool closing = slip->kind != TOKEN_END && is_closing(at);
    if (bracket == NULL) {
        if (closing) {
            blame(slip, at, at, "this `%s` closes a bracket that was never opened",
                  typed_token(slip, at));
        }
        return closing && cure(slip, "remove it, or put in its partner");
    }
    bool mismatched = closing && at->text[0] != *closer_of(bracket);
    if (!mismatched && !stays_open(slip)) {
        return false;
    }
    if (mismatched) {
        blame(slip, bracket, bracket, "this `%s` is not closed before the `%s` on line %zu",
              typed_token(slip, bracket), typed_token(slip, at),
              span_line((Span){slip->stuck->source, at->start, at->end}));
    } else {
        blame(slip, bracket, bracket, "this `%s` is never closed", typed_token(slip, bracket));
    }
    return cure(slip, "close it with `%s`", closer_of(bracket));
}

static bool explain_comma(Slip *slip) {
    const Token *at = slip->at;
    const Token *bracket = slip->bracket;
    if (expects_value(slip) ||
        (bracket == NULL && (at + 1 == slip->stuck->end || is_clause_word(at + 1) ||
                             at[1].kind == TOKEN_WHEN || at[1].starts_line))) {
        blame(slip, at, at, "this comma is not needed");
        return cure(slip, "remove it");
    }
    if (!follows_value(slip)) {
        return false;
    }
    if (bracket != NULL && bracket->kind == TOKEN_OPEN_ROUND) {
        blame(slip, bracket, at, "a list is written in square brackets");
        return cure(slip, "write it like [3, 2, 1]");
    }
    blame(slip, at, at, "only one value can stand here");
    if (is_in(slip, TOKEN_DIE) || is_in(slip, TOKEN_URN) || is_in(slip, TOKEN_LET) ||
        is_in(slip, TOKEN_DRAW) || is_in(slip, TOKEN_SHOW)) {
        return cure(slip, "put a list in square brackets, as in [1, 2, 3]");
    }
    return cure(slip,
                "join conditions with `and` or `or`, or test for several values with `in [2, 3]`");
}

bool explain_punctuation(Slip *slip) {
    const Token *at = slip->at;
    const Token *bracket = slip->bracket;
    if (bracket != NULL && bracket->kind == TOKEN_OPEN_CURLY && expects(slip, TOKEN_COLON) &&
        (slip->kind == TOKEN_COMMA || slip->kind == TOKEN_CLOSE_CURLY)) {
        blame(slip, slip->before, slip->before, "each entry in { } is a key, a `:` and a value");
        return cure(slip,
                    "write a table like {\"red\": 3, \"blue\": 5}, and a list like [1, 2, 3]");
    }
    if (bracket != NULL && slip->kind == TOKEN_COLON && bracket->kind != TOKEN_OPEN_CURLY &&
        !expects(slip, TOKEN_THEN)) {
        blame(slip, at, at, "a `:` does not belong here");
        return cure(
            slip,
            "write a table like {\"red\": 3}, a record like (rank: 3), and a range like 1..6");
    }
    if (bracket != NULL && slip->kind == TOKEN_SEMICOLON) {
        blame(slip, at, at, "a `;` cannot stand inside brackets");
        return cure(slip, "separate the values with commas");
    }
    if (slip->kind == TOKEN_END && slip->before->kind == TOKEN_COMMA) {
        blame(slip, slip->before, slip->before, "nothing follows this comma");
        return cure(slip, "remove it");
    }
    bool lacks_word =
        follows_value(slip) && (expects(slip, TOKEN_THEN) || expects(slip, TOKEN_ELSE));
    return slip->kind == TOKEN_COMMA && !lacks_word && explain_comma(slip);
}

static bool is_comparer(const Token *token) {
    return is_between(token, TOKEN_IS, TOKEN_AT_LEAST);
}

static bool explain_missing_value(Slip *slip) {
    const Token *at = slip->at;
    const Token *before = slip->before;
    if (slip->kind == TOKEN_IF || slip->kind == TOKEN_NOT) {
        blame(slip, at, at, "after `%s`, this `%s` needs brackets around it", before->text,
              at->text);
        return cure(slip, "write it like %s",
                    slip->kind == TOKEN_IF ? "(if sum > 7 then 1 else 0)" : "(not has(1))");
    }
    if (is_comparer(at) && is_comparer(before)) {
        blame(slip, before, at, "`%s` is not a comparison", typed(slip, before, at));
        return cure(slip, "the comparisons are = != < <= > >=, with no space inside");
    }
    if ((is_comparer(at) || slip->kind == TOKEN_IN) &&
        (before->kind == TOKEN_AND || before->kind == TOKEN_OR)) {
        blame(slip, before, at, "each side of `%s` is a whole comparison", before->text);
        return cure(slip, "say again what is compared, as in: sum > 3 and sum < 9");
    }
    if (slip->kind == TOKEN_PLUS) {
        blame(slip, at, at, "a value does not start with `+`");
        return cure(slip, "remove it");
    }
    return false;
}

// Plain words for which the language has no single word or sign.
static bool explain_phrase(Slip *slip) {
    static const struct {
        const char *words, *example;
    } PHRASES[] = {
        {"keep drop highest lowest best 取最高 去掉最低", "4d6.highest(3) or 4d6.drop_lowest(1)"},
        {"explode exploding explodes", "d6.explode(3)"},
        {"reroll rerolling 重掷", "d6.reroll(1)"},
        {"between 介于", "3 <= sum <= 5"},
        {"at", "sum >= 3 for \"at least\", or sum <= 3 for \"at most\""},
        {"has contains includes 包含 有", "throw.has(6)"},
        {"dice 骰子", "2d6, for two dice with six sides"},
    };
    for (size_t i = 0; i < COUNT_OF(PHRASES); i++) {
        if (slip->kind == TOKEN_NAME && slip->at[1].kind != TOKEN_OPEN_ROUND &&
            is_among(slip->at->text, PHRASES[i].words)) {
            blame(slip, slip->at, slip->at, "`%s` does not belong here", slip->at->text);
            return cure(slip, "write it like %s", PHRASES[i].example);
        }
    }
    return false;
}

static bool explain_missing_sign(Slip *slip) {
    const Token *at = slip->at;
    const Token *before = slip->before;
    const char *left = typed_token(slip, before);
    const char *right = typed_token(slip, at);
    if (slip->kind == TOKEN_DICE && (at->text[0] | 0x20) == 'd' && before->kind != TOKEN_DICE) {
        blame(slip, before, at, "`of` is missing between the number of dice and the die");
        return before->kind == TOKEN_NUMBER
                   ? cure(slip, "write %s%s, or %s of %s", left, right, left, right)
                   : cure(slip, "write %s of %s", is_closing(before) ? "(...)" : left, right);
    }
    if (explain_phrase(slip)) {
        return true;
    }
    blame(slip, before, at, "something is missing between `%s` and `%s`", left, right);
    if (before->kind == TOKEN_NAME && !is_opening(at) && !is_name(at)) {
        return cure(slip, "did you mean %s(%s), or %s = %s?", left, right, left, right);
    }
    if (expects(slip, TOKEN_COMMA)) {
        return cure(slip, "put a comma between two values, or a sign such as `+` or `*`");
    }
    return cure(slip, "put a sign such as `+` or `*` between two values, `and` or `or` between two "
                      "conditions, or `#` before a note");
}

bool explain_expression(Slip *slip) {
    const Token *at = slip->at;
    if (slip->kind == TOKEN_END) {
        return false;
    }
    if (expects_value(slip)) {
        return explain_missing_value(slip);
    }
    if (slip->before->kind == TOKEN_NOT) {
        blame(slip, slip->before, at, "after a value, `not` can only be followed by `in`");
        return cure(slip, "write `!=` for \"is not equal to\", or `and not` before a condition");
    }
    if (slip->kind == TOKEN_RANGE && follows_value(slip)) {
        blame(slip, at, at, "a range has just two ends");
        return cure(slip, "for steps, write [2 * n for n in 1..5]");
    }
    bool starts_value = at->kind == TOKEN_NAME || is_between(at, TOKEN_NUMBER, TOKEN_TEXT) ||
                        is_between(at, TOKEN_IT, TOKEN_FALSE) || is_opening(at);
    bool may_stop =
        expects(slip, TOKEN_END) || expects(slip, TOKEN_COMMA) || expects(slip, TOKEN_CLOSE_ROUND);
    return starts_value && may_stop && follows_value(slip) && explain_missing_sign(slip);
}
