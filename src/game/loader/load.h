// From files and snippets to a Game.
#ifndef GAMECALC_GAME_LOADER_LOAD_H
#define GAMECALC_GAME_LOADER_LOAD_H

#include "base/run.h"
#include "game/game.h"

typedef struct {
    const char *path;  // a file, "-" or a shipped name; with `bytes`, only their name; or NULL
    const char *bytes; // a file's content, or NULL
    size_t length;
    const char *const *snippets; // each `-e`; without a file, they are the game and its title
    size_t snippet_count;
    const char *const *settings; // each `--set NAME=EXPR`
    size_t setting_count;
    int64_t players;            // replaces the game's, unless 0
    const char *title_suffix;   // or NULL
    const char *encoding;       // or NULL
    const char *shipped_folder; // NULL for the built-in copies
} GameRecipe;

// Reports every fault that needs no counting, and then returns NULL. The game lies in `arena`
// and needs nothing of the recipe or the run.
const Game *game_load(Run *run, Arena *arena, const GameRecipe *recipe);

// For `--vary NAME=EXPR`: a setting "NAME=VALUE" for each element of the constant list EXPR.
typedef ARRAY_OF(const char *) Settings;
bool game_variations(Run *run, Arena *arena, const char *variation, Settings *settings);

#endif
