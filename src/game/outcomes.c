// How many equally likely results the dice have.
#include "game/game.h"

#include "base/hash.h"

// Far past any answer that fits in memory; it only keeps GMP from an oversized result.
static const double MOST_BITS = 1e9;

// False if a weight is a fraction.
static bool total_weight(const Table *faces, mpz_ptr total) {
    mpz_set_ui(total, 0);
    for (size_t i = 0; i < faces->count; i++) {
        Value weight = faces->entries[i].value;
        if (!value_is_whole(weight)) {
            return false;
        }
        if (weight.type == VALUE_INTEGER) {
            mpz_add_ui(total, total, (unsigned long)weight.integer);
        } else {
            mpz_add(total, total, mpq_numref(weight.rational));
        }
    }
    return true;
}

static bool results_of_one_die(const Node *die, mpz_ptr results) {
    const Node *part = die->parts[0];
    if (die->type == NODE_DIE_SIDES && node_is_integer(part) && part->value.integer > 0) {
        mpz_set_si(results, part->value.integer);
        return true;
    }
    return die->type == NODE_DIE_FACES && total_weight(part->value.table, results);
}

// `balls_left` maps each urn to what earlier draws have left in it.
static bool results_of(Arena *arena, Map *balls_left, const Node *source, mpz_ptr results) {
    if (source->type == NODE_UNTIL || node_pool_size(source) < 0) {
        return false;
    }
    unsigned long count = (unsigned long)node_pool_size(source);
    if (source->type == NODE_ROLL) {
        if (!results_of_one_die(source->parts[1], results) ||
            (double)mpz_sizeinbase(results, 2) * (double)count > MOST_BITS) {
            return false;
        }
        mpz_pow_ui(results, results, count);
        return true;
    }
    mpz_ptr left = map_get(balls_left, source->origin->urn);
    if (left == NULL) {
        left = arena_integer(arena);
        total_weight(source->parts[1]->value.table, left);
        map_put(balls_left, arena, source->origin->urn, left);
    }
    mpz_bin_ui(results, left, count);
    mpz_sub_ui(left, left, count);
    return mpz_sgn(left) >= 0;
}

mpz_srcptr game_outcomes(Arena *arena, const Game *game, const Node *const *nodes, size_t count) {
    if (game->given != NULL || game->play != NULL || game->has_game_dice) {
        return NULL;
    }
    Arena scratch = {0};
    Nodes sources = nodes_sources(&scratch, nodes, count);
    Map balls_left = {0};
    mpz_ptr outcomes = arena_integer(&scratch);
    mpz_ptr results = arena_integer(&scratch);
    mpz_set_ui(outcomes, 1);
    bool counted = true;
    for (size_t i = 0; counted && i < sources.count; i++) {
        counted = results_of(&scratch, &balls_left, sources.items[i], results) &&
                  (double)mpz_sizeinbase(outcomes, 2) < MOST_BITS;
        mpz_mul(outcomes, outcomes, results);
    }
    mpz_srcptr kept = counted ? arena_keep_integer(arena, outcomes) : NULL;
    arena_free(&scratch);
    return kept;
}
