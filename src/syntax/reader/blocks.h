// Puts statements, which are parsed a line at a time, into the blocks of a play.
#ifndef GAMECALC_SYNTAX_READER_BLOCKS_H
#define GAMECALC_SYNTAX_READER_BLOCKS_H

#include "base/run.h"
#include "syntax/tree.h"

typedef struct {
    const Statement *first; // its `play`, `repeat` or `if`
    Statement *last;        // the same, or its newest `else`
} OpenBlock;

// Set the first three, and leave the rest zero.
typedef struct {
    Run *run;
    Arena *arena;
    Tree *tree;
    ARRAY_OF(OpenBlock) open; // the play first
    Statements strays;        // in the play, though they are no steps
    const Statement *suspect; // a block whose `end` was indented as that of one around it
} Blocks;

static inline bool blocks_in_play(const Blocks *blocks) {
    return blocks->open.count > 0;
}

// Each is false, having said why, if something is out of place.
bool blocks_add(Blocks *blocks, Statement *statement);
bool blocks_finish(Blocks *blocks);

#endif
