// `gamecalc check`: counts all that a game defines, so that any fault shows, and lists the
// surprises in its rules.
#include "analysis/lint/findings.h"
#include "analysis/rule_text.h"
#include "base/messages/lint.def"
#include "game/loader/load.h"
#include "play/ask.h"
#include <string.h>

static void add_inversion(Linter *linter, Report *report, const Odds *odds, size_t high,
                          size_t low) {
    const Category *category = &linter->game->categories.items[high];
    const char *rarer = linter->game->categories.items[low].name;
    Finding *finding = lint_add_about_rank(linter, category, "inversion");
    if (finding != NULL) {
        finding->message = PHRASE(linter->arena, MSG_CHECK_INVERSION, category->name, rarer);
        finding->hint = PHRASE(linter->arena, MSG_CHECK_INVERSION_FIGURES, category->name,
                               throws_phrase(report, odds->categories[high]), rarer,
                               throws_phrase(report, odds->categories[low]));
    }
}

// They are over one total.
static bool is_surely_likelier(Chance a, Chance b) {
    return mpz_cmp(a.weight, b.weight) > 0 &&
           (a.error == 0 ||
            approximate_ratio(a.weight, a.total) - approximate_ratio(b.weight, b.total) >
                2 * (a.error + b.error));
}

// Each category is held against the rarest one below it.
static void add_inversions(Linter *linter, Report *report, const Odds *odds) {
    size_t rarest = NOT_FOUND;
    for (size_t i = linter->game->categories.count - 1; i-- > 0;) {
        mpz_srcptr weight = odds->categories[i].weight;
        if (rarest != NOT_FOUND &&
            is_surely_likelier(odds->categories[i], odds->categories[rarest])) {
            add_inversion(linter, report, odds, i, rarest);
        } else if (mpz_sgn(weight) > 0) {
            rarest = i;
        }
    }
}

static bool add_uncovered(Linter *linter, Report *report, const Odds *odds) {
    const Game *game = linter->game;
    size_t rest = game->categories.count - 1;
    if (rest == 0 || !game->categories.items[rest].unnamed ||
        mpz_sgn(odds->categories[rest].weight) == 0) {
        return true;
    }
    const Category *last = &game->categories.items[rest - 1];
    Finding *finding = lint_add(linter, last,
                                (Finding){"uncovered", game->categories.items[rest].name, NO_PHRASE,
                                          phrase_of(MSG_CHECK_ADD_OTHERWISE), last->name_span,
                                          .statement = last->rule_span});
    if (finding == NULL) {
        return true;
    }
    Arena *arena = linter->arena;
    const Odds *shown = odds_count(linter->run, arena, game, ODDS_CATEGORIES | ODDS_EXAMPLES);
    const Example *example = shown == NULL ? NULL : shown->examples[rest];
    Phrase share = throws_phrase(report, odds->categories[rest]);
    finding->message =
        example == NULL || example->count == 0
            ? PHRASE(arena, MSG_CHECK_UNCOVERED, share)
            : PHRASE(arena, MSG_CHECK_UNCOVERED_EXAMPLE, share, example_phrase(arena, example));
    return shown != NULL;
}

// The odds read neither the tiebreaks nor the table's conditions, but those can fail too.
static bool try_other_rules(Linter *linter) {
    const Game *game = linter->game;
    Nodes nodes = {0};
    ARRAY_PUSH(linter->arena, &nodes, game->tiebreak);
    ARRAY_PUSH(linter->arena, &nodes, game->table.endings[ENDING_SWEEP].node);
    for (size_t i = 0; i < game->table.awards.count; i++) {
        ARRAY_PUSH(linter->arena, &nodes, game->table.awards.items[i].when.node);
    }
    for (size_t i = 0; i < nodes.count; i++) {
        Question question = {game, &nodes.items[i], 1, .subject = "check"};
        if (nodes.items[i] != NULL && !nodes.items[i]->parametric &&
            game_ask(linter->run, linter->arena, &question) == NULL) {
            return false;
        }
    }
    return true;
}

static bool lint_game(Linter *linter, Report *report) {
    const Odds *odds = odds_count(linter->run, linter->arena, linter->game, ODDS_ALL);
    Witnessed witnessed = odds == NULL ? (Witnessed){0} : witnessed_by(linter->arena, odds);
    if (odds == NULL || !try_other_rules(linter) || !lint_find_unreachable(linter, witnessed)) {
        return false;
    }
    for (size_t i = 0; i < linter->game->findings.count; i++) {
        lint_add(linter, NULL, linter->game->findings.items[i]);
    }
    lint_find_settled_parts(linter, witnessed, lint_side_steps(linter->run));
    RunMark mark = run_mark(linter->run);
    lint_find_unpaid(linter, witnessed);
    lint_find_idle_rules(linter);
    run_rewind(linter->run, mark);
    lint_try_table(linter);
    if (linter->game->categories.count > 0) {
        add_inversions(linter, report, odds);
        if (!add_uncovered(linter, report, odds)) {
            return false;
        }
    }
    lint_sort(linter);
    return true;
}

static size_t count_findings(const Findings *findings, bool notes) {
    size_t count = 0;
    for (size_t i = 0; i < findings->count; i++) {
        count += findings->items[i].is_note == notes;
    }
    return count;
}

