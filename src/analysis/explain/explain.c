// `gamecalc explain`: the final list of rules and where each came from, and for each category the
// subtraction from what its condition covers to what it keeps.
#include "base/messages/explain.def"
#include "analysis/lint/warnings.h"
#include "analysis/odds/odds.h"
#include "analysis/overlap/overlap.h"
#include "analysis/rule_text.h"
#include "base/messages/analysis.def"

enum { MOST_LOSSES_TOLD = 12, STEPS_PER_LOSS = 500 };

typedef struct {
    Report *report;
    const Game *game;
    const Odds *odds;
    const Coverage *coverages; // of every category but the last
} Explanation;

static size_t last_category(const Game *game) {
    return game->categories.count - 1;
}

// The shares that higher categories take come first.
static size_t count_losses(const Explanation *explanation, size_t category) {
    if (category == last_category(explanation->game)) {
        return 0;
    }
    const Coverage *coverage = &explanation->coverages[category];
    size_t count = coverage->shares.count;
    return count > 0 && coverage->shares.items[count - 1].category == category ? count - 1 : count;
}

static Chance part_of(const Explanation *explanation, size_t category, mpz_srcptr weight) {
    return (Chance){weight, explanation->coverages[category].total,
                    explanation->odds->categories[category].outcomes};
}

// The last category's condition is that no other holds.
static Chance holds(const Explanation *explanation, size_t category) {
    return category == last_category(explanation->game)
               ? explanation->odds->categories[category]
               : part_of(explanation, category, explanation->coverages[category].holds);
}

static bool counts_ways(Report *report, Chance chance) {
    return ways_cell(report, chance).type != CELL_EMPTY;
}

static Cell amount(Report *report, Chance chance) {
    Cell ways = ways_cell(report, chance);
    return ways.type != CELL_EMPTY ? ways : cell_percent(chance_ratio(chance));
}

static Span origin(const Category *category) {
    return category->rule_span.source != NULL ? category->rule_span : category->name_span;
}

static void document_category(const Explanation *explanation, size_t index, Json *object) {
    Arena *arena = &explanation->report->arena;
    const Category *categories = explanation->game->categories.items;
    json_text(object, "name", categories[index].name);
    json_text(object, "condition", written_text(arena, categories[index].condition_span));
    json_place(object, origin(&categories[index]));
    json_exact(object, "holds", chance_ratio(holds(explanation, index)));
    Json *lost = json_list(object, "lost");
    for (size_t i = 0; i < count_losses(explanation, index); i++) {
        const CategoryShare *share = &explanation->coverages[index].shares.items[i];
        Json *loss = json_object(lost, NULL);
        json_text(loss, "to", categories[share->category].name);
        json_probability(loss, chance_ratio(part_of(explanation, index, share->weight)));
    }
    json_probability(object, chance_ratio(explanation->odds->categories[index]));
}

// "bobing.rules:9", and the `change` that later moved it or gave it other clauses.
static const char *history(Report *report, const Category *category) {
    Span rule = origin(category);
    Span changed = category->changed_span;
    const char *place = place_text(&report->arena, rule);
    if (changed.source == NULL || (changed.source == rule.source && changed.start == rule.start)) {
        return place;
    }
    const char *later = place_text(&report->arena, changed);
    return place == NULL ? later : SAY(report, MSG_EXPLAIN_CHANGED_AT, place, later);
}

static void list_rules(const Explanation *explanation) {
    Report *report = explanation->report;
    Arena *arena = &report->arena;
    const Game *game = explanation->game;
    report_section(report, SAY(report, MSG_EXPLAIN_RULES));
    ReportTable *table = report_table(report, "rules");
    report_column(table, "name", SAY(report, MSG_CATEGORY), COLUMN_PLAIN);
    report_column(table, "condition", SAY(report, MSG_RULES_WHEN), COLUMN_WRAPS);
    report_column(table, "tiebreak", SAY(report, MSG_RULES_TIEBREAK), COLUMN_WRAPS);
    report_column(table, "pays", SAY(report, MSG_PAYS), COLUMN_WRAPS);
    report_column(table, "from", SAY(report, MSG_RULES_FROM), COLUMN_WRAPS);
    for (size_t i = 0; i < game->categories.count; i++) {
        const Category *category = &game->categories.items[i];
        if (odds_lists_category(explanation->odds, i)) {
            Cell when = category->condition == NULL
                            ? cell_text(SAY(report, MSG_RULES_THE_REST))
                            : cell_code(written_text(arena, category->condition_span));
            REPORT_ROW(table, cell_text(category->name), when,
                       cell_code(written_text(arena, category->tiebreak_span)),
                       cell_code(written_text(arena, category->pays_span)),
                       cell_text(history(report, category)));
        }
    }
}

static void list_statement(ReportTable *table, Span span) {
    if (span.source != NULL) {
        REPORT_ROW(table, cell_code(written_text(table->arena, span)),
                   cell_text(place_text(table->arena, span)));
    }
}

static void list_statements(ReportTable *table, const Items *items) {
    for (size_t i = 0; i < items->count; i++) {
        list_statement(table, items->items[i].span);
    }
}

