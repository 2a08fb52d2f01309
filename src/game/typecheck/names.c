// What a name means: a local, a definition, a label or a built-in word; and calls of functions.
#include "game/typecheck/checker.h"

#include <string.h>

Known *known(Checker *checker, const Entry *entry) {
    Known *result = map_get_pointer(&checker->known, entry);
    if (result == NULL) {
        result = ARENA_NEW(checker->arena, Known);
        result->value = FAILED;
        map_put_pointer(&checker->known, checker->arena, entry, result);
    }
    return result;
}

// The prefix of its dice's keys. Dice of a named thing match those of another game's thing of that
// name, as `compare` needs; any others match nothing.
static const char *owner_of(Checker *checker, const Entry *entry) {
    StatementType type = entry == NULL ? STATEMENT_SHOW : entry->statement->type;
    if (type == STATEMENT_ROLL || type == STATEMENT_DRAW) {
        bool is_throw = checker->pool_count == 1 || entry->statement->name.text == NULL;
        return is_throw ? "" : entry->name.text;
    }
    return type >= STATEMENT_LET && type <= STATEMENT_URN ? entry->name.text : NULL;
}

Context enter(Checker *checker, const Entry *entry, unsigned layer, LabelsAllowed labels) {
    Context outer = {checker->scope, checker->thrower};
    StatementType type = entry->statement->type;
    checker->scope = (Scope){.layer = layer,
                             .inside = entry,
                             .statement = entry->statement->span,
                             .labels = labels,
                             .reads_players = type == STATEMENT_LET || type == STATEMENT_FUNCTION ||
                                              type >= STATEMENT_PLAYERS};
    checker->thrower =
        (Thrower){.owner = owner_of(checker, entry), .in_die = type == STATEMENT_DIE};
    return outer;
}

void leave(Checker *checker, Context context) {
    checker->scope = context.scope;
    checker->thrower = context.thrower;
}

static const Local *find_local(const Checker *checker, const char *name) {
    const Local *local = checker->scope.locals;
    while (local != NULL && strcmp(local->name, name) != 0) {
        local = local->outer;
    }
    return local;
}

bool is_local(const Checker *checker, const char *name) {
    return find_local(checker, name) != NULL;
}

static const Entry *find_in(const Checker *checker, const Map *names, const char *name) {
    const Entry *entry = map_get(names, name);
    bool leaves_builtin =
        entry != NULL && (entry == checker->scope.inside || entry->since > checker->scope.layer);
    return (leaves_builtin && is_builtin(name)) || is_local(checker, name) ? NULL : entry;
}

const Entry *find_definition(const Checker *checker, const char *name) {
    return find_in(checker, &checker->sheet->definitions, name);
}

static const char *name_of(const Entry *entry) {
    return entry->statement->type == STATEMENT_PLAYERS ? "players" : entry->name.text;
}

// "`a` needs `b`, which needs `a`", from the end.
static void hint_at_cycle(Checker *checker, Diagnostic *error, const Entry *entry) {
    enum { MOST_NAMED = 8 };
    const char *path = arena_format(checker->arena, "`%s`", name_of(entry));
    const Entry *step = checker->scope.inside;
    for (size_t named = 0; step != entry && step != NULL; named++) {
        if (named <= MOST_NAMED) {
            path = arena_format(checker->arena, "`%s`, which needs %s",
                                named < MOST_NAMED ? name_of(step) : "...", path);
        }
        step = known(checker, step)->reader;
    }
    hint(checker, error, "`%s` needs %s", name_of(entry), path);
}

static void report_cycle(Checker *checker, const Entry *entry, Span reader) {
    StatementType type = entry->statement->type;
    Diagnostic *error = fail(checker, reader,
                             type == STATEMENT_FUNCTION
                                 ? "`%s` calls itself, and a function may not"
                                 : "`%s` depends on itself: these definitions go round in a cycle",
                             name_of(entry));
    const Entry *inside = checker->scope.inside;
    if (entry != inside) {
        hint_at_cycle(checker, error, entry);
    }
    if (known(checker, inside)->drawn_last == entry) {
        hint(checker, error, "draws from one urn are made in the order of the file");
    } else if (type == STATEMENT_ROLL && entry->statement->condition != NULL &&
               inside->statement->type != STATEMENT_ROLL) {
        hint(checker, error,
             "in `until`, read the roll directly or pass it to a function, not "
             "through a `let`");
    } else if (entry == inside && type == STATEMENT_LET) {
        hint(checker, error, "a name holds one value for good, so give the new value a new name");
    }
}

