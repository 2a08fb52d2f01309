#include "value/value.h"

#include "base/hash.h"

#include "math/number.h"
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(long) == sizeof(int64_t), "GMP's `long` must hold a VALUE_INTEGER");

Value value_number(Arena *arena, mpq_srcptr number) {
    if (mpz_cmp_ui(mpq_denref(number), 1) == 0 && mpz_fits_slong_p(mpq_numref(number))) {
        return value_integer(mpz_get_si(mpq_numref(number)));
    }
    return (Value){.type = VALUE_RATIONAL, .rational = arena_keep_rational(arena, number)};
}

void value_get_number(Value number, mpq_ptr result) {
    if (number.type == VALUE_INTEGER) {
        mpq_set_si(result, number.integer, 1);
    } else {
        mpq_set(result, number.rational);
    }
}

Value value_new_fault(Arena *arena, FaultType type, const Phrase *parts, size_t count) {
    Fault fault = {.type = type, .message = phrase_new(arena, parts, count)};
    return (Value){.type = VALUE_FAULT, .fault = arena_copy(arena, &fault, sizeof fault)};
}

List *list_new(Arena *arena, size_t count) {
    List *list = arena_alloc(arena, 1, sizeof *list + count * sizeof(Value));
    list->count = count;
    return list;
}

Table *table_new(Arena *arena, size_t capacity) {
    return arena_alloc(arena, 1, sizeof(Table) + capacity * sizeof(TableEntry));
}

Pool *pool_new(Arena *arena, size_t capacity) {
    return arena_alloc(arena, 1, sizeof(Pool) + capacity * sizeof(Set));
}

void pool_add(Pool *pool, Value face, int64_t count) {
    if (count > 0) {
        pool->sets[pool->count++] = (Set){face, count};
        pool->size += count;
    }
}

static int compare_sets(const void *a, const void *b) {
    return value_compare(((const Set *)a)->face, ((const Set *)b)->face);
}

static void sort_sets(Set *sets, size_t count) {
    enum { FEW = 16 };
    if (count > FEW) {
        qsort(sets, count, sizeof *sets, compare_sets);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        Set moved = sets[i];
        size_t j = i;
        for (; j > 0 && value_compare(sets[j - 1].face, moved.face) > 0; j--) {
            sets[j] = sets[j - 1];
        }
        sets[j] = moved;
    }
}

Value pool_settle(Pool *pool) {
    sort_sets(pool->sets, pool->count);
    size_t kept = 0;
    for (size_t i = 0; i < pool->count; i++) {
        if (kept > 0 && value_equal(pool->sets[kept - 1].face, pool->sets[i].face)) {
            pool->sets[kept - 1].count += pool->sets[i].count;
        } else {
            pool->sets[kept++] = pool->sets[i];
        }
    }
    pool->count = kept;
    return value_pool(pool);
}

static Value pool_of(Arena *arena, const Value *faces, size_t count) {
    Pool *pool = pool_new(arena, count);
    for (size_t i = 0; i < count; i++) {
        pool_add(pool, faces[i], 1);
    }
    return pool_settle(pool);
}

const Pool *value_as_pool(Arena *arena, Value faces) {
    return faces.type == VALUE_POOL ? faces.pool
                                    : pool_of(arena, faces.list->items, faces.list->count).pool;
}

