// Building nodes. A graph holds each expression once and folds constants as it goes. A part may
// come from another graph, so an analysis can build on a game without changing it.
#ifndef GAMECALC_GAME_GRAPH_H
#define GAMECALC_GAME_GRAPH_H

#include "base/run.h"
#include "game/node.h"

typedef struct Graph Graph;

// A graph lasts as long as its arena, and may be added to as long as the run lasts. With
// `keep_places`, equal expressions written in different places stay apart, so that a fault points
// to the right one, and a branch that is never taken stays, since its dice count as mentioned.
NEVER_NULL Graph *graph_new(Run *run, Arena *arena, bool keep_places);
// For a graph that outlasts the values that it is given from now on.
void graph_copy_values(Graph *graph);
size_t graph_size(const Graph *graph);

// Reads the model's type, op, word, level or index, value, origin, span, count and parts.
NEVER_NULL const Node *graph_add(Graph *graph, const Node *model);

// The value must outlive the graph.
NEVER_NULL const Node *graph_constant(Graph *graph, Value value);
NEVER_NULL const Node *graph_it(Graph *graph, unsigned level);
NEVER_NULL const Node *graph_parameter(Graph *graph, unsigned index);
// One that is known to be a whole number from `least` to `most`.
NEVER_NULL const Node *graph_whole_parameter(Graph *graph, unsigned index, int64_t least,
                                             int64_t most);
NEVER_NULL const Node *graph_node(Graph *graph, NodeType type, Span span, const Node *const *parts,
                                  size_t count);
// `b` is NULL for one operand, and `argument` for a word that takes none.
NEVER_NULL const Node *graph_operator(Graph *graph, Operator op, Span span, const Node *a,
                                      const Node *b);
NEVER_NULL const Node *graph_word(Graph *graph, Word word, Span span, const Node *faces,
                                  const Node *argument);
NEVER_NULL const Node *graph_binder(Graph *graph, NodeType type, unsigned level, Span span,
                                    const Node *faces, const Node *body);

// The model with other parts.
NEVER_NULL const Node *graph_rebuild(Graph *graph, const Node *model, const Node *const *parts);

// Copies a node and all that it reads into the graph. `copies` maps nodes to their copies, by
// pointer and in `arena`: share it between calls, and put a node there to have it replaced.
NEVER_NULL const Node *graph_import(Graph *graph, Arena *arena, Map *copies, const Node *node);

// The node with each parameter replaced by the constant `values[index]`, and folded. What mentions
// no parameter is shared and not copied. The values must outlive the graph, which must not keep
// places. `copies` is as above, for one set of values: map a parameter to itself to keep it.
NEVER_NULL const Node *graph_bind(Graph *graph, Arena *arena, Map *copies, const Node *node,
                                  const Value *values);

#endif
