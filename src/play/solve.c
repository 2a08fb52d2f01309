#include "play/solve.h"

#include "base/messages/play.def"
#include "play/stretches/stretches.h"

#include <math.h>
#include <stdlib.h>

enum { STEPS_TO_RETELL = 50000000 };

static void release(void *object) {
    run_free(&((Solution *)object)->run);
    free(object);
}

// The plain program still has the rolls and names by which a position is known.
static void retell_fault(Run *run, const Game *game, RunMark mark) {
    Run side;
    run_begin_side(&side, run, STEPS_TO_RETELL);
    Program *program = program_of(&side, &side.arena, game, true, (Indexes){0});
    if (program != NULL &&
        !explore(explorer_new(&side.arena, stepper_new(program), false), SIZE_MAX) &&
        side.status == SEVERITY_FAULT) {
        run_rewind(run, mark);
        run_adopt(run, &side);
    }
    run_end_side(&side);
}

// The loop that the step is in.
static Span loop_around(const Program *program, size_t step) {
    for (size_t i = step; i < program->steps.count; i++) {
        if (program->steps.items[i].target <= step) {
            return program->steps.items[i].span;
        }
    }
    return program->game->play->span;
}

static void refuse_endless(Solution *solution, const Components *components, const bool *endless,
                           size_t position) {
    Run *run = &solution->run;
    const Program *program = solution->stepper->program;
    const Chain *chain = solution->chain;
    uint32_t *policy = ARENA_ARRAY(&run->arena, uint32_t, chain->positions.count);
    bool is_chosen = steer_to_endings(run, chain, components, policy) == NOT_FOUND;
    // The outermost loop of the cycle is the one with no way out.
    Span loop = NOWHERE;
    size_t shown = position;
    for (size_t i = 0, at = position; i < chain->positions.count && (i == 0 || at != position);
         i++) {
        Span around = loop_around(program, key_of_position(solution, at)[0]);
        loop = i == 0 || around.start < loop.start ? around : loop;
        shown = is_choice(chain->positions.items[at]) && is_chosen ? at : shown;
        const uint32_t *target = chain->targets.items + chain->positions.items[at].first;
        while (!endless[*target]) {
            target++;
        }
        at = *target;
    }
    const uint32_t *key = key_of_position(solution, shown);
    stepper_load(solution->stepper, key);
    Phrase values = stepper_position(solution->stepper, &run->arena, key[0]);
    Diagnostic *error = run_error(run, loop, MSG_PLAY_ENDLESS);
    run_hint(run, error, is_chosen ? MSG_PLAY_ENDLESS_BY_CHOICE : MSG_PLAY_ENDLESS_FROM,
             span_line(program->steps.items[key[0]].span),
             phrase_exists(values) ? values : phrase_of(MSG_PLAY_ANY_VALUES));
    run_hint(run, error, is_chosen ? MSG_PLAY_ENDLESS_CHOICE_HINT : MSG_PLAY_ENDLESS_HINT);
}

// Where play can go on for ever.
typedef struct {
    const Components *components; // NULL if the run has stopped
    bool *endless;                // by position
    size_t stuck;                 // one of those, or NOT_FOUND
} Endlessness;

static Endlessness endlessness_of(Run *run, Arena *arena, const Chain *chain) {
    Endlessness found = {find_components(run, arena, chain, NULL, true),
                         ARENA_ARRAY(arena, bool, chain->positions.count), NOT_FOUND};
    if (found.components != NULL) {
        found.stuck = find_endless(run, chain, found.components, found.endless);
    }
    return found;
}

static bool can_be_ended(Solution *solution, const Explorer *explorer, Endlessness found) {
    Run *run = &solution->run;
    uint32_t *policy = ARENA_ARRAY(&run->arena, uint32_t, solution->chain->positions.count);
    return explorer->first_choice != NOT_FOUND && !explorer->has_both_players &&
           steer_to_endings(run, solution->chain, found.components, policy) == NOT_FOUND;
}

// A lone player may be able to go on for ever, if that is always a bad idea.
static bool is_never_chosen(Solution *solution, const Explorer *explorer, Endlessness found) {
    Run *run = &solution->run;
    const Chain *chain = solution->chain;
    double *worths = nearest_doubles(&run->arena, solution->aim.gains, chain->gain_amounts->count);
    for (size_t i = 0; i < chain->gain_amounts->count; i++) {
        worths[i] *=
            explorer->chain.positions.items[explorer->first_choice].chances == CHOICE_OF_1 ? 1 : -1;
    }
    return endless_play_loses(run, chain, found.components, found.endless, worths);
}

static bool require_aim(Solution *solution, const Explorer *explorer) {
    if (solution->game->aim.node != NULL) {
        return find_aim(solution, true);
    }
    const Program *program = solution->stepper->program;
    const Step *step = &program->steps.items[keys_at(explorer->keys, explorer->first_choice)[0]];
    const char *name = program->variables.items[step->variable].name;
    run_hint(&solution->run, run_error(&solution->run, step->span, MSG_PLAY_NEEDS_AIM, name),
             MSG_PLAY_NEEDS_AIM_HINT, name);
    return false;
}

