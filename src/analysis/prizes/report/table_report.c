// The report of `gamecalc table`: the answer in a few sentences, and then its sections.
#include "analysis/prizes/report/solved_table.h"
#include "analysis/wording/wording.h"
#include "base/messages/prizes.def"

#include <inttypes.h>
#include <string.h>

static void tell_setting(const SolvedTable *table) {
    Report *report = table->report;
    const TableModel *model = table->solution->model;
    mpz_ptr copies = arena_integer(&report->arena);
    for (size_t i = 0; i < model->prize_count; i++) {
        mpz_add_ui(copies, copies, (unsigned long)model->prizes[i].stock);
    }
    json_exact(table->json, "total_stock", (Ratio){copies, NULL});
    ReportTable *facts = report_facts_in(report, table->json, "cost");
    report_fact(facts, "cost", NULL, cell_exact(table->plan.present.cost), COLUMN_HIDDEN);
    report_sentence(report, SENTENCE_PLAIN,
                    table_has_worth(model) ? MSG_TABLE_SETTING_COST : MSG_TABLE_SETTING,
                    count_text(&report->arena, model->players),
                    report_phrase(report, cell_exact((Ratio){copies, NULL})),
                    report_phrase(report, cell_exact(table->plan.present.cost)));
}

// If play goes on for this prize long after the others are gone, offers a `stop` without it.
static void tell_long_wait(const SolvedTable *table, size_t slowest) {
    enum { TIMES_LONGER = 3 };
    const TableSolution *solution = table->solution;
    const TableModel *model = solution->model;
    Report *report = table->report;
    bool is_long = model->waits_for_all && solution->prizes[slowest].waited_for.value > 0.5;
    Buffer others = {0};
    for (size_t i = 0; i < model->read.count; i++) {
        size_t prize = model->read.items[i];
        if (prize != slowest && model->prizes[prize].stock > 0) {
            is_long &= TIMES_LONGER * solution->prizes[prize].runs_out_at.value <
                       solution->prizes[slowest].runs_out_at.value;
            buffer_format(&others, "%s%s", others.length > 0 ? ", " : "",
                          span_text(&report->arena, model->prizes[prize].name_span));
        }
    }
    if (is_long && others.length > 0) {
        bool has_stop = table->game->table.stop.span.source != NULL;
        report_sentence(report, SENTENCE_PLAIN,
                        has_stop ? MSG_TABLE_LONG_WAIT_IN_STOP : MSG_TABLE_LONG_WAIT,
                        model->prizes[slowest].name);
        report_sentence(
            report, SENTENCE_CODE,
            arena_format(&report->arena, "%sgone(%s)", has_stop ? "" : "stop when ", others.text));
    }
    buffer_free(&others);
}

// It names a prize only if the errors leave no doubt that it is the likeliest.
static void tell_wait(const SolvedTable *table) {
    const TableSolution *solution = table->solution;
    size_t slowest = 0;
    size_t rivals = 0; // that may be as slow
    for (size_t i = 0; i < solution->model->prize_count; i++) {
        bool slower =
            solution->prizes[i].waited_for.value > solution->prizes[slowest].waited_for.value;
        slowest = slower ? i : slowest;
    }
    Figure chance = solution->prizes[slowest].waited_for;
    for (size_t i = 0; i < solution->model->prize_count; i++) {
        Figure other = solution->prizes[i].waited_for;
        rivals += i != slowest && other.value + other.error >= chance.value - chance.error;
    }
    if (solution->model->read.count > 1 && rivals == 0) {
        report_sentence(table->report, SENTENCE_PLAIN, MSG_TABLE_MOST_WAITED_FOR,
                        solution->model->prizes[slowest].name,
                        report_phrase(table->report, cell_figure(CELL_PERCENT, chance)));
        tell_long_wait(table, slowest);
    }
}

Cell table_left_over_cell(const Report *report, Figure copies) {
    const double least = 0.01;
    bool is_tiny = !figure_is_exactly(copies, 0) && copies.value + copies.error < least;
    return is_tiny && !report->options.exact && !report->options.has_digits
               ? cell_text("<0.01")
               : cell_figure(CELL_DECIMAL, copies);
}

bool table_leaves_prizes(const TableSolution *solution) {
    for (size_t i = 0; i < solution->model->prize_count; i++) {
        if (!figure_is_exactly(solution->prizes[i].runs_out, 1)) {
            return true;
        }
    }
    return false;
}

