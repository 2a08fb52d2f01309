// Throws the dice, counts what can be counted in a moment, and sets the two side by side.
#include "base/messages/simulate.def"
#include "analysis/lint/warnings.h"
#include "analysis/money/money.h"
#include "analysis/simulate/simulation.h"
#include "base/messages/money.def"
#include "math/random.h"

#include <math.h>

enum { DEFAULT_THROWS = 1000000 };

typedef struct {
    Run *run;
    Report *report;
    double steps_left;
    bool uncounted;
} Counter;

static void release_arena(void *arena) {
    arena_free(arena);
}

// NULL where a part is out of reach, and if the rules fail, which is then reported. Each part may
// take half the work that is left, so that a hopeless one does not starve the next.
static const Odds *count_part(Counter *counter, const Game *game, OddsParts part) {
    Run *run = counter->run;
    if (run->error_count > 0) {
        return NULL;
    }
    Run inner;
    run_begin_side(&inner, run, counter->steps_left / 2);
    Arena *arena = ARENA_NEW(&counter->report->arena, Arena);
    arena_defer(&counter->report->arena, release_arena, arena);
    const Odds *odds = odds_count(&inner, arena, game, part);
    if (odds == NULL) {
        counter->uncounted = true;
        arena_free(arena);
    }
    if (inner.status == SEVERITY_FAULT) {
        run_adopt(run, &inner);
    }
    counter->steps_left -= fmin((double)inner.steps, inner.max_steps);
    run_end_side(&inner);
    return odds;
}

typedef struct {
    const Odds *categories, *events;
    const Spread *net, **shows;
} Exact;

static void count_exact(Counter *counter, const Game *game, Exact *exact) {
    exact->categories = game->category == NULL ? NULL : count_part(counter, game, ODDS_CATEGORIES);
    exact->events = game->events.count == 0 ? NULL : count_part(counter, game, ODDS_EVENTS);
    const Odds *money = game->net == NULL ? NULL : count_part(counter, game, ODDS_NET);
    exact->net = money == NULL ? NULL : money->net;
    Game one_show = *game;
    one_show.shows.count = 1;
    for (size_t i = 0; i < game->shows.count; i++) {
        one_show.shows.items = &game->shows.items[i];
        const Odds *odds = count_part(counter, &one_show, ODDS_SHOWS);
        exact->shows[i] = odds == NULL ? NULL : odds->shows;
    }
}

// The order in which the functions below read them.
static Nodes nodes_to_watch(Arena *arena, const Game *game) {
    Nodes nodes = {0};
    for (size_t i = 0; i < game->events.count; i++) {
        ARRAY_PUSH(arena, &nodes, game->events.items[i].node);
    }
    for (size_t i = 0; i < game->shows.count; i++) {
        ARRAY_PUSH(arena, &nodes, game->shows.items[i].node);
    }
    if (game->net != NULL) {
        ARRAY_PUSH(arena, &nodes, game->net);
    }
    if (game->category != NULL) {
        ARRAY_PUSH(arena, &nodes, game->category);
    }
    return nodes;
}

static void add_categories(Arena *arena, Simulation *simulation, const Observed *observed,
                           const Odds *odds) {
    const Game *game = simulation->game;
    int64_t *counts = ARENA_ARRAY(arena, int64_t, game->categories.count);
    for (size_t i = 0; i < observed->count; i++) {
        counts[observed->values[i].value.integer] = observed->values[i].count;
    }
    for (size_t i = 0; i < game->categories.count; i++) {
        const Category *category = &game->categories.items[i];
        if (counts[i] > 0 || (odds == NULL ? !category->unnamed : odds_lists_category(odds, i))) {
            ARRAY_PUSH(arena, &simulation->categories,
                       (Frequency){category->name, category->gloss, counts[i],
                                   odds == NULL ? NO_RATIO : chance_ratio(odds->categories[i])});
        }
    }
    for (size_t i = 0; i < game->groups.count; i++) {
        const Group *group = &game->groups.items[i];
        Frequency frequency = {.name = group->name,
                               .exact = odds == NULL ? NO_RATIO : chance_ratio(odds->groups[i])};
        for (size_t j = 0; j < group->members.count; j++) {
            frequency.count += counts[group->members.items[j]];
        }
        ARRAY_PUSH(arena, &simulation->groups, frequency);
    }
}

static Frequency event_frequency(const Item *event, const Observed *observed, const Chance *exact) {
    ValueCount last = observed->values[observed->count - 1];
    return (Frequency){.name = event->name,
                       .count = value_is_true(last.value) ? last.count : 0,
                       .exact = exact == NULL ? NO_RATIO : chance_ratio(*exact)};
}

