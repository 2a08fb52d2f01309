// `gamecalc check`: counts all that a game defines, so that any fault shows, and lists the
// surprises in its rules.
#include "analysis/count/count.h"
#include "analysis/lint/surprises.h"
#include "analysis/wording.h"
#include "base/messages/lint.def"

#include <string.h>

static void add_inversion(Search *search, Report *report, const Odds *odds, size_t high,
                          size_t low) {
    const Category *category = &search->game->categories.items[high];
    const char *rarer = search->game->categories.items[low].name;
    if (category_allows(search->arena, category, "inversion")) {
        return;
    }
    const char *figures = SAY(report, MSG_CHECK_INVERSION_FIGURES, category->name,
                              throws_text(report, odds->categories[high]), rarer,
                              throws_text(report, odds->categories[low]));
    ARRAY_PUSH(search->arena, &search->findings,
               (Finding){"inversion", category->name,
                         PHRASE(search->arena, MSG_CHECK_INVERSION, category->name, rarer),
                         phrase_text(figures), category_place(category), category->rule_span});
}

// Each category is held against the rarest one below it.
static void add_inversions(Search *search, Report *report, const Odds *odds) {
    size_t rarest = NOT_FOUND;
    for (size_t i = search->game->categories.count - 1; i-- > 0;) {
        mpz_srcptr weight = odds->categories[i].weight;
        if (rarest != NOT_FOUND && mpz_cmp(weight, odds->categories[rarest].weight) > 0) {
            add_inversion(search, report, odds, i, rarest);
        } else if (mpz_sgn(weight) > 0) {
            rarest = i;
        }
    }
}

static bool add_uncovered(Search *search, Report *report, const Odds *odds) {
    const Game *game = search->game;
    size_t rest = game->categories.count - 1;
    if (rest == 0 || !game->categories.items[rest].unnamed ||
        mpz_sgn(odds->categories[rest].weight) == 0) {
        return true;
    }
    const Category *last = &game->categories.items[rest - 1];
    if (category_allows(search->arena, last, "uncovered")) {
        return true;
    }
    const Odds *shown =
        odds_count(search->run, search->arena, game, ODDS_CATEGORIES | ODDS_EXAMPLES);
    if (shown == NULL) {
        return false;
    }
    const Example *example = shown->examples[rest];
    const char *share = throws_text(report, odds->categories[rest]);
    const char *message =
        example == NULL || example->count == 0
            ? SAY(report, MSG_CHECK_UNCOVERED, share)
            : SAY(report, MSG_CHECK_UNCOVERED_EXAMPLE, share, example_text(search->arena, example));
    ARRAY_PUSH(search->arena, &search->findings,
               (Finding){"uncovered", game->categories.items[rest].name, phrase_text(message),
                         phrase_of(MSG_CHECK_ADD_OTHERWISE), last->name_span, last->rule_span});
    return true;
}

// The odds read neither the tiebreaks nor the table's conditions, but those can fail too.
static bool try_other_rules(Search *search) {
    const Game *game = search->game;
    Nodes nodes = {0};
    ARRAY_PUSH(search->arena, &nodes, game->tiebreak);
    ARRAY_PUSH(search->arena, &nodes, game->table.sweep);
    for (size_t i = 0; i < game->table.awards.count; i++) {
        ARRAY_PUSH(search->arena, &nodes, game->table.awards.items[i].condition);
    }
    for (size_t i = 0; i < nodes.count; i++) {
        Question question = {game, &nodes.items[i], 1, .subject = "check"};
        if (nodes.items[i] != NULL && engine_ask(search->run, search->arena, &question) == NULL) {
            return false;
        }
    }
    return true;
}

static bool search_game(Search *search, Report *report) {
    const Odds *odds = odds_count(search->run, search->arena, search->game, ODDS_ALL);
    if (odds == NULL || !try_other_rules(search) ||
        !find_unreachable(search, witnessed_by(search->arena, odds))) {
        return false;
    }
    add_loaded_findings(search, true);
    if (search->game->categories.count > 0) {
        add_inversions(search, report, odds);
        if (!add_uncovered(search, report, odds)) {
            return false;
        }
    }
    sort_findings(search);
    return true;
}

