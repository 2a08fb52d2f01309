// How each later game's rules differ from the first's: in rank order, in wording, and in the throws
// that move from one category to another.
#include "analysis/compare/compare.h"
#include "analysis/rule_text.h"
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
} CategoryMatch;

typedef ARRAY_OF(Phrase) RuleChanges;

// The fewest categories that can be said to have moved are those outside a longest subsequence that
// is in the first game's order. If A B C D has become A D B C, that is A B C, and only D has moved.
static void find_moved(Arena *arena, CategoryMatch *match) {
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

static CategoryMatch match_categories(const Comparison *comparison, const Map *first_by_name,
                                      size_t game) {
    Arena *arena = &comparison->report->arena;
    const Game *first = comparison->games[0].game;
    const Game *other = comparison->games[game].game;
    size_t count = other->categories.count;
    CategoryMatch match = {comparison, &comparison->games[game], ARENA_ARRAY(arena, size_t, count),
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

// Whether a clause is both worded and meant differently.
static bool is_changed(Arena *arena, const Node *a, Span a_span, const Node *b, Span b_span) {
    const char *before = written_text(arena, a_span);
    const char *after = written_text(arena, b_span);
    return (before == NULL || after == NULL || strcmp(before, after) != 0) && !node_same(a, b);
}

static Phrase clause_phrase(Arena *arena, Span span) {
    return span.source == NULL ? phrase_of(MSG_COMPARE_NO_CLAUSE)
                               : PHRASE(arena, MSG_QUOTED, span_text(arena, span));
}

static void add_clause(Arena *arena, RuleChanges *changes, Message message, const char *name,
                       const Node *was, Span was_at, const Node *is, Span is_at) {
    if (is_changed(arena, was, was_at, is, is_at)) {
        ARRAY_PUSH(arena, changes,
                   PHRASE(arena, message, name, clause_phrase(arena, is_at),
                          clause_phrase(arena, was_at)));
    }
}

static void add_clauses(Arena *arena, RuleChanges *changes, const Category *was,
                        const Category *is) {
    add_clause(arena, changes, MSG_COMPARE_NEW_CONDITION, is->name, was->condition,
               was->condition_span, is->condition, is->condition_span);
    add_clause(arena, changes, MSG_COMPARE_NEW_TIEBREAK, is->name, was->tiebreak,
               was->tiebreak_span, is->tiebreak, is->tiebreak_span);
    add_clause(arena, changes, MSG_COMPARE_NEW_PAYS, is->name, was->pays, was->pays_span, is->pays,
               is->pays_span);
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

static RuleChanges changes_of(const CategoryMatch *match) {
    Arena *arena = &match->comparison->report->arena;
    const Game *first = match->comparison->games[0].game;
    const Game *other = match->compared->game;
    RuleChanges changes = {0};
    Texts missing = {0};
    for (size_t i = 0; i + 1 < first->categories.count; i++) {
        if (match->in_other[i] == NOT_FOUND) {
            ARRAY_PUSH(arena, &missing, first->categories.items[i].name);
        }
    }
    if (missing.count > 0) {
        ARRAY_PUSH(arena, &changes, PHRASE(arena, MSG_COMPARE_LACKS, some_names(arena, &missing)));
    }
    for (size_t i = 0; i < other->categories.count; i++) {
        const Category *category = &other->categories.items[i];
        if (match->in_first[i] != NOT_FOUND) {
            add_clauses(arena, &changes, &first->categories.items[match->in_first[i]], category);
        } else if (category->condition != NULL) {
            ARRAY_PUSH(arena, &changes,
                       PHRASE(arena, MSG_COMPARE_ADDS, category->name,
                              clause_phrase(arena, category->condition_span)));
        }
        if (match->moved[i]) {
            // With no category above it, the one below is named.
            ARRAY_PUSH(arena, &changes,
                       PHRASE(arena, i == 0 ? MSG_COMPARE_MOVED_TOP : MSG_COMPARE_MOVED,
                              category->name, category[i == 0 ? 1 : -1].name));
        }
    }
    if (!have_same_table(arena, &first->table, &other->table)) {
        ARRAY_PUSH(arena, &changes, phrase_of(MSG_COMPARE_OTHER_TABLE));
    }
    return changes;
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
    report_sentence(report, SENTENCE_VERDICT, MSG_COMPARE_MOVED_THROWS,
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

static void tell_differences(const CategoryMatch *match, Json *moves) {
    Report *report = match->comparison->report;
    RuleChanges changes =
        match->is_related && report_is_for_people(report) ? changes_of(match) : (RuleChanges){0};
    if (changes.count == 0 && match->compared->moves.moves.count == 0) {
        return;
    }
    report_section(report, MSG_COMPARE_AGAINST, match->compared->name,
                   match->comparison->games[0].name);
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
        list_moves(match, moves);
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
    Arena *arena = &comparison->report->arena;
    const Game *first = comparison->games[0].game;
    Map by_name = {0};
    for (size_t i = 0; i < first->categories.count; i++) {
        map_put(&by_name, arena, first->categories.items[i].name, &first->categories.items[i]);
    }
    CategoryMatch *matches = ARENA_ARRAY(arena, CategoryMatch, comparison->count);
    for (size_t game = 0; game < comparison->count; game++) {
        matches[game] = match_categories(comparison, &by_name, game);
    }
    list_ranks(comparison, matches);
    Json *moves = json_list(comparison->report->json, "moves");
    Json *counted = json_list(comparison->report->json, "moves_counted");
    Json *totals = json_list(comparison->report->json, "moved");
    for (size_t game = 1; game < comparison->count; game++) {
        if (!run_spend(comparison->run, first->categories.count * STEPS_PER_RULE)) {
            return false;
        }
        tell_differences(&matches[game], moves);
        const Compared *compared = &comparison->games[game];
        if (compared->moves.status == MOVES_COUNTED) {
            json_unsigned(counted, NULL, game);
        } else if (compared->moves.status == MOVES_TOO_LARGE) {
            run_warning(comparison->run, NOWHERE, MSG_COMPARE_MOVES_LEFT_OUT, first->title,
                        compared->game->title);
        }
        if (compared->moves.moves.count > 0) {
            Json *total = json_object(totals, NULL);
            json_unsigned(total, "game", game);
            json_chance(total, compared->moves.moved);
        }
    }
    tell_why_no_moves(comparison);
    return true;
}
