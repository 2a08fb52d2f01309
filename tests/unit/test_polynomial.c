// Products and powers of seeded random polynomials, against multiplying term by term.
#include "math/polynomial.h"
#include "math/random.h"

#include <setjmp.h>

#include <cmocka.h>

enum { CASES = 400 };

// It has stretches of equal coefficients, as fair dice do, and gaps. Some are symmetric.
static Polynomial random_polynomial(Random *random, Arena *arena, uint64_t longest) {
    Polynomial result = polynomial_new(arena, 1 + random_below(random, longest));
    mpz_ptr terms = result.coefficients;
    uint64_t stretch = 1 + random_below(random, 3) * 8;
    mp_bitcnt_t scale = random_below(random, 4) == 0 ? 70 : 0;
    bool symmetric = random_below(random, 4) == 0;
    for (size_t i = 0; i < result.count; i++) {
        if (symmetric && i > result.count - 1 - i) {
            mpz_set(&terms[i], &terms[result.count - 1 - i]);
        } else if (i > 0 && i + 1 < result.count && random_below(random, stretch) > 0) {
            mpz_set(&terms[i], &terms[i - 1]);
        } else {
            mpz_set_ui(&terms[i], random_below(random, 4) + (i == 0 || i + 1 == result.count));
            mpz_mul_2exp(&terms[i], &terms[i], scale);
        }
    }
    return result;
}

static Polynomial plain_product(Arena *arena, Polynomial a, Polynomial b) {
    Polynomial product = polynomial_new(arena, a.count + b.count - 1);
    for (size_t i = 0; i < a.count; i++) {
        for (size_t j = 0; j < b.count; j++) {
            mpz_addmul(&product.coefficients[i + j], &a.coefficients[i], &b.coefficients[j]);
        }
    }
    return product;
}

static Polynomial plain_power(Arena *arena, Polynomial base, unsigned long n) {
    return n == 1 ? base : plain_product(arena, plain_power(arena, base, n - 1), base);
}

static void assert_same(Polynomial got, Polynomial wanted) {
    assert_int_equal(got.count, wanted.count);
    for (size_t i = 0; i < got.count; i++) {
        assert_int_equal(mpz_cmp(&got.coefficients[i], &wanted.coefficients[i]), 0);
    }
}

static void products(void **state) {
    Run *run = *state;
    Random random = random_stream(1, 0);
    int packed = 0;
    for (int i = 0; i < CASES; i++) {
        Polynomial a = random_polynomial(&random, &run->arena, i % 2 ? 4 : 60);
        Polynomial b = random_polynomial(&random, &run->arena, 60);
        packed += polynomial_product_cost(a, b).packs;
        assert_same(polynomial_product(run, &run->arena, a, b), plain_product(&run->arena, a, b));
    }
    assert_in_range(packed, CASES / 10, CASES - CASES / 10);
}

static void whole_powers(void **state) {
    Run *run = *state;
    Random random = random_stream(2, 0);
    int packed = 0;
    for (int i = 0; i < CASES; i++) {
        Polynomial base = random_polynomial(&random, &run->arena, 40);
        unsigned long n = 1 + random_below(&random, 10);
        PolynomialPower power = polynomial_power(run, &run->arena, base, n);
        assert_same(power_expand(&power), plain_power(&run->arena, base, n));
        packed += power.packed != NULL;
    }
    assert_in_range(packed, CASES / 10, CASES - CASES / 10);
}

// Putting x^stretch for x changes only the exponents of the power. Stretches of 1, 2^40 and 2^80
// take turns, and the power is asked for up to a random reach.
static void powers_up_to_a_reach(void **state) {
    Run *run = *state;
    Arena *arena = &run->arena;
    Random random = random_stream(3, 0);
    for (unsigned long i = 0; i < CASES; i++) {
        Polynomial base = random_polynomial(&random, arena, 30);
        PolynomialPower power = polynomial_power(run, arena, base, 1 + random_below(&random, 8));
        Polynomial wanted = plain_power(arena, base, power.n);
        mp_bitcnt_t stretch = i % 3 * 40;
        mpz_ptr exponents = arena_integers(arena, power.count + 2);
        for (size_t j = 0; j < power.count; j++) {
            mpz_mul_2exp(&exponents[j], &power.exponents[j], stretch);
        }
        power.exponents = exponents;
        mpz_ptr reach = &exponents[power.count];
        mpz_ptr exponent = &exponents[power.count + 1];
        size_t last = random_below(&random, wanted.count);
        mpz_set_ui(reach, last);
        mpz_mul_2exp(reach, reach, stretch);
        PowerIterator *iterator = power_iterate(&power, arena, reach);
        for (size_t j = 0; j <= last; j++) {
            if (mpz_sgn(&wanted.coefficients[j]) != 0) {
                const PowerTerm *term = power_next(iterator);
                assert_non_null(term);
                mpz_set_ui(exponent, j);
                mpz_mul_2exp(exponent, exponent, stretch);
                assert_int_equal(mpz_cmp(term->exponent, exponent), 0);
                assert_int_equal(mpz_cmp(term->coefficient, &wanted.coefficients[j]), 0);
            }
        }
        assert_null(power_next(iterator));
    }
}

int main(void) {
    Run run;
    run_init(&run);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(products, &run),
        cmocka_unit_test_prestate(whole_powers, &run),
        cmocka_unit_test_prestate(powers_up_to_a_reach, &run),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    run_free(&run);
    return failures;
}
