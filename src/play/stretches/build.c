// Runs the steps from a head with its variables left open. Each variable then holds a node: a
// constant if it comes from this stretch's dice and choices alone, and else an expression in the
// variables at the head. The graph makes equal expressions one node, so equal exits are one exit.
#include "play/stretches/stretch.h"

enum { MOST_BRANCHES = 2000000, MOST_STEPS_IN_A_ROW = 100000, DEEPEST = 120, STEPS_PER_NODE = 100 };

#define NO_PART UINT32_MAX

typedef struct {
    Stretches *stretches;
    Stepper *stepper;
    Program *program;
    Stretch *stretch;
    size_t position; // the first to come to the head
    Arena scratch, per_node;
    size_t width; // of a state: a node for each variable, and then for what each total has gained
    Keys *stops, *plain, *guards, *exits, *leaves, *gains;
    Indexes stop_parts, plain_parts;
    Map offers;
    HashIndex throws; // of the parts
    unsigned depth;
    bool has_failed;
} StretchBuilder;

typedef const Node **State;

static uint32_t give_up(StretchBuilder *builder) {
    builder->has_failed = true;
    return 0;
}

static const Node *constant_of(StretchBuilder *builder, Code code) {
    return graph_constant(builder->program->graph, value_of(builder->stepper->codes, code));
}

static Code code_of_constant(StretchBuilder *builder, const Node *node) {
    return code_of(builder->stepper->codes, node->value);
}

static const Node *substitute(StretchBuilder *builder, State state, Map *copies, const Node *node) {
    if (!node->parametric || node->type == NODE_PARAMETER) {
        return node->parametric ? state[node->index] : node;
    }
    const Node *copy = map_get_pointer(copies, node);
    if (copy != NULL) {
        return copy;
    }
    Formulas *formulas = builder->stepper->formulas;
    const Indexes *read = variables_read(builder->program, node);
    size_t known = 0;
    while (known < read->count && state[read->items[known]]->type == NODE_CONSTANT) {
        known++;
    }
    const Node *first = known < read->count && node->type == NODE_IF
                            ? substitute(builder, state, copies, node->parts[0])
                            : node;
    if (known == read->count && node->open_its == 0) {
        for (size_t i = 0; i < read->count; i++) {
            formulas->variables[read->items[i]] = code_of_constant(builder, state[read->items[i]]);
        }
        copy = constant_of(builder, formula_value(formulas, formula_of(formulas, node)));
    } else if (first->type == NODE_CONSTANT && first->value.type == VALUE_TRUTH) {
        copy = substitute(builder, state, copies, node->parts[value_is_true(first->value) ? 1 : 2]);
    } else {
        const Node **parts = ARENA_ARRAY(&builder->per_node, const Node *, node->count);
        for (size_t i = 0; i < node->count; i++) {
            parts[i] = substitute(builder, state, copies, node->parts[i]);
        }
        copy = graph_rebuild(builder->program->graph, node, parts);
    }
    builder->has_failed |=
        copy->depth > DEEPEST || !run_spend(builder->stepper->run, STEPS_PER_NODE);
    map_put_pointer(copies, &builder->per_node, node, copy);
    return copy;
}

static const Node *in_state(StretchBuilder *builder, State state, const Node *node, Value absent) {
    arena_reset(&builder->per_node);
    return node == NULL ? graph_constant(builder->program->graph, absent)
                        : substitute(builder, state, &(Map){0}, node);
}

static uint32_t add_part(StretchBuilder *builder, PartType type, const uint32_t *branches,
                         size_t count, size_t index) {
    Stretch *stretch = builder->stretch;
    Arena *arena = builder->stretches->arena;
    HEAP_PUSH(
        arena, &stretch->parts,
        (StretchPart){type, (uint32_t)stretch->branches.count, (uint32_t)count, (uint32_t)index});
    for (size_t i = 0; i < count; i++) {
        HEAP_PUSH(arena, &stretch->branches, branches[i]);
    }
    builder->has_failed |= stretch->branches.count > MOST_BRANCHES;
    return (uint32_t)stretch->parts.count - 1;
}

// One that is nothing but its type, its index and up to two branches, and so is made once.
static uint32_t plain_part(StretchBuilder *builder, PartType type, uint32_t index, uint32_t yes,
                           uint32_t no) {
    uint32_t key[] = {type, index, yes, no};
    uint32_t number = keys_add(builder->plain, key);
    if (number == builder->plain_parts.count) {
        ARRAY_PUSH(&builder->scratch, &builder->plain_parts,
                   add_part(builder, type, key + 2, type == PART_GUARD ? 2 : 0, index));
    }
    return builder->plain_parts.items[number];
}

