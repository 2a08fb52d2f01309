#include "game/loader/shipped.h"

#include "base/messages/input.def"
#include "platform/files.h"
#include "syntax/reader/parse.h"
#include "syntax/reader/read.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Arena *arena;
    const char *folder;
    ShippedGames *games;
} FolderListing;

const char *file_stem(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash == NULL ? path : slash + 1;
    const char *dot = strrchr(name, '.');
    return arena_slice(arena, name,
                       dot == NULL || dot == name ? strlen(name) : (size_t)(dot - name));
}

static bool ends_with(const char *text, const char *ending) {
    size_t length = strlen(text);
    return length >= strlen(ending) && strcmp(text + length - strlen(ending), ending) == 0;
}

static bool add_if_rules(void *context, const char *name, size_t length) {
    FolderListing *listing = context;
    Arena *arena = listing->arena;
    const char *path = arena_format(arena, "%s/%.*s", listing->folder, (int)length, name);
    if (name[0] != '.' && ends_with(path, RULES_EXTENSION)) {
        ARRAY_PUSH(arena, listing->games, (ShippedGame){file_stem(arena, path), .path = path});
    }
    return true;
}

static int compare_by_name(const void *a, const void *b) {
    return strcmp(((const ShippedGame *)a)->name, ((const ShippedGame *)b)->name);
}

static const char *summary_of(Arena *arena, const Source *source, Language language) {
    const char *first = NULL;
    for (const char *line = source->text; *line == '#';) {
        line += strspn(line, "# ");
        size_t length = strcspn(line, "\n");
        const char *comment = arena_slice(arena, line, length);
        if (ends_with(comment, "。") == (language == LANGUAGE_CHINESE)) {
            return comment;
        }
        first = first == NULL ? comment : first;
        line += length + (line[length] != '\0');
    }
    return first;
}

static bool read_shipped_game(Run *run, Arena *arena, ShippedGame *game) {
    Source *source = source_read(run, arena, game->path, NULL);
    const Tree *tree = source == NULL ? NULL : parse_file(run, arena, source);
    if (tree == NULL) {
        return false;
    }
    game->title = game->name;
    for (Language language = 0; language < LANGUAGE_COUNT; language++) {
        game->summaries[language] = summary_of(arena, source, language);
    }
    for (size_t i = 0; i < tree->statements.count; i++) {
        const Statement *statement = tree->statements.items[i];
        if (statement->type == STATEMENT_GAME) {
            game->title = statement->name.text;
        } else if (statement->type == STATEMENT_EXTENDS) {
            game->parent = file_stem(arena, statement->name.text);
        }
    }
    return true;
}

bool read_shipped_games(Run *run, Arena *arena, const char *folder, ShippedGames *games) {
    int error = folder_list(folder, add_if_rules, &(FolderListing){arena, folder, games});
    if (error != 0) {
        run_error(run, NOWHERE, MSG_INPUT_UNREADABLE, folder, phrase_of_errno(error));
        return false;
    }
    if (games->count > 0) {
        qsort(games->items, games->count, sizeof *games->items, compare_by_name);
    }
    bool all_read = true;
    for (size_t i = 0; i < games->count && all_read; i++) {
        all_read = read_shipped_game(run, arena, &games->items[i]);
    }
    return all_read;
}
