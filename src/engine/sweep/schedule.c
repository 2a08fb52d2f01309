// When each fold acts, and what is still to come for it after each move.
#include "engine/sweep/program.h"

#include <stdlib.h>
#include <string.h>

// The moves of one step, and for each of them whether it feeds each fold.
typedef struct {
    Move *moves;
    size_t count;
    bool *feeds;
} Step;

static void mark_fed(const Program *program, const Step *step, size_t move, Updates updates) {
    for (size_t i = 0; i < updates.count; i++) {
        step->feeds[move * program->folds.count + (size_t)updates.items[i].fold] = true;
    }
}

static int32_t need_at(Program *program, const Fold *fold, size_t face) {
    const Set *sets = fold->faces->sets;
    if (fold->type == FOLD_HAS_ALL) {
        return (int32_t)sets[face].count;
    }
    size_t lower = program->descending ? face : face - 1;
    if (fold->type != FOLD_RUN || lower >= fold->faces->count - 1) {
        return 0;
    }
    Value next = value_operate(program->arena, OP_ADD, sets[lower].face, value_integer(1));
    return value_equal(next, sets[lower + 1].face);
}

// A fold acts after the last move that feeds it. A window and `beats` can act on part of a step, so
// they act after each, and then have nothing to remember in between.
static void schedule_fold(Program *program, const Step *step, const Fold *fold) {
    size_t index = (size_t)fold->index;
    size_t first = NOT_FOUND;
    size_t last = 0;
    for (size_t i = 0; i < step->count; i++) {
        if (step->feeds[i * program->folds.count + index]) {
            first = first == NOT_FOUND ? i : first;
            last = i;
        }
    }
    if (first == NOT_FOUND) {
        return;
    }
    size_t face = (size_t)fold->face_at_step[step->moves->step];
    Updates updates = fold->output == NULL ? (Updates){0} : fold->output->updates[face];
    for (size_t i = fold->is_direct ? first : 0; i <= last; i++) {
        step->moves[i].lookaheads[index].is_waiting = i < last;
        if (i == last ||
            (fold->type >= FOLD_WINDOW && step->feeds[i * program->folds.count + index])) {
            ARRAY_PUSH(program->arena, &step->moves[i].actions,
                       (Action){fold, updates, need_at(program, fold, face), i == last});
            mark_fed(program, step, i, updates);
        }
    }
}

static void schedule_step(Program *program, Move *moves, size_t count) {
    Step step = {moves, count, memory_zeroed(count * program->folds.count, sizeof(bool))};
    for (size_t i = 0; i < count; i++) {
        mark_fed(program, &step, i, moves[i].updates);
    }
    for (size_t i = 0; i < program->folds.count; i++) {
        if (fold_gathers(program->folds.items[i])) {
            schedule_fold(program, &step, program->folds.items[i]);
        }
    }
    free(step.feeds);
}

static void expect_action(const Action *action, Lookahead *lookaheads) {
    Lookahead *own = &lookaheads[action->fold->index];
    own->reach =
        action->fold->type == FOLD_RUN && action->need == 0 ? 0 : own->reach + action->need;
    for (size_t i = 0; i < action->updates.count; i++) {
        Update update = action->updates.items[i];
        Lookahead *fed = &lookaheads[update.fold];
        fed->rises |= update.gain > 0;
        fed->falls |= update.gain < 0;
        fed->most =
            update.type == UPDATE_RAISE && update.gain > fed->most ? update.gain : fed->most;
    }
}

// Makes the lookaheads those from before the move.
static void expect_move(const Program *program, const Move *move, bool is_last,
                        Lookahead *lookaheads, int32_t *gains) {
    memset(gains, 0, program->folds.count * sizeof *gains);
    for (size_t i = 0; i < move->updates.count; i++) {
        Update update = move->updates.items[i];
        gains[update.fold] = update.type == UPDATE_ADD || update.gain > gains[update.fold]
                                 ? update.gain
                                 : gains[update.fold];
    }
    for (size_t i = 0; i < program->folds.count; i++) {
        lookaheads[i].least =
            is_last || gains[i] < lookaheads[i].least ? gains[i] : lookaheads[i].least;
        lookaheads[i].most =
            is_last || gains[i] > lookaheads[i].most ? gains[i] : lookaheads[i].most;
    }
    for (size_t i = 0; i < move->actions.count; i++) {
        expect_action(&move->actions.items[i], lookaheads);
    }
}

void program_schedule(Program *program) {
    Move *moves = program->moves.items;
    size_t count = program->moves.count;
    size_t folds = program->folds.count;
    Lookahead *all = ARENA_ARRAY(program->arena, Lookahead, (count + 1) * folds);
    size_t step_start = 0;
    for (size_t i = 0; i < count; i++) {
        moves[i].lookaheads = all + i * folds;
        moves[i].ends_step =
            moves[i].step == NO_STEP || i + 1 == count || moves[i + 1].step != moves[i].step;
        if (moves[i].ends_step && moves[i].step != NO_STEP) {
            schedule_step(program, moves + step_start, i + 1 - step_start);
            step_start = i + 1;
        }
    }
    Lookahead *coming = all + count * folds;
    int32_t *gains = ARENA_ARRAY(program->arena, int32_t, folds);
    for (size_t i = count; i-- > 0;) {
        for (size_t j = 0; j < folds; j++) {
            coming[j].is_waiting = moves[i].lookaheads[j].is_waiting;
            moves[i].lookaheads[j] = coming[j];
        }
        expect_move(program, &moves[i], i + 1 == count, coming, gains);
    }
}
