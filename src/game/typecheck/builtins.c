// Built-in words written alone, and names that mean nothing.
#include "base/suggest.h"
#include "game/typecheck/checker.h"

static const char *const OTHER_BUILTINS[] = {"abs",   "floor", "ceil",   "d",
                                             "throw", "gone",  "players"};

// Words that people try, from other tools or from everyday speech.
static const struct {
    const char *tried, *cure;
} NEAR_MISSES[] = {
    {"total", "`sum`"},
    {"len", "`size`"},
    {"length", "`size`"},
    {"contains", "`has(...)`"},
    {"unique", "`distinct`"},
    {"straight", "`run`, the length of the longest straight"},
    {"filter", "`where(...)`"},
    {"sort", "`sorted`"},
    {"keep", "`highest(n)` or `lowest(n)`"},
    {"round", "`floor(x + 1/2)`"},
    {"average", "`sum / size`"},
    {"mean", "`sum / size`"},
    {"dice", "`throw`"},
    {"roll", "`throw`"},
    {"median", "the middle face, as in `sorted[2]` of three"},
    {"explode", "`explode(3)`, with the most extra rolls, straight after the dice"},
    {"reroll", "`reroll(1)`, with the faces to roll again, straight after the dice"},
    {"总和", "`sum`"},
    {"点数和", "`sum`"},
    {"个数", "`count(...)`"},
    {"最大", "`max`"},
    {"最小", "`min`"},
};

bool is_builtin(const char *name) {
    bool found = word_named(name) != WORD_NONE;
    for (size_t i = 0; i < COUNT_OF(OTHER_BUILTINS); i++) {
        found |= is_spelled(name, OTHER_BUILTINS[i]);
    }
    return found;
}

bool hint_at_word(Checker *checker, Diagnostic *error, Suggestion *suggestion) {
    for (Word word = 0; word < WORD_NONE; word++) {
        suggest(suggestion, word_info(word)->name);
    }
    const char *cure = NULL;
    for (size_t i = 0; i < COUNT_OF(NEAR_MISSES); i++) {
        suggest(suggestion, NEAR_MISSES[i].tried);
        cure = suggestion->best == NEAR_MISSES[i].tried ? NEAR_MISSES[i].cure : cure;
    }
    if (suggestion->best != NULL) {
        hint(checker, error, cure != NULL ? "did you mean %s?" : "did you mean `%s`?",
             cure != NULL ? cure : suggestion->best);
    }
    return suggestion->best != NULL;
}

void hint_at_argument(Checker *checker, Diagnostic *error, Word word, const Expr *argument) {
    const char *text = quoted(checker, argument);
    const char *name = word_info(word)->name;
    bool is_face = argument->type == EXPR_NUMBER || argument->type == EXPR_TEXT;
    bool is_test = argument->type == EXPR_COMPARISON;
    if (word_info(word)->needs == NEEDS_CONDITIONS && (is_face || is_test)) {
        hint(checker, error,
             word == WORD_ANY ? "to test the faces, write `has_any(%s)`"
                              : "to test the faces, write `count(%s) = size`",
             text);
    } else if ((word == WORD_MIN || word == WORD_MAX) && is_face) {
        hint(checker, error, "to keep that many dice, write `%s(%s)`",
             word == WORD_MAX ? "highest" : "lowest", text);
    } else if (is_test) {
        hint(checker, error, "for only some faces, write `where(%s).%s`", text, name);
    } else if (is_face) {
        hint(checker, error, "to compare it, write `%s = %s`", name, text);
    } else {
        hint(checker, error, "for a pool or a list, write `%s.%s`",
             quoted_operand(checker, argument), name);
    }
}

bool hint_at_hidden_word(Checker *checker, Diagnostic *error, const Expr *expr) {
    const char *name = expr->name.text;
    bool hides = expr->type == EXPR_NAME && word_named(name) != WORD_NONE &&
                 map_get(&checker->sheet->labels, name) != NULL;
    if (hides) {
        hint(checker, error, "here `%s` is the label of that name; the pool word is `throw.%s`",
             name, name);
    }
    return hides;
}

