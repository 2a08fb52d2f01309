// Every heading and sentence of the reports, in each language. A row of the table is
//
//     MESSAGE(NAME, "English", "简体中文")
//
// and is known as MSG_NAME. {1} to {9} stand for its arguments. In English, {1|throw|throws} is the
// first word if argument 1 is "1", and else the second.
#ifndef GAMECALC_REPORT_MESSAGE_H
#define GAMECALC_REPORT_MESSAGE_H

#include "base/buffer.h"

typedef enum { LANGUAGE_ENGLISH, LANGUAGE_CHINESE, LANGUAGE_COUNT } Language;

typedef enum {
#define MESSAGE(name, english, chinese) MSG_##name,
#include "report/messages/all.def"
#undef MESSAGE
    MESSAGE_COUNT
} Message;

// As it stands in the table.
NEVER_NULL const char *message_pattern(Language language, Message message);
NEVER_NULL const char *message_format(Arena *arena, Language language, Message message,
                                      const char *const *arguments, size_t count);

// Adds a piece of a sentence. In Chinese, a space parts a Han character from a Latin one.
void message_join(Buffer *text, Language language, const char *piece, size_t length);

#endif
