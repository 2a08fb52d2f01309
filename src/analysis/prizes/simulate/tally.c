#include "analysis/prizes/simulate/tally.h"

#include <string.h>

// Lengths are counted one by one up to 2^LENGTH_BITS, and beyond that by their leading bits.
enum { LENGTH_BITS = 14, LENGTH_BINS = (64 - LENGTH_BITS + 2) << (LENGTH_BITS - 1) };

static const double Z = 1.959964; // 95% of a normal law lies within so many deviations

typedef struct {
    double sum, squares;
} TallySums;

// These are laid out one after another in one row of sums.
enum {
    TABLE_LENGTH,
    TABLE_LENGTH_SQUARED,
    TABLE_LENGTH_CUBED,
    TABLE_CUT_SHORT,
    TABLE_SWEPT,
    TABLE_SHARED,
    TABLE_SUMS
};
enum { PRIZE_LEFT, PRIZE_RUNS_OUT, PRIZE_RUNS_OUT_AT, PRIZE_WAITED_FOR, PRIZE_SUMS };
enum { SEAT_WORTH, SEAT_NOTHING, SEAT_SUMS }; // and then the seat's share of each prize

struct TableTally {
    const TableModel *model;
    double centre;
    TableIndexes unknown; // the prizes whose shares no other method gave
    double *worths;       // of those, by prize and in units of `largest_worth`
    double largest_worth;
    int64_t games;
    TallySums *sums, *prizes, *seats;
    TallySums **won_by; // for each contested prize, by category
    size_t sum_count;
    uint64_t *lengths; // how many tables fell in each bin
    size_t highest_bin;
};

static size_t count_sums(const TableModel *model) {
    size_t count = TABLE_SUMS + model->prize_count * PRIZE_SUMS +
                   (size_t)model->players * (SEAT_SUMS + model->prize_count);
    for (size_t i = 0; i < model->prize_count; i++) {
        count += prize_is_contested(&model->prizes[i]) ? model->category_count : 0;
    }
    return count;
}

double table_tally_bytes(const TableModel *model) {
    return (double)(count_sums(model) * sizeof(TallySums) + LENGTH_BINS * sizeof(uint64_t));
}

TableTally *table_tally_new(Arena *arena, const TableSolution *solution, double centre) {
    const TableModel *model = solution->model;
    TableTally *tally = ARENA_NEW(arena, TableTally);
    *tally = (TableTally){.model = model,
                          .centre = centre,
                          .worths = ARENA_ARRAY(arena, double, model->prize_count),
                          .sums = ARENA_ARRAY(arena, TallySums, count_sums(model)),
                          .won_by = ARENA_ARRAY(arena, TallySums *, model->prize_count),
                          .sum_count = count_sums(model),
                          .lengths = ARENA_ARRAY(arena, uint64_t, LENGTH_BINS)};
    tally->prizes = tally->sums + TABLE_SUMS;
    tally->seats = tally->prizes + model->prize_count * PRIZE_SUMS;
    TallySums *next = tally->seats + (size_t)model->players * (SEAT_SUMS + model->prize_count);
    for (size_t i = 0; i < model->prize_count; i++) {
        const Prize *prize = &model->prizes[i];
        if (!figure_is_known(solution->prizes[i].shares[0])) {
            ARRAY_PUSH(arena, &tally->unknown, i);
            tally->worths[i] = prize->worth == NULL ? 0 : ratio_to_double(ratio_of(prize->worth));
            tally->largest_worth = fmax(tally->largest_worth, fabs(tally->worths[i]));
        }
        if (prize_is_contested(prize) && model->category_count > 0) {
            tally->won_by[i] = next;
            next += model->category_count;
        }
    }
    for (size_t i = 0; i < model->prize_count && tally->largest_worth > 0; i++) {
        tally->worths[i] /= tally->largest_worth;
    }
    return tally;
}

static inline void observe(TallySums *sums, double value) {
    sums->sum += value;
    sums->squares += value * value;
}

static size_t bin_of(int64_t length) {
    int excess = 64 - __builtin_clzll((uint64_t)length) - LENGTH_BITS;
    size_t shift = excess > 0 ? (size_t)excess : 0;
    return (shift << (LENGTH_BITS - 1)) + (size_t)(length >> shift);
}

static int64_t shortest_in(size_t bin) {
    size_t shift = bin >> LENGTH_BITS == 0 ? 0 : (bin >> (LENGTH_BITS - 1)) - 1;
    return (int64_t)((bin - (shift << (LENGTH_BITS - 1))) << shift);
}

static void count_length(TableTally *tally, size_t bin, uint64_t times) {
    tally->lengths[bin] += times;
    tally->highest_bin = bin > tally->highest_bin ? bin : tally->highest_bin;
}

