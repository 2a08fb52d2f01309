// Hints about a statement's title, name or label.
#include "syntax/hints/context.h"

static bool ends_label(const Token *token) {
    return token->kind == TOKEN_WHEN || token->kind == TOKEN_IF || is_clause_word(token) ||
           is_between(token, TOKEN_IS, TOKEN_AT_LEAST) || token->kind == TOKEN_COMMA;
}

// The last token of a label that starts at `first` but was not quoted.
static const Token *label_last(const HintContext *hint, const Token *first) {
    const Token *limit = line_last(hint, first);
    const Token *last = first;
    while (last < limit && !ends_label(last + 1)) {
        last++;
    }
    return last;
}

bool explain_unquoted_text(HintContext *hint) {
    const Token *at = hint->at;
    const Token *limit = line_last(hint, at);
    const Token *last = at;
    while (last < limit && (at[-1].kind != TOKEN_LABEL || !is_clause_word(last + 1))) {
        last++;
    }
    bool is_path = hint->statement == TOKEN_EXTENDS;
    blame(hint, at, last,
          hint->statement == TOKEN_GAME ? MSG_UNQUOTED_TITLE
          : is_path                     ? MSG_UNQUOTED_PATH
                                        : MSG_UNQUOTED_TEXT);
    bool wrapped = last > at + 1 && !is_label(at) && !is_label(last) && !is_path;
    return cure(hint, MSG_CURE_WRITE_RULE, at[-1].text,
                in_quotes(hint, at + wrapped, last - wrapped));
}

bool explain_unquoted_label(HintContext *hint) {
    const Token *at = hint->at;
    const Token *last = label_last(hint, at);
    blame(hint, at, last,
          at->kind == TOKEN_DICE           ? MSG_UNQUOTED_LABEL_DICE
          : is_reserved(at)                ? MSG_UNQUOTED_LABEL_RESERVED
          : at->kind == TOKEN_GLUED_NUMBER ? MSG_UNQUOTED_LABEL_DIGIT
                                           : MSG_UNQUOTED_LABEL);
    return cure(hint, MSG_CURE_WRITE, in_quotes(hint, at, last));
}

// `category Full House when ...`, `let my bonus = 2`
bool explain_name_with_spaces(HintContext *hint) {
    const Token *first = hint->at - 1;
    const Token *last = label_last(hint, hint->at);
    const Token *next = last + 1;
    bool rest_fits = next < hint->end
                         ? expects(hint, next->kind == TOKEN_IF ? TOKEN_WHEN : next->kind)
                         : expects(hint, TOKEN_END);
    bool misspelt = word_meant(hint) != TOKEN_END && (last > hint->at || next->kind == TOKEN_IS);
    if (!is_label(first) || ends_label(hint->at) || !rest_fits || misspelt ||
        (last == hint->at && hint->kind == TOKEN_COLON)) {
        return false;
    }
    TokenKind statement = hint->statement;
    if (statement == TOKEN_LET || statement == TOKEN_DIE || statement == TOKEN_URN) {
        blame(hint, first, last, MSG_CANNOT_BE_NAME, typed(hint, first, last));
        return cure(hint, MSG_CURE_NAME_ONE_WORD);
    }
    if (expects(hint, TOKEN_COMMA) &&
        (hint->kind == TOKEN_AND || hint->kind == TOKEN_OR || hint->kind == TOKEN_PLUS)) {
        blame(hint, hint->at, hint->at, MSG_LABELS_NEED_COMMAS);
        return cure_by_example(hint);
    }
    if (statement == TOKEN_OTHERWISE && is_clause_word(first) && first == hint->first + 1) {
        blame(hint, hint->first, first, MSG_NO_LABEL_BEFORE, first->text);
        return cure_by_example(hint);
    }
    if (first->kind == TOKEN_TEXT) {
        return false;
    }
    blame(hint, first, last, MSG_LABEL_WITH_SPACES);
    cure(hint, MSG_CURE_WRITE, in_quotes(hint, first, last));
    return !expects(hint, TOKEN_COMMA) || cure(hint, MSG_CURE_COMMA_BETWEEN_LABELS);
}