typedef struct {
    const StretchBuilder *builder;
    const uint32_t *branches;
    const TossTable *table;
} ThrowQuery;

static bool is_same_throw(const void *context, size_t index) {
    const ThrowQuery *query = context;
    const Stretch *stretch = query->builder->stretch;
    const double *chances = query->builder->stepper->chances.values.items;
    StretchPart part = stretch->parts.items[index];
    bool is_same = part.count == query->table->count;
    for (size_t i = 0; is_same && i < part.count; i++) {
        is_same = stretch->branches.items[part.first + i] == query->branches[i] &&
                  chances[part.index + i] == chances[query->table->chances + i];
    }
    return is_same;
}

// Throwing the 6 of 1-2-6 again is the same throw as throwing the 5 of 1-2-5 again.
static uint32_t throw_part(StretchBuilder *builder, const uint32_t *branches,
                           const TossTable *table) {
    uint64_t hash = 0;
    for (size_t i = 0; i < table->count; i++) {
        hash = hash_mix(hash, branches[i]);
    }
    size_t part =
        hash_find(&builder->throws, hash, is_same_throw, &(ThrowQuery){builder, branches, table});
    if (part == NOT_FOUND) {
        part = add_part(builder, PART_THROW, branches, table->count, table->chances);
        hash_add(&builder->throws, &builder->scratch, hash, part);
    }
    return (uint32_t)part;
}

static uint32_t end_part(StretchBuilder *builder, PartType type) {
    return plain_part(builder, type, 0, 0, 0);
}

static bool may_be(const Node *condition, bool truth) {
    return condition->type != NODE_CONSTANT || value_equal(condition->value, value_truth(truth));
}

// A branch that the condition rules out may be anything.
static uint32_t guarded(StretchBuilder *builder, const Node *condition, uint32_t yes, uint32_t no) {
    if (condition->type == NODE_CONSTANT) {
        return may_be(condition, true)    ? yes
               : may_be(condition, false) ? no
                                          : end_part(builder, PART_FAULT);
    }
    Stretch *stretch = builder->stretch;
    uint32_t guard = keys_add(builder->guards, &condition->id);
    if (guard == stretch->guards.count) {
        ARRAY_PUSH(builder->stretches->arena, &stretch->guards,
                   formula_of(builder->stepper->formulas, condition));
    }
    return plain_part(builder, PART_GUARD, guard, yes, no);
}

// The step, the nodes of its live variables, and with `with_gains` those of the gains.
static const uint32_t *key_of(StretchBuilder *builder, State state, size_t step, bool with_gains) {
    const Program *program = builder->program;
    const Indexes *live = &program->live[step];
    arena_reset(&builder->per_node);
    uint32_t *key = ARENA_ARRAY(&builder->per_node, uint32_t, builder->stops->width);
    key[0] = (uint32_t)step;
    for (size_t i = 0; i < live->count; i++) {
        key[i + 1] = state[live->items[i]]->id;
    }
    for (size_t i = 0; with_gains && i < program->totals.count; i++) {
        key[builder->stepper->width + i] = state[program->variables.count + i]->id;
    }
    return key;
}

// Of the live variables; or, with NULL, of the gains.
static const Formula *const *formulas_of(StretchBuilder *builder, State state,
                                         const Indexes *live) {
    size_t count = live == NULL ? builder->program->totals.count : live->count;
    const Formula **formulas = ARENA_ARRAY(builder->stretches->arena, const Formula *, count);
    for (size_t i = 0; i < count; i++) {
        formulas[i] = formula_of(
            builder->stepper->formulas,
            state[live == NULL ? builder->program->variables.count + i : live->items[i]]);
    }
    return formulas;
}

