// The graph of a stretch, and what its files share.
#ifndef GAMECALC_PLAY_STRETCHES_STRETCH_H
#define GAMECALC_PLAY_STRETCHES_STRETCH_H

#include "play/stretches/stretches.h"

enum { LANES = 8 };

typedef enum {
    PART_LEAF,
    PART_NO_OPTION, // the branch of a guard in which an option of player 1 is not allowed
    PART_NO_OPTION_OF_2,
    PART_FAULT,
    PART_GUARD, // its first branch if the guard holds, and else its second
    PART_THROW,
    PART_CHOICE_OF_1,
    PART_CHOICE_OF_2,
} PartType;

typedef struct {
    PartType type;
    uint32_t first, count; // its branches
    uint32_t index;        // of its leaf, its guard, its first chance or its choice
} StretchPart;

// Variables and gains are formulas of the variables at the head.
typedef struct {
    size_t step;
    const Formula *const *variables; // those that are live at the step
} StretchExit;

typedef struct {
    uint32_t exit;
    uint32_t gain; // the stepper's number for it, or its index among the open gains
    bool is_open;
} StretchLeaf;

typedef struct {
    StretchExit place;
    const Formula *const *gained; // since the head, for each total
    const Code *options;          // for its branches
} StretchChoice;

// A choice among what is left open is made among the options that the first position had.
typedef struct {
    size_t step;
    const Formula *from;
    Options options;
    Keys *covered; // the values of `from` that offer some of those, in the same order
} OpenOffer;

typedef struct {
    ARRAY_OF(StretchPart) parts; // by height and then by type, but with the root last
    Indexes branches;
    ARRAY_OF(const Formula *) guards;
    ARRAY_OF(StretchExit) exits;
    ARRAY_OF(StretchLeaf) leaves;
    ARRAY_OF(const Formula *const *) open_gains;
    ARRAY_OF(StretchChoice) choices;
    ARRAY_OF(OpenOffer) offers;
    double error; // that one replay adds, as a share of the largest worth
    // What positions supply, many of them alike: a bit for each guard that holds, a bit for each
    // exit that can be reached, and the number of each open gain.
    Keys *settings;
    Indexes waiting; // positions
} Stretch;

typedef struct Stretches {
    Arena *arena;
    Stepper *stepper;
    bool *is_head;     // by step
    Stretch **by_step; // and, last, that of the start
    Keys *keys;
    Chain chain;      // a position's moves are the exits that it can reach
    Indexes settings; // by position
    double *worths;   // by position
    const double *gain_worths;
    double error; // of any worth
    double least_tie_size;
    bool has_close_choice;
    struct StretchView *view; // of the position that was last entered
} Stretches;

static inline Stretch *stretch_of(const Stretches *stretches, size_t position) {
    size_t step = position == 0 ? stretches->stepper->program->steps.count
                                : keys_at(stretches->keys, position)[0];
    return stretches->by_step[step];
}

static inline size_t setting_words(const Stretch *stretch) {
    return (stretch->guards.count + stretch->exits.count) / 32 + 1;
}

static inline bool setting_has(const uint32_t *setting, size_t bit) {
    return (setting[bit / 32] >> bit % 32 & 1) != 0;
}

static inline uint32_t gain_of_leaf(const Stretch *stretch, const uint32_t *setting,
                                    StretchLeaf leaf) {
    return leaf.is_open ? setting[setting_words(stretch) + leaf.gain] : leaf.gain;
}

// build.c

// From the head of this position. NULL if it has a cycle, is too large, or leaves its dice open.
Stretch *build_stretch(Stretches *stretches, size_t position);

// order.c

void sort_parts(Stretch *stretch, uint32_t root, Arena *scratch);

// discover.c

// Fills the chain and the settings. False if some stretch cannot be built, or reaches a fault.
bool discover_positions(Stretches *stretches);
// By part, the lanes that can reach it, given those in which each guard holds and fails.
void find_reach(const Stretch *stretch, const uint64_t *holds, const uint64_t *fails,
                uint64_t lanes, uint64_t *reach);

// replay.c

typedef double Lanes[LANES];

// The worth of each part of a stretch, for up to LANES positions.
typedef struct StretchReplay {
    const Stretches *stretches;
    const Stretch *stretch;
    size_t count;
    uint32_t positions[LANES];
    Lanes *worths, *guards, *leaves;
    Lanes *flows;               // the chance of passing through each part
    uint32_t (*targets)[LANES]; // of each exit that can be reached
} StretchReplay;

// With room for any of the stretches.
NEVER_NULL StretchReplay *replay_of_stretches(Arena *arena, const Stretches *stretches);
// The positions are of one stretch, and their exits have their worths.
void replay_stretch(StretchReplay *replay, const uint32_t *positions, size_t count);
// The first of the best branches of a choice. `*is_close` is set if another may be as good.
size_t best_branch(const StretchReplay *replay, size_t index, size_t lane, bool *is_close);
// Fills the flows, taking the best branch of each choice.
void follow_best(StretchReplay *replay, bool *is_close);

#endif
