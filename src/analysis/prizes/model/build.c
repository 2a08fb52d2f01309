// Asks the engine once for all that decides what a throw does at the table, and sorts the outcomes
// into kinds of throw.
#include "analysis/prizes/model/condition_split.h"
#include "analysis/prizes/model/model.h"
#include "engine/engine.h"

#include <stdlib.h>

enum { STEPS_PER_OUTCOME = 600, STEPS_PER_VALUE = 10 };

// The places in the engine's question. The outcomes ascend by the first two, which ranks them. Each
// award's condition follows, and then the parts of `stop`.
enum { ASKED_CATEGORY, ASKED_TIEBREAK, ASKED_SWEEP, ASKED_AWARDS };

typedef ARRAY_OF(Earning) Earnings;

static const Distribution *ask(Run *run, Arena *arena, const Game *game, Graph *graph,
                               Nodes stop_parts) {
    const TableRules *rules = &game->table;
    bool has_contest = prizes_have_contest(rules->prizes.items, rules->prizes.count);
    const Node *zero = graph_constant(graph, value_integer(0));
    const Node *no = graph_constant(graph, value_truth(false));
    Nodes nodes = {0};
    ARRAY_PUSH(arena, &nodes, game->category != NULL ? game->category : zero);
    ARRAY_PUSH(arena, &nodes, game->tiebreak != NULL && has_contest ? game->tiebreak : zero);
    ARRAY_PUSH(arena, &nodes, rules->sweep != NULL ? rules->sweep : no);
    for (size_t i = 0; i < rules->awards.count; i++) {
        ARRAY_PUSH(arena, &nodes, rules->awards.items[i].condition);
    }
    for (size_t i = 0; i < stop_parts.count; i++) {
        ARRAY_PUSH(arena, &nodes, stop_parts.items[i]);
    }
    return engine_ask(run, arena,
                      &(Question){game, nodes.items, nodes.count, .subject = "earnings"});
}

// For each category, the prizes of it and of its groups.
static TableIndexes *prizes_by_category(Arena *arena, const Game *game) {
    TableIndexes *prizes = ARENA_ARRAY(arena, TableIndexes, game->categories.count + 1);
    for (size_t i = 0; i < game->table.prizes.count; i++) {
        const Prize *prize = &game->table.prizes.items[i];
        if (prize->category != NOT_FOUND) {
            ARRAY_PUSH(arena, &prizes[prize->category], i);
        }
        const Group *group = prize->group == NOT_FOUND ? NULL : &game->groups.items[prize->group];
        for (size_t j = 0; group != NULL && j < group->members.count; j++) {
            ARRAY_PUSH(arena, &prizes[group->members.items[j]], i);
        }
    }
    return prizes;
}

static int compare_earnings(const void *left, const void *right) {
    size_t a = ((const Earning *)left)->prize;
    size_t b = ((const Earning *)right)->prize;
    return (a > b) - (a < b);
}

// No prize affects another, so the order of earning comes down to a count of each.
static Earnings find_earnings(Arena *arena, const TableRules *rules, TableIndexes own,
                              const Value *values) {
    Earnings all = {0};
    for (size_t i = 0; i < own.count; i++) {
        ARRAY_PUSH(arena, &all, (Earning){own.items[i], 1});
    }
    for (size_t i = 0; i < rules->awards.count; i++) {
        const Award *award = &rules->awards.items[i];
        int64_t count = award->count->value.integer;
        if (count > 0 && value_is_true(values[ASKED_AWARDS + i])) {
            ARRAY_PUSH(arena, &all, (Earning){award->prize, count});
        }
    }
    if (all.count > 1) {
        qsort(all.items, all.count, sizeof(Earning), compare_earnings);
    }
    size_t kept = 0;
    for (size_t i = 0; i < all.count; i++) {
        Earning *last = kept == 0 ? NULL : &all.items[kept - 1];
        if (last == NULL || last->prize != all.items[i].prize) {
            all.items[kept++] = all.items[i];
        } else if (__builtin_add_overflow(last->count, all.items[i].count, &last->count)) {
            last->count = INT64_MAX;
        }
    }
    all.count = kept;
    return all;
}

