#include "cli/terminal.h"

#include "cli/process.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SECONDS_BEFORE_PROGRESS = 1 };

static bool is_capable_terminal(int descriptor) {
    const char *kind = getenv("TERM");
    return (kind == NULL || strcmp(kind, "dumb") != 0) && isatty(descriptor);
}

static bool show_progress(void *context, const char *activity, double done, double seconds) {
    Terminal *terminal = context;
    if (seconds < SECONDS_BEFORE_PROGRESS || !is_capable_terminal(STDERR_FILENO)) {
        return true;
    }
    terminal->shows_progress = true;
    erase_line_at_death(true);
    if (done < 0) {
        (void)fprintf(stderr, ERASE_LINE "%s (%.0f s)", activity, seconds);
    } else {
        (void)fprintf(stderr, ERASE_LINE "%s: %d%% (%.0f s)", activity, (int)(done * 100), seconds);
    }
    return true;
}

void terminal_open(Terminal *terminal) {
    *terminal = (Terminal){.session = gamecalc_open()};
    gamecalc_watch(terminal->session, show_progress, terminal);
}

bool terminal_has_colour(const Terminal *terminal, int descriptor) {
    if (terminal->colour != COLOUR_AUTO) {
        return terminal->colour == COLOUR_ALWAYS;
    }
    const char *refusal = getenv("NO_COLOR");
    return (refusal == NULL || refusal[0] == '\0') && is_capable_terminal(descriptor);
}

void erase_progress(Terminal *terminal) {
    if (terminal->shows_progress) {
        (void)fputs(ERASE_LINE, stderr);
        terminal->shows_progress = false;
        erase_line_at_death(false);
    }
}

GamecalcStatus tell(Terminal *terminal, GamecalcStatus status) {
    erase_progress(terminal);
    const GamecalcMessage *message = gamecalc_messages(terminal->session);
    bool has_colour = message != NULL && terminal_has_colour(terminal, STDERR_FILENO);
    for (; message != NULL; message = message->next) {
        (void)fputs(has_colour ? message->color_display : message->display, stderr);
    }
    return status;
}

GamecalcStatus complain(Terminal *terminal, GamecalcStatus status, const char *format, ...) {
    Text text;
    va_list rest;
    va_start(rest, format);
    (void)vfprintf(text_open(&text), format, rest);
    va_end(rest);
    char *message = text_close(&text);
    char *hint = strstr(message, HINT);
    if (hint != NULL) {
        *hint = '\0';
        hint += strlen(HINT);
    }
    gamecalc_fail(terminal->session, message, hint);
    free(message);
    return tell(terminal, status);
}
