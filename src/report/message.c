#include "report/message.h"

#include "base/buffer.h"

#include <string.h>

static const char *const PATTERNS[MESSAGE_COUNT][LANGUAGE_COUNT] = {
#define MESSAGE(name, english, chinese) {english, chinese},
#include "report/messages/all.def"
#undef MESSAGE
};

const char *message_pattern(Language language, Message message) {
    return PATTERNS[message][language];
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
    for (const char *at = message_pattern(language, message); *at != '\0'; at++) {
        if (at[0] != '{' || at[1] < '1' || at[1] > '9') {
            buffer_add_char(&text, *at);
            continue;
        }
        size_t index = (size_t)(at[1] - '1');
        const char *argument = index < count ? arguments[index] : "";
        if (at[2] == '|') {
            add_form(&text, at + 3, argument);
        } else {
            buffer_add(&text, argument);
        }
        at += strcspn(at, "}");
    }
    return buffer_finish(&text, arena);
}
