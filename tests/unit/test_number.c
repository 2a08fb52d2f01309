// Rounding and reducing, against GMP's own rationals and the C library's own decimals.
#include "math/fractions.h"

#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

typedef struct {
    Arena arena;
    Buffer text;
    gmp_randstate_t random;
} Fixture;

static int set_up(void **state) {
    Fixture *fixture = *state = memory_zeroed(1, sizeof(Fixture));
    gmp_randinit_default(fixture->random);
    gmp_randseed_ui(fixture->random, 46656);
    return 0;
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    arena_free(&fixture->arena);
    buffer_free(&fixture->text);
    gmp_randclear(fixture->random);
    free(fixture);
    return 0;
}

static unsigned long below(Fixture *fixture, unsigned long bound) {
    return gmp_urandomm_ui(fixture->random, bound);
}

// Not reduced.
static Ratio ratio(Fixture *fixture, const char *text) {
    mpq_ptr rational = arena_rational(&fixture->arena);
    assert_int_equal(mpq_set_str(rational, text, 10), 0);
    return ratio_of(rational);
}

static const char *take(Fixture *fixture) {
    return buffer_finish(&fixture->text, &fixture->arena);
}

static void numbers_are_written_as_a_reader_expects(void **state) {
    static const struct {
        const char *number, *fraction, *exact, *rounded, *percent;
    } cases[] = {
        {"0/7", "0", "0", "0.00", "0.000%"},
        {"7/7", "1", "1", "1.00", "100.000%"},
        {"300/46656", "25/3888", "25/3888", "0.00643", "0.643%"},
        {"1/46656", "1/46656", "1/46656", "0.0000214", "0.00214%"},
        {"88/100", "22/25", "0.88", "0.880", "88.000%"},
        {"-2469/2", "-2469/2", "-1,234.5", "-1,234.50", "-123,450.000%"},
        {"1005/1000", "201/200", "1.005", "1.01", "100.500%"},
        {"9999999/10000000", "9999999/10000000", "0.9999999", "1.00", ">99.999%"},
        {"9996/100000", "2499/25000", "0.09996", "0.100", "9.996%"},
        {"1/292201338", "1/292201338", "1/292201338", "3.42e-9", "0.000000342%"},
        {"9996/100000000000000000", "2499/25000000000000000", "2499/25000000000000000", "1.00e-13",
         "1.00e-11%"},
        {"123456789012345678", "123456789012345678", "123,456,789,012,345,678", "1.23e17",
         "1.23e19%"},
    };
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Ratio number = ratio(fixture, cases[i].number);
        write_fraction(&fixture->text, number);
        assert_string_equal(take(fixture), cases[i].fraction);
        write_exact(&fixture->text, number);
        assert_string_equal(take(fixture), cases[i].exact);
        write_rounded(&fixture->text, number, 2, 3);
        assert_string_equal(take(fixture), cases[i].rounded);
        write_percent(&fixture->text, number, 3, 3);
        assert_string_equal(take(fixture), cases[i].percent);
    }
    assert_string_equal(count_text(&fixture->arena, INT64_MIN), "-9,223,372,036,854,775,808");
}

static const char *without_commas(Fixture *fixture) {
    char *text = buffer_finish(&fixture->text, &fixture->arena);
    for (char *comma = strchr(text, ','); comma != NULL; comma = strchr(comma, ',')) {
        memmove(comma, comma + 1, strlen(comma));
    }
    return text;
}

// printf rounds a double exactly, and these have too many bits to be ties.
static void rounding_agrees_with_printf(void **state) {
    Fixture *fixture = *state;
    for (int i = 0; i < 3000; i++) {
        double number =
            ldexp((double)(below(fixture, 1UL << 52) | 1), -20 - (int)below(fixture, 60));
        int digits = (int)below(fixture, 12);
        Ratio exact = ratio_from_double(&fixture->arena, number);
        write_fixed(&fixture->text, exact, digits);
        assert_string_equal(without_commas(fixture),
                            arena_format(&fixture->arena, "%.*f", digits, number));
        write_scientific(&fixture->text, exact, digits + 1);
        assert_true(strtod(take(fixture), NULL) ==
                    strtod(arena_format(&fixture->arena, "%.*e", digits, number), NULL));
    }
}

