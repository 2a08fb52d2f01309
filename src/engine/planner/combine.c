// Works nodes out on every combination of rows from some factors. A factor is opened only when a
// node waits for it, so the branches of an `if` add to the work rather than multiply it.
#include "engine/counting/multisets.h"
#include "engine/planner/plan.h"

#include "math/number.h"

#include <math.h>

// A factor, or last of all the cluster.
typedef struct {
    const Nodes *columns;
    const Tally *tally;  // NULL for the cluster
    const Value *values; // of the row in hand, or else `pending`
    const Value *pending;
    const Witness *witness;
    double witness_chance;
} Part;

typedef struct {
    CountingJob *job;
    Cluster *cluster;
    const Nodes *nodes;
    Part *parts;
    size_t part_count;
    Map owners; // from a column to its part
    Value *values;
    Tally *tally;
    mpz_ptr denominator, factor, product; // `factor` is the tally's total over `denominator`
    Pace pace;
} Combination;

// The chance of the rows in hand is `ways` times `weight`, over `denominator`.
typedef struct {
    mpz_srcptr ways, weight, denominator;
    double done, share; // of the work
} Path;

static bool walk(Combination *combination, Path path);

static const Witness *witness_for(const Combination *combination) {
    Arena *arena = &combination->job->arena;
    const Witness *witness = NULL;
    for (size_t i = 0; i < combination->part_count; i++) {
        const Part *part = &combination->parts[i];
        const Witness *own = part->witness;
        if (part->values == part->pending) {
            own = part->tally == NULL ? NULL : part->tally->rows[0].witness;
        } else if (part->tally == NULL && combination->cluster->whole != NULL &&
                   !value_is_fault(part->values[0])) {
            own = witness_of(arena, combination->cluster->whole, part->values[0].pool);
        }
        witness = witness_pair(arena, witness, own);
    }
    return witness;
}

static double witness_chance(const Combination *combination) {
    double chance = 1;
    for (size_t i = 0; i < combination->part_count; i++) {
        const Part *part = &combination->parts[i];
        chance *= part->values == part->pending ? 1 : part->witness_chance;
    }
    return chance;
}

static bool record(Combination *combination, Path path) {
    CountingJob *job = combination->job;
    if (mpz_cmp(combination->denominator, path.denominator) != 0) {
        mpz_set(combination->denominator, path.denominator);
        tally_admit(combination->tally, path.denominator, combination->factor);
    }
    TallyRow *row = tally_row(combination->tally, combination->values);
    if (job->wants_witnesses && wants_as_witness(job, row, witness_chance(combination))) {
        row->witness = witness_for(combination);
    }
    if (mpz_cmp_ui(combination->factor, 1) != 0) {
        mpz_mul(combination->product, path.ways, combination->factor);
        path.ways = combination->product;
    }
    mpz_addmul(row->weight, path.ways, path.weight);
    job->states++;
    return run_spend(job->run, 100 + mpz_size(path.ways) * mpz_size(path.weight)) &&
           job_hold(job, combination->pace.culprit, (double)combination->tally->count) &&
           pace_check(job, &combination->pace, path.done + path.share);
}

static Path path_into(Arena *arena, Path path, mpz_srcptr total, double branches) {
    mpz_ptr numbers = arena_integers(arena, 2);
    mpz_mul(&numbers[0], path.ways, path.weight);
    mpz_mul(&numbers[1], path.denominator, total);
    return (Path){&numbers[0], NULL, &numbers[1], path.done, path.share / branches};
}

static bool walk_rows(Combination *combination, Path path, Part *part, const Tally *tally,
                      Arena *arena) {
    path = path_into(arena, path, tally->total, (double)tally->count);
    bool going = true;
    for (size_t i = 0; going && i < tally->count; i++) {
        part->values = tally->rows[i].values;
        part->witness = tally->rows[i].witness;
        part->witness_chance = tally->rows[i].witness_chance;
        path.weight = tally->rows[i].weight;
        going = walk(combination, path);
        path.done += path.share;
    }
    return going;
}

static bool walk_throws(Combination *combination, Path path, Part *part, Arena *arena) {
    CountingJob *job = combination->job;
    const Node *source = combination->cluster->whole;
    const Node *sides = sides_of(source);
    Value count = evaluate(job->evaluator, source->parts[0]);
    Value size = sides == NULL ? count : evaluate(job->evaluator, sides);
    if (source->type == NODE_DRAW && source->parts[1]->random) {
        Value left = value_copy(&job->arena, evaluate(job->evaluator, source->parts[1]));
        count = value_is_fault(left) ? left : count;
        source =
            graph_rebuild(job->graph, source,
                          (const Node *[]){source->parts[0], graph_constant(job->graph, left)});
    }
    Handful handful;
    if (job->run->stopped || !handful_of(job, source, count, size, &handful)) {
        return false;
    }
    part->witness = NULL;
    if (source->type == NODE_DRAW) {
        require_enough_balls(job, &handful);
    }
    if (handful.faces == NULL) {
        part->values = &handful.fault;
        return walk(combination, path);
    }
    double throws = fmax(1, round(handful_throws(&handful)));
    double bytes = handful_bits(&handful) / 8;
    if (!job_afford(job, source, throws * (STEPS_PER_THROW + bytes), bytes * 100)) {
        return false;
    }
    job->used[METHOD_ENUMERATE] = true;
    Multisets *multisets = multisets_new(arena, &handful);
    double last = path.done + path.share;
    path = path_into(arena, path, multisets->total, throws);
    part->values = &multisets->pool;
    bool going = run_spend(job->run, 10 * handful.faces->count);
    while (going && multisets_next(multisets)) {
        path.weight = multisets->weight;
        part->witness_chance =
            job->wants_witnesses ? approximate_ratio(path.weight, multisets->total) : 0;
        going = walk(combination, path);
        path.done = fmin(path.done + path.share, last - path.share);
    }
    return going;
}

