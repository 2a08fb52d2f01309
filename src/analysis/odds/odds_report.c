// The odds report: what is thrown, the categories with their groups and events, each show, and
// then money.
#include "analysis/odds/odds_report.h"

#include "analysis/lint/warnings.h"
#include "analysis/money/money.h"
#include "analysis/waiting/waiting.h"
#include "base/messages/odds.def"
#include "base/messages/report.def"

#include <string.h>

enum { MOST_BARS = 60 };

void add_chance_columns(Report *report, ReportTable *table) {
    report_column(table, "ways", SAY(report, MSG_WAYS), COLUMN_SPARE);
    report_column(table, "outcomes", NULL, COLUMN_CSV_ONLY);
    report_column(table, "probability", SAY(report, MSG_FRACTION), COLUMN_PLAIN);
    report_column(table, "decimal", SAY(report, MSG_CHANCE), COLUMN_PLAIN);
    report_column(table, NULL, SAY(report, MSG_ONE_IN), COLUMN_PLAIN);
}

void fill_chance_cells(Report *report, Chance chance, Cell *cells) {
    Ratio ratio = chance_ratio(chance);
    *cells++ = cell_exact(chance_ways(&report->arena, chance));
    *cells++ = cell_exact((Ratio){chance.outcomes, NULL});
    *cells++ = cell_fraction(ratio);
    *cells++ = cell_percent(ratio);
    *cells = cell_one_in(ratio);
}

static bool same_count(mpz_srcptr a, mpz_srcptr b) {
    return a != NULL && b != NULL && mpz_cmp(a, b) == 0;
}

void note_outcomes(Report *report, mpz_srcptr outcomes, mpz_srcptr stated) {
    if (outcomes != NULL && !same_count(outcomes, stated)) {
        report_sentence(report, SENTENCE_NOTE, MSG_ODDS_OUT_OF, outcomes_text(report, outcomes));
    }
}

static Cell paid_cell(Report *report, const Game *game, Value net) {
    mpq_ptr paid = arena_rational(&report->arena);
    value_get_number(net, paid);
    if (game->stake != NULL) {
        mpq_add(paid, paid, game->stake);
    }
    return cell_exact(ratio_of(paid));
}

// What each category's throws are paid, before the stake: one amount, or the least and the most.
// A category that cannot happen shows what it promises.
static const Cell *pay_cells(Report *report, const Odds *odds) {
    const Game *game = odds->game;
    Cell *cells = ARENA_ARRAY(&report->arena, Cell, game->categories.count);
    for (size_t i = 0; i < game->categories.count; i++) {
        const Node *pays = game->categories.items[i].pays;
        if (pays != NULL && pays->type == NODE_CONSTANT && value_is_number(pays->value)) {
            cells[i] = cell_exact(value_ratio(report, pays->value));
        }
    }
    const Distribution *joint = odds->net_by_category;
    for (size_t first = 0, last = 0; joint != NULL && first < joint->count; first = ++last) {
        int64_t category = joint->outcomes[first].values[0].integer;
        while (last + 1 < joint->count && joint->outcomes[last + 1].values[0].integer == category) {
            last++;
        }
        Cell least = paid_cell(report, game, joint->outcomes[first].values[1]);
        Cell most = paid_cell(report, game, joint->outcomes[last].values[1]);
        cells[category] = first == last
                              ? least
                              : cell_range(SAY(report, MSG_RANGE, report_phrase(report, least),
                                               report_phrase(report, most)));
    }
    return cells;
}

static void add_row(Report *report, ReportTable *table, const char *name, const char *gloss,
                    Chance chance, Cell pay) {
    Cell cells[CHANCE_COLUMNS + 4] = {cell_label(name, gloss), cell_text(gloss)};
    fill_chance_cells(report, chance, &cells[2]);
    cells[CHANCE_COLUMNS + 2] = pay;
    cells[CHANCE_COLUMNS + 3] = cell_bar(chance_ratio(chance));
    report_row(table, cells, COUNT_OF(cells));
}

static const char *category_name(Report *report, const Category *category) {
    return category->unnamed ? SAY(report, MSG_ODDS_NONE) : category->name;
}

