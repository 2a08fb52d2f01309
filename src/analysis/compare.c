// `gamecalc compare`: several games side by side, with their rows matched by label.
#include "analysis/compare.h"

#include "analysis/warnings.h"
#include "analysis/wording.h"

#include <string.h>

enum { MOST_NAMED_IN_TITLE = 3, MOST_BARS = 60, STEPS_PER_CELL = 300 };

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

// The length of "TITLE " where every game is titled "TITLE (...)", as by --vary; or 0.
static size_t shared_title(const Comparison *comparison) {
    const char *first = comparison->games[0].game->title;
    for (size_t length = strlen(first); length-- > 1;) {
        bool shared = first[length] == '(' && first[length - 1] == ' ';
        for (size_t game = 0; shared && game < comparison->count; game++) {
            const char *title = comparison->games[game].game->title;
            shared = strncmp(title, first, length + 1) == 0 && title[strlen(title) - 1] == ')' &&
                     strchr(title + length, '=') != NULL;
        }
        if (shared) {
            return length;
        }
    }
    return 0;
}

// Games with one title are told apart by their files, or failing that by their numbers.
static void name_games(const Comparison *comparison) {
    Report *report = comparison->report;
    Arena *arena = &report->arena;
    size_t shared = shared_title(comparison);
    for (size_t game = 0; game < comparison->count; game++) {
        const char *title = comparison->games[game].game->title;
        comparison->games[game].name =
            shared == 0 ? title
                        : arena_slice(arena, title + shared + 1, strlen(title) - shared - 2);
    }
    for (int by_file = 1; by_file >= 0; by_file--) {
        Map namesakes = {0};
        Map firsts = {0};
        for (size_t game = 0; game < comparison->count; game++) {
            const char *name = comparison->games[game].name;
            map_put(map_get(&firsts, name) == NULL ? &firsts : &namesakes, arena, name, name);
        }
        for (size_t game = 0; game < comparison->count; game++) {
            Compared *compared = &comparison->games[game];
            const Game *rules = compared->game;
            if (map_get(&namesakes, compared->name) != NULL) {
                compared->name = by_file ? rules->sources.items[rules->sources.count - 1]->name
                                         : arena_format(arena, "%s #%zu", rules->title, game + 1);
            }
        }
    }
}

static void tell_title(const Comparison *comparison) {
    Report *report = comparison->report;
    Texts names = {0};
    for (size_t game = 0; game < comparison->count; game++) {
        ARRAY_PUSH(&report->arena, &names, comparison->games[game].name);
    }
    size_t shared = shared_title(comparison);
    const char *count = count_text(&report->arena, (int64_t)comparison->count);
    if (shared > 0) {
        report_title(
            report, SAY(report, MSG_COMPARE_TITLE_VARIED, count,
                        arena_slice(&report->arena, comparison->games[0].game->title, shared - 1)));
    } else if (comparison->count <= MOST_NAMED_IN_TITLE) {
        report_title(report,
                     SAY(report, MSG_COMPARE_TITLE, report_list(report, names.items, names.count)));
    } else {
        report_title(report, SAY(report, MSG_COMPARE_TITLE_MANY, count));
    }
}

// One sentence if all throw the same, and else a line for each.
static void tell_throws(const Comparison *comparison) {
    Report *report = comparison->report;
    const char **throws = ARENA_ARRAY(&report->arena, const char *, comparison->count);
    bool same = true;
    for (size_t game = 0; game < comparison->count; game++) {
        const char *text = odds_throw_text(report, comparison->games[game].game);
        throws[game] = text == NULL ? "" : text;
        same &= strcmp(throws[game], throws[0]) == 0;
    }
    if (same && *throws[0] != '\0') {
        report_sentence(report, SENTENCE_PLAIN, throws[0]);
    } else if (!same) {
        ReportTable *table = report_facts(report, NULL);
        for (size_t game = 0; game < comparison->count; game++) {
            if (*throws[game] != '\0') {
                report_fact(table, "", comparison->games[game].name, cell_text(throws[game]));
            }
        }
    }
    if (comparison->count > 1) {
        report_sentence(report, SENTENCE_NOTE,
                        SAY(report, MSG_COMPARE_MARKS, comparison->games[0].name));
    }
}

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
                chart_bar(series, row->name, ratio_to_double(row->cells[game].ratio));
            }
        }
    }
}

static bool compare_chances(const Comparison *comparison, Part part) {
    static const struct {
        const char *key;
        Message section, heading;
    } parts[] = {{"categories", MSG_CATEGORIES, MSG_CATEGORY},
                 {"groups", MSG_GROUPS, MSG_GROUP},
                 {"events", MSG_EVENTS, MSG_EVENT}};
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
        const char *title = SAY(report, parts[part].section);
        report_section(report, title);
        grid_report(comparison, &grid);
        if (report_wants_pictures(report) && grid.rows.count <= MOST_BARS && part != PART_GROUPS) {
            draw_chances(comparison, &grid, title);
        }
    }
    return true;
}

typedef enum {
    FIGURE_STAKE,
    FIGURE_ROUNDS,
    FIGURE_MEAN,
    FIGURE_SD,
    FIGURE_RETURN,
    FIGURE_AHEAD,
    FIGURE_EVEN,
    FIGURE_BEHIND,
    MONEY_FIGURES
} MoneyFigure;

