// The figures of a game's money, and the section on one round.
#include "analysis/money/money.h"

#include "base/messages/money.def"
#include "base/messages/rounds.def"

enum { MOST_LOSERS_NAMED = 3, MOST_AMOUNTS_LISTED = 24 };

static Ratio times(Arena *arena, Ratio ratio, int64_t count) {
    mpq_ptr product = arena_rational(arena);
    value_get_number(value_integer(count), product);
    mpz_mul(mpq_numref(product), mpq_numref(product), ratio.top);
    return (Ratio){mpq_numref(product), ratio.bottom};
}

static int sign_of(Value number) {
    return value_compare(number, value_integer(0));
}

Winnings round_winnings(Arena *arena, const Spread *net) {
    const Distribution *distribution = net->distribution;
    mpz_ptr ahead = arena_integer(arena);
    mpz_ptr even = arena_integer(arena);
    mpz_ptr behind = arena_integer(arena);
    for (size_t i = 0; i < distribution->count; i++) {
        int sign = sign_of(distribution->outcomes[i].values[0]);
        mpz_ptr sum = sign > 0 ? ahead : sign < 0 ? behind : even;
        mpz_add(sum, sum, distribution->outcomes[i].weight);
    }
    return (Winnings){ratio_of(net->mean), ratio_of(net->variance),
                      figure_exact((Ratio){ahead, distribution->total}),
                      figure_exact((Ratio){even, distribution->total}),
                      figure_exact((Ratio){behind, distribution->total})};
}

static void weigh_stake(Arena *arena, Money *money) {
    mpq_srcptr stake = money->odds->game->stake;
    mpq_srcptr mean = money->odds->net->mean;
    money->fair_stake = ratio_of(mean);
    if (stake == NULL) {
        return;
    }
    mpq_ptr fair = arena_rational(arena);
    mpq_add(fair, mean, stake);
    money->fair_stake = ratio_of(fair);
    if (mpq_sgn(stake) > 0) {
        mpq_ptr returned = arena_rational(arena);
        mpq_ptr edge = arena_rational(arena);
        mpq_div(returned, fair, stake);
        mpq_div(edge, mean, stake);
        mpq_neg(edge, edge);
        money->return_to_player = ratio_of(returned);
        money->house_edge = ratio_of(edge);
    }
}

static bool count_rounds(Run *run, Arena *arena, Money *money) {
    run->activity = MSG_ROUNDS_ADDING_UP;
    money->total = total_new(run, arena, money->odds->net->distribution, money->rounds);
    Standing standing;
    if (money->total == NULL || !total_standing(money->total, &standing)) {
        return false;
    }
    Winnings *sum = ARENA_NEW(arena, Winnings);
    *sum =
        (Winnings){times(arena, money->net->mean, money->rounds),
                   times(arena, money->net->variance, money->rounds), bounds_figure(standing.ahead),
                   bounds_figure(standing.even), bounds_figure(standing.behind)};
    money->sum = sum;
    return true;
}

const Money *money_count(Run *run, const Odds *odds, const Request *request, Report *report) {
    Arena *arena = &report->arena;
    Money *money = ARENA_NEW(arena, Money);
    money->odds = odds;
    money->rounds = request->rounds > 0 ? request->rounds : odds->game->rounds;
    if (odds->net == NULL) {
        return money;
    }
    Winnings net = round_winnings(arena, odds->net);
    money->net = arena_copy(arena, &net, sizeof net);
    weigh_stake(arena, money);
    return money->rounds == 0 || count_rounds(run, arena, money) ? money : NULL;
}

static void add_winnings(Json *object, const Winnings *winnings) {
    const char *const keys[] = {"ahead", "even", "behind"};
    const Figure chances[] = {winnings->ahead, winnings->even, winnings->behind};
    bool exact = true;
    for (size_t i = 0; i < COUNT_OF(chances); i++) {
        exact = exact && chances[i].method == FIGURE_EXACT;
    }
    json_exact(object, "mean", winnings->mean);
    json_exact(object, "variance", winnings->variance);
    for (size_t i = 0; i < COUNT_OF(chances); i++) {
        json_exact(object, keys[i], exact ? chances[i].exact : NO_RATIO);
    }
    if (!exact) {
        Json *estimated = json_object(object, "estimated");
        for (size_t i = 0; i < COUNT_OF(chances); i++) {
            json_figure(estimated, keys[i], chances[i]);
        }
    }
}

void money_document(const Money *money, Json *object) {
    if (money->net == NULL) {
        json_null(object, "net");
    } else {
        add_winnings(json_object(object, "net"), money->net);
    }
    if (money->sum == NULL) {
        json_null(object, "rounds");
    } else {
        Json *rounds = json_object(object, "rounds");
        json_integer(rounds, "count", money->rounds);
        add_winnings(rounds, money->sum);
    }
}

