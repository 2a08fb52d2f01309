// Rewords nodes into forms that count well. The new nodes have the same values and fail on the same
// throws.
#ifndef GAMECALC_ENGINE_PLANNER_REWRITE_H
#define GAMECALC_ENGINE_PLANNER_REWRITE_H

#include "engine/counting/job.h"

// The results are in the job's graph, and their array in `arena`.
NEVER_NULL const Node **rewrite_nodes(CountingJob *job, Arena *arena, const Node *const *nodes,
                                      size_t count);

#endif
