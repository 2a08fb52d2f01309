// Finds the categories and events that no throw reaches, and why. `given` is left aside: a throw
// that it discards is no surprise to whoever wrote it.
#include "analysis/lint/surprises.h"

#include "analysis/overlap/overlap.h"
#include "analysis/wording.h"
#include "base/messages/lint.def"
#include "game/graph.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MOST_REASONS = 20, LEAST_SIDE_SECONDS = 1, MOST_SIDE_SECONDS = 4 };

// A category or an event that may be out of reach.
typedef struct {
    const char *name;
    const Node *condition;
    Span condition_span;
    const Category *category; // NULL for an event
    Span statement;
} Suspect;

typedef ARRAY_OF(Suspect) Suspects;

static size_t word_length(const char *text) {
    size_t length = 0;
    while (isalpha((unsigned char)text[length])) {
        length++;
    }
    return length;
}

static const char *skip_any(const char *text, const char *const *marks, size_t count) {
    for (size_t i = 0; i < count;) {
        size_t length = strlen(marks[i]);
        bool found = strncmp(text, marks[i], length) == 0;
        text += found ? length : 0;
        i = found ? 0 : i + 1;
    }
    return text;
}

// Takes the next word, and says whether it is this one.
static bool take_word(const char **text, const char *word) {
    static const char *const gaps[] = {" ", "\t", ",", "　", "，", "、"};
    const char *start = skip_any(*text, gaps, COUNT_OF(gaps));
    size_t length = word_length(start);
    *text = start + length;
    return length == strlen(word) && strncasecmp(start, word, length) == 0;
}

bool is_allowed(Arena *arena, Span statement, const char *kind) {
    static const char *const signs[] = {"#", "＃"};
    const char *at = statement.source == NULL ? "" : span_comments(arena, statement);
    while (*at != '\0') {
        const char *comment = skip_any(at, signs, COUNT_OF(signs));
        bool opens = comment != at;
        at = opens ? comment : at + 1;
        if (!opens || !take_word(&at, "allow")) {
            continue;
        }
        const char *before = comment;
        while (before != at) {
            before = at;
            if (take_word(&at, kind)) {
                return true;
            }
        }
    }
    return false;
}

bool category_allows(Arena *arena, const Category *category, const char *kind) {
    return is_allowed(arena, category->rule_span, kind) ||
           is_allowed(arena, category->changed_span, kind) ||
           is_allowed(arena, category->name_span, kind);
}

Span category_place(const Category *category) {
    return category->changed_span.source != NULL ? category->changed_span : category->name_span;
}

void side_run_init(Run *side, Run *run) {
    double spent = run_seconds(run);
    double seconds = fmin(LEAST_SIDE_SECONDS + spent, MOST_SIDE_SECONDS);
    run_begin_side(side, run, fmin(seconds, (run->max_seconds - spent) / 2) * STEPS_PER_SECOND);
}

// For a comparison with a constant, the values that the other side does take; or NULL.
static const char *values_taken(Search *search, Run *side, const Node *test) {
    bool compares = test->type == NODE_OPERATOR &&
                    ((test->op >= OP_EQUAL && test->op <= OP_AT_LEAST) || test->op == OP_IN);
    if (!compares || test->parts[0]->random == test->parts[1]->random) {
        return NULL;
    }
    const Node *varying = test->parts[test->parts[0]->random ? 0 : 1];
    Arena *arena = search->arena;
    // A word such as `has` becomes a comparison, whose sides were never written.
    bool is_written =
        varying->span.start != test->span.start || varying->span.end != test->span.end;
    const char *written = is_written ? written_text(arena, varying->span) : NULL;
    Question question = {search->game, &varying, 1, "reasons", .ignore_given = true};
    const Distribution *taken = written == NULL ? NULL : engine_ask(side, &side->arena, &question);
    if (taken == NULL || taken->count == 0) {
        return NULL;
    }
    Texts values = {0};
    for (size_t i = 0; i < taken->count; i++) {
        ARRAY_PUSH(arena, &values, value_quote(arena, taken->outcomes[i].values[0]));
    }
    if (values.count == 1) {
        return SAY_IN(arena, search->language, MSG_CHECK_IS_ALWAYS, written, values.items[0]);
    }
    Value least = taken->outcomes[0].values[0];
    Value most = taken->outcomes[taken->count - 1].values[0];
    if (values.count > 2 && least.type == VALUE_INTEGER && most.type == VALUE_INTEGER &&
        (uint64_t)most.integer - (uint64_t)least.integer == values.count - 1) {
        return SAY_IN(arena, search->language, MSG_CHECK_RUNS_FROM, written, values.items[0],
                      values.items[values.count - 1]);
    }
    return SAY_IN(arena, search->language, MSG_CHECK_TAKES_ONLY, written,
                  some_names(arena, search->language, &values));
}

