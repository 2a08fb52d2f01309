#include "engine/sweep/bags.h"

typedef struct {
    const Bags *bags;
    Bag bag;
} BagKey;

static bool is_wanted(const void *context, size_t position) {
    const BagKey *wanted = context;
    Bag bag = wanted->bags->bags.items[position];
    return bag.smaller == wanted->bag.smaller && bag.element == wanted->bag.element &&
           bag.count == wanted->bag.count;
}

static int32_t intern(Bags *bags, Bag bag) {
    uint64_t hash = hash_mix(hash_mix(0, (uint64_t)bag.smaller << 32 | (uint32_t)bag.element),
                             (uint64_t)bag.count);
    size_t position = hash_find(&bags->index, hash, is_wanted, &(BagKey){bags, bag});
    if (position == NOT_FOUND) {
        position = bags->bags.count;
        hash_add(&bags->index, bags->arena, hash, position);
        ARRAY_PUSH(bags->arena, &bags->bags, bag);
    }
    return (int32_t)position + 1;
}

int32_t bag_add(Bags *bags, int32_t bag, int32_t element, int32_t count) {
    for (; bag != 0 && bag_top(bags, bag).element >= element; bag = bag_top(bags, bag).smaller) {
        if (bag_top(bags, bag).element == element) {
            count += bag_top(bags, bag).count;
        } else {
            ARRAY_PUSH(bags->arena, &bags->lifted, bag_top(bags, bag));
        }
    }
    bag = intern(bags, (Bag){bag, element, count});
    while (bags->lifted.count > 0) {
        Bag top = bags->lifted.items[--bags->lifted.count];
        bag = intern(bags, (Bag){bag, top.element, top.count});
    }
    return bag;
}