// The index of `key` among ascending structs that each start with a Value, or else `count`.
static size_t search(const void *items, size_t count, size_t size, Value key) {
    size_t low = 0;
    size_t high = count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        int order = value_compare(*(const Value *)((const char *)items + middle * size), key);
        if (order == 0) {
            return middle;
        }
        if (order < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return count;
}

size_t pool_find(const Pool *pool, Value face) {
    return search(pool->sets, pool->count, sizeof(Set), face);
}

int64_t pool_count(const Pool *pool, Value face) {
    size_t found = pool_find(pool, face);
    return found < pool->count ? pool->sets[found].count : 0;
}

const Value *table_find(const Table *table, Value key) {
    size_t found = search(table->entries, table->count, sizeof(TableEntry), key);
    return found < table->count ? &table->entries[found].value : NULL;
}

static int compare_integers(int64_t a, int64_t b) {
    return (a > b) - (a < b);
}

static int compare_numbers(Value a, Value b) {
    if (a.type == VALUE_INTEGER) {
        return -compare_integers(mpq_cmp_si(b.rational, a.integer, 1), 0);
    }
    return b.type == VALUE_INTEGER ? mpq_cmp_si(a.rational, b.integer, 1)
                                   : mpq_cmp(a.rational, b.rational);
}

static int compare_lists(const List *a, const List *b) {
    for (size_t i = 0; i < a->count && i < b->count; i++) {
        int order = value_compare(a->items[i], b->items[i]);
        if (order != 0) {
            return order;
        }
    }
    return compare_integers((int64_t)a->count, (int64_t)b->count);
}

// As their sorted lists, where the pools are of one size.
static int compare_pools(const Pool *a, const Pool *b) {
    for (size_t i = 0; i < a->count && i < b->count; i++) {
        int order = value_compare(a->sets[i].face, b->sets[i].face);
        order = order != 0 ? order : compare_integers(b->sets[i].count, a->sets[i].count);
        if (order != 0) {
            return order;
        }
    }
    return compare_integers((int64_t)a->count, (int64_t)b->count);
}

static int compare_tables(const Table *a, const Table *b) {
    if (a->count != b->count || a->has_else != b->has_else) {
        return a->count != b->count ? compare_integers((int64_t)a->count, (int64_t)b->count)
                                    : compare_integers(a->has_else, b->has_else);
    }
    for (size_t i = 0; i < a->count; i++) {
        int order = value_compare(a->entries[i].key, b->entries[i].key);
        order = order != 0 ? order : value_compare(a->entries[i].value, b->entries[i].value);
        if (order != 0) {
            return order;
        }
    }
    return a->has_else ? value_compare(a->otherwise, b->otherwise) : 0;
}

static int compare_faults(const Fault *a, const Fault *b) {
    if (a->node != b->node) {
        return (uintptr_t)a->node < (uintptr_t)b->node ? -1 : 1;
    }
    return phrase_compare(a->message, b->message);
}

int value_compare(Value a, Value b) {
    if (a.type != b.type && !(value_is_number(a) && value_is_number(b))) {
        return compare_integers(a.type, b.type);
    }
    switch (a.type > b.type ? a.type : b.type) {
    case VALUE_INTEGER:
    case VALUE_TRUTH:
        return compare_integers(a.integer, b.integer);
    case VALUE_RATIONAL:
        return compare_numbers(a, b);
    case VALUE_TEXT:
        return a.text == b.text ? 0 : strcmp(a.text, b.text);
    case VALUE_LIST:
    case VALUE_RECORD:
        return a.list == b.list ? 0 : compare_lists(a.list, b.list);
    case VALUE_POOL:
        return a.pool == b.pool ? 0 : compare_pools(a.pool, b.pool);
    case VALUE_TABLE:
        return a.table == b.table ? 0 : compare_tables(a.table, b.table);
    case VALUE_FAULT:
        break;
    }
    return compare_faults(a.fault, b.fault);
}

bool value_equal(Value a, Value b) {
    return a.type == b.type && value_compare(a, b) == 0;
}

static uint64_t hash_integer(uint64_t hash, mpz_srcptr integer) {
    for (size_t i = 0; i < mpz_size(integer); i++) {
        hash = hash_mix(hash, mpz_getlimbn(integer, (mp_size_t)i));
    }
    return hash_mix(hash, (uint64_t)mpz_sgn(integer));
}

uint64_t value_hash(Value value) {
    uint64_t hash = (uint64_t)value.type << 56;
    switch (value.type) {
    case VALUE_INTEGER:
    case VALUE_TRUTH:
        return hash_mix(hash, (uint64_t)value.integer);
    case VALUE_RATIONAL:
        return hash_integer(hash_integer(hash, mpq_numref(value.rational)),
                            mpq_denref(value.rational));
    case VALUE_TEXT:
        return hash_text(value.text);
    case VALUE_LIST:
    case VALUE_RECORD:
        for (size_t i = 0; i < value.list->count; i++) {
            hash = hash_mix(hash, value_hash(value.list->items[i]));
        }
        return hash;
    case VALUE_POOL:
        for (size_t i = 0; i < value.pool->count; i++) {
            hash = hash_mix(hash_mix(hash, value_hash(value.pool->sets[i].face)),
                            (uint64_t)value.pool->sets[i].count);
        }
        return hash;
    case VALUE_TABLE:
        for (size_t i = 0; i < value.table->count; i++) {
            hash = hash_mix(hash_mix(hash, value_hash(value.table->entries[i].key)),
                            value_hash(value.table->entries[i].value));
        }
        return hash;
    case VALUE_FAULT:
        break;
    }
    return hash_mix(0, (uintptr_t)value.fault->node);
}

static Value copy_list(Arena *arena, const List *original) {
    List *list = list_new(arena, original->count);
    list->names = original->names;
    for (size_t i = 0; i < list->count; i++) {
        list->items[i] = value_copy(arena, original->items[i]);
    }
    return value_list(list);
}

static Value copy_pool(Arena *arena, const Pool *original) {
    Pool *pool = pool_new(arena, original->count);
    for (size_t i = 0; i < original->count; i++) {
        pool_add(pool, value_copy(arena, original->sets[i].face), original->sets[i].count);
    }
    return value_pool(pool);
}

static Value copy_table(Arena *arena, const Table *original) {
    Table *table = table_new(arena, original->count);
    table->count = original->count;
    table->has_else = original->has_else;
    table->otherwise = value_copy(arena, original->otherwise);
    for (size_t i = 0; i < table->count; i++) {
        table->entries[i] = (TableEntry){value_copy(arena, original->entries[i].key),
                                         value_copy(arena, original->entries[i].value)};
    }
    return value_table(table);
}

Value value_copy(Arena *arena, Value value) {
    switch (value.type) {
    case VALUE_INTEGER:
    case VALUE_TRUTH:
    case VALUE_TEXT:
        return value;
    case VALUE_RATIONAL:
        value.rational = arena_keep_rational(arena, value.rational);
        return value;
    case VALUE_LIST:
    case VALUE_RECORD:
        return copy_list(arena, value.list);
    case VALUE_POOL:
        return copy_pool(arena, value.pool);
    case VALUE_TABLE:
        return copy_table(arena, value.table);
    case VALUE_FAULT:
        break;
    }
    Fault *fault = arena_copy(arena, value.fault, sizeof *fault);
    fault->message = PHRASE(arena, fault->message);
    value.fault = fault;
    return value;
}

size_t value_bulk(Value value, size_t enough) {
    size_t bulk = 1;
    if (value.type == VALUE_RATIONAL) {
        bulk += (mpz_size(mpq_numref(value.rational)) + mpz_size(mpq_denref(value.rational))) / 2;
    } else if (value.type == VALUE_TEXT) {
        bulk += strlen(value.text) / sizeof(Value);
    } else if (value.type == VALUE_LIST || value.type == VALUE_RECORD) {
        for (size_t i = 0; i < value.list->count && bulk < enough; i++) {
            bulk += value_bulk(value.list->items[i], enough - bulk);
        }
    } else if (value.type == VALUE_POOL) {
        for (size_t i = 0; i < value.pool->count && bulk < enough; i++) {
            bulk += value_bulk(value.pool->sets[i].face, enough - bulk);
        }
    } else if (value.type == VALUE_TABLE) {
        bulk += value_bulk(value.table->otherwise, enough);
        for (size_t i = 0; i < value.table->count && bulk < enough; i++) {
            bulk += value_bulk(value.table->entries[i].key, enough - bulk) +
                    value_bulk(value.table->entries[i].value, enough - bulk);
        }
    }
    return bulk;
}

bool value_same_fields(Value a, Value b) {
    if (a.type == VALUE_RECORD && a.list->names != b.list->names) {
        return false;
    }
    if ((a.type == VALUE_LIST || a.type == VALUE_RECORD) && a.list != b.list) {
        for (size_t i = 0; i < a.list->count; i++) {
            if (!value_same_fields(a.list->items[i], b.list->items[i])) {
                return false;
            }
        }
    }
    if (a.type == VALUE_TABLE && a.table->count > 0) {
        return value_same_fields(a.table->entries[0].key, b.table->entries[0].key) &&
               value_same_fields(a.table->entries[0].value, b.table->entries[0].value);
    }
    return a.type != VALUE_POOL || a.pool->count == 0 ||
           value_same_fields(a.pool->sets[0].face, b.pool->sets[0].face);
}

double value_to_double(Value number) {
    return number.type == VALUE_INTEGER ? (double)number.integer
                                        : ratio_to_double(ratio_of(number.rational));
}
