// From bytes to a Source: names the files that are not plain text, finds the encoding, and gives
// every line the same end. UTF-8 never touches iconv, whose modules are slow to load.
#include "syntax/reader/decode.h"

#include "base/buffer.h"
#include "syntax/reader/read.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <utf8proc.h>

#define BYTES(literal) ((Bytes){literal, sizeof(literal) - 1})
#define SIGNATURE(literal, meaning)                                                                \
    { {literal, sizeof(literal) - 1}, meaning }

typedef struct {
    const char *data;
    size_t length;
} Bytes;

typedef struct {
    Bytes opening;
    const char *meaning;
} Signature;

static const Signature BYTE_ORDER_MARKS[] = {
    SIGNATURE("\xEF\xBB\xBF", "UTF-8"),    SIGNATURE("\xFF\xFE\0\0", "UTF-32LE"),
    SIGNATURE("\0\0\xFE\xFF", "UTF-32BE"), SIGNATURE("\xFF\xFE", "UTF-16LE"),
    SIGNATURE("\xFE\xFF", "UTF-16BE"),
};

static const Signature DOCUMENTS[] = {
    SIGNATURE("PK\3\4", "a Word document (.docx) or another zip archive"),
    SIGNATURE("\xD0\xCF\x11\xE0", "a Word document (.doc) or another Office file"),
    SIGNATURE("{\\rtf", "an RTF (rich text) document"),
    SIGNATURE("%PDF-", "a PDF document"),
    SIGNATURE("\x89PNG", "a picture (a binary file)"),
    SIGNATURE("\xFF\xD8\xFF", "a picture (a binary file)"),
    SIGNATURE("<!DOCTYPE", "a web page"),
    SIGNATURE("<!doctype", "a web page"),
    SIGNATURE("<html", "a web page"),
    SIGNATURE("<?xml", "an XML document"),
};

static const char SAVE_AS_TEXT[] = "save the rules as plain text (.txt), in UTF-8";

static bool starts_with(Bytes bytes, Bytes opening) {
    return bytes.length >= opening.length && memcmp(bytes.data, opening.data, opening.length) == 0;
}

static Bytes skip(Bytes bytes, size_t count) {
    return (Bytes){bytes.data + count, bytes.length - count};
}

static const Signature *find_signature(Bytes bytes, const Signature *table, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (starts_with(bytes, table[i].opening)) {
            return &table[i];
        }
    }
    return NULL;
}

// The length of the longest start that is UTF-8.
static size_t valid_length(Bytes bytes) {
    size_t at = 0;
    while (at < bytes.length) {
        int32_t character = 0;
        utf8proc_ssize_t size =
            (unsigned char)bytes.data[at] < 0x80
                ? 1
                : utf8proc_iterate((const utf8proc_uint8_t *)bytes.data + at,
                                   (utf8proc_ssize_t)(bytes.length - at), &character);
        if (size <= 0) {
            break;
        }
        at += (size_t)size;
    }
    return at;
}

static bool has_nul(Bytes bytes) {
    return bytes.length > 0 && memchr(bytes.data, '\0', bytes.length) != NULL;
}

bool is_utf8_text(const char *bytes, size_t length) {
    return !has_nul((Bytes){bytes, length}) && valid_length((Bytes){bytes, length}) == length;
}

// Notepad ends a line with CR LF and old Macs with CR; Word and web pages leave the others.
static size_t line_end_length(Bytes bytes) {
    const Bytes ends[] = {BYTES("\r\n"),     BYTES("\r"),     BYTES("\v"),    BYTES("\f"),
                          BYTES("\xC2\x85"), BYTES("\u2028"), BYTES("\u2029")};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if (bytes.data[0] == ends[i].data[0] && starts_with(bytes, ends[i])) {
            return ends[i].length;
        }
    }
    return 0;
}

static Source *with_plain_line_ends(Arena *arena, const char *name, Bytes text) {
    text = starts_with(text, BYTES("\uFEFF")) ? skip(text, 3) : text;
    // DOS editors end a file with Ctrl-Z.
    text.length -= text.length > 0 && text.data[text.length - 1] == '\x1A';
    Buffer plain = {0};
    char *start = buffer_reserve(&plain, text.length);
    char *to = start;
    while (text.length > 0) {
        size_t line_end = line_end_length(text);
        *to++ = (char)(line_end > 0 ? '\n' : text.data[0]);
        text = skip(text, line_end > 0 ? line_end : 1);
    }
    Source *source = source_new(arena, name, start, (size_t)(to - start));
    buffer_free(&plain);
    return source;
}

typedef enum { CONVERTED, UNKNOWN_ENCODING, INVALID_BYTES } Conversion;

// On INVALID_BYTES, `text` holds what came before them.
static Conversion convert(Bytes bytes, const char *encoding, Buffer *text) {
    enum { PIECE = 1 << 14 };
    // After a slash, iconv would take orders to drop what it cannot read.
    if (*encoding == '\0' || strchr(encoding, '/') != NULL) {
        return UNKNOWN_ENCODING;
    }
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return UNKNOWN_ENCODING;
    }
    char *from = (char *)bytes.data;
    bool valid = true;
    // A last round with no input flushes a letter that was held back for its accents.
    for (bool flushed = false; valid && !flushed;) {
        char piece[PIECE];
        char *to = piece;
        size_t room = sizeof piece;
        flushed = bytes.length == 0;
        valid = iconv(converter, flushed ? NULL : &from, &bytes.length, &to, &room) != (size_t)-1 ||
                errno == E2BIG;
        buffer_add_bytes(text, piece, (size_t)(to - piece));
    }
    iconv_close(converter);
    return valid ? CONVERTED : INVALID_BYTES;
}

