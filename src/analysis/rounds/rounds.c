// The section on the total of many rounds: its figures, its *points* (the 5%, 50% and 95%
// quantiles), and a chart of *stretches* of totals, such as "-5 to -1".
#include "analysis/rounds/rounds.h"

#include "base/messages/money.def"
#include "base/messages/report.def"
#include "base/messages/rounds.def"
#include "report/cell_words.h"

#include "math/figure_arithmetic.h"
#include <float.h>
#include <math.h>

enum { MOST_BARS = 12, MOST_DRAWN_TOTALS = 10000, LONGEST_AMOUNT_BITS = 70 };

static Figure bounds_figure(Bounds bounds) {
    if (bounds_are_exact(bounds)) {
        return figure_exact(ratio_of(bounds.low));
    }
    double low = ratio_to_double(ratio_of(bounds.low));
    double high = ratio_to_double(ratio_of(bounds.high));
    double rounding = 2 * DBL_EPSILON * fmax(fabs(low), fabs(high)) + DBL_TRUE_MIN;
    return figure_numeric(low / 2 + high / 2, (high / 2 - low / 2) + rounding);
}

Cell amount_cell(const Report *report, Ratio amount) {
    size_t bits = mpz_sizeinbase(amount.top, 2) + 2 * mpz_sizeinbase(ratio_bottom(amount), 2);
    bool whole =
        bits <= LONGEST_AMOUNT_BITS || report->options.exact || !report_is_for_people(report);
    return cell_signed(whole ? cell_exact(amount) : cell_decimal(amount));
}

// Where the bounds say only that a chance is tiny, or all but certain, people are told just that.
static Cell extreme_cell(Report *report, Figure chance) {
    if (chance.method == FIGURE_NUMERIC && chance.value <= chance.error) {
        const char *most = error_text(&report->arena, 100 * (chance.value + chance.error));
        return cell_range(arena_format(&report->arena, "<%s%%", most));
    }
    bool is_all_but_certain =
        chance.method == FIGURE_NUMERIC && chance.value - chance.error > 0.999995;
    return is_all_but_certain && !report->options.has_digits ? cell_range(">99.999%") : NO_CELL;
}

// JSON has the three chances as exact numbers or, unless all are exact, as figures apart.
ReportTable *winnings_facts(Report *report, Json *object, const char *key,
                            const Winnings *winnings) {
    const struct {
        const char *key;
        Message name;
        Figure chance;
    } chances[] = {{"ahead", MSG_MONEY_AHEAD, winnings->ahead},
                   {"even", MSG_MONEY_EVEN, winnings->even},
                   {"behind", MSG_MONEY_BEHIND, winnings->behind}};
    ReportTable *facts = report_facts_in(report, object, key);
    report_fact(facts, "mean", MSG_MEAN,
                cell_signed(cell_near(cell_decimal(winnings->mean), winnings->mean_error)));
    json_number(object, "variance", figure_near(winnings->variance, winnings->variance_error));
    report_fact(facts, "sd", MSG_SD,
                cell_sd(&report->arena, winnings->variance, winnings->variance_error));
    bool is_exact = winnings->ahead.method == FIGURE_EXACT &&
                    winnings->even.method == FIGURE_EXACT &&
                    winnings->behind.method == FIGURE_EXACT;
    facts->object = is_exact ? NULL : json_estimated(object);
    for (size_t i = 0; i < COUNT_OF(chances); i++) {
        json_exact(object, chances[i].key, is_exact ? chances[i].chance.exact : NO_RATIO);
        report_fact(facts, chances[i].key, chances[i].name,
                    cell_figure(CELL_PERCENT, chances[i].chance),
                    .shown = extreme_cell(report, chances[i].chance));
    }
    facts->object = object;
    return facts;
}

// Bounds too large for a double are given as a range, which JSON has no figure for.
static void add_quantiles(Report *report, ReportTable *facts, const Bounds *points) {
    static const struct {
        const char *key, *json_key;
        Message name;
    } names[POINT_COUNT] = {{"p5", "0.05", MSG_ROUNDS_LOW},
                            {"median", "0.5", MSG_MEDIAN},
                            {"p95", "0.95", MSG_ROUNDS_HIGH}};
    facts->object = json_object(facts->object, "quantile_figures");
    for (size_t i = 0; i < POINT_COUNT; i++) {
        Figure figure = bounds_figure(points[i]);
        Cell low = amount_cell(report, ratio_of(points[i].low));
        Cell high = amount_cell(report, ratio_of(points[i].high));
        CellType type = figure.method == FIGURE_EXACT ? low.type : CELL_DECIMAL;
        Cell cell = cell_signed(cell_figure(type, figure));
        if (!isfinite(figure.error)) {
            json_null(facts->object, names[i].json_key);
            cell = cell_range(
                SAY(report, MSG_RANGE, report_phrase(report, low), report_phrase(report, high)));
        }
        report_fact(facts, names[i].key, names[i].name, cell,
                    cell.type == CELL_RANGE ? COLUMN_NOT_IN_JSON : 0, names[i].json_key);
    }
}

