// What a prepared question remembers, so that it need not be counted anew for each set of values.
//
// A *cut* parts the question's nodes in two. Those below it are counted, into a *table*, and those
// above it are worked out by the evaluator on each row. The *key* is what the nodes below read of
// the parameters, and there is a table for each value of the key.
//
// Take `total + (min(n, 3) of d6).count(it > level)`, with the parameters total, n and level.
//
//     cut        counted        key                   a table has
//     at words   the `count`    min(n, 3) and level   at most 4 rows
//     at dice    the dice       min(n, 3)             at most 56 rows
//
// The first has the smaller tables, but is of no use if each level is met only once. So a table is
// made only when the answers for its key have cost as much as counting, and is kept only while it
// gives cheaper answers than those. It all goes by counted steps, and changes no chance.
#ifndef GAMECALC_ENGINE_TABLES_H
#define GAMECALC_ENGINE_TABLES_H

#include "engine/counting/job.h"

typedef struct QuestionTables QuestionTables;

// The nodes are all of one graph, and counting them takes about so many steps.
NEVER_NULL QuestionTables *tables_new(Run *run, Arena *arena, Nodes nodes, uint64_t steps);

// The nodes' distribution, for the caller to free. NULL, with nothing reported, if there is no
// table for these parameters or if they reach a fault. Then count it, and call tables_charge.
Tally *tables_look_up(QuestionTables *tables, const Value *parameters);
void tables_charge(QuestionTables *tables, uint64_t steps);

#endif
