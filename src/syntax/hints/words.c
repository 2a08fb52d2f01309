// Hints about the language's own words: misspelt, run into a neighbour, or borrowed from Chinese,
// English or another program.
#include "syntax/hints/context.h"

#include "base/suggest.h"

#include <string.h>

// Chinese has no spaces, so `category状元` and `pays5` come naturally.
static bool runs_on(const char *text, const char *word) {
    char start[16] = "";
    size_t length = strlen(word);
    if (strlen(text) <= length) {
        return false;
    }
    memcpy(start, text, length);
    char next = (char)(text[length] | 0x20);
    bool dice_follow = next == 'd' && text[length + 1] >= '0' && text[length + 1] <= '9';
    return is_spelled(start, word) && (next < 'a' || next > 'z' || dice_follow);
}

// The kind, from `first` to `last` and among `expected` unless that is NULL, that a word may have
// been meant as; or TOKEN_END.
static TokenKind kind_meant(const Token *token, TokenKind first, TokenKind last,
                            const bool *expected) {
    Suggestion nearest = {.typed = token->text};
    TokenKind meant = TOKEN_END;
    for (TokenKind kind = first; kind <= last; kind++) {
        const Keyword *word = &KEYWORDS[kind];
        if (word->other_words == NULL || (expected != NULL && !expected[kind])) {
            continue;
        }
        if (is_among(token->text, word->other_words) || runs_on(token->text, word->spelling)) {
            return kind;
        }
        if (is_name(token)) {
            suggest(&nearest, word->spelling);
            meant = nearest.best == word->spelling ? kind : meant;
        }
    }
    return meant;
}

TokenKind statement_meant(const Token *token) {
    TokenKind meant = is_name(token)
                          ? kind_meant(token, FIRST_STATEMENT_WORD, LAST_STATEMENT_WORD, NULL)
                          : TOKEN_END;
    return meant == TOKEN_PLAY && is_spelled(token->text, "pay") ? TOKEN_END : meant; // `pays`
}

TokenKind clause_meant(const Token *token) {
    return token->kind == TOKEN_NAME ? kind_meant(token, FIRST_CLAUSE_WORD, TOKEN_WHEN, NULL)
                                     : TOKEN_END;
}

TokenKind word_meant(const HintContext *hint) {
    // A misspelt word does not carry a statement on to the next line, as the right one would.
    bool on_next_line = hint->kind == TOKEN_END && hint->at->kind == TOKEN_NAME &&
                        statement_meant(hint->at) == TOKEN_END;
    if (!on_next_line && hint->kind != TOKEN_NAME && hint->kind != TOKEN_IF) {
        return TOKEN_END;
    }
    return kind_meant(hint->at, FIRST_CLAUSE_WORD, TOKEN_REMAINDER, hint->error->expected);
}

TokenKind word_at_start(const char *name) {
    char first[4] = "";
    if ((*name & 0xF0) == 0xE0) {
        memcpy(first, name, 3);
    }
    for (TokenKind kind = FIRST_CLAUSE_WORD; kind <= TOKEN_RANGE; kind++) {
        const Keyword *word = &KEYWORDS[kind];
        if (word->other_words != NULL &&
            (is_spelled(name, word->spelling) || runs_on(name, word->spelling) ||
             is_among(first, word->other_words))) {
            return kind;
        }
    }
    return TOKEN_END;
}

bool blame_word(HintContext *hint, const Token *token, TokenKind meant) {
    const char *word = KEYWORDS[meant].spelling;
    if (runs_on(token->text, word)) {
        blame(hint, token, token, MSG_NO_SPACE_AFTER, word);
        return cure(hint, MSG_CURE_WRITE_APART, word, token->text + strlen(word));
    }
    blame(hint, token, token, token == hint->first ? MSG_WRONG_FIRST_WORD : MSG_DOES_NOT_BELONG,
          typed_token(hint, token));
    return cure(hint, MSG_DID_YOU_MEAN, word);
}

// `category 状元when ...`
static bool explain_swallowed_word(HintContext *hint) {
    const Token *name = hint->at - 1;
    size_t length = name->kind == TOKEN_NAME ? strlen(name->text) : 0;
    for (TokenKind kind = FIRST_CLAUSE_WORD; kind <= TOKEN_WHEN; kind++) {
        const char *word = KEYWORDS[kind].spelling;
        size_t start = expects(hint, kind) && length > strlen(word) ? length - strlen(word) : 0;
        if (start > 0 && (name->text[start - 1] & 0x80) != 0 &&
            is_spelled(name->text + start, word)) {
            blame(hint, name, name, MSG_NO_SPACE_BEFORE, word);
            return cure(hint, MSG_CURE_WRITE_APART, arena_slice(hint->arena, name->text, start),
                        word);
        }
    }
    return false;
}

bool explain_wrong_word(HintContext *hint) {
    const Token *at = hint->at;
    TokenKind meant = word_meant(hint);
    if (meant == TOKEN_END) {
        bool may_start_with_word = hint->kind == TOKEN_NAME && hint->wants == WANTS_SIGN;
        meant = may_start_with_word ? word_at_start(at->text) : TOKEN_END;
        return explain_swallowed_word(hint) || (meant != TOKEN_END && blame_word(hint, at, meant));
    }
    bool negated = meant == TOKEN_IS && at[1].kind == TOKEN_NOT && expects(hint, TOKEN_UNEQUAL);
    blame_word(hint, at, negated ? TOKEN_UNEQUAL : meant);
    return meant != TOKEN_ELSE || !is_among(at->text, "elif elsif elseif") ||
           cure(hint, MSG_CURE_ELSE_IF);
}