static Checked check_statement(Checker *checker, const Entry *entry) {
    const Statement *statement = entry->statement;
    switch (statement->type) {
    case STATEMENT_DIE:
        return check_die_definition(checker, statement->value);
    case STATEMENT_URN:
        return check_faces(checker, statement->value, true);
    case STATEMENT_ROLL:
        return check_roll_statement(checker, entry);
    case STATEMENT_DRAW:
        return check_draw_statement(checker, entry);
    case STATEMENT_EVENT:
        return checked_as(check_condition(checker, statement->condition), &CONDITION);
    case STATEMENT_PLAYERS: {
        int64_t players = 0;
        return check_whole(checker, statement->value, "the number of players", 1, &players)
                   ? checked_as(constant_integer(checker, players), &NUMBER)
                   : FAILED;
    }
    default:
        return check(checker, statement->value);
    }
}

Checked check_entry(Checker *checker, const Entry *entry, Span reader) {
    Known *state = known(checker, entry);
    state->used |= reader.source != NULL;
    if (state->progress == CHECKING) {
        report_cycle(checker, entry, reader.source == NULL ? checker->scope.statement : reader);
    } else if (state->progress == UNCHECKED && take_step(checker, entry->statement->span)) {
        bool is_event = entry->statement->type == STATEMENT_EVENT;
        Context outer = enter(checker, entry, entry->layer, is_event ? LABELS_YES : LABELS_NO);
        size_t errors = checker->run->error_count;
        state->progress = CHECKING;
        state->reader = outer.scope.inside;
        checker->depth++;
        state->value = check_statement(checker, entry);
        checker->depth--;
        // Errors that may be taken back must be found again.
        state->progress =
            checker->trying > 0 && checker->run->error_count > errors ? UNCHECKED : CHECKED;
        leave(checker, outer);
    }
    return state->progress == CHECKED ? state->value : FAILED;
}

Checked read_entry(Checker *checker, const Entry *entry, Span reader) {
    if (checker->scope.in_until && entry == checker->scope.inside) {
        return checker->scope.repeated;
    }
    Checked value = check_entry(checker, entry, reader);
    if (value.node != NULL && value.node->random && checker->thrower.in_die) {
        Diagnostic *error = fail(
            checker, reader, "a `die` cannot read `%s`, which is already rolled", entry->name.text);
        hint(checker, error, "write the dice out here, or use `let` in place of `die`");
        return FAILED;
    }
    return value;
}

static Checked read_definition(Checker *checker, const Entry *entry, Name name) {
    StatementType type = entry->statement->type;
    if (type != STATEMENT_FUNCTION && type != STATEMENT_URN) {
        return read_entry(checker, entry, name.span);
    }
    known(checker, entry)->used = true;
    if (type == STATEMENT_URN) {
        Diagnostic *error = fail(checker, name.span, "`%s` is an urn, not a value", name.text);
        hint(checker, error, "write `draw 2 from %s`, or `2 of %s` to put each one back", name.text,
             name.text);
    } else {
        fail(checker, name.span, "`%s` is a function, so it needs its arguments: `%s(...)`",
             name.text, name.text);
    }
    return FAILED;
}

static Checked read_label(Checker *checker, const Entry *entry, Name name) {
    if (word_named(name.text) != WORD_NONE) {
        add_finding(checker, "hidden", name.span, name.text,
                    arena_format(checker->arena, "for the pool word, write `throw.%s`", name.text),
                    "`%s` here is the label of that name, which hides the pool word", name.text);
    }
    return entry->statement->type == STATEMENT_EVENT ? check_entry(checker, entry, name.span)
                                                     : known(checker, entry)->value;
}

Checked check_name(Checker *checker, const Expr *expr) {
    Name name = expr->name;
    const Local *local = find_local(checker, name.text);
    if (local != NULL) {
        return local->value;
    }
    const Entry *definition = find_definition(checker, name.text);
    const Entry *label = checker->scope.labels == LABELS_NO
                             ? NULL
                             : find_in(checker, &checker->sheet->labels, name.text);
    if (definition != NULL && label != NULL) {
        known(checker, definition)->used = true;
        Diagnostic *error =
            fail(checker, name.span,
                 "`%s` could mean the definition on line %zu or the label on line %zu", name.text,
                 span_line(definition->name.span), span_line(label->name.span));
        hint(checker, error, "rename one of them");
        return FAILED;
    }
    if (definition != NULL) {
        return read_definition(checker, definition, name);
    }
    return label != NULL ? read_label(checker, label, name) : check_builtin(checker, expr);
}

