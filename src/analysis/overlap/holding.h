// One node that says which of many conditions hold.
#ifndef GAMECALC_ANALYSIS_OVERLAP_HOLDING_H
#define GAMECALC_ANALYSIS_OVERLAP_HOLDING_H

#include "game/graph.h"

// A list of the indexes, in no order, of the conditions that hold; one that fails does not. The
// conditions are nodes of the graph, and `arena` lasts as long as it does.
NEVER_NULL const Node *list_holding(Run *run, Arena *arena, Graph *graph,
                                    const Node *const *conditions, size_t count);

#endif
