// Asks the engine once for all that decides what a throw does at the table, and sorts the answers
// into kinds of throw.
#include "analysis/prizes/model/stop_reader.h"
#include "analysis/prizes/solve/playable.h"
#include "base/messages/prizes.def"
#include "engine/engine.h"

#include <stdlib.h>
#include <string.h>

enum { STEPS_PER_OUTCOME = 300 };

typedef struct {
    Run *run;
    Arena *arena;
    const Game *game;
    Graph *graph;
    StopReader *stop;
    TableModel *model;

    // The question, and where in it each thing is; NOT_FOUND if it is not asked.
    Nodes nodes;
    size_t category, tiebreak, sweep, first_award, first_part;
    bool guarded; // each part of `stop` comes in a list, which is empty where it fails

    Positions *prizes_of; // for each category, the prizes of it and of its groups
} Builder;

typedef struct {
    const Value *values; // of the parts of `stop`
    const Stop *stop;
} StopCase;

typedef ARRAY_OF(Earning) Earnings;

static size_t ask_for(Builder *builder, const Node *node) {
    if (node == NULL) {
        return NOT_FOUND;
    }
    ARRAY_PUSH(builder->arena, &builder->nodes, node);
    return builder->nodes.count - 1;
}

// `stop` may guard a part with `gone`, or with another part, so that it never fails in play.
static void ask_for_guarded(Builder *builder, const Node *part) {
    Graph *graph = builder->graph;
    const Node *itself = graph_operator(graph, OP_EQUAL, part->span, part, part);
    const Node *works = graph_node(graph, NODE_LENIENT, part->span, &itself, 1);
    const Node *choice[] = {works, graph_node(graph, NODE_LIST, part->span, &part, 1),
                            graph_node(graph, NODE_LIST, part->span, NULL, 0)};
    ask_for(builder, graph_node(graph, NODE_IF, part->span, choice, COUNT_OF(choice)));
}

static const Distribution *ask(Builder *builder) {
    const Game *game = builder->game;
    const TableRules *rules = &game->table;
    bool has_contest = false;
    for (size_t i = 0; i < rules->prizes.count; i++) {
        has_contest |= prize_is_contested(&rules->prizes.items[i]);
    }
    // The outcomes ascend by these two, which is what ranks them.
    builder->nodes = (Nodes){0};
    builder->category = ask_for(builder, game->category);
    builder->tiebreak = ask_for(builder, has_contest ? game->tiebreak : NULL);
    builder->sweep = ask_for(builder, rules->sweep);
    builder->first_award = builder->nodes.count;
    for (size_t i = 0; i < rules->awards.count; i++) {
        ask_for(builder, rules->awards.items[i].condition);
    }
    builder->first_part = builder->nodes.count;
    Nodes parts = stop_reader_parts(builder->stop);
    for (size_t i = 0; i < parts.count; i++) {
        if (builder->guarded) {
            ask_for_guarded(builder, parts.items[i]);
        } else {
            ask_for(builder, parts.items[i]);
        }
    }
    Question question = {game, builder->nodes.items, builder->nodes.count, .subject = "earnings"};
    return engine_ask(builder->run, builder->arena, &question);
}

static const Distribution *ask_with_care(Builder *builder) {
    Run *run = builder->run;
    RunMark mark = run_mark(run);
    const Distribution *answer = ask(builder);
    if (answer == NULL && run->status == SEVERITY_FAULT && !run->stopped &&
        builder->first_part < builder->nodes.count) {
        run_rewind(run, mark);
        builder->guarded = true;
        answer = ask(builder);
    }
    return answer;
}

static void index_prizes(Builder *builder) {
    const Game *game = builder->game;
    builder->prizes_of = ARENA_ARRAY(builder->arena, Positions, game->categories.count + 1);
    for (size_t i = 0; i < game->table.prizes.count; i++) {
        const Prize *prize = &game->table.prizes.items[i];
        if (prize->category != NOT_FOUND) {
            ARRAY_PUSH(builder->arena, &builder->prizes_of[prize->category], i);
        }
        const Group *group = prize->group == NOT_FOUND ? NULL : &game->groups.items[prize->group];
        for (size_t j = 0; group != NULL && j < group->members.count; j++) {
            ARRAY_PUSH(builder->arena, &builder->prizes_of[group->members.items[j]], i);
        }
    }
}

static int compare_earnings(const void *left, const void *right) {
    size_t a = ((const Earning *)left)->prize;
    size_t b = ((const Earning *)right)->prize;
    return (a > b) - (a < b);
}

