#include "platform/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <iconv.h>
#include <poll.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PIECE_BYTES = 1 << 14, SILENCE_MILLISECONDS = 100 };

static const BuiltInFile *find_built_in(const char *path) {
    size_t length = strlen(BUILT_IN_FOLDER "/");
    if (path != NULL && strncmp(path, BUILT_IN_FOLDER "/", length) == 0) {
        for (const BuiltInFile *file = BUILT_IN_FILES; file->name != NULL; file++) {
            if (strcmp(path + length, file->name) == 0) {
                return file;
            }
        }
    }
    return NULL;
}

FileFacts file_facts(const char *path) {
    const BuiltInFile *built_in = find_built_in(path);
    if (built_in != NULL) {
        return (FileFacts){FILE_REGULAR, 0, built_in->length, UINT64_MAX, (uintptr_t)built_in};
    }
    struct stat status;
    if ((path == NULL ? fstat(STDIN_FILENO, &status) : stat(path, &status)) != 0) {
        return (FileFacts){FILE_MISSING, .error = errno};
    }
    FileType type = S_ISREG(status.st_mode)    ? FILE_REGULAR
                    : S_ISDIR(status.st_mode)  ? FILE_FOLDER
                    : S_ISFIFO(status.st_mode) ? FILE_PIPE
                                               : FILE_DEVICE;
    return (FileFacts){type, 0, (uint64_t)status.st_size, (uint64_t)status.st_dev, status.st_ino};
}

static int read_to_end(int file, ByteSink *sink, void *context) {
    char piece[PIECE_BYTES];
    ssize_t size = 0;
    do {
        size = 0;
        if (poll(&(struct pollfd){.fd = file, .events = POLLIN}, 1, SILENCE_MILLISECONDS) != 0) {
            size = read(file, piece, sizeof piece);
            if (size == 0 || (size < 0 && errno != EINTR && errno != EAGAIN)) {
                return size == 0 ? 0 : errno;
            }
        }
    } while (sink(context, piece, size > 0 ? (size_t)size : 0));
    return 0;
}

int file_read(const char *path, ByteSink *sink, void *context) {
    const BuiltInFile *built_in = find_built_in(path);
    if (built_in != NULL) {
        sink(context, built_in->bytes, built_in->length);
        return 0;
    }
    if (path == NULL) {
        return read_to_end(STDIN_FILENO, sink, context);
    }
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    if (file < 0) {
        return errno;
    }
    int error = read_to_end(file, sink, context);
    close(file);
    return error;
}

int folder_list(const char *path, ByteSink *sink, void *context) {
    if (strcmp(path, BUILT_IN_FOLDER) == 0) {
        const BuiltInFile *file = BUILT_IN_FILES;
        while (file->name != NULL && sink(context, file->name, strlen(file->name))) {
            file++;
        }
        return 0;
    }
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return errno;
    }
    const struct dirent *entry = readdir(folder);
    while (entry != NULL && sink(context, entry->d_name, strlen(entry->d_name))) {
        entry = readdir(folder);
    }
    closedir(folder);
    return 0;
}

int convert_to_utf8(const char *encoding, const char *bytes, size_t length, ByteSink *sink,
                    void *context) {
    // After a slash, iconv would take orders to drop what it cannot read.
    if (*encoding == '\0' || strchr(encoding, '/') != NULL) {
        return EINVAL;
    }
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        return EINVAL;
    }
    char *from = (char *)bytes;
    bool valid = true;
    // A last round with no input flushes a letter that was held back for its accents.
    for (bool flushed = false; valid && !flushed;) {
        char piece[PIECE_BYTES];
        char *to = piece;
        size_t room = sizeof piece;
        flushed = length == 0;
        valid = iconv(converter, flushed ? NULL : &from, &length, &to, &room) != (size_t)-1 ||
                errno == E2BIG;
        flushed |= !sink(context, piece, (size_t)(to - piece));
    }
    iconv_close(converter);
    return valid ? 0 : EILSEQ;
}
