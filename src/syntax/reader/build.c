#include "syntax/reader/build.h"

#include "syntax/layout.h"

#include <string.h>

enum { STEPS_PER_TOKEN = 500 };

static const char DIGITS[] = "0123456789_";

static Span span_of(const Parser *parser, const Token *token) {
    return (Span){parser->stuck.source, token->start, token->end};
}

// Only a statement's first fault is reported.
PRINTF_LIKE(5, 6)
static void refuse(Parser *parser, Severity severity, Span span, const char *hint,
                   const char *format, ...) {
    if (!parser->refused) {
        va_list rest;
        va_start(rest, format);
        run_hintf(parser->run, run_vreportf(parser->run, severity, span, format, rest), "%s", hint);
        va_end(rest);
    }
    parser->refused = true;
}

void refuse_nesting(Parser *parser, Span span) {
    refuse(parser, SEVERITY_LIMIT, span, "name some of its parts with `let`, or use a list",
           "this expression is nested past the limit of %d brackets and operators", LIMIT_NESTING);
}

TokenKind parser_next(Parser *parser, const Token **token, Span *span) {
    Stuck *place = &parser->stuck;
    *token = place->at = parser->next;
    *span = span_of(parser, *token);
    if (parser->opening != TOKEN_END && !parser->opened) {
        parser->opened = true;
        return parser->opening;
    }
    if (*token < place->end) {
        parser->brackets += is_opening(*token);
        parser->brackets -= is_closing(*token) && parser->brackets > 0;
    }
    if (parser->brackets > LIMIT_NESTING) {
        refuse_nesting(parser, *span);
    }
    if (parser->refused || !run_spend(parser->run, STEPS_PER_TOKEN)) {
        return TOKEN_GAMECALC_GRAMMAR_error;
    }
    if (*token == place->end) {
        return TOKEN_END;
    }
    parser->next++;
    return parser->opening != TOKEN_END ? (*token)->kind
                                        : kind_in_statement(place->first, place->end, *token);
}

Expr *build(Parser *parser, ExprType type, Span span) {
    Expr *expr = ARENA_NEW(parser->arena, Expr);
    expr->type = type;
    expr->span = span;
    return expr;
}

Expr *build_named(Parser *parser, ExprType type, Name name) {
    Expr *expr = build(parser, type, name.span);
    expr->name = name;
    return expr;
}

static void deepen(Parser *parser, Expr *whole, unsigned depth, Span span) {
    whole->depth = depth > whole->depth ? depth : whole->depth;
    if (depth > LIMIT_NESTING) {
        refuse_nesting(parser, span);
    }
}

Expr *add_part(Parser *parser, Expr *whole, Expr *part) {
    ARRAY_PUSH(parser->arena, &whole->parts, part);
    deepen(parser, whole, part->depth + 1, part->span);
    return whole;
}

Expr *build_around(Parser *parser, ExprType type, Span span, Expr *part) {
    return add_part(parser, build(parser, type, span), part);
}

// Reads the number at *text, if there is one, and moves past it.
static mpq_srcptr read_number(Parser *parser, const Token *token, const char **text) {
    size_t length = strspn(*text, "0123456789_.");
    if (length == 0) {
        return NULL;
    }
    char *digits = ARENA_ARRAY(parser->arena, char, length + 1);
    size_t count = 0;
    size_t decimals = 0;
    for (size_t i = 0, whole = strspn(*text, DIGITS); i < length; i++) {
        if ((*text)[i] != '_' && (*text)[i] != '.') {
            digits[count++] = (*text)[i];
            decimals += i > whole;
        }
    }
    *text += length;
    if (count > LIMIT_DIGITS) {
        refuse(parser, SEVERITY_LIMIT, span_of(parser, token), "use a shorter number",
               "this number is longer than the limit of %d digits", LIMIT_DIGITS);
        return NULL;
    }
    mpq_t number;
    mpq_init(number);
    mpz_set_str(mpq_numref(number), digits, 10);
    if (decimals > 0) {
        mpz_ui_pow_ui(mpq_denref(number), 10, decimals);
        mpq_canonicalize(number);
    }
    mpq_srcptr kept = arena_keep_rational(parser->arena, number);
    mpq_clear(number);
    return kept;
}

Expr *build_number(Parser *parser, const Token *token) {
    Expr *expr = build(parser, EXPR_NUMBER, span_of(parser, token));
    const char *text = token->text;
    expr->number = read_number(parser, token, &text);
    return expr;
}

Expr *build_dice(Parser *parser, const Token *token) {
    DiceNotation *dice = ARENA_NEW(parser->arena, DiceNotation);
    const char *text = token->text;
    dice->count = read_number(parser, token, &text);
    text++;
    dice->sides = read_number(parser, token, &text);
    if (*text != '\0') {
        bool highest = text[1] == 'h' || text[1] == 'H';
        if (text[0] == 'k' || text[0] == 'K') {
            dice->keep = highest ? KEEP_HIGHEST : KEEP_LOWEST;
        } else {
            dice->keep = highest ? DROP_HIGHEST : DROP_LOWEST;
        }
        text += 2;
        dice->kept = read_number(parser, token, &text);
    }
    Expr *expr = build(parser, EXPR_DICE, span_of(parser, token));
    expr->dice = dice;
    return expr;
}

