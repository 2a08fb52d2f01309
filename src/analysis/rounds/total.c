// Puts the results of a round on a ladder of equal steps, and chooses a method for each question.
// The ladder can be climbed from either end, and a question is asked from the end that costs less:
// a lottery's buyer and its seller both break even a long way from the jackpots.
#include "analysis/rounds/total_methods.h"

#include <math.h>

enum { FROM_BOTTOM, FROM_TOP, END_COUNT };
enum { WAVES_FOR_CHANCES = 200000, WAVES_FOR_POINTS = 20000 };

struct Total {
    Run *run;
    Arena *arena;
    Ladder ladder;
    Power from[END_COUNT];
    double effort;
};

size_t polynomial_terms_within(const Polynomial *polynomial, mpz_srcptr reach) {
    size_t count = polynomial->count;
    while (count > 1 && mpz_cmp(&polynomial->exponents[count - 1], reach) > 0) {
        count--;
    }
    return count;
}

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

static Polynomial polynomial_of(Arena *arena, const Distribution *round, Ladder one_round) {
    mpz_ptr exponents = arena_integers(arena, round->count);
    mpz_ptr weights = arena_integers(arena, round->count);
    mpz_ptr total = arena_integer(arena);
    mpz_ptr common = arena_integer(arena);
    mpq_ptr rung = arena_rational(arena);
    for (size_t i = 0; i < round->count; i++) {
        mpz_gcd(common, common, round->outcomes[i].weight);
    }
    for (size_t i = 0; i < round->count; i++) {
        value_get_number(round->outcomes[i].values[0], rung);
        mpq_sub(rung, rung, one_round.least);
        mpq_div(rung, rung, one_round.step);
        mpz_set(&exponents[i], mpq_numref(rung));
        mpz_divexact(&weights[i], round->outcomes[i].weight, common);
    }
    mpz_divexact(total, round->total, common);
    return (Polynomial){round->count, exponents, weights, total, NULL};
}

static Polynomial reversed(Arena *arena, Polynomial polynomial) {
    size_t last = polynomial.count - 1;
    mpz_ptr exponents = arena_integers(arena, polynomial.count);
    mpz_ptr weights = ARENA_ARRAY(arena, __mpz_struct, polynomial.count);
    for (size_t i = 0; i <= last; i++) {
        mpz_sub(&exponents[i], &polynomial.exponents[last], &polynomial.exponents[last - i]);
        weights[i] = polynomial.weights[last - i]; // shares the limbs, which are only read
    }
    polynomial.exponents = exponents;
    polynomial.weights = weights;
    return polynomial;
}

Total *total_new(Run *run, Arena *arena, const Distribution *round, int64_t rounds) {
    mpq_ptr least = arena_rational(arena);
    mpq_ptr step = arena_rational(arena);
    value_get_number(round->outcomes[0].values[0], least);
    if (!run_reserve(run, NOWHERE, (double)(round->count * mpz_sizeinbase(round->total, 2)) / 8) ||
        !find_step(run, round, least, step)) {
        return NULL;
    }
    Polynomial polynomial = polynomial_of(arena, round, (Ladder){least, step, NULL});
    mpq_ptr count = arena_rational(arena);
    value_get_number(value_integer(rounds), count);
    polynomial.rounds = mpq_numref(count);
    mpq_mul(least, least, count);
    mpz_ptr steps = arena_integer(arena);
    mpz_mul(steps, polynomial.rounds, &polynomial.exponents[polynomial.count - 1]);

    Total *total = ARENA_NEW(arena, Total);
    *total =
        (Total){run,
                arena,
                {least, step, steps},
                {{polynomial, run, arena, NULL}, {reversed(arena, polynomial), run, arena, NULL}},
                LIMIT_TOTAL_SECONDS};
    return total;
}

void total_set_effort(Total *total, double seconds) {
    total->effort = seconds;
}

Ladder total_ladder(const Total *total) {
    return total->ladder;
}

typedef struct {
    int end;
    bool exact;
} Plan;

static Plan choose_plan(const Total *total, const mpz_srcptr reach[END_COUNT], size_t fractions) {
    double from_bottom = power_cost(&total->from[FROM_BOTTOM], reach[FROM_BOTTOM], fractions);
    double from_top = power_cost(&total->from[FROM_TOP], reach[FROM_TOP], fractions);
    double seconds = fmin(total->effort, (total->run->max_seconds - run_seconds(total->run)) / 3);
    bool one_round = mpz_cmp_ui(total->from[FROM_BOTTOM].polynomial.rounds, 1) == 0;
    if (one_round || fmin(from_bottom, from_top) <= seconds * 1e9) {
        return (Plan){from_top < from_bottom ? FROM_TOP : FROM_BOTTOM, true};
    }
    return (Plan){mpz_cmp(reach[FROM_TOP], reach[FROM_BOTTOM]) < 0 ? FROM_TOP : FROM_BOTTOM, false};
}

static Bounds exactly(Arena *arena, mpz_srcptr integer) {
    mpq_ptr value = arena_rational(arena);
    mpq_set_z(value, integer);
    return (Bounds){value, value};
}

