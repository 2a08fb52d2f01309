// Words that read a number of their own pool: for each value that the number can have, count them
// with that constant in its place, and keep the throws on which it really has that value.
#include "engine/planner/plan.h"
#include "engine/planner/planner.h"

typedef struct {
    CountingJob *job;
    const Node *const *nodes;
    Demand *demands;
    size_t count;
    Tally *tally;
} Guessing;

static bool try_guess(Guessing *guessing, Arena *arena, Value guess) {
    CountingJob *job = guessing->job;
    const Node **nodes = ARENA_ARRAY(arena, const Node *, guessing->count);
    Map copies = {0};
    map_put_pointer(&copies, arena, guessing->nodes[0],
                    graph_constant(job->graph, value_copy(&job->arena, guess)));
    nodes[0] = guessing->nodes[0];
    for (size_t i = 1; i < guessing->count; i++) {
        nodes[i] = graph_import(job->graph, arena, &copies, guessing->nodes[i]);
    }
    bool is_small =
        guess.type == VALUE_INTEGER && guess.integer < LIMIT_DICE && guess.integer > -LIMIT_DICE;
    int64_t cuts[] = {guess.integer, is_small ? guess.integer + 1 : 0};
    guessing->demands[0] = is_small ? (Demand){.count = 2, .cuts = cuts} : DEMAND_EXACT;
    const Tally *throws =
        tally_keep(arena, plan_on_demand(job, nodes, guessing->demands, guessing->count));
    if (throws == NULL) {
        return false;
    }
    mpz_ptr factor = arena_integer(arena);
    tally_admit(guessing->tally, throws->total, factor);
    for (size_t i = 0; i < throws->count; i++) {
        const TallyRow *from = &throws->rows[i];
        if (value_is_fault(guess) ? value_is_fault(from->values[0])
                                  : value_equal(from->values[0], guess)) {
            add_scaled_row(job, guessing->tally, from->values + 1, from, factor);
        }
    }
    return true;
}

Tally *count_by_guessing(CountingJob *job, const Node *const *nodes, const Demand *demands,
                         size_t count) {
    Arena arena = {0};
    Tally *guesses = tally_keep(&arena, plan_on_demand(job, nodes, NULL, 1));
    Guessing guessing = {job, nodes, arena_copy(&arena, demands, count * sizeof *demands), count,
                         tally_new(count - 1)};
    bool going = guesses != NULL;
    if (going) {
        tally_sort(guesses);
    }
    Pace pace = pace_start(nodes[0]);
    // Faults come last, and one of them stands for them all.
    for (size_t i = 0;
         going && i < guesses->count && (i == 0 || !value_is_fault(guesses->rows[i - 1].values[0]));
         i++) {
        Arena scratch = {0};
        going = try_guess(&guessing, &scratch, guesses->rows[i].values[0]) &&
                pace_check(job, &pace, (double)(i + 1) / (double)guesses->count);
        arena_free(&scratch);
    }
    arena_free(&arena);
    return tally_if(going, guessing.tally);
}