static bool hint_at_name(Checker *checker, Diagnostic *error, const char *name) {
    Suggestion suggestion = {.typed = name};
    if (checker->run->error_count > LIMIT_ERRORS) {
        return false;
    }
    for (const Local *local = checker->scope.locals; local != NULL; local = local->outer) {
        suggest(&suggestion, local->name);
    }
    sheet_suggest(&suggestion, &checker->sheet->definitions);
    if (checker->scope.labels != LABELS_NO) {
        sheet_suggest(&suggestion, &checker->sheet->labels);
    }
    for (size_t i = 0; i < COUNT_OF(OTHER_BUILTINS); i++) {
        suggest(&suggestion, OTHER_BUILTINS[i]);
    }
    return hint_at_word(checker, error, &suggestion);
}

static bool is_field_of_throw(Checker *checker, const char *name) {
    const Entry *throw = checker->sheet->settings[STATEMENT_ROLL];
    const Kind *face = throw == NULL ? NULL : known(checker, throw)->value.kind->element;
    return face != NULL && face->type == KIND_RECORD &&
           layout_find(face->layout, name) != NOT_FOUND;
}

static void report_unknown(Checker *checker, const Expr *expr) {
    Name name = expr->name;
    const Entry *label = map_get(&checker->sheet->labels, name.text);
    if (label != NULL && expr->type == EXPR_NAME) {
        Diagnostic *error =
            fail(checker, name.span, "the label `%s` cannot be used here", name.text);
        hint(checker, error,
             "a label is a condition only in `event`, `given`, `show`, `pays`, "
             "`payout`, `tiebreak`, `award`, `sweep` and `stop`");
        hint(checker, error, "to share a condition, give it a name with `let`");
        if (checker->scope.inside->statement->type == STATEMENT_CATEGORY &&
            label->statement->type != STATEMENT_EVENT) {
            hint(checker, error, "a category need not rule out those above it: they go first");
        }
        return;
    }
    Diagnostic *error = fail(checker, name.span, "unknown %s `%s`",
                             expr->type == EXPR_CALL ? "word" : "name", name.text);
    if (is_spelled(name.text, "explode") || is_spelled(name.text, "reroll")) {
        hint(checker, error, "it goes after the dice: `roll 3d6.%s(1)`", name.text);
    } else if (is_field_of_throw(checker, name.text)) {
        hint(checker, error, "for that field, write `%s.%s`",
             checker->scope.has_it ? "it" : "throw", name.text);
    } else if (sheet_removed_since(&checker->sheet->label_removals, name.text, 0)) {
        hint(checker, error, "a variant removes `%s`, so it must remove or replace this line too",
             name.text);
    } else if (!hint_at_name(checker, error, name.text) && expr->type == EXPR_NAME) {
        hint(checker, error, "define it with `let %s = ...`, or for a text write \"%s\"", name.text,
             name.text);
    }
}

static bool is_unknown_name(const Checker *checker, const Expr *expr) {
    const char *name = expr->name.text;
    return expr->type == EXPR_NAME && !is_local(checker, name) && !is_builtin(name) &&
           map_get(&checker->sheet->definitions, name) == NULL &&
           (checker->scope.labels == LABELS_NO || map_get(&checker->sheet->labels, name) == NULL);
}

bool faces_are_defined(Checker *checker, const Expr *expr, const char *statement) {
    if (!is_unknown_name(checker, expr)) {
        return true;
    }
    const char *name = expr->name.text;
    Diagnostic *error =
        sheet_report_unknown(checker->sheet, &checker->sheet->definitions, statement, expr->name);
    if (error->hints.count == 0) {
        hint(checker, error, "define it with its faces, as in `%s %s = [1, 2, 2, 3]`", statement,
             name);
    }
    return false;
}

bool face_has_quotes(Checker *checker, const Expr *expr) {
    if (!is_unknown_name(checker, expr)) {
        return true;
    }
    const char *name = expr->name.text;
    Diagnostic *error = fail(checker, expr->span, "unknown name `%s`", name);
    hint(checker, error, "if it is a face or other text, put it in quotes: \"%s\"", name);
    hint_at_name(checker, error, name);
    return false;
}

