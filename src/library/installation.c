// The shipped rules are found from the file that holds this code, so that a prefix can be moved.
// The build compiles this file twice, for the program and for the shared library, and gives it:
//   RULES_FROM_HERE    their folder once installed, relative to that file's
//   RULES_INSTALLED    the same in full, for systems where a file cannot find itself
#include "library/installation.h"

#include "gamecalc.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

const char *gamecalc_version(void) {
    return VERSION;
}

static bool find_own_file(char path[PATH_MAX]) {
#ifdef IN_SHARED_LIBRARY
    Dl_info place;
    return dladdr(gamecalc_version(), &place) != 0 && realpath(place.dli_fname, path) != NULL;
#else
    ssize_t length = readlink("/proc/self/exe", path, PATH_MAX - 1);
    path[length < 0 ? 0 : length] = '\0';
    return length > 0;
#endif
}

static bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

// `file` has no links in it, so each "../" can be taken off by its spelling.
static const char *beside(Arena *arena, const char *file, const char *relative) {
    char *folder = arena_text(arena, file);
    for (bool climbs = true; climbs; relative += climbs ? strlen("../") : 0) {
        char *slash = strrchr(folder, '/');
        *(slash == NULL ? folder : slash) = '\0';
        climbs = strncmp(relative, "../", strlen("../")) == 0;
    }
    return arena_format(arena, "%s/%s", folder, relative);
}

const char *find_shipped_folder(Arena *arena) {
    static const char *const places[] = {"rules", RULES_FROM_HERE}; // built, installed
    char own_file[PATH_MAX];
    size_t count = find_own_file(own_file) ? COUNT_OF(places) : 0;
    for (size_t i = 0; i < count; i++) {
        const char *folder = beside(arena, own_file, places[i]);
        if (is_folder(folder)) {
            return folder;
        }
    }
    return is_folder(RULES_INSTALLED) ? RULES_INSTALLED : NULL;
}
