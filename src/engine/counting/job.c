#include "engine/counting/job.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

static const double SECONDS_PER_STEP = 1e-9;

Value pending_value(Arena *arena, const Node *node) {
    Fault fault = {.type = FAULT_PENDING, .node = node};
    return (Value){.type = VALUE_FAULT, .fault = arena_copy(arena, &fault, sizeof fault)};
}

static Value wait_for(void *context, Evaluator *evaluator, const Node *source) {
    (void)context;
    return pending_value(evaluator_scratch(evaluator), source);
}

Value fault_at(Arena *arena, FaultType type, const Node *node, const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    Fault fault = {
        .type = type, .message = phrase_text(arena_vformat(arena, format, rest)), .node = node};
    va_end(rest);
    return (Value){.type = VALUE_FAULT, .fault = arena_copy(arena, &fault, sizeof fault)};
}

bool wants_as_witness(const Job *job, Row *row, double chance) {
    enum { STATES_TO_CHOOSE_FROM = 100000 }; // a replaced witness is not freed
    bool wanted = mpz_sgn(row->weight) == 0 || (chance > 0 && chance >= row->witness_chance &&
                                                job->states < STATES_TO_CHOOSE_FROM);
    row->witness_chance = wanted ? chance : row->witness_chance;
    return wanted;
}

Tally *certainly(Value value, size_t width) {
    Value *values = memory_zeroed(width, sizeof *values);
    for (size_t i = 0; i < width; i++) {
        values[i] = value;
    }
    Tally *tally = tally_new(width);
    mpz_set_ui(tally_append(tally, values)->weight, 1);
    free(values);
    return tally;
}

void job_init(Job *job, Run *run, bool keep_places, CountFunction *count) {
    // A short --timeout stops a job when it is reached; an estimate is too rough to stand for it.
    *job = (Job){.run = run,
                 .count = count,
                 .started = run_seconds(run),
                 .seconds_allowed = fmax(run->max_seconds, DEFAULT_SECONDS)};
    job->graph = graph_new(run, &job->arena, keep_places);
    job->evaluator = evaluator_new(run, &job->arena, wait_for, NULL);
}

void job_free(Job *job) {
    arena_free(&job->arena);
}

static bool refuse(Job *job, const Node *culprit, const char *reason, const char *option) {
    Run *run = job->run;
    Diagnostic *error = run_limitf(run, culprit == NULL ? NOWHERE : culprit->span,
                                   "this is too large to count exactly: %s", reason);
    run_hintf(run, error, "`gamecalc simulate` can estimate it by really throwing");
    if (option != NULL) {
        run_hintf(run, error, "or raise the limit with %s", option);
    }
    return false;
}

static const char *duration(Arena *arena, double seconds) {
    enum { MINUTE = 60, HOUR = 3600, DAY = 86400, YEAR = 365 * DAY };
    if (seconds > YEAR) {
        return "years";
    }
    return seconds > 2 * DAY ? arena_format(arena, "about %.0f days", seconds / DAY)
           : seconds > 2 * HOUR
               ? arena_format(arena, "about %.0f hours", seconds / HOUR)
               : arena_format(arena, "about %.0f minutes", fmax(2, seconds / MINUTE));
}

bool job_afford(Job *job, const Node *culprit, double steps, double bytes) {
    enum { TRIFLING_STEPS = 1000000, MEGABYTE = 1 << 20 };
    Run *run = job->run;
    if (run->stopped) {
        return false;
    }
    double seconds =
        steps < TRIFLING_STEPS ? 0 : run_seconds(run) - job->started + steps * SECONDS_PER_STEP;
    if (!(seconds <= job->seconds_allowed)) {
        return refuse(job, culprit,
                      arena_format(&job->arena, "it would take %s, and the limit is %g seconds",
                                   duration(&job->arena, seconds), job->seconds_allowed),
                      seconds < 100 * job->seconds_allowed ? "--timeout" : NULL);
    }
    if (!run_has_memory(run, bytes)) {
        return refuse(job, culprit,
                      arena_format(&job->arena, "it needs more memory than the limit of %.4g MB",
                                   (double)run->max_memory / MEGABYTE),
                      bytes < 100 * (double)run->max_memory ? "--max-memory" : NULL);
    }
    return true;
}

bool job_hold(Job *job, const Node *culprit, double states) {
    return states <= LIMIT_STATES ||
           refuse(job, culprit,
                  arena_format(&job->arena, "it has more cases to keep apart than the limit of %d",
                               LIMIT_STATES),
                  NULL);
}

bool job_descend(Job *job, const Node *culprit) {
    return ++job->depth <= LIMIT_ROLLS_AT_ONCE ||
           refuse(job, culprit,
                  arena_format(&job->arena, "more rolls hang together than the limit of %d",
                               LIMIT_ROLLS_AT_ONCE),
                  NULL);
}

Pace pace_start(const Node *culprit) {
    return (Pace){.culprit = culprit, .started = -1, .worked = -1};
}

static double seconds_worked(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

// It goes by work done, so that a moment of waiting on a busy machine is not multiplied. That clock
// is slow to read, and is left alone until the loop has run for a while.
bool pace_check(Job *job, Pace *pace, double done) {
    const double seconds_to_start = 0.002;
    const double seconds_to_judge = fmin(0.2, job->seconds_allowed / 8);
    double now = run_seconds(job->run);
    job->run->done = done;
    pace->started = pace->started < 0 ? now : pace->started;
    if (pace->worked < 0 && now - pace->started >= seconds_to_start) {
        pace->worked = seconds_worked();
    }
    if (now - pace->started < seconds_to_judge) {
        return !job->run->stopped;
    }
    double spent = seconds_worked() - pace->worked;
    if (spent < seconds_to_judge) {
        return !job->run->stopped;
    }
    pace->started = now - seconds_to_judge + seconds_to_start * 10;
    return job_afford(job, pace->culprit,
                      spent * (1 - done) / fmax(done, 1e-300) / SECONDS_PER_STEP, 0);
}

bool pace_keep(Job *job, Pace *pace, double done) {
    enum { CALLS_PER_LOOK = 256 };
    return ++pace->calls % CALLS_PER_LOOK == 0 ? pace_check(job, pace, done) : !job->run->stopped;
}
