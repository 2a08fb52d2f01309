// Values are listed while there is room, and those that find none go straight into the sums.
#include "engine/sampler_tally.h"

#include <stdlib.h>

// Fractions are summed in fixed point, since their common denominator could grow without end.
enum { FRACTION_BITS = 512, DIRECT_VALUES = 64 };

typedef struct {
    mpz_ptr values, squares;
} Sums;

struct Tally {
    Arena *arena;
    ARRAY_OF(Sighting) sightings;
    HashIndex index;
    uint32_t direct[DIRECT_VALUES]; // for the least naturals, 1 + their place in `sightings`
    size_t room;
    bool overflowed;

    int64_t numbers, above_zero, below_zero;
    Sums whole, fractions;
    mpq_ptr number;
};

Tally *observed_new(Arena *arena, size_t room) {
    Tally *tally = ARENA_NEW(arena, Tally);
    mpz_ptr sums = arena_integers(arena, 4);
    *tally = (Tally){.arena = arena,
                     .room = room,
                     .whole = {&sums[0], &sums[1]},
                     .fractions = {&sums[2], &sums[3]},
                     .number = arena_rational(arena)};
    return tally;
}

static void add_to_sums(Tally *tally, Value value, int64_t count) {
    if (!value_is_number(value)) {
        return;
    }
    value_get_number(value, tally->number);
    mpz_ptr number = mpq_numref(tally->number);
    mpz_ptr spare = mpq_denref(tally->number);
    tally->numbers += count;
    tally->above_zero += mpz_sgn(number) > 0 ? count : 0;
    tally->below_zero += mpz_sgn(number) < 0 ? count : 0;
    Sums sums = tally->whole;
    if (mpz_cmp_ui(spare, 1) != 0) {
        sums = tally->fractions;
        mpz_mul_2exp(number, number, FRACTION_BITS);
        mpz_tdiv_q(number, number, spare);
    }
    mpz_mul_si(spare, number, count);
    mpz_add(sums.values, sums.values, spare);
    mpz_addmul(sums.squares, spare, number);
}

typedef struct {
    const Tally *tally;
    Value value;
} Wanted;

static bool is_wanted(const void *context, size_t place) {
    const Wanted *wanted = context;
    return value_equal(wanted->tally->sightings.items[place].value, wanted->value);
}

void tally_add(Tally *tally, Value value, int64_t count) {
    bool direct = (value.type == VALUE_INTEGER || value.type == VALUE_TRUTH) &&
                  (uint64_t)value.integer < DIRECT_VALUES;
    if (direct && tally->direct[value.integer] != 0) {
        tally->sightings.items[tally->direct[value.integer] - 1].count += count;
        return;
    }
    if (tally->overflowed) {
        add_to_sums(tally, value, count);
        return;
    }
    uint64_t hash = value_hash(value);
    size_t place = hash_find(&tally->index, hash, is_wanted, &(Wanted){tally, value});
    if (place != NOT_FOUND) {
        tally->sightings.items[place].count += count;
        return;
    }
    size_t bulk = value_bulk(value, LIMIT_BULK);
    if (bulk > tally->room) {
        tally->overflowed = true;
        add_to_sums(tally, value, count);
        return;
    }
    tally->room -= bulk;
    hash_add(&tally->index, tally->arena, hash, tally->sightings.count);
    ARRAY_PUSH(tally->arena, &tally->sightings, (Sighting){value_copy(tally->arena, value), count});
    if (direct) {
        tally->direct[value.integer] = (uint32_t)tally->sightings.count;
    }
}

static void merge_sums(Sums sums, Sums other) {
    mpz_add(sums.values, sums.values, other.values);
    mpz_add(sums.squares, sums.squares, other.squares);
}

void tally_merge(Tally *tally, const Tally *other) {
    for (size_t i = 0; i < other->sightings.count; i++) {
        tally_add(tally, other->sightings.items[i].value, other->sightings.items[i].count);
    }
    tally->overflowed = tally->overflowed || other->overflowed;
    tally->numbers += other->numbers;
    tally->above_zero += other->above_zero;
    tally->below_zero += other->below_zero;
    merge_sums(tally->whole, other->whole);
    merge_sums(tally->fractions, other->fractions);
}

static mpq_ptr average(Arena *arena, mpz_srcptr whole, mpz_srcptr fractions, size_t bits,
                       int64_t count) {
    mpq_ptr result = arena_rational(arena);
    mpz_mul_2exp(mpq_numref(result), whole, bits);
    mpz_add(mpq_numref(result), mpq_numref(result), fractions);
    mpz_set_si(mpq_denref(result), count);
    mpz_mul_2exp(mpq_denref(result), mpq_denref(result), bits);
    mpq_canonicalize(result);
    return result;
}

static int compare_sightings(const void *a, const void *b) {
    return value_compare(((const Sighting *)a)->value, ((const Sighting *)b)->value);
}

Observed tally_finish(Tally *tally, Arena *arena) {
    size_t count = tally->overflowed ? 0 : tally->sightings.count;
    Sighting *sightings = ARENA_ARRAY(arena, Sighting, count);
    for (size_t i = 0; i < tally->sightings.count; i++) {
        Sighting sighting = tally->sightings.items[i];
        add_to_sums(tally, sighting.value, sighting.count);
        if (i < count) {
            sightings[i] = (Sighting){value_copy(arena, sighting.value), sighting.count};
        }
    }
    qsort(sightings, count, sizeof *sightings, compare_sightings);
    if (tally->numbers == 0) {
        return (Observed){.count = count, .sightings = sightings};
    }
    mpq_ptr mean =
        average(arena, tally->whole.values, tally->fractions.values, FRACTION_BITS, tally->numbers);
    mpq_ptr variance = average(arena, tally->whole.squares, tally->fractions.squares,
                               (size_t)2 * FRACTION_BITS, tally->numbers);
    mpq_mul(tally->number, mean, mean);
    mpq_sub(variance, variance, tally->number);
    return (Observed){count, sightings, mean, variance, tally->above_zero, tally->below_zero};
}
