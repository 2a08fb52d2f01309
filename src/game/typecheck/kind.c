#include "game/typecheck/kind.h"

#include <stdlib.h>
#include <string.h>

const Kind ANY = {.type = KIND_ANY, .has_any = true};
const Kind NUMBER = {.type = KIND_NUMBER};
const Kind TEXT = {.type = KIND_TEXT};
const Kind CONDITION = {.type = KIND_CONDITION};

// Takes over `key`.
static const Kind *intern(Kinds *kinds, Buffer *key, Kind model) {
    Kind *kind = map_get(&kinds->kinds, key->text);
    if (kind != NULL) {
        buffer_free(key);
        return kind;
    }
    kind = arena_copy(kinds->arena, &model, sizeof model);
    if (model.layout != NULL) {
        kind->fields = arena_copy(kinds->arena, model.fields, model.layout->count * sizeof(Kind *));
    }
    map_put(&kinds->kinds, kinds->arena, buffer_finish(key, kinds->arena), kind);
    return kind;
}

const Kind *kind_of(Kinds *kinds, KindType type, const Kind *element, const Kind *key) {
    Buffer name = {0};
    buffer_format(&name, "%d %p %p", (int)type, (const void *)element, (const void *)key);
    bool has_any = element->has_any || (key != NULL && key->has_any);
    return intern(kinds, &name,
                  (Kind){.type = type, .element = element, .key = key, .has_any = has_any});
}

const Kind *kind_record(Kinds *kinds, const List *layout, const Kind *const *fields) {
    Kind model = {.type = KIND_RECORD, .layout = layout, .fields = fields};
    Buffer name = {0};
    buffer_format(&name, "%p", (const void *)layout);
    for (size_t i = 0; i < layout->count; i++) {
        buffer_format(&name, " %p", (const void *)fields[i]);
        model.has_any |= fields[i]->has_any;
    }
    return intern(kinds, &name, model);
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
        const Kind *shared = map_get(&kinds->kinds, pair);
        shared = shared != NULL ? shared : shared_record(kinds, a, b);
        map_put(&kinds->kinds, kinds->arena, pair, shared);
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

const char *kind_plural(const Kind *kind) {
    static const char *const PLURALS[] = {"nothing", "numbers", "texts",  "conditions",
                                          "lists",   "pools",   "tables", "records"};
    return PLURALS[kind->type];
}

const char *kind_name(Arena *arena, const Kind *kind) {
    static const char *const NAMES[] = {"nothing", "a number", "a text",  "a condition",
                                        "a list",  "a pool",   "a table", "a record"};
    if (kind->type == KIND_RECORD) {
        Buffer name = {0};
        for (size_t i = 0; i < kind->layout->count; i++) {
            buffer_format(&name, "%s%s: %s", i == 0 ? "a record (" : ", ", kind->layout->names[i],
                          NAMES[kind->fields[i]->type]);
        }
        buffer_add_char(&name, ')');
        return buffer_finish(&name, arena);
    }
    if (kind->element == NULL || kind->element->type == KIND_ANY) {
        return NAMES[kind->type];
    }
    return arena_format(arena, "%s of %s", NAMES[kind->type], kind_plural(kind->element));
}
