// Multisets of small numbers, each made once and known by a number that fits in a register.
#ifndef GAMECALC_ENGINE_SWEEP_BAGS_H
#define GAMECALC_ENGINE_SWEEP_BAGS_H

#include "base/hash.h"

// A bag is its largest element, how many of it, and the bag of the smaller ones. 0 is the empty
// bag.
typedef struct {
    int32_t smaller, element, count;
} Bag;

typedef struct {
    Arena *arena;
    ARRAY_OF(Bag) bags;
    ARRAY_OF(Bag) lifted;
    HashIndex index;
} Bags;

int32_t bag_add(Bags *bags, int32_t bag, int32_t element, int32_t count);

static inline Bag bag_top(const Bags *bags, int32_t bag) {
    return bags->bags.items[bag - 1];
}

#endif