// Why no throw meets the condition, or NULL if there is no short answer.
static const char *reason_for_never(Search *search, Run *side, const Node *condition) {
    if (condition->type != NODE_AND) {
        return values_taken(search, side, condition);
    }
    Question question = {search->game, condition->parts, condition->count, "reasons",
                         .ignore_given = true};
    const Coverage *parts = count_coverage(side, &side->arena, &question, NULL);
    for (size_t i = 0; parts != NULL && i < condition->count; i++) {
        if (parts[i].shares.count == 0) {
            return reason_for_never(search, side, condition->parts[i]);
        }
    }
    return parts == NULL ? NULL : MSG_CHECK_NOT_TOGETHER->patterns[search->language];
}

static void add_never(Search *search, Run *side, const Suspect *suspect) {
    Arena *arena = search->arena;
    if (suspect->category != NULL ? category_allows(arena, suspect->category, "never")
                                  : is_allowed(arena, suspect->statement, "never")) {
        return;
    }
    bool explains = search->findings.count < MOST_REASONS && !side->stopped;
    ARRAY_PUSH(
        arena, &search->findings,
        (Finding){"never", suspect->name, PHRASE(arena, MSG_CHECK_NEVER, suspect->name),
                  phrase_text(explains ? reason_for_never(search, side, suspect->condition) : NULL),
                  suspect->condition_span, suspect->statement});
}

static void add_shadowed(Search *search, const Category *category, const Coverage *coverage) {
    Arena *arena = search->arena;
    if (category_allows(arena, category, "shadowed")) {
        return;
    }
    Texts takers = {0};
    const Share *largest = &coverage->shares.items[0];
    for (size_t i = 0; i < coverage->shares.count; i++) {
        const Share *share = &coverage->shares.items[i];
        ARRAY_PUSH(arena, &takers, search->game->categories.items[share->taker].name);
        largest = mpz_cmp(share->weight, largest->weight) > 0 ? share : largest;
    }
    const char *taker = search->game->categories.items[largest->taker].name;
    const char *hint = largest->example == NULL || largest->example->count == 0
                           ? SAY_IN(arena, search->language, MSG_CHECK_MOVE_UP, taker)
                           : SAY_IN(arena, search->language, MSG_CHECK_TAKEN_EXAMPLE,
                                    example_text(arena, largest->example), taker);
    const char *message = SAY_IN(arena, search->language, MSG_CHECK_SHADOWED, category->name,
                                 some_names(arena, search->language, &takers));
    ARRAY_PUSH(arena, &search->findings,
               (Finding){"shadowed", category->name, phrase_text(message), phrase_text(hint),
                         category_place(category), category->rule_span});
}

// The category of any throw, even one that `given` discards and on which a condition fails.
static const Node *category_before_given(Search *search) {
    const Game *game = search->game;
    if (game->given == NULL) {
        return game->category;
    }
    Graph *graph = graph_new(search->run, search->arena, false);
    Nodes conditions = category_conditions(search->arena, game, 0);
    for (size_t i = 0; i < conditions.count; i++) {
        conditions.items[i] = graph_node(graph, NODE_LENIENT, NOWHERE, &conditions.items[i], 1);
    }
    return graph_node(graph, NODE_FIRST, NOWHERE, conditions.items, conditions.count);
}

// The suspects are all categories, or all events.
static bool examine(Search *search, const Suspects *suspects) {
    if (suspects->count == 0) {
        return true;
    }
    bool of_categories = suspects->items[0].category != NULL;
    Nodes conditions = {0};
    for (size_t i = 0; i < suspects->count; i++) {
        ARRAY_PUSH(search->arena, &conditions, suspects->items[i].condition);
    }
    Question question = {search->game, conditions.items,     conditions.count,
                         "warnings",   .ignore_given = true, .wants_examples = of_categories};
    const Coverage *coverages =
        count_coverage(search->run, search->arena, &question,
                       of_categories ? category_before_given(search) : NULL);
    if (coverages == NULL) {
        return false;
    }
    Run side;
    side_run_init(&side, search->run);
    for (size_t i = 0; i < suspects->count; i++) {
        const Category *category = suspects->items[i].category;
        size_t shares = coverages[i].shares.count;
        if (shares == 0) {
            add_never(search, &side, &suspects->items[i]);
        } else if (category != NULL && coverages[i].shares.items[shares - 1].taker !=
                                           (size_t)(category - search->game->categories.items)) {
            add_shadowed(search, category, &coverages[i]);
        }
    }
    run_end_side(&side);
    return true;
}

