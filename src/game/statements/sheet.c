#include "game/statements/sheet.h"

#include "syntax/typing.h"

static const char *const STATEMENT_WORDS[STATEMENT_TYPE_COUNT] = {
    [STATEMENT_GAME] = "game",         [STATEMENT_OTHERWISE] = "otherwise",
    [STATEMENT_PAYOUT] = "payout",     [STATEMENT_STAKE] = "stake",
    [STATEMENT_ROUNDS] = "rounds",     [STATEMENT_PLAYERS] = "players",
    [STATEMENT_SWEEP] = "sweep",       [STATEMENT_STOP] = "stop",
    [STATEMENT_OVERTIME] = "overtime", [STATEMENT_LAPS] = "laps",
};

static bool is_category(const Entry *entry) {
    return entry->statement->type == STATEMENT_CATEGORY ||
           entry->statement->type == STATEMENT_OTHERWISE;
}

static Entry *new_entry(Sheet *sheet, const Statement *statement, Name name) {
    Entry *entry = ARENA_NEW(sheet->arena, Entry);
    *entry = (Entry){.statement = statement,
                     .name = name,
                     .layer = sheet->layer,
                     .since = sheet->layer,
                     .time = sheet->time};
    return entry;
}

void sheet_suggest(Suggestion *suggestion, const Map *names) {
    for (size_t i = 0; i < names->entries.count; i++) {
        if (names->entries.items[i].value != NULL) {
            suggest(suggestion, names->entries.items[i].key);
        }
    }
}

Diagnostic *sheet_report_unknown(const Sheet *sheet, const Map *names, const char *what,
                                 Name name) {
    Diagnostic *error =
        run_errorf(sheet->run, name.span, "there is no %s called `%s`", what, name.text);
    Suggestion suggestion = {.typed = name.text};
    if (sheet->run->error_count <= LIMIT_ERRORS) {
        sheet_suggest(&suggestion, names);
    }
    if (suggestion.best != NULL) {
        run_hintf(sheet->run, error, "did you mean `%s`?", suggestion.best);
    }
    return error;
}

static void report_repeat(Sheet *sheet, Name name, const Entry *first) {
    Diagnostic *error =
        run_errorf(sheet->run, name.span, "`%s` is said twice in this file: first on line %zu",
                   name.text, span_line(first->statement->span));
    StatementType type = first->statement->type;
    run_hintf(sheet->run, error, "%s",
              type == STATEMENT_CATEGORY
                  ? "rename one; or, for two ways into one category, join the conditions with `or`"
              : type == STATEMENT_PAYOUT      ? "add the amounts in one `payout`, with `+`"
              : STATEMENT_WORDS[type] != NULL ? "delete one of them"
              : type == STATEMENT_SHOW        ? "delete one, or give it another label with `as`"
                                              : "rename one of them");
}

// Adds the statement under its name, or puts it in the place of the parent's.
static Entry *define(Sheet *sheet, Map *names, const Statement *statement, Name name) {
    Entry *entry = new_entry(sheet, statement, name);
    Entry *old = map_get(names, name.text);
    if (old == NULL) {
        map_put(names, sheet->arena, name.text, entry);
        ARRAY_PUSH(sheet->arena, &sheet->entries, entry);
        return entry;
    }
    if (old->layer == sheet->layer) {
        report_repeat(sheet, name, old);
        return NULL;
    }
    if (is_category(old)) {
        Diagnostic *error =
            run_errorf(sheet->run, name.span, "`%s` is already a category", name.text);
        run_hintf(sheet->run, error, "choose another label, or first say `remove %s`", name.text);
        return NULL;
    }
    entry->since = old->since;
    *old = *entry;
    return old;
}

static void define_pool(Sheet *sheet, const Statement *statement) {
    if (statement->name.text != NULL) {
        define(sheet, &sheet->definitions, statement, statement->name);
        return;
    }
    Entry *entry = new_entry(sheet, statement, (Name){"throw", statement->span});
    Entry **old = &sheet->settings[STATEMENT_ROLL];
    if (*old == NULL) {
        *old = entry;
        ARRAY_PUSH(sheet->arena, &sheet->entries, entry);
    } else if ((*old)->layer != sheet->layer) {
        **old = *entry;
    } else {
        Diagnostic *error = run_errorf(sheet->run, statement->span,
                                       "only one `roll` or `draw` may go without a name, and the "
                                       "one on line %zu does",
                                       span_line((*old)->statement->span));
        run_hintf(sheet->run, error, "to keep them apart, name one: `roll second = 2d6`");
        run_hintf(sheet->run, error, "to throw dice together, list them: `roll 2d6, d8`");
    }
}

