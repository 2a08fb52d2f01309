// Where the result goes. A stream gets it piece by piece, and a file only once it is whole.
#ifndef GAMECALC_CLI_OUTPUT_H
#define GAMECALC_CLI_OUTPUT_H

#include "cli/terminal.h"

typedef struct {
    Terminal *terminal;
    const char *path; // NULL for standard output
    int stream;       // NO_STREAM for a file
    Buffer pending;   // of a file
    int error;        // the errno of the first failure, or 0
} Output;

// A NULL path or "-" is standard output. It refuses any file that the session has read.
GamecalcStatus output_open(Terminal *terminal, const char *path, bool reads_stdin, Output *output);
GamecalcWriter output_write;
// Call it after a successful open. It leaves a file alone unless `status` is GAMECALC_OK.
GamecalcStatus output_close(Output *output, GamecalcStatus status);

// The format that the path's extension stands for, or NULL if it is an unknown one.
const char *format_of_path(const char *path);

#endif
