#include "analysis/advise/advise.h"

#include "analysis/lint/warnings.h"
#include "analysis/rule_text.h"
#include "base/messages/advise.def"
#include "base/messages/play.def"
#include "math/figure_arithmetic.h"

#include <stdlib.h>

// People get so many positions in full, and of each so many options.
enum { MOST_IN_FULL = 4, MOST_OPTIONS = 12 };

typedef struct {
    Run *run;
    Report *report;
    const Game *game;
    ARRAY_OF(AdvisedPosition) positions;
    bool wants_all; // in full
    size_t options; // kept so far
} Advisory;

const char *shown_text(Arena *arena, const Variable *variable, Value value) {
    return value_is_fault(value) ? "?"
                                 : value_format(arena, variable_shown(arena, variable, value));
}

static const char *option_text(Arena *arena, Value option) {
    return shown_text(arena, &(Variable){0}, option);
}

static const Advice *kept_advice(Arena *arena, const Advice *advice) {
    Advice *kept = arena_copy(arena, advice, sizeof *kept);
    size_t count = advice->count + advice->is_ruled;
    Figure *worths = arena_copy(arena, advice->worths, count * sizeof *worths);
    for (size_t i = 0; i < count; i++) {
        if (worths[i].method == FIGURE_EXACT) {
            worths[i] = figure_of_ratio(arena, worths[i].exact.top, ratio_bottom(worths[i].exact));
        }
    }
    kept->worths = worths;
    kept->options = arena_copy(arena, advice->options, advice->count * sizeof(Value));
    return kept;
}

static void refuse_many(const Advisory *advisory, const ChoicePlace *place, int64_t limit) {
    Run *run = advisory->run;
    Texts names = {0};
    for (size_t i = 0; i < place->variables.count; i++) {
        ARRAY_PUSH(&run->arena, &names, place->variables.items[i].name);
    }
    run_hint(run, run_limit(run, place->span, MSG_ADVISE_TOO_MANY, limit), MSG_ADVISE_NARROW,
             some_names(&run->arena, &names));
}

static bool keep_position(void *context, const Advice *advice) {
    Advisory *advisory = context;
    Arena *arena = &advisory->report->arena;
    AdvisedPosition position = {
        advice->place,
        arena_copy(arena, advice->values, advice->place->variables.count * sizeof(Value)),
        advice->player,
        .best = advice->options[advice->best],
        .is_ruled = advice->is_ruled,
        .is_forced = advice->count == 1};
    Figure best = advice->worths[advice->best];
    for (size_t i = 0; i < advice->count + advice->is_ruled; i++) {
        double loss = fabs(advice->worths[i].value - best.value);
        if (loss > advice->worths[i].error + best.error) {
            widen_losses(i < advice->count ? &position.mistakes : &position.by_strategy,
                         (LossRange){loss, loss});
        }
    }
    if (advisory->wants_all || advisory->positions.count < MOST_IN_FULL) {
        position.in_full = kept_advice(arena, advice);
        advisory->options += advisory->wants_all ? advice->count : 0;
    }
    HEAP_PUSH(arena, &advisory->positions, position);
    if (advisory->positions.count > LIMIT_ADVICE || advisory->options > LIMIT_ADVISED_OPTIONS) {
        refuse_many(advisory, advice->place,
                    advisory->positions.count > LIMIT_ADVICE ? LIMIT_ADVICE
                                                             : LIMIT_ADVISED_OPTIONS);
        return false;
    }
    return true;
}

static int compare_positions(const void *a, const void *b) {
    const AdvisedPosition *x = a;
    const AdvisedPosition *y = b;
    int order = x->place != y->place ? (x->place->span.start > y->place->span.start) -
                                           (x->place->span.start < y->place->span.start)
                                     : (int)x->player - (int)y->player;
    for (size_t i = 0; order == 0 && i < x->place->variables.count; i++) {
        order = value_compare(x->values[i], y->values[i]);
    }
    return order;
}

// "total = 19, pass = 2"
static const char *values_text(Arena *arena, const AdvisedPosition *position) {
    Buffer text = {0};
    buffer_add(&text, "");
    for (size_t i = 0; i < position->place->variables.count; i++) {
        const Variable *variable = &position->place->variables.items[i];
        buffer_format(&text, "%s%s = %s", i == 0 ? "" : ", ", variable->name,
                      shown_text(arena, variable, position->values[i]));
    }
    return buffer_finish(&text, arena);
}

typedef struct {
    size_t option;
    Figure loss;
    bool is_best;
} RankedOption;

