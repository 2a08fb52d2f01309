// How each later game's rules differ from the first's: in rank order, in wording, and in the throws
// that move from one category to another.
#include "analysis/compare/compare.h"
#include "analysis/rule_text.h"
#include "base/messages/analysis.def"
#include "base/messages/compare.def"

#include <string.h>

enum {
    MOST_CHANGES_TOLD = 20,
    MOST_RANKS_LISTED = 40,
    MOST_MOVES_LISTED = 60,
    STEPS_PER_RULE = 500
};

// A later game's categories, matched by label with the first's.
typedef struct {
    const Comparison *comparison;
    const Compared *compared;
    size_t *in_first; // for each of its categories, or NOT_FOUND
    size_t *in_other; // for each of the first's
    bool *moved;      // for each of its categories, whether it is out of the first's order
    bool is_related;  // they have a label in common, beside that of the rest
    bool is_reordered;
} Match;

static const Category *first_categories(const Match *match) {
    return match->comparison->games[0].game->categories.items;
}

// Those outside a longest subsequence in the first game's order are the fewest that have moved.
static void find_moved(Arena *arena, Match *match) {
    size_t count = match->compared->game->categories.count;
    size_t *ends = ARENA_ARRAY(arena, size_t, count + 1); // of the best subsequence of each length
    size_t *previous = ARENA_ARRAY(arena, size_t, count);
    size_t longest = 0;
    size_t shared = 0;
    ends[0] = NOT_FOUND;
    for (size_t i = 0; i < count; i++) {
        if (match->in_first[i] == NOT_FOUND) {
            continue;
        }
        size_t length = 0;
        for (size_t most = longest; length < most;) {
            size_t middle = most - (most - length) / 2;
            if (match->in_first[ends[middle]] < match->in_first[i]) {
                length = middle;
            } else {
                most = middle - 1;
            }
        }
        previous[i] = ends[length];
        ends[length + 1] = i;
        longest = length + 1 > longest ? length + 1 : longest;
        match->moved[i] = true;
        shared++;
    }
    for (size_t i = ends[longest]; i != NOT_FOUND; i = previous[i]) {
        match->moved[i] = false;
    }
    match->is_reordered = longest < shared;
}

static Match match_categories(const Comparison *comparison, const Map *first_by_name, size_t game) {
    Arena *arena = &comparison->report->arena;
    const Game *first = comparison->games[0].game;
    const Game *other = comparison->games[game].game;
    size_t count = other->categories.count;
    Match match = {comparison, &comparison->games[game], ARENA_ARRAY(arena, size_t, count),
                   ARENA_ARRAY(arena, size_t, first->categories.count),
                   .moved = ARENA_ARRAY(arena, bool, count)};
    for (size_t i = 0; i < first->categories.count; i++) {
        match.in_other[i] = NOT_FOUND;
    }
    for (size_t i = 0; i < count; i++) {
        const Category *twin = map_get(first_by_name, other->categories.items[i].name);
        match.in_first[i] = twin == NULL ? NOT_FOUND : (size_t)(twin - first->categories.items);
        if (twin != NULL) {
            match.in_other[match.in_first[i]] = i;
            match.is_related |= twin->condition != NULL;
        }
    }
    find_moved(arena, &match);
    return match;
}

static void list_ranks(const Comparison *comparison, const Match *matches) {
    Report *report = comparison->report;
    ARRAY_OF(const Match *) shown = {0};
    size_t ranks = 0;
    for (size_t game = 0; game < comparison->count; game++) {
        if (game == 0 || matches[game].is_reordered) {
            ARRAY_PUSH(&report->arena, &shown, &matches[game]);
            size_t count = comparison->games[game].game->categories.count;
            ranks = count > ranks ? count : ranks;
        }
    }
    if (shown.count == 1 || (ranks > MOST_RANKS_LISTED && !report->options.exact &&
                             report->options.format != FORMAT_CSV)) {
        return;
    }
    report_section(report, SAY(report, MSG_COMPARE_RANK_ORDER));
    ReportTable *table = report_table(report, "ranks");
    report_column(table, "rank", SAY(report, MSG_COMPARE_RANK), COLUMN_PLAIN);
    for (size_t i = 0; i < shown.count; i++) {
        const char *name = shown.items[i]->compared->name;
        report_column(table, name, name, COLUMN_PLAIN);
    }
    Cell *cells = ARENA_ARRAY(&report->arena, Cell, shown.count + 1);
    for (size_t rank = 0; rank < ranks; rank++) {
        cells[0] = cell_count((int64_t)rank + 1);
        for (size_t i = 0; i < shown.count; i++) {
            const Compared *compared = shown.items[i]->compared;
            bool listed = rank < compared->game->categories.count &&
                          odds_lists_category(compared->odds, rank);
            cells[i + 1] =
                !listed ? NO_CELL
                        : cell_marked(cell_text(compared->game->categories.items[rank].name),
                                      shown.items[i]->moved[rank] ? MARK_CHANGED : MARK_NONE);
        }
        report_row(table, cells, shown.count + 1);
    }
}

