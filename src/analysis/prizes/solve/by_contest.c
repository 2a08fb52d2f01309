// Who wins a `contested best` prize, where the throws that earn it have no other part in ending
// play. The other throws then set the length, and the winner is a throw with only lower ones before
// it and no higher one after it. docs/table-methods.md has the sums.
#include "analysis/prizes/solve/survival.h"

#include <float.h>
#include <stdlib.h>

enum { STEPS_PER_KIND = 200, STEPS_PER_SEAT = 6 };

// Past it, the figures are left to simulation.
static const double USEFUL_ERROR = 1e-5;

typedef struct {
    const TableModel *model;
    Arena *arena;
    size_t seats;
    ThrowKinds entries; // the throws that earn the prize, from the lowest rank
    TableModel others;  // the table of all the other throws
    Survival rest;      // its length
    double miss;        // the chance that a throw is one of those

    double *turns;    // by seat
    double *survives; // the chance that play is on and no higher entry follows, by the other throws
                      // so far
    double *shares, *holders;
} Title;

static int compare_ranks(const void *left, const void *right) {
    size_t a = ((const ThrowKind *)left)->rank;
    size_t b = ((const ThrowKind *)right)->rank;
    return (a > b) - (a < b);
}

// False if an entry also earns another prize that play waits for, or if it waits for no other.
static bool split_throws(Title *title, size_t prize) {
    const TableModel *model = title->model;
    Positions awaited = {0};
    for (size_t i = 0; i < model->read.count; i++) {
        if (model->read.items[i] != prize) {
            ARRAY_PUSH(title->arena, &awaited, model->read.items[i]);
        }
    }
    const Stop *stop = stop_when_gone(title->arena, awaited.items, awaited.count);
    ThrowKinds others = {0};
    for (size_t i = 0; i < model->kinds.count; i++) {
        ThrowKind kind = model->kinds.items[i];
        bool enters = throw_earns(&kind, prize) > 0;
        if (enters && table_awaited_earnings(model, &kind) > model->awaited[prize]) {
            return false;
        }
        kind.stop = stop;
        ARRAY_PUSH(title->arena, enters ? &title->entries : &others, kind);
    }
    title->others = table_model_with(title->arena, model, others);
    table_model_describe(title->arena, &title->others);
    return awaited.count > 0 && title->entries.count > 0;
}

static double chance_of(const Title *title, mpz_srcptr weight) {
    return ratio_to_double((Ratio){weight, title->model->total});
}

// Turns the chance that a seat is next into its mean number of throws, while throws of the chance
// `stay` go by. `leave` is 1 - stay.
static void linger(const Title *title, double stay, double leave) {
    double *turns = title->turns;
    double carried = 0;
    double series = 0;
    for (size_t seat = 1; seat <= title->seats; seat++) {
        carried = turns[seat < title->seats ? seat : 0] + carried * stay;
        series = 1 + series * stay;
    }
    turns[0] = carried / (series * leave);
    for (size_t seat = 1; seat < title->seats; seat++) {
        turns[seat] += turns[seat - 1] * stay;
    }
}

static void win(const Title *title, size_t category, double chance) {
    double all = 0;
    for (size_t seat = 0; seat < title->seats; seat++) {
        title->shares[seat] += title->turns[seat] * chance;
        all += title->turns[seat];
    }
    title->holders[category] += all * chance;
}

static double ends_at(const Title *title, size_t throws) {
    return survival_at(&title->rest, throws - 1) - survival_at(&title->rest, throws);
}

// The wins of one rank while the other prizes last. `not_lower` and `unbeaten` are the weights of
// the throws that are not entries below it, and that are not entries below or level with it.
static void win_early(const Title *title, size_t category, mpz_srcptr weight, mpz_srcptr not_lower,
                      mpz_srcptr unbeaten) {
    size_t count = title->rest.count;
    double next_survived = ratio_to_double((Ratio){title->others.total, unbeaten});
    title->survives[count] = 0;
    for (size_t i = count; i-- > 0;) {
        title->survives[i] = next_survived * (ends_at(title, i + 1) + title->survives[i + 1]);
    }
    mpz_ptr lower = arena_integer(title->arena);
    mpz_sub(lower, title->model->total, not_lower);
    double stay = chance_of(title, lower);
    double leave = chance_of(title, not_lower);
    double chance = chance_of(title, weight);
    double *turns = title->turns;
    for (size_t seat = 0; seat < title->seats; seat++) {
        turns[seat] = seat == 0;
    }
    for (size_t i = 0; i < count; i++) {
        linger(title, stay, leave);
        win(title, category, chance * title->survives[i]);
        double last = turns[title->seats - 1];
        for (size_t seat = title->seats - 1; seat > 0; seat--) {
            turns[seat] = turns[seat - 1] * title->miss;
        }
        turns[0] = last * title->miss;
    }
}

