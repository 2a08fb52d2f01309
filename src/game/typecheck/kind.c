#include "game/typecheck/kind.h"

#include "base/messages/typecheck.def"

#include <stdlib.h>
#include <string.h>

const Kind ANY = {KIND_ANY, .has_any = true, .name = {PHRASE_MESSAGE, .message = MSG_KIND_ANY}};
const Kind NUMBER = {KIND_NUMBER, .name = {PHRASE_MESSAGE, .message = MSG_KIND_NUMBER}};
const Kind TEXT = {KIND_TEXT, .name = {PHRASE_MESSAGE, .message = MSG_KIND_TEXT}};
const Kind CONDITION = {KIND_CONDITION, .name = {PHRASE_MESSAGE, .message = MSG_KIND_CONDITION}};

static const struct {
    Message one, many;
} NAMES[] = {{MSG_KIND_ANY, MSG_KIND_ANY},      {MSG_KIND_NUMBER, MSG_KIND_NUMBERS},
             {MSG_KIND_TEXT, MSG_KIND_TEXTS},   {MSG_KIND_CONDITION, MSG_KIND_CONDITIONS},
             {MSG_KIND_LIST, MSG_KIND_LISTS},   {MSG_KIND_POOL, MSG_KIND_POOLS},
             {MSG_KIND_TABLE, MSG_KIND_TABLES}, {MSG_KIND_RECORD, MSG_KIND_RECORDS}};

Message kind_plural(const Kind *kind) {
    return NAMES[kind->type].many;
}

static Phrase name_of(Arena *arena, const Kind *kind) {
    if (kind->type != KIND_RECORD) {
        return kind->element == &ANY
                   ? phrase_of(NAMES[kind->type].one)
                   : PHRASE(arena, MSG_KIND_OF, NAMES[kind->type].one, kind_plural(kind->element));
    }
    Phrase *fields = ARENA_ARRAY(arena, Phrase, kind->layout->count);
    for (size_t i = 0; i < kind->layout->count; i++) {
        fields[i] =
            PHRASE(arena, MSG_KIND_FIELD, kind->layout->names[i], NAMES[kind->fields[i]->type].one);
    }
    return PHRASE(arena, MSG_KIND_RECORD_OF,
                  phrase_list(arena, MSG_LIST_COMMA, fields, kind->layout->count));
}

typedef struct {
    const Kinds *kinds;
    const Kind *model;
} KindQuery;

static bool matches(const void *context, size_t position) {
    const Kind *a = ((const KindQuery *)context)->model;
    const Kind *b = ((const KindQuery *)context)->kinds->all.items[position];
    return a->type == b->type && a->element == b->element && a->key == b->key &&
           a->layout == b->layout &&
           (a->layout == NULL || memcmp((const void *)a->fields, (const void *)b->fields,
                                        a->layout->count * sizeof(Kind *)) == 0);
}

static const Kind *intern(Kinds *kinds, Kind model, uint64_t hash) {
    size_t position = hash_find(&kinds->index, hash, matches, &(KindQuery){kinds, &model});
    if (position == NOT_FOUND) {
        position = kinds->all.count;
        model.name = name_of(kinds->arena, &model);
        hash_add(&kinds->index, kinds->arena, hash, position);
        ARRAY_PUSH(kinds->arena, &kinds->all, arena_copy(kinds->arena, &model, sizeof model));
    }
    return kinds->all.items[position];
}

const Kind *kind_of(Kinds *kinds, KindType type, const Kind *element, const Kind *key) {
    bool has_any = element->has_any || (key != NULL && key->has_any);
    return intern(kinds, (Kind){type, element, key, .has_any = has_any},
                  hash_mix(hash_mix(type, (uintptr_t)element), (uintptr_t)key));
}

const Kind *kind_record(Kinds *kinds, const List *layout, const Kind *const *fields) {
    Kind model = {.type = KIND_RECORD, .layout = layout, .fields = fields};
    uint64_t hash = hash_mix(0, (uintptr_t)layout);
    for (size_t i = 0; i < layout->count; i++) {
        hash = hash_mix(hash, (uintptr_t)fields[i]);
        model.has_any |= fields[i]->has_any;
    }
    return intern(kinds, model, hash);
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

const List *kind_layout(Kinds *kinds, const char *const *names, size_t count) {
    const char **sorted = memory_zeroed(count, sizeof *sorted);
    memcpy((void *)sorted, (const void *)names, count * sizeof *sorted);
    qsort((void *)sorted, count, sizeof *sorted, compare_names);
    Buffer key = {0};
    for (size_t i = 0; i < count; i++) {
        buffer_add(&key, sorted[i]);
        buffer_add_char(&key, ' ');
    }
    free((void *)sorted);
    List *layout = map_get(&kinds->layouts, buffer_reserve(&key, 0) - key.length);
    if (layout == NULL) {
        layout = list_new(kinds->arena, count);
        layout->names = arena_copy(kinds->arena, (const void *)names, count * sizeof *names);
        map_put(&kinds->layouts, kinds->arena, buffer_finish(&key, kinds->arena), layout);
    }
    buffer_free(&key);
    return layout;
}

size_t layout_find(const List *layout, const char *field) {
    for (size_t i = 0; i < layout->count; i++) {
        if (strcmp(layout->names[i], field) == 0) {
            return i;
        }
    }
    return NOT_FOUND;
}

static const Kind *shared_record(Kinds *kinds, const Kind *a, const Kind *b) {
    const Kind **fields = ARENA_ARRAY(kinds->arena, const Kind *, a->layout->count);
    for (size_t i = 0; i < a->layout->count; i++) {
        fields[i] = kind_shared(kinds, a->fields[i], b->fields[i]);
        if (fields[i] == NULL) {
            return NULL;
        }
    }
    return kind_record(kinds, a->layout, fields);
}

const Kind *kind_shared(Kinds *kinds, const Kind *a, const Kind *b) {
    if (a == b || b->type == KIND_ANY) {
        return a;
    }
    if (a->type == KIND_ANY) {
        return b;
    }
    if (a->type != b->type || a->layout != b->layout || !(a->has_any || b->has_any)) {
        return NULL;
    }
    if (a->type == KIND_RECORD) {
        // Remembered, since records that hold one record twice would double the work each time.
        const char *pair =
            arena_format(kinds->arena, "%p and %p", (const void *)a, (const void *)b);
        const Kind *shared = map_get(&kinds->shared_records, pair);
        shared = shared != NULL ? shared : shared_record(kinds, a, b);
        map_put(&kinds->shared_records, kinds->arena, pair, shared);
        return shared;
    }
    const Kind *element = kind_shared(kinds, a->element, b->element);
    const Kind *key = a->key == NULL ? NULL : kind_shared(kinds, a->key, b->key);
    return element == NULL || (a->key != NULL && key == NULL)
               ? NULL
               : kind_of(kinds, a->type, element, key);
}

bool kind_is(const Kind *kind, KindType type) {
    return kind->type == type || kind->type == KIND_ANY;
}

static bool is_number_or_text(const Kind *kind) {
    return kind_is(kind, KIND_NUMBER) || kind->type == KIND_TEXT;
}

bool kind_is_face(const Kind *kind) {
    if (kind->type != KIND_RECORD) {
        return is_number_or_text(kind);
    }
    for (size_t i = 0; i < kind->layout->count; i++) {
        if (!is_number_or_text(kind->fields[i])) {
            return false;
        }
    }
    return true;
}

bool kind_has_order(const Kind *kind) {
    while (kind->type == KIND_LIST) {
        kind = kind->element;
    }
    return is_number_or_text(kind);
}
