// Draws without replacement. A small urn is an array of balls, and a draw is the start of a
// Fisher-Yates shuffle. From a large urn, a ball is picked among all that it held at first, and
// the pick is repeated if that ball is already out.
#include "engine/sampler/dice.h"

enum { MOST_BALLS_IN_A_ROW = 1 << 16 };

struct SampledUrn {
    const Table *contents;
    uint64_t size;
    ARRAY_OF(uint32_t) drawn; // for each ball, its index in `row`, or else that of its face

    uint32_t *row; // the index of each ball's face; NULL for a large urn
    const Chooser *chooser;
    uint32_t *out; // for each face
};

const Chooser *chooser_of_table(Arena *arena, const Table *weights) {
    Arena scratch = {0};
    mpq_ptr weight = arena_rational(&scratch);
    mpz_ptr scale = arena_integer(&scratch);
    mpz_set_ui(scale, 1);
    for (size_t i = 0; i < weights->count; i++) {
        value_get_number(weights->entries[i].value, weight);
        mpz_lcm(scale, scale, mpq_denref(weight));
    }
    mpz_srcptr *whole = ARENA_ARRAY(&scratch, mpz_srcptr, weights->count);
    for (size_t i = 0; i < weights->count; i++) {
        value_get_number(weights->entries[i].value, weight);
        mpz_mul(mpq_numref(weight), mpq_numref(weight), scale);
        mpz_divexact(mpq_numref(weight), mpq_numref(weight), mpq_denref(weight));
        whole[i] = arena_keep_integer(&scratch, mpq_numref(weight));
    }
    const Chooser *chooser = chooser_new(arena, whole, weights->count);
    arena_free(&scratch);
    return chooser;
}

SampledUrn *urn_of(Sampler *sampler, const Node *draw) {
    SampledUrn *urn = map_get(&sampler->urns, draw->origin->urn);
    if (urn != NULL) {
        return urn;
    }
    urn = ARENA_NEW(&sampler->arena, SampledUrn);
    map_put(&sampler->urns, &sampler->arena, draw->origin->urn, urn);
    const Table *contents = urn->contents = draw->parts[1]->value.table;
    for (size_t i = 0; i < contents->count; i++) {
        urn->size += (uint64_t)contents->entries[i].value.integer;
    }
    if (urn->size > MOST_BALLS_IN_A_ROW) {
        urn->chooser = chooser_of_table(&sampler->arena, contents);
        urn->out = ARENA_ARRAY(&sampler->arena, uint32_t, contents->count);
        return urn;
    }
    uint32_t *ball = urn->row = ARENA_ARRAY(&sampler->arena, uint32_t, urn->size);
    for (uint32_t place = 0; place < contents->count; place++) {
        for (int64_t i = 0; i < contents->entries[place].value.integer; i++) {
            *ball++ = place;
        }
    }
    return urn;
}

const Table *urn_contents(const SampledUrn *urn) {
    return urn->contents;
}

static void swap_balls(uint32_t *row, size_t a, size_t b) {
    uint32_t ball = row[a];
    row[a] = row[b];
    row[b] = ball;
}

// Whether a random one of this face's balls is among those already out.
static bool is_out(Random *random, const SampledUrn *urn, size_t place) {
    uint64_t balls = (uint64_t)urn->contents->entries[place].value.integer;
    return urn->out[place] > 0 && random_below(random, balls) < urn->out[place];
}

bool urn_draw(Sampler *sampler, SampledUrn *urn, uint64_t *places, size_t count) {
    if (count > urn->size - urn->drawn.count) {
        return false;
    }
    if (urn->drawn.count == 0 && count > 0) {
        ARRAY_PUSH(&sampler->arena, &sampler->opened, urn);
    }
    while (urn->drawn.capacity < urn->drawn.count + count) {
        urn->drawn.items = arena_make_room(&sampler->arena, urn->drawn.items, urn->drawn.capacity,
                                           &urn->drawn.capacity, sizeof(uint32_t));
    }
    for (size_t i = 0; i < count; i++) {
        size_t next = urn->drawn.count++;
        size_t pick = 0;
        if (urn->row != NULL) {
            pick = next + random_below(&sampler->random, urn->size - next);
            swap_balls(urn->row, next, pick);
            places[i] = urn->row[next];
        } else {
            do {
                places[i] = pick = chooser_pick(urn->chooser, &sampler->random);
            } while (is_out(&sampler->random, urn, pick));
            urn->out[pick]++;
        }
        urn->drawn.items[next] = (uint32_t)pick;
    }
    return true;
}

// Every ball goes back where it lay, or a throw would depend on its thread's earlier ones.
void urns_refill(Sampler *sampler) {
    while (sampler->opened.count > 0) {
        SampledUrn *urn = sampler->opened.items[--sampler->opened.count];
        for (size_t i = urn->drawn.count; i-- > 0;) {
            if (urn->row != NULL) {
                swap_balls(urn->row, i, urn->drawn.items[i]);
            } else {
                urn->out[urn->drawn.items[i]] = 0;
            }
        }
        urn->drawn.count = 0;
    }
}

Value pool_draw(Sampler *sampler, Arena *arena, const Pool *urn, int64_t count) {
    int64_t *drawn = ARENA_ARRAY(arena, int64_t, urn->count);
    for (int64_t i = 0; i < count && run_spend(sampler->run, 5 + urn->count); i++) {
        int64_t ball = (int64_t)random_below(&sampler->random, (uint64_t)(urn->size - i));
        size_t set = 0;
        for (; ball >= urn->sets[set].count - drawn[set]; set++) {
            ball -= urn->sets[set].count - drawn[set];
        }
        drawn[set]++;
    }
    Pool *pool = pool_new(arena, urn->count);
    for (size_t set = 0; set < urn->count; set++) {
        pool_add(pool, urn->sets[set].face, drawn[set]);
    }
    return value_pool(pool);
}
