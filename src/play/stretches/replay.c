// The inner loop. Every operation is done for all lanes, which the compiler makes one instruction
// or a few. A lane that cannot reach a part gets nonsense there, which no guard lets through.
#include "platform/vectors.h"
#include "play/stretches/stretch.h"

#include <math.h>
#include <string.h>

// On a line of the cache each.
static void *aligned_lanes(Arena *arena, size_t count) {
    char *bytes = arena_alloc(arena, count + 1, sizeof(Lanes));
    return bytes + (sizeof(Lanes) - (uintptr_t)bytes % sizeof(Lanes)) % sizeof(Lanes);
}

StretchReplay *replay_of_stretches(Arena *arena, const Stretches *stretches) {
    size_t most = 0; // There are no more guards, leaves or exits than parts.
    for (size_t step = 0; step <= stretches->stepper->program->steps.count; step++) {
        const Stretch *stretch = stretches->by_step[step];
        most = stretch != NULL && stretch->parts.count > most ? stretch->parts.count : most;
    }
    StretchReplay replay = {stretches,
                            .worths = aligned_lanes(arena, most),
                            .guards = aligned_lanes(arena, most),
                            .leaves = aligned_lanes(arena, most),
                            .flows = aligned_lanes(arena, most),
                            .targets = aligned_lanes(arena, most)};
    return arena_copy(arena, &replay, sizeof replay);
}

static void fill_lane(StretchReplay *replay, size_t lane) {
    const Stretches *stretches = replay->stretches;
    const Stretch *stretch = replay->stretch;
    size_t position = replay->positions[lane];
    const uint32_t *setting = keys_at(stretch->settings, stretches->settings.items[position]);
    const uint32_t *target =
        stretches->chain.targets.items + stretches->chain.positions.items[position].first;
    for (size_t i = 0; i < stretch->guards.count; i++) {
        replay->guards[i][lane] = setting_has(setting, i);
    }
    for (size_t i = 0; i < stretch->exits.count; i++) {
        bool is_reached = setting_has(setting, stretch->guards.count + i);
        replay->targets[i][lane] = is_reached ? *target : 0;
        target += is_reached;
    }
    for (size_t i = 0; i < stretch->leaves.count; i++) {
        StretchLeaf leaf = stretch->leaves.items[i];
        replay->leaves[i][lane] = stretches->worths[replay->targets[leaf.exit][lane]] +
                                  stretches->gain_worths[gain_of_leaf(stretch, setting, leaf)];
    }
}

WITH_WIDEST_VECTORS static void run_parts(const StretchReplay *replay) {
    const Stretch *stretch = replay->stretch;
    const double *all_chances = replay->stretches->stepper->chances.values.items;
    Lanes *worths = replay->worths;
    for (size_t i = 0; i < stretch->parts.count; i++) {
        StretchPart part = stretch->parts.items[i];
        const uint32_t *branches = stretch->branches.items + part.first;
        Lanes worth;
        switch (part.type) {
        case PART_THROW:
            for (size_t lane = 0; lane < LANES; lane++) {
                worth[lane] = 0;
            }
            for (size_t j = 0; j < part.count; j++) {
                double chance = all_chances[part.index + j];
                const double *branch = worths[branches[j]];
                for (size_t lane = 0; lane < LANES; lane++) {
                    worth[lane] += chance * branch[lane];
                }
            }
            break;
        case PART_CHOICE_OF_1:
            for (size_t lane = 0; lane < LANES; lane++) {
                worth[lane] = -INFINITY;
            }
            for (size_t j = 0; j < part.count; j++) {
                const double *branch = worths[branches[j]];
                for (size_t lane = 0; lane < LANES; lane++) {
                    worth[lane] = worth[lane] > branch[lane] ? worth[lane] : branch[lane];
                }
            }
            break;
        case PART_CHOICE_OF_2:
            for (size_t lane = 0; lane < LANES; lane++) {
                worth[lane] = INFINITY;
            }
            for (size_t j = 0; j < part.count; j++) {
                const double *branch = worths[branches[j]];
                for (size_t lane = 0; lane < LANES; lane++) {
                    worth[lane] = worth[lane] < branch[lane] ? worth[lane] : branch[lane];
                }
            }
            break;
        case PART_GUARD:
            for (size_t lane = 0; lane < LANES; lane++) {
                double yes = worths[branches[0]][lane];
                double no = worths[branches[1]][lane];
                worth[lane] = replay->guards[part.index][lane] != 0 ? yes : no;
            }
            break;
        case PART_LEAF:
            for (size_t lane = 0; lane < LANES; lane++) {
                worth[lane] = replay->leaves[part.index][lane];
            }
            break;
        default:
            for (size_t lane = 0; lane < LANES; lane++) {
                worth[lane] = part.type == PART_NO_OPTION ? -INFINITY : INFINITY;
            }
        }
        for (size_t lane = 0; lane < LANES; lane++) {
            worths[i][lane] = worth[lane];
        }
    }
}

