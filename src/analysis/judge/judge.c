// `gamecalc judge`: the verdict on a throw, with the rule behind it, or which of two throws wins.
#include "base/messages/judge.def"
#include "analysis/judge/telling.h"
#include "analysis/lint/warnings.h"
#include "analysis/odds/odds.h"
#include "base/messages/analysis.def"
#include "base/messages/money.def"

typedef enum { WINNER_FIRST, WINNER_SECOND, WINNER_TIE, WINNER_OPEN } Winner;

// Whether other dice have a say in the category.
static bool is_open(const Verdict *verdict) {
    return verdict->categories != NULL && verdict->category == NOT_FOUND;
}

static void json_names(Json *object, const char *key, Texts names) {
    Json *list = json_list(object, key);
    for (size_t i = 0; i < names.count; i++) {
        json_text(list, NULL, names.items[i]);
    }
}

static void document(const Telling *telling, Json *object) {
    const Verdict *verdict = telling->verdict;
    Category category = verdict->category == NOT_FOUND ? (Category){0} : *category_of(telling);
    json_text(object, "throw", value_format(&telling->report->arena, value_pool(verdict->faces)));
    json_text(object, "category", category.name);
    json_text(object, "condition", written_text(&telling->report->arena, category.condition_span));
    json_place(object, category.rule_span);
    json_names(object, "also", lower_categories(telling));
    json_names(object, "groups", groups_of(telling));
    json_names(object, "events", events_of(telling));
    json_text(object, "tiebreak", tiebreak_text(telling));
    json_exact(object, "net", net_of(telling));
    json_exact(object, "at_least", chance_ratio(verdict->at_least));
    json_exact(object, "better", chance_ratio(verdict->better));
    Json *possible = json_list(object, "possible");
    for (size_t i = 0; is_open(verdict) && i < verdict->categories->count; i++) {
        const Outcome *outcome = &verdict->categories->outcomes[i];
        Json *entry = json_object(possible, NULL);
        json_text(entry, "name", telling->game->categories.items[outcome->values[0].integer].name);
        json_probability(entry, (Ratio){outcome->weight, verdict->categories->total});
    }
}

// A value, or the range that other dice leave it.
static const char *value_text_of(Report *report, const Distribution *distribution, bool is_money) {
    const char *ends[2];
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        Value value = distribution->outcomes[i * (distribution->count - 1)].values[0];
        ends[i] = is_money
                      ? report_phrase(report, cell_signed(cell_exact(value_ratio(report, value))))
                      : value_format(&report->arena, value);
    }
    if (distribution->count == 1) {
        return ends[0];
    }
    return value_is_number(distribution->outcomes[0].values[0])
               ? SAY(report, MSG_JUDGE_OPEN_RANGE, ends[0], ends[1])
               : SAY(report, MSG_JUDGE_OPEN_VALUE);
}

static void add_fact(Report *report, ReportTable *facts, const char *key, Message name, Cell cell) {
    if (cell.type != CELL_EMPTY) {
        report_fact(facts, key, SAY(report, name), cell);
    }
}

static Cell names_cell(Report *report, Texts names) {
    return cell_text(names.count == 0 ? NULL : report_list(report, names.items, names.count));
}

static void add_rule_facts(const Telling *telling, ReportTable *facts) {
    Report *report = telling->report;
    Arena *arena = &report->arena;
    const Category *category = category_of(telling);
    add_fact(report, facts, "category", MSG_CATEGORY,
             cell_text(category->gloss == NULL || report->options.format == FORMAT_CSV
                           ? category->name
                           : SAY(report, MSG_JUDGE_GLOSSED, category->name, category->gloss)));
    add_fact(report, facts, "groups", MSG_GROUP, names_cell(report, groups_of(telling)));
    add_fact(report, facts, "condition", MSG_JUDGE_BECAUSE,
             category->condition == NULL
                 ? cell_text(SAY(report, MSG_JUDGE_NO_RULE_HOLDS))
                 : cell_code(written_text(arena, category->condition_span)));
    add_fact(report, facts, "from", MSG_RULES_FROM,
             cell_text(place_text(arena, category->rule_span)));
    Texts lower = lower_categories(telling);
    add_fact(report, facts, "also", MSG_JUDGE_ALSO, names_cell(report, lower));
    if (category->tiebreak != NULL) {
        const char *value = tiebreak_text(telling);
        const char *rule = written_text(arena, category->tiebreak_span);
        add_fact(report, facts, "tiebreak", MSG_RULES_TIEBREAK,
                 value == NULL ? cell_text(SAY(report, MSG_JUDGE_OPEN_VALUE))
                 : report->options.format == FORMAT_CSV
                     ? cell_text(value)
                     : cell_code(arena_format(arena, "%s = %s", rule, value)));
    }
}

