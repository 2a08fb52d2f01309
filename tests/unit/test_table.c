// The closed form, the chain (exact and in floating point), the distribution and the simulation,
// each alone on the same random tables: they must agree within their stated errors.
#include "analysis/prizes/simulate/simulate.h"
#include "analysis/prizes/simulate/state.h"
#include "analysis/prizes/solve/methods.h"
#include "math/random.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

enum { TABLES = 150, MOST_PRIZES = 4, GAMES = 4000 };
enum { EXACT_CHAIN, CLOSED_FORM, NUMERIC_CHAIN, DISTRIBUTION, SIMULATION, METHODS };

static const double BUDGET = 1e9;

typedef struct {
    uint64_t seed;
    int method;
    size_t compared[METHODS];
    size_t missed; // by a 95% interval
} Agreement;

static int64_t between(Random *random, int64_t low, int64_t high) {
    return low + (int64_t)random_below(random, (uint64_t)(high - low + 1));
}

static const GoneCondition *random_stop(Arena *arena, Random *random, size_t prizes) {
    static const size_t all[MOST_PRIZES] = {0, 1, 2, 3};
    GoneCondition stop = *gone_all_of(arena, all, (size_t)between(random, 1, (int64_t)prizes));
    stop.type = stop.type == GONE_ALL && between(random, 0, 4) == 0 ? GONE_ANY : stop.type;
    return arena_copy(arena, &stop, sizeof stop);
}

// Kind i earns prize i, and some kinds earn more. The last two may sweep or halt.
static ThrowKinds random_kinds(Arena *arena, Random *random, size_t prizes) {
    const GoneCondition *stop = random_stop(arena, random, prizes);
    bool linked = between(random, 0, 2) == 0;
    ThrowKinds kinds = {0};
    for (size_t i = 0; i < prizes + 2; i++) {
        Earning *earnings = ARENA_ARRAY(arena, Earning, prizes);
        mpz_ptr weight = arena_integer(arena);
        bool halts = i >= prizes && between(random, 0, 3) == 0;
        mpz_set_si(weight, halts ? 1 : between(random, 1, 9));
        ThrowKind kind = {.weight = weight,
                          .earnings = earnings,
                          .sweeps = halts && i == prizes,
                          .ending = ENDING_SWEEP,
                          .stop = halts ? GONE_ALWAYS : stop};
        for (size_t j = 0; j < prizes; j++) {
            if (j == i || ((linked || (j == 0 && i >= prizes)) && between(random, 0, 2) == 0)) {
                earnings[kind.earning_count++] = (Earning){j, j == i ? 1 : between(random, 1, 3)};
            }
        }
        ARRAY_PUSH(arena, &kinds, kind);
    }
    return kinds;
}

static TableModel random_model(Arena *arena, uint64_t seed) {
    Random random = random_stream(seed, 0);
    size_t count = (size_t)between(&random, 1, MOST_PRIZES);
    Prize *prizes = ARENA_ARRAY(arena, Prize, count);
    for (size_t i = 0; i < count; i++) {
        prizes[i].stock = between(&random, 1, count > 2 ? 3 : 8);
    }
    TableModel model = {.players = between(&random, 1, 4), .prizes = prizes, .prize_count = count};
    model.overtime = between(&random, 0, 2) == 0 ? between(&random, 0, 2) : -1;
    model.most_throws = between(&random, 0, 3) == 0 ? model.players * between(&random, 1, 8) : 0;
    model = table_model_with(arena, &model, random_kinds(arena, &random, count));
    table_model_describe(arena, &model);
    return model;
}

static TableSolution *solve_by(int method, Run *run, Arena *arena, const TableModel *model,
                               TableSampling sampling) {
    TableSolver solver = {run, arena, {BUDGET, BUDGET}};
    TableSolution *solution = table_solution_new(arena, model);
    if (method == CLOSED_FORM) {
        table_closed_form(&solver, solution);
    } else if (method == DISTRIBUTION) {
        table_length_distribution(&solver, solution);
    } else if (method == SIMULATION) {
        assert_true(table_simulate(run, arena, solution, sampling));
    } else {
        FigureMethod arithmetic = method == EXACT_CHAIN ? FIGURE_EXACT : FIGURE_NUMERIC;
        table_chain_length(&solver, solution, arithmetic);
        for (size_t i = 0; i < model->prize_count; i++) {
            table_chain_prize(&solver, solution, i, arithmetic);
        }
    }
    return solution;
}

static void compare(Agreement *agreement, const char *name, Figure truth, Figure figure) {
    if (!figure_is_known(truth) || !figure_is_known(figure)) {
        return;
    }
    agreement->compared[agreement->method]++;
    double miss = fabs(figure.value - truth.value);
    bool agree = miss <= figure.error + truth.error;
    if (figure.method == FIGURE_SIMULATED) {
        agreement->missed += !agree;
        agree = miss <= 2.5 * figure.error + truth.error;
    } else if (figure.method == FIGURE_EXACT && truth.method == FIGURE_EXACT) {
        agree = mpz_cmp(figure.exact.top, truth.exact.top) == 0 &&
                mpz_cmp(figure.exact.bottom, truth.exact.bottom) == 0;
    } else {
        agree &= figure.error < 1e-4;
    }
    if (!agree) {
        fail_msg("seed %d, method %d: %s is %.17g within %g, not %.17g", (int)agreement->seed,
                 agreement->method, name, figure.value, figure.error, truth.value);
    }
}

