// With the parts replaced by constants, the graph folds most of the condition away. What remains is
// copied as far as it is `and` and `or`, and anything else becomes a table of truths.
#include "analysis/prizes/model/condition_split.h"

#include "analysis/prizes/model/model.h"
#include "base/messages/prizes.def"
#include "engine/engine.h"
#include "game/evaluate.h"
#include "play/ask.h"

// A shared node is copied wherever it is used, so copies stop at this depth, and at this many for
// each prize. The rest is tabulated.
enum { MOST_COPIED = 100, STEPS_PER_NODE = 200 };

struct ConditionSplit {
    Run *run;
    Arena *arena;
    const Game *game;
    Graph *graph;
    const Node *condition;
    Span span;
    Nodes parts;
    bool guarded;
    Map visited;       // the condition's nodes, as far as its parts
    const Node **gone; // for each prize, its parameter or the constant that it is fixed at
    Map rests;         // GoneConditions, by the list of the parts' values and by the folded node
    size_t copied;     // nodes, for the rest that is being built
};

static bool is_first_visit(Arena *arena, Map *visited, const Node *node) {
    bool first = map_get_pointer(visited, node) == NULL;
    map_put_pointer(visited, arena, node, node);
    return first;
}

static bool find_parts(ConditionSplit *split, const Node *node) {
    if (!node_varies(node) || !is_first_visit(split->arena, &split->visited, node)) {
        return true;
    }
    if (!node->parametric && node->open_its == 0) {
        ARRAY_PUSH(split->arena, &split->parts, node);
        return true;
    }
    if (node_is_source(node)) {
        Diagnostic *error = run_error(split->run, split->span, MSG_TABLE_DICE_READ_GONE);
        run_hint(split->run, error, MSG_TABLE_CHOOSE_WHOLE);
        return false;
    }
    for (size_t i = 0; i < node->count; i++) {
        if (!find_parts(split, node->parts[i])) {
            return false;
        }
    }
    return true;
}

ConditionSplit *condition_split_new(Run *run, Arena *arena, const Game *game, Graph *graph,
                                    const Node *condition, Span span) {
    const Nodes *gone = &game->table.gone;
    ConditionSplit *split = ARENA_NEW(arena, ConditionSplit);
    *split = (ConditionSplit){run,
                              arena,
                              game,
                              graph,
                              condition,
                              span,
                              .gone = arena_copy(arena, gone->items, gone->count * sizeof(Node *))};
    return find_parts(split, condition) ? split : NULL;
}

// `[part]`, or `[]` on a throw where the part fails.
static const Node *guard(Graph *graph, const Node *part) {
    const Node *itself = graph_operator(graph, OP_EQUAL, part->span, part, part);
    const Node *choice[] = {graph_node(graph, NODE_LENIENT, part->span, &itself, 1),
                            graph_node(graph, NODE_LIST, part->span, &part, 1),
                            graph_node(graph, NODE_LIST, part->span, NULL, 0)};
    return graph_node(graph, NODE_IF, part->span, choice, COUNT_OF(choice));
}

static Value unguard(Arena *arena, const Node *part, Value guarded) {
    if (guarded.list->count > 0) {
        return guarded.list->items[0];
    }
    Fault fault = {FAULT_RULE, phrase_of(MSG_TABLE_PART_FAILS), part};
    return (Value){.type = VALUE_FAULT, .fault = arena_copy(arena, &fault, sizeof fault)};
}

Nodes condition_split_parts(ConditionSplit *split, bool guarded) {
    split->guarded = guarded;
    Nodes nodes = {0};
    for (size_t i = 0; i < split->parts.count; i++) {
        const Node *part = split->parts.items[i];
        ARRAY_PUSH(split->arena, &nodes, guarded ? guard(split->graph, part) : part);
    }
    return nodes;
}

bool condition_split_fix(ConditionSplit *split, size_t prize, bool gone) {
    split->gone[prize] = graph_constant(split->graph, value_truth(gone));
    return map_get_pointer(&split->visited, split->game->table.gone.items[prize]) != NULL;
}

// If a part is at fault, the engine finds the real cause and a throw that shows it.
static void report_failure(const ConditionSplit *split, const Fault *fault) {
    for (size_t i = 0; i < split->parts.count; i++) {
        Question question = {split->game, &split->parts.items[i], 1, .subject = "stop"};
        if (fault->node == split->parts.items[i] &&
            game_ask(split->run, split->arena, &question) == NULL) {
            return;
        }
    }
    report_fault(split->run, fault, NULL);
}

static void list_prizes(Arena *arena, const Node *node, Map *visited, TableIndexes *prizes) {
    if (!node->parametric || !is_first_visit(arena, visited, node)) {
        return;
    }
    if (node->type == NODE_PARAMETER) {
        ARRAY_PUSH(arena, prizes, node->index);
    }
    for (size_t i = 0; i < node->count; i++) {
        list_prizes(arena, node->parts[i], visited, prizes);
    }
}

