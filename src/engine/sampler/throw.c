// The evaluator asks for each source when it needs it, and the dice are thrown then.
//
// Evaluating costs far more than throwing, so throws are cached in a tree. Each inner node is the
// toss that the evaluator asked for, each edge is the key of the faces that came, and each leaf is
// the result. For `if d2 = 1 then 0 else d6`, the root tosses a d2, its edge for 1 leads to the
// result 0, and its edge for 2 leads to a node that tosses a d6.
//
// Most throws only replay a path of the tree. One that finds no edge starts again from the same
// random numbers, this time with the evaluator, and adds its path. The same dice fall either way,
// so results never depend on the cache, and it can stop growing at any size.
//
// An `until` is one node, with a tree of its own for an attempt. The key of its edge is the leaf
// at which the last attempt ended.
#include "engine/sampler/throw.h"

#include "base/messages/engine.def"
#include "base/messages/sampler.def"
#include "engine/sampler/playing.h"
#include "math/number.h"

#include <stdlib.h>

enum { FIRST_EDGES = 64, FIRST_CREDIT = 20000 };

typedef enum { CACHE_TOSS, CACHE_UNTIL, CACHE_END } CacheNodeType;

typedef struct CacheNode CacheNode;
struct CacheNode {
    CacheNodeType type;
    union {
        Toss toss;
        struct {
            CacheNode *attempt;
            uint64_t tries; // or 0
        };
        bool accepted; // at the end of an attempt
        ThrowResult result;
    };
};

typedef struct {
    const CacheNode *from;
    uint64_t key;
    CacheNode *to;
} CacheEdge;

typedef struct {
    const Node *source;
    const Pool *faces;
} ThrownSource;

struct Thrower {
    Sampler *sampler;
    const Game *game;
    const Node *const *nodes;
    size_t count;
    Evaluator *evaluator, *attempt_evaluator;
    const Node *until;           // that is being attempted
    Map read_by_until;           // the other sources that each reads
    ARRAY_OF(ThrownSource) seen; // the sources of this throw, but for those of attempts
    Playing *playing;            // or NULL
    TossResult tossed;
    ThrowResult uncached;

    CacheNode *first;
    CacheNode **next; // where this throw's next node belongs; NULL once it cannot be cached
    CacheEdge *edges;
    size_t edge_count, edge_capacity;
    // A replay that succeeds saves three times what one that fails wastes. This is the balance,
    // counted once the tree is full. At 0 the cache is given up.
    int64_t credit;
};

static CacheEdge *find_edge(const Thrower *thrower, const CacheNode *from, uint64_t key) {
    size_t mask = thrower->edge_capacity - 1;
    for (size_t i = hash_mix((uintptr_t)from * 0x9e3779b97f4a7c15U, key);; i++) {
        CacheEdge *edge = &thrower->edges[i & mask];
        if ((edge->key == key && edge->from == from) || edge->from == NULL) {
            return edge;
        }
    }
}

static bool take_memory(Sampler *sampler, size_t bytes) {
    bool affordable = bytes <= sampler->memory_left;
    sampler->memory_left -= affordable ? bytes : 0;
    return affordable;
}

static bool grow_edges(Thrower *thrower) {
    size_t capacity = thrower->edge_capacity;
    if (!take_memory(thrower->sampler, capacity * sizeof(CacheEdge))) {
        return false;
    }
    CacheEdge *old = thrower->edges;
    thrower->edge_capacity *= 2;
    thrower->edges = memory_zeroed(thrower->edge_capacity, sizeof(CacheEdge));
    for (size_t i = 0; i < capacity; i++) {
        if (old[i].from != NULL) {
            *find_edge(thrower, old[i].from, old[i].key) = old[i];
        }
    }
    free(old);
    return true;
}

// Moves on along the edge for this key, adding it if there is room. `from` is NULL if not cached.
static void add_edge(Thrower *thrower, const CacheNode *from, uint64_t key) {
    thrower->next = NULL;
    if (from == NULL || key == NO_KEY) {
        return;
    }
    bool has_room = 3 * thrower->edge_count < thrower->edge_capacity || grow_edges(thrower);
    CacheEdge *edge = find_edge(thrower, from, key);
    if (edge->from == NULL && has_room) {
        *edge = (CacheEdge){from, key, NULL};
        thrower->edge_count++;
    }
    thrower->next = edge->from == NULL ? NULL : &edge->to;
}

// The cached node at this point of the throw, a copy of `node` if it is new. NULL without room.
static CacheNode *add_node(Thrower *thrower, CacheNode node) {
    if (thrower->next == NULL) {
        return NULL;
    }
    if (*thrower->next == NULL && take_memory(thrower->sampler, sizeof node)) {
        *thrower->next = arena_copy(&thrower->sampler->arena, &node, sizeof node);
    }
    return *thrower->next;
}

