#ifndef GAMECALC_PLAY_SOLVED_AIM_VALUE_H
#define GAMECALC_PLAY_SOLVED_AIM_VALUE_H

#include "math/figure.h"

// What a game is worth when it is played for its aim.
typedef struct {
    Figure value;          // before `given`
    bool has_close_choice; // some option that is passed over may be as good as the one taken
} AimValue;

#endif
