#include "play/moves/codes.h"

#include "game/node.h"

#include <stdlib.h>

typedef struct {
    const Codes *codes;
    Value value;
} CodeQuery;

static void release(void *object) {
    arena_free(&((Codes *)object)->scratch);
}

Codes *codes_new(Arena *arena) {
    Codes *codes = ARENA_NEW(arena, Codes);
    codes->arena = arena;
    arena_defer(arena, release, codes);
    code_of(codes, value_truth(false));
    code_of(codes, value_truth(true));
    return codes;
}

static bool matches(const void *context, size_t position) {
    const CodeQuery *query = context;
    Value kept = query->codes->kept.items[position].value;
    return value_equal(kept, query->value) && value_same_fields(kept, query->value);
}

static Code add_code(Codes *codes, uint64_t hash, KeptValue kept) {
    hash_add(&codes->index, codes->arena, hash, codes->kept.count);
    HEAP_PUSH(codes->arena, &codes->kept, kept);
    return (Code)codes->kept.count * 2 - 1;
}

typedef struct {
    const Codes *codes;
    const Code *items;
    size_t count;
    const char *const *names;
} ListQuery;

static bool matches_list(const void *context, size_t position) {
    const ListQuery *query = context;
    const KeptValue *kept = &query->codes->kept.items[position];
    bool is_same = kept->items != NULL && kept->count == query->count &&
                   (query->names == NULL ? kept->value.type == VALUE_LIST
                                         : kept->value.list->names == query->names);
    for (size_t i = 0; is_same && i < query->count; i++) {
        is_same = kept->items[i] == query->items[i];
    }
    return is_same;
}

// A list shares its elements with their own codes.
Code code_of_list(Codes *codes, const Code *items, size_t count, const char *const *names) {
    uint64_t hash = count;
    for (size_t i = 0; i < count; i++) {
        hash = hash_mix(hash, items[i]);
    }
    size_t position =
        hash_find(&codes->index, hash, matches_list, &(ListQuery){codes, items, count, names});
    if (position != NOT_FOUND) {
        return (Code)position * 2 + 1;
    }
    List *list = list_new(codes->arena, count);
    list->names = names;
    for (size_t i = 0; i < count; i++) {
        list->items[i] = value_of(codes, items[i]);
    }
    return add_code(codes, hash,
                    (KeptValue){value_list(list),
                                arena_copy(codes->arena, items, count * sizeof *items), count});
}

// Faults in one place count as one, so that they cannot make positions without number.
static bool matches_fault(const void *context, size_t position) {
    const CodeQuery *query = context;
    Value kept = query->codes->kept.items[position].value;
    return value_is_fault(kept) && kept.fault->type == query->value.fault->type;
}

Code code_of(Codes *codes, Value value) {
    if (value.type == VALUE_INTEGER && fits_small(value.integer)) {
        return small_code(value.integer);
    }
    if (value.type == VALUE_LIST || value.type == VALUE_RECORD) {
        Code *items = memory_resize(NULL, value.list->count, sizeof *items);
        for (size_t i = 0; i < value.list->count; i++) {
            items[i] = code_of(codes, value.list->items[i]);
        }
        Code code = code_of_list(codes, items, value.list->count, value.list->names);
        free(items);
        return code;
    }
    bool is_fault = value_is_fault(value);
    Span place = is_fault && value.fault->node != NULL ? value.fault->node->span : (Span){0};
    uint64_t hash = is_fault ? hash_mix(hash_mix((uintptr_t)place.source, place.start), place.end)
                             : value_hash(value);
    size_t position = hash_find(&codes->index, hash, is_fault ? matches_fault : matches,
                                &(CodeQuery){codes, value});
    if (position != NOT_FOUND) {
        return (Code)position * 2 + 1;
    }
    value = value_copy(codes->arena, value);
    if (is_fault) {
        keep_fault_place(codes->arena, (Fault *)value.fault);
    }
    return add_code(codes, hash, (KeptValue){.value = value});
}

Code code_sum(Codes *codes, Code a, Code b) {
    if (is_small(a | b) && fits_small(small_value(a) + small_value(b))) {
        return a + b;
    }
    arena_reset(&codes->scratch);
    return is_fault_code(codes, a)
               ? a
               : code_of(codes, value_operate(&codes->scratch, OP_ADD, value_of(codes, a),
                                              value_of(codes, b)));
}
