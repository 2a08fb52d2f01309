// Many categories that each compare one number with constants are a search, not a list to try in
// turn. The constants cut the number line into cells: cell 2i + 1 is constant i, and the even cells
// are the gaps. Each cell goes to the first category that covers it.
#include "engine/planner/rewriter.h"

// The numbers for which a condition holds; a bound that is NULL is no bound.
typedef struct {
    const Value *least, *most;
    bool has_least, has_most; // the bound itself
    bool only_whole;
    size_t category;
} Stretch;

typedef struct {
    Rewriter *rewriter;
    const Node *number;
    ARRAY_OF(Stretch) stretches;
    const Pool *cuts;
    size_t *winners; // of each cell
    Span span;
} Search;

static bool is_number(const Node *node) {
    return node->type == NODE_CONSTANT && value_is_number(node->value);
}

static bool reads_number(Search *search, const Node *node) {
    search->number = search->number == NULL ? node : search->number;
    return search->number == node;
}

// False unless the condition gives the stretch a bound that it lacks.
static bool narrow(Search *search, const Node *node, Stretch *stretch) {
    if (node->type == NODE_AND) {
        bool understood = true;
        for (size_t i = 0; understood && i < node->count; i++) {
            understood = narrow(search, node->parts[i], stretch);
        }
        return understood;
    }
    if (node->type != NODE_OPERATOR || node->op < OP_EQUAL || node->op > OP_AT_LEAST ||
        node->op == OP_UNEQUAL) {
        return false;
    }
    const Node *first = node->parts[0];
    if (node->op == OP_EQUAL && first->type == NODE_OPERATOR && first->op == OP_FLOOR &&
        first->parts[0] == node->parts[1]) {
        stretch->only_whole = true;
        return reads_number(search, node->parts[1]);
    }
    bool mirrored = is_number(first);
    const Node *bound = node->parts[!mirrored];
    bool is_least = node->op == OP_EQUAL || (node->op >= OP_GREATER) != mirrored;
    bool is_most = node->op == OP_EQUAL || !is_least;
    bool includes = node->op != OP_LESS && node->op != OP_GREATER;
    if (!is_number(bound) || !reads_number(search, node->parts[mirrored]) ||
        (is_least && stretch->least != NULL) || (is_most && stretch->most != NULL)) {
        return false;
    }
    if (is_least) {
        stretch->least = &bound->value;
        stretch->has_least = includes;
    }
    if (is_most) {
        stretch->most = &bound->value;
        stretch->has_most = includes;
    }
    return true;
}

static bool add_stretches(Search *search, const Node *node, size_t category) {
    Arena *arena = search->rewriter->arena;
    if (node->type == NODE_OPERATOR && node->op == OP_IN &&
        node->parts[1]->value.type == VALUE_POOL) {
        const Pool *members = node->parts[1]->value.pool;
        for (size_t i = 0; i < members->count; i++) {
            const Value *member = &members->sets[i].face;
            ARRAY_PUSH(arena, &search->stretches,
                       (Stretch){member, member, true, true, false, category});
        }
        return members->count > 0 && value_is_number(members->sets[0].face) &&
               reads_number(search, node->parts[0]);
    }
    Stretch stretch = {.category = category};
    bool understood = narrow(search, node, &stretch);
    ARRAY_PUSH(arena, &search->stretches, stretch);
    return understood;
}

static const Pool *cuts_of(const Search *search) {
    Pool *cuts = pool_new(search->rewriter->arena, 2 * search->stretches.count);
    for (size_t i = 0; i < search->stretches.count; i++) {
        const Stretch *stretch = &search->stretches.items[i];
        if (stretch->least != NULL) {
            pool_add(cuts, *stretch->least, 1);
        }
        if (stretch->most != NULL) {
            pool_add(cuts, *stretch->most, 1);
        }
    }
    return pool_settle(cuts).pool;
}

static size_t next_free(size_t *skips, size_t cell) {
    while (skips[cell] != cell) {
        skips[cell] = skips[skips[cell]];
        cell = skips[cell];
    }
    return cell;
}

static void share_out(Search *search, bool is_whole, size_t otherwise) {
    size_t cells = 2 * search->cuts->count + 1;
    size_t *skips = ARENA_ARRAY(search->rewriter->arena, size_t, cells + 1);
    search->winners = ARENA_ARRAY(search->rewriter->arena, size_t, cells + 1);
    for (size_t i = 0; i <= cells; i++) {
        skips[i] = i;
        search->winners[i] = otherwise;
    }
    for (size_t i = 0; i < search->stretches.count; i++) {
        const Stretch *stretch = &search->stretches.items[i];
        size_t first = stretch->least == NULL
                           ? 0
                           : 2 * pool_find(search->cuts, *stretch->least) + 2 - stretch->has_least;
        size_t last = stretch->most == NULL
                          ? cells - 1
                          : 2 * pool_find(search->cuts, *stretch->most) + stretch->has_most;
        for (size_t cell = next_free(skips, first);
             cell <= last && (is_whole || !stretch->only_whole); cell = next_free(skips, cell)) {
            search->winners[cell] = stretch->category;
            skips[cell] = cell + 1;
        }
    }
}

static const Node *choice_between(const Search *search, const Node *condition, const Node *yes,
                                  const Node *no) {
    return graph_node(search->rewriter->graph, NODE_IF, search->span,
                      (const Node *[]){condition, yes, no}, 3);
}

// The winner among the cells from `first` up to but not including `end`.
static const Node *search_cells(const Search *search, size_t first, size_t end) {
    Graph *graph = search->rewriter->graph;
    if (end - first == 1) {
        return integer(search->rewriter, (int64_t)search->winners[first]);
    }
    size_t middle = first + (end - first) / 2;
    const Node *below = search_cells(search, first, middle);
    const Node *above = search_cells(search, middle, end);
    const Node *cut = graph_constant(graph, search->cuts->sets[(middle - 1) / 2].face);
    Operator op = middle % 2 == 1 ? OP_LESS : OP_AT_MOST;
    return below == above
               ? below
               : choice_between(search,
                                graph_operator(graph, op, search->span, search->number, cut), below,
                                above);
}

const Node *reword_first(Rewriter *rewriter, const Node *first) {
    enum { MANY = 64 };
    Search search = {.rewriter = rewriter, .span = first->span};
    bool understood = first->count >= MANY;
    for (size_t i = 0; understood && i < first->count; i++) {
        understood = add_stretches(&search, first->parts[i], i);
    }
    if (!understood) {
        return first;
    }
    search.cuts = cuts_of(&search);
    const Node *searches[2];
    for (size_t is_whole = 0; is_whole < 2; is_whole++) {
        share_out(&search, is_whole, first->count);
        searches[is_whole] = search_cells(&search, 0, 2 * search.cuts->count + 1);
    }
    Graph *graph = rewriter->graph;
    const Node *floor = graph_operator(graph, OP_FLOOR, search.span, search.number, NULL);
    return choice_between(&search,
                          graph_operator(graph, OP_EQUAL, search.span, floor, search.number),
                          searches[1], searches[0]);
}
