// Two games throw the same dice if their pools are the same, or if each has one pool and these are
// the same dice in other words, such as `d6, d8` and `d8, 1 of (1..6)`. The other game's categories
// are then read on the first game's dice, and the engine counts both categories together. A *move*
// is a pair of them with different labels: if `high` needs 8 on 2d6 in one game and 9 in the other,
// the 5 throws of 8 move from `high` to `low`.
#include "analysis/compare/moves.h"

#include "game/graph.h"
#include "play/ask.h"

#include <string.h>

enum { MOST_PAIRED_SOURCES = 100 };

typedef struct {
    Run *run;
    Arena *arena;
    const Game *first, *other;
    Graph *graph;
    Map copies; // of both games' nodes, all on the first game's dice
} GamePairing;

// NULL is a condition that always holds.
static const Node *translate(GamePairing *pairing, const Node *node) {
    if (node == NULL) {
        return graph_constant(pairing->graph, value_truth(true));
    }
    return graph_import(pairing->graph, pairing->arena, &pairing->copies, node);
}

static Nodes pool_nodes(Arena *arena, const Game *game) {
    Nodes nodes = {0};
    for (size_t i = 0; i < game->pools.count; i++) {
        ARRAY_PUSH(arena, &nodes, game->pools.items[i].node);
    }
    return nodes;
}

static bool have_same_pools(GamePairing *pairing) {
    const Items *firsts = &pairing->first->pools;
    const Items *others = &pairing->other->pools;
    Map by_name = {0};
    for (size_t i = 0; i < firsts->count; i++) {
        map_put(&by_name, pairing->arena, firsts->items[i].name, firsts->items[i].node);
    }
    for (size_t i = 0; i < others->count; i++) {
        const Node *twin =
            firsts->count == 1 ? firsts->items[0].node : map_get(&by_name, others->items[i].name);
        if (!node_same(twin, others->items[i].node)) {
            return false;
        }
    }
    return true;
}

// Sources with one key are the same dice, but a graph keeps apart those whose faces are records of
// different games.
static void pair_by_key(GamePairing *pairing) {
    Arena *arena = pairing->arena;
    Nodes pools = pool_nodes(arena, pairing->first);
    Nodes sources = nodes_sources(arena, pools.items, pools.count);
    Map by_key = {0};
    for (size_t i = 0; i < sources.count; i++) {
        map_put(&by_key, arena, sources.items[i]->origin->key,
                translate(pairing, sources.items[i]));
    }
    pools = pool_nodes(arena, pairing->other);
    sources = nodes_sources(arena, pools.items, pools.count);
    for (size_t i = 0; i < sources.count; i++) {
        map_put_pointer(&pairing->copies, arena, sources.items[i],
                        map_get(&by_key, sources.items[i]->origin->key));
    }
}

// The rolls and draws that a pool puts together; false if it does anything else to them.
static bool split_pool(Arena *arena, const Node *pool, Nodes *sources) {
    if (pool->type == NODE_WORD && pool->word == WORD_WITH) {
        return split_pool(arena, pool->parts[0], sources) &&
               split_pool(arena, pool->parts[1], sources);
    }
    ARRAY_PUSH(arena, sources, pool);
    return (pool->type == NODE_ROLL || pool->type == NODE_DRAW) &&
           nodes_sources(arena, pool->parts, pool->count).count == 0 &&
           sources->count <= MOST_PAIRED_SOURCES;
}

// 0 for a die whose faces are not written out.
static size_t count_faces(const Node *die) {
    if (die->type == NODE_DIE_SIDES && node_is_integer(die->parts[0])) {
        return (size_t)die->parts[0]->value.integer;
    }
    return die->type == NODE_DIE_FACES ? die->parts[0]->value.table->count : 0;
}

// A face, and its weight against that of the lowest face.
static TableEntry face_of(Arena *arena, const Node *die, size_t index) {
    if (die->type == NODE_DIE_SIDES) {
        return (TableEntry){value_integer((int64_t)index + 1), value_integer(1)};
    }
    const TableEntry *faces = die->parts[0]->value.table->entries;
    return (TableEntry){faces[index].key,
                        value_operate(arena, OP_DIVIDE, faces[index].value, faces[0].value)};
}

