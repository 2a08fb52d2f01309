#include "value/words.h"

#include "base/limits.h"
#include "value/operators.h"

#include <stdlib.h>

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

// Folds `repeat(face, count)` over the sets with `combine`.
static Value fold(Arena *arena, const Pool *pool, Operator repeat, Operator combine, Value total) {
    for (size_t i = 0; i < pool->count && !value_is_fault(total); i++) {
        Set set = pool->sets[i];
        Value part = set.count == 1
                         ? set.face
                         : value_operate(arena, repeat, set.face, value_integer(set.count));
        total = value_is_fault(part) ? part : value_operate(arena, combine, total, part);
    }
    return total;
}

static Value size(Arena *arena, const Pool *pool) {
    (void)arena;
    return value_integer(pool->size);
}

static Value sum(Arena *arena, const Pool *pool) {
    return fold(arena, pool, OP_MULTIPLY, OP_ADD, value_integer(0));
}

static Value product(Arena *arena, const Pool *pool) {
    Value zero = value_integer(0);
    return pool_count(pool, zero) > 0 ? zero
                                      : fold(arena, pool, OP_POWER, OP_MULTIPLY, value_integer(1));
}

static Value lowest_face(Arena *arena, const Pool *pool) {
    return pool->count > 0
               ? pool->sets[0].face
               : value_faultf(arena, FAULT_RULE, "`min` of nothing: there are no faces");
}

static Value highest_face(Arena *arena, const Pool *pool) {
    return pool->count > 0
               ? pool->sets[pool->count - 1].face
               : value_faultf(arena, FAULT_RULE, "`max` of nothing: there are no faces");
}

static Value has_all(Arena *arena, const Pool *pool, Value faces) {
    const Pool *wanted = value_as_pool(arena, faces);
    for (size_t i = 0; i < wanted->count; i++) {
        if (pool_count(pool, wanted->sets[i].face) < wanted->sets[i].count) {
            return value_truth(false);
        }
    }
    return value_truth(true);
}

static int larger_first(const void *a, const void *b) {
    return value_compare(*(const Value *)b, *(const Value *)a);
}

static Value shape(Arena *arena, const Pool *pool) {
    List *list = list_new(arena, pool->count);
    for (size_t i = 0; i < pool->count; i++) {
        list->items[i] = value_integer(pool->sets[i].count);
    }
    qsort(list->items, list->count, sizeof(Value), larger_first);
    return value_list(list);
}

static Value most(Arena *arena, const Pool *pool) {
    (void)arena;
    int64_t largest = 0;
    for (size_t i = 0; i < pool->count; i++) {
        largest = pool->sets[i].count > largest ? pool->sets[i].count : largest;
    }
    return value_integer(largest);
}

static Value distinct(Arena *arena, const Pool *pool) {
    (void)arena;
    return value_integer((int64_t)pool->count);
}

static Value run(Arena *arena, const Pool *pool) {
    int64_t longest = 0;
    int64_t length = 0;
    Value next = value_integer(0);
    for (size_t i = 0; i < pool->count; i++) {
        Value face = pool->sets[i].face;
        if (value_is_whole(face)) {
            length = value_equal(face, next) ? length + 1 : 1;
            longest = length > longest ? length : longest;
            next = value_operate(arena, OP_ADD, face, value_integer(1));
        }
    }
    return value_integer(longest);
}

// The argument as a number of faces, or a fault.
static Value how_many(Arena *arena, Value n, const char *what, int64_t fewest) {
    if (!value_is_whole(n) || value_compare(n, value_integer(fewest)) < 0) {
        return value_faultf(arena, FAULT_RULE,
                            "the number of %s must be a whole number from %d up, not %s", what,
                            (int)fewest, value_quote(arena, n));
    }
    return n.type == VALUE_INTEGER ? n : value_integer(INT64_MAX);
}

static Value faces_shown(Arena *arena, const Pool *pool, Value times, bool or_more) {
    Value n = how_many(arena, times, "times that a face shows", 1);
    if (value_is_fault(n)) {
        return n;
    }
    Pool *result = pool_new(arena, pool->count);
    for (size_t i = 0; i < pool->count; i++) {
        int64_t count = pool->sets[i].count;
        pool_add(result, pool->sets[i].face, count == n.integer || (or_more && count > n.integer));
    }
    return value_pool(result);
}

static Value exactly(Arena *arena, const Pool *pool, Value n) {
    return faces_shown(arena, pool, n, false);
}

static Value at_least(Arena *arena, const Pool *pool, Value n) {
    return faces_shown(arena, pool, n, true);
}

