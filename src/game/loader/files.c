#include "game/loader/files.h"

#include "base/buffer.h"
#include "base/suggest.h"
#include "syntax/reader/parse.h"
#include "syntax/reader/read.h"
#include "syntax/typing.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <utf8proc.h>

static const char EXTENSION[] = ".rules";

typedef struct {
    Run *run;
    Arena *arena;
    const GameRecipe *recipe;
    GameFiles *files;
    ARRAY_OF(struct stat) chain;
} Reader;

static bool is_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && !S_ISDIR(status.st_mode);
}

static const char *normalised(Arena *arena, const char *text,
                              utf8proc_uint8_t *(*form)(const utf8proc_uint8_t *)) {
    char *changed = (char *)form((const utf8proc_uint8_t *)text);
    const char *kept = changed == NULL ? NULL : arena_text(arena, changed);
    free(changed);
    return kept;
}

static const char *shipped_path(const Reader *reader, const char *name) {
    const char *folder = reader->recipe->shipped_folder;
    if (folder == NULL || strchr(name, '/') != NULL) {
        return NULL;
    }
    const char *path = arena_format(reader->arena, "%s/%s%s", folder, name, EXTENSION);
    path = is_file(path) ? path : arena_format(reader->arena, "%s/%s", folder, name);
    return is_file(path) ? path : NULL;
}

static const char *without_extension(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash == NULL ? path : slash + 1;
    const char *dot = strrchr(name, '.');
    return arena_slice(arena, name,
                       dot == NULL || dot == name ? strlen(name) : (size_t)(dot - name));
}

static bool has_title(const Reader *reader, const char *name, const char *title) {
    const char *path = shipped_path(reader, name);
    RunMark mark = run_mark(reader->run);
    const Source *source =
        path == NULL ? NULL : source_read(reader->run, reader->arena, path, NULL);
    run_rewind(reader->run, mark);
    return source != NULL &&
           strstr(source->text, arena_format(reader->arena, "\ngame \"%s\"", title)) != NULL;
}

// Adds to the last error the likeliest file that `path` was meant to name.
static void hint_at_file(const Reader *reader, const char *path, const char *typed) {
    Run *run = reader->run;
    struct stat status;
    if (run->diagnostics.count == 0 || stat(path, &status) == 0) {
        return;
    }
    Diagnostic *error = run->diagnostics.items[run->diagnostics.count - 1];
    const char *const endings[] = {EXTENSION, ".txt"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (is_file(arena_format(reader->arena, "%s%s", path, endings[i]))) {
            run_hintf(run, error, "did you mean `%s%s`?", typed, endings[i]);
            return;
        }
    }
    DIR *folder =
        reader->recipe->shipped_folder == NULL ? NULL : opendir(reader->recipe->shipped_folder);
    if (folder == NULL) {
        return;
    }
    Suggestion suggestion = {.typed = without_extension(reader->arena, typed)};
    for (struct dirent *entry = readdir(folder); entry != NULL; entry = readdir(folder)) {
        if (strstr(entry->d_name, EXTENSION) != NULL) {
            const char *name = without_extension(reader->arena, entry->d_name);
            suggest(&suggestion, name);
            if (has_title(reader, name, suggestion.typed)) {
                suggestion = (Suggestion){suggestion.typed, name, 0};
            }
        }
    }
    closedir(folder);
    if (suggestion.best != NULL) {
        run_hintf(run, error, "did you mean the shipped game `%s`?", suggestion.best);
    } else if (strchr(typed, '/') == NULL && strchr(typed, '.') == NULL) {
        run_hintf(run, error, "`gamecalc list` names the shipped games");
    }
}

// A file's name may be saved decomposed, while the text that names it is read composed.
static const char *parent_path(const Reader *reader, const char *child, const char *name) {
    const char *slash = child == NULL || name[0] == '/' ? NULL : strrchr(child, '/');
    int folder = slash == NULL ? 0 : (int)(slash + 1 - child);
    const char *path = arena_format(reader->arena, "%.*s%s", folder, folder > 0 ? child : "", name);
    if (is_file(path)) {
        return path;
    }
    const char *decomposed = normalised(reader->arena, name, utf8proc_NFD);
    const char *other =
        arena_format(reader->arena, "%.*s%s", folder, path, decomposed == NULL ? name : decomposed);
    other = is_file(other) ? other : shipped_path(reader, name);
    return other == NULL ? path : other;
}

// False if the file is already in the chain.
static bool enter_file(Reader *reader, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return true;
    }
    for (size_t i = 0; i < reader->chain.count; i++) {
        if (reader->chain.items[i].st_dev == status.st_dev &&
            reader->chain.items[i].st_ino == status.st_ino) {
            return false;
        }
    }
    ARRAY_PUSH(reader->arena, &reader->chain, status);
    ARRAY_PUSH(reader->arena, &reader->files->paths, path);
    return true;
}