static void roots_are_exact_where_they_can_be(void **state) {
    Fixture *fixture = *state;
    write_fraction(&fixture->text, ratio_root(&fixture->arena, ratio(fixture, "18/50")));
    assert_string_equal(take(fixture), "3/5");
    write_fixed(&fixture->text, ratio_root(&fixture->arena, ratio(fixture, "2")), 30);
    assert_string_equal(take(fixture), "1.414213562373095048801688724210");
}

static int compare_distances(Arena *arena, Ratio exact, double first, double second) {
    mpq_ptr distances[] = {arena_rational(arena), arena_rational(arena)};
    mpq_ptr target = arena_rational(arena);
    ratio_get(exact, target);
    for (size_t i = 0; i < 2; i++) {
        mpq_set_d(distances[i], i == 0 ? first : second);
        mpq_sub(distances[i], distances[i], target);
        mpq_abs(distances[i], distances[i]);
    }
    return mpq_cmp(distances[0], distances[1]);
}

static void assert_nearest(Arena *arena, Ratio exact) {
    double nearest = ratio_to_double(exact);
    uint64_t bits = 0;
    memcpy(&bits, &nearest, sizeof bits);
    for (int side = -1; side <= 1; side += 2) {
        int order = compare_distances(arena, exact, nearest, nextafter(nearest, side * HUGE_VAL));
        if (order > 0 || (order == 0 && bits % 2 == 1)) {
            gmp_fprintf(stderr, "%Zd/%Zd\n", exact.top, exact.bottom);
            fail_msg("%a is not the nearest", nearest);
        }
    }
}

static void the_double_is_the_nearest(void **state) {
    Fixture *fixture = *state;
    for (int i = 0; i < 20000; i++) {
        Arena arena = {0};
        mpz_ptr top = arena_integer(&arena);
        mpz_ptr bottom = arena_integer(&arena);
        mpz_rrandomb(bottom, fixture->random, 1 + below(fixture, 200));
        if (i % 2 == 0) {
            mpz_rrandomb(top, fixture->random, 1 + below(fixture, 200));
        } else { // a tie, or a hair to either side of one
            mpz_mul_ui(top, bottom, 1 | below(fixture, 1UL << (i % 3 == 0 ? 54 : i % 54)));
            mpz_add_ui(top, top, below(fixture, 3));
            mpz_sub_ui(top, top, 1);
        }
        mpz_mul_2exp(bottom, bottom, i % 5 < 2 ? 1070 + below(fixture, 10) : below(fixture, 1200));
        mpz_mul_2exp(top, top, i % 5 == 4 ? below(fixture, 700) : 0);
        mpz_mul_si(top, top, i % 7 == 0 ? -1 : 1);
        assert_nearest(&arena, (Ratio){top, bottom});
        arena_free(&arena);
    }
    Ratio largest = ratio_from_double(&fixture->arena, DBL_MAX);
    assert_true(ratio_to_double(largest) == DBL_MAX);
    mpz_ptr twice = arena_integer(&fixture->arena);
    mpz_mul_si(twice, largest.top, -2);
    assert_true(ratio_to_double((Ratio){twice, NULL}) == -HUGE_VAL);
}

static int significant_digits(const char *text) {
    int count = 0;
    int zeros = 0;
    for (text += strspn(text, "-0."); *text != '\0' && *text != 'e'; text++) {
        zeros = *text == '0' ? zeros + 1 : *text == '.' ? zeros : 0;
        count += *text != '.';
    }
    return count - zeros;
}

static void assert_shortest(Buffer *text, double number) {
    write_double(text, number);
    int digits = significant_digits(text->text);
    char shorter[40];
    (void)snprintf(shorter, sizeof shorter, "%.*e", digits > 1 ? digits - 2 : 0, number);
    if (strtod(text->text, NULL) != number || (digits > 1 && strtod(shorter, NULL) == number)) {
        fail_msg("%a is written %s", number, text->text);
    }
    text->length = 0;
}

