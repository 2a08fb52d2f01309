// The three parts of gamecalc.h that JavaScript cannot use directly: its two callbacks, and the
// structure of a message.
#include "gamecalc.h"

// imports.js has these.
void page_progress(const char *activity, double done);
void page_bytes(const char *bytes, size_t length);
void page_message(GamecalcLevel level, const char *text, const char *hint, const char *file,
                  size_t line, size_t column, size_t length);

void bridge_watch(GamecalcSession *session);
GamecalcStatus bridge_render(GamecalcSession *session);
void bridge_messages(const GamecalcSession *session);

static bool watch(void *context, const char *activity, double done, double seconds) {
    (void)context, (void)seconds;
    page_progress(activity, done);
    return true; // The page cancels by ending the worker.
}

static bool write_bytes(void *context, const char *bytes, size_t length) {
    (void)context;
    page_bytes(bytes, length);
    return true;
}

void bridge_watch(GamecalcSession *session) {
    gamecalc_watch(session, watch, NULL);
}

GamecalcStatus bridge_render(GamecalcSession *session) {
    return gamecalc_render(session, write_bytes, NULL);
}

void bridge_messages(const GamecalcSession *session) {
    for (const GamecalcMessage *at = gamecalc_messages(session); at != NULL; at = at->next) {
        page_message(at->level, at->text, at->hint, at->file, at->line, at->column, at->length);
    }
}
