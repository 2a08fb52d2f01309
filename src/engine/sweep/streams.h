// From pools to streams. `where`, `map` and `with` cost nothing when the program runs: they are
// worked out here, once for each face.
#ifndef GAMECALC_ENGINE_SWEEP_STREAMS_H
#define GAMECALC_ENGINE_SWEEP_STREAMS_H

#include "engine/sweep/program.h"

typedef struct {
    Program *program;
    Map streams; // by node
    bool failed; // past a limit
} Streams;

// Adds to the program every source and constant pool that the nodes read. Call it first.
bool streams_open(Streams *streams, const Node *const *nodes, size_t count);
Stream stream_of(Streams *streams, const Node *pool);

// The stream less the faces that fail the test.
Stream stream_filtered(Streams *streams, Stream stream,
                       bool (*passes)(Value face, const void *data), const void *data);

// `second` may be empty.
NEVER_NULL Fold *add_fold(Streams *streams, FoldType type, const Node *node, Stream first,
                          Stream second);
// What a fold that passes faces on emits.
Stream fold_output(Streams *streams, Fold *fold);

#endif