static void list_settings(ReportTable *table, const Game *game, size_t first, size_t last) {
    for (size_t type = first; type <= last; type++) {
        list_statement(table, game->settings[type]);
    }
}

// With the members that `joins` and `remove` have left it.
static void list_group(ReportTable *table, const Game *game, const Group *group) {
    Buffer text = {0};
    buffer_format(&text, "group %s =", group->name);
    for (size_t i = 0; i < group->members.count; i++) {
        buffer_format(&text, "%s %s", i == 0 ? "" : ",",
                      game->categories.items[group->members.items[i]].name);
    }
    REPORT_ROW(table, cell_code(buffer_finish(&text, table->arena)),
               cell_text(place_text(table->arena, group->span)));
}

static void list_other_rules(Report *report, const Game *game) {
    ReportTable *table = report_table(report, "statements");
    report_column(table, "statement", SAY(report, MSG_EXPLAIN_OTHER_RULES), COLUMN_WRAPS);
    report_column(table, "from", SAY(report, MSG_RULES_FROM), COLUMN_PLAIN);
    list_statements(table, &game->pools);
    for (size_t i = 0; i < game->definitions.count; i++) {
        list_statement(table, game->definitions.items[i]);
    }
    for (size_t i = 0; i < game->groups.count; i++) {
        list_group(table, game, &game->groups.items[i]);
    }
    list_statements(table, &game->events);
    list_statements(table, &game->shows);
    list_settings(table, game, STATEMENT_PAYOUT, STATEMENT_PLAYERS);
    for (size_t i = 0; i < game->table.prizes.count; i++) {
        list_statement(table, game->table.prizes.items[i].span);
    }
    for (size_t i = 0; i < game->table.awards.count; i++) {
        list_statement(table, game->table.awards.items[i].span);
    }
    list_settings(table, game, STATEMENT_SWEEP, STATEMENT_LAPS);
}

static ReportTable *subtraction_table(Report *report, bool in_ways) {
    ReportTable *table = report_table(report, "categories");
    report_column(table, "name", SAY(report, MSG_CATEGORY), COLUMN_PLAIN);
    report_column(table, "holds", SAY(report, MSG_EXPLAIN_COVERS), COLUMN_PLAIN);
    report_column(table, "lost", SAY(report, MSG_EXPLAIN_LOSES), COLUMN_PLAIN);
    report_column(table, "kept", SAY(report, MSG_EXPLAIN_KEEPS), COLUMN_PLAIN);
    report_column(table, "probability", SAY(report, in_ways ? MSG_CHANCE : MSG_FRACTION),
                  COLUMN_SPARE);
    return table;
}

static void list_subtractions(const Explanation *explanation) {
    Report *report = explanation->report;
    const Game *game = explanation->game;
    bool in_ways = counts_ways(report, explanation->odds->categories[0]);
    report_section(report, SAY(report, MSG_EXPLAIN_SUBTRACTION));
    ReportTable *table = subtraction_table(report, in_ways);
    Chart *chart = report_chart(report, CHART_CHANCES, SAY(report, MSG_EXPLAIN_SUBTRACTION), NULL);
    ChartSeries *covered = chart_series(chart, SAY(report, MSG_EXPLAIN_COVERS), FIGURE_EXACT);
    ChartSeries *left = chart_series(chart, SAY(report, MSG_EXPLAIN_KEEPS), FIGURE_EXACT);
    for (size_t i = 0; i < game->categories.count; i++) {
        if (!odds_lists_category(explanation->odds, i)) {
            continue;
        }
        const Category *category = &game->categories.items[i];
        Chance kept = explanation->odds->categories[i];
        size_t losses = count_losses(explanation, i);
        mpz_ptr lost = arena_integer(&report->arena);
        for (size_t j = 0; j < losses; j++) {
            mpz_add(lost, lost, explanation->coverages[i].shares.items[j].weight);
        }
        REPORT_ROW(table, cell_label(category->name, category->gloss),
                   amount(report, holds(explanation, i)),
                   losses == 0 ? NO_CELL : amount(report, part_of(explanation, i, lost)),
                   amount(report, kept),
                   cell_ratio(in_ways ? CELL_PERCENT : CELL_FRACTION, chance_ratio(kept)));
        chart_chance(covered, category->name, chance_ratio(holds(explanation, i)));
        chart_chance(left, category->name, chance_ratio(kept));
    }
}

static const char *amount_text(Report *report, Chance chance) {
    return mpz_sgn(chance.weight) == 0 ? SAY(report, MSG_EXPLAIN_NOTHING)
                                       : report_phrase(report, amount(report, chance));
}

