#include "play/formula.h"

#include <stdlib.h>
#include <string.h>

// An operation is an Operator, or one of these.
enum { FORMULA_IF = 100, FORMULA_AND, FORMULA_OR, FORMULA_REMEMBERED };

enum {
    LARGE_TREE = 48,     // parts, counted as often as they are shared
    MOST_ROWS = 1 << 18, // of a memo
    STEPS_PER_MISS = 100,
};

#define NO_CODE UINT32_MAX // There cannot be so many values.

// A cache, in which a row holds a result and then what was read. A new row pushes out an old one.
typedef struct FormulaMemo {
    const Node *node;
    Nodes inputs;
    Code *rows;
    size_t mask, misses;
    Code *read; // room for one of each input
} FormulaMemo;

Formulas *formulas_new(Program *program) {
    Arena *arena = program->arena;
    Formulas formulas = {program, codes_new(arena),
                         ARENA_ARRAY(arena, Code, program->variables.count),
                         .evaluator = evaluator_new(program->run, arena, NULL, NULL)};
    return arena_copy(arena, &formulas, sizeof formulas);
}

static inline Code *row_for(const FormulaMemo *memo, const Code *read) {
    uint64_t hash = 0;
    for (size_t i = 0; i < memo->inputs.count; i++) {
        hash = (hash + read[i]) * 0x9e3779b97f4a7c15U;
        hash ^= hash >> 29;
    }
    return memo->rows +
           ((hash * 0x9e3779b97f4a7c15U) >> 40 & memo->mask) * (memo->inputs.count + 1);
}

static void resize(FormulaMemo *memo, size_t count) {
    size_t width = memo->inputs.count + 1;
    Code *old = memo->rows;
    size_t old_count = old == NULL ? 0 : memo->mask + 1;
    memo->rows = memset(memory_resize(NULL, count * width, sizeof(Code)), 0xFF,
                        count * width * sizeof(Code));
    memo->mask = count - 1;
    for (const Code *row = old; old != NULL && row < old + old_count * width; row += width) {
        if (*row != NO_CODE) {
            memcpy(row_for(memo, row + 1), row, width * sizeof(Code));
        }
    }
    free(old);
}

static Code miss(Formulas *formulas, FormulaMemo *memo) {
    evaluator_restart(formulas->evaluator);
    for (size_t i = 0; i < memo->inputs.count; i++) {
        evaluator_assume(formulas->evaluator, memo->inputs.items[i],
                         value_of(formulas->codes, memo->read[i]));
    }
    Code result = code_of(formulas->codes, evaluate(formulas->evaluator, memo->node));
    run_spend(formulas->program->run, STEPS_PER_MISS);
    if (4 * ++memo->misses > memo->mask && memo->mask + 1 < MOST_ROWS) {
        resize(memo, 4 * (memo->mask + 1));
    }
    Code *row = row_for(memo, memo->read);
    *row = result;
    memcpy(row + 1, memo->read, memo->inputs.count * sizeof(Code));
    return result;
}

// For what `read` holds.
static inline Code recall(Formulas *formulas, FormulaMemo *memo) {
    const Code *row = row_for(memo, memo->read);
    size_t same = 0;
    while (same < memo->inputs.count && row[same + 1] == memo->read[same]) {
        same++;
    }
    return same == memo->inputs.count ? *row : miss(formulas, memo);
}

static inline Code on_small_numbers(Operator op, int64_t a, int64_t b) {
    int64_t result = INT64_MAX;
    switch (op) {
    case OP_ADD:
        result = a + b;
        break;
    case OP_SUBTRACT:
        result = a - b;
        break;
    case OP_MULTIPLY:
        result = a * b;
        break;
    case OP_REMAINDER:
        result = a >= 0 && b > 0 ? a % b : result;
        break;
    case OP_MIN:
        return small_code(a < b ? a : b);
    case OP_MAX:
        return small_code(a > b ? a : b);
    case OP_EQUAL:
        return truth_code(a == b);
    case OP_UNEQUAL:
        return truth_code(a != b);
    case OP_LESS:
        return truth_code(a < b);
    case OP_AT_MOST:
        return truth_code(a <= b);
    case OP_GREATER:
        return truth_code(a > b);
    case OP_AT_LEAST:
        return truth_code(a >= b);
    default:
        break;
    }
    return fits_small(result) ? small_code(result) : NO_CODE;
}

static inline Code on_other_values(const Codes *codes, Operator op, Code a, Code b) {
    if (op == OP_INDEX && is_small(b) && !is_small(a)) {
        const KeptValue *list = &codes->kept.items[a / 2];
        size_t index = (size_t)small_value(b) - 1;
        return list->items != NULL && index < list->value.list->count ? list->items[index]
                                                                      : NO_CODE;
    }
    bool compares = (op == OP_EQUAL || op == OP_UNEQUAL) && !is_fault_code(codes, a) &&
                    !is_fault_code(codes, b);
    return compares ? truth_code((a == b) == (op == OP_EQUAL)) : NO_CODE;
}

