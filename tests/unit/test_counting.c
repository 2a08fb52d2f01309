// The engine's arithmetic, on seeded random inputs, against plain loops.
#include "engine/counting/enumerate.h"
#include "engine/counting/multisets.h"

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

        cmocka_unit_test(the_throws_of_a_handful_weigh_its_total),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
