// Conditions in words: their logic and comparisons, the names that they read, and `gone`.
#include "analysis/rule_text.h"
#include "analysis/wording/measures.h"
#include "analysis/wording/wording.h"
#include "base/messages/wording.def"

// Past this nobody reads the words, and a graph that shares its parts can have very many.
enum { MOST_PARTS = 24, MOST_FACES = 12 };

typedef struct {
    Arena *arena;
    const Game *game;
    int parts_left;
} Wording;

static Phrase word_part(Wording *wording, const Node *node, bool is_nested);

static Phrase word_comparison(const Wording *wording, Operator op, const Node *left, Phrase right) {
    static const Message messages[] = {MSG_WORDS_IS,       MSG_WORDS_IS_NOT,
                                       MSG_WORDS_IS_BELOW, MSG_WORDS_IS_AT_MOST,
                                       MSG_WORDS_IS_ABOVE, MSG_WORDS_IS_AT_LEAST};
    Phrase subject = quantity_words(wording->arena, wording->game, left);
    return phrase_exists(subject) && phrase_exists(right)
               ? PHRASE(wording->arena, messages[op - OP_EQUAL], subject, right)
               : NO_PHRASE;
}

static bool is_integer(Value value, int64_t integer) {
    return value_equal(value, value_integer(integer));
}

static Phrase word_test(const Wording *wording, ConstantTest test, bool bare) {
    Arena *arena = wording->arena;
    const Node *subject = test.subject;
    Phrase pattern = test.op == OP_IN ? NO_PHRASE : pattern_words(arena, wording->game, test, bare);
    if (phrase_exists(pattern)) {
        return pattern;
    }
    if (node_is_operator(subject, OP_REMAINDER) && node_is_integer(subject->parts[1]) &&
        subject->parts[1]->value.integer == 2 && test.op == OP_EQUAL &&
        (is_integer(*test.constant, 0) || is_integer(*test.constant, 1))) {
        return word_comparison(wording, OP_EQUAL, subject->parts[0],
                               phrase_of(test.constant->integer ? MSG_WORDS_ODD : MSG_WORDS_EVEN));
    }
    if (test.op == OP_IN && test.constant->type != VALUE_POOL) {
        return NO_PHRASE;
    }
    return word_comparison(wording, test.op == OP_IN ? OP_EQUAL : test.op, subject,
                           alternatives_words(arena, *test.constant));
}

// `throw = [1, 2, 3]` and `has_all([1, 2])`.
static Phrase word_faces(const Wording *wording, const Node *node) {
    Arena *arena = wording->arena;
    Value faces = node->parts[1]->value;
    if (node->parts[1]->type != NODE_CONSTANT || faces.type != VALUE_LIST ||
        faces.list->count == 0 || faces.list->count > MOST_FACES) {
        return NO_PHRASE;
    }
    Phrase words = phrase_text(value_format(arena, value_pool(value_as_pool(arena, faces))));
    return about_pool(arena, wording->game, node->parts[0], MSG_WORDS_IN_POOL,
                      node->type == NODE_WORD ? PHRASE(arena, MSG_WORDS_INCLUDES, words) : words);
}

// Adds the prizes of `gone(...)`, or of several joined by `and`. False for any other node.
static bool gather_gone(const Wording *wording, const Node *node, Texts *names) {
    if (node->type == NODE_PARAMETER) {
        ARRAY_PUSH(wording->arena, names, wording->game->table.prizes.items[node->index].name);
        return names->count <= MOST_PARTS;
    }
    bool is_gone = node->type == NODE_AND && node->count > 0 && !node->random;
    for (size_t i = 0; is_gone && i < node->count; i++) {
        is_gone = gather_gone(wording, node->parts[i], names);
    }
    return is_gone;
}

static bool is_every_prize(const Game *game, const Node *node) {
    size_t count = game->table.prizes.count;
    bool every = node->type == NODE_AND && node->count == count && count > 1;
    for (size_t i = 0; every && i < count; i++) {
        every = node->parts[i] == game->table.gone.items[i];
    }
    return every;
}

