#include "base/source.h"

#include "base/buffer.h"

#include <string.h>

Source *source_new(Arena *arena, const char *name, const char *text, size_t length) {
    Source *source = ARENA_NEW(arena, Source);
    source->name = arena_text(arena, name);
    source->text = arena_slice(arena, text, length);
    source->length = length;
    ARRAY_PUSH(arena, &source->line_starts, 0);
    for (size_t i = 0; i < length; i++) {
        if (text[i] == '\n') {
            ARRAY_PUSH(arena, &source->line_starts, (uint32_t)i + 1);
        }
    }
    return source;
}

static size_t count_below(const uint32_t *ascending, size_t count, uint32_t bound) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (ascending[middle] < bound) {
            low = middle + 1;
        } else {
            count = middle;
        }
    }
    return low;
}

size_t span_line(Span span) {
    const Source *source = span.source;
    return count_below(source->line_starts.items, source->line_starts.count, span.start + 1);
}

Span span_whole_line(Span span) {
    const Source *source = span.source;
    size_t line = span_line(span);
    uint32_t end = line < source->line_starts.count ? source->line_starts.items[line] - 1
                                                    : (uint32_t)source->length;
    return (Span){source, source->line_starts.items[line - 1], end};
}

size_t span_column(Span span) {
    size_t column = 1;
    for (uint32_t i = span_whole_line(span).start; i < span.start; i++) {
        column += ((unsigned char)span.source->text[i] & 0xC0) != 0x80;
    }
    return column;
}

Span span_join(Span first, Span last) {
    return first.source == last.source ? (Span){first.source, first.start, last.end} : first;
}

// Where the comment starts on the line of `offset`, or else where that line ends.
static uint32_t code_end(const Source *source, uint32_t offset) {
    Span line = span_whole_line((Span){source, offset, offset});
    const uint32_t *starts = source->comment_starts.items;
    size_t next = count_below(starts, source->comment_starts.count, line.start);
    return next < source->comment_starts.count && starts[next] < line.end ? starts[next] : line.end;
}

static uint32_t line_end(const Source *source, uint32_t offset) {
    return span_whole_line((Span){source, offset, offset}).end;
}

const char *span_text(Arena *arena, Span span) {
    Buffer joined = {0};
    for (uint32_t at = span.start; at < span.end; at = line_end(span.source, at) + 1) {
        const char *text = span.source->text;
        uint32_t start = at;
        uint32_t end = code_end(span.source, at);
        end = end < span.end ? end : span.end;
        while (start < end && strchr(" \t", text[start]) != NULL) {
            start++;
        }
        while (start < end && strchr(" \t", text[end - 1]) != NULL) {
            end--;
        }
        if (start < end) {
            buffer_add(&joined, joined.length > 0 && text[start] != '.' ? " " : "");
            buffer_add_bytes(&joined, text + start, end - start);
        }
    }
    return buffer_finish(&joined, arena);
}

const char *span_comments(Arena *arena, Span span) {
    Buffer joined = {0};
    for (uint32_t at = span.start; at < span.end; at = line_end(span.source, at) + 1) {
        uint32_t start = code_end(span.source, at);
        buffer_add_bytes(&joined, span.source->text + start, line_end(span.source, at) - start);
        buffer_add_char(&joined, ' ');
    }
    return buffer_finish(&joined, arena);
}