// What each outcome does, all but its `stop`. Marks in `earned` the prizes that can be claimed
// without a sweep.
static ThrowKind *read_outcomes(Run *run, Arena *arena, const Game *game,
                                const Distribution *answer, bool *earned) {
    const TableRules *rules = &game->table;
    const TableIndexes *prizes = prizes_by_category(arena, game);
    ThrowKind *kinds = ARENA_ARRAY(arena, ThrowKind, answer->count);
    size_t place = 0; // it rises with the tiebreak
    for (size_t i = 0; i < answer->count; i++) {
        const Value *values = answer->outcomes[i].values;
        size_t category = (size_t)values[ASKED_CATEGORY].integer;
        Earnings earnings = find_earnings(arena, rules, prizes[category], values);
        bool sweeps = value_is_true(values[ASKED_SWEEP]);
        bool can_claim = sweeps;
        for (size_t j = 0; j < earnings.count; j++) {
            earned[earnings.items[j].prize] |= !sweeps;
            can_claim |= prize_is_contested(&rules->prizes.items[earnings.items[j].prize]);
        }
        place += i > 0 && !value_equal(values[ASKED_TIEBREAK],
                                       answer->outcomes[i - 1].values[ASKED_TIEBREAK]);
        size_t rank = (game->categories.count - category) * answer->count + place;
        kinds[i] = (ThrowKind){.weight = answer->outcomes[i].weight,
                               .earnings = earnings.items,
                               .earning_count = earnings.count,
                               .sweeps = sweeps,
                               .category = category,
                               .rank = can_claim ? rank : 0};
        if (!run_spend(run, STEPS_PER_OUTCOME + STEPS_PER_VALUE * rules->awards.count)) {
            return NULL;
        }
    }
    return kinds;
}

const TableModel *table_model_build(Run *run, Arena *arena, const Game *game) {
    const TableRules *rules = &game->table;
    Graph *graph = graph_new(run, arena, false);
    ConditionSplit *stop =
        table_check_settings(run, game)
            ? condition_split_new(run, arena, game, graph, rules->stop, rules->stop_span)
            : NULL;
    if (stop == NULL) {
        return NULL;
    }
    RunMark mark = run_mark(run);
    const Distribution *answer = ask(run, arena, game, graph, condition_split_parts(stop, false));
    if (answer == NULL && run->status == SEVERITY_FAULT && !run->stopped) {
        run_rewind(run, mark);
        answer = ask(run, arena, game, graph, condition_split_parts(stop, true));
    }
    bool *earned = ARENA_ARRAY(arena, bool, rules->prizes.count);
    ThrowKind *kinds = answer == NULL ? NULL : read_outcomes(run, arena, game, answer, earned);
    if (kinds == NULL) {
        return NULL;
    }
    bool *never_gone = ARENA_ARRAY(arena, bool, rules->prizes.count);
    for (size_t i = 0; i < rules->prizes.count; i++) {
        bool is_empty = rules->prizes.items[i].stock == 0;
        if (is_empty || !earned[i]) {
            never_gone[i] = condition_split_fix(stop, i, is_empty) && !is_empty;
        }
    }
    bool *possible = ARENA_ARRAY(arena, bool, game->categories.count + 1);
    ThrowKindSet set = {0};
    for (size_t i = 0; i < answer->count; i++) {
        const Value *parts = answer->outcomes[i].values + ASKED_AWARDS + rules->awards.count;
        kinds[i].stop = kinds[i].sweeps ? GONE_ALWAYS : condition_split_rest(stop, parts);
        if (kinds[i].stop == NULL) {
            return NULL;
        }
        possible[kinds[i].category] = true;
        throw_kinds_add(arena, &set, kinds[i]);
    }
    TableModel model = {.players = rules->players,
                        .overtime = rules->overtime,
                        .most_throws = rules->laps * rules->players,
                        .prizes = rules->prizes.items,
                        .prize_count = rules->prizes.count,
                        .category_count = game->categories.count};
    model = table_model_with(arena, &model, throw_kinds_reduce(arena, &set));
    table_model_describe(arena, &model);
    model.possible = possible;
    model.never_gone = never_gone;
    return arena_copy(arena, &model, sizeof model);
}
