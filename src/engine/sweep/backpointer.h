// How a sweep reached a state, kept when a witness is wanted.
#ifndef GAMECALC_ENGINE_SWEEP_BACKPOINTER_H
#define GAMECALC_ENGINE_SWEEP_BACKPOINTER_H

#include "engine/sweep/program.h"

typedef struct Backpointer {
    const struct Backpointer *before;
    size_t move;
    int32_t count;
    int32_t unplaced; // dice that could no longer matter, and show any later faces
} Backpointer;

const Witness *backpointer_witness(const Program *program, const Backpointer *backpointer);

#endif