static CacheNode *replay(Thrower *thrower, CacheNode *node);

static const CacheNode *replay_until(Thrower *thrower, const CacheNode *until) {
    Sampler *sampler = thrower->sampler;
    uint64_t rolled = sampler->rolled;
    for (uint64_t attempts = 1; run_spend(sampler->run, STEPS_PER_ATTEMPT); attempts++) {
        const CacheNode *end = replay(thrower, until->attempt);
        if (end == NULL || end->accepted || attempts == until->tries) {
            return end;
        }
        if (until->tries == 0 && too_many_attempts(attempts, sampler->rolled - rolled)) {
            break;
        }
    }
    return NULL;
}

// Throws as the tree says, down to a leaf. NULL if the dice take an edge that it lacks.
static CacheNode *replay(Thrower *thrower, CacheNode *node) {
    while (node != NULL && node->type != CACHE_END) {
        uint64_t key = NO_KEY;
        if (node->type == CACHE_UNTIL) {
            key = (uintptr_t)replay_until(thrower, node);
        } else if (!toss_throw(thrower->sampler, &node->toss, &thrower->tossed, &key)) {
            return NULL;
        }
        node = find_edge(thrower, node, key)->to;
    }
    return node;
}

static Value throw_toss(Thrower *thrower, Evaluator *evaluator, const Node *source) {
    Value urn =
        source->type == NODE_DRAW ? evaluate(evaluator, source->parts[1]) : value_integer(0);
    if (urn.type == VALUE_POOL) {
        Arena *scratch = evaluator_scratch(evaluator);
        Value count = value_as_count(scratch, evaluate(evaluator, source->parts[0]),
                                     MSG_ROLLED_DRAWS, 0, LIMIT_DICE);
        return value_is_fault(count)
                   ? count
                   : pool_draw(thrower->sampler, scratch, urn.pool, count.integer);
    }
    Toss toss;
    Value check = toss_of(thrower->sampler, evaluator, source, &toss);
    if (value_is_fault(check)) {
        return check;
    }
    const CacheNode *node = add_node(thrower, (CacheNode){CACHE_TOSS, .toss = toss});
    uint64_t key = NO_KEY;
    bool fell = toss_throw(thrower->sampler, &toss, &thrower->tossed, &key);
    add_edge(thrower, node, key);
    Arena *scratch = evaluator_scratch(evaluator);
    return fell ? toss_pool(scratch, &toss, &thrower->tossed)
                : value_copy(scratch, thrower->tossed.fault);
}

static Value attempt_source(void *context, Evaluator *evaluator, const Node *source) {
    Thrower *thrower = context;
    return node_is_source(source) && node_is_repeated_by(source, thrower->until)
               ? throw_toss(thrower, evaluator, source)
               : evaluate(thrower->evaluator, source);
}

// The rolls that an `until` only reads fall before it starts, so that all its attempts are alike.
static void throw_what_it_reads(Thrower *thrower, const Node *until) {
    Arena *arena = &thrower->sampler->arena;
    Nodes *sources = map_get_pointer(&thrower->read_by_until, until);
    if (sources == NULL) {
        Arena scratch = {0};
        Nodes found = nodes_sources(&scratch, until->parts, until->count);
        found.items = arena_copy(arena, found.items, found.count * sizeof *found.items);
        sources = arena_copy(arena, &found, sizeof found);
        arena_free(&scratch);
        map_put_pointer(&thrower->read_by_until, arena, until, sources);
    }
    for (size_t i = 0; i < sources->count; i++) {
        evaluate(thrower->evaluator, sources->items[i]);
    }
}

