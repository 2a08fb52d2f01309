// The JSON of `gamecalc table`.
#include "analysis/prizes/report/present.h"

static void add_figure(Json *object, const char *key, Figure figure) {
    if (figure_is_known(figure)) {
        json_figure(object, key, figure);
    } else {
        json_null(object, key);
    }
}

// In throws, the quantiles are also given as plain numbers.
static void add_length(const SolvedTable *table, LengthUnit unit, Json *length) {
    Json *plain = NULL;
    Json *figures = length;
    for (size_t i = 0; i < LENGTH_FIGURES; i++) {
        if (i == LENGTH_FIGURES - QUANTILE_COUNT) {
            plain = unit == UNIT_THROWS ? json_object(length, "quantiles") : NULL;
            figures = json_object(length, "quantile_figures");
        }
        Figure figure = table_length_in(table, unit, table_length_figure(table->solution, i));
        add_figure(figures, table_length_key(i), figure);
        if (plain != NULL) {
            json_integer(plain, table_length_key(i), (int64_t)figure.value);
        }
    }
}

static void add_holders(const SolvedTable *table, const Figure *holders, Json *prize) {
    if (holders == NULL) {
        json_null(prize, "won_by");
        return;
    }
    Json *list = json_list(prize, "won_by");
    for (size_t i = 0; i < table->game->categories.count; i++) {
        if (figure_is_known(holders[i])) {
            Json *holder = json_object(list, NULL);
            json_text(holder, "name", table->game->categories.items[i].name);
            json_figure(holder, "chance", holders[i]);
        }
    }
}

static Json *add_prize(const TableSolution *solution, size_t index, Json *list) {
    const PrizeFigures *figures = &solution->prizes[index];
    Json *prize = json_object(list, NULL);
    json_text(prize, "name", solution->model->prizes[index].name);
    json_integer(prize, "stock", solution->model->prizes[index].stock);
    add_figure(prize, "runs_out", figures->runs_out);
    add_figure(prize, "runs_out_at", figures->runs_out_at);
    add_figure(prize, "waited_for", figures->waited_for);
    add_figure(prize, "left_over", figures->left_over);
    return prize;
}

static void add_seats(const TableSolution *solution, Json *seats) {
    const TableModel *model = solution->model;
    for (int64_t i = 0; i < model->players; i++) {
        Json *seat = json_object(seats, NULL);
        json_integer(seat, "seat", i + 1);
        add_figure(seat, "worth", solution->seats[i].worth);
        add_figure(seat, "nothing", solution->seats[i].nothing);
        Json *prizes = json_list(seat, "prizes");
        for (size_t j = 0; j < model->prize_count; j++) {
            Json *prize = json_object(prizes, NULL);
            json_text(prize, "name", model->prizes[j].name);
            add_figure(prize, "mean", solution->prizes[j].shares[i]);
        }
    }
}

static void add_suggestion(const SolvedTable *table, Json *object) {
    if (table->suggestion == NULL) {
        json_null(object, "suggestion");
        return;
    }
    Json *suggestion = json_object(object, "suggestion");
    json_double(suggestion, "target", table->target);
    add_figure(suggestion, "mean", table->suggestion->mean);
    Json *prizes = json_list(suggestion, "prizes");
    for (size_t i = 0; i < table->suggestion->model->prize_count; i++) {
        add_prize(table->suggestion, i, prizes);
    }
}

void table_document(const SolvedTable *table, Json *object) {
    const TableSolution *solution = table->solution;
    json_text(object, "game", table->game->title);
    json_integer(object, "players", solution->model->players);
    json_integer(object, "simulated_games", solution->games);
    json_unsigned(object, "seed", table->seed);
    add_length(table, UNIT_THROWS, json_object(object, "length"));
    add_length(table, UNIT_LAPS, json_object(object, "laps"));
    if (figure_is_known(table->minutes_per_throw)) {
        add_length(table, UNIT_MINUTES, json_object(object, "minutes"));
    } else {
        json_null(object, "minutes");
    }
    add_figure(object, "swept", solution->swept);
    add_figure(object, "cut_short", solution->cut_short);
    Json *prizes = json_list(object, "prizes");
    for (size_t i = 0; i < solution->model->prize_count; i++) {
        add_holders(table, solution->prizes[i].holders, add_prize(solution, i, prizes));
    }
    add_seats(solution, json_list(object, "seats"));
    add_suggestion(table, object);
}
