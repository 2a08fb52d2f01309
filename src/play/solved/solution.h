// A play, solved: its chain, and the policy that its choices follow. Questions are then put to it.
#ifndef GAMECALC_PLAY_SOLVED_SOLUTION_H
#define GAMECALC_PLAY_SOLVED_SOLUTION_H

#include "chain/solve.h"
#include "engine/engine.h"
#include "play/moves/explore.h"
#include "play/moves/tracked.h"

typedef struct {
    // The stepper outlives the run that first asked, which may be a side run, so it has its own.
    Run run;
    const Game *game;
    Stepper *stepper;
    const Keys *keys;            // of the positions
    struct Stretches *stretches; // if it was solved by those, which find the chain only on demand
    const TrackedChain *aimed;   // if the aim needs totals in the positions, the chain is this
    Indexes untracked;           // or, if it was not allowed to, their variables
    const Chain *chain;
    const Policy *policy; // NULL if no choice is made for the best
    const uint32_t *moves;
    Aim aim;
    mpq_srcptr *slopes; // what each total adds to the aim, as it is maximised

    // What questions have needed so far.
    const Components *components;
    FutureGains *futures; // by total
    Map endings;
} Solution;

static inline const uint32_t *key_of_position(const Solution *solution, size_t position) {
    return keys_at(solution->keys, solution->aimed == NULL
                                       ? position
                                       : keys_at(solution->aimed->keys, position)[0]);
}

// results.c

// Nodes that read the play's results, in the program's graph. Parameter i is variable i; and, past
// those, a running total where it is only added up and multiplied, which is then 0.
NEVER_NULL const Node *on_results(Solution *solution, const Node *node);
NEVER_NULL const Node *with_linear_totals(Solution *solution, const Node *node);
// The totals that such a node has apart, and after it in `columns` the node with 1 added to each.
Indexes add_slope_columns(Solution *solution, Arena *arena, const Node *linear, Nodes *columns);
// The totals that the nodes read otherwise.
Indexes totals_read(Solution *solution, Arena *arena, Nodes nodes);

typedef struct ResultReader ResultReader;

// With `keeps_faults`, it gives them as values.
NEVER_NULL ResultReader *result_reader_new(Run *run, Arena *arena, Solution *solution,
                                           Nodes columns, bool keeps_faults);
// What the columns give at an ending, which is a position of `tracked` or else of the solution's
// chain. It lasts until the next call. NULL, having said why, at a fault or a limit.
const Distribution *read_results(ResultReader *reader, const TrackedChain *tracked, size_t ending);

// thresholds.c

// How the columns need each of these totals tracked. False if one cannot be in finitely many
// positions, which is then `*culprit`; or, with NOT_FOUND there, if the run stops.
bool plan_trackings(Run *run, Arena *arena, Solution *solution, Nodes columns, Indexes totals,
                    Trackings *trackings, size_t *culprit);
void refuse_total(Run *run, const Solution *solution, size_t total, Span span);

// aim.c

// Fills `aim` and `slopes` from the chain's endings, tracking totals if need be and if allowed.
// False at a fault or a limit, having said why; or, with nothing reported, if it may not track.
bool find_aim(Solution *solution, bool may_track);
// The worth to the aim of each of the stepper's gains.
NEVER_NULL const mpq_srcptr *worths_of_gains(Solution *solution, const Gains *gains);

#endif
