// The names of a play: in force from their step to the end of their block, and, at the play's own
// level, in the rest of the game.
#include "game/typecheck/play.h"

#include <string.h>

static bool gives_name(const Statement *statement) {
    StatementType type = statement->type;
    return type == STATEMENT_TRACK || type == STATEMENT_LET || type == STATEMENT_ROLL ||
           type == STATEMENT_DRAW || type == STATEMENT_CHOOSE || type == STATEMENT_CHOOSE_FACES;
}

static const char *name_of(const Statement *statement) {
    return statement->name.text != NULL ? statement->name.text : THROW_NAME;
}

static const char *shown_name(const Statement *statement) {
    return statement->name.text != NULL ? statement->name.text : "throw";
}

static LocalName *new_local(Checker *checker, PlayName name, LocalName *outer) {
    LocalName local = {name_of(name.statement), FAILED, outer,
                       .of_play = arena_copy(checker->arena, &name, sizeof name)};
    return arena_copy(checker->arena, &local, sizeof local);
}

void list_results(Checker *checker, const Statement *play) {
    checker->results = checker->lost = NULL;
    for (size_t i = 0; i < play->body.count; i++) {
        if (gives_name(play->body.items[i])) {
            checker->results = new_local(
                checker, (PlayName){play->body.items[i], .is_result = true}, checker->results);
        }
    }
}

size_t add_variable(PlayChecker *steps, const char *name, Span span) {
    ARRAY_PUSH(steps->checker->arena, &steps->play->variables, (Variable){name, .span = span});
    return steps->play->variables.count - 1;
}

static void refuse_second_throw(Checker *checker, const Statement *second, const Statement *first) {
    fail(checker, second->span, MSG_STATEMENT_TWO_THROWS, span_line(first->span));
    hint(checker, MSG_STATEMENT_NAME_A_THROW);
}

static void require_free(PlayChecker *steps, const Statement *statement) {
    Checker *checker = steps->checker;
    const char *name = name_of(statement);
    bool is_throw = *name == '\0';
    const LocalName *end = is_throw ? steps->block_start : NULL;
    const Rule *outside = !is_throw           ? map_get(&checker->rules->definitions, name)
                          : steps->depth == 0 ? checker->rules->settings[STATEMENT_ROLL]
                                              : NULL;
    const Statement *first = outside == NULL ? NULL : outside->statement;
    for (const LocalName *local = checker->scope.locals; local != end; local = local->outer) {
        first = strcmp(local->name, name) == 0 ? local->of_play->statement : first;
    }
    if (first != NULL && is_throw) {
        refuse_second_throw(checker, statement, first);
    } else if (first != NULL) {
        fail(checker, statement->name.span, MSG_NAME_IN_FORCE, name, span_line(first->span));
        hint(checker, first->type == STATEMENT_TRACK ? MSG_SET_TO_CHANGE : MSG_STATEMENT_RENAME_ONE,
             name);
    }
}

size_t declare(PlayChecker *steps, const Statement *statement, Checked value) {
    Checker *checker = steps->checker;
    require_free(steps, statement);
    size_t index = add_variable(steps, shown_name(statement), statement->span);
    Variable *variable = &steps->play->variables.items[index];
    variable->changes = statement->type == STATEMENT_TRACK;
    variable->is_number = variable->changes && value.kind == &NUMBER;
    variable->is_single = value.single;
    PlayName name = {statement, index, .value = value,
                     .is_unread_roll = value.node != NULL && value.node->random};
    name.value.node = value.node == NULL ? NULL : graph_parameter(checker->graph, (unsigned)index);
    checker->scope.locals = new_local(checker, name, checker->scope.locals);
    PlayName *own = checker->scope.locals->of_play;
    for (LocalName *result = checker->results; result != NULL; result = result->outer) {
        if (result->of_play->statement == statement) {
            result->of_play->inside = own;
        }
    }
    checker->lost = arena_copy(
        checker->arena, &(LocalName){name_of(statement), FAILED, checker->lost, .of_play = own},
        sizeof(LocalName));
    return index;
}