static uint32_t add_leaf(StretchBuilder *builder, State state, size_t step) {
    Stretch *stretch = builder->stretch;
    Stepper *stepper = builder->stepper;
    Arena *arena = builder->stretches->arena;
    const uint32_t *key = key_of(builder, state, step, true);
    StretchLeaf leaf = {.exit = keys_add(builder->exits, key)};
    if (leaf.exit == stretch->exits.count) {
        ARRAY_PUSH(arena, &stretch->exits,
                   (StretchExit){step, formulas_of(builder, state, &builder->program->live[step])});
    }
    Code *amounts = ARENA_ARRAY(&builder->per_node, Code, stepper->gains->width);
    for (size_t i = 0; i < stepper->gains->width; i++) {
        const Node *gained = state[builder->program->variables.count + i];
        leaf.is_open |= gained->type != NODE_CONSTANT || value_is_fault(gained->value);
        amounts[i] = leaf.is_open ? CODE_ZERO : code_of_constant(builder, gained);
    }
    leaf.gain = leaf.is_open ? keys_add(builder->gains, key + stepper->width)
                             : keys_add(stepper->gains, amounts);
    if (leaf.is_open && leaf.gain == stretch->open_gains.count) {
        ARRAY_PUSH(arena, &stretch->open_gains, formulas_of(builder, state, NULL));
    }
    uint32_t index = keys_add(builder->leaves, (uint32_t[]){leaf.exit, leaf.gain, leaf.is_open});
    if (index == stretch->leaves.count) {
        ARRAY_PUSH(arena, &stretch->leaves, leaf);
    }
    return plain_part(builder, PART_LEAF, index, 0, 0);
}

static uint32_t build_from(StretchBuilder *builder, State state, size_t step, bool is_head);

static uint32_t build_toss(StretchBuilder *builder, State state, size_t step, Arena *arena) {
    const JointToss *toss = builder->program->steps.items[step].toss;
    Code *key = ARENA_ARRAY(arena, Code, toss->key.count);
    for (size_t i = 0; i < toss->key.count; i++) {
        const Node *node = in_state(builder, state, toss->key.items[i], value_integer(0));
        if (node->type != NODE_CONSTANT) {
            return give_up(builder);
        }
        key[i] = code_of_constant(builder, node);
    }
    const TossTable *table = stepper_toss(builder->stepper, step, key);
    if (table == NULL) {
        return give_up(builder);
    }
    uint32_t *branches = ARENA_ARRAY(arena, uint32_t, table->count);
    for (size_t row = 0; row < table->count && !builder->has_failed; row++) {
        for (size_t i = 0; i < toss->variables.count; i++) {
            state[toss->variables.items[i]] =
                constant_of(builder, table->outputs[row * toss->variables.count + i]);
        }
        branches[row] = build_from(builder, state, step + 1, false);
    }
    return throw_part(builder, branches, table);
}

// NULL if there are none to go by.
static const Options *offer_of(StretchBuilder *builder, size_t step, const Node *from,
                               const Node *count) {
    Stepper *stepper = builder->stepper;
    if (from->type == NODE_CONSTANT && count->type == NODE_CONSTANT) {
        return stepper_offer(stepper, step, code_of_constant(builder, from),
                             code_of_constant(builder, count));
    }
    if (builder->program->steps.items[step].nodes[CHOICE_COUNT] != NULL) {
        return NULL;
    }
    const Options *options = map_get_pointer(&builder->offers, from);
    if (options == NULL) {
        const Formula *formula = formula_of(stepper->formulas, from);
        stepper_load(stepper, keys_at(builder->stretches->keys, builder->position));
        options = stepper_offer(stepper, step, formula_value(stepper->formulas, formula), 0);
        if (options != NULL) {
            Arena *arena = builder->stretches->arena;
            ARRAY_PUSH(arena, &builder->stretch->offers,
                       (OpenOffer){step, formula, *options, keys_new(arena, 1)});
            map_put_pointer(&builder->offers, &builder->scratch, from,
                            arena_copy(&builder->scratch, options, sizeof *options));
        }
    }
    return options;
}

// The options that may be allowed, each with the condition for that.
typedef struct {
    ARRAY_OF(Code) options;
    Nodes conditions;
} OpenOptions;

static OpenOptions list_options(StretchBuilder *builder, State state, size_t index, Arena *arena) {
    const Step *step = &builder->program->steps.items[index];
    Graph *graph = builder->program->graph;
    Value yes = value_truth(true);
    const Node *from = in_state(builder, state, step->nodes[STEP_VALUE], yes);
    const Node *pick = step->nodes[CHOICE_PICK] == NULL
                           ? NULL
                           : in_state(builder, state, step->nodes[CHOICE_PICK], yes);
    const Options *found =
        offer_of(builder, index, from, in_state(builder, state, step->nodes[CHOICE_COUNT], yes));
    Options offered = found == NULL ? (Options){0} : *found;
    OpenOptions open = {0};
    builder->has_failed |= found == NULL;
    for (size_t i = 0; i < offered.count; i++) {
        const Node *option = state[step->variable] = constant_of(builder, offered.items[i]);
        const Node *parts[] = {
            pick == NULL ? graph_constant(graph, yes)
                         : graph_operator(graph, OP_EQUAL, NOWHERE, pick, option),
            from->type == NODE_CONSTANT ? graph_constant(graph, yes)
                                        : graph_operator(graph, OP_IN, NOWHERE, option, from),
            in_state(builder, state, step->nodes[CHOICE_ALLOWED], yes)};
        const Node *condition = graph_node(graph, NODE_AND, NOWHERE, parts, COUNT_OF(parts));
        if (!value_equal(condition->value, value_truth(false))) {
            ARRAY_PUSH(arena, &open.options, offered.items[i]);
            ARRAY_PUSH(arena, &open.conditions, condition);
        }
    }
    return open;
}

