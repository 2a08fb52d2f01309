// The evaluator asks for each source as it needs it, and the dice are thrown then.
//
// What it asks for next, and in the end its verdict, depend only on how the dice have fallen so
// far. So throws are remembered as a tree of steps: throw this toss, and by the key of its fall
// go on to that step. Most throws just follow the tree. One that leaves it is begun again from the
// same random numbers, with the evaluator, and adds its branch. Either way the same dice fall, so
// the results never depend on what is remembered, and the tree can stop growing at any size.
//
// An `until` is one step with a tree of its own for the attempts; its key is the last one's end.
#include "engine/sampler/throw.h"

#include "math/number.h"

#include <stdlib.h>

enum { FIRST_BRANCHES = 64, TRIAL_THROWS = 20000, STEPS_PER_ATTEMPT = 20 };

typedef enum { STEP_TOSS, STEP_UNTIL, STEP_END } StepType;

typedef struct Step Step;
struct Step {
    StepType type;
    union {
        Toss toss;
        struct {
            Step *attempt;
            uint64_t tries; // or 0
        };
        bool accepted; // at the end of an attempt
        Verdict verdict;
    };
};

typedef struct {
    const Step *from;
    uint64_t key;
    Step *to;
} Branch;

struct Thrower {
    Kit *kit;
    const Game *game;
    const Node *const *nodes;
    size_t count;
    Evaluator *evaluator, *attempt_evaluator;
    const Node *until;          // that is being attempted
    Map read_by_until;          // the other sources that each reads
    ARRAY_OF(struct Seen) seen; // the sources of this throw, but for those of attempts
    Fall fall;
    Verdict passing;

    Step *first;
    Step **next; // where this throw's next step belongs; NULL once it cannot be remembered
    Branch *branches;
    size_t branch_count, branch_capacity;
    int64_t credit; // rises when the tree serves, and falls when it neither serves nor grows
};

struct Seen {
    const Node *source;
    const Pool *faces;
};

static Branch *find_branch(const Thrower *thrower, const Step *from, uint64_t key) {
    size_t mask = thrower->branch_capacity - 1;
    for (size_t i = hash_mix((uintptr_t)from * 0x9e3779b97f4a7c15U, key);; i++) {
        Branch *branch = &thrower->branches[i & mask];
        if ((branch->key == key && branch->from == from) || branch->from == NULL) {
            return branch;
        }
    }
}

static bool afford(Kit *kit, size_t bytes) {
    bool affordable = bytes <= kit->memory_left;
    kit->memory_left -= affordable ? bytes : 0;
    return affordable;
}

static bool widen_branches(Thrower *thrower) {
    size_t capacity = thrower->branch_capacity;
    if (!afford(thrower->kit, capacity * sizeof(Branch))) {
        return false;
    }
    Branch *old = thrower->branches;
    thrower->branch_capacity *= 2;
    thrower->branches = memory_zeroed(thrower->branch_capacity, sizeof(Branch));
    for (size_t i = 0; i < capacity; i++) {
        if (old[i].from != NULL) {
            *find_branch(thrower, old[i].from, old[i].key) = old[i];
        }
    }
    free(old);
    return true;
}

// Notes how a step came out. `from` is NULL if it is not remembered.
static void take_branch(Thrower *thrower, const Step *from, uint64_t key) {
    thrower->next = NULL;
    if (from == NULL || key == NO_KEY) {
        return;
    }
    bool has_room = 3 * thrower->branch_count < thrower->branch_capacity || widen_branches(thrower);
    Branch *branch = find_branch(thrower, from, key);
    if (branch->from == NULL && has_room) {
        *branch = (Branch){from, key, NULL};
        thrower->branch_count++;
    }
    thrower->next = branch->from == NULL ? NULL : &branch->to;
}

// The remembered step, which is `step` if it is new; NULL if there is no room for it.
static Step *take_step(Thrower *thrower, Step step) {
    if (thrower->next == NULL) {
        return NULL;
    }
    if (*thrower->next == NULL && afford(thrower->kit, sizeof step)) {
        *thrower->next = arena_copy(&thrower->kit->arena, &step, sizeof step);
    }
    return *thrower->next;
}

static Step *follow(Thrower *thrower, Step *step);

static const Step *follow_until(Thrower *thrower, const Step *until) {
    Kit *kit = thrower->kit;
    uint64_t rolled = kit->rolled;
    for (uint64_t attempts = 1; run_spend(kit->run, STEPS_PER_ATTEMPT); attempts++) {
        const Step *end = follow(thrower, until->attempt);
        if (end == NULL || end->accepted || attempts == until->tries) {
            return end;
        }
        if (until->tries == 0 && patience_is_spent(attempts, kit->rolled - rolled)) {
            break;
        }
    }
    return NULL;
}

