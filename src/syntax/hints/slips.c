// Tries the detectors, the surest first, and falls back on what the grammar expected.
#include "syntax/hints/slip.h"

#include "base/buffer.h"
#include "syntax/typing.h"

#include <string.h>

enum { MOST_QUOTED = 60, MOST_SAID = 300 }; // characters

// The first line of the text, up to `most` characters, with "..." if there is more.
static const char *cut_short(Arena *arena, const char *text, size_t length, size_t most) {
    size_t kept = 0;
    for (size_t count = 0; kept < length && count < most && text[kept] != '\n'; count++) {
        int32_t character = 0;
        kept += read_character(text + kept, &character);
    }
    return arena_format(arena, "%.*s%s", (int)kept, text, kept < length ? "..." : "");
}

PRINTF_LIKE(2, 0) static const char *worded(Arena *arena, const char *format, va_list rest) {
    const char *text = arena_vformat(arena, format, rest);
    return cut_short(arena, text, strlen(text), MOST_SAID);
}

void blame(Slip *slip, const Token *from, const Token *to, const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    Span span = {slip->stuck->source, from->start, to->end};
    slip->error = run_errorf(slip->run, span, "%s", worded(slip->arena, format, rest));
    va_end(rest);
}

bool cure(Slip *slip, const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    run_hintf(slip->run, slip->error, "%s", worded(slip->arena, format, rest));
    va_end(rest);
    return true;
}

bool cure_by_example(Slip *slip) {
    return slip->statement == NULL || cure(slip, "for example: %s", slip->statement->example);
}

const char *typed(const Slip *slip, const Token *from, const Token *to) {
    return cut_short(slip->arena, slip->stuck->source->text + from->start, to->end - from->start,
                     MOST_QUOTED);
}

const char *typed_token(const Slip *slip, const Token *token) {
    return typed(slip, token, token);
}

const char *in_quotes(const Slip *slip, const Token *from, const Token *to) {
    Buffer quoted = {0};
    buffer_add_char(&quoted, '"');
    for (const char *at = typed(slip, from, to); *at != '\0'; at++) {
        if (*at != '"') {
            buffer_add_char(&quoted, (char)(*at == '\\' ? '/' : *at));
        }
    }
    buffer_add_char(&quoted, '"');
    return buffer_finish(&quoted, slip->arena);
}

const Token *line_first(const Slip *slip, const Token *token) {
    while (token > slip->first && !token->starts_line) {
        token--;
    }
    return token;
}

const Token *line_last(const Slip *slip, const Token *token) {
    while (token + 1 < slip->stuck->end && !token[1].starts_line) {
        token++;
    }
    return token;
}

bool is_among(const char *text, const char *words) {
    while (*words != '\0') {
        char word[32] = "";
        size_t length = strcspn(words, " ");
        memcpy(word, words, length < sizeof word ? length : 0);
        if (is_spelled(text, word)) {
            return true;
        }
        words += length + (words[length] == ' ');
    }
    return false;
}

static const Token *innermost_bracket(const Token *first, const Token *at) {
    size_t closed = 0;
    while (at-- > first) {
        if (is_opening(at) && closed-- == 0) {
            return at;
        }
        closed += is_closing(at);
    }
    return NULL;
}

// What must come next, or NULL if many things may.
static const char *wanted(const Slip *slip) {
    static const TokenKind NEEDED[] = {TOKEN_WHEN, TOKEN_FROM,  TOKEN_STOCK,
                                       TOKEN_THEN, TOKEN_COLON, TOKEN_ELSE};
    if (expects(slip, TOKEN_NAME)) {
        return expects_value(slip) ? "a value" : expects_label(slip) ? "a label" : "a name";
    }
    if (expects(slip, TOKEN_TEXT)) {
        return "a text in quotes";
    }
    for (size_t i = 0; i < COUNT_OF(NEEDED) && !expects(slip, TOKEN_END); i++) {
        if (expects(slip, NEEDED[i])) {
            return arena_format(slip->arena, "`%s`", spelling_of(NEEDED[i]));
        }
    }
    if (!follows_value(slip) && (expects(slip, TOKEN_IS) || expects(slip, TOKEN_IN))) {
        return expects(slip, TOKEN_IS) ? "`=`" : "`in`";
    }
    return NULL;
}

static bool explain_plainly(Slip *slip) {
    const char *needed = wanted(slip);
    const char *before = slip->before == NULL ? "" : typed_token(slip, slip->before);
    if (slip->before != NULL && slip->kind == TOKEN_END) {
        blame(slip, slip->before, slip->before, "%s is missing after `%s`",
              needed == NULL ? "something" : needed, before);
    } else if (slip->before != NULL && needed != NULL) {
        blame(slip, slip->at, slip->at, "expected %s after `%s`, but found `%s`", needed, before,
              typed_token(slip, slip->at));
    } else {
        blame(slip, slip->at, slip->at, "`%s` does not belong here", typed_token(slip, slip->at));
    }
    if (expects(slip, TOKEN_THEN) || (expects(slip, TOKEN_ELSE) && follows_value(slip))) {
        return cure(slip, "a choice has all three parts: if sum > 7 then 1 else 0");
    }
    return cure_by_example(slip);
}

void report_slip(Run *run, const Stuck *stuck) {
    static bool (*const DETECTORS[])(Slip *) = {
        explain_quotes,  explain_joined_lines, explain_naming,     explain_number_token,
        explain_stray,   explain_open_bracket, explain_number,     explain_wrong_word,
        explain_clauses, explain_punctuation,  explain_expression,
    };
    Arena arena = {0};
    Slip slip = {.run = run,
                 .arena = &arena,
                 .stuck = stuck,
                 .first = stuck->first,
                 .at = stuck->at,
                 .before = stuck->at > stuck->first ? stuck->at - 1 : NULL,
                 .kind = stuck->at < stuck->end ? stuck->at->kind : TOKEN_END,
                 .statement = statement_word(stuck->first),
                 .bracket = innermost_bracket(stuck->first, stuck->at)};
    bool explained = slip.before == NULL && explain_line_start(&slip);
    for (size_t i = 0; i < COUNT_OF(DETECTORS) && !explained && slip.before != NULL; i++) {
        explained = DETECTORS[i](&slip);
    }
    if (!explained) {
        explain_plainly(&slip);
    }
    arena_free(&arena);
}