static bool are_alike(GamePairing *pairing, const Node *a, const Node *b) {
    if (a->type != b->type || !node_same(a->parts[0], b->parts[0])) {
        return false;
    }
    if (node_same(a->parts[1], b->parts[1])) {
        return true;
    }
    size_t count = count_faces(a->parts[1]);
    if (count == 0 || count != count_faces(b->parts[1])) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        TableEntry left = face_of(pairing->arena, a->parts[1], i);
        TableEntry right = face_of(pairing->arena, b->parts[1], i);
        // As nodes, records with differently named fields are told apart.
        if (!node_same(graph_constant(pairing->graph, left.key),
                       graph_constant(pairing->graph, right.key)) ||
            !value_equal(left.value, right.value) || !run_spend(pairing->run, 100)) {
            return false;
        }
    }
    return true;
}

static bool split_only_pool(Arena *arena, const Game *game, Nodes *sources) {
    return game->pools.count == 1 && split_pool(arena, game->pools.items[0].node, sources) &&
           nodes_sources(arena, sources->items, sources->count).count == sources->count;
}

static bool pair_sources(GamePairing *pairing) {
    Nodes firsts = {0};
    Nodes others = {0};
    if (!split_only_pool(pairing->arena, pairing->first, &firsts) ||
        !split_only_pool(pairing->arena, pairing->other, &others) || firsts.count != others.count) {
        return false;
    }
    for (size_t i = 0; i < others.count; i++) {
        size_t twin = 0;
        while (twin < firsts.count && !are_alike(pairing, firsts.items[twin], others.items[i])) {
            twin++;
        }
        if (twin == firsts.count) {
            return false;
        }
        map_put_pointer(&pairing->copies, pairing->arena, others.items[i],
                        translate(pairing, firsts.items[twin]));
        firsts.items[twin] = firsts.items[--firsts.count];
    }
    return true;
}

// Whether the game's pools decide the node, if there is one.
static bool pools_decide(Arena *arena, const Game *game, const Node *node) {
    if (node == NULL) {
        return true;
    }
    Nodes nodes = pool_nodes(arena, game);
    size_t count = nodes_sources(arena, nodes.items, nodes.count).count;
    ARRAY_PUSH(arena, &nodes, node);
    return nodes_sources(arena, nodes.items, nodes.count).count == count;
}

// NULL for a question too large, which is then forgotten, or if the run has stopped.
static const Distribution *try_asking(GamePairing *pairing, Arena *arena,
                                      const Question *question) {
    RunMark mark = run_mark(pairing->run);
    const Distribution *distribution = game_ask(pairing->run, arena, question);
    if (distribution == NULL && pairing->run->status == SEVERITY_LIMIT) {
        run_rewind(pairing->run, mark);
    }
    return distribution;
}

// `given sum > 3` and `given sum >= 4` keep the same throws.
static MovesStatus compare_givens(GamePairing *pairing) {
    const Node *first = pairing->first->given;
    const Node *other = pairing->other->given;
    const Node *kept = translate(pairing, first);
    const Node *twin = translate(pairing, other);
    if (node_same(kept, twin)) {
        return MOVES_COUNTED;
    }
    if (!pools_decide(pairing->arena, pairing->first, first) ||
        !pools_decide(pairing->arena, pairing->other, other)) {
        return MOVES_OTHER_THROW;
    }
    const Node *agree = graph_operator(pairing->graph, OP_EQUAL, NOWHERE, kept, twin);
    const Distribution *agreement =
        try_asking(pairing, pairing->arena,
                   &(Question){pairing->first, &agree, 1, "given", .ignore_given = true});
    if (agreement == NULL) {
        return MOVES_TOO_LARGE;
    }
    return value_is_true(agreement->outcomes[0].values[0]) ? MOVES_COUNTED : MOVES_OTHER_THROW;
}

