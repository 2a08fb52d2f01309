#include "base/buffer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void buffer_free(Buffer *buffer) {
    free(buffer->text);
    *buffer = (Buffer){0};
}

char *buffer_reserve(Buffer *buffer, size_t length) {
    size_t needed = buffer->length + length + 1;
    if (buffer->text == NULL || needed > buffer->capacity) {
        size_t grown = buffer->capacity + buffer->capacity / 2 + 64;
        buffer->capacity = grown > needed ? grown : needed;
        buffer->text = memory_resize(buffer->text, buffer->capacity, 1);
        buffer->text[buffer->length] = '\0';
    }
    return buffer->text + buffer->length;
}

void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t length) {
    char *end = buffer_reserve(buffer, length);
    if (length > 0) {
        memcpy(end, bytes, length);
    }
    end[length] = '\0';
    buffer->length += length;
}

void buffer_add(Buffer *buffer, const char *text) {
    buffer_add_bytes(buffer, text, strlen(text));
}

void buffer_add_char(Buffer *buffer, char character) {
    buffer_add_bytes(buffer, &character, 1);
}

void buffer_repeat(Buffer *buffer, const char *text, size_t times) {
    for (size_t i = 0; i < times; i++) {
        buffer_add(buffer, text);
    }
}

void buffer_format(Buffer *buffer, const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    int length = vsnprintf(NULL, 0, format, rest);
    va_end(rest);
    if (length <= 0) {
        return;
    }
    va_start(rest, format);
    (void)vsnprintf(buffer_reserve(buffer, (size_t)length), (size_t)length + 1, format, rest);
    va_end(rest);
    buffer->length += (size_t)length;
}

void buffer_add_integer(Buffer *buffer, mpz_srcptr integer) {
    char *end = buffer_reserve(buffer, mpz_sizeinbase(integer, 10) + 1);
    buffer->length += strlen(mpz_get_str(end, 10, integer));
}

char *buffer_finish(Buffer *buffer, Arena *arena) {
    char *text = arena_slice(arena, buffer->text, buffer->length);
    buffer_free(buffer);
    return text;
}
