// Puts a question to the planner or the reference engine, and makes an answer of the tally:
// applies `given`, reports faults with a throw that reaches them, and finds examples.
#include "engine/engine.h"

#include "base/messages/engine.def"
#include "engine/counting/enumerate.h"
#include "engine/example.h"
#include "engine/planner/planner.h"

// Examples are a courtesy, and not worth a long wait.
static const double STEPS_FOR_EXAMPLES = 1.5 * STEPS_PER_SECOND;

static const char *const METHOD_NAMES[METHOD_COUNT] = {"enumerate", "factor", "merge",   "sweep",
                                                       "forget",    "power",  "symmetry"};

// A question and its tally. Where there is a condition, it is the tally's first column.
typedef struct {
    const Question *question;
    CountingJob job;
    bool has_condition;
    const Node **columns; // with their places in the game
    Tally *tally;
} Count;

static const Node *condition_of(const Question *question, Graph *graph) {
    const Node *given = question->ignore_given ? NULL : question->game->given;
    if (given == NULL || question->also_given == NULL) {
        return given != NULL ? given : question->also_given;
    }
    return graph_node(graph, NODE_AND, NOWHERE, (const Node *[]){question->also_given, given}, 2);
}

static void log_cost(const Count *count, double started) {
    const CountingJob *job = &count->job;
    Run *run = job->run;
    Buffer methods = {0};
    for (size_t i = 0; i < METHOD_COUNT; i++) {
        if (job->used[i]) {
            buffer_format(&methods, "%s%s", methods.length > 0 ? "+" : "", METHOD_NAMES[i]);
        }
    }
    buffer_add(&methods, methods.length == 0 ? "constant" : "");
    const char *subject = count->question->subject;
    run_note_cost(run, (Statistic){arena_text(&run->arena, subject == NULL ? "odds" : subject),
                                   buffer_finish(&methods, &run->arena), job->states,
                                   run_seconds(run) - started});
}

// Call count_end afterwards, whatever the result.
static bool count_start(Count *count, Run *run, const Question *question, bool with_witnesses) {
    *count = (Count){.question = question};
    CountingJob *job = &count->job;
    job_init(job, run, run->enumerate_only, run->enumerate_only ? enumerate : plan_and_count);
    job->wants_witnesses = with_witnesses;
    if (with_witnesses && !run->enumerate_only) {
        job->steps_allowed = STEPS_FOR_EXAMPLES;
    }
    // This import also makes one of two games' equal dice.
    Graph *placed = run->enumerate_only ? job->graph : graph_new(run, &job->arena, true);
    Map copies = {0};
    const Node *condition = condition_of(question, graph_new(run, &job->arena, true));
    count->has_condition = condition != NULL;
    size_t width = question->count + count->has_condition;
    count->columns = ARENA_ARRAY(&job->arena, const Node *, width);
    for (size_t i = 0; i < width; i++) {
        const Node *node =
            i < count->has_condition ? condition : question->nodes[i - count->has_condition];
        node = graph_import(placed, &job->arena, &copies, node);
        if (count->has_condition && i > 0) {
            const Node *parts[] = {count->columns[0], node,
                                   graph_constant(placed, value_truth(false))};
            node = graph_node(placed, NODE_IF, node->span, parts, COUNT_OF(parts));
        }
        count->columns[i] = node;
    }
    Message activity = run->activity;
    run->activity = MSG_COUNTING;
    run->done = -1;
    count->tally = job->count(job, count->columns, width);
    run->activity = activity;
    run->done = -1;
    return count->tally != NULL && !run->stopped;
}

static void count_end(Count *count) {
    tally_free(count->tally);
    job_free(&count->job);
}

// With witnesses, if they are within reach.
static bool count_with_witnesses(Count *count, Run *run, const Question *question) {
    RunMark mark = run_mark(run);
    if (count_start(count, run, question, true) || run->stopped || run->enumerate_only) {
        return count->tally != NULL && !run->stopped;
    }
    run_rewind(run, mark);
    count_end(count);
    return count_start(count, run, question, false);
}

typedef bool Objection(Value value);

// The first row that has such a value, or NULL.
static const TallyRow *find_row(const Tally *tally, Objection *objects, size_t *column) {
    for (size_t i = 0; i < tally->count; i++) {
        for (*column = 0; *column < tally->width; ++*column) {
            if (objects(tally->rows[i].values[*column])) {
                return &tally->rows[i];
            }
        }
    }
    return NULL;
}

static const char *shortened(Arena *arena, const char *text) {
    enum { LONGEST = 200 };
    const char *end = text;
    while (*end != '\0' && (end - text < LONGEST || *end != ' ')) {
        end++;
    }
    return *end == '\0' ? text : arena_format(arena, "%.*s ...", (int)(end - text), text);
}

