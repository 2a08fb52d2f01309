#include "base/memory.h"

#include "platform/system.h"

#include <gmp.h>
#include <stdint.h>
#include <stdlib.h>

static _Noreturn void out_of_memory(void) {
    void *(*allocate)(size_t) = NULL;
    mp_get_memory_functions(&allocate, NULL, NULL);
    allocate(SIZE_MAX / 2);
    abort(); // Unreachable: GMP's allocation functions may not return on failure.
}

void *memory_zeroed(size_t count, size_t size) {
    void *block = calloc(count > 0 ? count : 1, size > 0 ? size : 1);
    if (block == NULL) {
        out_of_memory();
    }
    system_prefer_large_pages(block, count * size);
    return block;
}

void *memory_resize(void *block, size_t count, size_t size) {
    size_t bytes = 0;
    if (__builtin_mul_overflow(count, size, &bytes)) {
        out_of_memory();
    }
    void *resized = realloc(block, bytes > 0 ? bytes : 1);
    if (resized == NULL) {
        out_of_memory();
    }
    system_prefer_large_pages(resized, bytes);
    return resized;
}