Cell share_cell(Ratio share) {
    Cell cell = cell_percent(share);
    return share.top != NULL && mpz_sgn(share.top) <= 0 ? cell_signed(cell) : cell;
}

// What the throws of one category bring.
typedef struct {
    const Value *least, *most; // of the net; NULL if it cannot happen
    mpq_ptr part;              // of the mean
} Takings;

static const Takings *count_takings(Run *run, Arena *arena, const Odds *odds) {
    const Distribution *joint = odds->net_by_category;
    Takings *takings = ARENA_ARRAY(arena, Takings, odds->game->categories.count);
    mpq_ptr term = arena_rational(arena);
    for (size_t i = 0; i < joint->count; i++) {
        const Outcome *outcome = &joint->outcomes[i];
        Takings *category = &takings[outcome->values[0].integer];
        if (category->least == NULL) {
            *category = (Takings){.least = &outcome->values[1], .part = arena_rational(arena)};
        }
        category->most = &outcome->values[1];
        value_get_number(outcome->values[1], term);
        mpz_mul(mpq_numref(term), mpq_numref(term), outcome->weight);
        mpq_canonicalize(term);
        mpq_add(category->part, category->part, term);
        if (!run_spend(run, 200 + 20 * mpz_size(mpq_numref(category->part)))) {
            return NULL;
        }
    }
    return takings;
}

static void add_takings(Report *report, const Odds *odds, const Takings *takings) {
    ReportTable *table = report_table(report, "shares");
    report_column(table, "name", SAY(report, MSG_CATEGORY), COLUMN_PLAIN);
    report_column(table, "probability", SAY(report, MSG_CHANCE), COLUMN_PLAIN);
    report_column(table, "net", SAY(report, MSG_MONEY_NET), COLUMN_PLAIN);
    report_column(table, "net_up_to", SAY(report, MSG_MONEY_UP_TO), COLUMN_PLAIN);
    report_column(table, "share", SAY(report, MSG_MONEY_SHARE), COLUMN_PLAIN);
    for (size_t i = 0; i < odds->game->categories.count; i++) {
        const Takings *category = &takings[i];
        if (category->least == NULL) {
            continue;
        }
        mpz_ptr bottom = arena_integer(&report->arena);
        mpz_mul(bottom, mpq_denref(category->part), odds->net_by_category->total);
        REPORT_ROW(table, cell_text(odds->game->categories.items[i].name),
                   cell_percent(chance_ratio(odds->categories[i])),
                   amount_cell(report, value_ratio(report, *category->least)),
                   category->most == category->least
                       ? NO_CELL
                       : amount_cell(report, value_ratio(report, *category->most)),
                   cell_signed(cell_decimal((Ratio){mpq_numref(category->part), bottom})));
    }
}

// For a game without categories, each amount takes the place of one.
static void add_amounts(Report *report, const Spread *net) {
    ReportTable *table = report_table(report, "amounts");
    report_column(table, "net", SAY(report, MSG_MONEY_NET), COLUMN_PLAIN);
    report_column(table, "probability", SAY(report, MSG_CHANCE), COLUMN_PLAIN);
    report_column(table, NULL, SAY(report, MSG_ONE_IN), COLUMN_SPARE);
    report_column(table, "share", SAY(report, MSG_MONEY_SHARE), COLUMN_PLAIN);
    for (size_t i = 0; i < net->distribution->count; i++) {
        Ratio amount = value_ratio(report, net->distribution->outcomes[i].values[0]);
        Ratio chance = chance_ratio(spread_chance(net, i));
        mpz_ptr part = arena_integers(&report->arena, 2);
        mpz_mul(&part[0], amount.top, chance.top);
        mpz_mul(&part[1], ratio_bottom(amount), chance.bottom);
        REPORT_ROW(table, amount_cell(report, amount), cell_percent(chance), cell_one_in(chance),
                   cell_signed(cell_decimal((Ratio){&part[0], &part[1]})));
    }
}

// A losing game in which most categories win looks better than it is.
static void expose_losers(Report *report, const Odds *odds, const Takings *takings) {
    const char *names[MOST_LOSERS_NAMED];
    int64_t winners = 0;
    int64_t losers = 0;
    mpz_ptr weight = arena_integer(&report->arena);
    for (size_t i = 0; i < odds->game->categories.count; i++) {
        if (takings[i].least == NULL) {
            continue;
        }
        if (sign_of(*takings[i].least) > 0) {
            winners++;
        } else if (sign_of(*takings[i].most) > 0) {
            return; // The categories do not tell winning from losing.
        } else {
            names[losers++ % MOST_LOSERS_NAMED] = odds->game->categories.items[i].name;
            mpz_add(weight, weight, odds->categories[i].weight);
        }
    }
    if (mpq_sgn(odds->net->mean) >= 0 || winners <= losers) {
        return;
    }
    Message message = losers == 1                   ? MSG_MONEY_ONE_LOSER
                      : losers <= MOST_LOSERS_NAMED ? MSG_MONEY_FEW_LOSERS
                                                    : MSG_MONEY_MANY_LOSERS;
    report_sentence(report, SENTENCE_PLAIN, message, count_text(&report->arena, winners),
                    count_text(&report->arena, winners + losers),
                    report_phrase(report, cell_percent((Ratio){weight, odds->categories[0].total})),
                    report_list(report, names, losers <= MOST_LOSERS_NAMED ? (size_t)losers : 1));
}