void replay_stretch(StretchReplay *replay, const uint32_t *positions, size_t count) {
    replay->stretch = stretch_of(replay->stretches, positions[0]);
    replay->count = count;
    for (size_t lane = 0; lane < count; lane++) {
        replay->positions[lane] = positions[lane];
        fill_lane(replay, lane);
    }
    run_parts(replay);
}

size_t best_branch(const StretchReplay *replay, size_t index, size_t lane, bool *is_close) {
    StretchPart part = replay->stretch->parts.items[index];
    const uint32_t *branches = replay->stretch->branches.items + part.first;
    double best = replay->worths[index][lane];
    double margin = tie_margin(best, replay->stretches->least_tie_size);
    size_t chosen = 0;
    while (chosen + 1 < part.count &&
           !(fabs(replay->worths[branches[chosen]][lane] - best) <= margin)) {
        chosen++;
    }
    for (size_t j = chosen + 1; j < part.count && !*is_close; j++) {
        *is_close = branches[j] != branches[chosen] &&
                    fabs(replay->worths[branches[j]][lane] - best) <= margin;
    }
    return chosen;
}

// As best_branch does. Gives whether some lane that comes here has several that are as good.
static inline __attribute__((always_inline)) bool flow_to_best(const StretchReplay *replay,
                                                               size_t index, const Lanes flow) {
    StretchPart part = replay->stretch->parts.items[index];
    const uint32_t *branches = replay->stretch->branches.items + part.first;
    Lanes best;
    Lanes margins;
    Lanes left;
    Lanes taken = {0}; // the flow, as often as a branch is as good
    memcpy(best, replay->worths[index], sizeof best);
    memcpy(left, flow, sizeof left);
    for (size_t lane = 0; lane < LANES; lane++) {
        margins[lane] = tie_margin(best[lane], replay->stretches->least_tie_size);
    }
    for (size_t j = 0; j < part.count; j++) {
        const double *worth = replay->worths[branches[j]];
        double *onward = replay->flows[branches[j]];
        Lanes shares; // in a loop of its own, or the compiler fears that the two overlap
        for (size_t lane = 0; lane < LANES; lane++) {
            shares[lane] = fabs(worth[lane] - best[lane]) <= margins[lane] ? 1 : 0;
        }
        for (size_t lane = 0; lane < LANES; lane++) {
            double share = shares[lane];
            onward[lane] += share * left[lane];
            left[lane] -= share * left[lane];
            taken[lane] += share * flow[lane];
        }
    }
    bool has_tie = false;
    for (size_t lane = 0; lane < LANES; lane++) {
        has_tie |= taken[lane] > flow[lane];
    }
    return has_tie;
}

WITH_WIDEST_VECTORS static void run_flows(StretchReplay *replay, bool *is_close) {
    const Stretch *stretch = replay->stretch;
    const double *all_chances = replay->stretches->stepper->chances.values.items;
    memset(replay->flows, 0, stretch->parts.count * sizeof(Lanes));
    for (size_t lane = 0; lane < replay->count; lane++) {
        replay->flows[stretch->parts.count - 1][lane] = 1;
    }
    for (size_t i = stretch->parts.count; i-- > 0;) {
        StretchPart part = stretch->parts.items[i];
        const uint32_t *branches = stretch->branches.items + part.first;
        Lanes flow;
        double all = 0;
        for (size_t lane = 0; lane < LANES; lane++) {
            all += flow[lane] = replay->flows[i][lane];
        }
        if (all > 0 && part.type == PART_GUARD) {
            for (size_t lane = 0; lane < LANES; lane++) {
                replay->flows[branches[replay->guards[part.index][lane] == 0]][lane] += flow[lane];
            }
        } else if (all > 0 && part.type == PART_THROW) {
            for (size_t j = 0; j < part.count; j++) {
                double chance = all_chances[part.index + j];
                double *onward = replay->flows[branches[j]];
                for (size_t lane = 0; lane < LANES; lane++) {
                    onward[lane] += chance * flow[lane];
                }
            }
        } else if (all > 0 && part.type > PART_THROW && flow_to_best(replay, i, flow)) {
            for (size_t lane = 0; lane < LANES && !*is_close; lane++) {
                if (flow[lane] > 0) {
                    best_branch(replay, i, lane, is_close);
                }
            }
        }
    }
}

void follow_best(StretchReplay *replay, bool *is_close) {
    run_flows(replay, is_close);
}
