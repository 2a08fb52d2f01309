// Finds, for a running total that a question reads, the thresholds past which its value makes no
// difference. A guess is tested by interval arithmetic: with `throws` from 7 up, `throws <= d6` is
// false whatever it is, and from 6 up that is not so.
#include "base/messages/play.def"
#include "game/bounds.h"
#include "play/solved/solution.h"

#include <math.h>

static const double FARTHEST = 0x1p50; // of a threshold

typedef struct {
    Run *run;
    Arena *arena;
    Solution *solution;
    Program *program;
    Nodes columns;
    Indexes totals;
    Nodes results;      // the largest parts that read neither a total nor dice
    ValueRange *ranges; // of those, and then of the totals
    Value huge[2];      // stand for no limit, down and up
} ThresholdSearch;

typedef struct {
    Program *program;
    size_t variable;
    RangeFinder ranges;
    Map known;
} DependenceTest;

static bool is_one_value(ValueRange range) {
    return range.least != NULL && value_equal(*range.least, *range.most);
}

// Whether the number is sure to be none of the keys or elements of a constant.
static bool is_outside(ValueRange range, const Node *collection) {
    Value all = collection->value;
    if (range.least == NULL || collection->type != NODE_CONSTANT || value_is_fault(all)) {
        return false;
    }
    size_t count = all.type == VALUE_TABLE  ? all.table->count
                   : all.type == VALUE_POOL ? all.pool->count
                                            : all.list->count;
    for (size_t i = 0; i < count; i++) {
        Value key = all.type == VALUE_TABLE  ? all.table->entries[i].key
                    : all.type == VALUE_POOL ? all.pool->sets[i].face
                                             : all.list->items[i];
        if (value_compare(key, *range.least) >= 0 && value_compare(key, *range.most) <= 0) {
            return false;
        }
    }
    return true;
}

static bool depends(DependenceTest *test, const Node *node);

static bool parts_depend(DependenceTest *test, const Node *node) {
    const Node *const *parts = node->parts;
    ValueRange first = node_range(&test->ranges, parts[0]);
    if (node->type == NODE_IF && is_one_value(first)) {
        return depends(test, parts[value_is_true(*first.least) ? 1 : 2]);
    }
    if (node_is_operator(node, OP_MIN) || node_is_operator(node, OP_MAX)) {
        ValueRange second = node_range(&test->ranges, parts[1]);
        for (size_t low = 0; low < 2 && first.least != NULL && second.least != NULL; low++) {
            if (value_compare(*(low == 0 ? first : second).most,
                              *(low == 0 ? second : first).least) <= 0) {
                return depends(test, parts[node->op == OP_MIN ? low : 1 - low]);
            }
        }
    }
    if ((node_is_operator(node, OP_IN) && is_outside(first, parts[1])) ||
        (node_is_operator(node, OP_INDEX) && parts[0]->value.type == VALUE_TABLE &&
         is_outside(node_range(&test->ranges, parts[1]), parts[0]))) {
        return false;
    }
    for (size_t i = 0; i < node->count; i++) {
        ValueRange range = node_range(&test->ranges, parts[i]);
        if (depends(test, parts[i])) {
            return true;
        }
        if (node->type == NODE_FIRST && is_one_value(range) && value_is_true(*range.least)) {
            break;
        }
    }
    return false;
}

static bool depends(DependenceTest *test, const Node *node) {
    if (!indexes_have(variables_read(test->program, node), test->variable)) {
        return false;
    }
    const bool *known = map_get_pointer(&test->known, node);
    if (known == NULL) {
        bool does = !is_one_value(node_range(&test->ranges, node)) &&
                    (node->count == 0 || parts_depend(test, node));
        known = arena_copy(test->ranges.faces.arena, &does, sizeof does);
        map_put_pointer(&test->known, test->ranges.faces.arena, node, known);
    }
    return *known;
}

