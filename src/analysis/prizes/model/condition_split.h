// Splits a condition that reads both the throw and `gone`. Its *parts* are the largest pieces that
// read only the throw, which the engine can count. Given their values, the *rest* reads only
// `gone`.
//
// In `gone(A) or sum = 1` the one part is `sum = 1`. Where that is true the rest is GONE_ALWAYS,
// and where it is false the rest is "A is gone".
#ifndef GAMECALC_ANALYSIS_PRIZES_MODEL_CONDITION_SPLIT_H
#define GAMECALC_ANALYSIS_PRIZES_MODEL_CONDITION_SPLIT_H

#include "analysis/prizes/model/condition.h"
#include "game/game.h"
#include "game/graph.h"

typedef struct ConditionSplit ConditionSplit;

// NULL, having said why, if the condition cannot be split.
ConditionSplit *condition_split_new(Run *run, Arena *arena, const Game *game, Graph *graph,
                                    const Node *condition, Span span);

// What to ask the engine. A part may fail on throws where the condition never reads it, as the
// division does in `sum != 1 and gone and 6 / (sum - 1) > 2`. Parts that are `guarded` allow for
// that, but are slower to count.
Nodes condition_split_parts(ConditionSplit *split, bool guarded);

// Says that a prize is always gone, or never, and returns whether the condition names it. Call it
// before condition_split_rest.
bool condition_split_fix(ConditionSplit *split, size_t prize, bool gone);

// `values` are those of the parts last asked for. NULL, having said why, if the condition can then
// fail or is past a limit.
const GoneCondition *condition_split_rest(ConditionSplit *split, const Value *values);

#endif
