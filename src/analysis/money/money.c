// The figures of a game's money, and the section on one round.
#include "analysis/money/money.h"

#include "base/messages/money.def"
#include "math/figure_arithmetic.h"
#include "report/cell_words.h"

enum { MOST_LOSERS_NAMED = 3, MOST_AMOUNTS_LISTED = 24 };

static int sign_of(Value number) {
    return value_compare(number, value_integer(0));
}

// Of the net's having this sign.
static Figure chance_of_sign(Arena *arena, const Distribution *signs, int sign) {
    if (signs == NULL) {
        return NO_FIGURE;
    }
    mpz_ptr weight = arena_integer(arena);
    for (size_t i = 0; i < signs->count; i++) {
        int own = sign_of(signs->outcomes[i].values[0]);
        if ((own > 0) - (own < 0) == sign) {
            mpz_add(weight, weight, signs->outcomes[i].weight);
        }
    }
    return figure_near((Ratio){weight, signs->total}, chance_in(signs, weight, NULL).error);
}

Winnings round_winnings(Arena *arena, const Odds *odds) {
    const Spread *net = odds->net;
    return (Winnings){ratio_of(net->mean),
                      ratio_of(net->variance),
                      chance_of_sign(arena, odds->net_sign, 1),
                      chance_of_sign(arena, odds->net_sign, 0),
                      chance_of_sign(arena, odds->net_sign, -1),
                      net->mean_error,
                      net->variance_error};
}

Cell share_cell(Ratio share) {
    Cell cell = cell_percent(share);
    return share.top != NULL && mpz_sgn(share.top) <= 0 ? cell_signed(cell) : cell;
}

// Of the outcomes from `first` up to `end`, whose value number `place` is the net, ascending.
static NetRange net_range(Run *run, Arena *arena, const Distribution *all, size_t place,
                          size_t first, size_t end) {
    mpq_ptr share = arena_rational(arena);
    mpq_ptr term = arena_rational(arena);
    double error = 0;
    for (size_t i = first; i < end && run_spend(run, 200 + 20 * mpz_size(mpq_numref(share))); i++) {
        value_get_number(all->outcomes[i].values[place], term);
        error += all->error == 0
                     ? 0
                     : fabs(mpq_get_d(term)) * chance_in(all, all->outcomes[i].weight, NULL).error;
        mpz_mul(mpq_numref(term), mpq_numref(term), all->outcomes[i].weight);
        mpq_canonicalize(term);
        mpq_add(share, share, term);
    }
    mpz_mul(mpq_denref(share), mpq_denref(share), all->total);
    return (NetRange){&all->outcomes[first].values[place], &all->outcomes[end - 1].values[place],
                      cell_signed(cell_near(cell_decimal(ratio_of(share)), error))};
}

const NetRange *category_nets(Run *run, Arena *arena, const Odds *odds) {
    const Distribution *joint = odds->net_by_category;
    NetRange *nets = ARENA_ARRAY(arena, NetRange, odds->game->categories.count);
    for (size_t first = 0, end = 0; joint != NULL && first < joint->count; first = end) {
        int64_t category = joint->outcomes[first].values[0].integer;
        while (end < joint->count && joint->outcomes[end].values[0].integer == category) {
            end++;
        }
        nets[category] = net_range(run, arena, joint, 1, first, end);
    }
    return nets;
}

static Cell net_cell(Report *report, const Value *net) {
    return amount_cell(report, value_ratio(report, *net));
}

static void add_shares(Report *report, Json *object, const Odds *odds, const NetRange *nets) {
    ReportTable *table = report_rows(report, object, "shares");
    for (size_t i = 0; i < odds->game->categories.count; i++) {
        const NetRange *net = &nets[i];
        if (net->least != NULL) {
            report_next_row(table);
            report_cell(table, "name", MSG_CATEGORY,
                        cell_text(odds->game->categories.items[i].name));
            report_cell(table, "probability", MSG_CHANCE,
                        cell_chance(CELL_PERCENT, odds->categories[i]));
            report_cell(table, "net", MSG_MONEY_NET, net_cell(report, net->least));
            report_cell(table, "net_up_to", MSG_MONEY_UP_TO,
                        net->most == net->least ? NO_CELL : net_cell(report, net->most));
            report_cell(table, "share", MSG_MONEY_SHARE, net->share);
        }
    }
}

// For a game without categories, each amount takes the place of one.
static void add_amounts(Run *run, Report *report, Json *object, const Spread *spread) {
    ReportTable *table = report_rows(report, object, "amounts");
    for (size_t i = 0; i < spread->distribution->count; i++) {
        NetRange net = net_range(run, &report->arena, spread->distribution, 0, i, i + 1);
        Chance chance = spread_chance(spread, i);
        report_next_row(table);
        report_cell(table, "net", MSG_MONEY_NET, net_cell(report, net.least));
        report_cell(table, "probability", MSG_CHANCE, cell_chance(CELL_PERCENT, chance));
        report_cell(table, NULL, MSG_ONE_IN, cell_chance(CELL_ONE_IN, chance), COLUMN_SPARE);
        report_cell(table, "share", MSG_MONEY_SHARE, net.share);
    }
}