static void doubles_are_written_shortest(void **state) {
    static const struct {
        double number;
        const char *text;
    } cases[] = {{0, "0"},
                 {1, "1"},
                 {-0.1, "-0.1"},
                 {1200, "1200"},
                 {1e-6, "0.000001"},
                 {1.5e-7, "1.5e-7"},
                 {1e23, "1e+23"},
                 {5e-324, "5e-324"},
                 {1.0 / 3, "0.3333333333333333"},
                 {123.25, "123.25"},
                 {DBL_MAX, "1.7976931348623157e+308"}};
    Fixture *fixture = *state;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_double(&fixture->text, cases[i].number);
        assert_string_equal(take(fixture), cases[i].text);
    }
    for (int power = -1074; power < 1024; power++) {
        assert_shortest(&fixture->text, ldexp(1, power));
        for (int i = 0; i < 10; i++) {
            assert_shortest(&fixture->text,
                            ldexp(1 + ldexp((double)below(fixture, 1UL << 52), -52), power));
        }
    }
}

// A product of powers of small primes, some large ones, or both.
static void multiply_at_random(Fixture *fixture, mpz_ptr product, unsigned long size) {
    static const unsigned long factors[] = {2, 3, 5, 7, 47, 53, 1000003};
    mpz_ptr power = arena_integer(&fixture->arena);
    for (size_t i = 0; i < COUNT_OF(factors); i++) {
        mpz_ui_pow_ui(power, factors[i], below(fixture, 2) * below(fixture, size));
        mpz_mul(product, product, power);
    }
}

static void assert_digits(Fixture *fixture, Digits digits, mpz_srcptr integer) {
    buffer_add_integer(&fixture->text, integer);
    assert_int_equal(digits.length, fixture->text.length);
    assert_string_equal(digits.text, take(fixture));
}

static void fractions_agree_with_gmp(void **state) {
    static const unsigned long sizes[] = {1, 3, 12, 60, 300, 900};
    Fixture *fixture = *state;
    Fractions *fractions = fractions_new(&fixture->arena);
    mpz_ptr bottom = NULL;
    mpq_ptr reduced = arena_rational(&fixture->arena);
    for (size_t i = 0; i < 2400; i++) {
        unsigned long size = sizes[i / 20 % COUNT_OF(sizes)];
        if (i % 20 == 0) {
            bottom = arena_integer(&fixture->arena);
            mpz_set_ui(bottom, 1);
            multiply_at_random(fixture, bottom, size);
        }
        mpz_ptr top = arena_integer(&fixture->arena);
        mpz_rrandomb(top, fixture->random, below(fixture, 14 * size));
        multiply_at_random(fixture, top, 1 + below(fixture, i % 2 == 0 ? 4 : size));
        mpz_mul_si(top, top, i % 9 == 0 ? -1 : 1);
        const Printed *printed = fractions_print(fractions, (Ratio){top, bottom});
        ratio_get((Ratio){top, bottom}, reduced);
        assert_digits(fixture, printed->top, mpq_numref(reduced));
        if (mpz_cmp_ui(mpq_denref(reduced), 1) == 0) {
            assert_int_equal(printed->bottom.length, 0);
        } else {
            assert_digits(fixture, printed->bottom, mpq_denref(reduced));
        }
        assert_digits(fixture, printed->given_top, top);
        assert_digits(fixture, printed->given_bottom, bottom);
        Ratio copy = {arena_keep_integer(&fixture->arena, top),
                      arena_keep_integer(&fixture->arena, bottom)};
        assert_ptr_equal(fractions_print(fractions, copy), printed);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_written_as_a_reader_expects),
        cmocka_unit_test(rounding_agrees_with_printf),
        cmocka_unit_test(roots_are_exact_where_they_can_be),
        cmocka_unit_test(the_double_is_the_nearest),
        cmocka_unit_test(doubles_are_written_shortest),
        cmocka_unit_test(fractions_agree_with_gmp),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
