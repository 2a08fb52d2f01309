// Numbers tuples of words, from 0, in the order in which they are first met.
#ifndef GAMECALC_BASE_KEYS_H
#define GAMECALC_BASE_KEYS_H

#include "base/hash.h"

#include <string.h>

#define NO_KEY_NUMBER UINT32_MAX

typedef struct {
    Arena *arena;
    size_t width, count;
    ARRAY_OF(uint32_t) words;
    uint64_t *slots; // a key's hash above its number plus 1; or 0
    size_t mask;
} Keys;

NEVER_NULL Keys *keys_new(Arena *arena, size_t width);
void keys_grow(Keys *keys);
// As keys_add for each. A large table is mostly out of the cache, and this waits for many at once.
void keys_add_many(Keys *keys, const uint32_t *many, size_t count, uint32_t *numbers);

// It moves when another is added.
static inline const uint32_t *keys_at(const Keys *keys, size_t number) {
    return keys->words.items + number * keys->width;
}

static inline uint32_t keys_hash(const Keys *keys, const uint32_t *key) {
    uint64_t hash = 0;
    for (size_t i = 0; i < keys->width; i++) {
        hash = (hash + key[i]) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 29;
    }
    return (uint32_t)((hash * 0x9e3779b97f4a7c15U) >> 32);
}

// The slot that has the key, or else the empty one where it belongs.
static inline uint64_t *keys_slot(const Keys *keys, const uint32_t *key, uint32_t hash) {
    for (size_t i = hash;; i++) {
        uint64_t *slot = &keys->slots[i & keys->mask];
        if (*slot == 0) {
            return slot;
        }
        if (*slot >> 32 == hash) {
            const uint32_t *other = keys_at(keys, (uint32_t)*slot - 1);
            size_t same = 0;
            while (same < keys->width && other[same] == key[same]) {
                same++;
            }
            if (same == keys->width) {
                return slot;
            }
        }
    }
}

// NO_KEY_NUMBER if it has none.
static inline uint32_t keys_find(const Keys *keys, const uint32_t *key) {
    return (uint32_t)*keys_slot(keys, key, keys_hash(keys, key)) - 1;
}

// Its number, which is the old `count` if it is new. `key` must not lie in the table.
static inline uint32_t keys_add_hashed(Keys *keys, const uint32_t *key, uint32_t hash) {
    uint64_t *slot = keys_slot(keys, key, hash);
    if (*slot != 0) {
        return (uint32_t)*slot - 1;
    }
    HEAP_RESERVE(keys->arena, &keys->words, keys->width);
    memcpy(keys->words.items + keys->words.count, key, keys->width * sizeof *key);
    keys->words.count += keys->width;
    *slot = (uint64_t)hash << 32 | ++keys->count;
    if (3 * keys->count > 2 * keys->mask) {
        keys_grow(keys);
    }
    return (uint32_t)keys->count - 1;
}

static inline uint32_t keys_add(Keys *keys, const uint32_t *key) {
    return keys_add_hashed(keys, key, keys_hash(keys, key));
}

#endif
