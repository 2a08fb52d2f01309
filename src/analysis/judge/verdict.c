// A rule that reads only the judged pool is worked out with the throw in that pool's place, which
// costs nothing however large the game. One that reads other dice is counted, given the throw.
#include "analysis/judge/verdict.h"

#include "base/messages/judge.def"
#include "game/graph.h"

typedef struct {
    Run *run;
    Arena *arena;
    const Game *game;
    Graph *graph;
    Map fixed;           // copies of nodes, with the throw in place of the pool
    const Node *is_this; // the pool shows the throw
} Judge;

const Value *settled_value(const Distribution *distribution) {
    return distribution != NULL && distribution->count == 1 ? distribution->outcomes[0].values
                                                            : NULL;
}

static const Node *fix(Judge *judge, const Node *node) {
    return graph_import(judge->graph, judge->arena, &judge->fixed, node);
}

static Question question_of(Judge *judge, const Node *const *nodes, size_t count) {
    const Node **fixed = ARENA_ARRAY(judge->arena, const Node *, count);
    for (size_t i = 0; i < count; i++) {
        fixed[i] = fix(judge, nodes[i]);
        if (fixed[i]->random) {
            return (Question){judge->game, nodes, count, "verdict", .also_given = judge->is_this};
        }
    }
    return (Question){judge->game, fixed, count, "verdict", .ignore_given = true};
}

static bool ask_value(Judge *judge, const Node *node, const Distribution **distribution) {
    if (node == NULL) {
        return true;
    }
    Question question = question_of(judge, &node, 1);
    *distribution = engine_ask(judge->run, judge->arena, &question);
    return *distribution != NULL;
}

static bool ask_conditions(Judge *judge, Nodes conditions, const Coverage **coverages) {
    Question question = question_of(judge, conditions.items, conditions.count);
    *coverages = count_coverage(judge->run, judge->arena, &question, NULL);
    return *coverages != NULL;
}

// The same, for conditions on which a fault is an error.
static bool ask_strictly(Judge *judge, Nodes conditions, const Coverage **coverages) {
    for (size_t i = 0; i < conditions.count; i++) {
        if (!ask_value(judge, conditions.items[i], &(const Distribution *){NULL})) {
            return false;
        }
    }
    return ask_conditions(judge, conditions, coverages);
}

static bool report_overdraw(Judge *judge, const Table *urn, const Pool *pool) {
    for (size_t i = 0; i < pool->count; i++) {
        const Value *held = table_find(urn, pool->sets[i].face);
        if (held != NULL && value_compare(*held, value_integer(pool->sets[i].count)) < 0) {
            run_usage(judge->run, MSG_JUDGE_OVERDRAWN, value_format(judge->arena, *held),
                      value_quote(judge->arena, pool->sets[i].face));
            return true;
        }
    }
    return false;
}

// Whether any faces of the right number are a throw, as far as an urn holds them.
static bool is_plain(const Game *game, const Faces *faces) {
    const Node *pool = game->throw->node;
    bool alone = pool->type == NODE_ROLL || (pool->type == NODE_DRAW && game->pools.count == 1);
    return alone && pool->pool_size >= 0 && !faces->open;
}

static bool check_possible(Judge *judge, const Faces *faces, const Pool *pool) {
    const Game *game = judge->game;
    const Node *dice = game->throw->node;
    const char *text = value_format(judge->arena, value_pool(pool));
    if (dice->type == NODE_DRAW && report_overdraw(judge, dice->parts[1]->value.table, pool)) {
        return false;
    }
    if (!is_plain(game, faces)) {
        Question question = {game, &judge->is_this, 1, "this throw", .ignore_given = true};
        const Coverage *shown = count_coverage(judge->run, judge->arena, &question, NULL);
        if (shown != NULL && shown->shares.count == 0) {
            run_usage(judge->run, pool->size == 0 ? MSG_JUDGE_NEVER_EMPTY : MSG_JUDGE_NEVER_GIVES,
                      game->throw->description, text);
        }
        if (shown == NULL || shown->shares.count == 0) {
            return false;
        }
    }
    if (game->given == NULL) {
        return true;
    }
    Question question = question_of(judge, &game->given, 1);
    question.ignore_given = true;
    const Distribution *kept = engine_ask(judge->run, judge->arena, &question);
    if (kept != NULL && !value_is_true(kept->outcomes[kept->count - 1].values[0])) {
        run_report(judge->run, SEVERITY_USAGE, game->given_span, MSG_JUDGE_DISCARDED, text);
        return false;
    }
    return kept != NULL;
}

// -1, 0 or 1, as `node` is below, at or above the value.
static const Node *sign_against(Graph *graph, const Node *node, Value value, const Node *at) {
    const Node *constant = graph_constant(graph, value);
    const Node *apart[] = {graph_operator(graph, OP_LESS, NOWHERE, node, constant),
                           graph_constant(graph, value_integer(-1)),
                           graph_constant(graph, value_integer(1))};
    const Node *parts[] = {graph_operator(graph, OP_EQUAL, NOWHERE, node, constant), at,
                           graph_node(graph, NODE_IF, NOWHERE, apart, COUNT_OF(apart))};
    return graph_node(graph, NODE_IF, NOWHERE, parts, COUNT_OF(parts));
}

