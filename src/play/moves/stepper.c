#include "play/moves/stepper.h"

#include "engine/engine.h"

#include <string.h>

enum { MOST_PASSES = 64, STEPS_PER_MOVE = 30, STEPS_PER_STEP = 5 };

#define FAILED_STEP NOT_FOUND

typedef struct CompiledStep {
    StepType type;
    size_t target, total;
    Code *variable;
    const Formula *formulas[STEP_NODES];
    Code goes_on; // what the formula of a branch or a need must give: false if a `not` was dropped
    // Of a toss.
    PreparedQuestion *question;
    const Formula **key;
    Keys *keys;
    ARRAY_OF(const TossTable *) tables;
} CompiledStep;

static uint32_t add_chance(Stepper *stepper, mpz_srcptr top, mpz_srcptr bottom) {
    Ratio chance = {arena_keep_integer(stepper->arena, top), bottom};
    HEAP_PUSH(stepper->arena, &stepper->chances.exact, chance);
    HEAP_PUSH(stepper->arena, &stepper->chances.values, ratio_to_double(chance));
    return (uint32_t)stepper->chances.values.count - 1;
}

static void prepare_toss(Stepper *stepper, CompiledStep *step, const JointToss *toss) {
    Question question = {stepper->program->game, toss->outputs.items,  toss->outputs.count,
                         "dice of the play",     .ignore_given = true, .keeps_faults = true};
    step->question = engine_prepare(stepper->run, stepper->arena, &question);
    step->keys = keys_new(stepper->arena, toss->key.count);
    step->key = ARENA_ARRAY(stepper->arena, const Formula *, toss->key.count);
    for (size_t i = 0; i < toss->key.count; i++) {
        step->key[i] = formula_of(stepper->formulas, toss->key.items[i]);
    }
}

Stepper *stepper_new(Program *program) {
    Arena *arena = program->arena;
    Stepper *stepper = ARENA_NEW(arena, Stepper);
    Formulas *formulas = formulas_new(program);
    *stepper = (Stepper){program->run,
                         arena,
                         program,
                         formulas,
                         formulas->codes,
                         ARENA_ARRAY(arena, CompiledStep, program->steps.count),
                         .gains = keys_new(arena, program->totals.count),
                         .gained = ARENA_ARRAY(arena, Code, program->totals.count),
                         .offers = keys_new(arena, 3)};
    keys_add(stepper->gains, stepper->gained);
    add_chance(stepper, ratio_bottom(NO_RATIO), NULL);
    for (size_t i = 0; i < program->steps.count; i++) {
        const Step *step = &program->steps.items[i];
        CompiledStep *compiled = &stepper->steps[i];
        *compiled =
            (CompiledStep){step->type, step->target, index_among(&program->totals, step->variable),
                           .variable = formulas->variables + step->variable};
        for (size_t j = 0; j < STEP_NODES; j++) {
            compiled->formulas[j] = formula_of(formulas, step->nodes[j]);
        }
        bool negates =
            step->type == STEP_BRANCH && node_is_operator(step->nodes[STEP_VALUE], OP_NOT);
        compiled->goes_on = truth_code(!negates);
        if (negates) {
            compiled->formulas[STEP_VALUE] =
                formula_of(formulas, step->nodes[STEP_VALUE]->parts[0]);
        }
        if (step->toss != NULL) {
            prepare_toss(stepper, compiled, step->toss);
        }
        bool stops = step->type == STEP_TOSS || step->type == STEP_CHOOSE || step->type == STEP_END;
        size_t stop = stops ? i : step->target <= i ? step->target : program->steps.count - 1;
        size_t width = program->live[stop].count + 1;
        stepper->width = width > stepper->width ? width : stepper->width;
    }
    return stepper;
}

void stepper_load(Stepper *stepper, const uint32_t *key) {
    const Indexes *live = &stepper->program->live[key[0]];
    Code *variables = stepper->formulas->variables;
    for (size_t i = 0, count = live->count; i < count; i++) {
        variables[live->items[i]] = key[i + 1];
    }
}

void stepper_save(const Stepper *stepper, size_t step, uint32_t *key) {
    const Indexes *live = &stepper->program->live[step];
    const Code *variables = stepper->formulas->variables;
    key[0] = (uint32_t)step;
    for (size_t i = 0, count = live->count, width = stepper->width; i + 1 < width; i++) {
        key[i + 1] = i < count ? variables[live->items[i]] : 0;
    }
}

