// The *wait* for a result of chance p is the fewest throws that leave a chance of at most 1 in m of
// never seeing it: ceil(ln m / -ln(1 - p)). For a double six and m = 2, that is 0.693 / 0.0282 =
// 24.6, so 25. Doubles settle it unless it is huge or very near a whole number; then both
// logarithms are bounded in integers, ever more closely. That ends, because (1 - p)^n can be
// exactly 1 / m only for n = 1.
#include "analysis/waiting/waiting.h"

#include "base/messages/waiting.def"

#include <math.h>

enum { FIRST_BITS = 128, LONGEST_PLAIN_BITS = 50, SHOWN_BITS = 512 };

// With x at most 19/21, ln((1 + x) / (1 - x)) = 2x (1 + x^2/3 + x^4/5 + ...). This sums the series
// in units of 2^-bits, always rounding down. It has fewer than 4 terms a bit, and each is short by
// less than 13 units, so the sum is short by less than SERIES_SLACK units a bit.
enum { SERIES_SLACK = 64 };
static void sum_series(Run *run, mpz_ptr sum, Ratio x, size_t bits) {
    Arena arena = {0};
    mpz_ptr term = arena_integer(&arena);
    mpz_ptr top = arena_integer(&arena);
    mpz_ptr bottom = arena_integer(&arena);
    mpz_ptr part = arena_integer(&arena);
    mpz_setbit(term, bits);
    mpz_mul(top, x.top, x.top);
    mpz_mul(bottom, x.bottom, x.bottom);
    if (mpz_cmp(bottom, term) > 0) {
        mpz_mul_2exp(top, top, bits);
        mpz_fdiv_q(top, top, bottom);
        mpz_set(bottom, term);
    }
    mpz_set_ui(sum, 0);
    for (unsigned long odd = 1;
         mpz_sgn(term) > 0 && run_spend(run, 100 + 4 * mpz_size(term) * mpz_size(bottom));
         odd += 2) {
        mpz_fdiv_q_ui(part, term, odd);
        mpz_add(sum, sum, part);
        mpz_mul(term, term, top);
        mpz_fdiv_q(term, term, bottom);
    }
    arena_free(&arena);
}

static void wait_by_series(WaitTarget *target, mpz_ptr throws, Ratio chance) {
    Arena arena = {0};
    // The x of ln m is (m - 1) / (m + 1), and that of -ln(1 - p) is p / (2 - p).
    mpz_ptr parts = arena_integers(&arena, 3);
    mpz_set_ui(&parts[0], target->miss_one_in - 1);
    mpz_set_ui(&parts[1], target->miss_one_in + 1);
    mpz_mul_2exp(&parts[2], ratio_bottom(chance), 1);
    mpz_sub(&parts[2], &parts[2], chance.top);
    Ratio miss = {&parts[0], &parts[1]};
    Ratio hit = {chance.top, &parts[2]};
    mpz_ptr series = arena_integer(&arena);
    mpz_ptr divisor = arena_integer(&arena);
    mpz_ptr bounds = arena_integers(&arena, 2);
    for (size_t bits = FIRST_BITS; !target->run->stopped; bits = 2 * target->bits) {
        if (target->bits < bits) {
            target->bits = bits;
            sum_series(target->run, target->series, miss, bits);
        }
        sum_series(target->run, series, hit, target->bits);
        size_t slack = SERIES_SLACK * target->bits;
        for (size_t high = 0; high <= 1 && !target->run->stopped; high++) {
            mpz_add_ui(&bounds[high], target->series, high ? slack : 0);
            mpz_mul(&bounds[high], &bounds[high], miss.top);
            mpz_mul(&bounds[high], &bounds[high], hit.bottom);
            mpz_add_ui(divisor, series, high ? 0 : slack);
            mpz_mul(divisor, divisor, hit.top);
            mpz_mul(divisor, divisor, miss.bottom);
            mpz_cdiv_q(&bounds[high], &bounds[high], divisor);
        }
        if (mpz_cmp(&bounds[0], &bounds[1]) == 0 ||
            (target->bits >= LIMIT_WAIT_BITS && mpz_sizeinbase(&bounds[0], 2) > LIMIT_WAIT_BITS)) {
            break;
        }
    }
    mpz_set(throws, &bounds[0]);
    arena_free(&arena);
}

mpz_srcptr wait_throws(WaitTarget *target, Arena *arena, Ratio chance) {
    mpz_ptr throws = arena_integer(arena);
    mpz_sub(throws, ratio_bottom(chance), chance.top);
    mpz_mul_ui(throws, throws, target->miss_one_in);
    double probability = ratio_to_double(chance);
    double estimate = probability > 1e-12 ? log(target->miss_one_in) / -log1p(-probability) : 0;
    if (mpz_cmp(throws, ratio_bottom(chance)) <= 0) {
        mpz_set_ui(throws, 1);
    } else if (fabs(estimate - round(estimate)) > estimate * 1e-13) {
        mpz_set_d(throws, ceil(estimate));
    } else {
        target->series = target->series != NULL ? target->series : arena_integer(arena);
        wait_by_series(target, throws, chance);
    }
    return throws;
}