void table_tally_add(TableTally *tally, const TableState *end) {
    size_t prizes = tally->model->prize_count;
    double distance = (double)end->thrown - tally->centre;
    tally->games++;
    count_length(tally, bin_of(end->thrown), 1);
    observe(&tally->sums[TABLE_LENGTH], distance);
    observe(&tally->sums[TABLE_LENGTH_SQUARED], distance * distance);
    observe(&tally->sums[TABLE_LENGTH_CUBED], distance * distance * distance);
    observe(&tally->sums[TABLE_CUT_SHORT], end->cut_short);
    observe(&tally->sums[TABLE_SWEPT], end->ending < ENDING_SHARE);
    observe(&tally->sums[TABLE_SHARED], end->ending == ENDING_SHARE);
    for (size_t i = 0; i < prizes; i++) {
        TallySums *sums = &tally->prizes[i * PRIZE_SUMS];
        observe(&sums[PRIZE_LEFT], (double)end->left[i]);
        observe(&sums[PRIZE_RUNS_OUT], end->left[i] == 0);
        observe(&sums[PRIZE_RUNS_OUT_AT], (double)end->prizes[i].ran_out);
        observe(&sums[PRIZE_WAITED_FOR], end->prizes[i].waited_for);
        if (tally->won_by[i] != NULL && end->left[i] == 0) {
            observe(&tally->won_by[i][end->prizes[i].winning_category], 1);
        }
    }
    for (size_t seat = 0; seat < (size_t)tally->model->players; seat++) {
        TallySums *sums = &tally->seats[seat * (SEAT_SUMS + prizes)];
        const int64_t *held = &end->held[seat * end->columns];
        double worth = 0;
        int64_t any = 0;
        for (size_t j = 0; j < tally->unknown.count; j++) {
            size_t i = tally->unknown.items[j];
            observe(&sums[SEAT_SUMS + i], (double)held[i]);
            worth += (double)held[i] * tally->worths[i];
        }
        for (size_t i = 0; i < prizes && any == 0; i++) {
            any = held[prizes - 1 - i]; // common prizes tend to be listed last
        }
        observe(&sums[SEAT_WORTH], worth);
        observe(&sums[SEAT_NOTHING], any == 0);
    }
}

void table_tally_merge(TableTally *whole, TableTally *part) {
    for (size_t i = 0; i < whole->sum_count; i++) {
        whole->sums[i].sum += part->sums[i].sum;
        whole->sums[i].squares += part->sums[i].squares;
    }
    memset(part->sums, 0, part->sum_count * sizeof(TallySums));
    for (size_t bin = 1; bin <= part->highest_bin; bin++) {
        count_length(whole, bin, part->lengths[bin]);
        part->lengths[bin] = 0;
    }
    whole->games += part->games;
    part->games = 0;
}

// The normal interval, widened as Wilson's is for a proportion, because something that these tables
// never showed may still happen. `unit` is how far from the mean such a table would lie.
static Figure with_interval(double mean, double variance, double count, double unit) {
    double unseen = Z * Z * unit / 2;
    double spread = Z * Z * count * fmax(variance, 0);
    return figure_simulated(mean, (sqrt(spread + unseen * unseen) + unseen) / count);
}

// How far from the mean an unseen table might plausibly lie.
static double unseen_distance(double mean, double variance) {
    return fmax(variance > 0 ? fmin(fabs(mean), 2 * sqrt(variance)) : fabs(mean), 1);
}

static Figure mean_of(TallySums sums, double count) {
    if (count == 0) {
        return NO_FIGURE;
    }
    double mean = sums.sum / count;
    double variance = sums.squares / count - mean * mean;
    return with_interval(mean, variance, count, unseen_distance(mean, variance));
}

static Figure chance_of(TallySums sums, double count) {
    Figure chance = mean_of(sums, count);
    chance.error = fmin(chance.error, fmax(chance.value, 1 - chance.value));
    return chance;
}

// The bin that holds the table of this rank, from 1.
static size_t bin_at_rank(const TableTally *tally, double rank) {
    size_t bin = 0;
    for (uint64_t seen = 0; (double)seen < fmax(rank, 1) && bin < tally->highest_bin;) {
        seen += tally->lengths[++bin];
    }
    return bin;
}

// The interval lies between two order statistics, and is as wide as the value if too few were seen.
static Figure quantile_of(const TableTally *tally, int percent) {
    double games = (double)tally->games;
    double rank = games * percent / 100;
    double spread = Z * sqrt(rank * (100 - percent) / 100) + 1;
    double value = (double)shortest_in(bin_at_rank(tally, rank));
    double low = (double)shortest_in(bin_at_rank(tally, rank - spread));
    double high = (double)shortest_in(bin_at_rank(tally, rank + spread) + 1) - 1;
    double error = fmax(value - low, high - value);
    return figure_simulated(value,
                            rank < spread || rank + spread > games ? fmax(error, value) : error);
}

