// Slips in the frame of a statement: its title, name or label, and its clauses.
#include "syntax/hints/slip.h"

static bool ends_label(const Token *token) {
    return token->kind == TOKEN_WHEN || token->kind == TOKEN_IF || is_clause_word(token) ||
           is_between(token, TOKEN_IS, TOKEN_AT_LEAST) || token->kind == TOKEN_COMMA;
}

// The last token of a label that starts at `first` but was not quoted.
static const Token *label_last(const Slip *slip, const Token *first) {
    const Token *limit = line_last(slip, first);
    const Token *last = first;
    while (last < limit && !ends_label(last + 1)) {
        last++;
    }
    return last;
}

static bool explain_needless_sign(Slip *slip) {
    const Token *word = slip->before;
    bool after_word = word == slip->first
                          ? slip->statement != NULL
                          : (is_clause_word(word) && !follows_value(slip)) ||
                                word->kind == TOKEN_WHEN || word->kind == TOKEN_FROM;
    bool needs_name = expects(slip, TOKEN_NAME) && !expects_value(slip);
    if (!after_word || !(slip->kind == TOKEN_COLON || (slip->kind == TOKEN_IS && !needs_name))) {
        return false;
    }
    blame(slip, slip->at, slip->at, "there is no `%s` after `%s`", slip->at->text, word->text);
    cure(slip, "put a space there instead");
    return cure_by_example(slip);
}

static bool explain_unquoted_text(Slip *slip) {
    const Token *at = slip->at;
    const Token *word = slip->before;
    if (!expects(slip, TOKEN_TEXT) || expects(slip, TOKEN_NAME) || slip->kind == TOKEN_END) {
        return false;
    }
    const Token *limit = line_last(slip, at);
    const Token *last = at;
    while (last < limit && (word->kind != TOKEN_LABEL || !is_clause_word(last + 1))) {
        last++;
    }
    const char *what = is_in(slip, TOKEN_GAME)      ? "the title"
                       : is_in(slip, TOKEN_EXTENDS) ? "the file's name"
                                                    : "this text";
    blame(slip, at, last, "%s needs double quotes", what);
    bool wrapped = last > at + 1 && !is_label(at) && !is_label(last) && !is_in(slip, TOKEN_EXTENDS);
    return cure(slip, "write: %s %s", word->text, in_quotes(slip, at + wrapped, last - wrapped));
}

static bool explain_bad_label(Slip *slip) {
    const Token *at = slip->at;
    if (slip->kind == TOKEN_WHEN && at[1].kind != TOKEN_WHEN) {
        blame(slip, slip->before, at, "a label is missing before `when`");
        return cure_by_example(slip);
    }
    if (is_opening(at) && is_in(slip, TOKEN_GROUP) && slip->before->kind == TOKEN_IS) {
        blame(slip, at, at, "the members of a group are written without brackets");
        return cure_by_example(slip);
    }
    if (slip->kind == TOKEN_IS || slip->kind == TOKEN_COMMA ||
        is_among(at->text, "' " FOREIGN_COMMENTS)) {
        return false;
    }
    const Token *last = label_last(slip, at);
    blame(slip, at, last, "this label needs double quotes%s",
          at->kind == TOKEN_DICE           ? ", since it reads as dice"
          : is_reserved(at)                ? ", since it starts with a word of the language"
          : at->kind == TOKEN_GLUED_NUMBER ? ", since it starts with a digit"
                                           : "");
    return cure(slip, "write %s", in_quotes(slip, at, last));
}

static bool explain_bad_name(Slip *slip) {
    const Token *at = slip->at;
    if (!is_reserved(at) && !is_between(at, TOKEN_NUMBER, TOKEN_TEXT) &&
        at->kind != TOKEN_GLUED_NUMBER) {
        return false;
    }
    blame(slip, at, at, "`%s` cannot be a name", typed_token(slip, at));
    if (at->kind == TOKEN_TEXT) {
        return cure(slip, "a name has no quotes, only letters, digits and `_`");
    }
    return cure(slip, "choose another: %s",
                is_reserved(at)          ? "this one is a word of the language"
                : at->kind == TOKEN_DICE ? "this one reads as dice"
                                         : "a name does not start with a digit");
}

