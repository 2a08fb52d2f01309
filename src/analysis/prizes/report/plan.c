// The parts of the report that plan the evening: the room, the shopping list and other stocks.
#include "analysis/prizes/report/solved_table.h"
#include "analysis/prizes/solve/solve.h"
#include "base/messages/prizes.def"

#include <inttypes.h>
#include <string.h>

// A mean within this share of the target has met it.
static const double NEAR_TARGET = 0.1;

static const char *amount_text(Report *report, Ratio amount) {
    return report_phrase(report, cell_exact(amount));
}

static const char *chance_text(Report *report, Figure chance) {
    return report_phrase(report, cell_figure(CELL_PERCENT, chance));
}

static Phrase deadline_phrase(const SolvedTable *table) {
    return table_duration(table,
                          figure_of_whole(&table->report->arena, table->plan.request.deadline));
}

static void tell_deadline(const SolvedTable *table, SentenceStyle style, Figure within) {
    Report *report = table->report;
    int64_t tables = table->plan.request.tables;
    report_sentence(report, style, tables == 1 ? MSG_PLAN_ONE_WITHIN : MSG_PLAN_ALL_WITHIN,
                    deadline_phrase(table),
                    figure_is_exactly(within, 0) ? "0%" : chance_text(report, within),
                    count_text(&report->arena, tables));
}

void table_tell_room(const SolvedTable *table) {
    const TablePlan *plan = &table->plan;
    if (plan->request.deadline >= 0) {
        tell_deadline(table, SENTENCE_VERDICT, plan->present.within);
    } else if (plan->request.tables > 1) {
        report_sentence(table->report, SENTENCE_VERDICT, MSG_PLAN_SLOWEST,
                        count_text(&table->report->arena, plan->request.tables),
                        table_duration_beside(table, plan->present.slowest[QUANTILE_50],
                                              plan->present.slowest[QUANTILE_90]),
                        table_duration(table, plan->present.slowest[QUANTILE_90]));
    }
}

static Ratio times(Report *report, Ratio amount, int64_t count) {
    mpz_ptr top = arena_integer(&report->arena);
    mpz_mul_si(top, amount.top, count);
    return (Ratio){top, amount.bottom};
}

static void list_shopping(const SolvedTable *table, const Stocking *stocking, Json *object) {
    Report *report = table->report;
    const TableModel *model = stocking->solution->model;
    ReportTable *rows = report_rows(report, object, "shopping");
    rows->subject = stocking == &table->plan.present ? "present" : "suggested";
    for (const Prize *prize = model->prizes; prize < model->prizes + model->prize_count; prize++) {
        Ratio worth = report_keep(report, prize->worth);
        int64_t tables = table->plan.request.tables;
        report_next_row(rows);
        report_cell(rows, "name", MSG_TABLE_PRIZE, cell_label(prize->name, prize->gloss));
        report_cell(rows, "stock", MSG_PLAN_EACH_TABLE, cell_count(prize->stock),
                    tables == 1 ? COLUMN_HIDDEN : COLUMN_PLAIN);
        report_cell(rows, "count", MSG_PLAN_TO_BUY,
                    cell_exact(times(report, report_ratio(report, prize->stock, 1), tables)));
        report_cell(rows, "worth", MSG_TABLE_WORTH, cell_exact(worth));
        report_cell(rows, "cost", MSG_PLAN_COST,
                    prize->worth == NULL
                        ? NO_CELL
                        : cell_exact(times(report, times(report, worth, prize->stock), tables)));
    }
}

