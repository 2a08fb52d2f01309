#include "engine/sweep/ways.h"

#include <string.h>

// Small numbers as the keys of a Map.
static const void *key_of(int32_t first, int32_t second) {
    uintptr_t number = (uintptr_t)first << 32 | (uint32_t)second;
    const void *key = NULL;
    memcpy((void *)&key, &number, sizeof key);
    return key;
}

Ways ways_new(Arena *arena, const Move *move, bool is_urn) {
    return (Ways){.arena = arena,
                  .move = move,
                  .is_urn = is_urn,
                  .term = arena_integer(arena),
                  .sum = arena_integer(arena)};
}

WaysRow *ways_row(Ways *ways, int32_t left, int32_t drawn, int32_t most) {
    const void *key = key_of(ways->is_urn ? drawn : left, 0);
    WaysRow *row = map_get_pointer(&ways->rows, key);
    if (row == NULL) {
        row = ARENA_NEW(ways->arena, WaysRow);
        *row = (WaysRow){
            left, drawn,
            ARENA_ARRAY(ways->arena, mpz_srcptr, (size_t)(ways->is_urn ? most : left) + 1)};
        map_put_pointer(&ways->rows, ways->arena, key, row);
    }
    return row;
}

mpz_srcptr ways_work_out(Ways *ways, WaysRow *row, int32_t count) {
    mpz_ptr term = ways->term;
    mpz_srcptr weight = ways->move->weight;
    unsigned long among =
        ways->is_urn ? mpz_get_ui(weight) - (unsigned long)row->drawn : (unsigned long)row->left;
    unsigned long chosen = (unsigned long)count;
    if (count > 0 && row->known[count - 1] != NULL) {
        mpz_mul_ui(term, row->known[count - 1], among - chosen + 1);
        mpz_divexact_ui(term, term, chosen);
        if (!ways->is_urn) {
            mpz_mul(term, term, weight);
        }
    } else {
        mpz_bin_uiui(term, among, chosen);
        if (!ways->is_urn) {
            mpz_t power;
            mpz_init(power);
            mpz_pow_ui(power, weight, chosen);
            mpz_mul(term, term, power);
            mpz_clear(power);
        }
    }
    row->known[count] = arena_keep_integer(ways->arena, term);
    return row->known[count];
}

static void ways_among(const Ways *ways, mpz_ptr result, mpz_srcptr weight, int32_t dice) {
    (ways->is_urn ? mpz_bin_ui : mpz_pow_ui)(result, weight, (unsigned long)dice);
}

static mpz_srcptr ways_later(Ways *ways, int32_t dice) {
    mpz_srcptr known = map_get_pointer(&ways->rests, key_of(dice, 0));
    if (known == NULL) {
        ways_among(ways, ways->term, ways->move->rest, dice);
        known = arena_keep_integer(ways->arena, ways->term);
        map_put_pointer(&ways->rests, ways->arena, key_of(dice, 0), known);
    }
    return known;
}

mpz_srcptr ways_then_any(Ways *ways, WaysRow *row, int32_t left, int32_t count) {
    const void *key = key_of(left, count);
    mpz_srcptr known = map_get_pointer(&ways->tails, key);
    if (known == NULL) {
        mpz_srcptr these = ways_exactly(ways, row, count);
        mpz_srcptr later = ways_later(ways, left - count);
        mpz_mul(ways->term, these, later);
        known = arena_keep_integer(ways->arena, ways->term);
        map_put_pointer(&ways->tails, ways->arena, key, known);
    }
    return known;
}

// All the ways, less those with a smaller count: there are few of these when few dice are kept.
mpz_srcptr ways_at_least(Ways *ways, WaysRow *row, int32_t left, int32_t count) {
    const void *key = key_of(left, -count);
    mpz_srcptr known = map_get_pointer(&ways->tails, key);
    if (known == NULL) {
        mpz_add(ways->term, ways->move->weight, ways->move->rest);
        ways_among(ways, ways->sum, ways->term, left);
        for (int32_t fewer = 0; fewer < count; fewer++) {
            mpz_srcptr these = ways_exactly(ways, row, fewer);
            mpz_submul(ways->sum, these, ways_later(ways, left - fewer));
        }
        known = arena_keep_integer(ways->arena, ways->sum);
        map_put_pointer(&ways->tails, ways->arena, key, known);
    }
    return known;
}