// The body, with these arguments. Its dice are the caller's, so the thrower stays.
static Checked expand(Checker *checker, const Entry *function, Local *parameters) {
    const Statement *statement = function->statement;
    Known *state = known(checker, function);
    Context outer = enter(checker, function, function->layer, LABELS_NO);
    checker->thrower = outer.thrower;
    for (size_t i = 0; i < statement->names.count; i++) {
        Name name = statement->names.items[i];
        if (is_local(checker, name.text)) {
            fail(checker, name.span, "`%s` names two of this function's arguments", name.text);
        }
        parameters[i].name = name.text;
        parameters[i].outer = checker->scope.locals;
        checker->scope.locals = &parameters[i];
    }
    Progress before = state->progress;
    state->progress = CHECKING;
    state->reader = outer.scope.inside == function ? NULL : outer.scope.inside;
    checker->depth++;
    Checked result = check(checker, statement->value);
    checker->depth--;
    state->progress = checker->trying > 0 ? before : CHECKED;
    checker->scope = outer.scope;
    return result;
}

void check_function_alone(Checker *checker, const Entry *function) {
    if (known(checker, function)->progress == UNCHECKED) {
        size_t count = function->statement->names.count;
        Local *parameters = ARENA_ARRAY(checker->arena, Local, count);
        for (size_t i = 0; i < count; i++) {
            parameters[i].value = FAILED;
        }
        Context outer = enter(checker, function, function->layer, LABELS_NO);
        expand(checker, function, parameters);
        leave(checker, outer);
    }
}

static bool mentions(const Expr *expr, const char *name) {
    bool found = expr->type == EXPR_NAME && strcmp(expr->name.text, name) == 0;
    for (size_t i = 0; !found && i < expr->parts.count; i++) {
        found = mentions(expr->parts.items[i], name);
    }
    return found || (expr->extra != NULL && mentions(expr->extra, name));
}

// The dice of an argument that the body ignores still count among the outcomes.
static const Node *mention_arguments(Checker *checker, const Entry *function,
                                     const Local *parameters, const Node *result) {
    for (size_t i = 0; result != NULL && i < function->statement->names.count; i++) {
        const Node *argument = parameters[i].value.node;
        if (argument->random && argument->open_its == 0 &&
            !mentions(function->statement->value, parameters[i].name)) {
            const Node *parts[] = {graph_constant(checker->graph, value_truth(true)), result,
                                   argument};
            result = graph_node(checker->graph, NODE_IF, result->span, parts, COUNT_OF(parts));
        }
    }
    return result;
}

static Checked call_function(Checker *checker, const Entry *function, const Expr *call) {
    size_t count = call->parts.count;
    size_t wanted = function->statement->names.count;
    Local *parameters = ARENA_ARRAY(checker->arena, Local, count);
    bool failed = count != wanted;
    for (size_t i = 0; i < count; i++) {
        parameters[i].value = check(checker, call->parts.items[i]);
        failed |= parameters[i].value.node == NULL;
    }
    if (count != wanted) {
        fail(checker, call->span, "`%s` takes %zu argument%s, not %zu", call->name.text, wanted,
             wanted == 1 ? "" : "s", count);
    }
    if (known(checker, function)->progress == CHECKING) {
        report_cycle(checker, function, call->name.span);
        return FAILED;
    }
    if (failed) {
        check_function_alone(checker, function);
        return FAILED;
    }
    size_t reported = checker->run->diagnostics.count;
    Checked result = expand(checker, function, parameters);
    if (checker->run->diagnostics.count > reported && !checker->gave_up &&
        checker->scope.inside->statement->type != STATEMENT_FUNCTION) {
        Diagnostic *error = checker->run->diagnostics.items[checker->run->diagnostics.count - 1];
        hint(checker, error, "found in the call `%s` on line %zu", quoted(checker, call),
             span_line(call->span));
    }
    result.node = mention_arguments(checker, function, parameters, result.node);
    return result;
}

Checked check_call(Checker *checker, const Expr *expr) {
    const Entry *definition = find_definition(checker, expr->name.text);
    if (definition == NULL && !is_local(checker, expr->name.text)) {
        return check_builtin(checker, expr);
    }
    if (definition != NULL) {
        known(checker, definition)->used = true;
        if (definition->statement->type == STATEMENT_FUNCTION) {
            return call_function(checker, definition, expr);
        }
    }
    const char *name = expr->name.text;
    Diagnostic *error = fail(checker, expr->name.span, "`%s` is not a function", name);
    if (word_named(name) != WORD_NONE) {
        hint(checker, error,
             "your `%s` hides the built-in word: rename it, or write `throw.%s(...)`", name, name);
    } else if (is_builtin(name)) {
        hint(checker, error, "your `%s` hides the built-in word: rename it", name);
    } else {
        hint(checker, error, "to multiply, write `%s * (...)`; to look up, `%s[...]`", name, name);
    }
    return FAILED;
}
