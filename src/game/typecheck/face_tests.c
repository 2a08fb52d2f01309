// Expressions on `it`. Every kind of TEST becomes a condition on `it`, so that its wording leaves
// no trace.
#include "game/typecheck/checker.h"

// The expression, with `it` as the face in question.
static Collection with_it(Checker *checker, const Expr *expr, const Kind *face, bool as_test) {
    unsigned level = checker->thrower.level;
    if (level >= LIMIT_TEST_NESTING) {
        run_limitf(checker->run, expr->span, "tests and maps nest deeper here than the limit of %d",
                   LIMIT_TEST_NESTING);
        checker->gave_up = true;
        return (Collection){.whole = FAILED};
    }
    Checked outer_it = checker->scope.it;
    bool had_it = checker->scope.has_it;
    checker->scope.it = face == NULL ? FAILED : checked_as(graph_it(checker->graph, level), face);
    checker->scope.has_it = true;
    checker->thrower.level++;
    Collection result = as_test ? check_collection(checker, expr)
                                : (Collection){.whole = check_value(checker, expr)};
    checker->thrower.level = level;
    checker->scope.it = outer_it;
    checker->scope.has_it = had_it;
    return result;
}

static bool rolled_no_dice(Checker *checker, unsigned dice_before) {
    if (checker->thrower.count == dice_before) {
        return true;
    }
    Diagnostic *error =
        fail(checker, checker->thrower.newest,
             "dice cannot be rolled inside a test or a map: it could mean one roll, "
             "or one for each face");
    hint(checker, error, "for one roll, name it first: `let target = d6`");
    hint(checker, error, "for one each, build it into the die: `die duel = d6 - d6`");
    return false;
}

static bool mentions_it(const Expr *expr) {
    bool found = expr->type == EXPR_IT || (expr->extra != NULL && mentions_it(expr->extra));
    for (size_t i = 0; !found && i < expr->parts.count; i++) {
        found = mentions_it(expr->parts.items[i]);
    }
    return found;
}

// In `has(count(it > 3))`, the `it` is that of `count`.
static bool has_own_it(const Expr *expr) {
    bool is_call = expr->type == EXPR_CALL || expr->type == EXPR_WORD_CALL;
    bool binds = is_call && word_named(expr->name.text) != WORD_NONE;
    size_t count = binds ? expr->type == EXPR_WORD_CALL : expr->parts.count;
    bool found = expr->type == EXPR_IT || (expr->extra != NULL && has_own_it(expr->extra));
    for (size_t i = 0; !found && i < count; i++) {
        found = has_own_it(expr->parts.items[i]);
    }
    return found;
}

static bool is_plainly_a_condition(const Expr *expr) {
    return expr->type == EXPR_COMPARISON || expr->type == EXPR_NOT ||
           (expr->type == EXPR_BINARY && expr->sign <= SIGN_AND);
}

// `it` belongs to this test only if the test is a condition, which may not be known until it has
// been checked.
static Collection test_as_written(Checker *checker, const Expr *test, const Kind *face) {
    if (!mentions_it(test)) {
        return check_collection(checker, test);
    }
    if (!checker->scope.has_it || is_plainly_a_condition(test)) {
        return with_it(checker, test, face, true);
    }
    RunMark mark = run_mark(checker->run);
    checker->trying++;
    Collection tried = with_it(checker, test, face, true);
    checker->trying--;
    if (tried.whole.kind == &CONDITION || checker->gave_up) {
        return tried;
    }
    run_rewind(checker->run, mark);
    Collection outer = check_collection(checker, test);
    return outer.whole.kind == &CONDITION ? with_it(checker, test, face, true) : outer;
}

