#include "engine/sweep/backpointer.h"

typedef ARRAY_OF(Set) Sets;

typedef struct {
    const Program *program;
    Arena arena;
    Sets *shown;    // by source
    int64_t **gone; // by supply and face, for urns
} Deal;

// Gives as many as it can of `count` dice a face of the move's class, and returns how many.
static int64_t deal_faces(Deal *deal, const Move *move, int64_t count) {
    size_t index = deal->program->sources.items[move->source].supply;
    const Supply *supply = &deal->program->supplies.items[index];
    if (supply->is_urn && deal->gone[index] == NULL) {
        deal->gone[index] = ARENA_ARRAY(&deal->arena, int64_t, supply->faces->count);
    }
    int64_t dealt = 0;
    for (size_t face = move->first_face; face != NOT_FOUND && dealt < count;
         face = supply->next_alike[face]) {
        int64_t taken = count - dealt;
        if (supply->is_urn) {
            int64_t there = mpz_get_si(supply->faces->items[face].weight) - deal->gone[index][face];
            taken = taken < there ? taken : there;
            deal->gone[index][face] += taken;
        }
        ARRAY_PUSH(&deal->arena, &deal->shown[move->source],
                   (Set){supply->faces->items[face].face, taken});
        dealt += taken;
    }
    return dealt;
}

const Witness *backpointer_witness(const Program *program, const Backpointer *backpointer) {
    Deal deal = {.program = program};
    deal.shown = ARENA_ARRAY(&deal.arena, Sets, program->sources.count);
    deal.gone = ARENA_ARRAY(&deal.arena, int64_t *, program->supplies.count);
    for (; backpointer != NULL; backpointer = backpointer->before) {
        const Move *move = &program->moves.items[backpointer->move];
        deal_faces(&deal, move, backpointer->count);
        int64_t unplaced = backpointer->unplaced;
        for (size_t later = backpointer->move + 1; unplaced > 0; later++) {
            if (program->moves.items[later].source == move->source) {
                unplaced -= deal_faces(&deal, &program->moves.items[later], unplaced);
            }
        }
    }
    Arena *arena = &program->job->arena;
    const Witness *witness = NULL;
    for (size_t i = 0; i < program->sources.count; i++) {
        Pool *pool = pool_new(&deal.arena, deal.shown[i].count);
        for (size_t j = 0; j < deal.shown[i].count; j++) {
            pool_add(pool, deal.shown[i].items[j].face, deal.shown[i].items[j].count);
        }
        pool_settle(pool);
        const Node *source = program->sources.items[i].node;
        if (source != NULL && !value_is_fault(pool->sets[pool->count - 1].face)) {
            witness = witness_pair(arena, witness, witness_of(arena, source, pool));
        }
    }
    run_spend(program->job->run, deal.arena.size);
    arena_free(&deal.arena);
    return witness;
}
