// The warnings of every run. Their counting is done on a side run, whose failure is nobody's.
#include "analysis/lint/warnings.h"

#include "analysis/lint/surprises.h"

static const bool *above_zero(Arena *arena, const Chance *chances, size_t count) {
    bool *happens = ARENA_ARRAY(arena, bool, count);
    for (size_t i = 0; chances != NULL && i < count; i++) {
        happens[i] = mpz_sgn(chances[i].weight) > 0;
    }
    return happens;
}

Witnessed witnessed_by(Arena *arena, const Odds *odds) {
    return (Witnessed){above_zero(arena, odds->categories, odds->game->categories.count),
                       above_zero(arena, odds->events, odds->game->events.count)};
}

static bool all_witnessed(const bool *witnessed, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (witnessed == NULL || !witnessed[i]) {
            return false;
        }
    }
    return true;
}

void warn_of_surprises(Run *run, const Report *report, const Game *game, Witnessed witnessed) {
    Language language = report->options.language;
    Arena arena = {0};
    Search search = {run, &arena, game, language, {0}};
    size_t conditions = game->categories.count > 0 ? game->categories.count - 1 : 0;
    if (!all_witnessed(witnessed.categories, conditions) ||
        !all_witnessed(witnessed.events, game->events.count)) {
        Run side;
        side_run_init(&side, run);
        Search counted = {&side, &arena, game, language, {0}};
        find_unreachable(&counted, witnessed);
        search.findings = counted.findings;
        run_end_side(&side);
    }
    add_loaded_findings(&search, false);
    sort_findings(&search);
    size_t count = search.findings.count;
    for (size_t i = 0; i < count && i < LIMIT_WARNINGS; i++) {
        report_finding(run, language, &search.findings.items[i]);
    }
    if (count > LIMIT_WARNINGS) {
        run_warningf(run, NOWHERE, "%zu more about %s; `gamecalc check` lists them all",
                     count - LIMIT_WARNINGS, game->title);
    }
    arena_free(&arena);
}
