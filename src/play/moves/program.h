// A play, rewritten for solving. Three things change, and none of them changes a figure:
//
// - A track that is only ever added to becomes a *running total*. `set n = n + 1` is then a
//   STEP_ADD, which leaves the variable at 0, so that it makes no new positions.
// - All dice move into a STEP_TOSS, which gives only what later steps read of them. For
//   `roll 3d6` and `leave when sum > 15`, that is one condition with 2 rows, and not 56 throws.
// - Each step knows which variables are *live*: they may be read before they are next set. Those
//   alone belong to a position, and a set of any other is dropped.
#ifndef GAMECALC_PLAY_MOVES_PROGRAM_H
#define GAMECALC_PLAY_MOVES_PROGRAM_H

#include "game/game.h"
#include "game/graph.h"

typedef ARRAY_OF(uint32_t) Indexes;

typedef struct JointToss {
    Nodes outputs;     // what it gives, where parameter i is `key.items[i]`
    Nodes key;         // what the dice read of the variables
    Indexes variables; // for each output
    Steps before;      // work out what the key and the next step read
} JointToss;

typedef struct {
    Run *run;
    Arena *arena;
    const Game *game;
    Graph *graph;
    Variables variables; // the play's own first; those of tosses have no name
    Steps steps;
    size_t *from_play; // by the play's step, its place here
    Indexes totals;    // the variables that are running totals
    Indexes *live;     // by step, before it, ascending
    Map reads;
} Program;

// With `plainly`, every roll keeps its faces. The `ordinary` variables never become running totals.
// NULL at a limit.
Program *program_of(Run *run, Arena *arena, const Game *game, bool plainly, Indexes ordinary);

// The parameters of a node of the program's graph, ascending.
NEVER_NULL const Indexes *variables_read(Program *program, const Node *node);
bool indexes_have(const Indexes *indexes, size_t index);
size_t index_among(const Indexes *indexes, size_t index); // or NOT_FOUND; in any order

// The node with each of `parts` replaced by the parameter `first` plus its place among them.
NEVER_NULL const Node *with_parameters(Graph *graph, Arena *arena, Map *copies, Nodes parts,
                                       size_t first, const Node *node);

// Its targets, and the next step if it can get there.
size_t step_successors(const Step *step, size_t index, size_t successors[3]);

// liveness.c
void find_live_variables(Program *program);
// running_totals.c
void find_running_totals(Program *program, Indexes ordinary);
// tosses.c
void gather_tosses(Program *program, bool plainly);

#endif