Name build_number_label(Parser *parser, const Token *token) {
    Span span = span_of(parser, token);
    if (strchr(token->text, '.') != NULL) {
        refuse(parser, SEVERITY_FAULT, span, "put this label in quotes",
               "a label that is a number must be a whole number");
    }
    char *digits = ARENA_ARRAY(parser->arena, char, strlen(token->text) + 1);
    size_t count = 0;
    for (const char *at = token->text; *at != '\0'; at++) {
        if (*at != '_' && (*at != '0' || count > 0 || at[1] == '\0')) {
            digits[count++] = *at;
        }
    }
    return (Name){digits, span};
}

Expr *build_bracketed(Expr *inner, Span span) {
    inner->bracketed = true;
    inner->span = span;
    return inner;
}

Expr *build_binary(Parser *parser, Expr *left, Sign sign, Span sign_span, Expr *right) {
    Expr *expr = build(parser, EXPR_BINARY, span_join(left->span, right->span));
    expr->sign = sign;
    expr->name.span = sign_span;
    deepen(parser, expr, left->depth + 1, sign_span);
    return add_part(parser, add_part(parser, expr, left), right);
}

Expr *build_comparison(Parser *parser, Expr *left, Sign sign, Span sign_span, Expr *right) {
    Expr *expr = build_binary(parser, left, sign, sign_span, right);
    expr->type = EXPR_COMPARISON;
    ARRAY_PUSH(parser->arena, &expr->signs, sign);
    return expr;
}

// Each link of a chain, like each `for`, is a level: later stages nest them.
Expr *extend_comparison(Parser *parser, Expr *whole, Sign sign, Expr *right) {
    ARRAY_PUSH(parser->arena, &whole->signs, sign);
    whole->span = span_join(whole->span, right->span);
    deepen(parser, whole, whole->depth + 1, right->span);
    return add_part(parser, whole, right);
}

Expr *add_loop(Parser *parser, Expr *whole, Name name, Expr *list) {
    deepen(parser, whole, whole->depth + (whole->names.count > 0), name.span);
    return add_field(parser, whole, name, list);
}

Expr *add_field(Parser *parser, Expr *whole, Name name, Expr *value) {
    ARRAY_PUSH(parser->arena, &whole->names, name);
    return add_part(parser, whole, value);
}

Expr *build_if(Parser *parser, Span span, Expr *condition, Expr *yes, Expr *no) {
    Expr *expr = build_around(parser, EXPR_IF, span, condition);
    return add_part(parser, add_part(parser, expr, yes), no);
}

Expr *build_word(Parser *parser, Span span, Expr *subject, Name word, const Expr *arguments) {
    Expr *expr =
        build_around(parser, arguments == NULL ? EXPR_WORD : EXPR_WORD_CALL, span, subject);
    expr->name = word;
    for (size_t i = 0; arguments != NULL && i < arguments->parts.count; i++) {
        add_part(parser, expr, arguments->parts.items[i]);
    }
    return expr;
}

static void refuse_repeat(Parser *parser, Span word) {
    refuse(parser, SEVERITY_FAULT, word, "keep only one of them", "`%s` is said twice here",
           span_text(parser->arena, word));
}

Expr *set_extra(Parser *parser, Expr *whole, Span word, Expr *extra) {
    if (whole->extra != NULL) {
        refuse_repeat(parser, word);
    }
    whole->extra = extra;
    deepen(parser, whole, extra->depth + 1, extra->span);
    return whole;
}

void set_value_clause(Parser *parser, const Token *word, Expr **clause, Expr *value) {
    if (*clause != NULL) {
        refuse_repeat(parser, span_of(parser, word));
    }
    *clause = value;
}

void set_gloss(Parser *parser, const Token *word, Name text) {
    if (parser->statement->clauses.label.text != NULL) {
        refuse_repeat(parser, span_of(parser, word));
    }
    parser->statement->clauses.label = text;
}

static void refuse_on_otherwise(Parser *parser, const Token *word) {
    if (parser->statement->type == STATEMENT_OTHERWISE) {
        refuse(parser, SEVERITY_FAULT, span_of(parser, word),
               "it is always last, and takes only `pays`, `tiebreak` and `label`",
               "`otherwise` does not take `%s`", word->text);
    }
}

void set_place(Parser *parser, const Token *word, Name neighbour) {
    Clauses *clauses = &parser->statement->clauses;
    refuse_on_otherwise(parser, word);
    if (clauses->before.text != NULL || clauses->after.text != NULL) {
        refuse(parser, SEVERITY_FAULT, span_of(parser, word), "keep one `before` or one `after`",
               "this category's place is said twice");
    }
    *(word->kind == TOKEN_BEFORE ? &clauses->before : &clauses->after) = neighbour;
}

void add_joins(Parser *parser, const Token *word, Name group) {
    refuse_on_otherwise(parser, word);
    ARRAY_PUSH(parser->arena, &parser->statement->clauses.joins, group);
}

void set_contest(Parser *parser, const Token *word, Name manner) {
    static const char hint[] = "write one of `contested best`, `contested latest` and `stolen`";
    Contest *contest = &parser->statement->contest;
    if (*contest != CONTEST_NONE) {
        refuse(parser, SEVERITY_FAULT, span_of(parser, word), hint,
               "how this prize changes hands is said twice");
    } else if (word->kind == TOKEN_STOLEN) {
        *contest = CONTEST_STOLEN;
    } else if (is_spelled(manner.text, "best")) {
        *contest = CONTEST_BEST;
    } else if (is_spelled(manner.text, "latest")) {
        *contest = CONTEST_LATEST;
    } else {
        refuse(parser, SEVERITY_FAULT, manner.span, hint,
               "expected `best` or `latest` after `contested`");
    }
}
