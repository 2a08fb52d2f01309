#include "analysis/prizes/model/solution.h"

enum { MOST_CHART_POINTS = 2000 };

static Figure *unknown_figures(Arena *arena, size_t count) {
    Figure *figures = ARENA_ARRAY(arena, Figure, count);
    for (size_t i = 0; i < count; i++) {
        figures[i] = NO_FIGURE;
    }
    return figures;
}

TableSolution *table_solution_new(Arena *arena, const TableModel *model) {
    size_t seats = (size_t)model->players;
    TableSolution *solution = ARENA_NEW(arena, TableSolution);
    solution->model = model;
    solution->mean = solution->sd = solution->swept = solution->shared = solution->cut_short =
        NO_FIGURE;
    for (size_t i = 0; i < QUANTILE_COUNT; i++) {
        solution->quantiles[i] = NO_FIGURE;
    }
    solution->prizes = ARENA_ARRAY(arena, PrizeFigures, model->prize_count);
    for (size_t i = 0; i < model->prize_count; i++) {
        PrizeFigures *prize = &solution->prizes[i];
        prize->runs_out = prize->runs_out_at = prize->waited_for = prize->left_over = NO_FIGURE;
        prize->shares = unknown_figures(arena, seats);
        if (prize_is_contested(&model->prizes[i])) {
            prize->won_by = unknown_figures(arena, model->category_count);
        }
    }
    solution->seats = ARENA_ARRAY(arena, SeatFigures, seats);
    for (size_t i = 0; i < seats; i++) {
        solution->seats[i] = (SeatFigures){NO_FIGURE, NO_FIGURE};
    }
    return solution;
}

void table_chart_start(Arena *arena, TableSolution *solution, FigureMethod method) {
    int64_t longest = (int64_t)solution->quantiles[QUANTILE_99].value;
    longest += longest / 2;
    int64_t width = longest / MOST_CHART_POINTS + 1;
    if (solution->model->overtime >= 0 && !solution->model->overtime_in_throws && width > 1) {
        // Tables end with a lap, so steps that held different numbers of laps would look ragged.
        int64_t lap = solution->model->players;
        width = (width + lap - 1) / lap * lap;
    }
    size_t count = (size_t)(longest / width + 1);
    solution->chart = (LengthChart){method, 0, width, count, ARENA_ARRAY(arena, double, count)};
}

void table_chart_add(LengthChart *chart, int64_t length, double chance) {
    size_t step = (size_t)((length - 1) / chart->width);
    if (step < chart->count) {
        chart->chances[step] += chance;
    }
}
