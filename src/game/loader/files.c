#include "game/loader/files.h"

#include "base/messages/input.def"
#include "base/messages/steps.def"
#include "base/suggest.h"
#include "game/loader/shipped.h"
#include "platform/files.h"
#include "syntax/reader/parse.h"
#include "syntax/reader/read.h"
#include "syntax/typing.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

typedef struct {
    Run *run;
    Arena *arena;
    const GameRecipe *recipe;
    GameFiles *files;
    ARRAY_OF(FileFacts) chain;
} Loader;

static bool is_file(const char *path) {
    FileType type = file_facts(path).type;
    return type != FILE_MISSING && type != FILE_FOLDER;
}

static const char *normalised(Arena *arena, const char *text,
                              utf8proc_uint8_t *(*form)(const utf8proc_uint8_t *)) {
    char *changed = (char *)form((const utf8proc_uint8_t *)text);
    const char *kept = changed == NULL ? NULL : arena_text(arena, changed);
    free(changed);
    return kept;
}

static const char *shipped_folder(const Loader *loader) {
    return loader->recipe->shipped_folder != NULL ? loader->recipe->shipped_folder
                                                  : BUILT_IN_FOLDER;
}

// None, if one of them cannot be read.
static ShippedGames shipped_games(const Loader *loader) {
    ShippedGames games = {0};
    RunMark mark = run_mark(loader->run);
    bool read = read_shipped_games(loader->run, loader->arena, shipped_folder(loader), &games);
    run_rewind(loader->run, mark);
    return read ? games : (ShippedGames){0};
}

// By the name of its file, or else by its title.
static const char *shipped_path(const Loader *loader, const char *name) {
    const char *folder = shipped_folder(loader);
    if (strchr(name, '/') != NULL) {
        return NULL;
    }
    const char *path = arena_format(loader->arena, "%s/%s%s", folder, name, RULES_EXTENSION);
    path = is_file(path) ? path : arena_format(loader->arena, "%s/%s", folder, name);
    if (is_file(path)) {
        return path;
    }
    ShippedGames games = shipped_games(loader);
    const char *title = fold_typing(loader->arena, name);
    for (size_t i = 0; i < games.count; i++) {
        if (strcmp(fold_typing(loader->arena, games.items[i].title), title) == 0) {
            return games.items[i].path;
        }
    }
    return NULL;
}

// Adds to the last error the likeliest file that `path` was meant to name.
static void hint_at_file(const Loader *loader, const char *path, const char *typed) {
    Run *run = loader->run;
    if (run->diagnostics.count == 0 || file_facts(path).type != FILE_MISSING) {
        return;
    }
    Diagnostic *error = run->diagnostics.items[run->diagnostics.count - 1];
    const char *const endings[] = {RULES_EXTENSION, ".txt"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (is_file(arena_format(loader->arena, "%s%s", path, endings[i]))) {
            run_hint(run, error, MSG_DID_YOU_MEAN,
                     arena_format(loader->arena, "%s%s", typed, endings[i]));
            return;
        }
    }
    ShippedGames games = shipped_games(loader);
    Suggestion suggestion = {.typed = file_stem(loader->arena, typed)};
    for (size_t i = 0; i < games.count; i++) {
        suggest(&suggestion, games.items[i].name);
        suggest(&suggestion, games.items[i].title);
    }
    if (suggestion.best != NULL) {
        run_hint(run, error, MSG_INPUT_SHIPPED_MEANT, suggestion.best);
    } else if (strchr(typed, '/') == NULL && strchr(typed, '.') == NULL) {
        run_hint(run, error, MSG_INPUT_SHIPPED_LISTED);
    }
}

// A file's name may be saved decomposed, while the text that names it is read composed.
static const char *parent_path(const Loader *loader, const char *child, const char *name) {
    const char *slash = child == NULL || name[0] == '/' ? NULL : strrchr(child, '/');
    int folder = slash == NULL ? 0 : (int)(slash + 1 - child);
    const char *path = arena_format(loader->arena, "%.*s%s", folder, folder > 0 ? child : "", name);
    if (is_file(path)) {
        return path;
    }
    const char *decomposed = normalised(loader->arena, name, utf8proc_NFD);
    const char *other =
        arena_format(loader->arena, "%.*s%s", folder, path, decomposed == NULL ? name : decomposed);
    other = is_file(other) ? other : shipped_path(loader, name);
    return other == NULL ? path : other;
}

// False if the file is already in the chain.
static bool enter_file(Loader *loader, const char *path) {
    FileFacts file = file_facts(path);
    if (file.type == FILE_MISSING) {
        return true;
    }
    for (size_t i = 0; i < loader->chain.count; i++) {
        if (file_is_same(loader->chain.items[i], file)) {
            return false;
        }
    }
    ARRAY_PUSH(loader->arena, &loader->chain, file);
    ARRAY_PUSH(loader->arena, &loader->files->paths, path);
    return true;
}

// Reports each `extends` from statement `from` on.
static bool has_no_extends(Run *run, const Tree *tree, size_t from) {
    bool clean = true;
    for (size_t i = from; i < tree->statements.count; i++) {
        if (tree->statements.items[i]->type == STATEMENT_EXTENDS) {
            run_error(run, tree->statements.items[i]->span, MSG_EXTENDS_LATE);
            clean = false;
        }
    }
    return clean;
}