static void add_chances(Report *report, const Odds *odds, const Cell *pays) {
    const Game *game = odds->game;
    ReportTable *table = report_table(report, "categories");
    report_column(table, "name", SAY(report, MSG_CATEGORY), COLUMN_PLAIN);
    report_column(table, "label", NULL, COLUMN_CSV_ONLY);
    add_chance_columns(report, table);
    report_column(table, "pays", SAY(report, MSG_PAYS), COLUMN_PLAIN);
    report_column(table, NULL, NULL, COLUMN_PLAIN);
    for (size_t i = 0; i < game->categories.count; i++) {
        const Category *category = &game->categories.items[i];
        if (odds_lists_category(odds, i)) {
            add_row(report, table, category_name(report, category), category->gloss,
                    odds->categories[i], pays[i]);
        }
    }
    for (size_t i = 0; i < game->groups.count; i++) {
        if (i == 0) {
            report_part(table, "groups", SAY(report, MSG_GROUP));
        }
        add_row(report, table, game->groups.items[i].name, NULL, odds->groups[i], NO_CELL);
    }
    for (size_t i = 0; i < game->events.count; i++) {
        if (i == 0) {
            report_part(table, "events", SAY(report, MSG_EVENT));
        }
        add_row(report, table, game->events.items[i].name, NULL, odds->events[i], NO_CELL);
    }
}

static void note_both_outcomes(Report *report, const Odds *odds, mpz_srcptr stated) {
    const Game *game = odds->game;
    mpz_srcptr categories = game->categories.count > 0 ? odds->categories[0].outcomes : NULL;
    mpz_srcptr events = game->events.count > 0 ? odds->events[0].outcomes : NULL;
    if (categories == NULL || events == NULL || same_count(categories, events)) {
        note_outcomes(report, categories != NULL ? categories : events, stated);
    } else {
        report_sentence(report, SENTENCE_NOTE, MSG_ODDS_OUT_OF_EACH,
                        outcomes_text(report, categories), outcomes_text(report, events));
    }
}

static const char *members_text(Report *report, const Game *game, const Group *group) {
    const char **names = ARENA_ARRAY(&report->arena, const char *, group->members.count);
    for (size_t i = 0; i < group->members.count; i++) {
        names[i] = game->categories.items[group->members.items[i]].name;
    }
    return report_list(report, names, group->members.count);
}

static void add_rule_sheet(Report *report, const Odds *odds, const Cell *pays) {
    const Game *game = odds->game;
    report_section(report, SAY(report, MSG_ODDS_RULES));
    report_sentence(report, SENTENCE_PLAIN, MSG_ODDS_FIRST_WINS);
    ReportTable *table = report_table(report, NULL);
    report_column(table, NULL, SAY(report, MSG_CATEGORY), COLUMN_PLAIN);
    report_column(table, NULL, SAY(report, MSG_EXAMPLE), COLUMN_PLAIN);
    report_column(table, NULL, SAY(report, MSG_CHANCE), COLUMN_PLAIN);
    report_column(table, NULL, SAY(report, MSG_PAYS), COLUMN_PLAIN);
    report_column(table, NULL, SAY(report, MSG_RULE), COLUMN_WRAPS);
    for (size_t i = 0; i < game->categories.count; i++) {
        const Category *category = &game->categories.items[i];
        if (odds_lists_category(odds, i)) {
            REPORT_ROW(table, cell_label(category_name(report, category), category->gloss),
                       example_cell(report, odds->examples[i]),
                       cell_percent(chance_ratio(odds->categories[i])), pays[i],
                       category->condition == NULL
                           ? cell_text(SAY(report, MSG_ODDS_ANY_OTHER))
                           : cell_code(span_text(&report->arena, category->condition_span)));
        }
    }
    for (size_t i = 0; i < game->groups.count; i++) {
        const Group *group = &game->groups.items[i];
        report_sentence(report, SENTENCE_NOTE, MSG_ODDS_MEMBERS, group->name,
                        members_text(report, game, group));
    }
    report_section(report, SAY(report, MSG_ODDS_HEADING));
}

static void add_chart(Report *report, const Odds *odds) {
    const Game *game = odds->game;
    bool of_events = game->categories.count == 0;
    size_t count = of_events ? game->events.count : game->categories.count;
    if (count < 2 || count > MOST_BARS) {
        return;
    }
    const char *title = SAY(report, of_events ? MSG_ODDS_EVENT_CHART : MSG_ODDS_CATEGORY_CHART);
    ChartSeries *series =
        chart_series(report_chart(report, CHART_CHANCES, title, NULL), NULL, FIGURE_EXACT);
    for (size_t i = 0; i < count; i++) {
        if (of_events) {
            chart_chance(series, game->events.items[i].name, chance_ratio(odds->events[i]));
        } else if (odds_lists_category(odds, i)) {
            chart_chance(series, category_name(report, &game->categories.items[i]),
                         chance_ratio(odds->categories[i]));
        }
    }
}