static const Entry *first_pool(const Sheet *sheet) {
    for (size_t i = 0; i < sheet->entries.count; i++) {
        StatementType type = sheet->entries.items[i]->statement->type;
        if (type == STATEMENT_ROLL || type == STATEMENT_DRAW) {
            return sheet->entries.items[i];
        }
    }
    return NULL;
}

static Checked read_throw(Checker *checker, Name name) {
    const Entry *throw = checker->sheet->settings[STATEMENT_ROLL];
    if (throw != NULL) {
        return read_entry(checker, throw, name.span);
    }
    const Entry *named = first_pool(checker->sheet);
    if (named == NULL && checker->missed_throw && checker->trying == 0) {
        return FAILED; // One `roll` would mend them all.
    }
    checker->missed_throw |= checker->trying == 0;
    Diagnostic *error =
        fail(checker, name.span, "`%s` needs a throw, but the game has no `roll` or `draw`%s",
             name.text, named == NULL ? "" : " without a name");
    if (named == NULL) {
        hint(checker, error, "say what is thrown, as in `roll 3d6`");
    } else if (is_spelled(name.text, "throw")) {
        hint(checker, error, "use the pool's name, `%s`", named->name.text);
    } else {
        hint(checker, error, "say which pool is meant, as in `%s.%s`", named->name.text, name.text);
    }
    return FAILED;
}

static Checked check_function(Checker *checker, const Expr *expr, Operator op) {
    size_t count = expr->parts.count;
    const Node *result = NULL;
    bool failed = false;
    for (size_t i = 0; i < count; i++) {
        const Node *argument = check_number(checker, expr->parts.items[i]);
        failed |= argument == NULL;
        result = failed || i == 0
                     ? argument
                     : graph_operator(checker->graph, op, expr->span, result, argument);
    }
    if (op < OP_ADD && count != 1) {
        fail(checker, expr->span, "`%s` takes one number: `%s(x)`", expr->name.text,
             expr->name.text);
        return FAILED;
    }
    if (failed) {
        return FAILED;
    }
    return checked_as(op < OP_ADD ? graph_operator(checker->graph, op, expr->span, result, NULL)
                                  : result,
                      &NUMBER);
}

static Checked check_word_alone(Checker *checker, const Expr *expr, Word word) {
    bool is_extreme = word == WORD_MIN || word == WORD_MAX;
    if (is_extreme && expr->parts.count > 1) {
        return check_function(checker, expr, word == WORD_MIN ? OP_MIN : OP_MAX);
    }
    if (expr->parts.count == 1 && word_info(word)->takes == TAKES_NOTHING) {
        Diagnostic *error =
            fail(checker, expr->span,
                 is_extreme ? "`%s(...)` needs two or more numbers" : "`%s` takes no brackets",
                 word_info(word)->name);
        hint_at_argument(checker, error, word, expr->parts.items[0]);
        return FAILED;
    }
    Checked pool =
        checker->scope.in_until ? checker->scope.repeated : read_throw(checker, expr->name);
    return check_word(checker, expr, pool, NULL);
}

Checked check_builtin(Checker *checker, const Expr *expr) {
    const char *name = expr->name.text;
    Word word = word_named(name);
    if (word != WORD_NONE) {
        return check_word_alone(checker, expr, word);
    }
    for (size_t i = 0; i <= OP_CEIL - OP_ABS; i++) {
        if (is_spelled(name, OTHER_BUILTINS[i])) {
            return check_function(checker, expr, (Operator)(OP_ABS + i));
        }
    }
    if (is_spelled(name, "gone")) {
        return check_gone(checker, expr);
    }
    if (expr->type == EXPR_NAME && is_spelled(name, "throw")) {
        return read_throw(checker, expr->name);
    }
    if (expr->type == EXPR_NAME && is_spelled(name, "players")) {
        return check_players(checker, expr->span);
    }
    if (is_spelled(name, "d")) {
        fail(checker, expr->span, "`d` needs a number of sides, with no space: `d6`, or `d(n)`");
        return FAILED;
    }
    if (is_builtin(name)) {
        fail(checker, expr->span, "`%s` is not a function", name);
        return FAILED;
    }
    report_unknown(checker, expr);
    return FAILED;
}
