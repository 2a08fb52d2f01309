#include "base/phrase.h"

#include "base/messages/input.def"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

Language language_named(const char *name) {
    static const char *const names[] = {[LANGUAGE_ENGLISH] = "en", [LANGUAGE_CHINESE] = "zh"};
    size_t length = strcspn(name, "_-.");
    Language language = 0;
    while (language < LANGUAGE_COUNT &&
           (length != strlen(names[language]) || strncasecmp(name, names[language], length) != 0)) {
        language++;
    }
    return language;
}

Phrase phrase_of_duration(Arena *arena, double seconds) {
    static const struct {
        double seconds;
        Message message;
    } units[] = {{1, MSG_ABOUT_SECONDS},  {60, MSG_ABOUT_MINUTES},     {3600, MSG_ABOUT_HOURS},
                 {86400, MSG_ABOUT_DAYS}, {2629800, MSG_ABOUT_MONTHS}, {31557600, MSG_ABOUT_YEARS},
                 {3155760000, NULL}};
    for (size_t i = 0; units[i].message != NULL; i++) {
        if (seconds < 2 * units[i + 1].seconds) {
            return PHRASE(arena, units[i].message, (int64_t)(seconds / units[i].seconds + 0.5));
        }
    }
    return phrase_of(MSG_CENTURIES);
}

Phrase phrase_of_errno(int error) {
    static const struct {
        int error;
        Message message;
    } reasons[] = {
        {ENOENT, MSG_ERRNO_MISSING},
        {ENOTDIR, MSG_ERRNO_MISSING},
        {EACCES, MSG_ERRNO_DENIED},
        {EPERM, MSG_ERRNO_DENIED},
        {EROFS, MSG_ERRNO_DENIED},
        {EISDIR, MSG_ERRNO_FOLDER},
        {ENOSPC, MSG_ERRNO_FULL},
        {EPIPE, MSG_ERRNO_PIPE},
        {ENAMETOOLONG, MSG_ERRNO_LONG_NAME},
    };
    for (size_t i = 0; i < COUNT_OF(reasons); i++) {
        if (reasons[i].error == error) {
            return phrase_of(reasons[i].message);
        }
    }
    return phrase_text(strerror(error));
}

static Phrase copy(Arena *arena, Phrase phrase) {
    if (phrase.type == PHRASE_TEXT) {
        phrase.text = arena_text(arena, phrase.text);
    } else if (phrase.count > 0) {
        Phrase *parts = ARENA_ARRAY(arena, Phrase, phrase.count);
        for (size_t i = 0; i < phrase.count; i++) {
            parts[i] = copy(arena, phrase.parts[i]);
        }
        phrase.parts = parts;
    }
    return phrase;
}

Phrase phrase_new(Arena *arena, const Phrase *parts, size_t count) {
    assert(count == 1 || (parts[0].type == PHRASE_MESSAGE && parts[0].count == 0));
    return copy(arena,
                count == 1 ? parts[0] : (Phrase){PHRASE_MESSAGE, (uint32_t)count, .parts = parts});
}

Phrase phrase_list(Arena *arena, Message last_joint, const Phrase *items, size_t count) {
    Phrase *parts = ARENA_ARRAY(arena, Phrase, 1 + count);
    parts[0] = phrase_of(last_joint);
    for (size_t i = 0; i < count; i++) {
        parts[1 + i] = copy(arena, items[i]);
    }
    return (Phrase){PHRASE_LIST, 1 + (uint32_t)count, .parts = parts};
}

Phrase phrase_list_texts(Arena *arena, Message last_joint, const char *const *texts, size_t count) {
    Phrase *items = ARENA_ARRAY(arena, Phrase, count);
    for (size_t i = 0; i < count; i++) {
        items[i] = phrase_text(texts[i]);
    }
    return phrase_list(arena, last_joint, items, count);
}

int phrase_compare(Phrase a, Phrase b) {
    if (a.type != b.type || a.count != b.count) {
        return a.type != b.type ? (int)a.type - (int)b.type : a.count < b.count ? -1 : 1;
    }
    int order = 0;
    for (size_t i = 0; i < a.count && order == 0; i++) {
        order = phrase_compare(a.parts[i], b.parts[i]);
    }
    if (a.count > 0 || a.type == PHRASE_NONE) {
        return order;
    }
    return a.type == PHRASE_TEXT     ? strcmp(a.text, b.text)
           : a.type == PHRASE_NUMBER ? (a.number > b.number) - (a.number < b.number)
                                     : (a.message > b.message) - (a.message < b.message);
}

