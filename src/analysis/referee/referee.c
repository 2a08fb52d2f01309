// `gamecalc referee`: the score of a real game. Each logged throw is looked up among the table's
// kinds of throw, and goes through table_state_apply, as a simulated one does.
#include "analysis/analysis.h"
#include "analysis/judge/typed_throw.h"
#include "analysis/judge/verdict.h"
#include "analysis/lint/warnings.h"
#include "analysis/odds/odds.h"
#include "analysis/prizes/simulate/state.h"
#include "analysis/referee/log.h"
#include "analysis/wording/wording.h"
#include "base/messages/evening.def"
#include "game/evaluate.h"
#include "game/graph.h"
#include "game/loader/load.h"
#include "syntax/reader/read.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    size_t seat, prize;
    int64_t count; // gained, or if it is negative lost
} PrizeMove;

// What one throw did.
typedef struct {
    LoggedThrow logged;
    const ThrowKind *kind; // NULL for a void throw
    int64_t number;        // from 1, counting the turns that were passed
    int64_t passed;        // just before it
    ARRAY_OF(PrizeMove) moves;
} Turn;

typedef struct {
    Run *run;
    Report *report;
    const Game *game;
    Texts players;
    const TableModel *model;
    TableState *state;
    Nodes asked; // the model's, on parameter 0, which is the throw
    Evaluator *evaluator;
    int64_t *holdings; // by seat and then by prize, with each contested prize at its leader
    ARRAY_OF(Turn) turns;
    HashIndex first_turns; // the first turn with each throw, by its faces
} Referee;

static bool prepare(Referee *referee) {
    Arena *arena = &referee->report->arena;
    const Game *game = referee->game;
    Graph *graph = graph_new(referee->run, arena, false);
    Map copies = {0};
    map_put_pointer(&copies, arena, game->throw->node, graph_parameter(graph, 0));
    for (size_t i = 0; i < referee->model->asked.count; i++) {
        const Node *node = graph_import(graph, arena, &copies, referee->model->asked.items[i]);
        if (node->random) {
            run_usage(referee->run, MSG_REFEREE_OTHER_DICE, game->title);
            return false;
        }
        ARRAY_PUSH(arena, &referee->asked, node);
    }
    referee->evaluator = evaluator_new(referee->run, arena, NULL, NULL);
    referee->state = table_state_new(arena, referee->model, 0);
    referee->holdings =
        ARENA_ARRAY(arena, int64_t, referee->players.count * referee->model->prize_count);
    table_state_reset(referee->state);
    return true;
}

typedef struct {
    const Turn *turns;
    Value throw;
} SoughtThrow;

static bool has_throw(const void *wanted, size_t turn) {
    const SoughtThrow *sought = wanted;
    return value_equal(value_pool(sought->turns[turn].logged.faces), sought->throw);
}

// Of the turn that is to be added next.
static const ThrowKind *kind_of_throw(Referee *referee, const Pool *faces) {
    Value throw = value_pool(faces);
    uint64_t hash = value_hash(throw);
    size_t earlier = hash_find(&referee->first_turns, hash, has_throw,
                               &(SoughtThrow){referee->turns.items, throw});
    if (earlier != NOT_FOUND) {
        return referee->turns.items[earlier].kind;
    }
    hash_add(&referee->first_turns, &referee->report->arena, hash, referee->turns.count);
    evaluator_set_parameters(referee->evaluator, &throw);
    Value *values = ARENA_ARRAY(evaluator_scratch(referee->evaluator), Value, referee->asked.count);
    for (size_t i = 0; i < referee->asked.count; i++) {
        values[i] = evaluate(referee->evaluator, referee->asked.items[i]);
        if (value_is_fault(values[i])) {
            return NULL;
        }
    }
    return table_kind_of(referee->model, values);
}

