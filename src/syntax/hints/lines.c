// Slips in whole lines: a title or a note without `#`, a list's bullets, a missing first word, and
// lines that ran together.
#include "syntax/hints/slip.h"

static bool is_definition(const Token *first) {
    const Token *token = first + 1;
    if (token->kind == TOKEN_OPEN_ROUND) {
        do {
            token++;
        } while (is_name(token) || token->kind == TOKEN_COMMA);
        token += token->kind == TOKEN_CLOSE_ROUND;
    }
    return is_name(first) && token->kind == TOKEN_IS;
}

// The statement word after a bullet or a number that came with a copied list, or NULL.
static const Token *after_bullet(const Token *first) {
    enum { LONGEST_BULLET = 3 };
    for (const Token *token = first; token < first + LONGEST_BULLET; token++) {
        if (is_name(token) || token[1].starts_line) {
            break;
        }
        if (statement_word(token + 1) != NULL && !token[2].starts_line && !is_operator(token + 2)) {
            return token + 1;
        }
    }
    return NULL;
}

bool is_prose(const Token *first) {
    return first->kind != TOKEN_STRAY && statement_meant(first) == NULL && !is_definition(first) &&
           first[1].kind != TOKEN_WHEN;
}

static bool explain_bullet(Slip *slip, const Token *first) {
    const Token *word = after_bullet(first);
    if (word == NULL || (first->kind == TOKEN_STRAY && is_among(first->text, FOREIGN_COMMENTS))) {
        return false;
    }
    blame(slip, first, word - 1, "a rule starts with its own word, not with `%s`",
          typed(slip, first, word - 1));
    return cure(slip, "remove what stands before `%s`; to switch a rule off, put `#` there",
                word->text);
}

static bool cure_prose(Slip *slip, const Token *first) {
    if (slip->stuck->opens_file && first == slip->first) {
        cure(slip, "if this line is the title, write: game %s",
             in_quotes(slip, first, line_last(slip, first)));
    }
    return cure(slip, "if it is a note, put `#` before it");
}

static bool may_be_title(const Slip *slip) {
    const Token *last = line_last(slip, slip->first);
    for (const Token *token = slip->first; token <= last; token++) {
        if (token->kind == TOKEN_WHEN || is_between(token, TOKEN_DICE, TOKEN_TEXT) ||
            token->kind == TOKEN_IS) {
            return false;
        }
    }
    return slip->stuck->opens_file;
}

static bool explain_missing_word(Slip *slip) {
    const Token *first = slip->first;
    const char *line = typed(slip, first, line_last(slip, first));
    if (is_definition(first)) {
        blame(slip, first, first, "a definition starts with `let`");
        return cure(slip, "write: let %s", line);
    }
    if (is_label(first) && first[1].kind == TOKEN_WHEN) {
        blame(slip, first, first, "this rule lacks its first word, `category` or `event`");
        return cure(slip, "write: category %s", line);
    }
    if (first->kind == TOKEN_DICE) {
        blame(slip, first, first, "dice need `roll` or `show` before them");
        return cure(slip, "write: roll %s", line);
    }
    bool is_sum = is_operator(first + 1) && !first[1].starts_line && !first[2].starts_line;
    if (!slip->stuck->opens_file && (is_name(first) || first->kind == TOKEN_NUMBER) &&
        (is_sum || (first[1].kind == TOKEN_OPEN_ROUND && touches_next(first)))) {
        blame(slip, first, line_last(slip, first), "a value cannot stand alone as a rule");
        cure(slip, "to see its odds, write: show %s", line);
        return cure_prose(slip, first);
    }
    return false;
}

// What belongs to the rule before, but was cut off from it.
static bool explain_leftover(Slip *slip) {
    const Token *first = slip->first;
    if (is_closing(first)) {
        return explain_open_bracket(slip);
    }
    if (first->kind == TOKEN_COMMA) {
        blame(slip, first, first, "a line cannot start with a comma");
        return cure(slip, "move it to the end of the line above");
    }
    if (!first->starts_line && (is_clause_word(first) || is_reserved(first))) {
        blame(slip, first - 1, first - 1, "this `;` ends the rule before its `%s`", first->text);
        return cure(slip, "remove the `;`");
    }
    return false;
}

