#include "analysis/referee/log.h"

#include "analysis/judge/typed_throw.h"
#include "analysis/judge/verdict.h"
#include "base/messages/evening.def"
#include "base/spelling.h"
#include "base/suggest.h"
#include "syntax/typing.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS_MENDED = 20 };

static const char GAPS[] = " \t,:";
static const char DIGITS[] = "0123456789";

typedef struct {
    Run *run;
    Arena *arena;
    const Game *game;
    const PossibleFaces *faces;
    RefereeLog *log;
    Map seats;     // by name
    Arena scratch; // for one line
    bool is_declared;
    bool has_lapped; // some name has come round again
} LogReader;

static const char *skip_gaps(const char *text) {
    return text + strspn(text, GAPS);
}

static size_t add_player(LogReader *reader, const char *name) {
    size_t seat = reader->log->players.count;
    map_put(&reader->seats, reader->arena, name, arena_copy(reader->arena, &seat, sizeof seat));
    ARRAY_PUSH(reader->arena, &reader->log->players, name);
    return seat;
}

static void read_players(LogReader *reader, Span line, const char *names) {
    if (reader->is_declared || reader->log->throws.count > 0) {
        run_report(reader->run, SEVERITY_USAGE, line, MSG_REFEREE_PLAYERS_FIRST);
        return;
    }
    for (names = skip_gaps(names); *names != '\0';
         names = skip_gaps(names + strcspn(names, GAPS))) {
        const char *name = arena_slice(reader->arena, names, strcspn(names, GAPS));
        if (map_get(&reader->seats, name) != NULL) {
            run_report(reader->run, SEVERITY_USAGE, line, MSG_REFEREE_NAME_TWICE, name);
        }
        add_player(reader, name);
    }
    reader->is_declared = reader->log->players.count > 0;
    if (!reader->is_declared) {
        run_report(reader->run, SEVERITY_USAGE, line, MSG_REFEREE_NO_NAMES);
    }
}

static void warn_of_newcomer(LogReader *reader, Span line, const char *name) {
    const Texts *players = &reader->log->players;
    Suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < players->count; i++) {
        suggest(&suggestion, players->items[i]);
    }
    Diagnostic *warning = run_warning(reader->run, line, MSG_REFEREE_NEWCOMER, name);
    if (suggestion.best != NULL) {
        run_hint(reader->run, warning, did_you_mean(reader->arena, &suggestion));
    }
    run_hint(reader->run, warning, MSG_REFEREE_DECLARE);
}

static size_t find_seat(LogReader *reader, Span line, const char *name) {
    const size_t *seat = map_get(&reader->seats, name);
    if (seat != NULL) {
        reader->has_lapped = true;
        return *seat;
    }
    if (!reader->is_declared) {
        if (reader->has_lapped && name[strspn(name, DIGITS)] != '\0' &&
            reader->run->diagnostics.count < LIMIT_WARNINGS) {
            warn_of_newcomer(reader, line, name);
        }
        return add_player(reader, name);
    }
    Diagnostic *error = run_report(reader->run, SEVERITY_USAGE, line, MSG_REFEREE_UNKNOWN, name);
    run_hint(reader->run, error, MSG_REFEREE_PLAYERS_ARE,
             some_names(reader->arena, &reader->log->players));
    return NOT_FOUND;
}

static bool is_void(const char *text) {
    return *text == '-' && text[strspn(text, "- \t")] == '\0';
}

// The length of the name that opens the line, or 0. A face is a name only before a colon, so that
// a throw with a die too many is never taken for somebody's.
static size_t name_length(LogReader *reader, const char *text) {
    size_t length = strcspn(text, GAPS);
    const char *word = arena_slice(reader->arena, text, length);
    if (text[length + strspn(text + length, " ")] == ':' && *text != '(') {
        return length;
    }
    if (is_void(text) || strchr(DIGITS, *text) != NULL ||
        opens_throw(reader->run, reader->arena, reader->faces, text)) {
        return 0;
    }
    // A phone's keyboard makes it easy to leave out the space, as in 张三444456.
    bool stands_alone = *skip_gaps(text + length) == '\0' && map_get(&reader->seats, word) == NULL;
    return stands_alone ? strcspn(word, DIGITS) : length;
}

static bool is_throw(const LogReader *reader, const char *faces) {
    RunMark mark = run_mark(reader->run);
    bool is = read_throw(reader->run, reader->arena, reader->game->throw, reader->faces, faces);
    run_rewind(reader->run, mark);
    return is;
}

static const char *next_word(const char *text) {
    return skip_gaps(text + strcspn(text, GAPS));
}

// The faces with spaces for stray marks, and a `#` before a remark; NULL unless that is a throw.
static const char *mended_faces(const LogReader *reader, const char *faces) {
    Arena *arena = reader->arena;
    Buffer spaced = {0};
    for (const char *at = faces; *at != '\0'; at++) {
        // A `-` that opens a word may be a sign.
        bool is_mark = strchr("./+;!", *at) != NULL ||
                       (*at == '-' && at > faces && strchr(GAPS, at[-1]) == NULL);
        buffer_add_bytes(&spaced, is_mark ? " " : at, !is_mark || at[1] != '\0');
    }
    const char *text = buffer_finish(&spaced, arena);
    const char *rest = text;
    for (int words = 0; *rest != '\0' && words < MOST_WORDS_MENDED; words++) {
        rest = next_word(rest);
        const char *kept = arena_slice(arena, text, (size_t)(rest - text));
        if (is_throw(reader, kept) && strspn(rest, DIGITS) == 0 &&
            !opens_throw(reader->run, arena, reader->faces, rest)) {
            return *rest == '\0' ? kept : arena_format(arena, "%s# %s", kept, rest);
        }
    }
    return NULL;
}

