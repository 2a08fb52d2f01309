// What the rest of the game makes of each ending of the play.
//
// A total that is only added up and multiplied need not be in the position. `5 - 2 * throws` is
// read at an ending with `throws` as 0 and as 1, which gives the constant 5 and the *slope* -2, and
// the moments of the total do the rest.
#include "play/solved/solution.h"

static bool is_played(void *context, const Node *node) {
    (void)context;
    return node->type == NODE_PLAYED;
}

const Node *on_results(Solution *solution, const Node *node) {
    Graph *graph = solution->stepper->program->graph;
    Arena scratch = {0};
    Map copies = {0};
    Nodes results = nodes_largest_parts(&scratch, nodes_of(&node, 1), is_played, NULL);
    for (size_t i = 0; i < results.count; i++) {
        map_put_pointer(&copies, &scratch, results.items[i],
                        graph_parameter(graph, results.items[i]->index));
    }
    node = graph_import(graph, &scratch, &copies, node);
    arena_free(&scratch);
    return node;
}

static const Node *linear_total(const Program *program, size_t total) {
    return graph_parameter(program->graph, (unsigned)(program->variables.count + total));
}

static const Node *linearised(Program *program, Arena *arena, Map *copies, const Node *node) {
    const Node *copy = node->parametric ? map_get_pointer(copies, node) : node;
    if (copy != NULL) {
        return copy;
    }
    if (node->type == NODE_PARAMETER) {
        size_t total = index_among(&program->totals, node->index);
        return total == NOT_FOUND ? node : linear_total(program, total);
    }
    bool picks = node->type == NODE_IF || node->type == NODE_SELECT;
    bool adds = node_is_operator(node, OP_ADD) || node_is_operator(node, OP_SUBTRACT) ||
                node_is_operator(node, OP_NEGATE);
    const Node **parts = arena_copy(arena, node->parts, node->count * sizeof(Node *));
    for (size_t i = 0; i < node->count; i++) {
        bool scales = node_is_operator(node, OP_MULTIPLY)
                          ? parts[0] == node->parts[0]
                          : node_is_operator(node, OP_DIVIDE) && i == 0;
        if (adds || scales || (picks && i > 0)) {
            parts[i] = linearised(program, arena, copies, parts[i]);
        }
    }
    copy = graph_rebuild(program->graph, node, parts);
    map_put_pointer(copies, arena, node, copy);
    return copy;
}

const Node *with_linear_totals(Solution *solution, const Node *node) {
    Arena scratch = {0};
    node = linearised(solution->stepper->program, &scratch, &(Map){0}, node);
    arena_free(&scratch);
    return node;
}

Indexes add_slope_columns(Solution *solution, Arena *arena, const Node *linear, Nodes *columns) {
    Program *program = solution->stepper->program;
    Indexes totals = {0};
    ARRAY_PUSH(arena, columns, linear);
    for (uint32_t total = 0; total < program->totals.count; total++) {
        const Node *zero = linear_total(program, total);
        if (indexes_have(variables_read(program, linear), zero->index)) {
            Map copies = {0};
            map_put_pointer(&copies, arena, zero,
                            graph_operator(program->graph, OP_ADD, NOWHERE, zero,
                                           graph_constant(program->graph, value_integer(1))));
            ARRAY_PUSH(arena, columns, graph_import(program->graph, arena, &copies, linear));
            ARRAY_PUSH(arena, &totals, total);
        }
    }
    return totals;
}

Indexes totals_read(Solution *solution, Arena *arena, Nodes nodes) {
    Program *program = solution->stepper->program;
    Indexes totals = {0};
    for (uint32_t total = 0; total < program->totals.count; total++) {
        bool is_read = false;
        for (size_t i = 0; i < nodes.count; i++) {
            is_read |=
                indexes_have(variables_read(program, nodes.items[i]), program->totals.items[total]);
        }
        if (is_read) {
            ARRAY_PUSH(arena, &totals, total);
        }
    }
    return totals;
}