static bool settle(Sheet *sheet, const Statement *statement) {
    Entry **setting = &sheet->settings[statement->type];
    if (*setting != NULL && (*setting)->layer == sheet->layer) {
        report_repeat(sheet, (Name){STATEMENT_WORDS[statement->type], statement->span}, *setting);
        return false;
    }
    *setting = new_entry(sheet, statement, statement->name);
    return true;
}

static void unlink_category(Sheet *sheet, Entry *category) {
    *(category->previous != NULL ? &category->previous->next : &sheet->first_category) =
        category->next;
    *(category->next != NULL ? &category->next->previous : &sheet->last_category) =
        category->previous;
}

// `next` is NULL for the end.
static void link_category(Sheet *sheet, Entry *category, Entry *next) {
    category->next = next;
    category->previous = next != NULL ? next->previous : sheet->last_category;
    *(category->previous != NULL ? &category->previous->next : &sheet->first_category) = category;
    *(next != NULL ? &next->previous : &sheet->last_category) = category;
}

static Entry *find_category(Sheet *sheet, Name name) {
    Entry *entry = map_get(&sheet->labels, name.text);
    if (entry != NULL && is_category(entry)) {
        return entry;
    }
    if (entry == NULL) {
        Diagnostic *error = sheet_report_unknown(sheet, &sheet->labels, "category", name);
        if (error->hints.count == 0) {
            run_hintf(sheet->run, error, "it must be written above this line, or in the parent");
        }
    } else {
        bool is_group = entry->statement->type == STATEMENT_GROUP;
        Diagnostic *error = run_errorf(sheet->run, name.span, "`%s` is %s, not a category",
                                       name.text, is_group ? "a group" : "an event");
        if (is_group) {
            run_hintf(sheet->run, error, "name one of its categories, such as `%s`",
                      entry->members.items[0].name.text);
        } else {
            run_hintf(sheet->run, error, "to replace it, write `event %s when ...`", name.text);
        }
    }
    return NULL;
}

static void move_category(Sheet *sheet, Entry *category, const Statement *statement) {
    const Clauses *clauses = &statement->clauses;
    bool before = clauses->before.text != NULL;
    Name name = before ? clauses->before : clauses->after;
    Entry *anchor = name.text == NULL ? NULL : find_category(sheet, name);
    if (anchor == NULL) {
        return;
    }
    Entry *otherwise = sheet->settings[STATEMENT_OTHERWISE];
    if (anchor == category) {
        run_errorf(sheet->run, name.span, "`%s` cannot be placed beside itself", name.text);
    } else if (category == otherwise || (anchor == otherwise && !before)) {
        run_errorf(sheet->run, name.span, "`%s` is the `otherwise`, which always comes last",
                   otherwise->name.text);
    } else {
        unlink_category(sheet, category);
        link_category(sheet, category, anchor == otherwise ? NULL : before ? anchor : anchor->next);
        category->placed_span = sheet->layer > 0 ? statement->span : NOWHERE;
    }
}

static void join_group(Sheet *sheet, const Entry *category, Name name) {
    Entry *group = map_get(&sheet->labels, name.text);
    if (group != NULL && group->statement->type == STATEMENT_GROUP) {
        ARRAY_PUSH(sheet->arena, &group->members, (Member){category->name, sheet->time});
        return;
    }
    Diagnostic *error = group == NULL
                            ? sheet_report_unknown(sheet, &sheet->labels, "group", name)
                            : run_errorf(sheet->run, name.span, "`%s` is not a group", name.text);
    run_hintf(sheet->run, error, "`joins` needs a `group` written above it, or in the parent");
}

static void report_clause_twice(Sheet *sheet, const char *word, Span span, Span first) {
    run_errorf(sheet->run, span,
               "this category's `%s` is said twice in this file: first on line %zu", word,
               span_line(first));
}

