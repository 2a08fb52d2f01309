// Work on other threads. Where a thread cannot be had, the caller's does the work.
#ifndef GAMECALC_PLATFORM_THREADS_H
#define GAMECALC_PLATFORM_THREADS_H

#include <stdbool.h>

// Calls `work` with a stack that holds a recursion of LIMIT_DEPTH, and waits for it. False if no
// such stack can be had; `work` has then not run.
bool with_deep_stack(void (*work)(void *context), void *context);

enum { MOST_WORKERS = 8 };

// Calls `work` once for each worker below `workers` (at most MOST_WORKERS), at the same time, and
// waits for them all. Worker 0 is the calling thread, and the only one that may use the Run.
// `deep` gives the others a stack like that of with_deep_stack.
void in_parallel(unsigned workers, bool deep, void (*work)(void *context, unsigned worker),
                 void *context);

#endif
