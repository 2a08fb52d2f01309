// The total of many rounds against adding one round at a time: the exact methods must equal it, and
// the bounds must hold it.
#include "analysis/rounds/total.h"
#include "math/random.h"

#include <math.h>
#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

enum { MOST_RESULTS = 30 };

typedef struct {
    size_t count;
    int64_t amounts[MOST_RESULTS]; // ascending
    unsigned long weights[MOST_RESULTS];
    int64_t rounds;
} Bet;

typedef struct {
    int64_t amount;
    mpz_ptr weight;
} Sum;

typedef ARRAY_OF(Sum) Sums;

static Total *total_of(Run *run, const Bet *bet) {
    Arena *arena = &run->arena;
    Outcome *outcomes = ARENA_ARRAY(arena, Outcome, bet->count);
    mpz_ptr weights = arena_integers(arena, bet->count);
    mpz_ptr all = arena_integer(arena);
    for (size_t i = 0; i < bet->count; i++) {
        Value amount = value_integer(bet->amounts[i]);
        mpz_set_ui(&weights[i], bet->weights[i]);
        mpz_add(all, all, &weights[i]);
        outcomes[i] = (Outcome){arena_copy(arena, &amount, sizeof amount), &weights[i], NULL};
    }
    return total_new(run, arena, &(Distribution){bet->count, outcomes, .total = all}, bet->rounds);
}

static int by_amount(const void *a, const void *b) {
    int64_t first = ((const Sum *)a)->amount;
    int64_t second = ((const Sum *)b)->amount;
    return (first > second) - (first < second);
}

static Sums add_round(Arena *arena, Sums before, const Bet *bet) {
    Sums after = {0};
    for (size_t i = 0; i < before.count * bet->count; i++) {
        Sum sum = before.items[i / bet->count];
        mpz_ptr weight = arena_integer(arena);
        mpz_mul_ui(weight, sum.weight, bet->weights[i % bet->count]);
        ARRAY_PUSH(arena, &after, (Sum){sum.amount + bet->amounts[i % bet->count], weight});
    }
    if (after.count > 1) {
        qsort(after.items, after.count, sizeof(Sum), by_amount);
    }
    size_t kept = 0;
    for (size_t i = 0; i < after.count; i++) {
        if (kept > 0 && after.items[kept - 1].amount == after.items[i].amount) {
            mpz_add(after.items[kept - 1].weight, after.items[kept - 1].weight,
                    after.items[i].weight);
        } else {
            after.items[kept++] = after.items[i];
        }
    }
    after.count = kept;
    return after;
}

// Behind, even, ahead, and then the three points.
enum { ANSWERS = 3 + POINT_COUNT };

static void slow_answers(Arena *arena, const Bet *bet, mpq_ptr *answers) {
    Sums sums = {0};
    ARRAY_PUSH(arena, &sums, (Sum){0, arena_integer(arena)});
    mpz_set_ui(sums.items[0].weight, 1);
    for (int64_t round = 0; round < bet->rounds; round++) {
        sums = add_round(arena, sums, bet);
    }
    mpq_ptr chance = arena_rational(arena);
    mpq_ptr so_far = arena_rational(arena);
    mpz_ptr all = arena_integer(arena);
    for (size_t i = 0; i < sums.count; i++) {
        mpz_add(all, all, sums.items[i].weight);
    }
    const unsigned long percents[] = {5, 50, 95};
    size_t point = 0;
    for (size_t i = 0; i < sums.count; i++) {
        int64_t amount = sums.items[i].amount;
        mpq_set_num(chance, sums.items[i].weight);
        mpq_set_den(chance, all);
        mpq_canonicalize(chance);
        mpq_ptr side = answers[1 + (amount > 0) - (amount < 0)];
        mpq_add(side, side, chance);
        mpq_add(so_far, so_far, chance);
        while (point < POINT_COUNT && mpq_cmp_ui(so_far, percents[point], 100) >= 0) {
            mpq_set_si(answers[3 + point++], amount, 1);
        }
    }
}

