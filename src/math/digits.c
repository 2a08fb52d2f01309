// An integer is the sum of its limbs times powers of 2^64. With a table of those powers in base
// 10^16, conversion is one multiplication for each pair of limb and word and one division for each
// word, where GMP divides for each pair. GMP's method grows more slowly, and takes the largest.
#include "math/digits.h"

#include <string.h>

enum {
    MOST_LIMBS = 192,
    MOST_WORDS = MOST_LIMBS * 5 / 4 + 2, // a limb has under 20 digits
    WORD_DIGITS = 16,
};

static const uint64_t WORD_BASE = 10000000000000000U;

// A number in base 10^16, lowest word first.
typedef struct {
    size_t count;
    uint64_t items[MOST_WORDS];
} Words;

// One word of each power of 2^64, from the first power that is long enough to have it.
typedef struct {
    size_t first;
    ARRAY_OF(uint64_t) words;
} Place;

struct Converter {
    Arena *arena;
    size_t powers; // in the table
    Words next_power;
    ARRAY_OF(Place) places;
    mpz_ptr quotient;
};

Converter *converter_new(Arena *arena) {
    Converter *converter = ARENA_NEW(arena, Converter);
    converter->arena = arena;
    converter->next_power.count = converter->next_power.items[0] = 1;
    converter->quotient = arena_integer(arena);
    return converter;
}

// Takes the lowest word off a number.
static uint64_t split_word(__uint128_t *number) {
    __uint128_t rest = *number / WORD_BASE;
    uint64_t word = (uint64_t)*number - (uint64_t)rest * WORD_BASE;
    *number = rest;
    return word;
}

static void add_power(Converter *converter) {
    Words *power = &converter->next_power;
    __uint128_t carry = 0;
    for (size_t i = 0; i < power->count; i++) {
        if (i == converter->places.count) {
            ARRAY_PUSH(converter->arena, &converter->places, (Place){.first = converter->powers});
        }
        ARRAY_PUSH(converter->arena, &converter->places.items[i].words, power->items[i]);
        carry += (__uint128_t)power->items[i] << 64;
        power->items[i] = split_word(&carry);
    }
    while (carry != 0) {
        power->items[power->count++] = split_word(&carry);
    }
    converter->powers++;
}

static void convert(Converter *converter, mpz_srcptr integer, Words *words) {
    size_t size = mpz_size(integer);
    const mp_limb_t *limbs = mpz_limbs_read(integer);
    while (converter->powers < size) {
        add_power(converter);
    }
    __uint128_t sum = 0; // of at most MOST_LIMBS products under 2^118
    size_t count = 0;
    for (; count < converter->places.count && converter->places.items[count].first < size;
         count++) {
        const Place *place = &converter->places.items[count];
#pragma GCC unroll 4
        for (size_t i = place->first; i < size; i++) {
            sum += (__uint128_t)limbs[i] * place->words.items[i - place->first];
        }
        words->items[count] = split_word(&sum);
    }
    while (sum != 0 || count == 0) {
        words->items[count++] = split_word(&sum);
    }
    words->count = count;
}

static void divide(Words *words, uint64_t divisor) {
    uint64_t remainder = 0;
    for (size_t i = words->count; i-- > 0;) {
        __uint128_t part = (__uint128_t)remainder * WORD_BASE + words->items[i];
        words->items[i] = (uint64_t)(part / divisor);
        remainder = (uint64_t)part - words->items[i] * divisor;
    }
}

// Splits a number under 10^8 into halves, quarters and eighths, side by side in one register.
static void spell_eight(char *text, uint64_t number) {
    uint64_t halves = number / 10000 | (number % 10000) << 32;
    uint64_t hundreds = (halves * 10486 >> 20) & 0x0000007F0000007FU;
    uint64_t quarters = hundreds | (halves - hundreds * 100) << 16;
    uint64_t tens = (quarters * 103 >> 10) & 0x000F000F000F000FU;
    uint64_t characters = tens | (quarters - tens * 10) << 8 | 0x3030303030303030U;
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    characters = __builtin_bswap64(characters);
#endif
    memcpy(text, &characters, sizeof characters);
}

static Digits spell(Converter *converter, const Words *words, bool negative) {
    char text[1 + MOST_WORDS * WORD_DIGITS + 1];
    char *end = text + sizeof text - 1;
    char *start = end;
    *end = '\0';
    for (size_t i = 0; i < words->count; i++) {
        start -= WORD_DIGITS;
        spell_eight(start, words->items[i] / 100000000);
        spell_eight(start + 8, words->items[i] % 100000000);
    }
    while (start + 1 < end && *start == '0') {
        start++;
    }
    if (negative) {
        *--start = '-';
    }
    size_t length = (size_t)(end - start);
    return (Digits){arena_copy(converter->arena, start, length + 1), length};
}

Digits converter_digits(Converter *converter, mpz_srcptr integer) {
    if (mpz_size(integer) > MOST_LIMBS) {
        char *text = arena_alloc(converter->arena, mpz_sizeinbase(integer, 10) + 2, 1);
        return (Digits){text, strlen(mpz_get_str(text, 10, integer))};
    }
    Words words;
    convert(converter, integer, &words);
    return spell(converter, &words, mpz_sgn(integer) < 0);
}

void converter_digits_and_quotient(Converter *converter, mpz_srcptr integer, mpz_srcptr factor,
                                   Digits *digits, Digits *quotient) {
    if (mpz_cmp_ui(factor, 1) == 0) {
        *digits = *quotient = converter_digits(converter, integer);
    } else if (mpz_size(factor) > 1 || mpz_size(integer) > MOST_LIMBS) {
        *digits = converter_digits(converter, integer);
        mpz_divexact(converter->quotient, integer, factor);
        *quotient = converter_digits(converter, converter->quotient);
    } else {
        Words words;
        convert(converter, integer, &words);
        *digits = spell(converter, &words, mpz_sgn(integer) < 0);
        divide(&words, mpz_getlimbn(factor, 0));
        *quotient = spell(converter, &words, mpz_sgn(integer) < 0);
    }
}
