#include "math/figure.h"

Ratio chance_ways(Arena *arena, Chance chance) {
    if (chance.outcomes == NULL) {
        return NO_RATIO;
    }
    if (chance.outcomes == chance.total || mpz_cmp(chance.outcomes, chance.total) == 0) {
        return (Ratio){chance.weight, NULL};
    }
    mpz_t ways;
    mpz_init(ways);
    mpz_mul(ways, chance.weight, chance.outcomes);
    bool is_whole = mpz_divisible_p(ways, chance.total);
    if (is_whole) {
        mpz_divexact(ways, ways, chance.total);
    }
    Ratio ratio = {arena_keep_integer(arena, ways), is_whole ? NULL : chance.total};
    mpz_clear(ways);
    return ratio;
}

const char *figure_method_name(FigureMethod method) {
    static const char *const names[] = {"exact", "numeric", "simulated"};
    return names[method];
}