Json **table_list_prizes(const SolvedTable *table, const TableSolution *solution, Json *parent) {
    Report *report = table->report;
    const TableModel *model = solution->model;
    bool is_suggestion = solution != table->solution;
    unsigned leaving = table_leaves_prizes(solution) ? COLUMN_PLAIN : COLUMN_HIDDEN;
    Json **objects = ARENA_ARRAY(&report->arena, Json *, model->prize_count);
    ReportTable *rows = report_table(report, is_suggestion ? "suggestion" : "prizes");
    rows->list = json_list(parent, "prizes");
    for (size_t i = 0; i < model->prize_count; i++) {
        const Prize *prize = &model->prizes[i];
        const PrizeFigures *figures = &solution->prizes[i];
        objects[i] = report_next_row(rows);
        report_cell(rows, "name", MSG_TABLE_PRIZE, cell_label(prize->name, prize->gloss));
        json_text(objects[i], "label", prize->gloss);
        if (is_suggestion) {
            report_cell(rows, NULL, MSG_TABLE_STOCK_NOW,
                        cell_count(table->solution->model->prizes[i].stock), COLUMN_SPARE);
        }
        report_cell(rows, "stock", is_suggestion ? MSG_TABLE_STOCK_SUGGESTED : MSG_TABLE_STOCK,
                    cell_count(prize->stock));
        report_cell(rows, "worth", MSG_TABLE_WORTH,
                    is_suggestion ? NO_CELL : cell_exact(report_keep(report, prize->worth)),
                    is_suggestion ? COLUMN_NOT_IN_JSON : COLUMN_SPARE);
        report_cell(rows, "runs_out", MSG_TABLE_RUNS_OUT,
                    cell_figure(CELL_PERCENT, figures->runs_out), leaving);
        report_cell(rows, "runs_out_at", MSG_TABLE_RUNS_OUT_AT,
                    cell_figure(CELL_DECIMAL, figures->runs_out_at));
        report_cell(rows, "waited_for", MSG_TABLE_WAITED_FOR,
                    cell_figure(CELL_PERCENT, figures->waited_for),
                    model->read.count > 1 ? COLUMN_PLAIN : COLUMN_HIDDEN);
        report_cell(rows, "left_over", MSG_TABLE_LEFT_OVER,
                    cell_figure(CELL_DECIMAL, figures->left_over), leaving,
                    .shown = table_left_over_cell(report, figures->left_over));
    }
    return objects;
}

// Which category wins a contested prize. If only one can, that is only in JSON.
static void report_winners(const SolvedTable *table, size_t prize, Json *object) {
    Report *report = table->report;
    const Figure *won_by = table->solution->prizes[prize].won_by;
    if (won_by == NULL) {
        json_null(object, "won_by");
        return;
    }
    const char *name = table->solution->model->prizes[prize].name;
    size_t count = 0;
    for (size_t i = 0; i < table->game->categories.count; i++) {
        count += figure_is_known(won_by[i]);
    }
    if (count > 1) {
        report_section(report, MSG_TABLE_WON_BY, name);
    }
    ReportTable *rows = report_rows(report, object, "won_by");
    rows->subject = name;
    rows->is_kept &= count > 1;
    for (size_t i = 0; i < table->game->categories.count; i++) {
        const Category *category = &table->game->categories.items[i];
        if (figure_is_known(won_by[i])) {
            report_next_row(rows);
            report_cell(rows, "name", MSG_CATEGORY, category_cell(report, table->game, category));
            report_cell(rows, "chance", MSG_CHANCE, cell_figure(CELL_PERCENT, won_by[i]));
        }
    }
}

void table_report(const SolvedTable *table) {
    Report *report = table->report;
    const TableSolution *solution = table->solution;
    const char *seed = arena_format(&report->arena, "%" PRIu64, table->seed);
    json_text(table->json, "game", table->game->title);
    json_integer(table->json, "players", solution->model->players);
    json_integer(table->json, "simulated_games", solution->games);
    json_unsigned(table->json, "seed", table->seed);
    json_text(table->json, "seed_text", seed);

    report_title(report, SAY(report, MSG_TABLE_TITLE, table->game->title));
    table_tell_room(table);
    table_tell_length(table);
    tell_setting(table);
    tell_wait(table);
    table_tell_fairness(table);

    table_report_plan(table);
    table_report_length(table);
    report_section(report, MSG_TABLE_PRIZES);
    Json **prizes = table_list_prizes(table, solution, table->json);
    report_sentence(report, SENTENCE_NOTE,
                    table_leaves_prizes(solution) ? MSG_TABLE_PRIZES_NOTE_EARLY
                                                  : MSG_TABLE_PRIZES_NOTE);
    table_report_seats(table);
    for (size_t i = 0; i < solution->model->prize_count; i++) {
        report_winners(table, i, prizes[i]);
    }
    report_section(report, MSG_TABLE_METHODS);
    report_sentence(report, SENTENCE_PLAIN, MSG_TABLE_UNMARKED);
    if (solution->games > 0) {
        report_sentence(report, SENTENCE_PLAIN, MSG_TABLE_PLAYED,
                        count_text(&report->arena, solution->games), seed);
    }
}
