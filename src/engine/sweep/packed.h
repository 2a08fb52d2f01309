// One fold, a count or a `most`, can be *packed*: kept out of the states, and in their weights. A
// state then has a row of weights, one for each value of that fold, side by side in one integer.
// To count "the sum of 3d6, and whether a 6 shows", the states are only (dice left, a 6 shown), and
// "two dice show 5" shifts a whole row by 10 places and multiplies it by the ways to pick the two.
//
// A row's length is known only when all that flows into it is. So a move first queues a *transfer*
// for each pair of states that it joins, and then applies them all.
#ifndef GAMECALC_ENGINE_SWEEP_PACKED_H
#define GAMECALC_ENGINE_SWEEP_PACKED_H

#include "engine/sweep/layer.h"

typedef struct {
    uint32_t from, to;
    int32_t gain; // added to a count; the least that a `most` becomes
    mpz_srcptr ways;
} Transfer;

typedef struct {
    const Program *program;
    const Fold *fold;
    Layer *now, *next;
    Transfer *transfers; // the caller frees them
    size_t count, capacity;
    double limb_work;
} PackedRows;

// NULL if nothing is worth carrying.
const Fold *choose_packed(const Program *program);

// Each is false past a limit. `moves_ahead` are likely to cost as much as this one.
bool packed_queue(PackedRows *rows, Transfer transfer);
bool packed_apply(PackedRows *rows, double moves_ahead);

#endif