static Bounds certainly(Arena *arena, bool holds) {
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

// Turns what was found from the top into what is so from the bottom.
static void turn_over(Arena *arena, Bounds whole, Bounds *bounds, size_t count) {
    for (size_t i = 0; i < count - i; i++) {
        Bounds first = bounds[i];
        bounds[i] = excess(arena, whole, bounds[count - 1 - i]);
        bounds[count - 1 - i] = excess(arena, whole, first);
    }
}

// The chance that k is at most each cut, for cuts with a part of the ladder on both sides.
static bool find_at_most(Total *total, mpz_srcptr cuts, size_t count, Bounds *chances) {
    mpz_ptr cuts_from_top = arena_integers(total->arena, count);
    for (size_t i = 0; i < count; i++) {
        mpz_sub(&cuts_from_top[i], total->ladder.steps, &cuts[count - 1 - i]);
        mpz_sub_ui(&cuts_from_top[i], &cuts_from_top[i], 1);
    }
    const mpz_srcptr reach[END_COUNT] = {&cuts[count - 1], &cuts_from_top[count - 1]};
    Plan plan = choose_plan(total, reach, count + 1);
    Power *power = &total->from[plan.end];
    cuts = plan.end == FROM_TOP ? cuts_from_top : cuts;
    if (!plan.exact) {
        const Spectrum *spectrum = spectrum_new(total->run, total->arena, &power->polynomial,
                                                reach[plan.end], WAVES_FOR_CHANCES);
        if (spectrum == NULL) {
            return false;
        }
        for (size_t i = 0; i < count; i++) {
            chances[i] = spectrum_at_most(spectrum, total->arena, &cuts[i]);
        }
    } else if (!power_at_most(power, cuts, count, chances)) {
        return false;
    }
    if (plan.end == FROM_TOP) {
        turn_over(total->arena, certainly(total->arena, true), chances, count);
    }
    return true;
}

bool total_stretches(Total *total, mpz_srcptr cuts, size_t count, Bounds *chances) {
    Arena *arena = total->arena;
    size_t first = 0;
    size_t end = count;
    chances[count] = certainly(arena, true);
    while (first < end && mpz_sgn(&cuts[first]) < 0) {
        chances[first++] = certainly(arena, false);
    }
    while (first < end && mpz_cmp(&cuts[end - 1], total->ladder.steps) >= 0) {
        chances[--end] = chances[count];
    }
    if (first < end && !find_at_most(total, &cuts[first], end - first, &chances[first])) {
        return false;
    }
    for (size_t i = count; i > 0; i--) {
        bool empty = i < count && mpz_cmp(&cuts[i], &cuts[i - 1]) == 0;
        chances[i] = empty ? certainly(arena, false) : excess(arena, chances[i], chances[i - 1]);
    }
    return true;
}

bool total_standing(Total *total, Standing *standing) {
    mpq_ptr even = arena_rational(total->arena);
    mpq_div(even, total->ladder.least, total->ladder.step);
    mpq_neg(even, even);
    mpz_ptr cuts = arena_integers(total->arena, 2);
    mpz_cdiv_q(&cuts[0], mpq_numref(even), mpq_denref(even));
    mpz_sub_ui(&cuts[0], &cuts[0], 1);
    mpz_fdiv_q(&cuts[1], mpq_numref(even), mpq_denref(even));
    Bounds chances[3];
    if (!total_stretches(total, cuts, 2, chances)) {
        return false;
    }
    *standing = (Standing){chances[0], chances[1], chances[2]};
    return true;
}

static mpq_srcptr amount_at(const Total *total, mpq_srcptr rung) {
    mpq_ptr amount = arena_rational(total->arena);
    mpq_mul(amount, rung, total->ladder.step);
    mpq_add(amount, amount, total->ladder.least);
    return amount;
}

// A jackpot blurs the bounds on every point. A point that lies below it is found again without it.
static bool sharpen_point(Total *total, const Polynomial *polynomial, mpz_srcptr reach,
                          size_t which, Bounds *point) {
    mpz_ptr half = arena_integer(total->arena);
    while (!bounds_are_exact(*point)) {
        mpz_fdiv_q_2exp(half,
                        &polynomial->exponents[polynomial_terms_within(polynomial, reach) - 1], 1);
        reach = mpq_numref(point->high);
        if (mpz_cmp(&polynomial->exponents[polynomial_terms_within(polynomial, reach) - 1], half) >=
            0) {
            break;
        }
        const Spectrum *spectrum =
            spectrum_new(total->run, total->arena, polynomial, reach, WAVES_FOR_POINTS);
        if (spectrum == NULL || !run_poll(total->run)) {
            return false;
        }
        Bounds closer = spectrum_point(spectrum, total->arena, POINT_TWENTIETHS[which]);
        *point =
            (Bounds){mpq_cmp(closer.low, point->low) > 0 ? closer.low : point->low, closer.high};
    }
    return true;
}

bool total_points(Total *total, Bounds points[POINT_COUNT]) {
    Arena *arena = total->arena;
    const mpz_srcptr reach[END_COUNT] = {
        polynomial_likely_reach(arena, &total->from[FROM_BOTTOM].polynomial),
        polynomial_likely_reach(arena, &total->from[FROM_TOP].polynomial)};
    Plan plan = choose_plan(total, reach, 0);
    Power *power = &total->from[plan.end];
    if (!plan.exact) {
        const Spectrum *spectrum =
            spectrum_new(total->run, arena, &power->polynomial, reach[plan.end], WAVES_FOR_POINTS);
        for (size_t i = 0; i < POINT_COUNT; i++) {
            if (spectrum == NULL || !run_poll(total->run)) {
                return false;
            }
            points[i] = spectrum_point(spectrum, arena, POINT_TWENTIETHS[i]);
            if (!sharpen_point(total, &power->polynomial, reach[plan.end], i, &points[i])) {
                return false;
            }
        }
    } else if (!power_points(power, reach[plan.end], plan.end == FROM_TOP, points)) {
        return false;
    }
    if (plan.end == FROM_TOP) {
        turn_over(arena, exactly(arena, total->ladder.steps), points, POINT_COUNT);
    }
    for (size_t i = 0; i < POINT_COUNT; i++) {
        points[i] = (Bounds){amount_at(total, points[i].low), amount_at(total, points[i].high)};
    }
    return true;
}
