// The text of --help.
#ifndef GAMECALC_CLI_HELP_H
#define GAMECALC_CLI_HELP_H

#include "cli/commands.h"

// The shell completions read the commands and options from it.
NEVER_NULL const char *help_text(Arena *arena, Language language, const Command *command);

#endif
