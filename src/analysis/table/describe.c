// The report of `gamecalc table`: the answer in a few sentences, and then its tables.
#include "analysis/table/present.h"

#include <inttypes.h>

enum { MOST_PRIZE_COLUMNS = 12, MOST_SEAT_ROWS = 40, SEAT_ROWS_AT_EACH_END = 10, MOST_BARS = 60 };

static const char *phrase(const SolvedTable *table, CellType type, Figure figure) {
    return report_phrase(table->report, cell_figure(type, figure));
}

static const char *length_phrase(const SolvedTable *table, LengthUnit unit, size_t index) {
    return report_phrase(table->report, table_length_cell(table, unit, index));
}

static const char *count_phrase(const SolvedTable *table, int64_t count) {
    return count_text(&table->report->arena, count);
}

static const char *method_name(Report *report, FigureMethod method) {
    static const Message names[] = {MSG_TABLE_EXACT, MSG_TABLE_NUMERIC, MSG_TABLE_SIMULATED};
    return SAY(report, names[method]);
}

static void tell_setting(const SolvedTable *table) {
    Report *report = table->report;
    const TableModel *model = table->solution->model;
    mpz_ptr copies = arena_integer(&report->arena);
    for (size_t i = 0; i < model->prize_count; i++) {
        mpz_add_ui(copies, copies, (unsigned long)model->prizes[i].stock);
    }
    report_title(report, SAY(report, MSG_TABLE_TITLE, table->game->title));
    report_sentence(report, SENTENCE_PLAIN,
                    SAY(report, MSG_TABLE_SETTING, count_phrase(table, model->players),
                        report_phrase(report, cell_exact((Ratio){copies, NULL}))));
}

static void tell_length(const SolvedTable *table) {
    Report *report = table->report;
    bool timed = figure_is_known(table->minutes_per_throw);
    LengthUnit unit = timed ? UNIT_MINUTES : UNIT_THROWS;
    size_t nine_in_ten = LENGTH_FIGURES - QUANTILE_COUNT + QUANTILE_NINE_IN_TEN;
    report_sentence(report, SENTENCE_VERDICT,
                    SAY(report, timed ? MSG_TABLE_LASTS_MINUTES : MSG_TABLE_LASTS_THROWS,
                        length_phrase(table, unit, 0), length_phrase(table, unit, nine_in_ten)));
}

static void describe_length(const SolvedTable *table) {
    Report *report = table->report;
    const TableSolution *solution = table->solution;
    report_section(report, SAY(report, MSG_TABLE_LENGTH));
    ReportTable *rows = report_table(report, "length");
    bool keyed = report->options.format == FORMAT_CSV;
    report_column(rows, "name", "", COLUMN_PLAIN);
    report_column(rows, "throws", SAY(report, MSG_TABLE_THROWS), COLUMN_PLAIN);
    report_column(rows, "laps", SAY(report, MSG_TABLE_LAPS), COLUMN_PLAIN);
    report_column(rows, "minutes", SAY(report, MSG_TABLE_MINUTES), COLUMN_PLAIN);
    report_column(rows, NULL, SAY(report, MSG_TABLE_METHOD), COLUMN_SPARE);
    for (size_t i = 0; i < LENGTH_FIGURES; i++) {
        bool has_laps = keyed || solution->model->players > 1;
        REPORT_ROW(rows, cell_text(keyed ? table_length_key(i) : table_length_name(report, i)),
                   table_length_cell(table, UNIT_THROWS, i),
                   has_laps ? table_length_cell(table, UNIT_LAPS, i) : NO_CELL,
                   table_length_cell(table, UNIT_MINUTES, i),
                   cell_text(method_name(report, table_length_figure(solution, i).method)));
    }
    if (solution->quantiles[0].method == FIGURE_SIMULATED) {
        report_sentence(report, SENTENCE_NOTE, SAY(report, MSG_TABLE_TOO_LARGE));
    }
    if (!figure_is_exactly(solution->sd, 0)) {
        Chart *chart = report_chart(report, CHART_DISTRIBUTION, SAY(report, MSG_TABLE_CHART),
                                    SAY(report, MSG_TABLE_THROWS));
        chart->in_text = true;
        table_draw_length(solution, chart, NULL);
        chart_mark(chart, solution->quantiles[QUANTILE_MEDIAN].value, SAY(report, MSG_MEDIAN));
    }
    ReportTable *endings = report_facts(report, "endings");
    if (!figure_is_exactly(solution->swept, 0)) {
        report_fact(endings, "swept", SAY(report, MSG_TABLE_SWEPT),
                    table_cell(CELL_PERCENT, solution->swept));
    }
    if (solution->model->most_throws > 0) {
        report_fact(endings, "cut_short", SAY(report, MSG_TABLE_CUT_SHORT),
                    table_cell(CELL_PERCENT, solution->cut_short));
    }
}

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
        report_sentence(table->report, SENTENCE_PLAIN,
                        SAY(table->report, MSG_TABLE_MOST_WAITED_FOR,
                            solution->model->prizes[slowest].name,
                            phrase(table, CELL_PERCENT, chance)));
    }
}

