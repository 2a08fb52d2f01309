// Hints about whole lines: a title or a note without `#`, a list's bullets, a missing first word,
// and lines that ran together.
#include "syntax/hints/context.h"

static bool is_definition(const Token *first) {
    const Token *token = first + 1;
    if (token->kind == TOKEN_OPEN_ROUND) {
        do {
            token++;
        } while (is_name(token) || token->kind == TOKEN_COMMA);
        token += token->kind == TOKEN_CLOSE_ROUND;
    }
    return is_name(first) && token->kind == TOKEN_IS;
}

// The statement word after a bullet or a number that came with a copied list, or NULL.
static const Token *after_bullet(const Token *first) {
    enum { LONGEST_BULLET = 3 };
    for (const Token *token = first; token < first + LONGEST_BULLET; token++) {
        if (is_name(token) || token[1].starts_line) {
            break;
        }
        if (statement_word(token + 1) != TOKEN_END && !token[2].starts_line &&
            !is_operator(token + 2)) {
            return token + 1;
        }
    }
    return NULL;
}

bool is_prose(const Token *first) {
    return first->kind != TOKEN_STRAY && statement_meant(first) == TOKEN_END &&
           !is_definition(first) && first[1].kind != TOKEN_WHEN;
}

static bool explain_bullet(HintContext *hint, const Token *first) {
    const Token *word = after_bullet(first);
    if (word == NULL || (first->kind == TOKEN_STRAY && is_among(first->text, "// /* --"))) {
        return false;
    }
    blame(hint, first, word - 1, MSG_BULLET, typed(hint, first, word - 1));
    return cure(hint, MSG_CURE_BULLET, word->text);
}

static bool cure_prose(HintContext *hint, const Token *first) {
    if (hint->error->opens_file && first == hint->first) {
        cure(hint, MSG_CURE_TITLE, in_quotes(hint, first, line_last(hint, first)));
    }
    return cure(hint, MSG_CURE_NOTE);
}

static bool may_be_title(const HintContext *hint) {
    const Token *last = line_last(hint, hint->first);
    for (const Token *token = hint->first; token <= last; token++) {
        if (token->kind == TOKEN_WHEN || is_between(token, TOKEN_DICE, TOKEN_TEXT) ||
            token->kind == TOKEN_IS) {
            return false;
        }
    }
    return hint->error->opens_file;
}

static bool is_divider(const Token *first) {
    return !is_label(first) && first->kind != TOKEN_DICE && touches_next(first) &&
           first[0].text[0] == first[1].text[0] &&
           (is_operator(first) || first->kind == TOKEN_STRAY);
}

// It may be misspelt, stand after a bullet, or be a `let` that is missing.
bool explain_first_word(HintContext *hint) {
    const Token *first = hint->first;
    if (is_definition(first)) {
        blame(hint, first, first, MSG_MISSING_LET);
        return cure(hint, MSG_CURE_WRITE_RULE, "let", typed(hint, first, line_last(hint, first)));
    }
    TokenKind meant = statement_meant(first);
    if (meant == TOKEN_END && !hint->error->opens_file && !first[1].starts_line) {
        meant = clause_meant(first);
    }
    if (meant == TOKEN_END) {
        return explain_bullet(hint, first);
    }
    blame_word(hint, first, meant);
    return !may_be_title(hint) || cure_prose(hint, first);
}

bool explain_not_a_rule(HintContext *hint) {
    const Token *first = hint->first;
    const Token *last = line_last(hint, first);
    bool is_sum = is_operator(first + 1) && !first[1].starts_line && !first[2].starts_line;
    if (!hint->error->opens_file && (is_name(first) || first->kind == TOKEN_NUMBER) &&
        (is_sum || (first[1].kind == TOKEN_OPEN_ROUND && touches_next(first)))) {
        blame(hint, first, last, MSG_LONE_VALUE);
        cure(hint, MSG_CURE_SHOW, typed(hint, first, last));
        return cure_prose(hint, first);
    }
    if (!first->starts_line && (is_clause_word(first) || is_reserved(first))) {
        blame(hint, first - 1, first - 1, MSG_EARLY_SEMICOLON, first->text);
        return cure(hint, MSG_CURE_REMOVE_SIGN, ";");
    }
    if ((unsigned char)hint->error->source->text[first->start] < ' ') {
        return explain_stray(hint);
    }
    blame(hint, first, last, MSG_NOT_A_RULE);
    cure_prose(hint, first);
    return cure(hint, MSG_CURE_FIRST_WORD);
}

// A line that starts with a sign or a reserved word goes on from the line above, whether or not
// that was meant. `first` starts the line of `token`.
static bool explain_carried_on(HintContext *hint, const Token *first, const Token *token) {
    bool two_words = token->kind == TOKEN_NAME && token - first == 2 && is_name(first + 1) &&
                     word_meant(hint) == TOKEN_END;
    if (is_divider(first) || (two_words && (is_operator(first) || is_reserved(first)))) {
        blame(hint, first, line_last(hint, first), MSG_CARRIED_ON, typed_token(hint, first));
        return cure_prose(hint, first);
    }
    return false;
}

bool explain_joined_lines(HintContext *hint) {
    const Token *at = hint->at;
    const Token *token = hint->kind == TOKEN_END ? at - 1 : at;
    const Token *first = token;
    while (first > hint->first && !first->starts_line) {
        first--;
    }
    if (first > hint->first && hint->bracket == NULL &&
        ((is_operator(first) && explain_bullet(hint, first)) ||
         explain_carried_on(hint, first, token))) {
        return true;
    }
    const Token *stop = token->kind == TOKEN_DOT || first == hint->first ? token : first - 1;
    if (stop->kind == TOKEN_DOT && stop[1].starts_line) {
        blame(hint, stop, stop, MSG_FULL_STOP);
        return cure(hint, MSG_CURE_REMOVE_SIGN, typed_token(hint, stop));
    }
    if (hint->kind == TOKEN_END && at->kind != TOKEN_END && at->starts_line &&
        (is_clause_word(token) || token == hint->first) && statement_meant(at) == TOKEN_END &&
        expects(hint, at->kind)) {
        blame(hint, token, token, MSG_RULE_ENDS_EARLY, token->text);
        return cure(hint, MSG_CURE_SAME_LINE, token->text);
    }
    return false;
}
