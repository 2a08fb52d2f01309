// A rule file's text, and places in it.
#ifndef GAMECALC_BASE_SOURCE_H
#define GAMECALC_BASE_SOURCE_H

#include "base/arena.h"

typedef struct {
    const char *name; // as messages give it
    const char *text; // valid UTF-8 with "\n" line ends and no NUL but the last
    size_t length;
    ARRAY_OF(uint32_t) line_starts;
    ARRAY_OF(uint32_t) comment_starts; // ascending; the scanner fills it
} Source;

// Byte offsets. A span with no source points nowhere.
typedef struct {
    const Source *source;
    uint32_t start, end;
} Span;

// Copies the name and the text.
NEVER_NULL Source *source_new(Arena *arena, const char *name, const char *text, size_t length);

// Both count from 1; a column counts characters.
size_t span_line(Span span);
size_t span_column(Span span);

// The whole line on which the span starts, without its line end.
Span span_whole_line(Span span);
Span span_join(Span first, Span last);

static inline bool span_holds(Span outer, Span inner) {
    return outer.source == inner.source && outer.start <= inner.start && inner.end <= outer.end;
}

// The span's text on one line: without comments, and with one space for each line break.
NEVER_NULL const char *span_text(Arena *arena, Span span);

// The text of the comment on each of the span's lines, joined.
NEVER_NULL const char *span_comments(Arena *arena, Span span);

#endif
