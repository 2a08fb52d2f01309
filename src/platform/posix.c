#include "platform/sanitizer.h"
#include "platform/system.h"

#include <fcntl.h>
#include <locale.h>
#include <pthread.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#ifdef __OPTIMIZE__
enum { STACK_BYTES_PER_LEVEL = IS_SANITIZED ? 12288 : 2560 };
#else
enum { STACK_BYTES_PER_LEVEL = 12288 };
#endif

enum {
    LARGEST_PAGE_BYTES = 1 << 16,
    SHALLOW_STACK_BYTES = 2 << 20,
    DEEP_STACK_BYTES =
        DEEP_STACK_LEVELS * STACK_BYTES_PER_LEVEL / LARGEST_PAGE_BYTES * LARGEST_PAGE_BYTES,
};

double system_seconds(void) {
    struct timespec time = {0};
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

unsigned system_cores(void) {
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
        return (unsigned)CPU_COUNT(&allowed);
    }
#endif
    long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 1 ? (unsigned)online : 1;
}

static size_t peak_memory(void) {
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    return (size_t)usage.ru_maxrss;
#else
    return (size_t)usage.ru_maxrss * 1024;
#endif
}

size_t system_memory_in_use(void) {
    int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0) {
        return peak_memory();
    }
    char fields[128] = {0};
    ssize_t length = read(file, fields, sizeof fields - 1);
    close(file);
    char *resident = NULL;
    (void)strtoull(fields, &resident, 10);
    return length <= 0 ? peak_memory()
                       : (size_t)strtoull(resident, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

void system_prefer_large_pages(void *block, size_t bytes) {
    enum { LARGE_PAGE = 2 << 20 };
#ifdef MADV_HUGEPAGE
    if (bytes >= LARGE_PAGE) {
        size_t before = (uintptr_t)block % (size_t)sysconf(_SC_PAGESIZE);
        (void)madvise((char *)block - before, bytes + before, MADV_HUGEPAGE);
    }
#else
    (void)block;
    (void)bytes;
#endif
}

uint64_t system_entropy(void) {
    uint64_t entropy = 0;
    return getentropy(&entropy, sizeof entropy) == 0 ? entropy : (uint64_t)(system_seconds() * 1e9);
}

void with_c_locale(void (*work)(void *context), void *context) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t former = uselocale(plain);
    work(context);
    uselocale(former);
    if (plain != (locale_t)0) {
        freelocale(plain);
    }
}

static bool start_thread(pthread_t *thread, bool deep, void *(*work)(void *), void *context) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    bool started = pthread_attr_setstacksize(&attributes,
                                             deep ? DEEP_STACK_BYTES : SHALLOW_STACK_BYTES) == 0 &&
                   pthread_create(thread, &attributes, work, context) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

// The host and the deep thread take turns, so that only one of them runs at a time.
struct Host {
    pthread_mutex_t lock;
    pthread_cond_t turn_changed;
    bool has_turn;
    void (*work)(void *, Host *);
    void (*callback)(void *); // NULL once the work is done
    void *work_context, *callback_context;
};

static void give_turn(Host *host, bool to_host) {
    pthread_mutex_lock(&host->lock);
    host->has_turn = to_host;
    pthread_mutex_unlock(&host->lock);
    pthread_cond_signal(&host->turn_changed);
}

static void await_turn(Host *host, bool as_host) {
    pthread_mutex_lock(&host->lock);
    while (host->has_turn != as_host) {
        pthread_cond_wait(&host->turn_changed, &host->lock);
    }
    pthread_mutex_unlock(&host->lock);
}

static void *work_deeply(void *argument) {
    Host *host = argument;
    host->work(host->work_context, host);
    host->callback = NULL;
    give_turn(host, true);
    return NULL;
}

bool with_deep_stack(void (*work)(void *context, Host *host), void *context) {
    Host host = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, .work = work,
                 .work_context = context};
    pthread_t thread;
    if (!start_thread(&thread, true, work_deeply, &host)) {
        return false;
    }
    for (await_turn(&host, true); host.callback != NULL; await_turn(&host, true)) {
        host.callback(host.callback_context);
        give_turn(&host, false);
    }
    pthread_join(thread, NULL);
    return true;
}

void on_host(Host *host, void (*callback)(void *context), void *context) {
    host->callback = callback;
    host->callback_context = context;
    give_turn(host, true);
    await_turn(host, false);
}

typedef struct {
    void (*work)(void *, unsigned);
    void *context;
    unsigned index;
    bool started;
    pthread_t thread;
} WorkerThread;

static void *work_in_thread(void *argument) {
    const WorkerThread *worker = argument;
    worker->work(worker->context, worker->index);
    return NULL;
}

void in_parallel(unsigned workers, bool deep, void (*work)(void *context, unsigned worker),
                 void *context) {
    WorkerThread threads[MOST_WORKERS];
    workers = workers < MOST_WORKERS ? workers : MOST_WORKERS;
    for (unsigned i = 1; i < workers; i++) {
        threads[i] = (WorkerThread){work, context, .index = i};
        threads[i].started = start_thread(&threads[i].thread, deep, work_in_thread, &threads[i]);
    }
    work(context, 0);
    for (unsigned i = 1; i < workers; i++) {
        if (threads[i].started) {
            pthread_join(threads[i].thread, NULL);
        } else {
            work(context, i);
        }
    }
}
