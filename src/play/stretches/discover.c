// Finds the positions at the heads. They are taken 64 at a time, each as one bit of a word, to
// learn which exits their guards let them reach.
#include "play/stretches/stretch.h"

#include <string.h>

enum {
    BATCH = 64,
    STEPS_PER_FORMULA = 10,
    STEPS_PER_EXIT = 40,
    // Smaller stretches than this save nothing, which shows by the time there are so many
    // positions.
    FEWEST_BRANCHES = 100,
    POSITIONS_TO_JUDGE = 20000,
};

void find_reach(const Stretch *stretch, const uint64_t *holds, const uint64_t *fails,
                uint64_t lanes, uint64_t *reach) {
    memset(reach, 0, stretch->parts.count * sizeof *reach);
    reach[stretch->parts.count - 1] = lanes;
    for (size_t i = stretch->parts.count; i-- > 0;) {
        StretchPart part = stretch->parts.items[i];
        const uint32_t *branches = stretch->branches.items + part.first;
        uint64_t here = reach[i];
        if (part.type == PART_GUARD) {
            reach[branches[0]] |= here & holds[part.index];
            reach[branches[1]] |= here & fails[part.index];
        }
        for (size_t j = 0; part.type != PART_GUARD && here != 0 && j < part.count; j++) {
            reach[branches[j]] |= here;
        }
    }
}

typedef struct {
    Stretches *stretches;
    Stepper *stepper;
    Stretch *stretch;
    uint64_t *holds, *fails, *reach; // by guard, and by part
    uint64_t *exits, *gains;         // the lanes that reach each
    uint32_t *setting, *keys;
} Batch;

static bool is_covered(Stepper *stepper, OpenOffer *offer) {
    Code from = formula_value(stepper->formulas, offer->from);
    if (keys_find(offer->covered, &from) != NO_KEY_NUMBER) {
        return true;
    }
    const Options *options = stepper_offer(stepper, offer->step, from, 0);
    size_t matched = 0;
    for (size_t i = 0; options != NULL && i < offer->options.count && matched < options->count;
         i++) {
        matched += offer->options.items[i] == options->items[matched];
    }
    keys_add(offer->covered, &from);
    return options != NULL && matched == options->count;
}

static void load(const Batch *batch, size_t position) {
    if (position > 0) {
        stepper_load(batch->stepper, keys_at(batch->stretches->keys, position));
    }
}

static bool read_guards(Batch *batch, size_t position, uint64_t lane) {
    Stretch *stretch = batch->stretch;
    load(batch, position);
    for (size_t i = 0; i < stretch->guards.count; i++) {
        Code truth = formula_value(batch->stepper->formulas, stretch->guards.items[i]);
        batch->holds[i] |= truth == CODE_TRUE ? lane : 0;
        batch->fails[i] |= truth == CODE_FALSE ? lane : 0;
    }
    bool are_covered = true;
    for (size_t i = 0; i < stretch->offers.count; i++) {
        are_covered &= is_covered(batch->stepper, &stretch->offers.items[i]);
    }
    return are_covered;
}

// False if some lane reaches a fault.
static bool find_leaves(Batch *batch, uint64_t lanes) {
    const Stretch *stretch = batch->stretch;
    find_reach(stretch, batch->holds, batch->fails, lanes, batch->reach);
    uint64_t faulty = 0;
    for (size_t i = 0; i < stretch->parts.count; i++) {
        StretchPart part = stretch->parts.items[i];
        uint64_t here = batch->reach[i];
        faulty |= part.type == PART_FAULT ? here
                  : part.type == PART_GUARD
                      ? here & ~(batch->holds[part.index] | batch->fails[part.index])
                      : 0;
        if (part.type == PART_LEAF) {
            StretchLeaf leaf = stretch->leaves.items[part.index];
            batch->exits[leaf.exit] |= here;
            batch->gains[leaf.is_open ? leaf.gain : 0] |= leaf.is_open ? here : 0;
        }
    }
    return faulty == 0;
}

// False if a gain is a fault.
static bool add_setting(Batch *batch, size_t position, uint64_t lane) {
    const Stretch *stretch = batch->stretch;
    Stepper *stepper = batch->stepper;
    uint32_t *setting = memset(batch->setting, 0, stretch->settings->width * sizeof(uint32_t));
    size_t guards = stretch->guards.count;
    for (size_t bit = 0; bit < guards + stretch->exits.count; bit++) {
        uint64_t lanes = bit < guards ? batch->holds[bit] : batch->exits[bit - guards];
        setting[bit / 32] |= (uint32_t)((lanes & lane) != 0) << bit % 32;
    }
    bool are_numbers = true;
    for (size_t i = 0; i < stretch->open_gains.count; i++) {
        for (size_t total = 0; (batch->gains[i] & lane) != 0 && total < stepper->gains->width;
             total++) {
            batch->keys[total] =
                formula_value(stepper->formulas, stretch->open_gains.items[i][total]);
            are_numbers &= !is_fault_code(stepper->codes, batch->keys[total]);
        }
        if ((batch->gains[i] & lane) != 0 && are_numbers) {
            setting[setting_words(stretch) + i] = keys_add(stepper->gains, batch->keys);
        }
    }
    batch->stretches->settings.items[position] = keys_add(stretch->settings, setting);
    return are_numbers;
}

