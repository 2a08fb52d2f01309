#include "game/bounds.h"

ConstantTest constant_test_of(const Node *node) {
    static const Operator TURNED[] = {
        [OP_EQUAL] = OP_EQUAL,      [OP_UNEQUAL] = OP_UNEQUAL, [OP_LESS] = OP_GREATER,
        [OP_AT_MOST] = OP_AT_LEAST, [OP_GREATER] = OP_LESS,    [OP_AT_LEAST] = OP_AT_MOST};
    if (node->type != NODE_OPERATOR ||
        (node->op != OP_IN && (node->op < OP_EQUAL || node->op > OP_AT_LEAST))) {
        return (ConstantTest){0};
    }
    bool turned = node->op != OP_IN && node->parts[0]->type == NODE_CONSTANT;
    const Node *constant = node->parts[!turned];
    if (constant->type != NODE_CONSTANT || value_is_fault(constant->value)) {
        return (ConstantTest){0};
    }
    return (ConstantTest){node->parts[turned], turned ? TURNED[node->op] : node->op,
                          &constant->value};
}

const Node *subject_tested_whole(const Node *node) {
    const Node *floor = node_is_operator(node, OP_EQUAL) ? node->parts[0] : NULL;
    return floor != NULL && node_is_operator(floor, OP_FLOOR) && floor->parts[0] == node->parts[1]
               ? node->parts[1]
               : NULL;
}

static size_t find_subject(const ConditionRanges *ranges, const Node *subject) {
    size_t place = 0;
    while (place < ranges->count && ranges->subjects[place] != subject) {
        place++;
    }
    return place;
}

// Moves one end of a range inwards, where `inwards` is 1 for the least and -1 for the most.
static void tighten(const Value **end, bool *excluded, int inwards, const Value *to, bool exclude) {
    int order = *end == NULL ? inwards : value_compare(*to, **end);
    if (order == 0 ? exclude : (order > 0) == (inwards > 0)) {
        *end = to;
        *excluded = exclude;
    }
}

// Whether the range then says all that the test does.
static bool narrow(ValueRange *range, ConstantTest test) {
    const Value *least = test.constant;
    const Value *most = test.constant;
    if (test.op == OP_IN && least->type == VALUE_POOL && least->pool->count > 0) {
        most = &least->pool->sets[least->pool->count - 1].face;
        least = &least->pool->sets[0].face;
    } else if (test.op == OP_IN || test.op == OP_UNEQUAL) {
        return false;
    }
    if (test.op != OP_LESS && test.op != OP_AT_MOST) {
        tighten(&range->least, &range->excludes_least, 1, least, test.op == OP_GREATER);
    }
    if (test.op != OP_GREATER && test.op != OP_AT_LEAST) {
        tighten(&range->most, &range->excludes_most, -1, most, test.op == OP_LESS);
    }
    return least == most;
}

static void add_condition(ConditionRanges *ranges, const Node *node, unsigned *parts_left) {
    if (node->type == NODE_AND) {
        size_t i = 0;
        for (; i<node->count && * parts_left> 0; i++) {
            --*parts_left;
            add_condition(ranges, node->parts[i], parts_left);
        }
        ranges->complete &= i == node->count;
        return;
    }
    ConstantTest test = constant_test_of(node);
    const Node *subject = test.subject != NULL ? test.subject : subject_tested_whole(node);
    size_t place = find_subject(ranges, subject);
    if (subject == NULL || place == MOST_SUBJECTS) {
        ranges->complete = false;
        return;
    }
    ranges->count += place == ranges->count;
    ranges->subjects[place] = subject;
    ranges->ranges[place].only_whole |= test.subject == NULL;
    ranges->complete &= test.subject == NULL || narrow(&ranges->ranges[place], test);
}

ConditionRanges condition_ranges(const Node *condition) {
    unsigned parts_left = 64; // An `and` can share its parts, and so have very many.
    ConditionRanges ranges = {.complete = true};
    add_condition(&ranges, condition, &parts_left);
    return ranges;
}

ValueRange condition_range_of(const ConditionRanges *ranges, const Node *subject) {
    size_t place = find_subject(ranges, subject);
    return place < ranges->count ? ranges->ranges[place] : (ValueRange){0};
}

// The rest is interval arithmetic, on ranges that have both ends or neither.

static const Value ZERO = {.type = VALUE_INTEGER};
static const Value TRUTHS[] = {{.type = VALUE_TRUTH}, {.type = VALUE_TRUTH, .integer = 1}};
static const ValueRange UNKNOWN;
static const ValueRange EITHER_TRUTH = {.least = &TRUTHS[0], .most = &TRUTHS[1]};

static ValueRange just(const Value *value) {
    return value_is_fault(*value) ? UNKNOWN : (ValueRange){.least = value, .most = value};
}

static ValueRange just_copy(RangeFinder *finder, Value value) {
    return just(arena_copy(finder->faces.arena, &value, sizeof value));
}

static ValueRange hull(ValueRange a, ValueRange b) {
    if (a.least == NULL || b.least == NULL) {
        return UNKNOWN;
    }
    return (ValueRange){.least = value_compare(*a.least, *b.least) < 0 ? a.least : b.least,
                        .most = value_compare(*a.most, *b.most) > 0 ? a.most : b.most};
}