// `category Full House when ...`, `let my bonus = 2`
static bool explain_long_name(Slip *slip) {
    const Token *first = slip->before;
    if (first == slip->first || !is_label(first) || follows_value(slip) || ends_label(slip->at) ||
        slip->at->starts_line || slip->bracket != NULL ||
        is_among(slip->at->text, FOREIGN_COMMENTS)) {
        return false;
    }
    const Token *last = label_last(slip, slip->at);
    const Token *next = last + 1;
    bool rest_fits = next < slip->stuck->end
                         ? expects(slip, next->kind == TOKEN_IF ? TOKEN_WHEN : next->kind)
                         : expects(slip, TOKEN_END);
    bool misspelt = word_meant(slip) != TOKEN_END && (last > slip->at || next->kind == TOKEN_IS);
    if (!rest_fits || misspelt || (last == slip->at && slip->kind == TOKEN_COLON)) {
        return false;
    }
    if (is_in(slip, TOKEN_LET) || is_in(slip, TOKEN_DIE) || is_in(slip, TOKEN_URN)) {
        blame(slip, first, last, "`%s` cannot be a name", typed(slip, first, last));
        return cure(slip, "a name is one word of letters, digits and `_`, such as big_win");
    }
    if (expects(slip, TOKEN_COMMA) &&
        (slip->kind == TOKEN_AND || slip->kind == TOKEN_OR || slip->kind == TOKEN_PLUS)) {
        blame(slip, slip->at, slip->at, "labels are separated by commas");
        return cure_by_example(slip);
    }
    if (is_in(slip, TOKEN_OTHERWISE) && is_clause_word(first) && first == slip->first + 1) {
        blame(slip, slip->first, first, "a label is missing before `%s`", first->text);
        return cure_by_example(slip);
    }
    if (first->kind == TOKEN_TEXT) {
        return false;
    }
    blame(slip, first, last, "a label with spaces or signs in it needs double quotes");
    cure(slip, "write %s", in_quotes(slip, first, last));
    return !expects(slip, TOKEN_COMMA) || cure(slip, "or put a comma between two labels");
}

bool explain_naming(Slip *slip) {
    if (slip->kind == TOKEN_END) {
        return false;
    }
    if (explain_needless_sign(slip) || explain_unquoted_text(slip)) {
        return true;
    }
    if (expects_label(slip)) {
        return explain_bad_label(slip);
    }
    if (expects(slip, TOKEN_NAME) && !expects(slip, TOKEN_NUMBER) &&
        slip->before->kind != TOKEN_DOT) {
        return explain_bad_name(slip);
    }
    return explain_long_name(slip);
}

static const char *home_of(TokenKind clause) {
    switch (clause) {
    case TOKEN_UNTIL:
        return "`roll`";
    case TOKEN_TRIES:
        return "`roll ... until`";
    case TOKEN_AS:
        return "`show`; a roll is named as in `roll attack = 2d6`";
    case TOKEN_STOCK:
    case TOKEN_WORTH:
    case TOKEN_CONTESTED:
    case TOKEN_STOLEN:
        return "`prize`";
    default:
        return "`category` and `change`";
    }
}

static bool explain_condition(Slip *slip) {
    const Token *at = slip->at;
    if (expects(slip, TOKEN_WHEN) && !expects(slip, TOKEN_END)) {
        if (is_clause_word(at) || slip->kind == TOKEN_COLON || slip->kind == TOKEN_IS) {
            blame(slip, at, at, "`when` and the condition come straight after `%s`",
                  typed_token(slip, slip->before));
            return cure_by_example(slip);
        }
        return false;
    }
    if ((slip->kind != TOKEN_WHEN && slip->kind != TOKEN_IF) || !expects(slip, TOKEN_END)) {
        return false;
    }
    blame(slip, at, at, "a condition cannot be added here with `%s`", at->text);
    if (is_in(slip, TOKEN_OTHERWISE)) {
        return cure(slip, "`otherwise` takes every throw that is left; write `category` instead");
    }
    if (is_in(slip, TOKEN_CATEGORY) || is_in(slip, TOKEN_CHANGE) || is_in(slip, TOKEN_EVENT)) {
        cure(slip, "a rule has one `when`, straight after its label; join conditions with `and`");
    }
    return cure(slip, "write a choice of values as: if sum > 7 then 1 else 0");
}

bool explain_clauses(Slip *slip) {
    const Token *at = slip->at;
    if (slip->kind == TOKEN_AS && slip->statement == NULL && expects(slip, TOKEN_END)) {
        blame(slip, at, at, "`as` is a part of `show`");
        return cure(slip, "write: show %s", typed(slip, slip->first, line_last(slip, at)));
    }
    if (slip->kind == TOKEN_END || slip->statement == NULL) {
        return false;
    }
    if (explain_condition(slip)) {
        return true;
    }
    if (!is_clause_word(at) || !expects(slip, TOKEN_END)) {
        return false;
    }
    blame(slip, at, at, "`%s` does not take `%s` here", slip->statement->word, at->text);
    return cure(slip, "`%s` is a part of %s", at->text, home_of(at->kind));
}
