// Slips in single characters and signs: those of other languages, those of print, and quotes.
#include "syntax/hints/slip.h"
#include "syntax/typing.h"

#include <string.h>
#include <utf8proc.h>

enum { FIRST_DIE_FACE = 0x2680, LAST_DIE_FACE = 0x2685, FRACTION_SLASH = 0x2044 };

static const struct {
    const char *signs, *cure;
} FOREIGN_SIGNS[] = {
    {"&& & ∧", "write `and`"},
    {"|| | ∨", "write `or`"},
    {"¬", "write `not`"},
    {"**", "write `^` for a power, as in 2 ^ 3"},
    {"<> !==", "write `!=` for \"is not equal to\""},
    {"=<", "write `<=`"},
    {"=>", "write `>=` for \"at least\", or `pays` before what a category pays"},
    {"-> → ⇒", "write `when` before a condition and `pays` before money; a table has `:`"},
    {"=== := ≡ ≈", "write `=`"},
    {"... ~ 〜 ∼", "write two dots for a range, as in 1..6"},
    {"……", "write `^` for a power, or two dots for a range, as in 1..6"},
    {"—— ――", "write one `-` for minus, `_` inside a name, or `#` before a note"},
    {"∈", "write `in`"},
    {"∉ ∈\u0338", "write `not in`"},
    {"· ・ ⋅ • ∙",
     "write `*` to multiply, or `.` for a decimal point; a label that has it needs quotes"},
    {"?", "remove it, or write a choice as: if sum > 7 then 1 else 0"},
    {"\\", "write `/` to divide; a line goes on by itself after a sign or a comma"},
    {"‰", "divide by 1000 instead, as in 35 / 1000"},
    {"⁄", "write `/`"},
    {"∞", "write a large number; every number is finite and exact"},
    {"√", "every number is an exact fraction, so compare squares: x ^ 2 > 2"},

    {"' ` ´ ′ ″ ‘ ’ « » 『 』", "put a text between double quotes, as in \"red\""},
    {"「 」", "put a text between double quotes, as in \"red\", and a table in { }"},
};

static int32_t first_character(const Slip *slip, const Token *token) {
    int32_t character = 0;
    read_character(slip->stuck->source->text + token->start, &character);
    return character;
}

static bool explain_comment(Slip *slip) {
    blame(slip, slip->at, slip->at, "a comment starts with `#`, not `%s`", slip->at->text);
    cure(slip, "write `#` before the note, on each of its lines");
    if (follows_value(slip) && slip->at->text[1] == '/' && slip->at[1].kind == TOKEN_NUMBER) {
        cure(slip, "to divide and round down, write floor(a / b)");
    }
    return true;
}

static bool explain_exclamation(Slip *slip) {
    const Token *at = slip->at;
    if (follows_value(slip) && slip->before->kind == TOKEN_DICE) {
        blame(slip, at, at, "exploding dice are not written with `!`");
        return cure(slip, "write %s.explode(3), where 3 is the most extra rolls of one die",
                    slip->before->text);
    }
    blame(slip, at, at, "`%s` is not a sign of the rule language", typed_token(slip, at));
    if (at[1].kind == TOKEN_IS) {
        return cure(slip, "write `!=` without a space");
    }
    if (expects_value(slip) || at[1].kind == TOKEN_IN) {
        return cure(slip, "write `not`");
    }
    return cure(slip, "remove it; or write .explode(3) for exploding dice, and "
                      "(1..5).product for a factorial");
}

// The plain digits and signs that a character is a fancy form of, or "" if it is none.
static const char *plain_form(Arena *arena, int32_t character) {
    if (character >= FIRST_DIE_FACE && character <= LAST_DIE_FACE) {
        return arena_format(arena, "%d", character - FIRST_DIE_FACE + 1);
    }
    int32_t parts[8] = {0};
    utf8proc_ssize_t count = utf8proc_decompose_char(character, parts, COUNT_OF(parts),
                                                     UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT, NULL);
    char plain[COUNT_OF(parts) + 1] = "";
    for (utf8proc_ssize_t i = 0; i < count && count <= (utf8proc_ssize_t)COUNT_OF(parts); i++) {
        int32_t part = parts[i] == FRACTION_SLASH ? '/' : parts[i] == U'−' ? '-' : parts[i];
        if (part >= 0x80 || strchr("0123456789/-", part) == NULL) {
            return "";
        }
        plain[i] = (char)part;
    }
    return arena_text(arena, plain);
}

static bool is_raised(const Slip *slip, const Token *token) {
    return token->kind == TOKEN_STRAY &&
           utf8proc_get_property(first_character(slip, token))->decomp_type ==
               UTF8PROC_DECOMP_TYPE_SUPER;
}