struct ResultReader {
    Run *run;
    Solution *solution;
    Nodes columns;
    bool keeps_faults;
    Value *parameters;
    Evaluator *evaluator;
    PreparedQuestion *question; // if the columns roll dice of their own
};

ResultReader *result_reader_new(Run *run, Arena *arena, Solution *solution, Nodes columns,
                                bool keeps_faults) {
    const Program *program = solution->stepper->program;
    ResultReader reader = {
        run,
        solution,
        columns,
        keeps_faults,
        ARENA_ARRAY(arena, Value, program->variables.count + program->totals.count),
        .evaluator = evaluator_new(run, arena, NULL, NULL)};
    for (size_t i = 0; i < columns.count && reader.question == NULL; i++) {
        if (columns.items[i]->random) {
            reader.question = engine_prepare(
                run, arena,
                &(Question){solution->game, columns.items, columns.count, "dice after the play",
                            .ignore_given = true, .keeps_faults = true});
        }
    }
    return arena_copy(arena, &reader, sizeof reader);
}

// A total's variable holds 0, or the fault that was added to it.
static void set_totals(ResultReader *reader, const TrackedChain *tracked, size_t ending) {
    const Stepper *stepper = reader->solution->stepper;
    const Program *program = stepper->program;
    Value *linear = reader->parameters + program->variables.count;
    for (size_t i = 0; i < program->totals.count; i++) {
        linear[i] = reader->parameters[program->totals.items[i]];
    }
    for (size_t i = 0; tracked != NULL && i < tracked->trackings.count; i++) {
        const Tracking *tracking = &tracked->trackings.items[i];
        if (!value_is_fault(linear[tracking->total])) {
            reader->parameters[program->totals.items[tracking->total]] =
                tracked_value(stepper->codes, tracking, keys_at(tracked->keys, ending)[i + 1]);
        }
    }
}

static const Distribution *evaluate_columns(ResultReader *reader, Arena *arena) {
    Value *values = ARENA_ARRAY(arena, Value, reader->columns.count);
    for (size_t i = 0; i < reader->columns.count; i++) {
        values[i] = evaluate(reader->evaluator, reader->columns.items[i]);
    }
    mpz_srcptr one = ratio_bottom(NO_RATIO);
    const Outcome *outcome = arena_copy(arena, &(Outcome){values, one, NULL}, sizeof *outcome);
    return arena_copy(arena, &(Distribution){1, outcome, .total = one}, sizeof(Distribution));
}

const Distribution *read_results(ResultReader *reader, const TrackedChain *tracked, size_t ending) {
    const Solution *solution = reader->solution;
    Stepper *stepper = solution->stepper;
    size_t position =
        tracked == NULL || tracked == solution->aimed ? ending : keys_at(tracked->keys, ending)[0];
    const uint32_t *key = key_of_position(solution, position);
    const Indexes *live = &stepper->program->live[key[0]];
    for (size_t i = 0; i < live->count; i++) {
        reader->parameters[live->items[i]] = value_of(stepper->codes, key[i + 1]);
    }
    set_totals(reader, tracked, ending);
    evaluator_set_parameters(reader->evaluator, reader->parameters);
    Arena *scratch = evaluator_scratch(reader->evaluator);
    const Distribution *results =
        reader->question == NULL
            ? evaluate_columns(reader, scratch)
            : engine_ask_prepared(reader->question, scratch, reader->parameters);
    for (size_t i = 0;
         results != NULL && !reader->keeps_faults && i < results->count * reader->columns.count;
         i++) {
        Value value =
            results->outcomes[i / reader->columns.count].values[i % reader->columns.count];
        if (value_is_fault(value)) {
            stepper_load(stepper, key);
            report_fault_in_play(reader->run, value.fault,
                                 stepper_position(stepper, scratch, key[0]), true);
            return NULL;
        }
    }
    return run_spend(reader->run, 50) ? results : NULL;
}
