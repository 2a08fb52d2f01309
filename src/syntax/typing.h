// What people type, as what they mean: outside texts, full-width forms, mathematical signs, curly
// quotes and odd spaces become ASCII, and invisible characters go. This is done by a table, since
// NFKC would also turn 6² into 62.
#ifndef GAMECALC_SYNTAX_TYPING_H
#define GAMECALC_SYNTAX_TYPING_H

#include "base/source.h"

// Folds `text`, and gives it in NFC. A text in any quotes comes out in straight ones. Bytes that
// are not UTF-8 become U+FFFD.
NEVER_NULL const char *fold_typing(Arena *arena, const char *text);

// In what the scanner reads, this stands for a character that is neither ASCII nor part of a name.
enum { STRAY_MARK = 1 };

typedef struct {
    char *text; // ends in two NULs, as flex needs
    size_t length;
    uint32_t *origins; // for each byte and for the end, its offset in the source
} Folded;

// Folds a source, leaving only the `#` of each comment. The result is not yet in NFC.
Folded fold_for_scanner(Arena *arena, const Source *source);

// `text` is valid UTF-8.
NEVER_NULL char *compose_accents(Arena *arena, const char *text, size_t length);

// The character at the start of `text`, and its size. A bad byte is a U+FFFD of size 1.
size_t read_character(const char *text, int32_t *character);

#endif
