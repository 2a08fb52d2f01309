// There are two methods, and each job takes the cheaper.
//
// Kronecker substitution *packs* a polynomial into one integer, by putting a large power of 2 for
// x, and lets GMP multiply. In decimal, (1 + 2x)^2 at x = 100 is 201^2 = 04 04 01, which reads as
// 1 + 4x + 4x^2. It wins when there are many terms and few gaps.
//
// A recurrence gives each term of Q = P^n from earlier ones. Since P Q' = n P' Q,
//     k p(0) q(k) = sum over e > 0 of p(e) (n e - j) q(j), where j = k - e.
// Each part of this sum is a *tap*, as in a filter, and looks back by a distance e. Only a k that
// lies some e past a term of Q can have a term, so gaps cost nothing.
//
// A fair die's coefficients are all equal, so D = (1 - x) P has just two terms. Multiplying the
// equation by (1 - x)^2 leaves two taps for each term d x^e of D, in place of those of P:
//     d (n e - j) q(j) at the distance e, and -d (n (e - 1) - j) q(j) at the distance e + 1.
#include "math/polynomial.h"

#include "math/number.h"

#include <assert.h>
#include <math.h>

// Measured, like the space that GMP takes to multiply, which is in multiples of the result.
enum { STEPS_PER_PRODUCT = 30, STEPS_PER_SCAN = 8, STEPS_PER_LIMB_AND_BIT = 8, PACKED_SPACE = 5 };

static double limbs_for(double bits) {
    return floor((bits + 2) / GMP_NUMB_BITS) + 1;
}

static PolynomialCost packed_cost(double limbs) {
    return (PolynomialCost){limbs * log2(limbs + 2) * STEPS_PER_LIMB_AND_BIT,
                            limbs * sizeof(mp_limb_t) * PACKED_SPACE, true};
}

// Gives each coefficient `slot` limbs. Without `exponents`, they are 0, 1, 2, and so on.
static void pack(mpz_ptr packed, size_t slot, mpz_srcptr coefficients, mpz_srcptr exponents,
                 size_t count) {
    size_t slots = exponents == NULL ? count : mpz_get_ui(&exponents[count - 1]) + 1;
    mp_limb_t *limbs = mpz_limbs_write(packed, (mp_size_t)(slots * slot));
    mpn_zero(limbs, (mp_size_t)(slots * slot));
    for (size_t i = 0; i < count; i++) {
        size_t place = exponents == NULL ? i : mpz_get_ui(&exponents[i]);
        mpz_export(limbs + place * slot, NULL, -1, sizeof *limbs, 0, 0, &coefficients[i]);
    }
    mpz_limbs_finish(packed, (mp_size_t)(slots * slot));
}

static mpz_srcptr unpack(mpz_ptr view, mpz_srcptr packed, size_t slot, size_t exponent) {
    size_t start = exponent * slot < mpz_size(packed) ? exponent * slot : mpz_size(packed);
    size_t size = mpz_size(packed) - start < slot ? mpz_size(packed) - start : slot;
    return mpz_roinit_n(view, mpz_limbs_read(packed) + start, (mp_size_t)size);
}

static double bits_of_sum(Polynomial polynomial) {
    mpz_t sum;
    mpz_init(sum);
    for (size_t i = 0; i < polynomial.count; i++) {
        mpz_add(sum, sum, &polynomial.coefficients[i]);
    }
    double bits = integer_log2(sum);
    mpz_clear(sum);
    return bits;
}

PolynomialCost polynomial_product_cost(Polynomial a, Polynomial b) {
    double a_bits = bits_of_sum(a);
    double b_bits = bits_of_sum(b);
    double count = (double)(a.count + b.count - 1);
    PolynomialCost cost = packed_cost(count * limbs_for(a_bits + b_bits));
    double plain_steps = (double)a.count * (double)b.count *
                         (STEPS_PER_PRODUCT + limbs_for(a_bits) * limbs_for(b_bits));
    cost = cost.steps < plain_steps
               ? cost
               : (PolynomialCost){plain_steps, cost.bytes / PACKED_SPACE, false};
    cost.bytes += count * 3 * sizeof(mpz_t);
    return cost;
}

