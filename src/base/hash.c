#include "base/hash.h"

#include <string.h>

typedef struct HashSlot {
    uint32_t hash;
    uint32_t place; // the position plus 1; 0 in an empty slot
} HashSlot;

typedef struct {
    const Map *map;
    const void *key;
} MapSearch;

uint64_t hash_text(const char *text) {
    uint64_t hash = 0;
    for (; *text != '\0'; text++) {
        hash = hash_mix(hash, (unsigned char)*text);
    }
    return hash;
}

size_t hash_find(const HashIndex *index, uint64_t hash, HashMatch *matches, const void *wanted) {
    if (index->count == 0) {
        return NOT_FOUND;
    }
    size_t mask = index->capacity - 1;
    for (size_t i = (uint32_t)hash & mask; index->slots[i].place != 0; i = (i + 1) & mask) {
        HashSlot slot = index->slots[i];
        if (slot.hash == (uint32_t)hash && matches(wanted, slot.place - 1)) {
            return slot.place - 1;
        }
    }
    return NOT_FOUND;
}

static void place_slot(HashIndex *index, HashSlot slot) {
    size_t mask = index->capacity - 1;
    size_t i = slot.hash & mask;
    while (index->slots[i].place != 0) {
        i = (i + 1) & mask;
    }
    index->slots[i] = slot;
}

void hash_add(HashIndex *index, Arena *arena, uint64_t hash, size_t position) {
    if (index->count * 2 >= index->capacity) {
        HashIndex old = *index;
        index->capacity = old.capacity == 0 ? 16 : old.capacity * 2;
        index->slots = ARENA_ARRAY(arena, HashSlot, index->capacity);
        for (size_t i = 0; i < old.capacity; i++) {
            if (old.slots[i].place != 0) {
                place_slot(index, old.slots[i]);
            }
        }
    }
    place_slot(index, (HashSlot){(uint32_t)hash, (uint32_t)position + 1});
    index->count++;
}

static bool same_text(const void *wanted, size_t position) {
    const MapSearch *search = wanted;
    return strcmp(search->map->entries.items[position].key, search->key) == 0;
}

static bool same_pointer(const void *wanted, size_t position) {
    const MapSearch *search = wanted;
    return search->map->entries.items[position].key == search->key;
}

static void *get(const Map *map, uint64_t hash, HashMatch *matches, const void *key) {
    size_t position = hash_find(&map->index, hash, matches, &(MapSearch){map, key});
    return position == NOT_FOUND ? NULL : map->entries.items[position].value;
}

static void put(Map *map, Arena *arena, uint64_t hash, HashMatch *matches, MapEntry entry) {
    size_t position = hash_find(&map->index, hash, matches, &(MapSearch){map, entry.key});
    if (position != NOT_FOUND) {
        map->entries.items[position] = entry;
        return;
    }
    hash_add(&map->index, arena, hash, map->entries.count);
    ARRAY_PUSH(arena, &map->entries, entry);
}

void *map_get(const Map *map, const char *key) {
    return get(map, hash_text(key), same_text, key);
}

void map_put(Map *map, Arena *arena, const char *key, const void *value) {
    put(map, arena, hash_text(key), same_text, (MapEntry){key, (void *)value});
}

void *map_get_pointer(const Map *map, const void *key) {
    return get(map, hash_mix(0, (uintptr_t)key), same_pointer, key);
}

void map_put_pointer(Map *map, Arena *arena, const void *key, const void *value) {
    put(map, arena, hash_mix(0, (uintptr_t)key), same_pointer, (MapEntry){key, (void *)value});
}
