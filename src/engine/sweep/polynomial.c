// Q = P^n satisfies A Q' = B Q with A = P and B = n P', which gives each term of Q from a few
// before it. Where P has long level stretches, as a fair die has, A = (1 - x)^2 P has far fewer
// terms. Otherwise a product or power is one of large integers, each holding a polynomial's terms
// side by side (Kronecker substitution).
#include "engine/sweep/polynomial.h"

#include "math/number.h"

#include <math.h>

enum { STEPS_PER_PRODUCT = 30, STEPS_PER_LIMB_AND_BIT = 8, SPACE_TO_MULTIPLY = 5 };

typedef struct {
    size_t distance;
    mpz_srcptr a, b; // the terms of A at this distance, and of B at one less
} Tap;

typedef ARRAY_OF(Tap) Taps;

Series series_new(Arena *arena, size_t count) {
    return (Series){count, arena_integers(arena, count)};
}

static double bits_of_sum(Series series) {
    mpz_t sum;
    mpz_init(sum);
    for (size_t i = 0; i < series.count; i++) {
        mpz_add(sum, sum, &series.terms[i]);
    }
    double bits = integer_log2(sum);
    mpz_clear(sum);
    return bits;
}

static double limbs_for(double bits) {
    return floor((bits + 1) / GMP_NUMB_BITS) + 1;
}

static void pack(mpz_ptr packed, Series series, size_t slot) {
    mp_size_t size = (mp_size_t)(series.count * slot);
    mp_limb_t *limbs = mpz_limbs_write(packed, size);
    mpn_zero(limbs, size);
    for (size_t i = 0; i < series.count; i++) {
        mpz_export(limbs + i * slot, NULL, -1, sizeof *limbs, 0, 0, &series.terms[i]);
    }
    mpz_limbs_finish(packed, size);
}

static mpz_srcptr packed_term(mpz_ptr view, mpz_srcptr packed, size_t slot, size_t index) {
    size_t start = index * slot < mpz_size(packed) ? index * slot : 0;
    size_t size = index * slot < mpz_size(packed) ? mpz_size(packed) - start : 0;
    return mpz_roinit_n(view, mpz_limbs_read(packed) + start,
                        (mp_size_t)(size < slot ? size : slot));
}

static double packed_steps(double limbs) {
    return limbs * log2(limbs + 2) * STEPS_PER_LIMB_AND_BIT;
}

static Series times_one_less_x(Arena *arena, Series series) {
    Series product = series_new(arena, series.count + 1);
    for (size_t i = 0; i < series.count; i++) {
        mpz_add(&product.terms[i], &product.terms[i], &series.terms[i]);
        mpz_neg(&product.terms[i + 1], &series.terms[i]);
    }
    return product;
}

static Taps taps_of(Arena *arena, Series a, Series b) {
    Taps taps = {0};
    for (size_t i = 1; i < a.count; i++) {
        if (mpz_sgn(&a.terms[i]) != 0 || mpz_sgn(&b.terms[i - 1]) != 0) {
            ARRAY_PUSH(arena, &taps, (Tap){i, &a.terms[i], &b.terms[i - 1]});
        }
    }
    return taps;
}

static Taps fewest_taps(Arena *arena, const Raising *raising) {
    Series a = raising->base;
    Series b = series_new(arena, a.count - 1);
    for (size_t i = 1; i < a.count; i++) {
        mpz_mul_ui(&b.terms[i - 1], &a.terms[i], i * raising->exponent);
    }
    Taps plain = taps_of(arena, a, b);
    Taps level = taps_of(arena, times_one_less_x(arena, times_one_less_x(arena, a)),
                         times_one_less_x(arena, times_one_less_x(arena, b)));
    return level.count < plain.count ? level : plain;
}

static bool is_symmetric(Series series) {
    bool symmetric = true;
    for (size_t i = 0; symmetric && i < series.count / 2; i++) {
        symmetric = mpz_cmp(&series.terms[i], &series.terms[series.count - 1 - i]) == 0;
    }
    return symmetric;
}

