// The report of a simulation: observed beside exact, or for a single throw, its verdict.
#include "analysis/money/money.h"
#include "analysis/simulate/simulation.h"
#include "base/messages/money.def"
#include "base/messages/rounds.def"
#include "base/messages/simulate.def"
#include "math/binomial.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_LISTED_VALUES = 40, SUMMARY_ROWS = 20 };

// With the exact variance where that is known and larger: the throws may have missed a rare prize.
static Figure mean_figure(const Quantity *quantity, int64_t throws) {
    const double normal_point = 1.959963984540054;
    double count = (double)throws;
    double variance = ratio_to_double(ratio_of(quantity->observed->variance));
    variance = throws > 1 ? variance * count / (count - 1) : 0;
    if (quantity->exact != NULL) {
        variance = fmax(variance, ratio_to_double(ratio_of(quantity->exact->variance)));
    }
    // A little above Student's t, which matters only for a few throws.
    double freedom = fmax(count - 1, 1);
    double point = normal_point + (2.4 + (3 + 5.4 / freedom) / freedom) / freedom;
    return figure_simulated(ratio_to_double(ratio_of(quantity->observed->mean)),
                            point * sqrt(variance / count));
}

// One throw says nothing of a mean's error, unless the exact variance is known.
static bool has_mean(const Quantity *quantity, int64_t throws) {
    return quantity->observed->mean != NULL && (throws > 1 || quantity->exact != NULL);
}

static Ratio exact_mean(const Quantity *quantity) {
    return quantity->exact == NULL ? NO_RATIO : ratio_of(quantity->exact->mean);
}

static void frequency_document(Json *object, Frequency frequency, int64_t throws) {
    Interval interval = binomial_interval(frequency.count, throws);
    json_integer(object, "count", frequency.count);
    json_double(object, "low", interval.low);
    json_double(object, "high", interval.high);
    json_probability(object, frequency.exact);
}

static void list_document(Json *list, const char *key, Frequencies frequencies, int64_t throws) {
    for (size_t i = 0; i < frequencies.count; i++) {
        Json *object = json_object(list, NULL);
        json_text(object, key, frequencies.items[i].name);
        frequency_document(object, frequencies.items[i], throws);
    }
}

static void mean_document(Json *object, const Quantity *quantity, int64_t throws) {
    if (has_mean(quantity, throws)) {
        json_figure(object, "mean", mean_figure(quantity, throws));
    } else {
        json_null(object, "mean");
    }
    json_exact(object, "exact_mean", exact_mean(quantity));
}

static void document(const Simulation *simulation, Report *report) {
    Json *json = report->json;
    int64_t throws = simulation->throws;
    json_text(json, "game", simulation->game->title);
    json_integer(json, "throws", throws);
    json_unsigned(json, "seed", simulation->seed);
    json_text(json, "seed_text", arena_format(&report->arena, "%" PRIu64, simulation->seed));
    const Example *example = simulation->sample->example;
    json_text(json, "throw", example == NULL ? NULL : example_text(&report->arena, example));
    list_document(json_list(json, "categories"), "name", simulation->categories, throws);
    list_document(json_list(json, "groups"), "name", simulation->groups, throws);
    list_document(json_list(json, "events"), "name", simulation->events, throws);
    Json *shows = json_list(json, "shows");
    for (size_t i = 0; i < simulation->shows.count; i++) {
        const Quantity *show = &simulation->shows.items[i];
        Json *object = json_object(shows, NULL);
        json_text(object, "name", show->name);
        mean_document(object, show, throws);
        if (show->values.count == 0) {
            json_null(object, "values");
        } else {
            list_document(json_list(object, "values"), "value", show->values, throws);
        }
    }
    if (simulation->net.observed == NULL) {
        json_null(json, "net");
    } else {
        static const char *const signs[] = {"ahead", "even", "behind"};
        Json *net = json_object(json, "net");
        mean_document(net, &simulation->net, throws);
        for (size_t i = 0; i < COUNT_OF(signs); i++) {
            frequency_document(json_object(net, signs[i]), simulation->net.values.items[i], throws);
        }
    }
    json_truth(json, "disagrees", simulation->clash != NULL);
}

// Not "never" or "always", which no number of throws can show.
static Cell observed_cell(Report *report, double share) {
    return share_cell(ratio_from_double(&report->arena, share));
}

static ReportTable *start_table(Report *report, const char *key, const char *heading) {
    ReportTable *table = report_table(report, key);
    report_column(table, "name", heading, COLUMN_PLAIN);
    report_column(table, "count", SAY(report, MSG_SIMULATE_COUNT), COLUMN_PLAIN);
    report_column(table, "observed", SAY(report, MSG_SIMULATE_OBSERVED), COLUMN_PLAIN);
    report_column(table, "low", SAY(report, MSG_SIMULATE_LOW), COLUMN_PLAIN);
    report_column(table, "high", SAY(report, MSG_SIMULATE_HIGH), COLUMN_PLAIN);
    report_column(table, "probability", SAY(report, MSG_SIMULATE_EXACT), COLUMN_PLAIN);
    return table;
}

