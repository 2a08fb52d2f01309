// The pool words: one table gives each word's spelling, kinds and meaning.
#ifndef GAMECALC_VALUE_WORDS_H
#define GAMECALC_VALUE_WORDS_H

#include "base/spelling.h"
#include "value/value.h"

typedef enum {
    WORD_SIZE,
    WORD_SUM,
    WORD_PRODUCT,
    WORD_MIN,
    WORD_MAX,
    WORD_COUNT,
    WORD_HAS,
    WORD_HAS_ANY,
    WORD_HAS_ALL,
    WORD_SHAPE,
    WORD_MOST,
    WORD_DISTINCT,
    WORD_RUN,
    WORD_EXACTLY,
    WORD_AT_LEAST,
    WORD_HIGHEST,
    WORD_LOWEST,
    WORD_DROP_HIGHEST,
    WORD_DROP_LOWEST,
    WORD_WHERE,
    WORD_MAP,
    WORD_WITH,
    WORD_WITHOUT,
    WORD_BEATS,
    WORD_SORTED,
    WORD_DESCENDING,
    WORD_ANY,
    WORD_ALL,
    WORD_NONE,
} Word;

typedef enum { NEEDS_ANYTHING, NEEDS_NUMBERS, NEEDS_ORDER, NEEDS_CONDITIONS } WordNeeds;
typedef enum {
    TAKES_NOTHING,
    TAKES_NUMBER,
    TAKES_FACE,
    TAKES_FACES,
    TAKES_TEST,
    TAKES_MAP
} WordTakes;
typedef enum {
    GIVES_NUMBER,
    GIVES_CONDITION,
    GIVES_NUMBERS,
    GIVES_LIST,
    GIVES_POOL,
    GIVES_SELECTION, // a pool that never stands for a value
} WordGives;

typedef struct {
    const char *name;
    WordNeeds needs;
    WordTakes takes;
    WordGives gives;
    // Both are NULL for words that take a face, a test or a map: they become binder nodes.
    Value (*apply)(Arena *arena, const Pool *pool);
    Value (*apply_with)(Arena *arena, const Pool *pool, Value argument);
} WordInfo;

NEVER_NULL const WordInfo *word_info(Word word);
// WORD_NONE if there is no such word.
Word word_named(const char *name);

// `faces` is a pool or a list.
Value word_apply(Arena *arena, Word word, Value faces, Value argument);

#endif
