// A simulation beside the exact odds: what simulate.c gathers and simulation_report.c presents.
#ifndef GAMECALC_ANALYSIS_SIMULATE_SIMULATION_H
#define GAMECALC_ANALYSIS_SIMULATE_SIMULATION_H

#include "analysis/odds/odds.h"
#include "engine/sampler/sampler.h"

// Something that a throw does or does not do.
typedef struct {
    Phrase name;
    const Category *category; // or NULL
    int64_t count;
    Cell exact; // a percentage; empty where it is out of reach
} Frequency;

typedef ARRAY_OF(Frequency) Frequencies;

// A show, or the net.
typedef struct {
    Phrase name;
    const Observed *observed;
    const Spread *exact; // NULL where it is out of reach
    Frequencies values;  // those seen, as `observed` lists them; of the net: ahead, even, behind
} Quantity;

typedef struct {
    const Game *game;
    int64_t throws;
    uint64_t seed;
    const Sample *sample;
    Frequencies categories, groups, events;
    ARRAY_OF(Quantity) shows;
    Quantity net; // `observed` is NULL in a game without money

    bool uncounted;   // some exact figure is out of reach
    int64_t compared; // figures whose exact value is known
    Phrase clash;     // the one that luck explains least, if it cannot explain it
} Simulation;

// The exact chance of the values from `first` to `last`, or an empty cell if that is not known. Ask
// for ascending ranges: `*next` starts at 0, and keeps the place among the outcomes.
Cell chance_of_range(Arena *arena, const Spread *exact, size_t *next, Value first, Value last);

// Sets `compared` and `clash`. A sound simulation clashes less than once in a million runs.
void simulation_audit(Arena *arena, Simulation *simulation);

void simulation_report(const Simulation *simulation, Report *report);

#endif
