// Which variables can still matter at each step. A set reads nothing unless its own variable is
// live after it, so a count that nothing asks about drops out, with all that fed it.
#include "play/moves/program.h"

#include <string.h>

typedef struct {
    Program *program;
    size_t words;
    uint64_t *sets; // a bit for each variable, before each step
} Liveness;

static bool has_bit(const uint64_t *set, size_t bit) {
    return (set[bit / 64] >> bit % 64 & 1) != 0;
}

static void put_bit(uint64_t *set, size_t bit, bool is_set) {
    set[bit / 64] = (set[bit / 64] & ~((uint64_t)1 << bit % 64)) | (uint64_t)is_set << bit % 64;
}

static void add_reads(Program *program, uint64_t *set, const Node *node) {
    const Indexes *read = variables_read(program, node);
    for (size_t i = 0; i < read->count; i++) {
        put_bit(set, read->items[i], true);
    }
}

static void find_live_after(const Liveness *liveness, size_t index, uint64_t *set) {
    size_t successors[3];
    size_t count = step_successors(&liveness->program->steps.items[index], index, successors);
    memset(set, 0, liveness->words * sizeof *set);
    for (size_t i = 0; i < count; i++) {
        for (size_t word = 0; word < liveness->words; word++) {
            set[word] |= liveness->sets[successors[i] * liveness->words + word];
        }
    }
}

static bool is_idle(const Step *step, const uint64_t *after) {
    return (step->type == STEP_SET || step->type == STEP_ADD) && !has_bit(after, step->variable);
}

static void step_backwards(Program *program, const Step *step, uint64_t *set) {
    if (is_idle(step, set)) {
        return;
    }
    for (size_t i = 0; step->type == STEP_END && i < program->variables.count; i++) {
        put_bit(set, i, program->variables.items[i].is_result);
    }
    if (step->type == STEP_SET) {
        put_bit(set, step->variable, false);
    }
    for (size_t i = 0; step->toss != NULL && i < step->toss->variables.count; i++) {
        put_bit(set, step->toss->variables.items[i], false);
    }
    for (size_t i = 0; step->toss != NULL && i < step->toss->key.count; i++) {
        add_reads(program, set, step->toss->key.items[i]);
    }
    for (size_t i = 0; i < STEP_NODES; i++) {
        add_reads(program, set, step->nodes[i]);
    }
    if (step->type == STEP_CHOOSE) {
        put_bit(set, step->variable, false);
    }
}

void find_live_variables(Program *program) {
    Arena scratch = {0};
    size_t count = program->steps.count;
    Liveness liveness = {program, .words = program->variables.count / 64 + 1};
    size_t bytes = liveness.words * sizeof(uint64_t);
    liveness.sets = arena_alloc(&scratch, count + 1, bytes);
    uint64_t *set = liveness.sets + count * liveness.words;
    for (bool has_changed = true; has_changed && run_spend(program->run, count * (bytes + 50));) {
        has_changed = false;
        for (size_t i = count; i-- > 0;) {
            find_live_after(&liveness, i, set);
            step_backwards(program, &program->steps.items[i], set);
            has_changed |= memcmp(set, liveness.sets + i * liveness.words, bytes) != 0;
            memcpy(liveness.sets + i * liveness.words, set, bytes);
        }
    }
    program->live = ARENA_ARRAY(program->arena, Indexes, count);
    for (size_t i = 0; i < count && run_spend(program->run, program->variables.count); i++) {
        Step *step = &program->steps.items[i];
        find_live_after(&liveness, i, set);
        *step = is_idle(step, set) ? (Step){STEP_JUMP, step->span, .target = i + 1} : *step;
        for (uint32_t variable = 0; variable < program->variables.count; variable++) {
            if (has_bit(liveness.sets + i * liveness.words, variable)) {
                ARRAY_PUSH(program->arena, &program->live[i], variable);
            }
        }
    }
    arena_free(&scratch);
}