static int compare_ranked(const void *a, const void *b) {
    const RankedOption *x = a;
    const RankedOption *y = b;
    return x->is_best != y->is_best ? y->is_best - x->is_best
           : x->loss.value != y->loss.value
               ? (x->loss.value > y->loss.value) - (x->loss.value < y->loss.value)
               : (x->option > y->option) - (x->option < y->option);
}

// In the order that breaks ties.
static RankedOption *losses_of(Arena *arena, const Game *game, const Advice *advice) {
    RankedOption *ranked = ARENA_ARRAY(arena, RankedOption, advice->count);
    bool wants_more = (advice->player == 1) != game->minimises;
    for (size_t i = 0; i < advice->count; i++) {
        Figure loss = figure_minus(arena, advice->worths[wants_more ? advice->best : i],
                                   advice->worths[wants_more ? i : advice->best]);
        ranked[i] = (RankedOption){i, i == advice->best ? figure_of_whole(arena, 0) : loss,
                                   i == advice->best};
    }
    return ranked;
}

static Cell loss_cell(Report *report, const Game *game, Figure loss) {
    return figure_is_exactly(loss, 0) ? cell_range(SAY(report, MSG_ADVISE_AS_GOOD))
                                      : aim_cell(game, loss);
}

// For JSON and CSV.
static void list_position(const Advisory *advisory, const AdvisedPosition *position, Json *list,
                          ReportTable *table) {
    Arena *arena = &advisory->report->arena;
    const Advice *advice = position->in_full;
    Json *object = json_object(list, NULL);
    json_text(object, "choice", position->place->chosen->name);
    json_unsigned(object, "line", span_line(position->place->span));
    json_unsigned(object, "player", position->player);
    Json *values = json_object(object, "values");
    for (size_t i = 0; i < position->place->variables.count; i++) {
        const Variable *variable = &position->place->variables.items[i];
        json_text(values, arena_text(arena, variable->name),
                  shown_text(arena, variable, position->values[i]));
    }
    json_text(object, "best", option_text(arena, position->best));
    json_truth(object, "has_strategy", advice->is_ruled);
    table->list = json_list(object, "options");
    const RankedOption *losses = losses_of(arena, advisory->game, advice);
    const char *text = table->is_kept ? values_text(arena, position) : "";
    for (size_t i = 0; i < advice->count; i++) {
        report_next_row(table);
        report_cell(table, "choice", NULL, cell_text(position->place->chosen->name),
                    COLUMN_NOT_IN_JSON);
        report_cell(table, "line", NULL, cell_count((int64_t)span_line(position->place->span)),
                    COLUMN_NOT_IN_JSON);
        report_cell(table, "player", NULL, cell_count(position->player), COLUMN_NOT_IN_JSON);
        report_cell(table, "position", NULL, cell_text(text), COLUMN_NOT_IN_JSON);
        report_cell(table, "name", NULL, cell_text(option_text(arena, advice->options[i])));
        report_cell(table, "best", NULL, cell_count(i == advice->best), COLUMN_NOT_IN_JSON);
        report_cell(table, "value", NULL, cell_figure(CELL_DECIMAL, advice->worths[i]));
        report_cell(table, "loss", NULL, cell_figure(CELL_DECIMAL, losses[i].loss));
    }
}

static void tell_position(const Advisory *advisory, const AdvisedPosition *position) {
    Report *report = advisory->report;
    Arena *arena = &report->arena;
    const Advice *advice = position->in_full;
    RankedOption *ranked = losses_of(arena, advisory->game, advice);
    qsort(ranked, advice->count, sizeof *ranked, compare_ranked);
    if (position->place->variables.count > 0) {
        report_sentence(report, SENTENCE_PLAIN, MSG_ADVISE_WITH, values_text(arena, position));
    }
    ReportTable *table = report_table(report, NULL);
    size_t shown =
        advice->count > MOST_OPTIONS + 2 && !report->options.exact ? MOST_OPTIONS : advice->count;
    for (size_t i = 0; i < shown; i++) {
        report_next_row(table);
        report_cell(table, NULL, position->place->chosen->name,
                    cell_text(option_text(arena, advice->options[ranked[i].option])));
        report_cell(
            table, NULL,
            PHRASE(arena,
                   advisory->game->aims_at_chance ? MSG_ADVISE_CHANCE_OF : MSG_ADVISE_MEAN_OF,
                   advisory->game->aim.name),
            aim_cell(advisory->game, advice->worths[ranked[i].option]));
        report_cell(table, NULL, MSG_ADVISE_LOSES,
                    i == 0 ? cell_range(SAY(report, MSG_ADVISE_BEST))
                           : loss_cell(report, advisory->game, ranked[i].loss));
    }
    if (shown < advice->count) {
        report_sentence(report, SENTENCE_NOTE, MSG_ADVISE_MORE_OPTIONS,
                        count_text(arena, (int64_t)(advice->count - shown)));
    }
    if (advice->is_ruled) {
        report_sentence(
            report, SENTENCE_NOTE,
            position->by_strategy.most > 0 ? MSG_ADVISE_RULED_WORSE : MSG_ADVISE_RULED_BEST,
            report_phrase(report, aim_cell(advisory->game, advice->worths[advice->count])));
    }
}

