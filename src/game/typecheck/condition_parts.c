// Lists the parts of every condition, for analysis/lint/ to find those that never or always hold,
// each with what its writer may have meant.
#include "game/bounds.h"
#include "game/typecheck/checker.h"

#include <string.h>

// Of one part, in a function or a `for`; and of the elements of an `in`.
enum { MOST_NODES = 64, MOST_ELEMENTS = 12 };

// `key` is the part's place in the tree.
static ConditionPart *part_at(Checker *checker, const void *key, Span span, const Node *node) {
    ConditionPart *part = map_get_pointer(&checker->condition_parts, key);
    bool is_new = part == NULL;
    if (is_new) {
        const char *name = checker->scope.inside->name.text;
        part = ARENA_NEW(checker->arena, ConditionPart);
        *part = (ConditionPart){span, statement_around(checker, span),
                                .name = name == NULL ? "" : name};
        map_put_pointer(&checker->condition_parts, checker->arena, key, part);
        ARRAY_PUSH(checker->arena, &checker->game->condition_parts, part);
    }
    bool stands_alone = node->open_its == 0 && !node->parametric && !checker->owner.in_die &&
                        checker->owner.repeated_by == NULL && !checker->scope.in_until;
    if (!stands_alone || part->nodes.count == MOST_NODES) {
        part->nodes.count = 0;
    } else if (is_new || part->nodes.count > 0) {
        ARRAY_PUSH(checker->arena, &part->nodes, node);
    }
    return part;
}

Phrase offer_digits_as_faces(Checker *checker, const char *subject, const Node *pool,
                             const char *sign, Value number) {
    if (number.type != VALUE_INTEGER || number.integer < 10) {
        return NO_PHRASE;
    }
    const char *digits = value_format(checker->arena, number);
    const PossibleFaces *faces = possible_faces(&checker->faces, pool);
    List *list = list_new(checker->arena, strlen(digits));
    bool fits = node_pool_size(pool) == (int64_t)list->count;
    for (size_t i = 0; i < list->count; i++) {
        list->items[i] = value_integer(digits[i] - '0');
        fits = fits && possible_faces_include(faces, list->items[i]);
    }
    return fits ? PHRASE(checker->arena, MSG_TYPE_THESE_FACES, subject, sign,
                         value_format(checker->arena, value_list(list)))
                : NO_PHRASE;
}

// For a pool that stands for its total beside a number.
static Phrase offer_for(Checker *checker, const Expr *left, const Node *node) {
    static const char *const signs[] = {"=", "!=", "<", "<=", ">", ">="};
    ConstantTest test = constant_test_of(node);
    if (test.subject == NULL || test.subject != node->parts[0] || test.op == OP_IN ||
        test.subject->type != NODE_WORD || test.subject->word != WORD_SUM) {
        return NO_PHRASE;
    }
    const Node *pool = test.subject->parts[0];
    bool says_sum = left->name.text != NULL && word_named(left->name.text) == WORD_SUM;
    const char *subject = says_sum && left->type == EXPR_NAME
                              ? "throw"
                              : quoted_operand(checker, says_sum ? left->parts.items[0] : left);
    const char *sign = signs[test.op - OP_EQUAL];
    Phrase offer = test.op > OP_UNEQUAL || (says_sum && node_pool_size(pool) < 3)
                       ? NO_PHRASE
                       : offer_digits_as_faces(checker, subject, pool, sign, *test.constant);
    bool is_a_face = !says_sum && node_pool_size(pool) > 1 &&
                     possible_faces_include(possible_faces(&checker->faces, pool), *test.constant);
    return phrase_exists(offer) || !is_a_face
               ? offer
               : PHRASE(checker->arena, MSG_TYPE_COUNT_PASSING, subject, sign,
                        value_format(checker->arena, *test.constant));
}

// Each number written in the list of `x in [2, 3, 12]` is a part too.
static void note_elements(Checker *checker, const Expr *expr, const Node *node) {
    const Expr *left = expr->parts.items[0];
    const Expr *list = expr->parts.items[1];
    for (size_t i = 0;
         list->type == EXPR_LIST && list->parts.count <= MOST_ELEMENTS && i < list->parts.count;
         i++) {
        const Expr *element = list->parts.items[i];
        if (element->type == EXPR_NUMBER || element->type == EXPR_TEXT) {
            Value value = element->type == EXPR_TEXT
                              ? value_text(element->name.text)
                              : value_number(checker->arena, element->number);
            const Node *equal =
                graph_operator(checker->graph, OP_EQUAL, element->span, node->parts[0],
                               graph_constant(checker->graph, value));
            ConditionPart *part = part_at(checker, element, element->span, equal);
            part->text = arena_format(checker->arena, "%s = %s", quoted(checker, left),
                                      quoted(checker, element));
            part->offer = offer_for(checker, left, equal);
        }
    }
}

void note_condition_part(Checker *checker, const Expr *expr, const Node *node) {
    // A name or a negation is noted where its own parts are written.
    if (expr->type == EXPR_NAME || expr->type == EXPR_NOT || checker->scope.inside == NULL) {
        return;
    }
    bool compares_two = expr->type == EXPR_COMPARISON && expr->signs.count == 1;
    const Node *positive = node_is_operator(node, OP_NOT) ? node->parts[0] : node;
    if (compares_two && node_is_operator(positive, OP_IN)) {
        note_elements(checker, expr, positive);
    }
    ConditionPart *part = part_at(checker, expr, expr->span, node);
    for (size_t i = 0; compares_two && i < 2; i++) {
        ExprType type = expr->parts.items[i]->type;
        part->with_literal = type == EXPR_TEXT || type == EXPR_NUMBER ? node : part->with_literal;
    }
    if (compares_two && part->nodes.count == 1) {
        part->offer = offer_for(checker, expr->parts.items[0], node);
    }
}
