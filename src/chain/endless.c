// Whether play ends. In each component, a throw is struck out if any of its moves leads out of what
// remains, and a choice if all of them do. Play can stay for ever among what survives, and if
// nothing does, it ends with probability 1 whatever is chosen.
#include "chain/chain.h"

#include <math.h>
#include <stdlib.h>

enum { STEPS_PER_MOVE = 4 };

static bool can_stay(Run *run, const Chain *chain, Position position, const bool *remains) {
    bool chooses = is_choice(position);
    uint32_t move = 0;
    while (move < position.count &&
           remains[chain->targets.items[position.first + move]] != chooses) {
        move++;
    }
    run_spend(run, STEPS_PER_MOVE * ((uint64_t)move + 2));
    return position.count > 0 && (move < position.count) == chooses;
}

// Passes go each way in turn, so that a long row of positions falls in one of them.
static void strike_out(Run *run, const Chain *chain, const uint32_t *members, size_t count,
                       bool *remains) {
    size_t left = count;
    for (size_t pass = 0, before = 0; left > 0 && left != before && !run->stopped; pass++) {
        before = left;
        for (size_t i = 0; i < count; i++) {
            uint32_t index = members[pass % 2 == 0 ? i : count - 1 - i];
            if (remains[index] && !can_stay(run, chain, chain->positions.items[index], remains)) {
                remains[index] = false;
                left--;
            }
        }
    }
}

size_t find_endless(Run *run, const Chain *chain, const Components *components, bool *endless) {
    bool *remains = memory_zeroed(chain->positions.count, sizeof *remains);
    size_t found = NOT_FOUND;
    for (size_t c = 0, first = 0; c < components->ends.count; first = components->ends.items[c++]) {
        const uint32_t *members = components->order + first;
        size_t count = components->ends.items[c] - first;
        for (size_t i = 0; i < count; i++) {
            remains[members[i]] = true;
        }
        strike_out(run, chain, members, count, remains);
        for (size_t i = 0; i < count; i++) {
            endless[members[i]] = remains[members[i]];
            found = remains[members[i]] ? members[i] : found;
            remains[members[i]] = false;
        }
    }
    free(remains);
    // A walk among them is on a cycle once it has made as many moves as there are positions.
    for (size_t i = 0; found != NOT_FOUND && i < components->count && !run->stopped; i++) {
        const uint32_t *target = chain->targets.items + chain->positions.items[found].first;
        while (!endless[*target]) {
            target++;
        }
        found = *target;
    }
    return run->stopped ? NOT_FOUND : found;
}

// The first of the moves that leads to a position that ends, or else their number.
static uint32_t move_to_end(const Chain *chain, Position position, const bool *ends) {
    uint32_t move = 0;
    while (move < position.count && !ends[chain->targets.items[position.first + move]]) {
        move++;
    }
    return move;
}

size_t steer_to_endings(Run *run, const Chain *chain, const Components *components,
                        uint32_t *policy) {
    bool *ends = memory_zeroed(chain->positions.count, sizeof *ends);
    size_t stuck = NOT_FOUND;
    // The policy is changed only after a pass in which following it got no further.
    for (size_t pass = 0, idle = 0; idle < 2 && !run->stopped; pass++) {
        size_t gained = 0;
        stuck = NOT_FOUND;
        for (size_t i = 0; i < components->count; i++) {
            uint32_t index = components->order[pass % 2 == 0 ? i : components->count - 1 - i];
            Position position = position_under(chain, idle > 0 ? NULL : policy, index);
            if (!ends[index]) {
                uint32_t move = move_to_end(chain, position, ends);
                ends[index] = position.chances == ENDING || move < position.count;
                policy[index] = ends[index] && is_choice(position) ? move : policy[index];
                gained += ends[index];
                stuck = ends[index] ? stuck : index;
                run_spend(run, STEPS_PER_MOVE * ((uint64_t)move + 2));
            }
        }
        run_spend(run, components->count);
        idle = gained > 0 ? 0 : idle + 1;
    }
    free(ends);
    return stuck;
}

// If one more move makes every position worse than some table of values says, then n moves make it
// n times worse. Damped value iteration finds such a table if there is one.
bool endless_play_loses(Run *run, const Chain *chain, const Components *components,
                        const bool *endless, const double *worths) {
    enum { MOST_STEPS = 1000000000 };
    double *values = memory_zeroed(2 * components->count, sizeof *values);
    double *changes = values + components->count;
    double least = -INFINITY;
    double most = INFINITY;
    double noise = 0;
    for (uint64_t end = run->steps + MOST_STEPS;
         most >= -noise && least < -noise && run->steps < end && !run->stopped;) {
        least = INFINITY;
        most = -INFINITY;
        for (size_t i = 0; i < components->count; i++) {
            Position position = chain->positions.items[i];
            double value = is_choice(position) ? -INFINITY : 0;
            for (uint32_t j = 0; endless[i] && j < position.count; j++) {
                uint32_t target = chain->targets.items[position.first + j];
                double next = worths[gain_of(chain, position.first + j)] + values[target];
                noise = fmax(noise, 1e-11 * fabs(next));
                value = !is_choice(position)
                            ? value + chain->chances->values.items[position.chances + j] * next
                        : endless[target] ? fmax(value, next)
                                          : value;
            }
            changes[i] = endless[i] ? value - values[i] : 0;
            least = endless[i] ? fmin(least, changes[i]) : least;
            most = endless[i] ? fmax(most, changes[i]) : most;
            run_spend(run, STEPS_PER_MOVE * (2 + (endless[i] ? 4 * (uint64_t)position.count : 0)));
        }
        for (size_t i = 0; i < components->count; i++) {
            values[i] += changes[i] / 2;
        }
    }
    free(values);
    return most < -noise;
}
