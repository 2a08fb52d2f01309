// A play, checked: a flat list of steps over numbered variables. Parameter i of a step's nodes is
// variable i, and their dice fall anew each time that the step is reached.
//
//     play                          0  set total = 0
//       track total = 0             1  branch not total > 9, else to 4
//       repeat until total > 9      2  set total = total + d6.sum
//         set total = total + d6    3  jump to 1
//       end                         4  end
//     end
//
// A loop is a jump backwards, and loops lie inside each other or apart. The rest of the game reads
// a variable's last value through a NODE_PLAYED.
#ifndef GAMECALC_GAME_PLAY_H
#define GAMECALC_GAME_PLAY_H

#include "game/evaluate.h"

typedef struct {
    const char *name; // or, where the rules give it none, the expression that it holds
    Span span;
    Value initial;  // before the first step
    bool changes;   // more than one step may set it
    bool is_number; // of a track
    bool is_single; // a pool of one face
    bool is_result; // the rest of the game reads it
} Variable;

typedef enum {
    STEP_SET,    // the variable, to the value
    STEP_BRANCH, // to the target, unless the value holds
    STEP_JUMP,   // to the target
    STEP_NEED,   // that the value holds; a fault or `failure` is an error
    STEP_CHOOSE, // the variable, from the options in the value; to the target if there are none
    STEP_END,
    // Only src/play/ writes these.
    STEP_ADD,  // the value, to a running total
    STEP_TOSS, // sets several variables together, and holds all the dice
} StepType;

// A step's nodes. Any but the first may be NULL, and only a set, a branch or a need has dice.
typedef enum {
    STEP_VALUE,
    CHOICE_COUNT,   // how many faces are chosen: a number, a list of them, or true for any
    CHOICE_ALLOWED, // it reads the variable
    CHOICE_PLAYER,
    CHOICE_RULED, // whether a strategy decides, whose steps start at `strategy`
    CHOICE_PICK,  // in the last of those steps: what the strategy gave, which must be an option
    STEP_NODES,
} StepNode;

typedef struct {
    StepType type;
    Span span;
    size_t variable;
    const Node *nodes[STEP_NODES];
    size_t target;   // of a choice, NOT_FOUND if it must have an option
    size_t strategy; // of a choice
    Phrase failure;
    const struct JointToss *toss;
} Step;

typedef ARRAY_OF(Variable) Variables;
typedef ARRAY_OF(Step) Steps;

typedef struct {
    Span span;
    Variables variables;
    Steps steps; // the last is the only STEP_END
    bool has_choices;
} Play;

// Makes the choices of a play that is really played. It is told of the start, as step NOT_FOUND,
// and of each pass of a loop; and it gives the index of the best among the options that are
// allowed.
typedef struct {
    void (*arrive)(void *context, size_t step, const Value *variables);
    size_t (*choose)(void *context, size_t step, const Value *variables);
    void *context;
} Adviser;

// Each value that a variable was given in one play.
typedef struct {
    const Step *step;
    Value value;
} StoryLine;

typedef ARRAY_OF(StoryLine) Story;

// What a choice offers before `where` is applied: each option once, in the order that breaks ties.
// The result is a list, or the first fault. `count` is NULL where one element is chosen.
Value choice_options(Run *run, Arena *arena, const Step *step, Value from, const Value *count);

Value step_fault(Arena *arena, const Step *step, FaultType type, Phrase message);
// The fault of a choice that has no option, whose player is neither 1 nor 2, or whose strategy
// gives what is no option.
Value no_option_fault(Arena *arena, const Step *step, Value from);
Value player_fault(Arena *arena, const Step *step, Value player);
Value pick_fault(Arena *arena, const Step *step, Value pick);
// The fault of a STEP_NEED whose value is not true.
Value need_fault(Arena *arena, const Step *step, Value value);

// "square = 11, turns = 3", of the variables that have a value; or no phrase.
Phrase position_phrase(Arena *arena, const Play *play, const Value *const *values);
// Reports a fault at its place, with the position in which it was reached, if that has any values.
void report_fault_in_play(Run *run, const Fault *fault, Phrase position, bool is_ending);

// As a position shows it: a pool as its sorted list, or as its face if it can have only one.
Value variable_shown(Arena *arena, const Variable *variable, Value value);

#endif