void note_seen_rolls(PlayChecker *steps, const Statement *choose) {
    for (LocalName *local = steps->checker->scope.locals; local != NULL; local = local->outer) {
        PlayName *name = local->of_play;
        name->seen_at = name->is_unread_roll && name->seen_at == NULL ? choose : name->seen_at;
    }
}

static Checked read_own(Checker *checker, PlayName *name) {
    const Statement *statement = name->statement;
    if (name->is_unread_roll && name->seen_at != NULL && checker->trying == 0) {
        Span reading = checker->scope.statement;
        checker->scope.statement = statement->span;
        add_finding(checker,
                    (Finding){"seen", shown_name(statement),
                              PHRASE(checker->arena, MSG_SEEN_BY_CHOOSER, shown_name(statement),
                                     name->seen_at->name.text, span_line(name->seen_at->span)),
                              phrase_of(MSG_SEEN_BY_CHOOSER_HINT), .span = statement->span,
                              .is_note = true});
        checker->scope.statement = reading;
    }
    name->is_unread_roll = false;
    name->is_used = true;
    return name->value;
}

Checked read_play_name(Checker *checker, LocalName *local, Span reader) {
    PlayName *name = local->of_play;
    if (!name->is_result) {
        return read_own(checker, name);
    }
    const char *text = shown_name(name->statement);
    if (checker->in_play && checker->scope.is_step) {
        fail(checker, reader, MSG_READ_TOO_EARLY, text, span_line(name->statement->span));
        hint(checker, MSG_READ_TOO_EARLY_HINT);
        return FAILED;
    }
    if (checker->in_play) {
        fail(checker, reader, MSG_PLAY_READS_RESULT, text);
        hint(checker, MSG_PASS_AS_ARGUMENT, text);
        return FAILED;
    }
    const Rule *label = map_get(&checker->rules->labels, text);
    if (label != NULL && checker->scope.labels != LABELS_NO && label != checker->scope.inside) {
        fail(checker, reader, MSG_TYPE_DEFINITION_OR_LABEL, text, span_line(name->statement->span),
             span_line(label->name.span));
        hint(checker, MSG_STATEMENT_RENAME_ONE);
        return FAILED;
    }
    if (checker->owner.in_die) {
        return fail(checker, reader, MSG_TYPE_DIE_READS_ROLL, text);
    }
    Checked value = name->inside == NULL ? FAILED : read_own(checker, name->inside);
    if (value.node != NULL) {
        size_t index = name->inside->variable;
        checker->game->play->variables.items[index].is_result = true;
        value.node =
            graph_add(checker->graph, &(Node){.type = NODE_PLAYED, .index = (unsigned)index});
        map_put_pointer(&checker->game->value_names, checker->arena, value.node, text);
    }
    return value;
}

bool hint_at_lost_name(Checker *checker, const char *name) {
    for (const LocalName *local = checker->lost; local != NULL; local = local->outer) {
        if (strcmp(local->name, name) == 0) {
            hint(checker, MSG_LOST_WITH_BLOCK, name, span_line(local->of_play->statement->span));
            return true;
        }
    }
    return false;
}

void find_unused_in_play(Checker *checker) {
    for (const LocalName *local = checker->lost; local != NULL; local = local->outer) {
        const Statement *statement = local->of_play->statement;
        // A draw uses its urn up, a choice is there to be advised on, and a track may be asked
        // about in a variant.
        bool is_needless = statement->type == STATEMENT_LET || statement->type == STATEMENT_ROLL;
        bool is_result = false;
        for (const LocalName *result = checker->results; result != NULL; result = result->outer) {
            is_result |= result->of_play->statement == statement;
        }
        if (is_needless && !is_result && !local->of_play->is_used) {
            checker->scope.statement = statement->span;
            Phrase message = PHRASE(checker->arena, MSG_FINDING_UNUSED, shown_name(statement));
            add_finding(checker, (Finding){"unused", shown_name(statement), message,
                                           .span = statement->span});
        }
    }
}
