// The surprises in a game's prizes.
#include "analysis/lint/findings.h"
#include "analysis/overlap/overlap.h"
#include "analysis/prizes/solve/solve.h"
#include "base/messages/lint.def"

#include <string.h>

static void mark_covered(Linter *linter, const Node *condition, bool *earns) {
    const Game *game = linter->game;
    if (condition == NULL) {
        return;
    }
    // With `gone`, it may hold in one state or another.
    Graph *graph = graph_new(linter->run, linter->arena, false);
    Value *gone = ARENA_ARRAY(linter->arena, Value, game->table.prizes.count);
    for (int all = 0; all <= (int)condition->parametric; all++) {
        for (size_t i = 0; i < game->table.prizes.count; i++) {
            gone[i] = value_truth(all);
        }
        const Node *bound = graph_bind(graph, linter->arena, &(Map){0}, condition, gone);
        Question question = {game, &bound, 1, .subject = "notes"};
        const Coverage *covered =
            count_coverage(linter->run, linter->arena, &question, game->category);
        for (size_t i = 0; i < (covered == NULL ? game->categories.count : covered->shares.count);
             i++) {
            earns[covered == NULL ? i : covered->shares.items[i].category] = true;
        }
    }
}

static bool is_stray(const Linter *linter, const Category *category) {
    for (size_t i = 0; i < linter->game->findings.count; i++) {
        const Finding *finding = &linter->game->findings.items[i];
        if (strcmp(finding->kind, "stray") == 0 && strcmp(finding->name, category->name) == 0) {
            return true;
        }
    }
    return false;
}

// `group` is that of the winner just below it, or NULL.
static void add_unpaid(Linter *linter, const Category *category, const Category *winner,
                       const Group *group) {
    Finding *finding =
        is_stray(linter, category) ? NULL : lint_add_about_rank(linter, category, "unpaid");
    if (finding != NULL) {
        finding->is_note = true;
        finding->message = PHRASE(linter->arena, MSG_CHECK_UNPAID, category->name, winner->name);
        finding->hint = group != NULL
                            ? PHRASE(linter->arena, MSG_CHECK_UNPAID_JOIN, group->name)
                            : PHRASE(linter->arena, MSG_CHECK_UNPAID_PRIZE, category->name);
    }
}

void lint_find_unpaid(Linter *linter, Witnessed witnessed) {
    const Game *game = linter->game;
    const TableRules *table = &game->table;
    size_t count = game->categories.count;
    bool *wins = ARENA_ARRAY(linter->arena, bool, count);
    const Group **groups = ARENA_ARRAY(linter->arena, const Group *, count);
    for (const Prize *prize = table->prizes.items;
         prize != NULL && prize < table->prizes.items + table->prizes.count; prize++) {
        const Group *group = prize->group == NOT_FOUND ? NULL : &game->groups.items[prize->group];
        for (size_t i = 0; group != NULL && i < group->members.count; i++) {
            wins[group->members.items[i]] = true;
            groups[group->members.items[i]] = group;
        }
        if (prize->category != NOT_FOUND) {
            wins[prize->category] = true;
        }
    }
    bool *earns = NULL; // by other rules; counted only if some category needs it
    size_t winner = NOT_FOUND;
    for (size_t i = count; i-- > 0;) {
        winner = wins[i] ? i : winner;
        if (wins[i] || winner == NOT_FOUND ||
            (witnessed.categories != NULL && !witnessed.categories[i])) {
            continue;
        }
        if (earns == NULL) {
            earns = ARENA_ARRAY(linter->arena, bool, count);
            for (size_t j = 0; j < table->awards.count + table->takes.count; j++) {
                const Award *award = j < table->awards.count
                                         ? &table->awards.items[j]
                                         : &table->takes.items[j - table->awards.count];
                mark_covered(linter, award->when.node, earns);
            }
            for (Ending ending = 0; ending < ENDING_COUNT; ending++) {
                mark_covered(linter, table->endings[ending].node, earns);
            }
        }
        if (!earns[i]) {
            add_unpaid(linter, &game->categories.items[i], &game->categories.items[winner],
                       groups[winner]);
        }
    }
}

void lint_try_table(Linter *linter) {
    Game game = *linter->game;
    if (game.table.prizes.count == 0) {
        return;
    }
    game.table.players = game.table.players > 0 ? game.table.players : 1;
    Run side;
    run_begin_side(&side, linter->run, run_step_limit(linter->run) / 2);
    const TableModel *model = table_model_build(&side, &side.arena, &game);
    if (model != NULL) {
        table_check_termination(&side, &game, model);
    }
    for (size_t i = 0; i < side.diagnostics.count && !side.stopped; i++) {
        const Diagnostic *fault = side.diagnostics.items[i];
        Span span = fault->span.source != NULL ? fault->span : game.table.prizes.items[0].span;
        Phrase message = PHRASE(linter->arena,
                                fault->severity == SEVERITY_WARNING ? MSG_CHECK_TABLE_WARNS
                                                                    : MSG_CHECK_TABLE_REFUSES,
                                fault->message);
        Phrase hint =
            fault->hints.count == 0 ? NO_PHRASE : PHRASE(linter->arena, fault->hints.items[0]);
        lint_add(linter, NULL,
                 (Finding){"table", "", message, hint, span, .statement = span_whole_line(span)});
    }
    run_end_side(&side);
}
