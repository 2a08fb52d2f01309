#include "library/session.h"

#include "library/installation.h"
#include "library/messages.h"
#include "platform/threads.h"

#include <locale.h>
#include <stdlib.h>

typedef struct {
    GamecalcSession *session;
    SessionWork *work;
    const void *argument;
    bool succeeded;
} Call;

GamecalcSession *gamecalc_open(void) {
    GamecalcSession *session = memory_zeroed(1, sizeof *session);
    run_init(&session->fresh_run);
    session->shipped_folder = find_shipped_folder(&session->arena);
    return session;
}

void session_forget_answer(GamecalcSession *session) {
    if (session->report != NULL) {
        report_free(session->report);
    }
    session->report = NULL;
    session->values = NULL;
}

bool session_has_answer(GamecalcSession *session) {
    if (session->report == NULL) {
        run_usagef(&session->run, "no question has been answered");
    }
    return session->report != NULL;
}

void gamecalc_close(GamecalcSession *session) {
    if (session != NULL) {
        session_forget_answer(session);
        run_free(&session->run);
        arena_free(&session->arena);
        free(session);
    }
}

void gamecalc_watch(GamecalcSession *session, GamecalcWatcher *watcher, void *context) {
    session->watcher = watcher;
    session->watcher_context = context;
}

static bool tell_watcher(void *context, Message activity, double done) {
    const GamecalcSession *session = context;
    return session->watcher(session->watcher_context, activity->patterns[LANGUAGE_ENGLISH], done,
                            run_seconds(&session->run));
}

void session_start_clock(GamecalcSession *session) {
    session->seconds_spent = session->has_asked ? 0 : session->seconds_spent;
    session->has_asked = false;
}

static void begin_run(GamecalcSession *session) {
    const SessionOptions *options = &session->options;
    Run *run = &session->run;
    run_free(run);
    *run = session->fresh_run;
    run->started += run_seconds(run) - session->seconds_spent;
    run->last_progress = session->seconds_spent;
    run->max_seconds = options->max_seconds > 0 ? options->max_seconds : run->max_seconds;
    run->max_memory = options->max_memory > 0 ? (size_t)options->max_memory : run->max_memory;
    run->threads = options->threads > 0 ? (unsigned)options->threads : run->threads;
    run->enumerate_only = options->enumerate_only;
    run->keeps_statistics = options->stats;
    run->progress = session->watcher == NULL ? NULL : tell_watcher;
    run->progress_context = session;
}

static GamecalcStatus end_run(GamecalcSession *session, bool succeeded) {
    Run *run = &session->run;
    session->seconds_spent = run_seconds(run);
    session->messages = gather_messages(run, session->options.stats);
    if (run->status == SEVERITY_WARNING) {
        return succeeded ? GAMECALC_OK : GAMECALC_FAULT;
    }
    return (GamecalcStatus)run->status;
}

// The host's locale must not put a comma in a number of the JSON.
static void work_in_c_locale(void *context) {
    Call *call = context;
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t former = uselocale(plain);
    call->succeeded = call->work(call->session, call->argument);
    uselocale(former);
    if (plain != (locale_t)0) {
        freelocale(plain);
    }
}

GamecalcStatus session_call(GamecalcSession *session, SessionWork *work, const void *argument) {
    Call call = {session, work, argument, false};
    begin_run(session);
    if (!with_deep_stack(work_in_c_locale, &call)) {
        run_limitf(&session->run, NOWHERE, "the system's limit on memory leaves no room to work");
    }
    return end_run(session, call.succeeded);
}

GamecalcStatus gamecalc_set(GamecalcSession *session, const char *option, const char *value) {
    begin_run(session);
    return end_run(session,
                   options_set(&session->run, &session->arena, &session->options, option, value));
}

void gamecalc_fail(GamecalcSession *session, const char *text, const char *hint) {
    Arena former = session->run.arena; // the texts may be those of its messages
    session->run.arena = (Arena){0};
    begin_run(session);
    Diagnostic *error = run_usagef(&session->run, "%s", text);
    if (hint != NULL) {
        run_hintf(&session->run, error, "%s", hint);
    }
    end_run(session, false);
    arena_free(&former);
}

const GamecalcMessage *gamecalc_messages(const GamecalcSession *session) {
    return session->messages;
}
