#include "analysis/referee/log.h"

#include "analysis/judge/typed_throw.h"
#include "analysis/judge/verdict.h"
#include "base/messages/evening.def"
#include "base/spelling.h"
#include "base/suggest.h"
#include "syntax/typing.h"

#include <stdlib.h>
#include <string.h>

static const char GAPS[] = " \t,:";
static const char DIGITS[] = "0123456789";

typedef struct {
    Run *run;
    Arena *arena;
    const Game *game;
    const PossibleFaces *faces;
    RefereeLog *log;
    Map seats; // by name
    bool is_declared;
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

static size_t find_seat(LogReader *reader, Span line, const char *name) {
    const size_t *seat = map_get(&reader->seats, name);
    if (seat != NULL || !reader->is_declared) {
        return seat != NULL ? *seat : add_player(reader, name);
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

static void read_line(LogReader *reader, Span line, const char *text) {
    Run *run = reader->run;
    size_t length = name_length(reader, text);
    const char *name = arena_slice(reader->arena, text, length);
    LoggedThrow throw = {line, length == 0 ? NOT_FOUND : find_seat(reader, line, name), NULL};
    const char *faces = skip_gaps(text + length);
    RunMark mark = run_mark(run);
    if (*faces == '\0') {
        run_hint(run, run_usage(run, MSG_REFEREE_NO_THROW, name), MSG_REFEREE_VOID_HINT);
    } else if (!is_void(faces)) {
        throw.faces = read_throw(run, reader->arena, reader->game->throw, reader->faces, faces);
    }
    if (throw.faces != NULL) {
        throw_is_possible(run, reader->arena, reader->game, reader->faces, throw.faces);
    }
    run_point_at(run, mark, line);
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
    if (!reader.is_declared) {
        number_seats(&reader);
    }
    return run->error_count == 0;
}
