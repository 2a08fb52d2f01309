#include "base/run.h"

#include "base/messages/run.def"
#include "platform/system.h"

#include <math.h>
#include <string.h>

enum { BYTES_SHOWN_BEFORE = 120, BYTES_SHOWN_AFTER = 160, MEGABYTE = 1 << 20 };
enum { STEPS_PER_POLL = 2000000 };

void run_init(Run *run) {
    *run = (Run){.max_seconds = DEFAULT_SECONDS,
                 .max_memory = DEFAULT_MEMORY_BYTES,
                 .threads = system_cores(),
                 .activity = MSG_WORKING,
                 .max_steps = INFINITY,
                 .next_poll = STEPS_PER_POLL,
                 .done = -1,
                 .started = system_seconds(),
                 .memory_at_start = system_memory_in_use()};
}

void run_free(Run *run) {
    arena_free(&run->arena);
}

void run_init_worker(Run *worker, const Run *run) {
    *worker = (Run){.max_seconds = run->max_seconds,
                    .max_memory = run->max_memory,
                    .threads = run->threads,
                    .enumerate_only = run->enumerate_only,
                    .method = run->method,
                    .keeps_statistics = run->keeps_statistics,
                    .activity = run->activity,
                    .done = -1,
                    .max_steps = INFINITY,
                    .started = run->started,
                    .memory_at_start = run->memory_at_start,
                    .next_poll = STEPS_PER_POLL};
}

void run_begin_side(Run *side, Run *run, double steps) {
    run_init_worker(side, run);
    side->parent = run;
    side->max_steps = fmin(steps, run->max_steps - (double)run->steps);
    side->stopped = run->stopped;
}

