// The throws needed are ceil(ln(miss_one_in) / -ln(1 - p)). Doubles settle that unless it is huge
// or very near a whole number; then both logarithms are bounded in integers, ever more closely.
// That ends, because (1 - p)^n can be exactly 1 / miss_one_in only for n = 1.
#include "analysis/waiting/waiting.h"

#include "base/messages/waiting.def"

#include <math.h>

enum { FIRST_BITS = 128, LONGEST_PLAIN_BITS = 50, SHOWN_BITS = 512 };
enum { LOW, HIGH, SIDES };

struct Waiter {
    Run *run;
    Arena *arena;
    unsigned miss_one_in;
    size_t bits;    // of the two bounds below; 0 until they are needed
    mpz_ptr series; // see bound_series
};

Waiter *waiter_new(Run *run, Arena *arena, unsigned miss_one_in) {
    Waiter *waiter = ARENA_NEW(arena, Waiter);
    *waiter = (Waiter){run, arena, miss_one_in, 0, arena_integers(arena, SIDES)};
    return waiter;
}

// With x = top / bottom at most 19/21, ln((1 + x) / (1 - x)) = 2x (1 + x^2/3 + x^4/5 + ...). This
// bounds the series from one side, in units of 2^-bits.
static bool bound_series(Run *run, mpz_ptr sum, Ratio x, size_t bits, int side) {
    enum { LAST_TERM = 64, REST_PER_TERM = 6 }; // 1 / (1 - x^2) is under 6
    void (*divide)(mpz_ptr, mpz_srcptr, mpz_srcptr) = side == HIGH ? mpz_cdiv_q : mpz_fdiv_q;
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
        divide(top, top, bottom);
        mpz_set(bottom, term);
    }
    mpz_set_ui(sum, 0);
    for (unsigned long odd = 1; mpz_cmp_ui(term, LAST_TERM) > 0 &&
                                run_spend(run, 100 + 4 * mpz_size(term) * mpz_size(bottom));
         odd += 2) {
        mpz_set_ui(part, odd);
        divide(part, term, part);
        mpz_add(sum, sum, part);
        mpz_mul(term, term, top);
        divide(term, term, bottom);
    }
    mpz_addmul_ui(sum, term, side == HIGH ? REST_PER_TERM : 0);
    arena_free(&arena);
    return !run->stopped;
}

// Bounds the throws from one side. `miss` and `hit` are the x of each logarithm.
static bool bound_throws(Waiter *waiter, mpz_ptr throws, Ratio miss, Ratio hit, int side) {
    mpz_t divisor;
    mpz_init(divisor);
    bool going = bound_series(waiter->run, divisor, hit, waiter->bits, !side);
    if (going) {
        mpz_mul(divisor, divisor, hit.top);
        mpz_mul(divisor, divisor, miss.bottom);
        mpz_mul(throws, &waiter->series[side], miss.top);
        mpz_mul(throws, throws, hit.bottom);
        mpz_cdiv_q(throws, throws, divisor);
    }
    mpz_clear(divisor);
    return going;
}

static bool throws_by_series(Waiter *waiter, mpz_ptr throws, Ratio chance) {
    Arena arena = {0};
    mpz_ptr parts = arena_integers(&arena, 3);
    mpz_ptr at_most = arena_integer(&arena);
    mpz_set_ui(&parts[0], waiter->miss_one_in - 1);
    mpz_set_ui(&parts[1], waiter->miss_one_in + 1);
    mpz_mul_2exp(&parts[2], ratio_bottom(chance), 1);
    mpz_sub(&parts[2], &parts[2], chance.top);
    Ratio miss = {&parts[0], &parts[1]};
    Ratio hit = {chance.top, &parts[2]};
    bool going = true;
    for (size_t bits = FIRST_BITS; going; bits = 2 * waiter->bits) {
        if (waiter->bits < bits) {
            waiter->bits = bits;
            going = bound_series(waiter->run, &waiter->series[LOW], miss, bits, LOW) &&
                    bound_series(waiter->run, &waiter->series[HIGH], miss, bits, HIGH);
        }
        going = going && bound_throws(waiter, throws, miss, hit, LOW) &&
                bound_throws(waiter, at_most, miss, hit, HIGH) && mpz_cmp(throws, at_most) != 0 &&
                (waiter->bits < LIMIT_WAIT_BITS || mpz_sizeinbase(throws, 2) <= LIMIT_WAIT_BITS);
    }
    arena_free(&arena);
    return !waiter->run->stopped;
}

