// Where the result goes. A file is written under another name and then renamed, so that it is
// either whole or untouched.
#ifndef GAMECALC_CLI_OUTPUT_H
#define GAMECALC_CLI_OUTPUT_H

#include "cli/terminal.h"

typedef struct {
    const char *name; // as the user gave it; NULL for standard output
    int descriptor;
    char *draft, *destination; // NULL for what is written in place: a stream or a device
} Output;

// A NULL path or "-" is standard output. It refuses any file that the session has read. Call
// output_finish or output_abandon after a success.
GamecalcStatus output_open(Terminal *terminal, const char *path, bool reads_stdin, Output *output);
GamecalcStatus output_finish(Terminal *terminal, Output *output, const char *bytes, size_t length);
void output_abandon(Output *output);

// The format that the path's extension stands for, or NULL if it is an unknown one.
const char *format_of_path(const char *path);

#endif
