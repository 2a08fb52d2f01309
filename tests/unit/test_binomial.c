// Intervals and tails against plain sums of the binomial distribution, and the audit built on them.
#include "analysis/simulate/simulation.h"
#include "math/binomial.h"

#include <math.h>
#include <setjmp.h>

#include <cmocka.h>

static double chance_between(int from, int to, int trials, double chance) {
    double sum = 0;
    double term = pow(1 - chance, trials);
    for (int count = 0; count <= to; count++) {
        sum += count >= from ? term : 0;
        term *= chance / (1 - chance) * (trials - count) / (count + 1);
    }
    return sum;
}

static void assert_near(double found, double truth, double share) {
    if (!(fabs(found - truth) <= share * truth)) {
        fail_msg("%.17g is not %.17g", found, truth);
    }
}

static void each_end_leaves_a_fortieth(void **state) {
    (void)state;
    for (int trials = 1; trials < 70; trials += 4) {
        assert_true(binomial_interval(0, trials).low == 0);
        assert_true(binomial_interval(trials, trials).high == 1);
        for (int count = 1; count <= trials; count++) {
            double low = binomial_interval(count, trials).low;
            double high = binomial_interval(count - 1, trials).high;
            assert_near(chance_between(count, trials, trials, low), 0.025, 1e-4);
            assert_near(chance_between(0, count - 1, trials, high), 0.025, 1e-4);
        }
    }
}

// In the limit the count is Poisson: exp(-m) (1 + m) is 0.025 at m = 5.5716434.
static void rare_events_in_many_trials(void **state) {
    (void)state;
    const int64_t trials = 1000000000000;
    assert_near(binomial_interval(0, trials).high, log(40) / 1e12, 1e-6);
    assert_near(binomial_interval(1, trials).low, -log(0.975) / 1e12, 1e-6);
    assert_near(binomial_interval(1, trials).high, 5.5716434e-12, 1e-6);
    assert_near(binomial_interval(50000000, 100000000).high - 0.5, 1.959964 * 0.5e-4, 1e-3);
}

static void surprise_is_twice_the_tail(void **state) {
    (void)state;
    assert_near(binomial_surprise(30, 60, 0.25, 0.75), 2 * chance_between(30, 60, 60, 0.25), 1e-9);
    assert_near(binomial_surprise(30, 60, 0.75, 0.25), 2 * chance_between(0, 30, 60, 0.75), 1e-9);
    assert_near(binomial_surprise(0, 60, 0.25, 0.75), 2 * pow(0.75, 60), 1e-9);
    assert_true(binomial_surprise(15, 60, 0.25, 0.75) == 1);
    assert_true(binomial_surprise(0, 60, 0, 1) == 1);
    assert_true(binomial_surprise(60, 60, 1, 0) == 1);
    assert_true(binomial_surprise(1, 60, 0, 1) == 0);
    assert_true(binomial_surprise(59, 60, 1, 0) == 0);
}

static bool clashes(int64_t count, unsigned long ways, unsigned long outcomes) {
    Arena arena = {0};
    mpq_ptr exact = arena_rational(&arena);
    mpq_set_ui(exact, ways, outcomes);
    Simulation simulation = {.throws = 1000000};
    ARRAY_PUSH(&arena, &simulation.events,
               (Frequency){phrase_text("it"), NULL, count, cell_percent(ratio_of(exact))});
    simulation_audit(&arena, &simulation);
    arena_free(&arena);
    return phrase_exists(simulation.clash);
}

static void only_a_real_disagreement_clashes(void **state) {
    (void)state;
    assert_false(clashes(502000, 1, 2));     // four standard deviations
    assert_true(clashes(503000, 1, 2));      // six
    assert_false(clashes(1, 1, 1000000000)); // thirty, but it happens once in a thousand runs
    assert_true(clashes(1, 0, 1));
    assert_true(clashes(0, 1, 10000));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_end_leaves_a_fortieth),
        cmocka_unit_test(rare_events_in_many_trials),
        cmocka_unit_test(surprise_is_twice_the_tail),
        cmocka_unit_test(only_a_real_disagreement_clashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
