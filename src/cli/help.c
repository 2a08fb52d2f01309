#include "cli/help.h"

enum { NAME_COLUMNS = 26 };

static void print_commands(FILE *file) {
    (void)fputs("\nCommands (each has its own --help):\n", file);
    for (const Command *command = COMMANDS + 1; command < COMMANDS + COMMAND_COUNT; command++) {
        int width = fprintf(file, "  %s %s", command->name, command->operands);
        (void)fprintf(file, "%*s%s\n", NAME_COLUMNS - width, "", command->summary);
    }
}

static void print_option(FILE *file, const Option *option) {
    int width = option->alias == NULL ? fprintf(file, "  %s", option->name)
                                      : fprintf(file, "  %s, %s", option->alias, option->name);
    width += option->value == NULL ? 0 : fprintf(file, " %s", option->value);
    (void)fprintf(file, "%*s%s\n", NAME_COLUMNS - width, "", option->help);
}

// Those that `wanted` takes and `known` does not.
static void print_options(FILE *file, const char *heading, unsigned wanted, unsigned known) {
    (void)fprintf(file, "\n%s:\n", heading);
    for (const Option *option = OPTIONS; option < OPTIONS + OPTION_COUNT; option++) {
        if ((option->commands & wanted) != 0 && (option->commands & known) == 0) {
            print_option(file, option);
        }
    }
}

void print_help(FILE *file, const Command *command) {
    if (command->id == ODDS) {
        (void)fprintf(file, "Usage: gamecalc %s [OPTION]...\n", command->operands);
        (void)fputs("       gamecalc COMMAND ... [OPTION]...\n", file);
    } else {
        (void)fprintf(file, "Usage: gamecalc %s %s%s[OPTION]...\n", command->name,
                      command->operands, command->operands[0] == '\0' ? "" : " ");
    }
    (void)fprintf(file, "\n%s\nExamples:\n%s", command->description, command->examples);
    if (command->id == ODDS) {
        print_commands(file);
    }
    print_options(file, "Options", command->id, 0);
    if (command->id == COMPARE) {
        print_options(file, "With --table", COMPARE_TABLE, COMPARE);
    }
    (void)fputs("\nExit status: 0 done, 1 a fault in a file, 2 wrong usage, 3 a limit reached.\n"
                "`man gamecalc` says more, and sums up the rule language.\n",
                file);
}
