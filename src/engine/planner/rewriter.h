// What the files of rewording rules share.
#ifndef GAMECALC_ENGINE_PLANNER_REWRITER_H
#define GAMECALC_ENGINE_PLANNER_REWRITER_H

#include "game/graph.h"

typedef struct {
    Graph *graph;
    Arena *arena;
    Arena *lasting; // for the values of constants
    Map done;       // from a node to its new form
    Map urns;       // from an urn whose draws are chained to what is left in it
    size_t effort;  // left for rules that can multiply nodes
} Rewriter;

// Applies the rules to a node whose parts have been reworded already.
const Node *reword(Rewriter *rewriter, const Node *node);
// Those for a word or a binder.
const Node *reword_pool_word(Rewriter *rewriter, const Node *node);
const Node *reword_joined_faces(Rewriter *rewriter, const Node *node);
const Node *reword_first(Rewriter *rewriter, const Node *first);

static inline bool is_word(const Node *node, Word word) {
    return node->type == NODE_WORD && node->word == word;
}

static inline const Node *integer(Rewriter *rewriter, int64_t value) {
    return graph_constant(rewriter->graph, value_integer(value));
}

static inline const Node *if_else(Rewriter *rewriter, Span span, const Node *condition,
                                  const Node *yes, const Node *no) {
    return graph_node(rewriter->graph, NODE_IF, span, (const Node *[]){condition, yes, no}, 3);
}

// The word, reworded, in the place of `like`.
static inline const Node *word(Rewriter *rewriter, Word which, const Node *like, const Node *faces,
                               const Node *argument) {
    return reword(rewriter, graph_word(rewriter->graph, which, like->span, faces, argument));
}

#endif