static const Node *test_of_faces(Checker *checker, const Expr *test, Collection faces,
                                 const Kind *face) {
    const Node *it = graph_it(checker->graph, checker->thrower.level);
    const Kind *kind = faces.whole.kind;
    if (faces.whole.node->open_its & it->open_its) {
        Diagnostic *error =
            fail(checker, test->span, "a test on `it` must be a condition, but this is %s",
                 described(checker, kind));
        hint(checker, error, "compare it with something, as in `%s = 1`", quoted(checker, test));
        return NULL;
    }
    bool many = kind->type == KIND_LIST || kind->type == KIND_POOL;
    if (many && kind_shared(&checker->kinds, face, kind->element) != NULL) {
        return membership(checker, it, faces, test->span);
    }
    if (faces.first == NULL && kind_shared(&checker->kinds, face, kind) != NULL) {
        return graph_operator(checker->graph, OP_EQUAL, test->span, it, faces.whole.node);
    }
    Diagnostic *error = fail(checker, test->span, "the faces here are %s, but `%s` is %s",
                             kind_plural(face), quoted(checker, test), described(checker, kind));
    if (kind == &CONDITION) {
        hint(checker, error, "a condition here must speak of `it`, the face in question: `it > 4`");
    } else if (face->type == KIND_RECORD) {
        hint(checker, error, "say which field is meant, as in `it.%s = ...`",
             face->layout->names[0]);
    } else if (face == &NUMBER && test->type == EXPR_TEXT) {
        hint(checker, error, "a number is written without quotes");
    } else if (face == &TEXT && test->type == EXPR_NUMBER) {
        hint(checker, error, "a text is written in quotes: \"%s\"", quoted(checker, test));
    }
    return NULL;
}

const Node *check_test(Checker *checker, const Expr *test, const Kind *face) {
    unsigned dice_before = checker->thrower.count;
    if (!face_has_quotes(checker, test)) {
        return NULL;
    }
    Collection written = test_as_written(checker, test, face);
    if (written.whole.node == NULL || face == NULL) {
        return NULL;
    }
    if (written.whole.kind == &CONDITION && mentions_it(test)) {
        return rolled_no_dice(checker, dice_before) ? written.whole.node : NULL;
    }
    return test_of_faces(checker, test, written, face);
}

const Node *check_one_face(Checker *checker, const Expr *argument, const Kind *face) {
    if (!checker->scope.has_it && has_own_it(argument)) {
        Diagnostic *error = fail(checker, argument->span, "`has` takes one face, not a test");
        hint(checker, error, "write `has_any(%s)`", quoted(checker, argument));
        return NULL;
    }
    Checked wanted = face_has_quotes(checker, argument) ? check(checker, argument) : FAILED;
    if (wanted.node == NULL) {
        return NULL;
    }
    bool is_pool = wanted.kind->type == KIND_POOL;
    if ((is_pool && node_pool_size(wanted.node) != 1) ||
        (wanted.kind->type == KIND_LIST && face->type != KIND_LIST)) {
        const char *text = quoted(checker, argument);
        Diagnostic *error = fail(checker, argument->span, "`has` takes one face, but `%s` is %s",
                                 text, described(checker, wanted.kind));
        hint(checker, error, "write `has_any(%s)` for any of them, or `has_all(%s)` for all", text,
             text);
        if (is_pool && wanted.kind->element == &NUMBER) {
            hint(checker, error, "for its total, write `has(%s.sum)`",
                 quoted_operand(checker, argument));
        }
        return NULL;
    }
    if (wanted.kind == &CONDITION && face != &CONDITION) {
        Diagnostic *error = fail(checker, argument->span, "`has` takes one face, not a condition");
        hint(checker, error, "write `has_any(%s)`", quoted(checker, argument));
        return NULL;
    }
    wanted = as_value(checker, wanted, argument);
    return wanted.node == NULL
               ? NULL
               : test_of_faces(checker, argument, (Collection){.whole = wanted}, face);
}

Checked check_mapping(Checker *checker, const Expr *expr, const Kind *face) {
    unsigned dice_before = checker->thrower.count;
    Checked body = with_it(checker, expr, face, false).whole;
    return body.node != NULL && rolled_no_dice(checker, dice_before) ? body : FAILED;
}

Checked check_argument_alone(Checker *checker, const Expr *argument) {
    if (argument != NULL && face_has_quotes(checker, argument)) {
        with_it(checker, argument, NULL, true);
    }
    return FAILED;
}
