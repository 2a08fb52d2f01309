// The arithmetic of math/polynomial.h, within a job's limits. Each is false or NULL past one.
#ifndef GAMECALC_ENGINE_COUNTING_POLYNOMIALS_H
#define GAMECALC_ENGINE_COUNTING_POLYNOMIALS_H

#include "engine/counting/job.h"
#include "math/polynomial.h"

bool job_multiply(CountingJob *job, const Node *culprit, Arena *arena, Polynomial a, Polynomial b,
                  Polynomial *product);
bool job_expand_power(CountingJob *job, const Node *culprit, PolynomialPower *power,
                      Polynomial *expanded);
// The terms up to x^last.
PowerIterator *job_power_terms(CountingJob *job, const Node *culprit, PolynomialPower *power,
                               size_t last);

#endif