// The index (see total.h) of the first total at or above an amount.
static mpz_ptr index_of(Arena *arena, TotalRange range, mpq_srcptr amount) {
    mpq_ptr place = arena_rational(arena);
    mpq_sub(place, amount, range.least);
    mpq_div(place, place, range.step);
    mpz_ptr index = arena_integer(arena);
    mpz_cdiv_q(index, mpq_numref(place), mpq_denref(place));
    return index;
}

static Cell total_cell(Report *report, TotalRange range, mpz_srcptr index) {
    mpq_ptr amount = arena_rational(&report->arena);
    mpq_set_z(amount, index);
    mpq_mul(amount, amount, range.step);
    mpq_add(amount, amount, range.least);
    return amount_cell(report, ratio_of(amount));
}

// The least of 1, 2, 5, 10, 20, ... that is at least `wanted`.
static mpz_srcptr round_width(Arena *arena, mpz_srcptr wanted) {
    static const unsigned multiples[] = {1, 2, 5, 10, 20, 50, 100};
    mpz_ptr unit = arena_integer(arena);
    mpz_ptr width = arena_integer(arena);
    size_t digits = mpz_sizeinbase(wanted, 10); // perhaps one too many
    mpz_ui_pow_ui(unit, 10, digits < 2 ? 0 : digits - 2);
    for (size_t i = 0; i < COUNT_OF(multiples) && (i == 0 || mpz_cmp(width, wanted) < 0); i++) {
        mpz_mul_ui(width, unit, multiples[i]);
    }
    return width;
}

// Cuts at equal distances, from a little below the low point to a little above the high one. No
// stretch holds both a loss and a gain. There is room for MOST_BARS + 1.
static size_t choose_cuts(Arena *arena, TotalRange range, const Bounds *points, mpz_ptr cuts) {
    mpz_ptr from = index_of(arena, range, points[POINT_LOW].low);
    mpz_ptr to = index_of(arena, range, points[POINT_HIGH].high);
    mpz_ptr length = arena_integer(arena);
    mpz_sub(length, to, from);
    mpz_fdiv_q_ui(length, length, 8);
    mpz_sub(from, from, length);
    mpz_add(to, to, length);
    mpz_sub(length, to, from);
    mpz_cdiv_q_ui(length, length, MOST_BARS - 1);
    mpz_srcptr width = round_width(arena, length);

    mpz_ptr cut = index_of(arena, range, arena_rational(arena));
    mpz_sub(cut, from, cut);
    mpz_fdiv_r(cut, cut, width);
    mpz_sub(cut, from, cut);
    mpz_sub_ui(cut, cut, 1);
    size_t count = 0;
    do {
        if (mpz_sgn(cut) >= 0 && mpz_cmp(cut, range.steps) < 0) {
            mpz_set(&cuts[count++], cut);
        }
        mpz_set(from, cut);
        mpz_add(cut, cut, width);
    } while (mpz_cmp(from, to) < 0);
    return count;
}

static bool has_few_totals(TotalRange range) {
    return mpz_sgn(range.steps) > 0 && mpz_cmp_ui(range.steps, MOST_DRAWN_TOTALS) <= 0;
}

// The chance of every total where they are few.
static bool draw_every_total(Report *report, Total *total, Bounds median) {
    TotalRange range = total_range(total);
    size_t count = mpz_get_ui(range.steps);
    mpz_ptr indexes = arena_integers(&report->arena, count + 1);
    for (size_t i = 0; i <= count; i++) {
        mpz_set_ui(&indexes[i], i);
    }
    Bounds *chances = ARENA_ARRAY(&report->arena, Bounds, count + 1);
    if (!total_stretches(total, indexes, count, chances)) {
        return false;
    }
    Chart *chart = report_chart(report, CHART_DISTRIBUTION, SAY(report, MSG_ROUNDS_CHART),
                                SAY(report, MSG_ROUNDS_TOTAL));
    ChartSeries *series = chart_series(chart, NULL, FIGURE_EXACT);
    for (size_t i = 0; i <= count; i++) {
        series->method = bounds_are_exact(chances[i]) ? series->method : FIGURE_NUMERIC;
        if (mpq_sgn(chances[i].low) > 0) {
            chart_point(series, ratio_to_double(total_cell(report, range, &indexes[i]).ratio),
                        bounds_figure(chances[i]).value);
        }
    }
    chart_mark(chart, bounds_figure(median).value, SAY(report, MSG_MEDIAN));
    return true;
}

