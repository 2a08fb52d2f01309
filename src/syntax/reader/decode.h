// What read.c needs of decode.c, beside source_decode.
#ifndef GAMECALC_SYNTAX_READER_DECODE_H
#define GAMECALC_SYNTAX_READER_DECODE_H

#include <stdbool.h>
#include <stddef.h>

bool is_utf8_text(const char *bytes, size_t length);

#endif