static void list_prizes(const SolvedTable *table, const TableSolution *solution, const char *key) {
    Report *report = table->report;
    const TableModel *model = solution->model;
    bool all = report->options.format == FORMAT_CSV;
    bool leaves = table_leaves_prizes(solution);
    bool is_suggestion = solution != table->solution;
    ReportTable *rows = report_table(report, key);
    report_column(rows, "name", SAY(report, MSG_TABLE_PRIZE), COLUMN_PLAIN);
    report_column(rows, NULL, SAY(report, MSG_TABLE_STOCK_NOW), COLUMN_SPARE);
    report_column(rows, "stock", SAY(report, MSG_TABLE_STOCK), COLUMN_PLAIN);
    report_column(rows, "worth", SAY(report, MSG_TABLE_WORTH), COLUMN_SPARE);
    report_column(rows, "runs_out", SAY(report, MSG_TABLE_RUNS_OUT), COLUMN_PLAIN);
    report_column(rows, "runs_out_at", SAY(report, MSG_TABLE_RUNS_OUT_AT), COLUMN_PLAIN);
    report_column(rows, "waited_for", SAY(report, MSG_TABLE_WAITED_FOR), COLUMN_PLAIN);
    report_column(rows, "left_over", SAY(report, MSG_TABLE_LEFT_OVER), COLUMN_PLAIN);
    for (size_t i = 0; i < model->prize_count; i++) {
        const Prize *prize = &model->prizes[i];
        const PrizeFigures *figures = &solution->prizes[i];
        REPORT_ROW(rows, cell_text(prize->name),
                   is_suggestion ? cell_count(table->solution->model->prizes[i].stock) : NO_CELL,
                   cell_count(prize->stock),
                   is_suggestion ? NO_CELL : cell_exact(report_keep(report, prize->worth)),
                   all || leaves ? table_cell(CELL_PERCENT, figures->runs_out) : NO_CELL,
                   table_cell(CELL_DECIMAL, figures->runs_out_at),
                   all || model->read.count > 1 ? table_cell(CELL_PERCENT, figures->waited_for)
                                                : NO_CELL,
                   all || leaves ? table_cell(CELL_DECIMAL, figures->left_over) : NO_CELL);
    }
}

static void describe_prizes(const SolvedTable *table) {
    Report *report = table->report;
    report_section(report, SAY(report, MSG_TABLE_PRIZES));
    list_prizes(table, table->solution, "prizes");
    report_sentence(report, SENTENCE_NOTE,
                    SAY(report, table_leaves_prizes(table->solution) ? MSG_TABLE_PRIZES_NOTE_EARLY
                                                                     : MSG_TABLE_PRIZES_NOTE));
}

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
            report_column(rows, NULL, SAY(report, MSG_TABLE_SEAT_N, count_phrase(table, seat + 1)),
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
    Figure sum = solution->prizes[0].shares[seat];
    for (size_t i = 1; i < solution->model->prize_count; i++) {
        sum = figure_plus(arena, sum, solution->prizes[i].shares[seat]);
    }
    return sum;
}

