// All that the program says on standard error: messages and progress.
#ifndef GAMECALC_CLI_TERMINAL_H
#define GAMECALC_CLI_TERMINAL_H

#include "gamecalc.h"

typedef enum { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER } ColourChoice;

typedef struct {
    GamecalcSession *session;
    ColourChoice colour;
    bool shows_progress;
} Terminal;

// Opens a session, whose long calls show their progress.
void terminal_open(Terminal *terminal);

bool terminal_has_colour(const Terminal *terminal, int descriptor);

void erase_progress(Terminal *terminal);

// Prints the messages of the session's latest call, and returns that call's status.
GamecalcStatus tell(Terminal *terminal, GamecalcStatus status);

// Prints an error of the program's own, and returns the status. Any hint follows HINT.
#define HINT "\nhint: "
__attribute__((format(printf, 3, 4))) GamecalcStatus
complain(Terminal *terminal, GamecalcStatus status, const char *format, ...);

#endif
