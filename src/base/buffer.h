// A growing text. `Buffer buffer = {0};` is an empty one.
#ifndef GAMECALC_BASE_BUFFER_H
#define GAMECALC_BASE_BUFFER_H

#include "base/arena.h"

typedef struct {
    char *text; // ends in NUL once anything has been added
    size_t length, capacity;
} Buffer;

void buffer_free(Buffer *buffer);
void buffer_add(Buffer *buffer, const char *text);
void buffer_add_bytes(Buffer *buffer, const char *bytes, size_t length);
void buffer_add_char(Buffer *buffer, char character);
void buffer_repeat(Buffer *buffer, const char *text, size_t times);
PRINTF_LIKE(2, 3) void buffer_format(Buffer *buffer, const char *format, ...);
void buffer_add_integer(Buffer *buffer, mpz_srcptr integer);

// Makes room for `length` more bytes and a NUL, and returns where they go.
NEVER_NULL char *buffer_reserve(Buffer *buffer, size_t length);

// Moves the text into the arena and frees the buffer.
NEVER_NULL char *buffer_finish(Buffer *buffer, Arena *arena);

#endif
