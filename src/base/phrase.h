// What gamecalc says, as data that can be put into any language later.
//
// A *message* is a row of the catalogue in base/messages/, of which a file includes the parts that
// it needs:
//
//     MESSAGE(TOO_MANY, "`{1}` has {2} {2|die|dice}", "`{1}` 有 {2} 颗骰子")
//
// {1} to {9} stand for its arguments. {2|die|dice} is the first word if argument 2 is 1, and else
// the second. Backticks quote the rule language or the command line.
//
// A *phrase* is a message with its arguments: PHRASE(arena, MSG_TOO_MANY, name, count). Each
// argument is a text, a whole number, a message or another phrase. A text is never translated and
// never markup, so it is right for what a user wrote and wrong for words of our own.
#ifndef GAMECALC_BASE_PHRASE_H
#define GAMECALC_BASE_PHRASE_H

#include "base/buffer.h"

typedef enum { LANGUAGE_ENGLISH, LANGUAGE_CHINESE, LANGUAGE_COUNT } Language;

// Of a name such as "zh" or a locale such as "zh_CN.UTF-8"; LANGUAGE_COUNT if it is another.
Language language_named(const char *name);

typedef struct {
    const char *patterns[LANGUAGE_COUNT];
} CatalogueRow;
typedef const CatalogueRow *Message;

// A row declares itself wherever it is included; catalogue.c defines them all.
#define MESSAGE(name, english, chinese) extern const CatalogueRow MSG_##name[1];
#include "base/messages/common.def"

typedef enum { PHRASE_NONE, PHRASE_TEXT, PHRASE_NUMBER, PHRASE_MESSAGE, PHRASE_LIST } PhraseType;

// All zeros is no phrase, which reads as nothing.
typedef struct Phrase {
    PhraseType type;
    uint32_t count; // of `parts`
    union {
        const char *text;
        int64_t number;
        Message message; // of a PHRASE_MESSAGE with no parts
        // A message and then its arguments, or a list's last joint and then its items.
        const struct Phrase *parts;
    };
} Phrase;

#define NO_PHRASE ((Phrase){0})

static inline bool phrase_exists(Phrase phrase) {
    return phrase.type != PHRASE_NONE;
}

// These need no arena, since they only point to what they are given. NULL gives no phrase.
static inline Phrase phrase_of(Message message) {
    return message == NULL ? NO_PHRASE : (Phrase){.type = PHRASE_MESSAGE, .message = message};
}

static inline Phrase phrase_text(const char *text) {
    return text == NULL ? NO_PHRASE : (Phrase){.type = PHRASE_TEXT, .text = text};
}

// Plain digits; count_text parts the thousands.
static inline Phrase phrase_number(int64_t number) {
    return (Phrase){.type = PHRASE_NUMBER, .number = number};
}

// A message and its arguments, all copied into the arena. Given one thing alone, which may be
// anything that an argument can be, it copies that.
#define PHRASE(arena, ...) phrase_new(arena, PHRASE_PARTS(__VA_ARGS__))
Phrase phrase_new(Arena *arena, const Phrase *parts, size_t count);

// "a, b and c", where `last_joint` is MSG_LIST_AND or MSG_LIST_OR. It copies the items.
Phrase phrase_list(Arena *arena, Message last_joint, const Phrase *items, size_t count);
Phrase phrase_list_texts(Arena *arena, Message last_joint, const char *const *texts, size_t count);

// "about 14 months"
Phrase phrase_of_duration(Arena *arena, double seconds);
// Why a call to the system failed, from its errno.
Phrase phrase_of_errno(int error);

// A total order, in which phrases are equal only if they say the same in every language.
int phrase_compare(Phrase a, Phrase b);

NEVER_NULL const char *phrase_words(Arena *arena, Language language, Phrase phrase);

// The words, and where the catalogue's own backticks are in them: a text may hold others.
typedef struct {
    const char *text;
    ARRAY_OF(size_t) backticks; // offsets, in pairs
} MarkedWords;
MarkedWords phrase_marked_words(Arena *arena, Language language, Phrase phrase);

// What follows makes an array and a count of up to ten parts, each a Phrase by its C type.
static inline Phrase phrase_itself(Phrase phrase) {
    return phrase;
}

static inline Phrase phrase_size(uint64_t size) {
    return phrase_number(size > INT64_MAX ? INT64_MAX : (int64_t)size);
}

// clang-format off
#define PHRASE_1(x) _Generic((x), Phrase: phrase_itself, Message: phrase_of,                       \
                             char *: phrase_text, const char *: phrase_text,                       \
                             int: phrase_number, long: phrase_number, long long: phrase_number,    \
                             unsigned: phrase_size, unsigned long: phrase_size,                    \
                             unsigned long long: phrase_size)(x)
// clang-format on
#define PHRASE_2(x, ...) PHRASE_1(x), PHRASE_1(__VA_ARGS__)
#define PHRASE_3(x, ...) PHRASE_1(x), PHRASE_2(__VA_ARGS__)
#define PHRASE_4(x, ...) PHRASE_1(x), PHRASE_3(__VA_ARGS__)
#define PHRASE_5(x, ...) PHRASE_1(x), PHRASE_4(__VA_ARGS__)
#define PHRASE_6(x, ...) PHRASE_1(x), PHRASE_5(__VA_ARGS__)
#define PHRASE_7(x, ...) PHRASE_1(x), PHRASE_6(__VA_ARGS__)
#define PHRASE_8(x, ...) PHRASE_1(x), PHRASE_7(__VA_ARGS__)
#define PHRASE_9(x, ...) PHRASE_1(x), PHRASE_8(__VA_ARGS__)
#define PHRASE_10(x, ...) PHRASE_1(x), PHRASE_9(__VA_ARGS__)
#define PHRASE_COUNT(a, b, c, d, e, f, g, h, i, j, count, ...) count
#define PHRASE_ARRAY(count, ...) (const Phrase[]){PHRASE_##count(__VA_ARGS__)}, count
#define PHRASE_EXPAND(count, ...) PHRASE_ARRAY(count, __VA_ARGS__)
#define PHRASE_PARTS(...)                                                                          \
    PHRASE_EXPAND(PHRASE_COUNT(__VA_ARGS__, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0), __VA_ARGS__)

#endif
