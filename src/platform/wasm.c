// The system as WebAssembly has it: one thread, one locale, and a heap that only grows.
#include "platform/system.h"

#include <time.h>
#include <unistd.h>

double system_seconds(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

unsigned system_cores(void) {
    return 1;
}

size_t system_memory_in_use(void) {
    return (size_t)sbrk(0);
}

void system_prefer_large_pages(void *block, size_t bytes) {
    (void)block;
    (void)bytes;
}

uint64_t system_entropy(void) {
    uint64_t entropy = 0;
    getentropy(&entropy, sizeof entropy);
    return entropy;
}

void with_c_locale(void (*work)(void *context), void *context) {
    work(context);
}

bool with_deep_stack(void (*work)(void *context, Host *host), void *context) {
    work(context, NULL);
    return true;
}

void on_host(Host *host, void (*callback)(void *context), void *context) {
    (void)host;
    callback(context);
}

void in_parallel(unsigned workers, bool deep, void (*work)(void *context, unsigned worker),
                 void *context) {
    (void)deep;
    for (unsigned i = 0; i < workers && i < MOST_WORKERS; i++) {
        work(context, i);
    }
}
