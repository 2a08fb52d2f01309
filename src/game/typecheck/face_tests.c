// Expressions on `it`. A TEST may be a face, a list of faces or a condition, and each becomes a
// condition on `it`: `count(4)` and `count(it = 4)` build the same node.
#include "game/typecheck/checker.h"

// The expression, with `it` as the face in question.
static CheckedCollection with_it(Checker *checker, const Expr *expr, const Kind *face,
                                 bool as_test) {
    unsigned level = checker->owner.level;
    if (level >= LIMIT_TEST_NESTING) {
        run_limit(checker->run, expr->span, MSG_TYPE_TESTS_LIMIT, LIMIT_TEST_NESTING);
        checker->gave_up = true;
        return (CheckedCollection){.whole = FAILED};
    }
    Checked outer_it = checker->scope.it;
    bool had_it = checker->scope.has_it;
    checker->scope.it = face == NULL ? FAILED : checked_as(graph_it(checker->graph, level), face);
    checker->scope.has_it = true;
    checker->owner.level++;
    CheckedCollection result = as_test ? check_collection(checker, expr)
                                       : (CheckedCollection){.whole = check_value(checker, expr)};
    checker->owner.level = level;
    checker->scope.it = outer_it;
    checker->scope.has_it = had_it;
    return result;
}

static bool rolled_no_dice(Checker *checker, unsigned dice_before) {
    if (checker->owner.count == dice_before) {
        return true;
    }
    fail(checker, checker->owner.newest, MSG_TYPE_DICE_IN_TEST);
    hint(checker, MSG_TYPE_FOR_ONE_ROLL);
    hint(checker, MSG_TYPE_FOR_ONE_EACH);
    return false;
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

// Inside another test or a map, `it` belongs to this test only if the test is a condition: in
// `a.map(b.count(it))` it is the face of `a`. That may not be known until the test has been
// checked.
static CheckedCollection test_as_written(Checker *checker, const Expr *test, const Kind *face) {
    if (!mentions(test, NULL)) {
        return check_collection(checker, test);
    }
    if (!checker->scope.has_it || is_plainly_a_condition(test)) {
        return with_it(checker, test, face, true);
    }
    RunMark mark = run_mark(checker->run);
    checker->trying++;
    CheckedCollection tried = with_it(checker, test, face, true);
    checker->trying--;
    if (tried.whole.kind == &CONDITION || checker->gave_up) {
        return tried;
    }
    run_rewind(checker->run, mark);
    CheckedCollection outer = check_collection(checker, test);
    return outer.whole.kind == &CONDITION ? with_it(checker, test, face, true) : outer;
}

static const Node *test_of_faces(Checker *checker, const Expr *test, CheckedCollection faces,
                                 const Kind *face) {
    const Node *it = graph_it(checker->graph, checker->owner.level);
    const Kind *kind = faces.whole.kind;
    if (faces.whole.node->open_its & it->open_its) {
        fail(checker, test->span, MSG_TYPE_TEST_NOT_CONDITION, kind->name);
        hint(checker, MSG_TYPE_COMPARE_IT, quoted(checker, test), "=");
        return NULL;
    }
    bool many = kind->type == KIND_LIST || kind->type == KIND_POOL;
    if (many && kind_shared(&checker->kinds, face, kind->element) != NULL) {
        return membership(checker, it, faces, test->span);
    }
    if (faces.first == NULL && kind_shared(&checker->kinds, face, kind) != NULL) {
        return graph_operator(checker->graph, OP_EQUAL, test->span, it, faces.whole.node);
    }
    fail(checker, test->span, MSG_TYPE_WRONG_FACE, kind_plural(face), quoted(checker, test),
         kind->name);
    if (kind == &CONDITION) {
        hint(checker, MSG_TYPE_SPEAK_OF_IT);
    } else if (face->type == KIND_RECORD) {
        hint(checker, MSG_TYPE_WHICH_FIELD, face->layout->names[0]);
    } else if (face == &NUMBER && test->type == EXPR_TEXT) {
        hint(checker, MSG_TYPE_NO_QUOTES);
    } else if (face == &TEXT && test->type == EXPR_NUMBER) {
        hint(checker, MSG_TYPE_QUOTES, quoted(checker, test));
    }
    return NULL;
}

const Node *check_test(Checker *checker, const Expr *test, const Kind *face) {
    unsigned dice_before = checker->owner.count;
    if (!face_has_quotes(checker, test)) {
        return NULL;
    }
    CheckedCollection written = test_as_written(checker, test, face);
    if (written.whole.node == NULL || face == NULL) {
        return NULL;
    }
    if (written.whole.kind == &CONDITION && mentions(test, NULL)) {
        return rolled_no_dice(checker, dice_before) ? written.whole.node : NULL;
    }
    return test_of_faces(checker, test, written, face);
}

const Node *check_one_face(Checker *checker, const Expr *argument, const Kind *face) {
    if (!checker->scope.has_it && has_own_it(argument)) {
        fail(checker, argument->span, MSG_TYPE_HAS_TEST);
        hint(checker, MSG_TYPE_WRITE_HAS_ANY, quoted(checker, argument));
        return NULL;
    }
    Checked wanted = face_has_quotes(checker, argument) ? check_expr(checker, argument) : FAILED;
    if (wanted.node == NULL) {
        return NULL;
    }
    bool is_pool = wanted.kind->type == KIND_POOL;
    if ((is_pool && !wanted.single && node_pool_size(wanted.node) != 1) ||
        (wanted.kind->type == KIND_LIST && face->type != KIND_LIST)) {
        const char *text = quoted(checker, argument);
        fail(checker, argument->span, MSG_TYPE_HAS_MANY, text, wanted.kind->name);
        hint(checker, MSG_TYPE_ANY_OR_ALL_FACES, text);
        if (is_pool && wanted.kind->element == &NUMBER) {
            hint(checker, MSG_TYPE_HAS_TOTAL, quoted_operand(checker, argument));
        }
        return NULL;
    }
    if (wanted.kind == &CONDITION && face != &CONDITION) {
        fail(checker, argument->span, MSG_TYPE_HAS_CONDITION);
        hint(checker, MSG_TYPE_WRITE_HAS_ANY, quoted(checker, argument));
        return NULL;
    }
    wanted = as_value(checker, wanted, argument);
    return wanted.node == NULL
               ? NULL
               : test_of_faces(checker, argument, (CheckedCollection){.whole = wanted}, face);
}

Checked check_mapping(Checker *checker, const Expr *expr, const Kind *face) {
    unsigned dice_before = checker->owner.count;
    Checked body = with_it(checker, expr, face, false).whole;
    return body.node != NULL && rolled_no_dice(checker, dice_before) ? body : FAILED;
}

Checked check_argument_alone(Checker *checker, const Expr *argument) {
    if (argument != NULL && face_has_quotes(checker, argument)) {
        with_it(checker, argument, NULL, true);
    }
    return FAILED;
}