// Throws as the tree says, to the end of a branch. NULL if the dice leave the tree.
static Step *follow(Thrower *thrower, Step *step) {
    while (step != NULL && step->type != STEP_END) {
        uint64_t key = NO_KEY;
        if (step->type == STEP_UNTIL) {
            key = (uintptr_t)follow_until(thrower, step);
        } else if (!toss_throw(thrower->kit, &step->toss, &thrower->fall, &key)) {
            return NULL;
        }
        step = find_branch(thrower, step, key)->to;
    }
    return step;
}

static Value throw_toss(Thrower *thrower, Evaluator *evaluator, const Node *source) {
    Toss toss;
    Value check = toss_of(thrower->kit, evaluator, source, &toss);
    if (value_is_fault(check)) {
        return check;
    }
    const Step *step = take_step(thrower, (Step){STEP_TOSS, .toss = toss});
    uint64_t key = NO_KEY;
    bool fell = toss_throw(thrower->kit, &toss, &thrower->fall, &key);
    take_branch(thrower, step, key);
    Arena *scratch = evaluator_scratch(evaluator);
    return fell ? fall_pool(scratch, &toss, &thrower->fall)
                : value_copy(scratch, thrower->fall.fault);
}

static Value attempt_source(void *context, Evaluator *evaluator, const Node *source) {
    Thrower *thrower = context;
    return node_is_repeated_by(source, thrower->until) ? throw_toss(thrower, evaluator, source)
                                                       : evaluate(thrower->evaluator, source);
}

// The rolls that an `until` only reads fall before it starts, so that all its attempts are alike.
static void throw_what_it_reads(Thrower *thrower, const Node *until) {
    Arena *arena = &thrower->kit->arena;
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
    Kit *kit = thrower->kit;
    Arena *scratch = evaluator_scratch(thrower->evaluator);
    uint64_t tries = until->count > 2 ? (uint64_t)until->parts[2]->value.integer : 0;
    Step *step = take_step(thrower, (Step){STEP_UNTIL, .tries = tries});
    uint64_t rolled = kit->rolled;
    thrower->until = until;
    for (uint64_t attempts = 1;; attempts++) {
        evaluator_restart(thrower->attempt_evaluator);
        thrower->next = step == NULL ? NULL : &step->attempt;
        kit->evaluated++;
        Value pool = evaluate(thrower->attempt_evaluator, until->parts[0]);
        Value holds =
            value_is_fault(pool) ? pool : evaluate(thrower->attempt_evaluator, until->parts[1]);
        if (value_is_fault(holds)) {
            // The last attempt stands whatever it shows, even if the condition cannot judge it.
            thrower->next = NULL;
            bool stands = attempts == tries && holds.fault->type == FAULT_RULE;
            return value_copy(scratch, stands ? pool : holds);
        }
        const Step *end = take_step(thrower, (Step){STEP_END, .accepted = value_is_true(holds)});
        if (value_is_true(holds) || attempts == tries) {
            take_branch(thrower, step, end == NULL ? NO_KEY : (uintptr_t)end);
            return value_copy(scratch, pool);
        }
        if (!run_spend(kit->run, STEPS_PER_ATTEMPT)) {
            return value_faultf(scratch, FAULT_PENDING, "stopped");
        }
        if (tries == 0 && patience_is_spent(attempts, kit->rolled - rolled)) {
            thrower->next = NULL;
            return value_faultf(scratch, FAULT_LIMIT,
                                "this `until` holds too rarely to simulate: not once in the limit "
                                "of %s attempts",
                                count_text(scratch, (int64_t)attempts));
        }
    }
}

static Value throw_source(void *context, Evaluator *evaluator, const Node *source) {
    Thrower *thrower = context;
    Value pool = source->type == NODE_UNTIL ? throw_until(thrower, source)
                                            : throw_toss(thrower, evaluator, source);
    if (pool.type == VALUE_POOL) {
        ARRAY_PUSH(&thrower->kit->arena, &thrower->seen, (struct Seen){source, pool.pool});
    }
    return pool;
}

