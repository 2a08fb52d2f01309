#include "math/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROOT_BITS = 448,
    SHORT_DECIMALS = 12,       // the most that write_exact gives
    SMALLEST_PLAIN_POWER = -7, // powers of ten that read well without an exponent
    LARGEST_PLAIN_POWER = 11,
    LEAST_SCIENTIFIC_DIGITS = 3,
};

double integer_log2(mpz_srcptr integer) {
    long exponent = 0;
    double mantissa = fabs(mpz_get_d_2exp(&exponent, integer));
    return mpz_sgn(integer) == 0 ? 0 : log2(mantissa) + (double)exponent;
}

// Stirling's series, as lgamma keeps its sign in a global.
static double log_factorial(double n) {
    return n < 1 ? 0 : n * log(n) - n + log(2 * M_PI * n) / 2 + 1 / (12 * n);
}

double log2_choose(double n, double k) {
    k = fmin(k, n - k);
    if (k <= 0) {
        return 0;
    }
    double falling = n > 1e9 ? k * log(n) : log_factorial(n) - log_factorial(n - k);
    return (falling - log_factorial(k)) / M_LN2;
}

double approximate_ratio(mpz_srcptr a, mpz_srcptr b) {
    long a_exponent = 0;
    long b_exponent = 0;
    double ratio = mpz_get_d_2exp(&a_exponent, a) / mpz_get_d_2exp(&b_exponent, b);
    return fmax(-1e300, fmin(1e300, scalbln(ratio, a_exponent - b_exponent)));
}

mpz_srcptr ratio_bottom(Ratio ratio) {
    static const mp_limb_t limb = 1;
    static const mpz_t one = MPZ_ROINIT_N((mp_limb_t *)&limb, 1);
    return ratio.bottom == NULL ? one : ratio.bottom;
}

void ratio_get(Ratio ratio, mpq_ptr result) {
    mpq_set_num(result, ratio.top);
    mpq_set_den(result, ratio_bottom(ratio));
    mpq_canonicalize(result);
}

Ratio ratio_root(Arena *arena, Ratio ratio) {
    // The root of a/b is that of ab, over b.
    mpz_ptr parts = arena_integers(arena, 2);
    mpz_mul(&parts[0], ratio.top, ratio_bottom(ratio));
    mpz_mul_2exp(&parts[0], &parts[0], (mp_bitcnt_t)2 * ROOT_BITS);
    mpz_sqrt(&parts[0], &parts[0]);
    mpz_mul_2exp(&parts[1], ratio_bottom(ratio), ROOT_BITS);
    return (Ratio){&parts[0], &parts[1]};
}

// The size of the ratio times 10^power, as a quotient of two new integers.
static void scale(mpz_ptr top, mpz_ptr bottom, Ratio ratio, long power) {
    mpz_inits(top, bottom, NULL);
    mpz_ui_pow_ui(top, 10, (unsigned long)labs(power));
    if (power >= 0) {
        mpz_mul(top, top, ratio.top);
        mpz_set(bottom, ratio_bottom(ratio));
    } else {
        mpz_mul(bottom, top, ratio_bottom(ratio));
        mpz_set(top, ratio.top);
    }
    mpz_abs(top, top);
}

// The size of the ratio times 10^power, to the nearest whole number. True if that is exact.
static bool round_scaled(mpz_ptr result, Ratio ratio, long power) {
    mpz_t top;
    mpz_t bottom;
    scale(top, bottom, ratio, power);
    mpz_tdiv_qr(result, top, top, bottom);
    bool exact = mpz_sgn(top) == 0;
    mpz_mul_2exp(top, top, 1);
    if (mpz_cmp(top, bottom) >= 0) {
        mpz_add_ui(result, result, 1);
    }
    mpz_clears(top, bottom, NULL);
    return exact;
}

long ratio_power_of_ten(Ratio ratio) {
    long top_bits = 0;
    long bottom_bits = 0;
    double lead =
        mpz_get_d_2exp(&top_bits, ratio.top) / mpz_get_d_2exp(&bottom_bits, ratio_bottom(ratio));
    double logarithm = log10(fabs(lead)) + (double)(top_bits - bottom_bits) * log10(2.0);
    long nearest = lround(logarithm);
    if (fabs(logarithm - (double)nearest) > 1e-4) {
        return (long)floor(logarithm);
    }
    mpz_t top;
    mpz_t bottom;
    scale(top, bottom, ratio, -nearest);
    long power = mpz_cmp(top, bottom) >= 0 ? nearest : nearest - 1;
    mpz_clears(top, bottom, NULL);
    return power;
}

int ratio_decimals(Ratio ratio, int most) {
    mpz_t scaled;
    mpz_init(scaled);
    int decimals = round_scaled(scaled, ratio, most) ? most : -1;
    while (decimals > 0 && mpz_divisible_ui_p(scaled, 10)) {
        mpz_divexact_ui(scaled, scaled, 10);
        decimals--;
    }
    mpz_clear(scaled);
    return decimals;
}