// Term k lies at k modulo the length of `kept`.
static bool recur(CountingJob *job, const Raising *raising, Taps taps, Series kept) {
    size_t degree = (raising->base.count - 1) * raising->exponent;
    bool mirrors = raising->each == NULL && is_symmetric(raising->base);
    mpz_t factor;
    mpz_t sum;
    mpz_inits(factor, sum, NULL);
    mpz_pow_ui(&kept.terms[0], &raising->base.terms[0], raising->exponent);
    for (size_t k = 0; k < raising->wanted && !job->run->stopped; k++) {
        mpz_ptr term = &kept.terms[k % kept.count];
        if (mirrors && k > degree - k) {
            mpz_set(term, &kept.terms[degree - k]);
        } else if (k > 0) {
            mpz_set_ui(sum, 0);
            for (size_t i = 0; i < taps.count && taps.items[i].distance <= k; i++) {
                Tap tap = taps.items[i];
                mpz_set(factor, tap.b);
                mpz_submul_ui(factor, tap.a, k - tap.distance);
                mpz_addmul(sum, factor, &kept.terms[(k - tap.distance) % kept.count]);
            }
            mpz_mul_ui(factor, &raising->base.terms[0], k);
            mpz_divexact(term, sum, factor);
            run_spend(job->run, (taps.count + 2) * (STEPS_PER_PRODUCT + mpz_size(term)));
        }
        if (raising->each != NULL) {
            raising->each(raising->context, k, term);
        }
        job->run->done = (double)k / (double)raising->wanted;
    }
    mpz_clears(factor, sum, NULL);
    return !job->run->stopped;
}

static void raise_packed(const Raising *raising, size_t slot, Series power) {
    mpz_t packed;
    mpz_t view;
    mpz_init(packed);
    pack(packed, raising->base, slot);
    mpz_pow_ui(packed, packed, raising->exponent);
    for (size_t i = 0; i < raising->wanted; i++) {
        if (raising->each != NULL) {
            raising->each(raising->context, i, packed_term(view, packed, slot, i));
        } else {
            mpz_set(&power.terms[i], packed_term(view, packed, slot, i));
        }
    }
    mpz_clear(packed);
}

bool series_raise(CountingJob *job, const Node *culprit, Arena *arena, const Raising *raising,
                  Series *power) {
    double bits = bits_of_sum(raising->base);
    double slot = limbs_for(bits * (double)raising->exponent);
    double all_limbs = ((double)(raising->base.count - 1) * (double)raising->exponent + 1) * slot;
    size_t window = raising->base.count + 2;
    size_t kept = raising->each != NULL && window < raising->wanted ? window : raising->wanted;
    double bytes = (double)kept * (slot + 6) * sizeof(mp_limb_t);
    if (!job_afford(job, culprit, bytes, bytes + (double)window * 300)) {
        return false;
    }
    Taps taps = fewest_taps(arena, raising);
    double steps = (double)raising->wanted * (double)(taps.count + 2) *
                   (STEPS_PER_PRODUCT + slot * limbs_for(bits));
    double packed_bytes = all_limbs * sizeof(mp_limb_t) * SPACE_TO_MULTIPLY;
    bool packs = packed_steps(all_limbs) < steps && run_has_memory(job->run, bytes + packed_bytes);
    if (!job_afford(job, culprit, packs ? packed_steps(all_limbs) : steps, 0)) {
        return false;
    }
    *power = series_new(arena, kept);
    if (!packs) {
        return recur(job, raising, taps, *power);
    }
    raise_packed(raising, (size_t)slot, *power);
    return run_spend(job->run, (uint64_t)packed_steps(all_limbs));
}

static bool multiply_plainly(CountingJob *job, Series a, Series b, Series product) {
    for (size_t i = 0; i < a.count; i++) {
        for (size_t j = 0; j < b.count && mpz_sgn(&a.terms[i]) != 0; j++) {
            mpz_addmul(&product.terms[i + j], &a.terms[i], &b.terms[j]);
        }
        if (!run_spend(job->run, b.count * (STEPS_PER_PRODUCT + mpz_size(&product.terms[i])))) {
            return false;
        }
    }
    return true;
}

bool series_multiply(CountingJob *job, const Node *culprit, Arena *arena, Series a, Series b,
                     Series *product) {
    double a_bits = bits_of_sum(a);
    double b_bits = bits_of_sum(b);
    size_t count = a.count + b.count - 1;
    double slot = limbs_for(a_bits + b_bits);
    double bytes = (double)count * (slot + 6) * sizeof(mp_limb_t);
    double plain_steps = (double)a.count * (double)b.count *
                         (STEPS_PER_PRODUCT + limbs_for(a_bits) * limbs_for(b_bits));
    double steps = fmin(plain_steps, packed_steps((double)count * slot));
    if (!job_afford(job, culprit, steps, steps < plain_steps ? bytes * SPACE_TO_MULTIPLY : bytes)) {
        return false;
    }
    *product = series_new(arena, count);
    if (steps >= plain_steps) {
        return multiply_plainly(job, a, b, *product);
    }
    mpz_t packed;
    mpz_t other;
    mpz_t view;
    mpz_inits(packed, other, NULL);
    pack(packed, a, (size_t)slot);
    pack(other, b, (size_t)slot);
    mpz_mul(packed, packed, other);
    for (size_t i = 0; i < count; i++) {
        mpz_set(&product->terms[i], packed_term(view, packed, (size_t)slot, i));
    }
    mpz_clears(packed, other, NULL);
    return run_spend(job->run, (uint64_t)steps);
}