// Whether a clause is both worded and meant differently.
static bool is_changed(Arena *arena, const Node *a, Span a_span, const Node *b, Span b_span) {
    const char *before = written_text(arena, a_span);
    const char *after = written_text(arena, b_span);
    return (before == NULL || after == NULL || strcmp(before, after) != 0) && !node_same(a, b);
}

static const char *clause_text(Report *report, Span span) {
    return span.source == NULL ? SAY(report, MSG_COMPARE_NO_CLAUSE)
                               : SAY(report, MSG_RULES_CODE, span_text(&report->arena, span));
}

static void tell_clauses(Report *report, const Category *before, const Category *after,
                         Texts *changes) {
    const struct {
        Message message;
        const Node *was, *is;
        Span was_at, is_at;
    } clauses[] = {
        {MSG_COMPARE_NEW_CONDITION, before->condition, after->condition, before->condition_span,
         after->condition_span},
        {MSG_COMPARE_NEW_TIEBREAK, before->tiebreak, after->tiebreak, before->tiebreak_span,
         after->tiebreak_span},
        {MSG_COMPARE_NEW_PAYS, before->pays, after->pays, before->pays_span, after->pays_span},
    };
    for (size_t i = 0; i < COUNT_OF(clauses); i++) {
        if (is_changed(&report->arena, clauses[i].was, clauses[i].was_at, clauses[i].is,
                       clauses[i].is_at)) {
            ARRAY_PUSH(&report->arena, changes,
                       SAY(report, clauses[i].message, after->name,
                           clause_text(report, clauses[i].is_at),
                           clause_text(report, clauses[i].was_at)));
        }
    }
}

static bool same_worth(mpq_srcptr a, mpq_srcptr b) {
    return a == NULL || b == NULL ? a == b : mpq_equal(a, b) != 0;
}

// By their wording, since the conditions mention categories that may themselves have changed.
static bool have_same_table(Arena *arena, const TableRules *a, const TableRules *b) {
    bool same = a->players == b->players && a->overtime == b->overtime && a->laps == b->laps &&
                a->prizes.count == b->prizes.count && a->awards.count == b->awards.count &&
                !is_changed(arena, a->sweep, a->sweep_span, b->sweep, b->sweep_span) &&
                (a->stop_span.source == b->stop_span.source ||
                 !is_changed(arena, a->stop, a->stop_span, b->stop, b->stop_span));
    for (size_t i = 0; same && i < a->prizes.count; i++) {
        const Prize *x = &a->prizes.items[i];
        const Prize *y = &b->prizes.items[i];
        same = strcmp(x->name, y->name) == 0 && x->stock == y->stock && x->contest == y->contest &&
               same_worth(x->worth, y->worth);
    }
    for (size_t i = 0; same && i < a->awards.count; i++) {
        same = strcmp(span_text(arena, a->awards.items[i].span),
                      span_text(arena, b->awards.items[i].span)) == 0;
    }
    return same;
}

static Texts changes_of(const Match *match) {
    Report *report = match->comparison->report;
    Arena *arena = &report->arena;
    const Game *first = match->comparison->games[0].game;
    const Game *other = match->compared->game;
    Texts changes = {0};
    Texts missing = {0};
    for (size_t i = 0; i + 1 < first->categories.count; i++) {
        if (match->in_other[i] == NOT_FOUND) {
            ARRAY_PUSH(arena, &missing, first->categories.items[i].name);
        }
    }
    if (missing.count > 0) {
        ARRAY_PUSH(arena, &changes, SAY(report, MSG_COMPARE_LACKS, some_names(arena, &missing)));
    }
    for (size_t i = 0; i < other->categories.count; i++) {
        const Category *category = &other->categories.items[i];
        if (match->in_first[i] != NOT_FOUND) {
            tell_clauses(report, &first_categories(match)[match->in_first[i]], category, &changes);
        } else if (category->condition != NULL) {
            ARRAY_PUSH(arena, &changes,
                       SAY(report, MSG_COMPARE_ADDS, category->name,
                           clause_text(report, category->condition_span)));
        }
        if (match->moved[i]) {
            // With no category above it, the one below is named.
            ARRAY_PUSH(arena, &changes,
                       SAY(report, i == 0 ? MSG_COMPARE_MOVED_TOP : MSG_COMPARE_MOVED,
                           category->name, category[i == 0 ? 1 : -1].name));
        }
    }
    if (!have_same_table(arena, &first->table, &other->table)) {
        ARRAY_PUSH(arena, &changes, SAY(report, MSG_COMPARE_OTHER_TABLE));
    }
    return changes;
}

