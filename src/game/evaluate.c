// Each result is remembered with a *stamp*, a reading of the evaluator's counter. The counter moves
// on at each new throw, and each time an `it` is bound to a face. A result is good for as long as
// its stamp is that of the throw, or of the newest binding that the node reads. So in
// `count(it > max)`, the comparison is worked out for each face and `max` once, and starting a new
// throw clears nothing.
#include "game/evaluate.h"

#include "base/messages/game.def"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { LEVELS = 32, STEPS_PER_NODE = 20 };

typedef struct {
    const Node *node;
    uint64_t stamp;
    Value value;
} EvaluatorMemo;

typedef struct {
    Value face;
    uint64_t stamp;
} ItBinding;

struct Evaluator {
    Run *run;
    SourceFunction *source;
    void *context;
    const Value *parameters;
    Arena scratch;
    EvaluatorMemo *memos; // by node id
    size_t memo_count;
    uint64_t clock, throw_stamp;
    ItBinding its[LEVELS];
};

static const Fault STOPPED = {.type = FAULT_PENDING};

static void release(void *object) {
    Evaluator *evaluator = object;
    arena_free(&evaluator->scratch);
    free(evaluator->memos);
}

Evaluator *evaluator_new(Run *run, Arena *arena, SourceFunction *source, void *context) {
    Evaluator *evaluator = ARENA_NEW(arena, Evaluator);
    evaluator->run = run;
    evaluator->source = source;
    evaluator->context = context;
    evaluator_restart(evaluator);
    arena_defer(arena, release, evaluator);
    return evaluator;
}

void evaluator_restart(Evaluator *evaluator) {
    evaluator->throw_stamp = ++evaluator->clock;
    arena_reset(&evaluator->scratch);
}

void evaluator_set_parameters(Evaluator *evaluator, const Value *values) {
    evaluator->parameters = values;
    evaluator_restart(evaluator);
}

Arena *evaluator_scratch(Evaluator *evaluator) {
    return &evaluator->scratch;
}

Value evaluate_on(Evaluator *evaluator, const Node *node, unsigned level, Value face) {
    ItBinding outer = evaluator->its[level];
    evaluator->its[level] = (ItBinding){face, ++evaluator->clock};
    Value value = evaluate(evaluator, node);
    evaluator->its[level] = outer;
    return value;
}

// The first part that is `wanted`, as an index, or a fault met before it.
static Value first_part(Evaluator *evaluator, const Node *node, bool wanted) {
    size_t i = 0;
    for (; i < node->count; i++) {
        Value value = evaluate(evaluator, node->parts[i]);
        if (value_is_fault(value)) {
            return value;
        }
        if ((value.integer != 0) == wanted) {
            break;
        }
    }
    return value_integer((int64_t)i);
}

static Value logic(Evaluator *evaluator, const Node *node) {
    bool decisive = node->type == NODE_OR;
    Value index = first_part(evaluator, node, decisive);
    return value_is_fault(index) ? index
                                 : value_truth(((size_t)index.integer < node->count) == decisive);
}

static Value choose(Evaluator *evaluator, const Node *node) {
    Value choice = evaluate(evaluator, node->parts[0]);
    if (value_is_fault(choice)) {
        return choice;
    }
    return evaluate(evaluator,
                    node->parts[node->type == NODE_IF ? 2 - choice.integer : 1 + choice.integer]);
}

// Lists can share their elements, so a few lines could double one until it cannot be printed.
static Value within_bulk(Evaluator *evaluator, Value value) {
    size_t bulk = value_bulk(value, LIMIT_BULK + 1);
    run_spend(evaluator->run, bulk * 4);
    if (bulk <= LIMIT_BULK) {
        return value;
    }
    return value_fault(&evaluator->scratch, FAULT_LIMIT, MSG_FAULT_BULK_LIMIT, LIMIT_BULK);
}

static Value bind_list(Evaluator *evaluator, const Node *node, const List *list) {
    List *result = list_new(&evaluator->scratch, list->count);
    result->count = 0;
    for (size_t i = 0; i < list->count; i++) {
        Value value = evaluate_on(evaluator, node->parts[1], node->level, list->items[i]);
        if (value_is_fault(value)) {
            return value;
        }
        if (node->type == NODE_MAP || value.integer != 0) {
            result->items[result->count++] = node->type == NODE_MAP ? value : list->items[i];
        }
    }
    return within_bulk(evaluator, value_list(result));
}

static Value bind(Evaluator *evaluator, const Node *node) {
    Value faces = evaluate(evaluator, node->parts[0]);
    if (faces.type != VALUE_POOL) {
        return value_is_fault(faces) ? faces : bind_list(evaluator, node, faces.list);
    }
    Pool *result = pool_new(&evaluator->scratch, faces.pool->count);
    for (size_t i = 0; i < faces.pool->count; i++) {
        Set set = faces.pool->sets[i];
        Value value = evaluate_on(evaluator, node->parts[1], node->level, set.face);
        if (value_is_fault(value)) {
            return value;
        }
        if (node->type == NODE_MAP || value.integer != 0) {
            pool_add(result, node->type == NODE_MAP ? value : set.face, set.count);
        }
    }
    return node->type == NODE_MAP ? pool_settle(result) : value_pool(result);
}

static uint64_t steps_to_handle(Value value) {
    switch (value.type) {
    case VALUE_RATIONAL:
        return 200 * (mpz_size(mpq_numref(value.rational)) + mpz_size(mpq_denref(value.rational)));
    case VALUE_LIST:
        return 20 * value.list->count;
    case VALUE_POOL:
        return 10 * value.pool->count;
    default:
        return 0;
    }
}