static Phrase word_negation(Wording *wording, const Node *node) {
    static const Operator opposites[] = {OP_UNEQUAL, OP_EQUAL,   OP_AT_LEAST,
                                         OP_GREATER, OP_AT_MOST, OP_LESS};
    Texts gone = {0};
    if (is_every_prize(wording->game, node)) {
        return phrase_of(MSG_WORDS_SOME_LEFT);
    }
    if (gather_gone(wording, node, &gone)) {
        return PHRASE(wording->arena, MSG_WORDS_NOT_GONE,
                      phrase_list_texts(wording->arena, MSG_LIST_OR, gone.items, gone.count));
    }
    ConstantTest test = constant_test_of(node);
    Phrase words = NO_PHRASE;
    if (test.subject != NULL && test.op != OP_IN &&
        map_get_pointer(&wording->game->label_names, node) == NULL) {
        test.op = opposites[test.op - OP_EQUAL];
        words = word_test(wording, test, false);
    }
    if (phrase_exists(words)) {
        return words;
    }
    words = word_part(wording, node, false);
    if (words.type == PHRASE_MESSAGE) {
        words = PHRASE(wording->arena, MSG_WORDS_BRACKETED, words);
    }
    return phrase_exists(words) ? PHRASE(wording->arena, MSG_WORDS_NOT, words) : NO_PHRASE;
}

// "total is 11 to 17", for `sum in 11..17` or `11 <= sum <= 17`.
static Phrase word_range(const Wording *wording, const Node *node) {
    ConditionRanges ranges = condition_ranges(node);
    ValueRange range = ranges.ranges[0];
    if (!ranges.complete || ranges.count != 1 || range.least == NULL || range.most == NULL ||
        range.excludes_least || range.excludes_most) {
        return NO_PHRASE;
    }
    Arena *arena = wording->arena;
    return word_comparison(wording, OP_EQUAL, ranges.subjects[0],
                           PHRASE(arena, MSG_WORDS_FROM_TO, alternatives_words(arena, *range.least),
                                  alternatives_words(arena, *range.most)));
}

// The operands of a run of `and`, or of `or`. False if there are too many.
static bool gather(Wording *wording, const Node *node, NodeType type, Nodes *parts) {
    for (size_t i = 0; i < node->count; i++) {
        const Node *part = node->parts[i];
        bool goes_on = part->type == type && !is_every_prize(wording->game, part) &&
                       (type != NODE_AND || !phrase_exists(word_range(wording, part)));
        if (--wording->parts_left < 0 || (goes_on && !gather(wording, part, type, parts))) {
            return false;
        }
        if (!goes_on) {
            ARRAY_PUSH(wording->arena, parts, part);
        }
    }
    return true;
}

// "four 4s, two 1s": exact counts of one pool share one "exactly", which English can do without
// where they leave no die over.
static Phrase word_counts(const Wording *wording, Nodes parts) {
    Phrase all = NO_PHRASE;
    const Node *pool = NULL;
    int64_t dice = 0;
    for (size_t i = 0; i < parts.count; i++) {
        ConstantTest test = constant_test_of(parts.items[i]);
        const Node *counted = test.subject == NULL ? NULL : counted_pool(test.subject);
        if (counted == NULL || (i > 0 && counted != pool) || test.op != OP_EQUAL ||
            test.constant->type != VALUE_INTEGER || test.constant->integer < 1 ||
            test.constant->integer > LIMIT_DICE) {
            return NO_PHRASE;
        }
        Phrase words = pattern_words(wording->arena, wording->game, test, true);
        if (!phrase_exists(words)) {
            return NO_PHRASE;
        }
        all = i == 0 ? words : PHRASE(wording->arena, MSG_WORDS_ALSO, all, words);
        pool = counted;
        dice += test.constant->integer;
    }
    bool fills = pool != NULL && dice == node_pool_size(pool);
    return PHRASE(wording->arena, fills ? MSG_WORDS_FILLING : MSG_WORDS_EXACTLY, all);
}

// Takes out of the parts of an `and` those that say a prize is gone, and gives their words.
static Phrase take_gone(const Wording *wording, Nodes *parts) {
    Texts gone = {0};
    size_t kept = 0;
    for (size_t i = 0; i < parts->count; i++) {
        if (parts->items[i]->type == NODE_PARAMETER) {
            gather_gone(wording, parts->items[i], &gone);
        } else {
            parts->items[kept++] = parts->items[i];
        }
    }
    parts->count = kept;
    return gone.count == 0
               ? NO_PHRASE
               : PHRASE(wording->arena, gone.count == 1 ? MSG_WORDS_GONE : MSG_WORDS_GONE_MANY,
                        phrase_list_texts(wording->arena, MSG_WORDS_NONE_OF_THEM, gone.items,
                                          gone.count));
}

