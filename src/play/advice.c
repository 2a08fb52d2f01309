#include "play/advice.h"

#include "play/solve.h"
#include "play/stretches/stretches.h"

typedef struct {
    const Solution *solution;
    const Worths *worths;
} WorthSearch;

static bool find_worths(void *context, Run *run, Arena *arena, bool exactly) {
    WorthSearch *search = context;
    const Solution *solution = search->solution;
    search->worths =
        chain_worths(run, arena, solution->chain, solution->moves, &solution->aim, exactly);
    return search->worths != NULL;
}

// The player of a choice that a strategy makes is not in the chain.
static FoundChoice found_choice(Advising *advising, const Worths *worths, size_t index) {
    const Solution *solution = advising->solution;
    Stepper *stepper = solution->stepper;
    const uint32_t *key = key_of_position(solution, index);
    Position position = solution->chain->positions.items[index];
    stepper_expand(stepper, key, true);
    stepper->move_keys.count = stepper->move_gains.count = 0;
    stepper_load(stepper, key);
    const Formula *player =
        formula_of(stepper->formulas, stepper->program->steps.items[key[0]].nodes[CHOICE_PLAYER]);
    bool is_second = player != NULL && formula_value(stepper->formulas, player) == small_code(2);
    FoundChoice choice = {key[0],
                          index,
                          is_second ? CHOICE_OF_2 : CHOICE_OF_1,
                          stepper->is_ruled,
                          stepper->options.count,
                          is_choice(position) ? solution->moves[index] : 0,
                          stepper->options.items,
                          ARENA_ARRAY(&advising->scratch, Figure, stepper->options.count + 1)};
    size_t first = position.first + choice.is_ruled;
    for (size_t i = 0; i < choice.count; i++) {
        choice.worths[i] = move_worth(worths, &advising->scratch, first + i);
        if (choice.is_ruled &&
            compare_moves(worths, first + i, first + choice.best) == (is_second ? -1 : 1)) {
            choice.best = i;
        }
    }
    if (choice.is_ruled) {
        choice.worths[choice.count] = move_worth(worths, &advising->scratch, position.first);
    }
    return choice;
}

static bool visit_chain(Advising *advising) {
    Run *run = advising->run;
    Solution *solution = advising->solution;
    const Program *program = solution->stepper->program;
    WorthSearch search = {solution, solution->policy == NULL ? NULL : solution->policy->worths};
    bool going =
        search.worths != NULL || solve_by_best_method(run, program->arena, solution->chain,
                                                      is_numeric(solution), find_worths, &search);
    for (size_t i = 1; going && i < solution->chain->positions.count; i++) {
        const uint32_t *key = key_of_position(solution, i);
        const Indexes *live = &program->live[key[0]];
        const Step *step = &program->steps.items[key[0]];
        bool is_wanted =
            step->type == STEP_CHOOSE && solution->chain->positions.items[i].chances != CERTAIN;
        for (size_t j = 0; is_wanted && j < live->count; j++) {
            is_wanted = advising_admits(advising, key[0], live->items[j], key[j + 1]);
        }
        going = run_spend(run, 20) &&
                (!is_wanted || advising_visit(advising, found_choice(advising, search.worths, i)));
    }
    return going;
}

static bool has_step_with(const Play *play, bool strategy) {
    for (size_t i = 0; i < play->steps.count; i++) {
        const Step *step = &play->steps.items[i];
        const Node *ruled = step->nodes[CHOICE_RULED];
        if (step->type == STEP_CHOOSE && step->nodes[CHOICE_PICK] == NULL &&
            (strategy ? ruled != NULL : ruled == NULL || !value_is_true(ruled->value))) {
            return true;
        }
    }
    return false;
}

bool visit_choices(Run *run, const Game *game, WantedValues wanted, AdviceVisitor *visit,
                   void *context) {
    Solution *solution = has_step_with(game->play, true) ? solution_with_passed_over(run, game)
                                                         : solution_of(run, game);
    if (solution == NULL) {
        return false;
    }
    const Program *program = solution->stepper->program;
    Advising advising = {
        run,   solution, wanted,
        visit, context,  .steps = ARENA_ARRAY(program->arena, AdvisedStep *, program->steps.count)};
    bool has_no_choice = solution->aim.gains == NULL;
    bool is_done = has_no_choice ||
                   (solution->stretches != NULL ? visit_stretch_choices(run, solution, &advising)
                                                : visit_chain(&advising));
    arena_free(&advising.scratch);
    if (solution->run.stopped) {
        run_adopt(run, &solution->run);
    }
    return is_done && !run->stopped;
}

typedef struct {
    Solution *solution;
    uint32_t *key;
} AdviserState;

// A total's variable is 0 in a position, unless it has a fault.
static void find_key(const AdviserState *state, size_t step, const Value *variables) {
    Stepper *stepper = state->solution->stepper;
    const Indexes *live = &stepper->program->live[step];
    for (size_t i = 0; i < live->count; i++) {
        size_t variable = live->items[i];
        bool is_zero = index_among(&stepper->program->totals, variable) != NOT_FOUND &&
                       !value_is_fault(variables[variable]);
        stepper->formulas->variables[variable] =
            is_zero ? CODE_ZERO : code_of(stepper->codes, variables[variable]);
    }
    stepper_save(stepper, step, state->key);
}

static void arrive(void *context, size_t step, const Value *variables) {
    AdviserState *state = context;
    const Solution *solution = state->solution;
    if (solution->stretches != NULL && step == NOT_FOUND) {
        enter_stretch(state->solution, 0);
    } else if (solution->stretches != NULL &&
               is_stretch_head(solution, solution->stepper->program->from_play[step])) {
        find_key(state, solution->stepper->program->from_play[step], variables);
        enter_stretch(state->solution, keys_find(solution->keys, state->key));
    }
}

// A position that is not found holds a fault, whose place the two ways of playing tell differently.
static size_t choose(void *context, size_t step, const Value *variables) {
    AdviserState *state = context;
    const Solution *solution = state->solution;
    const Stepper *stepper = solution->stepper;
    find_key(state, stepper->program->from_play[step], variables);
    if (solution->stretches != NULL) {
        return choose_in_stretch(state->solution, state->key);
    }
    uint32_t position = keys_find(solution->keys, state->key);
    if (solution->aimed != NULL && position != NO_KEY_NUMBER) {
        state->key[0] = position;
        for (size_t i = 0; i < solution->aimed->trackings.count; i++) {
            const Tracking *tracking = &solution->aimed->trackings.items[i];
            Value value = variables[stepper->program->totals.items[tracking->total]];
            state->key[i + 1] =
                tracked_code(stepper->codes, tracking, position, code_of(stepper->codes, value));
        }
        position = keys_find(solution->aimed->keys, state->key);
    }
    return position == NO_KEY_NUMBER ? 0 : solution->moves[position];
}

bool find_adviser(Run *run, Arena *arena, const Game *game, const Adviser **adviser) {
    if (game->aim.node == NULL || !has_step_with(game->play, false)) {
        return true;
    }
    Solution *solution = solution_of(run, game);
    if (solution != NULL) {
        AdviserState state = {solution, ARENA_ARRAY(arena, uint32_t, solution->stepper->width)};
        *adviser =
            arena_copy(arena, &(Adviser){arrive, choose, arena_copy(arena, &state, sizeof state)},
                       sizeof(Adviser));
    }
    return solution != NULL;
}