static void note_moves(Referee *referee, Turn *turn) {
    size_t prizes = referee->model->prize_count;
    for (size_t prize = 0; prize < prizes; prize++) {
        const PrizeClaim *leader = table_state_leader(referee->state, prize);
        for (size_t seat = 0; seat < referee->players.count; seat++) {
            int64_t held =
                leader != NULL ? leader->seat == seat : referee->state->held[seat * prizes + prize];
            int64_t *before = &referee->holdings[seat * prizes + prize];
            if (held != *before) {
                ARRAY_PUSH(&referee->report->arena, &turn->moves,
                           (PrizeMove){seat, prize, held - *before});
                *before = held;
            }
        }
    }
}

static void warn_of_repeat(const Referee *referee, const Turn *turn) {
    Run *run = referee->run;
    LoggedThrow now = turn->logged;
    if (referee->turns.count == 0 || turn->passed == 0 || now.faces == NULL ||
        run->diagnostics.count >= LIMIT_WARNINGS) {
        return;
    }
    LoggedThrow last = referee->turns.items[referee->turns.count - 1].logged;
    if (last.seat == now.seat && last.faces != NULL &&
        value_equal(value_pool(last.faces), value_pool(now.faces))) {
        run_hint(run, run_warning(run, now.line, MSG_REFEREE_REPEATED), MSG_REFEREE_DELETE_REPEAT);
    }
}

static bool play_turn(Referee *referee, LoggedThrow logged) {
    TableState *state = referee->state;
    size_t seats = referee->players.count;
    assert(seats > 0);
    logged.seat = logged.seat == NOT_FOUND ? state->seat : logged.seat;
    int64_t passed = (int64_t)((logged.seat + seats - state->seat) % seats);
    if (passed >= state->last_throw - state->thrown) {
        run_report(referee->run, SEVERITY_USAGE, logged.line, MSG_REFEREE_TOO_LATE,
                   state->last_throw);
        return false;
    }
    Turn turn = {logged,
                 logged.faces == NULL ? NULL : kind_of_throw(referee, logged.faces),
                 state->thrown + passed + 1,
                 passed,
                 {0}};
    if (logged.faces != NULL && turn.kind == NULL) {
        run_report(referee->run, SEVERITY_USAGE, logged.line, MSG_REFEREE_IMPOSSIBLE);
        return false;
    }
    warn_of_repeat(referee, &turn);
    table_state_pass(state, passed + (turn.kind == NULL));
    if (turn.kind != NULL && table_state_apply(state, turn.kind)) {
        note_moves(referee, &turn);
    }
    ARRAY_PUSH(&referee->report->arena, &referee->turns, turn);
    return run_spend(referee->run, 1000 + 5 * seats * referee->model->prize_count);
}

static bool is_over(const Referee *referee) {
    return referee->state->thrown >= referee->state->last_throw;
}

static void add_copies(const Referee *referee, Json *list, size_t prize, int64_t count,
                       const char *player) {
    Json *object = json_object(list, NULL);
    json_text(object, "name", referee->model->prizes[prize].name);
    json_integer(object, "count", count);
    if (player != NULL) {
        json_text(object, "player", player);
    }
}

// A single copy goes by its name alone.
static Phrase copies_phrase(const Referee *referee, size_t prize, int64_t count) {
    const char *name = referee->model->prizes[prize].name;
    return count == 1 ? phrase_text(name)
                      : PHRASE(&referee->report->arena, MSG_REFEREE_COPIES, count, name);
}

// Of a count for each prize, without the zeros. NULL if they are all 0.
static const char *list_copies(const Referee *referee, Json *parent, const char *key,
                               const int64_t *counts) {
    Arena *arena = &referee->report->arena;
    Json *list = json_list(parent, key);
    ARRAY_OF(Phrase) words = {0};
    for (size_t i = 0; i < referee->model->prize_count; i++) {
        if (counts[i] != 0) {
            add_copies(referee, list, i, counts[i], NULL);
            ARRAY_PUSH(
                arena, &words,
                PHRASE(arena, MSG_REFEREE_COPIES, counts[i], referee->model->prizes[i].name));
        }
    }
    return words.count == 0
               ? NULL
               : SAY(referee->report, phrase_list(arena, MSG_LIST_COMMA, words.items, words.count));
}