Ratio chance_at_least_once(Arena *arena, Ratio chance, int64_t throws) {
    mpq_ptr result = arena_rational(arena);
    mpz_ptr top = mpq_numref(result);
    mpz_ptr bottom = mpq_denref(result);
    ratio_get(chance, result);
    if (mpz_sgn(top) == 0 || mpz_cmp(top, bottom) == 0) {
        return chance;
    }
    size_t bits = mpz_sizeinbase(bottom, 2);
    size_t rarity = bits - mpz_sizeinbase(top, 2);
    if (rarity > SHOWN_BITS + 64) { // Two in one series of throws would not show.
        mpz_mul_ui(top, top, (unsigned long)throws);
        return ratio_of(result);
    }
    mpz_sub(top, bottom, top);
    double probability = ratio_to_double(chance);
    double log_miss =
        probability < 0.5 ? log1p(-probability) : log(ratio_to_double(ratio_of(result)));
    // Throws past those that leave a chance of 2^-SHOWN_BITS of missing it would not show.
    double enough = ceil(-SHOWN_BITS * M_LN2 / log_miss);
    unsigned long count =
        enough < (double)throws ? (unsigned long)fmax(enough, 1) : (unsigned long)throws;
    if ((double)count * (double)bits <= 4 * SHOWN_BITS) {
        mpz_pow_ui(top, top, count);
        mpz_pow_ui(bottom, bottom, count);
    } else {
        mpf_t misses; // with enough bits that 1 minus it still has SHOWN_BITS
        mpf_init2(misses, SHOWN_BITS + rarity + 64);
        mpf_set_q(misses, result);
        mpf_pow_ui(misses, misses, count);
        mpq_set_f(result, misses);
        mpf_clear(misses);
    }
    mpz_sub(top, bottom, top);
    return ratio_of(result);
}

// NULL where the two ends of a numeric chance give different waits.
static mpz_srcptr sure_wait(WaitTarget *target, Arena *arena, Chance chance) {
    if (chance.error == 0) {
        return wait_throws(target, arena, chance_ratio(chance));
    }
    Figure near = figure_near(chance_ratio(chance), chance.error);
    if (near.value <= 1e6 * near.error) {
        return NULL;
    }
    mpz_srcptr most =
        wait_throws(target, arena, ratio_from_double(arena, near.value - 2 * near.error));
    mpz_srcptr least =
        wait_throws(target, arena, ratio_from_double(arena, fmin(1, near.value + 2 * near.error)));
    return mpz_cmp(least, most) == 0 ? least : NULL;
}

// Past the limit only its first digits are known, so only people are told, who read no more.
static void add_throws(ReportTable *table, const char *key, Message heading, mpz_srcptr throws) {
    if (throws == NULL) {
        report_cell(table, key, heading, NO_CELL);
        return;
    }
    size_t bits = mpz_sizeinbase(throws, 2);
    Ratio ratio = {throws, NULL};
    bool is_plain = bits <= (table->options->exact ? LIMIT_WAIT_BITS : LONGEST_PLAIN_BITS);
    report_cell(table, key, heading, bits <= LIMIT_WAIT_BITS ? cell_exact(ratio) : NO_CELL,
                .shown = is_plain ? NO_CELL : cell_decimal(ratio));
}

bool waiting_section(Run *run, Report *report, Json *object, const ChanceList *lists,
                     int64_t rounds) {
    Arena *arena = &report->arena;
    size_t blocks_before = report->blocks.count;
    report_section(report, MSG_WAITING_HEADING);
    ReportTable *table = report_rows(report, object, "waiting");
    WaitTarget likely = {run, .miss_one_in = 2};
    WaitTarget nearly_sure = {run, .miss_one_in = 20};
    Phrase within = PHRASE(arena, MSG_WAITING_ONCE, count_text(arena, rounds));
    for (const ChanceList *list = lists; list < lists + CHANCE_LISTS; list++) {
        for (size_t i = 0; i < list->rows.count; i++) {
            Chance known = list->rows.items[i].chance;
            Ratio chance = chance_ratio(known);
            if (mpz_sgn(chance.top) == 0 || !run_spend(run, 2000 + 100 * mpz_size(chance.bottom))) {
                continue;
            }
            Ratio once = rounds == 0 ? NO_RATIO : chance_at_least_once(arena, chance, rounds);
            report_next_row(table);
            report_cell(table, "kind", NULL, cell_text(list->kind), COLUMN_HIDDEN);
            report_cell(table, "name", MSG_WAITING_FOR, cell_text(list->rows.items[i].name));
            report_cell(table, "mean", MSG_WAITING_MEAN, cell_chance(CELL_ONE_IN, known));
            add_throws(table, "throws_50", MSG_WAITING_LIKELY, sure_wait(&likely, arena, known));
            add_throws(table, "throws_95", MSG_WAITING_NEARLY_SURE,
                       sure_wait(&nearly_sure, arena, known));
            report_cell(table, "at_least_once", within,
                        cell_inexact(cell_near(cell_percent(once), known.error * (double)rounds)));
        }
    }
    if (table->list->first == NULL) {
        report->blocks.count = blocks_before; // Nothing can happen, so there is no section.
    }
    return !run->stopped;
}