static void list_slowest(const SolvedTable *table, Json *room) {
    static const char *const keys[QUANTILE_COUNT] = {"0.05", "0.5", "0.9", "0.95", "0.99"};
    Report *report = table->report;
    Json *quantiles = json_object(room, "quantiles");
    Json *figures = json_object(room, "quantile_figures");
    ReportTable *rows = report_table(report, "slowest");
    rows->is_kept &= table->plan.request.tables > 1;
    for (size_t i = 0; i < QUANTILE_COUNT; i++) {
        Figure throws = table->plan.present.slowest[i];
        json_integer(quantiles, keys[i], (int64_t)throws.value);
        json_figure(figures, keys[i], throws);
        report_next_row(rows);
        report_cell(rows, "quantile", MSG_PLAN_SLOWEST_TABLE, cell_text(keys[i]),
                    .shown = cell_text(SAY(report, MSG_PLAN_ROOMS_END_BY, quantile_percent(i))));
        report_cell(rows, "throws", MSG_TABLE_THROWS,
                    throws.method == FIGURE_EXACT ? cell_exact(throws.exact)
                                                  : cell_figure(CELL_DECIMAL, throws));
        report_cell(rows, "minutes", MSG_TABLE_MINUTES,
                    cell_figure(CELL_DECIMAL, table_length_in(table, UNIT_MINUTES, throws)));
    }
}

static void add_optional_figure(ReportTable *facts, const char *key, Figure chance) {
    report_fact(facts, key, NULL, cell_figure(CELL_PERCENT, chance), COLUMN_HIDDEN);
}

// Its label is quoted as it was written, and always if `change prize` would take it for a clause.
static const char *change_statement(Arena *arena, const Prize *prize) {
    const char *written = span_text(arena, prize->name_span);
    Buffer line = {0};
    buffer_add(&line, "change prize ");
    if (strstr(" pays tiebreak label before after joins ",
               arena_format(arena, " %s ", prize->name)) != NULL) {
        value_write_quoted(&line, value_text(prize->name));
    } else {
        buffer_add(&line, written);
    }
    buffer_format(&line, " stock %" PRId64, prize->stock);
    return buffer_finish(&line, arena);
}

// The lines that turn the present stocks into the model's, and then `last` unless that is NULL.
static void list_lines(const SolvedTable *table, const TableModel *model, const char *last,
                       Json *object) {
    Report *report = table->report;
    Json *lines = json_list(object, "lines");
    bool changes = false;
    for (size_t i = 0; i < model->prize_count; i++) {
        if (model->prizes[i].stock != table->solution->model->prizes[i].stock) {
            const char *line = change_statement(&report->arena, &model->prizes[i]);
            json_text(lines, NULL, line);
            report_sentence(report, SENTENCE_CODE, line);
            changes = true;
        }
    }
    if (last != NULL) {
        json_text(lines, NULL, last);
        report_sentence(report, SENTENCE_CODE, last);
    }
    if (changes || (last != NULL && table->game->table.laps > 0)) {
        report_sentence(report, SENTENCE_PLAIN, MSG_PLAN_EDIT_LINES);
    }
}

// No stocks were found that meet the deadline, but a last lap does.
static void report_laps(const SolvedTable *table, Json *room) {
    Report *report = table->report;
    const TablePlan *plan = &table->plan;
    const TableModel *model = table->solution->model;
    const char *slowest =
        plan->slowest_prize == NOT_FOUND ? NULL : model->prizes[plan->slowest_prize].name;
    report_section(report, MSG_PLAN_IN_TIME);
    report_sentence(report, SENTENCE_VERDICT,
                    plan->is_impossible ? MSG_PLAN_NO_STOCKS : MSG_PLAN_NONE_FOUND,
                    deadline_phrase(table), SURE_ENOUGH_PERCENT);
    if (slowest != NULL && figure_is_known(plan->fewest_within)) {
        report_sentence(report, SENTENCE_PLAIN, MSG_PLAN_WAITS_FOR,
                        chance_text(report, plan->fewest_within), slowest);
    }
    Json *object = json_object(room, "last_lap");
    ReportTable *facts = report_facts_in(report, object, "last_lap");
    report_fact(facts, "waits_for", NULL, cell_text(slowest), COLUMN_HIDDEN);
    report_fact(facts, "laps", NULL, cell_count(plan->laps), COLUMN_HIDDEN);
    json_truth(object, "impossible", plan->is_impossible);
    if (plan->laps == 0) {
        report_sentence(report, SENTENCE_PLAIN, MSG_PLAN_NOT_ONE_LAP);
        json_list(object, "lines");
    } else {
        bool restocks = !table_same_stocks(plan->cut_off->model, model);
        report_sentence(report, SENTENCE_PLAIN,
                        restocks ? MSG_PLAN_RESTOCK_AND_LAPS : MSG_PLAN_ADD_LAPS, plan->laps);
        list_lines(table, plan->cut_off->model,
                   arena_format(&report->arena, "laps %" PRId64, plan->laps), object);
    }
    ReportTable *rows = report_rows(report, object, "unclaimed");
    for (size_t i = 0; plan->laps > 0 && i < model->prize_count; i++) {
        const PrizeFigures *figures = &plan->cut_off->prizes[i];
        report_next_row(rows);
        report_cell(rows, "name", MSG_TABLE_PRIZE, cell_text(model->prizes[i].name));
        report_cell(rows, "runs_out", MSG_TABLE_RUNS_OUT,
                    cell_figure(CELL_PERCENT, figures->runs_out));
        report_cell(rows, "left_over", MSG_PLAN_UNCLAIMED,
                    cell_figure(CELL_DECIMAL, figures->left_over),
                    .shown = table_left_over_cell(report, figures->left_over));
    }
}