Polynomial polynomial_product(Run *run, Arena *arena, Polynomial a, Polynomial b) {
    PolynomialCost cost = polynomial_product_cost(a, b);
    Polynomial product = polynomial_new(arena, a.count + b.count - 1);
    if (!cost.packs) {
        for (size_t i = 0; i < a.count && run_spend(run, (uint64_t)cost.steps / a.count); i++) {
            for (size_t j = 0; j < b.count && mpz_sgn(&a.coefficients[i]) != 0; j++) {
                mpz_addmul(&product.coefficients[i + j], &a.coefficients[i], &b.coefficients[j]);
            }
        }
        return product;
    }
    size_t slot = (size_t)limbs_for(bits_of_sum(a) + bits_of_sum(b));
    mpz_t packed;
    mpz_t other;
    mpz_t view;
    mpz_inits(packed, other, NULL);
    pack(packed, slot, a.coefficients, NULL, a.count);
    pack(other, slot, b.coefficients, NULL, b.count);
    mpz_mul(packed, packed, other);
    for (size_t i = 0; i < product.count; i++) {
        mpz_set(&product.coefficients[i], unpack(view, packed, slot, i));
    }
    mpz_clears(packed, other, NULL);
    run_spend(run, (uint64_t)cost.steps);
    return product;
}

PolynomialPower polynomial_power(Run *run, Arena *arena, Polynomial base, unsigned long n) {
    assert(mpz_sgn(base.coefficients) > 0 && n > 0);
    mp_limb_t *limbs = ARENA_ARRAY(arena, mp_limb_t, base.count);
    mpz_ptr exponents = ARENA_ARRAY(arena, __mpz_struct, base.count);
    mpz_ptr coefficients = ARENA_ARRAY(arena, __mpz_struct, base.count);
    mpz_ptr sum = arena_integer(arena);
    size_t count = 0;
    for (size_t i = 0; i < base.count; i++) {
        if (mpz_sgn(&base.coefficients[i]) != 0) {
            integer_view(&exponents[count], &limbs[count], (int64_t)i);
            coefficients[count++] = base.coefficients[i]; // shares the limbs, which are only read
            mpz_add(sum, sum, &base.coefficients[i]);
        }
    }
    return (PolynomialPower){run, arena, count, exponents, coefficients, sum, n, NULL};
}

double power_limbs(const PolynomialPower *power) {
    return limbs_for((double)power->n * integer_log2(power->sum));
}

size_t power_base_within(const PolynomialPower *power, mpz_srcptr reach) {
    size_t count = power->count;
    while (count > 1 && mpz_cmp(&power->exponents[count - 1], reach) > 0) {
        count--;
    }
    return count;
}

// Whether the exponent of term i is one more than that of the term before.
static bool is_adjacent(const PolynomialPower *power, size_t i) {
    return i > 0 && i < power->count && mpz_size(&power->exponents[i]) == 1 &&
           mpz_get_ui(&power->exponents[i]) == mpz_get_ui(&power->exponents[i - 1]) + 1;
}

// How many taps the first `count` terms of P need. It is fewer than count - 1 where D is used.
static size_t count_taps(const PolynomialPower *power, size_t count) {
    size_t terms_of_d = 1;
    for (size_t i = 1; i <= count && 2 * terms_of_d < count; i++) {
        terms_of_d += !is_adjacent(power, i)
                          ? 1U + (i < count)
                          : mpz_cmp(&power->coefficients[i], &power->coefficients[i - 1]) != 0;
    }
    return 2 * terms_of_d < count ? 2 * terms_of_d - 1 : count - 1;
}

static double as_double(mpz_srcptr integer) {
    return mpz_sizeinbase(integer, 2) > 900 ? 1e300 : mpz_get_d(integer);
}

// The ways to pick at most `picks` things of `kinds` kinds, or some number past any budget.
static double selections(double picks, double kinds) {
    double ways = 1;
    for (unsigned i = 1; i <= fmin(picks, kinds) && ways < 1e18; i++) {
        ways *= (fmax(picks, kinds) + i) / i;
    }
    return ways;
}

