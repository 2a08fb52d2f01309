// Splits a game's `stop` into what it reads of the throw, and what is then left to ask of the
// stock.
#ifndef GAMECALC_ANALYSIS_PRIZES_MODEL_STOP_READER_H
#define GAMECALC_ANALYSIS_PRIZES_MODEL_STOP_READER_H

#include "analysis/prizes/model/stop.h"
#include "game/game.h"
#include "game/graph.h"

typedef struct StopReader StopReader;

// NULL, having said why, if `stop` cannot be split.
StopReader *stop_reader_new(Run *run, Arena *arena, const Game *game, Graph *graph);

// The largest parts of `stop` that depend on the throw and read no `gone`.
Nodes stop_reader_parts(const StopReader *reader);

// Whether `stop` mentions the prize.
bool stop_reader_mentions(const StopReader *reader, size_t prize);
// Says that the prize is always gone, or never. Call it before stop_reader_read.
void stop_reader_fix(StopReader *reader, size_t prize, bool gone);

// What is left when the parts have these values, where a fault says that a part fails. NULL,
// having said why, if the rules can then fail or a limit is passed.
const Stop *stop_reader_read(StopReader *reader, const Value *values);

#endif
