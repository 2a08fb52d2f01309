// Evaluate the nodes; when that waits for a source, try each throw of the source and evaluate
// again. So only the rolls that are needed are thrown. Draws from one urn may be thrown in any
// order, each from what the others have left, because their joint chances do not depend on it.
#include "engine/counting/enumerate.h"

#include "engine/counting/multisets.h"
#include "engine/counting/repeat.h"
#include "math/number.h"

#include <math.h>
#include <string.h>

// One source's throw, and the throws before it.
typedef struct Thrown {
    const Node *source;
    Value value;
    const Witness *witness; // of an `until`'s own dice
    const struct Thrown *earlier;
} Thrown;

typedef struct {
    CountingJob *job;
    const Node *const *nodes;
    Value *values;
    Tally *tally;
    mpz_ptr factor;
    const Thrown *outside; // what was thrown before this walk began
    Pace pace;
} Walk;

// A way through the throws so far: its chance, and its share of the work.
typedef struct {
    const Thrown *thrown;
    mpz_srcptr numerator, denominator;
    double done, share;
} Path;

static bool walk_on(Walk *walk, Path path);
static Tally *count_given(CountingJob *job, const Node *const *nodes, size_t count,
                          const Thrown *thrown);

static void assume_all(CountingJob *job, const Thrown *thrown) {
    evaluator_restart(job->evaluator);
    for (; thrown != NULL; thrown = thrown->earlier) {
        evaluator_assume(job->evaluator, thrown->source, thrown->value);
        run_spend(job->run, 10);
    }
}

static const Witness *witness_for(const Walk *walk, const Thrown *thrown) {
    Arena *arena = &walk->job->arena;
    const Witness *witness = NULL;
    for (; thrown != walk->outside; thrown = thrown->earlier) {
        bool has_faces = thrown->source->type != NODE_UNTIL && !value_is_fault(thrown->value);
        witness = witness_pair(arena,
                               has_faces ? witness_of(arena, thrown->source, thrown->value.pool)
                                         : thrown->witness,
                               witness);
    }
    return witness;
}

static bool record(Walk *walk, Path path) {
    CountingJob *job = walk->job;
    tally_admit(walk->tally, path.denominator, walk->factor);
    TallyRow *row = tally_row(walk->tally, walk->values);
    if (job->wants_witnesses &&
        wants_as_witness(job, row, approximate_ratio(path.numerator, path.denominator))) {
        row->witness = witness_for(walk, path.thrown);
    }
    mpz_addmul(row->weight, path.numerator, walk->factor);
    job->states++;
    return run_spend(job->run, 100 + 50 * mpz_size(row->weight)) &&
           job_hold(job, walk->pace.culprit, (double)walk->tally->count) &&
           pace_check(job, &walk->pace, path.done + path.share);
}

// A path that goes on from `from` by one of `branches` throws, each `weight` out of `total`.
typedef struct {
    Path from;
    double branches, taken;
    mpz_ptr numerator, denominator;
} Fork;

static Fork fork_of(Arena *arena, Path from, double branches, mpz_srcptr total) {
    Fork fork = {from, branches, 0, arena_integer(arena), arena_integer(arena)};
    mpz_mul(fork.denominator, from.denominator, total);
    return fork;
}

static bool follow(Walk *walk, Fork *fork, Thrown thrown, mpz_srcptr weight) {
    thrown.earlier = fork->from.thrown;
    mpz_mul(fork->numerator, fork->from.numerator, weight);
    double share = fork->from.share / fork->branches;
    double done = fork->from.done + share * fmin(fork->taken++, fork->branches - 1);
    return walk_on(walk, (Path){&thrown, fork->numerator, fork->denominator, done, share});
}

static bool follow_fault(Walk *walk, Path path, const Node *source, Value fault) {
    path.thrown = &(Thrown){source, fault, NULL, path.thrown};
    return walk_on(walk, path);
}

static void take_out_drawn(Walk *walk, Arena *arena, Handful *draw, const Thrown *thrown) {
    for (; thrown != NULL && draw->faces != NULL; thrown = thrown->earlier) {
        if (thrown->source->type == NODE_DRAW && !value_is_fault(thrown->value) &&
            strcmp(thrown->source->origin->urn, draw->source->origin->urn) == 0) {
            draw->faces = faces_without(arena, draw->faces, thrown->value.pool);
        }
    }
    require_enough_balls(walk->job, draw);
}

