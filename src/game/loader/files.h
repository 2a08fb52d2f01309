// Finding a game's files: a path or a shipped name, and the chain of parents that it extends.
#ifndef GAMECALC_GAME_LOADER_FILES_H
#define GAMECALC_GAME_LOADER_FILES_H

#include "game/loader/load.h"

typedef ARRAY_OF(const Tree *) Trees;

typedef struct {
    Trees trees;      // the oldest parent first, then the file, then its snippets
    size_t first_own; // the first tree that is not a parent
    ARRAY_OF(const char *) paths;
    const char *default_title;
} GameFiles;

// False if anything could not be read or parsed.
bool read_game_files(Run *run, Arena *arena, const GameRecipe *recipe, GameFiles *files);

// The text of a command-line option, as a source called `option`.
Source *option_source(Run *run, Arena *arena, const char *option, const char *text);

#endif
