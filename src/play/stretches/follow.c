// Follows the best policy through a stretch: to make each position one throw among its leaves, to
// advise, and to choose in a play that is really played.
#include "base/messages/play.def"
#include "base/messages/run.def"
#include "play/stretches/stretch.h"

#include <math.h>

typedef struct {
    Stretches *stretches;
    Arena *arena;
    Chain *chain;
    Chances *chances;
    StretchReplay *replay;
    bool *is_found;
    Indexes *waiting; // by the step of their stretch
} Collapse;

static void add_move(Collapse *collapse, size_t lane, StretchLeaf leaf, double chance) {
    const Stretches *stretches = collapse->stretches;
    const StretchReplay *replay = collapse->replay;
    const uint32_t *setting =
        keys_at(replay->stretch->settings, stretches->settings.items[replay->positions[lane]]);
    uint32_t target = replay->targets[leaf.exit][lane];
    HEAP_PUSH(collapse->arena, &collapse->chain->targets, target);
    HEAP_PUSH(collapse->arena, &collapse->chances->values, chance);
    if (stretches->stepper->gains->width > 0) {
        HEAP_PUSH(collapse->arena, &collapse->chain->gains,
                  gain_of_leaf(replay->stretch, setting, leaf));
    }
    if (!collapse->is_found[target] && stretches->chain.positions.items[target].chances != ENDING) {
        collapse->is_found[target] = true;
        HEAP_PUSH(collapse->arena, &collapse->waiting[keys_at(stretches->keys, target)[0]], target);
    }
}

static void add_throw(Collapse *collapse, size_t lane) {
    const StretchReplay *replay = collapse->replay;
    const Stretch *stretch = replay->stretch;
    Position position = {(uint32_t)collapse->chain->targets.count, 0,
                         (uint32_t)collapse->chances->values.count};
    size_t root = stretch->parts.count - 1;
    bool is_leaf = stretch->parts.items[root].type == PART_LEAF; // Else the leaves come first.
    for (size_t i = is_leaf ? root : 0; i < (is_leaf ? root + 1 : stretch->leaves.count); i++) {
        if (replay->flows[i][lane] > 0) {
            add_move(collapse, lane, stretch->leaves.items[stretch->parts.items[i].index],
                     replay->flows[i][lane]);
            position.count++;
        }
    }
    collapse->chain->positions.items[replay->positions[lane]] = position;
    // A chance is a sum of products, with no more roundings than twice the stretch's branches.
    collapse->chances->error =
        fmax(collapse->chances->error, (2 * (double)stretch->branches.count + 2) * ROUNDING);
}

static bool collapse_all(Run *run, Collapse *collapse, Arena *scratch) {
    size_t steps = collapse->stretches->stepper->program->steps.count;
    size_t *done = ARENA_ARRAY(scratch, size_t, steps + 1);
    HEAP_PUSH(collapse->arena, &collapse->waiting[steps], 0);
    for (size_t step = steps, idle = 0; idle <= steps && !run->stopped;
         step = (step + 1) % (steps + 1), idle++) {
        for (const Indexes *waiting = &collapse->waiting[step];
             done[step] < waiting->count && !run->stopped; idle = 0) {
            size_t count =
                waiting->count - done[step] < LANES ? waiting->count - done[step] : LANES;
            replay_stretch(collapse->replay, waiting->items + done[step], count);
            follow_best(collapse->replay, &collapse->stretches->has_close_choice);
            done[step] += count;
            for (size_t lane = 0; lane < count; lane++) {
                add_throw(collapse, lane);
            }
            run->done = (double)done[step] / (double)collapse->stretches->keys->count;
            run_spend(run, 2 * collapse->replay->stretch->branches.count);
        }
    }
    return !run->stopped;
}

