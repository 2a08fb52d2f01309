// Stocks in proportion to how often each prize is earned run out at about the same throw. Play ends
// with the last of them, which is later, so that throw is found by bisection on the mean length.
#include "analysis/prizes/solve/solve.h"

enum { BISECTIONS = 12 };

typedef struct {
    double pace; // the throw at which the prizes are meant to run out
    const TableModel *model;
    double length;
} StockAttempt;

typedef struct {
    Run *run;
    Arena *arena;
    const TableModel *model;
    uint64_t seed;
    double most_pace;
} StockSearch;

const TableModel *table_stocked_for(Arena *arena, const TableModel *model, double pace) {
    Prize *prizes = arena_copy(arena, model->prizes, model->prize_count * sizeof(Prize));
    for (size_t i = 0; i < model->prize_count; i++) {
        double rate = ratio_to_double(table_earning_rate(arena, model, i));
        if (rate > 0 && prizes[i].stock > 0 && !prize_is_contested(&prizes[i])) {
            prizes[i].stock =
                (int64_t)fmin(fmax(round(rate * pace), 1), (double)LIMIT_TABLE_THROWS);
        }
    }
    TableModel *stocked = arena_copy(arena, model, sizeof *model);
    stocked->prizes = prizes;
    return stocked;
}

bool table_same_stocks(const TableModel *a, const TableModel *b) {
    for (size_t i = 0; i < a->prize_count; i++) {
        if (a->prizes[i].stock != b->prizes[i].stock) {
            return false;
        }
    }
    return true;
}

// Its length is not a number if the table is past a limit.
static StockAttempt try_pace(const StockSearch *search, double pace, const StockAttempt *earlier,
                             size_t count) {
    StockAttempt attempt = {
        pace, table_stocked_for(search->arena, search->model, fmin(pace, search->most_pace)), NAN};
    for (size_t i = 0; i < count; i++) {
        if (table_same_stocks(attempt.model, earlier[i].model)) {
            attempt.length = earlier[i].length;
            return attempt;
        }
    }
    attempt.length = table_rough_length(search->run, attempt.model, search->seed);
    return attempt;
}

// The longest mean wait for one copy of a prize that `stop` reads.
static double longest_wait(Arena *arena, const TableModel *model) {
    double longest = 0;
    for (size_t i = 0; i < model->read.count; i++) {
        longest = fmax(longest,
                       1 / ratio_to_double(table_earning_rate(arena, model, model->read.items[i])));
    }
    return longest;
}

// Where other rules set the length, stocks for the target would be left over, or soon be gone.
static const TableModel *fit_to_length(const StockSearch *search, StockAttempt attempt) {
    const double most_change = 0.05;
    StockAttempt fitted = try_pace(search, attempt.length, &attempt, 1);
    return fabs(fitted.length - attempt.length) <= attempt.length * most_change ? fitted.model
                                                                                : attempt.model;
}

const TableModel *table_suggest_stocks(Run *run, Arena *arena, const TableModel *model,
                                       double target, double most_pace, uint64_t seed) {
    StockSearch search = {run, arena, model, seed, most_pace};
    // However short the target, the other prizes should not run out long before the rarest can.
    double slowest = fmin(longest_wait(arena, model), target) / 2;
    StockAttempt ends[2];
    StockAttempt on_target = try_pace(&search, target, NULL, 0);
    if (isnan(on_target.length)) {
        return NULL;
    }
    bool is_long = on_target.length > target;
    ends[is_long] = on_target;
    ends[!is_long] = try_pace(&search, is_long ? slowest : 2 * target, &on_target, 1);
    if (ends[0].length == ends[1].length || ends[1].length < target) {
        return fit_to_length(&search, on_target);
    }
    for (int i = 0; i < BISECTIONS && ends[0].length < target; i++) {
        StockAttempt middle = try_pace(&search, (ends[0].pace + ends[1].pace) / 2, ends, 2);
        ends[middle.length >= target] = middle;
    }
    if (isnan(ends[0].length) || isnan(ends[1].length)) {
        return NULL;
    }
    return ends[ends[1].length - target < target - ends[0].length].model;
}