// All but the inversions that the game's parent has too.
static Findings own_findings(const Linter *linter, Report *report) {
    Run side;
    run_begin_side(&side, linter->run, lint_side_steps(linter->run));
    Linter parent = {&side, &side.arena, game_parent(&side, &side.arena, linter->game), {0}};
    const Odds *odds = parent.game == NULL || parent.game->categories.count == 0
                           ? NULL
                           : odds_count(&side, &side.arena, parent.game, ODDS_CATEGORIES);
    if (odds != NULL) {
        add_inversions(&parent, report, odds);
    }
    Map inherited = {0};
    for (size_t i = 0; i < parent.findings.count; i++) {
        map_put(&inherited, &side.arena, parent.findings.items[i].name, &parent);
    }
    Findings own = {0};
    for (size_t i = 0; i < linter->findings.count; i++) {
        Finding finding = linter->findings.items[i];
        if (strcmp(finding.kind, "inversion") != 0 || map_get(&inherited, finding.name) == NULL) {
            ARRAY_PUSH(linter->arena, &own, finding);
        }
    }
    run_end_side(&side);
    return own;
}

// Gives how many it has told.
static size_t describe_findings(Report *report, const Linter *linter) {
    Arena *arena = &report->arena;
    Findings told = report->options.details || !report_is_for_people(report)
                        ? linter->findings
                        : own_findings(linter, report);
    size_t notes = count_findings(&told, true);
    size_t inherited = linter->findings.count - told.count;
    report_sentence(report, SENTENCE_VERDICT,
                    notes > 0        ? MSG_CHECK_COUNT_NOTES
                    : told.count > 0 ? MSG_CHECK_COUNT
                    : inherited > 0  ? MSG_CHECK_NOTHING_NEW
                                     : MSG_CHECK_CLEAN,
                    count_text(arena, (int64_t)(told.count - notes)), notes);
    for (size_t i = 0; i < told.count; i++) {
        const Finding *finding = &told.items[i];
        report_sentence(report, finding->is_note ? SENTENCE_PLAIN : SENTENCE_WARNING,
                        phrase_exists(finding->hint) ? MSG_CHECK_HINTED_FINDING : MSG_CHECK_FINDING,
                        place_text(arena, finding->span), finding->kind,
                        finding->is_note ? PHRASE(arena, MSG_CHECK_AS_NOTE, finding->message)
                                         : finding->message,
                        finding->hint);
        report_sentence(report, SENTENCE_CODE, written_text(arena, finding->statement));
    }
    if (inherited > 0) {
        report_sentence(report, SENTENCE_NOTE, MSG_CHECK_INHERITED, inherited);
    }
    return told.count;
}

// For programs; people get sentences.
static void list_findings(Report *report, ReportTable *warnings, ReportTable *notes,
                          const Linter *linter) {
    for (size_t i = 0; i < linter->findings.count; i++) {
        const Finding *finding = &linter->findings.items[i];
        ReportTable *table = finding->is_note ? notes : warnings;
        report_next_row(table);
        report_cell(table, "game", NULL, cell_text(linter->game->title));
        report_cell(table, "kind", NULL, cell_text(finding->kind));
        report_cell(table, "name", NULL, cell_text(finding->name));
        report_cell(table, "file", NULL, cell_text(finding->span.source->name));
        report_cell(table, "line", NULL, cell_count((int64_t)span_line(finding->span)));
        report_cell(table, "message", NULL, cell_text(SAY(report, finding->message)));
        report_cell(table, "hint", NULL,
                    cell_text(phrase_exists(finding->hint) ? SAY(report, finding->hint) : NULL));
    }
}

// A run that fails prints no result, so the findings go out as messages.
static void fail_strictly(Run *run, const Linter *linters, size_t count, size_t total) {
    for (const Linter *linter = linters; linter < linters + count; linter++) {
        for (size_t i = 0; i < linter->findings.count; i++) {
            lint_warn(run, &linter->findings.items[i]);
        }
    }
    run_hint(run, run_error(run, NOWHERE, MSG_CHECK_STRICT, total), MSG_CHECK_STRICT_HINT);
}

bool analyse_check(Run *run, const Game *const *games, size_t count, const Request *request,
                   Report *report) {
    Linter *linters = ARENA_ARRAY(&report->arena, Linter, count);
    size_t total = 0;
    bool sound = true;
    for (size_t i = 0; i < count && !run->stopped; i++) {
        linters[i] = (Linter){run, &report->arena, games[i], {0}};
        sound = lint_game(&linters[i], report) && sound;
        total += count_findings(&linters[i].findings, false);
    }
    if (!sound || run->stopped) {
        return false;
    }
    if (request->strict && total > 0) {
        fail_strictly(run, linters, count, total);
        return false;
    }
    report_title(report, count == 1 ? SAY(report, MSG_CHECK_TITLE, games[0]->title)
                                    : SAY(report, MSG_CHECK_TITLE_MANY,
                                          count_text(&report->arena, (int64_t)count)));
    report->hides_blocks = true;
    ReportTable *warnings = report_rows(report, report->json, "warnings");
    ReportTable *notes = report_rows(report, report->json, "notes");
    report->hides_blocks = false;
    size_t told = 0;
    for (size_t i = 0; i < count; i++) {
        list_findings(report, warnings, notes, &linters[i]);
        if (count > 1) {
            report_section(report, games[i]->title);
        }
        told += describe_findings(report, &linters[i]);
    }
    if (told > 0) {
        report_sentence(report, SENTENCE_NOTE, MSG_CHECK_HOW_TO_ALLOW);
    }
    return true;
}
