// The weights of a distribution share one total, which is a product of small primes. So the total
// is factored once, and a weight's common factor with it is found by a few short divisions rather
// than a general gcd. The total has few different reduced forms, and each is kept.
#include "math/fractions.h"

#include "base/hash.h"

#include <math.h>
#include <string.h>

static const uint8_t SMALL_PRIMES[] = {3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47};

// Integers that have been seen, each with what was made of it.
typedef struct {
    HashIndex index;
    ARRAY_OF(MapEntry) entries;
} IntegerMap;

typedef struct {
    uint64_t prime;
    uint64_t word_power; // its largest power that fits in a word
    mp_bitcnt_t exponent;
} Factor;

typedef struct {
    mpz_srcptr value;
    Digits digits;
    mp_bitcnt_t twos;
    ARRAY_OF(Factor) factors;
    mpz_ptr cofactor;   // what is left of it after the small primes
    IntegerMap tops;    // to a Printed
    IntegerMap reduced; // from a common factor to the Digits of the quotient
} Bottom;

struct Fractions {
    Arena *arena;
    IntegerMap bottoms;
    Bottom *latest;
    mpz_ptr common, work, rest;
    Buffer text;
};

uint64_t integer_hash(mpz_srcptr integer) {
    const mp_limb_t *limbs = mpz_limbs_read(integer);
    uint64_t folded = 0;
    for (size_t i = 0; i < mpz_size(integer); i++) {
        folded = folded * 5 + limbs[i];
    }
    return hash_mix(0, folded);
}

typedef struct {
    const IntegerMap *map;
    mpz_srcptr integer;
} IntegerKey;

static bool is_wanted(const void *context, size_t position) {
    const IntegerKey *wanted = context;
    return mpz_cmp(wanted->map->entries.items[position].key, wanted->integer) == 0;
}

static void *recall(const IntegerMap *map, mpz_srcptr integer) {
    size_t at =
        hash_find(&map->index, integer_hash(integer), is_wanted, &(IntegerKey){map, integer});
    return at == NOT_FOUND ? NULL : map->entries.items[at].value;
}

static void remember(IntegerMap *map, Arena *arena, mpz_srcptr integer, void *value) {
    hash_add(&map->index, arena, integer_hash(integer), map->entries.count);
    ARRAY_PUSH(arena, &map->entries, (MapEntry){integer, value});
}

static void release(void *fractions) {
    buffer_free(&((Fractions *)fractions)->text);
}

Fractions *fractions_new(Arena *arena) {
    Fractions *fractions = ARENA_NEW(arena, Fractions);
    *fractions = (Fractions){.arena = arena,
                             .common = arena_integer(arena),
                             .work = arena_integer(arena),
                             .rest = arena_integer(arena)};
    arena_defer(arena, release, fractions);
    return fractions;
}

static Digits digits_of(Fractions *fractions, mpz_srcptr integer) {
    char *text = arena_alloc(fractions->arena, mpz_sizeinbase(integer, 10) + 2, 1);
    return (Digits){text, strlen(mpz_get_str(text, 10, integer))};
}

static Bottom *factor_bottom(Fractions *fractions, mpz_srcptr value) {
    Arena *arena = fractions->arena;
    Bottom *bottom = ARENA_NEW(arena, Bottom);
    bottom->value = value;
    bottom->digits = digits_of(fractions, value);
    bottom->twos = mpz_scan1(value, 0);
    bottom->cofactor = arena_integer(arena);
    mpz_tdiv_q_2exp(bottom->cofactor, value, bottom->twos);
    for (size_t i = 0; i < COUNT_OF(SMALL_PRIMES); i++) {
        Factor factor = {.prime = SMALL_PRIMES[i], .word_power = SMALL_PRIMES[i]};
        if (mpz_divisible_ui_p(bottom->cofactor, factor.prime)) {
            mpz_set_ui(fractions->work, factor.prime);
            factor.exponent = mpz_remove(bottom->cofactor, bottom->cofactor, fractions->work);
            while (factor.word_power <= UINT64_MAX / factor.prime) {
                factor.word_power *= factor.prime;
            }
            ARRAY_PUSH(arena, &bottom->factors, factor);
        }
    }
    return bottom;
}

