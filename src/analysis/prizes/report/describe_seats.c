// The parts of the report that say who gets what.
#include "analysis/prizes/report/present.h"
#include "base/messages/prizes.def"

enum { MOST_PRIZE_COLUMNS = 12, MOST_SEAT_ROWS = 40, SEAT_ROWS_AT_EACH_END = 10, MOST_BARS = 60 };

// A long table shows only its ends, unless every row is asked for.
static bool skips_seat(const SolvedTable *table, int64_t seat) {
    int64_t players = table->solution->model->players;
    ReportOptions options = table->report->options;
    return players > MOST_SEAT_ROWS && !options.exact && options.format != FORMAT_CSV &&
           seat >= SEAT_ROWS_AT_EACH_END && seat < players - SEAT_ROWS_AT_EACH_END;
}

// With many prizes, and in CSV, each share has a row.
static void list_shares(const SolvedTable *table) {
    Report *report = table->report;
    const TableModel *model = table->solution->model;
    ReportTable *rows = report_table(report, "shares");
    report_column(rows, "name", SAY(report, MSG_TABLE_PRIZE), COLUMN_PLAIN);
    if (report->options.format == FORMAT_CSV) {
        report_column(rows, "seat", SAY(report, MSG_TABLE_SEAT), COLUMN_PLAIN);
        report_column(rows, "mean", SAY(report, MSG_MEAN), COLUMN_PLAIN);
        for (size_t i = 0; i < model->prize_count; i++) {
            for (int64_t seat = 0; seat < model->players; seat++) {
                REPORT_ROW(rows, cell_text(model->prizes[i].name), cell_count(seat + 1),
                           table_cell(CELL_DECIMAL, table->solution->prizes[i].shares[seat]));
            }
        }
        return;
    }
    for (int64_t seat = 0; seat < model->players; seat++) {
        if (!skips_seat(table, seat)) {
            report_column(rows, NULL,
                          SAY(report, MSG_TABLE_SEAT_N, table_count_phrase(table, seat + 1)),
                          COLUMN_PLAIN);
        }
    }
    Cell *cells = ARENA_ARRAY(&report->arena, Cell, rows->columns.count);
    for (size_t i = 0; i < model->prize_count; i++) {
        size_t count = 0;
        cells[count++] = cell_text(model->prizes[i].name);
        for (int64_t seat = 0; seat < model->players; seat++) {
            if (!skips_seat(table, seat)) {
                cells[count++] = table_share_cell(table->solution, i, seat);
            }
        }
        report_row(rows, cells, count);
    }
}

static void list_seats(const SolvedTable *table) {
    Report *report = table->report;
    const TableSolution *solution = table->solution;
    const TableModel *model = solution->model;
    bool in_csv = report->options.format == FORMAT_CSV;
    size_t columns = model->prize_count > MOST_PRIZE_COLUMNS || in_csv ? 0 : model->prize_count;
    ReportTable *rows = report_table(report, "seats");
    report_column(rows, "seat", SAY(report, MSG_TABLE_SEAT), COLUMN_PLAIN);
    report_column(rows, "worth", SAY(report, MSG_TABLE_WORTH), COLUMN_PLAIN);
    report_column(rows, "nothing", SAY(report, MSG_TABLE_NOTHING), COLUMN_PLAIN);
    for (size_t i = 0; i < columns; i++) {
        report_column(rows, NULL, model->prizes[i].name, COLUMN_PLAIN);
    }
    Cell *cells = ARENA_ARRAY(&report->arena, Cell, rows->columns.count);
    bool has_worth = in_csv || table_has_worth(model);
    for (int64_t seat = 0; seat < model->players; seat++) {
        if (skips_seat(table, seat)) {
            continue;
        }
        cells[0] = cell_count(seat + 1);
        cells[1] = has_worth ? table_cell(CELL_DECIMAL, solution->seats[seat].worth) : NO_CELL;
        cells[2] = table_cell(CELL_PERCENT, solution->seats[seat].nothing);
        for (size_t i = 0; i < columns; i++) {
            cells[3 + i] = table_share_cell(solution, i, seat);
        }
        report_row(rows, cells, rows->columns.count);
    }
    if (columns == 0) {
        list_shares(table);
    }
}

