#include "engine/sweep/layer.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 16 };

void layer_free(Layer *layer) {
    free(layer->registers);
    free(layer->index);
    free(layer->extents);
    free(layer->limbs);
}

void layer_clear(Layer *layer) {
    layer->count = 0;
    if (layer->index != NULL) {
        memset(layer->index, 0, 2 * layer->capacity * sizeof *layer->index);
    }
}

double layer_growth(const Layer *layer) {
    size_t each = layer->width * sizeof(Register) + 2 * sizeof *layer->index +
                  (layer->carries ? sizeof(Extent) : layer->slot * sizeof(mp_limb_t));
    return (double)each * (double)(layer->capacity == 0 ? FIRST_CAPACITY : layer->capacity);
}

// Registers are read one at a time, as they were written: a wider read would wait for the stores.
static inline uint32_t *place_of(const Layer *layer, const Register *registers) {
    uint64_t hash = 0;
    for (size_t i = 0; i < layer->width; i++) {
        hash = hash * 0x1e35a7bdU + (uint32_t)registers[i];
    }
    hash ^= hash >> 29;
    size_t mask = 2 * layer->capacity - 1;
    for (size_t place = (hash * 0x9e3779b97f4a7c15U) >> 32;; place++) {
        uint32_t *entry = &layer->index[place & mask];
        if (*entry == 0) {
            return entry;
        }
        const Register *other = layer->registers + (*entry - 1) * layer->width;
        size_t same = 0;
        while (same < layer->width && other[same] == registers[same]) {
            same++;
        }
        if (same == layer->width) {
            return entry;
        }
    }
}

void layer_grow(Layer *layer) {
    size_t capacity = layer->capacity == 0 ? FIRST_CAPACITY : 2 * layer->capacity;
    layer->capacity = capacity;
    layer->registers = memory_resize(layer->registers, capacity * layer->width, sizeof(Register));
    if (layer->carries) {
        layer->extents = memory_resize(layer->extents, capacity, sizeof(Extent));
    } else {
        layer->limbs = memory_resize(layer->limbs, capacity * layer->slot, sizeof(mp_limb_t));
    }
    free(layer->index);
    layer->index = memory_zeroed(2 * capacity, sizeof *layer->index);
    for (size_t i = 0; i < layer->count; i++) {
        *place_of(layer, layer->registers + i * layer->width) = (uint32_t)i + 1;
    }
}

size_t layer_state(Layer *layer, const Register *registers) {
    uint32_t *entry = place_of(layer, registers);
    if (*entry == 0) {
        size_t state = layer->count++;
        *entry = (uint32_t)layer->count;
        memcpy(layer->registers + state * layer->width, registers, layer->width * sizeof(Register));
        if (layer->carries) {
            layer->extents[state] = (Extent){INT32_MAX, INT32_MIN, 0};
        } else {
            memset(layer->limbs + state * layer->slot, 0, layer->slot * sizeof(mp_limb_t));
        }
    }
    return *entry - 1;
}

size_t layer_measure(Layer *layer) {
    size_t limbs = 0;
    for (size_t i = 0; i < layer->count; i++) {
        layer->extents[i].start = limbs;
        limbs += (size_t)(layer->extents[i].high - layer->extents[i].low + 1) * layer->slot;
    }
    return limbs;
}

void layer_allot(Layer *layer, size_t limbs) {
    if (limbs > layer->limb_capacity) {
        layer->limb_capacity = limbs;
        layer->limbs = memory_resize(layer->limbs, limbs, sizeof(mp_limb_t));
    }
    memset(layer->limbs, 0, limbs * sizeof(mp_limb_t));
}

// A weight that long ways will scale fills little of its slot, and the rest is not worth
// multiplying.
void add_scaled_by_slot(mp_limb_t *target, const mp_limb_t *limbs, size_t count, size_t slot,
                        mpz_srcptr ways) {
    mpz_t product;
    mpz_t view;
    mpz_init(product);
    for (size_t i = 0; i < count * slot; i += slot) {
        mpz_mul(product, mpz_roinit_n(view, limbs + i, (mp_size_t)slot), ways);
        if (mpz_sgn(product) != 0) {
            mpn_add(target + i, target + i, (mp_size_t)slot, mpz_limbs_read(product),
                    (mp_size_t)mpz_size(product));
        }
    }
    mpz_clear(product);
}
