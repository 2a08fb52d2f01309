// What the detectors of slips share. Each looks for one family of slips around the token where the
// grammar stuck. If it finds one, it calls `blame`, and returns the true that `cure` gives.
#ifndef GAMECALC_SYNTAX_HINTS_SLIP_H
#define GAMECALC_SYNTAX_HINTS_SLIP_H

#include "syntax/hints/slips.h"
#include "syntax/layout.h"

typedef struct {
    Run *run;
    Arena *arena; // for wording
    const Stuck *stuck;
    const Token *first, *at;
    const Token *before;            // at - 1, or NULL if `at` is `first`
    TokenKind kind;                 // of `at`, or TOKEN_END if the statement stops short
    const StatementWord *statement; // or NULL
    const Token *bracket;           // the innermost that is open at `at`, or NULL
    Diagnostic *error;
} Slip;

// Reports the error, marking the tokens from `from` to `to`.
PRINTF_LIKE(4, 5)
void blame(Slip *slip, const Token *from, const Token *to, const char *format, ...);
PRINTF_LIKE(2, 3) bool cure(Slip *slip, const char *format, ...);
// The cure of last resort: shows a sound statement of the same kind.
bool cure_by_example(Slip *slip);

// The tokens from `from` to `to` as the user typed them, cut short if long.
NEVER_NULL const char *typed(const Slip *slip, const Token *from, const Token *to);
NEVER_NULL const char *typed_token(const Slip *slip, const Token *token);
// The same tokens as a quoted text.
NEVER_NULL const char *in_quotes(const Slip *slip, const Token *from, const Token *to);

// The first and the last of the statement's tokens on the line of `token`.
const Token *line_first(const Slip *slip, const Token *token);
const Token *line_last(const Slip *slip, const Token *token);

static inline bool expects(const Slip *slip, TokenKind kind) {
    return slip->stuck->expected[kind];
}

static inline bool expects_value(const Slip *slip) {
    return expects(slip, TOKEN_DICE);
}

static inline bool expects_label(const Slip *slip) {
    return expects(slip, TOKEN_NUMBER) && expects(slip, TOKEN_TEXT) && !expects_value(slip);
}

static inline bool follows_value(const Slip *slip) {
    return expects(slip, TOKEN_TIMES);
}

static inline bool is_in(const Slip *slip, TokenKind statement) {
    return slip->statement != NULL && slip->statement->kind == statement;
}

// What starts a comment in other languages.
#define FOREIGN_COMMENTS "// /* --"

// Whether `text` is one of `words`, which are in lower case with a space between them.
bool is_among(const char *text, const char *words);

// The spelling of a word or sign that the grammar may expect, or NULL.
const char *spelling_of(TokenKind kind);

// characters.c
bool explain_stray(Slip *slip);
bool explain_quotes(Slip *slip);
// numbers.c
bool explain_number_token(Slip *slip);
bool explain_number(Slip *slip);
bool explain_money_sign(Slip *slip);
// lines.c
bool explain_line_start(Slip *slip);
bool explain_joined_lines(Slip *slip);
// words.c
bool explain_wrong_word(Slip *slip);
// statements.c
bool explain_naming(Slip *slip);
bool explain_clauses(Slip *slip);
// expressions.c
bool explain_open_bracket(Slip *slip);
bool explain_punctuation(Slip *slip);
bool explain_expression(Slip *slip);

// words.c: the statement word, or the clause word, that a name may have been meant as; or NULL.
const StatementWord *statement_meant(const Token *token);
const char *clause_meant(const Token *token);
// The expected word or sign that `at` may have been meant as, or TOKEN_END.
TokenKind word_meant(const Slip *slip);
// The word or sign that a name starts with, or stands for by its first Chinese character; or NULL.
const char *word_at_start(const char *name);
// Blames a word, and offers the one that was meant.
bool blame_word(Slip *slip, const Token *token, const char *meant);

#endif