static bool is_divider(const Token *first) {
    return !is_label(first) && first->kind != TOKEN_DICE && touches_next(first) &&
           first[0].text[0] == first[1].text[0] &&
           (is_operator(first) || first->kind == TOKEN_STRAY);
}

bool explain_line_start(Slip *slip) {
    const Token *first = slip->first;
    if (expects_value(slip)) {
        return explain_quotes(slip) || explain_stray(slip) || explain_number_token(slip);
    }
    const StatementWord *statement = is_definition(first) ? NULL : statement_meant(first);
    const char *meant = statement != NULL ? statement->word : NULL;
    if (meant == NULL && !slip->stuck->opens_file && !is_definition(first) &&
        !first[1].starts_line) {
        meant = clause_meant(first);
    }
    if (meant != NULL) {
        blame_word(slip, first, meant);
        return !may_be_title(slip) || cure_prose(slip, first);
    }
    if (explain_bullet(slip, first) || explain_missing_word(slip) || explain_leftover(slip)) {
        return true;
    }
    bool unseen = (unsigned char)slip->stuck->source->text[first->start] < ' ';
    if (first->kind == TOKEN_STRAY && (unseen || is_among(first->text, FOREIGN_COMMENTS " ```"))) {
        return explain_stray(slip);
    }
    blame(slip, first, line_last(slip, first), "this line is not a rule");
    cure_prose(slip, first);
    return cure(slip, "a rule starts with a word such as `roll`, `category`, `let` or `show`");
}

// A line that starts with a sign or a reserved word goes on from the line above, whether or not
// that was meant.
static bool explain_carried_on(Slip *slip) {
    const Token *token = slip->kind == TOKEN_END ? slip->before : slip->at;
    const Token *first = line_first(slip, token);
    if (first == slip->first || slip->bracket != NULL) {
        return false;
    }
    if (first == slip->at && first->kind == TOKEN_ELSE && expects(slip, TOKEN_END)) {
        blame(slip, first, first, "the throws that no category takes are not written with `else`");
        return cure(slip, "write `otherwise` and a label, as in: otherwise nothing pays 0");
    }
    if (is_operator(first) && explain_bullet(slip, first)) {
        return true;
    }
    bool two_words = token->kind == TOKEN_NAME && token - first == 2 && is_name(first + 1) &&
                     word_meant(slip) == TOKEN_END;
    if (is_divider(first) || (two_words && (is_operator(first) || is_reserved(first)))) {
        blame(slip, first, line_last(slip, first),
              "this line starts with `%s`, so it is read as part of the rule above",
              typed_token(slip, first));
        return cure_prose(slip, first);
    }
    return false;
}

static bool explain_full_stop(Slip *slip) {
    const Token *token = slip->kind == TOKEN_END ? slip->before : slip->at;
    const Token *first = line_first(slip, token);
    const Token *stop = token->kind == TOKEN_DOT || first == slip->first ? token : first - 1;
    if (stop->kind != TOKEN_DOT || !stop[1].starts_line) {
        return false;
    }
    blame(slip, stop, stop, "a rule does not end with a full stop");
    return cure(slip, "remove the `%s`", typed_token(slip, stop));
}

bool explain_joined_lines(Slip *slip) {
    const Token *at = slip->at;
    if (explain_carried_on(slip) || explain_full_stop(slip)) {
        return true;
    }
    const Token *word = slip->before;
    if (slip->kind == TOKEN_END && at->kind != TOKEN_END && at->starts_line &&
        (is_clause_word(word) || word == slip->first) && statement_meant(at) == NULL &&
        expects(slip, at->kind)) {
        blame(slip, word, word, "the rule ends here, with nothing after `%s`", word->text);
        return cure(slip, "keep `%s` on the same line as what follows it", word->text);
    }
    if (slip->kind == TOKEN_NAME && expects(slip, TOKEN_END) && statement_word(at) != NULL &&
        !at[1].starts_line && !(expects(slip, TOKEN_PAYS) && is_spelled(at->text, "payout"))) {
        blame(slip, at, at, "`%s` starts a new rule", at->text);
        return cure(slip, "put it on a line of its own, or after a `;`");
    }
    return false;
}
