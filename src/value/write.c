// Values as text.
#include "math/number.h"
#include "value/value.h"

#include <assert.h>
#include <string.h>

static void write_quoted(Buffer *buffer, Value value, size_t stop_at);

static void write_integer(Buffer *buffer, int64_t integer) {
    char digits[24];
    size_t start = sizeof digits;
    uint64_t rest = integer < 0 ? 0 - (uint64_t)integer : (uint64_t)integer;
    do {
        digits[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (integer < 0) {
        digits[--start] = '-';
    }
    buffer_add_bytes(buffer, digits + start, sizeof digits - start);
}

static void write_text(Buffer *buffer, const char *text) {
    buffer_add_char(buffer, '"');
    for (; *text != '\0'; text++) {
        buffer_add(buffer, *text == '"' || *text == '\\' ? "\\" : "");
        buffer_add_char(buffer, *text);
    }
    buffer_add_char(buffer, '"');
}

static void write_list(Buffer *buffer, const List *list, size_t stop_at) {
    buffer_add_char(buffer, list->names == NULL ? '[' : '(');
    for (size_t i = 0; i < list->count && buffer->length < stop_at; i++) {
        if (i > 0) {
            buffer_add_bytes(buffer, ", ", 2);
        }
        if (list->names != NULL) {
            buffer_format(buffer, "%s: ", list->names[i]);
        }
        write_quoted(buffer, list->items[i], stop_at);
    }
    buffer_add_char(buffer, list->names == NULL ? ']' : ')');
}

// A text needs its quotes among other faces only if it would run into them.
static void write_pool(Buffer *buffer, const Pool *pool, size_t stop_at) {
    const char *gap = "";
    for (size_t i = 0; i < pool->count; i++) {
        Value face = pool->sets[i].face;
        for (int64_t n = 0; n < pool->sets[i].count && buffer->length < stop_at; n++) {
            buffer_add(buffer, gap);
            gap = " ";
            if (face.type == VALUE_TEXT && *face.text != '\0' && !strpbrk(face.text, " ,\"()")) {
                buffer_add(buffer, face.text);
            } else {
                write_quoted(buffer, face, stop_at);
            }
        }
    }
}

static void write_table(Buffer *buffer, const Table *table, size_t stop_at) {
    buffer_add_char(buffer, '{');
    for (size_t i = 0; i < table->count && buffer->length < stop_at; i++) {
        buffer_add(buffer, i > 0 ? ", " : "");
        write_quoted(buffer, table->entries[i].key, stop_at);
        buffer_add(buffer, ": ");
        write_quoted(buffer, table->entries[i].value, stop_at);
    }
    if (table->has_else) {
        buffer_add(buffer, table->count > 0 ? ", else: " : "else: ");
        write_quoted(buffer, table->otherwise, stop_at);
    }
    buffer_add_char(buffer, '}');
}

static void write_quoted(Buffer *buffer, Value value, size_t stop_at) {
    assert(!value_is_fault(value));
    switch (value.type) {
    case VALUE_INTEGER:
        write_integer(buffer, value.integer);
        break;
    case VALUE_RATIONAL:
        buffer_add_integer(buffer, mpq_numref(value.rational));
        if (mpz_cmp_ui(mpq_denref(value.rational), 1) != 0) {
            buffer_add_char(buffer, '/');
            buffer_add_integer(buffer, mpq_denref(value.rational));
        }
        break;
    case VALUE_TRUTH:
        buffer_add(buffer, value.integer != 0 ? "true" : "false");
        break;
    case VALUE_TEXT:
        write_text(buffer, value.text);
        break;
    case VALUE_LIST:
    case VALUE_RECORD:
        write_list(buffer, value.list, stop_at);
        break;
    case VALUE_POOL:
        write_pool(buffer, value.pool, stop_at);
        break;
    case VALUE_TABLE:
        write_table(buffer, value.table, stop_at);
        break;
    case VALUE_FAULT:
        break;
    }
}

void value_write(Buffer *buffer, Value value) {
    if (value.type == VALUE_TEXT) {
        buffer_add(buffer, value.text);
    } else {
        write_quoted(buffer, value, SIZE_MAX);
    }
}

void value_write_quoted(Buffer *buffer, Value value) {
    write_quoted(buffer, value, SIZE_MAX);
}

const char *value_format(Arena *arena, Value value) {
    Buffer buffer = {0};
    value_write(&buffer, value);
    return buffer_finish(&buffer, arena);
}

const char *value_quote(Arena *arena, Value value) {
    enum { LONGEST = 120 };
    Buffer buffer = {0};
    write_quoted(&buffer, value, LONGEST + 1);
    if (buffer.length > LONGEST) {
        buffer.length = LONGEST;
        while (((unsigned char)buffer.text[buffer.length] & 0xC0) == 0x80) {
            buffer.length--;
        }
        buffer_add(&buffer, "...");
    }
    return buffer_finish(&buffer, arena);
}

const char *value_readable(Arena *arena, Value value) {
    if (value.type != VALUE_RATIONAL) {
        return value_format(arena, value);
    }
    Buffer text = {0};
    write_literal(&text, ratio_of(value.rational));
    return buffer_finish(&text, arena);
}
