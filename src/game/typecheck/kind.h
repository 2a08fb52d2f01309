// The kinds of value. Each is made once, so equal kinds are the same pointer.
#ifndef GAMECALC_GAME_TYPECHECK_KIND_H
#define GAMECALC_GAME_TYPECHECK_KIND_H

#include "base/hash.h"
#include "value/value.h"

typedef enum {
    KIND_ANY, // the elements of an empty list
    KIND_NUMBER,
    KIND_TEXT,
    KIND_CONDITION,
    KIND_LIST,
    KIND_POOL,
    KIND_TABLE,
    KIND_RECORD,
} KindType;

typedef struct Kind Kind;
struct Kind {
    KindType type;
    const Kind *element; // of a list or pool, or a table's values
    const Kind *key;
    const List *layout; // a record with the same fields, in the same order
    const Kind *const *fields;
    bool has_any; // somewhere inside
    Phrase name;  // "a number", "a list of texts"
};

extern const Kind ANY, NUMBER, TEXT, CONDITION;

typedef struct {
    Arena *arena;
    ARRAY_OF(const Kind *) all;
    HashIndex index;
    Map layouts, shared_records;
} Kinds;

// A list, a pool or (with `key`) a table.
NEVER_NULL const Kind *kind_of(Kinds *kinds, KindType type, const Kind *element, const Kind *key);
// `fields` must last as long as the arena.
NEVER_NULL const Kind *kind_record(Kinds *kinds, const List *layout, const Kind *const *fields);
// Records with the same fields share the order in which the first of them was written.
NEVER_NULL const List *kind_layout(Kinds *kinds, const char *const *names, size_t count);
size_t layout_find(const List *layout, const char *field); // or NOT_FOUND

// The kind that both are, or NULL.
const Kind *kind_shared(Kinds *kinds, const Kind *a, const Kind *b);
bool kind_is(const Kind *kind, KindType type); // KIND_ANY is everything
bool kind_is_face(const Kind *kind);
bool kind_has_order(const Kind *kind);

Message kind_plural(const Kind *kind); // "numbers", "lists"

#endif