bool find_unreachable(Search *search, Witnessed witnessed) {
    const Game *game = search->game;
    Suspects categories = {0};
    for (size_t i = 0; i + 1 < game->categories.count; i++) {
        const Category *category = &game->categories.items[i];
        if (witnessed.categories == NULL || !witnessed.categories[i]) {
            ARRAY_PUSH(search->arena, &categories,
                       (Suspect){category->name, category->condition, category->condition_span,
                                 category, category->rule_span});
        }
    }
    Suspects events = {0};
    for (size_t i = 0; i < game->events.count; i++) {
        const Item *event = &game->events.items[i];
        if (witnessed.events == NULL || !witnessed.events[i]) {
            ARRAY_PUSH(search->arena, &events,
                       (Suspect){event->name, event->node, event->body_span, NULL, event->span});
        }
    }
    return examine(search, &categories) && examine(search, &events);
}

// The loader words its findings in English. Each of its cures ends in the code to write, which is
// all that another language needs of it.
static const struct {
    const char *kind;
    Message message;
    bool comes_with_every_run;
} LOADED_KINDS[] = {
    {"stray", MSG_CHECK_STRAY, true}, {"hidden", MSG_CHECK_HIDDEN, true},
    {"shape", MSG_CHECK_SHAPE, true}, {"unused", MSG_CHECK_UNUSED, false},
    {"face", MSG_CHECK_FACE, false},
};

void add_loaded_findings(Search *search, bool all) {
    Arena *arena = search->arena;
    for (size_t i = 0; i < search->game->findings.count; i++) {
        Finding finding = search->game->findings.items[i];
        size_t k = 0;
        while (k + 1 < COUNT_OF(LOADED_KINDS) && strcmp(finding.kind, LOADED_KINDS[k].kind) != 0) {
            k++;
        }
        if (!(all || LOADED_KINDS[k].comes_with_every_run) ||
            is_allowed(arena, finding.statement, finding.kind)) {
            continue;
        }
        if (search->language != LANGUAGE_ENGLISH) {
            const char *code = strchr(phrase_words(arena, LANGUAGE_ENGLISH, finding.hint), '`');
            finding.message = PHRASE(arena, LOADED_KINDS[k].message, finding.name,
                                     span_text(arena, finding.span), code);
            finding.hint = NO_PHRASE;
        }
        ARRAY_PUSH(arena, &search->findings, finding);
    }
}

typedef struct {
    size_t file, start, found;
    Finding finding;
} Placed;

static int compare_places(const void *left, const void *right) {
    const Placed *a = left;
    const Placed *b = right;
    if (a->file != b->file) {
        return a->file < b->file ? -1 : 1;
    }
    if (a->start != b->start) {
        return a->start < b->start ? -1 : 1;
    }
    return (a->found > b->found) - (a->found < b->found);
}

void sort_findings(Search *search) {
    const Game *game = search->game;
    size_t count = search->findings.count;
    if (count < 2) {
        return;
    }
    Placed *placed = ARENA_ARRAY(search->arena, Placed, count);
    for (size_t i = 0; i < count; i++) {
        Finding finding = search->findings.items[i];
        size_t file = 0;
        while (file < game->sources.count && game->sources.items[file] != finding.span.source) {
            file++;
        }
        placed[i] = (Placed){file, finding.span.start, i, finding};
    }
    qsort(placed, count, sizeof *placed, compare_places);
    for (size_t i = 0; i < count; i++) {
        search->findings.items[i] = placed[i].finding;
    }
}

void report_finding(Run *run, Language language, const Finding *finding) {
    Diagnostic *warning =
        run_warningf(run, finding->span, "%s [%s]",
                     phrase_words(&run->arena, language, finding->message), finding->kind);
    if (phrase_exists(finding->hint)) {
        run_hint(run, warning, phrase_words(&run->arena, language, finding->hint));
    }
}