static Value throw_until(Thrower *thrower, const Node *until) {
    throw_what_it_reads(thrower, until);
    Sampler *sampler = thrower->sampler;
    Arena *scratch = evaluator_scratch(thrower->evaluator);
    uint64_t tries = until->count > 2 ? (uint64_t)until->parts[2]->value.integer : 0;
    CacheNode *node = add_node(thrower, (CacheNode){CACHE_UNTIL, .tries = tries});
    uint64_t rolled = sampler->rolled;
    thrower->until = until;
    for (uint64_t attempts = 1;; attempts++) {
        evaluator_restart(thrower->attempt_evaluator);
        thrower->next = node == NULL ? NULL : &node->attempt;
        Value pool = evaluate(thrower->attempt_evaluator, until->parts[0]);
        Value holds =
            value_is_fault(pool) ? pool : evaluate(thrower->attempt_evaluator, until->parts[1]);
        if (value_is_fault(holds)) {
            // The last attempt stands whatever it shows, even if the condition cannot judge it.
            thrower->next = NULL;
            bool stands = attempts == tries && holds.fault->type == FAULT_RULE;
            return value_copy(scratch, stands ? pool : holds);
        }
        const CacheNode *end =
            add_node(thrower, (CacheNode){CACHE_END, .accepted = value_is_true(holds)});
        if (value_is_true(holds) || attempts == tries) {
            add_edge(thrower, node, end == NULL ? NO_KEY : (uintptr_t)end);
            return value_copy(scratch, pool);
        }
        if (!run_spend(sampler->run, STEPS_PER_ATTEMPT)) {
            return STOPPED_THROW(scratch);
        }
        if (tries == 0 && too_many_attempts(attempts, sampler->rolled - rolled)) {
            thrower->next = NULL;
            return value_fault(scratch, FAULT_LIMIT, MSG_THROWS_UNTIL_TOO_RARE,
                               count_text(scratch, (int64_t)attempts));
        }
    }
}

static Value throw_source(void *context, Evaluator *evaluator, const Node *source) {
    Thrower *thrower = context;
    if (source->type == NODE_PLAYED) {
        return playing_result(thrower->playing, source->index);
    }
    Value pool = source->type == NODE_UNTIL ? throw_until(thrower, source)
                                            : throw_toss(thrower, evaluator, source);
    if (pool.type == VALUE_POOL) {
        ARRAY_PUSH(&thrower->sampler->arena, &thrower->seen, (ThrownSource){source, pool.pool});
    }
    return pool;
}

static ThrowResult failure(Arena *scratch, Value fault) {
    return (ThrowResult){.values = arena_copy(scratch, &fault, sizeof fault), .failed = true};
}

// A fault if an urn is overdrawn. An `until` that cannot hold fails when it is thrown.
static Value check_requirements(Thrower *thrower) {
    const Game *game = thrower->game;
    for (size_t i = 0; i < game->requirements.count; i++) {
        const Requirement *requirement = &game->requirements.items[i];
        if (requirement->node->type == NODE_UNTIL) {
            continue;
        }
        Value holds = evaluate(thrower->evaluator, requirement->node);
        if (holds.type == VALUE_TRUTH && !value_is_true(holds)) {
            Arena *scratch = evaluator_scratch(thrower->evaluator);
            Node *place = ARENA_NEW(scratch, Node);
            place->span = requirement->span;
            Fault fault = {FAULT_RULE, requirement->message, place};
            return (Value){.type = VALUE_FAULT, .fault = arena_copy(scratch, &fault, sizeof fault)};
        }
    }
    return value_truth(true);
}

static ThrowResult evaluate_nodes(Thrower *thrower) {
    Arena *scratch = evaluator_scratch(thrower->evaluator);
    const Game *game = thrower->game;
    Value kept = thrower->playing == NULL ? value_truth(true) : playing_run(thrower->playing);
    kept = game != NULL && value_is_true(kept) ? check_requirements(thrower) : kept;
    if (value_is_true(kept) && game != NULL && game->given != NULL) {
        kept = evaluate(thrower->evaluator, game->given);
    }
    if (!value_is_true(kept)) {
        return value_is_fault(kept) ? failure(scratch, kept) : (ThrowResult){0};
    }
    Value *values = ARENA_ARRAY(scratch, Value, thrower->count);
    for (size_t i = 0; i < thrower->count; i++) {
        values[i] = evaluate(thrower->evaluator, thrower->nodes[i]);
        if (value_is_fault(values[i])) {
            return failure(scratch, values[i]);
        }
    }
    return (ThrowResult){.values = values};
}

// NULL if there is no room for it.
static ThrowResult *cache_result(Thrower *thrower, ThrowResult result) {
    Sampler *sampler = thrower->sampler;
    size_t bulk = 0;
    for (size_t i = 0; result.values != NULL && i < thrower->count; i++) {
        bulk += value_bulk(result.values[i], LIMIT_BULK);
    }
    if (!take_memory(sampler, 2 * bulk * sizeof(Value))) {
        return NULL;
    }
    if (result.values != NULL) {
        Value *values = ARENA_ARRAY(&sampler->arena, Value, thrower->count);
        for (size_t i = 0; i < thrower->count; i++) {
            values[i] = value_copy(&sampler->arena, result.values[i]);
        }
        result.values = values;
    }
    result.cached = true;
    CacheNode *end = add_node(thrower, (CacheNode){CACHE_END, .result = result});
    return end == NULL ? NULL : &end->result;
}

