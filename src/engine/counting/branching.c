#include "engine/counting/branching.h"

#include "engine/counting/multisets.h"

#include <assert.h>
#include <math.h>

static void note_witness(const Branching *branching, TallyRow *row) {
    double chance = 1;
    for (const Assumption *at = branching->assumed; at != branching->outside; at = at->earlier) {
        assert(at != NULL);
        chance *= at->witness_chance;
    }
    if (!wants_as_witness(branching->job, row, chance)) {
        return;
    }
    Arena *arena = &branching->job->arena;
    row->witness = NULL;
    for (const Assumption *at = branching->assumed; at != branching->outside; at = at->earlier) {
        const Witness *own = at->is_throw && !value_is_fault(at->values[0])
                                 ? witness_of(arena, at->nodes.items[0], at->values[0].pool)
                                 : at->witness;
        row->witness = witness_pair(arena, own, row->witness);
    }
}

static bool record(Branching *branching, Branch branch) {
    CountingJob *job = branching->job;
    Tally *tally = branching->tally;
    if (mpz_cmp(branching->denominator, branch.denominator) != 0) {
        mpz_set(branching->denominator, branch.denominator);
        tally_admit(tally, branch.denominator, branching->factor);
    }
    TallyRow *row = tally_row(tally, branching->values);
    uint64_t steps = STEPS_TO_ADD_TO_ROW + (mpz_sgn(row->weight) == 0 ? STEPS_PER_NEW_ROW : 0U) +
                     (tally->count > ROWS_IN_CACHE ? STEPS_PER_CACHE_MISS : 0U);
    if (job->wants_witnesses) {
        note_witness(branching, row);
    }
    if (mpz_cmp_ui(branching->factor, 1) != 0) {
        mpz_mul(branching->product, branch.ways, branching->factor);
        branch.ways = branching->product;
    }
    mpz_addmul(row->weight, branch.ways, branch.weight);
    job->states++;
    // The throws that `given` discards take one row, which is no result.
    job->has_too_many_results = branching->is_answer && tally->count > LIMIT_RESULTS + 1;
    return !job->has_too_many_results &&
           run_spend(job->run, steps + mpz_size(branch.ways) * mpz_size(branch.weight)) &&
           job_hold(job, branching->pace.culprit, (double)tally->count) &&
           pace_check(job, &branching->pace, branch.done + branch.share);
}

const Node *first_awaited(CountingJob *job, Nodes nodes, Value *values) {
    for (size_t i = 0; i < nodes.count; i++) {
        values[i] = evaluate(job->evaluator, nodes.items[i]);
        if (is_pending(values[i])) {
            return values[i].fault->node;
        }
    }
    return NULL;
}

static bool follow(Branching *branching, Branch branch) {
    CountingJob *job = branching->job;
    evaluator_restart(job->evaluator);
    for (const Assumption *at = branching->assumed; at != NULL; at = at->earlier) {
        assume_values(job->evaluator, at->nodes, at->values);
        run_spend(job->run, STEPS_TO_ASSUME * at->nodes.count);
    }
    const Node *awaited = first_awaited(job, branching->nodes, branching->values);
    if (awaited == NULL || job->run->stopped) {
        return !job->run->stopped && record(branching, branch);
    }
    branching->pace.culprit = branching->pace.culprit != NULL ? branching->pace.culprit : awaited;
    Arena scratch = {0};
    branch.scratch = &scratch;
    bool going = job_descend(job, awaited) && branching->fork(branching, branch, awaited);
    job->depth--;
    arena_free(&scratch);
    return going;
}

// The first of `count` branches from this one, whose weights are out of `total`.
static Branch first_branch(Branch from, mpz_srcptr total, double count) {
    mpz_ptr numbers = arena_integers(from.scratch, 2);
    mpz_mul(&numbers[0], from.ways, from.weight);
    mpz_mul(&numbers[1], from.denominator, total);
    return (Branch){&numbers[0], NULL, &numbers[1], from.done, from.share / count, from.scratch};
}

bool fork_on_rows(Branching *branching, Branch branch, Assumption *assumption, const Tally *rows) {
    branch = first_branch(branch, rows->total, (double)rows->count);
    bool going = true;
    for (size_t i = 0; going && i < rows->count; i++) {
        assumption->values = rows->rows[i].values;
        assumption->witness = rows->rows[i].witness;
        assumption->witness_chance = rows->rows[i].witness_chance;
        branch.weight = rows->rows[i].weight;
        going = follow(branching, branch);
        branch.done += branch.share;
    }
    return going;
}

bool fork_on_throws(Branching *branching, Branch branch, Assumption *assumption, Handful handful) {
    CountingJob *job = branching->job;
    require_enough_balls(job, &handful);
    assumption->is_throw = true;
    if (handful.faces == NULL) {
        assumption->values = arena_copy(branch.scratch, &handful.fault, sizeof handful.fault);
        return follow(branching, branch);
    }
    double throws = fmax(1, round(handful_throws(&handful)));
    double bytes = handful_bits(&handful) / 8;
    double sets = fmin((double)handful.count, (double)handful.faces->count);
    if (!job_afford(job, handful.source, throws * (STEPS_PER_THROW + bytes + sets), bytes * 100)) {
        return false;
    }
    job->used[METHOD_ENUMERATE] = true;
    Multisets *multisets = multisets_new(branch.scratch, &handful);
    assumption->values = &multisets->pool;
    // The number of throws is only an estimate, so `done` must be held within this branch.
    double end = branch.done + branch.share;
    branch = first_branch(branch, multisets->total, throws);
    bool going = run_spend(job->run, STEPS_TO_VISIT * handful.faces->count);
    while (going && multisets_next(multisets)) {
        branch.weight = multisets->weight;
        assumption->witness_chance =
            job->wants_witnesses ? approximate_ratio(branch.weight, multisets->total) : 0;
        going = run_spend(job->run, STEPS_PER_LIMB_OF_THROW * mpz_size(branch.weight)) &&
                follow(branching, branch);
        branch.done = fmin(branch.done + branch.share, end - branch.share);
    }
    return going;
}

Tally *count_branches(Branching *branching) {
    Arena arena = {0};
    branching->values = ARENA_ARRAY(&arena, Value, branching->nodes.count);
    branching->tally = tally_new(branching->nodes.count);
    branching->denominator = arena_integer(&arena);
    branching->factor = arena_integer(&arena);
    branching->product = arena_integer(&arena);
    branching->is_answer = true;
    for (size_t i = 0; i < branching->nodes.count; i++) {
        branching->is_answer &=
            map_get_pointer(&branching->job->asked, branching->nodes.items[i]) != NULL;
    }
    mpz_ptr one = arena_integer(&arena);
    mpz_set_ui(one, 1);
    bool counted = follow(branching, (Branch){one, one, one, 0, 1, NULL});
    arena_free(&arena);
    return tally_if(counted, branching->tally);
}