static const char *category_name(const Referee *referee, const ThrowKind *kind) {
    return kind == NULL || referee->game->categories.count == 0
               ? NULL
               : referee->game->categories.items[kind->category].name;
}

static Chance chance_to_beat(const Referee *referee, size_t prize, const PrizeClaim *leader) {
    const TableModel *model = referee->model;
    mpz_ptr weight = arena_integer(&referee->report->arena);
    for (const ThrowKind *kind = model->kinds.items; kind < model->kinds.items + model->kinds.count;
         kind++) {
        bool claims = throw_earns(kind, prize) > 0;
        Ending ending = kind->sweeps ? kind->ending : ENDING_COUNT;
        for (const Custom *custom = kind->customs;
             custom != NULL && custom < kind->customs + kind->custom_count; custom++) {
            bool applies = gone_holds(custom->when, referee->state->gone);
            claims |= applies && custom->type == CUSTOM_AWARD && custom->earning.prize == prize;
            ending = applies && custom->type == CUSTOM_SWEEP && custom->ending < ending
                         ? custom->ending
                         : ending;
        }
        if (ending == ENDING_SWEEP_ALL || (claims && kind->rank + kind->wins_ties > leader->rank)) {
            mpz_add(weight, weight, kind->weight);
        }
    }
    return (Chance){weight, model->total, NULL, 0};
}

static void tell_leaders(const Referee *referee) {
    Report *report = referee->report;
    report->hides_blocks = true;
    ReportTable *rows = report_rows(report, report->json, "leaders");
    report->hides_blocks = false;
    for (size_t prize = 0; prize < referee->model->prize_count; prize++) {
        const PrizeClaim *leader = table_state_leader(referee->state, prize);
        if (leader == NULL) {
            continue;
        }
        const Turn *turn = referee->turns.items;
        assert(turn != NULL);
        while (turn->number != leader->throw) {
            turn++;
        }
        const char *name = referee->model->prizes[prize].name;
        const char *player = referee->players.items[leader->seat];
        const char *faces = SAY(report, throw_phrase(&report->arena, turn->logged.faces));
        Cell beaten = is_over(referee)
                          ? NO_CELL
                          : cell_percent(chance_ratio(chance_to_beat(referee, prize, leader)));
        report_next_row(rows);
        report_cell(rows, "name", NULL, cell_text(name));
        report_cell(rows, "player", NULL, cell_text(player));
        report_cell(rows, "line", NULL, cell_count((int64_t)span_line(turn->logged.line)));
        report_cell(rows, "throw", NULL, cell_text(faces));
        report_cell(rows, "category", NULL, cell_text(category_name(referee, turn->kind)));
        report_cell(rows, "beaten", NULL, beaten);
        report_sentence(report, SENTENCE_PLAIN,
                        is_over(referee)                 ? MSG_REFEREE_WINS
                        : mpz_sgn(beaten.ratio.top) == 0 ? MSG_REFEREE_UNBEATABLE
                                                         : MSG_REFEREE_LEADS,
                        name, player, faces,
                        referee->game->categories.count == 0 ? name
                                                             : category_name(referee, turn->kind),
                        report_phrase(report, beaten));
    }
}

static void list_players(const Referee *referee) {
    Report *report = referee->report;
    const TableModel *model = referee->model;
    report_section(report, MSG_REFEREE_PLAYERS);
    ReportTable *rows = report_rows(report, report->json, "players");
    mpq_ptr term = arena_rational(&report->arena);
    bool has_worth = false;
    for (size_t seat = 0; seat < referee->players.count; seat++) {
        const int64_t *held = &referee->holdings[seat * model->prize_count];
        mpq_ptr worth = arena_rational(&report->arena);
        for (size_t i = 0; i < model->prize_count; i++) {
            if (model->prizes[i].worth != NULL) {
                mpq_set_si(term, held[i], 1);
                mpq_mul(term, term, model->prizes[i].worth);
                mpq_add(worth, worth, term);
                has_worth = true;
            }
        }
        Json *object = report_next_row(rows);
        report_cell(rows, "name", MSG_REFEREE_PLAYER, cell_text(referee->players.items[seat]));
        report_cell(rows, "worth", MSG_REFEREE_WORTH, cell_exact(ratio_of(worth)),
                    has_worth ? COLUMN_PLAIN : COLUMN_HIDDEN);
        report_cell(rows, "prizes", MSG_REFEREE_HOLDS,
                    cell_text(list_copies(referee, object, "prizes", held)),
                    COLUMN_WRAPS | COLUMN_NOT_IN_JSON);
    }
}

