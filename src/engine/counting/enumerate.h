// The reference engine: it tries every throw. It handles the whole language and stays plain,
// since every faster method is tested against it.
#ifndef GAMECALC_ENGINE_COUNTING_ENUMERATE_H
#define GAMECALC_ENGINE_COUNTING_ENUMERATE_H

#include "engine/counting/job.h"

// The nodes may be of any graph.
CountFunction enumerate;

#endif
