// Asks the engine once for all that decides what a throw does at the table, and sorts the outcomes
// into kinds of throw.
#include "analysis/prizes/model/condition_split.h"
#include "analysis/prizes/model/model.h"
#include "engine/engine.h"

#include "play/ask.h"
#include <stdlib.h>

enum { STEPS_PER_OUTCOME = 600, STEPS_PER_VALUE = 10 };

// The places in the engine's question. The outcomes ascend by the first two, which ranks them. The
// parts of each rule follow: the awards, the takes, the sweeps, and last `stop`.
enum { ASKED_CATEGORY, ASKED_TIEBREAK, ASKED_TIES_LATER, ASKED_RULES };

typedef ARRAY_OF(Earning) Earnings;

// A rule with a condition. Only one that reads `gone` is split; any other is its own one part.
typedef struct {
    Custom custom; // all but its `when`
    const Node *condition;
    ConditionSplit *split;
    size_t first_part;
} AskedRule;

typedef struct {
    Run *run;
    Arena *arena;
    const Game *game;
    Graph *graph;
    ARRAY_OF(AskedRule) rules;
    Nodes asked;
    bool *earned; // for each prize, whether it can be claimed without a sweep
} ModelBuilder;

static bool add_rule(ModelBuilder *builder, Item when, Custom custom, bool is_stop) {
    AskedRule rule = {custom, when.node, NULL, 0};
    if (when.node == NULL) {
        return true;
    }
    if (when.node->parametric || is_stop) {
        rule.split = condition_split_new(builder->run, builder->arena, builder->game,
                                         builder->graph, when.node, when.span);
    }
    ARRAY_PUSH(builder->arena, &builder->rules, rule);
    return rule.split != NULL || !when.node->parametric;
}

static bool list_rules(ModelBuilder *builder) {
    const TableRules *rules = &builder->game->table;
    bool listed = true;
    for (size_t i = 0; i < rules->awards.count + rules->takes.count; i++) {
        bool takes = i >= rules->awards.count;
        const Award *award =
            takes ? &rules->takes.items[i - rules->awards.count] : &rules->awards.items[i];
        CustomType type = !takes                ? CUSTOM_AWARD
                          : award->from_nearest ? CUSTOM_TAKE_NEAREST
                                                : CUSTOM_TAKE_LATEST;
        listed &= add_rule(builder, award->when,
                           (Custom){.type = type, .earning = {award->prize, award->count}}, false);
    }
    for (Ending ending = 0; ending < ENDING_COUNT; ending++) {
        listed &= add_rule(builder, rules->endings[ending],
                           (Custom){.type = CUSTOM_SWEEP, .ending = ending}, false);
    }
    return add_rule(builder, rules->stop, (Custom){0}, true) && listed;
}

static const Distribution *ask(ModelBuilder *builder, bool guarded) {
    Arena *arena = builder->arena;
    const Game *game = builder->game;
    const Node *ties = game->table.ties_later.node;
    bool has_contest = prizes_have_contest(game->table.prizes.items, game->table.prizes.count);
    const Node *zero = graph_constant(builder->graph, value_integer(0));
    Nodes nodes = {0};
    ARRAY_PUSH(arena, &nodes, game->category != NULL ? game->category : zero);
    ARRAY_PUSH(arena, &nodes, game->tiebreak != NULL && has_contest ? game->tiebreak : zero);
    ARRAY_PUSH(arena, &nodes, ties != NULL && has_contest ? ties : zero);
    for (size_t i = 0; i < builder->rules.count; i++) {
        AskedRule *rule = &builder->rules.items[i];
        Nodes parts = rule->split == NULL ? (Nodes){.items = &rule->condition, .count = 1}
                                          : condition_split_parts(rule->split, guarded);
        rule->first_part = nodes.count;
        for (size_t j = 0; j < parts.count; j++) {
            ARRAY_PUSH(arena, &nodes, parts.items[j]);
        }
    }
    builder->asked = nodes;
    return game_ask_exactly(builder->run, arena,
                            &(Question){game, nodes.items, nodes.count, .subject = "earnings"});
}

