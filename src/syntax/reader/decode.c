// From bytes to a Source. A byte order mark names the encoding; else the caller does; else it is
// UTF-8 if it can be, and GB18030 if not. Every line is given the same end.
#include "base/messages/input.def"
#include "platform/files.h"
#include "syntax/reader/read.h"

#include <errno.h>
#include <string.h>
#include <utf8proc.h>

#define BYTES(literal)                                                                             \
    { literal, sizeof(literal) - 1 }

typedef struct {
    const char *data;
    size_t length;
} Bytes;

static bool starts_with(Bytes bytes, Bytes opening) {
    return bytes.length >= opening.length && memcmp(bytes.data, opening.data, opening.length) == 0;
}

static const char *marked_encoding(Bytes bytes) {
    static const struct {
        Bytes mark;
        const char *encoding;
    } marks[] = {{BYTES("\xEF\xBB\xBF"), "UTF-8"},
                 {BYTES("\xFF\xFE\0\0"), "UTF-32LE"},
                 {BYTES("\0\0\xFE\xFF"), "UTF-32BE"},
                 {BYTES("\xFF\xFE"), "UTF-16LE"},
                 {BYTES("\xFE\xFF"), "UTF-16BE"}};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (starts_with(bytes, marks[i].mark)) {
            return marks[i].encoding;
        }
    }
    return NULL;
}

size_t utf8_text_length(const char *bytes, size_t length) {
    size_t at = 0;
    int32_t character = 0;
    while (at < length) {
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)bytes + at,
                                                 (utf8proc_ssize_t)(length - at), &character);
        if (size <= 0 || character == 0) {
            break;
        }
        at += (size_t)size;
    }
    return at;
}

// Notepad ends a line with CR LF and old Macs with CR; Word and web pages leave the others.
static size_t line_end_length(Bytes bytes) {
    static const Bytes ends[] = {BYTES("\r\n"),     BYTES("\r"),     BYTES("\v"),    BYTES("\f"),
                                 BYTES("\xC2\x85"), BYTES("\u2028"), BYTES("\u2029")};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if (bytes.data[0] == ends[i].data[0] && starts_with(bytes, ends[i])) {
            return ends[i].length;
        }
    }
    return 0;
}

static Source *with_plain_line_ends(Arena *arena, const char *name, Bytes text) {
    // DOS editors end a file with Ctrl-Z.
    text.length -= text.length > 0 && text.data[text.length - 1] == '\x1A';
    Buffer plain = {0};
    char *start = buffer_reserve(&plain, text.length);
    char *to = start;
    size_t at = starts_with(text, (Bytes)BYTES("\uFEFF")) ? strlen("\uFEFF") : 0;
    while (at < text.length) {
        size_t line_end = line_end_length((Bytes){text.data + at, text.length - at});
        *to++ = (char)(line_end > 0 ? '\n' : text.data[at]);
        at += line_end > 0 ? line_end : 1;
    }
    Source *source = source_new(arena, name, start, (size_t)(to - start));
    buffer_free(&plain);
    return source;
}

static bool collect(void *buffer, const char *bytes, size_t length) {
    buffer_add_bytes(buffer, bytes, length);
    return true;
}

Source *source_decode(Run *run, Arena *arena, const char *name, const char *bytes, size_t length,
                      const char *encoding) {
    if (length > LIMIT_FILE_BYTES) {
        run_limit(run, NOWHERE, MSG_INPUT_TOO_LARGE, name, LIMIT_FILE_BYTES >> 20);
        return NULL;
    }
    Bytes text = {length > 0 ? bytes : "", length};
    encoding = marked_encoding(text) != NULL ? marked_encoding(text) : encoding;
    bool is_guess = encoding == NULL && utf8_text_length(bytes, length) < length;
    encoding = is_guess ? "GB18030" : encoding == NULL ? "UTF-8" : encoding;

    Buffer converted = {0};
    int error = 0;
    if (strcmp(encoding, "UTF-8") != 0) { // iconv's modules are slow to load
        error = convert_to_utf8(encoding, text.data, length, collect, &converted);
        text = (Bytes){converted.length > 0 ? converted.text : "", converted.length};
    }
    size_t valid = utf8_text_length(text.data, text.length);
    Source *source = with_plain_line_ends(arena, name, (Bytes){text.data, valid});
    buffer_free(&converted);
    if (error == EINVAL) {
        run_hint(run, run_usage(run, MSG_INPUT_NO_ENCODING, encoding), MSG_INPUT_NO_ENCODING_HINT);
        return NULL;
    }
    if (error != 0 || valid < text.length) {
        Diagnostic *fault =
            run_error(run, NOWHERE, MSG_INPUT_NOT_TEXT, name, is_guess ? "UTF-8/GB18030" : encoding,
                      source->line_starts.count);
        run_hint(run, fault, MSG_INPUT_NOT_TEXT_HINT);
        return NULL;
    }
    if (is_guess) {
        run_hint(run, run_warning(run, NOWHERE, MSG_INPUT_GUESSED, name), MSG_INPUT_GUESSED_HINT);
    }
    return source;
}