// Of one round, or of the total of each game's rounds.
static void compare_winnings(const Comparison *comparison, bool of_rounds) {
    static const struct {
        const char *key;
        Message name;
    } figures[MONEY_FIGURES] = {
        {"stake", MSG_MONEY_STAKE},     {"rounds", MSG_COMPARE_ROUNDS},
        {"mean", MSG_COMPARE_MEAN_NET}, {"sd", MSG_SD},
        {"return", MSG_MONEY_RETURN},   {"ahead", MSG_MONEY_AHEAD},
        {"even", MSG_MONEY_EVEN},       {"behind", MSG_MONEY_BEHIND},
    };
    Report *report = comparison->report;
    Grid grid = {of_rounds ? "rounds" : "net", NULL, "", {0}};
    Cell *cells[MONEY_FIGURES];
    for (size_t i = 0; i < MONEY_FIGURES; i++) {
        cells[i] = grid_add(comparison, &grid, figures[i].key, SAY(report, figures[i].name))->cells;
    }
    bool any = false;
    for (size_t game = 0; game < comparison->count; game++) {
        const Money *money = comparison->games[game].money;
        const Winnings *winnings = of_rounds ? money->sum : money->net;
        if (winnings == NULL) {
            continue;
        }
        any = true;
        if (of_rounds) {
            cells[FIGURE_ROUNDS][game] = cell_exact(report_ratio(report, money->rounds, 1));
        } else {
            cells[FIGURE_STAKE][game] = cell_exact(report_keep(report, money->odds->game->stake));
            cells[FIGURE_RETURN][game] = share_cell(money->return_to_player);
        }
        cells[FIGURE_MEAN][game] = cell_signed(cell_decimal(winnings->mean));
        cells[FIGURE_SD][game] = cell_decimal(ratio_root(&report->arena, winnings->variance));
        cells[FIGURE_AHEAD][game] = cell_figure(CELL_PERCENT, winnings->ahead);
        cells[FIGURE_EVEN][game] = cell_figure(CELL_PERCENT, winnings->even);
        cells[FIGURE_BEHIND][game] = cell_figure(CELL_PERCENT, winnings->behind);
    }
    if (any) {
        report_section(report,
                       SAY(report, of_rounds ? MSG_COMPARE_MANY_ROUNDS : MSG_MONEY_HEADING));
        grid_report(comparison, &grid);
    }
}

static void document_moves(const Comparison *comparison) {
    Report *report = comparison->report;
    const Game *first = comparison->games[0].game;
    Json *list = json_list(report->json, "moves");
    Json *counted = json_list(report->json, "moves_counted");
    for (size_t game = 1; game < comparison->count; game++) {
        const Compared *compared = &comparison->games[game];
        if (compared->moves.status == MOVES_COUNTED) {
            json_unsigned(counted, NULL, game);
        } else if (compared->moves.status == MOVES_TOO_LARGE) {
            run_warning(comparison->run, NOWHERE,
                        "the moves from %s to %s are too many to count, and are left out",
                        first->title, compared->game->title);
        }
        for (size_t i = 0; i < compared->moves.moves.count; i++) {
            const Move *move = &compared->moves.moves.items[i];
            Json *entry = json_object(list, NULL);
            json_unsigned(entry, "game", game);
            json_text(entry, "from", first->categories.items[move->from].name);
            json_text(entry, "to", compared->game->categories.items[move->to].name);
            json_chance(entry, move->chance);
            json_text(entry, "example",
                      move->example == NULL ? NULL : example_text(&report->arena, move->example));
        }
    }
}

static bool count_games(const Comparison *comparison, const Request *request) {
    Run *run = comparison->run;
    Report *report = comparison->report;
    Json *documents = json_list(report->json, "games");
    for (size_t game = 0; game < comparison->count; game++) {
        Compared *compared = &comparison->games[game];
        compared->odds = odds_count(run, &report->arena, compared->game, ODDS_ALL);
        compared->money =
            compared->odds == NULL
                ? NULL
                : odds_document(run, compared->odds, request, report, json_object(documents, NULL));
        if (compared->money == NULL ||
            (game > 0 && !count_moves(run, &report->arena, comparison->games[0].game,
                                      compared->game, &compared->moves))) {
            return false;
        }
    }
    return true;
}

void compare_introduce(const Comparison *comparison) {
    name_games(comparison);
    tell_title(comparison);
}

static bool describe(const Comparison *comparison) {
    compare_introduce(comparison);
    tell_throws(comparison);
    if (!compare_chances(comparison, PART_CATEGORIES) ||
        !compare_chances(comparison, PART_GROUPS) || !compare_chances(comparison, PART_EVENTS) ||
        !compare_shows(comparison)) {
        return false;
    }
    compare_winnings(comparison, false);
    compare_winnings(comparison, true);
    return compare_rules(comparison);
}

bool analyse_compare(Run *run, const Game *const *games, size_t count, const Request *request,
                     Report *report) {
    Comparison comparison = {run, report, ARENA_ARRAY(&report->arena, Compared, count), count};
    for (size_t game = 0; game < count; game++) {
        comparison.games[game].game = games[game];
    }
    if (!count_games(&comparison, request) ||
        (report_wants_blocks(report) && !describe(&comparison))) {
        return false;
    }
    document_moves(&comparison);
    for (size_t game = 0; game < count; game++) {
        warn_of_surprises(run, games[game],
                          witnessed_by(&report->arena, comparison.games[game].odds));
    }
    return true;
}
