// Proven bounds on the chance that K is at most a cut, for any number of rounds.
//
// Bernstein's inequality confines K to a window, but for a negligible chance. Wrap the window into
// a circle: the chance of an arc is then a finite sum of waves, whose amplitudes are one round's
// characteristic function to the power of the rounds. Nearly all are negligible, and a bound on
// the function's slope lets whole stretches be skipped. If too many remain, the sum stops early,
// and Vaaler's polynomials enclose the arc from inside and outside. Every error, rounding
// included, is added to the bounds. Nothing assumes that the total is anywhere near normal.
#include "analysis/rounds/total_methods.h"

#include "math/number.h"

#include <float.h>
#include <math.h>

enum { MOST_EVALUATED_TERMS = 30000000, STEPS_PER_TERM = 40, MOST_HALVINGS = 100 };

static const double NEGLIGIBLE_CHANCE = 1e-14;
static const double NEGLIGIBLE_AMPLITUDE = 1e-16;
static const double SMALLEST_BOUND = 1e-300;
static const double MARGIN = 1e-9; // relative, for the rounding in a short formula
static const double TURN = 2 * M_PI;

// A round, given that it ends in one of the terms from `first` to `last`.
typedef struct {
    const Polynomial *polynomial;
    size_t first, last;
    mpz_ptr weight, moment; // the sums of the weights, and of weight * exponent
    mpz_ptr unit;           // of the distances below: the exponents' span, or 1
    double rounds;
    double *chances, *offsets; // of each term; offsets are from the mean
    double variance, mean_distance;
} Body;

typedef struct {
    double frequency, amplitude, phase;
    double weight; // in the sum for an arc
} Wave;

struct Spectrum {
    Body body;
    mpz_srcptr reach;
    Bounds in_body;        // the chance that every round is in the body
    double rare_chance;    // at least that of a round within reach but outside the body
    mpz_ptr start, length; // of the window
    ARRAY_OF(Wave) waves;
    double cut_off; // the first frequency not looked at, or 0 if all were
    double error;
};

// Leaves out the terms at one end that turn up, in all the rounds, with at most this chance.
static double trim(Body *body, bool at_top, double chance) {
    const Polynomial *polynomial = body->polynomial;
    double trimmed = 0;
    while (body->first < body->last) {
        mpz_srcptr weight = &polynomial->weights[at_top ? body->last : body->first];
        double more = body->rounds * fmax(approximate_ratio(weight, polynomial->total), DBL_MIN);
        if (trimmed + more > chance) {
            break;
        }
        trimmed += more;
        body->last -= at_top;
        body->first += !at_top;
    }
    return trimmed * (1 + MARGIN);
}

static Body body_up_to(const Polynomial *polynomial, size_t count) {
    return (Body){
        .polynomial = polynomial, .last = count - 1, .rounds = mpz_get_d(polynomial->rounds)};
}

static void measure(Arena *arena, Body *body) {
    mpz_srcptr exponents = body->polynomial->exponents;
    mpz_srcptr weights = body->polynomial->weights;
    body->weight = arena_integer(arena);
    body->moment = arena_integer(arena);
    body->unit = arena_integer(arena);
    for (size_t i = body->first; i <= body->last; i++) {
        mpz_add(body->weight, body->weight, &weights[i]);
        mpz_addmul(body->moment, &weights[i], &exponents[i]);
    }
    mpz_sub(body->unit, &exponents[body->last], &exponents[body->first]);
    mpz_add_ui(body->unit, body->unit, body->first == body->last);

    body->chances = ARENA_ARRAY(arena, double, body->last + 1);
    body->offsets = ARENA_ARRAY(arena, double, body->last + 1);
    mpz_ptr offset = arena_integer(arena);
    mpz_ptr scale = arena_integer(arena);
    mpz_mul(scale, body->weight, body->unit);
    for (size_t i = body->first; i <= body->last; i++) {
        mpz_mul(offset, &exponents[i], body->weight);
        mpz_sub(offset, offset, body->moment);
        body->chances[i] = approximate_ratio(&weights[i], body->weight);
        body->offsets[i] = approximate_ratio(offset, scale);
        body->variance += body->chances[i] * body->offsets[i] * body->offsets[i];
        body->mean_distance += body->chances[i] * fabs(body->offsets[i]);
    }
    body->variance = body->variance * (1 + MARGIN) + SMALLEST_BOUND;
    body->mean_distance = body->mean_distance * (1 + MARGIN) + SMALLEST_BOUND;
}

static double longest_offset(const Body *body, bool upwards) {
    return fabs(body->offsets[upwards ? body->last : body->first]);
}

