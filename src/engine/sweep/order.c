// The order of a sweep: which faces are decided together, as one step, and from which end. A fold
// that gathers needs each of its faces to have a step of its own. The fold with the strongest claim
// chooses the steps, and any fold that they do not suit is the program's misfit.
#include "engine/sweep/program.h"

#include <stdlib.h>

static bool needs_order(const Fold *fold) {
    return fold->type >= FOLD_RUN;
}

static int64_t size_before(const Fold *window) {
    return node_pool_size(window->node->parts[0]);
}

static bool must_start_at_its_end(const Fold *fold) {
    return fold->type == FOLD_BEATS || (fold->type == FOLD_WINDOW && size_before(fold) < 0);
}

// Start where a fold must; or else where the kept faces are, so as to stop early.
static bool choose_descending(const Program *program) {
    const Fold *keenest = NULL;
    for (size_t i = 0; i < program->folds.count; i++) {
        const Fold *fold = program->folds.items[i];
        if (must_start_at_its_end(fold)) {
            return fold->type == FOLD_BEATS || fold->from_top;
        }
        if ((fold->type == FOLD_WINDOW && (keenest == NULL || keenest->type != FOLD_WINDOW)) ||
            (fold->type == FOLD_EXTREME && keenest == NULL)) {
            keenest = fold;
        }
    }
    return keenest == NULL ||
           keenest->from_top == (keenest->type == FOLD_EXTREME || keenest->keeps);
}

static bool place_window(const Program *program, Fold *window) {
    int64_t size = size_before(window);
    int64_t number = window->number;
    bool keeps_first = window->keeps;
    if (window->from_top != program->descending) {
        number = number < size ? size - number : 0;
        keeps_first = !keeps_first;
    }
    window->skip = keeps_first ? 0 : (int32_t)number;
    window->end = keeps_first ? (int32_t)number : LARGEST_REGISTER;
    return window->from_top == program->descending || size >= 0;
}

static int stronger_claim_first(const void *a, const void *b) {
    const Fold *first = *(const Fold *const *)a;
    const Fold *second = *(const Fold *const *)b;
    if (needs_order(first) != needs_order(second)) {
        return needs_order(first) ? -1 : 1;
    }
    if (first->faces->count != second->faces->count) {
        return first->faces->count > second->faces->count ? -1 : 1;
    }
    return first->index - second->index;
}

// `keys` has, for each supply, the value by which each face is placed, or a fault.
static void claim_faces(const Program *program, const Fold *fold, Value **keys) {
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; i < fold->inputs[side].parts.count; i++) {
            StreamPart part = fold->inputs[side].parts.items[i];
            if (part.emitter->fold >= 0) {
                continue;
            }
            Value *own = keys[program->sources.items[part.emitter->source].supply];
            for (size_t j = 0; j < part.emitter->count; j++) {
                own[j] = value_is_fault(own[j]) ? part.faces[j] : own[j];
            }
        }
    }
}

static Value **choose_keys(Program *program, size_t *face_count) {
    Arena *arena = program->arena;
    Value **keys = ARENA_ARRAY(arena, Value *, program->supplies.count);
    for (size_t i = 0; i < program->supplies.count; i++) {
        size_t count = program->supplies.items[i].faces->count;
        keys[i] = ARENA_ARRAY(arena, Value, count);
        for (size_t j = 0; j < count; j++) {
            keys[i][j].type = VALUE_FAULT;
        }
        *face_count += count;
    }
    const Fold **claims = ARENA_ARRAY(arena, const Fold *, program->folds.count);
    size_t count = 0;
    for (size_t i = 0; i < program->folds.count; i++) {
        if (fold_gathers(program->folds.items[i])) {
            claims[count++] = program->folds.items[i];
        }
    }
    qsort((void *)claims, count, sizeof *claims, stronger_claim_first);
    for (size_t i = 0; i < count; i++) {
        claim_faces(program, claims[i], keys);
    }
    return keys;
}

static void place_supplies(Program *program) {
    size_t face_count = 0;
    Value **keys = choose_keys(program, &face_count);
    Pool *steps = pool_new(program->arena, face_count);
    for (size_t i = 0; i < program->supplies.count; i++) {
        for (size_t j = 0; j < program->supplies.items[i].faces->count; j++) {
            pool_add(steps, keys[i][j], !value_is_fault(keys[i][j]));
        }
    }
    pool_settle(steps);
    program->step_count = steps->count;
    for (size_t i = 0; i < program->supplies.count; i++) {
        Supply *supply = &program->supplies.items[i];
        supply->steps = ARENA_ARRAY(program->arena, int32_t, supply->faces->count);
        for (size_t j = 0; j < supply->faces->count; j++) {
            size_t place = value_is_fault(keys[i][j]) ? NOT_FOUND : pool_find(steps, keys[i][j]);
            supply->steps[j] = place == NOT_FOUND    ? NO_STEP
                               : program->descending ? (int32_t)(steps->count - 1 - place)
                                                     : (int32_t)place;
        }
        for (size_t j = 0; j < supply->source_count; j++) {
            program->sources.items[supply->first_source + j].emitter->steps = supply->steps;
        }
    }
}

static bool place_part(Fold *fold, StreamPart part, int32_t *steps) {
    for (size_t i = 0; i < part.emitter->count; i++) {
        if (value_is_fault(part.faces[i])) {
            continue;
        }
        int32_t face = (int32_t)pool_find(fold->faces, part.faces[i]);
        int32_t step = part.emitter->steps[i];
        if (fold->face_at_step[step] != face &&
            (fold->face_at_step[step] >= 0 || steps[face] != NO_STEP)) {
            return false;
        }
        fold->face_at_step[step] = face;
        steps[face] = step;
    }
    return true;
}

static bool place_fold(Program *program, Fold *fold) {
    int32_t *steps = ARENA_ARRAY(program->arena, int32_t, fold->faces->count);
    fold->face_at_step = ARENA_ARRAY(program->arena, int32_t, program->step_count);
    for (size_t i = 0; i < fold->faces->count; i++) {
        steps[i] = NO_STEP;
    }
    for (size_t i = 0; i < program->step_count; i++) {
        fold->face_at_step[i] = -1;
    }
    bool fits = fold->type != FOLD_WINDOW || place_window(program, fold);
    for (size_t side = 0; side < 2; side++) {
        for (size_t i = 0; fits && i < fold->inputs[side].parts.count; i++) {
            fits = place_part(fold, fold->inputs[side].parts.items[i], steps);
        }
    }
    for (size_t i = 1; fits && needs_order(fold) && i < fold->faces->count; i++) {
        fits = (steps[i] < steps[i - 1]) == program->descending;
    }
    if (fold->output != NULL) {
        fold->output->steps = steps;
    }
    return fits && (fold->type != FOLD_BEATS || program->descending);
}

bool program_order(Program *program) {
    program->descending = choose_descending(program);
    place_supplies(program);
    for (size_t i = 0; i < program->folds.count; i++) {
        Fold *fold = program->folds.items[i];
        if (!run_spend(program->job->run, 50 * program->step_count)) {
            return false;
        }
        if (fold_gathers(fold) && !place_fold(program, fold)) {
            program->misfit = fold->node;
            program->misfit_faces = fold->faces->count;
            return false;
        }
    }
    return true;
}
