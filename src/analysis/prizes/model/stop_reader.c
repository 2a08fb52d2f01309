// With the throw's parts replaced by constants the graph folds most of `stop` away. What remains is
// copied as far as it is `and` and `or`, and anything else becomes a table of truths.
#include "analysis/prizes/model/stop_reader.h"

#include "base/messages/prizes.def"
#include "engine/engine.h"
#include "game/evaluate.h"

enum { MOST_NESTING = 100, STEPS_PER_NODE = 200 };

typedef enum { READS_NOTHING, READS_GONE } Reads;

struct StopReader {
    Run *run;
    Arena *arena;
    const Game *game;
    Graph *graph;
    Map prizes; // from a stand-in to its prize
    Map reads;  // from a node of `stop` to one of READINGS
    Nodes parts;
    Map listed; // the parts
    bool *mentioned;
    const Node **replacements; // of each stand-in: a constant, or itself
    Map results;               // from what is left of `stop` to its Stop
    const Stop *always, *never;
    size_t size; // of the Stop being built
};

typedef struct {
    const StopReader *reader;
    ARRAY_OF(size_t) prizes;
    Map seen;
    size_t row;
} Lookup;

static const Reads READINGS[] = {READS_NOTHING, READS_GONE};

static size_t prize_of(const StopReader *reader, const Node *node) {
    const Prize *prize = map_get_pointer(&reader->prizes, node);
    return prize == NULL ? NOT_FOUND : (size_t)(prize - reader->game->table.prizes.items);
}

static bool reads_gone(StopReader *reader, const Node *node) {
    const Reads *known = map_get_pointer(&reader->reads, node);
    if (known != NULL) {
        return *known == READS_GONE;
    }
    size_t prize = prize_of(reader, node);
    bool reads = prize != NOT_FOUND;
    if (reads) {
        reader->mentioned[prize] = true;
    }
    for (size_t i = 0; node->parametric && i < node->count; i++) {
        reads |= reads_gone(reader, node->parts[i]);
    }
    map_put_pointer(&reader->reads, reader->arena, node, &READINGS[reads]);
    return reads;
}

static bool find_parts(StopReader *reader, const Node *node) {
    if (!node->random || prize_of(reader, node) != NOT_FOUND ||
        map_get_pointer(&reader->listed, node) != NULL) {
        return true;
    }
    map_put_pointer(&reader->listed, reader->arena, node, node);
    if (!reads_gone(reader, node) && node->open_its == 0) {
        ARRAY_PUSH(reader->arena, &reader->parts, node);
        return true;
    }
    if (node_is_source(node)) {
        run_hint(reader->run,
                 run_error(reader->run, reader->game->table.stop_span, MSG_TABLE_DICE_READ_GONE),
                 MSG_TABLE_CHOOSE_WHOLE);
        return false;
    }
    for (size_t i = 0; i < node->count; i++) {
        if (!find_parts(reader, node->parts[i])) {
            return false;
        }
    }
    return true;
}

StopReader *stop_reader_new(Run *run, Arena *arena, const Game *game, Graph *graph) {
    const TableRules *rules = &game->table;
    StopReader *reader = ARENA_NEW(arena, StopReader);
    *reader = (StopReader){
        .run = run,
        .arena = arena,
        .game = game,
        .graph = graph,
        .mentioned = ARENA_ARRAY(arena, bool, rules->prizes.count),
        .replacements = arena_copy(arena, rules->gone.items, rules->gone.count * sizeof(Node *)),
        .always = stop_when_gone(arena, NULL, 0),
        .never = arena_copy(arena, &(Stop){.type = STOP_ANY}, sizeof(Stop))};
    for (size_t i = 0; i < rules->gone.count; i++) {
        map_put_pointer(&reader->prizes, arena, rules->gone.items[i], &rules->prizes.items[i]);
    }
    reads_gone(reader, rules->stop);
    return find_parts(reader, rules->stop) ? reader : NULL;
}

Nodes stop_reader_parts(const StopReader *reader) {
    return reader->parts;
}

bool stop_reader_mentions(const StopReader *reader, size_t prize) {
    return reader->mentioned[prize];
}

void stop_reader_fix(StopReader *reader, size_t prize, bool gone) {
    reader->replacements[prize] = graph_constant(reader->graph, value_truth(gone));
}

// The engine finds the real fault of a part, and a throw that shows it.
static void report_failure(StopReader *reader, const Fault *fault) {
    for (size_t i = 0; i < reader->parts.count; i++) {
        if (fault->node == reader->parts.items[i]) {
            Question question = {reader->game, &reader->parts.items[i], 1, .subject = "stop"};
            if (engine_ask(reader->run, reader->arena, &question) == NULL) {
                return;
            }
        }
    }
    report_fault(reader->run, fault, NULL);
}

