// Where play waits for all of some prizes, they fall into clusters that no throw links. Each
// cluster's small chain is followed in its own throws, and the clusters are then interleaved
// by the binomial law, so that the chain of all their stocks is never built.
#include "analysis/prizes/solve/survival.h"

#include "analysis/prizes/solve/visits.h"

#include <float.h>
#include <stdlib.h>

// A curve ends where it falls below this.
static const double TAIL = 1e-20;

typedef struct {
    TableIndexes prizes;
    ThrowKinds kinds;
    mpz_ptr weight; // of the kinds
} PrizeCluster;

// Adds the chance for one more throw. False once the curve has ended or passed the horizon.
static bool extend(SurvivalCurve *survival, double chance, size_t horizon) {
    if (chance < TAIL) {
        survival->absolute += 2 * TAIL;
        return false;
    }
    if (survival->count == survival->capacity) {
        survival->capacity = 2 * survival->capacity + 64;
        survival->beyond = memory_resize(survival->beyond, survival->capacity, sizeof(double));
    }
    survival->beyond[survival->count++] = fmin(chance, 1);
    return survival->count <= horizon;
}

static bool afford_throw(TableSolver *solver, const SurvivalCurve *survival, double steps) {
    return survival->count < LIMIT_CHAIN_THROWS && solver_afford(solver, FIGURE_NUMERIC, steps);
}

static bool follow_chain(TableSolver *solver, const TableModel *model, TableIndexes watched,
                         size_t horizon, SurvivalCurve *survival) {
    Arena arena = {0};
    Visits *visits = visits_start(solver, &arena, model, watched);
    bool afforded = visits != NULL;
    for (double on = 1; afforded && extend(survival, on, horizon);) {
        afforded = afford_throw(solver, survival, visits_throw(visits));
        on = 0;
        for (size_t state = visits->playing.low; state <= visits->playing.high; state++) {
            on += visits->playing.chances.reals[state];
        }
    }
    if (afforded) {
        survival->relative = (visits->roundings + (double)visits->chain->state_count) * DBL_EPSILON;
        survival->absolute += 2 * (double)visits->drops * NEGLIGIBLE_CHANCE;
    }
    arena_free(&arena);
    return afforded;
}

// The chance that j of the throws so far were the second cluster's, for j from `low` to `high`.
typedef struct {
    double *chances;
    size_t capacity, low, high;
} BinomialRow;

static void advance_row(BinomialRow *row, double first, double second) {
    if (row->high + 2 > row->capacity) {
        row->capacity *= 2;
        row->chances = memory_resize(row->chances, row->capacity, sizeof(double));
    }
    double *chances = row->chances;
    chances[row->high + 1] = chances[row->high] * second;
    for (size_t j = row->high++; j > row->low; j--) {
        chances[j] = chances[j] * first + chances[j - 1] * second;
    }
    chances[row->low] *= first;
}

// Whether an end of the row can go: it is negligible, or both clusters are done there.
static bool can_trim(const BinomialRow *row, size_t j, const SurvivalCurve *a,
                     const SurvivalCurve *b, SurvivalCurve *both) {
    bool done = j >= b->count && both->count - j >= a->count;
    bool negligible = row->chances[j] < NEGLIGIBLE_CHANCE;
    both->absolute += negligible && !done ? 2 * NEGLIGIBLE_CHANCE : 0;
    return done || negligible;
}

