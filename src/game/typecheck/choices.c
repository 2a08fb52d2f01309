// `choose`, with the steps of the strategies for it:
//
//     0  choose move; to 2 if a strategy decides
//     1  jump to 5
//     2  branch on the condition of the last strategy, else to the one before
//     3  set pick = what it gives
//     4  choose move, which must be pick
#include "game/typecheck/play.h"

#include <string.h>

typedef ARRAY_OF(size_t) StepNumbers;

static const Node *check_without_dice(Checker *checker, const Expr *expr) {
    const Node *node = check_condition(checker, expr);
    if (node != NULL && node->random) {
        fail(checker, expr->span, MSG_NO_DICE_HERE);
        hint(checker, MSG_NO_DICE_HERE_HINT);
        return NULL;
    }
    return node;
}

// Gives what is chosen from, with the kind of one option.
static Checked check_options(PlayChecker *steps, const Statement *statement) {
    Checker *checker = steps->checker;
    const Expr *expr = statement->urn;
    Checked from = check_expr(checker, expr);
    if (from.node == NULL) {
        return FAILED;
    }
    if (from.kind->type != KIND_LIST && from.kind->type != KIND_POOL) {
        return fail_kind(checker, expr, MSG_OPTIONS_NEEDED, from.kind);
    }
    const Kind *kind = from.kind->element == &ANY ? &NUMBER : from.kind->element;
    if (statement->type == STATEMENT_CHOOSE_FACES) {
        if (!is_face_kind(checker, expr, kind)) {
            return FAILED;
        }
        kind = kind_of(&checker->kinds, KIND_POOL, kind, NULL);
    }
    return checked_as(settled(steps, from.node, expr->span), kind);
}

static const Node *check_how_many(PlayChecker *steps, const Expr *expr) {
    Checker *checker = steps->checker;
    if (expr == NULL) {
        return graph_constant(checker->graph, value_truth(true));
    }
    bool is_range = expr->type == EXPR_BINARY && expr->sign == SIGN_RANGE;
    return settled(steps, is_range ? check_expr(checker, expr).node : check_number(checker, expr),
                   expr->span);
}

static const Node *check_pick(Checker *checker, const Statement *strategy, const Kind *kind) {
    const Expr *expr = strategy->value;
    Checked pick = kind == &TEXT && !face_has_quotes(checker, expr) ? FAILED
                   : kind->type == KIND_POOL                        ? check_expr(checker, expr)
                                                                    : check_value(checker, expr);
    if (pick.node != NULL && kind->type == KIND_POOL && pick.kind->type == KIND_LIST) {
        pick = checked_as(list_as_pool(checker, pick.node, expr->span),
                          kind_of(&checker->kinds, KIND_POOL, pick.kind->element, NULL));
    }
    if (pick.node != NULL && kind_shared(&checker->kinds, kind, pick.kind) == NULL) {
        pick = fail(checker, expr->span, MSG_STRATEGY_KIND, strategy->name.text, kind_plural(kind),
                    pick.kind->name);
    }
    return pick.node;
}

// Adds the steps of each strategy for the choice, the last first.
static void check_strategies(PlayChecker *steps, const Statement *statement, size_t choice,
                             const Kind *kind) {
    Checker *checker = steps->checker;
    Nodes conditions = {0};
    StepNumbers done = {0};
    size_t branch = NOT_FOUND;
    for (size_t i = checker->rules->listed.count; i-- > 0;) {
        const Rule *rule = checker->rules->listed.items[i];
        const Statement *strategy = rule->statement;
        if (strategy->type != STATEMENT_STRATEGY ||
            strcmp(rule->name.text, statement->name.text) != 0) {
            continue;
        }
        map_put_pointer(&steps->strategies_used, checker->arena, rule, rule);
        ARRAY_PUSH(checker->arena, &done, add_step(steps, STEP_JUMP, statement->span, 0, NULL));
        if (branch != NOT_FOUND) {
            land_here(steps, branch);
        }
        enter_step(steps, strategy, rule->layer);
        const Node *condition = strategy->condition == NULL
                                    ? graph_constant(checker->graph, value_truth(true))
                                    : check_without_dice(checker, strategy->condition);
        if (condition != NULL) {
            ARRAY_PUSH(checker->arena, &conditions, condition);
        }
        branch = add_step(steps, STEP_BRANCH, strategy->span, 0, condition);
        Step follow = steps->play->steps.items[choice];
        follow.span = strategy->span;
        follow.target = NOT_FOUND;
        follow.nodes[CHOICE_PICK] =
            settled(steps, check_pick(checker, strategy, kind), strategy->value->span);
        ARRAY_PUSH(checker->arena, &steps->play->steps, follow);
    }
    if (branch == NOT_FOUND) {
        return;
    }
    // The first strategy is reached only where it applies.
    steps->play->steps.items[branch] = (Step){STEP_JUMP, statement->span, .target = branch + 1};
    for (size_t i = 0; i < done.count; i++) {
        land_here(steps, done.items[i]);
    }
    Step *step = &steps->play->steps.items[choice];
    step->strategy = choice + 2;
    step->nodes[CHOICE_RULED] =
        graph_node(checker->graph, NODE_OR, statement->span, conditions.items, conditions.count);
}

void check_choose(PlayChecker *steps, const Statement *statement) {
    Checker *checker = steps->checker;
    Checked option = check_options(steps, statement);
    Step step = {STEP_CHOOSE, statement->span, .nodes = {option.node}, .target = NOT_FOUND};
    if (statement->type == STATEMENT_CHOOSE_FACES) {
        const Node *count = step.nodes[CHOICE_COUNT] = check_how_many(steps, statement->value);
        option.single = count != NULL && node_is_integer(count) && count->value.integer == 1;
    }
    if (statement->player != NULL) {
        step.nodes[CHOICE_PLAYER] =
            settled(steps, check_number(checker, statement->player), statement->player->span);
    }
    LocalName *before = checker->scope.locals;
    step.variable = declare(steps, statement, option);
    LocalName *after = checker->scope.locals;
    if (statement->condition != NULL) {
        step.nodes[CHOICE_ALLOWED] = check_without_dice(checker, statement->condition);
    }
    size_t choice = steps->play->steps.count;
    ARRAY_PUSH(checker->arena, &steps->play->steps, step);
    steps->play->has_choices = true;
    if (statement->may_leave) {
        leave_loop(steps, choice);
    }
    checker->scope.locals = before;
    check_strategies(steps, statement, choice, option.kind);
    note_seen_rolls(steps, statement);
    checker->scope.locals = after;
}

void find_idle_strategies(PlayChecker *steps) {
    Checker *checker = steps->checker;
    for (size_t i = 0; i < checker->rules->listed.count && !checker->gave_up; i++) {
        const Rule *rule = checker->rules->listed.items[i];
        if (rule->statement->type != STATEMENT_STRATEGY ||
            map_get_pointer(&steps->strategies_used, rule) != NULL) {
            continue;
        }
        fail(checker, rule->name.span, MSG_STRATEGY_OF_NOTHING, rule->name.text);
        Suggestion suggestion = {.typed = rule->name.text};
        for (size_t j = 0; j < steps->play->steps.count; j++) {
            const Step *step = &steps->play->steps.items[j];
            if (step->type == STEP_CHOOSE) {
                suggest(&suggestion, steps->play->variables.items[step->variable].name);
            }
        }
        if (suggestion.best != NULL) {
            hint(checker, did_you_mean(checker->arena, &suggestion));
        }
    }
}
