// A running total is a result that is begun once, and otherwise only added to or taken from.
#include "play/moves/program.h"

// What the node adds to the variable, as in `x + d6`, `2 + x - 1` or `if won then x + 1 else x`.
// NULL if it does anything else with it. `effort` keeps shared parts from being walked for ever.
static const Node *amount_added(Program *program, const Node *node, size_t variable,
                                unsigned *effort) {
    if (node->type == NODE_PARAMETER) {
        return node->index == variable ? graph_constant(program->graph, value_integer(0)) : NULL;
    }
    bool is_sum = node_is_operator(node, OP_ADD) || node_is_operator(node, OP_SUBTRACT);
    if ((!is_sum && node->type != NODE_IF) || *effort == 0) {
        return NULL;
    }
    --*effort;
    const Node *parts[3] = {0};
    size_t with_variable = 0;
    for (size_t i = 0; i < node->count; i++) {
        bool reads = indexes_have(variables_read(program, node->parts[i]), variable);
        bool may_read = is_sum ? i == 0 || node->op == OP_ADD : i > 0;
        parts[i] = !reads     ? node->parts[i]
                   : may_read ? amount_added(program, node->parts[i], variable, effort)
                              : NULL;
        with_variable += reads;
        if (parts[i] == NULL) {
            return NULL;
        }
    }
    if (with_variable != node->count - 1) {
        return NULL;
    }
    bool adds_to_zero =
        node_is_operator(node, OP_ADD) && node_is_integer(parts[0]) && parts[0]->value.integer == 0;
    return adds_to_zero ? parts[1] : graph_rebuild(program->graph, node, parts);
}

static bool is_read_by(Program *program, const Step *step, size_t variable) {
    bool is_read = false;
    for (size_t i = 0; i < STEP_NODES; i++) {
        is_read |= indexes_have(variables_read(program, step->nodes[i]), variable);
    }
    return is_read;
}

// A result is a name of the play's own level, so its first set is reached once.
static bool find_amounts(Program *program, size_t variable, const Node **amounts) {
    size_t sets_so_far = 0;
    for (size_t i = 0; i < program->steps.count; i++) {
        const Step *step = &program->steps.items[i];
        bool sets = step->type == STEP_SET && step->variable == variable;
        amounts[i] = !sets             ? NULL
                     : sets_so_far > 0 ? amount_added(program, step->nodes[STEP_VALUE], variable,
                                                      &(unsigned){1000})
                                       : step->nodes[STEP_VALUE];
        if (amounts[i] == NULL && (sets || is_read_by(program, step, variable))) {
            return false;
        }
        const Step *written = &program->game->play->steps.items[i];
        sets_so_far += written->type == STEP_SET && written->variable == variable;
    }
    return sets_so_far > 1;
}

void find_running_totals(Program *program, Indexes ordinary) {
    const Node **amounts = ARENA_ARRAY(program->arena, const Node *, program->steps.count);
    for (uint32_t variable = 0; variable < program->variables.count; variable++) {
        const Variable *track = &program->variables.items[variable];
        if (!track->is_number || !track->is_result ||
            index_among(&ordinary, variable) != NOT_FOUND ||
            !run_spend(program->run, 100 * program->steps.count) ||
            !find_amounts(program, variable, amounts)) {
            continue;
        }
        ARRAY_PUSH(program->arena, &program->totals, variable);
        for (size_t i = 0; i < program->steps.count; i++) {
            if (amounts[i] != NULL) {
                program->steps.items[i].type = STEP_ADD;
                program->steps.items[i].nodes[STEP_VALUE] = amounts[i];
            }
        }
    }
}