static void add_money_facts(const Telling *telling, ReportTable *facts) {
    Report *report = telling->report;
    Ratio net = net_of(telling);
    if (net.top == NULL) {
        add_fact(report, facts, "net", MSG_MONEY_NET,
                 cell_text(value_text_of(report, telling->verdict->nets, true)));
        return;
    }
    mpq_srcptr stake = telling->game->stake;
    if (stake != NULL) {
        mpq_ptr paid = arena_rational(&report->arena);
        ratio_get(net, paid);
        mpq_add(paid, paid, stake);
        add_fact(report, facts, "pays", MSG_PAYS, cell_exact(ratio_of(paid)));
        add_fact(report, facts, "stake", MSG_MONEY_STAKE, cell_exact(report_keep(report, stake)));
    }
    add_fact(report, facts, "net", MSG_MONEY_NET, cell_signed(cell_exact(net)));
}

static void list_facts(const Telling *telling) {
    Report *report = telling->report;
    const Game *game = telling->game;
    const Verdict *verdict = telling->verdict;
    ReportTable *facts = report_facts(report, "verdict");
    facts->subject = faces_text(telling);
    Shown shown = {game->throw->name, verdict->faces};
    add_fact(report, facts, "throw", MSG_JUDGE_THROW,
             example_cell(report, &(Example){&shown, 1, 1}));
    if (verdict->category != NOT_FOUND) {
        add_rule_facts(telling, facts);
    }
    add_fact(report, facts, "events", MSG_EVENTS, names_cell(report, events_of(telling)));
    add_fact(report, facts, "earns", MSG_JUDGE_EARNS, names_cell(report, prizes_of(telling)));
    for (size_t i = 0; i < game->shows.count; i++) {
        const char *name = game->shows.items[i].name;
        report_fact(facts, name, name, cell_text(value_text_of(report, verdict->shows[i], false)));
    }
    if (verdict->nets != NULL) {
        add_money_facts(telling, facts);
    }
    if (report->options.format == FORMAT_CSV) {
        add_fact(report, facts, "at_least", MSG_AT_LEAST,
                 cell_percent(chance_ratio(verdict->at_least)));
    }
}

static void list_possible_categories(const Telling *telling) {
    Report *report = telling->report;
    const Distribution *categories = telling->verdict->categories;
    ReportTable *table = report_table(report, "possible");
    table->subject = faces_text(telling);
    report_column(table, "name", SAY(report, MSG_CATEGORY), COLUMN_PLAIN);
    report_column(table, "fraction", SAY(report, MSG_FRACTION), COLUMN_SPARE);
    report_column(table, "probability", SAY(report, MSG_CHANCE), COLUMN_PLAIN);
    for (size_t i = 0; i < categories->count; i++) {
        const Outcome *outcome = &categories->outcomes[i];
        const Category *category = &telling->game->categories.items[outcome->values[0].integer];
        Ratio chance = {outcome->weight, categories->total};
        REPORT_ROW(table, cell_label(category->name, category->gloss), cell_fraction(chance),
                   cell_percent(chance));
    }
}

static void tell_rivals(const Telling *telling) {
    Report *report = telling->report;
    const Verdict *verdict = telling->verdict;
    if (verdict->at_least.weight == NULL) {
        report_sentence(report, SENTENCE_NOTE, MSG_JUDGE_UNCOUNTED);
        return;
    }
    bool is_worst = mpz_cmp(verdict->at_least.weight, verdict->at_least.total) == 0;
    report_sentence(report, SENTENCE_PLAIN,
                    is_worst
                        ? SAY(report, MSG_JUDGE_WORST)
                        : SAY(report, MSG_JUDGE_AT_LEAST, throws_phrase(report, verdict->at_least),
                              report_phrase(report, cell_one_in(chance_ratio(verdict->at_least)))));
    report_sentence(report, SENTENCE_PLAIN,
                    mpz_sgn(verdict->better.weight) == 0
                        ? SAY(report, MSG_JUDGE_BEST)
                        : SAY(report, MSG_JUDGE_BETTER, throws_phrase(report, verdict->better)));
}

static void tell(const Telling *telling, SentenceStyle style) {
    Report *report = telling->report;
    const Verdict *verdict = telling->verdict;
    if (verdict->category != NOT_FOUND) {
        const Category *category = category_of(telling);
        report_sentence(report, style, category->unnamed ? MSG_JUDGE_IS_NOTHING : MSG_JUDGE_IS,
                        faces_text(telling), category->name);
    } else if (is_open(verdict)) {
        report_sentence(report, style, MSG_JUDGE_OPEN, faces_text(telling));
        list_possible_categories(telling);
    }
    list_facts(telling);
    if (verdict->is_ranked) {
        tell_rivals(telling);
    }
}