static const TossTable *make_table(Stepper *stepper, const Distribution *thrown, size_t width) {
    Code *outputs = ARENA_ARRAY(stepper->arena, Code, thrown->count * width);
    TossTable table = {(uint32_t)thrown->count, (uint32_t)stepper->chances.values.count, outputs};
    mpz_t common;
    mpz_t top;
    mpz_inits(common, top, NULL);
    for (size_t i = 0; i < thrown->count; i++) {
        mpz_gcd(common, common, thrown->outcomes[i].weight);
    }
    mpz_divexact(top, thrown->total, common);
    mpz_srcptr bottom = arena_keep_integer(stepper->arena, top);
    for (size_t i = 0; i < thrown->count; i++) {
        mpz_divexact(top, thrown->outcomes[i].weight, common);
        add_chance(stepper, top, bottom);
        for (size_t j = 0; j < width; j++) {
            outputs[i * width + j] = code_of(stepper->codes, thrown->outcomes[i].values[j]);
        }
    }
    mpz_clears(common, top, NULL);
    return arena_copy(stepper->arena, &table, sizeof table);
}

const TossTable *stepper_toss(Stepper *stepper, size_t index, const Code *key) {
    CompiledStep *step = &stepper->steps[index];
    size_t number = keys_find(step->keys, key);
    if (number != NO_KEY_NUMBER) {
        return step->tables.items[number];
    }
    Arena scratch = {0};
    Value *parameters = ARENA_ARRAY(&scratch, Value, step->keys->width);
    for (size_t i = 0; i < step->keys->width; i++) {
        parameters[i] = value_of(stepper->codes, key[i]);
    }
    const Distribution *thrown = engine_ask_prepared(step->question, &scratch, parameters);
    const TossTable *table = NULL;
    if (thrown != NULL) {
        table =
            make_table(stepper, thrown, stepper->program->steps.items[index].toss->outputs.count);
        keys_add(step->keys, key);
        HEAP_PUSH(stepper->arena, &step->tables, table);
    }
    arena_free(&scratch);
    return table;
}

static size_t fail_with(Stepper *stepper, size_t step, Value (*make)(Arena *, const Step *, Value),
                        Code value) {
    Value fault =
        make(stepper->arena, &stepper->program->steps.items[step], value_of(stepper->codes, value));
    stepper->fault = code_of(stepper->codes, fault);
    stepper->faulty_step = step;
    return FAILED_STEP;
}

const Options *stepper_offer(Stepper *stepper, size_t step, Code from, Code count) {
    const Step *choice = &stepper->program->steps.items[step];
    bool is_counted = choice->nodes[CHOICE_COUNT] != NULL;
    uint32_t key[] = {is_counted, from, is_counted ? count : 0};
    size_t number = keys_find(stepper->offers, key);
    if (number != NO_KEY_NUMBER) {
        return &stepper->offered.items[number];
    }
    Arena scratch = {0};
    Value how_many = value_of(stepper->codes, count);
    Value listed = choice_options(stepper->run, &scratch, choice, value_of(stepper->codes, from),
                                  is_counted ? &how_many : NULL);
    if (value_is_fault(listed)) {
        fail_with(stepper, step, need_fault, code_of(stepper->codes, listed));
    } else {
        Code *items = ARENA_ARRAY(stepper->arena, Code, listed.list->count);
        for (size_t i = 0; i < listed.list->count; i++) {
            items[i] = code_of(stepper->codes, listed.list->items[i]);
        }
        number = keys_add(stepper->offers, key);
        HEAP_PUSH(stepper->arena, &stepper->offered, (Options){listed.list->count, items});
    }
    arena_free(&scratch);
    return number == NO_KEY_NUMBER ? NULL : &stepper->offered.items[number];
}

static Code value_or(Stepper *stepper, const Formula *formula, Code absent) {
    return formula == NULL ? absent : formula_value(stepper->formulas, formula);
}

static const Options *offer_at(Stepper *stepper, size_t index) {
    const Formula *const *formulas = stepper->steps[index].formulas;
    return stepper_offer(stepper, index, value_or(stepper, formulas[STEP_VALUE], 0),
                         value_or(stepper, formulas[CHOICE_COUNT], 0));
}

// The last step of a strategy.
static size_t follow_pick(Stepper *stepper, size_t index) {
    const CompiledStep *step = &stepper->steps[index];
    const Options *options = offer_at(stepper, index);
    Code pick = *step->variable = formula_value(stepper->formulas, step->formulas[CHOICE_PICK]);
    for (size_t i = 0; options != NULL && i < options->count; i++) {
        if (options->items[i] == pick &&
            value_or(stepper, step->formulas[CHOICE_ALLOWED], CODE_TRUE) == CODE_TRUE) {
            return index + 1;
        }
    }
    return fail_with(stepper, index, pick_fault, pick);
}

