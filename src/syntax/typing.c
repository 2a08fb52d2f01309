// Folding walks the text once. It has to know where each quoted text ends, because nothing inside
// one is folded; no folding is longer than what it replaces.
#include "syntax/typing.h"

#include "base/buffer.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    FIRST_WIDE = 0xFF01, // the full-width forms of ! to ~
    LAST_WIDE = 0xFF5E,
    REPLACEMENT = 0xFFFD,
    STRIKE_THROUGH = 0x0338, // ≠ decomposes into = and this
    LONGEST_MARK_RUN = 64,
};

// Each of `typed` means `meant`.
static const struct {
    const char *typed, *meant;
} FOLDINGS[] = {
    {"、､﹐﹑", ","},  {"。｡﹒", "."},        {"﹕∶︰", ":"},        {"﹔\u037E", ";"},
    {"【〔〖﹝", "["}, {"】〕〗﹞", "]"},     {"﹙", "("},           {"﹚", ")"},
    {"﹛", "{"},       {"﹜", "}"},           {"≥≧⩾", ">="},         {"≤≦⩽", "<="},
    {"≠", "!="},       {"《〈\u2329﹤", "<"}, {"》〉\u232A﹥", ">"}, {"﹦", "="},
    {"×✕✖∗﹡", "*"},   {"÷∕➗", "/"},          {"﹢➕", "+"},          {"−‐‑‒–—―﹣﹘➖", "-"},
    {"…‥", ".."},      {"﹟", "#"},           {"﹪", "%"},
};

// Twice over, these are what an input method gives for `_` and `^`, so they are not folded.
static const char DOUBLED[] = "—―…";
static const char DOUBLE_QUOTES[] = "\"＂“”„‟〝〞〟";

size_t read_character(const char *text, int32_t *character) {
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, character);
    if (size <= 0) {
        *character = REPLACEMENT;
        return 1;
    }
    return (size_t)size;
}

static bool is_one_of(int32_t character, const char *set) {
    while (*set != '\0') {
        int32_t member = 0;
        set += read_character(set, &member);
        if (member == character) {
            return true;
        }
    }
    return false;
}

