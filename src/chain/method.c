#include "base/messages/play.def"
#include "chain/solve.h"

#include <math.h>

// What the solver keeps must not point to the run, which is a side run.
static bool attempt(Run *run, Arena *arena, ChainSolver *solver, void *context, bool exactly,
                    double steps) {
    Arena *own = arena_within(arena);
    Run side;
    run_begin_side(&side, run, steps);
    side.activity = exactly ? MSG_SOLVING_EXACTLY : MSG_SOLVING;
    bool is_solved = solver(context, &side, own, exactly);
    if (!is_solved) {
        arena_free(own);
    }
    if (!is_solved && steps == INFINITY && side.error_count > 0) {
        run_adopt(run, &side);
    }
    run_end_side(&side);
    return is_solved;
}

bool solve_by_best_method(Run *run, Arena *arena, const Chain *chain, bool numerically,
                          ChainSolver *solver, void *context) {
    size_t errors = run->error_count;
    bool can_be_exact = chain->chances->exact.count > 0;
    if (run->method == SOLVE_EXACTLY && can_be_exact) {
        bool is_solved = attempt(run, arena, solver, context, true, INFINITY);
        if (!is_solved && run->error_count == errors && !run->stopped) {
            run_hint(run, run_limit(run, NOWHERE, MSG_PLAY_NOT_EXACTLY), MSG_PLAY_TRY_NUMERIC);
        }
        return is_solved;
    }
    bool starts_exactly = can_be_exact && !numerically && run->method == SOLVE_AS_FITS &&
                          chain->targets.count <= LIMIT_EXACT_MOVES;
    if ((starts_exactly && attempt(run, arena, solver, context, true, LIMIT_EXACT_PLAY_STEPS)) ||
        attempt(run, arena, solver, context, false, INFINITY)) {
        return true;
    }
    if (run->error_count > errors || run->stopped) {
        return false;
    }
    SolveMethod method = run->method;
    run->method = SOLVE_EXACTLY;
    bool is_solved = can_be_exact && attempt(run, arena, solver, context, true, INFINITY);
    run->method = method;
    if (!is_solved && run->error_count == errors && !run->stopped) {
        run_hint(run, run_limit(run, NOWHERE, MSG_PLAY_NO_BOUND), MSG_PLAY_SIMULATE);
    }
    return is_solved;
}
