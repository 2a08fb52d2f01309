// How each later game's categories differ from the first's: in rank order, and in the throws that
// move from one category to another.
#include "analysis/compare/matching.h"
#include "analysis/rule_text.h"
#include "base/messages/compare.def"

#include <string.h>

enum { MOST_RANKS_LISTED = 40, MOST_MOVES_LISTED = 60, STEPS_PER_RULE = 500 };

static void list_ranks(const Comparison *comparison, const CategoryMatch *matches) {
    Report *report = comparison->report;
    ARRAY_OF(const CategoryMatch *) shown = {0};
    size_t ranks = 0;
    for (size_t game = 0; game < comparison->count; game++) {
        if (game == 0 || matches[game].is_reordered) {
            ARRAY_PUSH(&report->arena, &shown, &matches[game]);
            size_t count = comparison->games[game].game->categories.count;
            ranks = count > ranks ? count : ranks;
        }
    }
    if (shown.count == 1 ||
        (ranks > MOST_RANKS_LISTED && !report->options.exact && report_is_for_people(report))) {
        return;
    }
    report_section(report, MSG_COMPARE_RANK_ORDER);
    ReportTable *table = report_table(report, "ranks");
    for (size_t rank = 0; rank < ranks; rank++) {
        report_next_row(table);
        report_cell(table, "rank", MSG_COMPARE_RANK, cell_count((int64_t)rank + 1));
        for (size_t i = 0; i < shown.count; i++) {
            const Compared *compared = shown.items[i]->compared;
            Cell cell = NO_CELL;
            if (rank < compared->game->categories.count &&
                odds_lists_category(compared->odds, rank)) {
                cell = cell_marked(cell_text(compared->game->categories.items[rank].name),
                                   shown.items[i]->moved[rank] ? MARK_CHANGED : MARK_NONE);
            }
            report_cell(table, compared->name, compared->name, cell);
        }
    }
}

// Whether the throw's new category stands above or below its old one in the later game, unless the
// first says otherwise.
static Message direction_of(const CategoryMatch *match, const CategoryMove *move) {
    size_t to_in_first = match->in_first[move->to];
    size_t from_in_other = match->in_other[move->from];
    bool rises = move->to < from_in_other;
    if (from_in_other == NOT_FOUND ||
        (to_in_first != NOT_FOUND && rises != (to_in_first < move->from))) {
        return MSG_COMPARE_BECOMES;
    }
    return rises ? MSG_COMPARE_RISES : MSG_COMPARE_FALLS;
}

static void list_moves(const CategoryMatch *match, Json *list) {
    Report *report = match->comparison->report;
    const Compared *first = match->comparison->games;
    const Compared *compared = match->compared;
    size_t count = compared->moves.moves.count;
    size_t shown =
        count > MOST_MOVES_LISTED && !report->options.exact && report_is_for_people(report)
            ? MOST_MOVES_LISTED
            : count;
    report_section(report, MSG_COMPARE_MOVES, compared->name);
    report_sentence(report, SENTENCE_PLAIN, MSG_COMPARE_MOVED_THROWS,
                    throws_phrase(report, compared->moves.moved));
    ReportTable *table = report_table(report, "moves");
    table->subject = compared->name;
    table->list = list;
    for (size_t i = 0; i < count; i++) {
        const CategoryMove *move = &compared->moves.moves.items[i];
        table->is_kept &= i < shown; // The rest go only to JSON.
        json_integer(report_next_row(table), "game", compared - first);
        report_cell(table, "from", MSG_COMPARE_FROM,
                    cell_text(first->game->categories.items[move->from].name));
        report_cell(table, NULL, NULL, cell_text(SAY(report, direction_of(match, move))),
                    COLUMN_SPARE);
        report_cell(table, "to", MSG_COMPARE_TO,
                    cell_text(compared->game->categories.items[move->to].name), COLUMN_REPEATS);
        report_throws(report, table, move->chance, example_cell(report, move->example));
    }
    if (shown < count) {
        report_sentence(report, SENTENCE_NOTE, MSG_COMPARE_MORE_MOVES,
                        count_text(&report->arena, (int64_t)(count - shown)));
    }
}

// One sentence for all the games that have no moves for one reason.
static void tell_why_no_moves(const Comparison *comparison) {
    static const struct {
        MovesStatus status;
        Message message;
    } reasons[] = {{MOVES_COUNTED, MSG_COMPARE_NONE_MOVE},
                   {MOVES_OTHER_THROW, MSG_COMPARE_OTHER_THROW},
                   {MOVES_OTHER_DICE, MSG_COMPARE_OTHER_DICE},
                   {MOVES_TOO_LARGE, MSG_COMPARE_TOO_LARGE}};
    Report *report = comparison->report;
    bool headed = false;
    for (size_t i = 0; i < COUNT_OF(reasons); i++) {
        Texts names = {0};
        for (size_t game = 1; game < comparison->count; game++) {
            const CategoryMoves *moves = &comparison->games[game].moves;
            if (moves->status == reasons[i].status && moves->moves.count == 0) {
                ARRAY_PUSH(&report->arena, &names, comparison->games[game].name);
            }
        }
        if (names.count == 0) {
            continue;
        }
        if (!headed) {
            report_section(report, MSG_COMPARE_WITHOUT_MOVES);
            headed = true;
        }
        Phrase list =
            names.count + 1 == comparison->count
                ? some_names(&report->arena, &names)
                : phrase_list_texts(&report->arena, MSG_LIST_AND, names.items, names.count);
        report_sentence(report, SENTENCE_PLAIN, reasons[i].message, comparison->games[0].name,
                        list);
    }
}

bool compare_rules(const Comparison *comparison) {
    const Game *first = comparison->games[0].game;
    const CategoryMatch *matches = match_games(comparison);
    list_ranks(comparison, matches);
    Json *moves = json_list(comparison->report->json, "moves");
    Json *counted = json_list(comparison->report->json, "moves_counted");
    Json *totals = json_list(comparison->report->json, "moved");
    for (size_t game = 1; game < comparison->count; game++) {
        if (!run_spend(comparison->run, first->categories.count * STEPS_PER_RULE)) {
            return false;
        }
        const Compared *compared = &comparison->games[game];
        if (compared->moves.status == MOVES_COUNTED) {
            json_unsigned(counted, NULL, game);
        } else if (compared->moves.status == MOVES_TOO_LARGE) {
            run_warning(comparison->run, NOWHERE, MSG_COMPARE_MOVES_LEFT_OUT, first->title,
                        compared->game->title);
        }
        if (compared->moves.moves.count > 0) {
            list_moves(&matches[game], moves);
            Json *total = json_object(totals, NULL);
            json_unsigned(total, "game", game);
            json_chance(total, compared->moves.moved);
        }
    }
    tell_why_no_moves(comparison);
    return true;
}
