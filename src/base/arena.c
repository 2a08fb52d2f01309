#include "base/arena.h"

#include "platform/sanitizer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { GUARD_BYTES = IS_SANITIZED ? 8 : 0 };
enum { ALIGNMENT = 8, FIRST_CHUNK_BYTES = 2048, LARGEST_CHUNK_BYTES = 1 << 20 };

typedef struct ArenaChunk {
    struct ArenaChunk *older;
    size_t size;
    char bytes[];
} ArenaChunk;

typedef struct ArenaCleanup {
    struct ArenaCleanup *older;
    void (*release)(void *);
    void *object;
} ArenaCleanup;

typedef struct {
    size_t count;
    __mpz_struct items[];
} Integers;

static void run_cleanups(Arena *arena) {
    for (ArenaCleanup *cleanup = arena->cleanups; cleanup != NULL; cleanup = cleanup->older) {
        cleanup->release(cleanup->object);
    }
    arena->cleanups = NULL;
}

static void free_chunks(ArenaChunk *chunk) {
    while (chunk != NULL) {
        ArenaChunk *older = chunk->older;
        free(chunk);
        chunk = older;
    }
}

void arena_free(Arena *arena) {
    run_cleanups(arena);
    ArenaChunk *chunks = arena->chunk;
    *arena = (Arena){0}; // first, since an arena may lie in its own memory
    free_chunks(chunks);
}

void arena_reset(Arena *arena) {
    run_cleanups(arena);
    if (arena->chunk != NULL) {
        free_chunks(arena->chunk->older);
        arena->chunk->older = NULL;
        arena->size = arena->chunk->size;
        ASAN_POISON_MEMORY_REGION(arena->chunk->bytes, arena->used);
    }
    arena->used = 0;
}

static void add_chunk(Arena *arena, size_t needed) {
    size_t size = arena->size < FIRST_CHUNK_BYTES ? FIRST_CHUNK_BYTES : arena->size;
    size = size > LARGEST_CHUNK_BYTES ? LARGEST_CHUNK_BYTES : size;
    size = size < needed ? needed : size;
    ArenaChunk *chunk = memory_resize(NULL, 1, sizeof *chunk + size);
    chunk->older = arena->chunk;
    chunk->size = size;
    ASAN_POISON_MEMORY_REGION(chunk->bytes, size);
    arena->chunk = chunk;
    arena->used = 0;
    arena->size += size;
}

static void *take(Arena *arena, size_t bytes) {
    size_t padded = (bytes + GUARD_BYTES + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
    if (arena->chunk == NULL || arena->chunk->size - arena->used < padded) {
        add_chunk(arena, padded);
    }
    void *block = arena->chunk->bytes + arena->used;
    arena->used += padded;
    ASAN_UNPOISON_MEMORY_REGION(block, bytes);
    return block;
}

void *arena_alloc(Arena *arena, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 4) {
        bytes = SIZE_MAX / 4; // fails as out of memory
    }
    return memset(take(arena, bytes), 0, bytes);
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *block = take(arena, size);
    return size == 0 ? block : memcpy(block, bytes, size);
}

void arena_defer(Arena *arena, void (*release)(void *), void *object) {
    ArenaCleanup *cleanup = ARENA_NEW(arena, ArenaCleanup);
    *cleanup = (ArenaCleanup){arena->cleanups, release, object};
    arena->cleanups = cleanup;
}

void *arena_make_room(Arena *arena, void *items, size_t count, size_t *capacity, size_t size) {
    if (items != NULL && count < *capacity) {
        return items;
    }
    *capacity = count == 0 ? 1 : count < 2 ? 4 : count * 2;
    void *larger = take(arena, *capacity * size);
    return items == NULL ? larger : memcpy(larger, items, count * size);
}

char *arena_text(Arena *arena, const char *text) {
    return arena_copy(arena, text, strlen(text) + 1);
}

char *arena_slice(Arena *arena, const char *text, size_t length) {
    char *copy = arena_alloc(arena, length + 1, 1);
    return length == 0 ? copy : memcpy(copy, text, length);
}

PRINTF_LIKE(2, 0) static char *arena_vformat(Arena *arena, const char *format, va_list rest) {
    va_list measured;
    va_copy(measured, rest);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    size_t size = length < 0 ? 1 : (size_t)length + 1;
    char *text = arena_alloc(arena, size, 1);
    (void)vsnprintf(text, size, format, rest);
    return text;
}

char *arena_format(Arena *arena, const char *format, ...) {
    va_list rest;
    va_start(rest, format);
    char *text = arena_vformat(arena, format, rest);
    va_end(rest);
    return text;
}

static void clear_integers(void *object) {
    Integers *integers = object;
    for (size_t i = 0; i < integers->count; i++) {
        mpz_clear(&integers->items[i]);
    }
}

mpz_ptr arena_integers(Arena *arena, size_t count) {
    Integers *integers = take(arena, sizeof *integers + count * sizeof(mpz_t));
    integers->count = count;
    for (size_t i = 0; i < count; i++) {
        mpz_init(&integers->items[i]);
    }
    arena_defer(arena, clear_integers, integers);
    return integers->items;
}

mpz_ptr arena_integer(Arena *arena) {
    return arena_integers(arena, 1);
}

static void clear_rational(void *rational) {
    mpq_clear(rational);
}

mpq_ptr arena_rational(Arena *arena) {
    mpq_ptr rational = take(arena, sizeof(mpq_t));
    mpq_init(rational);
    arena_defer(arena, clear_rational, rational);
    return rational;
}

static void keep_limbs(Arena *arena, mpz_ptr copy, mpz_srcptr integer) {
    size_t size = mpz_size(integer);
    // GMP may read one limb even of a zero.
    mp_limb_t *limbs = size == 0 ? ARENA_NEW(arena, mp_limb_t)
                                 : arena_copy(arena, mpz_limbs_read(integer), size * sizeof *limbs);
    mpz_roinit_n(copy, limbs, mpz_sgn(integer) * (mp_size_t)size);
}

mpz_srcptr arena_keep_integer(Arena *arena, mpz_srcptr integer) {
    mpz_ptr copy = take(arena, sizeof(mpz_t));
    keep_limbs(arena, copy, integer);
    return copy;
}

mpq_srcptr arena_keep_rational(Arena *arena, mpq_srcptr rational) {
    mpq_ptr copy = take(arena, sizeof(mpq_t));
    keep_limbs(arena, mpq_numref(copy), mpq_numref(rational));
    keep_limbs(arena, mpq_denref(copy), mpq_denref(rational));
    return copy;
}

static void *pointer_at(const void *address) {
    void *pointer = NULL;
    memcpy((void *)&pointer, address, sizeof pointer);
    return pointer;
}

static void free_pointer_at(void *address) {
    free(pointer_at(address));
}

void arena_grow_on_heap(Arena *arena, void *items_address, size_t *capacity, size_t wanted,
                        size_t size) {
    if (*capacity == 0) {
        arena_defer(arena, free_pointer_at, items_address);
    }
    *capacity = wanted + wanted / 2 + 16;
    void *items = memory_resize(pointer_at(items_address), *capacity, size);
    memcpy(items_address, (const void *)&items, sizeof items);
}

static void release_arena(void *arena) {
    arena_free(arena);
}

Arena *arena_within(Arena *arena) {
    Arena *inner = ARENA_NEW(arena, Arena);
    arena_defer(arena, release_arena, inner);
    return inner;
}
