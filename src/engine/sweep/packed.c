#include "engine/sweep/packed.h"

#include "platform/system.h"

#include <math.h>
#include <stdlib.h>

enum { LIMBS_WORTH_A_THREAD = 1500000, LIMBS_PER_BATCH = 50000000 };

// The widest count, unless most of its values cannot come or do not matter; or else a `most`.
const Fold *choose_packed(const Program *program) {
    enum { WIDEST = 1 << 22, SPARSEST = 16, FEW_THROWS = 1000 };
    double throws = 1;
    for (size_t i = 0; i < program->sources.count; i++) {
        double dice = program->sources.items[i].count;
        double faces =
            (double)program->supplies.items[program->sources.items[i].supply].faces->count;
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

static int32_t value_after(const PackedRows *rows, int32_t value, int32_t gain) {
    return rows->fold->type == FOLD_COUNT ? value + gain : value > gain ? value : gain;
}

// Roughly how many times a multiplication goes over a slot: the weight and the ways share its
// limbs.
static double passes_for(size_t slot, mpz_srcptr ways) {
    size_t limbs = mpz_size(ways);
    size_t others = slot + 1 - limbs;
    return (double)(limbs < others + 8 ? limbs : others + 8);
}

bool packed_queue(PackedRows *rows, Transfer transfer) {
    if (rows->count == rows->capacity) {
        rows->capacity = 2 * rows->capacity + 256;
        if (!job_afford(rows->program->job, rows->program->culprit, 0,
                        (double)(rows->capacity * sizeof transfer))) {
            return false;
        }
        rows->transfers = memory_resize(rows->transfers, rows->capacity, sizeof transfer);
    }
    rows->transfers[rows->count++] = transfer;
    Extent from = rows->now->extents[transfer.from];
    Extent *to = &rows->next->extents[transfer.to];
    int32_t low = value_after(rows, from.low, transfer.gain);
    int32_t high = value_after(rows, from.high, transfer.gain);
    to->low = low < to->low ? low : to->low;
    to->high = high > to->high ? high : to->high;
    rows->limb_work += ((double)(high - low) + 1) * (double)rows->now->slot *
                       passes_for(rows->now->slot, transfer.ways);
    return true;
}

// The weight of one state's values below some value, which a `most` raises all together.
typedef struct {
    mp_limb_t *limbs;
    uint32_t state;
    int32_t bound;
} Below;

static void raise_most(const PackedRows *rows, Transfer transfer, Below *below) {
    size_t slot = rows->now->slot;
    Extent from = rows->now->extents[transfer.from];
    Extent to = rows->next->extents[transfer.to];
    const mp_limb_t *weights = rows->now->limbs + from.start;
    int32_t first = value_after(rows, from.low, transfer.gain);
    mp_limb_t *target = rows->next->limbs + to.start + (size_t)(first - to.low) * slot;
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

static void shift_count(const PackedRows *rows, Transfer transfer) {
    size_t slot = rows->now->slot;
    Extent from = rows->now->extents[transfer.from];
    Extent to = rows->next->extents[transfer.to];
    add_scaled(rows->next->limbs + to.start + (size_t)(from.low + transfer.gain - to.low) * slot,
               rows->now->limbs + from.start, (size_t)(from.high - from.low) + 1, slot,
               transfer.ways);
}

typedef struct {
    const PackedRows *rows;
    size_t first, end;
    unsigned workers;
} Batch;

// Each worker has its own share of the next layer's states.
static void do_transfers(void *context, unsigned worker) {
    const Batch *batch = context;
    const PackedRows *rows = batch->rows;
    Below below = {memory_zeroed(rows->now->slot, sizeof(mp_limb_t)), UINT32_MAX, 0};
    for (size_t i = batch->first; i < batch->end; i++) {
        Transfer transfer = rows->transfers[i];
        if (batch->workers > 1 && transfer.to % batch->workers != worker) {
            continue;
        }
        if (rows->fold->type == FOLD_COUNT) {
            shift_count(rows, transfer);
        } else {
            raise_most(rows, transfer, &below);
        }
    }
    free(below.limbs);
}

// In batches, so that the clock is watched.
bool packed_apply(PackedRows *rows, double moves_ahead) {
    CountingJob *job = rows->program->job;
    size_t limbs = layer_measure(rows->next);
    double more = fmax(0, (double)limbs - (double)rows->next->limb_capacity);
    if (!job_afford(job, rows->program->culprit, rows->limb_work * moves_ahead,
                    more * sizeof(mp_limb_t))) {
        return false;
    }
    layer_allot(rows->next, limbs);
    unsigned workers = rows->limb_work < LIMBS_WORTH_A_THREAD ? 1 : job->run->threads;
    workers = workers < MOST_WORKERS ? workers : MOST_WORKERS;
    size_t batches = (size_t)(rows->limb_work / LIMBS_PER_BATCH) + 1;
    Pace pace = pace_start(rows->program->culprit);
    bool going = batches == 1 || pace_check(job, &pace, 0);
    for (size_t i = 0; going && i < batches; i++) {
        Batch batch = {rows, rows->count * i / batches, rows->count * (i + 1) / batches, workers};
        in_parallel(workers, false, do_transfers, &batch);
        going = run_spend(job->run, (uint64_t)rows->limb_work / batches) &&
                (batches == 1 ||
                 pace_check(job, &pace, (double)(i + 1) / (double)batches / moves_ahead));
    }
    rows->count = 0;
    rows->limb_work = 0;
    return going;
}
