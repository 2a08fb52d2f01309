// The report of `gamecalc table`: the answer in a few sentences, and then its tables.
#include "analysis/prizes/report/present.h"
#include "base/messages/prizes.def"

#include <inttypes.h>
#include <string.h>

enum { MOST_FRACTION_DIGITS = 20 };

static const char *number_phrase(Report *report, double number) {
    mpq_ptr exact = arena_rational(&report->arena);
    mpq_set_d(exact, number);
    return report_phrase(report, cell_decimal(ratio_of(exact)));
}

// An estimate's method comes after the unit, where it does not break the sentence.
static const char *length_phrase(Report *report, LengthUnit unit, Cell length) {
    Message amount = unit == UNIT_MINUTES ? MSG_TABLE_N_MINUTES : MSG_TABLE_N_THROWS;
    if (length.method == FIGURE_EXACT) {
        return SAY(report, amount, report_phrase(report, length));
    }
    const char *value = SAY(report, amount, number_phrase(report, length.value));
    return length.method == FIGURE_NUMERIC
               ? SAY(report, MSG_TABLE_ABOUT_NUMERIC, value)
               : SAY(report, MSG_TABLE_ABOUT_SIMULATED, value, number_phrase(report, length.error));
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
    report_sentence(report, SENTENCE_PLAIN, MSG_TABLE_SETTING,
                    table_count_phrase(table, model->players),
                    report_phrase(report, cell_exact((Ratio){copies, NULL})));
}

static void tell_length(const SolvedTable *table) {
    Report *report = table->report;
    LengthUnit unit = figure_is_known(table->minutes_per_throw) ? UNIT_MINUTES : UNIT_THROWS;
    size_t nine_in_ten = LENGTH_FIGURES - QUANTILE_COUNT + QUANTILE_90;
    const char *usual = length_phrase(report, unit, table_length_cell(table, unit, nine_in_ten));
    const char *mean = length_phrase(report, unit, table_length_cell(table, unit, 0));
    report_sentence(report, SENTENCE_VERDICT,
                    figure_is_exactly(table->solution->sd, 0)
                        ? SAY(report, MSG_TABLE_ALWAYS_LASTS, usual)
                        : SAY(report, MSG_TABLE_LASTS, mean, usual));
}

static void tell_exact_mean(const SolvedTable *table) {
    Report *report = table->report;
    Figure mean = table->solution->mean;
    if (mean.method != FIGURE_EXACT || mpz_cmp_ui(ratio_bottom(mean.exact), 1) == 0 ||
        (!report->options.exact && mpz_sizeinbase(mean.exact.top, 10) > MOST_FRACTION_DIGITS)) {
        return;
    }
    Buffer fraction = {0};
    write_fraction(&fraction, mean.exact);
    report_sentence(report, SENTENCE_NOTE, MSG_TABLE_EXACT_MEAN,
                    buffer_finish(&fraction, &report->arena));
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
        REPORT_ROW(rows,
                   cell_text(keyed ? table_length_csv_key(&report->arena, i)
                                   : table_length_name(report, i)),
                   table_length_cell(table, UNIT_THROWS, i),
                   has_laps ? table_length_cell(table, UNIT_LAPS, i) : NO_CELL,
                   table_length_cell(table, UNIT_MINUTES, i),
                   cell_text(method_name(report, table_length_figure(solution, i).method)));
    }
    tell_exact_mean(table);
    if (solution->quantiles[0].method == FIGURE_SIMULATED) {
        report_sentence(report, SENTENCE_NOTE, MSG_TABLE_TOO_LARGE);
    }
    if (!figure_is_exactly(solution->sd, 0)) {
        Chart *chart = report_chart(report, CHART_DISTRIBUTION, SAY(report, MSG_TABLE_CHART),
                                    SAY(report, MSG_TABLE_THROWS));
        chart->in_text = true;
        table_draw_length(solution, chart, NULL);
        chart_mark(chart, solution->quantiles[QUANTILE_50].value, SAY(report, MSG_MEDIAN));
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
        report_sentence(table->report, SENTENCE_PLAIN, MSG_TABLE_MOST_WAITED_FOR,
                        solution->model->prizes[slowest].name,
                        table_phrase(table, CELL_PERCENT, chance));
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
                    table_leaves_prizes(table->solution) ? MSG_TABLE_PRIZES_NOTE_EARLY
                                                         : MSG_TABLE_PRIZES_NOTE);
}