// By Bernstein's inequality, at least the chance that K is this far from its mean, or further.
static double tail_chance(const Body *body, double distance) {
    double spread =
        body->rounds * body->variance + longest_offset(body, distance > 0) * fabs(distance) / 3;
    return exp(-distance * distance / (2 * spread) * (1 - MARGIN)) + SMALLEST_BOUND;
}

// The same the other way round: a value that K passes with at most this chance.
static mpz_ptr tail_start(Arena *arena, const Body *body, bool upwards, double chance) {
    double surprise = -log(chance);
    double lead = longest_offset(body, upwards) * surprise / 3;
    double distance = lead + sqrt(lead * lead + 2 * surprise * body->rounds * body->variance);
    mpq_ptr reach = arena_rational(arena);
    mpq_set_d(reach, (upwards ? distance : -distance) * (1 + MARGIN));
    mpz_ptr start = arena_integer(arena);
    mpz_mul(start, mpq_numref(reach), body->unit);
    mpz_fdiv_q(start, start, mpq_denref(reach));
    mpz_ptr other = arena_integer(arena);
    mpz_mul(other, body->moment, body->polynomial->rounds);
    mpz_fdiv_q(other, other, body->weight);
    mpz_add(start, start, other);
    mpz_add_ui(start, start, upwards ? 2 : 0);

    mpz_mul(other, &body->polynomial->exponents[upwards ? body->last : body->first],
            body->polynomial->rounds);
    return (mpz_cmp(start, other) > 0) == upwards ? other : start;
}

mpz_srcptr polynomial_likely_reach(Arena *arena, const Polynomial *polynomial) {
    const double unlikely = 0.024; // twice this is under 5%
    Body body = body_up_to(polynomial, polynomial->count);
    trim(&body, true, unlikely);
    measure(arena, &body);
    return tail_start(arena, &body, true, unlikely);
}

// How far point + halves / 2 lies above the mean of K, in multiples of `unit`.
static double above_mean(const Body *body, mpz_srcptr point, int halves, mpz_srcptr unit) {
    mpz_t distance;
    mpz_t scale;
    mpz_init_set_si(distance, halves);
    mpz_init(scale);
    mpz_addmul_ui(distance, point, 2);
    mpz_mul(distance, distance, body->weight);
    mpz_mul(scale, body->moment, body->polynomial->rounds);
    mpz_submul_ui(distance, scale, 2);
    mpz_mul(scale, body->weight, unit);
    double ratio = approximate_ratio(distance, scale) / 2;
    mpz_clears(distance, scale, NULL);
    return ratio;
}

static mpq_ptr rational_of(Arena *arena, double value) {
    mpq_ptr rational = arena_rational(arena);
    mpq_set_d(rational, value);
    return rational;
}

// 1 - value, with nothing lost when the value is tiny.
static mpq_ptr all_but(Arena *arena, double value) {
    mpq_ptr rest = rational_of(arena, value);
    mpz_sub(mpq_numref(rest), mpq_denref(rest), mpq_numref(rest));
    return rest;
}

static Bounds chance_of_staying_in(Arena *arena, const Body *body) {
    mpz_srcptr total = body->polynomial->total;
    mpz_ptr outside = arena_integer(arena);
    mpz_sub(outside, total, body->weight);
    double leaving = approximate_ratio(outside, total);
    double logarithm = body->rounds * (leaving < 0.5 ? log1p(-leaving)
                                                     : log(approximate_ratio(body->weight, total)));
    double least = logarithm * (1 + 64 * DBL_EPSILON);
    double most = logarithm * (1 - 64 * DBL_EPSILON);
    if (logarithm < -0.5) {
        return (Bounds){rational_of(arena, least < log(SMALLEST_BOUND) ? 0 : exp(least)),
                        rational_of(arena, fmax(exp(most), SMALLEST_BOUND))};
    }
    return (Bounds){all_but(arena, -expm1(least) + SMALLEST_BOUND),
                    all_but(arena, -expm1(most) < SMALLEST_BOUND ? 0 : -expm1(most))};
}

// One round's characteristic function, about its mean.
typedef struct {
    double log_size, angle;
    double error; // of the complex number
} Characteristic;

static Characteristic characteristic(const Body *body, double angle_per_unit) {
    long double below_one = 0; // the real part is kept as its distance from 1, which may be tiny
    long double imaginary = 0;
    for (size_t i = body->first; i <= body->last; i++) {
        double half = angle_per_unit * body->offsets[i] / 2;
        double sine = sin(half);
        below_one += 2 * body->chances[i] * sine * sine;
        imaginary += 2 * body->chances[i] * sine * cos(half);
    }
    double x = (double)below_one;
    double y = (double)imaginary;
    double precision = 16 * DBL_EPSILON + (double)(body->last + 1) * (double)LDBL_EPSILON;
    return (Characteristic){x < 0.25 ? log1p(x * x - 2 * x + y * y) / 2 : log(hypot(1 - x, y)),
                            atan2(y, 1 - x), 4 * precision * angle_per_unit * body->mean_distance};
}

