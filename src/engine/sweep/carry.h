// One count, or one `most`, can go with a sweep's weights and not in its states. Each state then
// has a row of weights, one for each value, and a single multiplication moves the whole row. That
// arithmetic waits until the extents of the next layer are known.
#ifndef GAMECALC_ENGINE_SWEEP_CARRY_H
#define GAMECALC_ENGINE_SWEEP_CARRY_H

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
} Carry;

// NULL if nothing is worth carrying.
const Fold *choose_carried(const Program *program);

// Each is false past a limit. `moves_ahead` are likely to cost as much as this one.
bool carry_later(Carry *carry, Transfer transfer);
bool carry_out(Carry *carry, double moves_ahead);

#endif
