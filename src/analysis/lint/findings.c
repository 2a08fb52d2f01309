#include "analysis/lint/findings.h"

#include "base/messages/lint.def"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *skip_any(const char *text, const char *const *marks, size_t count) {
    for (size_t i = 0; i < count;) {
        size_t length = strlen(marks[i]);
        bool found = strncmp(text, marks[i], length) == 0;
        text += found ? length : 0;
        i = found ? 0 : i + 1;
    }
    return text;
}

// Takes the next word, and says whether it is this one in either case.
static bool take_word(const char **text, const char *word) {
    static const char *const gaps[] = {" ", "\t", ",", "　", "，", "、"};
    bool same = true;
    for (*text = skip_any(*text, gaps, COUNT_OF(gaps)); isalpha((unsigned char)**text); ++*text) {
        same = same && tolower((unsigned char)**text) == *word++;
    }
    return same && *word == '\0';
}

// Whether a comment on one of the statement's lines says `# allow KIND`.
static bool is_allowed(Arena *arena, Span statement, const char *kind) {
    static const char *const signs[] = {"#", "＃"};
    const char *at = statement.source == NULL ? "" : span_comments(arena, statement);
    while (*at != '\0') {
        const char *comment = skip_any(at, signs, COUNT_OF(signs));
        bool opens = comment != at;
        at = opens ? comment : at + 1;
        if (!opens || !take_word(&at, "allow")) {
            continue;
        }
        const char *before = comment;
        while (before != at) {
            before = at;
            if (take_word(&at, kind)) {
                return true;
            }
        }
    }
    return false;
}

Finding *lint_add(Linter *linter, const Category *category, Finding finding) {
    Arena *arena = linter->arena;
    if (is_allowed(arena, finding.statement, finding.kind) ||
        (category != NULL && (is_allowed(arena, category->changed_span, finding.kind) ||
                              is_allowed(arena, category->name_span, finding.kind)))) {
        return NULL;
    }
    ARRAY_PUSH(arena, &linter->findings, finding);
    return &linter->findings.items[linter->findings.count - 1];
}

// It points at the `change` that may have moved the category, or else at its name.
Finding *lint_add_about_rank(Linter *linter, const Category *category, const char *kind) {
    Span place =
        category->changed_span.source != NULL ? category->changed_span : category->name_span;
    return lint_add(
        linter, category,
        (Finding){kind, category->name, .span = place, .statement = category->rule_span});
}

typedef struct {
    uint64_t place; // whether it is a note, and below that the index of its file and its offset
    size_t found;   // findings at one place stay in the order in which they were found
    Finding finding;
} PlacedFinding;

static int compare_places(const void *left, const void *right) {
    const PlacedFinding *a = left;
    const PlacedFinding *b = right;
    bool is_earlier = a->place != b->place ? a->place < b->place : a->found < b->found;
    return is_earlier ? -1 : a->found != b->found;
}

size_t lint_file_of(const Game *game, Span span) {
    size_t file = 0;
    while (file < game->sources.count && game->sources.items[file] != span.source) {
        file++;
    }
    return file;
}

void lint_sort(Linter *linter) {
    const Game *game = linter->game;
    size_t count = linter->findings.count;
    PlacedFinding *placed = ARENA_ARRAY(linter->arena, PlacedFinding, count);
    for (size_t i = 0; i < count; i++) {
        Finding finding = linter->findings.items[i];
        uint64_t file = lint_file_of(game, finding.span);
        placed[i] = (PlacedFinding){
            (uint64_t)finding.is_note << 63 | file << 32 | finding.span.start, i, finding};
    }
    qsort(placed, count, sizeof *placed, compare_places);
    for (size_t i = 0; i < count; i++) {
        linter->findings.items[i] = placed[i].finding;
    }
}

void lint_warn(Run *run, const Finding *finding) {
    Diagnostic *warning =
        run_warning(run, finding->span, MSG_CHECK_WARNING, finding->message, finding->kind);
    warning->is_note = finding->is_note;
    if (phrase_exists(finding->hint)) {
        run_hint(run, warning, finding->hint);
    }
}

// It grows with the job, so that a quick job stays quick and a long one gets its warnings.
double lint_side_steps(const Run *run) {
    double spent = (double)run->steps;
    return fmin(fmin(STEPS_PER_SECOND + spent, LIMIT_WARNING_STEPS),
                (run_step_limit(run) - spent) / 2);
}
