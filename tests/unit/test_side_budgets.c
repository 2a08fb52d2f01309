// What a job can do without is left out by its counted steps, and never by the clock.
#include "analysis/analysis.h"
#include "game/loader/load.h"
#include "report/report.h"

#include <setjmp.h>

#include <cmocka.h>

// No square leaves 3, and only trying some of the 250,000 throws shows that.
static const char *const RULES =
    "roll a = d500; roll b = d500; event e when (a * b + a - b) ^ 2 % 4 = 3";

enum { SECONDS = 100000 };

typedef struct {
    bool has_exact_chance, warns;
} Simulated;

static bool has_probability(const Json *json) {
    bool has = json->type == JSON_PROBABILITY;
    if (json->type == JSON_LIST || json->type == JSON_OBJECT) {
        for (const Json *part = json->first; part != NULL; part = part->next) {
            has = has || has_probability(part);
        }
    }
    return has;
}

// Simulates in a job that has already used up these shares of its time and of its steps.
static Simulated simulate_after(double time_used, double steps_used) {
    Run run;
    run_init(&run);
    run.max_seconds = SECONDS;
    Report *report = report_new((ReportOptions){.format = FORMAT_JSON});
    const Game *game =
        game_load(&run, &report->arena, &(GameRecipe){.snippets = &RULES, .snippet_count = 1});
    assert_non_null(game);
    run.started -= time_used * SECONDS;
    run.steps = (uint64_t)(steps_used * run_step_limit(&run));
    assert_true(analyse_simulate(&run, game, &(Request){.throws = 2, .has_seed = true}, report));
    assert_int_equal(run.error_count, 0);
    Simulated simulated = {has_probability(report->json), run.diagnostics.count == 1};
    report_free(report);
    run_free(&run);
    return simulated;
}

static void a_slow_machine_leaves_out_nothing(void **state) {
    (void)state;
    Simulated simulated = simulate_after(0.99, 0);
    assert_true(simulated.has_exact_chance);
    assert_true(simulated.warns);
}

static void few_steps_left_leave_out_the_exact_chance_and_the_warning(void **state) {
    (void)state;
    Simulated simulated = simulate_after(0, 1 - 1e-8);
    assert_false(simulated.has_exact_chance);
    assert_false(simulated.warns);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_machine_leaves_out_nothing),
        cmocka_unit_test(few_steps_left_leave_out_the_exact_chance_and_the_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
