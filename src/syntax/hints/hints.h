// Says why a statement does not parse, in words that someone who is no programmer can act on.
#ifndef GAMECALC_SYNTAX_HINTS_HINTS_H
#define GAMECALC_SYNTAX_HINTS_HINTS_H

#include "syntax/token.h"

// The grammar has no place for `at`, in the statement from `first` to just before `end`.
typedef struct {
    const Source *source;
    const Token *first, *end;
    const Token *at; // `end` if the statement stops short
    bool opens_file, in_play;
    bool expected[TOKEN_KIND_COUNT];
} SyntaxError;

// Reports one error, with its hints.
void report_syntax_error(Run *run, const SyntaxError *error);

// Whether a line is not even an attempt at a statement.
bool is_prose(const Token *first);

// For a statement that parses: warns of `[500, 1,500]`, which has three elements.
void warn_of_thousands(Run *run, const Source *source, const Token *first, const Token *end);

#endif
