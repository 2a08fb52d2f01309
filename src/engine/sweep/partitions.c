// Where all the faces are alike, a throw matters only through the sizes of its sets. So go over the
// partitions of the number of dice, and count the ways to give each its faces.
#include "engine/sweep/machine.h"
#include "engine/sweep/methods.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DICE = 2000, STEPS_PER_PARTITION = 600 };

static bool same_updates(Updates a, Updates b) {
    return a.count == b.count &&
           (a.count == 0 || memcmp(a.items, b.items, a.count * sizeof(Update)) == 0);
}

static bool same_move(const Move *a, const Move *b) {
    bool same = mpz_cmp(a->weight, b->weight) == 0 && same_updates(a->updates, b->updates) &&
                a->actions.count == b->actions.count && a->ends_step && a->step != NO_STEP;
    for (size_t i = 0; same && i < a->actions.count; i++) {
        const Action *action = &a->actions.items[i];
        same = action->fold == b->actions.items[i].fold &&
               same_updates(action->updates, b->actions.items[i].updates) &&
               (action->fold->type == FOLD_MOST || action->fold->type == FOLD_SHAPE ||
                action->fold->type == FOLD_SHOWN);
    }
    return same;
}

bool faces_are_alike(const Program *program) {
    bool alike = program->sources.count == 1 && program->moves.count > 1;
    for (size_t i = 0; alike && i < program->moves.count; i++) {
        alike = same_move(&program->moves.items[i], program->moves.items);
    }
    return alike;
}

static int64_t largest_part(const Program *program) {
    int64_t dice = program->sources.items[0].count;
    mpz_srcptr balls = program->moves.items[0].weight;
    return program->supplies.items[0].is_urn && mpz_cmp_si(balls, dice) < 0 ? mpz_get_si(balls)
                                                                            : dice;
}

// The partitions that fit in a box, from the coefficients of a Gaussian binomial.
static double count_partitions(const Program *program) {
    size_t dice = (size_t)program->sources.items[0].count;
    size_t largest = (size_t)largest_part(program);
    double *ways = memory_zeroed(dice + 1, sizeof *ways);
    ways[0] = 1;
    for (size_t part = 1; part <= program->moves.count && part <= dice; part++) {
        for (size_t n = dice; n >= largest + part; n--) {
            ways[n] -= ways[n - largest - part];
        }
        for (size_t n = part; n <= dice; n++) {
            ways[n] += ways[n - part];
        }
    }
    double count = fabs(ways[dice]);
    free(ways);
    return count;
}

bool suits_partitions(const Program *program) {
    double dice = program->sources.items[0].count;
    bool wants_shape = false;
    for (size_t i = 0; i < program->folds.count; i++) {
        wants_shape |= program->folds.items[i]->type == FOLD_SHAPE;
    }
    return dice <= MOST_DICE && (wants_shape || count_partitions(program) * 4 <
                                                    (double)program->moves.count * dice * dice);
}

typedef struct {
    const Program *program;
    Machine *machine;
    Tally *tally;
    Register *registers; // a row for each number of sets
    mpz_ptr ways;        // likewise
    mpz_ptr factor;
} Walk;

// Adds a set no larger than the last; `equals` sets so far are of that size.
static bool add_sets(Walk *walk, size_t sets, int32_t last, unsigned long equals) {
    const Program *program = walk->program;
    const Move *move = program->moves.items;
    size_t width = program->register_count;
    Register *registers = walk->registers + sets * width;
    int32_t left = registers[0];
    if (left == 0) {
        TallyRow *row = tally_row(walk->tally, machine_read(walk->machine, registers, 0));
        mpz_add(row->weight, row->weight, &walk->ways[sets]);
        program->job->states++;
        return run_spend(program->job->run, STEPS_PER_PARTITION);
    }
    size_t faces_left = program->moves.count - sets;
    bool is_urn = program->supplies.items[0].is_urn;
    bool going = true;
    if (faces_left == 0) {
        return true;
    }
    for (int32_t size = (int32_t)(((size_t)left - 1) / faces_left) + 1;
         going && size <= last && size <= left; size++) {
        unsigned long now_equal = size == last ? equals + 1 : 1;
        mpz_ptr ways = &walk->ways[sets + 1];
        mpz_bin_uiui(walk->factor, is_urn ? mpz_get_ui(move->weight) : (unsigned long)left,
                     (unsigned long)size);
        mpz_mul_ui(walk->factor, walk->factor, faces_left);
        mpz_mul(ways, &walk->ways[sets], walk->factor);
        if (now_equal > 1) {
            mpz_divexact_ui(ways, ways, now_equal);
        }
        memcpy(registers + width, registers, width * sizeof *registers);
        machine_move(walk->machine, move, registers + width, size);
        going = add_sets(walk, sets + 1, size, now_equal);
    }
    return going;
}

Tally *count_by_partitions(const Program *program) {
    CountingJob *job = program->job;
    size_t dice = (size_t)program->sources.items[0].count;
    double partitions = count_partitions(program);
    double bytes = program_bits(program) / 8 +
                   fmin((double)dice / 4, (double)program->moves.count) * sizeof(Value) + 200;
    if (!job_hold(job, program->culprit, partitions) ||
        !job_afford(job, program->culprit, partitions * STEPS_PER_PARTITION, partitions * bytes)) {
        return NULL;
    }
    Arena *arena = program->arena;
    Walk walk = {program,
                 machine_new(program),
                 tally_new(program->readouts.count),
                 ARENA_ARRAY(arena, Register, (dice + 1) * program->register_count),
                 arena_integers(arena, dice + 1),
                 arena_integer(arena)};
    walk.registers[0] = (Register)dice;
    mpz_set_ui(&walk.ways[0], 1);
    job->used[METHOD_SYMMETRY] = true;
    if (!add_sets(&walk, 0, (int32_t)largest_part(program), 0)) {
        tally_free(walk.tally);
        return NULL;
    }
    alike_total(program, walk.tally->total);
    return walk.tally;
}

void alike_total(const Program *program, mpz_ptr total) {
    if (program->supplies.items[0].is_urn) {
        program_total(program, total);
    } else {
        mpz_ui_pow_ui(total, program->moves.count, (unsigned long)program->sources.items[0].count);
    }
}