static Verdict failure(Arena *scratch, Value fault) {
    return (Verdict){.values = arena_copy(scratch, &fault, sizeof fault), .failed = true};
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

static Verdict judge(Thrower *thrower) {
    Arena *scratch = evaluator_scratch(thrower->evaluator);
    const Game *game = thrower->game;
    Value kept = game == NULL ? value_truth(true) : check_requirements(thrower);
    if (value_is_true(kept) && game != NULL && game->given != NULL) {
        kept = evaluate(thrower->evaluator, game->given);
    }
    if (!value_is_true(kept)) {
        return value_is_fault(kept) ? failure(scratch, kept) : (Verdict){0};
    }
    Value *values = ARENA_ARRAY(scratch, Value, thrower->count);
    for (size_t i = 0; i < thrower->count; i++) {
        values[i] = evaluate(thrower->evaluator, thrower->nodes[i]);
        if (value_is_fault(values[i])) {
            return failure(scratch, values[i]);
        }
    }
    return (Verdict){.values = values};
}

// NULL if there is no room for it.
static Verdict *remember(Thrower *thrower, Verdict verdict) {
    Kit *kit = thrower->kit;
    size_t bulk = 0;
    for (size_t i = 0; verdict.values != NULL && i < thrower->count; i++) {
        bulk += value_bulk(verdict.values[i], LIMIT_BULK);
    }
    if (!afford(kit, 2 * bulk * sizeof(Value))) {
        return NULL;
    }
    if (verdict.values != NULL) {
        Value *values = ARENA_ARRAY(&kit->arena, Value, thrower->count);
        for (size_t i = 0; i < thrower->count; i++) {
            values[i] = value_copy(&kit->arena, verdict.values[i]);
        }
        verdict.values = values;
    }
    verdict.lasting = true;
    Step *end = take_step(thrower, (Step){STEP_END, .verdict = verdict});
    return end == NULL ? NULL : &end->verdict;
}

static Verdict *throw_and_evaluate(Thrower *thrower) {
    bool remembering = thrower->credit > 0;
    evaluator_restart(thrower->evaluator);
    thrower->kit->evaluated++;
    thrower->seen.count = 0;
    thrower->next = remembering ? &thrower->first : NULL;
    thrower->passing = judge(thrower);
    Verdict *lasting = thrower->next == NULL || thrower->passing.failed
                           ? NULL
                           : remember(thrower, thrower->passing);
    // Following the tree costs about a quarter of evaluating.
    thrower->credit -= remembering && lasting == NULL;
    return lasting == NULL ? &thrower->passing : lasting;
}

Verdict *thrower_throw(Thrower *thrower) {
    Kit *kit = thrower->kit;
    bool has_urns = thrower->game != NULL && kit->urns.entries.count > 0;
    if (has_urns) {
        urns_refill(kit);
    }
    if (thrower->credit > 0) {
        Random random = kit->random;
        uint64_t rolled = kit->rolled;
        Step *end = follow(thrower, thrower->first);
        if (end != NULL) {
            thrower->credit += thrower->credit < TRIAL_THROWS ? 3 : 0;
            return &end->verdict;
        }
        kit->random = random;
        kit->rolled = rolled;
        if (has_urns) {
            urns_refill(kit);
        }
    }
    return throw_and_evaluate(thrower);
}

static void release(void *object) {
    Thrower *thrower = object;
    free(thrower->branches);
    fall_free(&thrower->fall);
}

Thrower *thrower_new(Kit *kit, const Game *game, const Node *const *nodes, size_t count) {
    Thrower *thrower = ARENA_NEW(&kit->arena, Thrower);
    *thrower = (Thrower){.kit = kit,
                         .game = game,
                         .nodes = nodes,
                         .count = count,
                         .evaluator = evaluator_new(kit->run, &kit->arena, throw_source, thrower),
                         .attempt_evaluator =
                             evaluator_new(kit->run, &kit->arena, attempt_source, thrower),
                         .branches = memory_zeroed(FIRST_BRANCHES, sizeof(Branch)),
                         .branch_capacity = FIRST_BRANCHES,
                         .credit = TRIAL_THROWS};
    arena_defer(&kit->arena, release, thrower);
    return thrower;
}

static bool all_seen(const Map *seen, Nodes sources) {
    for (size_t i = 0; i < sources.count; i++) {
        if (map_get_pointer(seen, sources.items[i]) == NULL) {
            return false;
        }
    }
    return true;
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
    for (size_t i = 0; i < thrower->game->pools.count && run_poll(thrower->kit->run); i++) {
        const Item *statement = &thrower->game->pools.items[i];
        Nodes sources = nodes_sources(&scratch, &statement->node, 1);
        Value pool = whole || all_seen(&seen, sources)
                         ? evaluate(thrower->evaluator, statement->node)
                         : value_truth(false);
        if (pool.type == VALUE_POOL) {
            ARRAY_PUSH(arena, example, (Shown){statement->name, value_copy(arena, pool).pool});
            for (size_t j = 0; j < sources.count; j++) {
                map_put_pointer(&in_statement, &scratch, sources.items[j], thrower);
            }
        }
    }
    for (size_t i = 0; i < seen_count; i++) {
        struct Seen dice = thrower->seen.items[i];
        if (map_get_pointer(&in_statement, dice.source) == NULL) {
            ARRAY_PUSH(arena, example,
                       (Shown){span_text(arena, dice.source->span),
                               value_copy(arena, value_pool(dice.faces)).pool});
        }
    }
    arena_free(&scratch);
    return example;
}