static void describe_finding(Report *report, const Finding *finding) {
    Arena *arena = &report->arena;
    const char *text = SAY(report, finding->message);
    for (const char *hint = SAY(report, finding->hint); *hint != '\0';) {
        size_t length = strcspn(hint, "\n");
        text = SAY(report, MSG_CHECK_WITH_HINT, text, arena_slice(arena, hint, length));
        hint += length + (hint[length] != '\0');
    }
    report_sentence(report, SENTENCE_WARNING, MSG_CHECK_FINDING, place_text(arena, finding->span),
                    text, finding->kind);
    report_sentence(report, SENTENCE_CODE, written_text(arena, finding->statement));
}

static void describe_game(Report *report, const Search *search) {
    const Findings *findings = &search->findings;
    const char *count = count_text(&report->arena, (int64_t)findings->count);
    report_sentence(report, SENTENCE_VERDICT,
                    findings->count == 0 ? MSG_CHECK_CLEAN : MSG_CHECK_COUNT, count);
    for (size_t i = 0; i < findings->count; i++) {
        describe_finding(report, &findings->items[i]);
    }
}

static void list_findings(Report *report, const Search *searches, size_t count) {
    Json *warnings = json_list(report->json, "warnings");
    ReportTable *table = report_table(report, "warnings");
    static const char *const keys[] = {"game", "kind", "name", "file", "line", "message", "hint"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        report_column(table, keys[i], keys[i], COLUMN_CSV_ONLY);
    }
    for (const Search *search = searches; search < searches + count; search++) {
        for (size_t i = 0; i < search->findings.count; i++) {
            const Finding *finding = &search->findings.items[i];
            const char *message = SAY(report, finding->message);
            const char *hint = phrase_exists(finding->hint) ? SAY(report, finding->hint) : NULL;
            Json *warning = json_object(warnings, NULL);
            json_text(warning, "kind", finding->kind);
            json_text(warning, "name", finding->name);
            json_place(warning, finding->span);
            json_text(warning, "message", message);
            json_text(warning, "hint", hint);
            if (report->options.format == FORMAT_CSV) {
                REPORT_ROW(table, cell_text(search->game->title), cell_text(finding->kind),
                           cell_text(finding->name), cell_text(finding->span.source->name),
                           cell_count((int64_t)span_line(finding->span)), cell_text(message),
                           cell_text(hint));
            }
        }
    }
}

// A run that fails prints no result, so the findings go out as messages.
static void fail_strictly(Run *run, const Search *searches, size_t count, size_t total) {
    for (const Search *search = searches; search < searches + count; search++) {
        for (size_t i = 0; i < search->findings.count; i++) {
            report_finding(run, search->language, &search->findings.items[i]);
        }
    }
    Diagnostic *error = run_errorf(run, NOWHERE, "%zu warning%s, and --strict allows none", total,
                                   total == 1 ? "" : "s");
    run_hintf(run, error, "where the rule is as you mean it, put `# allow KIND` on its line");
}

bool analyse_check(Run *run, const Game *const *games, size_t count, const Request *request,
                   Report *report) {
    Search *searches = ARENA_ARRAY(&report->arena, Search, count);
    size_t total = 0;
    bool sound = true;
    for (size_t i = 0; i < count && !run->stopped; i++) {
        searches[i] = (Search){run, &report->arena, games[i], report->options.language, {0}};
        sound = search_game(&searches[i], report) && sound;
        total += searches[i].findings.count;
    }
    if (!sound || run->stopped) {
        return false;
    }
    if (request->strict && total > 0) {
        fail_strictly(run, searches, count, total);
        return false;
    }
    report_title(report, count == 1 ? SAY(report, MSG_CHECK_TITLE, games[0]->title)
                                    : SAY(report, MSG_CHECK_TITLE_MANY,
                                          count_text(&report->arena, (int64_t)count)));
    list_findings(report, searches, count);
    for (size_t i = 0; i < count && report_wants_blocks(report); i++) {
        if (count > 1) {
            report_section(report, games[i]->title);
        }
        describe_game(report, &searches[i]);
    }
    if (total > 0) {
        report_sentence(report, SENTENCE_NOTE, MSG_CHECK_HOW_TO_ALLOW);
    }
    return true;
}
