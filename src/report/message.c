#include "report/message.h"

#include <string.h>

static const char *const PATTERNS[MESSAGE_COUNT][LANGUAGE_COUNT] = {
#define MESSAGE(name, english, chinese) {english, chinese},
#include "report/messages/all.def"
#undef MESSAGE
};

const char *message_pattern(Language language, Message message) {
    return PATTERNS[message][language];
}

// The Han characters, from U+3400 to U+9FFF, take three bytes.
static bool is_han(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    return (bytes[0] == 0xE3 && bytes[1] >= 0x90) || (bytes[0] >= 0xE4 && bytes[0] <= 0xE9);
}

static bool is_latin(char character) {
    return character > ' ' && character <= '~';
}

static bool ends_inside_code(const Buffer *text) {
    bool inside = false;
    for (size_t i = 0; i < text->length; i++) {
        inside ^= text->text[i] == '`';
    }
    return inside;
}

void message_join(Buffer *text, Language language, const char *piece, size_t length) {
    if (language == LANGUAGE_CHINESE && text->length > 0 && length > 0) {
        const char *end = text->text + text->length;
        bool touch = (is_latin(end[-1]) && is_han(piece)) ||
                     (text->length >= 3 && is_han(end - 3) && is_latin(piece[0]));
        if (touch && !ends_inside_code(text)) {
            buffer_add_char(text, ' ');
        }
    }
    buffer_add_bytes(text, piece, length);
}

// `forms` is "one|many}".
static void add_form(Buffer *text, const char *forms, const char *argument) {
    if (strcmp(argument, "1") != 0) {
        forms += strcspn(forms, "|") + 1;
    }
    buffer_add_bytes(text, forms, strcspn(forms, "|}"));
}

const char *message_format(Arena *arena, Language language, Message message,
                           const char *const *arguments, size_t count) {
    Buffer text = {0};
    for (const char *at = message_pattern(language, message); *at != '\0';) {
        if (at[0] != '{' || at[1] < '1' || at[1] > '9') {
            size_t length = 1 + strcspn(at + 1, "{");
            message_join(&text, language, at, length);
            at += length;
            continue;
        }
        size_t index = (size_t)(at[1] - '1');
        const char *argument = index < count ? arguments[index] : "";
        if (at[2] == '|') {
            add_form(&text, at + 3, argument);
        } else {
            message_join(&text, language, argument, strlen(argument));
        }
        at += strcspn(at, "}") + 1;
    }
    return buffer_finish(&text, arena);
}