static bool is_mark(int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

static bool is_letter(int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
           category == UTF8PROC_CATEGORY_NL;
}

static bool is_invisible(int32_t character) {
    bool selects_a_glyph = character >= 0xFE00 && character <= 0xFE0F;
    return selects_a_glyph || utf8proc_category(character) == UTF8PROC_CATEGORY_CF;
}

static const char *folding_of(int32_t character) {
    if (is_invisible(character)) {
        return "";
    }
    if (utf8proc_category(character) == UTF8PROC_CATEGORY_ZS) {
        return " ";
    }
    for (size_t i = 0; i < COUNT_OF(FOLDINGS) && !is_letter(character); i++) {
        if (is_one_of(character, FOLDINGS[i].typed)) {
            return FOLDINGS[i].meant;
        }
    }
    return NULL;
}

static bool ends_line(char byte) {
    return byte == '\0' || byte == '\n';
}

// The next character of a text; an escaped one is given as its backslash.
static size_t read_in_text(const char *at, int32_t *character) {
    size_t size = read_character(at, character);
    int32_t escaped = 0;
    return *at == '\\' && !ends_line(at[1]) ? 1 + read_character(at + 1, &escaped) : size;
}

// The quote that closes a text opened by a double quote, or NULL. Quotes of other styles may stand
// inside it; but an input method also gets its pairs out of step, so failing its true partner the
// first double quote of any style closes it.
static const char *closing_double_quote(int32_t opening, const char *at) {
    const char *first = NULL;
    unsigned inner = 0;
    for (size_t size = 0; !ends_line(*at); at += size) {
        int32_t character = 0;
        size = read_in_text(at, &character);
        if (character != '"' && (size < 3 || !is_one_of(character, DOUBLE_QUOTES))) {
            continue;
        }
        first = first == NULL ? at : first;
        if (opening == '"' || opening == U'＂') {
            if (character == opening) {
                return at;
            }
            if (character == '"') {
                break;
            }
        } else if (opening == U'“' && character == U'”') {
            if (inner-- == 0) {
                return at;
            }
        } else if (opening != U'“' || character != U'“' || inner++ > 0) {
            break;
        }
    }
    return first;
}

// The same for the rarer quotes. Some input methods give 「 for {, so a colon rules out a text.
static const char *closing_other_quote(int32_t opening, const char *at) {
    bool single = is_one_of(opening, "‘’");
    for (size_t size = 0; !ends_line(*at); at += size) {
        int32_t character = 0;
        size = read_in_text(at, &character);
        if (single ? is_one_of(character, "‘’") : character == opening + 1) {
            return at;
        }
        if (character == '"' || character == opening || (!single && is_one_of(character, ":："))) {
            break;
        }
    }
    return NULL;
}

typedef struct {
    const char *start, *at;
    Folded folded; // with no origins unless it is for the scanner
} FoldState;

static void emit(FoldState *state, const char *bytes, size_t length) {
    Folded *folded = &state->folded;
    for (size_t i = 0; i < length; i++) {
        if (folded->origins != NULL) {
            folded->origins[folded->length] = (uint32_t)(state->at - state->start);
        }
        folded->text[folded->length++] = bytes[i];
    }
}

static void replace(FoldState *state, size_t size, const char *meant) {
    emit(state, meant, strlen(meant));
    state->at += size;
}

static void keep(FoldState *state, size_t size) {
    emit(state, state->at, size);
    state->at += size;
}

static void keep_stray(FoldState *state, size_t size) {
    if (state->folded.origins == NULL) {
        keep(state, size);
    } else {
        replace(state, size, (const char[]){STRAY_MARK, '\0'});
    }
}

// Without `closing`, the text runs to the end of the line.
static void fold_text(FoldState *state, size_t opening_size, const char *closing) {
    replace(state, opening_size, "\"");
    while (state->at != closing && !ends_line(*state->at)) {
        int32_t character = 0;
        size_t size = read_in_text(state->at, &character);
        int32_t escaped = 0;
        if (character == '\\' && size > 2 && read_character(state->at + 1, &escaped) > 0 &&
            is_one_of(escaped, DOUBLE_QUOTES)) {
            replace(state, size, "\\\"");
        } else {
            keep(state, size);
        }
    }
    if (closing != NULL) {
        int32_t quote = 0;
        replace(state, read_character(closing, &quote), "\"");
    }
}

static void fold_ascii(FoldState *state, char character, size_t size) {
    int32_t next = 0;
    size_t next_size =
        character == '=' || character == '\\' ? read_character(state->at + size, &next) : 0;
    if (character == '"') {
        fold_text(state, size, closing_double_quote(size == 1 ? '"' : U'＂', state->at + size));
    } else if (character == '#' && state->folded.origins != NULL) {
        replace(state, strcspn(state->at, "\n"), "#");
    } else if (character == '=' && next == STRIKE_THROUGH) {
        replace(state, size + next_size, "!=");
    } else if (character == '\\' && (next == '"' || next == '\\')) {
        keep_stray(state, size + next_size);
    } else {
        emit(state, &character, 1);
        state->at += size;
    }
}

static bool follows_name(const Folded *folded) {
    unsigned char last = folded->length > 0 ? (unsigned char)folded->text[folded->length - 1] : 0;
    unsigned char lower = last | 0x20;
    return last >= 0x80 || last == '_' || (lower >= 'a' && lower <= 'z') ||
           (last >= '0' && last <= '9');
}

static void fold_other(FoldState *state, int32_t character, size_t size) {
    const char *after = state->at + size;
    const char *meant = folding_of(character);
    const char *closing =
        is_one_of(character, "‘’「『") ? closing_other_quote(character, after) : NULL;
    if (is_one_of(character, DOUBLE_QUOTES)) {
        fold_text(state, size, closing_double_quote(character, after));
    } else if (closing != NULL) {
        fold_text(state, size, closing);
    } else if (is_one_of(character, DOUBLED) && strncmp(state->at, after, size) == 0) {
        keep_stray(state, 2 * size);
    } else if (meant != NULL) {
        replace(state, size, meant);
    } else if ((is_mark(character) || utf8proc_category(character) == UTF8PROC_CATEGORY_ND) &&
               follows_name(&state->folded)) {
        keep(state, size);
    } else {
        keep_stray(state, size);
    }
}

static void fold(FoldState *state) {
    while (*state->at != '\0') {
        int32_t character = (unsigned char)*state->at;
        size_t size = character < 0x80 ? 1 : read_character(state->at, &character);
        if (character < 0x80) {
            fold_ascii(state, (char)character, size);
        } else if (character >= FIRST_WIDE && character <= LAST_WIDE) {
            fold_ascii(state, (char)(character - FIRST_WIDE + '!'), size);
        } else if (is_letter(character)) {
            keep(state, size);
        } else {
            fold_other(state, character, size);
        }
    }
}

Folded fold_for_scanner(Arena *arena, const Source *source) {
    FoldState state = {source->text,
                       source->text,
                       {.text = ARENA_ARRAY(arena, char, source->length + 2),
                        .origins = ARENA_ARRAY(arena, uint32_t, source->length + 1)}};
    fold(&state);
    state.folded.origins[state.folded.length] = (uint32_t)source->length;
    return state.folded;
}

const char *fold_typing(Arena *arena, const char *text) {
    Buffer valid = {0};
    for (size_t size = 0; *text != '\0'; text += size) {
        int32_t character = 0;
        size = read_character(text, &character);
        buffer_add_bytes(&valid, character == REPLACEMENT ? "\uFFFD" : text,
                         character == REPLACEMENT ? 3 : size);
    }
    FoldState state = {.folded.text = ARENA_ARRAY(arena, char, valid.length + 1)};
    state.start = state.at = buffer_finish(&valid, arena);
    fold(&state);
    return compose_accents(arena, state.folded.text, state.folded.length);
}

static void add_composed(Buffer *composed, const char *text, size_t length) {
    const utf8proc_option_t nfc = UTF8PROC_STABLE | UTF8PROC_COMPOSE;
    const utf8proc_uint8_t *bytes = (const utf8proc_uint8_t *)text;
    utf8proc_ssize_t count = utf8proc_decompose(bytes, (utf8proc_ssize_t)length, NULL, 0, nfc);
    int32_t *characters = memory_zeroed((size_t)count + 1, sizeof *characters);
    utf8proc_decompose(bytes, (utf8proc_ssize_t)length, characters, count, nfc);
    utf8proc_ssize_t size = utf8proc_reencode(characters, count, nfc);
    buffer_add_bytes(composed, (const char *)characters, (size_t)size);
    free(characters);
}

// Letters before the accents, and the common ideographs, have one spelling only.
static bool is_settled(int32_t character) {
    return character < 0x300 || (character >= 0x4E00 && character <= 0x9FFF);
}

char *compose_accents(Arena *arena, const char *text, size_t length) {
    Buffer composed = {0};
    size_t start = 0;
    size_t marks = 0;
    bool settled = true;
    for (size_t at = 0, size = 0; at < length; at += size) {
        int32_t character = 0;
        size = read_character(text + at, &character);
        settled &= is_settled(character);
        marks = !is_settled(character) && is_mark(character) ? marks + 1 : 0;
        // Ordering a run of marks takes quadratic time, and no script has one this long.
        if (marks == LONGEST_MARK_RUN) {
            add_composed(&composed, text + start, at - start);
            start = at;
            marks = 0;
        }
    }
    if (settled) {
        return arena_slice(arena, text, length);
    }
    add_composed(&composed, text + start, length - start);
    return buffer_finish(&composed, arena);
}
