// The results of a round are least + step * e for whole numbers e. So a round is a polynomial P,
// with a term weight * x^e for each result, and n rounds are P^n. Its exponent K is the *index* of
// the total, and every question is about the chance that K is at most some *cut*.
//
// Take a bet that loses 1 with weight 2 and wins 3 with weight 1. The least is -1, the step is 4
// and P = 2 + x. Three rounds are 8 + 12 x + 6 x^2 + x^3, with the totals -3 + 4 K. To be behind is
// to have K <= 0, which has the chance 8/27, and needs only the first term.
//
// So the work grows with the *reach*, the highest cut. A question is asked from whichever end needs
// the shorter reach, since a lottery's buyer and its seller both break even far from the jackpots.
// It is counted exactly if its counted steps allow, and else total_spectrum.c bounds it.
#include "analysis/rounds/total_spectrum.h"
#include "math/number.h"

#include <math.h>

enum { FROM_BOTTOM, FROM_TOP, END_COUNT };
enum { WAVES_FOR_CHANCES = 200000, WAVES_FOR_POINTS = 20000 };
static const unsigned POINT_PERCENTS[POINT_COUNT] = {5, 50, 95};

struct Total {
    Run *run;
    Arena *arena;
    TotalRange range;
    PolynomialPower from[END_COUNT];
    double effort;
};

// The largest number of which every result's distance from the least is a multiple.
static bool find_step(Run *run, const Distribution *round, mpq_srcptr least, mpq_ptr step) {
    mpq_t distance;
    mpq_init(distance);
    bool going = true;
    for (size_t i = 1; going && i < round->count; i++) {
        value_get_number(round->outcomes[i].values[0], distance);
        mpq_sub(distance, distance, least);
        mpz_gcd(mpq_numref(step), mpq_numref(step), mpq_numref(distance));
        mpz_lcm(mpq_denref(step), mpq_denref(step), mpq_denref(distance));
        size_t limbs = mpz_size(mpq_denref(step)) + mpz_size(mpq_numref(distance));
        going = run_spend(run, 200 + 10 * limbs) &&
                run_reserve(run, NOWHERE, 2.0 * (double)(limbs * sizeof(mp_limb_t) * round->count));
    }
    mpq_clear(distance);
    if (round->count == 1) {
        mpq_set_ui(step, 1, 1);
    }
    return going;
}

// Sets P as seen from the bottom and from the top, with its weights in lowest terms.
static void set_powers(Total *total, const Distribution *round, unsigned long rounds) {
    Arena *arena = total->arena;
    size_t count = round->count;
    mpz_ptr exponents = arena_integers(arena, 2 * count);
    mpz_ptr weights = arena_integers(arena, count);
    mpz_ptr sum = arena_integer(arena);
    mpq_ptr index = arena_rational(arena);
    for (size_t i = 0; i < count; i++) {
        mpz_gcd(sum, sum, round->outcomes[i].weight);
    }
    mpz_ptr reversed = ARENA_ARRAY(arena, __mpz_struct, count);
    for (size_t i = count; i-- > 0;) {
        value_get_number(round->outcomes[i].values[0], index);
        mpq_sub(index, index, total->range.least);
        mpq_div(index, index, total->range.step);
        mpz_set(&exponents[i], mpq_numref(index));
        mpz_sub(&exponents[2 * count - 1 - i], &exponents[count - 1], &exponents[i]);
        mpz_divexact(&weights[i], round->outcomes[i].weight, sum);
        reversed[count - 1 - i] = weights[i]; // shares the limbs, which are only read
    }
    mpz_divexact(sum, round->total, sum);
    total->from[FROM_BOTTOM] =
        (PolynomialPower){total->run, arena, count, exponents, weights, sum, rounds, NULL};
    total->from[FROM_TOP] =
        (PolynomialPower){total->run, arena, count, &exponents[count], reversed, sum, rounds, NULL};
}