// A position that the policy never reaches keeps its number, and has no moves.
const Chain *chain_of_stretches(Run *run, Solution *solution) {
    Stretches *stretches = solution->stretches;
    const Chain *all = &stretches->chain;
    Arena scratch = {0};
    double branches = 0;
    size_t steps = stretches->stepper->program->steps.count;
    for (size_t step = 0; step <= steps; step++) {
        const Stretch *stretch = stretches->by_step[step];
        branches +=
            stretch == NULL ? 0 : (double)stretch->branches.count * (double)stretch->waiting.count;
    }
    // A side run that could not finish does not begin. The policy reaches a good share of them.
    if ((double)run->steps + branches / 4 > run->max_steps) {
        run_limit(run, NOWHERE, MSG_OUT_OF_WORK);
        return NULL;
    }
    Arena *arena = arena_within(stretches->arena);
    Collapse collapse = {stretches,
                         arena,
                         ARENA_NEW(arena, Chain),
                         ARENA_NEW(arena, Chances),
                         replay_of_stretches(&scratch, stretches),
                         ARENA_ARRAY(&scratch, bool, all->positions.count),
                         ARENA_ARRAY(arena, Indexes, steps + 1)};
    *collapse.chain = (Chain){
        .endings = all->endings, .chances = collapse.chances, .gain_amounts = all->gain_amounts};
    Position *positions = ARENA_ARRAY(arena, Position, all->positions.count);
    for (size_t i = 0; i < all->positions.count; i++) {
        positions[i] =
            all->positions.items[i].chances == ENDING ? all->positions.items[i] : (Position){0};
    }
    collapse.chain->positions.items = positions;
    collapse.chain->positions.count = all->positions.count;
    run->activity = MSG_FOLLOWING;
    bool is_done = collapse_all(run, &collapse, &scratch);
    arena_free(&scratch);
    if (!is_done) {
        arena_free(arena);
    }
    return is_done ? collapse.chain : NULL;
}

bool is_stretch_head(const Solution *solution, size_t step) {
    return solution->stretches->is_head[step];
}

// One position, in lane 0, and the parts that it can reach.
typedef struct StretchView {
    StretchReplay *replay;
    Arena *scratch;
    size_t position;
    uint64_t *reach; // NULL until it has been replayed
} StretchView;

void enter_stretch(Solution *solution, size_t position) {
    Stretches *stretches = solution->stretches;
    if (stretches->view == NULL) {
        StretchView view = {replay_of_stretches(stretches->arena, stretches),
                            .scratch = arena_within(stretches->arena)};
        stretches->view = arena_copy(stretches->arena, &view, sizeof view);
    }
    stretches->view->position = position;
    stretches->view->reach = NULL;
}

static const StretchView *replayed_view(Stretches *stretches) {
    StretchView *view = stretches->view;
    if (view->reach == NULL) {
        replay_stretch(view->replay, &(uint32_t){(uint32_t)view->position}, 1);
        const Stretch *stretch = view->replay->stretch;
        arena_reset(view->scratch);
        uint64_t *holds = ARENA_ARRAY(view->scratch, uint64_t, 2 * stretch->guards.count);
        uint64_t *fails = holds + stretch->guards.count;
        for (size_t i = 0; i < stretch->guards.count; i++) {
            holds[i] = view->replay->guards[i][0] != 0;
            fails[i] = !holds[i];
        }
        view->reach = ARENA_ARRAY(view->scratch, uint64_t, stretch->parts.count);
        find_reach(stretch, holds, fails, 1, view->reach);
        run_spend(stretches->stepper->run, 2 * stretch->branches.count);
    }
    return view;
}

static void load_head(const Stretches *stretches, size_t position) {
    if (position > 0) {
        stepper_load(stretches->stepper, keys_at(stretches->keys, position));
    }
}

static bool is_allowed(const StretchView *view, StretchPart choice, size_t option) {
    return isfinite(
        view->replay->worths[view->replay->stretch->branches.items[choice.first + option]][0]);
}

// Among the options that are allowed.
static size_t best_option(const StretchView *view, size_t part) {
    size_t best = best_branch(view->replay, part, 0, &(bool){true});
    size_t before = 0;
    for (size_t i = 0; i < best; i++) {
        before += is_allowed(view, view->replay->stretch->parts.items[part], i);
    }
    return before;
}

size_t choose_in_stretch(Solution *solution, const uint32_t *key) {
    Stretches *stretches = solution->stretches;
    if (stretches->view->position == NO_KEY_NUMBER) {
        return 0;
    }
    const StretchView *view = replayed_view(stretches);
    const Stretch *stretch = view->replay->stretch;
    size_t live = solution->stepper->program->live[key[0]].count;
    load_head(stretches, view->position);
    for (size_t i = 0; i < stretch->parts.count; i++) {
        StretchPart part = stretch->parts.items[i];
        if (part.type < PART_CHOICE_OF_1 || view->reach[i] == 0 ||
            stretch->choices.items[part.index].place.step != key[0]) {
            continue;
        }
        const Formula *const *variables = stretch->choices.items[part.index].place.variables;
        size_t same = live; // Those of the stretch itself come last, and differ most.
        while (same > 0 &&
               formula_value(solution->stepper->formulas, variables[same - 1]) == key[same]) {
            same--;
        }
        if (same == 0) {
            return best_option(view, i);
        }
    }
    return 0;
}

