#include "engine/counting/multisets.h"

static bool is_draw(const Multisets *multisets) {
    return multisets->handful.source->type == NODE_DRAW;
}

static int64_t most_of(const Multisets *multisets, size_t face) {
    return is_draw(multisets) ? mpz_get_si(multisets->handful.faces->items[face].weight)
                              : multisets->handful.count;
}

Multisets *multisets_new(Arena *arena, const Handful *handful) {
    const Faces *faces = handful->faces;
    size_t most_sets =
        (size_t)handful->count < faces->count ? (size_t)handful->count : faces->count;
    Multisets *multisets = ARENA_NEW(arena, Multisets);
    *multisets = (Multisets){.total = arena_integer(arena),
                             .handful = *handful,
                             .sets = pool_new(arena, most_sets),
                             .faces = ARENA_ARRAY(arena, size_t, most_sets),
                             .room = ARENA_ARRAY(arena, int64_t, faces->count + 1),
                             .products = arena_integers(arena, most_sets + 1),
                             .factor = arena_integer(arena)};
    for (size_t i = faces->count; i-- > 0;) {
        multisets->room[i] = multisets->room[i + 1] + most_of(multisets, i);
    }
    (is_draw(multisets) ? mpz_bin_ui : mpz_pow_ui)(multisets->total, faces->total,
                                                   (unsigned long)handful->count);
    mpz_set_ui(&multisets->products[0], 1);
    return multisets;
}

static void push_set(Multisets *multisets, size_t face, int64_t count) {
    if (count == 0) {
        return;
    }
    Pool *sets = multisets->sets;
    const Face *item = &multisets->handful.faces->items[face];
    mpz_ptr product = &multisets->products[sets->count + 1];
    if (is_draw(multisets)) {
        mpz_bin_ui(product, item->weight, (unsigned long)count);
    } else {
        mpz_bin_uiui(product, (unsigned long)(multisets->handful.count - sets->size),
                     (unsigned long)count);
        mpz_pow_ui(multisets->factor, item->weight, (unsigned long)count);
        mpz_mul(product, product, multisets->factor);
    }
    mpz_mul(product, product, &multisets->products[sets->count]);
    multisets->faces[sets->count] = face;
    pool_add(sets, item->face, count);
}

// Gives the dice that are left the lowest faces from this one on.
static void fill_from(Multisets *multisets, size_t face) {
    Pool *sets = multisets->sets;
    for (; sets->size < multisets->handful.count; face++) {
        int64_t left = multisets->handful.count - sets->size;
        int64_t most = most_of(multisets, face);
        push_set(multisets, face, left < most ? left : most);
    }
    bool faulty = sets->count > 0 && value_is_fault(sets->sets[sets->count - 1].face);
    multisets->pool = faulty ? sets->sets[sets->count - 1].face : value_pool(sets);
    multisets->weight = &multisets->products[sets->count];
}

bool multisets_next(Multisets *multisets) {
    Pool *sets = multisets->sets;
    if (!multisets->started) {
        multisets->started = true;
        fill_from(multisets, 0);
        return true;
    }
    while (sets->count > 0) {
        size_t face = multisets->faces[--sets->count];
        int64_t count = sets->sets[sets->count].count;
        sets->size -= count;
        if (multisets->handful.count - sets->size - (count - 1) <= multisets->room[face + 1]) {
            push_set(multisets, face, count - 1);
            fill_from(multisets, face + 1);
            return true;
        }
    }
    return false;
}