// Plays with the same steps are one throw, unless choices follow each game's own aim. The first
// game's then keeps the results that either reads.
static bool pair_plays(GamePairing *pairing) {
    const Play *first = pairing->first->play;
    const Play *other = pairing->other->play;
    bool same = first != NULL && other != NULL && !first->has_choices &&
                first->steps.count == other->steps.count &&
                first->variables.count == other->variables.count;
    for (size_t i = 0; same && i < first->steps.count; i++) {
        const Step *a = &first->steps.items[i];
        const Step *b = &other->steps.items[i];
        same = a->type == b->type && a->variable == b->variable && a->target == b->target &&
               node_same(a->nodes[STEP_VALUE], b->nodes[STEP_VALUE]);
    }
    Arena *arena = &pairing->run->arena; // which a solution lasts for
    for (size_t i = 0; same && i < first->variables.count; i++) {
        same = value_equal(first->variables.items[i].initial, other->variables.items[i].initial);
        if (other->variables.items[i].is_result && !first->variables.items[i].is_result) {
            Game *game = arena_copy(arena, pairing->first, sizeof *game);
            Play *play = arena_copy(arena, game->play, sizeof *play);
            play->variables.items =
                arena_copy(arena, play->variables.items, play->variables.count * sizeof(Variable));
            play->variables.items[i].is_result = true;
            game->play = play;
            pairing->first = game;
        }
    }
    return same;
}

static MovesStatus pair_games(GamePairing *pairing) {
    const Game *first = pairing->first;
    const Game *other = pairing->other;
    if (first->category == NULL || other->category == NULL) {
        return MOVES_NO_CATEGORIES;
    }
    if ((first->play != NULL || other->play != NULL) && !pair_plays(pairing)) {
        return MOVES_OTHER_THROW;
    }
    if (first->pools.count == other->pools.count && have_same_pools(pairing)) {
        pair_by_key(pairing);
    } else if (!pair_sources(pairing)) {
        return MOVES_OTHER_THROW;
    }
    if (!pools_decide(pairing->arena, first, first->category) ||
        !pools_decide(pairing->arena, other, other->category)) {
        return MOVES_OTHER_DICE;
    }
    return compare_givens(pairing);
}

static bool have_same_rules(GamePairing *pairing) {
    const Game *first = pairing->first;
    const Game *other = pairing->other;
    bool same = first->categories.count == other->categories.count && have_same_pools(pairing);
    for (size_t i = 0; same && i < first->categories.count; i++) {
        same = strcmp(first->categories.items[i].name, other->categories.items[i].name) == 0;
    }
    return same && node_same(first->category, other->category);
}

static MovesStatus list_moves(GamePairing *pairing, Arena *arena, CategoryMoves *moves) {
    const Game *first = pairing->first;
    const Node *nodes[3] = {translate(pairing, first->category),
                            translate(pairing, pairing->other->category)};
    size_t count = 2;
    if (!nodes[0]->random && !nodes[1]->random && first->pools.count > 0) {
        // An example shows only dice that are read, so something that is always true reads them.
        const Node *sets = graph_word(pairing->graph, WORD_DISTINCT, NOWHERE,
                                      translate(pairing, first->pools.items[0].node), NULL);
        nodes[count++] = graph_operator(pairing->graph, OP_AT_LEAST, NOWHERE, sets,
                                        graph_constant(pairing->graph, value_integer(0)));
    }
    const Distribution *both = try_asking(
        pairing, arena, &(Question){first, nodes, count, "moves", .wants_examples = true});
    if (both == NULL) {
        return MOVES_TOO_LARGE;
    }
    mpz_srcptr outcomes = game_outcomes(arena, first, nodes, count);
    mpz_ptr moved = arena_integer(arena);
    for (size_t i = 0; i < both->count; i++) {
        const Outcome *outcome = &both->outcomes[i];
        CategoryMove move = {(size_t)outcome->values[0].integer, (size_t)outcome->values[1].integer,
                             chance_in(both, outcome->weight, outcomes), outcome->example};
        if (strcmp(first->categories.items[move.from].name,
                   pairing->other->categories.items[move.to].name) != 0) {
            ARRAY_PUSH(arena, &moves->moves, move);
            mpz_add(moved, moved, outcome->weight);
        }
    }
    moves->moved = chance_in(both, moved, outcomes);
    return MOVES_COUNTED;
}

bool count_moves(Run *run, Arena *arena, const Game *first, const Game *other,
                 CategoryMoves *moves) {
    Arena scratch = {0};
    GamePairing pairing = {run, &scratch, first, other, .graph = graph_new(run, &scratch, false)};
    *moves = (CategoryMoves){.status = pair_games(&pairing)};
    if (moves->status == MOVES_COUNTED && !have_same_rules(&pairing)) {
        moves->status = list_moves(&pairing, arena, moves);
    }
    arena_free(&scratch);
    return run->error_count == 0;
}
