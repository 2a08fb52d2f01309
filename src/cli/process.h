// The process as a whole: its memory, and the ways in which it can end early.
#ifndef GAMECALC_CLI_PROCESS_H
#define GAMECALC_CLI_PROCESS_H

#include <stdbool.h>
#include <stdio.h>

#define ERASE_LINE "\r\033[K"

// Call it first.
void prepare_process(void);

// A budget in bytes that stays inside the system's limits on this process; 0 if the library's
// own default does.
size_t memory_allowed(void);

// The library keeps its own time, but cannot inside one long GMP operation, or while -o waits for
// a pipe's reader. This ends the process a little after that many seconds; 0 calls it off.
void set_deadline(double seconds);

// What to tidy if a signal or a lack of memory ends the process. The path is only pointed to.
void remove_at_death(const char *path);
void erase_line_at_death(bool erase);

// Ends the process if there is no memory. Release the block with free().
__attribute__((returns_nonnull)) void *allocate(size_t size);

// A text that is printed into memory. Release the result of text_close with free().
typedef struct {
    FILE *file;
    char *bytes;
    size_t length;
} Text;
__attribute__((returns_nonnull)) FILE *text_open(Text *text);
__attribute__((returns_nonnull)) char *text_close(Text *text);

#endif
