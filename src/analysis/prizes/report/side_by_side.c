// The report of `gamecalc compare --table`. Prizes are matched by label.
#include "analysis/compare/compare.h"
#include "analysis/prizes/report/present.h"
#include "base/messages/compare.def"
#include "base/messages/prizes.def"

#include <inttypes.h>

typedef struct {
    Comparison comparison;
    const SolvedTable *tables;
} Tables;

// A grid whose rows are found by name.
typedef struct {
    Grid grid;
    Map rows;
} NamedGrid;

typedef Cell PrizeCell(const TableSolution *solution, size_t prize);

static Cell *cells_named(const Tables *tables, NamedGrid *named, const char *name) {
    GridRow *row = map_get(&named->rows, name);
    if (row == NULL) {
        row = grid_add(&tables->comparison, &named->grid, NULL, name);
        map_put(&named->rows, &tables->comparison.report->arena, name, row);
    }
    return row->cells;
}

static void compare_lengths(const Tables *tables) {
    const Comparison *comparison = &tables->comparison;
    Report *report = comparison->report;
    Grid grid = {.key = "length", .heading = ""};
    Cell *players = grid_add(comparison, &grid, "players", SAY(report, MSG_TABLE_PLAYERS))->cells;
    Cell *figures[LENGTH_FIGURES];
    for (size_t i = 0; i < LENGTH_FIGURES; i++) {
        figures[i] = grid_add(comparison, &grid, table_length_csv_key(&report->arena, i),
                              table_length_name(report, i))
                         ->cells;
    }
    Cell *laps = grid_add(comparison, &grid, "laps", SAY(report, MSG_TABLE_MEAN_LAPS))->cells;
    Cell *minutes =
        grid_add(comparison, &grid, "minutes", SAY(report, MSG_TABLE_MEAN_MINUTES))->cells;
    Cell *swept = grid_add(comparison, &grid, "swept", SAY(report, MSG_TABLE_SWEPT))->cells;
    Cell *cut = grid_add(comparison, &grid, "cut_short", SAY(report, MSG_TABLE_CUT_SHORT))->cells;
    report_section(report, SAY(report, MSG_TABLE_LENGTH_IN_THROWS));
    for (size_t game = 0; game < comparison->count; game++) {
        const SolvedTable *table = &tables->tables[game];
        const TableSolution *solution = table->solution;
        players[game] = cell_exact(report_ratio(report, solution->model->players, 1));
        for (size_t i = 0; i < LENGTH_FIGURES; i++) {
            figures[i][game] = table_length_cell(table, UNIT_THROWS, i);
        }
        laps[game] = table_length_cell(table, UNIT_LAPS, 0);
        minutes[game] = table_length_cell(table, UNIT_MINUTES, 0);
        if (!figure_is_exactly(solution->swept, 0)) {
            swept[game] = table_cell(CELL_PERCENT, solution->swept);
        }
        if (solution->model->most_throws > 0) {
            cut[game] = table_cell(CELL_PERCENT, solution->cut_short);
        }
    }
    grid_report(comparison, &grid);
    Chart *chart = report_chart(report, CHART_DISTRIBUTION, SAY(report, MSG_TABLE_CHART),
                                SAY(report, MSG_TABLE_THROWS));
    for (size_t game = 0; game < comparison->count; game++) {
        table_draw_length(tables->tables[game].solution, chart, comparison->games[game].name);
    }
}

static Cell stock_cell(const TableSolution *solution, size_t prize) {
    return cell_count(solution->model->prizes[prize].stock);
}

static Cell runs_out_at_cell(const TableSolution *solution, size_t prize) {
    return table_cell(CELL_DECIMAL, solution->prizes[prize].runs_out_at);
}

static Cell waited_for_cell(const TableSolution *solution, size_t prize) {
    return table_cell(CELL_PERCENT, solution->prizes[prize].waited_for);
}

static Cell left_over_cell(const TableSolution *solution, size_t prize) {
    return table_cell(CELL_DECIMAL, solution->prizes[prize].left_over);
}

