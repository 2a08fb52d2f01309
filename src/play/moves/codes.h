// Values as 32-bit *codes*, so that a position is a few words and equal values are equal words. A
// small whole number is twice itself. Any other value is kept once, and has an odd code.
#ifndef GAMECALC_PLAY_MOVES_CODES_H
#define GAMECALC_PLAY_MOVES_CODES_H

#include "base/hash.h"
#include "value/operators.h"

typedef uint32_t Code;
enum { CODE_ZERO = 0, CODE_FALSE = 1, CODE_TRUE = 3 };

typedef struct {
    Value value;
    const Code *items; // of a list or a record
    size_t count;
} KeptValue;

typedef struct {
    Arena *arena, scratch;
    ARRAY_OF(KeptValue) kept;
    HashIndex index;
} Codes;

NEVER_NULL Codes *codes_new(Arena *arena);
Code code_of(Codes *codes, Value value);
// None of the items is a fault. `names` are those of a record's fields, or NULL.
Code code_of_list(Codes *codes, const Code *items, size_t count, const char *const *names);
// Of two numbers.
Code code_sum(Codes *codes, Code a, Code b);

static inline bool is_small(Code code) {
    return code % 2 == 0;
}

static inline bool fits_small(int64_t integer) {
    return integer >= INT32_MIN / 2 && integer <= INT32_MAX / 2;
}

static inline Code small_code(int64_t integer) {
    return (Code)integer * 2;
}

static inline int64_t small_value(Code code) {
    return (int32_t)code >> 1;
}

static inline Code truth_code(bool truth) {
    return truth ? CODE_TRUE : CODE_FALSE;
}

static inline Value value_of(const Codes *codes, Code code) {
    return is_small(code) ? value_integer(small_value(code)) : codes->kept.items[code / 2].value;
}

static inline bool is_fault_code(const Codes *codes, Code code) {
    return !is_small(code) && value_is_fault(codes->kept.items[code / 2].value);
}

#endif