static void tell_fairness(const SolvedTable *table) {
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
                    SAY(report,
                        table_has_worth(model) ? MSG_TABLE_TAKE_WORTH : MSG_TABLE_TAKE_COUNT,
                        SAY(report, verdict), phrase(table, CELL_DECIMAL, first),
                        count_phrase(table, model->players), phrase(table, CELL_DECIMAL, last)));
}

static void describe_seats(const SolvedTable *table) {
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
                    SAY(report, has_contest ? MSG_TABLE_SEATS_NOTE_CONTEST : MSG_TABLE_SEATS_NOTE));
    if (skips_seat(table, SEAT_ROWS_AT_EACH_END)) {
        report_sentence(report, SENTENCE_NOTE,
                        SAY(report, MSG_TABLE_SEATS_SKIPPED,
                            count_phrase(table, SEAT_ROWS_AT_EACH_END + 1),
                            count_phrase(table, model->players - SEAT_ROWS_AT_EACH_END)));
    }
    if (table_has_worth(model) && model->players > 1 && model->players <= MOST_BARS) {
        Chart *chart =
            report_chart(report, CHART_AMOUNTS, SAY(report, MSG_TABLE_WORTH_CHART), NULL);
        ChartSeries *series = chart_series(chart, NULL, solution->seats[0].worth.method);
        for (int64_t seat = 0; seat < model->players; seat++) {
            chart_bar(series, SAY(report, MSG_TABLE_SEAT_N, count_phrase(table, seat + 1)),
                      solution->seats[seat].worth.value);
        }
    }
}

static void describe_holders(const SolvedTable *table, size_t prize) {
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

// A mean within this share of the target has met it.
static const double NEAR_TARGET = 0.1;

static void describe_suggestion(const SolvedTable *table) {
    Report *report = table->report;
    const TableSolution *suggestion = table->suggestion;
    Figure minutes = table_length_in(table, UNIT_MINUTES, suggestion->mean);
    const char *target = count_phrase(table, (int64_t)round(table->target));
    const char *throws = phrase(table, CELL_DECIMAL, suggestion->mean);
    report_section(report, SAY(report, MSG_TABLE_SUGGESTION, target));
    list_prizes(table, suggestion, "suggestion");
    report_sentence(report, SENTENCE_VERDICT,
                    figure_is_known(minutes) ? SAY(report, MSG_TABLE_WOULD_LAST_MINUTES, throws,
                                                   phrase(table, CELL_DECIMAL, minutes))
                                             : SAY(report, MSG_TABLE_WOULD_LAST, throws));
    double miss = suggestion->mean.value / table->target - 1;
    if (fabs(miss) > NEAR_TARGET) {
        report_sentence(report, SENTENCE_PLAIN,
                        SAY(report, miss > 0 ? MSG_TABLE_STILL_LONG : MSG_TABLE_STILL_SHORT));
    }
}

void table_describe(const SolvedTable *table) {
    Report *report = table->report;
    const TableSolution *solution = table->solution;
    tell_setting(table);
    tell_length(table);
    tell_wait(table);
    tell_fairness(table);
    describe_length(table);
    describe_prizes(table);
    describe_seats(table);
    for (size_t i = 0; i < solution->model->prize_count; i++) {
        describe_holders(table, i);
    }
    if (table->suggestion != NULL) {
        describe_suggestion(table);
    }
    if (solution->games > 0) {
        report_sentence(report, SENTENCE_NOTE,
                        SAY(report, MSG_TABLE_PLAYED, count_phrase(table, solution->games),
                            arena_format(&report->arena, "%" PRIu64, table->seed)));
    }
}
