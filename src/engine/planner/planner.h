// The planner: it finds a quick way to count, however the question is worded.
#ifndef GAMECALC_ENGINE_PLANNER_PLANNER_H
#define GAMECALC_ENGINE_PLANNER_PLANNER_H

#include "engine/counting/job.h"
#include "engine/sweep/demand.h"

// The nodes may be of any graph.
CountFunction plan_and_count;

// For nodes of the job's graph, which need be no more exact than their demands.
Tally *plan_on_demand(CountingJob *job, const Node *const *nodes, const Demand *demands,
                      size_t count);

#endif