// Reports each `extends` from statement `from` on.
static bool has_no_extends(Run *run, const Tree *tree, size_t from) {
    bool clean = true;
    for (size_t i = from; i < tree->statements.count; i++) {
        if (tree->statements.items[i]->type == STATEMENT_EXTENDS) {
            run_errorf(run, tree->statements.items[i]->span,
                       "`extends` must be the game's first statement, and can be said only once");
            clean = false;
        }
    }
    return clean;
}

static const Tree *read_parent(Reader *reader, const char *path, Name name, size_t depth) {
    Run *run = reader->run;
    if (depth >= LIMIT_EXTENDS) {
        run_limitf(run, name.span, "this chain of `extends` is longer than the limit of %d files",
                   LIMIT_EXTENDS);
        return NULL;
    }
    if (!enter_file(reader, path)) {
        Diagnostic *error = run_errorf(
            run, name.span, "`extends` goes round in a cycle: \"%s\" leads back here", name.text);
        const char *bare = without_extension(reader->arena, name.text);
        if (strcmp(bare, name.text) != 0 && shipped_path(reader, bare) != NULL) {
            run_hintf(run, error, "for the shipped game of that name, write `extends \"%s\"`",
                      bare);
        }
        return NULL;
    }
    Source *source =
        source_read_parent(run, reader->arena, path, reader->recipe->encoding, name.span);
    if (source == NULL) {
        hint_at_file(reader, path, name.text);
        return NULL;
    }
    return parse_file(run, reader->arena, source);
}

// `path` is NULL for a tree that has none.
static bool add_with_parents(Reader *reader, const Tree *tree, const char *path, size_t depth) {
    if (tree == NULL || !has_no_extends(reader->run, tree, 1)) {
        return false;
    }
    if (tree->statements.count > 0 && tree->statements.items[0]->type == STATEMENT_EXTENDS) {
        Name name = tree->statements.items[0]->name;
        const char *parent = parent_path(reader, path, name.text);
        if (!add_with_parents(reader, read_parent(reader, parent, name, depth), parent,
                              depth + 1)) {
            return false;
        }
    }
    reader->files->first_own = reader->files->trees.count;
    ARRAY_PUSH(reader->arena, &reader->files->trees, tree);
    return true;
}

static const char *title_of(Arena *arena, const char *path) {
    char *name = arena_text(arena, without_extension(arena, path));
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

static bool add_file(Reader *reader) {
    const GameRecipe *recipe = reader->recipe;
    const char *path = arena_text(reader->arena, recipe->path == NULL ? "rules" : recipe->path);
    bool is_input = strcmp(path, "-") == 0;
    Source *source = NULL;
    if (recipe->bytes != NULL) {
        source = source_decode(reader->run, reader->arena, path, recipe->bytes, recipe->length,
                               recipe->encoding);
    } else {
        const char *shipped = is_input || is_file(path) ? NULL : shipped_path(reader, path);
        path = shipped == NULL ? path : shipped;
        source = source_read(reader->run, reader->arena, path,
                             shipped == NULL ? recipe->encoding : NULL);
        if (!is_input) {
            enter_file(reader, path);
        }
        if (!is_input && source == NULL) {
            hint_at_file(reader, path, path);
        }
    }
    reader->files->default_title = is_input ? "standard input" : title_of(reader->arena, path);
    return source != NULL &&
           add_with_parents(reader, parse_file(reader->run, reader->arena, source), path, 1);
}

Source *option_source(Run *run, Arena *arena, const char *option, const char *text) {
    return source_decode(run, arena, option, text, strlen(text), NULL);
}

static bool add_snippet(Reader *reader, const char *text, bool stands_alone) {
    Source *source = option_source(reader->run, reader->arena, "-e", text);
    const Tree *tree = source == NULL ? NULL : parse_snippet(reader->run, reader->arena, source);
    if (tree == NULL) {
        return false;
    }
    GameFiles *files = reader->files;
    if (stands_alone) {
        Span whole = {source, 0, (uint32_t)source->length};
        const char *title = fold_typing(reader->arena, span_text(reader->arena, whole));
        if (files->default_title == NULL) {
            files->default_title = title;
            return add_with_parents(reader, tree, NULL, 1);
        }
        files->default_title = arena_format(reader->arena, "%s; %s", files->default_title, title);
    }
    ARRAY_PUSH(reader->arena, &files->trees, tree);
    return has_no_extends(reader->run, tree, 0);
}

bool read_game_files(Run *run, Arena *arena, const GameRecipe *recipe, GameFiles *files) {
    Reader reader = {.run = run, .arena = arena, .recipe = recipe, .files = files};
    bool has_file = recipe->path != NULL || recipe->bytes != NULL;
    if (!has_file && recipe->snippet_count == 0) {
        run_usagef(run, "there is no game: give a rule file, or statements with -e");
        return false;
    }
    bool read = !has_file || add_file(&reader);
    for (size_t i = 0; i < recipe->snippet_count; i++) {
        read &= add_snippet(&reader, recipe->snippets[i], !has_file);
    }
    return read;
}
