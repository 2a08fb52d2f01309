// Writing the program's result. An `int` result is 0 or an errno, unless it is a descriptor.
#ifndef GAMECALC_PLATFORM_PROGRAM_WRITING_H
#define GAMECALC_PLATFORM_PROGRAM_WRITING_H

#include <stddef.h>

enum { NO_STREAM = -1 };

// Finds out whether the path can be written, and changes nothing. Where it names a stream (a pipe,
// a device, or a descriptor that is open already, as /dev/stderr does), `stream` is set to a
// descriptor for write_to_stream. Else that is NO_STREAM, and the path is for write_whole_file.
int open_destination(const char *path, int *stream);

int write_to_stream(int descriptor, const char *bytes, size_t length);

// Makes these the file's bytes, on the disk. It writes in place, which keeps the file's owner,
// group, permissions and links. A full disk leaves the file as it was, and a signal has to wait.
int write_whole_file(const char *path, const char *bytes, size_t length);

#endif