static void write_clause(Sheet *sheet, Written *clause, const Expr *expr, const char *word) {
    if (expr == NULL) {
        return;
    }
    if (clause->expr != NULL && clause->layer == sheet->layer) {
        report_clause_twice(sheet, word, expr->span, clause->expr->span);
    }
    *clause = (Written){expr, sheet->layer};
}

static void apply_clauses(Sheet *sheet, Entry *category, const Statement *statement) {
    const Clauses *clauses = &statement->clauses;
    write_clause(sheet, &category->condition, statement->condition, "when");
    write_clause(sheet, &category->pays, clauses->pays, "pays");
    write_clause(sheet, &category->tiebreak, clauses->tiebreak, "tiebreak");
    if (statement->condition != NULL || statement->type == STATEMENT_OTHERWISE) {
        category->rule_span = statement->span;
    }
    if (clauses->label.text != NULL) {
        if (category->gloss.span.source == statement->span.source) {
            report_clause_twice(sheet, "label", clauses->label.span, category->gloss.span);
        }
        category->gloss = clauses->label;
    }
    move_category(sheet, category, statement);
    for (size_t i = 0; i < clauses->joins.count; i++) {
        join_group(sheet, category, clauses->joins.items[i]);
    }
}

static bool label_is_free(Sheet *sheet, const Statement *statement) {
    Name name = statement->name;
    const Entry *old = map_get(&sheet->labels, name.text);
    if (old != NULL && old->layer == sheet->layer) {
        report_repeat(sheet, name, old);
    } else if (old != NULL) {
        Diagnostic *error = run_errorf(sheet->run, name.span, "the game already has `%s`, from %s",
                                       name.text, old->statement->span.source->name);
        run_hintf(sheet->run, error,
                  is_category(old) && statement->type == STATEMENT_CATEGORY
                      ? "to alter it, write `change %s` in place of `category`"
                      : "choose another label, or first say `remove %s`",
                  name.text);
    }
    return old == NULL;
}

static void add_category(Sheet *sheet, const Statement *statement) {
    if (label_is_free(sheet, statement)) {
        Entry *category = new_entry(sheet, statement, statement->name);
        map_put(&sheet->labels, sheet->arena, category->name.text, category);
        link_category(sheet, category, NULL);
        apply_clauses(sheet, category, statement);
    }
}

static void add_otherwise(Sheet *sheet, const Statement *statement) {
    const Entry *old = sheet->settings[STATEMENT_OTHERWISE];
    if (!settle(sheet, statement)) {
        return;
    }
    Entry *otherwise = sheet->settings[STATEMENT_OTHERWISE];
    if (old != NULL && map_get(&sheet->labels, old->name.text) == old) {
        otherwise->since =
            map_get(&sheet->labels, otherwise->name.text) == old ? old->since : sheet->layer;
        map_put(&sheet->labels, sheet->arena, old->name.text, NULL);
    }
    if (label_is_free(sheet, statement)) {
        map_put(&sheet->labels, sheet->arena, otherwise->name.text, otherwise);
    }
    apply_clauses(sheet, otherwise, statement);
}

static void change_category(Sheet *sheet, const Statement *statement) {
    Entry *category = find_category(sheet, statement->name);
    if (category == NULL) {
        return;
    }
    if (category == sheet->settings[STATEMENT_OTHERWISE] && statement->condition != NULL) {
        Diagnostic *error = run_errorf(sheet->run, statement->condition->span,
                                       "`%s` is the `otherwise`, which takes the rest and has no "
                                       "condition",
                                       category->name.text);
        run_hintf(sheet->run, error, "say `remove %s`, and then add it again as a `category`",
                  category->name.text);
        return;
    }
    category->changed_span = statement->span;
    apply_clauses(sheet, category, statement);
}

static void add_group(Sheet *sheet, const Statement *statement) {
    Entry *group = define(sheet, &sheet->labels, statement, statement->name);
    for (size_t i = 0; group != NULL && i < statement->names.count; i++) {
        ARRAY_PUSH(sheet->arena, &group->members, (Member){statement->names.items[i], sheet->time});
    }
}