static void compare_solutions(Agreement *agreement, const TableSolution *truth,
                              const TableSolution *other) {
    const TableModel *model = truth->model;
    compare(agreement, "the mean", truth->mean, other->mean);
    compare(agreement, "the deviation", truth->sd, other->sd);
    compare(agreement, "cut short", truth->cut_short, other->cut_short);
    for (size_t i = 0; i < model->prize_count; i++) {
        const PrizeFigures *a = &truth->prizes[i];
        const PrizeFigures *b = &other->prizes[i];
        compare(agreement, "runs out", a->runs_out, b->runs_out);
        compare(agreement, "runs out at", a->runs_out_at, b->runs_out_at);
        compare(agreement, "left over", a->left_over, b->left_over);
        if (i < model->read.count) {
            compare(agreement, "waited for", a->waited_for, b->waited_for);
        }
        for (int64_t seat = 0; seat < model->players; seat++) {
            compare(agreement, "a share", a->shares[seat], b->shares[seat]);
        }
    }
}

static void test_the_methods_agree(void **state) {
    (void)state;
    Agreement agreement = {0};
    for (; agreement.seed < TABLES; agreement.seed++) {
        Run run;
        Arena arena = {0};
        run_init(&run);
        TableModel model = random_model(&arena, agreement.seed);
        const TableSolution *solutions[METHODS];
        for (int method = 0; method < METHODS; method++) {
            agreement.method = method;
            solutions[method] =
                solve_by(method, &run, &arena, &model, (TableSampling){agreement.seed, GAMES, 0});
            compare_solutions(&agreement, solutions[EXACT_CHAIN], solutions[method]);
        }
        assert_int_equal(solutions[EXACT_CHAIN]->mean.method, FIGURE_EXACT);
        for (size_t i = 0; i < QUANTILE_COUNT; i++) {
            Figure simulated = solutions[SIMULATION]->quantiles[i];
            simulated.error += 0.4; // so that an unlucky interval of one length may miss by 1
            compare(&agreement, "a quantile", solutions[DISTRIBUTION]->quantiles[i], simulated);
        }
        arena_free(&arena);
        run_free(&run);
    }
    for (int method = 0; method < METHODS; method++) {
        assert_true(agreement.compared[method] > TABLES);
    }
    assert_true(agreement.missed * 20 <= agreement.compared[SIMULATION]);
}

static void test_threads_do_not_change_a_simulation(void **state) {
    (void)state;
    Arena arena = {0};
    TableModel model = random_model(&arena, 1);
    const TableSolution *solutions[2];
    for (unsigned i = 0; i < 2; i++) {
        Run run;
        run_init(&run);
        run.threads = 1 + 2 * i;
        solutions[i] = solve_by(SIMULATION, &run, &arena, &model, (TableSampling){7, 400000, 0});
        run_free(&run);
    }
    assert_true(solutions[0]->mean.value == solutions[1]->mean.value);
    assert_true(solutions[0]->sd.error == solutions[1]->sd.error);
    assert_true(solutions[0]->prizes[0].shares[0].value == solutions[1]->prizes[0].shares[0].value);
    arena_free(&arena);
}

// Three seats play for a cake that can be stolen, and a title. The fifth throw sweeps the tea.
static void test_throws_are_applied_by_the_rules(void **state) {
    (void)state;
    enum { CAKE, TITLE, TEA };
    Arena arena = {0};
    Prize prizes[] = {{.stock = 2, .contest = CONTEST_STOLEN},
                      {.stock = 1, .contest = CONTEST_BEST},
                      {.stock = 5}};
    Earning both[] = {{CAKE, 1}, {TITLE, 1}};
    ThrowKind low = {.earnings = both, .earning_count = 2, .stop = GONE_NEVER, .rank = 1};
    ThrowKind high = {
        .earnings = both, .earning_count = 2, .stop = GONE_NEVER, .category = 1, .rank = 2};
    ThrowKind sweep = {.sweeps = true, .ending = ENDING_SWEEP, .stop = GONE_ALWAYS, .rank = 3};
    TableModel model = {
        .players = 3, .overtime = -1, .prizes = prizes, .prize_count = 3, .awaited = (bool[3]){0}};
    TableState *table = table_state_new(&arena, &model, 0);
    table_state_reset(table);
    table_state_apply(table, &low);
    table_state_apply(table, &high);
    table_state_apply(table, &high); // it takes the second seat's cake, but only ties for the title
    table_state_pass(table, 1);
    table_state_apply(table, &sweep);
    table_state_finish(table);
    const int64_t held[] = {1, 0, 0, 0, 1, 5, 1, 0, 0};
    assert_memory_equal(table->held, held, sizeof held);
    assert_int_equal(table->last_throw, 5);
    assert_int_equal(table->prizes[CAKE].ran_out, 2);
    assert_int_equal(table->prizes[TITLE].winning_category, 1);
    assert_int_equal(table->left[TEA], 0);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_the_methods_agree),
        cmocka_unit_test(test_throws_are_applied_by_the_rules),
        cmocka_unit_test(test_threads_do_not_change_a_simulation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
