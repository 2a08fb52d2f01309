#include "cli/operands.h"

#include "cli/process.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// NULL past the last.
static const char *operand(const Arguments *arguments, size_t index) {
    for (size_t i = 0; i < arguments->count; i++) {
        if (argument_is(&arguments->items[i], NULL) && index-- == 0) {
            return arguments->items[i].value;
        }
    }
    return NULL;
}

size_t count_stdin_operands(const Arguments *arguments) {
    size_t count = 0;
    for (size_t i = 0; i < arguments->count; i++) {
        const Argument *argument = &arguments->items[i];
        count += argument_is(argument, NULL) && strcmp(argument->value, "-") == 0;
    }
    return count;
}

static bool names_a_game(const char *word) {
    if (strcmp(word, "-") == 0 || access(word, F_OK) == 0) {
        return true;
    }
    GamecalcSession *trial = gamecalc_open();
    bool is_shipped = gamecalc_load_file(trial, word) == GAMECALC_OK;
    gamecalc_close(trial);
    return is_shipped;
}

static bool looks_like_dice(const char *word) {
    const char *letter = word + strspn(word, "0123456789");
    return (letter[0] == 'd' || letter[0] == 'D') && letter[1] >= '1' && letter[1] <= '9' &&
           strstr(word, ".rules") == NULL;
}

// A first word that is no game may have been meant as a command, or as dice.
static GamecalcStatus check_first_word(Terminal *terminal, const Arguments *arguments) {
    const char *word = operand(arguments, 0);
    const char *nearest = strpbrk(word, "./") == NULL ? nearest_command(word) : NULL;
    nearest = strcmp(word, "version") == 0 ? "--version" : nearest;
    bool is_odds = strcmp(word, COMMANDS[0].name) == 0;
    if ((nearest == NULL && !is_odds && !looks_like_dice(word)) || names_a_game(word)) {
        return GAMECALC_OK;
    }
    if (nearest != NULL) {
        return complain(terminal, GAMECALC_USAGE,
                        "`%s` is neither a command nor a rule file" HINT "did you mean `%s`?", word,
                        nearest);
    }
    return is_odds ? complain(terminal, GAMECALC_USAGE,
                              "the odds need no command" HINT "for example: gamecalc bobing")
                   : complain(terminal, GAMECALC_FAULT,
                              "there is no file `%s`" HINT "for dice, write: gamecalc -e '%s'",
                              word, word);
}

static GamecalcStatus refuse_extra(Terminal *terminal, const Arguments *arguments) {
    const char *first = operand(arguments, 0);
    const char *extra = operand(arguments, 1);
    const char *command = nearest_command(extra);
    if (arguments->command->id != ODDS) {
        return complain(terminal, GAMECALC_USAGE, "`%s` takes one game, so `%s` is one too many",
                        arguments->command->name, extra);
    }
    if (command != NULL && strcmp(command, extra) == 0) {
        return complain(terminal, GAMECALC_USAGE,
                        "the command comes before the file" HINT "gamecalc %s %s", command, first);
    }
    return complain(terminal, GAMECALC_USAGE,
                    "the odds are of one game, so `%s` is one too many" HINT "%s", extra,
                    count_arguments(arguments, "-e") > 0
                        ? "put quotes around the whole TEXT of -e"
                        : "`gamecalc compare` takes several; a name with spaces needs quotes");
}

static GamecalcStatus refuse_missing(Terminal *terminal, const Command *command,
                                     const char *wanted) {
    const char *example = command->examples + strspn(command->examples, " ");
    return complain(terminal, GAMECALC_USAGE,
                    "`%s` needs %s" HINT "for example: %.*s\n`gamecalc %s%s--help` says more",
                    command->id == ODDS ? "gamecalc" : command->name, wanted,
                    (int)strcspn(example, "\n"), example, command->id == ODDS ? "" : command->name,
                    command->id == ODDS ? "" : " ");
}

