// `gamecalc list`: the shipped rule files, each with its title and the summary in its opening
// comments. The Chinese summary is the first of those that ends in a Chinese full stop.
#include "base/messages/list.def"
#include "analysis/analysis.h"
#include "analysis/rule_text.h"
#include "syntax/reader/parse.h"
#include "syntax/reader/read.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static const char extension[] = ".rules";

typedef struct {
    const char *name, *path, *title;
    const char *parent, *summary; // each may be NULL
} Shelved;

static bool ends_with(const char *text, const char *ending) {
    size_t length = strlen(text);
    return length >= strlen(ending) && strcmp(text + length - strlen(ending), ending) == 0;
}

static const char *without_extension(Arena *arena, const char *file) {
    return arena_slice(arena, file,
                       strlen(file) - (ends_with(file, extension) ? strlen(extension) : 0));
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool find_names(Run *run, Arena *arena, const char *folder, Texts *names) {
    DIR *listing = opendir(folder);
    if (listing == NULL) {
        run_errorf(run, NOWHERE, "cannot read the shipped rule files in %s: %s", folder,
                   strerror(errno));
        return false;
    }
    for (struct dirent *entry = readdir(listing); entry != NULL; entry = readdir(listing)) {
        if (entry->d_name[0] != '.' && ends_with(entry->d_name, extension)) {
            ARRAY_PUSH(arena, names, without_extension(arena, entry->d_name));
        }
    }
    closedir(listing);
    if (names->count > 0) {
        qsort((void *)names->items, names->count, sizeof *names->items, compare_names);
    }
    return true;
}

static const char *summary_of(Arena *arena, const Source *source, Language language) {
    const char *first = NULL;
    for (const char *line = source->text; *line == '#';) {
        line += strspn(line, "# ");
        size_t length = strcspn(line, "\n");
        const char *comment = arena_slice(arena, line, length);
        if (ends_with(comment, "。") == (language == LANGUAGE_CHINESE)) {
            return comment;
        }
        first = first == NULL ? comment : first;
        line += length + (line[length] != '\0');
    }
    return first;
}

static bool read_shelved(Run *run, Report *report, Shelved *shelved) {
    Arena *arena = &report->arena;
    Source *source = source_read(run, arena, shelved->path, NULL);
    const Tree *tree = source == NULL ? NULL : parse_file(run, arena, source);
    if (tree == NULL) {
        return false;
    }
    shelved->title = shelved->name;
    shelved->summary = summary_of(arena, source, report->options.language);
    for (size_t i = 0; i < tree->statements.count; i++) {
        const Statement *statement = tree->statements.items[i];
        if (statement->type == STATEMENT_GAME) {
            shelved->title = statement->name.text;
        } else if (statement->type == STATEMENT_EXTENDS) {
            shelved->parent = without_extension(arena, statement->name.text);
        }
    }
    return true;
}

bool analyse_shelf(Run *run, const char *folder, Report *report) {
    Arena *arena = &report->arena;
    Texts names = {0};
    if (!find_names(run, arena, folder, &names)) {
        return false;
    }
    report_title(report, SAY(report, MSG_LIST_TITLE));
    Json *files = json_list(report->json, "rules");
    ReportTable *table = report_table(report, "rules");
    report_column(table, "name", SAY(report, MSG_LIST_NAME), COLUMN_PLAIN);
    report_column(table, "title", SAY(report, MSG_GAME), COLUMN_PLAIN);
    report_column(table, "summary", SAY(report, MSG_LIST_SUMMARY), COLUMN_WRAPS);
    report_column(table, "extends", "extends", COLUMN_CSV_ONLY);
    report_column(table, "file", "file", COLUMN_CSV_ONLY);
    for (size_t i = 0; i < names.count; i++) {
        Shelved shelved = {.name = names.items[i],
                           .path =
                               arena_format(arena, "%s/%s%s", folder, names.items[i], extension)};
        if (!read_shelved(run, report, &shelved)) {
            return false;
        }
        Json *file = json_object(files, NULL);
        json_text(file, "name", shelved.name);
        json_text(file, "title", shelved.title);
        json_text(file, "summary", shelved.summary);
        json_text(file, "extends", shelved.parent);
        json_text(file, "file", shelved.path);
        REPORT_ROW(table, cell_code(shelved.name), cell_text(shelved.title),
                   cell_text(shelved.summary), cell_text(shelved.parent), cell_text(shelved.path));
    }
    report_sentence(report, SENTENCE_NOTE, MSG_LIST_HOW_TO_USE, folder);
    return true;
}
