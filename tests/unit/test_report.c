// The message table, the measuring of text, and the renderers on reports made by hand.
#include "base/display.h"
#include "base/messages/odds.def"
#include "report/formats/render.h"
#include "report/layout/histogram.h"

#include <math.h>
#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

static void messages_take_arguments_and_plurals(void **state) {
    (void)state;
    Report *report = report_new((ReportOptions){0});
    assert_string_equal(SAY(report, MSG_ODDS_THROWS, "{2}", "1"), "{2}, 1 equally likely throw");
    assert_string_equal(SAY(report, MSG_ODDS_THROWS, "d10", "10"), "d10, 10 equally likely throws");
    assert_string_equal(report_list(report, (const char *[]){"a", "b", "c"}, 3), "a, b and c");
    report->options.language = LANGUAGE_CHINESE;
    assert_string_equal(report_list(report, (const char *[]){"a", "一秀", "2"}, 3), "a、一秀和 2");
    assert_string_equal(SAY(report, MSG_ODDS_MEMBERS, "top", "六红"), "top 包括六红。");
    report_free(report);
}

static void text_is_made_harmless_and_measured(void **state) {
    (void)state;
    static const struct {
        const char *text, *shown;
        size_t width;
    } cases[] = {
        {"状元 x", "状元 x", 6},
        {"e\xCC\x81", "e\xCC\x81", 1},
        {"\033[2J\n", "\\x1B[2J\\x0A", 11},
        {"a\tb\xC2\x9B", "a b\\x9B", 7},
        {"\xE2\x80\x8F!", "\\u200F!", 7},
        {"\xE7\x8A", "\\xE7\\x8A", 8},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer shown = {0};
        display_add(&shown, cases[i].text);
        assert_string_equal(shown.text, cases[i].shown);
        assert_int_equal(display_width(cases[i].text), cases[i].width);
        buffer_free(&shown);
    }
    assert_int_equal(display_line_length("one two three", 9), strlen("one two "));
    assert_int_equal(display_line_length("unbroken", 3), 3);
    assert_int_equal(display_line_length("一二三。四", 6), strlen("一二"));
    assert_int_equal(display_line_length("一二", 1), strlen("一"));
}

static bool gather(void *buffer, const char *bytes, size_t length) {
    buffer_add_bytes(buffer, bytes, length);
    return true;
}

static const char *rendered(Report *report) {
    Run run;
    run_init(&run);
    Buffer output = {0};
    assert_true(report_stream(&run, report, report->options.format, false, gather, &output));
    run_free(&run);
    return buffer_finish(&output, &report->arena);
}

static void assert_has(const char *text, const char *part) {
    if (strstr(text, part) == NULL) {
        fail_msg("no \"%s\" in:\n%s", part, text);
    }
}

static void estimates_show_no_more_than_is_known(void **state) {
    (void)state;
    Report *report = report_new((ReportOptions){0});
    static const struct {
        CellType type;
        Figure figure;
        const char *phrase;
    } cases[] = {
        {CELL_DECIMAL, {FIGURE_SIMULATED, {0}, 228.5327, 1.52}, "≈228.5 ±1.6 (simulated)"},
        {CELL_PERCENT, {FIGURE_SIMULATED, {0}, 0.10213, 0.0019}, "≈10.21% ±0.19% (simulated)"},
        {CELL_DECIMAL, {FIGURE_NUMERIC, {0}, 77.69812, 1e-9}, "≈77.70 (numeric)"},
        {CELL_PERCENT, {FIGURE_NUMERIC, {0}, 0.4312, 0.03}, "≈43.1% ±3.0% (numeric)"},
        {CELL_PERCENT, {FIGURE_NUMERIC, {0}, 1 - 1e-9, 1e-12}, "≈100.000% (numeric)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(report_phrase(report, cell_figure(cases[i].type, cases[i].figure)),
                            cases[i].phrase);
    }
    report_free(report);
}

static void every_format_labels_an_estimate(void **state) {
    (void)state;
    for (Format format = FORMAT_TEXT; format <= FORMAT_HTML; format++) {
        Report *report = report_new((ReportOptions){.format = format});
        ReportTable *table = report_rows(report, report->json, "seats");
        report_next_row(table);
        report_cell(table, "worth", "Worth",
                    cell_figure(CELL_DECIMAL, figure_simulated(3.25, 0.5)));
        const char *text = rendered(report);
        assert_has(text, "simulated");
        assert_has(text, "3.25");
        assert_has(text, "0.5");
        report_free(report);
    }
}

static void what_is_hidden_stays_in_csv_and_json(void **state) {
    (void)state;
    for (Format format = FORMAT_TEXT; format <= FORMAT_HTML; format++) {
        Report *report = report_new((ReportOptions){.format = format});
        ReportTable *facts = report_facts_in(report, report->json, "facts");
        report_fact(facts, "seen", "Seen", cell_text("openly"));
        report_fact(facts, "unseen", "Unseen", cell_text("hidden_fact"), COLUMN_HIDDEN);
        report->hides_blocks = true;
        report_section(report, "Waits");
        ReportTable *table = report_rows(report, report->json, "waits");
        report_next_row(table);
        report_cell(table, "name", "Name", cell_text("hidden_row"));
        const char *text = rendered(report);
        bool is_for_programs = format == FORMAT_CSV || format == FORMAT_JSON;
        assert_has(text, "openly");
        assert_null(strstr(text, "Waits"));
        assert_int_equal(strstr(text, "_fact") || strstr(text, "_row"), is_for_programs);
        assert_int_equal(strstr(text, "hidden_fact") && strstr(text, "hidden_row"),
                         is_for_programs);
        report_free(report);
    }
}

