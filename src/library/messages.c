// A message is displayed as compilers do it, so that editors can jump to its place:
//
//     typo.rules:3:20: error: unknown name `cuont`
//         3 | category 一秀 when cuont(4) = 1
//           |                    ^~~~~
//       hint: did you mean `count`?
#include "library/messages.h"

#include "base/display.h"
#include "base/messages/library.def"
#include "math/number.h"

#include <string.h>

enum { GUTTER_COLUMNS = 5 };

typedef struct {
    const char *strong, *accent, *hint, *plain;
} Palette;

static const struct {
    Message name;
    const char *colour;
} LEVELS[] = {
    [GAMECALC_NOTE] = {MSG_LEVEL_NOTE, "\033[1;36m"},
    [GAMECALC_WARNING] = {MSG_LEVEL_WARNING, "\033[1;35m"},
    [GAMECALC_ERROR] = {MSG_LEVEL_ERROR, "\033[1;31m"},
};

static void add_excerpt(Buffer *out, const Diagnostic *diagnostic, Palette palette) {
    const char *line = diagnostic->source_line;
    size_t opening = out->length;
    buffer_format(out, "%*zu", GUTTER_COLUMNS, diagnostic->line);
    size_t gutter = out->length - opening;
    buffer_add(out, " | ");
    display_add(out, line);
    buffer_format(out, "\n%*s | ", (int)gutter, "");
    buffer_repeat(out, " ", display_width_of_bytes(line, diagnostic->start));
    size_t marked = diagnostic->end > diagnostic->start ? diagnostic->end - diagnostic->start : 0;
    size_t width = display_width_of_bytes(line + diagnostic->start, marked);
    buffer_format(out, "%s^", palette.accent);
    buffer_repeat(out, "~", width > 0 ? width - 1 : 0);
    buffer_format(out, "%s\n", palette.plain);
}

static void add_hint(Buffer *out, const char *hint, Language language, Palette palette) {
    const char *heading = MSG_LEVEL_HINT->patterns[language];
    buffer_format(out, "  %s%s%s", palette.hint, heading, palette.plain);
    for (const char *end = strchr(hint, '\n'); end != NULL; end = strchr(hint, '\n')) {
        display_add_bytes(out, hint, (size_t)(end - hint));
        buffer_format(out, "\n  %*s", (int)display_width(heading), "");
        hint = end + 1;
    }
    display_add(out, hint);
    buffer_add_char(out, '\n');
}

static const char *display(Arena *arena, const GamecalcMessage *message,
                           const Diagnostic *diagnostic, Language language, Palette palette) {
    Buffer out = {0};
    buffer_add(&out, palette.strong);
    display_add(&out, diagnostic->file == NULL ? "gamecalc" : diagnostic->file);
    if (diagnostic->line > 0) {
        buffer_format(&out, ":%zu:%zu", diagnostic->line, diagnostic->column);
    }
    buffer_format(&out, ": %s%s%s", palette.accent, LEVELS[message->level].name->patterns[language],
                  palette.plain);
    display_add(&out, message->text);
    buffer_add_char(&out, '\n');
    if (diagnostic->source_line != NULL) {
        add_excerpt(&out, diagnostic, palette);
    }
    if (message->hint != NULL) {
        add_hint(&out, message->hint, language, palette);
    }
    return buffer_finish(&out, arena);
}

// Returns where the next message goes.
static const GamecalcMessage **append(Arena *arena, Language language, const GamecalcMessage **end,
                                      GamecalcLevel level, const Diagnostic *diagnostic) {
    Palette colours = {"\033[1m", LEVELS[level].colour, "\033[1;32m", "\033[0m"};
    GamecalcMessage *message = ARENA_NEW(arena, GamecalcMessage);
    *message = (GamecalcMessage){
        .level = level,
        .text = phrase_words(arena, language, diagnostic->message),
        .hint = diagnostic_hint(arena, language, diagnostic),
        .file = diagnostic->file,
        .line = diagnostic->line,
        .column = diagnostic->column,
    };
    for (size_t i = diagnostic->start; i < diagnostic->end; i++) {
        message->length += ((unsigned char)diagnostic->source_line[i] & 0xC0) != 0x80;
    }
    message->display = display(arena, message, diagnostic, language, (Palette){"", "", "", ""});
    message->color_display = display(arena, message, diagnostic, language, colours);
    *end = message;
    return &message->next;
}

static Phrase statistic_phrase(Arena *arena, const Statistic *statistic) {
    int64_t states = statistic->states > INT64_MAX ? INT64_MAX : (int64_t)statistic->states;
    return PHRASE(arena, MSG_STATISTIC, statistic->subject, statistic->method,
                  count_text(arena, states),
                  arena_format(arena, "%.3f", statistic->seconds * 1000));
}

const GamecalcMessage *gather_messages(Run *run, Language language) {
    Arena *arena = &run->arena;
    const GamecalcMessage *first = NULL;
    const GamecalcMessage **end = &first;
    size_t errors = 0;
    for (size_t i = 0; i < run->diagnostics.count; i++) {
        const Diagnostic *diagnostic = run->diagnostics.items[i];
        bool is_error = diagnostic->severity != SEVERITY_WARNING;
        errors += is_error;
        end = append(arena, language, end,
                     is_error              ? GAMECALC_ERROR
                     : diagnostic->is_note ? GAMECALC_NOTE
                                           : GAMECALC_WARNING,
                     diagnostic);
    }
    if (errors >= LIMIT_ERRORS && run->error_count > errors) {
        Diagnostic note = {.message = PHRASE(arena, MSG_MORE_ERRORS, errors)};
        end = append(arena, language, end, GAMECALC_NOTE, &note);
    }
    for (size_t i = 0; i < run->statistics.count; i++) {
        Diagnostic note = {.message = statistic_phrase(arena, run->statistics.items[i])};
        end = append(arena, language, end, GAMECALC_NOTE, &note);
    }
    return first;
}
