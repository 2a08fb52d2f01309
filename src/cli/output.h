// Where the result goes. A file is written under another name and then renamed, so that it is
// either whole or untouched.
#ifndef GAMECALC_CLI_OUTPUT_H
#define GAMECALC_CLI_OUTPUT_H

#include "cli/terminal.h"

typedef struct {
    Terminal *terminal;
    const char *name; // as the user gave it; NULL for standard output
    int descriptor;
    char *draft, *destination; // NULL for what is written in place: a stream or a device
    bool has_begun;
    int error; // the errno of the first failure, or 0
} Output;

// A NULL path or "-" is standard output. It refuses any file that the session has read.
GamecalcStatus output_open(Terminal *terminal, const char *path, bool reads_stdin, Output *output);
GamecalcWriter output_write;
// Call it after a successful open. Keeps the file if `status` is GAMECALC_OK and all was written.
GamecalcStatus output_close(Output *output, GamecalcStatus status);

// The format that the path's extension stands for, or NULL if it is an unknown one.
const char *format_of_path(const char *path);

#endif
