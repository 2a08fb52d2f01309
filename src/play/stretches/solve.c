// Finds the worth of each position at a head. A *layer* is the positions at one distance from the
// end, by the longest way; they need only lower layers, so they can go to threads in any order.
#include "base/messages/play.def"
#include "play/stretches/stretch.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

enum {
    MOST_DEPTH = 3,
    BRANCHES_PER_POLL = 400000000,
    BRANCHES_TO_SHARE = 2000000,
    BRANCHES_PER_STEP = 8
};

// Marks the heads of the loops that lie in fewer than so many others. False if none is at the
// greatest such depth, or one holds a value that a play really played does not have.
static bool mark_heads(Stretches *stretches, size_t depth) {
    const Program *program = stretches->stepper->program;
    const Step *steps = program->steps.items;
    bool is_new = false;
    for (size_t back = 0; back < program->steps.count; back++) {
        size_t head = steps[back].target;
        size_t around = 0;
        for (size_t other = back + 1; head <= back && other < program->steps.count; other++) {
            around += steps[other].target <= head;
        }
        if (head <= back && around < depth) {
            const Indexes *live = &program->live[head];
            if (live->count > 0 &&
                program->variables.items[live->items[live->count - 1]].name == NULL) {
                return false;
            }
            stretches->is_head[head] = true;
            is_new |= around + 1 == depth;
        }
    }
    return is_new;
}

typedef struct {
    uint32_t layer, step, position;
} LayeredPosition;

static int compare_layers(const void *a, const void *b) {
    const LayeredPosition *x = a;
    const LayeredPosition *y = b;
    return x->layer != y->layer ? (x->layer > y->layer) - (x->layer < y->layer)
           : x->step != y->step ? (x->step > y->step) - (x->step < y->step)
                                : (x->position > y->position) - (x->position < y->position);
}

// NULL if play can come back to a position.
static const LayeredPosition *sort_in_layers(Run *run, Arena *arena, const Stretches *stretches) {
    const Chain *chain = &stretches->chain;
    const Components *components = find_components(run, arena, chain, NULL, true);
    if (components == NULL || components->ends.count < components->count) {
        return NULL;
    }
    LayeredPosition *sorted = ARENA_ARRAY(arena, LayeredPosition, components->count);
    uint32_t *layers = ARENA_ARRAY(arena, uint32_t, components->count);
    for (size_t i = 0; i < components->count; i++) {
        uint32_t index = components->order[i];
        Position position = chain->positions.items[index];
        uint32_t layer = 0;
        for (size_t move = position.first; move < position.first + position.count; move++) {
            uint32_t target = chain->targets.items[move];
            if (target == index) {
                return NULL;
            }
            layer = layers[target] >= layer ? layers[target] + 1 : layer;
        }
        layers[index] = layer;
        sorted[index] = (LayeredPosition){layer, keys_at(stretches->keys, index)[0], index};
    }
    qsort(sorted, components->count, sizeof *sorted, compare_layers);
    return sorted;
}

// Some positions of one layer and one stretch.
typedef struct {
    Stretches *stretches;
    StretchReplay *replays[MOST_WORKERS];
    const LayeredPosition *positions;
    size_t count;
    atomic_size_t next;
} SharedWork;

static void replay_share(void *context, unsigned worker) {
    enum { AT_ONCE = 8 * LANES };
    SharedWork *work = context;
    StretchReplay *replay = work->replays[worker];
    for (size_t first = 0; (first = atomic_fetch_add(&work->next, AT_ONCE)) < work->count;) {
        for (size_t end = first + AT_ONCE; first < end && first < work->count; first += LANES) {
            uint32_t positions[LANES];
            size_t count = work->count - first < LANES ? work->count - first : LANES;
            for (size_t lane = 0; lane < count; lane++) {
                positions[lane] = work->positions[first + lane].position;
            }
            replay_stretch(replay, positions, count);
            for (size_t lane = 0; lane < count; lane++) {
                work->stretches->worths[positions[lane]] =
                    replay->worths[replay->stretch->parts.count - 1][lane];
            }
        }
    }
}

static double largest_size(const double *numbers, size_t count) {
    double largest = 0;
    for (size_t i = 0; i < count; i++) {
        largest = isnan(numbers[i]) ? INFINITY : fmax(largest, fabs(numbers[i]));
    }
    return largest;
}

