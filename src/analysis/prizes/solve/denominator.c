// A throw divides by the total of the weights, and settling a state by total^seats - stay^seats,
// where `stay` is the weight of the moves that lead back to it. A table passes through at most one
// state for each number of copies claimed, which bounds how often it meets one divisor. The product
// of the divisors, each that often, is a common denominator.
#include "analysis/prizes/solve/visits.h"

typedef struct {
    mpz_srcptr stay;
    size_t states;
    int64_t fewest_claimed, most_claimed; // in those states
} StayDivisor;

typedef struct {
    ARRAY_OF(StayDivisor) divisors;
    HashIndex index;
    mpz_ptr stay; // the one being looked for
} StayDivisors;

static bool has_same_stay(const void *context, size_t position) {
    const StayDivisors *all = context;
    return mpz_cmp(all->divisors.items[position].stay, all->stay) == 0;
}

static void add_state(Arena *arena, StayDivisors *all, const StockChain *chain, size_t state) {
    mpz_set_ui(all->stay, 0);
    for (size_t i = 0; i < chain->move_count; i++) {
        if (stock_stays(stock_transitions(chain, state)[i], state)) {
            mpz_add(all->stay, all->stay, chain->model.kinds.items[i].weight);
        }
    }
    int64_t claimed = 0;
    for (size_t j = 0; j < chain->watched_count; j++) {
        claimed += stock_claimed(&chain->watched[j], state);
    }
    uint64_t hash = hash_mix(mpz_size(all->stay), mpz_get_ui(all->stay));
    size_t position = hash_find(&all->index, hash, has_same_stay, all);
    if (position == NOT_FOUND) {
        hash_add(&all->index, arena, hash, all->divisors.count);
        ARRAY_PUSH(arena, &all->divisors,
                   (StayDivisor){arena_keep_integer(arena, all->stay), 1, claimed, claimed});
        return;
    }
    StayDivisor *divisor = &all->divisors.items[position];
    divisor->states++;
    divisor->fewest_claimed = claimed < divisor->fewest_claimed ? claimed : divisor->fewest_claimed;
    divisor->most_claimed = claimed > divisor->most_claimed ? claimed : divisor->most_claimed;
}

// Timing a state settles it a second time.
static size_t times_met(const Visits *visits, const StayDivisor *divisor) {
    size_t levels = (size_t)(divisor->most_claimed - divisor->fewest_claimed) + 1;
    return (levels < divisor->states ? levels : divisor->states) + visits->moments - 1;
}

bool visits_find_denominator(Arena *arena, Visits *visits) {
    const StockChain *chain = visits->chain;
    const TableModel *model = &chain->model;
    StayDivisors all = {.stay = arena_integer(arena)};
    for (size_t state = 0; model->most_throws == 0 && state < chain->state_count; state++) {
        if (chain->reached[state]) {
            add_state(arena, &all, chain, state);
        }
    }
    double seats = (double)visits->seats;
    double throws =
        model->most_throws > 0 ? (double)model->most_throws : ((double)model->overtime + 2) * seats;
    double factors = throws;
    for (size_t i = 0; i < all.divisors.count; i++) {
        factors += (double)times_met(visits, &all.divisors.items[i]) * seats;
    }
    if (factors * (double)mpz_sizeinbase(model->total, 2) > LIMIT_EXACT_BITS) {
        return false;
    }
    mpz_ptr lap = arena_integer(arena);
    mpz_ptr factor = arena_integer(arena);
    mpz_pow_ui(lap, model->total, visits->seats);
    mpz_pow_ui(visits->denominator, model->total, (unsigned long)throws);
    for (size_t i = 0; i < all.divisors.count; i++) {
        mpz_pow_ui(factor, all.divisors.items[i].stay, visits->seats);
        mpz_sub(factor, lap, factor);
        mpz_pow_ui(factor, factor, times_met(visits, &all.divisors.items[i]));
        mpz_mul(visits->denominator, visits->denominator, factor);
    }
    return mpz_sgn(visits->denominator) > 0;
}
