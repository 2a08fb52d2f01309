// Counting by cases, for the reference engine and the planner alike. Evaluate the nodes; when that
// waits for a value that is not known, *fork*: assume each value that it can have in turn, and
// evaluate again. So `if d2 = 1 then d6 else d8` has 6 + 8 branches, and not 2 * 6 * 8.
#ifndef GAMECALC_ENGINE_COUNTING_BRANCHING_H
#define GAMECALC_ENGINE_COUNTING_BRANCHING_H

#include "engine/counting/faces.h"

// The values that some nodes have on the branch in hand.
typedef struct Assumption {
    Nodes nodes;
    const Value *values;
    bool is_throw; // the one node is a source, and its value is its own witness
    const Witness *witness;
    double witness_chance;
    const struct Assumption *earlier;
} Assumption;

// Its chance is `ways` times `weight`, over `denominator`.
typedef struct {
    mpz_srcptr ways, weight, denominator;
    double done, share; // of all the work: what lies before this branch, and what lies in it
    Arena *scratch;     // lasts until the fork in hand ends
} Branch;

typedef struct Branching Branching;
// Chooses how to fork when `awaited` is pending, and calls a fork_on function. False past a limit.
typedef bool ForkFunction(Branching *branching, Branch branch, const Node *awaited);

struct Branching {
    CountingJob *job;
    Nodes nodes;
    ForkFunction *fork;
    void *context;
    const Assumption *assumed; // the newest
    const Assumption *outside; // from this one back, they are left out of the witnesses
    Pace pace; // its culprit, unless one is given, is the first node that is awaited

    // The rest is set by count_branches.
    Value *values;
    Tally *tally;
    mpz_ptr denominator, factor, product; // `factor` is the tally's total over `denominator`
    bool is_answer;                       // every node is one of the question's own
};

// The distribution of the nodes.
Tally *count_branches(Branching *branching);

// Evaluates the nodes into `values` until one must wait, and gives what it waits for, or NULL.
const Node *first_awaited(CountingJob *job, Nodes nodes, Value *values);

// These put each row or throw in turn into `assumption`, which must be among those assumed.
bool fork_on_rows(Branching *branching, Branch branch, Assumption *assumption, const Tally *rows);
bool fork_on_throws(Branching *branching, Branch branch, Assumption *assumption, Handful handful);

#endif
