// Heap allocation that never returns NULL. The work budget (run.h) keeps a job well short of real
// exhaustion; should it come anyway, it is handled as GMP handles its own, by the allocation
// function that the host program gave to mp_set_memory_functions.
#ifndef GAMECALC_BASE_MEMORY_H
#define GAMECALC_BASE_MEMORY_H

#include <stddef.h>

#define NEVER_NULL __attribute__((returns_nonnull))
#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Release both with free().
NEVER_NULL void *memory_zeroed(size_t count, size_t size);
NEVER_NULL void *memory_resize(void *block, size_t count, size_t size);

#endif