// By worth, or where nothing has one, by the number of prizes.
static Figure takings(const SolvedTable *table, int64_t seat) {
    const TableSolution *solution = table->solution;
    Arena *arena = &table->report->arena;
    if (table_has_worth(solution->model)) {
        return solution->seats[seat].worth;
    }
    Figure *shares = ARENA_ARRAY(arena, Figure, solution->model->prize_count);
    for (size_t i = 0; i < solution->model->prize_count; i++) {
        shares[i] = solution->prizes[i].shares[seat];
    }
    return figure_sum(arena, shares, solution->model->prize_count);
}

void table_tell_fairness(const SolvedTable *table) {
    Report *report = table->report;
    const TableModel *model = table->solution->model;
    if (model->players == 1) {
        return;
    }
    Figure first = takings(table, 0);
    Figure last = takings(table, model->players - 1);
    Figure lead = figure_minus(&report->arena, first, last);
    if (!figure_is_known(lead)) {
        return;
    }
    Message verdict = lead.value > 0 ? MSG_TABLE_FIRST_AHEAD : MSG_TABLE_LAST_AHEAD;
    if (figure_is_exactly(lead, 0)) {
        verdict = MSG_TABLE_SEATS_EQUAL;
    } else if (fabs(lead.value) <= lead.error) {
        verdict = MSG_TABLE_SEATS_CLOSE;
    }
    report_sentence(report, SENTENCE_PLAIN,
                    table_has_worth(model) ? MSG_TABLE_TAKE_WORTH : MSG_TABLE_TAKE_COUNT,
                    SAY(report, verdict), table_phrase(table, CELL_DECIMAL, first),
                    table_phrase(table, CELL_DECIMAL, last));
}

void table_describe_seats(const SolvedTable *table) {
    Report *report = table->report;
    const TableSolution *solution = table->solution;
    const TableModel *model = solution->model;
    report_section(report, SAY(report, MSG_TABLE_SEATS));
    list_seats(table);
    bool has_contest = false;
    for (size_t i = 0; i < model->prize_count; i++) {
        has_contest |= prize_is_contested(&model->prizes[i]);
    }
    report_sentence(report, SENTENCE_NOTE,
                    has_contest ? MSG_TABLE_SEATS_NOTE_CONTEST : MSG_TABLE_SEATS_NOTE);
    if (skips_seat(table, SEAT_ROWS_AT_EACH_END)) {
        report_sentence(report, SENTENCE_NOTE, MSG_TABLE_SEATS_SKIPPED,
                        table_count_phrase(table, SEAT_ROWS_AT_EACH_END + 1),
                        table_count_phrase(table, model->players - SEAT_ROWS_AT_EACH_END));
    }
    if (table_has_worth(model) && model->players > 1 && model->players <= MOST_BARS) {
        Chart *chart =
            report_chart(report, CHART_AMOUNTS, SAY(report, MSG_TABLE_WORTH_CHART), NULL);
        ChartSeries *series = chart_series(chart, NULL, solution->seats[0].worth.method);
        for (int64_t seat = 0; seat < model->players; seat++) {
            chart_bar(series, SAY(report, MSG_TABLE_SEAT_N, table_count_phrase(table, seat + 1)),
                      solution->seats[seat].worth.value);
        }
    }
}

void table_describe_holders(const SolvedTable *table, size_t prize) {
    Report *report = table->report;
    const Figure *holders = table->solution->prizes[prize].holders;
    const char *name = table->solution->model->prizes[prize].name;
    size_t count = 0;
    for (size_t i = 0; holders != NULL && i < table->game->categories.count; i++) {
        count += figure_is_known(holders[i]);
    }
    if (count < 2) {
        return;
    }
    report_section(report, SAY(report, MSG_TABLE_WON_BY, name));
    ReportTable *rows = report_table(report, "won_by");
    rows->subject = name;
    report_column(rows, "name", SAY(report, MSG_CATEGORY), COLUMN_PLAIN);
    report_column(rows, "chance", SAY(report, MSG_CHANCE), COLUMN_PLAIN);
    for (size_t i = 0; i < table->game->categories.count; i++) {
        const Category *category = &table->game->categories.items[i];
        if (figure_is_known(holders[i])) {
            REPORT_ROW(rows, cell_label(category->name, category->gloss),
                       cell_figure(CELL_PERCENT, holders[i]));
        }
    }
}
