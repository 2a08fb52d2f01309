// A total over n dice less the d at one end. Take the faces t from that end, with gains g(t). Let
// P(t) be the polynomial of the faces from t on, and B(t) the weight of those before. Sorting the
// throws by the face of the last die dropped, the total's polynomial is the sum over t and j < d of
//     C(n, j) B(t)^j P(t)^(n - j) (x^(-(d - j) g(t)) - x^(-(d - j) g(t - 1))),
// without the last term for the first face.
#include "engine/counting/polynomials.h"
#include "engine/sweep/machine.h"
#include "engine/sweep/methods.h"

typedef struct {
    const Program *program;
    bool drops_first; // in the order of the moves
    unsigned long dice, dropped;
    int64_t least, most; // of the gains
    Polynomial total;
    int64_t lowest;    // the value of the total's first term
    mpz_ptr factor;    // C(n, j) B(t)^j
    int64_t shifts[2]; // where the power's first term is added, and where it is taken away
    bool subtracts;
} Dropping;

static const Move *move_at(const Dropping *dropping, size_t place) {
    const Program *program = dropping->program;
    return &program->moves.items[dropping->drops_first ? place : program->moves.count - 1 - place];
}

static int64_t gain_at(const Dropping *dropping, size_t place) {
    Updates updates = move_at(dropping, place)->actions.items[0].updates;
    return updates.count == 0 ? 0 : updates.items[0].gain;
}

static void bound_gains(Dropping *dropping, size_t from) {
    dropping->least = INT32_MAX;
    dropping->most = INT32_MIN;
    for (size_t place = from; place < dropping->program->moves.count; place++) {
        int64_t gain = gain_at(dropping, place);
        dropping->least = gain < dropping->least ? gain : dropping->least;
        dropping->most = gain > dropping->most ? gain : dropping->most;
    }
}

static Dropping dropping_in(const Program *program) {
    const Fold *window = program->folds.items[0];
    int32_t dice = program->sources.items[0].count;
    return (Dropping){.program = program,
                      .drops_first = window->skip > 0,
                      .dice = (unsigned long)dice,
                      .dropped = (unsigned long)(window->skip > 0     ? window->skip
                                                 : window->end < dice ? dice - window->end
                                                                      : 0)};
}

bool suits_dropping(const Program *program) {
    enum { DICE_FOR_EACH_DROPPED = 4, SPARSEST = 8 };
    if (program->sources.count != 1 || program->supplies.items[0].is_urn ||
        program->folds.count != 2 || program->folds.items[0]->type != FOLD_WINDOW ||
        !program->folds.items[0]->is_direct || program->folds.items[1]->type != FOLD_COUNT) {
        return false;
    }
    for (size_t i = 0; i < program->moves.count; i++) {
        if (program->moves.items[i].actions.count != 1 ||
            program->moves.items[i].updates.count != 1) {
            return false;
        }
    }
    Dropping dropping = dropping_in(program);
    bound_gains(&dropping, 0);
    return dropping.dropped > 0 && dropping.dropped * DICE_FOR_EACH_DROPPED <= dropping.dice &&
           dropping.most - dropping.least < SPARSEST * (int64_t)program->moves.count;
}

static void add_term(const Dropping *dropping, size_t index, mpz_srcptr term) {
    mpz_ptr terms = dropping->total.coefficients + index;
    mpz_addmul(&terms[dropping->shifts[0] - dropping->lowest], dropping->factor, term);
    if (dropping->subtracts) {
        mpz_submul(&terms[dropping->shifts[1] - dropping->lowest], dropping->factor, term);
    }
}

static bool add_face(Dropping *dropping, Arena *arena, size_t place, mpz_srcptr before) {
    const Program *program = dropping->program;
    bound_gains(dropping, place);
    Polynomial base = polynomial_new(arena, (size_t)(dropping->most - dropping->least) + 1);
    for (size_t later = place; later < program->moves.count; later++) {
        mpz_ptr term = &base.coefficients[gain_at(dropping, later) - dropping->least];
        mpz_add(term, term, move_at(dropping, later)->weight);
    }
    dropping->factor = arena_integer(arena);
    mpz_set_ui(dropping->factor, 1);
    dropping->subtracts = place > 0;
    bool going = true;
    for (unsigned long j = 0; going && j < dropping->dropped && mpz_sgn(dropping->factor) > 0;
         j++) {
        unsigned long others = dropping->dice - j;
        for (size_t side = 0; side <= dropping->subtracts; side++) {
            dropping->shifts[side] =
                dropping->least * (int64_t)others -
                (int64_t)(dropping->dropped - j) * gain_at(dropping, place - side);
        }
        Arena scratch = {0};
        PolynomialPower power = polynomial_power(program->job->run, &scratch, base, others);
        PowerIterator *terms =
            job_power_terms(program->job, program->culprit, &power, power_degree(&power));
        for (const PowerTerm *term = NULL; terms != NULL && (term = power_next(terms)) != NULL;) {
            add_term(dropping, mpz_get_ui(term->exponent), term->coefficient);
        }
        going = !program->job->run->stopped;
        arena_free(&scratch);
        mpz_mul(dropping->factor, dropping->factor, before);
        mpz_mul_ui(dropping->factor, dropping->factor, others);
        mpz_divexact_ui(dropping->factor, dropping->factor, j + 1);
    }
    return going;
}

static Tally *tally_terms(const Dropping *dropping) {
    const Program *program = dropping->program;
    Machine *machine = machine_new(program);
    machine->packed = program->folds.items[1];
    const Register *registers = machine_start(machine);
    Tally *tally = tally_new(program->readouts.count);
    for (size_t i = 0; i < dropping->total.count; i++) {
        if (mpz_sgn(&dropping->total.coefficients[i]) != 0) {
            TallyRow *row =
                tally_row(tally, machine_read(machine, registers, dropping->lowest + (int64_t)i));
            mpz_add(row->weight, row->weight, &dropping->total.coefficients[i]);
        }
    }
    program_total(program, tally->total);
    program->job->used[METHOD_POWER] = true;
    program->job->states += tally->count;
    return tally;
}

Tally *count_by_dropping(const Program *program) {
    CountingJob *job = program->job;
    Dropping dropping = dropping_in(program);
    bound_gains(&dropping, 0);
    int64_t spread = dropping.most - dropping.least;
    int64_t dropped = (int64_t)dropping.dropped;
    size_t terms = (size_t)(spread * ((int64_t)dropping.dice + dropped)) + 1;
    double limbs = program_bits(program) / GMP_NUMB_BITS + 1;
    double powers = (double)program->moves.count * (double)dropped;
    double factor_limbs = 1 + limbs * (double)dropped / (double)dropping.dice;
    if (!job_afford(job, program->culprit,
                    powers * (double)terms / 2 * (200 + limbs * (2 + factor_limbs)),
                    2 * (double)terms * (limbs + 8) * sizeof(mp_limb_t))) {
        return NULL;
    }
    dropping.lowest = ((int64_t)dropping.dice - dropped) * dropping.least - dropped * spread;
    dropping.total = polynomial_new(program->arena, terms);
    mpz_ptr before = arena_integer(program->arena);
    bool going = true;
    for (size_t place = 0; going && place < program->moves.count; place++) {
        Arena arena = {0};
        going = add_face(&dropping, &arena, place, before);
        arena_free(&arena);
        mpz_add(before, before, move_at(&dropping, place)->weight);
    }
    return going ? tally_terms(&dropping) : NULL;
}