// If there has been no entry when the others are gone, play goes on to the first.
static void win_late(const Title *title, double entering) {
    for (size_t seat = 0; seat < title->seats; seat++) {
        title->turns[seat] = 0;
    }
    double no_entry = 1;
    for (size_t throws = 1, next = 0; throws <= title->rest.count; throws++) {
        next = next + 1 < title->seats ? next + 1 : 0;
        no_entry *= title->miss;
        title->turns[next] += no_entry * ends_at(title, throws);
    }
    linger(title, title->miss, entering);
    for (size_t i = 0; i < title->entries.count; i++) {
        const ThrowKind *entry = &title->entries.items[i];
        win(title, entry->category, chance_of(title, entry->weight));
    }
}

// Returns a bound on the error of each share and holder.
static double find_winners(const Title *title, bool is_awaited) {
    const ThrowKinds *entries = &title->entries;
    mpz_ptr not_lower = arena_integer(title->arena);
    mpz_ptr unbeaten = arena_integer(title->arena);
    mpz_ptr weight = arena_integer(title->arena);
    mpz_set(not_lower, title->model->total);
    for (size_t i = 0; i < entries->count; i++) {
        mpz_add(weight, weight, entries->items[i].weight);
        if (i + 1 == entries->count || entries->items[i + 1].rank != entries->items[i].rank) {
            mpz_sub(unbeaten, not_lower, weight);
            win_early(title, entries->items[i].category, weight, not_lower, unbeaten);
            mpz_set(not_lower, unbeaten);
            mpz_set_ui(weight, 0);
        }
    }
    mpz_sub(weight, title->model->total, title->others.total);
    double entering = chance_of(title, weight);
    if (is_awaited) {
        win_late(title, entering);
    }
    // Each rank's sum, and each term of the late one, has weights that add up to at most 1.
    double throws = (double)title->rest.count + 1;
    double curve = 3 * (title->rest.relative + title->rest.absolute);
    double roundings = throws * (8 * (double)title->seats + 16 + (double)entries->count);
    return (curve + roundings * DBL_EPSILON) *
           ((double)entries->count + 1 + fmin(throws, 1 / entering));
}

static bool solve_contest(Solver *solver, Title *title, size_t prize, double *error) {
    const TableModel *model = title->model;
    double size = (double)(model->kinds.count + model->prize_count);
    if (!solver_afford(solver, &solver->numeric_budget, STEPS_PER_KIND * size) ||
        !split_throws(title, prize) ||
        !table_survival(solver, &title->others, LIMIT_CHAIN_THROWS, &title->rest) ||
        !solver_afford(solver, &solver->numeric_budget,
                       STEPS_PER_SEAT * (double)(title->seats + 2) * (double)title->rest.count *
                           (double)title->entries.count)) {
        return false;
    }
    qsort(title->entries.items, title->entries.count, sizeof(ThrowKind), compare_ranks);
    title->miss = chance_of(title, title->others.total);
    title->turns = ARENA_ARRAY(title->arena, double, title->seats);
    title->survives = ARENA_ARRAY(title->arena, double, title->rest.count + 1);
    title->shares = ARENA_ARRAY(title->arena, double, title->seats);
    title->holders = ARENA_ARRAY(title->arena, double, model->category_count + 1);
    if (title->miss < DBL_EPSILON || title->miss > 1 - DBL_EPSILON) {
        return false;
    }
    *error = find_winners(title, model->awaited[prize]);
    return *error < USEFUL_ERROR;
}

void table_contest_by_distribution(Solver *solver, TableSolution *solution, size_t prize) {
    const TableModel *model = solution->model;
    if (model->prizes[prize].contest != CONTEST_BEST || !model->waits_for_all ||
        mpz_sgn(model->halting) > 0 || model->overtime >= 0 || model->most_throws > 0) {
        return;
    }
    Arena arena = {0};
    Title title = {.model = model, .arena = &arena, .seats = (size_t)model->players};
    PrizeFigures *figures = &solution->prizes[prize];
    double error = 0;
    if (solve_contest(solver, &title, prize, &error)) {
        for (size_t seat = 0; seat < title.seats; seat++) {
            figure_improve(&figures->shares[seat],
                           figure_within(figure_numeric(title.shares[seat], error), 1));
        }
        for (size_t i = 0; i < title.entries.count && model->category_count > 0; i++) {
            size_t category = title.entries.items[i].category;
            figures->holders[category] =
                figure_within(figure_numeric(title.holders[category], error), 1);
        }
    }
    free(title.rest.beyond);
    arena_free(&arena);
}
