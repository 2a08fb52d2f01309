// In how many ways so many of the dice left can show one move's faces. Each is worked out once.
#ifndef GAMECALC_ENGINE_SWEEP_WAYS_H
#define GAMECALC_ENGINE_SWEEP_WAYS_H

#include "engine/sweep/program.h"

typedef struct {
    Arena *arena;
    const Move *move;
    bool is_urn;
    Map rows;  // by dice left for a roll; by balls gone for an urn
    Map rests; // by dice left
    Map tails; // by dice left and count
    mpz_ptr term, sum;
} Ways;

// The ways for each count, as far as they have been needed.
typedef struct {
    int32_t left, drawn;
    mpz_srcptr *known;
} WaysRow;

Ways ways_new(Arena *arena, const Move *move, bool is_urn);
// `drawn` balls of the class have gone to other draws; `most` is the largest count of any row.
NEVER_NULL WaysRow *ways_row(Ways *ways, int32_t left, int32_t drawn, int32_t most);
NEVER_NULL mpz_srcptr ways_work_out(Ways *ways, WaysRow *row, int32_t count);

static inline mpz_srcptr ways_exactly(Ways *ways, WaysRow *row, int32_t count) {
    return row->known[count] != NULL ? row->known[count] : ways_work_out(ways, row, count);
}

// The same, with the others showing any later face; and summed over this count and all above.
// These are for a supply with one source.
NEVER_NULL mpz_srcptr ways_then_any(Ways *ways, WaysRow *row, int32_t left, int32_t count);
NEVER_NULL mpz_srcptr ways_at_least(Ways *ways, WaysRow *row, int32_t left, int32_t count);

#endif