// A losing game in which most categories win looks better than it is.
static void expose_losers(Report *report, const Odds *odds, const NetRange *nets) {
    const char *names[MOST_LOSERS_NAMED];
    int64_t winners = 0;
    int64_t losers = 0;
    mpz_ptr weight = arena_integer(&report->arena);
    for (size_t i = 0; i < odds->game->categories.count; i++) {
        if (nets[i].least == NULL) {
            continue;
        }
        if (sign_of(*nets[i].least) > 0) {
            winners++;
        } else if (sign_of(*nets[i].most) > 0) {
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
                    report_phrase(report, cell_chance(CELL_PERCENT, chance_in(odds->net_by_category,
                                                                              weight, NULL))),
                    report_list(report, names, losers <= MOST_LOSERS_NAMED ? (size_t)losers : 1));
}

// The largest fixed prize on offer may be one that no throw wins.
static void expose_bait(Report *report, const Odds *odds, const NetRange *nets) {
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
        if (order > 0 || (order == 0 && best != NOT_FOUND && nets[i].least != NULL)) {
            best = i;
        }
    }
    if (best != NOT_FOUND && nets[best].least == NULL) {
        Cell prize = cell_exact(value_ratio(report, categories[best].pays->value));
        report_sentence(report, SENTENCE_PLAIN, MSG_MONEY_BAIT, categories[best].name,
                        report_phrase(report, prize));
    }
}

// Gives the return to the player.
static Cell add_stake(Report *report, ReportTable *facts, const Odds *odds) {
    mpq_srcptr stake = odds->game->stake;
    mpq_ptr fair = arena_rational(&report->arena);
    mpq_ptr returned = NULL;
    mpq_ptr edge = NULL;
    mpq_add(fair, odds->net->mean, stake != NULL ? stake : arena_rational(&report->arena));
    if (stake != NULL && mpq_sgn(stake) > 0) {
        returned = arena_rational(&report->arena);
        edge = arena_rational(&report->arena);
        mpq_div(returned, fair, stake);
        mpq_div(edge, odds->net->mean, stake);
        mpq_neg(edge, edge);
    }
    report_fact(facts, "stake", MSG_MONEY_STAKE, cell_exact(report_keep(report, stake)));
    report_fact(facts, "fair_stake",
                mpq_sgn(fair) < 0 ? MSG_MONEY_FAIR_STAKE_PAID : MSG_MONEY_FAIR_STAKE,
                cell_near(cell_decimal(ratio_of(fair)), odds->net->mean_error));
    double error = edge == NULL || odds->net->mean_error == 0
                       ? 0
                       : 1.001 * odds->net->mean_error / mpq_get_d(stake);
    Cell return_to_player = cell_near(share_cell(ratio_of(returned)), error);
    report_fact(facts, "return_to_player", MSG_MONEY_RETURN, return_to_player);
    report_fact(facts, "house_edge", MSG_MONEY_EDGE, cell_near(share_cell(ratio_of(edge)), error));
    return return_to_player;
}

static const char *size_text(Report *report, const Winnings *winnings) {
    Ratio amount = winnings->mean;
    mpz_ptr size = arena_integer(&report->arena);
    mpz_abs(size, amount.top);
    return report_phrase(
        report, cell_near(cell_decimal((Ratio){size, amount.bottom}), winnings->mean_error));
}

// "You lose 1.69 a round on average, 8.44 over 5 rounds."
static void add_verdict(Report *report, const Money *money) {
    int sign = mpz_sgn(money->net->mean.top);
    const char *each = size_text(report, money->net);
    if (money->net->mean_error > 0 &&
        fabs(ratio_to_double(money->net->mean)) <= money->net->mean_error) {
        report_sentence(report, SENTENCE_VERDICT, MSG_MONEY_NEARLY_FAIR,
                        error_text(&report->arena, 2 * money->net->mean_error));
    } else if (sign == 0) {
        report_sentence(report, SENTENCE_VERDICT, MSG_MONEY_FAIR);
    } else if (money->rounds <= 1) {
        report_sentence(report, SENTENCE_VERDICT, sign > 0 ? MSG_MONEY_WIN : MSG_MONEY_LOSE, each);
    } else {
        report_sentence(report, SENTENCE_VERDICT,
                        sign > 0 ? MSG_MONEY_WIN_OVER : MSG_MONEY_LOSE_OVER, each,
                        size_text(report, money->sum), count_text(&report->arena, money->rounds));
    }
}

const Money *money_sections(Run *run, Report *report, Json *object, const Odds *odds,
                            const NetRange *nets, int64_t rounds) {
    Money *money = arena_copy(&report->arena, &(Money){odds, .rounds = rounds}, sizeof *money);
    if (odds->net == NULL) {
        json_null(object, "net");
        json_null(object, "rounds");
        return money;
    }
    Json *net = json_object(object, "net");
    report_section(report, MSG_MONEY_HEADING);
    if (odds->net_by_category != NULL) {
        report->hides_blocks = !report->options.details;
        add_shares(report, net, odds, nets);
        report->hides_blocks = false;
        expose_losers(report, odds, nets);
        expose_bait(report, odds, nets);
    } else if (odds->net->rest == NULL && odds->net->distribution->count <= MOST_AMOUNTS_LISTED) {
        add_amounts(run, report, net, odds->net);
    }
    Winnings each = round_winnings(&report->arena, odds);
    money->net = arena_copy(&report->arena, &each, sizeof each);
    money->return_to_player = add_stake(report, winnings_facts(report, net, "net", &each), odds);
    if (rounds == 0) {
        json_null(object, "rounds");
    } else {
        money->sum =
            rounds_section(run, report, json_object(object, "rounds"), odds->net, &each, rounds);
    }
    if (run->stopped || (rounds > 0 && money->sum == NULL)) {
        return NULL;
    }
    add_verdict(report, money);
    report_lead(report);
    return money;
}
