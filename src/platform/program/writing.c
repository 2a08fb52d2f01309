#include "platform/program/writing.h"

#include "platform/files.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { NEW_FILE_MODE = 0666 };

typedef struct {
    FileFacts file;
    int descriptor;
} DescriptorSearch;

static bool try_descriptor(void *context, const char *name, size_t length) {
    DescriptorSearch *search = context;
    char path[LONGEST_PATH];
    (void)snprintf(path, sizeof path, "/dev/fd/%.*s", (int)length, name);
    int descriptor = (int)strtol(name, NULL, 10);
    if (name[0] != '.' && file_is_same(file_facts(path), search->file) &&
        (fcntl(descriptor, F_GETFL) & O_ACCMODE) != O_RDONLY) {
        search->descriptor = descriptor;
    }
    return search->descriptor == NO_STREAM;
}

// A descriptor by which this process already writes the file. Writing the file in any other way
// would destroy what has gone, or will go, through that descriptor.
static int descriptor_writing(FileFacts file) {
    DescriptorSearch search = {file, NO_STREAM};
    folder_list("/dev/fd", try_descriptor, &search);
    return search.descriptor;
}

// The file itself, and not a link that led to it.
static void remove_file(const char *path) {
    char *real = realpath(path, NULL);
    if (real != NULL) {
        unlink(real);
    }
    free(real);
}

int open_destination(const char *path, int *stream) {
    FileFacts file = file_facts(path);
    *stream = descriptor_writing(file);
    if (*stream != NO_STREAM) {
        return 0;
    }
    int opened = open(path, O_WRONLY | O_CREAT | O_NOCTTY, NEW_FILE_MODE);
    if (opened < 0) {
        return errno;
    }
    if (file.type == FILE_MISSING) {
        remove_file(path);
    } else if (file.type != FILE_REGULAR) {
        // If standard error was closed, messages must not go to the stream that took its place.
        *stream = fcntl(opened, F_DUPFD, STDERR_FILENO + 1);
    }
    return close(opened) == 0 ? 0 : errno;
}

int write_to_stream(int descriptor, const char *bytes, size_t length) {
    while (length > 0) {
        ssize_t written = write(descriptor, bytes, length);
        if (written >= 0) {
            bytes += written;
            length -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

static int write_part(int file, const char *bytes, size_t start, size_t end) {
    return lseek(file, (off_t)start, SEEK_SET) < 0
               ? errno
               : write_to_stream(file, bytes + start, end - start);
}

// The part that needs new room goes first, since it alone can be taken back.
static int overwrite(int file, size_t old_length, const char *bytes, size_t length) {
    size_t tail = old_length < length ? old_length : length - (length > 0);
    int error = write_part(file, bytes, tail, length);
    if (error != 0) {
        return ftruncate(file, (off_t)old_length) == 0 ? error : errno;
    }
    error = write_part(file, bytes, 0, tail);
    if (error != 0) {
        return error;
    }
    // A file system that cannot sync says EINVAL.
    return ftruncate(file, (off_t)length) == 0 && (fsync(file) == 0 || errno == EINVAL) ? 0 : errno;
}

int write_whole_file(const char *path, const char *bytes, size_t length) {
    sigset_t all;
    sigset_t former;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &former);
    FileFacts old = file_facts(path);
    int file = open(path, O_WRONLY | O_CREAT | O_NOCTTY, NEW_FILE_MODE);
    int error = file < 0 ? errno : overwrite(file, old.size, bytes, length);
    if (file >= 0 && close(file) != 0 && error == 0) {
        error = errno;
    }
    if (error != 0 && file >= 0 && old.type == FILE_MISSING) {
        remove_file(path);
    }
    pthread_sigmask(SIG_SETMASK, &former, NULL);
    return error;
}