// Of a prize that is not contested. Its label is quoted if it was.
static const char *prize_statement(Arena *arena, const Prize *prize) {
    const char *quote = strchr(span_text(arena, prize->span), '"') == NULL ? "" : "\"";
    Buffer line = {0};
    buffer_format(&line, "prize %s", quote);
    for (const char *letter = prize->name; *letter != '\0'; letter++) {
        buffer_format(&line, "%s%c", *letter == '"' || *letter == '\\' ? "\\" : "", *letter);
    }
    buffer_format(&line, "%s stock %" PRId64, quote, prize->stock);
    if (prize->worth != NULL) {
        buffer_add(&line, " worth ");
        write_fraction(&line, ratio_of(prize->worth));
    }
    buffer_add(&line, prize->contest == CONTEST_STOLEN ? " stolen" : "");
    return buffer_finish(&line, arena);
}

// A mean within this share of the target has met it.
static const double NEAR_TARGET = 0.1;

static void describe_suggestion(const SolvedTable *table) {
    Report *report = table->report;
    const TableSolution *suggestion = table->suggestion;
    Figure minutes = table_length_in(table, UNIT_MINUTES, suggestion->mean);
    const char *target = table_count_phrase(table, (int64_t)round(table->target));
    const char *throws =
        length_phrase(report, UNIT_THROWS, cell_figure(CELL_DECIMAL, suggestion->mean));
    report_section(report, SAY(report, MSG_TABLE_SUGGESTION, target));
    list_prizes(table, suggestion, "suggestion");
    report_sentence(
        report, SENTENCE_VERDICT,
        figure_is_known(minutes)
            ? SAY(report, MSG_TABLE_WOULD_LAST_MINUTES, throws,
                  length_phrase(report, UNIT_MINUTES, cell_figure(CELL_DECIMAL, minutes)))
            : SAY(report, MSG_TABLE_WOULD_LAST, throws));
    double miss = suggestion->mean.value / table->target - 1;
    if (fabs(miss) > NEAR_TARGET) {
        report_sentence(report, SENTENCE_PLAIN,
                        miss > 0 ? MSG_TABLE_STILL_LONG : MSG_TABLE_STILL_SHORT);
    }
    for (size_t i = 0; i < suggestion->model->prize_count; i++) {
        const Prize *prize = &suggestion->model->prizes[i];
        if (prize->stock != table->solution->model->prizes[i].stock) {
            report_sentence(report, SENTENCE_CODE, prize_statement(&report->arena, prize));
        }
    }
}

void table_describe(const SolvedTable *table) {
    Report *report = table->report;
    const TableSolution *solution = table->solution;
    tell_setting(table);
    tell_length(table);
    tell_wait(table);
    table_tell_fairness(table);
    describe_length(table);
    describe_prizes(table);
    table_describe_seats(table);
    for (size_t i = 0; i < solution->model->prize_count; i++) {
        table_describe_holders(table, i);
    }
    if (table->suggestion != NULL) {
        describe_suggestion(table);
    }
    report_section(report, SAY(report, MSG_TABLE_METHODS));
    report_sentence(report, SENTENCE_PLAIN, MSG_TABLE_UNMARKED);
    if (solution->games > 0) {
        report_sentence(report, SENTENCE_PLAIN, MSG_TABLE_PLAYED,
                        table_count_phrase(table, solution->games),
                        arena_format(&report->arena, "%" PRIu64, table->seed));
    }
}