static void find_bounds(Total *total, Bounds *bounds) {
    TotalStanding standing;
    assert_true(total_standing(total, &standing));
    assert_true(total_points(total, &bounds[3]));
    bounds[0] = standing.behind;
    bounds[1] = standing.even;
    bounds[2] = standing.ahead;
}

static double width(Bounds bounds) {
    return mpq_get_d(bounds.high) - mpq_get_d(bounds.low);
}

static void fail_on(const Bet *bet, size_t answer, Bounds bounds, double truth) {
    for (size_t i = 0; i < bet->count; i++) {
        print_error("%lld: %lu, ", (long long)bet->amounts[i], bet->weights[i]);
    }
    fail_msg("%lld rounds: answer %zu is %.17g, not from %.17g to %.17g", (long long)bet->rounds,
             answer, truth, mpq_get_d(bounds.low), mpq_get_d(bounds.high));
}

// Returns whether the exact method was Kronecker substitution. The chances' bounds may be `widest`
// apart.
static bool check_is_packed(const Bet *bet, double widest) {
    Run run;
    run_init(&run);
    run.keeps_statistics = true;
    mpq_ptr truths[ANSWERS];
    for (size_t i = 0; i < ANSWERS; i++) {
        truths[i] = arena_rational(&run.arena);
    }
    slow_answers(&run.arena, bet, truths);
    Total *total = total_of(&run, bet);
    Bounds exact[ANSWERS];
    Bounds bounded[ANSWERS];
    find_bounds(total, exact);
    bool packed =
        strstr(run.statistics.items[run.statistics.count - 1]->method, "Kronecker") != NULL;
    total_set_effort(total, 0);
    find_bounds(total, bounded);
    for (size_t i = 0; i < ANSWERS; i++) {
        if (!bounds_are_exact(exact[i]) || !mpq_equal(exact[i].low, truths[i])) {
            fail_on(bet, i, exact[i], mpq_get_d(truths[i]));
        }
        if (mpq_cmp(bounded[i].low, truths[i]) > 0 || mpq_cmp(bounded[i].high, truths[i]) < 0 ||
            (i < 3 && width(bounded[i]) > widest)) {
            fail_on(bet, i, bounded[i], mpq_get_d(truths[i]));
        }
    }
    run_free(&run);
    return packed;
}

static Bet random_bet(Random *random, size_t count, uint64_t gap, uint64_t weight,
                      uint64_t rounds) {
    Bet bet = {.count = count, .rounds = 1 + (int64_t)random_below(random, rounds)};
    for (size_t i = 0; i < count; i++) {
        bet.amounts[i] = i == 0 ? 0 : bet.amounts[i - 1] + 1 + (int64_t)random_below(random, gap);
        bet.weights[i] = 1 + random_below(random, weight);
    }
    int64_t stake = (int64_t)random_below(random, (uint64_t)bet.amounts[count - 1] + 3) - 1;
    for (size_t i = 0; i < count; i++) {
        bet.amounts[i] -= stake;
    }
    return bet;
}

// Small weights often put a point exactly on a boundary.
static void few_results(void **state) {
    (void)state;
    Random random = random_stream(1, 0);
    int packed = 0;
    for (size_t i = 0; i < 300; i++) {
        Bet bet = random_bet(&random, 1 + i % 5, 1 + i % 7, i % 2 ? 4 : 1000000, i % 3 ? 4 : 25);
        packed += check_is_packed(&bet, 1e-9);
    }
    assert_in_range(packed, 1, 290);
}

static void many_results(void **state) {
    (void)state;
    Random random = random_stream(2, 0);
    int packed = 0;
    for (size_t i = 0; i < 12; i++) {
        Bet bet = random_bet(&random, MOST_RESULTS, 2, 1000000000, 10);
        packed += check_is_packed(&bet, 1e-9);
    }
    assert_in_range(packed, 6, 12);
}