static bool throw_handful(Walk *walk, Path path, Handful handful, Arena *arena) {
    CountingJob *job = walk->job;
    if (handful.source->type == NODE_DRAW) {
        take_out_drawn(walk, arena, &handful, path.thrown);
    }
    if (handful.faces == NULL) {
        return follow_fault(walk, path, handful.source, handful.fault);
    }
    double throws = handful_throws(&handful);
    double bytes = handful_bits(&handful) / 8;
    if (!job_afford(job, handful.source, throws * (STEPS_PER_THROW + bytes), bytes * 100)) {
        return false;
    }
    walk->pace.culprit = walk->pace.culprit != NULL ? walk->pace.culprit : handful.source;
    Multisets *multisets = multisets_new(arena, &handful);
    Fork fork = fork_of(arena, path, fmax(1, round(throws)), multisets->total);
    bool going = run_spend(job->run, handful.faces->count * 10);
    while (going && multisets_next(multisets)) {
        going = follow(walk, &fork, (Thrown){handful.source, multisets->pool, NULL, NULL},
                       multisets->weight);
    }
    return going;
}

static bool throw_until(Walk *walk, Path path, const Node *until, Arena *arena) {
    CountingJob *job = walk->job;
    const Node *nodes[] = {attempt_stands(job, until), until->parts[0]};
    Tally *stands =
        tally_keep(arena, repeat_until(job, until, count_given(job, nodes, 2, path.thrown)));
    if (stands == NULL) {
        return false;
    }
    walk->pace.culprit = walk->pace.culprit != NULL ? walk->pace.culprit : until;
    Fork fork = fork_of(arena, path, (double)stands->count, stands->total);
    bool going = true;
    for (size_t i = 0; going && i < stands->count; i++) {
        const TallyRow *row = &stands->rows[i];
        going =
            follow(walk, &fork, (Thrown){until, row->values[0], row->witness, NULL}, row->weight);
    }
    return going;
}

// Throws the source, or first another that it waits for.
static bool throw_source(Walk *walk, Path path, const Node *source, Arena *arena) {
    Evaluator *evaluator = walk->job->evaluator;
    for (;;) {
        Value count = value_integer(0);
        Value sides = value_integer(0);
        if (source->type == NODE_UNTIL) {
            Nodes others = nodes_sources(arena, source->parts, source->count);
            for (size_t i = 0; i < others.count && !is_pending(count); i++) {
                count = evaluate(evaluator, others.items[i]);
            }
        } else {
            count = evaluate(evaluator, source->parts[0]);
            sides = sides_of(source) == NULL ? sides : evaluate(evaluator, sides_of(source));
        }
        if (walk->job->run->stopped) {
            return false;
        }
        if (is_pending(count) || is_pending(sides)) {
            source = (is_pending(count) ? count : sides).fault->node;
            continue;
        }
        Handful handful;
        return source->type == NODE_UNTIL ? throw_until(walk, path, source, arena)
                                          : handful_of(walk->job, source, count, sides, &handful) &&
                                                throw_handful(walk, path, handful, arena);
    }
}

static bool walk_on(Walk *walk, Path path) {
    CountingJob *job = walk->job;
    assume_all(job, path.thrown);
    for (size_t i = 0; i < walk->tally->width; i++) {
        Value value = evaluate(job->evaluator, walk->nodes[i]);
        if (job->run->stopped) {
            return false;
        }
        if (is_pending(value)) {
            Arena arena = {0};
            bool done = job_descend(job, value.fault->node) &&
                        throw_source(walk, path, value.fault->node, &arena);
            job->depth--;
            arena_free(&arena);
            return done;
        }
        walk->values[i] = value;
    }
    return record(walk, path);
}

static Tally *count_given(CountingJob *job, const Node *const *nodes, size_t count,
                          const Thrown *thrown) {
    Arena arena = {0};
    Walk walk = {job,
                 nodes,
                 ARENA_ARRAY(&arena, Value, count),
                 tally_new(count),
                 arena_integer(&arena),
                 thrown,
                 pace_start(NULL)};
    mpz_ptr one = arena_integer(&arena);
    mpz_set_ui(one, 1);
    job->used[METHOD_ENUMERATE] = true;
    if (!walk_on(&walk, (Path){thrown, one, one, 0, 1})) {
        tally_free(walk.tally);
        walk.tally = NULL;
    }
    arena_free(&arena);
    return walk.tally;
}

Tally *enumerate(CountingJob *job, const Node *const *nodes, size_t count) {
    return count_given(job, nodes, count, NULL);
}
