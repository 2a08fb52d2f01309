#include "base/keys.h"

#include <stdlib.h>

// Up to the second, moving the keys less often is worth the room.
enum { FIRST_SLOTS = 16, QUICK_SLOTS = 1 << 19 };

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
    size_t mask = (keys->mask + 1) * (keys->mask < QUICK_SLOTS ? 4 : 2) - 1;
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

void keys_add_many(Keys *keys, const uint32_t *many, size_t count, uint32_t *numbers) {
    const size_t ahead = 16;
    size_t width = keys->width;
    for (size_t i = 0; i < count + 2 * ahead; i++) {
        if (i < count) {
            numbers[i] = keys_hash(keys, many + i * width);
            __builtin_prefetch(&keys->slots[numbers[i] & keys->mask]);
        }
        if (i - ahead < count) {
            uint32_t likely = (uint32_t)keys->slots[numbers[i - ahead] & keys->mask];
            __builtin_prefetch(keys_at(keys, likely - (likely > 0)));
        }
        size_t next = i - 2 * ahead;
        if (next < count) {
            numbers[next] = keys_add_hashed(keys, many + next * width, numbers[next]);
        }
    }
}
