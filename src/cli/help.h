// The text of --help.
#ifndef GAMECALC_CLI_HELP_H
#define GAMECALC_CLI_HELP_H

#include "cli/commands.h"

#include <stdio.h>

// The shell completions read the commands and options from it.
void print_help(FILE *file, const Command *command);

#endif
