// Where conditions overlap the categories: which categories take the throws that each one covers.
#ifndef GAMECALC_ANALYSIS_OVERLAP_OVERLAP_H
#define GAMECALC_ANALYSIS_OVERLAP_OVERLAP_H

#include "engine/engine.h"
#include "game/graph.h"

typedef struct {
    size_t category;
    mpz_ptr weight;
    const Example *example; // or NULL
} CategoryShare;

typedef struct {
    mpz_ptr holds;                  // the weight of the throws that the condition covers
    const Distribution *among;      // for its total and its error
    ARRAY_OF(CategoryShare) shares; // of `holds`, ascending by category
} Coverage;

// The coverage of each of the question's nodes, which are conditions; where one fails it is false.
// `category` gives a throw's category and never fails, or is NULL to have all in one share. NULL
// where game_ask is.
const Coverage *count_coverage(Run *run, Arena *arena, const Question *conditions,
                               const Node *category);

// The conditions of all the categories but the last, which has none.
Nodes category_conditions(Arena *arena, const Game *game);

// A list of the indexes, in no order, of the conditions that hold; one that fails does not. The
// conditions are nodes of the graph, and `arena` lasts as long as it does.
NEVER_NULL const Node *list_holding(Run *run, Arena *arena, Graph *graph,
                                    const Node *const *conditions, size_t count);

#endif