// Too many totals for every wave, so these bounds are Vaaler's.
static void huge_prizes(void **state) {
    (void)state;
    const Bet bets[] = {
        {4, {-2, 3, 1000003, 1000000000000}, {90, 9, 5, 3}, 12},
        {4, {-1000000000000, -1000003, -3, 2}, {3, 5, 9, 90}, 12},
        {3, {-700000001, 13, 900000011}, {4, 1, 3}, 30},
    };
    for (size_t i = 0; i < COUNT_OF(bets); i++) {
        assert_false(check_is_packed(&bets[i], i < 2 ? 1e-9 : 1e-3));
    }
}

static void assert_holds(Bounds bounds, double truth, double widest) {
    assert_true(mpq_get_d(bounds.low) <= truth && truth <= mpq_get_d(bounds.high));
    assert_true(width(bounds) <= widest);
}

// By Stirling's formula a fair coin ends even with a chance of sqrt(2 / (pi n)) (1 - 1 / 4n + ...).
static void a_trillion_tosses(void **state) {
    (void)state;
    Run run;
    run_init(&run);
    Bounds bounds[ANSWERS];
    find_bounds(total_of(&run, &(Bet){2, {-1, 1}, {1, 1}, 1000000000000}), bounds);
    double even = sqrt(2 / (M_PI * 1e12));
    assert_holds(bounds[1], even, 2e-7);
    assert_holds(bounds[2], (1 - even) / 2, 2e-7);
    assert_holds(bounds[3 + POINT_HIGH], 1644854, 4);
    run_free(&run);
}

// One win in a million tickets puts the buyer ahead, which no normal curve would say.
static void a_million_tickets(void **state) {
    (void)state;
    Run run;
    run_init(&run);
    Bounds bounds[ANSWERS];
    find_bounds(total_of(&run, &(Bet){2, {-1, 4999999}, {9999999, 1}, 1000000}), bounds);
    assert_holds(bounds[2], -expm1(1e6 * log1p(-1e-7)), 1e-11);
    assert_holds(bounds[3 + POINT_MEDIAN], -1000000, 0);
    assert_holds(bounds[3 + POINT_HIGH], 4000000, 0);
    run_free(&run);
}

// Gives the steps that it took, in a run that has already used so many seconds of its time limit.
static uint64_t steps_to_stand(double seconds_gone, double effort, bool exact) {
    Run run;
    run_init(&run);
    run.started -= seconds_gone;
    run.next_poll = UINT64_MAX; // so that the time limit itself does not stop it
    Total *total = total_of(&run, &(Bet){3, {-1, 1, 2}, {5, 3, 1}, 3000});
    total_set_effort(total, effort);
    TotalStanding standing;
    assert_true(total_standing(total, &standing));
    assert_int_equal(bounds_are_exact(standing.ahead), exact);
    uint64_t steps = run.steps;
    run_free(&run);
    return steps;
}

// A busy machine uses up time and counts no steps. The line between exact and estimated lies near
// the steps that the exact count really takes, even with no time left.
static void the_clock_chooses_nothing(void **state) {
    (void)state;
    uint64_t steps = steps_to_stand(0, LIMIT_TOTAL_STEPS, true);
    assert_int_equal(steps_to_stand(DEFAULT_SECONDS, (double)steps * 2, true), steps);
    assert_int_equal(steps_to_stand(DEFAULT_SECONDS, (double)steps / 2, false),
                     steps_to_stand(0, (double)steps / 2, false));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(few_results),       cmocka_unit_test(many_results),
        cmocka_unit_test(huge_prizes),       cmocka_unit_test(a_trillion_tosses),
        cmocka_unit_test(a_million_tickets), cmocka_unit_test(the_clock_chooses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
