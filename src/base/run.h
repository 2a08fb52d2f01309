// What every stage of one job shares: its diagnostics, its budget of time and memory, and a log of
// the methods that ran. A function that fails says why here, and returns false or NULL.
#ifndef GAMECALC_BASE_RUN_H
#define GAMECALC_BASE_RUN_H

#include "base/hash.h"
#include "base/limits.h"
#include "base/source.h"

// The errors' values are the program's exit statuses.
typedef enum {
    SEVERITY_WARNING = 0,
    SEVERITY_FAULT = 1, // in a rule file, or a file that cannot be read or written
    SEVERITY_USAGE = 2,
    SEVERITY_LIMIT = 3, // the message has the word "limit" and its value
} Severity;

// Holds copies, so that it outlives the game that it is about.
typedef struct {
    Severity severity;
    const char *message;
    const char *hint;        // the cure, or NULL; may have several lines
    const char *file;        // NULL if it has no place
    size_t line, column;     // 0 if it is about the whole file
    const char *source_line; // cut short around the place if it is very long
    size_t start, end;       // the bytes of source_line to mark
} Diagnostic;

typedef struct {
    const char *subject; // what was counted
    const char *method;
    uint64_t states;
    double seconds;
} Statistic;

// `done` is from 0 to 1, or negative if unknown. Returning false cancels the job.
typedef bool ProgressFunction(void *context, const char *activity, double done);

typedef struct {
    // Settings; run_init gives the defaults.
    double max_seconds;
    size_t max_memory;
    unsigned threads;
    bool enumerate_only;        // use the reference engine
    ProgressFunction *progress; // called about ten times a second
    void *progress_context;

    ARRAY_OF(Diagnostic *) diagnostics;
    ARRAY_OF(Statistic) statistics;
    Severity status;    // of the first error; SEVERITY_WARNING until there is one
    size_t error_count; // with repeats, and those past LIMIT_ERRORS
    bool stopped;       // out of time or memory, or cancelled

    // For progress, set by whoever is working.
    const char *activity;
    double done;

    Arena arena;
    Map reported;
    double started, last_poll;
    size_t memory_at_start;
    uint64_t steps_since_poll;
} Run;

void run_init(Run *run);
void run_free(Run *run);

// A run for another thread, or for work that may be given up. It has the settings and the clock of
// `run` but no progress function, and stops after `seconds` more, or when `run` would.
void run_init_within(Run *inner, const Run *run, double seconds);
// Reports the diagnostics of such a run as this one's. If that has stopped, so does this.
void run_adopt(Run *run, const Run *inner);

// Reports a diagnostic, unless the same one has been reported. The result is for run_hint.
NEVER_NULL PRINTF_LIKE(4, 5) Diagnostic *run_report(Run *run, Severity severity, Span span,
                                                    const char *format, ...);
NEVER_NULL PRINTF_LIKE(4, 0) Diagnostic *run_vreport(Run *run, Severity severity, Span span,
                                                     const char *format, va_list rest);
#define run_error(run, span, ...) run_report(run, SEVERITY_FAULT, span, __VA_ARGS__)
#define run_warning(run, span, ...) run_report(run, SEVERITY_WARNING, span, __VA_ARGS__)
#define run_usage(run, ...) run_report(run, SEVERITY_USAGE, NOWHERE, __VA_ARGS__)
#define run_limit(run, span, ...) run_report(run, SEVERITY_LIMIT, span, __VA_ARGS__)
#define NOWHERE ((Span){0})
// Adds a line of advice.
PRINTF_LIKE(3, 4) void run_hint(Run *run, Diagnostic *diagnostic, const char *format, ...);

// For work that has a fallback: run_rewind forgets the diagnostics since run_mark. It cannot
// undo a stop.
typedef struct {
    size_t diagnostics, error_count;
    Severity status;
} RunMark;
RunMark run_mark(const Run *run);
void run_rewind(Run *run, RunMark mark);

double run_seconds(const Run *run); // since run_init

// Checks the clock and the memory now. False once the job must stop; it has then said why.
bool run_poll(Run *run);

// Call it in every loop that input can make long; a step is about a nanosecond's work.
static inline bool run_spend(Run *run, uint64_t steps) {
    enum { STEPS_PER_POLL = 2000000 };
    run->steps_since_poll += steps;
    return run->steps_since_poll < STEPS_PER_POLL ? !run->stopped : run_poll(run);
}

// Whether this many more bytes fit in the budget. Ask before a large allocation or GMP operation.
bool run_has_memory(const Run *run, double bytes);
// The same, reporting the limit if they do not.
bool run_reserve(Run *run, Span span, double bytes);

#endif
