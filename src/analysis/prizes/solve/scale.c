// Settling a state divides by total^seats - stay^seats, where `stay` is the weight of the moves
// that lead back to it. Play passes through a state at most once for each number of copies claimed,
// so that bounds how often one divisor is met, and their product is a common denominator.
#include "analysis/prizes/solve/flow.h"

typedef struct {
    mpz_srcptr stay;
    size_t states;
    int64_t fewest_claimed, most_claimed;
} Divisor;

typedef struct {
    ARRAY_OF(Divisor) divisors;
    HashIndex index;
    mpz_ptr stay;
} Census;

static bool has_same_stay(const void *context, size_t position) {
    const Census *census = context;
    return mpz_cmp(census->divisors.items[position].stay, census->stay) == 0;
}

static void count_state(Arena *arena, Census *census, int64_t claimed) {
    uint64_t hash = hash_mix(mpz_size(census->stay), mpz_get_ui(census->stay));
    size_t position = hash_find(&census->index, hash, has_same_stay, census);
    if (position == NOT_FOUND) {
        hash_add(&census->index, arena, hash, census->divisors.count);
        ARRAY_PUSH(arena, &census->divisors,
                   (Divisor){arena_keep_integer(arena, census->stay), 1, claimed, claimed});
        return;
    }
    Divisor *divisor = &census->divisors.items[position];
    divisor->states++;
    divisor->fewest_claimed = claimed < divisor->fewest_claimed ? claimed : divisor->fewest_claimed;
    divisor->most_claimed = claimed > divisor->most_claimed ? claimed : divisor->most_claimed;
}

static void take_census(Arena *arena, const StockChain *chain, Census *census) {
    int64_t *claimed = ARENA_ARRAY(arena, int64_t, chain->watched.count);
    for (size_t state = 0; state < chain->state_count; state++) {
        const Step *steps = stock_chain_steps(chain, state);
        mpz_set_ui(census->stay, 0);
        for (size_t i = 0; i < chain->moves.count; i++) {
            if (!steps[i].stops && steps[i].target == state) {
                mpz_add(census->stay, census->stay, chain->moves.items[i].weight);
            }
        }
        int64_t all_claimed = 0;
        for (size_t j = 0; j < chain->watched.count; j++) {
            all_claimed += claimed[j];
        }
        if (chain->reached[state]) {
            count_state(arena, census, all_claimed);
        }
        stock_chain_advance(chain, claimed);
    }
}

// Timing a state settles it a second time.
static size_t times_met(const Flow *flow, const Divisor *divisor) {
    size_t levels = (size_t)(divisor->most_claimed - divisor->fewest_claimed) + 1;
    return (levels < divisor->states ? levels : divisor->states) + flow->channels - 1;
}

bool flow_find_scale(Arena *arena, const Flow *flow, mpz_ptr scale, double most_bits) {
    const StockChain *chain = flow->chain;
    Census census = {.stay = arena_integer(arena)};
    take_census(arena, chain, &census);
    double laps = chain->model->overtime < 0 ? 1 : (double)chain->model->overtime + 2;
    double factors = laps;
    for (size_t i = 0; i < census.divisors.count; i++) {
        factors += (double)times_met(flow, &census.divisors.items[i]);
    }
    if (factors * (double)flow->seats * (double)mpz_sizeinbase(chain->total, 2) > most_bits) {
        return false;
    }
    mpz_ptr lap = arena_integer(arena);
    mpz_ptr factor = arena_integer(arena);
    mpz_pow_ui(lap, chain->total, flow->seats);
    mpz_pow_ui(scale, lap, (unsigned long)laps);
    for (size_t i = 0; i < census.divisors.count; i++) {
        mpz_pow_ui(factor, census.divisors.items[i].stay, flow->seats);
        mpz_sub(factor, lap, factor);
        mpz_pow_ui(factor, factor, times_met(flow, &census.divisors.items[i]));
        mpz_mul(scale, scale, factor);
    }
    return mpz_sgn(scale) > 0;
}