static void report_room(const SolvedTable *table, Json *room) {
    Report *report = table->report;
    const TablePlan *plan = &table->plan;
    const char *cost = amount_text(report, plan->present.room_cost);
    report_section(report, MSG_PLAN_ROOM, count_text(&report->arena, plan->request.tables));
    ReportTable *facts = report_facts_in(report, room, "room");
    report_fact(facts, "tables", NULL, cell_count(plan->request.tables), COLUMN_HIDDEN);
    report_fact(facts, "cost", NULL, cell_exact(plan->present.room_cost), COLUMN_HIDDEN);
    report_fact(facts, "deadline", NULL,
                plan->request.deadline < 0 ? NO_CELL : cell_count(plan->request.deadline),
                COLUMN_HIDDEN);
    report_fact(facts, "least_cost", NULL, cell_exact(plan->least_cost), COLUMN_HIDDEN);
    add_optional_figure(facts, "within", plan->present.within);
    const char *budget = amount_text(report, ratio_of(plan->request.budget));
    if (plan->request.budget != NULL) {
        mpq_ptr exact = arena_rational(&report->arena);
        ratio_get(plan->present.room_cost, exact);
        report_sentence(report, SENTENCE_PLAIN,
                        mpq_cmp(exact, plan->request.budget) > 0 ? MSG_PLAN_OVER_BUDGET
                                                                 : MSG_PLAN_IN_BUDGET,
                        cost, budget);
    } else if (table_has_worth(table->solution->model)) {
        report_sentence(report, SENTENCE_PLAIN, MSG_PLAN_ROOM_COST, cost);
    }
    if (plan->least_cost.top != NULL) {
        report_sentence(report, SENTENCE_WARNING, MSG_PLAN_NONE_IN_BUDGET, budget,
                        amount_text(report, plan->least_cost));
    }
    list_shopping(table, &plan->present, room);
    list_slowest(table, room);
}

// As it was asked for: "45 minutes", or "270 throws".
static Phrase target_phrase(const SolvedTable *table) {
    Report *report = table->report;
    double throws = table->plan.request.target;
    double amount =
        table->targets_minutes ? throws * table->minutes_per_throw.value : round(throws);
    Cell cell = cell_decimal(report_ratio(report, llround(amount * 100), 100));
    return table_length_phrase(report, table->targets_minutes ? UNIT_MINUTES : UNIT_THROWS, cell);
}

// If the budget has halved the prizes, says what takes most of it.
static void warn_of_few_prizes(const SolvedTable *table) {
    Report *report = table->report;
    const TableModel *model = table->plan.suggested.solution->model;
    const Prize *dearest = NULL;
    double most = 0;
    double copies = 0;
    double copies_now = 0;
    for (size_t i = 0; i < model->prize_count; i++) {
        const Prize *prize = &model->prizes[i];
        double cost = prize->worth == NULL ? 0 : mpq_get_d(prize->worth) * (double)prize->stock;
        dearest = cost > most ? prize : dearest;
        most = fmax(most, cost);
        copies += (double)prize->stock;
        copies_now += (double)table->solution->model->prizes[i].stock;
    }
    if (dearest != NULL && 2 * copies <= copies_now) {
        Ratio cost = times(report, report_keep(report, dearest->worth), dearest->stock);
        report_sentence(report, SENTENCE_WARNING, MSG_PLAN_FEW_PRIZES,
                        amount_text(report, ratio_from_double(&report->arena, copies)),
                        count_text(&report->arena, model->players), dearest->name,
                        amount_text(report, times(report, cost, table->plan.request.tables)));
    }
}