static ThrowResult *throw_and_evaluate(Thrower *thrower) {
    bool caching = thrower->credit > 0;
    evaluator_restart(thrower->evaluator);
    thrower->seen.count = 0;
    thrower->next = caching ? &thrower->first : NULL;
    thrower->uncached = evaluate_nodes(thrower);
    ThrowResult *cached = thrower->next == NULL || thrower->uncached.failed
                              ? NULL
                              : cache_result(thrower, thrower->uncached);
    thrower->credit -= caching && cached == NULL;
    return cached == NULL ? &thrower->uncached : cached;
}

ThrowResult *thrower_throw(Thrower *thrower) {
    Sampler *sampler = thrower->sampler;
    bool has_urns = thrower->game != NULL && sampler->urns.entries.count > 0;
    if (has_urns) {
        urns_refill(sampler);
    }
    if (thrower->credit > 0) {
        Random random = sampler->random;
        uint64_t rolled = sampler->rolled;
        CacheNode *end = replay(thrower, thrower->first);
        if (end != NULL) {
            thrower->credit += thrower->credit < FIRST_CREDIT ? 3 : 0;
            return &end->result;
        }
        sampler->random = random;
        sampler->rolled = rolled;
        if (has_urns) {
            urns_refill(sampler);
        }
    }
    return throw_and_evaluate(thrower);
}

static void release(void *object) {
    Thrower *thrower = object;
    free(thrower->edges);
    toss_result_free(&thrower->tossed);
}

Thrower *thrower_new(Sampler *sampler, const Game *game, const Node *const *nodes, size_t count) {
    Thrower *thrower = ARENA_NEW(&sampler->arena, Thrower);
    *thrower = (Thrower){
        .sampler = sampler,
        .game = game,
        .nodes = nodes,
        .count = count,
        .evaluator = evaluator_new(sampler->run, &sampler->arena, throw_source, thrower),
        .attempt_evaluator = evaluator_new(sampler->run, &sampler->arena, attempt_source, thrower),
        .edges = memory_zeroed(FIRST_EDGES, sizeof(CacheEdge)),
        .edge_capacity = FIRST_EDGES,
        .credit = FIRST_CREDIT};
    if (game != NULL && game->play != NULL) {
        thrower->playing = playing_new(sampler, game->play);
        thrower->credit = 0; // Plays are too many to cache.
    }
    arena_defer(&sampler->arena, release, thrower);
    return thrower;
}

Value thrower_evaluate(Thrower *thrower, const Node *node, const Value *parameters) {
    evaluator_set_parameters(thrower->evaluator, parameters);
    if (node->random) {
        evaluator_set_parameters(thrower->attempt_evaluator, parameters);
        thrower->seen.count = 0;
    }
    return evaluate(thrower->evaluator, node);
}

const Playing *thrower_playing(const Thrower *thrower) {
    return thrower->playing;
}

const Example *thrower_example(Thrower *thrower, Arena *arena, bool whole) {
    Example *example = ARENA_NEW(arena, Example);
    Arena scratch = {0};
    Map seen = {0};
    Map in_statement = {0};
    size_t seen_count = thrower->seen.count;
    for (size_t i = 0; i < seen_count; i++) {
        map_put_pointer(&seen, &scratch, thrower->seen.items[i].source, thrower);
    }
    thrower->next = NULL;
    for (size_t i = 0; i < thrower->game->pools.count && run_poll(thrower->sampler->run); i++) {
        const Item *statement = &thrower->game->pools.items[i];
        Nodes sources = nodes_sources(&scratch, &statement->node, 1);
        bool is_shown = true;
        for (size_t j = 0; !whole && j < sources.count; j++) {
            is_shown &= map_get_pointer(&seen, sources.items[j]) != NULL;
        }
        Value pool = is_shown ? evaluate(thrower->evaluator, statement->node) : value_truth(false);
        if (pool.type == VALUE_POOL) {
            ARRAY_PUSH(arena, example, (Shown){statement->name, value_copy(arena, pool).pool});
            for (size_t j = 0; j < sources.count; j++) {
                map_put_pointer(&in_statement, &scratch, sources.items[j], thrower);
            }
        }
    }
    for (size_t i = 0; i < seen_count; i++) {
        ThrownSource dice = thrower->seen.items[i];
        if (map_get_pointer(&in_statement, dice.source) == NULL) {
            ARRAY_PUSH(arena, example,
                       (Shown){span_text(arena, dice.source->span),
                               value_copy(arena, value_pool(dice.faces)).pool});
        }
    }
    arena_free(&scratch);
    return example;
}
