#include "play/solved/advising.h"

#include "math/figure_arithmetic.h"

#include <string.h>

// A place, with what is wanted there.
struct AdvisedStep {
    ChoicePlace place;
    Indexes variables;
    const WantedValue **wanted; // by variable, or NULL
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
    }
    for (size_t i = 0; is_wanted && i < choice.count + choice.is_ruled; i++) {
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
