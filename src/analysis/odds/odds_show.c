// The section on one show. People get at most a couple of screens of rows: past that, numbers are
// gathered into ranges and other values are cut to the likeliest, with a note that says so. The
// chance of each row is exact, and the rows still add up to 1.
#include "analysis/odds/odds_report.h"
#include "base/messages/odds.def"
#include "base/messages/report.def"
#include "report/cell_words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROWS = 120, MOST_RANGES = 40, LIKELIEST_ROWS = 50, MOST_BARS = 30, LONGEST_MEAN = 21 };
enum { TAIL_ONE_IN = 10000 }; // each far end, up to this share, is one row

typedef struct {
    Run *run;
    Report *report;
    const Spread *spread;
    ReportTable *table;
    mpz_ptr left; // the weight of the rows to come
} Lister;

static Value value_at(const Spread *spread, size_t outcome) {
    return spread->distribution->outcomes[outcome].values[0];
}

static Cell value_cell(Report *report, Value value) {
    return value_is_number(value) ? cell_exact(value_ratio(report, value))
                                  : cell_text(value_format(&report->arena, value));
}

static bool add_row(Lister *lister, Cell label, mpz_srcptr weight) {
    Report *report = lister->report;
    const Spread *spread = lister->spread;
    Chance chance = {weight, spread->distribution->total, spread->outcomes};
    Cell cells[CHANCE_COLUMNS + 3] = {label};
    fill_chance_cells(report, chance, &cells[1]);
    if (spread->mean != NULL) {
        mpz_srcptr left = arena_keep_integer(&report->arena, lister->left);
        cells[CHANCE_COLUMNS + 1] = cell_percent((Ratio){left, chance.total});
    }
    cells[CHANCE_COLUMNS + 2] = cell_bar(chance_ratio(chance));
    report_row(lister->table, cells, COUNT_OF(cells));
    mpz_sub(lister->left, lister->left, weight);
    return run_spend(lister->run, 1000 + 20 * mpz_size(chance.total));
}

// One row for the outcomes from `first` up to `end`, if there are any.
static bool add_range(Lister *lister, size_t first, size_t end) {
    Report *report = lister->report;
    const Outcome *outcomes = lister->spread->distribution->outcomes;
    if (first == end) {
        return true;
    }
    Cell label = value_cell(report, value_at(lister->spread, first));
    if (first + 1 == end) {
        return add_row(lister, label, outcomes[first].weight);
    }
    mpz_ptr weight = arena_integer(&report->arena);
    for (size_t i = first; i < end; i++) {
        mpz_add(weight, weight, outcomes[i].weight);
    }
    Cell last = value_cell(report, value_at(lister->spread, end - 1));
    const char *range =
        SAY(report, MSG_RANGE, report_phrase(report, label), report_phrase(report, last));
    return add_row(lister, cell_range(range), weight);
}

// How many outcomes at one end are together within its share.
static size_t tail_length(const Distribution *distribution, bool from_top) {
    mpz_t room;
    mpz_init(room);
    mpz_tdiv_q_ui(room, distribution->total, TAIL_ONE_IN);
    size_t length = 0;
    for (;; length++) {
        size_t at = from_top ? distribution->count - 1 - length : length;
        mpz_sub(room, room, distribution->outcomes[at].weight);
        if (mpz_sgn(room) < 0) {
            break;
        }
    }
    mpz_clear(room);
    return length;
}

static double range_of(const Spread *spread, size_t outcome, double width) {
    return floor(value_to_double(value_at(spread, outcome)) / width + 1e-9);
}

// Ranges of one round width, between two tails. Where doubles cannot tell the values apart, each
// range has the same number of values instead.
static bool list_ranges(Lister *lister) {
    const Spread *spread = lister->spread;
    size_t count = spread->distribution->count;
    size_t first = tail_length(spread->distribution, false);
    size_t end = count - tail_length(spread->distribution, true);
    double low = value_to_double(value_at(spread, first));
    double span = value_to_double(value_at(spread, end - 1)) - low;
    bool by_width = end - first > MOST_RANGES && isnormal(span) && span > fabs(low) * 1e-9;
    double width = by_width ? round_size(span / MOST_RANGES) : 0;
    size_t each = (end - first + MOST_RANGES - 1) / MOST_RANGES;
    while (by_width && first > 0 &&
           range_of(spread, first - 1, width) == range_of(spread, first, width)) {
        first--;
    }
    bool going = add_range(lister, 0, first);
    while (going && first < end) {
        size_t next = first + 1;
        while (next < count &&
               (by_width ? range_of(spread, next, width) == range_of(spread, first, width)
                         : next - first < each)) {
            next++;
        }
        going = add_range(lister, first, next);
        first = next;
    }
    return going && add_range(lister, first, count);
}

// Outcomes are in one array, so their addresses settle ties.
static int likelier_first(const void *a, const void *b) {
    const Outcome *first = *(const Outcome *const *)a;
    const Outcome *second = *(const Outcome *const *)b;
    int order = mpz_cmp(second->weight, first->weight);
    return order != 0 ? order : (first > second) - (first < second);
}

