// The best policy. Sweeps in doubles, from the end backwards, give a good one quickly, and mostly
// the best. Where they do not settle, or the answer is to be exact, it is then improved: find what
// it is worth, switch to each move that is strictly better, and repeat. Player 1 switches only
// when player 2 has no switch left, since both at once can go round in a circle.
#include "chain/equations.h"
#include "chain/solve.h"

#include <math.h>

enum { MOST_SWEEPS = 300, MOST_ROUNDS = 1000, STEPS_PER_POSITION = 6, STEPS_PER_MOVE = 2 };

typedef struct {
    const Chain *chain;
    const Components *components;
    const Aim *aim;
    double *values; // by position
    const double *gains;
    double least_size;
    bool is_settled;
    bool *is_close;
    Policy policy;
} PolicySearch;

static inline double value_of_move(const PolicySearch *search, size_t move) {
    const Chain *chain = search->chain;
    double value = search->values[chain->targets.items[move]];
    return chain->gains.count == 0 ? value : value + search->gains[chain->gains.items[move]];
}

static inline double best_value(const PolicySearch *search, Position position) {
    double value = value_of_move(search, position.first);
    if (!is_choice(position)) {
        const double *chances = search->chain->chances->values.items + position.chances;
        value *= chances[0];
        for (size_t i = 1; i < position.count; i++) {
            value += chances[i] * value_of_move(search, position.first + i);
        }
        return value;
    }
    for (size_t i = 1; i < position.count; i++) {
        double other = value_of_move(search, position.first + i);
        value = (other > value) == (position.chances == CHOICE_OF_1) ? other : value;
    }
    return value;
}

// Whether no value has changed by more than rounding.
static bool sweep(PolicySearch *search, Run *run, const uint32_t *members, size_t count,
                  double *changes) {
    bool is_still = true;
    size_t moves = 0;
    for (size_t i = 0; i < count; i++) {
        Position position = search->chain->positions.items[members[i]];
        double value =
            position.count == 0 ? search->values[members[i]] : best_value(search, position);
        changes[i] = value - search->values[members[i]];
        is_still &= fabs(changes[i]) <= 16 * ROUNDING * fabs(value);
        search->values[members[i]] = value;
        moves += position.count;
    }
    return !run_spend(run, STEPS_PER_POSITION * count + STEPS_PER_MOVE * moves) || is_still;
}

static void settle(PolicySearch *search, Run *run, const uint32_t *members, size_t count,
                   double *changes) {
    for (size_t sweeps = 0, since = 0; sweeps < MOST_SWEEPS; sweeps++) {
        double *latest = changes + sweeps % 2 * count;
        if (sweep(search, run, members, count, latest)) {
            return;
        }
        double more =
            ++since < 2 ? 0 : changes_to_come(changes + (1 - sweeps % 2) * count, latest, count);
        for (size_t i = 0; more > 0 && i < count; i++) {
            search->values[members[i]] += more * latest[i];
        }
        since = more > 0 ? 0 : since;
    }
    search->is_settled = false;
}

static void take_first_best(PolicySearch *search, size_t index) {
    const Chain *chain = search->chain;
    Position position = chain->positions.items[index];
    double best = search->values[index];
    size_t chosen = NOT_FOUND;
    for (size_t move = position.first; move < position.first + position.count; move++) {
        double loss =
            (best - value_of_move(search, move)) * (position.chances == CHOICE_OF_1 ? 1 : -1);
        if (loss <= tie_margin(best, search->least_size)) {
            chosen = chosen == NOT_FOUND ? move : chosen;
            search->is_close[index] |= chain->targets.items[move] != chain->targets.items[chosen] ||
                                       gain_of(chain, move) != gain_of(chain, chosen);
        }
    }
    search->policy.moves[index] = chosen == NOT_FOUND ? 0 : (uint32_t)(chosen - position.first);
}