// A bound on the number of terms of P^n up to `reach`. Split the terms of P anywhere into small and
// large. The small ones fill one range of exponents, and each selection of large ones shifts it.
static double bound_terms(const PolynomialPower *power, double n, mpz_srcptr reach) {
    size_t count = power_base_within(power, reach);
    double least = as_double(reach) + 1;
    double shifts = 1;
    for (size_t small = count; small > 0 && shifts < least; small--) {
        if (small < count) {
            double picks = floor(approximate_ratio(reach, &power->exponents[small]) + 1e-6);
            shifts = selections(fmin(n, picks), (double)(count - small));
        }
        least = fmin(least, shifts * (n * as_double(&power->exponents[small - 1]) + 1));
    }
    return least;
}

static double tap_steps(const PolynomialPower *power, mpz_srcptr reach) {
    size_t factor_bits = mpz_sizeinbase(power->sum, 2) + mpz_sizeinbase(reach, 2);
    return STEPS_PER_PRODUCT + power_limbs(power) * ceil((double)factor_bits / GMP_NUMB_BITS);
}

PolynomialCost power_cost(const PolynomialPower *power, mpz_srcptr reach) {
    double n = (double)power->n;
    double limbs = power_limbs(power);
    double all_limbs = (n * as_double(&power->exponents[power->count - 1]) + 1) * limbs;
    if (power->n == 1 || power->packed != NULL) {
        return (PolynomialCost){power->n == 1 ? 0 : 2 * all_limbs, 0, power->packed != NULL};
    }
    size_t count = power_base_within(power, reach);
    double taps = (double)count_taps(power, count);
    double terms = bound_terms(power, n, reach);
    double reach_limbs = (double)mpz_size(reach);
    double held = 2 * fmin(terms, as_double(&power->exponents[count - 1]) + 2);
    PolynomialCost recurrence = {
        terms * (taps + 2) * tap_steps(power, reach) +
            bound_terms(power, n + 1, reach) * taps * (STEPS_PER_SCAN + reach_limbs),
        held * ((limbs + reach_limbs) * sizeof(mp_limb_t) + 4 * sizeof(PowerTerm)), false};
    PolynomialCost packed = packed_cost(all_limbs);
    bool packs = packed.steps < recurrence.steps && all_limbs <= INT32_MAX / 2 &&
                 run_has_memory(power->run, packed.bytes);
    return packs ? packed : recurrence;
}

// It adds weight * (lead - j) * q(j) to the sum for k = j + distance.
typedef struct {
    mpz_srcptr weight;
    mpz_ptr distance, lead;
    size_t next;    // the term of Q that it reads next
    mpz_ptr target; // the k for that term, once the term has been found
} PowerTap;

struct PowerIterator {
    const PolynomialPower *power;
    Arena *arena;
    mpz_srcptr reach;
    size_t slot;    // limbs for each coefficient
    size_t found;   // terms so far; or slots, if the power is packed
    PowerTerm view; // of a term that lies elsewhere
    mp_limb_t view_exponent;

    ARRAY_OF(PowerTap) taps; // ascending by distance
    PowerTerm *ring;         // the terms that some tap has yet to read; term i is at i % capacity
    size_t capacity;
    mpz_ptr factor;
    uint64_t steps_per_term;
};

// Adds a tap at the distance e + `further`, whose lead is n (e + `leading`).
static void add_tap(PowerIterator *iterator, mpz_srcptr weight, mpz_srcptr e, unsigned further,
                    int leading) {
    mpz_ptr numbers = arena_integers(iterator->arena, 3);
    PowerTap tap = {weight, &numbers[0], &numbers[1], 0, &numbers[2]};
    mpz_add_ui(tap.distance, e, further);
    mpz_set_si(tap.lead, leading);
    mpz_add(tap.lead, tap.lead, e);
    mpz_mul_ui(tap.lead, tap.lead, iterator->power->n);
    if (mpz_sgn(tap.distance) > 0 && mpz_cmp(tap.distance, iterator->reach) <= 0) {
        ARRAY_PUSH(iterator->arena, &iterator->taps, tap);
    }
}

