// The section on the total of many rounds: its figures, its points, and a chart of its stretches.
#include "analysis/rounds/rounds.h"

#include "base/messages/money.def"
#include "base/messages/rounds.def"
#include "report/cell_words.h"

#include <float.h>
#include <math.h>

enum { MOST_BARS = 12, MOST_DRAWN_RUNGS = 10000, LONGEST_AMOUNT_BITS = 70 };

Figure bounds_figure(Bounds bounds) {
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
    bool whole = bits <= LONGEST_AMOUNT_BITS || report->options.exact ||
                 report->options.format == FORMAT_CSV;
    return cell_signed(whole ? cell_exact(amount) : cell_decimal(amount));
}

// Where the bounds say only that a chance is tiny, or all but certain, so does the cell.
static Cell chance_cell(Report *report, Figure chance) {
    if (chance.method == FIGURE_EXACT || report->options.format == FORMAT_CSV) {
        return cell_figure(CELL_PERCENT, chance);
    }
    if (chance.value <= chance.error) {
        const char *most = error_text(&report->arena, 100 * (chance.value + chance.error));
        return cell_range(SAY(report, MSG_ROUNDS_UNDER, most));
    }
    return chance.value - chance.error > 0.999995 && !report->options.has_digits
               ? cell_range(SAY(report, MSG_ROUNDS_NEARLY_ALL))
               : cell_figure(CELL_PERCENT, chance);
}

void winnings_facts(Report *report, ReportTable *facts, const Winnings *winnings) {
    report_fact(facts, "mean", SAY(report, MSG_MEAN), cell_signed(cell_decimal(winnings->mean)));
    report_fact(facts, "sd", SAY(report, MSG_SD),
                cell_decimal(ratio_root(&report->arena, winnings->variance)));
    report_fact(facts, "ahead", SAY(report, MSG_MONEY_AHEAD), chance_cell(report, winnings->ahead));
    report_fact(facts, "even", SAY(report, MSG_MONEY_EVEN), chance_cell(report, winnings->even));
    report_fact(facts, "behind", SAY(report, MSG_MONEY_BEHIND),
                chance_cell(report, winnings->behind));
}

static Cell point_cell(Report *report, Bounds point) {
    Figure figure = bounds_figure(point);
    if (figure.method == FIGURE_EXACT) {
        return amount_cell(report, figure.exact);
    }
    if (isfinite(figure.error)) {
        return cell_signed(cell_figure(CELL_DECIMAL, figure));
    }
    return cell_range(SAY(report, MSG_ROUNDS_FROM_TO,
                          report_phrase(report, amount_cell(report, ratio_of(point.low))),
                          report_phrase(report, amount_cell(report, ratio_of(point.high)))));
}

// The first rung at or above an amount.
static mpz_ptr rung_of(Arena *arena, Ladder ladder, mpq_srcptr amount) {
    mpq_ptr place = arena_rational(arena);
    mpq_sub(place, amount, ladder.least);
    mpq_div(place, place, ladder.step);
    mpz_ptr rung = arena_integer(arena);
    mpz_cdiv_q(rung, mpq_numref(place), mpq_denref(place));
    return rung;
}

static Cell rung_cell(Report *report, Ladder ladder, mpz_srcptr rung) {
    mpq_ptr amount = arena_rational(&report->arena);
    mpq_set_z(amount, rung);
    mpq_mul(amount, amount, ladder.step);
    mpq_add(amount, amount, ladder.least);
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
static size_t choose_cuts(Arena *arena, Ladder ladder, const Bounds *points, mpz_ptr cuts) {
    mpz_ptr from = rung_of(arena, ladder, points[POINT_LOW].low);
    mpz_ptr to = rung_of(arena, ladder, points[POINT_HIGH].high);
    mpz_ptr length = arena_integer(arena);
    mpz_sub(length, to, from);
    mpz_fdiv_q_ui(length, length, 8);
    mpz_sub(from, from, length);
    mpz_add(to, to, length);
    mpz_sub(length, to, from);
    mpz_cdiv_q_ui(length, length, MOST_BARS - 1);
    mpz_srcptr width = round_width(arena, length);

    mpz_ptr cut = rung_of(arena, ladder, arena_rational(arena));
    mpz_sub(cut, from, cut);
    mpz_fdiv_r(cut, cut, width);
    mpz_sub(cut, from, cut);
    mpz_sub_ui(cut, cut, 1);
    size_t count = 0;
    do {
        if (mpz_sgn(cut) >= 0 && mpz_cmp(cut, ladder.steps) < 0) {
            mpz_set(&cuts[count++], cut);
        }
        mpz_set(from, cut);
        mpz_add(cut, cut, width);
    } while (mpz_cmp(from, to) < 0);
    return count;
}

static const char *stretch_label(Report *report, Cell from, Cell to, bool first, bool last) {
    const char *least = report_phrase(report, from);
    const char *most = report_phrase(report, to);
    return first  ? SAY(report, MSG_ROUNDS_OR_LESS, most)
           : last ? SAY(report, MSG_ROUNDS_OR_MORE, least)
                  : SAY(report, MSG_ROUNDS_FROM_TO, least, most);
}

static FigureMethod method_of(const Bounds *chances, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!bounds_are_exact(chances[i])) {
            return FIGURE_NUMERIC;
        }
    }
    return FIGURE_EXACT;
}

