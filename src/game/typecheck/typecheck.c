// A sheet's statements, into a Game.
#include "game/typecheck/typecheck.h"

#include "game/typecheck/checker.h"

static Checker new_checker(const Sheet *sheet, Game *game) {
    return (Checker){.run = sheet->run,
                     .arena = sheet->arena,
                     .sheet = sheet,
                     .game = game,
                     .graph = graph_new(sheet->run, sheet->arena, true),
                     .kinds = {.arena = sheet->arena},
                     .faces = {sheet->run, sheet->arena, .only_thrown = true}};
}

void check_each(Checker *checker, StatementType type, LabelsAllowed labels,
                void (*each)(Checker *, const Entry *)) {
    const Entries *entries = &checker->sheet->entries;
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = entries->items[i];
        if (entry->statement->type == type && !entry->removed) {
            Context outer = enter(checker, entry, entry->layer, labels);
            each(checker, entry);
            leave(checker, outer);
        }
    }
}

static const Node *check_clause(Checker *checker, const Entry *entry, Written clause,
                                LabelsAllowed labels, const Node *(*as)(Checker *, const Expr *)) {
    if (clause.expr == NULL) {
        return NULL;
    }
    Context outer = enter(checker, entry, clause.layer, labels);
    if (clause.layer != entry->layer) {
        checker->scope.statement = entry->changed_span;
    }
    const Node *node = as(checker, clause.expr);
    leave(checker, outer);
    return node;
}

static Span clause_span(Written clause) {
    return clause.expr == NULL ? NOWHERE : clause.expr->span;
}

static Entries list_categories(Checker *checker) {
    Entries entries = {0};
    for (Entry *entry = checker->sheet->first_category; entry != NULL; entry = entry->next) {
        ARRAY_PUSH(checker->arena, &entries, entry);
    }
    if (checker->sheet->settings[STATEMENT_OTHERWISE] != NULL) {
        ARRAY_PUSH(checker->arena, &entries, checker->sheet->settings[STATEMENT_OTHERWISE]);
    }
    return entries;
}

static void check_conditions(Checker *checker, const Entries *entries) {
    Game *game = checker->game;
    Nodes conditions = {0};
    bool failed = false;
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = entries->items[i];
        Category category = {
            .name = entry->name.text,
            .gloss = entry->gloss.text,
            .condition = check_clause(checker, entry, entry->condition, LABELS_NO, check_condition),
            .name_span = entry->name.span,
            .rule_span = entry->rule_span,
            .changed_span = entry->changed_span,
            .condition_span = clause_span(entry->condition),
            .pays_span = clause_span(entry->pays),
            .tiebreak_span = clause_span(entry->tiebreak)};
        ARRAY_PUSH(checker->arena, &game->categories, category);
        if (entry->condition.expr != NULL) {
            failed |= category.condition == NULL;
            ARRAY_PUSH(checker->arena, &conditions, category.condition);
        }
    }
    if (entries->count > 0 && conditions.count == entries->count) {
        const Entry *taken = map_get(&checker->sheet->labels, "(none)");
        if (taken != NULL) {
            Diagnostic *error = fail(checker, taken->name.span,
                                     "this is the label of the throws that no category takes");
            hint(checker, error, "choose another, or label those throws with `otherwise`");
        }
        ARRAY_PUSH(checker->arena, &game->categories,
                   (Category){.name = "(none)", .unnamed = true});
    }
    if (entries->count > 0 && !failed) {
        game->category =
            graph_node(checker->graph, NODE_FIRST, NOWHERE, conditions.items, conditions.count);
    }
    for (size_t i = 0; i < entries->count; i++) {
        Known *state = known(checker, entries->items[i]);
        state->index = i;
        if (game->category != NULL) {
            state->value =
                checked_as(graph_operator(checker->graph, OP_EQUAL, NOWHERE, game->category,
                                          constant_integer(checker, (int64_t)i)),
                           &CONDITION);
        }
    }
}