// Adds the taps for the term of D at e + `shift`, where P goes from one coefficient to another.
static void add_change(PowerIterator *iterator, mpz_srcptr from, mpz_srcptr to, mpz_srcptr e,
                       unsigned shift) {
    if (mpz_cmp(from, to) != 0) {
        mpz_ptr d = arena_integers(iterator->arena, 2);
        mpz_sub(&d[0], to, from);
        mpz_neg(&d[1], &d[0]);
        add_tap(iterator, &d[0], e, shift, (int)shift);
        add_tap(iterator, &d[1], e, shift + 1, (int)shift - 1);
    }
}

PowerIterator *power_iterate(PolynomialPower *power, Arena *arena, mpz_srcptr reach) {
    PowerIterator *iterator = ARENA_NEW(arena, PowerIterator);
    *iterator = (PowerIterator){power, arena, reach, (size_t)power_limbs(power), .capacity = 1};
    PolynomialCost cost = power_cost(power, reach);
    if (cost.packs && power->packed == NULL) {
        power->packed = arena_integer(power->arena);
        pack(power->packed, iterator->slot, power->coefficients, power->exponents, power->count);
        mpz_pow_ui(power->packed, power->packed, power->n);
        run_spend(power->run, (uint64_t)cost.steps);
    }
    if (cost.packs || power->n == 1) {
        return iterator;
    }
    iterator->ring = (PowerTerm *)arena_integers(arena, 2);
    iterator->factor = arena_integer(arena);
    mpz_srcptr zero = arena_integer(arena);
    size_t count = power_base_within(power, reach);
    bool uses_d = count_taps(power, count) < count - 1;
    for (size_t i = 0; i < count; i++) {
        mpz_srcptr p = &power->coefficients[i];
        if (!uses_d) {
            add_tap(iterator, p, &power->exponents[i], 0, 0);
            continue;
        }
        add_change(iterator, is_adjacent(power, i) ? p - 1 : zero, p, &power->exponents[i], 0);
        add_change(iterator, p, is_adjacent(power, i + 1) ? p : zero, &power->exponents[i], 1);
    }
    iterator->steps_per_term = (iterator->taps.count + 2) * (uint64_t)tap_steps(power, reach);
    return iterator;
}

static PowerTerm *term_at(const PowerIterator *iterator, size_t index) {
    return &iterator->ring[index & (iterator->capacity - 1)];
}

// Doubles the ring, which is full.
static void grow_ring(PowerIterator *iterator) {
    size_t capacity = iterator->capacity * 2;
    PowerTerm *ring = (PowerTerm *)arena_integers(iterator->arena, 2 * capacity);
    for (size_t i = iterator->found - iterator->capacity; i < iterator->found; i++) {
        mpz_swap(ring[i & (capacity - 1)].exponent, term_at(iterator, i)->exponent);
        mpz_swap(ring[i & (capacity - 1)].coefficient, term_at(iterator, i)->coefficient);
    }
    iterator->ring = ring;
    iterator->capacity = capacity;
}

// mpz_cmp for numbers that are not negative, without a call where they are small.
static inline int compare_exponents(mpz_srcptr a, mpz_srcptr b) {
    if (mpz_size(a) != 1 || mpz_size(b) != 1) {
        return mpz_cmp(a, b);
    }
    return (mpz_getlimbn(a, 0) > mpz_getlimbn(b, 0)) - (mpz_getlimbn(a, 0) < mpz_getlimbn(b, 0));
}

// Sets the term to the least k that a tap leads to, and the sum for it. False if none is in reach.
static bool sum_taps(PowerIterator *iterator, PowerTerm *term) {
    mpz_srcptr k = iterator->reach;
    for (size_t i = 0; i < iterator->taps.count; i++) {
        const PowerTap *tap = &iterator->taps.items[i];
        k = tap->next < iterator->found && compare_exponents(tap->target, k) <= 0 ? tap->target : k;
    }
    mpz_set(term->exponent, k);
    mpz_set_ui(term->coefficient, 0);
    for (size_t i = 0; i < iterator->taps.count; i++) {
        PowerTap *tap = &iterator->taps.items[i];
        if (tap->next < iterator->found && compare_exponents(tap->target, term->exponent) == 0) {
            const PowerTerm *earlier = term_at(iterator, tap->next);
            mpz_sub(iterator->factor, tap->lead, earlier->exponent);
            mpz_mul(iterator->factor, iterator->factor, tap->weight);
            mpz_addmul(term->coefficient, earlier->coefficient, iterator->factor);
            if (++tap->next < iterator->found) {
                mpz_add(tap->target, term_at(iterator, tap->next)->exponent, tap->distance);
            }
        }
    }
    return k != iterator->reach;
}

