#include "play/moves/formula.h"

#include <stdlib.h>
#include <string.h>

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
        return index < list->count ? list->items[index] : NO_CODE;
    }
    bool compares = (op == OP_EQUAL || op == OP_UNEQUAL) && !is_fault_code(codes, a) &&
                    !is_fault_code(codes, b);
    return compares ? truth_code((a == b) == (op == OP_EQUAL)) : NO_CODE;
}

static inline Code part_value(Formulas *formulas, const Formula *formula, size_t index) {
    return formula->cells[index] != NULL
               ? *formula->cells[index]
               : formula->parts[index]->function(formulas, formula->parts[index]);
}

// Kept out of line, so that the usual path is short.
static __attribute__((noinline)) Code recall_pair(Formulas *formulas, const Formula *formula,
                                                  Code a, Code b) {
    formula->memo->read[0] = a;
    formula->memo->read[1] = b;
    return recall(formulas, formula->memo);
}

static inline __attribute__((always_inline)) Code operate(Formulas *formulas,
                                                          const Formula *formula, Operator op) {
    Code a = part_value(formulas, formula, 0);
    Code b = part_value(formulas, formula, 1);
    Code result = is_small(a | b) ? on_small_numbers(op, small_value(a), small_value(b))
                                  : on_other_values(formulas->codes, op, a, b);
    return result != NO_CODE ? result : recall_pair(formulas, formula, a, b);
}

// A function for each common operator, in which the compiler has settled which it is.
#define OPERATION(name, op)                                                                        \
    static Code name(Formulas *formulas, const Formula *formula) {                                 \
        return operate(formulas, formula, op);                                                     \
    }
OPERATION(add, OP_ADD)
OPERATION(subtract, OP_SUBTRACT)
OPERATION(equal, OP_EQUAL)
OPERATION(less, OP_LESS)
OPERATION(at_most, OP_AT_MOST)
OPERATION(greater, OP_GREATER)
OPERATION(at_least, OP_AT_LEAST)
OPERATION(element, OP_INDEX)
OPERATION(other_operator, formula->memo->node->op)

static Code negation(Formulas *formulas, const Formula *formula) {
    Code truth = formula_value(formulas, formula->parts[0]);
    return truth == CODE_TRUE || truth == CODE_FALSE ? truth_code(truth == CODE_FALSE) : truth;
}

static Code either(Formulas *formulas, const Formula *formula) {
    Code truth = formula_value(formulas, formula->parts[0]);
    return truth == CODE_TRUE || truth == CODE_FALSE
               ? formula_value(formulas, formula->parts[truth == CODE_TRUE ? 1 : 2])
               : truth;
}

// An `and` or an `or`.
static Code logic(Formulas *formulas, const Formula *formula) {
    Code truth = formula->undecided;
    for (size_t i = 0; i < formula->count && truth == formula->undecided; i++) {
        truth = formula_value(formulas, formula->parts[i]);
    }
    return truth;
}

static inline void read_inputs(Formulas *formulas, const Formula *formula) {
    for (size_t i = 0; i < formula->count; i++) {
        formula->memo->read[i] = formula_value(formulas, formula->parts[i]);
    }
}

static Code remembered(Formulas *formulas, const Formula *formula) {
    read_inputs(formulas, formula);
    return recall(formulas, formula->memo);
}

static bool are_plain(const Code *codes, size_t count) {
    bool plain = true;
    for (size_t i = 0; i < count; i++) {
        plain &= is_small(codes[i]) || codes[i] <= CODE_TRUE;
    }
    return plain;
}

// Lists of numbers and conditions are too many to remember, and quick to make.
static Code new_list(Formulas *formulas, const Formula *formula) {
    read_inputs(formulas, formula);
    const Code *read = formula->memo->read;
    return are_plain(read, formula->count)
               ? code_of_list(formulas->codes, read, formula->count, NULL)
               : recall(formulas, formula->memo);
}

// Its parts are the list, the index and the new element.
static Code changed_list(Formulas *formulas, const Formula *formula) {
    enum { LONGEST = 32 };
    read_inputs(formulas, formula);
    const Code *read = formula->memo->read;
    const KeptValue *list = &formulas->codes->kept.items[read[0] / 2];
    size_t index = (size_t)small_value(read[1]) - 1;
    if (list->count > LONGEST || !is_small(read[1]) || index >= list->count ||
        !are_plain(read + 2, 1)) {
        return recall(formulas, formula->memo);
    }
    Code items[LONGEST];
    for (size_t i = 0; i < list->count; i++) {
        items[i] = i == index ? read[2] : list->items[i];
    }
    return list->items[index] == read[2] ? read[0]
                                         : code_of_list(formulas->codes, items, list->count, NULL);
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

static FormulaFunction *function_for(const Node *node) {
    static FormulaFunction *const OPERATORS[OP_REPLACE] = {
        [OP_NOT] = negation,    [OP_ADD] = add,           [OP_SUBTRACT] = subtract,
        [OP_EQUAL] = equal,     [OP_LESS] = less,         [OP_AT_MOST] = at_most,
        [OP_GREATER] = greater, [OP_AT_LEAST] = at_least, [OP_INDEX] = element};
    switch (node->type) {
    case NODE_IF:
        return either;
    case NODE_AND:
    case NODE_OR:
        return logic;
    case NODE_LIST:
        return node->value.type == VALUE_RECORD ? remembered : new_list;
    case NODE_OPERATOR:
        return node->op == OP_REPLACE
                   ? (node->parts[1]->type == NODE_LIST ? changed_list : remembered)
               : OPERATORS[node->op] != NULL ? OPERATORS[node->op]
               : node->count == 2            ? other_operator
                                             : remembered;
    default:
        return remembered;
    }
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
    formula->function = is_whole ? remembered : function_for(node);
    formula->undecided = truth_code(node->type == NODE_AND);
    Nodes inputs = formula->function != remembered
                       ? nodes_of(node->parts, node->count)
                       : nodes_largest_parts(arena, nodes_of(&node, 1),
                                             is_whole ? is_variable : is_any, (void *)node);
    if (formula->function == changed_list) {
        const Node *three[] = {node->parts[0], node->parts[1]->parts[0], node->parts[1]->parts[1]};
        inputs = nodes_of(arena_copy(arena, three, sizeof three), COUNT_OF(three));
    }
    const Formula **parts = ARENA_ARRAY(arena, const Formula *, inputs.count);
    for (size_t i = 0; i < inputs.count; i++) {
        parts[i] = formula_of(formulas, inputs.items[i]);
        if (i < COUNT_OF(formula->cells)) {
            formula->cells[i] = parts[i]->cell;
        }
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