GamecalcStatus check_operands(Terminal *terminal, const Arguments *arguments) {
    const Command *command = arguments->command;
    size_t operands = count_arguments(arguments, NULL);
    size_t games = operands + count_arguments(arguments, "-e");
    size_t variations = count_arguments(arguments, "--vary");
    if (command->id == LIST) {
        return operands == 0 ? GAMECALC_OK
                             : complain(terminal, GAMECALC_USAGE, "`list` takes no file");
    }
    if (command->id == COMPARE && (games == 0 || games + variations == 1)) {
        return refuse_missing(terminal, command, "two games or more, or one and --vary");
    }
    if (games == 0) {
        return refuse_missing(terminal, command, "a rule file, or -e TEXT");
    }
    if (variations > 1) {
        return complain(terminal, GAMECALC_USAGE,
                        "--vary can be given only once" HINT "fix the other `let` with --set");
    }
    if (command->id != JUDGE && count_stdin_operands(arguments) > 1) {
        return complain(terminal, GAMECALC_USAGE, "standard input can be read only once");
    }
    GamecalcStatus status =
        command->id == ODDS && operands > 0 ? check_first_word(terminal, arguments) : GAMECALC_OK;
    if (status == GAMECALC_OK && operands > 1 && (command->id & (COMPARE | CHECK | JUDGE)) == 0) {
        return refuse_extra(terminal, arguments);
    }
    return status;
}

// Faces after --against go on with that throw, unless none came before it.
static GamecalcStatus set_throws(Terminal *terminal, const Arguments *arguments, size_t files) {
    Text faces;
    Text against;
    text_open(&faces);
    text_open(&against);
    FILE *current = faces.file;
    for (size_t i = 0; i < arguments->count; i++) {
        const Argument *argument = &arguments->items[i];
        if (argument_is(argument, "--against")) {
            (void)fputs(argument->value, against.file);
            current = ftell(faces.file) > 0 ? against.file : faces.file;
        } else if (argument_is(argument, NULL) && files > 0) {
            files--;
        } else if (argument_is(argument, NULL)) {
            (void)fprintf(current, "%s%s", ftell(current) > 0 ? " " : "", argument->value);
        }
    }
    size_t rivals = count_arguments(arguments, "--against");
    gamecalc_set(terminal->session, "faces", text_close(&faces));
    text_close(&against);
    gamecalc_set(terminal->session, "against", rivals > 0 ? against.bytes : NULL);
    free(faces.bytes);
    free(against.bytes);
    if (rivals > 1) {
        return complain(terminal, GAMECALC_USAGE, "--against can be given only once");
    }
    return faces.length > 0 ? GAMECALC_OK
                            : refuse_missing(terminal, arguments->command, "the faces of a throw");
}

// Goes on after a fault, so that one run shows those of every file.
static GamecalcStatus load_each(Terminal *terminal, const Arguments *arguments, size_t files,
                                bool snippets_are_games) {
    GamecalcStatus first_failure = GAMECALC_OK;
    for (size_t i = 0; i < arguments->count; i++) {
        const Argument *argument = &arguments->items[i];
        GamecalcStatus status = GAMECALC_OK;
        if (argument_is(argument, NULL) && files > 0) {
            files--;
            status = tell(terminal, gamecalc_load_file(terminal->session, argument->value));
        } else if (argument_is(argument, "-e") && snippets_are_games) {
            status = tell(terminal, gamecalc_load_text(terminal->session, argument->value));
        }
        first_failure = first_failure == GAMECALC_OK ? status : first_failure;
        if (status != GAMECALC_OK && status != GAMECALC_FAULT) {
            break;
        }
    }
    return first_failure;
}

GamecalcStatus load_operands(Terminal *terminal, const Arguments *arguments) {
    size_t files = count_arguments(arguments, NULL);
    if (arguments->command->id == COMPARE) {
        return load_each(terminal, arguments, files, true);
    }
    if (arguments->command->id == JUDGE) {
        files = files > 0 &&
                (count_arguments(arguments, "-e") == 0 || names_a_game(operand(arguments, 0)));
        if (set_throws(terminal, arguments, files) != GAMECALC_OK) {
            return GAMECALC_USAGE;
        }
    }
    const char *first_snippet = NULL; // without a file, it is the game
    for (size_t i = 0; i < arguments->count; i++) {
        const Argument *argument = &arguments->items[i];
        if (argument_is(argument, "-e") && files == 0 && first_snippet == NULL) {
            first_snippet = argument->value;
        } else if (argument_is(argument, "-e")) {
            gamecalc_set(terminal->session, "edit", argument->value);
        }
    }
    return first_snippet == NULL
               ? load_each(terminal, arguments, files, false)
               : tell(terminal, gamecalc_load_text(terminal->session, first_snippet));
}