static const GoneCondition *tabulate(const ConditionSplit *split, const Node *node) {
    Arena *arena = split->arena;
    TableIndexes prizes = {0};
    list_prizes(arena, node, &(Map){0}, &prizes);
    if (prizes.count > LIMIT_STOP_PRIZES) {
        Diagnostic *error = run_limit(split->run, split->span, MSG_TABLE_STOP_TOO_WIDE,
                                      prizes.count, LIMIT_STOP_PRIZES);
        run_hint(split->run, error, MSG_TABLE_USE_AND_OR);
        return NULL;
    }
    size_t rows = (size_t)1 << prizes.count;
    size_t holding = 0;
    bool *truths = ARENA_ARRAY(arena, bool, rows);
    Value *gone = ARENA_ARRAY(arena, Value, split->game->table.prizes.count);
    Evaluator *evaluator = evaluator_new(split->run, arena, NULL, NULL);
    for (size_t row = 0; row < rows; row++) {
        for (size_t bit = 0; bit < prizes.count; bit++) {
            gone[prizes.items[bit]] = value_truth((row >> bit & 1) != 0);
        }
        evaluator_set_parameters(evaluator, gone);
        Value value = evaluate(evaluator, node);
        if (value_is_fault(value)) {
            report_failure(split, value.fault);
            return NULL;
        }
        truths[row] = value_is_true(value);
        holding += truths[row];
    }
    if (holding == 0 || holding == rows) {
        return holding == 0 ? GONE_NEVER : GONE_ALWAYS;
    }
    if (holding == 1 && truths[rows - 1]) {
        return gone_all_of(arena, prizes.items, prizes.count);
    }
    const GoneCondition **parts = ARENA_ARRAY(arena, const GoneCondition *, prizes.count);
    for (size_t i = 0; i < prizes.count; i++) {
        parts[i] = gone_all_of(arena, &prizes.items[i], 1);
    }
    GoneCondition lookup = {GONE_LOOKUP, .count = prizes.count, .parts = parts, .truths = truths};
    return arena_copy(arena, &lookup, sizeof lookup);
}

static const GoneCondition *translate(ConditionSplit *split, const Node *node, int depth) {
    if (node->type == NODE_PARAMETER) {
        return gone_all_of(split->arena, &(size_t){node->index}, 1);
    }
    if ((node->type != NODE_AND && node->type != NODE_OR) || depth > MOST_COPIED ||
        split->copied++ > MOST_COPIED * split->game->table.prizes.count) {
        return tabulate(split, node);
    }
    const GoneCondition *decisive = node->type == NODE_OR ? GONE_ALWAYS : GONE_NEVER;
    const GoneCondition *neutral = node->type == NODE_OR ? GONE_NEVER : GONE_ALWAYS;
    const GoneCondition **parts = ARENA_ARRAY(split->arena, const GoneCondition *, node->count);
    GoneCondition joined = {.type = neutral->type, .parts = parts};
    for (size_t i = 0; i < node->count; i++) {
        const GoneCondition *part = translate(split, node->parts[i], depth + 1);
        if (part == NULL || part == decisive) {
            return part;
        }
        if (part != neutral) {
            parts[joined.count++] = part;
        }
    }
    if (joined.count < 2) {
        return joined.count == 0 ? neutral : parts[0];
    }
    return arena_copy(split->arena, &joined, sizeof joined);
}

// NULL if the run has stopped.
static const Node *fold(const ConditionSplit *split, const Value *values) {
    const Nodes *gone = &split->game->table.gone;
    Arena scratch = {0};
    Map copies = {0};
    for (size_t i = 0; i < gone->count; i++) {
        map_put_pointer(&copies, &scratch, gone->items[i], split->gone[i]);
    }
    for (size_t i = 0; i < split->parts.count; i++) {
        const Node *part = split->parts.items[i];
        Value value = split->guarded ? unguard(split->arena, part, values[i]) : values[i];
        map_put_pointer(&copies, &scratch, part, graph_constant(split->graph, value));
    }
    const Node *folded = graph_import(split->graph, &scratch, &copies, split->condition);
    bool going = run_spend(split->run, STEPS_PER_NODE * copies.entries.count);
    arena_free(&scratch);
    return going ? folded : NULL;
}

const GoneCondition *condition_split_rest(ConditionSplit *split, const Value *values) {
    // The graph holds each constant once, so equal values give the same key.
    List *list = list_new(split->arena, split->parts.count);
    for (size_t i = 0; i < list->count; i++) {
        list->items[i] = values[i];
    }
    const Node *key = graph_constant(split->graph, value_list(list));
    const GoneCondition *rest = map_get_pointer(&split->rests, key);
    const Node *folded = rest == NULL ? fold(split, values) : NULL;
    if (folded != NULL) {
        split->copied = 0;
        rest = map_get_pointer(&split->rests, folded);
        rest = rest == NULL ? translate(split, folded, 0) : rest;
        map_put_pointer(&split->rests, split->arena, folded, rest);
        map_put_pointer(&split->rests, split->arena, key, rest);
    }
    return run_spend(split->run, STEPS_PER_NODE * list->count) ? rest : NULL;
}
