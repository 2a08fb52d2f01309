// What lies behind the public handle, and the frame around each call that can fail.
#ifndef GAMECALC_LIBRARY_SESSION_H
#define GAMECALC_LIBRARY_SESSION_H

#include "gamecalc.h"
#include "library/options.h"
#include "platform/files.h"
#include "platform/system.h"

struct GamecalcSession {
    Arena arena; // the options' texts and the games
    SessionOptions options;
    char shipped_folder[LONGEST_PATH];
    ARRAY_OF(const Game *) games;
    ARRAY_OF(const char *) inputs;

    Run fresh_run; // as it was when the session opened
    Run run;       // of the latest call
    const GamecalcMessage *messages;
    double seconds_spent; // of the time limit
    bool has_asked;       // so that the next load or question starts the clock afresh
    GamecalcWatcher *watcher;
    void *watcher_context;
    Host *host; // during a deep call: where the watcher must run

    Report *report;              // the answer, or NULL
    const GamecalcValue *values; // the same, once they are asked for
};

// False, having reported why, for a failure.
typedef bool SessionWork(GamecalcSession *session, const void *argument);

// Does the work with a new run and in the C locale, and gathers its messages.
GamecalcStatus session_call(GamecalcSession *session, SessionWork *work, const void *argument);
// The same on a deep stack, for work that recurses through a game.
GamecalcStatus session_call_deep(GamecalcSession *session, SessionWork *work, const void *argument);

// Call it before a load or a question.
void session_start_clock(GamecalcSession *session);
void session_forget_answer(GamecalcSession *session);
// False, having reported it, if there is none.
bool session_has_answer(GamecalcSession *session);

#endif
