// The sweep itself: every state of one layer goes, by every count that the move allows, to a state
// of the next.
#include "base/threads.h"
#include "engine/sweep/layer.h"
#include "engine/sweep/machine.h"
#include "engine/sweep/methods.h"
#include "engine/sweep/trail.h"
#include "engine/sweep/ways.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS_PER_TRANSITION = 40, LIMBS_WORTH_A_THREAD = 400000 };

// With a carried count, the arithmetic waits until the extents of the next layer are known.
typedef struct {
    uint32_t from, to;
    int32_t shift;
    mpz_srcptr ways;
} Transfer;

typedef ARRAY_OF(const Trail *) Trails;

typedef struct {
    const Program *program;
    Job *job;
    Machine *machine;
    Tally *tally;
    Layer now, next;
    Trails trails, next_trails;
    Register *registers;

    // Of the move in hand.
    size_t move_index;
    const Move *move;
    const Supply *supply;
    Ways ways;
    Transfer *transfers;
    size_t transfer_count, transfer_capacity;
    size_t first_transfer, last_transfer; // of the batch in hand
    double limb_work;
    unsigned workers;
} Sweep;

// The widest count goes with the weights, unless most of its values cannot come or do not matter.
static const Fold *choose_carried(const Program *program) {
    enum { WIDEST = 1 << 22, SPARSEST = 16 };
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
        }
    }
    return widest;
}

static bool make_room(Sweep *sweep, Layer *layer) {
    const Node *culprit = sweep->program->culprit;
    if (!job_hold(sweep->job, culprit, (double)layer->count + 1) ||
        !job_afford(sweep->job, culprit, 0, layer_growth(layer))) {
        return false;
    }
    layer_grow(layer);
    return true;
}

static bool put_off(Sweep *sweep, Transfer transfer) {
    if (sweep->transfer_count == sweep->transfer_capacity) {
        sweep->transfer_capacity = 2 * sweep->transfer_capacity + 256;
        if (!job_afford(sweep->job, sweep->program->culprit, 0,
                        (double)(sweep->transfer_capacity * sizeof transfer))) {
            return false;
        }
        sweep->transfers =
            memory_resize(sweep->transfers, sweep->transfer_capacity, sizeof transfer);
    }
    sweep->transfers[sweep->transfer_count++] = transfer;
    Extent from = sweep->now.extents[transfer.from];
    Extent *to = &sweep->next.extents[transfer.to];
    to->low = from.low + transfer.shift < to->low ? from.low + transfer.shift : to->low;
    to->high = from.high + transfer.shift > to->high ? from.high + transfer.shift : to->high;
    sweep->limb_work +=
        (double)((size_t)(from.high - from.low + 1) * sweep->now.slot * mpz_size(transfer.ways));
    return true;
}

// From a state to the one in `sweep->registers`.
static bool deliver(Sweep *sweep, size_t from, mpz_srcptr ways, int32_t count, int32_t unplaced) {
    Layer *next = &sweep->next;
    if (next->count == next->capacity && !make_room(sweep, next)) {
        return false;
    }
    if (next->carries) {
        Register *carried = &sweep->registers[sweep->machine->carried->value];
        int32_t shift = *carried;
        *carried = 0;
        return put_off(
            sweep,
            (Transfer){(uint32_t)from, (uint32_t)layer_state(next, sweep->registers), shift, ways});
    }
    size_t to = layer_state(next, sweep->registers);
    add_scaled(next->limbs + to * next->slot, sweep->now.limbs + from * next->slot, next->slot,
               ways);
    if (sweep->job->wants_witnesses && to == sweep->next_trails.count) {
        Arena *arena = sweep->program->arena;
        Trail trail = {sweep->trails.items[from], sweep->move_index, count, unplaced};
        ARRAY_PUSH(arena, &sweep->next_trails,
                   count + unplaced == 0 ? trail.before : arena_copy(arena, &trail, sizeof trail));
    }
    return true;
}

// The counts that leave room for the rest of the dice.
static void bound_counts(const Sweep *sweep, const Register *registers, int64_t *fewest,
                         int64_t *most) {
    const Move *move = sweep->move;
    const Supply *supply = sweep->supply;
    *most = registers[move->taker];
    *fewest = mpz_sgn(move->rest) == 0 ? *most : 0;
    if (supply->is_urn) {
        int64_t there = mpz_get_si(move->weight) -
                        (supply->drawn == NO_REGISTER ? 0 : registers[supply->drawn]);
        *most = there < *most ? there : *most;
        *fewest = -mpz_get_si(move->rest);
        for (size_t taker = supply->first_taker; taker <= move->taker; taker++) {
            *fewest += registers[taker];
        }
        *fewest = *fewest < 0 ? 0 : *fewest;
    }
}