Code formula_work_out(Formulas *formulas, const Formula *formula) {
    const Formula *const *parts = formula->parts;
    Code a = formula_value(formulas, parts[0]);
    switch (formula->operation) {
    case OP_NOT:
        return a == CODE_TRUE || a == CODE_FALSE ? a ^ CODE_TRUE ^ CODE_FALSE : a;
    case FORMULA_IF:
        return a == CODE_TRUE    ? formula_value(formulas, parts[1])
               : a == CODE_FALSE ? formula_value(formulas, parts[2])
                                 : a;
    case FORMULA_AND:
    case FORMULA_OR:
        for (size_t i = 1; i < formula->count && a == truth_code(formula->operation == FORMULA_AND);
             i++) {
            a = formula_value(formulas, parts[i]);
        }
        return a;
    case FORMULA_REMEMBERED:
        formula->memo->read[0] = a;
        for (size_t i = 1; i < formula->count; i++) {
            formula->memo->read[i] = formula_value(formulas, parts[i]);
        }
        return recall(formulas, formula->memo);
    default: {
        Code b = formula_value(formulas, parts[1]);
        Operator op = (Operator)formula->operation;
        Code result = is_small(a | b) ? on_small_numbers(op, small_value(a), small_value(b))
                                      : on_other_values(formulas->codes, op, a, b);
        if (result != NO_CODE) {
            return result;
        }
        formula->memo->read[0] = a;
        formula->memo->read[1] = b;
        return recall(formulas, formula->memo);
    }
    }
}

static size_t tree_size(Formulas *formulas, const Node *node) {
    size_t *size = node->count == 0 ? &(size_t){1} : map_get_pointer(&formulas->sizes, node);
    if (size == NULL) {
        size = arena_copy(formulas->program->arena, &(size_t){1}, sizeof *size);
        for (size_t i = 0; i < node->count && *size <= LARGE_TREE; i++) {
            *size += tree_size(formulas, node->parts[i]);
        }
        map_put_pointer(&formulas->sizes, formulas->program->arena, node, size);
    }
    return *size;
}

// A large node is remembered whole, unless its large parts read less and so are met more often.
static bool is_one_piece(Formulas *formulas, const Node *node) {
    size_t reads = variables_read(formulas->program, node)->count;
    bool has_large_part = false;
    bool is_piece = false;
    for (size_t i = 0; i < node->count; i++) {
        bool is_large = tree_size(formulas, node->parts[i]) > LARGE_TREE;
        has_large_part |= is_large;
        is_piece |= is_large && variables_read(formulas->program, node->parts[i])->count == reads;
    }
    return is_piece || (!has_large_part && tree_size(formulas, node) > LARGE_TREE && reads <= 2);
}

static unsigned operation_of(const Node *node) {
    if (node->type != NODE_OPERATOR) {
        return node->type == NODE_IF    ? FORMULA_IF
               : node->type == NODE_AND ? FORMULA_AND
               : node->type == NODE_OR  ? FORMULA_OR
                                        : FORMULA_REMEMBERED;
    }
    return node->op == OP_NOT || node->count == 2 ? node->op : FORMULA_REMEMBERED;
}

static bool is_any(void *context, const Node *node) {
    return node != context;
}

static bool is_variable(void *context, const Node *node) {
    (void)context;
    return node->type == NODE_PARAMETER;
}

static void release_memo(void *memo) {
    free(((FormulaMemo *)memo)->rows);
}

static void compile(Formulas *formulas, const Node *node, Formula *formula) {
    Arena *arena = formulas->program->arena;
    bool is_whole = is_one_piece(formulas, node);
    formula->operation = is_whole ? FORMULA_REMEMBERED : operation_of(node);
    Nodes inputs = formula->operation != FORMULA_REMEMBERED
                       ? nodes_of(node->parts, node->count)
                       : nodes_largest_parts(arena, nodes_of(&node, 1),
                                             is_whole ? is_variable : is_any, (void *)node);
    const Formula **parts = ARENA_ARRAY(arena, const Formula *, inputs.count);
    for (size_t i = 0; i < inputs.count; i++) {
        parts[i] = formula_of(formulas, inputs.items[i]);
    }
    formula->parts = parts;
    formula->count = inputs.count;
    formula->memo = ARENA_NEW(arena, FormulaMemo);
    *formula->memo = (FormulaMemo){node, inputs, .read = ARENA_ARRAY(arena, Code, inputs.count)};
    resize(formula->memo, 4);
    arena_defer(arena, release_memo, formula->memo);
}

const Formula *formula_of(Formulas *formulas, const Node *node) {
    Formula *formula = node == NULL ? NULL : map_get_pointer(&formulas->compiled, node);
    if (node == NULL || formula != NULL) {
        return formula;
    }
    Arena *arena = formulas->program->arena;
    formula = ARENA_NEW(arena, Formula);
    formula->is_constant = node->type == NODE_CONSTANT;
    if (formula->is_constant) {
        formula->cell =
            arena_copy(arena, &(Code){code_of(formulas->codes, node->value)}, sizeof(Code));
    } else if (node->type == NODE_PARAMETER) {
        formula->cell = &formulas->variables[node->index];
    } else {
        compile(formulas, node, formula);
    }
    map_put_pointer(&formulas->compiled, arena, node, formula);
    return formula;
}