// Whether all values of total `index` from the threshold on, upwards or downwards, give the same.
static bool settles(ThresholdSearch *search, size_t index, double threshold, bool upwards) {
    Arena arena = {0};
    const Program *program = search->program;
    DependenceTest test = {search->program, program->totals.items[search->totals.items[index]],
                           .ranges.faces = {search->run, .arena = &arena}};
    Value end = value_integer((int64_t)threshold);
    ValueRange tried = {upwards ? &end : &search->huge[0],
                        .most = upwards ? &search->huge[1] : &end};
    for (size_t i = 0; i < search->results.count + search->totals.count; i++) {
        size_t total = i - search->results.count;
        const Node *node =
            i < search->results.count
                ? search->results.items[i]
                : graph_parameter(program->graph,
                                  program->totals.items[search->totals.items[total]]);
        map_put_pointer(&test.ranges.known, &arena, node,
                        total == index ? &tried : &search->ranges[i]);
    }
    bool is_settled = true;
    for (size_t i = 0; is_settled && i < search->columns.count; i++) {
        is_settled = !depends(&test, search->columns.items[i]);
    }
    run_spend(search->run, 300 * test.ranges.known.entries.count);
    arena_free(&arena);
    return is_settled;
}

// The least that settles upwards, or the greatest that settles downwards; infinite if there is
// none.
static double find_threshold(ThresholdSearch *search, size_t index, bool upwards) {
    double sign = upwards ? 1 : -1;
    if (!settles(search, index, sign * FARTHEST, upwards)) {
        return sign * INFINITY;
    }
    double fails = -FARTHEST;
    double works = FARTHEST;
    for (double step = 64; works - fails > 1 && !search->run->stopped;) {
        // Most thresholds are small, so the search widens from 0 before it halves.
        double guess = works > step && fails < step     ? step
                       : works > -step && fails < -step ? -step
                                                        : floor((works + fails) / 2);
        *(settles(search, index, sign * guess, upwards) ? &works : &fails) = guess;
        step *= fails == step || works == -step ? 64 : 1;
    }
    return sign * works;
}

static bool is_plain_result(void *context, const Node *node) {
    const ThresholdSearch *search = context;
    const Indexes *read = variables_read(search->program, node);
    bool is_plain = !node->random;
    for (size_t i = 0; is_plain && i < read->count; i++) {
        is_plain = read->items[i] < search->program->variables.count &&
                   index_among(&search->program->totals, read->items[i]) == NOT_FOUND;
    }
    return is_plain;
}

static bool find_result_ranges(ThresholdSearch *search) {
    Arena *arena = search->arena;
    const Chain *chain = search->solution->chain;
    search->results = nodes_largest_parts(arena, search->columns, is_plain_result, search);
    search->ranges = ARENA_ARRAY(arena, ValueRange, search->results.count + search->totals.count);
    ResultReader *reader =
        result_reader_new(search->run, arena, search->solution, search->results, true);
    for (size_t i = 0; search->results.count > 0 && i < chain->endings.count; i++) {
        const Distribution *read = read_results(reader, NULL, chain->endings.items[i]);
        for (size_t j = 0; read != NULL && j < search->results.count; j++) {
            Value value = read->outcomes->values[j];
            ValueRange *range = &search->ranges[j];
            bool is_least = range->least == NULL || value_compare(value, *range->least) < 0;
            bool is_most = range->most == NULL || value_compare(value, *range->most) > 0;
            if ((is_least || is_most) && (value_is_number(value) || value.type == VALUE_TRUTH)) {
                const Value *kept =
                    arena_copy(arena, (Value[]){value_copy(arena, value)}, sizeof value);
                *range = (ValueRange){is_least ? kept : range->least,
                                      .most = is_most ? kept : range->most};
            }
        }
    }
    return !search->run->stopped;
}

