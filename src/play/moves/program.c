#include "play/moves/program.h"

#include "base/messages/play.def"

#include <stdlib.h>

static int compare_indexes(const void *a, const void *b) {
    return (*(const uint32_t *)a > *(const uint32_t *)b) -
           (*(const uint32_t *)a < *(const uint32_t *)b);
}

bool indexes_have(const Indexes *indexes, size_t index) {
    return indexes->count > 0 && bsearch(&(uint32_t){(uint32_t)index}, indexes->items,
                                         indexes->count, sizeof(uint32_t), compare_indexes) != NULL;
}

size_t index_among(const Indexes *indexes, size_t index) {
    for (size_t i = 0; i < indexes->count; i++) {
        if (indexes->items[i] == index) {
            return i;
        }
    }
    return NOT_FOUND;
}

static const Indexes *united(Arena *arena, const Indexes *a, const Indexes *b) {
    Indexes both = {0};
    for (size_t i = 0; i < b->count; i++) {
        if (!indexes_have(a, b->items[i])) {
            ARRAY_PUSH(arena, &both, b->items[i]);
        }
    }
    if (both.count == 0 || both.count + a->count == b->count) {
        return both.count == 0 ? a : b;
    }
    for (size_t i = 0; i < a->count; i++) {
        ARRAY_PUSH(arena, &both, a->items[i]);
    }
    qsort(both.items, both.count, sizeof(uint32_t), compare_indexes);
    return arena_copy(arena, &both, sizeof both);
}

const Indexes *variables_read(Program *program, const Node *node) {
    static const Indexes NONE;
    if (node == NULL || !node->parametric) {
        return &NONE;
    }
    const Indexes *read = map_get_pointer(&program->reads, node);
    if (read == NULL) {
        Indexes own = {0};
        if (node->type == NODE_PARAMETER) {
            ARRAY_PUSH(program->arena, &own, node->index);
        }
        read = arena_copy(program->arena, &own, sizeof own);
        for (size_t i = 0; i < node->count; i++) {
            read = united(program->arena, read, variables_read(program, node->parts[i]));
        }
        map_put_pointer(&program->reads, program->arena, node, read);
    }
    return read;
}

const Node *with_parameters(Graph *graph, Arena *arena, Map *copies, Nodes parts, size_t first,
                            const Node *node) {
    for (size_t i = 0; i < parts.count && map_get_pointer(copies, parts.items[i]) == NULL; i++) {
        map_put_pointer(copies, arena, parts.items[i],
                        graph_parameter(graph, (unsigned)(first + i)));
    }
    return graph_import(graph, arena, copies, node);
}

size_t step_successors(const Step *step, size_t index, size_t successors[3]) {
    size_t count = 0;
    if (step->type != STEP_JUMP && step->type != STEP_END) {
        successors[count++] = index + 1;
    }
    if (step->target != NOT_FOUND) {
        successors[count++] = step->target;
    }
    if (step->nodes[CHOICE_RULED] != NULL) {
        successors[count++] = step->strategy;
    }
    return count;
}

Program *program_of(Run *run, Arena *arena, const Game *game, bool plainly, Indexes ordinary) {
    const Play *play = game->play;
    if (play->steps.count > LIMIT_PLAY_LINES) {
        run_limit(run, play->span, MSG_PLAY_TOO_MANY_STEPS, LIMIT_PLAY_LINES);
        return NULL;
    }
    Program *program = ARENA_NEW(arena, Program);
    *program = (Program){run, arena, game, .graph = graph_new(run, arena, false)};
    Map copies = {0};
    for (size_t i = 0; i < play->variables.count; i++) {
        ARRAY_PUSH(arena, &program->variables, play->variables.items[i]);
    }
    for (size_t i = 0; i < play->steps.count; i++) {
        Step step = play->steps.items[i];
        for (size_t j = 0; j < STEP_NODES; j++) {
            step.nodes[j] = step.nodes[j] == NULL
                                ? NULL
                                : graph_import(program->graph, arena, &copies, step.nodes[j]);
        }
        ARRAY_PUSH(arena, &program->steps, step);
    }
    find_live_variables(program);
    find_running_totals(program, ordinary);
    find_live_variables(program);
    gather_tosses(program, plainly);
    find_live_variables(program);
    return run->stopped ? NULL : program;
}
