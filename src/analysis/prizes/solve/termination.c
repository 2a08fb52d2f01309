// Stocks only fall, so play that never stopped would in the end leave every prize gone that can be
// won. Play is therefore sure to stop if `stop` can hold then, or if it cannot get that far.
#include "analysis/prizes/solve/solve.h"
#include "analysis/prizes/solve/stock_chain.h"
#include "base/messages/prizes.def"

static bool stops_on_the_way(Run *run, const TableModel *model) {
    Arena arena = {0};
    TableSolver solver = {run, .budgets[FIGURE_NUMERIC] = LIMIT_TERMINATION_STEPS};
    const StockChain *chain = stock_chain_new(&solver, FIGURE_NUMERIC, &arena, model, model->read);
    bool stops = chain != NULL && !chain->reached[chain->state_count - 1];
    arena_free(&arena);
    return stops;
}

static void report_endless(Run *run, const Game *game, const TableModel *model) {
    bool blamed = false;
    for (size_t i = 0; i < model->prize_count; i++) {
        if (model->never_gone[i]) {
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

bool table_check_termination(Run *run, const Game *game, const TableModel *model) {
    bool stops = model->most_throws > 0 || model->stops_when_empty || stops_on_the_way(run, model);
    if (!stops && !run->stopped) {
        report_endless(run, game, model);
    }
    for (size_t i = 0; stops && i < model->prize_count; i++) {
        const Prize *prize = &model->prizes[i];
        if (model->earners[i].count == 0 && prize->stock > 0 && mpz_sgn(model->sweeping) == 0) {
            run_warning(run, prize->span, MSG_TABLE_NEVER_EARNED, prize->name);
        }
    }
    return stops;
}
