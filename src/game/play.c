#include "game/play.h"

#include "base/messages/game.def"

#include <math.h>

enum { STEPS_PER_OPTION = 100 };

Value step_fault(Arena *arena, const Step *step, FaultType type, Phrase message) {
    Fault fault = {type, message, arena_copy(arena, &(Node){.span = step->span}, sizeof(Node))};
    return (Value){.type = VALUE_FAULT, .fault = arena_copy(arena, &fault, sizeof fault)};
}

Value no_option_fault(Arena *arena, const Step *step, Value from) {
    (void)from;
    return step_fault(arena, step, FAULT_RULE, phrase_of(MSG_FAULT_NO_OPTION));
}

Value player_fault(Arena *arena, const Step *step, Value player) {
    return value_is_fault(player)
               ? player
               : step_fault(arena, step, FAULT_RULE,
                            PHRASE(arena, MSG_FAULT_PLAYER, value_quote(arena, player)));
}

Value pick_fault(Arena *arena, const Step *step, Value pick) {
    return value_is_fault(pick)
               ? pick
               : step_fault(
                     arena, step, FAULT_RULE,
                     PHRASE(arena, MSG_FAULT_PICK,
                            value_quote(arena, variable_shown(arena, &(Variable){0}, pick))));
}

Value need_fault(Arena *arena, const Step *step, Value value) {
    return value_is_fault(value) ? value : step_fault(arena, step, FAULT_RULE, step->failure);
}

Phrase position_phrase(Arena *arena, const Play *play, const Value *const *values) {
    enum { MOST_VALUES = 12 };
    Buffer text = {0};
    for (size_t i = 0, count = 0; i < play->variables.count && count < MOST_VALUES; i++) {
        const Variable *variable = &play->variables.items[i];
        if (values[i] != NULL && !value_is_fault(*values[i])) {
            buffer_format(&text, "%s%s = %s", count++ == 0 ? "" : ", ", variable->name,
                          value_quote(arena, variable_shown(arena, variable, *values[i])));
        }
    }
    return text.length == 0 ? NO_PHRASE : phrase_text(buffer_finish(&text, arena));
}

void report_fault_in_play(Run *run, const Fault *fault, Phrase position, bool is_ending) {
    size_t reported = run->diagnostics.count;
    report_fault(run, fault, NULL);
    if (run->diagnostics.count == reported) {
        return;
    }
    Diagnostic *error = run->diagnostics.items[reported];
    if (phrase_exists(position)) {
        run_hint(run, error, is_ending ? MSG_FAULT_AT_ENDING : MSG_FAULT_AT_POSITION, position);
    }
    if (fault->message.type == PHRASE_MESSAGE && fault->message.count == 0 &&
        fault->message.message == MSG_FAULT_NO_OPTION) {
        run_hint(run, error, MSG_FAULT_NO_OPTION_HINT);
    }
}

Value variable_shown(Arena *arena, const Variable *variable, Value value) {
    if (value.type != VALUE_POOL) {
        return value;
    }
    return variable->is_single && value.pool->size == 1
               ? value.pool->sets[0].face
               : word_apply(arena, WORD_SORTED, value, value);
}

static Value distinct_options(Arena *arena, Value from) {
    const Pool *pool = value_as_pool(arena, from);
    List *options = list_new(arena, pool->count);
    if (from.type == VALUE_POOL) {
        for (size_t i = 0; i < pool->count; i++) {
            options->items[i] = pool->sets[i].face;
        }
        return value_list(options);
    }
    bool *is_listed = ARENA_ARRAY(arena, bool, pool->count);
    options->count = 0;
    for (size_t i = 0; i < from.list->count; i++) {
        size_t set = pool_find(pool, from.list->items[i]);
        if (!is_listed[set]) {
            is_listed[set] = true;
            options->items[options->count++] = from.list->items[i];
        }
    }
    return value_list(options);
}

