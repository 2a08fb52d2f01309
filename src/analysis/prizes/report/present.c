#include "analysis/prizes/report/present.h"

#include "base/messages/prizes.def"

enum { MEAN, DEVIATION, FIRST_QUANTILE };

Figure table_length_in(const SolvedTable *table, LengthUnit unit, Figure throws) {
    Arena *arena = &table->report->arena;
    if (unit == UNIT_LAPS) {
        return figure_over(arena, throws, figure_of_whole(arena, table->solution->model->players));
    }
    if (unit == UNIT_MINUTES) {
        Figure pace = table->minutes_per_throw;
        return figure_is_known(pace) ? figure_times(arena, throws, pace) : NO_FIGURE;
    }
    return throws;
}

Figure table_length_figure(const TableSolution *solution, size_t index) {
    if (index >= FIRST_QUANTILE) {
        return solution->quantiles[index - FIRST_QUANTILE];
    }
    return index == MEAN ? solution->mean : solution->sd;
}

const char *table_length_key(size_t index) {
    static const char *const keys[LENGTH_FIGURES] = {"mean", "sd",   "0.05", "0.5",
                                                     "0.9",  "0.95", "0.99"};
    return keys[index];
}

const char *table_length_csv_key(Arena *arena, size_t index) {
    const char *prefix = index < FIRST_QUANTILE ? "" : "quantile_";
    return arena_format(arena, "%s%s", prefix, table_length_key(index));
}

const char *table_length_name(Report *report, size_t index) {
    if (index < FIRST_QUANTILE) {
        return SAY(report, index == MEAN ? MSG_MEAN : MSG_SD);
    }
    int percent = quantile_percent(index - FIRST_QUANTILE);
    return SAY(report, MSG_TABLE_END_BY, count_text(&report->arena, percent));
}

const char *table_phrase(const SolvedTable *table, CellType type, Figure figure) {
    return report_phrase(table->report, cell_figure(type, figure));
}

const char *table_count_phrase(const SolvedTable *table, int64_t count) {
    return count_text(&table->report->arena, count);
}

Cell table_cell(CellType type, Figure figure) {
    return figure_is_known(figure) ? cell_figure(type, figure) : NO_CELL;
}

Cell table_length_cell(const SolvedTable *table, LengthUnit unit, size_t index) {
    Figure figure = table_length_in(table, unit, table_length_figure(table->solution, index));
    bool whole = unit == UNIT_THROWS && index >= FIRST_QUANTILE && figure.method == FIGURE_EXACT;
    return whole ? cell_exact(figure.exact) : table_cell(CELL_DECIMAL, figure);
}

Cell table_share_cell(const TableSolution *solution, size_t prize, int64_t seat) {
    bool contested = prize_is_contested(&solution->model->prizes[prize]);
    return table_cell(contested ? CELL_PERCENT : CELL_DECIMAL,
                      solution->prizes[prize].shares[seat]);
}

bool table_leaves_prizes(const TableSolution *solution) {
    for (size_t i = 0; i < solution->model->prize_count; i++) {
        if (!figure_is_exactly(solution->prizes[i].runs_out, 1)) {
            return true;
        }
    }
    return false;
}

bool table_has_worth(const TableModel *model) {
    for (size_t i = 0; i < model->prize_count; i++) {
        if (model->prizes[i].worth != NULL) {
            return true;
        }
    }
    return false;
}

void table_draw_length(const TableSolution *solution, Chart *chart, const char *name) {
    const LengthChart *lengths = &solution->chart;
    ChartSeries *series = chart_series(chart, name, lengths->method);
    for (size_t i = 0; i < lengths->count; i++) {
        if (lengths->chances[i] > 0) {
            chart_point(series, (double)(i + 1) * (double)lengths->width, lengths->chances[i]);
        }
    }
}
