// The engine's arithmetic, on seeded random inputs, against plain loops.
#include "engine/counting/enumerate.h"
#include "engine/counting/multisets.h"
#include "engine/sweep/polynomial.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

enum { CASES = 60 };

typedef struct {
    Run run;
    CountingJob job;
    uint64_t seed;
} Fixture;

static int set_up(void **state) {
    Fixture *fixture = test_calloc(1, sizeof *fixture);
    run_init(&fixture->run);
    job_init(&fixture->job, &fixture->run, true, enumerate);
    *state = fixture;
    return 0;
}

static int tear_down(void **state) {
    Fixture *fixture = *state;
    job_free(&fixture->job);
    run_free(&fixture->run);
    test_free(fixture);
    return 0;
}

static unsigned long below(Fixture *fixture, unsigned long bound) {
    return hash_mix(0, ++fixture->seed) % bound;
}

// Level, as a fair die is, or rough and with gaps.
static Series random_series(Fixture *fixture, unsigned long longest) {
    Series series = series_new(&fixture->job.arena, 1 + below(fixture, longest));
    bool is_level = below(fixture, 2) == 0;
    for (size_t i = 0; i < series.count; i++) {
        bool is_end = i == 0 || i + 1 == series.count;
        mpz_set_ui(&series.terms[i], is_level ? 3 : below(fixture, 9) + is_end);
    }
    return series;
}

static Series product_of(Arena *arena, Series a, Series b) {
    Series product = series_new(arena, a.count + b.count - 1);
    for (size_t i = 0; i < a.count; i++) {
        for (size_t j = 0; j < b.count; j++) {
            mpz_addmul(&product.terms[i + j], &a.terms[i], &b.terms[j]);
        }
    }
    return product;
}

static void assert_same_series(Series got, Series wanted) {
    assert_int_equal(got.count, wanted.count);
    for (size_t i = 0; i < got.count; i++) {
        assert_int_equal(mpz_cmp(&got.terms[i], &wanted.terms[i]), 0);
    }
}

static void a_power_is_a_repeated_product(void **state) {
    Fixture *fixture = *state;
    Arena *arena = &fixture->job.arena;
    for (int i = 0; i < CASES; i++) {
        Raising raising = {.base = random_series(fixture, 40), .exponent = 1 + below(fixture, 12)};
        Series wanted = raising.base;
        for (unsigned long n = 1; n < raising.exponent; n++) {
            wanted = product_of(arena, wanted, raising.base);
        }
        raising.wanted = wanted.count;
        Series power;
        assert_true(series_raise(&fixture->job, NULL, arena, &raising, &power));
        assert_same_series(power, wanted);
    }
}

static void a_packed_product_is_the_plain_one(void **state) {
    Fixture *fixture = *state;
    Arena *arena = &fixture->job.arena;
    for (int i = 0; i < CASES; i++) {
        Series a = random_series(fixture, 80);
        Series b = random_series(fixture, 80);
        Series product;
        assert_true(series_multiply(&fixture->job, NULL, arena, a, b, &product));
        assert_same_series(product, product_of(arena, a, b));
    }
}

static void the_throws_of_a_handful_weigh_its_total(void **state) {
    Fixture *fixture = *state;
    Arena *arena = &fixture->job.arena;
    for (int i = 0; i < CASES; i++) {
        size_t faces = 1 + below(fixture, 5);
        Pool *weights = pool_new(arena, faces);
        for (size_t face = 0; face < faces; face++) {
            pool_add(weights, value_integer((int64_t)face), 1 + (int64_t)below(fixture, 4));
        }
        Node source = {.type = i % 2 == 0 ? NODE_ROLL : NODE_DRAW};
        unsigned long size = (unsigned long)weights->size;
        unsigned long count = below(fixture, size + 1);
        Handful handful = {
            .source = &source, .count = (int64_t)count, .faces = pool_faces(arena, weights)};
        Multisets *multisets = multisets_new(arena, &handful);
        mpz_ptr left = arena_integer(arena);
        (source.type == NODE_ROLL ? mpz_ui_pow_ui : mpz_bin_uiui)(left, size, count);
        while (multisets_next(multisets)) {
            assert_int_equal(multisets->pool.pool->size, count);
            assert_true(mpz_sgn(multisets->weight) > 0);
            mpz_sub(left, left, multisets->weight);
        }
        assert_int_equal(mpz_sgn(left), 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_power_is_a_repeated_product),
        cmocka_unit_test(a_packed_product_is_the_plain_one),
        cmocka_unit_test(the_throws_of_a_handful_weigh_its_total),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
