// `gamecalc table` and `gamecalc compare --table`.
#include "analysis/analysis.h"
#include "analysis/lint/warnings.h"
#include "analysis/prizes/report/solved_table.h"
#include "analysis/prizes/solve/solve.h"
#include "base/messages/prizes.def"

#include <float.h>
#include <stdlib.h>

enum { DEFAULT_SEED = 1, SECONDS_PER_MINUTE = 60 };

static bool check_request(Run *run, const Request *request) {
    bool in_minutes = request->target_minutes > 0 || request->within_minutes > 0;
    if (request->target_minutes > 0 && request->target_throws > 0) {
        run_usage(run, MSG_TABLE_TWO_UNITS, "--target-throws", "--target-minutes");
    } else if (request->within_minutes > 0 && request->within_throws > 0) {
        run_usage(run, MSG_TABLE_TWO_UNITS, "--within-throws", "--within-minutes");
    } else if (in_minutes && request->seconds_per_throw == 0) {
        const char *option = request->target_minutes > 0 ? "--target-minutes" : "--within-minutes";
        run_hint(run, run_usage(run, MSG_TABLE_NEEDS_PACE, option), MSG_TABLE_TIME_TURNS);
    } else {
        return true;
    }
    return false;
}

// An amount above 0 as the decimal that was typed, so that 0.1 is a tenth.
static mpq_ptr typed_decimal(Arena *arena, double amount) {
    long exponent = lround(floor(log10(amount))) - DBL_DIG + 2;
    mpq_ptr decimal = arena_rational(arena);
    mpz_ptr power = arena_integer(arena);
    mpz_set_d(mpq_numref(decimal), (double)roundl(amount / powl(10, (long double)exponent)));
    mpz_ui_pow_ui(power, 10, (unsigned long)labs(exponent));
    mpz_ptr scaled = exponent > 0 ? mpq_numref(decimal) : mpq_denref(decimal);
    mpz_mul(scaled, scaled, power);
    mpq_canonicalize(decimal);
    return decimal;
}

static Figure minutes_per_throw(Arena *arena, double seconds) {
    return seconds == 0
               ? NO_FIGURE
               : figure_over(arena, figure_of_rational(arena, typed_decimal(arena, seconds)),
                             figure_of_whole(arena, SECONDS_PER_MINUTE));
}

// The nudge keeps a whole number of throws whole, whatever the rounding of the decimals.
static double throws_in(const Request *request, double minutes, double throws) {
    double exact = minutes > 0 ? minutes * SECONDS_PER_MINUTE / request->seconds_per_throw : throws;
    return fabs(exact - round(exact)) < 8 * DBL_EPSILON * exact ? round(exact) : exact;
}

static bool plan(Run *run, const Request *request, SolvedTable *table) {
    Arena *arena = &table->report->arena;
    double target = throws_in(request, request->target_minutes, request->target_throws);
    double deadline = throws_in(request, request->within_minutes, (double)request->within_throws);
    if (fmax(target, deadline) > (double)LIMIT_TABLE_THROWS) {
        run_limit(run, NOWHERE, MSG_TABLE_TARGET_TOO_LONG,
                  count_text(&run->arena, LIMIT_TABLE_THROWS));
        return false;
    }
    PlanRequest wanted = {.tables = request->tables > 0 ? request->tables : 1,
                          .has_room = request->tables > 0 || deadline > 0 || request->budget > 0,
                          .deadline = deadline > 0 ? (int64_t)deadline : -1,
                          .budget =
                              request->budget > 0 ? typed_decimal(arena, request->budget) : NULL,
                          .target = target > 0 ? fmax(target, 1) : 0,
                          .seed = table->seed,
                          .games = request->games};
    return table_plan(run, arena, table->solution, wanted, &table->plan);
}

static bool solve(Run *run, const Game *game, const Request *request, Report *report,
                  SolvedTable *table) {
    Arena *arena = &report->arena;
    *table =
        (SolvedTable){.report = report,
                      .json = report->json,
                      .game = game,
                      .seed = request->has_seed ? request->seed : DEFAULT_SEED,
                      .minutes_per_throw = minutes_per_throw(arena, request->seconds_per_throw),
                      .targets_minutes = request->target_minutes > 0};
    const TableModel *model = table_model_build(run, arena, game);
    if (model == NULL || !table_check_termination(run, game, model)) {
        return false;
    }
    table->solution = table_solve(run, arena, model, table->seed, request->games);
    if (table->solution == NULL || !plan(run, request, table)) {
        return false;
    }
    warn_of_surprises(run, game, (Witnessed){.categories = model->possible});
    return true;
}

bool analyse_table(Run *run, const Game *game, const Request *request, Report *report) {
    SolvedTable table;
    if (!check_request(run, request) || !solve(run, game, request, report, &table)) {
        return false;
    }
    table_report(&table);
    return true;
}

static void release_report(void *report) {
    report_free(report);
}

bool analyse_compare_tables(Run *run, const Game *const *games, size_t count,
                            const Request *request, Report *report) {
    if (!check_request(run, request)) {
        return false;
    }
    SolvedTable *tables = ARENA_ARRAY(&report->arena, SolvedTable, count);
    Json *documents = json_list(report->json, "games");
    // Each table's own report is wanted only for its JSON.
    Report *unseen = report_new((ReportOptions){.format = FORMAT_JSON});
    arena_defer(&report->arena, release_report, unseen);
    for (size_t i = 0; i < count; i++) {
        if (!solve(run, games[i], request, report, &tables[i])) {
            return false;
        }
        tables[i].report = unseen;
        tables[i].json = json_object(documents, NULL);
        table_report(&tables[i]);
    }
    table_report_comparison(run, report, tables, count);
    return !run->stopped;
}
