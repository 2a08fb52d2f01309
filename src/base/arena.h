// Memory that is released all at once. `Arena arena = {0};` is an empty arena.
#ifndef GAMECALC_BASE_ARENA_H
#define GAMECALC_BASE_ARENA_H

#include "base/memory.h"

#include <gmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    struct ArenaChunk *chunk;
    size_t used; // of the newest chunk
    size_t size; // of all the chunks
    struct ArenaCleanup *cleanups;
} Arena;

void arena_free(Arena *arena);
// Forgets everything but keeps the newest chunk, for scratch space in a loop.
void arena_reset(Arena *arena);
// Calls `release(object)` when the arena is freed or reset, newest first.
void arena_defer(Arena *arena, void (*release)(void *), void *object);

// An arena that may be freed early, and at the latest is freed with this one.
NEVER_NULL Arena *arena_within(Arena *arena);

NEVER_NULL void *arena_alloc(Arena *arena, size_t count, size_t size); // zeroed
NEVER_NULL void *arena_copy(Arena *arena, const void *bytes, size_t size);
#define ARENA_NEW(arena, Type) ((Type *)arena_alloc(arena, 1, sizeof(Type)))
#define ARENA_ARRAY(arena, Type, count) ((Type *)arena_alloc(arena, count, sizeof(Type)))

NEVER_NULL char *arena_text(Arena *arena, const char *text);
NEVER_NULL char *arena_slice(Arena *arena, const char *text, size_t length);
NEVER_NULL PRINTF_LIKE(2, 3) char *arena_format(Arena *arena, const char *format, ...);

// GMP variables, set to 0 and cleared with the arena.
NEVER_NULL mpz_ptr arena_integer(Arena *arena);
NEVER_NULL mpz_ptr arena_integers(Arena *arena, size_t count);
NEVER_NULL mpq_ptr arena_rational(Arena *arena);
// Read-only copies whose limbs lie in the arena.
NEVER_NULL mpz_srcptr arena_keep_integer(Arena *arena, mpz_srcptr integer);
NEVER_NULL mpq_srcptr arena_keep_rational(Arena *arena, mpq_srcptr rational);

// A growing array in an arena; all zeros is an empty one.
#define ARRAY_OF(Type)                                                                             \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count, capacity;                                                                    \
    }
#define ARRAY_PUSH(arena, array, ...)                                                              \
    do {                                                                                           \
        __typeof__(*(array)->items) pushed_ = (__VA_ARGS__);                                       \
        (array)->items = arena_make_room(arena, (array)->items, (array)->count,                    \
                                         &(array)->capacity, sizeof pushed_);                      \
        (array)->items[(array)->count++] = pushed_;                                                \
    } while (0)
// The same for an array that may grow very long, and so must not leave its old copies behind. The
// arena frees it, so the array must stay where it is for as long as the arena lasts.
#define HEAP_PUSH(arena, array, ...)                                                               \
    (HEAP_RESERVE(arena, array, 1), (void)((array)->items[(array)->count++] = (__VA_ARGS__)))
#define HEAP_RESERVE(arena, array, more)                                                           \
    ((array)->count + (more) <= (array)->capacity                                                  \
         ? (void)0                                                                                 \
         : arena_grow_on_heap(arena, (void *)&(array)->items, &(array)->capacity,                  \
                              (array)->count + (more), sizeof *(array)->items))
void arena_grow_on_heap(Arena *arena, void *items_address, size_t *capacity, size_t wanted,
                        size_t size);
NEVER_NULL void *arena_make_room(Arena *arena, void *items, size_t count, size_t *capacity,
                                 size_t size);

#endif