static const Entry *find_member(Checker *checker, Name name) {
    const Entry *entry = map_get(&checker->sheet->labels, name.text);
    if (entry == NULL) {
        sheet_report_unknown(checker->sheet, &checker->sheet->labels, "category", name);
    } else if (entry->statement->type == STATEMENT_GROUP ||
               entry->statement->type == STATEMENT_EVENT) {
        Diagnostic *error = fail(checker, name.span,
                                 "a group holds only categories, and `%s` is not one", name.text);
        hint(checker, error, "for any other mix, write `event ... when %s or ...`", name.text);
        return NULL;
    }
    return entry;
}

static void add_group(Checker *checker, const Entry *entry) {
    Pool *indexes = pool_new(checker->arena, entry->members.count);
    for (size_t i = 0; i < entry->members.count; i++) {
        Member member = entry->members.items[i];
        const Entry *category =
            sheet_removed_since(&checker->sheet->label_removals, member.name.text, member.time)
                ? NULL
                : find_member(checker, member.name);
        if (category != NULL) {
            pool_add(indexes, value_integer((int64_t)known(checker, category)->index), 1);
        }
    }
    Value members = pool_settle(indexes);
    Group group = {.name = entry->name.text, .span = entry->statement->span};
    for (size_t i = 0; i < indexes->count; i++) {
        ARRAY_PUSH(checker->arena, &group.members, (size_t)indexes->sets[i].face.integer);
    }
    Game *game = checker->game;
    Known *state = known(checker, entry);
    state->index = game->groups.count;
    ARRAY_PUSH(checker->arena, &game->groups, group);
    if (game->category != NULL || game->categories.count == 0) {
        const Node *category =
            game->category != NULL ? game->category : constant_integer(checker, 0);
        state->value = checked_as(graph_operator(checker->graph, OP_IN, group.span, category,
                                                 graph_constant(checker->graph, members)),
                                  &CONDITION);
    }
}

static const Node *check_tiebreak(Checker *checker, const Expr *expr) {
    Checked value = check(checker, expr);
    if (value.node == NULL ||
        (value.kind->type == KIND_LIST && kind_is(value.kind->element, KIND_NUMBER))) {
        return value.node;
    }
    if (value.kind == &NUMBER) {
        return graph_node(checker->graph, NODE_LIST, expr->span, &value.node, 1);
    }
    const char *text = quoted_operand(checker, expr);
    Diagnostic *error =
        fail(checker, expr->span, "a tiebreak is a number or a list of numbers, but `%s` is %s",
             text, described(checker, value.kind));
    if (value.kind->type == KIND_POOL) {
        hint(checker, error,
             "write `%s.sum` to compare totals, or `%s.descending` to compare face by face", text,
             text);
    }
    return NULL;
}

// The category's own `pays` or `tiebreak`; NULL if none has one.
static const Node *by_category(Checker *checker, bool pays, Value absent) {
    const Game *game = checker->game;
    const Node **parts = ARENA_ARRAY(checker->arena, const Node *, game->categories.count + 1);
    parts[0] = game->category;
    bool any = false;
    for (size_t i = 0; i < game->categories.count; i++) {
        const Node *own =
            pays ? game->categories.items[i].pays : game->categories.items[i].tiebreak;
        any |= own != NULL;
        parts[i + 1] = own != NULL ? own : graph_constant(checker->graph, absent);
    }
    return any && game->category != NULL
               ? graph_node(checker->graph, NODE_SELECT, NOWHERE, parts, game->categories.count + 1)
               : NULL;
}

static void add_to_net(Checker *checker, Operator op, const Node *amount, Span span) {
    Game *game = checker->game;
    if (amount != NULL) {
        game->net = game->net == NULL && op == OP_ADD
                        ? amount
                        : graph_operator(
                              checker->graph, op, span,
                              game->net != NULL ? game->net : constant_integer(checker, 0), amount);
    }
}

