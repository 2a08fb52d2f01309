// Prepared questions, against the reference engine on the same rules with the numbers written in.
#include "engine/engine.h"
#include "game/graph.h"
#include "game/loader/load.h"

#include "platform/sanitizer.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

enum { PARAMETERS = 3, ASKS = 150 };

// p and q go from 0 to 4, and `total` is seldom the same twice. Some of the values reach a fault.
static const char *const RULES[] = {
    "show total + d6",
    "show 2d6 + total; show d4 >= p",
    "roll p of d6; show sum + total; show max",
    "show (2 of d(q)).sum - total",
    "roll a = min(p, 3) of d6; roll b = min(q, 2) of d6; show total - a.beats(b)",
    "show total + (min(p, 3) of d6).count(it > q)",
    "roll 3d4; show highest(p).sum * total; show sorted[q]",
    "roll d9; show throw.with([total, p]).most",
    "let n = d4; show [total, p, q].count(it > n)",
    "show total / (d6 - p - 3)",
    "show if p > 2 then d6 + total else if q = 0 then 1 / p else d8",
    "roll 2d6; given sum > 2 * p + q; show max + total",
    "roll 2d6; given min < 3; show sum + total; show throw",
    "roll 2d4 until sum > p + q; show sum + total",
    "roll 2d4 until min = p tries 2; show throw; show total + 1",
    "roll (d3 + p - 2) of d3; show sum + total",
    "draw a = p from 1..6; draw b = q from 1..6; show a.sum + total; show b.size > 1 and b.has(1)",
    "draw a = p from 1..6; draw b = q from 1..6; show if total % 2 = 0 then a.sum else b.sum",
    "show (p of d4).explode(1).sum + total",
    "roll 4d3; show count(it = max) * p + count(q) + total",
    "show (rank: d4 + total, suit: p)",
    "show {1: total, 2: p, else: q / 2}[d4]",
    "show total * p; show 7",
};

static const Game *load(Run *run, Arena *arena, const char *numbers, const char *rules) {
    const char *text = arena_format(arena, "%s; show p; show q; show total; %s", numbers, rules);
    const Game *game = game_load(run, arena, &(GameRecipe){.snippets = &text, .snippet_count = 1});
    if (game == NULL) {
        fail_msg("this does not load: %s", text);
    }
    return game;
}

static Question later_shows(Arena *arena, const Game *game) {
    Nodes nodes = {0};
    for (size_t i = PARAMETERS; i < game->shows.count; i++) {
        ARRAY_PUSH(arena, &nodes, game->shows.items[i].node);
    }
    return (Question){game, nodes.items, nodes.count, .subject = "test"};
}

// The rule language has no way to write a parameter, so dice stand in for them and are replaced.
static Question parametric(Run *run, Arena *arena, const char *rules) {
    const Game *loaded =
        load(run, arena, "let p = d5 - 1; let q = d5 - 1; let total = d9 - 1", rules);
    Game *game = arena_copy(arena, loaded, sizeof *game);
    Graph *graph = graph_new(run, arena, true);
    Map copies = {0};
    for (unsigned i = 0; i < game->shows.count; i++) {
        Item *show = &game->shows.items[i];
        if (i < PARAMETERS) {
            map_put_pointer(&copies, arena, show->node, graph_parameter(graph, i));
        }
        show->node = graph_import(graph, arena, &copies, show->node);
    }
    game->given = game->given == NULL ? NULL : graph_import(graph, arena, &copies, game->given);
    return later_shows(arena, game);
}

static bool is_same(Arena *arena, const Distribution *a, const Distribution *b, size_t width) {
    if (a == NULL || b == NULL) {
        return a == b;
    }
    bool same = a->count == b->count;
    mpz_ptr gap = arena_integer(arena);
    for (size_t i = 0; same && i < a->count; i++) {
        mpz_mul(gap, a->outcomes[i].weight, b->total);
        mpz_submul(gap, b->outcomes[i].weight, a->total);
        same = mpz_sgn(gap) == 0;
        for (size_t j = 0; j < width; j++) {
            same &= value_equal(a->outcomes[i].values[j], b->outcomes[i].values[j]);
        }
    }
    return same;
}

static bool has_used(const Run *run, const char *method) {
    for (size_t i = 0; i < run->statistics.count; i++) {
        if (strcmp(run->statistics.items[i]->method, method) == 0) {
            return true;
        }
    }
    return false;
}

