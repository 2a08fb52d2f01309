#include "analysis/prizes/solve/playable.h"

#include "analysis/prizes/solve/chain.h"
#include "base/messages/prizes.def"

static const double SEARCH_BUDGET = 5e8;

static Diagnostic *report_missing(Run *run, const Game *game, Message message) {
    Diagnostic *error = run_error(run, NOWHERE, message);
    error->file = arena_text(&run->arena, game->sources.items[game->sources.count - 1]->name);
    return error;
}

// Estimates are floating point, which has no room for the squares of larger or smaller numbers.
static bool worth_is_in_range(Run *run, const Prize *prize) {
    if (prize->worth == NULL || mpq_sgn(prize->worth) == 0 ||
        fabs(log10(fabs(ratio_to_double(ratio_of(prize->worth))))) <= LIMIT_WORTH_POWER) {
        return true;
    }
    run_limit(run, prize->span, MSG_TABLE_WORTH_PAST_LIMIT, LIMIT_WORTH_POWER);
    return false;
}

static bool has_room(Run *run, const Game *game) {
    const TableRules *rules = &game->table;
    double figures = (double)rules->players * (double)rules->prizes.count;
    for (size_t i = 0; i < rules->prizes.count; i++) {
        if (!worth_is_in_range(run, &rules->prizes.items[i])) {
            return false;
        }
        figures += prize_is_contested(&rules->prizes.items[i]) ? (double)game->categories.count : 0;
    }
    if (figures > LIMIT_TABLE_FIGURES) {
        run_limit(run, NOWHERE, MSG_TABLE_TOO_MANY_FIGURES,
                  count_text(&run->arena, (int64_t)fmin(figures, 1e18)),
                  count_text(&run->arena, LIMIT_TABLE_FIGURES));
        return false;
    }
    if (rules->laps > LIMIT_TABLE_THROWS / rules->players ||
        rules->overtime > LIMIT_TABLE_THROWS / rules->players) {
        run_limit(run, NOWHERE, MSG_TABLE_TOO_MANY_LAPS,
                  rules->laps > rules->overtime ? "laps" : "overtime",
                  count_text(&run->arena, LIMIT_TABLE_THROWS));
        return false;
    }
    return true;
}

bool table_is_set(Run *run, const Game *game) {
    if (game->table.prizes.count == 0) {
        const char *label = game->categories.count > 1 ? game->categories.items[0].name : NULL;
        run_hint(run, report_missing(run, game, MSG_TABLE_NO_PRIZES),
                 label == NULL ? MSG_TABLE_ADD_CATEGORY : MSG_TABLE_ADD_PRIZE, label);
    }
    if (game->table.players == 0) {
        run_hint(run, report_missing(run, game, MSG_TABLE_NO_PLAYERS), MSG_TABLE_ADD_PLAYERS);
    }
    return game->table.prizes.count > 0 && game->table.players > 0 && has_room(run, game);
}

// Sooner or later, play that has not stopped leaves every prize that `stop` reads gone.
static bool stops_in_the_end(Arena *arena, const TableModel *model) {
    bool *gone = ARENA_ARRAY(arena, bool, model->prize_count);
    for (size_t i = 0; i < model->read.count; i++) {
        gone[model->read.items[i]] = true;
    }
    Map tried = {0};
    for (size_t i = 0; i < model->kinds.count; i++) {
        const Stop *stop = model->kinds.items[i].stop;
        if (map_get_pointer(&tried, stop) == NULL && stop_holds(stop, gone)) {
            return true;
        }
        map_put_pointer(&tried, arena, stop, stop);
    }
    return false;
}

// Otherwise it must be sure to stop on the way there.
static bool stops_on_the_way(Run *run, Arena *arena, const TableModel *model) {
    Solver solver = {.run = run, .numeric_budget = SEARCH_BUDGET};
    const StockChain *chain = stock_chain_new(&solver, &solver.numeric_budget, arena, model,
                                              model->read, LIMIT_CHAIN_STATES);
    return chain != NULL && !chain->reached[chain->state_count - 1];
}

static void report_endless(Run *run, const Game *game, const TableModel *model,
                           const bool *blocks) {
    bool blamed = false;
    for (size_t i = 0; i < model->prize_count; i++) {
        if (blocks[i]) {
            const Prize *prize = &model->prizes[i];
            Diagnostic *error = run_error(run, prize->span, MSG_TABLE_WAITS_IN_VAIN, prize->name);
            run_hint(run, error, MSG_TABLE_MEND_PRIZE);
            run_hint(run, error, MSG_TABLE_END_OTHERWISE);
            blamed = true;
        }
    }
    if (!blamed) {
        Message why = model->read.count == 0 ? MSG_TABLE_STOP_NEVER_HOLDS : MSG_TABLE_STOP_MISSED;
        run_hint(run, run_error(run, game->table.stop_span, why), MSG_TABLE_ADD_OR_GONE);
    }
}

bool table_can_be_played(Run *run, const Game *game, const TableModel *model, const bool *blocks) {
    Arena arena = {0};
    bool stops = model->most_throws > 0 || stops_in_the_end(&arena, model) ||
                 stops_on_the_way(run, &arena, model);
    arena_free(&arena);
    if (!stops && !run->stopped) {
        report_endless(run, game, model, blocks);
    }
    for (size_t i = 0; stops && i < model->prize_count; i++) {
        const Prize *prize = &model->prizes[i];
        if (model->earners[i].count == 0 && prize->stock > 0 && mpz_sgn(model->sweeping) == 0) {
            run_warning(run, prize->span, MSG_TABLE_NEVER_EARNED, prize->name);
        }
    }
    return stops;
}
