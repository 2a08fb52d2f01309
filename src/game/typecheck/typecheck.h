// The checker resolves names, checks kinds and builds a game's nodes, all in one walk.
#ifndef GAMECALC_GAME_TYPECHECK_TYPECHECK_H
#define GAMECALC_GAME_TYPECHECK_TYPECHECK_H

#include "game/game.h"
#include "game/statements/rule_set.h"

// Fills the game, which is of no use if any error was reported. `players` replaces the rules' own,
// unless it is 0.
void check_game(const RuleSet *rules, int64_t players, Game *game);

// The value of an expression that reads no definition; NULL unless it is a list with elements.
const List *check_constant_list(Run *run, Arena *arena, const Expr *expr);

#endif