static bool solve_explored(Solution *solution, const Explorer *explorer) {
    Run *run = &solution->run;
    Arena scratch = {0};
    bool chooses = explorer->first_choice != NOT_FOUND;
    solution->keys = explorer->keys;
    solution->chain = &explorer->chain;
    run->activity = MSG_SOLVING;
    bool needs_aim = chooses || (explorer->with_passed_over && solution->game->aim.node != NULL);
    Endlessness found = endlessness_of(run, &scratch, solution->chain);
    bool may_end = found.stuck == NOT_FOUND || can_be_ended(solution, explorer, found);
    if (may_end && needs_aim && !run->stopped && require_aim(solution, explorer)) {
        found = solution->aimed == NULL ? found : endlessness_of(run, &scratch, solution->chain);
        may_end = found.stuck == NOT_FOUND || is_never_chosen(solution, explorer, found);
    }
    if (!may_end && !run->stopped) {
        refuse_endless(solution, found.components, found.endless, found.stuck);
    }
    if (chooses && run->error_count == 0 && !run->stopped) {
        solution->policy = chain_best_policy(run, &run->arena, solution->chain, found.components,
                                             &solution->aim, found.stuck != NOT_FOUND);
        solution->moves = solution->policy == NULL ? NULL : solution->policy->moves;
    }
    arena_free(&scratch);
    return run->error_count == 0 && !run->stopped;
}

static bool begin_stepper(Solution *solution) {
    Run *run = &solution->run;
    Program *program =
        program_of(run, &run->arena, solution->game, run->enumerate_only, solution->untracked);
    if (program != NULL) {
        solution->stepper = stepper_new(program);
        graph_copy_values(program->graph); // Questions come and go.
    }
    return program != NULL;
}

// Stretches track no total for the aim, but they take one as an ordinary track.
static bool try_stretches(Solution *solution) {
    Stepper *first = solution->stepper;
    if (solve_by_stretches(solution) || (solution->untracked.count > 0 && begin_stepper(solution) &&
                                         solve_by_stretches(solution))) {
        return true;
    }
    solution->stepper = first;
    return false;
}

// A play that proves too large to be exact may still be small in stretches.
static bool solve(Solution *solution, bool with_passed_over) {
    Run *run = &solution->run;
    const Play *play = solution->game->play;
    double started = run_seconds(run);
    if (!begin_stepper(solution)) {
        return false;
    }
    Arena *own = arena_within(&run->arena);
    Explorer *explorer = explorer_new(own, solution->stepper, with_passed_over);
    bool may_stretch = play->has_choices && !with_passed_over && run->method != SOLVE_EXACTLY &&
                       !run->enumerate_only;
    size_t most_moves = !may_stretch                       ? SIZE_MAX
                        : run->method == SOLVE_NUMERICALLY ? 0
                                                           : LIMIT_EXACT_MOVES;
    if (!explore(explorer, most_moves)) {
        return false;
    }
    if (!is_explored(explorer) && try_stretches(solution)) {
        arena_free(own);
        run_note_cost(run, (Statistic){"play", "stretches", solution->keys->count,
                                       run_seconds(run) - started});
        return true;
    }
    if (run->stopped || run->error_count > 0 ||
        (!is_explored(explorer) && !explore(explorer, SIZE_MAX))) {
        return false;
    }
    run_note_cost(
        run, (Statistic){"play", "explore", explorer->keys->count, run_seconds(run) - started});
    return solve_explored(solution, explorer);
}

static Run *root_of(Run *run) {
    while (run->parent != NULL) {
        run = run->parent;
    }
    return run;
}

static Solution *new_solution(Run *run, const Game *game, bool with_passed_over) {
    Solution *solution = memory_zeroed(1, sizeof *solution);
    Run *own = &solution->run;
    solution->game = game;
    run_begin_side(own, run, INFINITY);
    bool is_solved = solve(solution, with_passed_over);
    run->steps += own->steps;
    if (!is_solved) {
        RunMark mark = run_mark(run);
        bool is_stepper_fault =
            own->status == SEVERITY_FAULT && solution->stepper->fault != CODE_ZERO;
        run_adopt(run, own);
        release(solution);
        if (is_stepper_fault) {
            retell_fault(run, game, mark);
        }
        return NULL;
    }
    for (size_t i = 0; i < own->statistics.count; i++) {
        run_note_cost(run, *own->statistics.items[i]);
    }
    own->parent = root_of(run);
    own->max_steps = INFINITY;
    arena_defer(&own->parent->arena, release, solution);
    return solution;
}

Solution *solution_of(Run *run, const Game *game) {
    Run *root = root_of(run);
    Solution *solution = map_get_pointer(&root->solved, game->play);
    if (solution == NULL) {
        solution = new_solution(run, game, false);
        map_put_pointer(&root->solved, &root->arena, game->play, solution);
    }
    return solution;
}

Solution *solution_with_passed_over(Run *run, const Game *game) {
    return new_solution(run, game, true);
}

bool find_chain(Run *run, Solution *solution) {
    if (solution->chain == NULL) {
        solution->chain = chain_of_stretches(run, solution);
    }
    return solution->chain != NULL;
}

bool is_numeric(const Solution *solution) {
    return solution->stretches != NULL || (solution->policy != NULL && !solution->policy->is_exact);
}