static void check_money_setting(Checker *checker, StatementType type) {
    const Entry *entry = checker->sheet->settings[type];
    if (entry == NULL) {
        return;
    }
    Game *game = checker->game;
    const Expr *value = entry->statement->value;
    Context outer =
        enter(checker, entry, entry->layer, type == STATEMENT_PAYOUT ? LABELS_YES : LABELS_NO);
    if (type == STATEMENT_PAYOUT) {
        add_to_net(checker, OP_ADD, check_number(checker, value), value->span);
    } else if (type == STATEMENT_ROUNDS) {
        check_whole(checker, value, "the number of rounds", 1, &game->rounds);
    } else {
        game->stake = check_amount(checker, value, "the stake");
        if (game->stake != NULL) {
            add_to_net(checker, OP_SUBTRACT,
                       graph_constant(checker->graph, value_number(checker->arena, game->stake)),
                       value->span);
        }
    }
    leave(checker, outer);
}

static void check_money_and_tiebreaks(Checker *checker, const Entries *entries) {
    Game *game = checker->game;
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = entries->items[i];
        Category *category = &game->categories.items[i];
        category->pays = check_clause(checker, entry, entry->pays, LABELS_YES, check_number);
        category->tiebreak =
            check_clause(checker, entry, entry->tiebreak, LABELS_YES, check_tiebreak);
    }
    game->tiebreak = by_category(checker, false, value_list(list_new(checker->arena, 0)));
    game->net = by_category(checker, true, value_integer(0));
    for (StatementType type = STATEMENT_PAYOUT; type <= STATEMENT_ROUNDS; type++) {
        check_money_setting(checker, type);
    }
}

static void add_event(Checker *checker, const Entry *entry) {
    const Statement *statement = entry->statement;
    ARRAY_PUSH(checker->arena, &checker->game->events,
               (Item){entry->name.text, check_entry(checker, entry, NOWHERE).node, statement->span,
                      statement->condition->span, NULL});
}

static void add_show(Checker *checker, const Entry *entry) {
    const Statement *statement = entry->statement;
    ARRAY_PUSH(checker->arena, &checker->game->shows,
               (Item){entry->name.text, check_value(checker, statement->value).node,
                      statement->span, statement->value->span, NULL});
}

static void add_given(Checker *checker, const Entry *entry) {
    const Node *condition = check_condition(checker, entry->statement->condition);
    if (condition != NULL) {
        Game *game = checker->game;
        game->given_span = checker->givens.count == 0 ? entry->statement->span : game->given_span;
        ARRAY_PUSH(checker->arena, &checker->givens, condition);
    }
}

static void show_pool(Checker *checker, const Entry *entry) {
    Span span = entry->statement->span;
    Checked pool = check_entry(checker, entry, span);
    if (pool.node == NULL) {
        return;
    }
    bool numbers = kind_is(pool.kind->element, KIND_NUMBER);
    const Node *node =
        pool.single && !numbers
            ? graph_operator(checker->graph, OP_ONLY_FACE, span, pool.node, NULL)
            : graph_word(checker->graph, numbers ? WORD_SUM : WORD_SORTED, span, pool.node, NULL);
    ARRAY_PUSH(checker->arena, &checker->game->shows,
               (Item){entry->name.text, node, span, span, NULL});
}

// For a game that asks for nothing.
static void show_throw(Checker *checker, const Entries *pools, bool is_sound) {
    const Entry *throw = checker->sheet->settings[STATEMENT_ROLL];
    for (size_t i = 0; i < pools->count; i++) {
        if (throw == NULL || pools->items[i] == throw) {
            show_pool(checker, pools->items[i]);
        }
    }
    if (pools->count == 0 && is_sound) {
        const Source *source = checker->game->sources.items[checker->game->sources.count - 1];
        Diagnostic *error =
            fail(checker, (Span){source, 0, 0}, "this game throws nothing and asks nothing");
        hint(checker, error, "add a line such as `roll 3d6`, or `show 2d6 + 3`");
    }
}