static void a_wide_table_folds_and_loses_nothing(void **state) {
    (void)state;
    enum { GAMES = 20 };
    Report *report = report_new((ReportOptions){0});
    ReportTable *table = report_table(report, "wide");
    report_next_row(table);
    report_cell(table, "name", "Category", cell_text("状元插金花"));
    for (int game = 1; game <= GAMES; game++) {
        Cell chance = cell_percent(report_ratio(report, 100 + game, 1000));
        report_cell(table, "game", arena_format(&report->arena, "博饼 (n=%d)", game),
                    cell_marked(chance, MARK_UP));
    }
    const char *text = rendered(report);
    for (int game = 1; game <= GAMES; game++) {
        assert_has(text, arena_format(&report->arena, "(n=%d)", game));
        assert_has(text, arena_format(&report->arena, "%d.%d00%% ↑", 10 + game / 10, game % 10));
    }
    for (const char *line = text; *line != '\0'; line += strcspn(line, "\n") + 1) {
        size_t length = strcspn(line, "\n");
        assert_in_range(display_width_of_bytes(line, length), 0, 80);
        assert_true(memchr(line, '%', length) == NULL || strstr(line, "状元插金花") == line);
    }
    report_free(report);
}

// Even totals only, which bins of an odd width would hold unevenly.
static void a_histogram_keeps_every_point_and_does_not_ripple(void **state) {
    (void)state;
    enum { POINTS = 100000 };
    Report *report = report_new((ReportOptions){0});
    Chart *chart = report_chart(report, CHART_DISTRIBUTION, "flat", NULL);
    ChartSeries *series = chart_series(chart, NULL, FIGURE_EXACT);
    for (int i = 0; i < POINTS; i++) {
        chart_point(series, -7 + 0.88 * 2 * i, 1.0 / POINTS);
    }
    Histogram histogram;
    assert_true(histogram_make(&report->arena, chart, 120, 0.001, &histogram));
    assert_in_range(histogram.count, 40, 120);
    double total = 0;
    for (size_t bin = 0; bin < histogram.count + 2; bin++) {
        total += histogram.sums[0][bin];
        assert_true(bin < 2 || bin >= histogram.count ||
                    fabs(histogram.sums[0][bin] - histogram.sums[0][2]) < 1e-9);
    }
    assert_true(fabs(total - 1) < 1e-9);
    report_free(report);
}

static void a_jackpot_does_not_squeeze_the_histogram(void **state) {
    (void)state;
    Report *report = report_new((ReportOptions){0});
    Chart *chart = report_chart(report, CHART_DISTRIBUTION, "jackpot", NULL);
    ChartSeries *series = chart_series(chart, NULL, FIGURE_EXACT);
    for (int i = 0; i < 9; i++) {
        chart_point(series, i, 0.11);
    }
    chart_point(series, 5000, 0.01);
    Histogram histogram;
    assert_true(histogram_make(&report->arena, chart, 120, 0.0005, &histogram));
    assert_int_equal(histogram.count, 9);
    assert_true(histogram.sums[0][histogram.count + 1] == 0.01);
    report_free(report);
}

static Report *report_of_powers(size_t count, unsigned long exponent) {
    Report *report = report_new((ReportOptions){.format = FORMAT_JSON});
    mpz_ptr total = arena_integer(&report->arena);
    mpz_ui_pow_ui(total, 6, exponent);
    Json *list = json_list(report->json, "values");
    for (size_t i = 0; i < count; i++) {
        mpz_srcptr weight = report_ratio(report, (int64_t)i % 1000, 1).top;
        json_chance(json_object(list, NULL), (Chance){weight, total, total, 0});
    }
    return report;
}

static void threads_change_no_byte_and_no_step(void **state) {
    (void)state;
    Report *report = report_of_powers(3000, 1000);
    const char *whole = rendered(report);
    uint64_t steps = 0;
    for (unsigned threads = 1; threads <= 3; threads++) {
        Run run;
        run_init(&run);
        run.threads = threads;
        Buffer pieces = {0};
        assert_true(report_stream(&run, report, FORMAT_JSON, false, gather, &pieces));
        assert_true(strcmp(pieces.text, whole) == 0);
        steps = threads == 1 ? run.steps : steps;
        assert_int_equal(run.steps, steps);
        buffer_free(&pieces);
        run_free(&run);
    }
    report_free(report);
}

static void a_report_past_the_limit_writes_nothing(void **state) {
    (void)state;
    Report *report = report_of_powers(LIMIT_OUTPUT_BYTES / 10000, 7000);
    Run run;
    run_init(&run);
    Buffer pieces = {0};
    assert_false(report_stream(&run, report, FORMAT_JSON, false, gather, &pieces));
    assert_int_equal(pieces.length, 0);
    assert_int_equal(run.status, SEVERITY_LIMIT);
    run_free(&run);
    report_free(report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_take_arguments_and_plurals),
        cmocka_unit_test(text_is_made_harmless_and_measured),
        cmocka_unit_test(estimates_show_no_more_than_is_known),
        cmocka_unit_test(every_format_labels_an_estimate),
        cmocka_unit_test(what_is_hidden_stays_in_csv_and_json),
        cmocka_unit_test(a_wide_table_folds_and_loses_nothing),
        cmocka_unit_test(a_histogram_keeps_every_point_and_does_not_ripple),
        cmocka_unit_test(a_jackpot_does_not_squeeze_the_histogram),
        cmocka_unit_test(threads_change_no_byte_and_no_step),
        cmocka_unit_test(a_report_past_the_limit_writes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
