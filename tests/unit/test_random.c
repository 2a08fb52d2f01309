// The generator against its published outputs, and sampling where a careless method is biased.
#include "math/random.h"

#include <math.h>
#include <setjmp.h>

#include <cmocka.h>

enum { DRAWS = 30000 };

static void assert_share(int count, double chance) {
    assert_true(fabs(count - DRAWS * chance) <= 5 * sqrt(DRAWS * chance * (1 - chance)));
}

static void matches_the_reference_generator(void **state) {
    (void)state;
    const uint64_t expected[] = {
        41943041U,           58720359U, 3588806011781223U, 3591011842654386U, 9228616714210784205U,
        9973669472204895162U};
    Random random = {{1, 2, 3, 4}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(random_next(&random), expected[i]);
    }
}

static void neighbouring_streams_share_no_state(void **state) {
    (void)state;
    enum { SEEDS = 8, BLOCKS = 8, WORDS = 4 };
    uint64_t words[SEEDS * BLOCKS * WORDS];
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        words[i] = random_stream(i / WORDS / BLOCKS, i / WORDS % BLOCKS).state[i % WORDS];
        for (size_t j = 0; j < i; j++) {
            assert_int_not_equal(words[i], words[j]);
        }
    }
}

// Without rejection, a remainder favours the lowest third and a product the multiples of 3.
static void a_bound_near_the_word_size_is_fair(void **state) {
    (void)state;
    Random random = random_stream(1, 0);
    int low = 0;
    int multiples = 0;
    for (int i = 0; i < DRAWS; i++) {
        uint64_t number = random_below(&random, (uint64_t)3 << 62);
        low += number >> 62 == 0;
        multiples += number % 3 == 0;
    }
    assert_share(low, 1.0 / 3);
    assert_share(multiples, 1.0 / 3);
}

// 7^19 is the last power of 7 below 2^56.
static void a_batch_is_the_digits_of_one_number(void **state) {
    (void)state;
    enum { BATCH = 19 };
    Random random = random_stream(5, 0);
    Random twin = random;
    for (int i = 0; i < DRAWS; i++) { // enough for some to be rejected
        uint64_t digits[2 * BATCH];
        random_fill_below(&random, 7, digits, COUNT_OF(digits));
        for (size_t start = 0; start < COUNT_OF(digits); start += BATCH) {
            uint64_t number = random_below(&twin, 11398895185373143U);
            for (size_t place = BATCH; place-- > 0; number /= 7) {
                assert_int_equal(digits[start + place], number % 7);
            }
        }
    }
}

static void a_bound_of_many_words_is_fair(void **state) {
    (void)state;
    Arena arena = {0};
    mpz_ptr bound = arena_integer(&arena);
    mpz_ptr number = arena_integer(&arena);
    mpz_set_ui(bound, 3);
    mpz_mul_2exp(bound, bound, 150);
    Random random = random_stream(2, 0);
    int high = 0;
    int odd = 0;
    for (int i = 0; i < DRAWS; i++) {
        random_integer_below(&random, number, bound);
        assert_true(mpz_cmp(number, bound) < 0);
        high += mpz_tstbit(number, 151);
        odd += mpz_tstbit(number, 0);
    }
    assert_share(high, 1.0 / 3);
    assert_share(odd, 0.5);
    arena_free(&arena);
}

static const Chooser *chooser_of(Arena *arena, const char *const *texts, size_t count) {
    mpz_srcptr *weights = ARENA_ARRAY(arena, mpz_srcptr, count);
    for (size_t i = 0; i < count; i++) {
        mpz_ptr weight = arena_integer(arena);
        mpz_set_str(weight, texts[i], 0);
        weights[i] = weight;
    }
    return chooser_new(arena, weights, count);
}

static void a_chooser_follows_its_weights(void **state) {
    (void)state;
    Arena arena = {0};
    const char *const weights[] = {"0", "1000000000000000000000000", "0",
                                   "4000000000000000000000000", "0"};
    const Chooser *chooser = chooser_of(&arena, weights, COUNT_OF(weights));
    Random random = random_stream(3, 0);
    int counts[COUNT_OF(weights)] = {0};
    for (int i = 0; i < DRAWS; i++) {
        counts[chooser_pick(chooser, &random)]++;
    }
    assert_share(counts[1], 0.2);
    assert_int_equal(counts[1] + counts[3], DRAWS);
    arena_free(&arena);
}

// A chance of 2^-66 is a quarter of that of the word 0.
static void a_chance_below_one_word_is_kept(void **state) {
    (void)state;
    Arena arena = {0};
    const char *const weights[] = {"1", "0x3ffffffffffffffff"};
    const Chooser *chooser = chooser_of(&arena, weights, COUNT_OF(weights));
    int rare = 0;
    for (uint64_t i = 0; i < DRAWS; i++) {
        Random random = random_stream(4, i);
        random.state[0] = random.state[3] = 0; // so the next word is 0
        rare += chooser_pick(chooser, &random) == 0;
    }
    assert_share(rare, 0.25);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_the_reference_generator),
        cmocka_unit_test(neighbouring_streams_share_no_state),
        cmocka_unit_test(a_bound_near_the_word_size_is_fair),
        cmocka_unit_test(a_batch_is_the_digits_of_one_number),
        cmocka_unit_test(a_bound_of_many_words_is_fair),
        cmocka_unit_test(a_chooser_follows_its_weights),
        cmocka_unit_test(a_chance_below_one_word_is_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
