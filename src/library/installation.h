// Where the files that ship with gamecalc are.
#ifndef GAMECALC_LIBRARY_INSTALLATION_H
#define GAMECALC_LIBRARY_INSTALLATION_H

#include "base/arena.h"

// The folder of shipped rule files, or NULL.
const char *find_shipped_folder(Arena *arena);

#endif