static void report_row(Count *count, const TallyRow *row, size_t column,
                       const Requirement *requirement) {
    Run *run = count->job.run;
    Arena *arena = &count->job.arena;
    Value value = row->values[column];
    Replay *replay = replay_new(run, arena, count->question->game);
    const char *throw =
        shortened(arena, example_text(arena, replay_example(replay, arena, row->witness)));
    if (requirement == NULL) {
        // The planner keeps one of two equal expressions, which may not be the one that was
        // reached.
        Value replayed = replay_value(replay, count->columns[column]);
        report_fault(run,
                     (value_is_fault(replayed) && !is_pending(replayed) ? replayed : value).fault,
                     throw);
        return;
    }
    Diagnostic *error =
        run_error(run, requirement->span,
                  value_is_fault(value) ? value.fault->message : requirement->message);
    if (*throw != '\0') {
        run_hint(run, error, MSG_REQUIREMENT_FAILS_ON, throw);
    }
    if (value_is_fault(value)) {
        run_hint(run, error, MSG_UNTIL_TRIES_HINT);
    }
}

// Reports the first such value, with a throw that gives it. False if there is none.
static bool report_any(Count *count, Objection *objects, const Requirement *requirement) {
    size_t column = 0;
    const TallyRow *row = find_row(count->tally, objects, &column);
    if (row == NULL) {
        return false;
    }
    Run *run = count->job.run;
    Value value = row->values[column];
    if (count->job.wants_witnesses || (value_is_fault(value) && value.fault->type == FAULT_LIMIT)) {
        report_row(count, row, column, requirement);
        return true;
    }
    Count again;
    RunMark mark = run_mark(run);
    size_t column_again = 0;
    const TallyRow *witnessed = count_start(&again, run, count->question, true)
                                    ? find_row(again.tally, objects, &column_again)
                                    : NULL;
    run_rewind(run, mark);
    if (witnessed != NULL) {
        report_row(&again, witnessed, column_again, requirement);
    } else {
        report_row(count, row, column, requirement);
    }
    count_end(&again);
    return true;
}

// Takes over the tally.
static const Distribution *answer(Count *count, Arena *arena) {
    Tally *tally = tally_keep(arena, count->tally);
    count->tally = NULL;
    tally_sort(tally);
    Outcome *outcomes = ARENA_ARRAY(arena, Outcome, tally->count);
    Distribution *distribution = ARENA_NEW(arena, Distribution);
    *distribution = (Distribution){0, outcomes, tally->total};
    Replay *replay = count->job.wants_witnesses
                         ? replay_new(count->job.run, &count->job.arena, count->question->game)
                         : NULL;
    for (size_t i = 0; i < tally->count; i++) {
        const TallyRow *row = &tally->rows[i];
        if (count->has_condition && !value_is_true(row->values[0])) {
            mpz_sub(tally->total, tally->total, row->weight);
            continue;
        }
        outcomes[distribution->count++] =
            (Outcome){row->values + count->has_condition, row->weight,
                      replay == NULL ? NULL : replay_example(replay, arena, row->witness)};
    }
    return count->job.run->stopped ? NULL : distribution;
}

static bool has_few_results(const Count *count) {
    const Question *question = count->question;
    if (count->tally->count <= (size_t)LIMIT_RESULTS + count->has_condition) {
        return true;
    }
    Run *run = count->job.run;
    Diagnostic *error =
        run_limit(run, question->nodes[0]->span, MSG_COUNT_TOO_MANY_RESULTS, LIMIT_RESULTS);
    run_hint(run, error, MSG_COUNT_COARSER_HINT);
    return false;
}

const Distribution *engine_ask(Run *run, Arena *arena, const Question *question) {
    double started = run_seconds(run);
    Count count;
    bool counted = question->wants_examples ? count_with_witnesses(&count, run, question)
                                            : count_start(&count, run, question, false);
    const Distribution *distribution = NULL;
    if (counted && !report_any(&count, value_is_fault, NULL) && has_few_results(&count)) {
        distribution = answer(&count, arena);
        log_cost(&count, started);
    }
    count_end(&count);
    return distribution;
}

static bool is_false(Value value) {
    return value.type == VALUE_TRUTH && value.integer == 0;
}

static bool is_endless(Value value) {
    return value_is_fault(value) && value.fault->node != NULL &&
           value.fault->node->type == NODE_UNTIL;
}

static bool is_met(Run *run, const Game *game, const Requirement *requirement) {
    Arena arena = {0};
    const Node *node = requirement->node;
    bool is_until = node->type == NODE_UNTIL;
    if (is_until) {
        node = graph_word(graph_new(run, &arena, true), WORD_SIZE, node->span, node, NULL);
    }
    Question question = {.game = game, .nodes = &node, .count = 1, .ignore_given = true};
    Count count;
    bool met = count_start(&count, run, &question, false) &&
               !report_any(&count, is_until ? is_endless : is_false, requirement);
    count_end(&count);
    arena_free(&arena);
    return met;
}

static bool keeps_a_throw(Run *run, const Game *game) {
    Arena arena = {0};
    const Distribution *kept =
        engine_ask(run, &arena, &(Question){.game = game, .subject = "given"});
    bool keeps = kept != NULL && kept->count > 0;
    if (kept != NULL && !keeps) {
        run_error(run, game->given_span, MSG_GIVEN_KEEPS_NOTHING);
    }
    arena_free(&arena);
    return keeps;
}

bool engine_check(Run *run, const Game *game) {
    for (size_t i = 0; i < game->requirements.count; i++) {
        if (!is_met(run, game, &game->requirements.items[i])) {
            return false;
        }
    }
    return game->given == NULL || keeps_a_throw(run, game);
}
