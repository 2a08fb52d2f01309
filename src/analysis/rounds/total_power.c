// The terms of P^n, in ascending order, in whichever of two ways is cheaper.
//
// The recurrence: Q = P^n satisfies P Q' = n P' Q, so with P = sum of a_e x^e, Q = sum of b_k x^k,
//     k a_0 b_k = sum over e > 0 of ((n + 1) e - k) a_e b_(k-e).
// Only a k that lies some e past a term of Q can have a term, so gaps cost nothing; only the terms
// that the largest e has yet to use are kept; and it stops where the question does.
//
// Kronecker substitution: P at a power of 2 above any b_k is one integer, whose nth power holds
// all the b_k side by side. It wins when P has many terms and few gaps.
#include "analysis/rounds/total_methods.h"

#include "math/number.h"

#include <math.h>

// Nanoseconds, and the space that GMP takes for a power, in multiples of the result.
enum { PRODUCT_STEPS = 40, SCAN_STEPS = 5, POWER_STEPS_PER_LIMB_AND_BIT = 11, POWER_SPACE = 6 };

typedef struct {
    __mpz_struct exponent, weight;
} Term;

// Where one term of P has got to among the terms of Q.
typedef struct {
    size_t next;
    mpz_ptr target; // that term's exponent plus its own, once there is such a term
} Reader;

typedef struct {
    Power *power;
    Arena arena;
    double started;
    mpz_srcptr reach;
    mpz_ptr whole; // the sum of all the weights of Q
    size_t found;  // terms, or for a packed power, slots
    Term *term;    // the newest

    Term *ring; // term i of Q is at i % capacity
    size_t capacity;
    Reader *readers; // one for each term of P within reach; the first is not used
    size_t reader_count;
    mpz_ptr factor;
} Walk;

static double rounds_of(const Polynomial *polynomial) {
    return mpz_get_d(polynomial->rounds);
}

static double as_double(mpz_srcptr integer) {
    return mpz_sizeinbase(integer, 2) > 900 ? 1e300 : mpz_get_d(integer);
}

// Enough for any weight of Q.
static double weight_limbs(const Polynomial *polynomial) {
    double bits = rounds_of(polynomial) * integer_log2(polynomial->total);
    return floor((bits + 2) / GMP_NUMB_BITS) + 1;
}

// The ways to pick at most `picks` things of `kinds` kinds, or some number past any budget.
static double selections(double picks, double kinds) {
    double ways = 1;
    for (unsigned i = 1; i <= fmin(picks, kinds) && ways < 1e18; i++) {
        ways *= (fmax(picks, kinds) + i) / i;
    }
    return ways;
}

// A bound on the terms of P^rounds up to `reach`. For any split of P's terms into small and large,
// the small fill a stretch, and each selection of the large shifts that stretch.
static double count_terms(const Polynomial *polynomial, double rounds, mpz_srcptr reach) {
    size_t count = polynomial_terms_within(polynomial, reach);
    double least = as_double(reach) + 1;
    double shifts = 1;
    for (size_t small = count; small > 0 && shifts < least; small--) {
        if (small < count) {
            double picks = floor(approximate_ratio(reach, &polynomial->exponents[small]) + 1e-6);
            shifts = selections(fmin(rounds, picks), (double)(count - small));
        }
        least = fmin(least, shifts * (rounds * as_double(&polynomial->exponents[small - 1]) + 1));
    }
    return least;
}

static double recurrence_cost(const Power *power, mpz_srcptr reach) {
    const Polynomial *polynomial = &power->polynomial;
    size_t count = polynomial_terms_within(polynomial, reach);
    double limbs = weight_limbs(polynomial);
    double reach_limbs = (double)mpz_size(reach);
    double factor_limbs = ceil(
        (double)(mpz_sizeinbase(polynomial->total, 2) + mpz_sizeinbase(reach, 2)) / GMP_NUMB_BITS);
    double terms = count_terms(polynomial, rounds_of(polynomial), reach);
    double tried = count_terms(polynomial, rounds_of(polynomial) + 1, reach);
    double kept = fmin(terms, as_double(&polynomial->exponents[count - 1]) + 1);
    double term_bytes = (limbs + factor_limbs + reach_limbs) * sizeof(mp_limb_t) + 4 * sizeof(Term);
    if (!run_has_memory(power->run, 2 * kept * term_bytes)) {
        return INFINITY;
    }
    return terms * ((double)count + 3) * (PRODUCT_STEPS + limbs * factor_limbs) +
           tried * (double)count * (SCAN_STEPS + reach_limbs);
}

static double packing_cost(const Power *power) {
    const Polynomial *polynomial = &power->polynomial;
    double slots = rounds_of(polynomial) * as_double(&polynomial->exponents[polynomial->count - 1]);
    double limbs = (slots + 1) * weight_limbs(polynomial);
    if (power->packed != NULL) {
        return 2 * limbs;
    }
    if (limbs > INT32_MAX / 2 ||
        !run_has_memory(power->run, limbs * sizeof(mp_limb_t) * POWER_SPACE)) {
        return INFINITY;
    }
    return limbs * log2(limbs + 2) * POWER_STEPS_PER_LIMB_AND_BIT;
}

