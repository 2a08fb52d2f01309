// The parts of the report that say what each seat takes home.
#include "analysis/prizes/report/solved_table.h"
#include "base/messages/prizes.def"

enum { MOST_PRIZE_COLUMNS = 12, MOST_SEAT_ROWS = 40, SEAT_ROWS_AT_EACH_END = 10, MOST_BARS = 60 };

bool table_has_worth(const TableModel *model) {
    for (size_t i = 0; i < model->prize_count; i++) {
        if (model->prizes[i].worth != NULL) {
            return true;
        }
    }
    return false;
}

Cell table_share_cell(const TableSolution *solution, size_t prize, int64_t seat) {
    bool contested = prize_is_contested(&solution->model->prizes[prize]);
    return cell_figure(contested ? CELL_PERCENT : CELL_DECIMAL,
                       solution->prizes[prize].shares[seat]);
}

static Phrase seat_name(Report *report, int64_t seat) {
    return PHRASE(&report->arena, MSG_TABLE_SEAT_N, count_text(&report->arena, seat + 1));
}

// People see only the ends of a long table, unless they ask for every row.
static bool skips_seat(const SolvedTable *table, int64_t seat) {
    int64_t players = table->solution->model->players;
    return players > MOST_SEAT_ROWS && !table->report->options.exact &&
           report_is_for_people(table->report) && seat >= SEAT_ROWS_AT_EACH_END &&
           seat < players - SEAT_ROWS_AT_EACH_END;
}

// The shares prize by prize: CSV has a row for each share, and people a column for each seat.
static void list_shares(const SolvedTable *table) {
    Report *report = table->report;
    const TableModel *model = table->solution->model;
    bool in_csv = report->options.format == FORMAT_CSV;
    ReportTable *rows = report_table(report, "shares");
    for (size_t i = 0; i < model->prize_count && rows->is_kept; i++) {
        for (int64_t seat = 0; seat < model->players; seat++) {
            if (in_csv || seat == 0) {
                report_next_row(rows);
                report_cell(rows, "name", MSG_TABLE_PRIZE, cell_text(model->prizes[i].name));
            }
            if (in_csv) {
                report_cell(rows, "seat", NULL, cell_count(seat + 1));
                report_cell(rows, "mean", NULL,
                            cell_figure(CELL_DECIMAL, table->solution->prizes[i].shares[seat]));
            } else if (!skips_seat(table, seat)) {
                report_cell(rows, NULL, seat_name(report, seat),
                            table_share_cell(table->solution, i, seat));
            }
        }
    }
}

static void list_seats(const SolvedTable *table) {
    Report *report = table->report;
    const TableSolution *solution = table->solution;
    const TableModel *model = solution->model;
    bool has_share_columns =
        model->prize_count <= MOST_PRIZE_COLUMNS && report_is_for_people(report);
    unsigned worth_flags = table_has_worth(model) ? COLUMN_PLAIN : COLUMN_HIDDEN;
    ReportTable *rows = report_rows(report, table->json, "seats");
    bool is_kept = rows->is_kept;
    for (int64_t seat = 0; seat < model->players; seat++) {
        rows->is_kept = is_kept && !skips_seat(table, seat);
        Json *object = report_next_row(rows);
        report_cell(rows, "seat", MSG_TABLE_SEAT, cell_count(seat + 1));
        report_cell(rows, "worth", MSG_TABLE_WORTH,
                    cell_figure(CELL_DECIMAL, solution->seats[seat].worth), worth_flags);
        report_cell(rows, "nothing", MSG_TABLE_NOTHING,
                    cell_figure(CELL_PERCENT, solution->seats[seat].nothing));
        Json *shares = json_list(object, "prizes");
        for (size_t i = 0; i < model->prize_count; i++) {
            Json *share = json_object(shares, NULL);
            json_text(share, "name", model->prizes[i].name);
            json_figure(share, "mean", solution->prizes[i].shares[seat]);
            if (has_share_columns) {
                report_cell(rows, NULL, model->prizes[i].name, table_share_cell(solution, i, seat));
            }
        }
    }
    if (!has_share_columns) {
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
    Figure first = takings(table, 0);
    Figure last = takings(table, model->players - 1);
    Json *object = json_object(table->json, "takings");
    json_text(object, "measure", table_has_worth(model) ? "worth" : "copies");
    json_figure(object, "first_seat", first);
    json_figure(object, "last_seat", last);
    Figure lead = figure_minus(&report->arena, first, last);
    if (model->players == 1 || !figure_is_known(lead)) {
        return;
    }
    Message verdict = lead.value > 0 ? MSG_TABLE_FIRST_AHEAD : MSG_TABLE_LAST_AHEAD;
    if (figure_is_exactly(lead, 0)) {
        verdict = MSG_TABLE_SEATS_EQUAL;
    } else if (fabs(lead.value) <= lead.error) {
        verdict = MSG_TABLE_SEATS_CLOSE;
    }
    report_sentence(report, SENTENCE_PLAIN,
                    table_has_worth(model) ? MSG_TABLE_TAKE_WORTH : MSG_TABLE_TAKE_COUNT, verdict,
                    report_phrase(report, cell_figure(CELL_DECIMAL, first)),
                    report_phrase(report, cell_figure(CELL_DECIMAL, last)));
}

void table_report_seats(const SolvedTable *table) {
    Report *report = table->report;
    const TableSolution *solution = table->solution;
    const TableModel *model = solution->model;
    report_section(report, MSG_TABLE_SEATS);
    list_seats(table);
    report_sentence(report, SENTENCE_NOTE,
                    prizes_have_contest(model->prizes, model->prize_count)
                        ? MSG_TABLE_SEATS_NOTE_CONTEST
                        : MSG_TABLE_SEATS_NOTE);
    if (skips_seat(table, SEAT_ROWS_AT_EACH_END)) {
        report_sentence(report, SENTENCE_NOTE, MSG_TABLE_SEATS_SKIPPED, SEAT_ROWS_AT_EACH_END + 1,
                        count_text(&report->arena, model->players - SEAT_ROWS_AT_EACH_END));
    }
    if (table_has_worth(model) && model->players > 1 && model->players <= MOST_BARS) {
        Chart *chart =
            report_chart(report, CHART_AMOUNTS, SAY(report, MSG_TABLE_WORTH_CHART), NULL);
        ChartSeries *series = chart_series(chart, NULL, solution->seats[0].worth.method);
        for (int64_t seat = 0; seat < model->players; seat++) {
            chart_bar(series, SAY(report, seat_name(report, seat)),
                      solution->seats[seat].worth.value);
        }
    }
}