// No prize affects another, so the order of earning comes down to a count of each.
static void find_earnings(const Builder *builder, const Value *values, ThrowKind *kind) {
    const TableRules *rules = &builder->game->table;
    const Positions *own = &builder->prizes_of[kind->category];
    Earnings all = {0};
    for (size_t i = 0; i < own->count; i++) {
        ARRAY_PUSH(builder->arena, &all, (Earning){own->items[i], 1});
    }
    for (size_t i = 0; i < rules->awards.count; i++) {
        const Award *award = &rules->awards.items[i];
        int64_t count = award->count->value.integer;
        if (count > 0 && value_is_true(values[builder->first_award + i])) {
            ARRAY_PUSH(builder->arena, &all, (Earning){award->prize, count});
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
    kind->earnings = all.items;
    kind->earning_count = kept;
}

static ThrowKind *sort_outcomes(const Builder *builder, const Distribution *answer) {
    ThrowKind *kinds = ARENA_ARRAY(builder->arena, ThrowKind, answer->count);
    size_t place = 0; // among the throws of the category, from the lowest
    for (size_t i = 0; i < answer->count; i++) {
        const Value *values = answer->outcomes[i].values;
        ThrowKind *kind = &kinds[i];
        kind->weight = answer->outcomes[i].weight;
        kind->category =
            builder->category == NOT_FOUND ? 0 : (size_t)values[builder->category].integer;
        kind->sweeps = builder->sweep != NOT_FOUND && value_is_true(values[builder->sweep]);
        if (i == 0 || kinds[i - 1].category != kind->category) {
            place = 0;
        } else if (builder->tiebreak != NOT_FOUND) {
            place += !value_equal(values[builder->tiebreak],
                                  answer->outcomes[i - 1].values[builder->tiebreak]);
        }
        kind->rank = (builder->game->categories.count - kind->category) * answer->count + place;
        find_earnings(builder, values, kind);
        if (!run_spend(builder->run, STEPS_PER_OUTCOME + 10 * builder->nodes.count)) {
            return NULL;
        }
    }
    return kinds;
}

// A prize that only a sweep can take is never gone when `stop` is tried.
static bool *fix_prizes(const Builder *builder, const ThrowKind *kinds, size_t count) {
    const TableModel *model = builder->model;
    bool *earned = ARENA_ARRAY(builder->arena, bool, model->prize_count);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < kinds[i].earning_count && !kinds[i].sweeps; j++) {
            earned[kinds[i].earnings[j].prize] = true;
        }
    }
    bool *blocks = ARENA_ARRAY(builder->arena, bool, model->prize_count);
    for (size_t i = 0; i < model->prize_count; i++) {
        if (!earned[i] || model->prizes[i].stock == 0) {
            stop_reader_fix(builder->stop, i, model->prizes[i].stock == 0);
            blocks[i] = model->prizes[i].stock > 0 && stop_reader_mentions(builder->stop, i);
        }
    }
    return blocks;
}

typedef struct {
    ARRAY_OF(StopCase) cases;
    HashIndex index;
    const Value *wanted;
    size_t part_count;
} StopCases;

static bool is_wanted_case(const void *context, size_t position) {
    const StopCases *cases = context;
    for (size_t i = 0; i < cases->part_count; i++) {
        if (!value_equal(cases->wanted[i], cases->cases.items[position].values[i])) {
            return false;
        }
    }
    return true;
}

static const Value *unguard(const Builder *builder, const Value *guarded) {
    Nodes parts = stop_reader_parts(builder->stop);
    Value *values = ARENA_ARRAY(builder->arena, Value, parts.count);
    for (size_t i = 0; i < parts.count; i++) {
        Fault fault = {FAULT_RULE, phrase_of(MSG_TABLE_PART_FAILS), parts.items[i]};
        values[i] = guarded[i].list->count > 0
                        ? guarded[i].list->items[0]
                        : (Value){.type = VALUE_FAULT,
                                  .fault = arena_copy(builder->arena, &fault, sizeof fault)};
    }
    return values;
}

static const Stop *find_stop(const Builder *builder, StopCases *cases, const Value *values) {
    uint64_t hash = 0;
    for (size_t i = 0; i < cases->part_count; i++) {
        hash = hash_mix(hash, value_hash(values[i]));
    }
    cases->wanted = values;
    size_t position = hash_find(&cases->index, hash, is_wanted_case, cases);
    if (position != NOT_FOUND) {
        return cases->cases.items[position].stop;
    }
    const Stop *stop =
        stop_reader_read(builder->stop, builder->guarded ? unguard(builder, values) : values);
    hash_add(&cases->index, builder->arena, hash, cases->cases.count);
    ARRAY_PUSH(builder->arena, &cases->cases, (StopCase){values, stop});
    return stop;
}

