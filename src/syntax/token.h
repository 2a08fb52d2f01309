// A source as a row of tokens. The kinds are those of grammar/parser.y.
#ifndef GAMECALC_SYNTAX_TOKEN_H
#define GAMECALC_SYNTAX_TOKEN_H

#include "base/run.h"
#include "base/spelling.h"
#include "grammar/parser.h"

typedef gamecalc_grammar_token_kind_t TokenKind;
enum { TOKEN_KIND_COUNT = TOKEN_COMMENT + 1 };

typedef struct Token {
    TokenKind kind;
    bool starts_line;
    uint32_t start, end; // in the source
    const char *text;    // folded and in NFC; a text has lost its quotes and escapes
} Token;

// On each side of the tokens stand TOKEN_MARGIN more, each a TOKEN_END that starts a line, so that
// looking at a token's neighbours is always safe.
enum { TOKEN_MARGIN = 3 };

typedef struct {
    const Token *first, *end;
    Token *storage; // release it with free()
} Tokens;

// False only if the job must stop. It also fills the source's `comment_starts`.
bool scan(Run *run, Arena *arena, Source *source, Tokens *tokens);

static inline bool is_between(const Token *token, TokenKind first, TokenKind last) {
    return token->kind >= first && token->kind <= last;
}

static inline bool is_name(const Token *token) {
    return is_between(token, TOKEN_NAME, TOKEN_STOLEN);
}

static inline bool is_clause_word(const Token *token) {
    return is_between(token, TOKEN_PAYS, TOKEN_STOLEN);
}

static inline bool is_reserved(const Token *token) {
    return is_between(token, TOKEN_IT, TOKEN_WHEN);
}

static inline bool is_operator(const Token *token) {
    return is_between(token, TOKEN_IS, TOKEN_DOT);
}

static inline bool is_opening(const Token *token) {
    return is_between(token, TOKEN_OPEN_ROUND, TOKEN_OPEN_CURLY);
}

static inline bool is_closing(const Token *token) {
    return is_between(token, TOKEN_CLOSE_ROUND, TOKEN_CLOSE_CURLY);
}

static inline bool is_label(const Token *token) {
    return is_name(token) || token->kind == TOKEN_NUMBER || token->kind == TOKEN_TEXT;
}

// Whether nothing stands between the token and the next.
static inline bool touches_next(const Token *token) {
    return token->end == token[1].start && !token[1].starts_line;
}

#endif