static void list_prizes(Arena *arena, Lookup *lookup, const Node *node) {
    if (!node->parametric || map_get_pointer(&lookup->seen, node) != NULL) {
        return;
    }
    map_put_pointer(&lookup->seen, arena, node, node);
    size_t prize = prize_of(lookup->reader, node);
    if (prize != NOT_FOUND) {
        ARRAY_PUSH(arena, &lookup->prizes, prize);
        return;
    }
    for (size_t i = 0; i < node->count; i++) {
        list_prizes(arena, lookup, node->parts[i]);
    }
}

static const Stop *tabulate(StopReader *reader, const Node *node) {
    Arena *arena = reader->arena;
    Lookup lookup = {.reader = reader};
    list_prizes(arena, &lookup, node);
    size_t count = lookup.prizes.count;
    if (count > LIMIT_STOP_PRIZES) {
        run_hint(reader->run,
                 run_limit(reader->run, reader->game->table.stop_span, MSG_TABLE_STOP_TOO_WIDE,
                           count, LIMIT_STOP_PRIZES),
                 MSG_TABLE_USE_AND_OR);
        return NULL;
    }
    size_t rows = (size_t)1 << count;
    size_t holding = 0;
    bool *truths = ARENA_ARRAY(arena, bool, rows);
    Evaluator *evaluator = evaluator_new(reader->run, arena, NULL, NULL);
    Value *gone = ARENA_ARRAY(arena, Value, reader->game->table.prizes.count);
    for (; lookup.row < rows; lookup.row++) {
        for (size_t bit = 0; bit < count; bit++) {
            gone[lookup.prizes.items[bit]] = value_truth((lookup.row >> bit & 1) != 0);
        }
        evaluator_set_parameters(evaluator, gone);
        Value value = evaluate(evaluator, node);
        if (value_is_fault(value)) {
            report_failure(reader, value.fault);
            return NULL;
        }
        truths[lookup.row] = value_is_true(value);
        holding += truths[lookup.row];
    }
    if (holding == 0 || holding == rows) {
        return holding == 0 ? reader->never : reader->always;
    }
    if (holding == 1 && truths[rows - 1]) {
        return stop_when_gone(arena, lookup.prizes.items, count);
    }
    const Stop **parts = ARENA_ARRAY(arena, const Stop *, count);
    for (size_t i = 0; i < count; i++) {
        parts[i] = stop_when_gone(arena, &lookup.prizes.items[i], 1);
    }
    Stop stop = {.type = STOP_LOOKUP, .count = count, .parts = parts, .truths = truths};
    return arena_copy(arena, &stop, sizeof stop);
}

static const Stop *translate(StopReader *reader, const Node *node, int nesting) {
    size_t prize = prize_of(reader, node);
    if (prize != NOT_FOUND) {
        return stop_when_gone(reader->arena, &prize, 1);
    }
    // A part that is shared is copied each time, so a long `stop` could grow without bound.
    if ((node->type != NODE_AND && node->type != NODE_OR) || nesting > MOST_NESTING ||
        reader->size++ > MOST_NESTING * reader->game->table.prizes.count) {
        return tabulate(reader, node);
    }
    const Stop *decisive = node->type == NODE_OR ? reader->always : reader->never;
    const Stop *neutral = node->type == NODE_OR ? reader->never : reader->always;
    const Stop **parts = ARENA_ARRAY(reader->arena, const Stop *, node->count);
    Stop stop = {.type = neutral->type, .parts = parts};
    for (size_t i = 0; i < node->count; i++) {
        const Stop *part = translate(reader, node->parts[i], nesting + 1);
        if (part == NULL || part == decisive) {
            return part;
        }
        if (part != neutral) {
            parts[stop.count++] = part;
        }
    }
    if (stop.count < 2) {
        return stop.count == 0 ? neutral : parts[0];
    }
    return arena_copy(reader->arena, &stop, sizeof stop);
}

const Stop *stop_reader_read(StopReader *reader, const Value *values) {
    const TableRules *rules = &reader->game->table;
    Arena scratch = {0};
    Map copies = {0};
    for (size_t i = 0; i < rules->gone.count; i++) {
        map_put_pointer(&copies, &scratch, rules->gone.items[i], reader->replacements[i]);
    }
    for (size_t i = 0; i < reader->parts.count; i++) {
        map_put_pointer(&copies, &scratch, reader->parts.items[i],
                        graph_constant(reader->graph, values[i]));
    }
    const Node *rest = graph_import(reader->graph, &scratch, &copies, rules->stop);
    bool going = run_spend(reader->run, STEPS_PER_NODE * copies.entries.count);
    arena_free(&scratch);
    const Stop *stop = map_get_pointer(&reader->results, rest);
    if (going && stop == NULL) {
        reader->size = 0;
        stop = translate(reader, rest, 0);
        map_put_pointer(&reader->results, reader->arena, rest, stop);
    }
    return going ? stop : NULL;
}
