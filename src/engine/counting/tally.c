#include "engine/counting/tally.h"

#include "engine/counting/costs.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const Tally *tally;
    const Value *values;
} RowKey;

Tally *tally_new(size_t width) {
    Tally *tally = memory_zeroed(1, sizeof *tally);
    tally->width = width;
    mpz_init_set_ui(tally->total, 1);
    return tally;
}

void tally_free(Tally *tally) {
    if (tally == NULL) {
        return;
    }
    for (size_t i = 0; i < tally->count; i++) {
        mpz_clear(tally->rows[i].weight);
    }
    mpz_clear(tally->total);
    arena_free(&tally->arena);
    free(tally->rows);
    free(tally);
}

static void release(void *tally) {
    tally_free(tally);
}

Tally *tally_keep(Arena *arena, Tally *tally) {
    arena_defer(arena, release, tally);
    return tally;
}

Tally *tally_if(bool is_complete, Tally *tally) {
    tally_free(is_complete ? NULL : tally);
    return is_complete ? tally : NULL;
}

static uint64_t hash_values(const Value *values, size_t width) {
    uint64_t hash = 0;
    for (size_t i = 0; i < width; i++) {
        bool plain = values[i].type == VALUE_INTEGER || values[i].type == VALUE_TRUTH;
        hash = hash_mix(hash, plain ? (uint64_t)values[i].integer : value_hash(values[i]));
    }
    return hash;
}

static bool has_values(const void *context, size_t position) {
    const RowKey *key = context;
    const TallyRow *row = &key->tally->rows[position];
    bool same = true;
    for (size_t i = 0; same && i < row->width; i++) {
        same = value_equal(row->values[i], key->values[i]);
    }
    return same;
}

TallyRow *tally_append(Tally *tally, const Value *values) {
    if (tally->count == tally->capacity) {
        tally->capacity = tally->capacity * 2 + 16;
        tally->rows = memory_resize(tally->rows, tally->capacity, sizeof(TallyRow));
    }
    Value *copies = ARENA_ARRAY(&tally->arena, Value, tally->width);
    for (size_t i = 0; i < tally->width; i++) {
        copies[i] = value_copy(&tally->arena, values[i]);
    }
    TallyRow *row = &tally->rows[tally->count++];
    *row = (TallyRow){.values = copies, .width = tally->width};
    mpz_init(row->weight);
    return row;
}

TallyRow *tally_row(Tally *tally, const Value *values) {
    for (; tally->indexed < tally->count; tally->indexed++) {
        hash_add(&tally->index, &tally->arena,
                 hash_values(tally->rows[tally->indexed].values, tally->width), tally->indexed);
    }
    uint64_t hash = hash_values(values, tally->width);
    size_t found = hash_find(&tally->index, hash, has_values, &(RowKey){tally, values});
    if (found != NOT_FOUND) {
        return &tally->rows[found];
    }
    hash_add(&tally->index, &tally->arena, hash, tally->indexed++);
    return tally_append(tally, values);
}

void tally_admit(Tally *tally, mpz_srcptr denominator, mpz_ptr factor) {
    if (mpz_cmp(tally->total, denominator) == 0) {
        mpz_set_ui(factor, 1);
        return;
    }
    if (!mpz_divisible_p(tally->total, denominator)) {
        mpz_gcd(factor, tally->total, denominator);
        mpz_divexact(factor, denominator, factor);
        mpz_mul(tally->total, tally->total, factor);
        for (size_t i = 0; i < tally->count; i++) {
            mpz_mul(tally->rows[i].weight, tally->rows[i].weight, factor);
        }
    }
    mpz_divexact(factor, tally->total, denominator);
}

static int compare_rows(const void *first, const void *second) {
    const TallyRow *a = first;
    const TallyRow *b = second;
    int order = 0;
    for (size_t i = 0; order == 0 && i < a->width; i++) {
        order = value_compare(a->values[i], b->values[i]);
    }
    return order;
}

void tally_sort(Run *run, Tally *tally) {
    size_t sorted = 1;
    while (sorted < tally->count &&
           compare_rows(&tally->rows[sorted - 1], &tally->rows[sorted]) < 0) {
        sorted++;
    }
    if (sorted < tally->count) {
        qsort(tally->rows, tally->count, sizeof *tally->rows, compare_rows);
        run_spend(run, STEPS_TO_VISIT * tally->count * (uint64_t)log2((double)tally->count));
        tally->index = (HashIndex){0};
        tally->indexed = 0;
    }
}

const Witness *witness_pair(Arena *arena, const Witness *first, const Witness *second) {
    if (first == NULL || second == NULL) {
        return first == NULL ? second : first;
    }
    return arena_copy(arena, &(Witness){.first = first, .second = second}, sizeof(Witness));
}

const Witness *witness_of(Arena *arena, const Node *source, const Pool *faces) {
    Witness witness = {.source = source, .faces = value_copy(arena, value_pool(faces)).pool};
    return arena_copy(arena, &witness, sizeof witness);
}
