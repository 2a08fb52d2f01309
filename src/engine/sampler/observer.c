// Values are listed while there is room, and those that find none go straight into the sums.
#include "engine/sampler/observer.h"

#include <stdlib.h>

// Fractions are summed in fixed point, since their common denominator could grow without end.
enum { FRACTION_BITS = 512, DIRECT_VALUES = 64 };

typedef struct {
    mpz_ptr values, squares;
} Sums;

struct Observer {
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

Observer *observer_new(Arena *arena, size_t room) {
    Observer *observer = ARENA_NEW(arena, Observer);
    mpz_ptr sums = arena_integers(arena, 4);
    *observer = (Observer){.arena = arena,
                           .room = room,
                           .whole = {&sums[0], &sums[1]},
                           .fractions = {&sums[2], &sums[3]},
                           .number = arena_rational(arena)};
    return observer;
}

static void add_to_sums(Observer *observer, Value value, int64_t count) {
    if (!value_is_number(value)) {
        return;
    }
    value_get_number(value, observer->number);
    mpz_ptr number = mpq_numref(observer->number);
    mpz_ptr spare = mpq_denref(observer->number);
    observer->numbers += count;
    observer->above_zero += mpz_sgn(number) > 0 ? count : 0;
    observer->below_zero += mpz_sgn(number) < 0 ? count : 0;
    Sums sums = observer->whole;
    if (mpz_cmp_ui(spare, 1) != 0) {
        sums = observer->fractions;
        mpz_mul_2exp(number, number, FRACTION_BITS);
        mpz_tdiv_q(number, number, spare);
    }
    mpz_mul_si(spare, number, count);
    mpz_add(sums.values, sums.values, spare);
    mpz_addmul(sums.squares, spare, number);
}

typedef struct {
    const Observer *observer;
    Value value;
} Wanted;

static bool is_wanted(const void *context, size_t place) {
    const Wanted *wanted = context;
    return value_equal(wanted->observer->sightings.items[place].value, wanted->value);
}

void observer_add(Observer *observer, Value value, int64_t count) {
    bool direct = (value.type == VALUE_INTEGER || value.type == VALUE_TRUTH) &&
                  (uint64_t)value.integer < DIRECT_VALUES;
    if (direct && observer->direct[value.integer] != 0) {
        observer->sightings.items[observer->direct[value.integer] - 1].count += count;
        return;
    }
    if (observer->overflowed) {
        add_to_sums(observer, value, count);
        return;
    }
    uint64_t hash = value_hash(value);
    size_t place = hash_find(&observer->index, hash, is_wanted, &(Wanted){observer, value});
    if (place != NOT_FOUND) {
        observer->sightings.items[place].count += count;
        return;
    }
    size_t bulk = value_bulk(value, LIMIT_BULK);
    if (bulk > observer->room && observer->sightings.count > 0) {
        observer->overflowed = true;
        add_to_sums(observer, value, count);
        return;
    }
    observer->room -= bulk < observer->room ? bulk : observer->room;
    hash_add(&observer->index, observer->arena, hash, observer->sightings.count);
    ARRAY_PUSH(observer->arena, &observer->sightings,
               (Sighting){value_copy(observer->arena, value), count});
    if (direct) {
        observer->direct[value.integer] = (uint32_t)observer->sightings.count;
    }
}

static void merge_sums(Sums sums, Sums other) {
    mpz_add(sums.values, sums.values, other.values);
    mpz_add(sums.squares, sums.squares, other.squares);
}

void observer_merge(Observer *observer, const Observer *other) {
    for (size_t i = 0; i < other->sightings.count; i++) {
        observer_add(observer, other->sightings.items[i].value, other->sightings.items[i].count);
    }
    observer->overflowed = observer->overflowed || other->overflowed;
    observer->numbers += other->numbers;
    observer->above_zero += other->above_zero;
    observer->below_zero += other->below_zero;
    merge_sums(observer->whole, other->whole);
    merge_sums(observer->fractions, other->fractions);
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

Observed observer_finish(Observer *observer, Arena *arena) {
    size_t count = observer->overflowed ? 0 : observer->sightings.count;
    Sighting *sightings = ARENA_ARRAY(arena, Sighting, count);
    for (size_t i = 0; i < observer->sightings.count; i++) {
        Sighting sighting = observer->sightings.items[i];
        add_to_sums(observer, sighting.value, sighting.count);
        if (i < count) {
            sightings[i] = (Sighting){value_copy(arena, sighting.value), sighting.count};
        }
    }
    qsort(sightings, count, sizeof *sightings, compare_sightings);
    if (observer->numbers == 0) {
        return (Observed){.count = count, .sightings = sightings};
    }
    mpq_ptr mean = average(arena, observer->whole.values, observer->fractions.values, FRACTION_BITS,
                           observer->numbers);
    mpq_ptr variance = average(arena, observer->whole.squares, observer->fractions.squares,
                               (size_t)2 * FRACTION_BITS, observer->numbers);
    mpq_mul(observer->number, mean, mean);
    mpq_sub(variance, variance, observer->number);
    return (Observed){count, sightings, mean, variance, observer->above_zero, observer->below_zero};
}