Total *total_new(Run *run, Arena *arena, const Distribution *round, int64_t rounds) {
    mpq_ptr least = arena_rational(arena);
    mpq_ptr step = arena_rational(arena);
    mpz_ptr steps = arena_integer(arena);
    value_get_number(round->outcomes[0].values[0], least);
    if (!run_reserve(run, NOWHERE, (double)(round->count * mpz_sizeinbase(round->total, 2)) / 8) ||
        !find_step(run, round, least, step)) {
        return NULL;
    }
    Total *total = ARENA_NEW(arena, Total);
    *total = (Total){run, arena, {least, step, steps}, .effort = LIMIT_TOTAL_STEPS};
    set_powers(total, round, (unsigned long)rounds);
    mpz_mul_si(mpq_numref(least), mpq_numref(least), rounds);
    mpq_canonicalize(least);
    mpz_mul_si(steps, &total->from[FROM_BOTTOM].exponents[round->count - 1], rounds);
    return total;
}

void total_set_effort(Total *total, double steps) {
    total->effort = steps;
}

TotalRange total_range(const Total *total) {
    return total->range;
}

// The steps to count up to `reach` and reduce so many fractions. Infinite past another limit.
static double exact_steps(const PolynomialPower *power, mpz_srcptr reach, size_t fractions) {
    double limbs = power_limbs(power);
    if (power->n == 1 || limbs * GMP_NUMB_BITS * log10(2) > LIMIT_TOTAL_DIGITS) {
        return power->n == 1 ? 0 : INFINITY;
    }
    PolynomialCost cost = power_cost(power, reach);
    double reducing = 80 * (double)fractions * pow(limbs, 1.5);
    return run_has_memory(power->run, cost.bytes) ? cost.steps + reducing : INFINITY;
}

// Chooses the end to ask from, and says whether the answer can be exact. One question may take a
// third of the work that the time limit still allows, since a report asks several.
static bool choose_end(const Total *total, const mpz_srcptr reach[END_COUNT], size_t fractions,
                       int *end) {
    double from_bottom = exact_steps(&total->from[FROM_BOTTOM], reach[FROM_BOTTOM], fractions);
    double from_top = exact_steps(&total->from[FROM_TOP], reach[FROM_TOP], fractions);
    double left = fmax(0, run_step_limit(total->run) - (double)total->run->steps);
    bool exact = fmin(from_bottom, from_top) <= fmin(total->effort, left / 3);
    bool top = exact ? from_top < from_bottom : mpz_cmp(reach[FROM_TOP], reach[FROM_BOTTOM]) < 0;
    *end = top ? FROM_TOP : FROM_BOTTOM;
    return exact;
}

static Bounds exactly(Arena *arena, mpz_srcptr integer) {
    mpq_ptr value = arena_rational(arena);
    mpq_set_z(value, integer);
    return (Bounds){value, value};
}

static Bounds certain_if(Arena *arena, bool holds) {
    mpq_ptr value = arena_rational(arena);
    mpq_set_ui(value, holds, 1);
    return (Bounds){value, value};
}

// a - b, which is known not to be negative.
static Bounds excess(Arena *arena, Bounds a, Bounds b) {
    mpq_ptr high = arena_rational(arena);
    mpq_sub(high, a.high, b.low);
    if (bounds_are_exact(a) && bounds_are_exact(b)) {
        return (Bounds){high, high};
    }
    mpq_ptr low = arena_rational(arena);
    if (mpq_cmp(a.low, b.high) > 0) {
        mpq_sub(low, a.low, b.high);
    }
    return (Bounds){low, high};
}

// Turns figures from the top into figures from the bottom: whole - each, in the reverse order.
static void turn_over(Arena *arena, Bounds whole, Bounds *bounds, size_t count) {
    for (size_t i = 0; i < count - i; i++) {
        Bounds first = bounds[i];
        bounds[i] = excess(arena, whole, bounds[count - 1 - i]);
        bounds[count - 1 - i] = excess(arena, whole, first);
    }
}

// Adds up the terms of P^n in ascending order, as far as each question needs.
typedef struct {
    const PolynomialPower *power;
    double started;
    Arena arena;
    PowerIterator *iterator;
    const PowerTerm *next; // the first term that is not in `sum`, or NULL
    mpz_ptr sum, whole;
    uint64_t added;
} RunningSum;

