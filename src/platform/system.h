// All that the library asks of the system, apart from files. Its body is posix.c, or in a
// browser wasm.c.
#ifndef GAMECALC_PLATFORM_SYSTEM_H
#define GAMECALC_PLATFORM_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// From some fixed time.
double system_seconds(void);
// Those that this process may use.
unsigned system_cores(void);
// The bytes that the process holds now.
size_t system_memory_in_use(void);
// A hint that the block will be used all over, so that large pages would save time.
void system_prefer_large_pages(void *block, size_t bytes);
uint64_t system_entropy(void);

// Calls `work` in the C locale, since the host's could put a comma in a number of the JSON.
void with_c_locale(void (*work)(void *context), void *context);

// The levels of a game through which a deep stack lets any of our functions recurse. A browser
// keeps the calls on a small stack of its own.
#ifdef __wasm__
enum { DEEP_STACK_LEVELS = 200 };
#else
enum { DEEP_STACK_LEVELS = 25000 };
#endif

// The thread that called with_deep_stack, and waits.
typedef struct Host Host;

// Calls `work` on a deep stack, and waits for it. False if no such stack can be had;
// `work` has then not run.
bool with_deep_stack(void (*work)(void *context, Host *host), void *context);
// From inside that work, calls `callback` on the host's own thread and stack, and waits for it.
// Interpreters such as Node and Python allow their code to run nowhere else.
void on_host(Host *host, void (*callback)(void *context), void *context);

enum { MOST_WORKERS = 8 };

// Calls `work` once for each worker below `workers` (at most MOST_WORKERS), at the same time, and
// waits for them all. Worker 0 is the calling thread, and the only one that may use the Run; it
// also does the work of any thread that cannot be had. `deep` gives the others a deep stack.
void in_parallel(unsigned workers, bool deep, void (*work)(void *context, unsigned worker),
                 void *context);

#endif
