// Suggested stocks are in proportion to how often each prize is earned, so they have one measure,
// their *pace*. A budget caps that; a deadline is met by seeking the longest target that meets it.
#include "analysis/prizes/solve/plan.h"

#include "analysis/prizes/solve/room.h"
#include "analysis/prizes/solve/solve.h"

enum { ROUGH_STEPS = 30000000, PACE_BISECTIONS = 80, MOST_FULL_TRIES = 3 };

typedef struct {
    Run *run;
    Arena *arena;
    const TableModel *model;
    PlanRequest request;
    double most_pace;
    int full_tries; // that are left: simulations in full, of what a rough one leaves in doubt
} Planner;

static mpq_srcptr cost_of(Arena *arena, const TableModel *model, int64_t tables) {
    mpq_ptr cost = arena_rational(arena);
    mpq_ptr term = arena_rational(arena);
    for (size_t i = 0; i < model->prize_count; i++) {
        if (model->prizes[i].worth != NULL) {
            mpq_set_si(term, model->prizes[i].stock, 1);
            mpq_mul(term, term, model->prizes[i].worth);
            mpq_add(cost, cost, term);
        }
    }
    mpq_set_si(term, tables, 1);
    mpq_mul(cost, cost, term);
    return cost;
}

static bool is_affordable(const Planner *planner, Arena *arena, const TableModel *model) {
    return planner->request.budget == NULL ||
           mpq_cmp(cost_of(arena, model, planner->request.tables), planner->request.budget) <= 0;
}

// False if even the smallest stocks are past the budget.
static bool cap_pace(Planner *planner) {
    double low = 0;
    double high = (double)LIMIT_TABLE_THROWS;
    bool fits = true;
    for (int i = 0; planner->request.budget != NULL && fits && i < PACE_BISECTIONS; i++) {
        Arena scratch = {0};
        double pace = i == 0 ? 0 : (low + high) / 2;
        bool is_within =
            is_affordable(planner, &scratch, table_stocked_for(&scratch, planner->model, pace));
        *(is_within ? &low : &high) = pace;
        fits = is_within || i > 0;
        arena_free(&scratch);
    }
    planner->most_pace = planner->request.budget == NULL || !fits ? INFINITY : low;
    return fits;
}

// Beyond doubt, so that the report's own figure will not fall short.
static bool is_sure_enough(Figure within) {
    return within.value - within.error >= SURE_ENOUGH_PERCENT / 100.0;
}

static bool falls_short(Figure within) {
    return within.value + within.error < SURE_ENOUGH_PERCENT / 100.0;
}

static Figure chance_after(const Planner *planner, const TableModel *model, double steps) {
    Arena scratch = {0};
    LengthLaw law = model == NULL
                        ? (LengthLaw){0}
                        : table_length_law(planner->run, &scratch, model,
                                           (TableSampling){planner->request.seed, 0, steps}, NULL);
    Figure within = law.count == 0 ? NO_FIGURE
                                   : room_ends_within(planner->arena, &law, planner->request.tables,
                                                      planner->request.deadline);
    arena_free(&scratch);
    return within;
}

static Figure chance_in_time(Planner *planner, const TableModel *model) {
    Figure within = chance_after(planner, model, ROUGH_STEPS);
    if (planner->full_tries == 0 || within.method != FIGURE_SIMULATED || !figure_is_known(within) ||
        is_sure_enough(within) || falls_short(within)) {
        return within;
    }
    planner->full_tries--;
    return chance_after(planner, model, LIMIT_NUMERIC_STEPS);
}

static bool meets_deadline(Planner *planner, const TableModel *model) {
    return is_sure_enough(chance_in_time(planner, model));
}

static const TableModel *stocks_for(const Planner *planner, double target) {
    return table_suggest_stocks(planner->run, planner->arena, planner->model, target,
                                planner->most_pace, planner->request.seed);
}

// Whether the stocks of the shortest target meet the deadline.
static bool try_fewest(Planner *planner, TablePlan *plan) {
    const TableModel *model = stocks_for(planner, 1);
    Figure within = chance_in_time(planner, model);
    // If a rough simulation could tell, it will find other stocks too.
    planner->full_tries = planner->full_tries == MOST_FULL_TRIES ? 0 : planner->full_tries;
    bool is_fewest =
        model != NULL && table_same_stocks(model, table_stocked_for(planner->arena, model, 0));
    plan->fewest_within = is_fewest ? within : NO_FIGURE;
    // Under any other rules, more of a prize may end play sooner.
    plan->is_impossible = is_fewest && model->waits_for_all && !model->follows_gone &&
                          within.method != FIGURE_SIMULATED && falls_short(within);
    return is_sure_enough(within);
}

// The longest target up to `longest` that meets the deadline, which a target of 1 does.
static double longest_target(Planner *planner, double longest) {
    bool needs_full = planner->full_tries > 0;
    if (meets_deadline(planner, stocks_for(planner, longest))) {
        return longest;
    }
    double low = 1;
    for (double high = ceil(longest); high - low > fmax(1, low / 1000) &&
                                      (!needs_full || planner->full_tries > 0) &&
                                      planner->run->error_count == 0;) {
        double middle = floor((low + high) / 2);
        *(meets_deadline(planner, stocks_for(planner, middle)) ? &low : &high) = middle;
    }
    return low;
}

