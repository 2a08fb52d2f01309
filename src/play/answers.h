// The two answers that a solution gives: a distribution, and the moments of one number.
#ifndef GAMECALC_PLAY_ANSWERS_H
#define GAMECALC_PLAY_ANSWERS_H

#include "play/ask.h"
#include "play/solve.h"

typedef struct {
    Run *run;
    Arena *arena;
    Solution *solution;
    const Node *condition; // on the results, from `given`; or NULL
    size_t most_moves;     // of a chain that tracks totals
    // Each answer fails with nothing reported if it needs more moves, or this total without a
    // limit.
    bool is_too_large;
    size_t culprit;
} PlayQuestion;

// The nodes are from on_results.
const Distribution *answer_distribution(PlayQuestion *question, Nodes nodes);
bool answer_moments(PlayQuestion *question, const Node *node, Spread *spread);

#endif