static bool advance_state(Sweep *sweep, size_t state) {
    const Move *move = sweep->move;
    const Supply *supply = sweep->supply;
    const Taker *taker = &sweep->program->takers.items[move->taker];
    size_t width = sweep->now.width;
    const Register *from = sweep->now.registers + state * width;
    Register *registers = sweep->registers;
    int32_t left = from[move->taker];
    int32_t drawn = supply->drawn == NO_REGISTER ? 0 : from[supply->drawn];
    int64_t fewest = 0;
    int64_t most = 0;
    bound_counts(sweep, from, &fewest, &most);
    int32_t longest = supply->is_urn && mpz_cmp_si(move->weight, taker->count) < 0
                          ? (int32_t)mpz_get_si(move->weight)
                          : taker->count;
    WaysRow *row = ways_row(&sweep->ways, left, drawn, longest);
    bool going = true;
    for (int32_t count = (int32_t)fewest; going && count <= most; count++) {
        for (size_t i = 0; i < width; i++) {
            registers[i] = from[i];
        }
        machine_move(sweep->machine, move, registers, count);
        bool is_full =
            count > 0 && !taker->is_ungated && machine_is_full(sweep->machine, move, registers);
        uint64_t live = machine_forget(sweep->machine, move, registers);
        mpz_srcptr ways = NULL;
        int32_t unplaced = 0;
        if (supply->drawn != NO_REGISTER) {
            registers[supply->drawn] =
                move->taker + 1 == supply->first_taker + supply->taker_count ? 0 : drawn + count;
        } else if (count < left && (live & taker->emitter->bit) == 0) {
            unplaced = left - count;
            registers[move->taker] = 0;
            ways = (is_full ? ways_at_least : ways_then_any)(&sweep->ways, row, left, count);
            most = is_full ? count : most;
        }
        ways = ways != NULL ? ways : ways_exactly(&sweep->ways, row, count);
        going = deliver(sweep, state, ways, count, unplaced) &&
                run_spend(sweep->job->run,
                          STEPS_PER_TRANSITION + width + sweep->now.slot * mpz_size(ways));
    }
    return going;
}

static void do_transfers(void *context, unsigned worker) {
    const Sweep *sweep = context;
    const Layer *now = &sweep->now;
    const Layer *next = &sweep->next;
    for (size_t i = sweep->first_transfer; i < sweep->last_transfer; i++) {
        Transfer transfer = sweep->transfers[i];
        if (sweep->workers > 1 && transfer.to % sweep->workers != worker) {
            continue;
        }
        Extent from = now->extents[transfer.from];
        Extent to = next->extents[transfer.to];
        add_scaled(
            next->limbs + to.start + (size_t)(from.low + transfer.shift - to.low) * now->slot,
            now->limbs + from.start, (size_t)(from.high - from.low + 1) * now->slot, transfer.ways);
    }
}

// The moves that are likely to cost as much as this one.
static double moves_ahead(const Sweep *sweep) {
    return fmax(1, (double)(sweep->program->moves.count - sweep->move_index) / 2);
}

// In batches, so that the clock is watched.
static bool finish_transfers(Sweep *sweep) {
    enum { LIMBS_PER_BATCH = 50000000 };
    Run *run = sweep->job->run;
    size_t limbs = layer_measure(&sweep->next);
    double more =
        limbs > sweep->next.limb_capacity ? (double)(limbs - sweep->next.limb_capacity) : 0;
    if (!job_afford(sweep->job, sweep->program->culprit, sweep->limb_work * moves_ahead(sweep) / 2,
                    more * sizeof(mp_limb_t))) {
        return false;
    }
    layer_allot(&sweep->next, limbs);
    sweep->workers = sweep->limb_work < LIMBS_WORTH_A_THREAD ? 1
                     : run->threads < MOST_WORKERS           ? run->threads
                                                             : MOST_WORKERS;
    size_t batches = (size_t)(sweep->limb_work / LIMBS_PER_BATCH) + 1;
    for (size_t batch = 0; batch < batches && run_spend(run, (uint64_t)sweep->limb_work / batches);
         batch++) {
        sweep->first_transfer = sweep->transfer_count * batch / batches;
        sweep->last_transfer = sweep->transfer_count * (batch + 1) / batches;
        in_parallel(sweep->workers, false, do_transfers, sweep);
    }
    return !run->stopped;
}

static void record(Sweep *sweep, size_t state, int64_t carried, const mp_limb_t *limbs) {
    mpz_t view;
    mpz_srcptr weight = mpz_roinit_n(view, limbs, (mp_size_t)sweep->now.slot);
    if (mpz_sgn(weight) == 0) {
        return;
    }
    const Register *registers = sweep->now.registers + state * sweep->now.width;
    Row *row = tally_row(sweep->tally, machine_read(sweep->machine, registers, carried));
    if (sweep->job->wants_witnesses && mpz_sgn(row->weight) == 0) {
        row->witness = trail_witness(sweep->program, sweep->trails.items[state]);
    }
    mpz_add(row->weight, row->weight, weight);
}

