#include "platform/program/process.h"

#include <gmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum {
    MEGABYTE = 1 << 20,
    UNCOUNTED_BYTES = 200 * MEGABYTE, // of address space: deep stacks and libraries
    ROOMY_BYTES = 1100 * MEGABYTE,    // holds the library's default budget
    LONGEST_DEADLINE = 1 << 30,
};

// A signal handler has no other way to be told.
static const char *_Atomic words_out_of_memory = "", *_Atomic words_out_of_time = "";
static atomic_int last_status = EXIT_FAILURE;
static atomic_bool has_unfinished_line;

static void say(const char *text) {
    ssize_t written = write(STDERR_FILENO, text, strlen(text));
    (void)written; // there is nobody left to tell
}

static _Noreturn void end_with(const char *last_words) {
    say(has_unfinished_line ? ERASE_LINE : "");
    say(last_words);
    _exit(last_status);
}

void process_set_last_words(const char *out_of_memory, const char *out_of_time, int status) {
    words_out_of_memory = out_of_memory;
    words_out_of_time = out_of_time;
    last_status = status;
}

static void *reallocate(void *block, size_t old_size, size_t size) {
    (void)old_size;
    void *resized = realloc(block, size);
    if (resized == NULL) {
        end_with(words_out_of_memory);
    }
    return resized;
}

static void *allocate(size_t size) {
    return reallocate(NULL, 0, size);
}

static void on_signal(int number) {
    if (number == SIGALRM) {
        end_with(words_out_of_time);
    }
    say(has_unfinished_line ? ERASE_LINE : "");
    (void)signal(number, SIG_DFL);
    (void)raise(number);
}

void process_erase_line_at_end(bool erase) {
    static const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    has_unfinished_line = erase;
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        // A signal that is being ignored, as under nohup, stays so.
        struct sigaction action;
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
            (void)signal(endings[i], on_signal);
        }
    }
}

void process_set_deadline(double seconds) {
    if (seconds > 0) {
        (void)signal(SIGALRM, on_signal);
    }
    alarm(seconds > 0 && seconds < LONGEST_DEADLINE ? (unsigned)(seconds + 1.5) : 0);
}

bool is_capable_terminal(int descriptor) {
    const char *kind = getenv("TERM");
    return (kind == NULL || strcmp(kind, "dumb") != 0) && isatty(descriptor);
}

static rlim_t system_limit(__typeof__(RLIMIT_AS) resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 ? limit.rlim_cur : RLIM_INFINITY;
}

static rlim_t memory_limit(void) {
    rlim_t space = system_limit(RLIMIT_AS);
    rlim_t data = system_limit(RLIMIT_DATA);
    return space < data ? space : data;
}

size_t process_memory_allowed(void) {
    rlim_t limit = memory_limit();
    if (limit >= ROOMY_BYTES) {
        return 0;
    }
    // Arrays that grow by doubling reserve more than they use.
    rlim_t budget =
        limit > 2 * (rlim_t)UNCOUNTED_BYTES ? (limit - UNCOUNTED_BYTES) / 10 * 7 : limit / 3;
    return (size_t)(budget / MEGABYTE + 1) * MEGABYTE;
}

void process_prepare(void) {
#ifdef __GLIBC__
    if (memory_limit() != RLIM_INFINITY) {
        mallopt(M_ARENA_MAX, 1); // each further arena sets aside 64 MB of address space
    }
    mallopt(M_TOP_PAD, 4 * MEGABYTE); // a thread's heap would grow a page at a time
#endif
    mp_set_memory_functions(allocate, reallocate, NULL);
    // So that a closed pipe and a limit on file size are errors that can be reported.
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGXFSZ, SIG_IGN);
}