// "一秀 is 18,750 throws with count(4) = 1, less 30 taken by 五子 and ..., which leaves 17,400."
static void tell_subtraction(const Explanation *explanation, size_t index) {
    Report *report = explanation->report;
    Arena *arena = &report->arena;
    const Category *categories = explanation->game->categories.items;
    const CategoryShare *shares = explanation->coverages[index].shares.items;
    size_t count = count_losses(explanation, index);
    size_t told = count <= MOST_LOSSES_TOLD ? count : MOST_LOSSES_TOLD - 2;
    Texts losses = {0};
    mpz_ptr untold = arena_integer(arena);
    for (size_t i = 0; i < count; i++) {
        if (i >= told) {
            mpz_add(untold, untold, shares[i].weight);
            continue;
        }
        const char *lost = amount_text(report, part_of(explanation, index, shares[i].weight));
        ARRAY_PUSH(arena, &losses,
                   SAY(report, i == 0 ? MSG_EXPLAIN_TAKEN_BY : MSG_EXPLAIN_BY, lost,
                       categories[shares[i].category].name));
    }
    if (told < count) {
        ARRAY_PUSH(arena, &losses,
                   SAY(report, MSG_EXPLAIN_BY_OTHERS,
                       amount_text(report, part_of(explanation, index, untold)),
                       count_text(arena, (int64_t)(count - told))));
    }
    Chance covered = holds(explanation, index);
    report_sentence(report, SENTENCE_ITEM,
                    counts_ways(report, covered) ? MSG_EXPLAIN_WAYS : MSG_EXPLAIN_SHARE,
                    categories[index].name, amount_text(report, covered),
                    span_text(arena, categories[index].condition_span),
                    report_list(report, losses.items, losses.count),
                    amount_text(report, explanation->odds->categories[index]));
}

static void list_losses(const Explanation *explanation) {
    Report *report = explanation->report;
    const Game *game = explanation->game;
    bool any = false;
    for (size_t i = 0; i < last_category(game); i++) {
        if (count_losses(explanation, i) > 0) {
            tell_subtraction(explanation, i);
            any = true;
        }
    }
    if (!any) {
        report_sentence(report, SENTENCE_VERDICT, MSG_EXPLAIN_NO_OVERLAP);
        return;
    }
    report_section(report, SAY(report, MSG_EXPLAIN_LOSSES));
    ReportTable *table = report_table(report, "lost");
    report_column(table, "name", SAY(report, MSG_EXPLAIN_FITS), COLUMN_PLAIN);
    report_column(table, "to", SAY(report, MSG_EXPLAIN_GOES_TO), COLUMN_REPEATS);
    report_column(table, "ways", SAY(report, MSG_WAYS), COLUMN_PLAIN);
    report_column(table, "probability", SAY(report, MSG_CHANCE), COLUMN_PLAIN);
    report_column(table, "example", SAY(report, MSG_EXAMPLE), COLUMN_WRAPS);
    for (size_t i = 0; i < last_category(game); i++) {
        for (size_t j = 0; j < count_losses(explanation, i); j++) {
            const CategoryShare *share = &explanation->coverages[i].shares.items[j];
            Chance lost = part_of(explanation, i, share->weight);
            REPORT_ROW(table, cell_text(game->categories.items[i].name),
                       cell_text(game->categories.items[share->category].name),
                       ways_cell(report, lost), cell_percent(chance_ratio(lost)),
                       example_cell(report, share->example));
        }
    }
}

static bool reserve_losses(Run *run, const Explanation *explanation) {
    enum { BYTES_PER_LOSS = 600 };
    size_t losses = 0;
    for (size_t i = 0; i < explanation->game->categories.count; i++) {
        losses += count_losses(explanation, i);
    }
    return run_reserve(run, NOWHERE, (double)losses * BYTES_PER_LOSS) &&
           run_spend(run, losses * STEPS_PER_LOSS);
}

bool analyse_explain(Run *run, const Game *game, const Request *request, Report *report) {
    (void)request;
    Arena *arena = &report->arena;
    Explanation explanation = {report, game, odds_count(run, arena, game, ODDS_CATEGORIES), NULL};
    if (explanation.odds == NULL) {
        return false;
    }
    Nodes conditions = category_conditions(arena, game);
    Question question = {game, conditions.items, conditions.count, "conditions",
                         .wants_examples = report_wants_blocks(report)};
    explanation.coverages = count_coverage(run, arena, &question, game->category);
    if (explanation.coverages == NULL || !reserve_losses(run, &explanation)) {
        return false;
    }
    json_text(report->json, "game", game->title);
    Json *categories = json_list(report->json, "categories");
    for (size_t i = 0; i < game->categories.count; i++) {
        if (odds_lists_category(explanation.odds, i)) {
            document_category(&explanation, i, json_object(categories, NULL));
        }
    }
    report_title(report, game->title);
    const char *dice = odds_throw_text(report, game);
    if (dice != NULL) {
        report_sentence(report, SENTENCE_PLAIN, dice);
    }
    if (game->categories.count == 0) {
        report_sentence(report, SENTENCE_VERDICT, MSG_EXPLAIN_NO_CATEGORIES);
        list_other_rules(report, game);
    } else if (report_wants_blocks(report)) {
        list_rules(&explanation);
        list_other_rules(report, game);
        list_subtractions(&explanation);
        list_losses(&explanation);
    }
    warn_of_surprises(run, game, witnessed_by(arena, explanation.odds));
    return true;
}