// Gives the law of its length, if the request needs one.
static LengthLaw describe(const Planner *planner, const TableSolution *solution, bool needs_law,
                          Stocking *stocking) {
    Arena *arena = planner->arena;
    PlanRequest request = planner->request;
    *stocking =
        (Stocking){solution, ratio_of(cost_of(arena, solution->model, 1)),
                   ratio_of(cost_of(arena, solution->model, request.tables)), .within = NO_FIGURE};
    LengthLaw law =
        !needs_law
            ? (LengthLaw){0}
            : table_length_law(planner->run, arena, solution->model,
                               (TableSampling){request.seed, request.games, LIMIT_NUMERIC_STEPS},
                               &solution->simulated_law);
    int64_t last = solution->model->most_throws;
    for (size_t i = 0; law.count > 0 && i < QUANTILE_COUNT; i++) {
        stocking->slowest[i] =
            request.tables == 1 ? solution->quantiles[i]
                                : room_quantile(arena, &law, request.tables, quantile_percent(i));
    }
    if (law.count > 0 && request.deadline >= 0) {
        stocking->within = last > 0 && last <= request.deadline
                               ? figure_of_whole(arena, 1)
                               : room_ends_within(arena, &law, request.tables, request.deadline);
    }
    return law;
}

// With the smallest stocks, the prize that play waits for longest.
static size_t find_slowest_prize(const Planner *planner) {
    const TableModel *model = planner->model;
    size_t slowest = NOT_FOUND;
    double least_rate = INFINITY;
    for (size_t i = 0; i < model->read.count; i++) {
        double rate =
            ratio_to_double(table_earning_rate(planner->arena, model, model->read.items[i]));
        slowest = rate < least_rate ? model->read.items[i] : slowest;
        least_rate = fmin(rate, least_rate);
    }
    return slowest;
}

static void offer_laps(const Planner *planner, TablePlan *plan) {
    const TableSolution *stocked =
        plan->suggested.solution != NULL ? plan->suggested.solution : plan->present.solution;
    TableModel *model = arena_copy(planner->arena, stocked->model, sizeof *model);
    plan->slowest_prize = find_slowest_prize(planner);
    plan->laps = planner->request.deadline / model->players;
    model->most_throws = plan->laps * model->players;
    if (plan->laps > 0) {
        plan->cut_off = table_solve(planner->run, planner->arena, model, planner->request.seed,
                                    planner->request.games);
    }
}

static void suggest_for(const Planner *planner, TablePlan *plan) {
    PlanRequest request = planner->request;
    const TableModel *model = stocks_for(planner, plan->target);
    const TableSolution *solution = model == NULL ? NULL
                                                  : table_solve(planner->run, planner->arena, model,
                                                                request.seed, request.games);
    LengthLaw law = solution == NULL
                        ? (LengthLaw){0}
                        : describe(planner, solution, request.target > 0 || request.deadline >= 0,
                                   &plan->suggested);
    plan->is_capped = model != NULL && isfinite(planner->most_pace) &&
                      table_same_stocks(model, table_stocked_for(planner->arena, planner->model,
                                                                 planner->most_pace));
    if (law.count > 0 && request.target > 0) {
        Figure ends = room_ends_within(planner->arena, &law, 1, (int64_t)request.target);
        plan->runs_over = figure_within(
            figure_minus(planner->arena, figure_of_whole(planner->arena, 1), ends), 1);
    }
}

bool table_plan(Run *run, Arena *arena, const TableSolution *solution, PlanRequest request,
                TablePlan *plan) {
    Planner planner = {run, arena, solution->model, request, INFINITY, MOST_FULL_TRIES};
    *plan = (TablePlan){request, .target = request.target, .runs_over = NO_FIGURE};
    describe(&planner, solution, request.has_room, &plan->present);
    if (!cap_pace(&planner)) {
        plan->least_cost =
            ratio_of(cost_of(arena, table_stocked_for(arena, solution->model, 0), request.tables));
    } else if (plan->target == 0 && !is_affordable(&planner, arena, solution->model)) {
        plan->target = fmax(round(solution->mean.value), 1);
    }
    bool is_late = plan->present.within.value < SURE_ENOUGH_PERCENT / 100.0;
    if (request.deadline >= 0 && (is_late || plan->target > 0) && run->error_count == 0) {
        double longest = plan->target > 0 ? plan->target : fmax((double)request.deadline, 1);
        double target = try_fewest(&planner, plan) ? longest_target(&planner, longest) : 0;
        plan->is_out_of_reach = target == 0 && is_late;
        plan->target = target > 0 ? target : plan->target;
    }
    // Stocks that are past the budget are no answer to it.
    if (plan->target > 0 && plan->least_cost.top == NULL && run->error_count == 0) {
        suggest_for(&planner, plan);
    }
    if (plan->is_out_of_reach && run->error_count == 0) {
        offer_laps(&planner, plan);
    }
    return run->error_count == 0 && !run->stopped;
}