// A total keeps a fault in its variable, where it matters only if it is read.
static void add_to_total(Stepper *stepper, const CompiledStep *step, Code amount) {
    Code sum = is_fault_code(stepper->codes, amount)
                   ? amount
                   : code_sum(stepper->codes, stepper->gained[step->total], amount);
    if (!is_fault_code(stepper->codes, sum)) {
        stepper->gained[step->total] = sum;
    } else if (*step->variable == CODE_ZERO) {
        *step->variable = sum;
    }
}

// Gives the step of the next position.
static size_t run_steps(Stepper *stepper, size_t index) {
    Formulas *formulas = stepper->formulas;
    for (size_t passes = 0; index != FAILED_STEP; stepper->run->steps += STEPS_PER_STEP) {
        const CompiledStep *step = &stepper->steps[index];
        Code value = CODE_TRUE;
        switch (step->type) {
        case STEP_SET:
            *step->variable = formula_value(formulas, step->formulas[STEP_VALUE]);
            index++;
            break;
        case STEP_ADD:
            add_to_total(stepper, step, formula_value(formulas, step->formulas[STEP_VALUE]));
            index++;
            break;
        case STEP_JUMP:
            if (step->target <= index && ++passes == MOST_PASSES) {
                return step->target;
            }
            index = step->target;
            break;
        case STEP_BRANCH:
        case STEP_NEED:
            value = formula_value(formulas, step->formulas[STEP_VALUE]);
            index = value == step->goes_on ? index + 1
                    : (value == CODE_FALSE || value == CODE_TRUE) && step->type == STEP_BRANCH
                        ? step->target
                        : fail_with(stepper, index, need_fault, value);
            break;
        default:
            if (step->formulas[CHOICE_PICK] == NULL) {
                return index;
            }
            index = follow_pick(stepper, index);
        }
    }
    return FAILED_STEP;
}

static bool add_move(Stepper *stepper, size_t from) {
    size_t stop = run_steps(stepper, from);
    if (stop == FAILED_STEP) {
        return false;
    }
    HEAP_RESERVE(stepper->arena, &stepper->move_keys, stepper->width);
    stepper_save(stepper, stop, stepper->move_keys.items + stepper->move_keys.count);
    stepper->move_keys.count += stepper->width;
    stepper->move_count++;
    if (stepper->gains->width > 0) {
        uint32_t gain = keys_add(stepper->gains, stepper->gained);
        HEAP_PUSH(stepper->arena, &stepper->move_gains, gain);
        memset(stepper->gained, 0, stepper->gains->width * sizeof(Code));
    }
    return run_spend(stepper->run, STEPS_PER_MOVE);
}

static void begin_moves(Stepper *stepper) {
    stepper->kind = CERTAIN;
    stepper->move_count = 0;
    stepper->options.count = 0;
    stepper->is_ruled = false;
    stepper->fault = CODE_ZERO;
}

bool stepper_start(Stepper *stepper) {
    begin_moves(stepper);
    for (size_t i = 0; i < stepper->program->variables.count; i++) {
        stepper->formulas->variables[i] =
            code_of(stepper->codes, stepper->program->variables.items[i].initial);
    }
    return add_move(stepper, 0);
}

static bool expand_toss(Stepper *stepper, const uint32_t *key) {
    const CompiledStep *step = &stepper->steps[key[0]];
    const Indexes *variables = &stepper->program->steps.items[key[0]].toss->variables;
    HEAP_RESERVE(stepper->arena, &stepper->options, step->keys->width + 1);
    for (size_t i = 0; i < step->keys->width; i++) {
        stepper->options.items[i] = formula_value(stepper->formulas, step->key[i]);
    }
    const TossTable *table = stepper_toss(stepper, key[0], stepper->options.items);
    for (size_t row = 0; table != NULL && row < table->count; row++) {
        stepper_load(stepper, key);
        for (size_t i = 0; i < variables->count; i++) {
            stepper->formulas->variables[variables->items[i]] =
                table->outputs[row * variables->count + i];
        }
        stepper->kind = table->chances;
        if (!add_move(stepper, key[0] + 1)) {
            return false;
        }
    }
    return table != NULL;
}

static bool find_allowed(Stepper *stepper, size_t index) {
    const CompiledStep *step = &stepper->steps[index];
    const Options *offered = offer_at(stepper, index);
    for (size_t i = 0; offered != NULL && i < offered->count; i++) {
        *step->variable = offered->items[i];
        Code allowed = value_or(stepper, step->formulas[CHOICE_ALLOWED], CODE_TRUE);
        if (allowed == CODE_TRUE) {
            HEAP_PUSH(stepper->arena, &stepper->options, offered->items[i]);
        } else if (allowed != CODE_FALSE) {
            return fail_with(stepper, index, need_fault, allowed) != FAILED_STEP;
        }
    }
    return offered != NULL && run_spend(stepper->run, offered->count * 2 * STEPS_PER_STEP);
}