static Source *refuse_kind(Run *run, const char *name, const char *kind) {
    run_hintf(run, run_errorf(run, NOWHERE, "%s is %s, not plain text", name, kind), "%s",
              SAVE_AS_TEXT);
    return NULL;
}

static Source *refuse_nul(Run *run, Arena *arena, const char *name, Bytes bytes) {
    size_t line = with_plain_line_ends(arena, name, (Bytes){bytes.data, strlen(bytes.data)})
                      ->line_starts.count;
    Diagnostic *error = run_errorf(
        run, NOWHERE, "%s is a binary file, or damaged: its line %zu has a NUL byte", name, line);
    run_hintf(run, error, "%s", SAVE_AS_TEXT);
    return NULL;
}

static Source *refuse_bytes(Run *run, Arena *arena, const char *name, Bytes before,
                            const char *encoding) {
    size_t line = with_plain_line_ends(arena, name, before)->line_starts.count;
    Diagnostic *error =
        run_errorf(run, NOWHERE, "%s cannot be read as %s: see its line %zu", name, encoding, line);
    run_hintf(run, error, "save it as UTF-8, or name its encoding, as in --encoding big5");
    return NULL;
}

// `wanted` is what a message calls the encoding.
static Source *decode_as(Run *run, Arena *arena, const char *name, Bytes bytes,
                         const char *encoding, const char *wanted) {
    Buffer converted = {0};
    Conversion conversion = CONVERTED;
    if (strcmp(encoding, "UTF-8") != 0) {
        conversion = convert(bytes, encoding, &converted);
        bytes = (Bytes){converted.length > 0 ? converted.text : "", converted.length};
    }
    Bytes valid = {bytes.data, valid_length(bytes)};
    Source *source = NULL;
    if (conversion == UNKNOWN_ENCODING) {
        run_hintf(run, run_usagef(run, "there is no encoding called `%s` here", encoding),
                  "try utf-8, gb18030, big5, shift_jis or windows-1252; `iconv -l` lists them all");
    } else if (has_nul(bytes)) {
        refuse_nul(run, arena, name, bytes);
    } else if (conversion == INVALID_BYTES || valid.length < bytes.length) {
        refuse_bytes(run, arena, name, valid, wanted);
    } else {
        source = with_plain_line_ends(arena, name, bytes);
    }
    buffer_free(&converted);
    return source;
}

// UTF-16 without its mark has a zero beside each ASCII character.
static const char *unmarked_utf16(Bytes bytes) {
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < bytes.length; i++) {
        zeros[i % 2] += bytes.data[i] == '\0';
    }
    size_t side = zeros[1] > zeros[0];
    if (zeros[side] <= bytes.length / 4 || zeros[!side] > zeros[side] / 8) {
        return NULL;
    }
    return side == 1 ? "utf-16le" : "utf-16be";
}

static Source *refuse_unmarked_utf16(Run *run, const char *name, const char *encoding) {
    Diagnostic *error =
        run_errorf(run, NOWHERE, "%s is a binary file, or UTF-16 without a byte order mark", name);
    run_hintf(run, error, "try --encoding %s, or %s", encoding, SAVE_AS_TEXT);
    return NULL;
}

static bool has_controls(Bytes bytes) {
    size_t controls = 0;
    for (size_t i = 0; i < bytes.length; i++) {
        unsigned char byte = (unsigned char)bytes.data[i];
        controls += byte < ' ' && (byte < '\t' || byte > '\r');
    }
    return controls > 1 && controls > bytes.length / 32;
}

static Source *decode_by_guess(Run *run, Arena *arena, const char *name, Bytes bytes) {
    if (valid_length(bytes) == bytes.length && !has_nul(bytes)) {
        return with_plain_line_ends(arena, name, bytes);
    }
    if (has_nul(bytes) && unmarked_utf16(bytes) != NULL) {
        return refuse_unmarked_utf16(run, name, unmarked_utf16(bytes));
    }
    if (has_controls(bytes)) {
        return refuse_kind(run, name, "a binary file");
    }
    if (has_nul(bytes)) {
        return refuse_nul(run, arena, name, bytes);
    }
    Source *source = decode_as(run, arena, name, bytes, "GB18030", "UTF-8 or GB18030");
    if (source != NULL) {
        Diagnostic *warning = run_warningf(
            run, NOWHERE,
            "%s is not UTF-8, so it was read as GB18030 (GBK); --encoding names another", name);
        run_hintf(run, warning,
                  "if its words look wrong, try --encoding big5, or save it as UTF-8");
    }
    return source;
}

Source *source_decode(Run *run, Arena *arena, const char *name, const char *bytes, size_t length,
                      const char *encoding) {
    if (length > LIMIT_FILE_BYTES) {
        run_limitf(run, NOWHERE, "%s is larger than the limit of %d MB for a rule file", name,
                   LIMIT_FILE_BYTES >> 20);
        return NULL;
    }
    Bytes all = {length > 0 ? bytes : "", length};
    const Signature *document = find_signature(all, DOCUMENTS, COUNT_OF(DOCUMENTS));
    if (document != NULL) {
        return refuse_kind(run, name, document->meaning);
    }
    const Signature *mark = find_signature(all, BYTE_ORDER_MARKS, COUNT_OF(BYTE_ORDER_MARKS));
    if (mark != NULL) {
        return decode_as(run, arena, name, all, mark->meaning, mark->meaning);
    }
    return encoding != NULL ? decode_as(run, arena, name, all, encoding, encoding)
                            : decode_by_guess(run, arena, name, all);
}
