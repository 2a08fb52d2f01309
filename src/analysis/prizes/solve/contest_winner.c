// Who wins a `contested best` prize. A throw that earns it is an *entry*. If entries have no other
// part in ending play, the other throws set the length, and the winner is an entry with only lower
// ones before it and no higher one after it. docs/table-methods.md has the sums.
#include "analysis/prizes/solve/survival.h"
#include "analysis/prizes/solve/visits.h"

#include <float.h>
#include <stdlib.h>

enum { STEPS_PER_KIND = 200, STEPS_PER_SEAT = 6 };

typedef struct {
    const TableModel *model;
    Arena *arena;
    size_t seats;
    ThrowKinds entries; // the throws that earn the prize, from the lowest rank
    TableModel others;  // the table of all the other throws
    SurvivalCurve rest; // its length
    double miss;        // the chance that a throw is one of those

    double *turns; // by seat, the mean number of its throws that could be the winning entry
    // By the number of other throws so far, the chance that play is on and no higher entry follows.
    double *survives;
    double *shares, *won_by;
} PrizeContest;

static int compare_ranks(const void *left, const void *right) {
    size_t a = ((const ThrowKind *)left)->rank;
    size_t b = ((const ThrowKind *)right)->rank;
    return (a > b) - (a < b);
}

// False if an entry also earns another prize that play waits for, or if it waits for no other.
static bool split_throws(PrizeContest *contest, size_t prize) {
    const TableModel *model = contest->model;
    TableIndexes awaited = {0};
    for (size_t i = 0; i < model->read.count; i++) {
        if (model->read.items[i] != prize) {
            ARRAY_PUSH(contest->arena, &awaited, model->read.items[i]);
        }
    }
    const GoneCondition *stop = gone_all_of(contest->arena, awaited.items, awaited.count);
    ThrowKinds others = {0};
    for (size_t i = 0; i < model->kinds.count; i++) {
        ThrowKind kind = model->kinds.items[i];
        bool enters = throw_earns(&kind, prize) > 0;
        if (enters && table_awaited_earnings(model, &kind) > model->awaited[prize]) {
            return false;
        }
        kind.stop = stop;
        ARRAY_PUSH(contest->arena, enters ? &contest->entries : &others, kind);
    }
    contest->others = table_model_with(contest->arena, model, others);
    table_model_describe(contest->arena, &contest->others);
    return awaited.count > 0 && contest->entries.count > 0;
}

static void win(const PrizeContest *contest, size_t category, double chance) {
    double all = 0;
    for (size_t seat = 0; seat < contest->seats; seat++) {
        contest->shares[seat] += contest->turns[seat] * chance;
        all += contest->turns[seat];
    }
    contest->won_by[category] += all * chance;
}

static double ends_at(const PrizeContest *contest, size_t throws) {
    return survival_at(&contest->rest, throws - 1) - survival_at(&contest->rest, throws);
}

// The wins of one rank while the other prizes last. `not_lower` and `unbeaten` are the weights of
// the throws that are not entries below it, and that are not entries below or level with it.
static void win_early(const PrizeContest *contest, size_t category, mpz_srcptr weight,
                      mpz_srcptr not_lower, mpz_srcptr unbeaten) {
    size_t count = contest->rest.count;
    double next_survived = ratio_to_double((Ratio){contest->others.total, unbeaten});
    contest->survives[count] = 0;
    for (size_t i = count; i-- > 0;) {
        contest->survives[i] = next_survived * (ends_at(contest, i + 1) + contest->survives[i + 1]);
    }
    mpz_ptr lower = arena_integer(contest->arena);
    mpz_sub(lower, contest->model->total, not_lower);
    double stay = table_chance(contest->model, lower);
    double leave = table_chance(contest->model, not_lower);
    double chance = table_chance(contest->model, weight);
    double *turns = contest->turns;
    for (size_t seat = 0; seat < contest->seats; seat++) {
        turns[seat] = seat == 0;
    }
    for (size_t i = 0; i < count; i++) {
        visits_of_state(contest->turns, contest->seats, stay, leave);
        win(contest, category, chance * contest->survives[i]);
        double last = turns[contest->seats - 1];
        for (size_t seat = contest->seats - 1; seat > 0; seat--) {
            turns[seat] = turns[seat - 1] * contest->miss;
        }
        turns[0] = last * contest->miss;
    }
}

