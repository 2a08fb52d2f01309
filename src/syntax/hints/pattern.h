// A pattern describes the tokens around a syntax error. Its parts stand between spaces:
//
//     @                the next part is the token that the grammar has no place for
//     << >>            the tokens to underline; without these, the one after @
//     when|:|NUMBER    one token, by its spelling, its name in the grammar, or a class in pattern.c
//     gap:none         nothing parts the tokens on either side of this; gap:line, a line break does
//     wants:value      the grammar wants a value here; or a label, name, text, sign, or `other`
//     expects:then     the grammar would have taken this token
//     in:die|urn       the statement's first token
//     inside:(         the innermost open bracket
//     last:OPEN_TEXT   the last token of the line
//     ~                before a token or a condition, its opposite
//
// So "<< NUMBER @ NUMBER / NUMBER >> wants:sign" matches `show 1 1/2`, and underlines `1 1/2`.
#ifndef GAMECALC_SYNTAX_HINTS_PATTERN_H
#define GAMECALC_SYNTAX_HINTS_PATTERN_H

#include "syntax/hints/context.h"

// If it matches, the tokens to underline are those from `*from` to `*to`.
bool pattern_matches(const HintContext *hint, const char *pattern, const Token **from,
                     const Token **to);

#endif