// Whether the throw's new category stands above or below its old one in the later game, unless the
// first says otherwise.
static Cell direction_cell(const Match *match, const Move *move) {
    size_t to_in_first = match->in_first[move->to];
    size_t from_in_other = match->in_other[move->from];
    bool rises = move->to < from_in_other;
    if (from_in_other == NOT_FOUND ||
        (to_in_first != NOT_FOUND && rises != (to_in_first < move->from))) {
        return cell_text(SAY(match->comparison->report, MSG_COMPARE_BECOMES));
    }
    return cell_text(SAY(match->comparison->report, rises ? MSG_COMPARE_RISES : MSG_COMPARE_FALLS));
}

static void list_moves(const Match *match) {
    Report *report = match->comparison->report;
    const Compared *compared = match->compared;
    const Moves *moves = &compared->moves;
    report_sentence(report, SENTENCE_VERDICT, MSG_COMPARE_MOVED_THROWS,
                    throws_phrase(report, moves->moved));
    ReportTable *table = report_table(report, "moves");
    table->subject = compared->name;
    report_column(table, "from", SAY(report, MSG_COMPARE_FROM), COLUMN_PLAIN);
    report_column(table, NULL, "", COLUMN_SPARE);
    report_column(table, "to", SAY(report, MSG_COMPARE_TO), COLUMN_REPEATS);
    report_column(table, "ways", SAY(report, MSG_WAYS), COLUMN_PLAIN);
    report_column(table, "probability", SAY(report, MSG_CHANCE), COLUMN_PLAIN);
    report_column(table, "example", SAY(report, MSG_EXAMPLE), COLUMN_WRAPS);
    size_t count = moves->moves.count;
    bool lists_all =
        count <= MOST_MOVES_LISTED || report->options.exact || report->options.format == FORMAT_CSV;
    for (size_t i = 0; i < (lists_all ? count : MOST_MOVES_LISTED); i++) {
        const Move *move = &moves->moves.items[i];
        REPORT_ROW(table, cell_text(first_categories(match)[move->from].name),
                   direction_cell(match, move),
                   cell_text(compared->game->categories.items[move->to].name),
                   ways_cell(report, move->chance), cell_percent(chance_ratio(move->chance)),
                   example_cell(report, move->example));
    }
    if (!lists_all) {
        report_sentence(report, SENTENCE_NOTE, MSG_COMPARE_MORE_MOVES,
                        count_text(&report->arena, (int64_t)(count - MOST_MOVES_LISTED)));
    }
}

static void tell_differences(const Match *match) {
    Report *report = match->comparison->report;
    Texts changes = match->is_related ? changes_of(match) : (Texts){0};
    if (changes.count == 0 && match->compared->moves.moves.count == 0) {
        return;
    }
    report_section(report, SAY(report, MSG_COMPARE_AGAINST, match->compared->name,
                               match->comparison->games[0].name));
    size_t told = changes.count <= MOST_CHANGES_TOLD || report->options.exact ? changes.count
                                                                              : MOST_CHANGES_TOLD;
    for (size_t i = 0; i < told; i++) {
        report_sentence(report, SENTENCE_ITEM, changes.items[i]);
    }
    if (told < changes.count) {
        report_sentence(report, SENTENCE_NOTE, MSG_COMPARE_MORE_CHANGES,
                        count_text(&report->arena, (int64_t)(changes.count - told)));
    }
    if (match->compared->moves.moves.count > 0) {
        list_moves(match);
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
            const Moves *moves = &comparison->games[game].moves;
            if (moves->status == reasons[i].status && moves->moves.count == 0) {
                ARRAY_PUSH(&report->arena, &names, comparison->games[game].name);
            }
        }
        if (names.count == 0) {
            continue;
        }
        if (!headed) {
            report_section(report, SAY(report, MSG_COMPARE_WITHOUT_MOVES));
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
    Arena *arena = &comparison->report->arena;
    const Game *first = comparison->games[0].game;
    Map by_name = {0};
    for (size_t i = 0; i < first->categories.count; i++) {
        map_put(&by_name, arena, first->categories.items[i].name, &first->categories.items[i]);
    }
    Match *matches = ARENA_ARRAY(arena, Match, comparison->count);
    for (size_t game = 0; game < comparison->count; game++) {
        matches[game] = match_categories(comparison, &by_name, game);
    }
    list_ranks(comparison, matches);
    for (size_t game = 1; game < comparison->count; game++) {
        if (!run_spend(comparison->run, first->categories.count * STEPS_PER_RULE)) {
            return false;
        }
        tell_differences(&matches[game]);
    }
    tell_why_no_moves(comparison);
    return true;
}
