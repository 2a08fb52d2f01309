#include "cli/output.h"

#include "cli/process.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40, NEW_FILE_MODE = 0666, PERMISSIONS = 0777 };

static const char *last_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash == NULL ? path : slash + 1;
}

const char *format_of_path(const char *path) {
    static const char *const formats[][2] = {
        {".txt", "text"},          {".json", "json"}, {".csv", "csv"}, {".md", "markdown"},
        {".markdown", "markdown"}, {".html", "html"}, {".htm", "html"}};
    const char *extension = strrchr(last_name(path), '.');
    if (extension == NULL) {
        return "text";
    }
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        if (strcasecmp(extension, formats[i][0]) == 0) {
            return formats[i][1];
        }
    }
    return NULL;
}

static char *beside(const char *path, const char *name) {
    Text joined;
    int kept = name[0] == '/' ? 0 : (int)(last_name(path) - path);
    (void)fprintf(text_open(&joined), "%.*s%s", kept, path, name);
    return text_close(&joined);
}

// So that the file is replaced and a link to it is kept, even if the file does not exist yet.
static char *follow_links(const char *path) {
    char *followed = beside("", path);
    for (int i = 0; i < MOST_LINKS; i++) {
        char target[PATH_MAX] = {0};
        if (readlink(followed, target, sizeof target - 1) <= 0) {
            break;
        }
        char *next = beside(followed, target);
        free(followed);
        followed = next;
    }
    return followed;
}

static bool is_same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

static bool is_open_as(const struct stat *file, int descriptor) {
    struct stat other;
    return fstat(descriptor, &other) == 0 && is_same_file(file, &other);
}

static bool is_input(const GamecalcSession *session, const struct stat *file, bool reads_stdin) {
    for (size_t i = 0; gamecalc_input(session, i) != NULL; i++) {
        struct stat input;
        if (stat(gamecalc_input(session, i), &input) == 0 && is_same_file(file, &input)) {
            return true;
        }
    }
    return reads_stdin && is_open_as(file, STDIN_FILENO);
}

// `existing` is NULL for a new file.
static bool open_draft(Output *output, const struct stat *existing) {
    output->destination = follow_links(output->name);
    char *draft = beside(output->destination, ".gamecalc-XXXXXX");
    remove_at_death(draft);
    int descriptor = mkstemp(draft);
    if (descriptor < 0) {
        remove_at_death(NULL);
        free(draft);
        return false;
    }
    output->draft = draft;
    // If standard error was closed, messages must not end up in the file that took its place.
    output->descriptor = fcntl(descriptor, F_DUPFD, STDERR_FILENO + 1);
    close(descriptor);
    mode_t mask = umask(0);
    umask(mask);
    // Either may be refused, as on a memory stick, and the file is still of use.
    if (existing != NULL && fchown(output->descriptor, existing->st_uid, existing->st_gid) != 0) {
        errno = 0;
    }
    fchmod(output->descriptor,
           existing != NULL ? existing->st_mode & PERMISSIONS : NEW_FILE_MODE & ~mask);
    return output->descriptor >= 0;
}

static void note_failure(Output *output) {
    output->error = output->error == 0 ? errno : output->error;
}

GamecalcStatus output_close(Output *output, GamecalcStatus status) {
    if (output->name != NULL && output->descriptor >= 0 && close(output->descriptor) != 0) {
        note_failure(output);
    }
    if (output->draft != NULL) {
        if (status == GAMECALC_OK && output->error == 0 &&
            rename(output->draft, output->destination) != 0) {
            note_failure(output);
        }
        if (status != GAMECALC_OK || output->error != 0) {
            unlink(output->draft);
        }
        remove_at_death(NULL);
    }
    free(output->draft);
    free(output->destination);
    if (output->error == 0) {
        return status;
    }
    const char *reason = output->error == EPIPE ? "the pipe was closed" : strerror(output->error);
    return output->name == NULL
               ? complain(output->terminal, GAMECALC_FAULT, "cannot write the result: %s", reason)
               : complain(output->terminal, GAMECALC_FAULT, "cannot write `%s`: %s", output->name,
                          reason);
}

GamecalcStatus output_open(Terminal *terminal, const char *path, bool reads_stdin, Output *output) {
    *output = (Output){.terminal = terminal, .descriptor = STDOUT_FILENO};
    if (path == NULL || strcmp(path, "-") == 0) {
        return GAMECALC_OK;
    }
    struct stat file;
    bool exists = stat(path, &file) == 0;
    bool is_new = !exists && errno == ENOENT;
    if (exists && S_ISREG(file.st_mode) && is_input(terminal->session, &file, reads_stdin)) {
        return complain(terminal, GAMECALC_USAGE,
                        "-o would overwrite `%s`, which is an input of this run" HINT
                        "give the report another name, such as report.html",
                        path);
    }
    if (exists && is_open_as(&file, STDOUT_FILENO)) {
        return GAMECALC_OK;
    }
    *output = (Output){.terminal = terminal, .name = path, .descriptor = -1};
    bool is_open = false;
    if (is_new) {
        is_open = open_draft(output, NULL);
    } else if (exists && S_ISREG(file.st_mode)) {
        is_open = access(path, W_OK) == 0 && open_draft(output, &file);
    } else {
        output->descriptor = open(path, O_WRONLY | O_NOCTTY);
        is_open = output->descriptor >= 0;
    }
    if (is_open) {
        return GAMECALC_OK;
    }
    note_failure(output);
    return output_close(output, GAMECALC_FAULT);
}

bool output_write(void *context, const char *bytes, size_t length) {
    Output *output = context;
    if (!output->has_begun) {
        output->has_begun = true;
        erase_progress(output->terminal);
        set_deadline(0); // a pager may take as long as it likes
    }
    while (length > 0 && output->error == 0) {
        ssize_t written = write(output->descriptor, bytes, length);
        if (written >= 0) {
            bytes += written;
            length -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = output->descriptor, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            note_failure(output);
        }
    }
    return output->error == 0;
}
