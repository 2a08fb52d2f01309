// The choices of a solved play: to advise on, and to make while it is really played.
#ifndef GAMECALC_PLAY_ADVICE_H
#define GAMECALC_PLAY_ADVICE_H

#include "play/solved/advised.h"

// Leaves `*adviser` NULL if no choice of the game is made for the best. False, having said why, if
// the play cannot be solved.
bool find_adviser(Run *run, Arena *arena, const Game *game, const Adviser **adviser);

// Of a game with an aim, in no order. What lasts, lasts as long as the run.
bool visit_choices(Run *run, const Game *game, WantedValues wanted, AdviceVisitor *visit,
                   void *context);

#endif