// A phrase on its way into words.
typedef struct {
    Arena *arena;
    Language language;
    Buffer text;
    MarkedWords marked;
} PhraseWriter;

// The Han characters, from U+3400 to U+9FFF, take three bytes.
static bool is_han(const char *text) {
    const unsigned char *bytes = (const unsigned char *)text;
    return (bytes[0] == 0xE3 && bytes[1] >= 0x90) || (bytes[0] >= 0xE4 && bytes[0] <= 0xE9);
}

static bool is_latin(char character) {
    return character > ' ' && character <= '~';
}

// In Chinese, a space parts a Han character from a Latin one, except inside backticks.
static void add_piece(PhraseWriter *writer, const char *piece, size_t length) {
    Buffer *text = &writer->text;
    if (writer->language == LANGUAGE_CHINESE && text->length > 0 && length > 0 &&
        writer->marked.backticks.count % 2 == 0) {
        const char *end = text->text + text->length;
        if ((is_latin(end[-1]) && is_han(piece)) ||
            (text->length >= 3 && is_han(end - 3) &&
             (is_latin(piece[0]) || strncmp(piece, "≈", strlen("≈")) == 0))) {
            buffer_add_char(text, ' ');
        }
    }
    buffer_add_bytes(text, piece, length);
}

// `forms` is "one|many}".
static void add_form(PhraseWriter *writer, const char *forms, Phrase amount) {
    bool is_one = (amount.type == PHRASE_NUMBER && amount.number == 1) ||
                  (amount.type == PHRASE_TEXT && strcmp(amount.text, "1") == 0);
    forms += is_one ? 0 : strcspn(forms, "|") + 1;
    buffer_add_bytes(&writer->text, forms, strcspn(forms, "|}"));
}

static bool is_placeholder(const char *at) {
    return at[0] == '{' && at[1] >= '1' && at[1] <= '9' && (at[2] == '}' || at[2] == '|');
}

static void add_phrase(PhraseWriter *writer, Phrase phrase);

static void add_message(PhraseWriter *writer, Message message, const Phrase *arguments,
                        size_t count) {
    for (const char *at = message->patterns[writer->language]; *at != '\0';) {
        if (is_placeholder(at)) {
            size_t index = (size_t)(at[1] - '1');
            Phrase argument = arguments != NULL && index < count ? arguments[index] : NO_PHRASE;
            if (at[2] == '|') {
                add_form(writer, at + 3, argument);
            } else {
                add_phrase(writer, argument);
            }
            at += strcspn(at, "}") + 1;
        } else if (*at == '`') {
            add_piece(writer, at++, 1);
            ARRAY_PUSH(writer->arena, &writer->marked.backticks, writer->text.length - 1);
        } else {
            size_t length = 1 + strcspn(at + 1, "{`");
            add_piece(writer, at, length);
            at += length;
        }
    }
}

static void add_phrase(PhraseWriter *writer, Phrase phrase) {
    char digits[sizeof "-9223372036854775808"];
    switch (phrase.type) {
    case PHRASE_NONE:
        break;
    case PHRASE_TEXT:
        add_piece(writer, phrase.text, strlen(phrase.text));
        break;
    case PHRASE_NUMBER:
        add_piece(writer, digits,
                  (size_t)snprintf(digits, sizeof digits, "%" PRId64, phrase.number));
        break;
    case PHRASE_MESSAGE:
        if (phrase.count == 0) {
            add_message(writer, phrase.message, NULL, 0);
        } else {
            add_message(writer, phrase.parts[0].message, phrase.parts + 1, phrase.count - 1);
        }
        break;
    case PHRASE_LIST:
        for (size_t i = 1; i < phrase.count; i++) {
            if (i > 1) {
                add_phrase(writer,
                           i + 1 < phrase.count ? phrase_of(MSG_LIST_COMMA) : phrase.parts[0]);
            }
            add_phrase(writer, phrase.parts[i]);
        }
        break;
    }
}

MarkedWords phrase_marked_words(Arena *arena, Language language, Phrase phrase) {
    PhraseWriter writer = {.arena = arena, .language = language};
    add_phrase(&writer, phrase);
    writer.marked.text = buffer_finish(&writer.text, arena);
    return writer.marked;
}

const char *phrase_words(Arena *arena, Language language, Phrase phrase) {
    return phrase_marked_words(arena, language, phrase).text;
}
