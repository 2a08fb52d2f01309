// What follows a dot: a record's field or a pool word. Every kind of TEST becomes a condition on
// `it`, and the words that take one become NODE_WHERE, so that wording leaves no trace.
#include "game/check/checker.h"

typedef struct {
    const Expr *expr;
    const Expr *argument; // or NULL
    Checked pool;
    const WordInfo *info;
    Word word;
} Use;

// The expression, with `it` as the face in question.
static Collection with_it(Checker *checker, const Expr *expr, const Kind *face, bool as_test) {
    unsigned level = checker->thrower.level;
    if (level >= LIMIT_TEST_NESTING) {
        run_limit(checker->run, expr->span, "tests and maps nest deeper here than the limit of %d",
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

static Checked gives(Checker *checker, const Use *use, const Node *node, const Kind *face) {
    Kinds *kinds = &checker->kinds;
    bool keeps_list =
        use->pool.kind->type == KIND_LIST && (use->word == WORD_WHERE || use->word == WORD_MAP);
    switch (keeps_list ? GIVES_LIST : use->info->gives) {
    case GIVES_NUMBER:
        return checked_as(node, &NUMBER);
    case GIVES_CONDITION:
        return checked_as(node, &CONDITION);
    case GIVES_NUMBERS:
        return checked_as(node, kind_of(kinds, KIND_LIST, &NUMBER, NULL));
    case GIVES_LIST:
        return checked_as(node, kind_of(kinds, KIND_LIST, face, NULL));
    default:
        return (Checked){node, kind_of(kinds, KIND_POOL, face, NULL),
                         use->word == WORD_MAP && use->pool.single,
                         use->info->gives == GIVES_SELECTION};
    }
}

static const Node *test_of_one_face(Checker *checker, const Use *use) {
    const Expr *argument = use->argument;
    const Kind *face = use->pool.kind->element;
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

static Checked use_with_test(Checker *checker, const Use *use) {
    const Kind *face = use->pool.kind->element;
    if (use->word == WORD_HAS && !checker->scope.has_it && mentions_it(use->argument)) {
        Diagnostic *error = fail(checker, use->argument->span, "`has` takes one face, not a test");
        hint(checker, error, "write `has_any(%s)`", quoted(checker, use->argument));
        return FAILED;
    }
    const Node *test = use->word == WORD_HAS ? test_of_one_face(checker, use)
                                             : check_test(checker, use->argument, face);
    if (test == NULL) {
        return FAILED;
    }
    find_missing_faces(checker, use->pool.node, use->argument);
    Graph *graph = checker->graph;
    Span span = use->expr->span;
    const Node *node =
        graph_binder(graph, NODE_WHERE, checker->thrower.level, span, use->pool.node, test);
    if (use->word != WORD_WHERE) {
        node = graph_word(graph, WORD_SIZE, span, node, NULL);
    }
    if (use->info->gives == GIVES_CONDITION) {
        node = graph_operator(graph, OP_GREATER, span, node, constant_integer(checker, 0));
    }
    return gives(checker, use, node, face);
}

static Checked use_map(Checker *checker, const Use *use) {
    unsigned dice_before = checker->thrower.count;
    Checked body = with_it(checker, use->argument, use->pool.kind->element, false).whole;
    if (body.node == NULL || !rolled_no_dice(checker, dice_before)) {
        return FAILED;
    }
    if (use->pool.kind->type == KIND_POOL && !kind_is_face(body.kind)) {
        Diagnostic *error = fail(checker, use->argument->span,
                                 "a face is a number, a text or a record of those, but this is %s",
                                 described(checker, body.kind));
        if (body.kind == &CONDITION) {
            hint(checker, error,
                 "to test faces, use `count`, `has_any` or `where` in place of `map`");
        }
        return FAILED;
    }
    const Node *node = graph_binder(checker->graph, NODE_MAP, checker->thrower.level,
                                    use->expr->span, use->pool.node, body.node);
    return gives(checker, use, node, body.kind);
}

static Checked use_with_faces(Checker *checker, const Use *use) {
    Checked other = check(checker, use->argument);
    if (other.node == NULL) {
        return FAILED;
    }
    bool many = other.kind->type == KIND_POOL || other.kind->type == KIND_LIST;
    const Kind *face =
        many ? kind_shared(&checker->kinds, use->pool.kind->element, other.kind->element) : NULL;
    if (face == NULL || (use->info->needs == NEEDS_NUMBERS && !kind_is(face, KIND_NUMBER))) {
        const char *text = quoted(checker, use->argument);
        Diagnostic *error =
            fail(checker, use->argument->span, "`%s` needs a pool or list of %s, but `%s` is %s",
                 use->info->name, kind_plural(use->pool.kind->element), text,
                 described(checker, other.kind));
        if (other.kind == use->pool.kind->element) {
            hint(checker, error, "for that one face, write `%s([%s])`", use->info->name, text);
        }
        return FAILED;
    }
    if (use->word == WORD_HAS_ALL) {
        find_missing_faces(checker, use->pool.node, use->argument);
    }
    return gives(checker, use,
                 graph_word(checker->graph, use->word, use->expr->span, use->pool.node, other.node),
                 face);
}

static bool has_right_faces(Checker *checker, const Use *use) {
    static const char *const NEEDED[] = {"", "numbers", "numbers or texts", "conditions"};
    const Kind *face = use->pool.kind->element;
    WordNeeds needs = use->info->needs;
    if (needs == NEEDS_ANYTHING || (needs == NEEDS_ORDER && kind_has_order(face)) ||
        kind_is(face, needs == NEEDS_CONDITIONS ? KIND_CONDITION : KIND_NUMBER)) {
        return true;
    }
    Diagnostic *error = fail(checker, use->expr->name.span, "`%s` needs %s, but these are %s",
                             use->info->name, NEEDED[needs], kind_plural(face));
    if (needs == NEEDS_CONDITIONS) {
        hint(checker, error, "to test faces, write `has_any(TEST)`, or `count(TEST) = size`");
    } else if (face->type == KIND_RECORD) {
        hint(checker, error, "take a field first, as in `.%s.%s`", face->layout->names[0],
             use->info->name);
    } else if (face == &CONDITION) {
        hint(checker, error, "to count those that hold, write `.count(true)`");
    } else if (face == &TEXT) {
        hint(checker, error, "give the faces numbers first: `.map({\"a\": 1, \"b\": 2}[it])`");
    }
    return false;
}

static bool has_right_arguments(Checker *checker, const Use *use, size_t count, bool called) {
    static const char *const SAMPLES[] = {"", "2", "4", "[1, 2]", "4", "it * 2"};
    const char *name = use->info->name;
    if (use->info->takes == TAKES_NOTHING && called) {
        fail(checker, use->expr->name.span, "`%s` takes no brackets: write just `%s`", name, name);
        return false;
    }
    if (use->info->takes != TAKES_NOTHING && count != 1) {
        Diagnostic *error =
            fail(checker, use->expr->name.span, "`%s` takes one argument, as in `%s(%s)`", name,
                 name, SAMPLES[use->info->takes]);
        if (count > 1 && use->info->takes != TAKES_NUMBER && use->info->takes != TAKES_MAP) {
            hint(checker, error, "several faces go in a list: `%s([1, 5])`%s",
                 use->word == WORD_HAS ? "has_any" : name,
                 use->word == WORD_HAS ? " or `has_all([1, 5])`" : "");
        }
        return false;
    }
    return true;
}

static Checked use_word(Checker *checker, const Use *use) {
    const Node *argument = NULL;
    switch (use->info->takes) {
    case TAKES_FACE:
    case TAKES_TEST:
        return use_with_test(checker, use);
    case TAKES_MAP:
        return use_map(checker, use);
    case TAKES_FACES:
        return use_with_faces(checker, use);
    case TAKES_NUMBER:
        argument = check_number(checker, use->argument);
        if (argument == NULL) {
            return FAILED;
        }
        break;
    case TAKES_NOTHING:
        break;
    }
    return gives(checker, use,
                 graph_word(checker->graph, use->word, use->expr->span, use->pool.node, argument),
                 use->pool.kind->element);
}

static Checked take_field(Checker *checker, Checked subject, size_t field, Span span) {
    Graph *graph = checker->graph;
    const Node *index = constant_integer(checker, (int64_t)field + 1);
    if (subject.kind->type == KIND_RECORD) {
        return checked_as(graph_operator(graph, OP_INDEX, span, subject.node, index),
                          subject.kind->fields[field]);
    }
    const Node *body = graph_operator(graph, OP_INDEX, span, graph_it(graph, 0), index);
    return (Checked){
        graph_binder(graph, NODE_MAP, 0, span, subject.node, body),
        kind_of(&checker->kinds, subject.kind->type, subject.kind->element->fields[field], NULL),
        subject.single, false};
}

static void report_unknown_word(Checker *checker, Name name, const Kind *record) {
    Suggestion suggestion = {.typed = name.text};
    for (size_t i = 0; record != NULL && i < record->layout->count; i++) {
        suggest(&suggestion, record->layout->names[i]);
    }
    Diagnostic *error = fail(checker, name.span, "unknown %s `%s`",
                             record == NULL ? "word" : "field or word", name.text);
    const Entry *own = find_definition(checker, name.text);
    if (own != NULL && own->statement->type == STATEMENT_FUNCTION) {
        hint(checker, error, "your own functions go in front: `%s(...)`", name.text);
    } else if (!hint_at_word(checker, error, &suggestion) && record != NULL) {
        hint(checker, error, "each face is %s", described(checker, record));
    }
}

// With no pool to go by, the argument may still have faults of its own.
static Checked check_argument_alone(Checker *checker, const Expr *argument) {
    if (argument != NULL && face_has_quotes(checker, argument)) {
        with_it(checker, argument, NULL, true);
    }
    return FAILED;
}

Checked check_word(Checker *checker, const Expr *expr, Checked pool, const Expr *subject) {
    size_t first = subject == NULL ? 0 : 1;
    size_t count = expr->parts.count - first;
    bool called = expr->type == EXPR_CALL || expr->type == EXPR_WORD_CALL;
    Use use = {.expr = expr,
               .argument = count > 0 ? expr->parts.items[first] : NULL,
               .pool = pool,
               .word = word_named(expr->name.text)};
    if (pool.node == NULL) {
        return check_argument_alone(checker, use.argument);
    }
    bool many = pool.kind->type == KIND_POOL || pool.kind->type == KIND_LIST;
    const Kind *record = many ? pool.kind->element : pool.kind;
    record = record->type == KIND_RECORD ? record : NULL;
    size_t field = record == NULL ? NOT_FOUND : layout_find(record->layout, expr->name.text);
    if (field != NOT_FOUND && !called) {
        return take_field(checker, pool, field, expr->span);
    }
    if (field != NOT_FOUND) {
        fail(checker, expr->name.span, "`%s` is a field here, and takes no brackets",
             expr->name.text);
        return FAILED;
    }
    if (use.word == WORD_NONE) {
        report_unknown_word(checker, expr->name, record);
        return check_argument_alone(checker, use.argument);
    }
    use.info = word_info(use.word);
    if (!many) {
        fail(checker, expr->name.span, "`%s` works on a pool or a list, but this is %s",
             use.info->name, described(checker, pool.kind));
        return check_argument_alone(checker, use.argument);
    }
    if (!has_right_arguments(checker, &use, count, called) || !has_right_faces(checker, &use)) {
        return FAILED;
    }
    return use_word(checker, &use);
}