// The verdict stands without these chances, so a game too large to count only goes without them.
static bool count_rivals(Judge *judge, Verdict *verdict) {
    const Game *game = judge->game;
    Graph *graph = judge->graph;
    const Node *worse = graph_constant(graph, value_integer(0));
    if (game->categories.items[verdict->category].tiebreak != NULL) {
        const Node *higher = sign_against(graph, game->tiebreak, verdict->tiebreak, worse);
        worse = graph_operator(graph, OP_NEGATE, NOWHERE, higher, NULL);
    }
    worse = sign_against(graph, game->category, value_integer((int64_t)verdict->category), worse);
    Run side;
    run_begin_side(&side, judge->run, run_step_limit(judge->run) / 2);
    const Distribution *rivals =
        engine_ask(&side, judge->arena, &(Question){game, &worse, 1, .subject = "rank"});
    bool is_faulty = side.status == SEVERITY_FAULT;
    if (is_faulty) {
        run_adopt(judge->run, &side);
    }
    run_end_side(&side);
    if (rivals == NULL) {
        return !is_faulty;
    }
    mpz_ptr at_least = arena_integer(judge->arena);
    mpz_ptr better = arena_integer(judge->arena);
    for (size_t i = 0; i < rivals->count && rivals->outcomes[i].values[0].integer <= 0; i++) {
        mpz_add(at_least, at_least, rivals->outcomes[i].weight);
        if (rivals->outcomes[i].values[0].integer < 0) {
            mpz_set(better, at_least);
        }
    }
    mpz_srcptr outcomes = game_outcomes(judge->arena, game, &worse, 1);
    verdict->at_least = (Chance){at_least, rivals->total, outcomes};
    verdict->better = (Chance){better, rivals->total, outcomes};
    return true;
}

static bool rank(Judge *judge, Verdict *verdict) {
    const Game *game = judge->game;
    if (!ask_value(judge, game->category, &verdict->categories) ||
        !ask_value(judge, game->tiebreak, &verdict->tiebreaks) ||
        !ask_conditions(judge, category_conditions(judge->arena, game), &verdict->conditions)) {
        return false;
    }
    const Value *category = settled_value(verdict->categories);
    const Value *tiebreak = settled_value(verdict->tiebreaks);
    verdict->category = category == NULL ? NOT_FOUND : (size_t)category->integer;
    verdict->is_ranked = category != NULL && (tiebreak != NULL || game->tiebreak == NULL);
    verdict->tiebreak = tiebreak != NULL ? *tiebreak : value_list(list_new(judge->arena, 0));
    return !verdict->is_ranked || count_rivals(judge, verdict);
}

static bool ask_the_rest(Judge *judge, Verdict *verdict) {
    const Game *game = judge->game;
    Arena *arena = judge->arena;
    const Distribution **shows = ARENA_ARRAY(arena, const Distribution *, game->shows.count);
    verdict->shows = shows;
    for (size_t i = 0; i < game->shows.count; i++) {
        if (!ask_value(judge, game->shows.items[i].node, &shows[i])) {
            return false;
        }
    }
    Nodes events = {0};
    for (size_t i = 0; i < game->events.count; i++) {
        ARRAY_PUSH(arena, &events, game->events.items[i].node);
    }
    Nodes awards = {0};
    for (size_t i = 0; i < game->table.awards.count; i++) {
        ARRAY_PUSH(arena, &awards, game->table.awards.items[i].condition);
    }
    Nodes sweep = {0};
    if (game->table.sweep != NULL) {
        ARRAY_PUSH(arena, &sweep, game->table.sweep);
    }
    return ask_value(judge, game->net, &verdict->nets) &&
           ask_strictly(judge, events, &verdict->events) &&
           ask_strictly(judge, awards, &verdict->awards) &&
           ask_strictly(judge, sweep, &verdict->sweep);
}

const Verdict *verdict_on(Run *run, Arena *arena, const Game *game, const Faces *faces,
                          const char *typed) {
    Verdict *verdict = ARENA_NEW(arena, Verdict);
    verdict->faces = read_throw(run, arena, game, faces, typed);
    if (verdict->faces == NULL) {
        return NULL;
    }
    Judge judge = {run, arena, game, graph_new(run, arena, false), {{0}, {0}}, NULL};
    const Node *shown = graph_constant(judge.graph, value_pool(verdict->faces));
    judge.is_this = graph_operator(judge.graph, OP_SAME_FACES, NOWHERE, game->throw->node, shown);
    map_put_pointer(&judge.fixed, arena, game->throw->node, shown);
    bool judged = check_possible(&judge, faces, verdict->faces) && rank(&judge, verdict) &&
                  ask_the_rest(&judge, verdict);
    return judged ? verdict : NULL;
}
