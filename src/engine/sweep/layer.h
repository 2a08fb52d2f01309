// The states of a sweep between two moves: rows of registers, each with its weight. A weight is
// `slot` limbs wide, which holds any weight of the whole sweep. With a packed count it is a row of
// such slots, one for each value of the count, which one multiplication scales all at once.
#ifndef GAMECALC_ENGINE_SWEEP_LAYER_H
#define GAMECALC_ENGINE_SWEEP_LAYER_H

#include "engine/sweep/program.h"

typedef struct {
    int32_t low, high; // the packed count's values
    size_t start;      // in `limbs`
} Extent;

typedef struct {
    size_t width, slot;
    bool carries;
    size_t count, capacity;
    Register *registers;
    uint32_t *index; // twice `capacity` places, each a state plus 1
    Extent *extents; // if it carries
    mp_limb_t *limbs;
    size_t limb_capacity; // if it carries
} Layer;

void layer_free(Layer *layer);
void layer_clear(Layer *layer);
// The bytes that layer_grow adds.
double layer_growth(const Layer *layer);
void layer_grow(Layer *layer);

// The state with these registers, added if it is new; `count` must be below `capacity`.
size_t layer_state(Layer *layer, const Register *registers);

// Gives room to the extents, in limbs; layer_allot then takes it.
size_t layer_measure(Layer *layer);
void layer_allot(Layer *layer, size_t limbs);

void add_scaled_by_slot(mp_limb_t *target, const mp_limb_t *limbs, size_t count, size_t slot,
                        mpz_srcptr ways);

// Adds `count` weights times `ways` to as many at `target`; each sum is known to fit its slot.
static inline void add_scaled(mp_limb_t *target, const mp_limb_t *limbs, size_t count, size_t slot,
                              mpz_srcptr ways) {
    enum { LONG_WAYS = 8 };
    size_t size = count * slot;
    if (size == 1) {
        *target += *limbs * mpz_getlimbn(ways, 0);
    } else if (mpz_size(ways) >= LONG_WAYS) {
        add_scaled_by_slot(target, limbs, count, slot, ways);
    } else {
        for (size_t i = 0; i < mpz_size(ways); i++) {
            mpn_addmul_1(target + i, limbs, (mp_size_t)(size - i),
                         mpz_getlimbn(ways, (mp_size_t)i));
        }
    }
}

#endif
