// A chain under one policy, as linear equations with an *unknown* for each position:
//
//     x[i] = b[i] + the sum, over the terms of i, of chance * x[unknown]
//
// *Backward*, the terms of a position are its moves. With b its mean gain, x is then its worth.
// *Forward*, they are the moves into it. With b 1 at the start, x is how often it is reached, and
// so for an ending its chance.
#ifndef GAMECALC_CHAIN_EQUATIONS_H
#define GAMECALC_CHAIN_EQUATIONS_H

#include "chain/chain.h"

typedef struct {
    uint32_t unknown, chance;
} Term;

// Unknowns are numbered so that a component reads only itself and earlier ones.
typedef struct {
    const Chain *chain;
    size_t count;
    uint32_t *first; // of each one's terms, and then their number
    Term *terms;
    uint32_t *gains;     // of each term's move; NULL if there are no totals
    uint32_t *positions; // of each unknown
    uint32_t *unknowns;  // of each position; UINT32_MAX if it cannot be reached
    size_t component_count;
    uint32_t *ends; // of each component
} Equations;

// Forward, of the positions that can be reached; backward, of all. NULL if the run stops.
const Equations *equations_of(Run *run, Arena *arena, const Chain *chain, const uint32_t *policy,
                              bool is_forward);

// Whether any of the unknowns from `first` up to `end`, which are a component, reads one of them.
bool is_cyclic(const Equations *equations, size_t first, size_t end);

// pivots.c

typedef ARRAY_OF(uint32_t) Unknowns;

// An order in which to eliminate a component's unknowns, which are counted from its first. It
// takes next the one that can add the fewest terms: its readers times those that it reads.
typedef struct {
    uint32_t *order;
    // By unknown, what its equation comes to read: those eliminated before it, in that order, and
    // those eliminated after.
    Unknowns *earlier, *later;
} Pivots;

// NULL if that takes more than so many steps, or too much memory, or the run stops.
const Pivots *choose_pivots(Run *run, Arena *arena, const Equations *equations, size_t first,
                            size_t end, double steps);

// numeric.c

// `values` has b and then x; `errors` has a bound on the error of each, before and after. False,
// with nothing reported, if no bound can be proved; or if the run stops.
bool solve_numerically(Run *run, const Equations *equations, double *values, double *errors);

// For sweeps that converge. If the latest changes are those before times a steady ratio, all the
// changes to come are the latest times what this gives. Otherwise 0.
double changes_to_come(const double *before, const double *latest, size_t count);

// exact.c

// A denominator that many numbers share. It grows when a division needs it to, and each number
// catches up only when it is read.
typedef struct SharedBottom SharedBottom;

typedef struct {
    SharedBottom *bottom;
    mpz_ptr tops;
    uint32_t *stamps; // how often the bottom had grown when each was last read
} ExactVector;

NEVER_NULL SharedBottom *shared_bottom_new(Run *run, Arena *arena, mpz_srcptr first);
NEVER_NULL mpz_srcptr shared_bottom(const SharedBottom *bottom);
ExactVector exact_vector_new(Arena *arena, SharedBottom *bottom, size_t count); // of zeros
// The top over the bottom as it is now. It may be changed.
NEVER_NULL mpz_ptr exact_at(const ExactVector *vector, size_t index);

// In whole numbers, an equation is  bottom * y[i] = c[i] + the sum of top * y[unknown],  with the
// tops of its terms' chances and the bottom of its own position's. So backward, y is x and c is b
// times that bottom; forward, y is x over it and c is b.
NEVER_NULL mpz_srcptr equation_bottom(const Equations *equations, size_t unknown);

// `vector` has c and then y. False if the run stops; or, with nothing reported, if the method is
// not forced and the numbers or the work would pass the limits on exact figures.
bool solve_exactly(Run *run, const Equations *equations, const ExactVector *vector);

#endif
