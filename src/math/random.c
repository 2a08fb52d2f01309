#include "math/random.h"

#include "platform/system.h"

enum { FRESH_SEEDS = 1000000000, FEWEST_HINT_BITS = 8, MOST_HINT_BITS = 20, HINTS_PER_WEIGHT = 8 };

static const uint64_t SPLITMIX_STEP = 0x9e3779b97f4a7c15U;

static uint64_t splitmix(uint64_t *counter) {
    uint64_t word = *counter += SPLITMIX_STEP;
    word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9U;
    word = (word ^ (word >> 27)) * 0x94d049bb133111ebU;
    return word ^ (word >> 31);
}

// Each block takes the next four words of one SplitMix64 sequence, whose start is the seed,
// scrambled so that neighbouring seeds share no block.
Random random_stream(uint64_t seed, uint64_t block) {
    Random random;
    uint64_t counter = splitmix(&seed) + block * COUNT_OF(random.state) * SPLITMIX_STEP;
    for (size_t i = 0; i < COUNT_OF(random.state); i++) {
        random.state[i] = splitmix(&counter);
    }
    return random;
}

uint64_t random_fresh_seed(void) {
    uint64_t entropy = system_entropy();
    return splitmix(&entropy) % FRESH_SEEDS;
}

// A batch is the digits, in base `bound`, of one number that random_below would find below the
// bound's power; what is left of the word decides on rejection just as it does there.
void random_fill_below(Random *random, uint64_t bound, uint64_t *numbers, size_t count) {
    // The power stays below 2^56, so that rejection is rare.
    uint64_t room = ((uint64_t)1 << 55) >> (63 - __builtin_clzll(bound));
    for (size_t done = 0; done < count;) {
        uint64_t rest = random_next(random);
        uint64_t power = 1;
        size_t next = done;
        do {
            __uint128_t product = (__uint128_t)rest * bound;
            numbers[next++] = (uint64_t)(product >> 64);
            rest = (uint64_t)product;
            power *= bound;
        } while (next < count && power <= room);
        done = rest >= power || rest >= -power % power ? next : done;
    }
}

static void append_word(mpz_ptr integer, uint64_t word) {
    // In halves, since GMP's `unsigned long` may have only 32 bits.
    mpz_mul_2exp(integer, integer, 32);
    mpz_add_ui(integer, integer, (uint32_t)(word >> 32));
    mpz_mul_2exp(integer, integer, 32);
    mpz_add_ui(integer, integer, (uint32_t)word);
}

void random_integer_below(Random *random, mpz_ptr result, mpz_srcptr bound) {
    size_t bits = mpz_sizeinbase(bound, 2);
    do {
        mpz_set_ui(result, 0);
        for (size_t filled = 0; filled < bits; filled += 64) {
            append_word(result, random_next(random));
        }
        mpz_fdiv_r_2exp(result, result, bits);
    } while (mpz_cmp(result, bound) >= 0);
}

static const uint64_t *find_ends(Arena *arena, mpz_srcptr sums, size_t count) {
    uint64_t *ends = ARENA_ARRAY(arena, uint64_t, count);
    mpz_t share;
    mpz_init(share);
    for (size_t i = 0; i < count; i++) {
        mpz_mul_2exp(share, &sums[i], 64);
        mpz_fdiv_q(share, share, &sums[count - 1]);
        if (mpz_sizeinbase(share, 2) > 64) {
            ends[i] = UINT64_MAX;
        } else {
            mpz_export(&ends[i], NULL, 1, sizeof ends[i], 0, 0, share);
        }
    }
    mpz_clear(share);
    return ends;
}

const Chooser *chooser_new(Arena *arena, const mpz_srcptr *weights, size_t count) {
    mpz_ptr sums = arena_integers(arena, count);
    mpz_set(&sums[0], weights[0]);
    for (size_t i = 1; i < count; i++) {
        mpz_add(&sums[i], &sums[i - 1], weights[i]);
    }
    const uint64_t *ends = find_ends(arena, sums, count);

    unsigned bits = FEWEST_HINT_BITS;
    while (bits < MOST_HINT_BITS && ((size_t)1 << bits) < count * HINTS_PER_WEIGHT) {
        bits++;
    }
    uint32_t *hints = ARENA_ARRAY(arena, uint32_t, (size_t)1 << bits);
    uint32_t index = 0;
    for (uint64_t top = 0; top >> bits == 0; top++) {
        while (ends[index] < top << (64 - bits)) {
            index++;
        }
        hints[top] = index;
    }
    return arena_copy(arena, &(Chooser){count, sums, ends, hints, 64 - bits}, sizeof(Chooser));
}

// With a rest below the total, word * total + rest is uniform below 2^64 * total.
size_t chooser_break_tie(const Chooser *chooser, Random *random, uint64_t word, size_t first) {
    mpz_srcptr total = &chooser->sums[chooser->count - 1];
    mpz_t point;
    mpz_t scaled;
    mpz_inits(point, scaled, NULL);
    random_integer_below(random, point, total);
    append_word(scaled, word);
    mpz_addmul(point, scaled, total);
    mpz_fdiv_q_2exp(point, point, 64);
    size_t index = first;
    while (mpz_cmp(&chooser->sums[index], point) <= 0) {
        index++;
    }
    mpz_clears(point, scaled, NULL);
    return index;
}
