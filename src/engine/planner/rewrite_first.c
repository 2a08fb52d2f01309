// Many categories that each compare one number with constants are a search, not a list to try in
// turn. The constants cut the number line into cells: cell 2i + 1 is constant i, and the even cells
// are the gaps. Each cell goes to the first category that covers it.
#include "engine/planner/rewriter.h"
#include "game/bounds.h"

// Some numbers for which a category's condition holds.
typedef struct {
    ValueRange range;
    size_t category;
} CategoryRange;

typedef struct {
    Rewriter *rewriter;
    const Node *number;
    ARRAY_OF(CategoryRange) ranges;
    const Pool *cuts;
    size_t *winners; // of each cell
    Span span;
} CategorySearch;

static bool is_number_or_open(const Value *end) {
    return end == NULL || value_is_number(*end);
}

// False unless it is a range of numbers, and its subject is that of all the others.
static bool add_range(CategorySearch *search, const Node *subject, ValueRange range,
                      size_t category) {
    ARRAY_PUSH(search->rewriter->arena, &search->ranges, (CategoryRange){range, category});
    search->number = search->number == NULL ? subject : search->number;
    return search->number == subject && is_number_or_open(range.least) &&
           is_number_or_open(range.most);
}

static bool add_ranges(CategorySearch *search, const Node *condition, size_t category) {
    ConstantTest test = constant_test_of(condition);
    if (test.subject == NULL || test.op != OP_IN || test.constant->type != VALUE_POOL) {
        ConditionRanges found = condition_ranges(condition);
        return found.complete && found.count == 1 &&
               add_range(search, found.subjects[0], found.ranges[0], category);
    }
    const Pool *members = test.constant->pool;
    bool understood = members->count > 0;
    for (size_t i = 0; understood && i < members->count; i++) {
        const Value *member = &members->sets[i].face;
        understood = add_range(search, test.subject, (ValueRange){.least = member, .most = member},
                               category);
    }
    return understood;
}

static const Pool *cuts_of(const CategorySearch *search) {
    Pool *cuts = pool_new(search->rewriter->arena, 2 * search->ranges.count);
    for (size_t i = 0; i < search->ranges.count; i++) {
        const ValueRange *range = &search->ranges.items[i].range;
        if (range->least != NULL) {
            pool_add(cuts, *range->least, 1);
        }
        if (range->most != NULL) {
            pool_add(cuts, *range->most, 1);
        }
    }
    return pool_settle(cuts).pool;
}

// `skips` leads from a cell that has its winner towards the next that has none.
static size_t next_free(size_t *skips, size_t cell) {
    while (skips[cell] != cell) {
        skips[cell] = skips[skips[cell]];
        cell = skips[cell];
    }
    return cell;
}

// Finds the winners, for whole numbers or for the others.
static void share_out(CategorySearch *search, bool is_whole, size_t otherwise) {
    size_t cells = 2 * search->cuts->count + 1;
    size_t *skips = ARENA_ARRAY(search->rewriter->arena, size_t, cells + 1);
    search->winners = ARENA_ARRAY(search->rewriter->arena, size_t, cells + 1);
    for (size_t i = 0; i <= cells; i++) {
        skips[i] = i;
        search->winners[i] = otherwise;
    }
    for (size_t i = 0; i < search->ranges.count; i++) {
        const ValueRange *range = &search->ranges.items[i].range;
        size_t first = range->least == NULL
                           ? 0
                           : 2 * pool_find(search->cuts, *range->least) + 1 + range->excludes_least;
        size_t last = range->most == NULL
                          ? cells - 1
                          : 2 * pool_find(search->cuts, *range->most) + 1 - range->excludes_most;
        for (size_t cell = next_free(skips, first);
             cell <= last && (is_whole || !range->only_whole); cell = next_free(skips, cell)) {
            search->winners[cell] = search->ranges.items[i].category;
            skips[cell] = cell + 1;
        }
    }
}

// The winner among the cells from `first` up to but not including `end`.
static const Node *search_cells(const CategorySearch *search, size_t first, size_t end) {
    Graph *graph = search->rewriter->graph;
    if (end - first == 1) {
        return integer(search->rewriter, (int64_t)search->winners[first]);
    }
    size_t middle = first + (end - first) / 2;
    const Node *below = search_cells(search, first, middle);
    const Node *above = search_cells(search, middle, end);
    const Node *cut = graph_constant(graph, search->cuts->sets[(middle - 1) / 2].face);
    Operator op = middle % 2 == 1 ? OP_LESS : OP_AT_MOST;
    return below == above ? below
                          : if_else(search->rewriter, search->span,
                                    graph_operator(graph, op, search->span, search->number, cut),
                                    below, above);
}

const Node *reword_first(Rewriter *rewriter, const Node *first) {
    enum { MANY = 64 };
    CategorySearch search = {.rewriter = rewriter, .span = first->span};
    bool understood = first->count >= MANY;
    for (size_t i = 0; understood && i < first->count; i++) {
        understood = add_ranges(&search, first->parts[i], i);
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
    return if_else(rewriter, search.span,
                   graph_operator(graph, OP_EQUAL, search.span, floor, search.number), searches[1],
                   searches[0]);
}