static bool explain_fancy_number(Slip *slip, const char *plain) {
    enum { MOST_RAISED = 20 };
    const Token *last = slip->at;
    const char *base = follows_value(slip) && !is_closing(slip->before) ? slip->before->text : "x";
    if (is_raised(slip, last)) {
        while (last < slip->at + MOST_RAISED && touches_next(last) && is_raised(slip, last + 1)) {
            const char *more = plain_form(slip->arena, first_character(slip, ++last));
            plain = arena_format(slip->arena, "%s%s", plain, more);
        }
        blame(slip, slip->at, last, "a power is not written with raised digits");
        return cure(slip, "write %s ^ %s", base, plain);
    }
    blame(slip, last, last, "`%s` cannot be read as a number", typed_token(slip, last));
    if (strchr(plain, '/') != NULL && follows_value(slip) && slip->before->kind == TOKEN_NUMBER) {
        return cure(slip, "write (%s + %s)", base, plain);
    }
    return cure(slip, "write %s", plain);
}

static bool explain_character(Slip *slip, int32_t character) {
    const Token *at = slip->at;
    const char *plain = plain_form(slip->arena, character);
    utf8proc_category_t category = utf8proc_category(character);
    if (category == UTF8PROC_CATEGORY_SC) {
        return explain_money_sign(slip);
    }
    if (*plain != '\0') {
        return explain_fancy_number(slip, plain);
    }
    if (character == U'\uFFFD' || category == UTF8PROC_CATEGORY_CO) {
        blame(slip, at, at, "a character here was garbled when the file was saved or read");
        return cure(slip, "type it again, or name the file's encoding, as in --encoding big5");
    }
    if (character == '\x1B' && at[1].kind == TOKEN_OPEN_SQUARE) {
        blame(slip, at, at + 1, "a terminal's colour code starts here");
        return cure(slip, "remove it, up to its `m`, or copy the rules again without colours");
    }
    if (category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CN ||
        (category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME)) {
        blame(slip, at, at, "there is a stray character here, U+%04X", (unsigned)character);
        return cure(slip, "it may be invisible: delete it, or type the line again");
    }
    blame(slip, at, at, "`%s` cannot stand outside quotes", typed_token(slip, at));
    if (category == UTF8PROC_CATEGORY_ND || category == UTF8PROC_CATEGORY_NO) {
        return cure(slip, "write numbers with the digits 0 to 9");
    }
    return cure(slip, "remove it, or put the text that it belongs to in double quotes");
}

bool explain_stray(Slip *slip) {
    if (slip->kind != TOKEN_STRAY) {
        return false;
    }
    const Token *at = slip->at;
    const char *sign = at->text[0] == STRAY_MARK ? typed_token(slip, at) : at->text;
    if (is_among(sign, FOREIGN_COMMENTS)) {
        return explain_comment(slip);
    }
    if (strcmp(sign, "```") == 0) {
        blame(slip, at, at, "these backquotes are not part of the rules");
        return cure(slip, "remove the line; it came along when the rules were copied");
    }
    if (strcmp(sign, "!") == 0) {
        return explain_exclamation(slip);
    }
    if (strcmp(sign, "$") == 0) {
        return explain_money_sign(slip);
    }
    for (size_t i = 0; i < COUNT_OF(FOREIGN_SIGNS); i++) {
        if (is_among(sign, FOREIGN_SIGNS[i].signs)) {
            blame(slip, at, at, "`%s` is not a sign of the rule language", typed_token(slip, at));
            return cure(slip, "%s", FOREIGN_SIGNS[i].cure);
        }
    }
    return explain_character(slip, first_character(slip, at));
}

bool explain_quotes(Slip *slip) {
    const Token *at = slip->at;
    if (slip->kind == TOKEN_BAD_ESCAPE) {
        blame(slip, at, at, "a `\\` in a text must be followed by `\"` or another `\\`");
        return cure(slip, "write `\\\\` for a backslash, and `/` between the folders of a path");
    }
    // One missing quote turns the rest of its line inside out.
    bool odd_quotes = slip->kind != TOKEN_END && !at->starts_line && slip->before != NULL &&
                      line_last(slip, at)->kind == TOKEN_OPEN_TEXT;
    bool inside_out = odd_quotes && slip->before->kind == TOKEN_TEXT;
    if (odd_quotes && (slip->kind == TOKEN_TEXT || slip->kind == TOKEN_OPEN_TEXT) &&
        slip->before->kind == TOKEN_NAME && slip->before > slip->first &&
        touches_next(slip->before)) {
        blame(slip, slip->before, slip->before, "this text is closed by a quote but not opened");
        return cure(slip, "put a `\"` at its start too");
    }
    if (slip->kind != TOKEN_OPEN_TEXT && !inside_out) {
        return false;
    }
    const Token *text = inside_out ? slip->before : at;
    blame(slip, text, text, "the quote that opens this text is never closed");
    cure(slip, "put a `\"` at the text's end, on the same line");
    return !inside_out || cure(slip, "write a quote inside a text as \\\"");
}
