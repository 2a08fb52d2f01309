#include "base/run.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

enum { BYTES_SHOWN_BEFORE = 120, BYTES_SHOWN_AFTER = 160, MEGABYTE = 1 << 20 };

static double now(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void run_init(Run *run) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    *run = (Run){.max_seconds = DEFAULT_SECONDS,
                 .max_memory = DEFAULT_MEMORY_BYTES,
                 .threads = cores > 1 ? (unsigned)cores : 1,
                 .activity = "working",
                 .done = -1,
                 .started = now(),
                 .memory_at_start = memory_in_use()};
}

void run_free(Run *run) {
    arena_free(&run->arena);
}

void run_init_within(Run *inner, const Run *run, double seconds) {
    double deadline = run_seconds(run) + seconds;
    *inner = (Run){.max_seconds = deadline < run->max_seconds ? deadline : run->max_seconds,
                   .max_memory = run->max_memory,
                   .threads = run->threads,
                   .enumerate_only = run->enumerate_only,
                   .activity = "working",
                   .done = -1,
                   .started = run->started,
                   .memory_at_start = run->memory_at_start};
}

static uint32_t character_start(const char *text, uint32_t offset) {
    while (offset > 0 && ((unsigned char)text[offset] & 0xC0) == 0x80) {
        offset--;
    }
    return offset;
}

static void set_place(Arena *arena, Diagnostic *diagnostic, Span span) {
    const char *text = span.source->text;
    Span line = span_whole_line(span);
    uint32_t start = span.start - line.start > BYTES_SHOWN_BEFORE
                         ? character_start(text, span.start - BYTES_SHOWN_BEFORE)
                         : line.start;
    uint32_t end = line.end - span.start > BYTES_SHOWN_AFTER
                       ? character_start(text, span.start + BYTES_SHOWN_AFTER)
                       : line.end;
    const char *opening = start > line.start ? "..." : "";
    diagnostic->file = arena_text(arena, span.source->name);
    diagnostic->line = span_line(span);
    diagnostic->column = span_column(span);
    diagnostic->source_line = arena_format(arena, "%s%.*s%s", opening, (int)(end - start),
                                           text + start, end < line.end ? "..." : "");
    diagnostic->start = strlen(opening) + span.start - start;
    diagnostic->end = strlen(opening) + (span.end < end ? span.end : end) - start;
}

static const char *identity(Arena *arena, const Diagnostic *diagnostic) {
    return arena_format(arena, "%s:%zu:%zu:%s", diagnostic->file == NULL ? "" : diagnostic->file,
                        diagnostic->line, diagnostic->column, diagnostic->message);
}

Diagnostic *run_vreport(Run *run, Severity severity, Span span, const char *format, va_list rest) {
    Diagnostic *diagnostic = ARENA_NEW(&run->arena, Diagnostic);
    diagnostic->severity = severity;
    if (severity != SEVERITY_WARNING) {
        run->status = run->error_count++ == 0 ? severity : run->status;
        if (run->error_count > LIMIT_ERRORS && run->diagnostics.count >= LIMIT_ERRORS) {
            return diagnostic;
        }
    }
    diagnostic->message = arena_vformat(&run->arena, format, rest);
    if (span.source != NULL) {
        set_place(&run->arena, diagnostic, span);
    }
    const char *key = identity(&run->arena, diagnostic);
    if (map_get(&run->reported, key) == NULL) {
        map_put(&run->reported, &run->arena, key, diagnostic);
        ARRAY_PUSH(&run->arena, &run->diagnostics, diagnostic);
    }
    return diagnostic;
}

Diagnostic *run_report(Run *run, Severity severity, Span span, const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    Diagnostic *diagnostic = run_vreport(run, severity, span, format, rest);
    va_end(rest);
    return diagnostic;
}

void run_hint(Run *run, Diagnostic *diagnostic, const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    const char *hint = arena_vformat(&run->arena, format, rest);
    va_end(rest);
    diagnostic->hint = diagnostic->hint == NULL
                           ? hint
                           : arena_format(&run->arena, "%s\n%s", diagnostic->hint, hint);
}

void run_adopt(Run *run, const Run *inner) {
    for (size_t i = 0; i < inner->diagnostics.count; i++) {
        const Diagnostic *original = inner->diagnostics.items[i];
        Diagnostic *copy = run_report(run, original->severity, NOWHERE, "%s", original->message);
        *copy = *original;
        const char **texts[] = {&copy->message, &copy->hint, &copy->file, &copy->source_line};
        for (size_t j = 0; j < COUNT_OF(texts); j++) {
            *texts[j] = *texts[j] == NULL ? NULL : arena_text(&run->arena, *texts[j]);
        }
    }
    run->stopped = run->stopped || inner->stopped;
}

RunMark run_mark(const Run *run) {
    return (RunMark){run->diagnostics.count, run->error_count, run->status};
}

void run_rewind(Run *run, RunMark mark) {
    if (run->stopped) {
        return;
    }
    while (run->diagnostics.count > mark.diagnostics) {
        const Diagnostic *last = run->diagnostics.items[--run->diagnostics.count];
        for (size_t i = run->reported.entries.count; i-- > 0;) {
            if (run->reported.entries.items[i].value == last) {
                run->reported.entries.items[i].value = NULL;
                break;
            }
        }
    }
    run->error_count = mark.error_count;
    run->status = mark.status;
}

double run_seconds(const Run *run) {
    return now() - run->started;
}

static double memory_used(const Run *run) {
    return (double)memory_in_use() - (double)run->memory_at_start;
}

static void report_memory(Run *run, Span span) {
    Diagnostic *error = run_limit(run, span, "this job needs more memory than the limit of %.4g MB",
                                  (double)run->max_memory / MEGABYTE);
    run_hint(run, error, "raise the limit with --max-memory, or ask a smaller question");
}

bool run_poll(Run *run) {
    run->steps_since_poll = 0;
    if (run->stopped) {
        return false;
    }
    double seconds = run_seconds(run);
    bool progress_due = run->progress != NULL && seconds - run->last_poll >= 0.1;
    run->last_poll = progress_due ? seconds : run->last_poll;
    if (seconds > run->max_seconds) {
        Diagnostic *error =
            run_limit(run, NOWHERE, "stopped at the time limit of %g seconds", run->max_seconds);
        run_hint(run, error, "raise the limit with --timeout, or ask a smaller question");
    } else if (memory_used(run) > (double)run->max_memory) {
        report_memory(run, NOWHERE);
    } else if (progress_due && !run->progress(run->progress_context, run->activity, run->done)) {
        run_limit(run, NOWHERE, "cancelled");
    } else {
        return true;
    }
    run->stopped = true;
    return false;
}

bool run_has_memory(const Run *run, double bytes) {
    // Reading the process's size costs a system call, and run_poll catches small sums soon enough.
    return bytes < MEGABYTE || memory_used(run) + bytes <= (double)run->max_memory;
}

bool run_reserve(Run *run, Span span, double bytes) {
    if (run_has_memory(run, bytes)) {
        return true;
    }
    report_memory(run, span);
    return false;
}