typedef struct {
    const TableModel *model;
    const ThrowKind *kind;
} WantedKind;

static bool is_wanted_kind(const void *context, size_t position) {
    const WantedKind *wanted = context;
    const ThrowKind *a = wanted->kind;
    const ThrowKind *b = &wanted->model->kinds.items[position];
    return a->sweeps == b->sweeps && a->stop == b->stop && a->rank == b->rank &&
           a->earning_count == b->earning_count &&
           (a->earning_count == 0 ||
            memcmp(a->earnings, b->earnings, a->earning_count * sizeof(Earning)) == 0);
}

static void add_kind(const Builder *builder, HashIndex *index, ThrowKind kind) {
    TableModel *model = builder->model;
    bool can_claim = kind.sweeps;
    uint64_t hash = (uintptr_t)kind.stop;
    for (size_t i = 0; i < kind.earning_count; i++) {
        can_claim |= prize_is_contested(&model->prizes[kind.earnings[i].prize]);
        hash = hash_mix(hash_mix(hash, kind.earnings[i].prize), (uint64_t)kind.earnings[i].count);
    }
    kind.rank = can_claim ? kind.rank : 0;
    hash = hash_mix(hash, kind.rank);
    size_t position = hash_find(index, hash, is_wanted_kind, &(WantedKind){model, &kind});
    if (position == NOT_FOUND) {
        hash_add(index, builder->arena, hash, model->kinds.count);
        mpz_ptr weight = arena_integer(builder->arena);
        mpz_set(weight, kind.weight);
        kind.weight = weight;
        ARRAY_PUSH(builder->arena, &model->kinds, kind);
    } else {
        mpz_ptr weight = (mpz_ptr)model->kinds.items[position].weight;
        mpz_add(weight, weight, kind.weight);
    }
}

// In lowest terms, which keeps every exact method's numbers short.
static void reduce_kinds(Arena *arena, TableModel *model, mpz_srcptr total) {
    mpz_ptr common = arena_integer(arena);
    for (size_t i = 0; i < model->kinds.count; i++) {
        mpz_gcd(common, common, model->kinds.items[i].weight);
    }
    for (size_t i = 0; i < model->kinds.count; i++) {
        mpz_ptr weight = (mpz_ptr)model->kinds.items[i].weight;
        mpz_divexact(weight, weight, common);
    }
    mpz_divexact(common, total, common);
    model->total = common;
}

static bool gather_kinds(Builder *builder, const Distribution *answer, ThrowKind *kinds) {
    const Stop *always = stop_when_gone(builder->arena, NULL, 0);
    StopCases cases = {.part_count = builder->nodes.count - builder->first_part};
    HashIndex index = {0};
    for (size_t i = 0; i < answer->count; i++) {
        const Value *parts = answer->outcomes[i].values + builder->first_part;
        kinds[i].stop = kinds[i].sweeps ? always : find_stop(builder, &cases, parts);
        if (kinds[i].stop == NULL || !run_spend(builder->run, STEPS_PER_OUTCOME)) {
            return false;
        }
        add_kind(builder, &index, kinds[i]);
    }
    reduce_kinds(builder->arena, builder->model, answer->total);
    table_model_describe(builder->arena, builder->model);
    return true;
}

const TableModel *table_model_of(Run *run, Arena *arena, const Game *game, bool *seen) {
    const TableRules *rules = &game->table;
    if (!table_is_set(run, game)) {
        return NULL;
    }
    TableModel *model = ARENA_NEW(arena, TableModel);
    *model = (TableModel){.players = rules->players,
                          .overtime = rules->overtime,
                          .most_throws = rules->laps * rules->players,
                          .prizes = rules->prizes.items,
                          .prize_count = rules->prizes.count,
                          .category_count = game->categories.count};
    Builder builder = {.run = run, .arena = arena, .game = game, .model = model};
    builder.graph = graph_new(run, arena, false);
    builder.stop = stop_reader_new(run, arena, game, builder.graph);
    const Distribution *answer = builder.stop == NULL ? NULL : ask_with_care(&builder);
    if (answer == NULL) {
        return NULL;
    }
    index_prizes(&builder);
    ThrowKind *kinds = sort_outcomes(&builder, answer);
    if (kinds == NULL) {
        return NULL;
    }
    for (size_t i = 0; i < answer->count && game->categories.count > 0; i++) {
        seen[kinds[i].category] = true;
    }
    const bool *blocks = fix_prizes(&builder, kinds, answer->count);
    return gather_kinds(&builder, answer, kinds) && table_can_be_played(run, game, model, blocks)
               ? model
               : NULL;
}