// For a line that does not read: the line that was meant, or NULL if the fault is in its faces.
static const char *line_meant(const LogReader *reader, const char *text, const char *name,
                              const char *faces) {
    Arena *arena = reader->arena;
    const char *gap = *name == '\0' ? "" : strchr(DIGITS, *name) != NULL ? ": " : " ";
    const char *mended = mended_faces(reader, faces);
    if (mended != NULL) {
        return arena_format(arena, "%s%s%s", name, gap, mended);
    }
    const char *first = arena_slice(arena, text, strcspn(text, GAPS));
    if (*name == '\0' && first[strspn(first, DIGITS)] != '\0' &&
        is_throw(reader, next_word(text))) {
        return arena_format(arena, "%s: %s", first, next_word(text));
    }
    bool has_faces = reader->faces->sides == 0 || strpbrk(faces, DIGITS) != NULL ||
                     opens_throw(reader->run, arena, reader->faces, faces);
    if (has_faces) {
        return NULL;
    }
    bool may_be_names = !reader->is_declared && reader->log->throws.count == 0;
    return may_be_names && *next_word(faces) != '\0' ? arena_format(arena, "players %s", faces)
                                                     : arena_format(arena, "%s%s-", name, gap);
}

static const Pool *read_faces(LogReader *reader, const char *faces) {
    // A face that the game does not list may be a text, which a copy would not keep.
    Arena *arena = reader->faces->open ? reader->arena : &reader->scratch;
    arena_reset(&reader->scratch);
    const Pool *pool = read_throw(reader->run, arena, reader->game->throw, reader->faces, faces);
    return pool == NULL ? NULL : value_copy(reader->arena, value_pool(pool)).pool;
}

static void read_line(LogReader *reader, Span line, const char *text) {
    Run *run = reader->run;
    size_t length = name_length(reader, text);
    const char *name = arena_slice(reader->arena, text, length);
    LoggedThrow throw = {line, NOT_FOUND, NULL};
    const char *faces = skip_gaps(text + length);
    RunMark mark = run_mark(run);
    if (*faces == '\0') {
        run_hint(run, run_usage(run, MSG_REFEREE_NO_THROW, name), MSG_REFEREE_VOID_HINT);
    } else if (!is_void(faces)) {
        throw.faces = read_faces(reader, faces);
        const char *meant = throw.faces == NULL ? line_meant(reader, text, name, faces) : NULL;
        if (meant != NULL) {
            run_rewind(run, mark);
            Diagnostic *error = run_report(run, SEVERITY_USAGE, line, MSG_REFEREE_BAD_LINE);
            run_hint(run, error, MSG_DID_YOU_MEAN, meant);
            run_hint(run, error, MSG_REFEREE_LINE_FORM);
        }
    }
    if (throw.faces != NULL) {
        throw_is_possible(run, reader->arena, reader->game, reader->faces, throw.faces);
    }
    run_point_at(run, mark, line);
    if (length > 0 && run->error_count == mark.error_count) {
        throw.seat = find_seat(reader, line, name);
    }
    ARRAY_PUSH(reader->arena, &reader->log->throws, throw);
}

// Without names, or with only the numbers of the game's seats, those are the players.
static void number_seats(LogReader *reader) {
    RefereeLog *log = reader->log;
    int64_t seats = reader->game->table.players;
    for (size_t i = 0; i < log->players.count; i++) {
        const char *name = log->players.items[i];
        if (name[strspn(name, DIGITS)] != '\0' || *name == '0' || strtoll(name, NULL, 10) > seats) {
            return;
        }
    }
    for (size_t i = 0; i < log->throws.count; i++) {
        size_t *seat = &log->throws.items[i].seat;
        *seat = *seat == NOT_FOUND ? NOT_FOUND : strtoull(log->players.items[*seat], NULL, 10) - 1;
    }
    log->players.count = 0;
    for (int64_t seat = 1; seat <= seats && seats <= LIMIT_TABLE_FIGURES; seat++) {
        ARRAY_PUSH(reader->arena, &log->players, value_format(reader->arena, value_integer(seat)));
    }
}

bool read_referee_log(Run *run, Arena *arena, const Game *game, const Source *source,
                      RefereeLog *log) {
    LogReader reader = {run, arena, game, throw_faces(run, arena, game), log, .is_declared = false};
    for (size_t start = 0;
         start < source->length && run->error_count < LIMIT_ERRORS && run_spend(run, 2000);) {
        size_t length = strcspn(source->text + start, "\n");
        Span line = {source, (uint32_t)start, (uint32_t)(start + length)};
        char *text = arena_text(
            arena,
            fold_typing(
                arena, with_plain_commas(arena, arena_slice(arena, source->text + start, length))));
        text[strcspn(text, "#")] = '\0';
        const char *first = skip_gaps(text);
        size_t word = strcspn(first, GAPS);
        if (is_spelled(arena_slice(arena, first, word), "players")) {
            read_players(&reader, line, first + word);
        } else if (*first != '\0') {
            read_line(&reader, line, first);
        }
        start += length + 1;
    }
    arena_free(&reader.scratch);
    if (!reader.is_declared) {
        number_seats(&reader);
    }
    return run->error_count == 0;
}
