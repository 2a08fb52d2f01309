#include "game/load.h"

#include "game/check/check.h"
#include "game/files.h"
#include "syntax/parse.h"

static const Statement *read_setting(Run *run, Arena *arena, const char *option, const char *text) {
    Source *source = option_source(run, arena, option, text);
    return source == NULL ? NULL : parse_setting(run, arena, source);
}

static const char *title_of(Arena *arena, const Sheet *sheet, const GameFiles *files,
                            const char *suffix) {
    const Entry *said = sheet->settings[STATEMENT_GAME];
    bool is_own = said != NULL && said->layer >= files->first_own;
    return arena_format(arena, "%s%s", is_own ? said->name.text : files->default_title,
                        suffix == NULL ? "" : suffix);
}

const Game *game_load(Run *run, Arena *arena, const GameRecipe *recipe) {
    size_t errors = run->error_count;
    GameFiles files = {0};
    if (!read_game_files(run, arena, recipe, &files)) {
        return NULL;
    }
    Game *game = ARENA_NEW(arena, Game);
    Sheet sheet = {.run = run, .arena = arena};
    for (size_t i = 0; i < files.trees.count; i++) {
        sheet_apply(&sheet, files.trees.items[i]);
        ARRAY_PUSH(arena, &game->sources, files.trees.items[i]->source);
    }
    for (size_t i = 0; i < files.paths.count; i++) {
        ARRAY_PUSH(arena, &game->paths, files.paths.items[i]);
    }
    for (size_t i = 0; i < recipe->setting_count; i++) {
        const Statement *let = read_setting(run, arena, "--set", recipe->settings[i]);
        if (let != NULL) {
            sheet_set(&sheet, let);
        }
    }
    game->title = title_of(arena, &sheet, &files, recipe->title_suffix);
    check_game(&sheet, recipe->players, game);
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
