// A joint distribution as it is being counted: whole weights over one total.
#ifndef GAMECALC_ENGINE_COUNTING_TALLY_H
#define GAMECALC_ENGINE_COUNTING_TALLY_H

#include "base/run.h"
#include "game/node.h"

// A throw that leads to a row: what one source shows, or two witnesses together.
typedef struct Witness {
    const Node *source; // NULL in a pair
    const Pool *faces;
    const struct Witness *first, *second;
} Witness;

typedef struct {
    const Value *values;
    size_t width; // the tally's, for qsort, which passes no context
    mpz_t weight;
    const Witness *witness;
    double witness_chance; // to keep the most typical; 0 if not known
} TallyRow;

typedef struct {
    size_t width, count;
    TallyRow *rows;
    mpz_t total;
    Arena arena; // the values
    size_t capacity, indexed;
    HashIndex index;
} Tally;

// Its total starts at 1.
NEVER_NULL Tally *tally_new(size_t width);
void tally_free(Tally *tally);
// Frees it with the arena.
Tally *tally_keep(Arena *arena, Tally *tally);
// The tally if it is complete. Otherwise it is freed, and the result is NULL.
Tally *tally_if(bool is_complete, Tally *tally);

// The row with these values, added with no weight if need be. It moves when another is added.
NEVER_NULL TallyRow *tally_row(Tally *tally, const Value *values);
// The same, for values known to be new.
NEVER_NULL TallyRow *tally_append(Tally *tally, const Value *values);

// Sets `factor` to the total over `denominator`, first scaling the tally so that this is whole.
void tally_admit(Tally *tally, mpz_srcptr denominator, mpz_ptr factor);
void tally_sort(Run *run, Tally *tally);

// Either may be NULL.
const Witness *witness_pair(Arena *arena, const Witness *first, const Witness *second);
NEVER_NULL const Witness *witness_of(Arena *arena, const Node *source, const Pool *faces);

#endif
