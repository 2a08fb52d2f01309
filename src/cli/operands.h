// What each command makes of its files, snippets and faces.
#ifndef GAMECALC_CLI_OPERANDS_H
#define GAMECALC_CLI_OPERANDS_H

#include "cli/arguments.h"

// Refuses too few or too many of them, and a first one that is a slip for a command.
GamecalcStatus check_operands(Terminal *terminal, const Arguments *arguments);

// Loads the games into the session, and gives it the throws to judge.
GamecalcStatus load_operands(Terminal *terminal, const Arguments *arguments);

size_t count_stdin_operands(const Arguments *arguments);

#endif