static void check_unread(Checker *checker) {
    const Entries *entries = &checker->sheet->entries;
    for (size_t i = 0; i < entries->count; i++) {
        const Entry *entry = entries->items[i];
        StatementType type = entry->statement->type;
        if (type == STATEMENT_FUNCTION) {
            check_function_alone(checker, entry);
        } else if (type >= STATEMENT_LET && type <= STATEMENT_URN) {
            check_entry(checker, entry, NOWHERE);
        }
    }
}

// A throw that one `given` discards does not reach a fault in another, whichever comes first.
static const Node *all_givens(Checker *checker) {
    Graph *graph = checker->graph;
    size_t count = checker->givens.count;
    const Node **parts = ARENA_ARRAY(checker->arena, const Node *, 2 * count);
    for (size_t i = 0; i < count; i++) {
        const Node *fails = graph_operator(graph, OP_NOT, NOWHERE, checker->givens.items[i], NULL);
        parts[i] = graph_operator(graph, OP_NOT, NOWHERE,
                                  graph_node(graph, NODE_LENIENT, NOWHERE, &fails, 1), NULL);
        parts[count + i] = checker->givens.items[i];
    }
    return count == 1 ? parts[1] : graph_node(graph, NODE_AND, NOWHERE, parts, 2 * count);
}

static void note_places(const Sheet *sheet, Game *game) {
    for (size_t i = 0; i < sheet->entries.count; i++) {
        const Statement *statement = sheet->entries.items[i]->statement;
        StatementType type = statement->type;
        if ((type >= STATEMENT_LET && type <= STATEMENT_URN) || type == STATEMENT_GIVEN) {
            ARRAY_PUSH(sheet->arena, &game->definitions, statement->span);
        }
    }
    for (size_t type = 0; type < STATEMENT_TYPE_COUNT; type++) {
        const Entry *setting = sheet->settings[type];
        game->settings[type] = setting == NULL ? NOWHERE : setting->statement->span;
    }
}

void check_game(const Sheet *sheet, int64_t players, Game *game) {
    size_t errors = sheet->run->error_count;
    Checker checker = new_checker(sheet, game);
    checker.players = players;
    Entries pools = check_pools(&checker);
    Entries categories = list_categories(&checker);
    check_conditions(&checker, &categories);
    check_each(&checker, STATEMENT_GROUP, LABELS_NO, add_group);
    check_money_and_tiebreaks(&checker, &categories);
    check_each(&checker, STATEMENT_EVENT, LABELS_YES, add_event);
    check_each(&checker, STATEMENT_GIVEN, LABELS_YES, add_given);
    if (checker.givens.count > 0) {
        game->given = all_givens(&checker);
    }
    check_each(&checker, STATEMENT_SHOW, LABELS_YES, add_show);
    check_table_rules(&checker);
    check_unread(&checker);
    if (categories.count + game->events.count + game->shows.count == 0 &&
        sheet->settings[STATEMENT_PAYOUT] == NULL) {
        show_throw(&checker, &pools, sheet->run->error_count == errors);
    }
    find_strays(&checker, &categories);
    find_unused(&checker);
    note_places(sheet, game);
}

const List *check_constant_list(Run *run, Arena *arena, const Expr *expr) {
    Sheet sheet = {.run = run, .arena = arena};
    Statement statement = {.type = STATEMENT_SHOW, .span = expr->span};
    Entry entry = {.statement = &statement};
    Checker checker = new_checker(&sheet, ARENA_NEW(arena, Game));
    enter(&checker, &entry, 0, LABELS_NO);
    const Node *node = as_constant(&checker, check(&checker, expr).node, expr, "the values to try");
    if (node != NULL && (node->value.type != VALUE_LIST || node->value.list->count == 0)) {
        run_usagef(run, "--vary needs a list of values to try, such as n=1..8 or n=[2, 5, 10]");
        return NULL;
    }
    return node == NULL ? NULL : node->value.list;
}