static void sweep_all(PolicySearch *search, Run *run, Arena *scratch) {
    const Chain *chain = search->chain;
    const Components *components = search->components;
    for (size_t i = 0; i < chain->endings.count; i++) {
        search->values[chain->endings.items[i]] =
            ratio_to_double(ratio_of(search->aim->endings[i]));
    }
    double *changes = ARENA_ARRAY(scratch, double, 2 * components->count);
    for (size_t c = 0, first = 0; c < components->ends.count && !run->stopped;
         first = components->ends.items[c++]) {
        const uint32_t *members = components->order + first;
        size_t count = components->ends.items[c] - first;
        run->done = (double)first / (double)components->count;
        settle(search, run, members, count, changes);
        for (size_t i = 0; i < count; i++) {
            Position position = chain->positions.items[members[i]];
            if (is_choice(position)) {
                search->values[members[i]] = best_value(search, position);
                take_first_best(search, members[i]);
            }
            search->is_settled &= isfinite(search->values[members[i]]);
        }
    }
}

// Gives whether it has made any. With `takes_first`, an earlier move wins a tie.
static bool switch_moves(PolicySearch *search, Run *run, const Worths *worths, uint32_t player,
                         bool takes_first) {
    const Chain *chain = search->chain;
    int sign = player == CHOICE_OF_1 ? 1 : -1;
    bool has_switched = false;
    for (size_t i = 0; i < chain->positions.count && !run->stopped; i++) {
        Position position = chain->positions.items[i];
        if (position.chances != player) {
            continue;
        }
        uint32_t best = search->policy.moves[i];
        search->is_close[i] = false;
        for (uint32_t j = 0; j < position.count; j++) {
            int order =
                j == best ? -1
                          : sign * compare_moves(worths, position.first + j, position.first + best);
            search->is_close[i] |= order == 0;
            best = order > 0 || (order == 0 && takes_first && j < best) ? j : best;
        }
        has_switched |= best != search->policy.moves[i];
        search->policy.moves[i] = best;
        run_spend(run, 60 * (uint64_t)position.count);
    }
    return has_switched;
}

static bool improve(void *context, Run *run, Arena *arena, bool exactly) {
    PolicySearch *search = context;
    if (!exactly && search->is_settled) {
        return true;
    }
    for (size_t round = 0; round < MOST_ROUNDS; round++) {
        arena_free(arena);
        const Worths *worths =
            chain_worths(run, arena, search->chain, search->policy.moves, search->aim, exactly);
        if (worths == NULL) {
            return false;
        }
        if (!switch_moves(search, run, worths, CHOICE_OF_2, false) &&
            !switch_moves(search, run, worths, CHOICE_OF_1, false)) {
            bool has_moved = switch_moves(search, run, worths, CHOICE_OF_2, true);
            has_moved |= switch_moves(search, run, worths, CHOICE_OF_1, true);
            search->policy.is_exact = exactly && !run->stopped;
            search->policy.worths = run->stopped || (has_moved && !exactly) ? NULL : worths;
            return !run->stopped;
        }
    }
    return false;
}

double least_tie_size(const Chain *chain, const Aim *aim) {
    double least = 0;
    double most = 0;
    size_t endings = chain->endings.count;
    for (size_t i = 0; i < endings + chain->gain_amounts->count; i++) {
        double worth =
            ratio_to_double(ratio_of(i < endings ? aim->endings[i] : aim->gains[i - endings]));
        least = fmin(least, worth);
        most = fmax(most, worth);
    }
    return fmin(-least, most);
}

const Policy *chain_best_policy(Run *run, Arena *arena, const Chain *chain,
                                const Components *components, const Aim *aim, bool may_be_endless) {
    Arena scratch = {0};
    size_t count = chain->positions.count;
    PolicySearch search = {chain,
                           components,
                           aim,
                           .values = ARENA_ARRAY(&scratch, double, count),
                           .gains =
                               nearest_doubles(&scratch, aim->gains, chain->gain_amounts->count),
                           .least_size = least_tie_size(chain, aim),
                           .is_settled = true,
                           .is_close = ARENA_ARRAY(arena, bool, count),
                           .policy = {.moves = ARENA_ARRAY(arena, uint32_t, count)}};
    sweep_all(&search, run, &scratch);
    arena_free(&scratch);
    if (may_be_endless) {
        steer_to_endings(run, chain, components, search.policy.moves);
    }
    if (run->stopped || !solve_by_best_method(run, arena, chain, false, improve, &search)) {
        return NULL;
    }
    search.policy.is_close = search.policy.is_exact ? NULL : search.is_close;
    return arena_copy(arena, &search.policy, sizeof search.policy);
}