// How far on, in angle per unit, the function's size is sure to stay below the threshold. The size
// changes no faster than the mean distance, and sqrt(1 - size^2) than the standard deviation.
static double clear_angle(const Body *body, double log_size, double log_threshold) {
    double by_size = (expm1(log_threshold) - expm1(log_size)) / body->mean_distance;
    double by_root =
        (sqrt(-expm1(2 * log_size)) - sqrt(-expm1(2 * log_threshold))) / sqrt(body->variance);
    return fmax(by_size, by_root) * 0.999;
}

static bool find_waves(Run *run, Arena *arena, Spectrum *spectrum, size_t most_waves) {
    const Body *body = &spectrum->body;
    size_t terms = body->last - body->first + 1;
    double fundamental = TURN * approximate_ratio(body->unit, spectrum->length);
    double highest = mpz_sizeinbase(spectrum->length, 2) > DBL_MANT_DIG - 1
                         ? INFINITY
                         : floor(mpz_get_d(spectrum->length) / 2);
    double log_threshold = log(NEGLIGIBLE_AMPLITUDE) / body->rounds;
    double frequency = 1;
    for (size_t tried = 0; frequency <= highest; tried++) {
        if (spectrum->waves.count == most_waves || tried > 20 * most_waves ||
            tried * terms > MOST_EVALUATED_TERMS || frequency > 1 / DBL_EPSILON) {
            spectrum->cut_off = frequency;
            break;
        }
        if (!run_spend(run, terms * STEPS_PER_TERM)) {
            return false;
        }
        Characteristic one = characteristic(body, frequency * fundamental);
        double log_most = one.log_size < -1 ? log(exp(one.log_size) + one.error)
                                            : log1p(expm1(one.log_size) + one.error);
        if (log_most < log_threshold) {
            frequency += floor(clear_angle(body, log_most, log_threshold) / fundamental) + 1;
            continue;
        }
        double error = body->rounds * one.error * exp((body->rounds - 1) * fmin(log_most, 1));
        spectrum->error += 3 * fmin(error, 2) / frequency + 64 * DBL_EPSILON;
        ARRAY_PUSH(arena, &spectrum->waves,
                   (Wave){frequency, exp(body->rounds * fmin(one.log_size, 0)),
                          body->rounds * one.angle, 0});
        frequency++;
    }
    return true;
}

static void weigh_waves(Spectrum *spectrum) {
    for (size_t i = 0; i < spectrum->waves.count; i++) {
        Wave *wave = &spectrum->waves.items[i];
        if (spectrum->cut_off == 0) {
            double length = mpz_get_d(spectrum->length);
            wave->weight = 1 / (length * sin(M_PI * wave->frequency / length));
        } else {
            double share = wave->frequency / spectrum->cut_off;
            double damping = M_PI * share * (1 - share) / tan(M_PI * share) + share;
            wave->weight = damping / (M_PI * wave->frequency);
        }
    }
}

const Spectrum *spectrum_new(Run *run, Arena *arena, const Polynomial *polynomial, mpz_srcptr reach,
                             size_t most_waves) {
    double started = run_seconds(run);
    Spectrum *spectrum = ARENA_NEW(arena, Spectrum);
    Body *body = &spectrum->body;
    // One round past the reach puts K past it, so such terms need no place in the window.
    *body = body_up_to(polynomial, polynomial_terms_within(polynomial, reach));
    spectrum->reach = reach;
    spectrum->rare_chance = trim(body, true, NEGLIGIBLE_CHANCE);
    spectrum->rare_chance += trim(body, false, NEGLIGIBLE_CHANCE);
    measure(arena, body);
    spectrum->in_body = chance_of_staying_in(arena, body);

    spectrum->start = tail_start(arena, body, false, NEGLIGIBLE_CHANCE);
    spectrum->length = tail_start(arena, body, true, NEGLIGIBLE_CHANCE);
    mpz_sub(spectrum->length, spectrum->length, spectrum->start);
    mpz_add_ui(spectrum->length, spectrum->length, 1);
    mpz_setbit(spectrum->length, 0); // odd, so that the waves come in pairs
    // The two tails, and the skipped waves, whose weights add up to less than 100.
    spectrum->error = 2 * NEGLIGIBLE_CHANCE + 100 * NEGLIGIBLE_AMPLITUDE + 64 * DBL_EPSILON;
    if (!find_waves(run, arena, spectrum, most_waves)) {
        return NULL;
    }
    weigh_waves(spectrum);
    run_note_cost(run, (Statistic){"rounds", "bounds by Fourier series", spectrum->waves.count,
                                   run_seconds(run) - started});
    return spectrum;
}

