// What every stage of one job shares: its diagnostics, its budget of time and memory, and a log of
// the methods that ran. A function that fails says why here, and returns false or NULL.
#ifndef GAMECALC_BASE_RUN_H
#define GAMECALC_BASE_RUN_H

#include "base/hash.h"
#include "base/limits.h"
#include "base/phrase.h"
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
    bool is_note; // a warning of the lesser kind
    Span span;    // unlike the rest, it lasts only as long as its game
    Phrase message;
    ARRAY_OF(Phrase) hints;  // the cure, a line each
    const char *file;        // NULL if it has no place
    size_t line, column;     // 0 if it is about the whole file
    const char *source_line; // cut short around the place if it is very long
    size_t start, end;       // the bytes of source_line to mark
} Diagnostic;

// Its hints, a line each, or NULL if it has none.
const char *diagnostic_hint(Arena *arena, Language language, const Diagnostic *diagnostic);

// What one method cost, over all the times that it counted one subject.
typedef struct {
    const char *subject; // what was counted
    const char *method;
    uint64_t states;
    double seconds;
} Statistic;

// `done` is from 0 to 1, or negative if unknown. Returning false cancels the job.
typedef bool ProgressFunction(void *context, Message activity, double done);

// How a play is solved.
typedef enum { SOLVE_AS_FITS, SOLVE_EXACTLY, SOLVE_NUMERICALLY } SolveMethod;

typedef struct Run {
    // Settings; run_init gives the defaults.
    double max_seconds;
    size_t max_memory;
    unsigned threads;
    bool enumerate_only; // use the reference engine
    SolveMethod method;
    bool keeps_statistics;
    ProgressFunction *progress; // called about ten times a second
    void *progress_context;

    ARRAY_OF(Diagnostic *) diagnostics;
    ARRAY_OF(Statistic *) statistics;
    Severity status;    // of the first error; SEVERITY_WARNING until there is one
    size_t error_count; // with repeats, and those past LIMIT_ERRORS
    bool stopped;       // out of time, work or memory, or cancelled
    uint64_t steps;     // the work so far, as run_spend has counted it

    // For progress, set by whoever is working.
    Message activity;
    double done;

    // Of a side run.
    struct Run *parent;
    double max_steps;

    Arena arena;
    Map solved; // by Play; those of a side run are kept in its parent
    Map reported, costs;
    double started, last_progress;
    size_t memory_at_start;
    uint64_t next_poll;
} Run;

void run_init(Run *run);
void run_free(Run *run);

// A run for another thread, with the settings and the clock of `run` but no progress function.
void run_init_worker(Run *worker, const Run *run);

// A side run is for work that the job can do without, such as the counting behind a warning. It
// stops, and leaves `run` going, after `steps` of counted work or at the limit on memory. It never
// gives up by the clock, so a busy machine changes no result; the time limit stops both runs.
void run_begin_side(Run *side, Run *run, double steps);
// Gives its work and statistics to the parent, and frees it.
void run_end_side(Run *side);

// Reports the diagnostics of a worker or a side run as this one's. If that has stopped, so does
// this.
void run_adopt(Run *run, const Run *inner);

// Each takes a message and its arguments, as PHRASE does, and reports a diagnostic unless the same
// one has been reported. The result is for run_hint, which adds a line of advice.
#define run_error(run, span, ...) run_report(run, SEVERITY_FAULT, span, __VA_ARGS__)
#define run_warning(run, span, ...) run_report(run, SEVERITY_WARNING, span, __VA_ARGS__)
#define run_usage(run, ...) run_report(run, SEVERITY_USAGE, NOWHERE, __VA_ARGS__)
#define run_limit(run, span, ...) run_report(run, SEVERITY_LIMIT, span, __VA_ARGS__)
#define run_report(run, severity, span, ...)                                                       \
    run_add_diagnostic(run, severity, span, PHRASE_PARTS(__VA_ARGS__))
#define run_hint(run, diagnostic, ...) run_add_hint(run, diagnostic, PHRASE_PARTS(__VA_ARGS__))
#define NOWHERE ((Span){0})
NEVER_NULL Diagnostic *run_add_diagnostic(Run *run, Severity severity, Span span,
                                          const Phrase *parts, size_t count);
void run_add_hint(Run *run, Diagnostic *diagnostic, const Phrase *parts, size_t count);

// For --stats. It copies the texts.
void run_note_cost(Run *run, Statistic cost);

// For work that has a fallback: run_rewind forgets the diagnostics since run_mark. It cannot
// undo a stop.
typedef struct {
    size_t diagnostics, error_count;
    Severity status;
} RunMark;
RunMark run_mark(const Run *run);
void run_rewind(Run *run, RunMark mark);
// Makes the diagnostics since the mark point at this place instead.
void run_point_at(Run *run, RunMark mark, Span span);

// Since run_init. It is for statistics and progress only: decide nothing by it.
double run_seconds(const Run *run);

// Checks the work, the clock and the memory now. False once the job must stop; it has then said
// why.
bool run_poll(Run *run);

// Call it in every loop that input can make long. A step is about a nanosecond's work, and the
// same job counts the same steps on any machine and with any number of threads.
static inline bool run_spend(Run *run, uint64_t steps) {
    run->steps += steps;
    return run->steps < run->next_poll ? !run->stopped : run_poll(run);
}

// The work that the whole of the time limit is taken to allow. A choice between methods, or an
// early refusal, goes by this and by `steps`, and never by the clock.
static inline double run_step_limit(const Run *run) {
    return run->max_seconds * STEPS_PER_SECOND;
}

// Whether this many more bytes fit in the budget. Ask before a large allocation or GMP operation.
bool run_has_memory(const Run *run, double bytes);
// The same, reporting the limit if they do not.
bool run_reserve(Run *run, Span span, double bytes);

#endif