static uint32_t add_choice(StretchBuilder *builder, State state, size_t step, PartType type,
                           OpenOptions open, const uint32_t *after, Arena *arena) {
    Stretch *stretch = builder->stretch;
    Arena *lasting = builder->stretches->arena;
    uint32_t none =
        end_part(builder, type == PART_CHOICE_OF_1 ? PART_NO_OPTION : PART_NO_OPTION_OF_2);
    uint32_t *branches = ARENA_ARRAY(arena, uint32_t, open.options.count);
    for (size_t i = 0; i < open.options.count; i++) {
        branches[i] = guarded(builder, open.conditions.items[i], after[i], none);
    }
    ARRAY_PUSH(lasting, &stretch->choices,
               (StretchChoice){
                   {step, formulas_of(builder, state, &builder->program->live[step])},
                   formulas_of(builder, state, NULL),
                   arena_copy(lasting, open.options.items, open.options.count * sizeof(Code))});
    return add_part(builder, type, branches, open.options.count, stretch->choices.count - 1);
}

// Where there are options: the choice of whichever player has it, or a strategy's.
static uint32_t build_decision(StretchBuilder *builder, State state, size_t index, OpenOptions open,
                               Arena *arena) {
    const Step *step = &builder->program->steps.items[index];
    Graph *graph = builder->program->graph;
    const Node *ruled = in_state(builder, state, step->nodes[CHOICE_RULED], value_truth(false));
    const Node *player = in_state(builder, state, step->nodes[CHOICE_PLAYER], value_integer(1));
    bool is_pick = step->nodes[CHOICE_PICK] != NULL;
    uint32_t *after = ARENA_ARRAY(arena, uint32_t, open.options.count);
    for (size_t i = 0; may_be(ruled, false) && i < open.options.count && !builder->has_failed;
         i++) {
        state[step->variable] = constant_of(builder, open.options.items[i]);
        after[i] = build_from(builder, state, index + 1, false);
    }
    uint32_t part = end_part(builder, PART_FAULT);
    for (size_t i = 0; is_pick && i < open.options.count; i++) {
        part = guarded(builder, open.conditions.items[i], after[i], part);
    }
    uint32_t by_strategy =
        may_be(ruled, true) ? build_from(builder, state, step->strategy, false) : 0;
    for (int64_t seat = 2; !is_pick && seat >= 1; seat--) {
        const Node *has_it = graph_operator(graph, OP_EQUAL, NOWHERE, player,
                                            graph_constant(graph, value_integer(seat)));
        uint32_t choice =
            may_be(has_it, true) && may_be(ruled, false)
                ? add_choice(builder, state, index, seat == 1 ? PART_CHOICE_OF_1 : PART_CHOICE_OF_2,
                             open, after, arena)
                : 0;
        part =
            guarded(builder, has_it,
                    may_be(has_it, true) ? guarded(builder, ruled, by_strategy, choice) : 0, part);
    }
    return part;
}

static uint32_t build_choice(StretchBuilder *builder, State state, size_t index, Arena *arena) {
    Graph *graph = builder->program->graph;
    size_t target = builder->program->steps.items[index].target;
    OpenOptions open = list_options(builder, state, index, arena);
    const Node *any =
        graph_node(graph, NODE_OR, NOWHERE, open.conditions.items, open.conditions.count);
    uint32_t part = may_be(any, true) ? build_decision(builder, state, index, open, arena) : 0;
    uint32_t none = target != NOT_FOUND && may_be(any, false)
                        ? build_from(builder, state, target, false)
                        : end_part(builder, PART_FAULT);
    return guarded(builder, any, part, none);
}