static void compare_prizes(const Tables *tables, const char *key, Message heading,
                           PrizeCell *cell_of) {
    const Comparison *comparison = &tables->comparison;
    Report *report = comparison->report;
    NamedGrid named = {.grid = {.key = key, .heading = SAY(report, MSG_TABLE_PRIZE)}};
    for (size_t game = 0; game < comparison->count; game++) {
        const TableSolution *solution = tables->tables[game].solution;
        for (size_t i = 0; i < solution->model->prize_count; i++) {
            Cell cell = cell_of(solution, i);
            cells_named(tables, &named, solution->model->prizes[i].name)[game] =
                cell.type == CELL_COUNT ? cell_exact(report_ratio(report, cell.count, 1)) : cell;
        }
    }
    report_section(report, SAY(report, heading));
    grid_report(comparison, &named.grid);
}

static void add_seat(const Tables *tables, NamedGrid *named, size_t game, bool is_first) {
    Report *report = tables->comparison.report;
    const TableSolution *solution = tables->tables[game].solution;
    const TableModel *model = solution->model;
    int64_t seat = is_first ? 0 : model->players - 1;
    if (table_has_worth(model)) {
        cells_named(tables, named, SAY(report, MSG_TABLE_WORTH))[game] =
            table_cell(CELL_DECIMAL, solution->seats[seat].worth);
    }
    cells_named(tables, named, SAY(report, MSG_TABLE_NOTHING))[game] =
        table_cell(CELL_PERCENT, solution->seats[seat].nothing);
    for (size_t i = 0; i < model->prize_count; i++) {
        cells_named(tables, named, model->prizes[i].name)[game] =
            table_share_cell(solution, i, seat);
    }
}

static void compare_seat(const Tables *tables, bool is_first) {
    Report *report = tables->comparison.report;
    NamedGrid named = {.grid = {.key = is_first ? "first_seat" : "last_seat", .heading = ""}};
    for (size_t game = 0; game < tables->comparison.count; game++) {
        add_seat(tables, &named, game, is_first);
    }
    report_section(report, SAY(report, is_first ? MSG_TABLE_FIRST_SEAT : MSG_TABLE_LAST_SEAT));
    grid_report(&tables->comparison, &named.grid);
}

void table_describe_several(Run *run, const SolvedTable *solved, size_t count) {
    Report *report = solved->report;
    Tables tables = {{run, report, ARENA_ARRAY(&report->arena, Compared, count), count, NULL},
                     solved};
    bool leaves = false;
    int64_t fewest_games = 0;
    for (size_t game = 0; game < count; game++) {
        int64_t games = solved[game].solution->games;
        tables.comparison.games[game].game = solved[game].game;
        leaves |= table_leaves_prizes(solved[game].solution);
        fewest_games =
            games > 0 && (fewest_games == 0 || games < fewest_games) ? games : fewest_games;
    }
    compare_introduce(&tables.comparison);
    compare_lengths(&tables);
    compare_prizes(&tables, "stock", MSG_TABLE_STOCK, stock_cell);
    compare_prizes(&tables, "runs_out_at", MSG_TABLE_RUNS_OUT_AT_HEADING, runs_out_at_cell);
    compare_prizes(&tables, "waited_for", MSG_TABLE_WAITED_FOR_HEADING, waited_for_cell);
    if (leaves) {
        compare_prizes(&tables, "left_over", MSG_TABLE_LEFT_OVER_HEADING, left_over_cell);
    }
    compare_seat(&tables, true);
    compare_seat(&tables, false);
    report_sentence(report, SENTENCE_NOTE, MSG_COMPARE_MARKS, tables.comparison.games[0].name);
    if (fewest_games > 0) {
        report_sentence(report, SENTENCE_NOTE, MSG_TABLE_PLAYED_EACH,
                        count_text(&report->arena, fewest_games),
                        arena_format(&report->arena, "%" PRIu64, solved->seed));
    }
}
