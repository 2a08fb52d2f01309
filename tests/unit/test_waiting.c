// Waits against their definition, in exact powers.
#include "analysis/waiting/waiting.h"

#include <math.h>
#include <setjmp.h>

#include <cmocka.h>

static int start_run(void **state) {
    static Run run;
    run_init(&run);
    *state = &run;
    return 0;
}

static int end_run(void **state) {
    run_free(*state);
    return 0;
}

static unsigned long throws_for(Run *run, unsigned miss_one_in, mpz_srcptr top, mpz_srcptr bottom) {
    return mpz_get_ui(wait_throws(&(WaitTarget){run, .miss_one_in = miss_one_in}, &run->arena,
                                  (Ratio){top, bottom}));
}

static void every_small_fraction(void **state) {
    Run *run = *state;
    mpz_ptr top = arena_integer(&run->arena);
    mpz_ptr bottom = arena_integer(&run->arena);
    mpz_ptr misses = arena_integer(&run->arena);
    mpz_ptr all = arena_integer(&run->arena);
    for (unsigned long i = 0; i < 2UL * 60 * 60; i++) {
        unsigned miss_one_in = i % 2 ? 2 : 20;
        unsigned long ways = 1 + i / 2 % 60;
        unsigned long outcomes = ways + i / 120;
        unsigned long throws = 0;
        mpz_set_ui(misses, miss_one_in);
        for (mpz_set_ui(all, 1); mpz_cmp(misses, all) > 0; throws++) {
            mpz_mul_ui(misses, misses, outcomes - ways);
            mpz_mul_ui(all, all, outcomes);
        }
        mpz_set_ui(top, ways);
        mpz_set_ui(bottom, outcomes);
        assert_int_equal(throws_for(run, miss_one_in, top, bottom), throws);
    }
}

// Two chances 2^-700 apart, between which n throws stop being enough.
static void either_side_of_a_boundary(void **state) {
    Run *run = *state;
    mpz_ptr top = arena_integer(&run->arena);
    mpz_ptr bottom = arena_integer(&run->arena);
    mpz_setbit(bottom, 700);
    for (unsigned long n = 2; n < 200; n += 13) {
        unsigned miss_one_in = n % 2 ? 2 : 20;
        mpz_pow_ui(top, bottom, n);
        mpz_fdiv_q_ui(top, top, miss_one_in);
        mpz_root(top, top, n);
        mpz_sub(top, bottom, top);
        assert_int_equal(throws_for(run, miss_one_in, top, bottom), n);
        mpz_sub_ui(top, top, 1);
        assert_int_equal(throws_for(run, miss_one_in, top, bottom), n + 1);
    }
}

// For p = 1 / m the wait is the ceiling of (m - 1/2) ln 2, less a trifle. Here m = 10^40, and
// ln 2 = 0.69314718055994530941723212145817656807550013...
static void a_tiny_chance(void **state) {
    Run *run = *state;
    mpz_ptr numbers = arena_integers(&run->arena, 3);
    mpz_set_ui(&numbers[0], 1);
    mpz_ui_pow_ui(&numbers[1], 10, 40);
    mpz_set_str(&numbers[2], "6931471805599453094172321214581765680755", 10);
    Ratio chance = {&numbers[0], &numbers[1]};
    assert_int_equal(mpz_cmp(wait_throws(&(WaitTarget){run, .miss_one_in = 2}, &run->arena, chance),
                             &numbers[2]),
                     0);
}

static void at_least_once(void **state) {
    Arena *arena = &((Run *)*state)->arena;
    mpq_ptr chance = arena_rational(arena);
    mpq_ptr once = arena_rational(arena);
    mpq_set_ui(chance, 1, 6);
    ratio_get(chance_at_least_once(arena, ratio_of(chance), 4), once);
    assert_int_equal(mpq_cmp_ui(once, 671, 1296), 0); // de Méré's bet
    ratio_get(chance_at_least_once(arena, ratio_of(chance), INT64_MAX), once);
    assert_true(mpq_cmp_ui(once, 1, 1) < 0 && mpq_get_d(once) > 0.999999);
    for (int bits = 10; bits < 1000; bits += 70) {
        mpq_set_d(chance, ldexp(3, -bits));
        double truth = -expm1(5000 * log1p(-ldexp(3, -bits)));
        double found = ratio_to_double(chance_at_least_once(arena, ratio_of(chance), 5000));
        assert_true(fabs(found / truth - 1) < 1e-14);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_small_fraction),
        cmocka_unit_test(either_side_of_a_boundary),
        cmocka_unit_test(a_tiny_chance),
        cmocka_unit_test(at_least_once),
    };
    return cmocka_run_group_tests(tests, start_run, end_run);
}