static Bottom *find_bottom(Fractions *fractions, mpz_srcptr value) {
    if (fractions->latest == NULL || fractions->latest->value != value) {
        fractions->latest = recall(&fractions->bottoms, value);
    }
    if (fractions->latest == NULL) {
        fractions->latest = factor_bottom(fractions, value);
        remember(&fractions->bottoms, fractions->arena, value, fractions->latest);
    }
    return fractions->latest;
}

// Multiplies `common` by the power of one prime that the top shares with the bottom.
static void share_factor(Fractions *fractions, mpz_srcptr top, const Factor *factor) {
    uint64_t remainder = mpz_tdiv_ui(top, factor->word_power);
    if (remainder != 0) {
        uint64_t power = 1;
        for (mp_bitcnt_t i = 0; i < factor->exponent && remainder % factor->prime == 0; i++) {
            remainder /= factor->prime;
            power *= factor->prime;
        }
        mpz_mul_ui(fractions->common, fractions->common, power);
        return;
    }
    mpz_set_ui(fractions->work, factor->prime);
    mp_bitcnt_t times = mpz_remove(fractions->rest, top, fractions->work);
    mpz_ui_pow_ui(fractions->work, factor->prime,
                  times < factor->exponent ? times : factor->exponent);
    mpz_mul(fractions->common, fractions->common, fractions->work);
}

static void find_common_factor(Fractions *fractions, mpz_srcptr top, const Bottom *bottom) {
    if (mpz_sgn(top) == 0 || mpz_size(bottom->value) == 1) {
        mpz_gcd(fractions->common, top, bottom->value);
        return;
    }
    mpz_gcd(fractions->common, top, bottom->cofactor);
    for (size_t i = 0; i < bottom->factors.count; i++) {
        share_factor(fractions, top, &bottom->factors.items[i]);
    }
    mp_bitcnt_t twos = mpz_scan1(top, 0);
    mpz_mul_2exp(fractions->common, fractions->common, twos < bottom->twos ? twos : bottom->twos);
}

static Digits reduced_bottom(Fractions *fractions, Bottom *bottom) {
    Digits *digits = recall(&bottom->reduced, fractions->common);
    if (digits == NULL) {
        digits = ARENA_NEW(fractions->arena, Digits);
        mpz_divexact(fractions->work, bottom->value, fractions->common);
        *digits = mpz_cmp_ui(fractions->work, 1) == 0 ? (Digits){"", 0}
                                                      : digits_of(fractions, fractions->work);
        mpz_srcptr common = arena_keep_integer(fractions->arena, fractions->common);
        remember(&bottom->reduced, fractions->arena, common, digits);
    }
    return *digits;
}

static Digits nearest_digits(Fractions *fractions, Ratio ratio) {
    double nearest = ratio_to_double(ratio);
    if (isinf(nearest)) {
        return (Digits){"", 0};
    }
    Buffer *text = &fractions->text;
    text->length = 0;
    write_double(text, nearest);
    return (Digits){arena_copy(fractions->arena, text->text, text->length + 1), text->length};
}

const Printed *fractions_print(Fractions *fractions, Ratio ratio) {
    Bottom *bottom = find_bottom(fractions, ratio_bottom(ratio));
    Printed *printed = recall(&bottom->tops, ratio.top);
    if (printed != NULL) {
        return printed;
    }
    printed = ARENA_NEW(fractions->arena, Printed);
    remember(&bottom->tops, fractions->arena, ratio.top, printed);
    find_common_factor(fractions, ratio.top, bottom);
    printed->top = printed->given_top = digits_of(fractions, ratio.top);
    if (mpz_cmp_ui(fractions->common, 1) != 0) {
        mpz_divexact(fractions->work, ratio.top, fractions->common);
        printed->top = digits_of(fractions, fractions->work);
    }
    printed->given_bottom = bottom->digits;
    printed->bottom = reduced_bottom(fractions, bottom);
    printed->nearest = nearest_digits(fractions, ratio);
    return printed;
}

uint64_t fraction_steps(Ratio ratio) {
    uint64_t limbs = mpz_size(ratio.top) + mpz_size(ratio_bottom(ratio));
    return 400 + limbs * (limbs < 1000 ? limbs : 1000);
}