static void check_values(Run *run, PreparedQuestion *prepared, const char *rules, int p, int q,
                         int total) {
    Arena arena = {0};
    Run plain;
    run_init(&plain);
    plain.enumerate_only = true;
    // A die with one face keeps the loader from refusing a fault that may never be reached.
    const char *numbers = arena_format(&arena, "let p = d1 + %d; let q = d1 + %d; let total = %d",
                                       p - 1, q - 1, total);
    Question question = later_shows(&arena, load(&plain, &arena, numbers, rules));
    const Distribution *wanted = engine_ask(&plain, &arena, &question);
    RunMark mark = run_mark(run);
    const Distribution *got = engine_ask_prepared(
        prepared, &arena, (Value[]){value_integer(p), value_integer(q), value_integer(total)});
    if (!is_same(&arena, got, wanted, question.count) || run->status != plain.status) {
        fail_msg("%s; %s", numbers, rules);
    }
    run_rewind(run, mark);
    run_free(&plain);
    arena_free(&arena);
}

static void it_gives_what_the_written_numbers_give(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(RULES); i++) {
        Run run;
        run_init(&run);
        run.keeps_statistics = true;
        // With so little memory, tables are forgotten. The sanitizer itself needs more.
        run.max_memory = i % 2 == 0 || IS_SANITIZED ? run.max_memory : 8 << 20;
        Arena arena = {0};
        Question question = parametric(&run, &arena, RULES[i]);
        PreparedQuestion *prepared = engine_prepare(&run, &arena, &question);
        for (uint64_t ask = 0; ask < ASKS; ask++) {
            uint64_t bits = hash_mix(i, ask);
            check_values(&run, prepared, RULES[i], (int)(bits % 5), (int)(bits / 5 % 5),
                         (int)(bits / 25 % 100) - 20);
        }
        if (!has_used(&run, "table")) {
            fail_msg("no table was used for %s", RULES[i]);
        }
        arena_free(&arena);
        run_free(&run);
    }
}

typedef struct {
    double plain, prepared; // the steps of all the answers
    size_t growth;          // of the run's arena, over the second half of the answers
} AskingCost;

static AskingCost cost_of(const char *rules) {
    Run run;
    run_init(&run);
    run.keeps_statistics = true;
    Arena arena = {0};
    Question question = parametric(&run, &arena, rules);
    PreparedQuestion *prepared = engine_prepare(&run, &arena, &question);
    AskingCost cost = {0};
    for (int ask = 0; ask < 2 * ASKS; ask++) {
        Value values[] = {value_integer(1 + ask % 3), value_integer(2), value_integer(ask)};
        Arena scratch = {0};
        uint64_t before = run.steps;
        assert_non_null(engine_ask_prepared(prepared, &scratch, values));
        cost.prepared += (double)(run.steps - before);
        before = run.steps;
        assert_non_null(
            engine_ask_prepared(engine_prepare(&run, &scratch, &question), &scratch, values));
        cost.plain += (double)(run.steps - before);
        cost.growth = ask == ASKS ? run.arena.size + run.arena.used : cost.growth;
        arena_free(&scratch);
    }
    cost.growth = run.arena.size + run.arena.used - cost.growth;
    arena_free(&arena);
    run_free(&run);
    return cost;
}

static void what_reads_no_parameter_is_not_counted_again(void **state) {
    (void)state;
    AskingCost cost = cost_of("roll 12d6; show total + (if most * run > 8 then 1 else 0)");
    assert_true(cost.prepared < cost.plain / 30);
}

static void a_table_that_is_out_of_reach_wastes_little(void **state) {
    (void)state;
    AskingCost cost = cost_of("show total + d6 + d6 + d6 + d6 + d6 + d6 + d6 + d6");
    assert_true(cost.prepared < cost.plain * 1.5);
}

static void statistics_do_not_grow_with_the_number_of_answers(void **state) {
    (void)state;
    assert_int_equal(cost_of("show total + (p of d6).max").growth, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_gives_what_the_written_numbers_give),
        cmocka_unit_test(what_reads_no_parameter_is_not_counted_again),
        cmocka_unit_test(a_table_that_is_out_of_reach_wastes_little),
        cmocka_unit_test(statistics_do_not_grow_with_the_number_of_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
