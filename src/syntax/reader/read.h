// From a file's bytes to a Source. Each function reports its fault, and then returns NULL.
#ifndef GAMECALC_SYNTAX_READER_READ_H
#define GAMECALC_SYNTAX_READER_READ_H

#include "base/run.h"

// `encoding` is a name that iconv knows, or NULL to detect it.
Source *source_decode(Run *run, Arena *arena, const char *name, const char *bytes, size_t length,
                      const char *encoding);

// The length of the longest start that is UTF-8 and has no NUL.
size_t utf8_text_length(const char *bytes, size_t length);

// A path that the user gave, which may be a pipe; "-" is standard input.
Source *source_read(Run *run, Arena *arena, const char *path, const char *encoding);

// A path that the `extends` at `cause` gave: only a regular file that looks like rules. UTF-8 and
// UTF-16 are read as such whatever `encoding` says, since a variant's parent may be a shipped file.
Source *source_read_parent(Run *run, Arena *arena, const char *path, const char *encoding,
                           Span cause);

#endif