// Each throw is one of `a`'s or one of `b`'s, and play is on until both are done.
static bool interleave(TableSolver *solver, const SurvivalCurve *a, double a_chance,
                       const SurvivalCurve *b, double b_chance, size_t horizon,
                       SurvivalCurve *both) {
    BinomialRow row = {memory_zeroed(2, sizeof(double)), 2, 0, 0};
    row.chances[0] = 1;
    both->absolute = a->absolute + b->absolute;
    bool afforded = true;
    while (afforded) {
        double on = 0;
        for (size_t j = row.low; j <= row.high; j++) {
            double b_on = survival_at(b, j);
            on += row.chances[j] * (b_on + (1 - b_on) * survival_at(a, both->count - j));
        }
        if (!extend(both, on, horizon)) {
            break;
        }
        advance_row(&row, a_chance, b_chance);
        while (row.low < row.high && can_trim(&row, row.high, a, b, both)) {
            row.high--;
        }
        while (row.low < row.high && can_trim(&row, row.low, a, b, both)) {
            row.low++;
        }
        afforded = afford_throw(solver, both, 10 + 1.5 * (double)(row.high - row.low));
    }
    both->relative = a->relative + b->relative + (3 * (double)both->count + 8) * DBL_EPSILON;
    free(row.chances);
    return afforded;
}

static size_t find_root(size_t *parents, size_t prize) {
    while (parents[prize] != prize) {
        prize = parents[prize] = parents[parents[prize]];
    }
    return prize;
}

// Links the awaited prizes that a throw earns, and returns one of them or else `prize_count`.
static size_t link_earnings(const TableModel *model, const ThrowKind *kind, size_t *parents) {
    size_t root = model->prize_count;
    for (size_t i = 0; i < kind->earning_count && !throw_halts(kind); i++) {
        size_t prize = kind->earnings[i].prize;
        if (model->awaited[prize]) {
            root = root == model->prize_count ? find_root(parents, prize) : root;
            parents[find_root(parents, prize)] = root;
        }
    }
    return root;
}

// The likeliest first: interleaving is cheap when its second cluster is rare.
static int compare_clusters(const void *left, const void *right) {
    const PrizeCluster *a = left;
    const PrizeCluster *b = right;
    int order = mpz_cmp(b->weight, a->weight);
    return order != 0 || a->prizes.count == 0 || b->prizes.count == 0
               ? order
               : (a->prizes.items[0] < b->prizes.items[0] ? -1 : 1);
}

// One for each prize, many of them empty, and then one for the plain throws that earn none.
static PrizeCluster *find_clusters(Arena *arena, const TableModel *model) {
    size_t count = model->prize_count + 1;
    size_t *parents = ARENA_ARRAY(arena, size_t, count);
    PrizeCluster *clusters = ARENA_ARRAY(arena, PrizeCluster, count);
    for (size_t i = 0; i < count; i++) {
        parents[i] = i;
        clusters[i].weight = arena_integer(arena);
    }
    for (size_t i = 0; i < model->kinds.count; i++) {
        link_earnings(model, &model->kinds.items[i], parents);
    }
    for (size_t i = 0; i < model->read.count; i++) {
        size_t prize = model->read.items[i];
        ARRAY_PUSH(arena, &clusters[find_root(parents, prize)].prizes, prize);
    }
    for (size_t i = 0; i < model->kinds.count; i++) {
        const ThrowKind *kind = &model->kinds.items[i];
        if (!throw_halts(kind)) {
            PrizeCluster *cluster = &clusters[link_earnings(model, kind, parents)];
            ARRAY_PUSH(arena, &cluster->kinds, *kind);
            mpz_add(cluster->weight, cluster->weight, kind->weight);
        }
    }
    qsort(clusters, model->prize_count, sizeof *clusters, compare_clusters);
    return clusters;
}

static bool follow_cluster(TableSolver *solver, Arena *arena, const TableModel *model,
                           PrizeCluster *cluster, size_t horizon, SurvivalCurve *survival) {
    const GoneCondition *stop = gone_all_of(arena, cluster->prizes.items, cluster->prizes.count);
    for (size_t i = 0; i < cluster->kinds.count; i++) {
        cluster->kinds.items[i].stop = stop;
    }
    TableModel own = table_model_with(arena, model, cluster->kinds);
    return follow_chain(solver, &own, cluster->prizes, horizon, survival);
}