// The cluster's distribution under these parameters, counted once.
static const Tally *case_for(Combination *combination, const Value *parameters) {
    Cluster *cluster = combination->cluster;
    size_t known = cluster->settings->count;
    const TallyRow *row = tally_row(cluster->settings, parameters);
    size_t index = (size_t)(row - cluster->settings->rows);
    if (cluster->settings->count > known) {
        Tally *tally =
            count_cluster(combination->job, cluster, cluster->settings->rows[index].values);
        Arena *arena = &cluster->settings->arena;
        ARRAY_PUSH(arena, &cluster->cases, tally_keep(arena, tally));
    }
    return cluster->cases.items[index];
}

static bool open_part(Combination *combination, Path path, const Node *column, Arena *arena) {
    Part *part = map_get_pointer(&combination->owners, column);
    const Cluster *cluster = combination->cluster;
    bool is_cluster = cluster != NULL && part->tally == NULL;
    size_t count = is_cluster ? cluster->parameters.count : 0;
    Value *parameters = ARENA_ARRAY(arena, Value, count);
    for (size_t i = 0; i < count; i++) {
        parameters[i] = evaluate(combination->job->evaluator, cluster->parameters.items[i]);
        if (is_pending(parameters[i])) {
            return open_part(combination, path, parameters[i].fault->node, arena);
        }
    }
    bool going = false;
    if (!is_cluster) {
        going = walk_rows(combination, path, part, part->tally, arena);
    } else if (cluster->whole != NULL) {
        going = walk_throws(combination, path, part, arena);
    } else {
        const Tally *tally = case_for(combination, parameters);
        going = tally != NULL && walk_rows(combination, path, part, tally, arena) &&
                pace_check(combination->job, &combination->pace, path.done + path.share);
    }
    part->values = part->pending;
    return going;
}

static bool walk(Combination *combination, Path path) {
    CountingJob *job = combination->job;
    evaluator_restart(job->evaluator);
    for (size_t i = 0; i < combination->part_count; i++) {
        const Part *part = &combination->parts[i];
        for (size_t j = 0; j < part->columns->count; j++) {
            evaluator_assume(job->evaluator, part->columns->items[j], part->values[j]);
        }
    }
    run_spend(job->run, 5 * combination->owners.entries.count);
    for (size_t i = 0; i < combination->nodes->count; i++) {
        Value value = evaluate(job->evaluator, combination->nodes->items[i]);
        if (job->run->stopped) {
            return false;
        }
        if (is_pending(value)) {
            Arena arena = {0};
            bool going = job_descend(job, value.fault->node) &&
                         open_part(combination, path, value.fault->node, &arena);
            job->depth--;
            arena_free(&arena);
            return going;
        }
        combination->values[i] = value;
    }
    return record(combination, path);
}

static void add_part(Combination *combination, Arena *arena, const Nodes *columns,
                     const Tally *tally) {
    Part *part = &combination->parts[combination->part_count++];
    Value *pending = ARENA_ARRAY(arena, Value, columns->count);
    for (size_t i = 0; i < columns->count; i++) {
        pending[i] = pending_value(arena, columns->items[i]);
        map_put_pointer(&combination->owners, arena, columns->items[i], part);
    }
    *part = (Part){columns, tally, pending, pending, NULL, 0};
}

// The first of them that has a place in the rules.
static const Node *culprit_among(const Nodes *nodes, const Combination *combination) {
    for (size_t i = 0; i < nodes->count; i++) {
        if (nodes->items[i]->span.source != NULL) {
            return nodes->items[i];
        }
    }
    return combination->owners.entries.count == 0 ? NULL : combination->owners.entries.items[0].key;
}

bool has_columns(const Factor *factor, const Nodes *nodes) {
    bool same = factor->columns.count == nodes->count;
    for (size_t i = 0; same && i < nodes->count; i++) {
        same = factor->columns.items[i] == nodes->items[i];
    }
    return same;
}

Tally *combine(CountingJob *job, const Factors *factors, Cluster *cluster, const Nodes *nodes) {
    Arena arena = {0};
    Combination combination = {.job = job,
                               .cluster = cluster,
                               .nodes = nodes,
                               .parts = ARENA_ARRAY(&arena, Part, factors->count + 1),
                               .values = ARENA_ARRAY(&arena, Value, nodes->count),
                               .tally = tally_new(nodes->count),
                               .denominator = arena_integer(&arena),
                               .factor = arena_integer(&arena),
                               .product = arena_integer(&arena)};
    for (size_t i = 0; i < factors->count; i++) {
        add_part(&combination, &arena, &factors->items[i]->columns, factors->items[i]->tally);
    }
    if (cluster != NULL) {
        add_part(&combination, &arena, &cluster->measures, NULL);
        cluster->settings = tally_keep(&arena, tally_new(cluster->parameters.count));
    }
    job->used[METHOD_FACTOR] |= combination.part_count > 1;
    combination.pace = pace_start(culprit_among(nodes, &combination));
    mpz_ptr one = arena_integer(&arena);
    mpz_set_ui(one, 1);
    if (!walk(&combination, (Path){one, one, one, 0, 1})) {
        tally_free(combination.tally);
        combination.tally = NULL;
    }
    arena_free(&arena);
    return combination.tally;
}
