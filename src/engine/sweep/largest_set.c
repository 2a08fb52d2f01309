// `most` over alike faces. The throws in which no face shows more than m times are a coefficient of
// the Fth power of one face's polynomial, cut off at degree m. Its derivative is nearly itself, so
// the power for F faces follows term by term from that for F - 1:
//   dice:  a_F(j + 1) = F (a_F(j) - C(j, m) a_(F-1)(j - m))
//   urns:  (j + 1) a_F(j + 1) = (F b - j) a_F(j) - F (b - m) C(b, m) a_(F-1)(j - m)
// with b balls of each face. Each face fewer needs m + 1 fewer terms, so few powers are needed.
#include "engine/sweep/machine.h"
#include "engine/sweep/methods.h"

#include <math.h>

typedef struct {
    Run *run;
    unsigned long dice, faces, balls; // `balls` is 0 for dice
    mpz_ptr row, fewer;               // the terms for F faces, and for F - 1
    mpz_ptr choose;                   // C(j, m) for each j; for an urn, only (b - m) C(b, m)
    mpz_ptr term;
} Recurrence;

bool suits_largest_set(const Program *program) {
    return program->folds.count == 1 && program->folds.items[0]->type == FOLD_MOST &&
           program->folds.items[0]->is_direct;
}

static void next_term(Recurrence *r, unsigned long faces, unsigned long m, unsigned long j) {
    mpz_ptr next = &r->row[j + 1];
    if (j + 1 > faces * m) {
        mpz_set_ui(next, 0);
    } else if (r->balls == 0) {
        mpz_set(next, &r->row[j]);
        if (j >= m) {
            mpz_submul(next, &r->choose[j], &r->fewer[j - m]);
        }
        mpz_mul_ui(next, next, faces);
    } else {
        mpz_mul_ui(next, &r->row[j], faces * r->balls - j);
        if (j >= m) {
            mpz_mul_ui(r->term, &r->fewer[j - m], faces);
            mpz_submul(next, r->term, r->choose);
        }
        mpz_divexact_ui(next, next, j + 1);
    }
}

static void prepare_binomials(Recurrence *r, unsigned long m) {
    if (r->balls > 0) {
        mpz_bin_uiui(r->choose, r->balls, m);
        mpz_mul_ui(r->choose, r->choose, r->balls - m);
        return;
    }
    mpz_set_ui(&r->choose[m], 1);
    for (unsigned long j = m + 1; j < r->dice; j++) {
        mpz_mul_ui(&r->choose[j], &r->choose[j - 1], j);
        mpz_divexact_ui(&r->choose[j], &r->choose[j], j - m);
    }
}

// The throws with no set larger than m.
static mpz_srcptr count_at_most(Recurrence *r, unsigned long m) {
    prepare_binomials(r, m);
    unsigned long deepest = r->dice / (m + 1) < r->faces ? r->dice / (m + 1) : r->faces;
    for (unsigned long depth = deepest + 1; depth-- > 0 && !r->run->stopped;) {
        mpz_ptr spare = r->fewer;
        r->fewer = r->row;
        r->row = spare;
        unsigned long terms = r->dice - depth * (m + 1);
        mpz_set_ui(&r->row[0], 1);
        for (unsigned long j = 0; j < terms; j++) {
            next_term(r, r->faces - depth, m, j);
        }
        run_spend(r->run, terms * (40 + 4 * mpz_size(&r->row[terms])));
    }
    return &r->row[r->dice];
}

// Whether `most` of m + 1 is worth telling from m.
static bool ends_interval(const Demand *demand, unsigned long m) {
    return demand->exact ||
           demand_interval(demand, (int64_t)m) != demand_interval(demand, (int64_t)m + 1);
}

static bool is_affordable(const Program *program, const Recurrence *r, unsigned long least,
                          unsigned long largest) {
    double limbs = program_bits(program) / GMP_NUMB_BITS + 1;
    double dice = (double)r->dice;
    double terms = 0;
    for (unsigned long m = least; m < largest; m++) {
        if (ends_interval(&program->folds.items[0]->demand, m)) {
            terms += dice * (fmin(dice / (double)(m + 1), (double)r->faces) / 2 + 2);
        }
    }
    return job_afford(program->job, program->culprit, terms * (40 + limbs * (1 + sqrt(limbs) / 2)),
                      dice * (limbs + 16) * 2 * sizeof(mp_limb_t));
}

Tally *count_largest_set(const Program *program) {
    Arena *arena = program->arena;
    const Fold *fold = program->folds.items[0];
    Recurrence r = {.run = program->job->run,
                    .dice = (unsigned long)program->sources.items[0].count,
                    .faces = program->moves.count,
                    .balls = program->supplies.items[0].is_urn
                                 ? mpz_get_ui(program->moves.items[0].weight)
                                 : 0};
    unsigned long least = (r.dice - 1) / r.faces + 1;
    unsigned long largest = r.balls > 0 && r.balls < r.dice ? r.balls : r.dice;
    if (!is_affordable(program, &r, least, largest)) {
        return NULL;
    }
    r.row = arena_integers(arena, r.dice + 1);
    r.fewer = arena_integers(arena, r.dice + 1);
    r.choose = arena_integers(arena, r.dice + 1);
    r.term = arena_integer(arena);
    Machine *machine = machine_new(program);
    Register *registers = machine_start(machine);
    Tally *tally = tally_new(program->readouts.count);
    alike_total(program, tally->total);
    mpz_ptr below = arena_integer(arena);
    for (unsigned long m = least; m <= largest && !r.run->stopped; m++) {
        if (m == largest || ends_interval(&fold->demand, m)) {
            mpz_srcptr at_most = m == largest ? tally->total : count_at_most(&r, m);
            registers[fold->value] = (Register)m;
            TallyRow *row = tally_row(tally, machine_read(machine, registers, 0));
            mpz_add(row->weight, row->weight, at_most);
            mpz_sub(row->weight, row->weight, below);
            mpz_set(below, at_most);
            r.run->done =
                log((double)m / (double)least) / log((double)largest / (double)least + 1e-9);
        }
    }
    program->job->used[METHOD_POWER] = true;
    program->job->states += tally->count;
    if (r.run->stopped) {
        tally_free(tally);
        return NULL;
    }
    return tally;
}
