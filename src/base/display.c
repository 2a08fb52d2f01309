#include "base/display.h"

#include <string.h>
#include <utf8proc.h>

enum { BYTE_ESCAPE_WIDTH = 4, CODE_ESCAPE_WIDTH = 6, LONGEST_CHARACTER = 4, SHORT_WORD_WIDTH = 10 };

typedef struct {
    int32_t code; // the byte itself, if it is not UTF-8
    size_t length, width;
    bool escaped;
} Character;

bool display_is_unsafe(int32_t code) {
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || code == 0x061C || code == 0x200E ||
           code == 0x200F || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

static Character read_character(const char *text, size_t length) {
    int32_t code = (unsigned char)text[0];
    if ((code >= ' ' && code <= '~') || code == '\t') {
        return (Character){code == '\t' ? ' ' : code, 1, 1, false};
    }
    utf8proc_ssize_t read =
        utf8proc_iterate((const uint8_t *)text, (utf8proc_ssize_t)length, &code);
    if (read <= 0) {
        return (Character){(unsigned char)text[0], 1, BYTE_ESCAPE_WIDTH, true};
    }
    if (display_is_unsafe(code)) {
        size_t width = code <= 0xFF ? BYTE_ESCAPE_WIDTH : CODE_ESCAPE_WIDTH;
        return (Character){code, (size_t)read, width, true};
    }
    return (Character){code, (size_t)read, (size_t)utf8proc_charwidth(code), false};
}

void display_add_bytes(Buffer *buffer, const char *text, size_t length) {
    size_t added = 0;
    for (size_t at = 0; at < length;) {
        Character character = read_character(text + at, length - at);
        if (character.escaped || text[at] == '\t') {
            buffer_add_bytes(buffer, text + added, at - added);
            added = at + character.length;
            if (!character.escaped) {
                buffer_add_char(buffer, ' ');
            } else if (character.code <= 0xFF) {
                buffer_format(buffer, "\\x%02X", (unsigned)character.code);
            } else {
                buffer_format(buffer, "\\u%04X", (unsigned)character.code);
            }
        }
        at += character.length;
    }
    buffer_add_bytes(buffer, text + added, length - added);
}

void display_add(Buffer *buffer, const char *text) {
    display_add_bytes(buffer, text, strlen(text));
}

size_t display_width_of_bytes(const char *text, size_t length) {
    size_t width = 0;
    for (size_t at = 0; at < length;) {
        Character character = read_character(text + at, length - at);
        width += character.width;
        at += character.length;
    }
    return width;
}

size_t display_width(const char *text) {
    return display_width_of_bytes(text, strlen(text));
}

static bool may_break_between(Character before, Character after) {
    if ((before.width != 2 && after.width != 2) || after.width == 0) {
        return false;
    }
    // A line neither ends in an opening bracket nor starts with other punctuation.
    utf8proc_category_t first = utf8proc_category(before.code);
    utf8proc_category_t second = utf8proc_category(after.code);
    return first != UTF8PROC_CATEGORY_PS && first != UTF8PROC_CATEGORY_PI &&
           second != UTF8PROC_CATEGORY_PE && second != UTF8PROC_CATEGORY_PF &&
           second != UTF8PROC_CATEGORY_PO;
}

size_t display_line_length(const char *text, size_t width) {
    size_t at = 0;
    size_t used = 0;
    size_t last_break = 0;
    size_t word_width = SHORT_WORD_WIDTH; // so far, since a space
    Character before = {0};
    while (text[at] != '\0') {
        Character character = read_character(text + at, strnlen(text + at, LONGEST_CHARACTER));
        // A few Chinese characters after a space are probably a name.
        bool at_space = before.code == ' ' || character.code == ' ';
        if (at_space || (word_width >= SHORT_WORD_WIDTH && may_break_between(before, character))) {
            last_break = at;
        }
        word_width = character.code == ' ' ? 0 : word_width + character.width;
        used += character.width;
        if (used > width && at > 0) {
            return last_break > 0 ? last_break : at;
        }
        at += character.length;
        before = character;
    }
    return at;
}