static void tell_positions(const Advisory *advisory) {
    Report *report = advisory->report;
    const AdvisedPosition *positions = advisory->positions.items;
    size_t count = advisory->positions.count;
    bool has_two_players = false;
    for (size_t i = 0; i < count; i++) {
        has_two_players |= positions[i].player == 2;
    }
    if (count == 1) {
        report_sentence(report, SENTENCE_VERDICT, MSG_ADVISE_VERDICT,
                        option_text(&report->arena, positions->best));
    } else {
        report_sentence(report, SENTENCE_VERDICT,
                        count == 0        ? MSG_ADVISE_NONE
                        : has_two_players ? (advisory->game->minimises ? MSG_ADVISE_LOW_AND_HIGH
                                                                       : MSG_ADVISE_HIGH_AND_LOW)
                        : advisory->game->minimises ? MSG_ADVISE_TO_LOWER
                                                    : MSG_ADVISE_TO_RAISE,
                        advisory->game->aim.name, count_text(&report->arena, (int64_t)count));
    }
    for (size_t first = 0, end = 0; first < count && !advisory->run->stopped; first = end) {
        const ChoicePlace *place = positions[first].place;
        while (end < count && positions[end].place == place &&
               positions[end].player == positions[first].player) {
            end++;
        }
        report_section(report, has_two_players ? MSG_ADVISE_CHOICE_OF : MSG_ADVISE_CHOICE,
                       place->chosen->name, span_line(place->span), positions[first].player);
        if (count > MOST_IN_FULL && !advisory->wants_all) {
            tell_in_short(advisory->run, report, advisory->game, positions + first, end - first);
        }
        for (size_t i = first; i < end && (count <= MOST_IN_FULL || advisory->wants_all); i++) {
            tell_position(advisory, &positions[i]);
        }
    }
    if (count > MOST_IN_FULL && !advisory->wants_all) {
        report_sentence(report, SENTENCE_NOTE, MSG_ADVISE_FOR_OPTIONS);
    }
}

static bool can_advise(Run *run, const Game *game) {
    if (game->play == NULL || !game->play->has_choices) {
        run_hint(run, run_usage(run, MSG_ADVISE_NO_CHOICE, game->title), MSG_ADVISE_NO_CHOICE_HINT);
    } else if (game->aim.node == NULL) {
        run_hint(run, run_error(run, game->play->span, MSG_ADVISE_NO_AIM), MSG_ADVISE_NO_AIM_HINT);
    }
    return run->error_count == 0;
}

bool analyse_advise(Run *run, const Game *game, const Request *request, Report *report) {
    Arena *arena = &report->arena;
    Advisory *advisory = ARENA_NEW(arena, Advisory);
    *advisory = (Advisory){run, report, game,
                           .wants_all = !report_is_for_people(report) || report->options.details};
    WantedValues wanted = {0};
    if (!can_advise(run, game) ||
        !read_wanted_values(run, arena, game->play, request->position, &wanted) ||
        !game_check(run, game) || !visit_choices(run, game, wanted, keep_position, advisory)) {
        return false;
    }
    if (advisory->positions.count > 0) {
        qsort(advisory->positions.items, advisory->positions.count, sizeof(AdvisedPosition),
              compare_positions);
    }
    report_title(report, game->title);
    json_text(report->json, "game", game->title);
    Json *list = json_list(report->json, "positions");
    report->hides_blocks = true;
    ReportTable *table = report_table(report, "options");
    report->hides_blocks = false;
    for (size_t i = 0; i < advisory->positions.count && run_spend(run, 2000); i++) {
        if (advisory->wants_all || advisory->positions.count <= MOST_IN_FULL) {
            list_position(advisory, &advisory->positions.items[i], list, table);
        }
    }
    if (report_is_for_people(report)) {
        tell_positions(advisory);
    }
    warn_of_surprises(run, game, (Witnessed){0});
    return !run->stopped;
}