static bool list_likeliest(Lister *lister) {
    Report *report = lister->report;
    const Distribution *distribution = lister->spread->distribution;
    const Outcome **order = ARENA_ARRAY(&report->arena, const Outcome *, distribution->count);
    for (size_t i = 0; i < distribution->count; i++) {
        order[i] = &distribution->outcomes[i];
    }
    qsort(order, distribution->count, sizeof *order, likelier_first);
    for (size_t i = 0; i < LIKELIEST_ROWS; i++) {
        if (!add_row(lister, value_cell(report, order[i]->values[0]), order[i]->weight)) {
            return false;
        }
    }
    const char *others = count_text(&report->arena, (int64_t)distribution->count - LIKELIEST_ROWS);
    bool going = add_row(lister, cell_text(SAY(report, MSG_ODDS_OTHERS, others)),
                         arena_keep_integer(&report->arena, lister->left));
    // Its bar would dwarf the rest.
    lister->table->rows.items[LIKELIEST_ROWS + 1][CHANCE_COLUMNS + 2] = NO_CELL;
    return going;
}

static bool list_values(Lister *lister) {
    Report *report = lister->report;
    size_t count = lister->spread->distribution->count;
    if (count > MOST_ROWS && !report->options.exact && report->options.format != FORMAT_CSV) {
        bool is_number = lister->spread->mean != NULL;
        report_sentence(report, SENTENCE_NOTE, is_number ? MSG_ODDS_GATHERED : MSG_ODDS_LIKELIEST,
                        count_text(&report->arena, (int64_t)count));
        return is_number ? list_ranges(lister) : list_likeliest(lister);
    }
    for (size_t i = 0; i < count; i++) {
        if (!add_range(lister, i, i + 1)) {
            return false;
        }
    }
    return true;
}

// The least value that half of the throws do not exceed.
static Value median_of(const Spread *spread) {
    const Distribution *distribution = spread->distribution;
    mpz_t left;
    mpz_init_set(left, distribution->total);
    size_t count = 0;
    while (mpz_sgn(left) > 0) {
        mpz_submul_ui(left, distribution->outcomes[count++].weight, 2);
    }
    mpz_clear(left);
    return value_at(spread, count - 1);
}

static void add_summary(Report *report, const char *name, const Spread *spread) {
    Cell mean = cell_decimal(ratio_of(spread->mean));
    Cell sd = cell_decimal(ratio_root(&report->arena, ratio_of(spread->variance)));
    Cell median = value_cell(report, median_of(spread));
    if (report->options.format == FORMAT_CSV) {
        ReportTable *facts = report_facts(report, "summary");
        facts->subject = arena_text(&report->arena, name);
        report_fact(facts, "mean", NULL, cell_exact(mean.ratio));
        report_fact(facts, "variance", NULL, cell_exact(ratio_of(spread->variance)));
        report_fact(facts, "sd", NULL, sd);
        report_fact(facts, "median", NULL, median);
        return;
    }
    const char *mean_text = report_phrase(report, mean);
    const char *exact = report_phrase(report, cell_exact(mean.ratio));
    bool is_readable = strlen(exact) <= LONGEST_MEAN && strstr(exact, ROUGHLY) == NULL;
    if (strcmp(exact, mean_text) != 0 && (is_readable || report->options.exact)) {
        mean_text = SAY(report, MSG_ODDS_EXACTLY, mean_text, exact);
    }
    report_sentence(report, SENTENCE_PLAIN, MSG_ODDS_SUMMARY, mean_text, report_phrase(report, sd),
                    report_phrase(report, median));
}

static void add_chart(Report *report, const char *name, const Spread *spread) {
    size_t count = spread->distribution->count;
    const char *title = SAY(report, MSG_ODDS_SHOW_CHART, name);
    if (spread->mean != NULL && count > 1) {
        Chart *chart = report_chart(report, CHART_DISTRIBUTION, title, NULL);
        spread_series(chart, NULL, spread);
        chart_mark(chart, ratio_to_double(ratio_of(spread->mean)), SAY(report, MSG_MEAN));
    } else if (count > 2 && count <= MOST_BARS) {
        Chart *chart = report_chart(report, CHART_CHANCES, title, NULL);
        ChartSeries *series = chart_series(chart, NULL, FIGURE_EXACT);
        for (size_t i = 0; i < count; i++) {
            chart_chance(series, value_format(&report->arena, value_at(spread, i)),
                         chance_ratio(spread_chance(spread, i)));
        }
    }
}

bool show_section(Run *run, Report *report, const char *name, const Spread *spread,
                  mpz_srcptr stated) {
    if (report_wants_pictures(report)) {
        add_chart(report, name, spread);
    }
    Lister lister = {run, report, spread, report_table(report, "values"),
                     arena_integer(&report->arena)};
    mpz_set(lister.left, spread->distribution->total);
    lister.table->subject = arena_text(&report->arena, name);
    report_column(lister.table, "value", SAY(report, MSG_VALUE), COLUMN_PLAIN);
    add_chance_columns(report, lister.table);
    report_column(lister.table, "at_least", SAY(report, MSG_AT_LEAST), COLUMN_PLAIN);
    report_column(lister.table, NULL, NULL, COLUMN_PLAIN);
    if (!list_values(&lister)) {
        return false;
    }
    note_outcomes(report, spread->outcomes, stated);
    if (spread->mean != NULL) {
        add_summary(report, name, spread);
    }
    return true;
}