// What remains of the rule's condition on one outcome. NULL, having said why, if that can fail.
static const GoneCondition *rest_of(const AskedRule *rule, const Value *values) {
    return rule->split != NULL ? condition_split_rest(rule->split, values + rule->first_part)
           : value_is_true(values[rule->first_part]) ? GONE_ALWAYS
                                                     : GONE_NEVER;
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
static Earnings merge_earnings(Earnings all) {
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

// Fills in what the rules make of one outcome, all but `stop`, and says whether it can claim a
// contested prize in `rank`.
static bool read_rules(ModelBuilder *builder, TableIndexes own, const Value *values,
                       ThrowKind *kind) {
    Arena *arena = builder->arena;
    const Prize *prizes = builder->game->table.prizes.items;
    Earnings earnings = {0};
    ARRAY_OF(Custom) customs = {0};
    for (size_t i = 0; i < own.count; i++) {
        ARRAY_PUSH(arena, &earnings, (Earning){own.items[i], 1});
    }
    for (size_t i = 0; i + 1 < builder->rules.count && !kind->sweeps; i++) {
        Custom custom = builder->rules.items[i].custom;
        custom.when = rest_of(&builder->rules.items[i], values);
        if (custom.when == NULL) {
            return false;
        }
        if (custom.when == GONE_NEVER ||
            (custom.type != CUSTOM_SWEEP && custom.earning.count == 0)) {
            continue;
        }
        if (custom.when == GONE_ALWAYS && custom.type == CUSTOM_AWARD) {
            ARRAY_PUSH(arena, &earnings, custom.earning);
        } else if (custom.when == GONE_ALWAYS && custom.type == CUSTOM_SWEEP) {
            kind->sweeps = true;
            kind->ending = custom.ending;
        } else {
            ARRAY_PUSH(arena, &customs, custom);
        }
    }
    earnings = merge_earnings(earnings);
    kind->earnings = earnings.items;
    kind->earning_count = earnings.count;
    kind->customs = customs.items;
    kind->custom_count = customs.count;
    kind->rank = kind->sweeps;
    for (size_t i = 0; i < earnings.count + customs.count; i++) {
        const Custom *custom = i < earnings.count ? NULL : &customs.items[i - earnings.count];
        size_t prize = custom == NULL ? earnings.items[i].prize : custom->earning.prize;
        if (custom == NULL || custom->type == CUSTOM_AWARD) {
            builder->earned[prize] |= !kind->sweeps;
            kind->rank |= prize_is_contested(&prizes[prize]);
        }
        kind->rank |= custom != NULL && custom->type == CUSTOM_SWEEP;
    }
    return true;
}

static ThrowKind *read_outcomes(ModelBuilder *builder, const Distribution *answer) {
    const Game *game = builder->game;
    const TableIndexes *prizes = prizes_by_category(builder->arena, game);
    ThrowKind *kinds = ARENA_ARRAY(builder->arena, ThrowKind, answer->count);
    size_t place = 0; // it rises with the tiebreak
    for (size_t i = 0; i < answer->count; i++) {
        const Value *values = answer->outcomes[i].values;
        ThrowKind *kind = &kinds[i];
        kind->weight = answer->outcomes[i].weight;
        kind->category = (size_t)values[ASKED_CATEGORY].integer;
        if (!read_rules(builder, prizes[kind->category], values, kind) ||
            !run_spend(builder->run, STEPS_PER_OUTCOME + STEPS_PER_VALUE * builder->rules.count)) {
            return NULL;
        }
        place += i > 0 && !value_equal(values[ASKED_TIEBREAK],
                                       answer->outcomes[i - 1].values[ASKED_TIEBREAK]);
        kind->rank *= (game->categories.count - kind->category) * answer->count + place + 1;
        kind->wins_ties = kind->rank > 0 && value_is_true(values[ASKED_TIES_LATER]);
    }
    return kinds;
}

const TableModel *table_model_build(Run *run, Arena *arena, const Game *game) {
    const TableRules *rules = &game->table;
    ModelBuilder builder = {run, arena, game, graph_new(run, arena, false),
                            .earned = ARENA_ARRAY(arena, bool, rules->prizes.count)};
    if (!table_check_settings(run, game) || !list_rules(&builder)) {
        return NULL;
    }
    RunMark mark = run_mark(run);
    const Distribution *answer = ask(&builder, false);
    if (answer == NULL && run->status == SEVERITY_FAULT && !run->stopped) {
        run_rewind(run, mark);
        answer = ask(&builder, true);
    }
    ThrowKind *kinds = answer == NULL ? NULL : read_outcomes(&builder, answer);
    if (kinds == NULL) {
        return NULL;
    }

    const AskedRule *stop = &builder.rules.items[builder.rules.count - 1];
    bool *never_gone = ARENA_ARRAY(arena, bool, rules->prizes.count);
    for (size_t i = 0; i < rules->prizes.count; i++) {
        bool is_empty = rules->prizes.items[i].stock == 0;
        if (is_empty || !builder.earned[i]) {
            never_gone[i] = condition_split_fix(stop->split, i, is_empty) && !is_empty;
        }
    }
    bool *possible = ARENA_ARRAY(arena, bool, game->categories.count + 1);
    ThrowKindSet set = {0};
    for (size_t i = 0; i < answer->count; i++) {
        kinds[i].stop = kinds[i].sweeps ? GONE_ALWAYS : rest_of(stop, answer->outcomes[i].values);
        if (kinds[i].stop == NULL) {
            return NULL;
        }
        possible[kinds[i].category] = true;
        throw_kinds_add(arena, &set, kinds[i]);
    }

    TableModel model = {
        .players = rules->players,
        .overtime = rules->overtime_in_throws && rules->overtime == 0 ? -1 : rules->overtime,
        .overtime_in_throws = rules->overtime_in_throws,
        .most_throws = rules->laps * rules->players,
        .prizes = rules->prizes.items,
        .prize_count = rules->prizes.count,
        .category_count = game->categories.count};
    model = table_model_with(arena, &model, throw_kinds_reduce(arena, &set));
    table_model_describe(arena, &model);
    model.asked = builder.asked;
    model.answer = answer;
    model.outcome_kinds = kinds;
    model.possible = possible;
    model.never_gone = never_gone;
    model.earned = builder.earned;
    return arena_copy(arena, &model, sizeof model);
}

const ThrowKind *table_kind_of(const TableModel *model, const Value *values) {
    size_t low = 0;
    size_t high = model->answer->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        int order = 0;
        for (size_t i = 0; order == 0 && i < model->asked.count; i++) {
            order = value_compare(model->answer->outcomes[middle].values[i], values[i]);
        }
        if (order == 0) {
            return &model->outcome_kinds[middle];
        }
        *(order < 0 ? &low : &high) = middle + (order < 0);
    }
    return NULL;
}
