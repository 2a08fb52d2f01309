// Turns the choices that a solver lists into advice, keeping those that are wanted.
#ifndef GAMECALC_PLAY_SOLVED_ADVISING_H
#define GAMECALC_PLAY_SOLVED_ADVISING_H

#include "play/solved/advised.h"
#include "play/solved/solution.h"

typedef struct AdvisedStep AdvisedStep;

typedef struct {
    Run *run;
    Solution *solution;
    WantedValues wanted;
    AdviceVisitor *visit;
    void *context;
    Arena scratch; // of one position
    AdvisedStep **steps;
} Advising;

// Whether this value of a variable, which is live at a choice, is as wanted there.
bool advising_admits(Advising *advising, size_t step, size_t variable, Code value);

// Visits the position that the stepper's variables are in. The worths are those of its options as
// they are maximised, with every running total at 0.
typedef struct {
    size_t step, position; // the second only for totals that the aim tracks
    uint32_t kind;         // CHOICE_OF_1 or CHOICE_OF_2
    bool is_ruled;
    size_t count, best;
    const Code *options;
    Figure *worths; // and then, if it is ruled, that of following the strategy
} FoundChoice;
bool advising_visit(Advising *advising, FoundChoice choice);

#endif
