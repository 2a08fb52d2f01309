#include "engine/sweep/carry.h"

#include "platform/system.h"

#include <math.h>
#include <stdlib.h>

enum { LIMBS_WORTH_A_THREAD = 1500000, LIMBS_PER_BATCH = 50000000 };

// The widest count, unless most of its values cannot come or do not matter; or else a `most`.
const Fold *choose_carried(const Program *program) {
    enum { WIDEST = 1 << 22, SPARSEST = 16, FEW_THROWS = 1000 };
    double throws = 1;
    for (size_t i = 0; i < program->takers.count; i++) {
        double dice = program->takers.items[i].count;
        double faces =
            (double)program->supplies.items[program->takers.items[i].supply].faces->count;
        throws *= exp2(log2_choose(dice + faces - 1, dice));
    }
    const Fold *widest = NULL;
    int64_t widest_span = 3;
    for (size_t i = 0; i < program->folds.count && !program->job->wants_witnesses; i++) {
        const Fold *fold = program->folds.items[i];
        int64_t span = fold->span;
        if (!fold->demand.exact) {
            int64_t last_cut =
                fold->demand.count == 0 ? 0 : llabs(fold->demand.cuts[fold->demand.count - 1]);
            span = last_cut < 12 || last_cut < span / SPARSEST ? 0 : span;
        }
        if (fold->type == FOLD_COUNT && span > widest_span && span <= WIDEST &&
            (double)span < SPARSEST * throws) {
            widest = fold;
            widest_span = span;
        } else if (fold->type == FOLD_MOST && fold->demand.exact && widest == NULL &&
                   throws > FEW_THROWS) {
            widest = fold;
        }
    }
    return widest;
}

static int32_t value_after(const Carry *carry, int32_t value, int32_t gain) {
    return carry->fold->type == FOLD_COUNT ? value + gain : value > gain ? value : gain;
}

// Roughly how many times a multiplication goes over a slot: the weight and the ways share its
// limbs.
static double passes_for(size_t slot, mpz_srcptr ways) {
    size_t limbs = mpz_size(ways);
    size_t others = slot + 1 - limbs;
    return (double)(limbs < others + 8 ? limbs : others + 8);
}

bool carry_later(Carry *carry, Transfer transfer) {
    if (carry->count == carry->capacity) {
        carry->capacity = 2 * carry->capacity + 256;
        if (!job_afford(carry->program->job, carry->program->culprit, 0,
                        (double)(carry->capacity * sizeof transfer))) {
            return false;
        }
        carry->transfers = memory_resize(carry->transfers, carry->capacity, sizeof transfer);
    }
    carry->transfers[carry->count++] = transfer;
    Extent from = carry->now->extents[transfer.from];
    Extent *to = &carry->next->extents[transfer.to];
    int32_t low = value_after(carry, from.low, transfer.gain);
    int32_t high = value_after(carry, from.high, transfer.gain);
    to->low = low < to->low ? low : to->low;
    to->high = high > to->high ? high : to->high;
    carry->limb_work += ((double)(high - low) + 1) * (double)carry->now->slot *
                        passes_for(carry->now->slot, transfer.ways);
    return true;
}

// The weight of one state's values below some value, which a `most` raises all together.
typedef struct {
    mp_limb_t *limbs;
    uint32_t state;
    int32_t bound;
} Below;

static void raise_most(const Carry *carry, Transfer transfer, Below *below) {
    size_t slot = carry->now->slot;
    Extent from = carry->now->extents[transfer.from];
    Extent to = carry->next->extents[transfer.to];
    const mp_limb_t *weights = carry->now->limbs + from.start;
    int32_t first = value_after(carry, from.low, transfer.gain);
    mp_limb_t *target = carry->next->limbs + to.start + (size_t)(first - to.low) * slot;
    if (first <= from.high) {
        add_scaled(target, weights + (size_t)(first - from.low) * slot,
                   (size_t)(from.high - first) + 1, slot, transfer.ways);
    }
    if (first == from.low) {
        return;
    }
    if (below->state != transfer.from || below->bound > first) {
        *below = (Below){below->limbs, transfer.from, from.low};
        mpn_zero(below->limbs, (mp_size_t)slot);
    }
    for (; below->bound < first && below->bound <= from.high; below->bound++) {
        mpn_add_n(below->limbs, below->limbs, weights + (size_t)(below->bound - from.low) * slot,
                  (mp_size_t)slot);
    }
    add_scaled(target, below->limbs, 1, slot, transfer.ways);
}

static void shift_count(const Carry *carry, Transfer transfer) {
    size_t slot = carry->now->slot;
    Extent from = carry->now->extents[transfer.from];
    Extent to = carry->next->extents[transfer.to];
    add_scaled(carry->next->limbs + to.start + (size_t)(from.low + transfer.gain - to.low) * slot,
               carry->now->limbs + from.start, (size_t)(from.high - from.low) + 1, slot,
               transfer.ways);
}

typedef struct {
    const Carry *carry;
    size_t first, end;
    unsigned workers;
} Batch;

// Each worker has its own share of the next layer's states.
static void do_transfers(void *context, unsigned worker) {
    const Batch *batch = context;
    const Carry *carry = batch->carry;
    Below below = {memory_zeroed(carry->now->slot, sizeof(mp_limb_t)), UINT32_MAX, 0};
    for (size_t i = batch->first; i < batch->end; i++) {
        Transfer transfer = carry->transfers[i];
        if (batch->workers > 1 && transfer.to % batch->workers != worker) {
            continue;
        }
        if (carry->fold->type == FOLD_COUNT) {
            shift_count(carry, transfer);
        } else {
            raise_most(carry, transfer, &below);
        }
    }
    free(below.limbs);
}

// In batches, so that the clock is watched.
bool carry_out(Carry *carry, double moves_ahead) {
    CountingJob *job = carry->program->job;
    size_t limbs = layer_measure(carry->next);
    double more = fmax(0, (double)limbs - (double)carry->next->limb_capacity);
    if (!job_afford(job, carry->program->culprit, carry->limb_work * moves_ahead,
                    more * sizeof(mp_limb_t))) {
        return false;
    }
    layer_allot(carry->next, limbs);
    unsigned workers = carry->limb_work < LIMBS_WORTH_A_THREAD ? 1 : job->run->threads;
    workers = workers < MOST_WORKERS ? workers : MOST_WORKERS;
    size_t batches = (size_t)(carry->limb_work / LIMBS_PER_BATCH) + 1;
    Pace pace = pace_start(carry->program->culprit);
    bool going = batches == 1 || pace_check(job, &pace, 0);
    for (size_t i = 0; going && i < batches; i++) {
        Batch batch = {carry, carry->count * i / batches, carry->count * (i + 1) / batches,
                       workers};
        in_parallel(workers, false, do_transfers, &batch);
        going = run_spend(job->run, (uint64_t)carry->limb_work / batches) &&
                (batches == 1 ||
                 pace_check(job, &pace, (double)(i + 1) / (double)batches / moves_ahead));
    }
    carry->count = 0;
    carry->limb_work = 0;
    return going;
}
