// What can be asked of a chain: how it ends, what each move is worth, and the best policy. Each is
// exact if that is within the limits or the run's method says so, and else numeric.
#ifndef GAMECALC_CHAIN_SOLVE_H
#define GAMECALC_CHAIN_SOLVE_H

#include "chain/chain.h"

#include <math.h>

// method.c

// Gives whether it has succeeded. What is in `arena` is kept only if it has.
typedef bool ChainSolver(void *context, Run *run, Arena *arena, bool exactly);
// Tries the methods in the order that the run and the chain call for. With `numerically`, exact
// numbers are used only if doubles give no bound. False, having said why, if neither succeeds.
bool solve_by_best_method(Run *run, Arena *arena, const Chain *chain, bool numerically,
                          ChainSolver *solver, void *context);

// endings.c

// For each ending that can be reached, its *moments*: its chance; the mean of each of some totals,
// counted as 0 in plays that end elsewhere; and likewise of the product of each two.
typedef struct {
    size_t count, totals;
    const uint32_t *numbers; // of the endings
    mpz_srcptr tops;         // by ending and then by moment
    mpz_srcptr bottom;
    const double *errors; // of each top over the bottom; NULL if they are exact
} Endings;

static inline size_t moment_count(size_t totals) {
    return (totals + 1) * (totals + 2) / 2;
}

// Of the product of two factors, where 0 is the number 1, and t + 1 is total t of those asked for.
static inline size_t moment_of(size_t a, size_t b) {
    return a > b ? a * (a + 1) / 2 + b : b * (b + 1) / 2 + a;
}

// `policy` may be NULL for a chain without choices.
const Endings *chain_endings(Run *run, Arena *arena, const Chain *chain, const uint32_t *policy,
                             const size_t *totals, size_t total_count, bool numerically);

// worth.c

// What player 1 wants: the worth of the ending, and of every gain on the way.
typedef struct {
    const mpq_srcptr *endings, *gains;
} Aim;

typedef struct Worths Worths;

// Under the policy, from every position. NULL, perhaps with nothing reported, if the method fails.
const Worths *chain_worths(Run *run, Arena *arena, const Chain *chain, const uint32_t *policy,
                           const Aim *aim, bool exactly);
Figure position_worth(const Worths *worths, Arena *arena, size_t position);
Figure move_worth(const Worths *worths, Arena *arena, size_t move);
// 1 if the first move is surely worth more, -1 if surely less, and else 0.
int compare_moves(const Worths *worths, size_t a, size_t b);

// policy.c

// Worths that differ by no more than this share are too close to tell apart.
#define TIE_SHARE 2e-13
// Where wins and losses cancel, rounding leaves a share of their size, however small the worth. So
// this is the least that the share is taken of: 0 if they all have one sign.
double least_tie_size(const Chain *chain, const Aim *aim);

static inline double tie_margin(double best, double least_size) {
    return TIE_SHARE * (fabs(best) > least_size ? fabs(best) : least_size);
}

typedef struct {
    uint32_t
        *moves; // by position, counted from its first; the first of those that are equally good
    bool is_exact;
    const bool *is_close; // by position, if it is not: another move may be as good
    const Worths *worths; // if they were needed to find it
} Policy;

// With `may_be_endless`, some policies never end, and those are infinitely bad.
const Policy *chain_best_policy(Run *run, Arena *arena, const Chain *chain,
                                const Components *components, const Aim *aim, bool may_be_endless);

// Of each number.
NEVER_NULL double *nearest_doubles(Arena *arena, const mpq_srcptr *numbers, size_t count);

#endif