// Counts only the plain throws.
static bool interleave_clusters(TableSolver *solver, Arena *arena, const TableModel *model,
                                size_t horizon, SurvivalCurve *survival) {
    PrizeCluster *clusters = find_clusters(arena, model);
    mpz_ptr so_far = clusters[model->prize_count].weight;
    mpz_ptr together = arena_integer(arena);
    bool afforded = true;
    for (size_t i = 0; afforded && i < model->prize_count && clusters[i].kinds.count > 0; i++) {
        SurvivalCurve own = {0};
        SurvivalCurve both = {0};
        mpz_add(together, so_far, clusters[i].weight);
        afforded =
            follow_cluster(solver, arena, model, &clusters[i], horizon, &own) &&
            interleave(solver, survival, ratio_to_double((Ratio){so_far, together}), &own,
                       ratio_to_double((Ratio){clusters[i].weight, together}), horizon, &both);
        mpz_set(so_far, together);
        free(own.beyond);
        free(survival->beyond);
        *survival = both;
    }
    return afforded;
}

// The curve leaves out some throws that end play, so it holds only while none of them has come.
static void allow_for_ending(Arena *arena, SurvivalCurve *survival, mpz_srcptr total,
                             mpz_srcptr left_out) {
    mpz_ptr rest = arena_integer(arena);
    mpz_sub(rest, total, left_out);
    double chance = ratio_to_double((Ratio){rest, total});
    double none = 1;
    for (size_t t = 0; t < survival->count && mpz_sgn(left_out) > 0; t++) {
        survival->beyond[t] *= none;
        none = none < NEGLIGIBLE_CHANCE ? 0 : none * chance;
    }
    survival->relative += 2 * (double)survival->count * DBL_EPSILON;
    survival->absolute += 2 * NEGLIGIBLE_CHANCE;
}

// The chance that `stop` has not held, where no throw sweeps.
static bool until_stop(TableSolver *solver, Arena *arena, const TableModel *model, size_t horizon,
                       SurvivalCurve *survival) {
    ThrowKinds kinds = {0};
    for (size_t i = 0; i < model->kinds.count; i++) {
        if (!model->kinds.items[i].sweeps) {
            ARRAY_PUSH(arena, &kinds, model->kinds.items[i]);
        }
    }
    TableModel unswept = table_model_with(arena, model, kinds);
    if (kinds.count == 0) {
        extend(survival, 1, horizon);
        return true;
    }
    if (!model->waits_for_all) {
        return follow_chain(solver, &unswept, model->read, horizon, survival);
    }
    if (!interleave_clusters(solver, arena, model, horizon, survival)) {
        return false;
    }
    mpz_ptr halting = arena_integer(arena);
    mpz_sub(halting, model->halting, model->sweeping);
    allow_for_ending(arena, survival, unswept.total, halting);
    return true;
}

// A table is on during a lap if `stop` had not held when the lap `overtime` before it began.
static bool add_overtime(TableSolver *solver, const TableModel *model, size_t horizon,
                         SurvivalCurve *survival) {
    SurvivalCurve longer = {.relative = survival->relative, .absolute = survival->absolute};
    size_t lap = model->overtime_in_throws ? 1 : (size_t)model->players;
    size_t extra = (size_t)model->overtime;
    bool afforded = true;
    for (double on = 1; afforded && extend(&longer, on, horizon);) {
        size_t laps = longer.count / lap;
        on = laps <= extra ? 1 : survival_at(survival, (laps - extra) * lap);
        afforded = afford_throw(solver, &longer, 10);
    }
    free(survival->beyond);
    *survival = longer;
    return afforded;
}

bool table_survival(TableSolver *solver, const TableModel *model, size_t horizon,
                    SurvivalCurve *survival) {
    Arena arena = {0};
    bool afforded = until_stop(solver, &arena, model, horizon, survival) &&
                    (model->overtime < 0 || add_overtime(solver, model, horizon, survival));
    if (afforded) {
        allow_for_ending(&arena, survival, model->total, model->sweeping);
    }
    arena_free(&arena);
    return afforded;
}