static bool add_position(Stretches *stretches) {
    uint32_t position = (uint32_t)stretches->chain.positions.count;
    const Program *program = stretches->stepper->program;
    size_t step = position == 0 ? program->steps.count : keys_at(stretches->keys, position)[0];
    Chain *chain = &stretches->chain;
    HEAP_PUSH(stretches->arena, &chain->positions,
              (Position){(uint32_t)chain->endings.count, 0, ENDING});
    HEAP_PUSH(stretches->arena, &stretches->settings, 0);
    if (step + 1 == program->steps.count) {
        HEAP_PUSH(stretches->arena, &chain->endings, position);
        return true;
    }
    Stretch **stretch = &stretches->by_step[step];
    *stretch = *stretch != NULL ? *stretch : build_stretch(stretches, position);
    if (*stretch != NULL) {
        HEAP_PUSH(stretches->arena, &(*stretch)->waiting, position);
    }
    return *stretch != NULL;
}

static bool add_exits(Batch *batch, size_t position, uint64_t lane) {
    Stretches *stretches = batch->stretches;
    const Stretch *stretch = batch->stretch;
    Stepper *stepper = batch->stepper;
    Keys *keys = stretches->keys;
    uint32_t count = 0;
    for (size_t i = 0; i < stretch->exits.count; i++) {
        if ((batch->exits[i] & lane) != 0) {
            StretchExit exit = stretch->exits.items[i];
            size_t live = stepper->program->live[exit.step].count;
            uint32_t *key = batch->keys + count * keys->width;
            key[0] = (uint32_t)exit.step;
            for (size_t j = 0; j + 1 < keys->width; j++) {
                key[j + 1] = j < live ? formula_value(stepper->formulas, exit.variables[j]) : 0;
            }
            count++;
        }
    }
    Chain *chain = &stretches->chain;
    chain->positions.items[position] = (Position){(uint32_t)chain->targets.count, count, CERTAIN};
    HEAP_RESERVE(stretches->arena, &chain->targets, count + 1);
    keys_add_many(keys, batch->keys, count, chain->targets.items + chain->targets.count);
    chain->targets.count += count;
    bool going = run_spend(
        stepper->run, STEPS_PER_EXIT * (uint64_t)count +
                          STEPS_PER_FORMULA * (stretch->guards.count + stretch->open_gains.count));
    while (going && chain->positions.count < keys->count) {
        going = add_position(stretches);
    }
    return going && chain->targets.count < LIMIT_POSITIONS;
}

static bool expand_batch(Stretches *stretches, Stretch *stretch, size_t first, size_t count,
                         Arena *scratch) {
    Stepper *stepper = stretches->stepper;
    arena_reset(scratch);
    Batch batch = {stretches,
                   stepper,
                   stretch,
                   ARENA_ARRAY(scratch, uint64_t, stretch->guards.count),
                   ARENA_ARRAY(scratch, uint64_t, stretch->guards.count),
                   ARENA_ARRAY(scratch, uint64_t, stretch->parts.count),
                   ARENA_ARRAY(scratch, uint64_t, stretch->exits.count),
                   ARENA_ARRAY(scratch, uint64_t, stretch->open_gains.count + 1),
                   ARENA_ARRAY(scratch, uint32_t, stretch->settings->width),
                   ARENA_ARRAY(scratch, uint32_t, (stretch->exits.count + 1) * stepper->width)};
    bool going = run_spend(stepper->run, stretch->branches.count);
    for (size_t i = 0; going && i < count; i++) {
        going = read_guards(&batch, stretch->waiting.items[first + i], (uint64_t)1 << i);
    }
    going = going && find_leaves(&batch, UINT64_MAX >> (BATCH - count));
    for (size_t i = 0; going && i < count; i++) {
        size_t position = stretch->waiting.items[first + i];
        load(&batch, position);
        going = add_setting(&batch, position, (uint64_t)1 << i) &&
                add_exits(&batch, position, (uint64_t)1 << i);
    }
    return going;
}

bool discover_positions(Stretches *stretches) {
    size_t steps = stretches->stepper->program->steps.count;
    Arena scratch = {0};
    size_t *done = ARENA_ARRAY(stretches->arena, size_t, steps + 1);
    uint32_t *start = ARENA_ARRAY(stretches->arena, uint32_t, stretches->keys->width);
    start[0] = UINT32_MAX;
    keys_add(stretches->keys, start);
    bool going = add_position(stretches);
    double branches = 0;
    for (size_t expanded = 0, before = 1; going && expanded != before;) {
        before = expanded;
        for (size_t step = 0; going && step <= steps; step++) {
            Stretch *stretch = stretches->by_step[step];
            while (going && stretch != NULL && done[step] < stretch->waiting.count) {
                size_t count = stretch->waiting.count - done[step] < BATCH
                                   ? stretch->waiting.count - done[step]
                                   : BATCH;
                going = expand_batch(stretches, stretch, done[step], count, &scratch);
                done[step] += count;
                expanded += count;
                branches += (double)(count * stretch->branches.count);
                going &=
                    expanded < POSITIONS_TO_JUDGE || branches >= (double)expanded * FEWEST_BRANCHES;
            }
        }
    }
    arena_free(&scratch);
    return going;
}