static void add_rows(Report *report, ReportTable *table, Frequencies frequencies, int64_t throws) {
    for (size_t i = 0; i < frequencies.count; i++) {
        Frequency frequency = frequencies.items[i];
        Interval interval = binomial_interval(frequency.count, throws);
        REPORT_ROW(table, cell_text(frequency.name), cell_count(frequency.count),
                   share_cell(report_ratio(report, frequency.count, throws)),
                   observed_cell(report, interval.low), observed_cell(report, interval.high),
                   cell_percent(frequency.exact));
    }
}

static void add_results(const Simulation *simulation, Report *report) {
    const struct {
        const char *key;
        Message heading;
        Frequencies rows;
    } parts[] = {{"categories", MSG_CATEGORY, simulation->categories},
                 {"groups", MSG_GROUP, simulation->groups},
                 {"events", MSG_EVENT, simulation->events}};
    ReportTable *table = NULL;
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        if (parts[i].rows.count == 0) {
            continue;
        }
        if (table == NULL) {
            table = start_table(report, parts[i].key, SAY(report, parts[i].heading));
        } else {
            report_part(table, parts[i].key, SAY(report, parts[i].heading));
        }
        add_rows(report, table, parts[i].rows, simulation->throws);
    }
}

static void add_means(Report *report, const char *key, const Quantity *quantity, int64_t throws) {
    if (!has_mean(quantity, throws)) {
        return;
    }
    ReportTable *facts = report_facts(report, key);
    facts->subject = arena_text(&report->arena, quantity->name);
    report_fact(facts, "mean", SAY(report, MSG_SIMULATE_MEAN),
                cell_figure(CELL_DECIMAL, mean_figure(quantity, throws)));
    if (quantity->exact != NULL) {
        report_fact(facts, "exact_mean", SAY(report, MSG_SIMULATE_EXACT_MEAN),
                    cell_decimal(exact_mean(quantity)));
    }
}

// The exact chance of the values from `first` to `last`, which come after the outcome `*next`.
static Ratio chance_up_to(Arena *arena, const Spread *exact, size_t *next, Value first,
                          Value last) {
    if (exact == NULL) {
        return NO_RATIO;
    }
    const Distribution *all = exact->distribution;
    mpz_ptr weight = arena_integer(arena);
    for (; *next < all->count && value_compare(all->outcomes[*next].values[0], last) <= 0;
         ++*next) {
        if (value_compare(all->outcomes[*next].values[0], first) >= 0) {
            mpz_add(weight, weight, all->outcomes[*next].weight);
        }
    }
    return (Ratio){weight, all->total};
}

// Equally many neighbouring values to a row.
static Frequencies gathered(Report *report, const Quantity *show) {
    Frequencies rows = {0};
    size_t count = show->values.count;
    size_t width = (count - 1) / SUMMARY_ROWS + 1;
    size_t outcome = 0;
    for (size_t first = 0; first < count; first += width) {
        size_t last = first + width < count ? first + width - 1 : count - 1;
        const Frequency *values = show->values.items;
        const ValueCount *seen = show->observed->values;
        Frequency row = {.name = first == last ? values[first].name
                                               : SAY(report, MSG_ROUNDS_FROM_TO, values[first].name,
                                                     values[last].name),
                         .exact = chance_up_to(&report->arena, show->exact, &outcome,
                                               seen[first].value, seen[last].value)};
        for (size_t i = first; i <= last; i++) {
            row.count += values[i].count;
        }
        ARRAY_PUSH(&report->arena, &rows, row);
    }
    return rows;
}

static int commonest_first(const void *a, const void *b) {
    const Frequency *first = *(const Frequency *const *)a;
    const Frequency *second = *(const Frequency *const *)b;
    if (first->count != second->count) {
        return first->count > second->count ? -1 : 1;
    }
    return (first > second) - (first < second);
}

static Frequencies commonest(Arena *arena, Frequencies values) {
    const Frequency **order = ARENA_ARRAY(arena, const Frequency *, values.count);
    for (size_t i = 0; i < values.count; i++) {
        order[i] = &values.items[i];
    }
    qsort(order, values.count, sizeof *order, commonest_first);
    Frequencies rows = {0};
    for (size_t i = 0; i < SUMMARY_ROWS; i++) {
        ARRAY_PUSH(arena, &rows, *order[i]);
    }
    return rows;
}

