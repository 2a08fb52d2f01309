#include "engine/counting/repeat.h"

#include "base/messages/engine.def"

#include <math.h>

static int64_t tries_of(const Node *until) {
    return until->count > 2 ? until->parts[2]->value.integer : 0;
}

const Node *attempt_stands(CountingJob *job, const Node *until) {
    Graph *graph = job->graph;
    const Node *size = graph_word(graph, WORD_SIZE, until->span, until->parts[0], NULL);
    const Node *parts[] = {graph_operator(graph, OP_AT_LEAST, until->span, size,
                                          graph_constant(graph, value_integer(0))),
                           until->parts[1]};
    return graph_node(graph, NODE_AND, until->span, parts, tries_of(until) == 1 ? 1 : 2);
}

static bool is_thrown_again(const TallyRow *row) {
    return row->values[0].type == VALUE_TRUTH && row->values[0].integer == 0;
}

// Of T ways, A are thrown again. With N tries, a result that is thrown again stands only after
// N - 1 others, in A^(N - 1) ways. Any other stands after 0 to N - 1 of them, in
// (T^N - A^N) / (T - A) ways. Without a limit, the ways that are thrown again are just left out.
static void weigh(Arena *arena, int64_t tries, mpz_srcptr total, mpz_srcptr again, mpz_ptr if_kept,
                  mpz_ptr if_again, mpz_ptr new_total) {
    mpz_ptr kept = arena_integer(arena);
    mpz_sub(kept, total, again);
    mpz_set(new_total, kept);
    if (tries > 0) {
        mpz_pow_ui(if_again, again, (unsigned long)tries - 1);
        mpz_pow_ui(new_total, total, (unsigned long)tries);
    }
    if (mpz_sgn(kept) > 0) {
        mpz_set(if_kept, new_total);
        mpz_submul(if_kept, if_again, again);
        mpz_divexact(if_kept, if_kept, kept);
    }
}

static Tally *standing(CountingJob *job, const Node *until, const Tally *attempt, Arena *arena) {
    size_t width = attempt->width - 1;
    mpz_ptr again = arena_integer(arena);
    for (size_t i = 0; i < attempt->count; i++) {
        if (is_thrown_again(&attempt->rows[i])) {
            mpz_add(again, again, attempt->rows[i].weight);
        }
    }
    if (tries_of(until) == 0 && mpz_cmp(again, attempt->total) == 0) {
        return certainly(fault_at(until, value_fault(arena, FAULT_RULE, MSG_UNTIL_IS_ENDLESS)),
                         width);
    }
    double bytes = (double)mpz_sizeinbase(attempt->total, 2) * fmax(1, (double)tries_of(until)) /
                   8 * (double)(attempt->count + 4);
    if (!job_afford(job, until, bytes * 100, bytes)) {
        return NULL;
    }
    Tally *tally = tally_new(width);
    mpz_ptr if_kept = arena_integer(arena);
    mpz_ptr if_again = arena_integer(arena);
    weigh(arena, tries_of(until), attempt->total, again, if_kept, if_again, tally->total);
    Value *values = ARENA_ARRAY(arena, Value, width);
    for (size_t i = 0; i < attempt->count; i++) {
        const TallyRow *from = &attempt->rows[i];
        mpz_srcptr factor = is_thrown_again(from) ? if_again : if_kept;
        for (size_t j = 0; j < width; j++) {
            values[j] = from->values[value_is_fault(from->values[0]) ? 0 : j + 1];
        }
        if (mpz_sgn(factor) > 0) {
            add_scaled_row(job, tally, values, from, factor);
        }
    }
    return tally;
}

Tally *repeat_until(CountingJob *job, const Node *until, Tally *attempt) {
    Arena arena = {0};
    Tally *tally = attempt == NULL ? NULL : standing(job, until, attempt, &arena);
    tally_free(attempt);
    arena_free(&arena);
    return tally;
}