static Value apply(Evaluator *evaluator, const Node *node) {
    Value a = evaluate(evaluator, node->parts[0]);
    if (value_is_fault(a)) {
        return a;
    }
    Value b = node->count > 1 ? evaluate(evaluator, node->parts[1]) : value_integer(0);
    if (value_is_fault(b)) {
        return b;
    }
    Value result = node->type == NODE_WORD ? word_apply(&evaluator->scratch, node->word, a, b)
                                           : value_operate(&evaluator->scratch, node->op, a, b);
    run_spend(evaluator->run, steps_to_handle(a) + steps_to_handle(b) + steps_to_handle(result));
    return result.type == VALUE_LIST ? within_bulk(evaluator, result) : result;
}

static Value make_table(Arena *arena, const Table *indexes, const List *values) {
    Table *table = table_new(arena, indexes->count);
    table->count = indexes->count;
    for (size_t i = 0; i < table->count; i++) {
        TableEntry entry = indexes->entries[i];
        table->entries[i] = (TableEntry){entry.key, values->items[entry.value.integer]};
    }
    table->has_else = indexes->has_else;
    if (table->has_else) {
        table->otherwise = values->items[indexes->otherwise.integer];
    }
    return value_table(table);
}

static Value gather(Evaluator *evaluator, const Node *node) {
    List *list = list_new(&evaluator->scratch, node->count);
    list->names = node->value.type == VALUE_RECORD ? node->value.list->names : NULL;
    for (size_t i = 0; i < node->count; i++) {
        list->items[i] = evaluate(evaluator, node->parts[i]);
        if (value_is_fault(list->items[i])) {
            return list->items[i];
        }
    }
    return within_bulk(evaluator, node->type == NODE_TABLE
                                      ? make_table(&evaluator->scratch, node->value.table, list)
                                      : value_list(list));
}

static Value work_out(Evaluator *evaluator, const Node *node) {
    switch (node->type) {
    case NODE_PARAMETER:
        assert(evaluator->parameters != NULL);
        return evaluator->parameters[node->index];
    case NODE_IF:
    case NODE_SELECT:
        return choose(evaluator, node);
    case NODE_AND:
    case NODE_OR:
        return logic(evaluator, node);
    case NODE_FIRST:
        return first_part(evaluator, node, true);
    case NODE_LENIENT: {
        Value value = evaluate(evaluator, node->parts[0]);
        return value_is_fault(value) && value.fault->type == FAULT_RULE ? value_truth(false)
                                                                        : value;
    }
    case NODE_WHERE:
    case NODE_MAP:
        return bind(evaluator, node);
    case NODE_OPERATOR:
    case NODE_WORD:
        return apply(evaluator, node);
    case NODE_LIST:
    case NODE_TABLE:
        return gather(evaluator, node);
    default:
        return evaluator->source(evaluator->context, evaluator, node);
    }
}

static uint64_t current_stamp(const Evaluator *evaluator, const Node *node) {
    uint64_t stamp = evaluator->throw_stamp;
    for (uint32_t open = node->open_its; open != 0; open &= open - 1) {
        uint64_t bound = evaluator->its[__builtin_ctz(open)].stamp;
        stamp = bound > stamp ? bound : stamp;
    }
    return stamp;
}

static void remember(Evaluator *evaluator, EvaluatorMemo memo) {
    size_t id = memo.node->id;
    if (id >= evaluator->memo_count) {
        size_t count = id + id / 2 + 16;
        evaluator->memos = memory_resize(evaluator->memos, count, sizeof(EvaluatorMemo));
        memset(evaluator->memos + evaluator->memo_count, 0,
               (count - evaluator->memo_count) * sizeof(EvaluatorMemo));
        evaluator->memo_count = count;
    }
    evaluator->memos[id] = memo;
}

void evaluator_assume(Evaluator *evaluator, const Node *node, Value value) {
    remember(evaluator, (EvaluatorMemo){node, evaluator->throw_stamp, value});
}

Value evaluate(Evaluator *evaluator, const Node *node) {
    if (node->type == NODE_CONSTANT) {
        return node->value;
    }
    if (node->type == NODE_IT) {
        return evaluator->its[node->level].face;
    }
    uint64_t stamp = current_stamp(evaluator, node);
    if (node->id < evaluator->memo_count) {
        const EvaluatorMemo *memo = &evaluator->memos[node->id];
        if (memo->stamp == stamp && memo->node == node) {
            return memo->value;
        }
    }
    if (!run_spend(evaluator->run, STEPS_PER_NODE)) {
        return (Value){.type = VALUE_FAULT, .fault = &STOPPED};
    }
    Value value = work_out(evaluator, node);
    if (value_is_fault(value) && value.fault->node == NULL && value.fault->type != FAULT_PENDING) {
        value = value_copy(&evaluator->scratch, value);
        ((Fault *)value.fault)->node = node;
    }
    remember(evaluator, (EvaluatorMemo){node, stamp, value});
    return value;
}

void report_fault(Run *run, const Fault *fault, const char *throw_text) {
    if (fault->type == FAULT_PENDING) {
        return; // The run has said why it stopped.
    }
    Diagnostic *error =
        run_report(run, fault->type == FAULT_LIMIT ? SEVERITY_LIMIT : SEVERITY_FAULT,
                   fault->node == NULL ? NOWHERE : fault->node->span, fault->message);
    if (throw_text != NULL && *throw_text != '\0' && fault->type == FAULT_RULE) {
        run_hint(run, error, MSG_FAULT_ON_THROW, throw_text);
        run_hint(run, error, MSG_FAULT_GUARD);
    }
}
