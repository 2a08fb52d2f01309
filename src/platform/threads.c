#include "platform/threads.h"

#include "base/limits.h"

#include <pthread.h>
#include <stddef.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define LARGE_FRAMES
#endif
#endif
#if defined(LARGE_FRAMES) || defined(__SANITIZE_ADDRESS__) || !defined(__OPTIMIZE__)
enum { STACK_BYTES_PER_LEVEL = 12288 };
#else
enum { STACK_BYTES_PER_LEVEL = 2560 };
#endif

enum {
    SHALLOW_STACK_BYTES = 2 << 20,
    GUARD_BYTES = 1 << 16,
    DEEP_STACK_BYTES = LIMIT_DEPTH * STACK_BYTES_PER_LEVEL / GUARD_BYTES * GUARD_BYTES,
};

// The sanitizers cannot follow a thread from one stack to another.
#if defined(__GLIBC__) && !defined(LARGE_FRAMES) && !defined(__SANITIZE_ADDRESS__) &&              \
    !defined(__SANITIZE_THREAD__)
#define SWITCHES_STACKS
#include <sys/mman.h>
#include <ucontext.h>
#endif

typedef struct {
    void (*work)(void *, unsigned);
    void (*lone_work)(void *);
    void *context;
    unsigned worker;
    bool started;
    pthread_t thread;
} Job;

static void *do_job(void *argument) {
    Job *job = argument;
    if (job->lone_work != NULL) {
        job->lone_work(job->context);
    } else {
        job->work(job->context, job->worker);
    }
    return NULL;
}

static void start(Job *job, bool deep) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return;
    }
    size_t size = deep ? DEEP_STACK_BYTES : SHALLOW_STACK_BYTES;
    job->started = pthread_attr_setstacksize(&attributes, size) == 0 &&
                   pthread_create(&job->thread, &attributes, do_job, job) == 0;
    pthread_attr_destroy(&attributes);
}

#ifdef SWITCHES_STACKS
// Handing over to a thread and back would take longer than a small job does.
bool with_deep_stack(void (*work)(void *context), void *context) {
    char *stack = mmap(NULL, DEEP_STACK_BYTES, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK | MAP_NORESERVE, -1, 0);
    if (stack == MAP_FAILED) {
        return false;
    }
    ucontext_t caller;
    ucontext_t callee;
    bool ran = mprotect(stack, GUARD_BYTES, PROT_NONE) == 0 && getcontext(&callee) == 0;
    if (ran) {
        callee.uc_stack = (stack_t){.ss_sp = stack, .ss_size = DEEP_STACK_BYTES};
        callee.uc_link = &caller;
        makecontext(&callee, (void (*)(void))work, 1, context); // glibc passes whole pointers
        ran = swapcontext(&caller, &callee) == 0;
    }
    munmap(stack, DEEP_STACK_BYTES);
    return ran;
}
#else
bool with_deep_stack(void (*work)(void *context), void *context) {
    Job job = {.lone_work = work, .context = context};
    start(&job, true);
    if (job.started) {
        pthread_join(job.thread, NULL);
    }
    return job.started;
}
#endif

void in_parallel(unsigned workers, bool deep, void (*work)(void *context, unsigned worker),
                 void *context) {
    Job jobs[MOST_WORKERS];
    workers = workers < MOST_WORKERS ? workers : MOST_WORKERS;
    for (unsigned i = 1; i < workers; i++) {
        jobs[i] = (Job){.work = work, .context = context, .worker = i};
        start(&jobs[i], deep);
    }
    work(context, 0);
    for (unsigned i = 1; i < workers; i++) {
        if (jobs[i].started) {
            pthread_join(jobs[i].thread, NULL);
        } else {
            work(context, i);
        }
    }
}
