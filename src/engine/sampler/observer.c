// Values are listed while there is room. Those that find none count only in the mean and variance.
#include "engine/sampler/observer.h"

#include <stdlib.h>

enum { DIRECT_VALUES = 64 };

// Fractions are summed apart, in fixed point, since their common denominator could grow without
// end. Unlike a sum of floats, this one is the same in any order.
enum { FRACTION_BITS = 512 };
enum { WHOLE_VALUES, WHOLE_SQUARES, FRACTION_VALUES, FRACTION_SQUARES, SUM_COUNT };

struct Observer {
    Arena *arena;
    ARRAY_OF(ValueCount) values;
    HashIndex index;
    uint32_t direct[DIRECT_VALUES]; // for each small whole number, 1 + its place in `values`
    size_t room;
    bool overflowed;
    int64_t numbers, above_zero, below_zero;
    mpz_ptr sums;
    mpq_ptr number;
};

Observer *observer_new(Arena *arena, size_t room) {
    Observer observer = {.arena = arena,
                         .room = room,
                         .sums = arena_integers(arena, SUM_COUNT),
                         .number = arena_rational(arena)};
    return arena_copy(arena, &observer, sizeof observer);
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
    mpz_ptr sums = &observer->sums[WHOLE_VALUES];
    if (mpz_cmp_ui(spare, 1) != 0) {
        sums = &observer->sums[FRACTION_VALUES];
        mpz_mul_2exp(number, number, FRACTION_BITS);
        mpz_tdiv_q(number, number, spare);
    }
    mpz_mul_si(spare, number, count);
    mpz_add(&sums[0], &sums[0], spare);
    mpz_addmul(&sums[1], spare, number);
}

typedef struct {
    const Observer *observer;
    Value value;
} ObserverKey;

static bool has_value(const void *context, size_t place) {
    const ObserverKey *key = context;
    return value_equal(key->observer->values.items[place].value, key->value);
}

void observer_add(Observer *observer, Value value, int64_t count) {
    bool direct = (value.type == VALUE_INTEGER || value.type == VALUE_TRUTH) &&
                  (uint64_t)value.integer < DIRECT_VALUES;
    if (direct && observer->direct[value.integer] != 0) {
        observer->values.items[observer->direct[value.integer] - 1].count += count;
        return;
    }
    if (observer->overflowed) {
        add_to_sums(observer, value, count);
        return;
    }
    uint64_t hash = value_hash(value);
    size_t place = hash_find(&observer->index, hash, has_value, &(ObserverKey){observer, value});
    if (place != NOT_FOUND) {
        observer->values.items[place].count += count;
        return;
    }
    size_t bulk = value_bulk(value, LIMIT_BULK);
    if (bulk > observer->room && observer->values.count > 0) {
        observer->overflowed = true;
        add_to_sums(observer, value, count);
        return;
    }
    observer->room -= bulk < observer->room ? bulk : observer->room;
    hash_add(&observer->index, observer->arena, hash, observer->values.count);
    ARRAY_PUSH(observer->arena, &observer->values,
               (ValueCount){value_copy(observer->arena, value), count});
    if (direct) {
        observer->direct[value.integer] = (uint32_t)observer->values.count;
    }
}

void observer_merge(Observer *observer, const Observer *other) {
    for (size_t i = 0; i < other->values.count; i++) {
        observer_add(observer, other->values.items[i].value, other->values.items[i].count);
    }
    observer->overflowed = observer->overflowed || other->overflowed;
    observer->numbers += other->numbers;
    observer->above_zero += other->above_zero;
    observer->below_zero += other->below_zero;
    for (size_t i = 0; i < SUM_COUNT; i++) {
        mpz_add(&observer->sums[i], &observer->sums[i], &other->sums[i]);
    }
}

// The mean of the values to the first or the second power.
static mpq_ptr mean_of_power(const Observer *observer, Arena *arena, size_t power) {
    size_t bits = power * FRACTION_BITS;
    mpq_ptr result = arena_rational(arena);
    mpz_mul_2exp(mpq_numref(result), &observer->sums[WHOLE_VALUES + power - 1], bits);
    mpz_add(mpq_numref(result), mpq_numref(result), &observer->sums[FRACTION_VALUES + power - 1]);
    mpz_set_si(mpq_denref(result), observer->numbers);
    mpz_mul_2exp(mpq_denref(result), mpq_denref(result), bits);
    mpq_canonicalize(result);
    return result;
}

static int compare_values(const void *a, const void *b) {
    return value_compare(((const ValueCount *)a)->value, ((const ValueCount *)b)->value);
}

Observed observer_finish(Observer *observer, Arena *arena) {
    size_t count = observer->overflowed ? 0 : observer->values.count;
    ValueCount *values = ARENA_ARRAY(arena, ValueCount, count);
    for (size_t i = 0; i < observer->values.count; i++) {
        ValueCount listed = observer->values.items[i];
        add_to_sums(observer, listed.value, listed.count);
        if (i < count) {
            values[i] = (ValueCount){value_copy(arena, listed.value), listed.count};
        }
    }
    qsort(values, count, sizeof *values, compare_values);
    if (observer->numbers == 0) {
        return (Observed){.count = count, .values = values};
    }
    mpq_ptr mean = mean_of_power(observer, arena, 1);
    mpq_ptr variance = mean_of_power(observer, arena, 2);
    mpq_mul(observer->number, mean, mean);
    mpq_sub(variance, variance, observer->number);
    return (Observed){count, values, mean, variance, observer->above_zero, observer->below_zero};
}
