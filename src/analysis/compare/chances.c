// The categories, groups and events of several games side by side, matched by label.
#include "analysis/compare/compare.h"
#include "analysis/rule_text.h"
#include "base/messages/odds.def"

#include <string.h>

enum { MOST_BARS = 60, STEPS_PER_CELL = 300 };

typedef enum { PART_CATEGORIES, PART_GROUPS, PART_EVENTS } ComparedPart;

// The rows of a grid while they are being merged, as a list from the last to the first.
typedef struct RowLink {
    GridRow *row;
    struct RowLink *previous;
} RowLink;

typedef struct {
    const Comparison *comparison;
    Map links;
    RowLink end;
    RowLink *next; // the row of the game's next label, since labels are merged from the last
} RowMerger;

// A label that earlier games lack goes just ahead of the next one that they have. A gloss stays
// only while the games agree on it.
static void merge(RowMerger *merger, size_t game, const char *name, const char *gloss,
                  Chance chance) {
    Report *report = merger->comparison->report;
    RowLink *link = map_get(&merger->links, name);
    if (link == NULL) {
        link = ARENA_NEW(&report->arena, RowLink);
        *link = (RowLink){grid_row(merger->comparison, name), merger->next->previous};
        link->row->gloss = gloss;
        merger->next->previous = link;
        map_put(&merger->links, &report->arena, name, link);
    }
    GridRow *row = link->row;
    if (row->gloss != NULL && (gloss == NULL || strcmp(row->gloss, gloss) != 0)) {
        row->gloss = NULL;
    }
    row->cells[game] = cell_percent(chance_ratio(chance));
    if (game < COUNT_OF(row->ways)) {
        row->ways[game] = ways_cell(report, chance);
    }
    merger->next = link;
}

static bool merge_game(RowMerger *merger, size_t game, ComparedPart part) {
    const Comparison *comparison = merger->comparison;
    const Odds *odds = comparison->games[game].odds;
    const Game *rules = odds->game;
    const size_t counts[] = {rules->categories.count, rules->groups.count, rules->events.count};
    merger->next = &merger->end;
    for (size_t i = counts[part];
         i-- > 0 && run_spend(comparison->run, comparison->count * STEPS_PER_CELL);) {
        if (part == PART_GROUPS) {
            merge(merger, game, rules->groups.items[i].name, NULL, odds->groups[i]);
        } else if (part == PART_EVENTS) {
            merge(merger, game, rules->events.items[i].name, NULL, odds->events[i]);
        } else if (odds_lists_category(odds, i)) {
            const Category *category = &rules->categories.items[i];
            merge(merger, game, category->name, category->gloss, odds->categories[i]);
        }
    }
    return !comparison->run->stopped;
}

static void draw_chances(const Comparison *comparison, const Grid *grid, const char *title) {
    Chart *chart = report_chart(comparison->report, CHART_CHANCES, title, NULL);
    for (size_t game = 0; game < comparison->count; game++) {
        ChartSeries *series = chart_series(chart, comparison->games[game].name, FIGURE_EXACT);
        for (size_t i = 0; i < grid->rows.count; i++) {
            const GridRow *row = grid->rows.items[i];
            if (row->cells[game].type != CELL_EMPTY) {
                chart_chance(series, row->name, row->cells[game].ratio);
            }
        }
    }
}

static bool compare_part(const Comparison *comparison, ComparedPart part) {
    static const struct {
        const char *key;
        Message section, heading, chart;
    } parts[] = {{"categories", MSG_CATEGORIES, MSG_CATEGORY, MSG_ODDS_CATEGORY_CHART},
                 {"groups", MSG_GROUPS, MSG_GROUP, MSG_GROUPS},
                 {"events", MSG_EVENTS, MSG_EVENT, MSG_ODDS_EVENT_CHART}};
    Report *report = comparison->report;
    RowMerger merger = {.comparison = comparison};
    for (size_t game = 0; game < comparison->count; game++) {
        if (!merge_game(&merger, game, part)) {
            return false;
        }
    }
    size_t count = merger.links.entries.count;
    Grid grid = {parts[part].key, NULL, SAY(report, parts[part].heading),
                 .rows = {ARENA_ARRAY(&report->arena, GridRow *, count), count, count}};
    for (const RowLink *link = merger.end.previous; link != NULL; link = link->previous) {
        grid.rows.items[--count] = link->row;
    }
    if (grid.rows.count > 0) {
        report_section(report, parts[part].section);
        grid_report(comparison, &grid);
        if (report_wants_pictures(report) && grid.rows.count <= MOST_BARS && grid.rows.count > 1) {
            draw_chances(comparison, &grid, SAY(report, parts[part].chart));
        }
    }
    return true;
}

bool compare_chances(const Comparison *comparison) {
    return compare_part(comparison, PART_CATEGORIES) && compare_part(comparison, PART_GROUPS) &&
           compare_part(comparison, PART_EVENTS);
}