double power_cost(const Power *power, mpz_srcptr reach, size_t fractions) {
    double limbs = weight_limbs(&power->polynomial);
    if (limbs * GMP_NUMB_BITS * log10(2) > LIMIT_TOTAL_DIGITS) {
        return INFINITY;
    }
    double reducing = 2 * (double)fractions * 40 * pow(limbs, 1.5);
    return reducing + fmin(recurrence_cost(power, reach), packing_cost(power));
}

static void pack(Power *power) {
    const Polynomial *polynomial = &power->polynomial;
    size_t slot = (size_t)weight_limbs(polynomial);
    size_t size = (mpz_get_ui(&polynomial->exponents[polynomial->count - 1]) + 1) * slot;
    mpz_ptr packed = arena_integer(power->arena);
    mp_limb_t *limbs = mpz_limbs_write(packed, (mp_size_t)size);
    mpn_zero(limbs, (mp_size_t)size);
    for (size_t i = 0; i < polynomial->count; i++) {
        mpz_srcptr weight = &polynomial->weights[i];
        mpn_copyi(limbs + mpz_get_ui(&polynomial->exponents[i]) * slot, mpz_limbs_read(weight),
                  (mp_size_t)mpz_size(weight));
    }
    mpz_limbs_finish(packed, (mp_size_t)size);
    mpz_pow_ui(packed, packed, mpz_get_ui(polynomial->rounds));
    power->packed = packed;
}

static bool next_packed(Walk *walk) {
    mpz_srcptr packed = walk->power->packed;
    size_t slot = (size_t)weight_limbs(&walk->power->polynomial);
    size_t start = walk->found * slot;
    if (start >= mpz_size(packed)) {
        return false;
    }
    size_t size = mpz_size(packed) - start < slot ? mpz_size(packed) - start : slot;
    mpz_t weight;
    mpz_set(&walk->term->weight,
            mpz_roinit_n(weight, mpz_limbs_read(packed) + start, (mp_size_t)size));
    mpz_set_ui(&walk->term->exponent, walk->found++);
    return run_spend(walk->power->run, PRODUCT_STEPS + 2 * slot);
}

static bool next_of_one_round(Walk *walk) {
    const Polynomial *polynomial = &walk->power->polynomial;
    if (walk->found == polynomial->count) {
        return false;
    }
    mpz_set(&walk->term->exponent, &polynomial->exponents[walk->found]);
    mpz_set(&walk->term->weight, &polynomial->weights[walk->found++]);
    return true;
}

static Term *term_at(const Walk *walk, size_t index) {
    return &walk->ring[index & (walk->capacity - 1)];
}

// Doubles the ring, which is full. The integers move, and the old ring is left with empty ones.
static void widen_ring(Walk *walk) {
    size_t capacity = walk->capacity * 2;
    Term *ring = (Term *)arena_integers(&walk->arena, 2 * capacity);
    for (size_t i = walk->found - walk->capacity; i < walk->found; i++) {
        mpz_swap(&ring[i & (capacity - 1)].exponent, &term_at(walk, i)->exponent);
        mpz_swap(&ring[i & (capacity - 1)].weight, &term_at(walk, i)->weight);
    }
    walk->ring = ring;
    walk->capacity = capacity;
}

static void aim(const Walk *walk, size_t reader) {
    mpz_add(walk->readers[reader].target, &term_at(walk, walk->readers[reader].next)->exponent,
            &walk->power->polynomial.exponents[reader]);
}

// The least exponent within reach that may still have a term, or NULL.
static mpz_srcptr nearest_target(const Walk *walk) {
    mpz_srcptr nearest = NULL;
    for (size_t i = 1; i < walk->reader_count; i++) {
        const Reader *reader = &walk->readers[i];
        if (reader->next < walk->found &&
            mpz_cmp(reader->target, nearest == NULL ? walk->reach : nearest) <= 0) {
            nearest = reader->target;
        }
    }
    return nearest;
}

// The right side of the recurrence, for the exponent of the newest term.
static void gather(Walk *walk) {
    const Polynomial *polynomial = &walk->power->polynomial;
    Term *term = walk->term;
    mpz_set_ui(&term->weight, 0);
    for (size_t i = 1; i < walk->reader_count; i++) {
        Reader *reader = &walk->readers[i];
        if (reader->next == walk->found || mpz_cmp(reader->target, &term->exponent) != 0) {
            continue;
        }
        const Term *earlier = term_at(walk, reader->next);
        mpz_mul(walk->factor, &polynomial->exponents[i], polynomial->rounds);
        mpz_sub(walk->factor, walk->factor, &earlier->exponent);
        mpz_mul(walk->factor, walk->factor, &polynomial->weights[i]);
        mpz_addmul(&term->weight, &earlier->weight, walk->factor);
        if (++reader->next < walk->found) {
            aim(walk, i);
        }
    }
}

