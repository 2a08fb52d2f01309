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
    if (request->target_minutes > 0 && request->target_throws > 0) {
        run_usage(run, MSG_TABLE_TWO_TARGETS);
    } else if (request->target_minutes > 0 && request->seconds_per_throw == 0) {
        run_hint(run, run_usage(run, MSG_TABLE_NEEDS_PACE), MSG_TABLE_TIME_TURNS);
    } else {
        return true;
    }
    return false;
}

// The seconds as the decimal that was typed, so that 0.1 is a tenth.
static Figure minutes_per_throw(Arena *arena, double seconds) {
    if (seconds == 0) {
        return NO_FIGURE;
    }
    long exponent = lround(floor(log10(seconds))) - DBL_DIG + 2;
    mpz_ptr top = arena_integer(arena);
    mpz_ptr bottom = arena_integer(arena);
    mpz_ptr power = arena_integer(arena);
    mpz_set_d(top, (double)roundl(seconds / powl(10, (long double)exponent)));
    mpz_set_ui(bottom, SECONDS_PER_MINUTE);
    mpz_ui_pow_ui(power, 10, (unsigned long)labs(exponent));
    mpz_mul(exponent > 0 ? top : bottom, exponent > 0 ? top : bottom, power);
    return figure_of_ratio(arena, top, bottom);
}

static bool suggest_stocks(Run *run, const Request *request, SolvedTable *table) {
    Arena *arena = &table->report->arena;
    table->target = request->target_minutes > 0
                        ? request->target_minutes * SECONDS_PER_MINUTE / request->seconds_per_throw
                        : request->target_throws;
    if (table->target == 0) {
        return true;
    }
    if (table->target > (double)LIMIT_TABLE_THROWS) {
        run_limit(run, NOWHERE, MSG_TABLE_TARGET_TOO_LONG,
                  count_text(&run->arena, LIMIT_TABLE_THROWS));
        return false;
    }
    table->target = fmax(table->target, 1);
    const TableModel *stocked =
        table_suggest_stocks(run, arena, table->solution->model, table->target, table->seed);
    table->suggestion =
        stocked == NULL ? NULL : table_solve(run, arena, stocked, table->seed, request->games);
    return table->suggestion != NULL;
}

static bool solve(Run *run, const Game *game, const Request *request, Report *report,
                  SolvedTable *table) {
    Arena *arena = &report->arena;
    *table =
        (SolvedTable){.report = report,
                      .json = report->json,
                      .game = game,
                      .seed = request->has_seed ? request->seed : DEFAULT_SEED,
                      .minutes_per_throw = minutes_per_throw(arena, request->seconds_per_throw)};
    const TableModel *model = table_model_build(run, arena, game);
    if (model == NULL || !table_check_termination(run, game, model)) {
        return false;
    }
    table->solution = table_solve(run, arena, model, table->seed, request->games);
    if (table->solution == NULL || !suggest_stocks(run, request, table)) {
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
    return true;
}