typedef struct {
    double value, error;
} Estimate;

// What one end of an arc adds to its chance; `place` is in turns of the circle.
static Estimate arc_end(const Spectrum *spectrum, double place) {
    double value = place;
    double nearby = 1; // Fejér's kernel: it weighs the chance of being too near the end to tell
    for (size_t i = 0; i < spectrum->waves.count; i++) {
        const Wave *wave = &spectrum->waves.items[i];
        double angle = wave->phase - TURN * wave->frequency * place;
        value -= wave->weight * wave->amplitude * sin(angle);
        nearby += 2 * (spectrum->cut_off - wave->frequency) * wave->amplitude * cos(angle);
    }
    if (spectrum->cut_off == 0) {
        return (Estimate){value, 0};
    }
    nearby = 1 + (nearby - 1) / spectrum->cut_off;
    return (Estimate){value, fabs(nearby) / (2 * spectrum->cut_off)};
}

// The chance that K is at most the cut, given that every round is in the body.
static Bounds body_at_most(const Spectrum *spectrum, Arena *arena, mpz_srcptr cut) {
    const Body *body = &spectrum->body;
    double from = above_mean(body, spectrum->start, -1, spectrum->length);
    double to = above_mean(body, cut, 1, spectrum->length);
    double low = 0;
    double high = 1;
    if (to > from && to < from + 1) {
        Estimate start = arc_end(spectrum, from);
        Estimate end = arc_end(spectrum, to);
        double error = spectrum->error + start.error + end.error;
        low = fmax(low, end.value - start.value - error);
        high = fmin(high, end.value - start.value + error);
    } else if (to <= from) {
        high = spectrum->error;
    } else {
        low = 1 - spectrum->error;
    }
    double distance = above_mean(body, cut, 1, body->unit);
    double tail = tail_chance(body, fmax(-1e100, fmin(distance, 1e100)));
    if (distance > 0 && tail < 1 - low) {
        return (Bounds){all_but(arena, tail), rational_of(arena, high)};
    }
    return (Bounds){rational_of(arena, low),
                    rational_of(arena, distance < 0 ? fmin(high, tail) : high)};
}

Bounds spectrum_at_most(const Spectrum *spectrum, Arena *arena, mpz_srcptr cut) {
    Bounds given_body = body_at_most(spectrum, arena, cut);
    mpq_ptr low = arena_rational(arena);
    mpq_ptr high = arena_rational(arena);
    mpq_mul(low, given_body.low, spectrum->in_body.low);
    mpq_mul(high, given_body.high, spectrum->in_body.high);
    mpq_add(high, high, rational_of(arena, spectrum->rare_chance));
    if (mpq_cmp_ui(high, 1, 1) > 0) {
        mpq_set_ui(high, 1, 1);
    }
    return (Bounds){low, high};
}

// By halving, the least cut that may reach the chance, or the least that is sure to pass it.
static mpq_srcptr find_cut(const Spectrum *spectrum, Arena *arena, unsigned twentieths, bool sure) {
    mpz_ptr short_of = arena_integer(arena);
    mpz_ptr enough = arena_integer(arena);
    mpz_ptr middle = arena_integer(arena);
    mpz_set_si(short_of, -1);
    mpz_set(enough, spectrum->reach);
    Arena scratch = {0};
    for (unsigned i = 0; i < MOST_HALVINGS; i++) {
        mpz_add(middle, short_of, enough);
        mpz_fdiv_q_2exp(middle, middle, 1);
        if (mpz_cmp(middle, short_of) == 0) {
            break;
        }
        Bounds chance = spectrum_at_most(spectrum, &scratch, middle);
        bool reached = sure ? mpq_cmp_ui(chance.low, twentieths, TWENTIETHS) > 0
                            : mpq_cmp_ui(chance.high, twentieths, TWENTIETHS) >= 0;
        mpz_set(reached ? enough : short_of, middle);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    mpz_add_ui(short_of, short_of, 1);
    mpq_ptr cut = arena_rational(arena);
    mpq_set_z(cut, sure ? enough : short_of);
    return cut;
}

Bounds spectrum_point(const Spectrum *spectrum, Arena *arena, unsigned twentieths) {
    return (Bounds){find_cut(spectrum, arena, twentieths, false),
                    find_cut(spectrum, arena, twentieths, true)};
}
