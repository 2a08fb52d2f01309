// `until`: from the chances of one attempt to those of the attempt that stands.
#ifndef GAMECALC_ENGINE_COUNTING_REPEAT_H
#define GAMECALC_ENGINE_COUNTING_REPEAT_H

#include "engine/counting/job.h"

// Whether an attempt stands; a fault if its dice or its condition fail.
NEVER_NULL const Node *attempt_stands(CountingJob *job, const Node *until);

// The first column of `attempt` is attempt_stands, and the result has the others. Takes over
// `attempt`, which may be NULL.
Tally *repeat_until(CountingJob *job, const Node *until, Tally *attempt);

#endif
