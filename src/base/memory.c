#include "base/memory.h"

#include <fcntl.h>
#include <gmp.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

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
    return resized;
}

static size_t peak_memory(void) {
    struct rusage usage;
    if (getrusage(RUSAGE_SELF, &usage) != 0) {
        return 0;
    }
#ifdef __APPLE__
    return (size_t)usage.ru_maxrss;
#else
    return (size_t)usage.ru_maxrss * 1024;
#endif
}

size_t memory_in_use(void) {
    int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return peak_memory();
    }
    char fields[128] = {0};
    ssize_t length = read(file, fields, sizeof fields - 1);
    close(file);
    if (length <= 0) {
        return peak_memory();
    }
    char *resident = NULL;
    (void)strtoull(fields, &resident, 10);
    return (size_t)strtoull(resident, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}
