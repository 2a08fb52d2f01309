#include "play/codes.h"

#include "game/node.h"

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

// A list shares its elements with their own codes.
static KeptValue keep(Codes *codes, Value value) {
    if (value.type != VALUE_LIST && value.type != VALUE_RECORD) {
        KeptValue kept = {value_copy(codes->arena, value), NULL};
        if (value_is_fault(value) && value.fault->node != NULL) {
            Node place = {.span = value.fault->node->span}; // The node may be gone sooner.
            ((Fault *)kept.value.fault)->node = arena_copy(codes->arena, &place, sizeof place);
        }
        return kept;
    }
    List *list = list_new(codes->arena, value.list->count);
    Code *items = ARENA_ARRAY(codes->arena, Code, list->count);
    list->names = value.list->names;
    for (size_t i = 0; i < list->count; i++) {
        items[i] = code_of(codes, value.list->items[i]);
        list->items[i] = value_of(codes, items[i]);
    }
    return (KeptValue){value_list(list), items};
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
    bool is_fault = value_is_fault(value);
    Span place = is_fault && value.fault->node != NULL ? value.fault->node->span : (Span){0};
    uint64_t hash = is_fault ? hash_mix(hash_mix((uintptr_t)place.source, place.start), place.end)
                             : value_hash(value);
    size_t position = hash_find(&codes->index, hash, is_fault ? matches_fault : matches,
                                &(CodeQuery){codes, value});
    if (position == NOT_FOUND) {
        KeptValue kept = keep(codes, value);
        position = codes->kept.count;
        hash_add(&codes->index, codes->arena, hash, position);
        HEAP_PUSH(codes->arena, &codes->kept, kept);
    }
    return (Code)position * 2 + 1;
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
