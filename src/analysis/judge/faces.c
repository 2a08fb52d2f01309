// Follows a pool back to its dice and urns, to learn what faces it can show.
#include "analysis/judge/faces.h"

#include "analysis/lint/findings.h"
#include "engine/engine.h"
#include "game/graph.h"

enum { MOST_MAPPED_SIDES = 10000, STEPS_PER_PART = 100 };

typedef struct {
    Run *run;
    Arena *arena;
    const Game *game;
    Graph *graph;
} Walk;

static void add_pool(Walk *walk, Faces *faces, Map *seen, const Node *pool);

static void add_constant(Walk *walk, Faces *faces, Value value) {
    for (size_t i = 0; value.type == VALUE_TABLE && i < value.table->count; i++) {
        if (!value_equal(value.table->entries[i].value, value_integer(0))) {
            ARRAY_PUSH(walk->arena, &faces->listed, value.table->entries[i].key);
        }
    }
    for (size_t i = 0; value.type == VALUE_POOL && i < value.pool->count; i++) {
        ARRAY_PUSH(walk->arena, &faces->listed, value.pool->sets[i].face);
    }
    for (size_t i = 0; value.type == VALUE_LIST && i < value.list->count; i++) {
        ARRAY_PUSH(walk->arena, &faces->listed, value.list->items[i]);
    }
    faces->open |= value_is_fault(value);
}

// A die that explodes, rerolls or is made from an expression: the engine throws one.
static void add_counted_die(Walk *walk, Faces *faces, const Node *die) {
    Origin *origin = ARENA_NEW(walk->arena, Origin);
    origin->key = arena_format(walk->arena, "one die %zu", graph_size(walk->graph));
    const Node *parts[] = {graph_constant(walk->graph, value_integer(1)), die};
    const Node *roll = graph_add(
        walk->graph, &(Node){.type = NODE_ROLL, .origin = origin, .count = 2, .parts = parts});
    const Node *face = graph_operator(walk->graph, OP_ONLY_FACE, NOWHERE, roll, NULL);
    Run side;
    run_begin_side(&side, walk->run, lint_side_steps(walk->run));
    const Distribution *shown = engine_ask(
        &side, walk->arena, &(Question){walk->game, &face, 1, "faces", .ignore_given = true});
    run_end_side(&side);
    faces->open |= shown == NULL;
    for (size_t i = 0; shown != NULL && i < shown->count; i++) {
        ARRAY_PUSH(walk->arena, &faces->listed, shown->outcomes[i].values[0]);
    }
}

static void add_die(Walk *walk, Faces *faces, const Node *die) {
    if (die->type == NODE_DIE_SIDES && node_is_integer(die->parts[0])) {
        int64_t sides = die->parts[0]->value.integer;
        faces->sides = sides > faces->sides ? sides : faces->sides;
    } else if (die->type == NODE_DIE_FACES) {
        add_constant(walk, faces, die->parts[0]->value);
    } else if (nodes_sources(walk->arena, &die, 1).count == 0) {
        add_counted_die(walk, faces, die);
    } else {
        faces->open = true;
    }
}

static void add_mapped(Walk *walk, Faces *faces, const Node *map) {
    Faces before = {0};
    add_pool(walk, &before, &(Map){0}, map->parts[0]);
    if (before.open || before.sides > MOST_MAPPED_SIDES || map->parts[1]->random) {
        faces->open = true;
        return;
    }
    for (int64_t face = 1; face <= before.sides; face++) {
        ARRAY_PUSH(walk->arena, &before.listed, value_integer(face));
    }
    Value all = pool_of(walk->arena, before.listed.items, before.listed.count);
    const Node *after = graph_binder(walk->graph, NODE_MAP, map->level, NOWHERE,
                                     graph_constant(walk->graph, all), map->parts[1]);
    add_pool(walk, faces, &(Map){0}, after);
}

static void add_pool(Walk *walk, Faces *faces, Map *seen, const Node *pool) {
    if (map_get_pointer(seen, pool) != NULL || !run_spend(walk->run, STEPS_PER_PART)) {
        return;
    }
    map_put_pointer(seen, walk->arena, pool, pool);
    switch (pool->type) {
    case NODE_CONSTANT:
        add_constant(walk, faces, pool->value);
        break;
    case NODE_ROLL:
        add_die(walk, faces, pool->parts[1]);
        break;
    case NODE_DRAW:
        add_pool(walk, faces, seen, pool->parts[1]);
        break;
    case NODE_IF:
        add_pool(walk, faces, seen, pool->parts[1]);
        add_pool(walk, faces, seen, pool->parts[2]);
        break;
    case NODE_MAP:
        add_mapped(walk, faces, pool);
        break;
    case NODE_WORD:
    case NODE_WHERE:
    case NODE_UNTIL:
        add_pool(walk, faces, seen, pool->parts[0]);
        if (pool->type == NODE_WORD && pool->word == WORD_WITH) {
            add_pool(walk, faces, seen, pool->parts[1]);
        }
        break;
    default:
        faces->open = true;
    }
}

Faces faces_of(Run *run, Arena *arena, const Game *game, const Node *pool) {
    Walk walk = {run, arena, game, graph_new(run, arena, false)};
    Faces faces = {0};
    add_pool(&walk, &faces, &(Map){0}, pool);
    return faces;
}
