#include "syntax/layout.h"

static bool needs_more(const Token *token) {
    return is_between(token, TOKEN_AND, TOKEN_WHEN) || is_operator(token) ||
           token->kind == TOKEN_COMMA;
}

static bool carries_on(const Token *token) {
    return is_operator(token) || is_reserved(token) || is_clause_word(token);
}

const Token *statement_end(const Token *first) {
    size_t depth = 0;
    const Token *token = first;
    do {
        depth += is_opening(token);
        depth -= is_closing(token) && depth > 0;
        token++;
    } while (token->kind != TOKEN_END &&
             (depth > 0 || (token->kind != TOKEN_SEMICOLON &&
                            (!token->starts_line || needs_more(token - 1) || carries_on(token)))));
    return token;
}

TokenKind kind_in_statement(const Token *first, const Token *end, const Token *token) {
    if (token == first && statement_word(token) != TOKEN_END) {
        return statement_word(token);
    }
    if (token == first + 1 && token + 1 < end && is_name(token)) {
        TokenKind leading = statement_word(first);
        if ((leading == TOKEN_ROLL || leading == TOKEN_DRAW) && token[1].kind == TOKEN_IS) {
            return TOKEN_POOL_NAME;
        }
        if (leading == TOKEN_REMOVE && statement_word(token) == TOKEN_PRIZE &&
            is_label(token + 1)) {
            return TOKEN_PRIZE;
        }
        // Before a category's clause, `prize` is the label of a category.
        if (leading == TOKEN_CHANGE && statement_word(token) == TOKEN_PRIZE &&
            is_label(token + 1) && !is_between(token + 1, TOKEN_PAYS, TOKEN_JOINS)) {
            return TOKEN_PRIZE;
        }
    }
    return token->kind;
}

bool seems_to_start_statement(const Token *token) {
    if (!token->starts_line || statement_word(token) == TOKEN_END || token[1].starts_line) {
        return false;
    }
    const Token *next = token + 1;
    bool is_faulty = next->kind >= TOKEN_GLUED_NUMBER;
    return is_label(next) || is_faulty || next->kind == TOKEN_DICE || next->kind == TOKEN_WHEN ||
           next->kind == TOKEN_IF || next->kind == TOKEN_NOT ||
           ((is_opening(next) || next->kind == TOKEN_MINUS) && !touches_next(token));
}
