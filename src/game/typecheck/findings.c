// Surprises in the rules that can be seen without counting.
#include "game/typecheck/checker.h"

#include <stdlib.h>

Span statement_around(const Checker *checker, Span span) {
    return span_holds(checker->scope.statement, span) ? checker->scope.statement : span;
}

void add_finding(Checker *checker, Finding finding) {
    Span span = finding.span;
    const char *key = arena_format(checker->arena, "%s %p %u %s", finding.kind,
                                   (const void *)span.source, span.start, finding.name);
    if (map_get(&checker->found, key) == NULL) {
        map_put(&checker->found, checker->arena, key, key);
        finding.statement = statement_around(checker, span);
        ARRAY_PUSH(checker->arena, &checker->game->findings, finding);
    }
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
        Message why = mended.list->count < list.list->count ? MSG_FINDING_SHAPE_ZERO
                                                            : MSG_FINDING_SHAPE_ORDER;
        add_finding(checker, (Finding){"shape", subject_name(checker),
                                       PHRASE(arena, why, value_quote(arena, list)),
                                       PHRASE(arena, MSG_TYPE_WRITE, value_quote(arena, mended)),
                                       .span = span});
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
        Phrase message =
            PHRASE(checker->arena, MSG_FINDING_FACE, value_quote(checker->arena, face));
        add_finding(checker, (Finding){"face", subject_name(checker), message, .span = test->span});
    }
}

static int compare_indexes(const void *a, const void *b) {
    return (*(const size_t *)a > *(const size_t *)b) - (*(const size_t *)a < *(const size_t *)b);
}

void find_strays(Checker *checker, const Rules *categories) {
    const Game *game = checker->game;
    for (size_t index = 0; index < categories->count; index++) {
        const Rule *rule = categories->items[index];
        checker->scope.statement = rule->placed_span;
        for (size_t i = 0; rule->placed_span.source != NULL && i < game->groups.count &&
                           run_spend(checker->run, 10);
             i++) {
            const Group *group = &game->groups.items[i];
            const size_t *members = group->members.items;
            size_t count = group->members.count;
            if (count > 1 && members[0] < index && index < members[count - 1] &&
                bsearch(&index, members, count, sizeof index, compare_indexes) == NULL) {
                add_finding(checker,
                            (Finding){"stray", rule->name.text,
                                      PHRASE(checker->arena, MSG_FINDING_STRAY, rule->name.text,
                                             group->name),
                                      PHRASE(checker->arena, MSG_FINDING_STRAY_HINT, group->name),
                                      .span = rule->placed_span});
            }
        }
    }
}

void find_unused(Checker *checker) {
    const Rules *listed = &checker->rules->listed;
    for (size_t i = 0; i < listed->count; i++) {
        const Rule *rule = listed->items[i];
        StatementType type = rule->statement->type;
        if (type >= STATEMENT_LET && type <= STATEMENT_DRAW && !state_of(checker, rule)->used) {
            checker->scope.statement = rule->statement->span;
            Phrase message = PHRASE(checker->arena, MSG_FINDING_UNUSED, rule->name.text);
            add_finding(checker,
                        (Finding){"unused", rule->name.text, message, .span = rule->name.span});
        }
    }
}