// Cuts `number` faces off one end, and gives those or the others.
static Value cut(Arena *arena, const Pool *pool, Value number, bool at_top, bool keep) {
    Value n = how_many(arena, number, keep ? "faces to keep" : "faces to drop", 0);
    if (value_is_fault(n)) {
        return n;
    }
    int64_t cut_off = least(n.integer, pool->size);
    int64_t wanted = keep ? cut_off : pool->size - cut_off;
    int64_t skipped = at_top == keep ? pool->size - wanted : 0;
    Pool *result = pool_new(arena, pool->count);
    for (size_t i = 0; i < pool->count; i++) {
        int64_t passed = least(skipped, pool->sets[i].count);
        skipped -= passed;
        pool_add(result, pool->sets[i].face,
                 least(pool->sets[i].count - passed, wanted - result->size));
    }
    return value_pool(result);
}

static Value highest(Arena *arena, const Pool *pool, Value n) {
    return cut(arena, pool, n, true, true);
}

static Value lowest(Arena *arena, const Pool *pool, Value n) {
    return cut(arena, pool, n, false, true);
}

static Value drop_highest(Arena *arena, const Pool *pool, Value n) {
    return cut(arena, pool, n, true, false);
}

static Value drop_lowest(Arena *arena, const Pool *pool, Value n) {
    return cut(arena, pool, n, false, false);
}

static Value with(Arena *arena, const Pool *pool, Value faces) {
    const Pool *other = value_as_pool(arena, faces);
    if (pool->size + other->size > LIMIT_DICE) {
        return value_faultf(arena, FAULT_LIMIT, "this pool is larger than the limit of %d dice",
                            LIMIT_DICE);
    }
    Pool *result = pool_new(arena, pool->count + other->count);
    for (size_t i = 0; i < pool->count + other->count; i++) {
        Set set = i < pool->count ? pool->sets[i] : other->sets[i - pool->count];
        pool_add(result, set.face, set.count);
    }
    return pool_settle(result);
}

static Value without(Arena *arena, const Pool *pool, Value faces) {
    const Pool *other = value_as_pool(arena, faces);
    Pool *result = pool_new(arena, pool->count);
    for (size_t i = 0; i < pool->count; i++) {
        Set set = pool->sets[i];
        pool_add(result, set.face, set.count - pool_count(other, set.face));
    }
    return value_pool(result);
}

static Value beats(Arena *arena, const Pool *pool, Value faces) {
    const Pool *other = value_as_pool(arena, faces);
    int64_t won = 0;
    size_t mine = pool->count;
    size_t theirs = other->count;
    int64_t mine_paired = 0;
    int64_t theirs_paired = 0;
    while (mine > 0 && theirs > 0) {
        Set a = pool->sets[mine - 1];
        Set b = other->sets[theirs - 1];
        int64_t pairs = least(a.count - mine_paired, b.count - theirs_paired);
        won += value_compare(a.face, b.face) > 0 ? pairs : 0;
        mine_paired = (mine_paired + pairs) % a.count;
        theirs_paired = (theirs_paired + pairs) % b.count;
        mine -= mine_paired == 0;
        theirs -= theirs_paired == 0;
    }
    return value_integer(won);
}

static Value in_order(Arena *arena, const Pool *pool, bool highest_first) {
    List *list = list_new(arena, (size_t)pool->size);
    size_t filled = 0;
    for (size_t i = 0; i < pool->count; i++) {
        Set set = pool->sets[highest_first ? pool->count - 1 - i : i];
        for (int64_t n = 0; n < set.count; n++) {
            list->items[filled++] = set.face;
        }
    }
    return value_list(list);
}

static Value sorted(Arena *arena, const Pool *pool) {
    return in_order(arena, pool, false);
}

static Value descending(Arena *arena, const Pool *pool) {
    return in_order(arena, pool, true);
}

static Value any(Arena *arena, const Pool *pool) {
    (void)arena;
    return value_truth(pool_count(pool, value_truth(true)) > 0);
}

static Value all(Arena *arena, const Pool *pool) {
    (void)arena;
    return value_truth(pool_count(pool, value_truth(false)) == 0);
}

