// Between exact numbers and doubles. GMP's own conversion truncates, and printf's is slow, is not
// the shortest and follows the locale.
#include "math/number.h"

#include <float.h>
#include <math.h>
#include <string.h>

_Static_assert(GMP_NUMB_BITS == 64, "limbs are 64 bits wide");

enum {
    LEAST_BIT = DBL_MIN_EXP - DBL_MANT_DIG, // the power of two of the smallest subnormal
    ESTIMATE_SLACK = 4,                     // how far off a quotient of leading bits can be
    PLAIN_ZEROS = 5,                        // after the point, before an exponent is used
    PLAIN_DIGITS = 21,
};

static uint64_t leading_bits(mpz_srcptr integer) {
    mp_size_t size = (mp_size_t)mpz_size(integer);
    uint64_t high = mpz_getlimbn(integer, size - 1);
    int spare = __builtin_clzll(high);
    uint64_t low = mpz_getlimbn(integer, size - 2) >> 1 >> (63 - spare);
    return (uint64_t)1 << 63 | high << spare | low;
}

// The whole part of |top| * 2^shift / bottom, which fits in 64 bits.
static uint64_t shifted_quotient(mpz_srcptr top, mpz_srcptr bottom, long shift, bool *exact) {
    mpz_t quotient;
    mpz_init(quotient);
    *exact = shift >= 0 || mpz_divisible_2exp_p(top, (mp_bitcnt_t)-shift);
    if (shift >= 0) {
        mpz_mul_2exp(quotient, top, (mp_bitcnt_t)shift);
    } else {
        mpz_tdiv_q_2exp(quotient, top, (mp_bitcnt_t)-shift);
    }
    if (mpz_cmp_ui(bottom, 1) != 0) {
        *exact = *exact && mpz_divisible_p(quotient, bottom);
        mpz_tdiv_q(quotient, quotient, bottom);
    }
    uint64_t result = mpz_getlimbn(quotient, 0);
    mpz_clear(quotient);
    return result;
}

// How many low bits of quotient * 2^-shift a double has no room for.
static long surplus_bits(uint64_t quotient, long shift) {
    long surplus = 64 - __builtin_clzll(quotient) - DBL_MANT_DIG;
    return surplus - shift < LEAST_BIT ? LEAST_BIT + shift : surplus;
}

double ratio_to_double(Ratio ratio) {
    mpz_srcptr bottom = ratio_bottom(ratio);
    double sign = mpz_sgn(ratio.top);
    long size = (long)mpz_sizeinbase(ratio.top, 2) - (long)mpz_sizeinbase(bottom, 2);
    if (sign == 0 || size < LEAST_BIT - 1) {
        return 0;
    }
    if (size > DBL_MAX_EXP) {
        return sign * HUGE_VAL;
    }
    // The leading bits nearly always settle it; only near a tie is the full division needed.
    long shift = 61 - size;
    uint64_t quotient =
        (uint64_t)(((__uint128_t)leading_bits(ratio.top) << 61) / leading_bits(bottom));
    long surplus = surplus_bits(quotient, shift);
    uint64_t half = (uint64_t)1 << (surplus - 1);
    bool exact = false;
    if ((quotient & (2 * half - 1)) - half + ESTIMATE_SLACK <= (uint64_t)2 * ESTIMATE_SLACK) {
        quotient = shifted_quotient(ratio.top, bottom, shift, &exact);
    }
    uint64_t kept = quotient >> surplus;
    uint64_t rest = quotient & (2 * half - 1);
    kept += rest > half || (rest == half && (!exact || kept % 2 == 1));
    return sign * ldexp((double)kept, (int)(surplus - shift));
}

Ratio ratio_from_double(Arena *arena, double number) {
    if (!isfinite(number)) {
        return NO_RATIO;
    }
    mpq_ptr rational = arena_rational(arena);
    mpq_set_d(rational, number);
    return ratio_of(rational);
}

typedef struct {
    uint64_t digits;
    int power; // of ten
} Decimal;

