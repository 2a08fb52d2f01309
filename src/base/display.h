// Text from a rule file on its way to a terminal or a page: made harmless, and measured.
#ifndef GAMECALC_BASE_DISPLAY_H
#define GAMECALC_BASE_DISPLAY_H

#include "base/buffer.h"

// Whether a character controls the terminal or the direction of writing.
bool display_is_unsafe(int32_t code);

// Adds the text, with a visible escape such as \x1B or \u202E for each control character, change
// of writing direction and byte that is not UTF-8. A tab becomes a space.
void display_add(Buffer *buffer, const char *text);
void display_add_bytes(Buffer *buffer, const char *text, size_t length);

// The terminal columns that the text takes, as display_add writes it.
size_t display_width(const char *text);
size_t display_width_of_bytes(const char *text, size_t length);

// How many bytes of the text make a first line of at most `width` columns. It breaks at a space or
// between Chinese characters where it can, and takes at least one character.
size_t display_line_length(const char *text, size_t width);

#endif