// The copies of a prize that the players lost by this throw.
static int64_t copies_lost(const Turn *turn, size_t prize) {
    int64_t lost = 0;
    for (size_t i = 0; i < turn->moves.count; i++) {
        PrizeMove move = turn->moves.items[i];
        lost -= move.prize == prize && move.count < 0 ? move.count : 0;
    }
    return lost;
}

// "三红, 对堂 from 张三": what the thrower claimed or took, and what went to the others.
static const char *tell_moves(const Referee *referee, const Turn *turn, Json *object) {
    Arena *arena = &referee->report->arena;
    Json *earned = json_list(object, "earned");
    Json *others = json_list(object, "others");
    ARRAY_OF(Phrase) words = {0};
    int64_t lost = 0;
    for (size_t i = 0; i < turn->moves.count; i++) {
        PrizeMove move = turn->moves.items[i];
        const char *player = referee->players.items[move.seat];
        bool is_own = move.seat == turn->logged.seat;
        bool gains = is_own && move.count > 0;
        add_copies(referee, gains ? earned : others, move.prize, move.count, gains ? NULL : player);
        if (i == 0 || move.prize != turn->moves.items[i - 1].prize) {
            lost = copies_lost(turn, move.prize);
        }
        if (gains && move.count > lost) {
            ARRAY_PUSH(arena, &words, copies_phrase(referee, move.prize, move.count - lost));
        } else if (!is_own) {
            Message message = move.count < 0 ? MSG_REFEREE_FROM
                              : lost > 0     ? MSG_REFEREE_PASSES_TO
                                             : MSG_REFEREE_TO;
            ARRAY_PUSH(arena, &words,
                       PHRASE(arena, message, copies_phrase(referee, move.prize, llabs(move.count)),
                              player));
        }
    }
    return words.count == 0
               ? NULL
               : SAY(referee->report, phrase_list(arena, MSG_LIST_COMMA, words.items, words.count));
}

static const char *passed_names(const Referee *referee, const Turn *turn) {
    Arena *arena = &referee->report->arena;
    size_t seats = referee->players.count;
    Texts names = {0};
    for (size_t back = (size_t)turn->passed; back > 0; back--) {
        ARRAY_PUSH(arena, &names,
                   referee->players.items[(turn->logged.seat + seats - back) % seats]);
    }
    return names.count == 0 ? NULL : SAY(referee->report, some_names(arena, &names));
}

static void list_turns(const Referee *referee) {
    Report *report = referee->report;
    if (referee->turns.count > 0) {
        report_section(report, MSG_REFEREE_THROWS);
    }
    ReportTable *rows = report_rows(report, report->json, "throws");
    for (size_t i = 0; i < referee->turns.count; i++) {
        const Turn *turn = &referee->turns.items[i];
        Shown shown = {referee->game->throw->name, turn->logged.faces};
        Json *object = report_next_row(rows);
        report_cell(rows, "line", MSG_REFEREE_LINE,
                    cell_count((int64_t)span_line(turn->logged.line)));
        report_cell(rows, "player", MSG_REFEREE_PLAYER,
                    cell_text(referee->players.items[turn->logged.seat]));
        report_cell(rows, "throw", MSG_REFEREE_THROW,
                    example_cell(report, turn->kind == NULL ? NULL : &(Example){&shown, 1, 1}));
        report_cell(rows, "category", MSG_CATEGORY, cell_text(category_name(referee, turn->kind)),
                    .shown = cell_text(turn->kind == NULL ? SAY(report, MSG_REFEREE_VOID) : NULL));
        report_cell(rows, "earned", MSG_REFEREE_EARNED,
                    cell_text(tell_moves(referee, turn, object)),
                    COLUMN_WRAPS | COLUMN_NOT_IN_JSON);
        json_integer(object, "passed", turn->passed);
        report_cell(rows, NULL, MSG_REFEREE_PASSED, cell_text(passed_names(referee, turn)),
                    COLUMN_WRAPS);
    }
}

