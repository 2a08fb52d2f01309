// The value of a node on one throw. The caller says what each source shows.
#ifndef GAMECALC_GAME_EVALUATE_H
#define GAMECALC_GAME_EVALUATE_H

#include "base/run.h"
#include "game/node.h"

typedef struct Evaluator Evaluator;

// Called at most once a throw for each source that is needed. It may call `evaluate`.
typedef Value SourceFunction(void *context, Evaluator *evaluator, const Node *source);

// An evaluator lasts as long as its arena. It spends from `run`, so another thread needs a Run of
// its own. It is quickest when its nodes are all of one graph.
NEVER_NULL Evaluator *evaluator_new(Run *run, Arena *arena, SourceFunction *source, void *context);

// Starts a new throw: earlier results, and all else in the scratch arena, are gone.
void evaluator_restart(Evaluator *evaluator);
NEVER_NULL Arena *evaluator_scratch(Evaluator *evaluator);

// Starts a new throw, and gives each parameter the value `values[index]` until the next such call.
// The array is not copied; after changing it, restart.
void evaluator_set_parameters(Evaluator *evaluator, const Value *values);

// Gives a node that reads no `it` this value until the next restart, without working it out. All
// the nodes then evaluated must be of its graph.
void evaluator_assume(Evaluator *evaluator, const Node *node, Value value);

// A fault if the rules fail, a limit is reached, or the run has stopped (FAULT_PENDING).
Value evaluate(Evaluator *evaluator, const Node *node);
// The same, with `face` as the `it` of `level`.
Value evaluate_on(Evaluator *evaluator, const Node *node, unsigned level, Value face);

// Reports a fault at its place. `throw_text` is a throw that reaches it, or NULL.
void report_fault(Run *run, const Fault *fault, const char *throw_text);

#endif