static LengthLaw law_of(Arena *arena, const TableTally *tally) {
    ARRAY_OF(int64_t) lengths = {0};
    ARRAY_OF(double) beyond = {0};
    uint64_t ended = 0;
    for (size_t bin = 0; bin <= tally->highest_bin; bin++) {
        ended += tally->lengths[bin];
        if (bin == 0 || tally->lengths[bin] > 0) {
            ARRAY_PUSH(arena, &lengths, shortest_in(bin));
            ARRAY_PUSH(arena, &beyond, 1 - (double)ended / (double)tally->games);
        }
    }
    return (LengthLaw){lengths.count, lengths.items, beyond.items, .games = tally->games};
}

static void conclude_length(Arena *arena, const TableTally *tally, TableSolution *solution) {
    double games = (double)tally->games;
    double shift = tally->sums[TABLE_LENGTH].sum / games;
    double square = tally->sums[TABLE_LENGTH].squares / games;
    double variance = fmax(square - shift * shift, 0);
    double fourth = tally->sums[TABLE_LENGTH_SQUARED].squares / games -
                    4 * shift * tally->sums[TABLE_LENGTH_CUBED].sum / games +
                    (6 * square - 3 * shift * shift) * shift * shift;
    double mean = tally->centre + shift;
    double unseen = unseen_distance(mean, variance);
    figure_improve(&solution->mean, with_interval(mean, variance, games, unseen));
    figure_improve(&solution->sd,
                   figure_square_root(arena, with_interval(variance, fourth - variance * variance,
                                                           games, unseen * unseen)));
    figure_improve(&solution->cut_short, chance_of(tally->sums[TABLE_CUT_SHORT], games));
    solution->swept = chance_of(tally->sums[TABLE_SWEPT], games);
    solution->shared = chance_of(tally->sums[TABLE_SHARED], games);
    solution->simulated_law = law_of(arena, tally);
    if (figure_is_known(solution->quantiles[0])) {
        return;
    }
    for (size_t i = 0; i < QUANTILE_COUNT; i++) {
        solution->quantiles[i] = quantile_of(tally, quantile_percent(i));
    }
    table_chart_start(arena, solution, FIGURE_SIMULATED);
    double blurred = 0; // a bin of several lengths may lie across either end of a step
    for (size_t bin = 1; bin <= tally->highest_bin; bin++) {
        table_chart_add(&solution->chart, shortest_in(bin), (double)tally->lengths[bin] / games);
        blurred = fmax(blurred, bin >> LENGTH_BITS == 0 ? 0 : (double)tally->lengths[bin] / games);
    }
    solution->chart.error = with_interval(0.5, 0.25, games, 1).error + blurred;
}

static void conclude_winners(const TableTally *tally, size_t prize, Figure *won_by) {
    const ThrowKinds *kinds = &tally->model->kinds;
    for (size_t i = 0; i < kinds->count; i++) {
        size_t category = kinds->items[i].category;
        if (kinds->items[i].sweeps || throw_earns(&kinds->items[i], prize) > 0 ||
            tally->won_by[prize][category].sum > 0) {
            figure_improve(&won_by[category],
                           chance_of(tally->won_by[prize][category], (double)tally->games));
        }
    }
}

void table_tally_conclude(Arena *arena, const TableTally *tally, TableSolution *solution) {
    const TableModel *model = tally->model;
    double games = (double)tally->games;
    solution->games = tally->games;
    conclude_length(arena, tally, solution);
    for (size_t i = 0; i < model->prize_count; i++) {
        const TallySums *sums = &tally->prizes[i * PRIZE_SUMS];
        PrizeFigures *prize = &solution->prizes[i];
        figure_improve(&prize->left_over, mean_of(sums[PRIZE_LEFT], games));
        figure_improve(&prize->runs_out, chance_of(sums[PRIZE_RUNS_OUT], games));
        figure_improve(&prize->runs_out_at,
                       mean_of(sums[PRIZE_RUNS_OUT_AT], sums[PRIZE_RUNS_OUT].sum));
        figure_improve(&prize->waited_for, chance_of(sums[PRIZE_WAITED_FOR], games));
        if (tally->won_by[i] != NULL) {
            conclude_winners(tally, i, prize->won_by);
        }
    }
    for (size_t seat = 0; seat < (size_t)model->players; seat++) {
        const TallySums *sums = &tally->seats[seat * (SEAT_SUMS + model->prize_count)];
        Figure worth = mean_of(sums[SEAT_WORTH], games);
        if (tally->largest_worth > 0) {
            solution->seats[seat].worth = figure_simulated(worth.value * tally->largest_worth,
                                                           worth.error * tally->largest_worth);
        }
        figure_improve(&solution->seats[seat].nothing, chance_of(sums[SEAT_NOTHING], games));
        for (size_t j = 0; j < tally->unknown.count; j++) {
            size_t i = tally->unknown.items[j];
            solution->prizes[i].shares[seat] = mean_of(sums[SEAT_SUMS + i], games);
        }
    }
}