// If there has been no entry when the others are gone, play goes on to the first.
static void win_late(const PrizeContest *contest, double entering) {
    for (size_t seat = 0; seat < contest->seats; seat++) {
        contest->turns[seat] = 0;
    }
    double no_entry = 1;
    for (size_t throws = 1, next = 0; throws <= contest->rest.count; throws++) {
        next = next + 1 < contest->seats ? next + 1 : 0;
        no_entry *= contest->miss;
        contest->turns[next] += no_entry * ends_at(contest, throws);
    }
    visits_of_state(contest->turns, contest->seats, contest->miss, entering);
    for (size_t i = 0; i < contest->entries.count; i++) {
        const ThrowKind *entry = &contest->entries.items[i];
        win(contest, entry->category, table_chance(contest->model, entry->weight));
    }
}

// Returns a bound on the error of each chance.
static double find_winners(const PrizeContest *contest, bool is_awaited) {
    const ThrowKinds *entries = &contest->entries;
    mpz_ptr not_lower = arena_integer(contest->arena);
    mpz_ptr unbeaten = arena_integer(contest->arena);
    mpz_ptr weight = arena_integer(contest->arena);
    mpz_set(not_lower, contest->model->total);
    for (size_t i = 0; i < entries->count; i++) {
        mpz_add(weight, weight, entries->items[i].weight);
        if (i + 1 == entries->count || entries->items[i + 1].rank != entries->items[i].rank) {
            mpz_sub(unbeaten, not_lower, weight);
            win_early(contest, entries->items[i].category, weight, not_lower, unbeaten);
            mpz_set(not_lower, unbeaten);
            mpz_set_ui(weight, 0);
        }
    }
    mpz_sub(weight, contest->model->total, contest->others.total);
    double entering = table_chance(contest->model, weight);
    if (is_awaited) {
        win_late(contest, entering);
    }
    // Each rank's sum, and each term of the late one, has weights that add up to at most 1.
    double throws = (double)contest->rest.count + 1;
    double curve = 3 * (contest->rest.relative + contest->rest.absolute);
    double roundings = throws * (8 * (double)contest->seats + 16 + (double)entries->count);
    return (curve + roundings * DBL_EPSILON) *
           ((double)entries->count + 1 + fmin(throws, 1 / entering));
}

static bool solve_contest(TableSolver *solver, PrizeContest *contest, size_t prize, double *error) {
    const TableModel *model = contest->model;
    double size = (double)(model->kinds.count + model->prize_count);
    if (!solver_afford(solver, FIGURE_NUMERIC, STEPS_PER_KIND * size) ||
        !split_throws(contest, prize) ||
        !table_survival(solver, &contest->others, LIMIT_CHAIN_THROWS, &contest->rest) ||
        !solver_afford(solver, FIGURE_NUMERIC,
                       STEPS_PER_SEAT * (double)(contest->seats + 2) * (double)contest->rest.count *
                           (double)contest->entries.count)) {
        return false;
    }
    qsort(contest->entries.items, contest->entries.count, sizeof(ThrowKind), compare_ranks);
    contest->miss = table_chance(contest->model, contest->others.total);
    contest->turns = ARENA_ARRAY(contest->arena, double, contest->seats);
    contest->survives = ARENA_ARRAY(contest->arena, double, contest->rest.count + 1);
    contest->shares = ARENA_ARRAY(contest->arena, double, contest->seats);
    contest->won_by = ARENA_ARRAY(contest->arena, double, model->category_count + 1);
    if (contest->miss < DBL_EPSILON || contest->miss > 1 - DBL_EPSILON) {
        return false;
    }
    *error = find_winners(contest, model->awaited[prize]);
    return *error < LIMIT_CONTEST_ERROR;
}

void table_contest_winner(TableSolver *solver, TableSolution *solution, size_t prize) {
    const TableModel *model = solution->model;
    if (model->prizes[prize].contest != CONTEST_BEST || model->changes_hands[prize] ||
        !model->waits_for_all || mpz_sgn(model->halting) > 0 || model->overtime >= 0 ||
        model->most_throws > 0) {
        return;
    }
    Arena arena = {0};
    PrizeContest contest = {.model = model, .arena = &arena, .seats = (size_t)model->players};
    PrizeFigures *figures = &solution->prizes[prize];
    double error = 0;
    if (solve_contest(solver, &contest, prize, &error)) {
        for (size_t seat = 0; seat < contest.seats; seat++) {
            figure_improve(&figures->shares[seat],
                           figure_within(figure_numeric(contest.shares[seat], error), 1));
        }
        for (size_t i = 0; i < contest.entries.count && model->category_count > 0; i++) {
            size_t category = contest.entries.items[i].category;
            figures->won_by[category] =
                figure_within(figure_numeric(contest.won_by[category], error), 1);
        }
    }
    free(contest.rest.beyond);
    arena_free(&arena);
}