// For an operator that only rises or only falls with each operand while the other stands still.
static ValueRange at_corners(RangeFinder *finder, Operator op, ValueRange a, ValueRange b) {
    ValueRange range = UNKNOWN;
    for (int i = 0; i < 4 && a.least != NULL && b.least != NULL; i++) {
        ValueRange corner =
            just_copy(finder, value_operate(finder->faces.arena, op, i < 2 ? *a.least : *a.most,
                                            i % 2 == 0 ? *b.least : *b.most));
        range = i == 0 ? corner : hull(range, corner);
    }
    return range;
}

static ValueRange as_truth(ValueRange range) {
    return range.least == NULL ? EITHER_TRUTH : range;
}

static ValueRange face_range(RangeFinder *finder, const Node *pool) {
    const PossibleFaces *faces = possible_faces(&finder->faces, pool);
    const Pool *listed = faces->listed;
    if (faces->open || (faces->sides == 0 && listed->count == 0)) {
        return UNKNOWN;
    }
    ValueRange numbered =
        hull(just_copy(finder, value_integer(1)), just_copy(finder, value_integer(faces->sides)));
    if (listed->count == 0) {
        return numbered;
    }
    ValueRange range = {.least = &listed->sets[0].face,
                        .most = &listed->sets[listed->count - 1].face};
    return faces->sides == 0 ? range : hull(range, numbered);
}

static ValueRange size_range(RangeFinder *finder, const Node *pool) {
    if (node_pool_size(pool) >= 0) {
        return just_copy(finder, value_integer(node_pool_size(pool)));
    }
    if (pool->type == NODE_ROLL || pool->type == NODE_DRAW) {
        return node_range(finder, pool->parts[0]);
    }
    bool never_grows = pool->type == NODE_WHERE || pool->type == NODE_MAP ||
                       (pool->type == NODE_WORD && word_selects(pool->word));
    return never_grows ? hull(just(&ZERO), size_range(finder, pool->parts[0])) : UNKNOWN;
}

static ValueRange word_range(RangeFinder *finder, const Node *node) {
    const Node *pool = node->parts[0];
    switch (node->word) {
    case WORD_SIZE:
        return size_range(finder, pool);
    case WORD_SUM:
        return at_corners(finder, OP_MULTIPLY, size_range(finder, pool), face_range(finder, pool));
    case WORD_MIN:
    case WORD_MAX:
        return face_range(finder, pool);
    case WORD_MOST:
    case WORD_DISTINCT:
    case WORD_RUN:
    case WORD_BEATS:
        return hull(just(&ZERO), size_range(finder, pool));
    default:
        return UNKNOWN;
    }
}

static ValueRange operator_range(RangeFinder *finder, const Node *node) {
    ValueRange a = node_range(finder, node->parts[0]);
    ValueRange b = node->count > 1 ? node_range(finder, node->parts[1]) : just(&ZERO);
    switch (node->op) {
    case OP_ONLY_FACE:
        return face_range(finder, node->parts[0]);
    case OP_ABS: {
        bool has_zero = a.least == NULL ||
                        (value_compare(*a.least, ZERO) < 0 && value_compare(*a.most, ZERO) > 0);
        ValueRange range = at_corners(finder, OP_ABS, a, b);
        return has_zero ? hull(just(&ZERO), range) : range;
    }
    case OP_DIVIDE:
        return b.least != NULL && value_compare(*b.least, ZERO) > 0
                   ? at_corners(finder, OP_DIVIDE, a, b)
                   : UNKNOWN;
    case OP_REMAINDER:
        return hull(just(&ZERO), b);
    case OP_EQUAL:
    case OP_UNEQUAL: {
        ValueRange equal = at_corners(finder, OP_MIN, at_corners(finder, OP_AT_MOST, a, b),
                                      at_corners(finder, OP_AT_LEAST, a, b));
        return node->op == OP_EQUAL ? equal : at_corners(finder, OP_NOT, equal, equal);
    }
    default:
        return node->op == OP_POWER || node->op > OP_AT_LEAST ? UNKNOWN
                                                              : at_corners(finder, node->op, a, b);
    }
}

static ValueRange find_range(RangeFinder *finder, const Node *node) {
    bool is_and = node->type == NODE_AND;
    ValueRange range = just(&TRUTHS[is_and]);
    switch (node->type) {
    case NODE_CONSTANT:
        return just(&node->value);
    case NODE_PARAMETER:
        return node->count == 0 ? UNKNOWN
                                : hull(just(&node->parts[0]->value), just(&node->parts[1]->value));
    case NODE_AND:
    case NODE_OR:
        for (size_t i = 0; i < node->count; i++) {
            range = at_corners(finder, is_and ? OP_MIN : OP_MAX, range,
                               as_truth(node_range(finder, node->parts[i])));
        }
        return range;
    case NODE_IF:
    case NODE_SELECT:
        range = node_range(finder, node->parts[1]);
        for (size_t i = 2; i < node->count; i++) {
            range = hull(range, node_range(finder, node->parts[i]));
        }
        return range;
    case NODE_FIRST:
        return hull(just(&ZERO), just_copy(finder, value_integer((int64_t)node->count)));
    case NODE_OPERATOR:
        return operator_range(finder, node);
    case NODE_WORD:
        return word_range(finder, node);
    default:
        return UNKNOWN;
    }
}

ValueRange node_range(RangeFinder *finder, const Node *node) {
    const ValueRange *known = map_get_pointer(&finder->known, node);
    if (known == NULL) {
        ValueRange range = find_range(finder, node);
        known = arena_copy(finder->faces.arena, &range, sizeof range);
        map_put_pointer(&finder->known, finder->faces.arena, node, known);
    }
    return *known;
}