static uint32_t chances_of_passed_over(Stepper *stepper, size_t count) {
    while (stepper->passed_over.count <= count) {
        ARRAY_PUSH(stepper->arena, &stepper->passed_over, CERTAIN);
    }
    uint32_t *first = &stepper->passed_over.items[count];
    if (*first == CERTAIN) {
        *first = add_chance(stepper, ratio_bottom(NO_RATIO), NULL);
        for (mpz_srcptr zero = arena_integer(stepper->arena); count > 0; count--) {
            add_chance(stepper, zero, NULL);
        }
    }
    return *first;
}

static bool expand_choice(Stepper *stepper, const uint32_t *key, bool with_passed_over) {
    size_t index = key[0];
    const CompiledStep *step = &stepper->steps[index];
    if (!find_allowed(stepper, index)) {
        return false;
    }
    if (stepper->options.count == 0) {
        return step->target != NOT_FOUND
                   ? add_move(stepper, step->target)
                   : fail_with(stepper, index, no_option_fault, 0) != FAILED_STEP;
    }
    Code player = value_or(stepper, step->formulas[CHOICE_PLAYER], small_code(1));
    Code ruled = value_or(stepper, step->formulas[CHOICE_RULED], CODE_FALSE);
    if (player != small_code(1) && player != small_code(2)) {
        return fail_with(stepper, index, player_fault, player) != FAILED_STEP;
    }
    if (ruled != CODE_TRUE && ruled != CODE_FALSE) {
        return fail_with(stepper, index, need_fault, ruled) != FAILED_STEP;
    }
    stepper->is_ruled = ruled == CODE_TRUE;
    stepper->kind = !stepper->is_ruled ? (player == small_code(1) ? CHOICE_OF_1 : CHOICE_OF_2)
                    : with_passed_over ? chances_of_passed_over(stepper, stepper->options.count)
                                       : CERTAIN;
    bool going =
        !stepper->is_ruled || add_move(stepper, stepper->program->steps.items[index].strategy);
    for (size_t i = 0; going && stepper->kind != CERTAIN && i < stepper->options.count; i++) {
        stepper_load(stepper, key);
        *step->variable = stepper->options.items[i];
        going = add_move(stepper, index + 1);
    }
    return going;
}

bool stepper_expand(Stepper *stepper, const uint32_t *key, bool with_passed_over) {
    begin_moves(stepper);
    stepper_load(stepper, key);
    switch (stepper->steps[key[0]].type) {
    case STEP_END:
        stepper->kind = ENDING;
        return true;
    case STEP_TOSS:
        return expand_toss(stepper, key);
    case STEP_CHOOSE:
        return expand_choice(stepper, key, with_passed_over);
    default:
        return add_move(stepper, key[0]);
    }
}

const Gains *stepper_gains(const Stepper *stepper) {
    size_t count = stepper->gains->count * stepper->gains->width;
    mpq_srcptr *amounts = ARENA_ARRAY(stepper->arena, mpq_srcptr, count);
    mpq_ptr amount = arena_rational(stepper->arena);
    for (size_t i = 0; i < count; i++) {
        value_get_number(value_of(stepper->codes, stepper->gains->words.items[i]), amount);
        amounts[i] = arena_keep_rational(stepper->arena, amount);
    }
    return arena_copy(stepper->arena,
                      &(Gains){stepper->gains->width, stepper->gains->count, amounts},
                      sizeof(Gains));
}

Phrase stepper_position(const Stepper *stepper, Arena *arena, size_t step) {
    const Program *program = stepper->program;
    const Indexes *live = &program->live[step];
    const Value **values = ARENA_ARRAY(arena, const Value *, program->variables.count);
    for (size_t i = 0; i < live->count; i++) {
        Value value = value_of(stepper->codes, stepper->formulas->variables[live->items[i]]);
        if (index_among(&program->totals, live->items[i]) == NOT_FOUND) {
            values[live->items[i]] = arena_copy(arena, &value, sizeof value);
        }
    }
    return position_phrase(arena, program->game->play, values);
}

void stepper_report_fault(const Stepper *stepper, Run *run) {
    Value fault = value_of(stepper->codes, stepper->fault);
    if (value_is_fault(fault)) {
        report_fault_in_play(run, fault.fault,
                             stepper_position(stepper, &run->arena, stepper->faulty_step),
                             stepper->program->steps.items[stepper->faulty_step].type == STEP_END);
    }
}