static bool is_short(Ladder ladder) {
    return mpz_sgn(ladder.steps) > 0 && mpz_cmp_ui(ladder.steps, MOST_DRAWN_RUNGS) <= 0;
}

// The chance of every total on a short ladder.
static bool draw_every_total(Report *report, Total *total, Bounds median) {
    Ladder ladder = total_ladder(total);
    size_t count = mpz_get_ui(ladder.steps);
    mpz_ptr rungs = arena_integers(&report->arena, count + 1);
    for (size_t i = 0; i <= count; i++) {
        mpz_set_ui(&rungs[i], i);
    }
    Bounds *chances = ARENA_ARRAY(&report->arena, Bounds, count + 1);
    if (!total_stretches(total, rungs, count, chances)) {
        return false;
    }
    Chart *chart = report_chart(report, CHART_DISTRIBUTION, SAY(report, MSG_ROUNDS_CHART),
                                SAY(report, MSG_ROUNDS_TOTAL));
    ChartSeries *series = chart_series(chart, NULL, method_of(chances, count + 1));
    for (size_t i = 0; i <= count; i++) {
        if (mpq_sgn(chances[i].low) > 0) {
            chart_point(series, ratio_to_double(rung_cell(report, ladder, &rungs[i]).ratio),
                        bounds_figure(chances[i]).value);
        }
    }
    chart_mark(chart, bounds_figure(median).value, SAY(report, MSG_MEDIAN));
    return true;
}

static void draw_stretch(ChartSeries *series, const char *label, Figure chance) {
    if (chance.method == FIGURE_EXACT) {
        chart_chance(series, label, chance.exact);
    } else if (chance.value > chance.error) {
        chart_bar(series, label, chance.value);
    }
}

static bool add_stretches(Report *report, Total *total, const Bounds *points) {
    Arena *arena = &report->arena;
    Ladder ladder = total_ladder(total);
    mpz_ptr cuts = arena_integers(arena, MOST_BARS + 1);
    size_t count = choose_cuts(arena, ladder, points, cuts);
    Bounds chances[MOST_BARS + 2];
    if (count == 0 || !total_stretches(total, cuts, count, chances)) {
        return count == 0;
    }
    ChartSeries *series = NULL;
    if (report_wants_pictures(report) && !is_short(ladder)) {
        Chart *chart = report_chart(report, CHART_CHANCES, SAY(report, MSG_ROUNDS_CHART), NULL);
        series = chart_series(chart, NULL, method_of(chances, count + 1));
    }
    ReportTable *table = report_table(report, "totals");
    report_column(table, NULL, SAY(report, MSG_ROUNDS_TOTAL), COLUMN_PLAIN);
    report_column(table, "from", "", COLUMN_CSV_ONLY);
    report_column(table, "to", "", COLUMN_CSV_ONLY);
    report_column(table, "probability", SAY(report, MSG_CHANCE), COLUMN_PLAIN);
    report_column(table, NULL, "", COLUMN_PLAIN);
    mpz_ptr start = arena_integer(arena);
    for (size_t i = 0; i <= count; i++) {
        mpz_srcptr end = i < count ? &cuts[i] : ladder.steps;
        if (mpq_sgn(chances[i].high) > 0) {
            Cell from = rung_cell(report, ladder, start);
            Cell to = rung_cell(report, ladder, end);
            Figure chance = bounds_figure(chances[i]);
            const char *label = mpz_cmp(start, end) == 0
                                    ? report_phrase(report, from)
                                    : stretch_label(report, from, to, i == 0, i == count);
            REPORT_ROW(table, cell_range(label), from, to, chance_cell(report, chance),
                       cell_figure(CELL_BAR, chance));
            if (series != NULL) {
                draw_stretch(series, label, chance);
            }
        }
        mpz_add_ui(start, end, 1);
    }
    return true;
}

bool rounds_section(Run *run, Total *total, int64_t rounds, const Winnings *sum, Report *report) {
    run->activity = MSG_ROUNDS_CHARTING;
    // Bounds on a point nearly always meet, and a chart shows few digits, so these get less time.
    total_set_effort(total, LIMIT_TOTAL_SECONDS / (report->options.exact ? 1.0 : 8.0));
    Bounds points[POINT_COUNT];
    if (!total_points(total, points)) {
        return false;
    }
    report_section(report, SAY(report, MSG_ROUNDS_HEADING, count_text(&report->arena, rounds)));
    ReportTable *facts = report_facts(report, "rounds");
    winnings_facts(report, facts, sum);
    report_fact(facts, "p5", SAY(report, MSG_ROUNDS_LOW), point_cell(report, points[POINT_LOW]));
    report_fact(facts, "median", SAY(report, MSG_MEDIAN), point_cell(report, points[POINT_MEDIAN]));
    report_fact(facts, "p95", SAY(report, MSG_ROUNDS_HIGH), point_cell(report, points[POINT_HIGH]));
    if (report_wants_pictures(report) && is_short(total_ladder(total)) &&
        !draw_every_total(report, total, points[POINT_MEDIAN])) {
        return false;
    }
    return add_stretches(report, total, points);
}
