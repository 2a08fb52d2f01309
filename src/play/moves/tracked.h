// A chain whose positions also hold some running totals, for questions that are not linear in them.
//
// It stays finite because a question such as `throws <= 3` is the same for all values above a
// *threshold*. Once a total is sure to end above that, its position says only so.
#ifndef GAMECALC_PLAY_MOVES_TRACKED_H
#define GAMECALC_PLAY_MOVES_TRACKED_H

#include "base/keys.h"
#include "chain/chain.h"
#include "play/moves/codes.h"

// By position, bounds on what a total can still gain before the end. They may be infinite.
typedef struct {
    const double *least, *most;
} FutureGains;

// Positions that the components leave out have no bounds.
FutureGains future_gains(Run *run, Arena *arena, const Chain *chain, const uint32_t *policy,
                         const Components *components, size_t total);

typedef struct {
    size_t total;
    FutureGains future;
    double below, above; // the thresholds, which are whole or infinite
} Tracking;

typedef ARRAY_OF(Tracking) Trackings;

enum { SURELY_BELOW = CODE_FALSE, SURELY_ABOVE = CODE_TRUE };

// What a position holds of a total that has this value there.
Code tracked_code(const Codes *codes, const Tracking *tracking, size_t position, Code value);
// A value that the code may stand for, at an ending.
Value tracked_value(const Codes *codes, const Tracking *tracking, Code code);

typedef struct {
    Chain chain;
    Keys *keys; // of its positions: the position in the first chain, and a code for each tracking
    Trackings trackings;
} TrackedChain;

// `gains` has the codes of the chain's gains. With a policy, the result has no choices. NULL, with
// nothing reported, past so many moves; or if the run stops.
const TrackedChain *track_totals(Run *run, Arena *arena, const Chain *chain, const uint32_t *policy,
                                 Codes *codes, const Keys *gains, Trackings trackings,
                                 size_t most_moves);

#endif
