// The rule files that ship with gamecalc.
#ifndef GAMECALC_GAME_LOADER_SHIPPED_H
#define GAMECALC_GAME_LOADER_SHIPPED_H

#include "base/run.h"

#define RULES_EXTENSION ".rules"

typedef struct {
    const char *name, *path, *title;
    const char *parent; // or NULL
    // From its opening comments, where the Chinese one ends in a Chinese full stop; or NULL.
    const char *summaries[LANGUAGE_COUNT];
} ShippedGame;

typedef ARRAY_OF(ShippedGame) ShippedGames;

// In the order of their names. False, having said why, if one cannot be read.
bool read_shipped_games(Run *run, Arena *arena, const char *folder, ShippedGames *games);

// "a" for "folder/a.rules".
NEVER_NULL const char *file_stem(Arena *arena, const char *path);

#endif