// What has been gained since the head is part of each leaf, but not of what lies ahead.
static double worth_gained(const Solution *solution, const StretchChoice *choice) {
    Stepper *stepper = solution->stepper;
    double worth = 0;
    for (size_t total = 0; total < stepper->gains->width; total++) {
        Code gained = formula_value(stepper->formulas, choice->gained[total]);
        worth +=
            value_to_double(value_of(stepper->codes, gained)) * mpq_get_d(solution->slopes[total]);
    }
    return worth;
}

// Unless the same position has been visited from another head.
static bool visit_part(Solution *solution, Advising *advising, Keys *visited, const uint32_t *key,
                       size_t index) {
    Stretches *stretches = solution->stretches;
    const StretchView *view = replayed_view(stretches);
    const Stretch *stretch = view->replay->stretch;
    StretchPart part = stretch->parts.items[index];
    const StretchChoice *choice = &stretch->choices.items[part.index];
    size_t known = visited->count;
    if (view->reach[index] == 0 || keys_add(visited, key) < known) {
        return true;
    }
    Code *options = ARENA_ARRAY(view->scratch, Code, part.count);
    FoundChoice found = {key[0], .kind = part.type == PART_CHOICE_OF_1 ? CHOICE_OF_1 : CHOICE_OF_2,
                         .best = best_option(view, index), .options = options,
                         .worths = ARENA_ARRAY(view->scratch, Figure, part.count)};
    double gained = worth_gained(solution, choice);
    for (size_t i = 0; i < part.count; i++) {
        if (is_allowed(view, part, i)) {
            options[found.count] = choice->options[i];
            found.worths[found.count++] = figure_numeric(
                view->replay->worths[stretch->branches.items[part.first + i]][0] - gained,
                stretches->error);
        }
    }
    stepper_load(solution->stepper, key);
    bool going = advising_visit(advising, found);
    load_head(stretches, view->position);
    return going;
}

// Of the variables that the stretch fixes, or of the open ones. Fills their places in the key.
static bool admits_choice(Solution *solution, Advising *advising, StretchExit place, bool of_fixed,
                          uint32_t *key) {
    Formulas *formulas = solution->stepper->formulas;
    const Indexes *live = &solution->stepper->program->live[place.step];
    key[0] = (uint32_t)place.step;
    for (size_t i = 0; i + 1 < solution->stepper->width; i++) {
        bool is_fixed = i < live->count && place.variables[i]->is_constant;
        key[i + 1] = i < live->count && (is_fixed || !of_fixed)
                         ? formula_value(formulas, place.variables[i])
                         : 0;
        if (i < live->count && is_fixed == of_fixed &&
            !advising_admits(advising, place.step, live->items[i], key[i + 1])) {
            return false;
        }
    }
    return true;
}

bool visit_stretch_choices(Run *run, Solution *solution, Advising *advising) {
    Stretches *stretches = solution->stretches;
    Arena scratch = {0};
    Keys *visited = keys_new(&scratch, solution->stepper->width);
    uint32_t *key = ARENA_ARRAY(&scratch, uint32_t, solution->stepper->width);
    bool going = true;
    for (size_t step = 0; going && step <= solution->stepper->program->steps.count; step++) {
        const Stretch *stretch = stretches->by_step[step];
        Indexes parts = {0};
        for (uint32_t i = 0; stretch != NULL && i < stretch->parts.count; i++) {
            StretchPart part = stretch->parts.items[i];
            if (part.type >= PART_CHOICE_OF_1 &&
                admits_choice(solution, advising, stretch->choices.items[part.index].place, true,
                              key)) {
                ARRAY_PUSH(&scratch, &parts, i);
            }
        }
        for (size_t i = 0; going && parts.count > 0 && i < stretch->waiting.count; i++) {
            enter_stretch(solution, stretch->waiting.items[i]);
            load_head(stretches, stretch->waiting.items[i]);
            for (size_t j = 0; going && j < parts.count; j++) {
                StretchExit place =
                    stretch->choices.items[stretch->parts.items[parts.items[j]].index].place;
                going = run_spend(run, 15) &&
                        (!admits_choice(solution, advising, place, false, key) ||
                         visit_part(solution, advising, visited, key, parts.items[j]));
            }
        }
    }
    arena_free(&scratch);
    return going;
}
