// Opens and reads rule files. A path from `extends` is a stranger's: it is opened only if it is a
// regular file, and nothing of it is quoted unless it holds rules.
#include "syntax/reader/read.h"

#include "base/buffer.h"
#include "syntax/reader/decode.h"
#include "syntax/reader/parse.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool refuse_path(Run *run, Span cause, const char *name, int error) {
    if (error == EISDIR) {
        run_hintf(run, run_errorf(run, cause, "%s is a folder, not a rule file", name),
                  "name one of the files in it");
    } else {
        char reason[128] = "";
        (void)strerror_r(error, reason, sizeof reason);
        run_errorf(run, cause, "cannot read %s: %s", name, reason);
    }
    return false;
}

// Stops just past LIMIT_FILE_BYTES. It waits in short spells, so that a silent pipe cannot outlast
// the time limit.
static bool read_all(Run *run, Span cause, const char *name, int file, Buffer *bytes) {
    enum { PIECE = 1 << 14, SPELL_MILLISECONDS = 100 };
    while (bytes->length <= LIMIT_FILE_BYTES) {
        if (poll(&(struct pollfd){.fd = file, .events = POLLIN}, 1, SPELL_MILLISECONDS) == 0) {
            if (!run_poll(run)) {
                return false;
            }
            continue;
        }
        char piece[PIECE];
        ssize_t size = read(file, piece, sizeof piece);
        if (size == 0) {
            break;
        }
        if (size < 0 && errno != EINTR && errno != EAGAIN) {
            return refuse_path(run, cause, name, errno);
        }
        buffer_add_bytes(bytes, piece, size > 0 ? (size_t)size : 0);
        if (!run_spend(run, PIECE)) {
            return false;
        }
    }
    return true;
}

static bool read_path(Run *run, Span cause, const char *path, Buffer *bytes) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    if (file < 0) {
        return refuse_path(run, cause, path, errno);
    }
    bool done = read_all(run, cause, path, file, bytes);
    close(file);
    return done;
}

Source *source_read(Run *run, Arena *arena, const char *path, const char *encoding) {
    bool piped = strcmp(path, "-") == 0;
    const char *name = piped ? "<stdin>" : path;
    Buffer bytes = {0};
    bool done = piped ? read_all(run, NOWHERE, name, STDIN_FILENO, &bytes)
                      : read_path(run, NOWHERE, path, &bytes);
    Source *source =
        done ? source_decode(run, arena, name, bytes.text, bytes.length, encoding) : NULL;
    buffer_free(&bytes);
    return source;
}

// Merely opening a device can set it going, so this asks by name.
static bool is_worth_opening(Run *run, Span cause, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return refuse_path(run, cause, path, errno);
    }
    if (S_ISDIR(status.st_mode)) {
        return refuse_path(run, cause, path, EISDIR);
    }
    if (!S_ISREG(status.st_mode)) {
        run_errorf(run, cause, "%s is a device or a pipe; `extends` reads only regular files",
                   path);
        return false;
    }
    // The kernel's own files claim to be empty, and reading one may wait or take its data away.
    if (status.st_size == 0) {
        run_errorf(run, cause, "%s is empty, so it is not a rule file", path);
        return false;
    }
    return true;
}

Source *source_read_parent(Run *run, Arena *arena, const char *path, const char *encoding,
                           Span cause) {
    Buffer bytes = {0};
    if (!is_worth_opening(run, cause, path) || !read_path(run, cause, path, &bytes)) {
        buffer_free(&bytes);
        return NULL;
    }
    RunMark mark = run_mark(run);
    Source *source = source_decode(run, arena, path, bytes.text, bytes.length,
                                   is_utf8_text(bytes.text, bytes.length) ? NULL : encoding);
    bool too_large = bytes.length > LIMIT_FILE_BYTES;
    buffer_free(&bytes);
    if (too_large || (source != NULL && looks_like_rules(source))) {
        return source;
    }
    run_rewind(run, mark);
    run_hintf(run, run_errorf(run, cause, "%s is not a rule file", path),
              "if it is meant to be one, `gamecalc check` on it will say what is wrong");
    return NULL;
}
