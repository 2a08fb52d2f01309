// Every different throw of a handful, in turn, with its multinomial or hypergeometric weight.
#ifndef GAMECALC_ENGINE_COUNTING_MULTISETS_H
#define GAMECALC_ENGINE_COUNTING_MULTISETS_H

#include "engine/counting/faces.h"

typedef struct {
    Value pool;        // or the fault of one of its faces
    mpz_srcptr weight; // out of `total`
    mpz_ptr total;

    Handful handful;
    Pool *sets;
    size_t *faces;    // of each set
    int64_t *room;    // how many dice can show each face or a later one
    mpz_ptr products; // the weight of the first so many sets
    mpz_ptr factor;
    bool started;
} Multisets;

NEVER_NULL Multisets *multisets_new(Arena *arena, const Handful *handful);
// False after the last.
bool multisets_next(Multisets *multisets);

#endif
