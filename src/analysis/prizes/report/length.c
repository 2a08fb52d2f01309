// The parts of the report that say how long a table lasts.
#include "analysis/prizes/report/solved_table.h"
#include "base/messages/prizes.def"

enum { MOST_FRACTION_DIGITS = 20, MOST_MINUTES = 600 };

static const char *const JSON_KEYS[LENGTH_ROWS] = {"mean", "sd",   "0.05", "0.5",
                                                   "0.9",  "0.95", "0.99"};

Figure table_length_in(const SolvedTable *table, LengthUnit unit, Figure throws) {
    Arena *arena = &table->report->arena;
    if (unit == UNIT_LAPS) {
        return figure_over(arena, throws, figure_of_whole(arena, table->solution->model->players));
    }
    if (unit == UNIT_MINUTES) {
        Figure pace = table->minutes_per_throw;
        return figure_is_known(pace) ? figure_times(arena, throws, pace) : NO_FIGURE;
    }
    return throws;
}

LengthRow table_length_row(const SolvedTable *table, size_t index) {
    Arena *arena = &table->report->arena;
    const TableSolution *solution = table->solution;
    LengthRow row = {.key = JSON_KEYS[index],
                     .name = phrase_of(index == LENGTH_MEAN ? MSG_MEAN : MSG_SD)};
    Figure throws = index == LENGTH_MEAN ? solution->mean : solution->sd;
    if (index >= LENGTH_QUANTILES) {
        row.key = arena_format(arena, "quantile_%s", row.key);
        row.name = PHRASE(arena, MSG_TABLE_END_BY, quantile_percent(index - LENGTH_QUANTILES));
        throws = solution->quantiles[index - LENGTH_QUANTILES];
    }
    for (LengthUnit unit = 0; unit < UNIT_COUNT; unit++) {
        row.figures[unit] = table_length_in(table, unit, throws);
        row.cells[unit] = cell_figure(CELL_DECIMAL, row.figures[unit]);
    }
    if (index >= LENGTH_QUANTILES && throws.method == FIGURE_EXACT) {
        row.cells[UNIT_THROWS] = cell_exact(throws.exact); // whole, so it needs no decimals
    }
    return row;
}

static const char *number_text(Report *report, double number) {
    return report_phrase(report, cell_decimal(ratio_from_double(&report->arena, number)));
}

// An estimate's method comes after the unit, where it does not break the sentence.
Phrase table_length_phrase(Report *report, LengthUnit unit, Cell length) {
    Arena *arena = &report->arena;
    Message amount = unit == UNIT_MINUTES ? MSG_TABLE_N_MINUTES : MSG_TABLE_N_THROWS;
    double minutes = length.method == FIGURE_EXACT ? ratio_to_double(length.ratio) : length.value;
    if (unit == UNIT_MINUTES && minutes > MOST_MINUTES) {
        return phrase_of_duration(arena, 60 * minutes);
    }
    if (length.method == FIGURE_EXACT) {
        return PHRASE(arena, amount, report_phrase(report, length));
    }
    Phrase value = PHRASE(arena, amount, number_text(report, length.value));
    return length.method == FIGURE_NUMERIC
               ? PHRASE(arena, MSG_TABLE_ABOUT_NUMERIC, value)
               : PHRASE(arena, MSG_TABLE_ABOUT_SIMULATED, value, number_text(report, length.error));
}

Phrase table_duration(const SolvedTable *table, Figure throws) {
    LengthUnit unit = figure_is_known(table->minutes_per_throw) ? UNIT_MINUTES : UNIT_THROWS;
    return table_length_phrase(table->report, unit,
                               cell_figure(CELL_DECIMAL, table_length_in(table, unit, throws)));
}

Phrase table_duration_beside(const SolvedTable *table, Figure throws, Figure longer) {
    return table_length_in(table, UNIT_MINUTES, longer).value > MOST_MINUTES
               ? phrase_of_duration(&table->report->arena,
                                    60 * table_length_in(table, UNIT_MINUTES, throws).value)
               : table_duration(table, throws);
}

void table_tell_length(const SolvedTable *table) {
    Report *report = table->report;
    Phrase mean = table_duration_beside(table, table->solution->mean,
                                        table->solution->quantiles[QUANTILE_90]);
    Phrase usual = table_duration(table, table->solution->quantiles[QUANTILE_90]);
    if (figure_is_exactly(table->solution->sd, 0)) {
        report_sentence(report, SENTENCE_VERDICT, MSG_TABLE_ALWAYS_LASTS, usual);
    } else {
        report_sentence(report, SENTENCE_VERDICT, MSG_TABLE_LASTS, mean, usual);
    }
}

