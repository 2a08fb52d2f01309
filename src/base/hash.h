// Hashing, and an index from hashes to positions in an array that the caller keeps.
#ifndef GAMECALC_BASE_HASH_H
#define GAMECALC_BASE_HASH_H

#include "base/arena.h"

static inline uint64_t hash_mix(uint64_t hash, uint64_t word) {
    __uint128_t product = (__uint128_t)(hash ^ word ^ 0x2d358dccaa6c78a5U) * 0x9e3779b97f4a7c15U;
    return (uint64_t)(product >> 64) ^ (uint64_t)product;
}

uint64_t hash_text(const char *text);

// All zeros is an empty index.
typedef struct {
    struct HashSlot *slots;
    size_t capacity, count;
} HashIndex;

#define NOT_FOUND SIZE_MAX

typedef bool HashMatch(const void *wanted, size_t position);

// The position stored under `hash` that `matches`, or NOT_FOUND.
size_t hash_find(const HashIndex *index, uint64_t hash, HashMatch *matches, const void *wanted);
void hash_add(HashIndex *index, Arena *arena, uint64_t hash, size_t position);

// Maps from a text, which must outlive the map, and from a pointer. All zeros is an empty map.
typedef struct {
    const void *key;
    void *value;
} MapEntry;

typedef struct {
    HashIndex index;
    ARRAY_OF(MapEntry) entries;
} Map;

void *map_get(const Map *map, const char *key); // NULL if absent
void map_put(Map *map, Arena *arena, const char *key, const void *value);
void *map_get_pointer(const Map *map, const void *key);
void map_put_pointer(Map *map, Arena *arena, const void *key, const void *value);

#endif