static const Tree *read_parent(Loader *loader, const char *path, Name name, size_t depth) {
    Run *run = loader->run;
    if (depth >= LIMIT_EXTENDS) {
        run_limit(run, name.span, MSG_EXTENDS_TOO_LONG, LIMIT_EXTENDS);
        return NULL;
    }
    if (!enter_file(loader, path)) {
        Diagnostic *error = run_error(run, name.span, MSG_EXTENDS_CYCLE, name.text);
        const char *bare = file_stem(loader->arena, name.text);
        if (strcmp(bare, name.text) != 0 && shipped_path(loader, bare) != NULL) {
            run_hint(run, error, MSG_EXTENDS_CYCLE_HINT, bare);
        }
        return NULL;
    }
    Source *source =
        source_read_parent(run, loader->arena, path, loader->recipe->encoding, name.span);
    if (source == NULL) {
        hint_at_file(loader, path, name.text);
        return NULL;
    }
    return parse_file(run, loader->arena, source);
}

// `path` is NULL for a tree that has none.
static bool add_with_parents(Loader *loader, const Tree *tree, const char *path, size_t depth) {
    if (tree == NULL || !has_no_extends(loader->run, tree, 1)) {
        return false;
    }
    if (tree->statements.count > 0 && tree->statements.items[0]->type == STATEMENT_EXTENDS) {
        Name name = tree->statements.items[0]->name;
        const char *parent = parent_path(loader, path, name.text);
        if (!add_with_parents(loader, read_parent(loader, parent, name, depth), parent,
                              depth + 1)) {
            return false;
        }
    }
    loader->files->first_own = loader->files->trees.count;
    ARRAY_PUSH(loader->arena, &loader->files->trees, tree);
    return true;
}

static const char *title_of(Arena *arena, const char *path) {
    char *name = arena_text(arena, file_stem(arena, path));
    bool ascii = true;
    for (const char *at = name; *at != '\0'; at++) {
        ascii &= (unsigned char)*at < 0x80;
    }
    const char *composed = ascii ? name : normalised(arena, name, utf8proc_NFC);
    for (char *at = name; composed == NULL && *at != '\0'; at++) {
        *at = (char)((unsigned char)*at < 0x80 ? *at : '?');
    }
    return composed == NULL ? name : composed;
}

static bool add_file(Loader *loader) {
    const GameRecipe *recipe = loader->recipe;
    const char *path = arena_text(loader->arena, recipe->path == NULL ? "rules" : recipe->path);
    bool is_input = strcmp(path, "-") == 0;
    Source *source = NULL;
    if (recipe->bytes != NULL) {
        source = source_decode(loader->run, loader->arena, path, recipe->bytes, recipe->length,
                               recipe->encoding);
    } else {
        const char *shipped = is_input || is_file(path) ? NULL : shipped_path(loader, path);
        path = shipped == NULL ? path : shipped;
        source = source_read(loader->run, loader->arena, path,
                             shipped == NULL ? recipe->encoding : NULL);
        if (!is_input) {
            enter_file(loader, path);
        }
        if (!is_input && source == NULL) {
            hint_at_file(loader, path, path);
        }
    }
    loader->files->default_title = is_input ? "standard input" : title_of(loader->arena, path);
    return source != NULL &&
           add_with_parents(loader, parse_file(loader->run, loader->arena, source), path, 1);
}

// The file that `game(...)` names. Loading it leads back to the same place only in a circle.
static bool add_game_as_die(Loader *loader) {
    Name name = loader->recipe->named;
    const char *child = is_file(name.span.source->name) ? name.span.source->name : NULL;
    size_t depth = 0;
    for (const GameRecipe *outer = loader->recipe->outer; outer->outer != NULL;
         outer = outer->outer) {
        Span span = outer->named.span;
        if (child != NULL && span.start == name.span.start &&
            file_is_same(file_facts(span.source->name), file_facts(child))) {
            run_error(loader->run, name.span, MSG_GAME_CIRCLE, name.text);
            return false;
        }
        depth++;
    }
    if (depth == LIMIT_GAME_DICE) {
        run_limit(loader->run, name.span, MSG_GAMES_TOO_DEEP, LIMIT_GAME_DICE);
        return false;
    }
    const char *path = parent_path(loader, child, name.text);
    loader->files->default_title = title_of(loader->arena, path);
    return add_with_parents(loader, read_parent(loader, path, name, 0), path, 1);
}

Source *option_source(Run *run, Arena *arena, const char *option, const char *text) {
    return source_decode(run, arena, option, text, strlen(text), NULL);
}

static bool add_snippet(Loader *loader, const char *text, bool stands_alone) {
    Source *source = option_source(loader->run, loader->arena, "-e", text);
    const Tree *tree = source == NULL ? NULL : parse_snippet(loader->run, loader->arena, source);
    if (tree == NULL) {
        return false;
    }
    GameFiles *files = loader->files;
    if (stands_alone) {
        Span whole = {source, 0, (uint32_t)source->length};
        const char *title = fold_typing(loader->arena, span_text(loader->arena, whole));
        if (files->default_title == NULL) {
            files->default_title = title;
            return add_with_parents(loader, tree, NULL, 1);
        }
        files->default_title = arena_format(loader->arena, "%s; %s", files->default_title, title);
    }
    ARRAY_PUSH(loader->arena, &files->trees, tree);
    return has_no_extends(loader->run, tree, 0);
}

bool read_game_files(Run *run, Arena *arena, const GameRecipe *recipe, GameFiles *files) {
    Loader loader = {.run = run, .arena = arena, .recipe = recipe, .files = files};
    if (recipe->outer != NULL) {
        return add_game_as_die(&loader);
    }
    bool has_file = recipe->path != NULL || recipe->bytes != NULL;
    if (!has_file && recipe->snippet_count == 0) {
        run_usage(run, MSG_INPUT_NO_GAME);
        return false;
    }
    bool read = !has_file || add_file(&loader);
    for (size_t i = 0; i < recipe->snippet_count; i++) {
        read &= add_snippet(&loader, recipe->snippets[i], !has_file);
    }
    return read;
}