static void sum_begin(RunningSum *running, PolynomialPower *power, mpz_srcptr reach) {
    *running = (RunningSum){.power = power, .started = run_seconds(power->run)};
    running->iterator = power_iterate(power, &running->arena, reach);
    running->next = power_next(running->iterator);
    running->sum = arena_integer(&running->arena);
    running->whole = arena_integer(&running->arena);
    mpz_pow_ui(running->whole, power->sum, power->n);
}

static void sum_next(RunningSum *running) {
    mpz_add(running->sum, running->sum, running->next->coefficient);
    running->next = power_next(running->iterator);
    running->added++;
}

static void sum_end(RunningSum *running) {
    Run *run = running->power->run;
    const char *method =
        running->power->packed != NULL ? "power by Kronecker substitution" : "power by recurrence";
    run_note_cost(
        run, (Statistic){"rounds", method, running->added, run_seconds(run) - running->started});
    arena_free(&running->arena);
    run->done = -1;
}

static void count_at_most(PolynomialPower *power, mpz_srcptr cuts, size_t count, Bounds *chances) {
    RunningSum running;
    sum_begin(&running, power, &cuts[count - 1]);
    for (size_t i = 0; i < count && !power->run->stopped; i++) {
        while (running.next != NULL && mpz_cmp(running.next->exponent, &cuts[i]) <= 0) {
            sum_next(&running);
        }
        mpq_ptr chance = arena_rational(power->arena);
        ratio_get((Ratio){running.sum, running.whole}, chance);
        chances[i] = (Bounds){chance, chance};
    }
    sum_end(&running);
}

// The chance that K is at most each cut, for cuts that have indexes on both sides.
static bool find_at_most(Total *total, mpz_srcptr cuts, size_t count, Bounds *chances) {
    mpz_ptr cuts_from_top = arena_integers(total->arena, count);
    for (size_t i = 0; i < count; i++) {
        mpz_sub(&cuts_from_top[i], total->range.steps, &cuts[count - 1 - i]);
        mpz_sub_ui(&cuts_from_top[i], &cuts_from_top[i], 1);
    }
    const mpz_srcptr reach[END_COUNT] = {&cuts[count - 1], &cuts_from_top[count - 1]};
    int end = FROM_BOTTOM;
    bool exact = choose_end(total, reach, count + 1, &end);
    cuts = end == FROM_TOP ? cuts_from_top : cuts;
    if (exact) {
        count_at_most(&total->from[end], cuts, count, chances);
    } else {
        const Spectrum *spectrum = spectrum_new(&total->from[end], reach[end], WAVES_FOR_CHANCES);
        for (size_t i = 0; i < count && !total->run->stopped; i++) {
            chances[i] = spectrum_at_most(spectrum, total->arena, &cuts[i]);
        }
    }
    if (end == FROM_TOP && !total->run->stopped) {
        turn_over(total->arena, certain_if(total->arena, true), chances, count);
    }
    return !total->run->stopped;
}

bool total_stretches(Total *total, mpz_srcptr cuts, size_t count, Bounds *chances) {
    Arena *arena = total->arena;
    size_t first = 0;
    size_t end = count;
    chances[count] = certain_if(arena, true);
    while (first < end && mpz_sgn(&cuts[first]) < 0) {
        chances[first++] = certain_if(arena, false);
    }
    while (first < end && mpz_cmp(&cuts[end - 1], total->range.steps) >= 0) {
        chances[--end] = chances[count];
    }
    if (first < end && !find_at_most(total, &cuts[first], end - first, &chances[first])) {
        return false;
    }
    for (size_t i = count; i > 0; i--) {
        bool empty = i < count && mpz_cmp(&cuts[i], &cuts[i - 1]) == 0;
        chances[i] = empty ? certain_if(arena, false) : excess(arena, chances[i], chances[i - 1]);
    }
    return true;
}

