// A referee's log: who threw what, a throw a line.
#ifndef GAMECALC_ANALYSIS_REFEREE_LOG_H
#define GAMECALC_ANALYSIS_REFEREE_LOG_H

#include "analysis/rule_text.h"
#include "base/run.h"
#include "game/game.h"

typedef struct {
    Span line;
    size_t seat;       // NOT_FOUND for the next
    const Pool *faces; // NULL for a void throw
} LoggedThrow;

typedef struct {
    Texts players; // none if the log names nobody and the game has no `players`
    ARRAY_OF(LoggedThrow) throws;
} RefereeLog;

// False, having pointed at each line at fault. The game has a throw.
bool read_referee_log(Run *run, Arena *arena, const Game *game, const Source *source,
                      RefereeLog *log);

#endif
