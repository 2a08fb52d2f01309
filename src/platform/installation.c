// The shipped rules are found from the file that holds this code, so that a prefix can be moved.
// The build compiles this file twice, for the program and for the shared library, and defines
// RULES_FROM_HERE: their folder once installed, relative to that of the file.
#include "platform/files.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// NULL where the system cannot say. Release it with free().
static char *own_file(void) {
#ifdef IN_SHARED_LIBRARY
    Dl_info place;
    return dladdr(BUILT_IN_FILES, &place) == 0 ? NULL : realpath(place.dli_fname, NULL);
#else
    return realpath("/proc/self/exe", NULL);
#endif
}

// `file` has no links in it, so each "../" can be taken off by its spelling.
static bool is_folder_beside(const char *file, const char *relative, char folder[LONGEST_PATH]) {
    int kept = (int)strlen(file);
    for (bool climbs = true; climbs; relative += climbs ? strlen("../") : 0) {
        while (kept > 0 && file[--kept] != '/') {
        }
        climbs = strncmp(relative, "../", strlen("../")) == 0;
    }
    return snprintf(folder, LONGEST_PATH, "%.*s/%s", kept, file, relative) < LONGEST_PATH &&
           file_facts(folder).type == FILE_FOLDER;
}

void find_shipped_folder(char folder[LONGEST_PATH]) {
    char *file = own_file();
    // They are beside the file in the build folder.
    if (file == NULL || !(is_folder_beside(file, "rules", folder) ||
                          is_folder_beside(file, RULES_FROM_HERE, folder))) {
        memcpy(folder, BUILT_IN_FOLDER, sizeof BUILT_IN_FOLDER);
    }
    free(file);
}
