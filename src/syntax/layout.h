// Where statements start and end. A statement ends with its line or at a `;`, unless a bracket is
// open, the line ends in a sign, or the next line starts with a sign, a reserved word or a clause.
// In a play, `if`, `else` and `until` start a line of their own, and a `then` may end one.
#ifndef GAMECALC_SYNTAX_LAYOUT_H
#define GAMECALC_SYNTAX_LAYOUT_H

#include "syntax/token.h"

// The token after the last of the statement that starts at `first`.
const Token *statement_end(const Token *first, bool in_play);

// The token's kind for the grammar, in the statement from `first` to just before `end`.
TokenKind kind_in_statement(const Token *first, const Token *end, const Token *token, bool in_play);

// For recovery: whether the token opens a line that reads as a statement of its own.
bool seems_to_start_statement(const Token *token);

#endif