void run_end_side(Run *side) {
    for (size_t i = 0; i < side->statistics.count; i++) {
        run_note_cost(side->parent, *side->statistics.items[i]);
    }
    side->parent->steps += side->steps;
    run_free(side);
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

static void keep_unless_repeated(Run *run, Diagnostic *diagnostic) {
    Arena *arena = &run->arena;
    const char *key = arena_format(
        arena, "%s:%zu:%zu:%s", diagnostic->file == NULL ? "" : diagnostic->file, diagnostic->line,
        diagnostic->column, phrase_words(arena, LANGUAGE_ENGLISH, diagnostic->message));
    if (map_get(&run->reported, key) == NULL) {
        map_put(&run->reported, arena, key, diagnostic);
        ARRAY_PUSH(arena, &run->diagnostics, diagnostic);
    }
}

// Counts an error. False if so many have been shown that this one is left out.
static bool admit(Run *run, Severity severity) {
    if (severity == SEVERITY_WARNING) {
        return true;
    }
    run->status = run->error_count++ == 0 ? severity : run->status;
    return run->error_count <= LIMIT_ERRORS || run->diagnostics.count < LIMIT_ERRORS;
}

Diagnostic *run_add_diagnostic(Run *run, Severity severity, Span span, const Phrase *parts,
                               size_t count) {
    Diagnostic *diagnostic = ARENA_NEW(&run->arena, Diagnostic);
    *diagnostic = (Diagnostic){.severity = severity, .span = span};
    if (admit(run, severity)) {
        diagnostic->message = phrase_new(&run->arena, parts, count);
        if (span.source != NULL) {
            set_place(&run->arena, diagnostic, span);
        }
        keep_unless_repeated(run, diagnostic);
    }
    return diagnostic;
}

void run_point_at(Run *run, RunMark mark, Span span) {
    for (size_t i = mark.diagnostics; i < run->diagnostics.count; i++) {
        set_place(&run->arena, run->diagnostics.items[i], span);
    }
    if (run->diagnostics.count > mark.diagnostics) {
        run->reported = (Map){0}; // The same words at another place are no repeat.
    }
}

void run_add_hint(Run *run, Diagnostic *diagnostic, const Phrase *parts, size_t count) {
    ARRAY_PUSH(&run->arena, &diagnostic->hints, phrase_new(&run->arena, parts, count));
}

const char *diagnostic_hint(Arena *arena, Language language, const Diagnostic *diagnostic) {
    Buffer lines = {0};
    for (size_t i = 0; i < diagnostic->hints.count; i++) {
        buffer_add(&lines, i > 0 ? "\n" : "");
        buffer_add(&lines, phrase_words(arena, language, diagnostic->hints.items[i]));
    }
    return lines.text == NULL ? NULL : buffer_finish(&lines, arena);
}

static Diagnostic *copy_diagnostic(Arena *arena, const Diagnostic *original) {
    Diagnostic *copy = arena_copy(arena, original, sizeof *copy);
    copy->message = PHRASE(arena, original->message);
    memset(&copy->hints, 0, sizeof copy->hints);
    for (size_t i = 0; i < original->hints.count; i++) {
        ARRAY_PUSH(arena, &copy->hints, PHRASE(arena, original->hints.items[i]));
    }
    if (original->file != NULL) {
        copy->file = arena_text(arena, original->file);
        copy->source_line = arena_text(arena, original->source_line);
    }
    return copy;
}

void run_adopt(Run *run, const Run *inner) {
    for (size_t i = 0; i < inner->diagnostics.count; i++) {
        if (admit(run, inner->diagnostics.items[i]->severity)) {
            keep_unless_repeated(run, copy_diagnostic(&run->arena, inner->diagnostics.items[i]));
        }
    }
    run->stopped = run->stopped || inner->stopped;
}

void run_note_cost(Run *run, Statistic cost) {
    if (!run->keeps_statistics) {
        return;
    }
    Arena *arena = &run->arena;
    Buffer key = {0};
    buffer_format(&key, "%s:%s", cost.method, cost.subject);
    Statistic *sum = map_get(&run->costs, key.text);
    if (sum == NULL) {
        sum = ARENA_NEW(arena, Statistic);
        *sum =
            (Statistic){arena_text(arena, cost.subject), .method = arena_text(arena, cost.method)};
        map_put(&run->costs, arena, arena_text(arena, key.text), sum);
        ARRAY_PUSH(arena, &run->statistics, sum);
    }
    buffer_free(&key);
    sum->states += cost.states;
    sum->seconds += cost.seconds;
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
    return system_seconds() - run->started;
}

static double memory_used(const Run *run) {
    return (double)system_memory_in_use() - (double)run->memory_at_start;
}

static void report_memory(Run *run, Span span) {
    const char *megabytes = arena_format(&run->arena, "%.4g", (double)run->max_memory / MEGABYTE);
    run_hint(run, run_limit(run, span, MSG_OUT_OF_MEMORY, megabytes), MSG_OUT_OF_MEMORY_HINT);
}

// Whether there is time left and the watcher agrees. A side run leaves both to the job's own.
static bool may_go_on(Run *run, Message activity, double done) {
    double seconds = run_seconds(run);
    if (run->parent != NULL) {
        run->stopped = !may_go_on(run->parent, activity, done);
    } else if (seconds > run->max_seconds) {
        const char *limit = arena_format(&run->arena, "%g", run->max_seconds);
        run_hint(run, run_limit(run, NOWHERE, MSG_OUT_OF_TIME, limit), MSG_OUT_OF_TIME_HINT);
        run->stopped = true;
    } else if (run->progress != NULL && seconds - run->last_progress >= 0.1) {
        run->last_progress = seconds;
        if (!run->progress(run->progress_context, activity, done)) {
            run_limit(run, NOWHERE, MSG_CANCELLED);
            run->stopped = true;
        }
    }
    return !run->stopped;
}

bool run_poll(Run *run) {
    run->next_poll = run->steps + STEPS_PER_POLL;
    if (run->stopped) {
        return false;
    }
    if ((double)run->steps > run->max_steps) {
        run_limit(run, NOWHERE, MSG_OUT_OF_WORK);
    } else if (memory_used(run) > (double)run->max_memory) {
        report_memory(run, NOWHERE);
    } else {
        return may_go_on(run, run->activity, run->done);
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
