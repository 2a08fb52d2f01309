// What follows a dot: a record's field or a pool word. The words that take a TEST all become
// NODE_WHERE.
#include "game/typecheck/checker.h"

typedef struct {
    const Expr *expr;
    const Expr *argument; // or NULL
    Checked pool;
    const WordInfo *info;
    Word word;
} Use;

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

static Checked use_with_test(Checker *checker, const Use *use) {
    const Kind *face = use->pool.kind->element;
    const Node *test = use->word == WORD_HAS ? check_one_face(checker, use->argument, face)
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
    Checked body = check_mapping(checker, use->argument, use->pool.kind->element);
    if (body.node == NULL) {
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

static bool names_a_pool(Checker *checker, const Expr *expr) {
    return (expr->type == EXPR_NAME || expr->type == EXPR_DICE) &&
           check(checker, expr).kind->type == KIND_POOL;
}

static bool has_right_arguments(Checker *checker, const Use *use, size_t count, bool called) {
    static const char *const SAMPLES[] = {"", "2", "4", "[1, 2]", "4", "it * 2"};
    const char *name = use->info->name;
    if (use->info->takes == TAKES_NOTHING && called) {
        Diagnostic *error = fail(checker, use->expr->name.span, "`%s` takes no brackets", name);
        if (count == 0) {
            hint(checker, error, "write just `%s`", name);
        } else {
            hint_at_argument(checker, error, use->word, use->argument);
        }
        return false;
    }
    if (use->info->takes != TAKES_NOTHING && count != 1) {
        Diagnostic *error =
            fail(checker, use->expr->name.span, "`%s` takes one argument, as in `%s(%s)`", name,
                 name, SAMPLES[use->info->takes]);
        if (count == 2 && use->expr->type == EXPR_CALL && names_a_pool(checker, use->argument)) {
            hint(checker, error, "the pool goes first: `%s.%s(%s)`", quoted(checker, use->argument),
                 name, quoted(checker, use->expr->parts.items[1]));
        } else if (count > 1 && use->info->takes != TAKES_NUMBER && use->info->takes != TAKES_MAP) {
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
        hint(checker, error, "this is %s", described(checker, record));
    }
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
