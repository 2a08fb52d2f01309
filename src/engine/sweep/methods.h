// The ways to run a program. Each gives the joint distribution of its measures.
#ifndef GAMECALC_ENGINE_SWEEP_METHODS_H
#define GAMECALC_ENGINE_SWEEP_METHODS_H

#include "engine/sweep/program.h"

// Move by move; it runs any program.
Tally *count_by_sweep(const Program *program);

// As a power of a polynomial, where all there is to keep is one count over rolled dice.
bool suits_power(const Program *program);
Tally *count_by_power(const Program *program);

// The same, as a sum of powers, where a few dice at one end are dropped first.
bool suits_dropping(const Program *program);
Tally *count_by_dropping(const Program *program);

// Where the faces are alike and only the sizes of their sets matter: `most` alone by a recurrence,
// and anything else over partitions.
bool faces_are_alike(const Program *program);
void alike_total(const Program *program, mpz_ptr total); // counting a die's faces as 1 each
bool suits_largest_set(const Program *program);
Tally *count_largest_set(const Program *program);
bool suits_partitions(const Program *program);
Tally *count_by_partitions(const Program *program);

#endif
