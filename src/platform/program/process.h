// The program's process as a whole: its memory, its terminal, and the ways in which it can end
// early. The library has none of this.
#ifndef GAMECALC_PLATFORM_PROGRAM_PROCESS_H
#define GAMECALC_PLATFORM_PROGRAM_PROCESS_H

#include <stdbool.h>
#include <stddef.h>

#define ERASE_LINE "\r\033[K"

enum { STANDARD_OUTPUT = 1, STANDARD_ERROR = 2 };

// Call it first.
void process_prepare(void);

// What to say, and with which status to end, when the system has no more memory and at the
// deadline. The texts are only pointed to.
void process_set_last_words(const char *out_of_memory, const char *out_of_time, int status);

// A budget in bytes that stays inside the system's limits on this process; 0 if the library's
// own default does.
size_t process_memory_allowed(void);

// The library keeps its own time, but cannot inside one long GMP operation, or while -o waits for
// a pipe's reader. This ends the process a little after that many seconds; 0 calls it off.
void process_set_deadline(double seconds);

// Whether a line of progress is to be erased if the process ends early.
void process_erase_line_at_end(bool erase);

// Whether it is a terminal that can move its cursor.
bool is_capable_terminal(int descriptor);

#endif
