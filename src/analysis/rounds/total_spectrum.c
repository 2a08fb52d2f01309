// Bernstein's inequality confines K to a *window*, but for a negligible chance. Join the window's
// ends into a circle. The chance of an *arc* of it is then a finite Fourier series, whose terms we
// call *waves*. A wave's amplitude is one round's characteristic function, to the power of the
// rounds. For a million tosses of a coin the window is about 8,000 totals long, so it has 4,000
// waves, but all after the first 22 are smaller than 1e-16.
//
// A bound on the slope of the characteristic function lets long runs of negligible waves be
// skipped. If too many remain, the series is cut off, and Vaaler's polynomials enclose the arc from
// inside and outside. Every error, rounding included, is added to the bounds. Nothing assumes that
// the total is anywhere near normal.
//
// Results too rare to matter would only widen the window, so all this is done for the *body* of a
// round, which is the round without them. Their chance is added to the bounds at the end.
#include "analysis/rounds/total_spectrum.h"

#include "math/number.h"

#include <float.h>
#include <math.h>

enum { MOST_EVALUATED_TERMS = 30000000, STEPS_PER_TERM = 40, MOST_HALVINGS = 100 };

static const double NEGLIGIBLE_CHANCE = 1e-14;
static const double NEGLIGIBLE_AMPLITUDE = 1e-16;
static const double SMALLEST_BOUND = 1e-300;
static const double MARGIN = 1e-9; // relative, for the rounding in a short formula
static const double TURN = 2 * M_PI;

// A round, given that its result is one of the terms from `first` to `last`.
typedef struct {
    const PolynomialPower *power;
    size_t first, last;
    mpz_ptr weight, moment; // the sums of the weights, and of weight * exponent
    mpz_ptr unit;           // of the distances below: the exponents' span, or 1
    double rounds;
    double *chances, *offsets; // of each term; offsets are from the mean
    double variance, mean_distance;
} RoundBody;

typedef struct {
    double frequency, amplitude, phase;
    double weight; // in the sum for an arc
} Wave;

typedef struct {
    double value, error;
} ArcEnd;

struct Spectrum {
    RoundBody body;
    mpz_srcptr reach;
    Bounds in_body;        // the chance that every round is in the body
    double rare_chance;    // at least that of a round within reach but outside the body
    mpz_ptr start, length; // of the window
    ARRAY_OF(Wave) waves;
    double cut_off; // the first frequency not looked at, or 0 if all were
    double error;
    double start_place; // on the circle, in turns
    ArcEnd start_end;
};

// Leaves out terms at one end while the chance that any round has one stays within `chance`.
// Gives a bound on that chance.
static double trim(RoundBody *body, bool at_top, double chance) {
    const PolynomialPower *power = body->power;
    double trimmed = 0;
    while (body->first < body->last) {
        mpz_srcptr weight = &power->coefficients[at_top ? body->last : body->first];
        double more = body->rounds * fmax(approximate_ratio(weight, power->sum), DBL_MIN);
        if (trimmed + more > chance) {
            break;
        }
        trimmed += more;
        body->last -= at_top;
        body->first += !at_top;
    }
    return trimmed * (1 + MARGIN);
}

static RoundBody body_up_to(const PolynomialPower *power, size_t count) {
    return (RoundBody){.power = power, .last = count - 1, .rounds = (double)power->n};
}

