// The faults of a table's settings that loading cannot see, since the odds need no table.
#include "analysis/prizes/model/model.h"
#include "base/messages/prizes.def"

#include <math.h>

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

static bool is_within_limits(Run *run, const Game *game) {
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
        (!rules->overtime_in_throws && rules->overtime > LIMIT_TABLE_THROWS / rules->players)) {
        run_limit(run, NOWHERE, MSG_TABLE_TOO_MANY_LAPS,
                  rules->laps > rules->overtime ? "laps" : "overtime",
                  count_text(&run->arena, LIMIT_TABLE_THROWS));
        return false;
    }
    return true;
}

bool table_check_settings(Run *run, const Game *game) {
    if (game->table.prizes.count == 0) {
        const char *label = game->categories.count > 1 ? game->categories.items[0].name : NULL;
        run_hint(run, report_missing(run, game, MSG_TABLE_NO_PRIZES),
                 label == NULL ? MSG_TABLE_ADD_CATEGORY : MSG_TABLE_ADD_PRIZE, label);
    }
    if (game->table.players == 0) {
        run_hint(run, report_missing(run, game, MSG_TABLE_NO_PLAYERS), MSG_TABLE_ADD_PLAYERS);
    }
    return game->table.prizes.count > 0 && game->table.players > 0 && is_within_limits(run, game);
}