mpz_srcptr waiter_throws(Waiter *waiter, Ratio chance) {
    mpz_ptr throws = arena_integer(waiter->arena);
    mpz_sub(throws, ratio_bottom(chance), chance.top);
    mpz_mul_ui(throws, throws, waiter->miss_one_in);
    if (mpz_cmp(throws, ratio_bottom(chance)) <= 0) {
        mpz_set_ui(throws, 1);
        return throws;
    }
    double probability = ratio_to_double(chance);
    if (probability > 1e-12) {
        double estimate = log(waiter->miss_one_in) / -log1p(-probability);
        if (fabs(estimate - round(estimate)) > estimate * 1e-13) {
            mpz_set_d(throws, ceil(estimate));
            return throws;
        }
    }
    return throws_by_series(waiter, throws, chance) ? throws : NULL;
}

// The chance of missing it every time, with enough bits that 1 minus it still has SHOWN_BITS.
static void approximate_misses(mpq_ptr misses, int64_t throws, size_t rarity) {
    mpf_t power;
    mpf_init2(power, SHOWN_BITS + rarity + 64);
    mpf_set_q(power, misses);
    mpf_pow_ui(power, power, (unsigned long)throws);
    mpq_set_f(misses, power);
    mpf_clear(power);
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
    if ((double)throws * (double)bits <= 4 * SHOWN_BITS) {
        mpz_pow_ui(top, top, (unsigned long)throws);
        mpz_pow_ui(bottom, bottom, (unsigned long)throws);
    } else if ((double)throws * log_miss > -SHOWN_BITS * M_LN2) {
        approximate_misses(result, throws, rarity);
    } else {
        mpq_set_ui(result, 1, 1);
        mpq_div_2exp(result, result, SHOWN_BITS);
    }
    mpz_sub(top, bottom, top);
    return ratio_of(result);
}

typedef struct {
    Report *report;
    ReportTable *table;
    Waiter *likely, *nearly_sure;
    int64_t rounds;
} Waits;

static Cell throws_cell(const Report *report, mpz_srcptr throws) {
    size_t longest = report->options.exact ? LIMIT_WAIT_BITS : LONGEST_PLAIN_BITS;
    return cell_ratio(mpz_sizeinbase(throws, 2) <= longest ? CELL_EXACT : CELL_DECIMAL,
                      (Ratio){throws, NULL});
}

static void start_table(Waits *waits) {
    Report *report = waits->report;
    report_section(report, SAY(report, MSG_WAITING_HEADING));
    ReportTable *table = waits->table = report_table(report, "waiting");
    report_column(table, "kind", "", COLUMN_CSV_ONLY);
    report_column(table, "name", SAY(report, MSG_WAITING_FOR), COLUMN_REPEATS);
    report_column(table, "mean", SAY(report, MSG_WAITING_MEAN), COLUMN_PLAIN);
    report_column(table, "throws_50", SAY(report, MSG_WAITING_LIKELY), COLUMN_PLAIN);
    report_column(table, "throws_95", SAY(report, MSG_WAITING_NEARLY_SURE), COLUMN_PLAIN);
    report_column(table, "at_least_once",
                  SAY(report, MSG_WAITING_ONCE, count_text(&report->arena, waits->rounds)),
                  COLUMN_PLAIN);
}

static bool add_wait(Waits *waits, const char *kind, const char *name, Chance chance) {
    if (mpz_sgn(chance.weight) == 0) {
        return true;
    }
    Report *report = waits->report;
    Ratio ratio = chance_ratio(chance);
    mpz_srcptr likely = waiter_throws(waits->likely, ratio);
    mpz_srcptr nearly_sure = waiter_throws(waits->nearly_sure, ratio);
    if (likely == NULL || nearly_sure == NULL) {
        return false;
    }
    if (waits->table == NULL) {
        start_table(waits);
    }
    Ratio once =
        waits->rounds == 0 ? NO_RATIO : chance_at_least_once(&report->arena, ratio, waits->rounds);
    REPORT_ROW(waits->table, cell_text(kind), cell_text(name), cell_one_in(ratio),
               throws_cell(report, likely), throws_cell(report, nearly_sure), cell_percent(once));
    return run_spend(waits->likely->run, 2000 + 100 * mpz_size(chance.total));
}

bool waiting_section(Run *run, const Odds *odds, int64_t rounds, Report *report) {
    const Game *game = odds->game;
    Waits waits = {report, NULL, waiter_new(run, &report->arena, 2),
                   waiter_new(run, &report->arena, 20), rounds};
    bool going = true;
    for (size_t i = 0; going && i < game->categories.count; i++) {
        going = add_wait(&waits, "category", game->categories.items[i].name, odds->categories[i]);
    }
    for (size_t i = 0; going && i < game->groups.count; i++) {
        going = add_wait(&waits, "group", game->groups.items[i].name, odds->groups[i]);
    }
    for (size_t i = 0; going && i < game->events.count; i++) {
        going = add_wait(&waits, "event", game->events.items[i].name, odds->events[i]);
    }
    return going;
}
