#include "syntax/hints/pattern.h"

#include "syntax/typing.h"

#include <assert.h>
#include <string.h>

static const struct {
    const char *name;
    TokenKind first, last;
} CLASSES[] = {
    {"START", TOKEN_END, TOKEN_END}, // what is before the statement, as END is what is after it
    {"ANY", TOKEN_NAME, TOKEN_COMMENT},
    {"STATEMENT", FIRST_STATEMENT_WORD, LAST_STATEMENT_WORD},
    {"CLAUSE", FIRST_CLAUSE_WORD, LAST_CLAUSE_WORD},
    {"RESERVED", TOKEN_IT, TOKEN_WHEN},
    {"COMPARER", TOKEN_IS, TOKEN_AT_LEAST},
    {"OPENING", TOKEN_OPEN_ROUND, TOKEN_OPEN_CURLY},
    {"CLOSING", TOKEN_CLOSE_ROUND, TOKEN_CLOSE_CURLY},
};

static const char *const WANTS[] = {
    [WANTS_OTHER] = "other", [WANTS_VALUE] = "value", [WANTS_LABEL] = "label",
    [WANTS_NAME] = "name",   [WANTS_TEXT] = "text",   [WANTS_SIGN] = "sign"};

// Returns what stands before the next `separator`, and moves *text past both.
static const char *take_until(Arena *arena, const char **text, const char *separator) {
    size_t length = strcspn(*text, separator);
    const char *piece = arena_slice(arena, *text, length);
    *text += length + ((*text)[length] != '\0');
    return piece;
}

static bool fits_choice(TokenKind kind, const char *text, const char *choice) {
    for (size_t i = 0; i < COUNT_OF(CLASSES); i++) {
        if (strcmp(choice, CLASSES[i].name) == 0) {
            return kind >= CLASSES[i].first && kind <= CLASSES[i].last;
        }
    }
    return strcmp(choice, token_kind_name(kind)) == 0 || (text != NULL && is_spelled(text, choice));
}

static bool fits(const HintContext *hint, TokenKind kind, const char *text, const char *choices) {
    bool found = text != NULL && is_spelled(text, choices); // so that `|` can be a spelling
    while (*choices != '\0' && !found) {
        found = fits_choice(kind, text, take_until(hint->arena, &choices, "|"));
    }
    return found;
}

static bool token_fits(const HintContext *hint, const Token *token, const char *choices) {
    if (token == NULL || token < hint->first || token >= hint->end) {
        return fits(hint, TOKEN_END, NULL, choices);
    }
    bool as_typed = token->kind == TOKEN_TEXT || token->text[0] == STRAY_MARK;
    const char *text = as_typed ? typed_token(hint, token) : token->text;
    TokenKind word = statement_word(token);
    return fits(hint, token->kind, text, choices) ||
           (word != TOKEN_END && fits(hint, word, text, choices));
}

// `next` is the token after the condition's place in the pattern.
static bool holds(const HintContext *hint, const char *condition, const Token *next) {
    const char *name = take_until(hint->arena, &condition, ":");
    if (strcmp(name, "gap") == 0) {
        return strcmp(condition, "line") == 0 ? next->starts_line : is_tight(next - 1);
    }
    if (strcmp(name, "wants") == 0) {
        return fits(hint, TOKEN_END, WANTS[hint->wants], condition);
    }
    if (strcmp(name, "expects") == 0) {
        bool found = false;
        for (TokenKind kind = TOKEN_END; kind <= TOKEN_COMMENT && !found; kind++) {
            found = expects(hint, kind) && fits(hint, kind, KEYWORDS[kind].spelling, condition);
        }
        return found;
    }
    assert(is_among(name, "in inside last"));
    const Token *token = strcmp(name, "in") == 0       ? hint->first
                         : strcmp(name, "inside") == 0 ? hint->bracket
                                                       : line_last(hint, hint->at);
    return token_fits(hint, token, condition);
}

static bool is_condition(const char *part) {
    size_t length = strspn(part, "~abcdefghijklmnopqrstuvwxyz");
    return length > 1 && part[length] == ':';
}

bool pattern_matches(const HintContext *hint, const char *pattern, const Token **from,
                     const Token **to) {
    const Token *token = hint->at;
    for (const char *rest = pattern; *rest != '@';) {
        const char *part = take_until(hint->arena, &rest, " ");
        token -= !is_condition(part) && !is_among(part, "<< >>");
        assert(*rest != '\0' && hint->at - token <= TOKEN_MARGIN);
    }
    *from = *to = hint->at;
    bool matches = true;
    while (*pattern != '\0' && matches) {
        const char *part = take_until(hint->arena, &pattern, " ");
        bool negated = *part == '~';
        if (strcmp(part, "<<") == 0) {
            *from = token;
        } else if (strcmp(part, ">>") == 0) {
            *to = token - 1;
        } else if (is_condition(part)) {
            matches = holds(hint, part + negated, token) != negated;
        } else if (strcmp(part, "@") != 0) {
            matches = token_fits(hint, token++, part + negated) != negated;
        }
    }
    return matches;
}
