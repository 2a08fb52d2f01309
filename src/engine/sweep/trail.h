// How a sweep reached a state, kept when a witness is wanted.
#ifndef GAMECALC_ENGINE_SWEEP_TRAIL_H
#define GAMECALC_ENGINE_SWEEP_TRAIL_H

#include "engine/sweep/program.h"

typedef struct Trail {
    const struct Trail *before;
    size_t move;
    int32_t count;
    int32_t unplaced; // dice that could no longer matter, and show any later faces
} Trail;

const Witness *trail_witness(const Program *program, const Trail *trail);

#endif
