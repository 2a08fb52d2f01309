// The figures of a game's money, and the section on one round.
#include "analysis/money/money.h"

#include "base/messages/money.def"

enum { MOST_LOSERS_NAMED = 3, MOST_AMOUNTS_LISTED = 24 };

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

Cell share_cell(Ratio share) {
    Cell cell = cell_percent(share);
    return share.top != NULL && mpz_sgn(share.top) <= 0 ? cell_signed(cell) : cell;
}

// Of the outcomes from `first` up to `end`, whose value number `place` is the net, ascending.
static NetRange net_range(Run *run, Arena *arena, const Distribution *all, size_t place,
                          size_t first, size_t end) {
    mpq_ptr share = arena_rational(arena);
    mpq_ptr term = arena_rational(arena);
    for (size_t i = first; i < end && run_spend(run, 200 + 20 * mpz_size(mpq_numref(share))); i++) {
        value_get_number(all->outcomes[i].values[place], term);
        mpz_mul(mpq_numref(term), mpq_numref(term), all->outcomes[i].weight);
        mpq_canonicalize(term);
        mpq_add(share, share, term);
    }
    mpz_mul(mpq_denref(share), mpq_denref(share), all->total);
    return (NetRange){&all->outcomes[first].values[place], &all->outcomes[end - 1].values[place],
                      ratio_of(share)};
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
                        cell_percent(chance_ratio(odds->categories[i])));
            report_cell(table, "net", MSG_MONEY_NET, net_cell(report, net->least));
            report_cell(table, "net_up_to", MSG_MONEY_UP_TO,
                        net->most == net->least ? NO_CELL : net_cell(report, net->most));
            report_cell(table, "share", MSG_MONEY_SHARE, cell_signed(cell_decimal(net->share)));
        }
    }
}

// For a game without categories, each amount takes the place of one.
static void add_amounts(Run *run, Report *report, Json *object, const Spread *spread) {
    ReportTable *table = report_rows(report, object, "amounts");
    for (size_t i = 0; i < spread->distribution->count; i++) {
        NetRange net = net_range(run, &report->arena, spread->distribution, 0, i, i + 1);
        Ratio chance = chance_ratio(spread_chance(spread, i));
        report_next_row(table);
        report_cell(table, "net", MSG_MONEY_NET, net_cell(report, net.least));
        report_cell(table, "probability", MSG_CHANCE, cell_percent(chance));
        report_cell(table, NULL, MSG_ONE_IN, cell_one_in(chance), COLUMN_SPARE);
        report_cell(table, "share", MSG_MONEY_SHARE, cell_signed(cell_decimal(net.share)));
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
                    report_phrase(report, cell_percent((Ratio){weight, odds->categories[0].total})),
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
static Ratio add_stake(Report *report, ReportTable *facts, const Odds *odds) {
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
                cell_decimal(ratio_of(fair)));
    report_fact(facts, "return_to_player", MSG_MONEY_RETURN, share_cell(ratio_of(returned)));
    report_fact(facts, "house_edge", MSG_MONEY_EDGE, share_cell(ratio_of(edge)));
    return ratio_of(returned);
}

static const char *size_text(Report *report, Ratio amount) {
    mpz_ptr size = arena_integer(&report->arena);
    mpz_abs(size, amount.top);
    return report_phrase(report, cell_decimal((Ratio){size, amount.bottom}));
}

// "You lose 1.69 a round on average, 8.44 over 5 rounds."
static void add_verdict(Report *report, const Money *money) {
    int sign = mpz_sgn(money->net->mean.top);
    const char *each = size_text(report, money->net->mean);
    if (sign == 0) {
        report_sentence(report, SENTENCE_VERDICT, MSG_MONEY_FAIR);
    } else if (money->rounds <= 1) {
        report_sentence(report, SENTENCE_VERDICT, sign > 0 ? MSG_MONEY_WIN : MSG_MONEY_LOSE, each);
    } else {
        report_sentence(
            report, SENTENCE_VERDICT, sign > 0 ? MSG_MONEY_WIN_OVER : MSG_MONEY_LOSE_OVER, each,
            size_text(report, money->sum->mean), count_text(&report->arena, money->rounds));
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
    } else if (odds->net->distribution->count <= MOST_AMOUNTS_LISTED) {
        add_amounts(run, report, net, odds->net);
    }
    Winnings each = round_winnings(&report->arena, odds->net);
    money->net = arena_copy(&report->arena, &each, sizeof each);
    money->return_to_player = add_stake(report, winnings_facts(report, net, "net", &each), odds);
    if (rounds == 0) {
        json_null(object, "rounds");
    } else {
        money->sum = rounds_section(run, report, json_object(object, "rounds"),
                                    odds->net->distribution, &each, rounds);
    }
    if (run->stopped || (rounds > 0 && money->sum == NULL)) {
        return NULL;
    }
    add_verdict(report, money);
    report_lead(report);
    return money;
}
