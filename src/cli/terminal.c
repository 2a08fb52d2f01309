#include "cli/terminal.h"

#include "platform/program/process.h"

#include <stdio.h>
#include <stdlib.h>

enum { SECONDS_BEFORE_PROGRESS = 1 };

static bool show_progress(void *context, const char *activity, double done, double seconds) {
    Terminal *terminal = context;
    if (seconds < SECONDS_BEFORE_PROGRESS || !is_capable_terminal(STANDARD_ERROR)) {
        return true;
    }
    terminal->shows_progress = true;
    process_erase_line_at_end(true);
    Arena arena = {0};
    Phrase progress = done < 0 ? PHRASE(&arena, MSG_CLI_PROGRESS, activity, (int)seconds)
                               : PHRASE(&arena, MSG_CLI_PROGRESS_KNOWN, activity, (int)(done * 100),
                                        (int)seconds);
    (void)fprintf(stderr, ERASE_LINE "%s", phrase_words(&arena, terminal->language, progress));
    arena_free(&arena);
    return true;
}

void terminal_open(Terminal *terminal, Arena *arena, const char *language) {
    *terminal = (Terminal){gamecalc_open(), arena, .language = LANGUAGE_ENGLISH};
    if (gamecalc_set(terminal->session, "lang", language) == GAMECALC_OK) {
        terminal->language = language_named(language);
    }
    process_set_last_words(MSG_CLI_NO_MEMORY->patterns[terminal->language],
                           MSG_CLI_NO_TIME->patterns[terminal->language], GAMECALC_LIMIT);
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
        process_erase_line_at_end(false);
    }
}

GamecalcStatus tell(Terminal *terminal, GamecalcStatus status) {
    erase_progress(terminal);
    const GamecalcMessage *message = gamecalc_messages(terminal->session);
    bool has_colour = message != NULL && terminal_has_colour(terminal, STANDARD_ERROR);
    for (; message != NULL; message = message->next) {
        (void)fputs(has_colour ? message->color_display : message->display, stderr);
    }
    return status;
}

GamecalcStatus complain(Terminal *terminal, GamecalcStatus status, Phrase error, Phrase hint) {
    Arena *arena = terminal->arena;
    gamecalc_fail(terminal->session, phrase_words(arena, terminal->language, error),
                  phrase_exists(hint) ? phrase_words(arena, terminal->language, hint) : NULL);
    return tell(terminal, status);
}