static bool next_by_recurrence(Walk *walk) {
    const Polynomial *polynomial = &walk->power->polynomial;
    if (walk->found - walk->readers[walk->reader_count - 1].next == walk->capacity) {
        widen_ring(walk);
    }
    Term *term = walk->term = term_at(walk, walk->found);
    if (walk->found == 0) {
        mpz_pow_ui(&term->weight, &polynomial->weights[0], mpz_get_ui(polynomial->rounds));
    } else {
        do {
            mpz_srcptr target = nearest_target(walk);
            size_t steps = PRODUCT_STEPS + mpz_size(walk->whole) * mpz_size(polynomial->total);
            if (target == NULL || !run_spend(walk->power->run, walk->reader_count * steps)) {
                return false;
            }
            mpz_set(&term->exponent, target);
            gather(walk);
        } while (mpz_sgn(&term->weight) == 0);
        mpz_mul(walk->factor, &term->exponent, &polynomial->weights[0]);
        mpz_divexact(&term->weight, &term->weight, walk->factor);
    }
    for (size_t i = 1; i < walk->reader_count; i++) {
        if (walk->readers[i].next == walk->found) {
            aim(walk, i);
        }
    }
    walk->found++;
    return true;
}

static bool is_one_round(const Walk *walk) {
    return mpz_cmp_ui(walk->power->polynomial.rounds, 1) == 0;
}

static void walk_start(Walk *walk, Power *power, mpz_srcptr reach) {
    const Polynomial *polynomial = &power->polynomial;
    *walk =
        (Walk){.power = power, .started = run_seconds(power->run), .reach = reach, .capacity = 1};
    walk->whole = arena_integer(&walk->arena);
    walk->factor = arena_integer(&walk->arena);
    walk->term = walk->ring = (Term *)arena_integers(&walk->arena, 2);
    mpz_pow_ui(walk->whole, polynomial->total, mpz_get_ui(polynomial->rounds));
    if (is_one_round(walk) || power->packed != NULL) {
        return;
    }
    if (packing_cost(power) < recurrence_cost(power, reach)) {
        pack(power);
        return;
    }
    walk->reader_count = polynomial_terms_within(polynomial, reach);
    walk->readers = ARENA_ARRAY(&walk->arena, Reader, walk->reader_count);
    mpz_ptr targets = arena_integers(&walk->arena, walk->reader_count);
    for (size_t i = 0; i < walk->reader_count; i++) {
        walk->readers[i].target = &targets[i];
    }
}

// False after the last term within reach, and when the run has stopped.
static bool walk_next(Walk *walk) {
    if (is_one_round(walk)) {
        return next_of_one_round(walk);
    }
    if (walk->power->packed != NULL) {
        return next_packed(walk);
    }
    return next_by_recurrence(walk);
}

static bool walk_end(Walk *walk) {
    Run *run = walk->power->run;
    const char *method =
        walk->power->packed != NULL ? "power by Kronecker substitution" : "power by recurrence";
    run_note_cost(run,
                  (Statistic){"rounds", method, walk->found, run_seconds(run) - walk->started});
    arena_free(&walk->arena);
    run->done = -1;
    return !run->stopped;
}

bool power_at_most(Power *power, mpz_srcptr cuts, size_t count, Bounds *chances) {
    Walk walk;
    walk_start(&walk, power, &cuts[count - 1]);
    mpz_ptr sum = arena_integer(&walk.arena);
    bool more = walk_next(&walk);
    for (size_t i = 0; i < count && !power->run->stopped; i++) {
        while (more && mpz_cmp(&walk.term->exponent, &cuts[i]) <= 0) {
            mpz_add(sum, sum, &walk.term->weight);
            power->run->done = as_double(&walk.term->exponent) / (as_double(walk.reach) + 1);
            more = walk_next(&walk);
        }
        mpq_ptr chance = arena_rational(power->arena);
        mpq_set_num(chance, sum);
        mpq_set_den(chance, walk.whole);
        mpq_canonicalize(chance);
        chances[i] = (Bounds){chance, chance};
    }
    return walk_end(&walk);
}

bool power_points(Power *power, mpz_srcptr reach, bool strict, Bounds points[POINT_COUNT]) {
    Walk walk;
    walk_start(&walk, power, reach);
    mpz_ptr lacking = arena_integer(&walk.arena); // in twentieths of a weight
    mpz_set_ui(lacking, strict);
    for (size_t i = 0; i < POINT_COUNT; i++) {
        mpz_addmul_ui(lacking, walk.whole,
                      POINT_TWENTIETHS[i] - (i == 0 ? 0 : POINT_TWENTIETHS[i - 1]));
        while (mpz_sgn(lacking) > 0 && walk_next(&walk)) {
            mpz_submul_ui(lacking, &walk.term->weight, TWENTIETHS);
        }
        mpq_ptr point = arena_rational(power->arena);
        mpq_set_z(point, &walk.term->exponent);
        points[i] = (Bounds){point, point};
    }
    return walk_end(&walk);
}