static bool record_state(Sweep *sweep, size_t state) {
    const Layer *now = &sweep->now;
    Extent extent = now->carries ? now->extents[state] : (Extent){0, 0, state * now->slot};
    for (int32_t value = extent.low; value <= extent.high; value++) {
        record(sweep, state, value,
               now->limbs + extent.start + (size_t)(value - extent.low) * now->slot);
    }
    return run_spend(sweep->job->run,
                     (uint64_t)(extent.high - extent.low + 1) * (200 + now->slot)) &&
           job_hold(sweep->job, sweep->program->culprit, (double)sweep->tally->count);
}

// A state with no dice left and nothing in its inlets need not go through the later moves.
static bool is_over(const Sweep *sweep, size_t state) {
    bool over = !sweep->now.carries && sweep->move_index > 0 && sweep->move[-1].ends_step;
    for (size_t i = 0; over && i < sweep->program->takers.count; i++) {
        over = sweep->now.registers[state * sweep->now.width + i] == 0;
    }
    return over;
}

static void swap_layers(Sweep *sweep) {
    Layer spare = sweep->now;
    sweep->now = sweep->next;
    sweep->next = spare;
    layer_clear(&sweep->next);
    Trails trails = sweep->trails;
    sweep->trails = sweep->next_trails;
    sweep->next_trails = trails;
    sweep->next_trails.count = 0;
    sweep->job->states += sweep->now.count;
}

static bool advance(Sweep *sweep, Arena *scratch) {
    const Program *program = sweep->program;
    Job *job = sweep->job;
    sweep->move = &program->moves.items[sweep->move_index];
    sweep->supply = &program->supplies.items[program->takers.items[sweep->move->taker].supply];
    sweep->ways = ways_new(scratch, sweep->move, sweep->supply->is_urn);
    sweep->transfer_count = 0;
    sweep->limb_work = 0;
    Pace pace = pace_start(program->culprit);
    double share = 1 / ((double)sweep->now.count * moves_ahead(sweep));
    bool going = true;
    for (size_t state = 0; going && state < sweep->now.count; state++) {
        going = (is_over(sweep, state) ? record_state : advance_state)(sweep, state) &&
                pace_keep(job, &pace, (double)(state + 1) * share);
        job->run->done = (double)sweep->move_index / (double)program->moves.count;
    }
    going = going && (!sweep->now.carries || finish_transfers(sweep));
    swap_layers(sweep);
    arena_reset(scratch);
    return going;
}

static bool start(Sweep *sweep) {
    const Program *program = sweep->program;
    double bytes = program_bits(program) / 8;
    if (!job_afford(sweep->job, program->culprit, bytes * 1000, bytes * 100)) {
        return false;
    }
    program_total(program, sweep->tally->total);
    sweep->now = (Layer){.width = (program->register_count + 1) & ~(size_t)1,
                         .slot = mpz_size(sweep->tally->total),
                         .carries = sweep->machine->carried != NULL};
    sweep->next = sweep->now;
    layer_grow(&sweep->now);
    layer_state(&sweep->now, sweep->registers);
    if (sweep->now.carries) {
        sweep->now.extents[0] = (Extent){0};
        layer_allot(&sweep->now, sweep->now.slot);
    }
    sweep->now.limbs[0] = 1;
    ARRAY_PUSH(program->arena, &sweep->trails, NULL);
    return true;
}

Tally *count_by_sweep(const Program *program) {
    Job *job = program->job;
    Sweep sweep = {.program = program,
                   .job = job,
                   .machine = machine_new(program),
                   .tally = tally_new(program->readings.count)};
    sweep.machine->carried = choose_carried(program);
    sweep.registers = machine_start(sweep.machine);
    Arena scratch = {0};
    Pace pace = pace_start(program->culprit);
    bool going = start(&sweep);
    for (; going && sweep.move_index < program->moves.count; sweep.move_index++) {
        going =
            advance(&sweep, &scratch) &&
            pace_check(job, &pace, (double)(sweep.move_index + 1) / (double)program->moves.count);
    }
    for (size_t state = 0; going && state < sweep.now.count; state++) {
        going = record_state(&sweep, state);
    }
    job->used[METHOD_SWEEP] = true;
    job->used[METHOD_FORGET] |= sweep.machine->forgot;
    arena_free(&scratch);
    layer_free(&sweep.now);
    layer_free(&sweep.next);
    free(sweep.transfers);
    if (!going) {
        tally_free(sweep.tally);
        return NULL;
    }
    return sweep.tally;
}
