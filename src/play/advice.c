#include "math/figure_arithmetic.h"
#include "play/advising.h"
#include "play/stretches/stretches.h"

#include <string.h>

// A place, with what is wanted there.
typedef struct {
    ChoicePlace place;
    Indexes variables;
    const WantedValue **wanted; // by variable, or NULL
} AdvisedStep;

struct Advising {
    Run *run;
    Solution *solution;
    WantedValues wanted;
    AdviceVisitor *visit;
    void *context;
    Arena scratch; // of one position
    AdvisedStep **steps;
};

static const Tracking *tracking_of(const Solution *solution, size_t total) {
    for (size_t i = 0; solution->aimed != NULL && i < solution->aimed->trackings.count; i++) {
        if (solution->aimed->trackings.items[i].total == total) {
            return &solution->aimed->trackings.items[i];
        }
    }
    return NULL;
}

// A name means the innermost variable that has it.
static AdvisedStep *describe_step(const Advising *advising, size_t index) {
    const Program *program = advising->solution->stepper->program;
    Arena *arena = program->arena;
    const Step *step = &program->steps.items[index];
    const Indexes *live = &program->live[index];
    AdvisedStep *advised = ARENA_NEW(arena, AdvisedStep);
    advised->place = (ChoicePlace){step->span, .chosen = &program->variables.items[step->variable]};
    advised->wanted = ARENA_ARRAY(arena, const WantedValue *, program->variables.count);
    for (size_t i = 0; i < live->count; i++) {
        Variable variable = program->variables.items[live->items[i]];
        for (size_t j = i + 1; j < live->count; j++) {
            if (strcmp(variable.name, program->variables.items[live->items[j]].name) == 0) {
                variable.name =
                    arena_format(arena, "%s@%zu", variable.name, span_line(variable.span));
            }
        }
        for (size_t j = 0; j < advising->wanted.count; j++) {
            if (strcmp(advising->wanted.items[j].name, variable.name) == 0) {
                advised->wanted[live->items[i]] = &advising->wanted.items[j];
            }
        }
        size_t total = index_among(&program->totals, live->items[i]);
        if (total == NOT_FOUND || advised->wanted[live->items[i]] != NULL ||
            tracking_of(advising->solution, total) != NULL) {
            ARRAY_PUSH(arena, &advised->variables, live->items[i]);
            ARRAY_PUSH(arena, &advised->place.variables, variable);
        }
    }
    return advised;
}

static const AdvisedStep *advised_step(Advising *advising, size_t index) {
    if (advising->steps[index] == NULL) {
        advising->steps[index] = describe_step(advising, index);
    }
    return advising->steps[index];
}

bool advising_admits(Advising *advising, size_t step, size_t variable, Code value) {
    const Stepper *stepper = advising->solution->stepper;
    const WantedValue *wanted = advised_step(advising, step)->wanted[variable];
    if (wanted == NULL || index_among(&stepper->program->totals, variable) != NOT_FOUND) {
        return wanted == NULL || value_is_number(wanted->readings.items[0]);
    }
    bool fits = false;
    for (size_t i = 0; i < wanted->readings.count; i++) {
        fits |= value_equal(wanted->readings.items[i], value_of(stepper->codes, value));
    }
    return fits;
}

// Fills the values, and `so_far` with what the totals are worth. False if the aim tracks a total,
// and it is not as wanted.
static bool read_values(Advising *advising, const FoundChoice *choice, Value *values,
                        Figure *so_far) {
    const Solution *solution = advising->solution;
    Stepper *stepper = solution->stepper;
    const AdvisedStep *advised = advised_step(advising, choice->step);
    Arena *scratch = &advising->scratch;
    for (size_t i = 0; i < advised->variables.count; i++) {
        size_t variable = advised->variables.items[i];
        size_t total = index_among(&stepper->program->totals, variable);
        const WantedValue *wanted = total == NOT_FOUND ? NULL : advised->wanted[variable];
        const Tracking *tracking = tracking_of(solution, total);
        values[i] = wanted != NULL
                        ? wanted->readings.items[0]
                        : value_of(stepper->codes, stepper->formulas->variables[variable]);
        if (tracking != NULL) {
            const uint32_t *key = keys_at(solution->aimed->keys, choice->position);
            Code code = key[1 + (tracking - solution->aimed->trackings.items)];
            if (wanted != NULL && code != tracked_code(stepper->codes, tracking, key[0],
                                                       code_of(stepper->codes, values[i]))) {
                return false;
            }
            bool is_sure = code == SURELY_ABOVE || code == SURELY_BELOW;
            values[i] = wanted != NULL ? values[i]
                        : is_sure      ? value_text(code == SURELY_ABOVE ? "+∞" : "-∞")
                                       : value_of(stepper->codes, code);
        }
        if (total != NOT_FOUND && value_is_number(values[i])) {
            mpq_ptr worth = arena_rational(scratch);
            value_get_number(values[i], worth);
            mpq_mul(worth, worth, solution->slopes[total]);
            *so_far = figure_plus(scratch, *so_far, figure_of_rational(scratch, worth));
        }
    }
    return true;
}

bool advising_visit(Advising *advising, FoundChoice choice) {
    const Solution *solution = advising->solution;
    Arena *scratch = &advising->scratch;
    const AdvisedStep *advised = advised_step(advising, choice.step);
    Value *values = ARENA_ARRAY(scratch, Value, advised->variables.count);
    Value *options = ARENA_ARRAY(scratch, Value, choice.count);
    Figure zero = figure_of_whole(scratch, 0);
    Figure so_far = zero;
    bool is_wanted = read_values(advising, &choice, values, &so_far);
    for (size_t i = 0; is_wanted && i < choice.count; i++) {
        options[i] = value_of(solution->stepper->codes, choice.options[i]);
        Figure worth = figure_is_exactly(so_far, 0)
                           ? choice.worths[i]
                           : figure_plus(scratch, choice.worths[i], so_far);
        choice.worths[i] = solution->game->minimises ? figure_minus(scratch, zero, worth) : worth;
    }
    Advice advice = {&advised->place, values,       choice.kind == CHOICE_OF_1 ? 1 : 2,
                     choice.is_ruled, choice.count, choice.best,
                     options,         choice.worths};
    bool going = (!is_wanted || advising->visit(advising->context, &advice)) &&
                 run_spend(advising->run, 200 * (choice.count + 1));
    arena_reset(scratch);
    return going;
}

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
                          ARENA_ARRAY(&advising->scratch, Figure, stepper->options.count)};
    size_t first = position.first + choice.is_ruled;
    for (size_t i = 0; i < choice.count; i++) {
        choice.worths[i] = move_worth(worths, &advising->scratch, first + i);
        if (choice.is_ruled &&
            compare_moves(worths, first + i, first + choice.best) == (is_second ? -1 : 1)) {
            choice.best = i;
        }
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
