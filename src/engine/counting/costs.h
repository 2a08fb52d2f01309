// What the engine's operations cost, in the steps of run_spend. A step is about a nanosecond on a
// desktop machine.
#ifndef GAMECALC_ENGINE_COUNTING_COSTS_H
#define GAMECALC_ENGINE_COUNTING_COSTS_H

enum {
    STEPS_TO_VISIT = 10,       // a face, a vertex or a column, in a plain loop over them
    STEPS_TO_ADD_TO_ROW = 100, // finding a tally's row and adding a short weight to it
    STEPS_PER_THROW = 100,     // the least that one throw of an enumeration costs in all
};

#endif
