#include "syntax/layout.h"

const StatementWord STATEMENT_WORDS[] = {
    {"category", TOKEN_CATEGORY, "category pair when most = 2 pays 3"},
    {"let", TOKEN_LET, "let bonus = 2"},
    {"roll", TOKEN_ROLL, "roll 3d6"},
    {"show", TOKEN_SHOW, "show sum as total"},
    {"game", TOKEN_GAME, "game \"My game\""},
    {"event", TOKEN_EVENT, "event high when sum > 10"},
    {"prize", TOKEN_PRIZE, "prize pair stock 8 worth 2"},
    {"otherwise", TOKEN_OTHERWISE, "otherwise nothing pays 0"},
    {"draw", TOKEN_DRAW, "draw 2 from {\"red\": 3, \"blue\": 5}"},
    {"die", TOKEN_DIE, "die coin = [\"heads\", \"tails\"]"},
    {"urn", TOKEN_URN, "urn bag = {\"red\": 3, \"blue\": 5}"},
    {"group", TOKEN_GROUP, "group wins = pair, triple"},
    {"given", TOKEN_GIVEN, "given sum > 4"},
    {"extends", TOKEN_EXTENDS, "extends \"other.rules\""},
    {"change", TOKEN_CHANGE, "change pair when most >= 2"},
    {"remove", TOKEN_REMOVE, "remove pair, triple"},
    {"payout", TOKEN_PAYOUT, "payout 2 * count(6)"},
    {"stake", TOKEN_STAKE, "stake 1"},
    {"rounds", TOKEN_ROUNDS, "rounds 10"},
    {"players", TOKEN_PLAYERS, "players 6"},
    {"award", TOKEN_AWARD, "award 1 pair when most = 3"},
    {"sweep", TOKEN_SWEEP, "sweep when most = 6"},
    {"stop", TOKEN_STOP, "stop when gone"},
    {"overtime", TOKEN_OVERTIME, "overtime 1"},
    {"laps", TOKEN_LAPS, "laps 20"},
    {NULL, TOKEN_END, NULL},
};

const StatementWord *statement_word(const Token *token) {
    for (const StatementWord *word = STATEMENT_WORDS; word->word != NULL; word++) {
        if (token->kind == TOKEN_NAME && is_spelled(token->text, word->word)) {
            return word;
        }
    }
    return NULL;
}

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

static TokenKind leading_kind(const Token *token) {
    const StatementWord *word = statement_word(token);
    return word != NULL ? word->kind : token->kind;
}

TokenKind kind_in_statement(const Token *first, const Token *end, const Token *token) {
    if (token == first) {
        return leading_kind(token);
    }
    if (token == first + 1 && token + 1 < end && is_name(token)) {
        TokenKind leading = leading_kind(first);
        if ((leading == TOKEN_ROLL || leading == TOKEN_DRAW) && token[1].kind == TOKEN_IS) {
            return TOKEN_POOL_NAME;
        }
        if (leading == TOKEN_REMOVE && leading_kind(token) == TOKEN_PRIZE && is_label(token + 1)) {
            return TOKEN_PRIZE;
        }
    }
    return token->kind;
}

bool seems_to_start_statement(const Token *token) {
    if (!token->starts_line || statement_word(token) == NULL || token[1].starts_line) {
        return false;
    }
    const Token *next = token + 1;
    bool is_slip = next->kind >= TOKEN_GLUED_NUMBER;
    return is_label(next) || is_slip || next->kind == TOKEN_DICE || next->kind == TOKEN_WHEN ||
           next->kind == TOKEN_IF || next->kind == TOKEN_NOT ||
           ((is_opening(next) || next->kind == TOKEN_MINUS) && !touches_next(token));
}
