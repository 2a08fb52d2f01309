// The warnings of every run. Their counting is done on a side run, whose failure is nobody's.
#include "analysis/lint/warnings.h"

#include "analysis/lint/findings.h"
#include "base/messages/lint.def"

#include <string.h>

static const bool *above_zero(Arena *arena, const Chance *chances, size_t count) {
    bool *happens = ARENA_ARRAY(arena, bool, count);
    for (size_t i = 0; chances != NULL && i < count; i++) {
        happens[i] = mpz_sgn(chances[i].weight) > 0;
    }
    return happens;
}

Witnessed witnessed_by(Arena *arena, const Odds *odds) {
    const Game *game = odds->game;
    bool *failing = ARENA_ARRAY(arena, bool, game->events.count);
    for (size_t i = 0; odds->events != NULL && i < game->events.count; i++) {
        failing[i] = mpz_cmp(odds->events[i].weight, odds->events[i].total) < 0;
    }
    return (Witnessed){above_zero(arena, odds->categories, game->categories.count),
                       above_zero(arena, odds->events, game->events.count), failing};
}

void warn_of_surprises(Run *run, const Game *game, Witnessed witnessed) {
    Run side;
    run_begin_side(&side, run, lint_side_steps(run));
    Linter linter = {&side, &side.arena, game, {0}};
    lint_find_unreachable(&linter, witnessed);
    for (size_t i = 0; i < game->findings.count; i++) {
        Finding finding = game->findings.items[i];
        if (strcmp(finding.kind, "unused") != 0 && strcmp(finding.kind, "face") != 0) {
            lint_add(&linter, NULL, finding);
        }
    }
    // Notes are the least of it, and never make a job much longer.
    lint_find_settled_parts(&linter, witnessed, LIMIT_NOTE_STEPS + (double)run->steps / 4);
    lint_find_unpaid(&linter, witnessed);
    lint_find_idle_rules(&linter);
    lint_sort(&linter);
    size_t count = linter.findings.count;
    for (size_t i = 0; i < count && i < LIMIT_WARNINGS; i++) {
        lint_warn(run, &linter.findings.items[i]);
    }
    if (count > LIMIT_WARNINGS) {
        run_warning(run, NOWHERE, MSG_CHECK_MORE_WARNINGS, count - LIMIT_WARNINGS, game->title);
    }
    run_end_side(&side);
}