static bool goes_without_saying(const char *show, const char *title) {
    static const char keyword[] = "show ";
    title += strncmp(title, keyword, strlen(keyword)) == 0 ? strlen(keyword) : 0;
    return strcmp(show, title) == 0 || strcmp(show, "throw") == 0;
}

static bool add_sections(Run *run, Report *report, const Odds *odds) {
    const Game *game = odds->game;
    report_title(report, game->title);
    const char *thrown = odds_throw_text(report, game);
    mpz_srcptr stated = throw_outcomes(&report->arena, game);
    bool is_lone_show = game->shows.count == 1 && game->categories.count + game->events.count == 0;
    if (thrown == NULL && is_lone_show && odds->shows[0].outcomes != NULL) {
        stated = odds->shows[0].outcomes;
        if (mpz_cmp_ui(stated, 1) > 0) {
            thrown = SAY(report, MSG_ODDS_BARE_THROWS, outcomes_text(report, stated));
        }
    }
    if (thrown != NULL) {
        report_sentence(report, SENTENCE_PLAIN, thrown);
    }
    if (game->given != NULL) {
        report_sentence(report, SENTENCE_PLAIN, MSG_ODDS_GIVEN);
    }
    const Cell *pays = pay_cells(report, odds);
    if (odds->examples != NULL) {
        add_rule_sheet(report, odds, pays);
    }
    add_chances(report, odds, pays);
    note_both_outcomes(report, odds, stated);
    if (report_wants_pictures(report)) {
        add_chart(report, odds);
    }
    for (size_t i = 0; i < game->shows.count; i++) {
        const char *name = game->shows.items[i].name;
        if (!is_lone_show || !goes_without_saying(name, game->title)) {
            report_section(report, name);
        }
        if (!show_section(run, report, name, &odds->shows[i], stated)) {
            return false;
        }
    }
    return true;
}

static void add_named_chance(Json *list, const char *name, Chance chance) {
    Json *entry = json_object(list, NULL);
    json_text(entry, "name", name);
    json_chance(entry, chance);
}

static bool add_show(Run *run, Json *list, const char *name, const Spread *spread) {
    Json *show = json_object(list, NULL);
    json_text(show, "name", name);
    json_exact(show, "mean", ratio_of(spread->mean));
    json_exact(show, "variance", ratio_of(spread->variance));
    Json *values = json_list(show, "values");
    Buffer text = {0};
    (void)buffer_reserve(&text, 0);
    for (size_t i = 0; i < spread->distribution->count && run_spend(run, 200 + 20 * text.length);
         i++) {
        text.text[text.length = 0] = '\0';
        value_write(&text, spread->distribution->outcomes[i].values[0]);
        Json *entry = json_object(values, NULL);
        json_text(entry, "value", text.text);
        json_chance(entry, spread_chance(spread, i));
    }
    buffer_free(&text);
    return !run->stopped;
}

const Money *odds_document(Run *run, const Odds *odds, const Request *request, Report *report,
                           Json *object) {
    const Game *game = odds->game;
    json_text(object, "game", game->title);
    Json *list = json_list(object, "categories");
    for (size_t i = 0; i < game->categories.count; i++) {
        if (odds_lists_category(odds, i)) {
            add_named_chance(list, game->categories.items[i].name, odds->categories[i]);
        }
    }
    list = json_list(object, "groups");
    for (size_t i = 0; i < game->groups.count; i++) {
        add_named_chance(list, game->groups.items[i].name, odds->groups[i]);
    }
    list = json_list(object, "events");
    for (size_t i = 0; i < game->events.count; i++) {
        add_named_chance(list, game->events.items[i].name, odds->events[i]);
    }
    list = json_list(object, "shows");
    for (size_t i = 0; i < game->shows.count; i++) {
        if (!add_show(run, list, game->shows.items[i].name, &odds->shows[i])) {
            return NULL;
        }
    }
    const Money *money = money_count(run, odds, request, report);
    if (money != NULL) {
        money_document(money, object);
    }
    return money;
}

bool analyse_odds(Run *run, const Game *game, const Request *request, Report *report) {
    unsigned parts = ODDS_ALL | (report_wants_pictures(report) ? ODDS_EXAMPLES : 0);
    const Odds *odds = odds_count(run, &report->arena, game, parts);
    const Money *money =
        odds == NULL ? NULL : odds_document(run, odds, request, report, report->json);
    if (money == NULL || (report_wants_blocks(report) && !add_sections(run, report, odds)) ||
        (report_wants_blocks(report) && !waiting_section(run, odds, money->rounds, report)) ||
        !money_sections(run, money, report)) {
        return false;
    }
    warn_of_surprises(run, game, witnessed_by(&report->arena, odds));
    return true;
}
