// What the counting methods share while they answer one question. Each method returns a Tally for
// the caller to free, or NULL once it has reported a limit.
#ifndef GAMECALC_ENGINE_COUNTING_JOB_H
#define GAMECALC_ENGINE_COUNTING_JOB_H

#include "engine/counting/tally.h"
#include "game/evaluate.h"
#include "game/graph.h"

typedef enum {
    METHOD_ENUMERATE,
    METHOD_FACTOR,
    METHOD_MERGE,
    METHOD_SWEEP,
    METHOD_FORGET,
    METHOD_POWER,
    METHOD_SYMMETRY,
    METHOD_COUNT,
} Method;

typedef struct Job Job;
typedef Tally *CountFunction(Job *job, const Node *const *nodes, size_t count);

struct Job {
    Run *run;
    Arena arena;
    Graph *graph; // holds every node that is counted
    // A source that has not been assumed gives a FAULT_PENDING that names it.
    Evaluator *evaluator;
    CountFunction *count; // for a question within the question
    bool wants_witnesses;
    double started, seconds_allowed;
    Map faces; // by die
    bool used[METHOD_COUNT];
    uint64_t states;
    unsigned depth;
};

void job_init(Job *job, Run *run, bool keep_places, CountFunction *count);
void job_free(Job *job);

// Whether work of this many more steps and bytes is within the limits. If not, it is refused in
// the name of `culprit`.
bool job_afford(Job *job, const Node *culprit, double steps, double bytes);
// Whether this many states are.
bool job_hold(Job *job, const Node *culprit, double states);

// Adds one to the depth, for work that recurses once for each roll. False past the limit.
bool job_descend(Job *job, const Node *culprit);

// Watches a long loop, and refuses it as soon as its pace shows that it cannot end in time.
typedef struct {
    const Node *culprit;
    double started, worked; // by the clock, and in this thread's own time
    unsigned calls;
} Pace;
Pace pace_start(const Node *culprit);
// `done` is from 0 to 1.
bool pace_check(Job *job, Pace *pace, double done);
// The same for a tight loop: it looks at the clock only now and then.
bool pace_keep(Job *job, Pace *pace, double done);

// A value whose reader must wait for `node`.
Value pending_value(Arena *arena, const Node *node);
static inline bool is_pending(Value value) {
    return value_is_fault(value) && value.fault->type == FAULT_PENDING;
}
// A fault of the rules at `node`.
PRINTF_LIKE(4, 5)
Value fault_at(Arena *arena, FaultType type, const Node *node, const char *format, ...);

// Whether a throw of this chance should be the row's witness; if so, the row notes the chance. Ask
// before adding its weight.
bool wants_as_witness(const Job *job, Row *row, double chance);

// A tally of one row, in which every value is the same.
NEVER_NULL Tally *certainly(Value value, size_t width);

#endif