static void measure(Arena *arena, RoundBody *body) {
    mpz_srcptr exponents = body->power->exponents;
    mpz_srcptr weights = body->power->coefficients;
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

static double longest_offset(const RoundBody *body, bool upwards) {
    return fabs(body->offsets[upwards ? body->last : body->first]);
}

// By Bernstein's inequality, at least the chance that K is this far from its mean, or further.
static double tail_chance(const RoundBody *body, double distance) {
    double spread =
        body->rounds * body->variance + longest_offset(body, distance > 0) * fabs(distance) / 3;
    return exp(-distance * distance / (2 * spread) * (1 - MARGIN)) + SMALLEST_BOUND;
}

// Solves that inequality for the distance, and gives a value that K passes with at most this
// chance.
static mpz_ptr tail_start(Arena *arena, const RoundBody *body, bool upwards, double chance) {
    double surprise = -log(chance);
    double lead = longest_offset(body, upwards) * surprise / 3;
    double distance = lead + sqrt(lead * lead + 2 * surprise * body->rounds * body->variance);
    mpq_ptr reach = arena_rational(arena);
    mpq_set_d(reach, (upwards ? distance : -distance) * (1 + MARGIN));
    mpz_ptr start = arena_integer(arena);
    mpz_mul(start, mpq_numref(reach), body->unit);
    mpz_fdiv_q(start, start, mpq_denref(reach));
    mpz_ptr other = arena_integer(arena);
    mpz_mul_ui(other, body->moment, body->power->n);
    mpz_fdiv_q(other, other, body->weight);
    mpz_add(start, start, other);
    mpz_add_ui(start, start, upwards ? 2 : 0);

    mpz_mul_ui(other, &body->power->exponents[upwards ? body->last : body->first], body->power->n);
    return (mpz_cmp(start, other) > 0) == upwards ? other : start;
}

mpz_srcptr spectrum_likely_reach(const PolynomialPower *power) {
    const double unlikely = 0.024; // twice this is under 5%
    RoundBody body = body_up_to(power, power->count);
    trim(&body, true, unlikely);
    measure(power->arena, &body);
    return tail_start(power->arena, &body, true, unlikely);
}

// How far point + halves / 2 lies above the mean of K, in multiples of `unit`.
static double above_mean(const RoundBody *body, mpz_srcptr point, int halves, mpz_srcptr unit) {
    mpz_t distance;
    mpz_t scale;
    mpz_init_set_si(distance, halves);
    mpz_init(scale);
    mpz_addmul_ui(distance, point, 2);
    mpz_mul(distance, distance, body->weight);
    mpz_mul_ui(scale, body->moment, body->power->n);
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

static Bounds chance_of_staying_in(Arena *arena, const RoundBody *body) {
    mpz_srcptr total = body->power->sum;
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
} CharacteristicValue;

static CharacteristicValue characteristic(const RoundBody *body, double angle_per_unit) {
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
    return (CharacteristicValue){x < 0.25 ? log1p(x * x - 2 * x + y * y) / 2 : log(hypot(1 - x, y)),
                                 atan2(y, 1 - x),
                                 4 * precision * angle_per_unit * body->mean_distance};
}

// How far on, in angle per unit, the function's size is sure to stay below the threshold. The size
// changes no faster than the mean distance, and sqrt(1 - size^2) than the standard deviation.
static double clear_angle(const RoundBody *body, double log_size, double log_threshold) {
    double by_size = (expm1(log_threshold) - expm1(log_size)) / body->mean_distance;
    double by_root =
        (sqrt(-expm1(2 * log_size)) - sqrt(-expm1(2 * log_threshold))) / sqrt(body->variance);
    return fmax(by_size, by_root) * 0.999;
}

static bool find_waves(Spectrum *spectrum, size_t most_waves) {
    const RoundBody *body = &spectrum->body;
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
        if (!run_spend(body->power->run, terms * STEPS_PER_TERM)) {
            return false;
        }
        CharacteristicValue one = characteristic(body, frequency * fundamental);
        double log_most = one.log_size < -1 ? log(exp(one.log_size) + one.error)
                                            : log1p(expm1(one.log_size) + one.error);
        if (log_most < log_threshold) {
            frequency += floor(clear_angle(body, log_most, log_threshold) / fundamental) + 1;
            continue;
        }
        double error = body->rounds * one.error * exp((body->rounds - 1) * fmin(log_most, 1));
        spectrum->error += 3 * fmin(error, 2) / frequency + 64 * DBL_EPSILON;
        ARRAY_PUSH(body->power->arena, &spectrum->waves,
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

// What one end of an arc adds to its chance; `place` is in turns of the circle.
static ArcEnd arc_end(const Spectrum *spectrum, double place) {
    double value = place;
    double nearby = 1; // Fejér's kernel, which bounds the error of cutting the series off
    for (size_t i = 0; i < spectrum->waves.count; i++) {
        const Wave *wave = &spectrum->waves.items[i];
        double angle = wave->phase - TURN * wave->frequency * place;
        value -= wave->weight * wave->amplitude * sin(angle);
        nearby += 2 * (spectrum->cut_off - wave->frequency) * wave->amplitude * cos(angle);
    }
    run_spend(spectrum->body.power->run, spectrum->waves.count * STEPS_PER_TERM);
    if (spectrum->cut_off == 0) {
        return (ArcEnd){value, 0};
    }
    nearby = 1 + (nearby - 1) / spectrum->cut_off;
    return (ArcEnd){value, fabs(nearby) / (2 * spectrum->cut_off)};
}

const Spectrum *spectrum_new(const PolynomialPower *power, mpz_srcptr reach, size_t most_waves) {
    Run *run = power->run;
    Arena *arena = power->arena;
    double started = run_seconds(run);
    Spectrum *spectrum = ARENA_NEW(arena, Spectrum);
    RoundBody *body = &spectrum->body;
    // One round past the reach puts K past it, so such terms need no place in the window.
    *body = body_up_to(power, power_base_within(power, reach));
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
    if (!find_waves(spectrum, most_waves)) {
        return NULL;
    }
    weigh_waves(spectrum);
    spectrum->start_place = above_mean(body, spectrum->start, -1, spectrum->length);
    spectrum->start_end = arc_end(spectrum, spectrum->start_place);
    run_note_cost(run, (Statistic){"rounds", "bounds by Fourier series", spectrum->waves.count,
                                   run_seconds(run) - started});
    return spectrum;
}

// The chance that K is at most the cut, given that every round is in the body.
static Bounds body_at_most(const Spectrum *spectrum, Arena *arena, mpz_srcptr cut) {
    const RoundBody *body = &spectrum->body;
    double from = spectrum->start_place;
    double to = above_mean(body, cut, 1, spectrum->length);
    double low = 0;
    double high = 1;
    if (to > from && to < from + 1) {
        ArcEnd start = spectrum->start_end;
        ArcEnd end = arc_end(spectrum, to);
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
static mpq_srcptr find_cut(const Spectrum *spectrum, unsigned percent, bool sure) {
    Arena *arena = spectrum->body.power->arena;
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
        bool reached = sure ? mpq_cmp_ui(chance.low, percent, 100) > 0
                            : mpq_cmp_ui(chance.high, percent, 100) >= 0;
        mpz_set(reached ? enough : short_of, middle);
        arena_reset(&scratch);
    }
    arena_free(&scratch);
    mpz_add_ui(short_of, short_of, 1);
    mpq_ptr cut = arena_rational(arena);
    mpq_set_z(cut, sure ? enough : short_of);
    return cut;
}

Bounds spectrum_point(const Spectrum *spectrum, unsigned percent) {
    return (Bounds){find_cut(spectrum, percent, false), find_cut(spectrum, percent, true)};
}