// The largest fixed prize on offer may be one that no throw wins.
static void expose_bait(Report *report, const Odds *odds, const Takings *takings) {
    const Category *categories = odds->game->categories.items;
    size_t best = NOT_FOUND;
    for (size_t i = 0; i < odds->game->categories.count; i++) {
        const Node *pays = categories[i].pays;
        if (pays == NULL) {
            continue;
        }
        if (pays->type != NODE_CONSTANT || value_is_fault(pays->value)) {
            return;
        }
        int order = best == NOT_FOUND ? sign_of(pays->value)
                                      : value_compare(pays->value, categories[best].pays->value);
        if (order > 0 || (order == 0 && best != NOT_FOUND && takings[i].least != NULL)) {
            best = i;
        }
    }
    if (best != NOT_FOUND && takings[best].least == NULL) {
        Cell prize = cell_exact(value_ratio(report, categories[best].pays->value));
        report_sentence(report, SENTENCE_PLAIN, MSG_MONEY_BAIT, categories[best].name,
                        report_phrase(report, prize));
    }
}

static void add_facts(Report *report, const Money *money) {
    ReportTable *facts = report_facts(report, "net");
    winnings_facts(report, facts, money->net);
    if (money->odds->game->stake != NULL) {
        report_fact(facts, "stake", SAY(report, MSG_MONEY_STAKE),
                    cell_exact(report_keep(report, money->odds->game->stake)));
    }
    bool paid_to_play = mpz_sgn(money->fair_stake.top) < 0;
    report_fact(facts, "fair_stake",
                SAY(report, paid_to_play ? MSG_MONEY_FAIR_STAKE_PAID : MSG_MONEY_FAIR_STAKE),
                cell_decimal(money->fair_stake));
    if (money->house_edge.top != NULL) {
        report_fact(facts, "return_to_player", SAY(report, MSG_MONEY_RETURN),
                    share_cell(money->return_to_player));
        report_fact(facts, "house_edge", SAY(report, MSG_MONEY_EDGE),
                    share_cell(money->house_edge));
    }
}

static bool one_round_section(Run *run, const Money *money, Report *report) {
    const Odds *odds = money->odds;
    report_section(report, SAY(report, MSG_MONEY_HEADING));
    if (odds->net_by_category != NULL) {
        const Takings *takings = count_takings(run, &report->arena, odds);
        if (takings == NULL) {
            return false;
        }
        add_takings(report, odds, takings);
        expose_losers(report, odds, takings);
        expose_bait(report, odds, takings);
    } else if (odds->net->distribution->count <= MOST_AMOUNTS_LISTED) {
        add_amounts(report, odds->net);
    }
    add_facts(report, money);
    return true;
}

static const char *size_text(Report *report, Ratio amount) {
    mpz_ptr size = arena_integer(&report->arena);
    mpz_abs(size, amount.top);
    return report_phrase(report, cell_decimal((Ratio){size, amount.bottom}));
}

const char *money_verdict(const Money *money, Report *report) {
    int sign = mpz_sgn(money->net->mean.top);
    if (sign == 0) {
        return SAY(report, MSG_MONEY_FAIR);
    }
    const char *each = size_text(report, money->net->mean);
    if (money->rounds <= 1) {
        return SAY(report, sign > 0 ? MSG_MONEY_WIN : MSG_MONEY_LOSE, each);
    }
    return SAY(report, sign > 0 ? MSG_MONEY_WIN_OVER : MSG_MONEY_LOSE_OVER, each,
               size_text(report, money->sum->mean), count_text(&report->arena, money->rounds));
}

bool money_sections(Run *run, const Money *money, Report *report) {
    if (!report_wants_blocks(report)) {
        return true;
    }
    if (money->net == NULL) {
        return true;
    }
    if (!one_round_section(run, money, report) ||
        (money->sum != NULL &&
         !rounds_section(run, money->total, money->rounds, money->sum, report))) {
        return false;
    }
    report_sentence(report, SENTENCE_VERDICT, money_verdict(money, report));
    return true;
}