// The table has a column for each unit, and JSON an object. Returns the object for throws.
static Json *list_lengths(const SolvedTable *table) {
    static const char *const columns[UNIT_COUNT] = {"throws", "laps", "minutes"};
    static const Message headings[UNIT_COUNT] = {MSG_TABLE_THROWS, MSG_TABLE_LAPS,
                                                 MSG_TABLE_MINUTES};
    static const Message methods[] = {MSG_TABLE_EXACT, MSG_TABLE_NUMERIC, MSG_TABLE_SIMULATED};
    Report *report = table->report;
    Json *length = json_object(table->json, "length");
    Json *objects[UNIT_COUNT] = {length, json_object(table->json, "laps")};
    if (figure_is_known(table->minutes_per_throw)) {
        objects[UNIT_MINUTES] = json_object(table->json, "minutes");
    } else {
        json_null(table->json, "minutes");
    }
    Json *plain_quantiles = NULL;
    ReportTable *rows = report_table(report, "length");
    for (size_t i = 0; i < LENGTH_ROWS; i++) {
        LengthRow row = table_length_row(table, i);
        plain_quantiles =
            i == LENGTH_QUANTILES ? json_object(length, "quantiles") : plain_quantiles;
        if (plain_quantiles != NULL) {
            json_integer(plain_quantiles, JSON_KEYS[i], (int64_t)row.figures[UNIT_THROWS].value);
        }
        report_next_row(rows);
        report_cell(rows, "name", NULL, cell_text(row.key),
                    .shown = cell_text(SAY(report, row.name)));
        for (LengthUnit unit = 0; unit < UNIT_COUNT; unit++) {
            bool restates = unit == UNIT_LAPS && table->solution->model->players == 1;
            report_cell(rows, columns[unit], headings[unit], row.cells[unit],
                        restates ? COLUMN_HIDDEN : COLUMN_PLAIN);
            if (objects[unit] != NULL) {
                objects[unit] = i == LENGTH_QUANTILES
                                    ? json_object(objects[unit], "quantile_figures")
                                    : objects[unit];
                json_figure(objects[unit], JSON_KEYS[i], row.figures[unit]);
            }
        }
        report_cell(rows, NULL, MSG_TABLE_METHOD,
                    cell_text(SAY(report, methods[row.figures[UNIT_THROWS].method])), COLUMN_SPARE);
    }
    return length;
}

void table_draw_length(const TableSolution *solution, Chart *chart, const char *name) {
    const LengthChart *lengths = &solution->chart;
    ChartSeries *series = chart_series(chart, name, lengths->method);
    for (size_t i = 0; i < lengths->count; i++) {
        if (lengths->chances[i] > 0) {
            chart_point(series, (double)(i + 1) * (double)lengths->width, lengths->chances[i]);
        }
    }
}

static void report_distribution(const SolvedTable *table, Json *length) {
    Report *report = table->report;
    const TableSolution *solution = table->solution;
    Json *distribution = json_object(length, "distribution");
    json_text(distribution, "method", figure_method_name(solution->chart.method));
    json_double(distribution, "error", solution->chart.error);
    json_integer(distribution, "width", solution->chart.width);
    Json *chances = json_list(distribution, "chances");
    for (size_t i = 0; i < solution->chart.count; i++) {
        json_double(chances, NULL, solution->chart.chances[i]);
    }
    if (solution->chart.method == FIGURE_SIMULATED) {
        report_sentence(report, SENTENCE_NOTE, MSG_TABLE_TOO_LARGE);
    }
    if (!figure_is_exactly(solution->sd, 0)) {
        Chart *chart = report_chart(report, CHART_DISTRIBUTION, SAY(report, MSG_TABLE_CHART),
                                    SAY(report, MSG_TABLE_THROWS));
        chart->in_text = true;
        table_draw_length(solution, chart, NULL);
        chart_mark(chart, solution->quantiles[QUANTILE_50].value, SAY(report, MSG_MEDIAN));
    }
}

void table_report_length(const SolvedTable *table) {
    Report *report = table->report;
    const TableSolution *solution = table->solution;
    report_section(report, MSG_TABLE_LENGTH);
    Json *length = list_lengths(table);
    Ratio mean = solution->mean.exact;
    if (mean.top != NULL && mpz_cmp_ui(ratio_bottom(mean), 1) != 0 &&
        (report->options.exact || mpz_sizeinbase(mean.top, 10) <= MOST_FRACTION_DIGITS)) {
        Buffer fraction = {0};
        write_fraction(&fraction, mean);
        report_sentence(report, SENTENCE_NOTE, MSG_TABLE_EXACT_MEAN,
                        buffer_finish(&fraction, &report->arena));
    }
    report_distribution(table, length);
    // An ending that the rules do not have is only in JSON.
    ReportTable *endings = report_facts_in(report, table->json, "endings");
    bool is_kept = endings->is_kept;
    endings->is_kept = is_kept && !figure_is_exactly(solution->swept, 0);
    report_fact(endings, "swept", MSG_TABLE_SWEPT, cell_figure(CELL_PERCENT, solution->swept));
    endings->is_kept = is_kept && !figure_is_exactly(solution->shared, 0);
    report_fact(endings, "shared", MSG_TABLE_SHARED, cell_figure(CELL_PERCENT, solution->shared));
    endings->is_kept = is_kept && solution->model->most_throws > 0;
    report_fact(endings, "cut_short", MSG_TABLE_CUT_SHORT,
                cell_figure(CELL_PERCENT, solution->cut_short));
}