static bool remove_from(Sheet *sheet, Map *names, Map *removals, const char *name) {
    Entry *entry = map_get(names, name);
    if (entry == NULL) {
        return false;
    }
    entry->removed = true;
    map_put(names, sheet->arena, name, NULL);
    if (removals != NULL) {
        map_put(removals, sheet->arena, name,
                arena_copy(sheet->arena, &sheet->time, sizeof sheet->time));
    }
    if (entry == sheet->settings[STATEMENT_OTHERWISE]) {
        sheet->settings[STATEMENT_OTHERWISE] = NULL;
    } else if (is_category(entry)) {
        unlink_category(sheet, entry);
    }
    return true;
}

static void remove_label(Sheet *sheet, Name name, bool prize_only) {
    bool found = remove_from(sheet, &sheet->prizes, &sheet->prize_removals, name.text);
    if (!prize_only) {
        found |= remove_from(sheet, &sheet->labels, &sheet->label_removals, name.text);
        found |= remove_from(sheet, &sheet->shows, NULL, name.text);
    }
    if (found) {
        return;
    }
    Diagnostic *error =
        sheet_report_unknown(sheet, prize_only ? &sheet->prizes : &sheet->labels,
                             prize_only ? "prize" : "category, group, event, show or prize", name);
    if (map_get(&sheet->definitions, name.text) != NULL) {
        run_hintf(sheet->run, error, "a definition cannot be removed, but a new one replaces it");
    }
}

bool sheet_removed_since(const Map *removals, const char *name, size_t time) {
    const size_t *removed = map_get(removals, name);
    return removed != NULL && *removed > time;
}

static void add_show(Sheet *sheet, const Statement *statement) {
    Name name = statement->name;
    if (name.text == NULL) {
        Span shown = statement->value->span;
        name = (Name){fold_typing(sheet->arena, span_text(sheet->arena, shown)), shown};
    }
    define(sheet, &sheet->shows, statement, name);
}

static void apply(Sheet *sheet, const Statement *statement) {
    switch (statement->type) {
    case STATEMENT_EXTENDS:
        break;
    case STATEMENT_LET:
    case STATEMENT_FUNCTION:
    case STATEMENT_DIE:
    case STATEMENT_URN:
        define(sheet, &sheet->definitions, statement, statement->name);
        break;
    case STATEMENT_ROLL:
    case STATEMENT_DRAW:
        define_pool(sheet, statement);
        break;
    case STATEMENT_CATEGORY:
        add_category(sheet, statement);
        break;
    case STATEMENT_OTHERWISE:
        add_otherwise(sheet, statement);
        break;
    case STATEMENT_CHANGE:
        change_category(sheet, statement);
        break;
    case STATEMENT_REMOVE:
    case STATEMENT_REMOVE_PRIZE:
        for (size_t i = 0; i < statement->names.count; i++) {
            remove_label(sheet, statement->names.items[i], statement->type != STATEMENT_REMOVE);
        }
        break;
    case STATEMENT_GROUP:
        add_group(sheet, statement);
        break;
    case STATEMENT_EVENT:
        define(sheet, &sheet->labels, statement, statement->name);
        break;
    case STATEMENT_SHOW:
        add_show(sheet, statement);
        break;
    case STATEMENT_PRIZE:
        define(sheet, &sheet->prizes, statement, statement->name);
        break;
    case STATEMENT_GIVEN:
    case STATEMENT_AWARD:
        ARRAY_PUSH(sheet->arena, &sheet->entries, new_entry(sheet, statement, statement->name));
        break;
    default:
        settle(sheet, statement);
    }
}

void sheet_apply(Sheet *sheet, const Tree *tree) {
    for (size_t i = 0; i < tree->statements.count; i++) {
        sheet->time++;
        apply(sheet, tree->statements.items[i]);
    }
    sheet->layer++;
}

void sheet_set(Sheet *sheet, const Statement *let) {
    const char *name = let->name.text;
    const Entry *old = map_get(&sheet->definitions, name);
    if (old != NULL && old->statement->type == STATEMENT_LET) {
        define(sheet, &sheet->definitions, let, let->name);
        sheet->layer++;
        return;
    }
    Diagnostic *error = run_usagef(sheet->run, "the game has no `let %s = ...` to replace", name);
    Suggestion suggestion = {.typed = name};
    sheet_suggest(&suggestion, &sheet->definitions);
    if (old == NULL && suggestion.best != NULL) {
        run_hintf(sheet->run, error, "did you mean `%s`?", suggestion.best);
    } else {
        run_hintf(sheet->run, error, "to add or replace any statement, use -e: -e 'stake 5'");
    }
}
