#include "math/binomial.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

enum { MOST_NEWTON_STEPS = 50, KEPT_DIGITS = 8 };

static const double TAIL = 0.025;

// What Stirling's formula lacks of ln(n!), for n >= 1.
static double stirling_error(double n) {
    if (n < 30) {
        return log(tgamma(n + 1)) - (n * log(n) - n + log(2 * M_PI * n) / 2);
    }
    return (1.0 / 12 - (1.0 / 360 - 1 / (1260 * n * n)) / (n * n)) / n;
}

// Of exactly k >= 1 successes, in a form whose large terms cancel before they are rounded.
static double log_chance(double k, double n, double p, double q) {
    double rest = n - k;
    if (rest == 0) {
        return n * (p < q ? log(p) : log1p(-q));
    }
    double excess = p < q ? n * p - k : rest - n * q;
    return k * log1p(excess / k) + rest * log1p(-excess / rest) +
           log(n / (2 * M_PI * k * rest)) / 2 + stirling_error(n) - stirling_error(k) -
           stirling_error(rest);
}

// The chance of at least k, in multiples of that of exactly k, which is above the mean.
static double tail_ratio(int64_t k, int64_t n, double odds) {
    double sum = 1;
    double term = 1;
    for (; k < n && term > sum * DBL_EPSILON; k++) {
        term *= odds * (double)(n - k) / (double)(k + 1);
        sum += term;
    }
    return sum;
}

// The logarithm of the chance at which k or more successes are just a TAIL. The tail's logarithm
// is concave in it, so Newton's method cannot go astray.
static double log_least_chance(int64_t k, int64_t n) {
    if (k == 0 || k == n) {
        return k == 0 ? -INFINITY : log(TAIL) / (double)n;
    }
    double rest = (double)(n - k) / (double)n;
    double log_p =
        (rest < 0.5 ? log1p(-rest) : log((double)k / (double)n)) - sqrt(rest / (double)k);
    for (int i = 0; i < MOST_NEWTON_STEPS; i++) {
        double p = exp(log_p);
        double q = -expm1(log_p);
        double ratio = tail_ratio(k, n, p / q);
        double log_tail = log_chance((double)k, (double)n, p, q) + log(ratio);
        double step = (log(TAIL) - log_tail) * ratio / (double)k;
        log_p += step;
        if (fabs(step) < 1e-11 * fabs(log_p)) {
            break;
        }
    }
    return log_p;
}

static double rounded(double chance, double (*direction)(double)) {
    double scale = 1;
    while (chance > 0 && chance * scale < pow(10, KEPT_DIGITS - 1)) {
        scale *= 10;
    }
    return direction(chance * scale) / scale;
}

BinomialInterval binomial_interval(int64_t count, int64_t trials) {
    return (BinomialInterval){rounded(exp(log_least_chance(count, trials)), floor),
                              rounded(-expm1(log_least_chance(trials - count, trials)), ceil)};
}

double binomial_surprise(int64_t count, int64_t trials, double chance, double miss) {
    double n = (double)trials;
    bool too_many =
        chance < miss ? (double)count > n * chance : (double)(trials - count) < n * miss;
    int64_t k = too_many ? count : trials - count;
    double p = too_many ? chance : miss;
    double q = too_many ? miss : chance;
    if (k == 0 || q == 0) {
        return 1;
    }
    return fmin(1, 2 * exp(log_chance((double)k, n, p, q)) * tail_ratio(k, trials, p / q));
}
