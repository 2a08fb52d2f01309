#include "engine/counting/polynomials.h"

bool job_multiply(CountingJob *job, const Node *culprit, Arena *arena, Polynomial a, Polynomial b,
                  Polynomial *product) {
    PolynomialCost cost = polynomial_product_cost(a, b);
    if (!job_afford(job, culprit, cost.steps, cost.bytes)) {
        return false;
    }
    *product = polynomial_product(job->run, arena, a, b);
    return !job->run->stopped;
}

// The reach, if the terms up to it and `kept_bytes` more are within the limits.
static mpz_srcptr afford_reach(CountingJob *job, const Node *culprit, const PolynomialPower *power,
                               size_t last, double kept_bytes) {
    mpz_ptr reach = arena_integer(power->arena);
    mpz_set_ui(reach, last);
    PolynomialCost cost = power_cost(power, reach);
    return job_afford(job, culprit, cost.steps + kept_bytes, cost.bytes + kept_bytes) ? reach
                                                                                      : NULL;
}

bool job_expand_power(CountingJob *job, const Node *culprit, PolynomialPower *power,
                      Polynomial *expanded) {
    size_t degree = power_degree(power);
    double bytes = ((double)degree + 1) * (power_limbs(power) + 6) * sizeof(mp_limb_t);
    if (afford_reach(job, culprit, power, degree, bytes) == NULL) {
        return false;
    }
    *expanded = power_expand(power);
    return !job->run->stopped;
}

PowerIterator *job_power_terms(CountingJob *job, const Node *culprit, PolynomialPower *power,
                               size_t last) {
    mpz_srcptr reach = afford_reach(job, culprit, power, last, 0);
    return reach == NULL ? NULL : power_iterate(power, power->arena, reach);
}
