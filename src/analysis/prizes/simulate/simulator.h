// Plays one table at a time with random throws.
#ifndef GAMECALC_ANALYSIS_PRIZES_SIMULATE_SIMULATOR_H
#define GAMECALC_ANALYSIS_PRIZES_SIMULATE_SIMULATOR_H

#include "analysis/prizes/simulate/state.h"
#include "math/random.h"

// It never changes, so threads may share one. Each needs a state of its own.
typedef struct TableSimulator TableSimulator;

NEVER_NULL const TableSimulator *table_simulator_new(Arena *arena, const TableModel *model);
NEVER_NULL TableState *table_simulator_state(Arena *arena, const TableModel *model);
double table_simulator_bytes(const TableModel *model);

// Plays a whole table, and returns its steps of work, each about one throw. It gives up once they
// are past LIMIT_TABLE_STEPS, or the state's throws are past LIMIT_TABLE_THROWS.
uint64_t table_simulator_play(const TableSimulator *simulator, TableState *state, Random *random);

#endif