static Winner winner_of(const Verdict *first, const Verdict *second) {
    if (first->category == NOT_FOUND || second->category == NOT_FOUND) {
        return WINNER_OPEN;
    }
    if (first->category != second->category) {
        return first->category < second->category ? WINNER_FIRST : WINNER_SECOND;
    }
    if (!first->is_ranked || !second->is_ranked) {
        return WINNER_OPEN;
    }
    int order = value_compare(first->tiebreak, second->tiebreak);
    return order == 0 ? WINNER_TIE : order > 0 ? WINNER_FIRST : WINNER_SECOND;
}

static const char *duel_text(const Telling throws[2], Winner winner) {
    Report *report = throws[0].report;
    if (winner == WINNER_OPEN) {
        return SAY(report, MSG_JUDGE_OPEN_DUEL);
    }
    const Telling *won = &throws[winner == WINNER_SECOND];
    const Telling *lost = &throws[winner != WINNER_SECOND];
    const Category *category = category_of(won);
    if (winner == WINNER_TIE) {
        return SAY(report, category->tiebreak == NULL ? MSG_JUDGE_TIE : MSG_JUDGE_TIE_ON_TIEBREAK,
                   category->name, tiebreak_text(won));
    }
    if (category != category_of(lost)) {
        return SAY(report, MSG_JUDGE_WINS_BY_RANK, faces_text(won), faces_text(lost),
                   category->name, category_of(lost)->name);
    }
    return SAY(report, MSG_JUDGE_WINS_BY_TIEBREAK, faces_text(won), faces_text(lost),
               category->name, written_text(&report->arena, category->tiebreak_span),
               tiebreak_text(won), tiebreak_text(lost));
}

static void tell_duel(const Telling throws[2]) {
    static const char *const winners[] = {"first", "second", "tie", NULL};
    Report *report = throws[0].report;
    Winner winner = winner_of(throws[0].verdict, throws[1].verdict);
    document(&throws[1], json_object(report->json, "against"));
    json_text(report->json, "winner", winners[winner]);
    report_sentence(report, SENTENCE_VERDICT, duel_text(throws, winner));
    if (report->options.format == FORMAT_CSV) {
        report_fact(report_facts(report, "against"), "winner", "", cell_text(winners[winner]));
    }
    report_section(report, SAY(report, MSG_JUDGE_FIRST));
    tell(&throws[0], SENTENCE_PLAIN);
    report_section(report, SAY(report, MSG_JUDGE_SECOND));
    tell(&throws[1], SENTENCE_PLAIN);
}

static bool can_judge(Run *run, Arena *arena, const Game *game, const Request *request) {
    if (game->throw == NULL && game->pools.count == 0) {
        run_usage(run, MSG_JUDGE_NO_POOL, game->title);
        return false;
    }
    if (game->throw == NULL) {
        Texts names = {0};
        for (size_t i = 0; i < game->pools.count; i++) {
            ARRAY_PUSH(arena, &names, game->pools.items[i].name);
        }
        Diagnostic *error =
            run_usage(run, MSG_JUDGE_MANY_POOLS, game->title, some_names(arena, &names));
        run_hint(run, error, MSG_JUDGE_USE_GIVEN, names.items[0]);
        return false;
    }
    if (request->against != NULL && game->categories.count == 0) {
        run_usage(run, MSG_JUDGE_NO_CATEGORIES, game->title);
        return false;
    }
    return true;
}

bool analyse_judge(Run *run, const Game *game, const Request *request, Report *report) {
    Arena *arena = &report->arena;
    if (!can_judge(run, arena, game, request)) {
        return false;
    }
    Faces faces = faces_of(run, arena, game, game->throw->node);
    const char *typed[] = {request->faces == NULL ? "" : request->faces, request->against};
    Telling throws[2] = {0};
    for (size_t i = 0; i < COUNT_OF(typed) && typed[i] != NULL; i++) {
        throws[i] = (Telling){report, game, verdict_on(run, arena, game, &faces, typed[i])};
        if (throws[i].verdict == NULL) {
            return false;
        }
    }
    report_title(report, game->title);
    json_text(report->json, "game", game->title);
    document(&throws[0], report->json);
    if (request->against != NULL) {
        tell_duel(throws);
    } else {
        tell(&throws[0], SENTENCE_VERDICT);
    }
    warn_of_surprises(run, game, (Witnessed){0});
    return true;
}