// A throw that has a name makes one clause with a state of the stocks: `gone`, or else a second
// part. No phrase if the parts of the `and` are otherwise.
static Phrase word_named_throw(Wording *wording, Nodes parts, Phrase gone) {
    if (parts.count + phrase_exists(gone) != 2) {
        return NO_PHRASE;
    }
    size_t thrown = parts.count == 2 && parts.items[0]->parametric;
    const char *label = map_get_pointer(&wording->game->label_names, parts.items[thrown]);
    const Node *other = parts.count == 2 ? parts.items[!thrown] : NULL;
    bool is_while = other != NULL && node_is_operator(other, OP_NOT) &&
                    gather_gone(wording, other->parts[0], &(Texts){0});
    if (is_while || (other != NULL && is_every_prize(wording->game, other))) {
        gone = word_part(wording, other, false);
    }
    return label == NULL || !phrase_exists(gone)
               ? NO_PHRASE
               : PHRASE(wording->arena, is_while ? MSG_WORDS_THROWN_WHILE : MSG_WORDS_THROWN_AFTER,
                        label, gone);
}

static Phrase word_logic(Wording *wording, const Node *node, bool is_nested) {
    if (is_every_prize(wording->game, node)) {
        return phrase_of(MSG_WORDS_ALL_GONE);
    }
    bool is_and = node->type == NODE_AND;
    Phrase all = is_and ? word_range(wording, node) : NO_PHRASE;
    Nodes parts = {0};
    if (phrase_exists(all) || !gather(wording, node, node->type, &parts) || parts.count == 0) {
        return all;
    }
    Phrase gone = is_and ? take_gone(wording, &parts) : NO_PHRASE;
    if (parts.count == 0) {
        return gone;
    }
    bool is_compound = parts.count + phrase_exists(gone) > 1;
    Phrase named = is_and ? word_named_throw(wording, parts, gone) : NO_PHRASE;
    all = is_and && !phrase_exists(named) ? word_counts(wording, parts) : named;
    for (size_t i = phrase_exists(all) ? parts.count : 0; i < parts.count; i++) {
        Phrase words = word_part(wording, parts.items[i], is_compound);
        if (!phrase_exists(words)) {
            return NO_PHRASE;
        }
        all = i == 0 ? words
                     : PHRASE(wording->arena, is_and ? MSG_WORDS_AND : MSG_WORDS_OR, all, words);
    }
    if (phrase_exists(gone) && !phrase_exists(named)) {
        all = PHRASE(wording->arena, MSG_WORDS_AND, all, gone);
    }
    return is_nested && is_compound ? PHRASE(wording->arena, MSG_WORDS_BRACKETED, all) : all;
}

static Phrase word_meaning(Wording *wording, const Node *node, bool is_nested) {
    ConstantTest test = constant_test_of(node);
    if (test.subject != NULL) {
        return word_test(wording, test, false);
    }
    switch (node->type) {
    case NODE_CONSTANT:
        return value_is_true(node->value) ? phrase_of(MSG_WORDS_ANY_THROW) : NO_PHRASE;
    case NODE_PARAMETER:
        return PHRASE(wording->arena, MSG_WORDS_GONE,
                      wording->game->table.prizes.items[node->index].name);
    case NODE_AND:
    case NODE_OR:
        return word_logic(wording, node, is_nested);
    case NODE_WORD:
        return node->word == WORD_HAS_ALL ? word_faces(wording, node) : NO_PHRASE;
    case NODE_OPERATOR:
        if (node->op >= OP_EQUAL && node->op <= OP_AT_LEAST) {
            return word_comparison(wording, node->op, node->parts[0],
                                   quantity_words(wording->arena, wording->game, node->parts[1]));
        }
        return node->op == OP_NOT          ? word_negation(wording, node->parts[0])
               : node->op == OP_SAME_FACES ? word_faces(wording, node)
                                           : NO_PHRASE;
    default:
        return NO_PHRASE;
    }
}

// The name of a category or a group says more than its condition would, and other names less.
static Phrase word_part(Wording *wording, const Node *node, bool is_nested) {
    const char *label = map_get_pointer(&wording->game->label_names, node);
    if (label != NULL || --wording->parts_left < 0) {
        return phrase_text(label);
    }
    Phrase words = word_meaning(wording, node, is_nested);
    return phrase_exists(words) ? words
                                : phrase_text(map_get_pointer(&wording->game->value_names, node));
}

Phrase condition_words(Arena *arena, const Game *game, const Node *condition) {
    return word_part(&(Wording){arena, game, 2 * MOST_PARTS}, condition, false);
}

Phrase tiebreak_words(Arena *arena, const Game *game, const Node *tiebreak) {
    if (tiebreak->type != NODE_LIST) {
        return quantity_words(arena, game, tiebreak);
    }
    Phrase all = NO_PHRASE;
    for (size_t i = 0; i < tiebreak->count; i++) {
        Phrase words = quantity_words(arena, game, tiebreak->parts[i]);
        if (!phrase_exists(words) || i >= MOST_PARTS) {
            return NO_PHRASE;
        }
        all = i == 0 ? words : PHRASE(arena, MSG_WORDS_THEN, all, words);
    }
    return all;
}
