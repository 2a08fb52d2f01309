// Where statements start and end, and the words that start them.
#ifndef GAMECALC_SYNTAX_LAYOUT_H
#define GAMECALC_SYNTAX_LAYOUT_H

#include "syntax/token.h"

typedef struct {
    const char *word;
    TokenKind kind;
    const char *example;
} StatementWord;

// Ends with a NULL word.
extern const StatementWord STATEMENT_WORDS[];

// What the token would mean at the start of a statement, or NULL.
const StatementWord *statement_word(const Token *token);

// The token after the last of the statement that starts at `first`.
const Token *statement_end(const Token *first);

// The token's kind for the grammar, in the statement from `first` to just before `end`.
TokenKind kind_in_statement(const Token *first, const Token *end, const Token *token);

// For recovery: whether the token opens a line that reads as a statement of its own.
bool seems_to_start_statement(const Token *token);

#endif