// Writes scaled / 10^decimals, for scaled >= 0.
static void write_scaled(Buffer *buffer, mpz_srcptr scaled, size_t decimals) {
    Buffer digits = {0};
    buffer_add_integer(&digits, scaled);
    size_t whole = digits.length > decimals ? digits.length - decimals : 0;
    if (whole == 0) {
        buffer_add_char(buffer, '0');
    }
    for (size_t at = 0; at < whole;) {
        size_t group = (whole - at - 1) % 3 + 1;
        buffer_add(buffer, at > 0 ? "," : "");
        buffer_add_bytes(buffer, digits.text + at, group);
        at += group;
    }
    if (decimals > 0) {
        buffer_add_char(buffer, '.');
        buffer_repeat(buffer, "0", decimals - (digits.length - whole));
        buffer_add(buffer, digits.text + whole);
    }
    buffer_free(&digits);
}

void write_fixed(Buffer *buffer, Ratio ratio, int decimals) {
    mpz_t scaled;
    mpz_init(scaled);
    round_scaled(scaled, ratio, decimals);
    buffer_add(buffer, mpz_sgn(ratio.top) < 0 && mpz_sgn(scaled) != 0 ? "-" : "");
    write_scaled(buffer, scaled, (size_t)decimals);
    mpz_clear(scaled);
}

void write_fraction(Buffer *buffer, Ratio ratio) {
    mpq_t reduced;
    mpq_init(reduced);
    ratio_get(ratio, reduced);
    buffer_add_integer(buffer, mpq_numref(reduced));
    if (mpz_cmp_ui(mpq_denref(reduced), 1) != 0) {
        buffer_add_char(buffer, '/');
        buffer_add_integer(buffer, mpq_denref(reduced));
    }
    mpq_clear(reduced);
}

void write_exact(Buffer *buffer, Ratio ratio) {
    int decimals = ratio.bottom == NULL ? 0 : ratio_decimals(ratio, SHORT_DECIMALS);
    if (decimals >= 0) {
        write_fixed(buffer, ratio, decimals);
    } else {
        write_fraction(buffer, ratio);
    }
}

void write_literal(Buffer *buffer, Ratio ratio) {
    size_t end = buffer->length;
    write_exact(buffer, ratio);
    for (size_t at = end; at < buffer->length; at++) {
        buffer->text[end] = buffer->text[at];
        end += buffer->text[at] != ',';
    }
    buffer->text[buffer->length = end] = '\0';
}

// The power of ten of a ratio other than 0, once it is rounded to so many digits: 9.99 has 1.
static long rounded_power(Ratio ratio, int significant) {
    long power = ratio_power_of_ten(ratio);
    mpz_t scaled;
    mpz_init(scaled);
    round_scaled(scaled, ratio, significant - 1 - power);
    power += ratio_power_of_ten((Ratio){scaled, NULL}) - (significant - 1);
    mpz_clear(scaled);
    return power;
}

void write_scientific(Buffer *buffer, Ratio ratio, int significant) {
    long power = mpz_sgn(ratio.top) == 0 ? 0 : rounded_power(ratio, significant);
    mpz_t scaled;
    mpz_init(scaled);
    round_scaled(scaled, ratio, significant - 1 - power);
    buffer_add(buffer, mpz_sgn(ratio.top) < 0 ? "-" : "");
    write_scaled(buffer, scaled, (size_t)significant - 1);
    buffer_format(buffer, "e%ld", power);
    mpz_clear(scaled);
}

void write_rounded(Buffer *buffer, Ratio ratio, int decimals, int significant) {
    if (mpz_sgn(ratio.top) == 0) {
        write_fixed(buffer, ratio, decimals);
        return;
    }
    long power = rounded_power(ratio, significant);
    long needed = significant - 1 - power;
    if (power > LARGEST_PLAIN_POWER || (power < SMALLEST_PLAIN_POWER && needed > decimals)) {
        int digits = decimals > significant ? decimals : significant;
        write_scientific(buffer, ratio,
                         digits > LEAST_SCIENTIFIC_DIGITS ? digits : LEAST_SCIENTIFIC_DIGITS);
    } else {
        write_fixed(buffer, ratio, needed > decimals ? (int)needed : decimals);
    }
}

void write_percent(Buffer *buffer, Ratio ratio, int decimals, int significant) {
    mpz_t hundredfold;
    mpz_init(hundredfold);
    mpz_mul_ui(hundredfold, ratio.top, 100);
    size_t start = buffer->length;
    write_rounded(buffer, (Ratio){hundredfold, ratio.bottom}, decimals, significant);
    mpz_clear(hundredfold);
    if (strncmp(buffer->text + start, "100", 3) == 0 &&
        mpz_cmp(ratio.top, ratio_bottom(ratio)) < 0) {
        buffer->length = start;
        buffer_add(buffer, decimals > 0 ? ">99." : ">99");
        buffer_repeat(buffer, "9", (size_t)decimals);
    }
    buffer_add_char(buffer, '%');
}

const char *count_text(Arena *arena, int64_t count) {
    mpz_t integer;
    mpz_init_set_si(integer, count);
    Buffer buffer = {0};
    write_fixed(&buffer, (Ratio){integer, NULL}, 0);
    mpz_clear(integer);
    return buffer_finish(&buffer, arena);
}

double round_size(double size) {
    double unit = pow(10, floor(log10(size)));
    double lead = size / unit - 1e-7; // so that a hair over a round size is that size
    return unit * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}
