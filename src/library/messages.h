// A run's diagnostics and statistics, as the public header gives them.
#ifndef GAMECALC_LIBRARY_MESSAGES_H
#define GAMECALC_LIBRARY_MESSAGES_H

#include "base/run.h"
#include "gamecalc.h"

// They lie in the run's arena. NULL if there are none.
const GamecalcMessage *gather_messages(Run *run, Language language);

#endif
