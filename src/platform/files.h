// Reading files and folders, and turning their bytes into UTF-8. An `int` result is 0 or an errno.
#ifndef GAMECALC_PLATFORM_FILES_H
#define GAMECALC_PLATFORM_FILES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// These functions see one more folder, which holds the shipped rules as they were at the build.
#define BUILT_IN_FOLDER "<built-in>"

typedef struct {
    const char *name, *bytes;
    size_t length;
} BuiltInFile;
extern const BuiltInFile BUILT_IN_FILES[]; // the build writes it; a NULL name ends it

// The folder of shipped rule files that was installed with this code, or else BUILT_IN_FOLDER.
enum { LONGEST_PATH = 4096 };
void find_shipped_folder(char folder[LONGEST_PATH]);

typedef enum { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_PIPE, FILE_DEVICE } FileType;

typedef struct {
    FileType type;
    int error; // why it is missing
    uint64_t size, device, inode;
} FileFacts;

// A NULL path is standard input, here and below.
FileFacts file_facts(const char *path);

static inline bool file_is_same(FileFacts a, FileFacts b) {
    return a.type != FILE_MISSING && a.type == b.type && a.device == b.device && a.inode == b.inode;
}

// Returning false stops the giver.
typedef bool ByteSink(void *context, const char *bytes, size_t length);

// While a pipe is silent, `sink` is given no bytes ten times a second, so that it can give up.
int file_read(const char *path, ByteSink *sink, void *context);
// Gives each name in the folder, in no order.
int folder_list(const char *path, ByteSink *sink, void *context);

// Gives as much as is valid in the encoding, which is a name that iconv knows. EINVAL if it is not,
// and EILSEQ for invalid bytes.
int convert_to_utf8(const char *encoding, const char *bytes, size_t length, ByteSink *sink,
                    void *context);

#endif
