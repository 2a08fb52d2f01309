#include "game/loader/load.h"

#include "game/loader/files.h"
#include "game/typecheck/typecheck.h"
#include "syntax/reader/parse.h"

#include <string.h>

static const Statement *read_setting(Run *run, Arena *arena, const char *option, const char *text) {
    Source *source = option_source(run, arena, option, text);
    return source == NULL ? NULL : parse_setting(run, arena, source);
}

static const char *title_of(Arena *arena, const RuleSet *rules, const GameFiles *files,
                            const char *suffix) {
    const Rule *said = rules->settings[STATEMENT_GAME];
    bool is_own = said != NULL && said->layer >= files->first_own;
    return arena_format(arena, "%s%s", is_own ? said->name.text : files->default_title,
                        suffix == NULL ? "" : suffix);
}

static bool comes_after(const Diagnostic *a, const Diagnostic *b) {
    return a->file != NULL && b->file != NULL && strcmp(a->file, b->file) == 0 &&
           (a->line != b->line ? a->line > b->line : a->column > b->column);
}

// The checker follows names, but the user mends a file from the top.
static void put_in_file_order(Diagnostic **diagnostics, size_t count) {
    for (size_t i = 1; i < count; i++) {
        for (size_t j = 0; j < i; j++) {
            if (comes_after(diagnostics[j], diagnostics[i])) {
                Diagnostic *later = diagnostics[j];
                diagnostics[j] = diagnostics[i];
                diagnostics[i] = later;
            }
        }
    }
}

const Game *game_load(Run *run, Arena *arena, const GameRecipe *recipe) {
    size_t errors = run->error_count;
    GameFiles files = {0};
    if (!read_game_files(run, arena, recipe, &files)) {
        return NULL;
    }
    Game *game = ARENA_NEW(arena, Game);
    size_t reported = run->diagnostics.count;
    RuleSet rules = {.run = run, .arena = arena};
    for (size_t i = 0; i < files.trees.count; i++) {
        rule_set_apply(&rules, files.trees.items[i]);
        ARRAY_PUSH(arena, &game->sources, files.trees.items[i]->source);
    }
    for (size_t i = 0; i < files.paths.count; i++) {
        ARRAY_PUSH(arena, &game->paths, files.paths.items[i]);
    }
    for (size_t i = 0; i < recipe->setting_count; i++) {
        const Statement *let = read_setting(run, arena, "--set", recipe->settings[i]);
        if (let != NULL) {
            rule_set_replace_let(&rules, let);
        }
    }
    game->title = title_of(arena, &rules, &files, recipe->title_suffix);
    check_game(&rules, recipe->players, game);
    if (run->diagnostics.count > reported) {
        put_in_file_order(run->diagnostics.items + reported, run->diagnostics.count - reported);
    }
    return run->error_count == errors && !run->stopped ? game : NULL;
}

bool game_variations(Run *run, Arena *arena, const char *variation, Settings *settings) {
    const Statement *let = read_setting(run, arena, "--vary", variation);
    const List *values = let == NULL ? NULL : check_constant_list(run, arena, let->value);
    if (values == NULL) {
        return false;
    }
    for (size_t i = 0; i < values->count; i++) {
        Buffer setting = {0};
        buffer_format(&setting, "%s=", let->name.text);
        value_write_quoted(&setting, values->items[i]);
        ARRAY_PUSH(arena, settings, buffer_finish(&setting, arena));
    }
    return true;
}