typedef struct {
    Run *run;
    Arena *arena;
    const Pool *from;
    const Pool *sizes; // NULL for any
    int64_t least, most;
    size_t *taken; // the set of each face so far, ascending
    ARRAY_OF(Value) found;
} SubsetSearch;

static void add_subset(SubsetSearch *search, int64_t size) {
    Pool *subset = pool_new(search->arena, (size_t)fmin((double)size, (double)search->from->count));
    for (int64_t i = 0, next = 0; i < size; i = next) {
        while (next < size && search->taken[next] == search->taken[i]) {
            next++;
        }
        pool_add(subset, search->from->sets[search->taken[i]].face, next - i);
    }
    ARRAY_PUSH(search->arena, &search->found, value_pool(subset));
}

// In dictionary order, a list is followed by its least extension; and one that has none, by the
// next list to differ from it as late as can be. Lists that cannot reach `least` are passed over.
static void list_subsets(SubsetSearch *search) {
    const Pool *from = search->from;
    int64_t *unused = ARENA_ARRAY(search->arena, int64_t, from->count + 1);
    int64_t *beyond = ARENA_ARRAY(search->arena, int64_t, from->count + 1);
    for (size_t set = from->count; set-- > 0;) {
        unused[set] = from->sets[set].count;
        beyond[set] = beyond[set + 1] + (set + 1 < from->count ? from->sets[set + 1].count : 0);
    }
    int64_t size = 0;
    while (search->found.count <= LIMIT_OPTIONS &&
           run_spend(search->run, STEPS_PER_OPTION + 10 * (uint64_t)size)) {
        if (search->sizes == NULL || pool_count(search->sizes, value_integer(size)) > 0) {
            add_subset(search, size);
        }
        size_t set = size == 0 ? 0 : search->taken[size - 1];
        set = size == search->most ? from->count : set + (set < from->count && unused[set] == 0);
        while (set == from->count || size + unused[set] + beyond[set] < search->least) {
            if (size == 0) {
                return;
            }
            set = search->taken[--size];
            unused[set++]++;
        }
        unused[set]--;
        search->taken[size++] = set;
    }
}

Value choice_options(Run *run, Arena *arena, const Step *step, Value from, const Value *count) {
    if (value_is_fault(from) || (count != NULL && value_is_fault(*count))) {
        return value_is_fault(from) ? from : *count;
    }
    if (count == NULL) {
        return distinct_options(arena, from);
    }
    SubsetSearch search = {run, arena, .from = value_as_pool(arena, from)};
    search.most = search.from->size;
    if (count->type != VALUE_TRUTH) {
        List *one = list_new(arena, 1);
        one->items[0] = *count;
        search.sizes = value_as_pool(arena, count->type == VALUE_LIST ? *count : value_list(one));
        search.least = search.from->size + 1;
        search.most = 0;
    }
    for (size_t i = 0; search.sizes != NULL && i < search.sizes->count; i++) {
        Value size =
            value_as_count(arena, search.sizes->sets[i].face, MSG_THE_FACES_CHOSEN, 0, LIMIT_WHOLE);
        if (value_is_fault(size)) {
            return step_fault(arena, step, size.fault->type, size.fault->message);
        }
        search.least = size.integer < search.least ? size.integer : search.least;
        search.most = size.integer <= search.from->size ? size.integer : search.most;
    }
    search.taken = ARENA_ARRAY(arena, size_t, (size_t)search.most + 1);
    list_subsets(&search);
    if (run->stopped || search.found.count > LIMIT_OPTIONS) {
        return step_fault(arena, step, run->stopped ? FAULT_PENDING : FAULT_LIMIT,
                          PHRASE(arena, MSG_FAULT_OPTIONS_LIMIT, LIMIT_OPTIONS));
    }
    List *options = list_new(arena, search.found.count);
    for (size_t i = 0; i < search.found.count; i++) {
        options->items[i] = search.found.items[i];
    }
    return value_list(options);
}