static void report_score(const Referee *referee) {
    Report *report = referee->report;
    const char *next = is_over(referee) ? NULL : referee->players.items[referee->state->seat];
    report_title(report, SAY(report, MSG_REFEREE_TITLE, referee->game->title));
    json_text(report->json, "game", referee->game->title);
    json_truth(report->json, "over", is_over(referee));
    report_sentence(report, SENTENCE_VERDICT, next == NULL ? MSG_REFEREE_OVER : MSG_REFEREE_NEXT,
                    referee->state->thrown, next);
    const TableState *state = referee->state;
    int64_t passed = state->thrown - (int64_t)referee->turns.count;
    if (passed > 0) {
        report_sentence(report, SENTENCE_PLAIN, MSG_REFEREE_PASSED_TURNS, passed);
    }
    bool in_overtime = next != NULL && state->stopping && state->last_throw < INT64_MAX;
    int64_t throws_left = state->last_throw - state->thrown;
    if (in_overtime) {
        report_sentence(report, SENTENCE_PLAIN, MSG_REFEREE_OVERTIME, throws_left);
    }
    tell_leaders(referee);
    const char *left = list_copies(referee, report->json, "left", referee->state->left);
    report_sentence(report, SENTENCE_PLAIN, left == NULL ? MSG_REFEREE_NONE_LEFT : MSG_REFEREE_LEFT,
                    left);
    ReportTable *facts = report_facts_in(report, report->json, "score");
    report_fact(facts, "next", NULL, cell_text(next), COLUMN_HIDDEN);
    report_fact(facts, "throws_left", NULL,
                in_overtime || next == NULL ? cell_count(throws_left) : NO_CELL, COLUMN_HIDDEN);
    report_fact(facts, "left", NULL, cell_text(left), COLUMN_HIDDEN | COLUMN_NOT_IN_JSON);
    list_players(referee);
    list_turns(referee);
}

static const Source *read_log(Run *run, Arena *arena, const Request *request) {
    if (request->log_text != NULL) {
        return source_decode(run, arena, request->log != NULL ? request->log : "log",
                             request->log_text, strlen(request->log_text), NULL);
    }
    if (request->log == NULL) {
        run_usage(run, MSG_REFEREE_NO_LOG);
        return NULL;
    }
    return source_read(run, arena, request->log, request->encoding);
}

bool analyse_referee(Run *run, const Game *game, const Request *request, Report *report) {
    Arena *arena = &report->arena;
    RefereeLog log = {0};
    const Source *source = has_one_throw(run, arena, game) ? read_log(run, arena, request) : NULL;
    if (source == NULL || !read_referee_log(run, arena, game, source, &log)) {
        return false;
    }
    if (log.players.count > 0 && (int64_t)log.players.count != game->table.players) {
        game = game_for_players(run, arena, game, (int64_t)log.players.count);
    }
    Referee referee = {run, report, game, log.players,
                       .model = game == NULL ? NULL : table_model_build(run, arena, game)};
    bool going = referee.model != NULL && prepare(&referee);
    for (size_t i = 0; going && i < log.throws.count; i++) {
        going = play_turn(&referee, log.throws.items[i]);
    }
    if (going) {
        report_score(&referee);
        warn_of_surprises(run, game, (Witnessed){.categories = referee.model->possible});
    }
    return going;
}
