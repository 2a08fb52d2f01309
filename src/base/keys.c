#include "base/keys.h"

#include <stdlib.h>

enum { FIRST_SLOTS = 16 };

static void release(void *object) {
    free(((Keys *)object)->slots);
}

Keys *keys_new(Arena *arena, size_t width) {
    Keys *keys = ARENA_NEW(arena, Keys);
    *keys = (Keys){arena, width, .slots = memory_zeroed(FIRST_SLOTS, sizeof(uint64_t)),
                   .mask = FIRST_SLOTS - 1};
    HEAP_RESERVE(arena, &keys->words, 1);
    arena_defer(arena, release, keys);
    return keys;
}

void keys_grow(Keys *keys) {
    size_t mask = 2 * keys->mask + 1;
    uint64_t *slots = memory_zeroed(mask + 1, sizeof *slots);
    for (size_t old = 0; old <= keys->mask; old++) {
        size_t i = keys->slots[old] >> 32;
        while (keys->slots[old] != 0 && slots[i & mask] != 0) {
            i++;
        }
        slots[i & mask] |= keys->slots[old];
    }
    free(keys->slots);
    keys->slots = slots;
    keys->mask = mask;
}