static const FutureGains *future_of(Run *run, Solution *solution, size_t total) {
    Arena *arena = &solution->run.arena;
    if (solution->components == NULL) {
        solution->components = find_components(run, arena, solution->chain, solution->moves, false);
        solution->futures =
            ARENA_ARRAY(arena, FutureGains, solution->stepper->program->totals.count);
    }
    if (solution->components != NULL && solution->futures[total].least == NULL) {
        FutureGains future =
            future_gains(run, arena, solution->chain, solution->moves, solution->components, total);
        solution->futures[total] = run->stopped ? (FutureGains){0} : future;
    }
    return run->stopped ? NULL : &solution->futures[total];
}

// Doubles have rounded the bound, so it is moved out a little.
static const Value *end_of_range(ThresholdSearch *search, double bound, bool is_upper) {
    if (!(fabs(bound) < FARTHEST)) {
        return &search->huge[is_upper];
    }
    double whole = is_upper ? ceil(bound + 0.25 + 1e-9 * fabs(bound))
                            : floor(bound - 0.25 - 1e-9 * fabs(bound));
    return arena_copy(search->arena, (Value[]){value_integer((int64_t)whole)}, sizeof(Value));
}

bool plan_trackings(Run *run, Arena *arena, Solution *solution, Nodes columns, Indexes totals,
                    Trackings *trackings, size_t *culprit) {
    Arena scratch = {0};
    ThresholdSearch search = {run,     &scratch,        solution, solution->stepper->program,
                              columns, .totals = totals};
    search.huge[1] = value_operate(&scratch, OP_POWER, value_integer(2), value_integer(4096));
    search.huge[0] = value_operate(&scratch, OP_NEGATE, search.huge[1], search.huge[1]);
    *culprit = NOT_FOUND;
    bool going = find_result_ranges(&search);
    for (size_t i = 0; going && i < totals.count; i++) {
        const FutureGains *future = future_of(run, solution, totals.items[i]);
        going = future != NULL;
        if (going) {
            ARRAY_PUSH(arena, trackings, (Tracking){totals.items[i], .future = *future});
            search.ranges[search.results.count + i] =
                (ValueRange){end_of_range(&search, future->least[0], false),
                             .most = end_of_range(&search, future->most[0], true)};
        }
    }
    for (size_t i = 0; going && i < totals.count; i++) {
        Tracking *tracking = &trackings->items[i];
        // A threshold stands in for the total, and those of the others count on its range.
        ValueRange range = search.ranges[search.results.count + i];
        tracking->above =
            fmax(find_threshold(&search, i, true),
                 range.least == &search.huge[0] ? -INFINITY : value_to_double(*range.least));
        tracking->below =
            fmin(find_threshold(&search, i, false),
                 range.most == &search.huge[1] ? INFINITY : value_to_double(*range.most));
        bool has_floor = isfinite(tracking->future.least[0]);
        bool has_ceiling = isfinite(tracking->future.most[0]);
        going = has_floor ? has_ceiling || isfinite(tracking->above)
                          : has_ceiling && isfinite(tracking->below);
        *culprit = going || run->stopped ? NOT_FOUND : tracking->total;
    }
    arena_free(&scratch);
    return going && !run->stopped;
}

void refuse_total(Run *run, const Solution *solution, size_t total, Span span) {
    const Program *program = solution->stepper->program;
    const Variable *track = &program->variables.items[program->totals.items[total]];
    const FutureGains *future = &solution->futures[total];
    Diagnostic *error = run_limit(run, span.source != NULL ? span : track->span,
                                  MSG_PLAY_TOTAL_UNBOUNDED, track->name);
    if (isfinite(future->least[0]) || isfinite(future->most[0])) {
        run_hint(run, error, MSG_PLAY_TOTAL_CAP, track->name,
                 isfinite(future->least[0]) ? "min" : "max");
    } else {
        run_hint(run, error, MSG_PLAY_TOTAL_BOTH_WAYS);
    }
    run_hint(run, error, MSG_PLAY_SIMULATE);
}