static void add_show(Report *report, const Quantity *show, int64_t throws) {
    report_section(report, show->name);
    Frequencies rows = show->values;
    bool too_long = rows.count > MOST_LISTED_VALUES && !report->options.exact &&
                    report->options.format != FORMAT_CSV;
    if (too_long) {
        rows =
            show->observed->mean != NULL ? gathered(report, show) : commonest(&report->arena, rows);
    }
    ReportTable *table = start_table(report, "shows", SAY(report, MSG_VALUE));
    table->subject = arena_text(&report->arena, show->name);
    add_rows(report, table, rows, throws);
    if (rows.count == 0) {
        report_sentence(report, SENTENCE_NOTE, MSG_SIMULATE_TOO_MANY);
    } else if (too_long) {
        report_sentence(report, SENTENCE_NOTE, MSG_SIMULATE_SOME_VALUES,
                        count_text(&report->arena, (int64_t)show->values.count));
    }
    add_means(report, "show_means", show, throws);
}

static void add_findings(const Simulation *simulation, Report *report) {
    report_sentence(report, SENTENCE_NOTE, MSG_SIMULATE_INTERVALS);
    bool unsure_mean = simulation->net.observed != NULL && simulation->net.exact == NULL;
    for (size_t i = 0; i < simulation->shows.count; i++) {
        const Quantity *show = &simulation->shows.items[i];
        unsure_mean = unsure_mean || (show->exact == NULL && show->observed->mean != NULL);
    }
    if (simulation->uncounted) {
        report_sentence(report, SENTENCE_NOTE, MSG_SIMULATE_UNCOUNTED);
    }
    if (unsure_mean) {
        report_sentence(report, SENTENCE_NOTE, MSG_SIMULATE_UNSURE_MEAN);
    }
    if (simulation->clash != NULL) {
        report_sentence(report, SENTENCE_WARNING, MSG_SIMULATE_CLASH, simulation->clash);
    } else if (simulation->compared > 0) {
        report_sentence(report, SENTENCE_VERDICT, MSG_SIMULATE_AGREES);
    }
}

static void add_many_throws(const Simulation *simulation, Report *report, const char *seed) {
    Arena *arena = &report->arena;
    int64_t throws = simulation->throws;
    report_sentence(report, SENTENCE_PLAIN, MSG_SIMULATE_THROWS, count_text(arena, throws), seed);
    if (simulation->sample->discarded > 0) {
        report_sentence(report, SENTENCE_PLAIN, MSG_SIMULATE_DISCARDED,
                        count_text(arena, simulation->sample->discarded));
    }
    add_results(simulation, report);
    for (size_t i = 0; i < simulation->shows.count; i++) {
        add_show(report, &simulation->shows.items[i], throws);
    }
    if (simulation->net.observed != NULL) {
        report_section(report, SAY(report, MSG_MONEY_HEADING));
        add_rows(report, start_table(report, "net", simulation->net.name), simulation->net.values,
                 throws);
        add_means(report, "net_mean", &simulation->net, throws);
    }
    add_findings(simulation, report);
}

static void add_what_held(ReportTable *facts, const char *key, const char *heading,
                          Frequencies frequencies) {
    for (size_t i = 0; i < frequencies.count; i++) {
        if (frequencies.items[i].count > 0) {
            report_fact(facts, key, heading,
                        cell_label(frequencies.items[i].name, frequencies.items[i].gloss));
        }
    }
}

static void add_one_throw(const Simulation *simulation, Report *report, const char *seed) {
    ReportTable *facts = report_facts(report, "throw");
    report_fact(facts, "throw", SAY(report, MSG_SIMULATE_THROW),
                example_cell(report, simulation->sample->example));
    add_what_held(facts, "category", SAY(report, MSG_CATEGORY), simulation->categories);
    add_what_held(facts, "group", SAY(report, MSG_GROUP), simulation->groups);
    add_what_held(facts, "event", SAY(report, MSG_EVENT), simulation->events);
    for (size_t i = 0; i < simulation->shows.count; i++) {
        const Quantity *show = &simulation->shows.items[i];
        add_what_held(facts, arena_text(&report->arena, show->name), show->name, show->values);
    }
    const Observed *net = simulation->net.observed;
    if (net != NULL) {
        report_fact(facts, "net", simulation->net.name,
                    amount_cell(report, value_ratio(report, net->values[0].value)));
    }
    report_sentence(report, SENTENCE_NOTE, MSG_SIMULATE_SEED, seed);
}

void simulation_report(const Simulation *simulation, Report *report) {
    report_title(report, simulation->game->title);
    document(simulation, report);
    if (!report_wants_blocks(report)) {
        return;
    }
    const char *seed = arena_format(&report->arena, "%" PRIu64, simulation->seed);
    if (report->options.format == FORMAT_CSV) {
        ReportTable *facts = report_facts(report, "simulation");
        report_fact(facts, "throws", "", cell_count(simulation->throws));
        report_fact(facts, "seed", "", cell_text(seed));
    }
    if (simulation->throws == 1) {
        add_one_throw(simulation, report, seed);
    } else {
        add_many_throws(simulation, report, seed);
    }
}
