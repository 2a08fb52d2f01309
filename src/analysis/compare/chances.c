// The categories, groups and events of several games side by side, matched by label.
#include "analysis/compare/compare.h"
#include "analysis/rule_text.h"
#include "base/messages/odds.def"

#include <string.h>

enum { MOST_BARS = 60, STEPS_PER_CELL = 300 };

typedef enum { PART_CATEGORIES, PART_GROUPS, PART_EVENTS } Part;

// A category, group or event of one game.
typedef struct {
    const char *name, *gloss;
    Chance chance;
} Entry;

typedef ARRAY_OF(Entry) Entries;

// The rows of a grid while they are being merged.
typedef struct Link Link;
struct Link {
    GridRow *row;
    Link *previous, *next;
};

static Entries entries_of(Arena *arena, const Odds *odds, Part part) {
    const Game *game = odds->game;
    Entries entries = {0};
    for (size_t i = 0; part == PART_CATEGORIES && i < game->categories.count; i++) {
        const Category *category = &game->categories.items[i];
        if (odds_lists_category(odds, i)) {
            ARRAY_PUSH(arena, &entries,
                       (Entry){category->name, category->gloss, odds->categories[i]});
        }
    }
    for (size_t i = 0; part == PART_GROUPS && i < game->groups.count; i++) {
        ARRAY_PUSH(arena, &entries, (Entry){game->groups.items[i].name, NULL, odds->groups[i]});
    }
    for (size_t i = 0; part == PART_EVENTS && i < game->events.count; i++) {
        ARRAY_PUSH(arena, &entries, (Entry){game->events.items[i].name, NULL, odds->events[i]});
    }
    return entries;
}

// A label that earlier games lack goes just ahead of the next one that they have. A gloss stays
// only while the games agree on it.
static bool merge_entries(const Comparison *comparison, size_t game, Entries entries, Link *end,
                          Map *links) {
    Report *report = comparison->report;
    Arena *arena = &report->arena;
    Link *next = end;
    for (size_t i = entries.count; i-- > 0;) {
        Entry entry = entries.items[i];
        Link *link = map_get(links, entry.name);
        if (link == NULL) {
            link = ARENA_NEW(arena, Link);
            *link = (Link){grid_row(comparison, entry.name), next->previous, next};
            link->row->gloss = entry.gloss;
            link->row->ways = comparison->count == 2 ? ARENA_ARRAY(arena, Cell, 2) : NULL;
            next->previous->next = link;
            next->previous = link;
            map_put(links, arena, entry.name, link);
        }
        GridRow *row = link->row;
        if (row->gloss != NULL && (entry.gloss == NULL || strcmp(row->gloss, entry.gloss) != 0)) {
            row->gloss = NULL;
        }
        row->cells[game] = cell_percent(chance_ratio(entry.chance));
        if (row->ways != NULL) {
            row->ways[game] = ways_cell(report, entry.chance);
        }
        next = link;
        if (!run_spend(comparison->run, comparison->count * STEPS_PER_CELL)) {
            return false;
        }
    }
    return true;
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

static bool compare_part(const Comparison *comparison, Part part) {
    static const struct {
        const char *key;
        Message section, heading, chart;
    } parts[] = {{"categories", MSG_CATEGORIES, MSG_CATEGORY, MSG_ODDS_CATEGORY_CHART},
                 {"groups", MSG_GROUPS, MSG_GROUP, MSG_GROUPS},
                 {"events", MSG_EVENTS, MSG_EVENT, MSG_ODDS_EVENT_CHART}};
    Report *report = comparison->report;
    Link end = {NULL, &end, &end};
    Map links = {0};
    for (size_t game = 0; game < comparison->count; game++) {
        Entries entries = entries_of(&report->arena, comparison->games[game].odds, part);
        if (!merge_entries(comparison, game, entries, &end, &links)) {
            return false;
        }
    }
    Grid grid = {parts[part].key, NULL, SAY(report, parts[part].heading), {0}};
    for (const Link *link = end.next; link != &end; link = link->next) {
        ARRAY_PUSH(&report->arena, &grid.rows, link->row);
    }
    if (grid.rows.count > 0) {
        report_section(report, SAY(report, parts[part].section));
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
