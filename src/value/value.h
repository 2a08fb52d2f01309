// The values of the rule language. They are immutable, and their parts lie in arenas.
#ifndef GAMECALC_VALUE_VALUE_H
#define GAMECALC_VALUE_VALUE_H

#include "base/phrase.h"

typedef enum {
    VALUE_INTEGER,  // a whole number that fits in 64 bits
    VALUE_RATIONAL, // any other number
    VALUE_TRUTH,
    VALUE_TEXT,
    VALUE_LIST,
    VALUE_RECORD,
    VALUE_POOL,
    VALUE_TABLE,
    VALUE_FAULT, // what a failed operation gives; it passes through everything that reads it
} ValueType;

typedef struct List List;
typedef struct Pool Pool;
typedef struct Table Table;
typedef struct Fault Fault;

typedef struct {
    ValueType type;
    union {
        int64_t integer; // also a truth, as 0 or 1
        mpq_srcptr rational;
        const char *text;
        const List *list; // also a record's fields
        const Pool *pool;
        const Table *table;
        const Fault *fault;
    };
} Value;

struct List {
    size_t count;
    const char *const *names; // of a record's fields; they belong to the game
    Value items[];
};

// The faces of one value in a pool.
typedef struct {
    Value face;
    int64_t count; // at least 1
} Set;

struct Pool {
    int64_t size;
    size_t count;
    Set sets[]; // ascending by face
};

typedef struct {
    Value key, value;
} TableEntry;

struct Table {
    bool has_else;
    Value otherwise;
    size_t count;
    TableEntry entries[]; // ascending by key
};

typedef enum {
    FAULT_RULE,    // the rules fail on this throw
    FAULT_LIMIT,   // a limit of limits.h
    FAULT_PENDING, // evaluation cannot go on: `node` has not been rolled, or the run has stopped
} FaultType;

struct Fault {
    FaultType type;
    Phrase message;
    const struct Node *node; // where it arose; the evaluator fills it in
};

static inline Value value_integer(int64_t integer) {
    return (Value){.type = VALUE_INTEGER, .integer = integer};
}

static inline Value value_truth(bool truth) {
    return (Value){.type = VALUE_TRUTH, .integer = truth};
}

static inline Value value_text(const char *text) {
    return (Value){.type = VALUE_TEXT, .text = text};
}

static inline Value value_list(const List *list) {
    return (Value){.type = list->names == NULL ? VALUE_LIST : VALUE_RECORD, .list = list};
}

static inline Value value_pool(const Pool *pool) {
    return (Value){.type = VALUE_POOL, .pool = pool};
}

static inline Value value_table(const Table *table) {
    return (Value){.type = VALUE_TABLE, .table = table};
}

static inline bool value_is_number(Value value) {
    return value.type <= VALUE_RATIONAL;
}

static inline bool value_is_fault(Value value) {
    return value.type == VALUE_FAULT;
}

static inline bool value_is_true(Value value) {
    return value.type == VALUE_TRUTH && value.integer != 0;
}

Value value_number(Arena *arena, mpq_srcptr number);
void value_get_number(Value number, mpq_ptr result);
double value_to_double(Value number);
// It takes a message and its arguments, as PHRASE does.
#define value_fault(arena, type, ...) value_new_fault(arena, type, PHRASE_PARTS(__VA_ARGS__))
Value value_new_fault(Arena *arena, FaultType type, const Phrase *parts, size_t count);

NEVER_NULL List *list_new(Arena *arena, size_t count);
// Room for `capacity` sets, and none yet.
NEVER_NULL Pool *pool_new(Arena *arena, size_t capacity);
// Adds `count` faces, if any. Unless they come in ascending order, call pool_settle at the end.
void pool_add(Pool *pool, Value face, int64_t count);
// Sorts the sets and merges equal ones.
Value pool_settle(Pool *pool);
// `faces` is a pool or a list.
NEVER_NULL const Pool *value_as_pool(Arena *arena, Value faces);
// The index of the face's set, or the number of sets if it has none.
size_t pool_find(const Pool *pool, Value face);
int64_t pool_count(const Pool *pool, Value face);
// Room for `capacity` entries, and none yet.
NEVER_NULL Table *table_new(Arena *arena, size_t capacity);
// NULL if the key is absent; `else` is not looked at.
const Value *table_find(const Table *table, Value key);

// A total order: numbers by size, texts by code point, lists like words in a dictionary.
int value_compare(Value a, Value b);
bool value_equal(Value a, Value b);
// Of two equal values. Records are equal whatever their fields are called, but are not the same.
bool value_same_fields(Value a, Value b);
uint64_t value_hash(Value value);
// A deep copy, but for texts, which belong to the game.
Value value_copy(Arena *arena, Value value);
// Roughly how many values a copy would hold, counting no further than `enough`.
size_t value_bulk(Value value, size_t enough);

// As reports give it: 7, 1/2, red, true, [5, 4, 3], (rank: 14, suit: "S"), and a pool as 1 4 4.
// A fault has no written form: report it instead.
void value_write(Buffer *buffer, Value value);
NEVER_NULL const char *value_format(Arena *arena, Value value);
// The same for people, who would rather read 12.5 than 25/2.
NEVER_NULL const char *value_readable(Arena *arena, Value value);
// As a rule file would say it: a text has its quotes. For messages, value_quote cuts it short.
void value_write_quoted(Buffer *buffer, Value value);
NEVER_NULL const char *value_quote(Arena *arena, Value value);

#endif
