// The odds of one game: what is counted, and the pieces of its report that other commands share.
#ifndef GAMECALC_ANALYSIS_ODDS_ODDS_H
#define GAMECALC_ANALYSIS_ODDS_ODDS_H

#include "analysis/analysis.h"
#include "engine/engine.h"
#include "report/report.h"

// The distribution of one value.
typedef struct {
    const Distribution *distribution;
    mpz_srcptr outcomes;       // or NULL
    mpq_srcptr mean, variance; // NULL unless it is a number
} Spread;

// Each array runs parallel to the game's own, and is NULL if that part was not asked for.
typedef struct {
    const Game *game;
    const Chance *categories, *groups; // all over one total
    const Example *const *examples;    // for each category, a throw in it or NULL
    const Chance *events;
    const Spread *shows;
    const Spread *net; // NULL in a game without money
    // Of (category, net) together; NULL unless the game has both and they can be counted so.
    const Distribution *net_by_category;
} Odds;

typedef enum {
    ODDS_CATEGORIES = 1, // and groups
    ODDS_EVENTS = 2,
    ODDS_SHOWS = 4,
    ODDS_NET = 8,
    ODDS_ALL = 15,
    ODDS_EXAMPLES = 16, // of the categories
} OddsParts;

// NULL, having reported why, where engine_ask fails. For a report, `arena` is the report's.
const Odds *odds_count(Run *run, Arena *arena, const Game *game, unsigned parts);

// False for a "(none)" that no throw reaches, which reports leave out.
bool odds_lists_category(const Odds *odds, size_t category);

static inline Chance spread_chance(const Spread *spread, size_t outcome) {
    const Distribution *distribution = spread->distribution;
    return (Chance){distribution->outcomes[outcome].weight, distribution->total, spread->outcomes};
}

// Fills an object with the odds document, less "format". It needs ODDS_ALL. Gives the money that
// it counted on the way (see money.h), or NULL at a limit.
const struct Money *odds_document(Run *run, const Odds *odds, const Request *request,
                                  Report *report, Json *object);

// How many equally likely results the roll and draw statements have together, or NULL.
mpz_srcptr throw_outcomes(Arena *arena, const Game *game);
// "46,656", or "about 1.42e778".
NEVER_NULL const char *outcomes_text(Report *report, mpz_srcptr outcomes);
// "6d6, 46,656 equally likely throws", or NULL if the game has nothing to say of its dice.
const char *odds_throw_text(Report *report, const Game *game);

// A throw, drawn as dice where the format can. NULL gives an empty cell.
Cell example_cell(Report *report, const Example *example);

// A number of the rule language, kept in the report.
Ratio value_ratio(Report *report, Value number);
double value_to_double(Value number);

// Adds a distribution of numbers to a CHART_DISTRIBUTION.
void spread_series(Chart *chart, const char *name, const Spread *spread);

#endif