bool total_standing(Total *total, TotalStanding *standing) {
    mpq_ptr even = arena_rational(total->arena);
    mpq_div(even, total->range.least, total->range.step);
    mpq_neg(even, even);
    mpz_ptr cuts = arena_integers(total->arena, 2);
    mpz_cdiv_q(&cuts[0], mpq_numref(even), mpq_denref(even));
    mpz_sub_ui(&cuts[0], &cuts[0], 1);
    mpz_fdiv_q(&cuts[1], mpq_numref(even), mpq_denref(even));
    Bounds chances[3];
    if (!total_stretches(total, cuts, 2, chances)) {
        return false;
    }
    *standing = (TotalStanding){chances[0], chances[1], chances[2]};
    return true;
}

static mpq_srcptr amount_at(const Total *total, mpq_srcptr index) {
    mpq_ptr amount = arena_rational(total->arena);
    mpq_mul(amount, index, total->range.step);
    mpq_add(amount, amount, total->range.least);
    return amount;
}

// The least K at which the sum reaches each point's share of the whole, or with `strict` passes it.
static void count_points(PolynomialPower *power, mpz_srcptr reach, bool strict, Bounds *points) {
    RunningSum running;
    sum_begin(&running, power, reach);
    mpz_ptr needed = arena_integer(&running.arena);
    mpz_ptr index = arena_integer(&running.arena);
    for (size_t i = 0; i < POINT_COUNT; i++) {
        mpz_mul_ui(needed, running.whole, POINT_PERCENTS[i]);
        mpz_add_ui(needed, needed, strict);
        mpz_cdiv_q_ui(needed, needed, 100);
        while (running.next != NULL && mpz_cmp(running.sum, needed) < 0) {
            mpz_set(index, running.next->exponent);
            sum_next(&running);
        }
        points[i] = exactly(power->arena, index);
    }
    sum_end(&running);
}

static mpz_srcptr largest_within(const PolynomialPower *power, mpz_srcptr reach) {
    return &power->exponents[power_base_within(power, reach) - 1];
}

// A jackpot within reach widens the bounds on every point. So when a point proves to lie below it,
// and the results that are left are less than half its size, the point is found again without it.
static void bound_points(const PolynomialPower *power, mpz_srcptr reach, Bounds *points) {
    const Spectrum *spectrum = spectrum_new(power, reach, WAVES_FOR_POINTS);
    mpz_ptr half = arena_integer(power->arena);
    for (size_t i = 0; i < POINT_COUNT && !power->run->stopped; i++) {
        Bounds *point = &points[i];
        *point = spectrum_point(spectrum, POINT_PERCENTS[i]);
        mpz_fdiv_q_2exp(half, largest_within(power, reach), 1);
        while (!bounds_are_exact(*point) &&
               mpz_cmp(largest_within(power, mpq_numref(point->high)), half) < 0) {
            mpz_fdiv_q_2exp(half, largest_within(power, mpq_numref(point->high)), 1);
            const Spectrum *without =
                spectrum_new(power, mpq_numref(point->high), WAVES_FOR_POINTS);
            if (without == NULL) {
                return;
            }
            Bounds closer = spectrum_point(without, POINT_PERCENTS[i]);
            *point = (Bounds){mpq_cmp(closer.low, point->low) > 0 ? closer.low : point->low,
                              closer.high};
        }
    }
}

bool total_points(Total *total, Bounds points[POINT_COUNT]) {
    const mpz_srcptr reach[END_COUNT] = {spectrum_likely_reach(&total->from[FROM_BOTTOM]),
                                         spectrum_likely_reach(&total->from[FROM_TOP])};
    int end = FROM_BOTTOM;
    if (choose_end(total, reach, 0, &end)) {
        count_points(&total->from[end], reach[end], end == FROM_TOP, points);
    } else {
        bound_points(&total->from[end], reach[end], points);
    }
    if (total->run->stopped) {
        return false;
    }
    if (end == FROM_TOP) {
        turn_over(total->arena, exactly(total->arena, total->range.steps), points, POINT_COUNT);
    }
    for (size_t i = 0; i < POINT_COUNT; i++) {
        points[i] = (Bounds){amount_at(total, points[i].low), amount_at(total, points[i].high)};
    }
    return true;
}
