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

// The same where customs earn prizes. All that a throw does then depends only on which prizes are
// gone, so this searches those sets, for one in which no throw can end play or claim a copy. It
// takes any prize that can be claimed to be the next to go.
typedef struct {
    Run *run;
    Arena arena;
    const TableModel *model;
    Map seen;
    ARRAY_OF(bool *) waiting;
    double steps;
} GoneSearch;

static void reach(GoneSearch *search, const bool *gone) {
    size_t count = search->model->prize_count;
    char *key = ARENA_ARRAY(&search->arena, char, count + 1);
    for (size_t i = 0; i < count; i++) {
        key[i] = gone[i] ? '1' : '0';
    }
    search->steps += 500 + 50 * (double)count;
    if (map_get(&search->seen, key) == NULL) {
        map_put(&search->seen, &search->arena, key, key);
        ARRAY_PUSH(&search->arena, &search->waiting, arena_copy(&search->arena, gone, count));
    }
}

static bool moves_on(GoneSearch *search, const ThrowKind *kind, bool *gone) {
    bool ends = gone_holds(kind->stop, gone);
    for (size_t i = 0; i < kind->custom_count; i++) {
        ends |= kind->customs[i].type == CUSTOM_SWEEP && gone_holds(kind->customs[i].when, gone);
    }
    bool claims = false;
    for (size_t i = 0; i < kind->earning_count + kind->custom_count; i++) {
        const Custom *custom =
            i < kind->earning_count ? NULL : &kind->customs[i - kind->earning_count];
        size_t prize = custom == NULL ? kind->earnings[i].prize : custom->earning.prize;
        if (!gone[prize] &&
            (custom == NULL || (custom->type == CUSTOM_AWARD && gone_holds(custom->when, gone)))) {
            claims = gone[prize] = true;
            if (!kind->sweeps && !gone_holds(kind->stop, gone)) {
                reach(search, gone);
            }
            gone[prize] = false;
        }
    }
    return ends || claims;
}

static bool stops_under_customs(Run *run, const TableModel *model) {
    bool is_plain = model->stops_when_empty; // what `stop` reads runs out without any custom
    for (size_t i = 0; i < model->read.count; i++) {
        is_plain &= model->earners[model->read.items[i]].count > 0;
    }
    if (is_plain || mpz_sgn(model->halting) > 0) {
        return true;
    }
    GoneSearch search = {run, .model = model};
    bool *gone = ARENA_ARRAY(&search.arena, bool, model->prize_count);
    for (size_t i = 0; i < model->prize_count; i++) {
        gone[i] = model->prizes[i].stock == 0;
    }
    reach(&search, gone);
    bool stops = true;
    while (stops && search.waiting.count > 0) {
        gone = search.waiting.items[--search.waiting.count];
        stops = false;
        for (size_t i = 0; i < model->kinds.count; i++) {
            stops |= moves_on(&search, &model->kinds.items[i], gone);
        }
        stops &= search.steps < LIMIT_TERMINATION_STEPS && run_spend(run, 100 * model->kinds.count);
    }
    arena_free(&search.arena);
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
        Message why = model->read.count == 0 ? MSG_TABLE_STOP_NEVER_HOLDS
                      : model->follows_gone  ? MSG_TABLE_STUCK
                                             : MSG_TABLE_STOP_MISSED;
        Span span =
            game->table.stop.span.source != NULL ? game->table.stop.span : model->prizes[0].span;
        run_hint(run, run_error(run, span, why),
                 why == MSG_TABLE_STUCK ? MSG_TABLE_END_OTHERWISE : MSG_TABLE_ADD_OR_GONE);
    }
}

bool table_check_termination(Run *run, const Game *game, const TableModel *model) {
    bool stops = model->most_throws > 0 ||
                 (model->follows_gone ? stops_under_customs(run, model)
                                      : model->stops_when_empty || stops_on_the_way(run, model));
    if (!stops && !run->stopped) {
        report_endless(run, game, model);
    }
    bool sweeps = mpz_sgn(model->sweeping) > 0;
    for (Ending ending = 0; ending < ENDING_COUNT; ending++) {
        const Node *condition = game->table.endings[ending].node;
        sweeps |= condition != NULL && condition->parametric;
    }
    for (size_t i = 0; stops && i < model->prize_count; i++) {
        const Prize *prize = &model->prizes[i];
        if (!model->earned[i] && prize->stock > 0 && !sweeps) {
            run_warning(run, prize->span, MSG_TABLE_NEVER_EARNED, prize->name);
        }
    }
    return stops;
}