static Quantity show_quantity(Arena *arena, const char *name, const Observed *observed,
                              const Spread *exact) {
    Quantity show = {name, observed, exact, {0}};
    mpz_srcptr zero = arena_integer(arena);
    size_t outcome = 0;
    for (size_t i = 0; i < observed->count; i++) {
        ValueCount seen = observed->values[i];
        Frequency frequency = {.name = value_format(arena, seen.value), .count = seen.count};
        if (exact != NULL) {
            const Distribution *all = exact->distribution;
            while (outcome + 1 < all->count &&
                   value_compare(all->outcomes[outcome].values[0], seen.value) < 0) {
                outcome++;
            }
            bool possible = value_equal(all->outcomes[outcome].values[0], seen.value);
            frequency.exact = (Ratio){possible ? all->outcomes[outcome].weight : zero, all->total};
        }
        ARRAY_PUSH(arena, &show.values, frequency);
    }
    return show;
}

static Quantity net_quantity(Report *report, int64_t throws, const Observed *observed,
                             const Spread *exact) {
    Quantity net = {SAY(report, MSG_MONEY_NET), observed, exact, {0}};
    Winnings winnings = exact == NULL ? (Winnings){0} : round_winnings(&report->arena, exact);
    int64_t even = throws - observed->above_zero - observed->below_zero;
    const Frequency signs[] = {
        {SAY(report, MSG_MONEY_AHEAD), NULL, observed->above_zero, winnings.ahead.exact},
        {SAY(report, MSG_MONEY_EVEN), NULL, even, winnings.even.exact},
        {SAY(report, MSG_MONEY_BEHIND), NULL, observed->below_zero, winnings.behind.exact}};
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        ARRAY_PUSH(&report->arena, &net.values, signs[i]);
    }
    return net;
}

static void pair_up(Report *report, Simulation *simulation, Exact exact) {
    Arena *arena = &report->arena;
    const Game *game = simulation->game;
    const Observed *observed = simulation->sample->observed;
    for (size_t i = 0; i < game->events.count; i++) {
        ARRAY_PUSH(arena, &simulation->events,
                   event_frequency(&game->events.items[i], observed++,
                                   exact.events == NULL ? NULL : &exact.events->events[i]));
    }
    for (size_t i = 0; i < game->shows.count; i++) {
        ARRAY_PUSH(arena, &simulation->shows,
                   show_quantity(arena, game->shows.items[i].name, observed++, exact.shows[i]));
    }
    if (game->net != NULL) {
        simulation->net = net_quantity(report, simulation->throws, observed++, exact.net);
    }
    if (game->category != NULL) {
        add_categories(arena, simulation, observed, exact.categories);
    }
}

static const bool *witnessed(Arena *arena, Frequencies frequencies) {
    bool *happens = ARENA_ARRAY(arena, bool, frequencies.count + 1); // "(none)" may be left out
    for (size_t i = 0; i < frequencies.count; i++) {
        Frequency frequency = frequencies.items[i];
        happens[i] = frequency.count > 0 ||
                     (frequency.exact.top != NULL && mpz_sgn(frequency.exact.top) > 0);
    }
    return happens;
}

bool analyse_simulate(Run *run, const Game *game, const Request *request, Report *report) {
    Arena *arena = &report->arena;
    double steps = fmin(LIMIT_EXACT_COLUMN_STEPS, (run_step_limit(run) - (double)run->steps) / 2);
    Counter counter = {run, report, steps, false};
    Exact exact = {.shows = ARENA_ARRAY(arena, const Spread *, game->shows.count)};
    if (request->throws != 1 || !report_wants_blocks(report)) { // A verdict shows no odds.
        count_exact(&counter, game, &exact);
    }
    if (run->error_count > 0) {
        return false;
    }
    Nodes nodes = nodes_to_watch(arena, game);
    SampleRequest trial = {game, nodes.items, nodes.count, DEFAULT_THROWS,
                           request->has_seed ? request->seed : random_fresh_seed()};
    trial.throws = request->throws > 0 ? request->throws : sampler_affordable_throws(run, &trial);
    Simulation simulation = {.game = game,
                             .throws = trial.throws,
                             .seed = trial.seed,
                             .sample = sampler_run(run, arena, &trial),
                             .uncounted = counter.uncounted};
    if (simulation.sample == NULL) {
        return false;
    }
    pair_up(report, &simulation, exact);
    simulation_compare(arena, &simulation);
    if (simulation.clash != NULL) {
        run_warning(run, NOWHERE, MSG_SIMULATE_DISAGREES, simulation.clash);
    }
    simulation_report(&simulation, report);
    warn_of_surprises(
        run, game,
        (Witnessed){witnessed(arena, simulation.categories), witnessed(arena, simulation.events)});
    return true;
}
