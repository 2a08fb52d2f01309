// Really plays a play, a step at a time. It knows nothing of positions, and so checks the solver.
#ifndef GAMECALC_ENGINE_SAMPLER_PLAYING_H
#define GAMECALC_ENGINE_SAMPLER_PLAYING_H

#include "engine/sampler/throw.h"

typedef struct Playing Playing;

// It lasts as long as the sampler.
NEVER_NULL Playing *playing_new(Sampler *sampler, const Play *play);
// Plays once, and gives true or a fault. All else tells of the latest play.
Value playing_run(Playing *playing);
Value playing_result(const Playing *playing, size_t variable);
Phrase playing_position(const Playing *playing, Arena *arena);
// Empty unless the sampler keeps stories.
Story playing_story(const Playing *playing, Arena *arena);

#endif
