// All that the program says on standard error: messages and progress.
#ifndef GAMECALC_CLI_TERMINAL_H
#define GAMECALC_CLI_TERMINAL_H

#include "base/messages/cli.def"
#include "gamecalc.h"

typedef enum { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER } ColourChoice;

typedef struct {
    GamecalcSession *session;
    Arena *arena; // for all that the program itself allocates
    Language language;
    ColourChoice colour;
    bool shows_progress;
} Terminal;

// Opens a session, whose long calls show their progress. `language` is a name or a locale; one
// that we do not speak means English.
void terminal_open(Terminal *terminal, Arena *arena, const char *language);

bool terminal_has_colour(const Terminal *terminal, int descriptor);

void erase_progress(Terminal *terminal);

// Prints the messages of the session's latest call, and returns that call's status.
GamecalcStatus tell(Terminal *terminal, GamecalcStatus status);

// Prints an error of the program's own, and returns the status. `hint` may be NO_PHRASE.
GamecalcStatus complain(Terminal *terminal, GamecalcStatus status, Phrase error, Phrase hint);
// The same for wrong usage; the error's message and arguments come last.
#define refuse_usage(terminal, hint, ...)                                                          \
    complain(terminal, GAMECALC_USAGE, PHRASE((terminal)->arena, __VA_ARGS__), hint)

#endif
