#include "library/session.h"

#include "base/messages/library.def"
#include "library/messages.h"

#include <stdlib.h>

const char *gamecalc_version(void) {
    return VERSION;
}

GamecalcSession *gamecalc_open(void) {
    GamecalcSession *session = memory_zeroed(1, sizeof *session);
    run_init(&session->fresh_run);
    find_shipped_folder(session->shipped_folder);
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
        run_usage(&session->run, MSG_NO_ANSWER);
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

typedef struct {
    const GamecalcSession *session;
    Message activity;
    double done;
    bool goes_on;
} WatcherCall;

static void call_watcher(void *context) {
    WatcherCall *call = context;
    const GamecalcSession *session = call->session;
    call->goes_on = session->watcher(session->watcher_context,
                                     call->activity->patterns[session->options.report.language],
                                     call->done, run_seconds(&session->run));
}

static bool tell_watcher(void *context, Message activity, double done) {
    WatcherCall call = {context, activity, done, true};
    if (call.session->host != NULL) {
        on_host(call.session->host, call_watcher, &call);
    } else {
        call_watcher(&call);
    }
    return call.goes_on;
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
    run->method = options->method;
    run->keeps_statistics = options->stats;
    run->progress = session->watcher == NULL ? NULL : tell_watcher;
    run->progress_context = session;
}

static GamecalcStatus end_run(GamecalcSession *session, bool succeeded) {
    Run *run = &session->run;
    session->seconds_spent = run_seconds(run);
    session->messages = gather_messages(run, session->options.report.language);
    if (run->status == SEVERITY_WARNING) {
        return succeeded ? GAMECALC_OK : GAMECALC_FAULT;
    }
    return (GamecalcStatus)run->status;
}

typedef struct {
    GamecalcSession *session;
    SessionWork *work;
    const void *argument;
    bool succeeded;
} SessionCall;

static void do_work(void *context) {
    SessionCall *call = context;
    call->succeeded = call->work(call->session, call->argument);
}

static void do_deep_work(void *context, Host *host) {
    GamecalcSession *session = ((SessionCall *)context)->session;
    session->host = host;
    with_c_locale(do_work, context);
    session->host = NULL;
}

GamecalcStatus session_call(GamecalcSession *session, SessionWork *work, const void *argument) {
    SessionCall call = {session, work, argument, false};
    begin_run(session);
    with_c_locale(do_work, &call);
    return end_run(session, call.succeeded);
}

GamecalcStatus session_call_deep(GamecalcSession *session, SessionWork *work,
                                 const void *argument) {
    SessionCall call = {session, work, argument, false};
    begin_run(session);
    if (!with_deep_stack(do_deep_work, &call)) {
        run_limit(&session->run, NOWHERE, MSG_NO_STACK);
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
    Diagnostic *error = run_usage(&session->run, text);
    if (hint != NULL) {
        run_hint(&session->run, error, hint);
    }
    end_run(session, false);
    arena_free(&former);
}

const GamecalcMessage *gamecalc_messages(const GamecalcSession *session) {
    return session->messages;
}