static void tell_suggestion(const SolvedTable *table, Figure minutes) {
    Report *report = table->report;
    const TablePlan *plan = &table->plan;
    const TableSolution *solution = plan->suggested.solution;
    report_sentence(
        report, SENTENCE_VERDICT,
        figure_is_known(minutes) ? MSG_TABLE_WOULD_LAST_MINUTES : MSG_TABLE_WOULD_LAST,
        table_length_phrase(report, UNIT_THROWS, cell_figure(CELL_DECIMAL, solution->mean)),
        table_duration(table, solution->mean));
    if (plan->request.deadline >= 0) {
        tell_deadline(table, SENTENCE_PLAIN, plan->suggested.within);
    } else if (figure_is_known(plan->runs_over) && plan->runs_over.value > plan->runs_over.error) {
        report_sentence(report, SENTENCE_PLAIN, MSG_PLAN_RUNS_OVER,
                        chance_text(report, plan->runs_over),
                        figure_is_known(minutes) ? "--within-minutes" : "--within-throws");
    }
    if (table_has_worth(solution->model)) {
        report_sentence(report, SENTENCE_PLAIN, MSG_PLAN_NEW_COST,
                        amount_text(report, plan->suggested.room_cost),
                        amount_text(report, plan->present.room_cost));
    }
    double miss = solution->mean.value / plan->target - 1;
    if (plan->request.target > plan->target) {
        report_sentence(report, SENTENCE_PLAIN, MSG_PLAN_TARGET_GIVEN_UP, target_phrase(table));
    } else if (plan->request.target == plan->target && fabs(miss) > NEAR_TARGET) {
        report_sentence(report, SENTENCE_PLAIN,
                        miss > 0          ? MSG_TABLE_STILL_LONG
                        : plan->is_capped ? MSG_PLAN_BUDGET_BINDS
                                          : MSG_TABLE_STILL_SHORT);
    }
    if (plan->is_capped) {
        warn_of_few_prizes(table);
    }
}

static void report_suggestion(const SolvedTable *table) {
    Report *report = table->report;
    const TablePlan *plan = &table->plan;
    const TableSolution *solution = plan->suggested.solution;
    Figure minutes = table_length_in(table, UNIT_MINUTES, solution->mean);
    report_section(
        report, plan->request.target == plan->target ? MSG_TABLE_SUGGESTION : MSG_PLAN_SUGGESTION,
        target_phrase(table));
    Json *object = json_object(table->json, "suggestion");
    json_double(object, "target", plan->target);
    ReportTable *facts = report_facts_in(report, object, "plan");
    report_fact(facts, "mean", NULL, cell_figure(CELL_DECIMAL, solution->mean), COLUMN_HIDDEN);
    report_fact(facts, "minutes", NULL, cell_figure(CELL_DECIMAL, minutes), COLUMN_HIDDEN);
    report_fact(facts, "cost", NULL, cell_exact(plan->suggested.room_cost), COLUMN_HIDDEN);
    add_optional_figure(facts, "within", plan->suggested.within);
    add_optional_figure(facts, "runs_over", plan->runs_over);
    tell_suggestion(table, minutes);
    list_lines(table, solution->model, NULL, object);
    table_list_prizes(table, solution, object);
    if (plan->request.has_room) {
        list_shopping(table, &plan->suggested, object);
    }
}

void table_report_plan(const SolvedTable *table) {
    Json *room = table->plan.request.has_room ? json_object(table->json, "room") : NULL;
    if (room != NULL) {
        report_room(table, room);
    } else {
        json_null(table->json, "room");
    }
    if (table->plan.suggested.solution != NULL) {
        report_suggestion(table);
    } else {
        json_null(table->json, "suggestion");
    }
    if (table->plan.is_out_of_reach) {
        report_laps(table, room);
    } else if (room != NULL) {
        json_null(room, "last_lap");
    }
}
