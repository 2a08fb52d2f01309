// The planner: it finds a quick way to count, however the question is worded.
#ifndef GAMECALC_ENGINE_PLANNER_PLANNER_H
#define GAMECALC_ENGINE_PLANNER_PLANNER_H

#include "engine/counting/job.h"

// The nodes may be of any graph.
CountFunction plan_and_count;

#endif