static bool add_stretches(Report *report, Json *object, Total *total, const Bounds *points) {
    Arena *arena = &report->arena;
    TotalRange range = total_range(total);
    mpz_ptr cuts = arena_integers(arena, MOST_BARS + 1);
    size_t count = choose_cuts(arena, range, points, cuts);
    Bounds chances[MOST_BARS + 2];
    if (count > 0 && !total_stretches(total, cuts, count, chances)) {
        return false;
    }
    ChartSeries *series = NULL;
    if (count > 0 && report_wants_pictures(report) && !has_few_totals(range)) {
        Chart *chart = report_chart(report, CHART_CHANCES, SAY(report, MSG_ROUNDS_CHART), NULL);
        series = chart_series(chart, NULL, FIGURE_EXACT);
    }
    ReportTable *table = report_rows(report, report->options.exact ? object : NULL, "totals");
    mpz_ptr start = arena_integer(arena);
    for (size_t i = 0; count > 0 && i <= count; i++) {
        mpz_srcptr end = i < count ? &cuts[i] : range.steps;
        Cell from = total_cell(report, range, start);
        Cell to = total_cell(report, range, end);
        Message wording = mpz_cmp(start, end) == 0 ? NULL
                          : i == 0                 ? MSG_ROUNDS_OR_LESS
                          : i == count             ? MSG_RANGE_FROM
                                                   : MSG_RANGE;
        mpz_add_ui(start, end, 1);
        if (mpq_sgn(chances[i].high) == 0) {
            continue;
        }
        const char *label = report_phrase(report, i == 0 ? to : from);
        label = wording == NULL ? label : SAY(report, wording, label, report_phrase(report, to));
        Figure chance = bounds_figure(chances[i]);
        report_next_row(table);
        report_cell(table, NULL, MSG_ROUNDS_TOTAL, cell_range(label));
        report_cell(table, "from", NULL, from, COLUMN_HIDDEN);
        report_cell(table, "to", NULL, to, COLUMN_HIDDEN);
        report_cell(table, "probability", MSG_CHANCE, cell_figure(CELL_PERCENT, chance),
                    .json_key = "chance", .shown = extreme_cell(report, chance));
        report_cell(table, NULL, NULL, cell_figure(CELL_BAR, chance));
        if (series != NULL && chance.method == FIGURE_EXACT) {
            chart_cell(series, label, cell_percent(chance.exact));
        } else if (series != NULL && chance.value > chance.error) {
            series->method = chance.method;
            chart_bar(series, label, chance.value);
        }
    }
    return true;
}

static Ratio times(Report *report, Ratio ratio, int64_t count) {
    mpz_ptr top = arena_integer(&report->arena);
    mpz_mul(top, report_ratio(report, count, 1).top, ratio.top);
    return (Ratio){top, ratio.bottom};
}

// Each round's chances err by a share, so those of many err by as many shares.
static Figure widened(Figure chance, const Distribution *net, int64_t rounds) {
    double error = expm1((double)rounds * net->error) * (chance.value + chance.error) +
                   (double)rounds * net->least_error;
    return net->error == 0
               ? chance
               : figure_numeric(chance.value,
                                chance.error + 2 * (error + DBL_EPSILON * chance.value));
}

const Winnings *rounds_section(Run *run, Report *report, Json *object, const Spread *net,
                               const Winnings *each, int64_t rounds) {
    run->activity = MSG_ROUNDS_ADDING_UP;
    const Distribution *nets = net->distribution;
    Winnings sum = {times(report, each->mean, rounds),      times(report, each->variance, rounds),
                    rounds == 1 ? each->ahead : NO_FIGURE,  rounds == 1 ? each->even : NO_FIGURE,
                    rounds == 1 ? each->behind : NO_FIGURE, each->mean_error * (double)rounds,
                    each->variance_error * (double)rounds};
    Total *total = net->rest != NULL ? NULL : total_new(run, &report->arena, nets, rounds);
    TotalStanding standing;
    if (net->rest == NULL) {
        if (total == NULL || !total_standing(total, &standing)) {
            return NULL;
        }
        sum.ahead = widened(bounds_figure(standing.ahead), nets, rounds);
        sum.even = widened(bounds_figure(standing.even), nets, rounds);
        sum.behind = widened(bounds_figure(standing.behind), nets, rounds);
    }
    // The points and the chart need every chance of a round, exactly.
    if (net->rest != NULL || nets->error > 0) {
        report_section(report, MSG_ROUNDS_HEADING, count_text(&report->arena, rounds));
        json_integer(object, "count", rounds);
        winnings_facts(report, object, "rounds", &sum);
        return arena_copy(&report->arena, &sum, sizeof sum);
    }
    run->activity = MSG_ROUNDS_CHARTING;
    // Bounds on a point nearly always meet, and a chart shows few digits, so these get less work.
    total_set_effort(total, LIMIT_TOTAL_STEPS / (report->options.exact ? 1.0 : 8.0));
    Bounds points[POINT_COUNT];
    if (!total_points(total, points)) {
        return NULL;
    }
    report_section(report, MSG_ROUNDS_HEADING, count_text(&report->arena, rounds));
    json_integer(object, "count", rounds);
    add_quantiles(report, winnings_facts(report, object, "rounds", &sum), points);
    // They take longer than all the rest, so JSON has them only on request.
    bool wants_stretches = report_wants_blocks(report) || report->options.exact;
    bool draws_all = report_wants_pictures(report) && has_few_totals(total_range(total));
    if ((draws_all && !draw_every_total(report, total, points[POINT_MEDIAN])) ||
        (wants_stretches && !add_stretches(report, object, total, points))) {
        return NULL;
    }
    return arena_copy(&report->arena, &sum, sizeof sum);
}