// False if the run stops, or the bound is too wide.
static bool find_worths(Run *run, Arena *scratch, Stretches *stretches,
                        const LayeredPosition *sorted) {
    size_t count = stretches->keys->count;
    unsigned workers = run->threads < MOST_WORKERS ? run->threads : MOST_WORKERS;
    SharedWork work = {.stretches = stretches};
    for (unsigned i = 0; i < workers; i++) {
        work.replays[i] = replay_of_stretches(scratch, stretches);
    }
    double error = 0;
    run->activity = MSG_SOLVING;
    for (size_t first = stretches->chain.endings.count; first < count; first += work.count) {
        const Stretch *stretch = stretch_of(stretches, sorted[first].position);
        size_t branches = stretch->branches.count + stretch->parts.count;
        work.positions = sorted + first;
        work.count = 0;
        work.next = 0;
        while (first + work.count < count && work.count * branches < BRANCHES_PER_POLL &&
               work.positions[work.count].layer == sorted[first].layer &&
               work.positions[work.count].step == sorted[first].step) {
            work.count++;
        }
        in_parallel(work.count * branches < BRANCHES_TO_SHARE ? 1 : workers, false, replay_share,
                    &work);
        error = fmax(error, stretch->error);
        run->done = (double)first / (double)count;
        if (!run_spend(run, (work.count + LANES) * branches / BRANCHES_PER_STEP)) {
            return false;
        }
    }
    double largest = largest_size(stretches->worths, count) +
                     largest_size(stretches->gain_worths, stretches->stepper->gains->count);
    stretches->error = 1.001 * (sorted[count - 1].layer + 1) * error * largest + UNDERFLOW_LOSS;
    return stretches->error <= LIMIT_PLAY_ERROR * fmax(1, fabs(stretches->worths[0]));
}

static bool solve_at_depth(Solution *solution, Stretches *stretches, Arena *scratch) {
    Run *run = &solution->run;
    const LayeredPosition *sorted =
        discover_positions(stretches) ? sort_in_layers(run, scratch, stretches) : NULL;
    if (sorted == NULL) {
        return false;
    }
    Chain *chain = &stretches->chain;
    chain->gain_amounts = stepper_gains(solution->stepper);
    solution->keys = stretches->keys;
    solution->chain = chain;
    bool has_aim = find_aim(solution, false);
    solution->chain = NULL;
    if (!has_aim) {
        return false;
    }
    stretches->gain_worths =
        nearest_doubles(stretches->arena, solution->aim.gains, chain->gain_amounts->count);
    stretches->least_tie_size = least_tie_size(chain, &solution->aim);
    stretches->worths = ARENA_ARRAY(stretches->arena, double, stretches->keys->count);
    for (size_t i = 0; i < chain->endings.count; i++) {
        stretches->worths[chain->endings.items[i]] =
            ratio_to_double(ratio_of(solution->aim.endings[i]));
    }
    return find_worths(run, scratch, stretches, sorted);
}

bool solve_by_stretches(Solution *solution) {
    Run *run = &solution->run;
    Stepper *stepper = solution->stepper;
    size_t steps = stepper->program->steps.count;
    size_t known = solution->untracked.count;
    for (size_t depth = 1; depth <= MOST_DEPTH && solution->game->aim.node != NULL &&
                           run->error_count == 0 && solution->untracked.count == known;
         depth++) {
        Arena *arena = arena_within(&run->arena);
        Stretches *stretches = ARENA_NEW(arena, Stretches);
        *stretches = (Stretches){arena, stepper, ARENA_ARRAY(arena, bool, steps),
                                 ARENA_ARRAY(arena, Stretch *, steps + 1),
                                 .keys = keys_new(arena, stepper->width)};
        Arena scratch = {0};
        bool is_solved =
            mark_heads(stretches, depth) && solve_at_depth(solution, stretches, &scratch);
        arena_free(&scratch);
        if (is_solved) {
            solution->stretches = stretches;
            return true;
        }
        arena_free(arena);
    }
    solution->aim = (Aim){0};
    return false;
}

AimValue aim_of_stretches(const Solution *solution) {
    const Stretches *stretches = solution->stretches;
    return (AimValue){
        figure_numeric(solution->game->minimises ? -stretches->worths[0] : stretches->worths[0],
                       stretches->error),
        stretches->has_close_choice};
}