// The whole parts of three multiples of 2^twos * 10^tens.
static void scale_three(uint64_t numbers[3], bool exact[3], int twos, int tens) {
    mpz_t fives;
    mpz_t top;
    mpz_inits(fives, top, NULL);
    mpz_ui_pow_ui(fives, 5, (unsigned long)(tens < 0 ? -tens : tens));
    mpz_srcptr one = ratio_bottom(NO_RATIO);
    for (int i = 0; i < 3; i++) {
        mpz_mul_ui(top, tens < 0 ? one : fives, numbers[i]);
        numbers[i] = shifted_quotient(top, tens < 0 ? fives : one, twos + tens, &exact[i]);
    }
    mpz_clears(fives, top, NULL);
}

// Scales a positive number to 18 or 19 digits, along with the ends of the interval that reads back
// as it, and drops digits for as long as the interval holds a whole number.
static Decimal shortest_decimal(double number) {
    enum { LOW, MIDDLE, HIGH };
    int size = 0;
    bool is_power_of_two = frexp(number, &size) == 0.5;
    int twos = size - DBL_MANT_DIG < LEAST_BIT ? LEAST_BIT : size - DBL_MANT_DIG;
    uint64_t bits = (uint64_t)ldexp(number, -twos);
    uint64_t below = is_power_of_two && twos > LEAST_BIT ? 1 : 2;
    uint64_t scaled[] = {4 * bits - below, 4 * bits, 4 * bits + 2};
    bool exact[3];
    int tens = 17 - (int)floor((size - 1) * log10(2.0));
    scale_three(scaled, exact, twos - 2, tens);

    bool has_ends = bits % 2 == 0;
    uint64_t low = scaled[LOW] + !(exact[LOW] && has_ends);
    uint64_t high = scaled[HIGH] - (exact[HIGH] && !has_ends);
    uint64_t unit = 1;
    for (; (low + 9) / 10 <= high / 10; tens--) {
        low = (low + 9) / 10;
        high /= 10;
        unit *= 10;
    }
    uint64_t digits = scaled[MIDDLE] / unit;
    uint64_t twice_rest = scaled[MIDDLE] % unit * 2;
    digits += twice_rest > unit || (twice_rest == unit && (!exact[MIDDLE] || digits % 2 == 1));
    digits = digits < low ? low : digits;
    return (Decimal){digits > high ? high : digits, -tens};
}

void write_unsigned(Buffer *buffer, uint64_t number) {
    char digits[20];
    size_t start = sizeof digits;
    do {
        digits[--start] = (char)('0' + number % 10);
        number /= 10;
    } while (number > 0);
    buffer_add_bytes(buffer, digits + start, sizeof digits - start);
}

// Puts a point before the last `decimals` bytes.
static void insert_point(Buffer *buffer, size_t decimals) {
    if (decimals > 0) {
        buffer_add_char(buffer, '.');
        char *point = buffer->text + buffer->length - 1 - decimals;
        memmove(point + 1, point, decimals);
        *point = '.';
    }
}

void write_double(Buffer *buffer, double number) {
    if (number == 0) {
        buffer_add_char(buffer, '0');
        return;
    }
    if (number < 0) {
        buffer_add_char(buffer, '-');
    }
    Decimal decimal = shortest_decimal(fabs(number));
    int length = 1;
    for (uint64_t next = 10; next <= decimal.digits; next *= 10) {
        length++;
    }
    int whole = length + decimal.power;
    if (whole < -PLAIN_ZEROS || whole > PLAIN_DIGITS) {
        write_unsigned(buffer, decimal.digits);
        insert_point(buffer, (size_t)length - 1);
        buffer_add(buffer, whole < 0 ? "e-" : "e+");
        write_unsigned(buffer, (uint64_t)(whole < 0 ? 1 - whole : whole - 1));
        return;
    }
    buffer_repeat(buffer, "0", whole <= 0 ? (size_t)(1 - whole) : 0);
    write_unsigned(buffer, decimal.digits);
    buffer_repeat(buffer, "0", decimal.power > 0 ? (size_t)decimal.power : 0);
    insert_point(buffer, decimal.power < 0 ? (size_t)-decimal.power : 0);
}
