// The state of parsing one statement, and the builders that the grammar's actions call. A builder
// that finds a fault reports it and still returns a node; parsing stops at the next token.
#ifndef GAMECALC_SYNTAX_READER_BUILD_H
#define GAMECALC_SYNTAX_READER_BUILD_H

#include "syntax/hints/slips.h"

typedef struct Parser {
    Run *run;
    Arena *arena;
    Statement *statement;
    TokenKind opening; // a token to give before the first, or TOKEN_END
    bool opened;       // it has been given
    const Token *next;
    size_t brackets; // open at `next`
    bool refused;    // a builder has reported a fault
    bool is_stuck;   // the grammar has no place for `stuck.at`
    Stuck stuck;     // its source and bounds are set from the start
} Parser;

TokenKind parser_next(Parser *parser, const Token **token, Span *span);
void refuse_nesting(Parser *parser, Span span);

Expr *build(Parser *parser, ExprType type, Span span);
Expr *build_named(Parser *parser, ExprType type, Name name);
Expr *build_around(Parser *parser, ExprType type, Span span, Expr *part);
Expr *build_number(Parser *parser, const Token *token);
Expr *build_dice(Parser *parser, const Token *token);
Expr *build_bracketed(Expr *inner, Span span);
Expr *build_binary(Parser *parser, Expr *left, Sign sign, Span sign_span, Expr *right);
Expr *build_comparison(Parser *parser, Expr *left, Sign sign, Span sign_span, Expr *right);
Expr *build_if(Parser *parser, Span span, Expr *condition, Expr *yes, Expr *no);
// `arguments` is a list, or NULL if the word has no brackets.
Expr *build_word(Parser *parser, Span span, Expr *subject, Name word, const Expr *arguments);
Name build_number_label(Parser *parser, const Token *token);

// Each returns `whole`.
Expr *add_part(Parser *parser, Expr *whole, Expr *part);
Expr *add_field(Parser *parser, Expr *whole, Name name, Expr *value);
Expr *add_loop(Parser *parser, Expr *whole, Name name, Expr *list);
Expr *extend_comparison(Parser *parser, Expr *whole, Sign sign, Expr *right);
Expr *set_extra(Parser *parser, Expr *whole, Span word, Expr *extra);

// `word` is the clause's own.
void set_value_clause(Parser *parser, const Token *word, Expr **clause, Expr *value);
void set_gloss(Parser *parser, const Token *word, Name text);
void set_place(Parser *parser, const Token *word, Name neighbour);
void add_joins(Parser *parser, const Token *word, Name group);
void set_contest(Parser *parser, const Token *word, Name manner);

#endif
