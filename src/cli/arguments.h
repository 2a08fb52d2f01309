// The command line, sorted into a command, options and operands.
#ifndef GAMECALC_CLI_ARGUMENTS_H
#define GAMECALC_CLI_ARGUMENTS_H

#include "cli/commands.h"
#include "cli/terminal.h"

typedef struct {
    const CommandOption *option; // NULL for an operand
    const char *value;           // "true" for a switch
} Argument;

typedef struct {
    const Command *command;
    Argument *items; // in the order given
    size_t count;
} Arguments;

// The value of --lang, or else the locale's name. A fault in the other arguments is told in this
// language, so it is read first. `words` ends in NULL, here and below.
const char *language_asked(char *const *words);

GamecalcStatus read_arguments(Terminal *terminal, char *const *words, Arguments *arguments);
// Refuses an option that the command does not take.
GamecalcStatus check_options(Terminal *terminal, const Arguments *arguments);

// In these, a NULL name stands for the operands.
bool argument_is(const Argument *argument, const char *name);
size_t count_arguments(const Arguments *arguments, const char *name);
const char *last_value(const Arguments *arguments, const char *name); // or NULL

// The command that the word is, or is probably a slip for; or NULL.
const char *nearest_command(const char *word);

#endif