static uint32_t build_stop(StretchBuilder *builder, State state, size_t step, Arena *arena) {
    uint32_t number = keys_add(builder->stops, key_of(builder, state, step, true));
    if (number < builder->stop_parts.count) {
        return builder->stop_parts.items[number] == NO_PART ? give_up(builder)
                                                            : builder->stop_parts.items[number];
    }
    ARRAY_PUSH(&builder->scratch, &builder->stop_parts, NO_PART);
    uint32_t part = (builder->program->steps.items[step].type == STEP_TOSS
                         ? build_toss
                         : build_choice)(builder, state, step, arena);
    return builder->stop_parts.items[number] = part;
}

static uint32_t run_open(StretchBuilder *builder, State state, size_t index, bool is_head,
                         Arena *arena) {
    const Program *program = builder->program;
    for (size_t count = 0; count < MOST_STEPS_IN_A_ROW && !builder->has_failed; count++, index++) {
        const Step *step = &program->steps.items[index];
        if (step->type == STEP_END ||
            (builder->stretches->is_head[index] && (count > 0 || !is_head))) {
            return add_leaf(builder, state, index);
        }
        if (step->type == STEP_TOSS || step->type == STEP_CHOOSE) {
            return build_stop(builder, state, index, arena);
        }
        const Node *value = in_state(builder, state, step->nodes[STEP_VALUE], value_truth(false));
        if (step->type == STEP_SET) {
            state[step->variable] = value;
        } else if (step->type == STEP_ADD) {
            const Node **gained =
                &state[program->variables.count + index_among(&program->totals, step->variable)];
            *gained = graph_operator(program->graph, OP_ADD, NOWHERE, *gained, value);
        } else if (value->type == NODE_CONSTANT && may_be(value, false) &&
                   step->type != STEP_NEED) {
            index = step->target - 1;
        } else if (value->type != NODE_CONSTANT || !may_be(value, true)) {
            uint32_t yes = may_be(value, true) ? build_from(builder, state, index + 1, false) : 0;
            bool goes_on = step->type != STEP_NEED && may_be(value, false);
            return guarded(builder, value, yes,
                           goes_on ? build_from(builder, state, step->target, false)
                                   : end_part(builder, PART_FAULT));
        }
    }
    return give_up(builder);
}

// It leaves the state as it was.
static uint32_t build_from(StretchBuilder *builder, State state, size_t step, bool is_head) {
    builder->has_failed |= builder->depth == DEEPEST / 2 ||
                           !run_spend(builder->stepper->run, STEPS_PER_NODE + builder->width);
    if (builder->has_failed) {
        return 0;
    }
    Arena arena = {0};
    builder->depth++;
    uint32_t part = run_open(builder, arena_copy(&arena, state, builder->width * sizeof *state),
                             step, is_head, &arena);
    builder->depth--;
    arena_free(&arena);
    return part;
}

Stretch *build_stretch(Stretches *stretches, size_t position) {
    Stepper *stepper = stretches->stepper;
    Program *program = stepper->program;
    StretchBuilder builder = {stretches, stepper,
                              program,   ARENA_NEW(stretches->arena, Stretch),
                              position,  .width = program->variables.count + program->totals.count};
    Arena *scratch = &builder.scratch;
    builder.stops = keys_new(scratch, stepper->width + program->totals.count);
    builder.exits = keys_new(scratch, stepper->width);
    builder.gains = keys_new(scratch, program->totals.count);
    builder.plain = keys_new(scratch, 4);
    builder.leaves = keys_new(scratch, 3);
    builder.guards = keys_new(scratch, 1);
    State state = ARENA_ARRAY(scratch, const Node *, builder.width);
    for (size_t i = 0; i < builder.width; i++) {
        state[i] = i >= program->variables.count ? constant_of(&builder, CODE_ZERO)
                   : position == 0
                       ? graph_constant(program->graph, program->variables.items[i].initial)
                       : graph_parameter(program->graph, (unsigned)i);
    }
    Stretch *stretch = builder.stretch;
    HEAP_RESERVE(stretches->arena, &stretch->branches, 1); // so that it is never NULL
    uint32_t root = build_from(
        &builder, state, position == 0 ? 0 : keys_at(stretches->keys, position)[0], position > 0);
    if (!builder.has_failed) {
        sort_parts(stretch, root, scratch);
        stretch->settings =
            keys_new(stretches->arena, setting_words(stretch) + stretch->open_gains.count);
    }
    arena_free(scratch);
    arena_free(&builder.per_node);
    return builder.has_failed ? NULL : stretch;
}