// clang-format off
static const WordInfo WORDS[WORD_NONE] = {
    [WORD_SIZE]         = {"size",         NEEDS_ANYTHING,   TAKES_NOTHING, GIVES_NUMBER,    size,         NULL},
    [WORD_SUM]          = {"sum",          NEEDS_NUMBERS,    TAKES_NOTHING, GIVES_NUMBER,    sum,          NULL},
    [WORD_PRODUCT]      = {"product",      NEEDS_NUMBERS,    TAKES_NOTHING, GIVES_NUMBER,    product,      NULL},
    [WORD_MIN]          = {"min",          NEEDS_NUMBERS,    TAKES_NOTHING, GIVES_NUMBER,    lowest_face,  NULL},
    [WORD_MAX]          = {"max",          NEEDS_NUMBERS,    TAKES_NOTHING, GIVES_NUMBER,    highest_face, NULL},
    [WORD_COUNT]        = {"count",        NEEDS_ANYTHING,   TAKES_TEST,    GIVES_NUMBER,    NULL,         NULL},
    [WORD_HAS]          = {"has",          NEEDS_ANYTHING,   TAKES_FACE,    GIVES_CONDITION, NULL,         NULL},
    [WORD_HAS_ANY]      = {"has_any",      NEEDS_ANYTHING,   TAKES_TEST,    GIVES_CONDITION, NULL,         NULL},
    [WORD_HAS_ALL]      = {"has_all",      NEEDS_ANYTHING,   TAKES_FACES,   GIVES_CONDITION, NULL,         has_all},
    [WORD_SHAPE]        = {"shape",        NEEDS_ANYTHING,   TAKES_NOTHING, GIVES_NUMBERS,   shape,        NULL},
    [WORD_MOST]         = {"most",         NEEDS_ANYTHING,   TAKES_NOTHING, GIVES_NUMBER,    most,         NULL},
    [WORD_DISTINCT]     = {"distinct",     NEEDS_ANYTHING,   TAKES_NOTHING, GIVES_NUMBER,    distinct,     NULL},
    [WORD_RUN]          = {"run",          NEEDS_NUMBERS,    TAKES_NOTHING, GIVES_NUMBER,    run,          NULL},
    [WORD_EXACTLY]      = {"exactly",      NEEDS_ANYTHING,   TAKES_NUMBER,  GIVES_SELECTION, NULL,         exactly},
    [WORD_AT_LEAST]     = {"at_least",     NEEDS_ANYTHING,   TAKES_NUMBER,  GIVES_SELECTION, NULL,         at_least},
    [WORD_HIGHEST]      = {"highest",      NEEDS_NUMBERS,    TAKES_NUMBER,  GIVES_POOL,      NULL,         highest},
    [WORD_LOWEST]       = {"lowest",       NEEDS_NUMBERS,    TAKES_NUMBER,  GIVES_POOL,      NULL,         lowest},
    [WORD_DROP_HIGHEST] = {"drop_highest", NEEDS_NUMBERS,    TAKES_NUMBER,  GIVES_POOL,      NULL,         drop_highest},
    [WORD_DROP_LOWEST]  = {"drop_lowest",  NEEDS_NUMBERS,    TAKES_NUMBER,  GIVES_POOL,      NULL,         drop_lowest},
    [WORD_WHERE]        = {"where",        NEEDS_ANYTHING,   TAKES_TEST,    GIVES_SELECTION, NULL,         NULL},
    [WORD_MAP]          = {"map",          NEEDS_ANYTHING,   TAKES_MAP,     GIVES_POOL,      NULL,         NULL},
    [WORD_WITH]         = {"with",         NEEDS_ANYTHING,   TAKES_FACES,   GIVES_POOL,      NULL,         with},
    [WORD_WITHOUT]      = {"without",      NEEDS_ANYTHING,   TAKES_FACES,   GIVES_POOL,      NULL,         without},
    [WORD_BEATS]        = {"beats",        NEEDS_NUMBERS,    TAKES_FACES,   GIVES_NUMBER,    NULL,         beats},
    [WORD_SORTED]       = {"sorted",       NEEDS_ORDER,      TAKES_NOTHING, GIVES_LIST,      sorted,       NULL},
    [WORD_DESCENDING]   = {"descending",   NEEDS_ORDER,      TAKES_NOTHING, GIVES_LIST,      descending,   NULL},
    [WORD_ANY]          = {"any",          NEEDS_CONDITIONS, TAKES_NOTHING, GIVES_CONDITION, any,          NULL},
    [WORD_ALL]          = {"all",          NEEDS_CONDITIONS, TAKES_NOTHING, GIVES_CONDITION, all,          NULL},
};
// clang-format on

const WordInfo *word_info(Word word) {
    return &WORDS[word];
}

Word word_named(const char *name) {
    Word word = 0;
    while (word < WORD_NONE && !is_spelled(name, WORDS[word].name)) {
        word++;
    }
    return word;
}

Value word_apply(Arena *arena, Word word, Value faces, Value argument) {
    const WordInfo *info = &WORDS[word];
    const Pool *pool = value_as_pool(arena, faces);
    return info->apply != NULL ? info->apply(arena, pool) : info->apply_with(arena, pool, argument);
}
