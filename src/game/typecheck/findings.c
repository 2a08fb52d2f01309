// Surprises in the rules that can be seen without counting.
#include "game/typecheck/checker.h"

#include <stdlib.h>

void add_finding(Checker *checker, const char *kind, Span span, const char *name, const char *cure,
                 const char *format, ...) {
    const char *key = arena_format(checker->arena, "%s %p %u %s", kind, (const void *)span.source,
                                   span.start, name);
    if (map_get(&checker->found, key) != NULL) {
        return;
    }
    map_put(&checker->found, checker->arena, key, key);
    va_list rest;
    va_start(rest, format);
    const char *message = arena_vformat(checker->arena, format, rest);
    va_end(rest);
    Span statement = checker->scope.statement;
    bool holds_it = statement.source == span.source && statement.start <= span.start &&
                    span.end <= statement.end;
    ARRAY_PUSH(checker->arena, &checker->game->findings,
               (Finding){kind, name, phrase_text(message), phrase_text(cure), span,
                         holds_it ? statement : span});
}

static const char *subject_name(const Checker *checker) {
    const char *name = checker->scope.inside->name.text;
    return name == NULL ? "" : name;
}

void find_impossible_shape(Checker *checker, const Node *shape, Value list, Span span) {
    if (shape->type != NODE_WORD || shape->word != WORD_SHAPE || list.type != VALUE_LIST) {
        return;
    }
    Arena *arena = checker->arena;
    Pool *sizes = pool_new(arena, list.list->count);
    for (size_t i = 0; i < list.list->count; i++) {
        pool_add(sizes, list.list->items[i], !value_equal(list.list->items[i], value_integer(0)));
    }
    Value mended = word_apply(arena, WORD_DESCENDING, pool_settle(sizes), list);
    if (!value_equal(mended, list)) {
        add_finding(checker, "shape", span, subject_name(checker),
                    arena_format(arena, "write `%s`", value_quote(arena, mended)),
                    "no shape is %s: a shape %s", value_quote(arena, list),
                    mended.list->count < list.list->count ? "never has a 0"
                                                          : "runs from largest to smallest");
    }
}

void find_missing_faces(Checker *checker, const Node *pool, const Expr *test) {
    if (checker->scope.inside->statement->type == STATEMENT_FUNCTION) {
        return; // Another call may pass other dice.
    }
    for (size_t i = 0; test->type == EXPR_LIST && i < test->parts.count; i++) {
        find_missing_faces(checker, pool, test->parts.items[i]);
    }
    if (test->type != EXPR_NUMBER && test->type != EXPR_TEXT) {
        return;
    }
    Value face = test->type == EXPR_TEXT ? value_text(test->name.text)
                                         : value_number(checker->arena, test->number);
    if (!possible_faces_include(possible_faces(&checker->faces, pool), face)) {
        add_finding(checker, "face", test->span, subject_name(checker), NULL,
                    "nothing that is thrown here has the face %s",
                    value_quote(checker->arena, face));
    }
}

static int compare_indexes(const void *a, const void *b) {
    return (*(const size_t *)a > *(const size_t *)b) - (*(const size_t *)a < *(const size_t *)b);
}

void find_strays(Checker *checker, const Entries *categories) {
    const Game *game = checker->game;
    for (size_t index = 0; index < categories->count; index++) {
        const Entry *entry = categories->items[index];
        checker->scope.statement = entry->placed_span;
        for (size_t i = 0; entry->placed_span.source != NULL && i < game->groups.count &&
                           run_spend(checker->run, 10);
             i++) {
            const Group *group = &game->groups.items[i];
            const size_t *members = group->members.items;
            size_t count = group->members.count;
            if (count > 1 && members[0] < index && index < members[count - 1] &&
                bsearch(&index, members, count, sizeof index, compare_indexes) == NULL) {
                add_finding(checker, "stray", entry->placed_span, entry->name.text,
                            arena_format(checker->arena, "if it belongs there, add `joins %s`",
                                         group->name),
                            "`%s` stands between members of the group `%s`, but does not join it",
                            entry->name.text, group->name);
            }
        }
    }
}

void find_unused(Checker *checker) {
    const Entries *entries = &checker->sheet->entries;
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = entries->items[i];
        StatementType type = entry->statement->type;
        if (type >= STATEMENT_LET && type <= STATEMENT_DRAW && !known(checker, entry)->used) {
            checker->scope.statement = entry->statement->span;
            add_finding(checker, "unused", entry->name.span, entry->name.text, NULL,
                        "nothing in the game reads `%s`", entry->name.text);
        }
    }
}