static const PowerTerm *next_by_recurrence(PowerIterator *iterator) {
    const PolynomialPower *power = iterator->power;
    PowerTap *taps = iterator->taps.items;
    size_t count = iterator->taps.count;
    if (count > 0 && iterator->found - taps[count - 1].next == iterator->capacity) {
        grow_ring(iterator);
    }
    PowerTerm *term = term_at(iterator, iterator->found);
    if (iterator->found == 0) {
        mpz_pow_ui(term->coefficient, power->coefficients, power->n);
    } else {
        do {
            if (!run_spend(power->run, iterator->steps_per_term) || !sum_taps(iterator, term)) {
                return NULL;
            }
        } while (mpz_sgn(term->coefficient) == 0);
        mpz_mul(iterator->factor, term->exponent, power->coefficients);
        mpz_divexact(term->coefficient, term->coefficient, iterator->factor);
    }
    for (size_t i = 0; i < count; i++) {
        if (taps[i].next == iterator->found) {
            mpz_add(taps[i].target, term->exponent, taps[i].distance);
        }
    }
    if (++iterator->found % 256 == 0) {
        power->run->done = approximate_ratio(term->exponent, iterator->reach);
    }
    return term;
}

const PowerTerm *power_next(PowerIterator *iterator) {
    if (iterator->ring != NULL) {
        return next_by_recurrence(iterator);
    }
    const PolynomialPower *power = iterator->power;
    PowerTerm *term = &iterator->view;
    do {
        size_t i = iterator->found++;
        if (power->packed != NULL ? i * iterator->slot >= mpz_size(power->packed)
                                  : i >= power->count) {
            return NULL;
        }
        if (power->packed != NULL) {
            integer_view(term->exponent, &iterator->view_exponent, (int64_t)i);
            unpack(term->coefficient, power->packed, iterator->slot, i);
        } else {
            *term = (PowerTerm){{power->exponents[i]}, {power->coefficients[i]}};
        }
    } while (run_spend(power->run, STEPS_PER_PRODUCT + iterator->slot) &&
             mpz_sgn(term->coefficient) == 0);
    return power->run->stopped || mpz_cmp(term->exponent, iterator->reach) > 0 ? NULL : term;
}

// If P reads the same from both ends then so does its power, and half of it is enough.
Polynomial power_expand(PolynomialPower *power) {
    size_t last = power->count - 1;
    size_t degree = mpz_get_ui(&power->exponents[last]);
    bool symmetric = true;
    for (size_t i = 0; symmetric && i <= last / 2; i++) {
        symmetric =
            mpz_get_ui(&power->exponents[i]) + mpz_get_ui(&power->exponents[last - i]) == degree &&
            mpz_cmp(&power->coefficients[i], &power->coefficients[last - i]) == 0;
    }
    degree *= power->n;
    Polynomial result = polynomial_new(power->arena, degree + 1);
    Arena scratch = {0};
    mpz_ptr reach = arena_integer(&scratch);
    mpz_set_ui(reach, symmetric ? degree / 2 : degree);
    PowerIterator *iterator = power_iterate(power, &scratch, reach);
    for (const PowerTerm *term = NULL; (term = power_next(iterator)) != NULL;) {
        mpz_set(&result.coefficients[mpz_get_ui(term->exponent)], term->coefficient);
        if (symmetric) {
            mpz_set(&result.coefficients[degree - mpz_get_ui(term->exponent)], term->coefficient);
        }
    }
    arena_free(&scratch);
    return result;
}
