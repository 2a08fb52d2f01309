// Looks for a figure on which the throws and the counting differ by more than luck can explain.
#include "analysis/simulate/simulation.h"
#include "base/messages/simulate.def"
#include "math/binomial.h"

#include "report/cell_words.h"
#include <math.h>

// A figure's *surprise* is the chance that luck alone puts it so far from its exact value. Among 50
// figures, a surprise must be below a fiftieth of this, since any of them could raise the alarm.
static const double FALSE_ALARMS = 1e-6;

typedef struct {
    Simulation *simulation;
    mpz_ptr misses;
    double least_surprise;
    Phrase quantity, frequency; // the names of the figure that has it; one may be absent
} SimulationAudit;

static void note(SimulationAudit *audit, Phrase quantity, Phrase frequency, double surprise) {
    audit->simulation->compared++;
    if (surprise < audit->least_surprise) {
        *audit = (SimulationAudit){audit->simulation, audit->misses, surprise, quantity, frequency};
    }
}

static void audit_frequencies(SimulationAudit *audit, Phrase quantity, Frequencies frequencies) {
    for (size_t i = 0; i < frequencies.count; i++) {
        Frequency frequency = frequencies.items[i];
        Ratio exact = cell_exact_number(frequency.exact);
        if (frequency.exact.type == CELL_EMPTY) {
            continue;
        }
        double chance = fmin(1, cell_value(frequency.exact));
        double miss = exact.top == NULL ? 1 - chance + frequency.exact.error : 0;
        if (exact.top != NULL) {
            mpz_sub(audit->misses, ratio_bottom(exact), exact.top);
            miss = ratio_to_double((Ratio){audit->misses, exact.bottom});
        }
        note(audit, quantity, frequency.name,
             binomial_surprise(frequency.count, audit->simulation->throws, chance, miss));
    }
}

// By Bernstein's inequality, since a mean with rare large prizes is nothing like normal; or by
// Chebyshev's, for a number without a limit.
static double mean_surprise(Arena *arena, const Quantity *quantity, int64_t throws) {
    const Distribution *all = quantity->exact->distribution;
    mpq_ptr least = arena_rational(arena);
    mpq_ptr difference = arena_rational(arena);
    double range = INFINITY;
    if (quantity->exact->rest == NULL) {
        value_get_number(all->outcomes[0].values[0], least);
        value_get_number(all->outcomes[all->count - 1].values[0], difference);
        mpq_sub(difference, difference, least);
        range = ratio_to_double(ratio_of(difference));
    }
    mpq_sub(difference, quantity->observed->mean, quantity->exact->mean);
    double off = fabs(ratio_to_double(ratio_of(difference))) - quantity->exact->mean_error;
    double variance =
        ratio_to_double(ratio_of(quantity->exact->variance)) + quantity->exact->variance_error;
    double spread = variance + range * off / 3;
    // The sampler's sums of fractions are not right beyond this.
    return off < 1e-150   ? 1
           : isinf(range) ? variance / ((double)throws * off * off)
                          : 2 * exp(-(double)throws * off * off / (2 * spread));
}

static void audit_quantity(Arena *arena, SimulationAudit *audit, const Quantity *quantity) {
    if (quantity->exact == NULL) {
        return;
    }
    audit_frequencies(audit, quantity->name, quantity->values);
    // Values that could have come count as chances to raise a false alarm, like those that did.
    int64_t unseen =
        (int64_t)quantity->exact->distribution->count - (int64_t)quantity->values.count;
    audit->simulation->compared += unseen > 0 ? unseen : 0;
    if (quantity->exact->mean != NULL && isfinite(quantity->exact->variance_error)) {
        note(audit, quantity->name, NO_PHRASE,
             mean_surprise(arena, quantity, audit->simulation->throws));
    }
}

void simulation_audit(Arena *arena, Simulation *simulation) {
    SimulationAudit audit = {simulation, arena_integer(arena), .least_surprise = 1};
    audit_frequencies(&audit, NO_PHRASE, simulation->categories);
    audit_frequencies(&audit, NO_PHRASE, simulation->groups);
    audit_frequencies(&audit, NO_PHRASE, simulation->events);
    for (size_t i = 0; i < simulation->shows.count; i++) {
        audit_quantity(arena, &audit, &simulation->shows.items[i]);
    }
    audit_quantity(arena, &audit, &simulation->net);
    if (simulation->compared > 0 &&
        audit.least_surprise * (double)simulation->compared < FALSE_ALARMS) {
        simulation->clash =
            !phrase_exists(audit.quantity) ? audit.frequency
            : !phrase_exists(audit.frequency)
                ? audit.quantity
                : PHRASE(arena, MSG_SIMULATE_VALUE_OF, audit.quantity, audit.frequency);
    }
}
