#include "play/moves/tracked.h"

#include <math.h>

// An ending takes as much memory as so many moves.
enum { MOVES_PER_ENDING = 20, STEPS_PER_MOVE = 40, MOST_RELAXING_STEPS = 100000000 };

typedef struct {
    Run *run;
    const Chain *chain;
    const uint32_t *policy;
    const Components *components;
    double *amounts; // of each gain
    double *least;
} GainSearch;

// Lowers each member to what its moves give. Moves within the component count only `with_inner`.
// Gives whether a member fell, or else whether an inner move loses.
static bool relax(GainSearch *search, size_t first, size_t end, bool with_inner) {
    bool has_fallen = false;
    for (size_t i = first; i < end; i++) {
        uint32_t index = search->components->order[i];
        Position position = position_under(search->chain, search->policy, index);
        for (size_t move = position.first; move < position.first + position.count; move++) {
            uint32_t target = search->chain->targets.items[move];
            double amount = search->amounts[gain_of(search->chain, move)];
            double least = amount + search->least[target];
            if (!with_inner && search->components->places[target] >= first) {
                has_fallen |= amount < 0;
            } else if (least < search->least[index]) {
                // Rounding must not make a cycle that gains nothing seem to lose.
                has_fallen |= with_inner && !(search->least[index] - least < 1e-12 * fabs(amount));
                search->least[index] = least;
            }
        }
        run_spend(search->run, 4 * (uint64_t)position.count + 4);
    }
    return has_fallen;
}

// Where no inner move loses, the least way out bounds them all. Otherwise it is Bellman and Ford's
// search for the shortest paths, which never settles if some cycle loses.
static void bound_component(GainSearch *search, size_t first, size_t end) {
    const uint32_t *order = search->components->order;
    for (size_t i = first; i < end; i++) {
        search->least[order[i]] =
            search->chain->positions.items[order[i]].chances == ENDING ? 0 : INFINITY;
    }
    bool loses = relax(search, first, end, false);
    double least = loses ? -INFINITY : INFINITY;
    uint64_t last_step = search->run->steps + MOST_RELAXING_STEPS;
    for (size_t i = first; loses && i <= end && search->run->steps < last_step; i++) {
        if (!relax(search, first, end, true)) {
            return;
        }
    }
    for (size_t i = first; i < end; i++) {
        least = fmin(least, search->least[order[i]]);
    }
    for (size_t i = first; i < end; i++) {
        search->least[order[i]] = least;
    }
}

FutureGains future_gains(Run *run, Arena *arena, const Chain *chain, const uint32_t *policy,
                         const Components *components, size_t total) {
    const Gains *gains = chain->gain_amounts;
    double *bounds[2];
    for (int side = 0; side < 2; side++) {
        GainSearch search = {run,
                             chain,
                             policy,
                             components,
                             ARENA_ARRAY(arena, double, gains->count),
                             bounds[side] = ARENA_ARRAY(arena, double, chain->positions.count)};
        for (size_t i = 0; i < gains->count; i++) {
            search.amounts[i] =
                (1 - 2 * side) *
                ratio_to_double(ratio_of(gains->amounts[i * gains->totals + total]));
        }
        for (size_t c = 0, first = 0; c < components->ends.count && !run->stopped;
             first = components->ends.items[c++]) {
            bound_component(&search, first, components->ends.items[c]);
        }
    }
    for (size_t i = 0; i < chain->positions.count; i++) {
        bounds[1][i] = -bounds[1][i];
    }
    return (FutureGains){bounds[0], bounds[1]};
}

Code tracked_code(const Codes *codes, const Tracking *tracking, size_t position, Code value) {
    if (value == SURELY_BELOW || value == SURELY_ABOVE || is_fault_code(codes, value)) {
        return value;
    }
    double now =
        is_small(value) ? (double)small_value(value) : value_to_double(value_of(codes, value));
    double least = tracking->future.least[position];
    double most = tracking->future.most[position];
    // The margins are far above rounding, and a value within them is merely kept as it is.
    if (now + least > tracking->above + 0.25 + 1e-9 * (fabs(now) + fabs(least))) {
        return SURELY_ABOVE;
    }
    return now + most < tracking->below - 0.25 - 1e-9 * (fabs(now) + fabs(most)) ? SURELY_BELOW
                                                                                 : value;
}

Value tracked_value(const Codes *codes, const Tracking *tracking, Code code) {
    return code == SURELY_ABOVE   ? value_integer((int64_t)tracking->above)
           : code == SURELY_BELOW ? value_integer((int64_t)tracking->below)
                                  : value_of(codes, code);
}

const TrackedChain *track_totals(Run *run, Arena *arena, const Chain *chain, const uint32_t *policy,
                                 Codes *codes, const Keys *gains, Trackings trackings,
                                 size_t most_moves) {
    TrackedChain *tracked = ARENA_NEW(arena, TrackedChain);
    *tracked = (TrackedChain){{.chances = chain->chances, .gain_amounts = chain->gain_amounts},
                              keys_new(arena, trackings.count + 1),
                              trackings};
    Chain *wide = &tracked->chain;
    uint32_t *key = ARENA_ARRAY(arena, uint32_t, trackings.count + 1);
    keys_add(tracked->keys, key);
    for (uint32_t index = 0; index < tracked->keys->count; index++) {
        Position position = position_under(chain, policy, keys_at(tracked->keys, index)[0]);
        bool is_ending = position.chances == ENDING;
        HEAP_PUSH(arena, &wide->positions,
                  (Position){(uint32_t)(is_ending ? wide->endings.count : wide->targets.count),
                             position.count, position.chances});
        if (is_ending) {
            HEAP_PUSH(arena, &wide->endings, index);
        }
        for (size_t move = position.first; move < position.first + position.count; move++) {
            key[0] = chain->targets.items[move];
            for (size_t i = 0; i < trackings.count; i++) {
                Code value = keys_at(tracked->keys, index)[i + 1];
                Code amount = keys_at(gains, chain->gains.items[move])[trackings.items[i].total];
                bool is_sure = value == SURELY_BELOW || value == SURELY_ABOVE;
                key[i + 1] = is_sure ? value
                                     : tracked_code(codes, &trackings.items[i], key[0],
                                                    code_sum(codes, value, amount));
            }
            uint32_t target = keys_add(tracked->keys, key);
            HEAP_PUSH(arena, &wide->targets, target);
            HEAP_PUSH(arena, &wide->gains, chain->gains.items[move]);
        }
        if (wide->targets.count + MOVES_PER_ENDING * wide->endings.count > most_moves ||
            !run_spend(run, STEPS_PER_MOVE * ((uint64_t)position.count + 1))) {
            return NULL;
        }
    }
    return tracked;
}
