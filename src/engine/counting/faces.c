#include "engine/counting/faces.h"

#include "base/messages/engine.def"
#include "math/number.h"

#include <math.h>
#include <stdio.h>

static Faces *faces_new(Arena *arena, size_t capacity, Face **items) {
    Faces *faces = ARENA_NEW(arena, Faces);
    *items = ARENA_ARRAY(arena, Face, capacity);
    faces->items = *items;
    return faces;
}

static const Faces *numbered_faces(CountingJob *job, int64_t sides) {
    Face *items = NULL;
    Faces *faces = faces_new(&job->arena, (size_t)sides, &items);
    mpz_ptr numbers = arena_integers(&job->arena, 2);
    mpz_set_ui(&numbers[0], 1);
    mpz_set_si(&numbers[1], sides);
    for (; faces->count < (size_t)sides; faces->count++) {
        items[faces->count] = (Face){value_integer((int64_t)faces->count + 1), &numbers[0]};
    }
    faces->total = &numbers[1];
    run_spend(job->run, faces->count * STEPS_TO_VISIT);
    return faces;
}

// Takes over the tally. An urn's weights count balls, so they are not reduced.
static const Faces *tallied_faces(CountingJob *job, Tally *tally, const Node *die, bool reduce) {
    if (tally == NULL) {
        return NULL;
    }
    tally_sort(tally_keep(&job->arena, tally));
    if (tally->count > LIMIT_FACES) {
        run_limit(job->run, die->span, MSG_ROLLED_TOO_MANY_FACES, LIMIT_FACES);
        return NULL;
    }
    Face *items = NULL;
    Faces *faces = faces_new(&job->arena, tally->count, &items);
    mpz_ptr divisor = arena_integer(&job->arena);
    for (size_t i = 0; reduce && i < tally->count && mpz_cmp_ui(divisor, 1) != 0; i++) {
        mpz_gcd(divisor, divisor, tally->rows[i].weight);
    }
    mpz_set_ui(tally->total, 0);
    for (; faces->count < tally->count; faces->count++) {
        TallyRow *row = &tally->rows[faces->count];
        if (mpz_cmp_ui(divisor, 1) > 0) {
            mpz_divexact(row->weight, row->weight, divisor);
        }
        mpz_add(tally->total, tally->total, row->weight);
        items[faces->count] = (Face){row->values[0], row->weight};
    }
    faces->total = tally->total;
    return run_spend(job->run, faces->count * STEPS_PER_NEW_ROW) ? faces : NULL;
}

static Tally *written_faces(CountingJob *job, const Table *table, const Node *die) {
    mpq_ptr weight = arena_rational(&job->arena);
    mpz_ptr scale = arena_integer(&job->arena);
    mpz_set_ui(scale, 1);
    for (size_t i = 0; i < table->count; i++) {
        if (table->entries[i].value.type == VALUE_RATIONAL) {
            mpz_lcm(scale, scale, mpq_denref(table->entries[i].value.rational));
            double bytes = (double)(mpz_size(scale) * table->count * sizeof(mp_limb_t));
            if (!job_afford(job, die, bytes, bytes)) {
                return NULL;
            }
        }
    }
    Tally *tally = tally_new(1);
    for (size_t i = 0; i < table->count; i++) {
        TallyRow *row = tally_append(tally, &table->entries[i].key);
        value_get_number(table->entries[i].value, weight);
        mpz_divexact(row->weight, scale, mpq_denref(weight));
        mpz_mul(row->weight, row->weight, mpq_numref(weight));
    }
    return tally;
}

// For each face: true, false, or the fault that it is or that its test gives.
static const Value *test_faces(CountingJob *job, const Faces *faces, const Node *test) {
    Value *results = ARENA_ARRAY(&job->arena, Value, faces->count);
    size_t highest = faces->count - 1;
    while (highest > 0 && value_is_fault(faces->items[highest].face)) {
        highest--;
    }
    for (size_t i = 0; i < faces->count; i++) {
        Value face = faces->items[i].face;
        evaluator_restart(job->evaluator);
        results[i] = value_is_fault(face) ? face
                     : test == NULL
                         ? value_truth(i == highest)
                         : value_copy(&job->arena, evaluate_on(job->evaluator, test, 0, face));
    }
    return results;
}

static Tally *rerolled(CountingJob *job, const Faces *faces, const Node *die) {
    double limbs = (double)mpz_size(faces->total);
    if (!job_afford(job, die, (double)faces->count * limbs * 1000,
                    (double)faces->count * limbs * 32)) {
        return NULL;
    }
    const Value *passes = test_faces(job, faces, die->parts[1]);
    mpz_ptr again = arena_integer(&job->arena);
    Tally *tally = tally_new(1);
    for (size_t i = 0; i < faces->count; i++) {
        Face face = faces->items[i];
        if (value_is_true(passes[i])) {
            mpz_add(again, again, face.weight);
        } else {
            const Value *stands = value_is_fault(passes[i]) ? &passes[i] : &face.face;
            mpz_addmul(tally_row(tally, stands)->weight, face.weight, faces->total);
        }
    }
    for (size_t i = 0; mpz_sgn(again) > 0 && i < faces->count; i++) {
        mpz_addmul(tally_row(tally, &faces->items[i].face)->weight, faces->items[i].weight, again);
    }
    return tally;
}

typedef struct {
    const Node *die;
    const Faces *faces;
    const Value *passes;
    Tally *done;
    mpz_ptr scale; // the total weight of the rolls that a finished die does not make
    mpz_ptr share;
} Explosion;

// Rolls once more each total that is still exploding, and gives those that go on.
static Tally *explode_once(CountingJob *job, Explosion *explosion, const Tally *going,
                           bool is_last) {
    Tally *next = tally_new(1);
    for (size_t i = 0; i < going->count && !job->run->stopped; i++) {
        evaluator_restart(job->evaluator);
        mpz_mul(explosion->share, going->rows[i].weight, explosion->scale);
        for (size_t j = 0; j < explosion->faces->count; j++) {
            Face face = explosion->faces->items[j];
            Value passes = is_last ? value_truth(false) : explosion->passes[j];
            Value total = value_is_fault(face.face) ? face.face
                          : value_is_fault(passes)
                              ? passes
                              : value_operate(evaluator_scratch(job->evaluator), OP_ADD,
                                              going->rows[i].values[0], face.face);
            if (value_is_true(passes) && !value_is_fault(total)) {
                mpz_addmul(tally_row(next, &total)->weight, going->rows[i].weight, face.weight);
            } else {
                mpz_addmul(tally_row(explosion->done, &total)->weight, explosion->share,
                           face.weight);
            }
        }
        run_spend(job->run, explosion->faces->count * STEPS_TO_ADD_TO_ROW);
    }
    return next;
}

static Tally *exploded(CountingJob *job, const Faces *faces, const Node *die) {
    int64_t depth = die->parts[1]->value.integer;
    double limbs =
        (double)mpz_sizeinbase(faces->total, 2) * (double)(depth + 1) / GMP_NUMB_BITS + 1;
    if (!job_afford(job, die, limbs * 1000, limbs * 100)) {
        return NULL;
    }
    Explosion explosion = {die,
                           faces,
                           test_faces(job, faces, die->count > 2 ? die->parts[2] : NULL),
                           tally_new(1),
                           arena_integer(&job->arena),
                           arena_integer(&job->arena)};
    mpz_pow_ui(explosion.scale, faces->total, (unsigned long)depth + 1);
    Tally *going = certainly(value_integer(0), 1);
    bool affordable = true;
    for (int64_t left = depth; affordable && left >= 0 && explosion.done->count <= LIMIT_FACES;
         left--) {
        double rolls = (double)going->count * (double)faces->count;
        affordable =
            job_afford(job, die, rolls * (double)(left + 1) * (STEPS_TO_ADD_TO_ROW + limbs),
                       fmin(rolls, LIMIT_FACES) * (limbs * sizeof(mp_limb_t) + 100));
        if (affordable) {
            mpz_divexact(explosion.scale, explosion.scale, faces->total);
            Tally *next = explode_once(job, &explosion, going, left == 0);
            tally_free(going);
            going = next;
        }
    }
    tally_free(going);
    return tally_if(affordable, explosion.done);
}

const Faces *pool_faces(Arena *arena, const Pool *pool) {
    Face *items = NULL;
    Faces *faces = faces_new(arena, pool->count, &items);
    mpz_ptr numbers = arena_integers(arena, pool->count + 1);
    for (; faces->count < pool->count; faces->count++) {
        mpz_set_si(&numbers[faces->count], pool->sets[faces->count].count);
        items[faces->count] = (Face){pool->sets[faces->count].face, &numbers[faces->count]};
    }
    mpz_set_si(&numbers[pool->count], pool->size);
    faces->total = &numbers[pool->count];
    return faces;
}

static const Faces *die_faces(CountingJob *job, const Node *die, int64_t sides);

static const Faces *make_faces(CountingJob *job, const Node *die, int64_t sides) {
    const Faces *before = NULL;
    switch (die->type) {
    case NODE_CONSTANT: // an urn, or what the planner has left of one
        if (die->value.type == VALUE_POOL) {
            return pool_faces(&job->arena, die->value.pool);
        }
        return tallied_faces(job, written_faces(job, die->value.table, die), die, false);
    case NODE_DIE_SIDES:
        return numbered_faces(job, sides);
    case NODE_DIE_FACES:
        return tallied_faces(job, written_faces(job, die->parts[0]->value.table, die), die, true);
    case NODE_DIE_OF:
        return tallied_faces(job, job->count(job, die->parts, 1), die, true);
    default:
        before = die_faces(job, die->parts[0], sides);
        if (before == NULL) {
            return NULL;
        }
        return tallied_faces(
            job, (die->type == NODE_DIE_EXPLODE ? exploded : rerolled)(job, before, die), die,
            true);
    }
}

static const Faces *die_faces(CountingJob *job, const Node *die, int64_t sides) {
    char key[48];
    (void)snprintf(key, sizeof key, "%u %lld", die->id, (long long)sides);
    const Faces *faces = map_get(&job->faces, key);
    if (faces == NULL) {
        faces = make_faces(job, die, sides);
        map_put(&job->faces, &job->arena, arena_text(&job->arena, key), faces);
    }
    return faces;
}

const Node *sides_of(const Node *source) {
    const Node *die = source->parts[1];
    while (die->type == NODE_DIE_EXPLODE || die->type == NODE_DIE_REROLL) {
        die = die->parts[0];
    }
    return die->type == NODE_DIE_SIDES ? die->parts[0] : NULL;
}

// The value of the source's `number`, or a fault that says why it cannot be `what`.
static Value count_of(CountingJob *job, const Node *source, const Node *number, Message what,
                      int least, int most) {
    Value value = value_copy(&job->arena, evaluate(job->evaluator, number));
    Value count = value_as_count(&job->arena, value, what, least, most);
    return value_is_fault(count) && !value_is_fault(value) ? fault_at(source, count) : count;
}

bool handful_of(CountingJob *job, const Node *source, Handful *handful) {
    Message what = source->type == NODE_DRAW ? MSG_ROLLED_DRAWS : MSG_ROLLED_DICE;
    Value count = count_of(job, source, source->parts[0], what, 0, LIMIT_DICE);
    Value sides = sides_of(source) == NULL
                      ? value_integer(0)
                      : count_of(job, source, sides_of(source), MSG_ROLLED_SIDES, 1, LIMIT_FACES);
    *handful = (Handful){.source = source, .fault = value_is_fault(count) ? count : sides};
    if (value_is_fault(handful->fault)) {
        return !job->run->stopped;
    }
    handful->count = count.integer;
    handful->faces = die_faces(job, source->parts[1], sides.integer);
    return handful->faces != NULL && !job->run->stopped;
}

const Faces *faces_without(Arena *arena, const Faces *urn, const Pool *taken) {
    Face *items = NULL;
    Faces *faces = faces_new(arena, urn->count, &items);
    mpz_ptr total = arena_integer(arena);
    mpz_sub_ui(total, urn->total, (unsigned long)taken->size);
    faces->total = total;
    for (size_t i = 0; i < urn->count; i++) {
        Face face = urn->items[i];
        int64_t gone = pool_count(taken, face.face);
        if (gone > 0) {
            mpz_ptr left = arena_integer(arena);
            mpz_sub_ui(left, face.weight, (unsigned long)gone);
            face.weight = left;
        }
        if (mpz_sgn(face.weight) > 0) {
            items[faces->count++] = face;
        }
    }
    return faces;
}

void require_enough_balls(CountingJob *job, Handful *draw) {
    if (draw->source->type == NODE_DRAW && draw->faces != NULL &&
        mpz_cmp_si(draw->faces->total, draw->count) < 0) {
        draw->faces = NULL;
        draw->fault =
            fault_at(draw->source, value_fault(&job->arena, FAULT_RULE, MSG_DRAW_OVERDRAWS));
    }
}

// Stirling's series, as lgamma keeps its sign in a global.
static double log_factorial(double n) {
    return n < 1 ? 0 : n * log(n) - n + log(2 * M_PI * n) / 2 + 1 / (12 * n);
}

double log2_choose(double n, double k) {
    k = fmin(k, n - k);
    if (k <= 0) {
        return 0;
    }
    double falling = n > 1e9 ? k * log(n) : log_factorial(n) - log_factorial(n - k);
    return (falling - log_factorial(k)) / M_LN2;
}

double handful_bits(const Handful *handful) {
    return handful->source->type == NODE_DRAW
               ? log2_choose(mpz_get_d(handful->faces->total), (double)handful->count) + 1
               : integer_log2(handful->faces->total) * (double)handful->count + 1;
}

double handful_throws(const Handful *handful) {
    double count = (double)handful->count;
    double faces = (double)handful->faces->count;
    if (handful->source->type != NODE_DRAW) {
        return exp2(log2_choose(count + faces - 1, count));
    }
    double balls = mpz_get_d(handful->faces->total);
    count = fmin(count, balls - count);
    double by_face = 0;
    for (size_t i = 1; i < handful->faces->count; i++) {
        by_face += log2(fmin(mpz_get_d(handful->faces->items[i].weight), count) + 1);
    }
    return exp2(
        fmin(fmin(log2_choose(count + faces - 1, count), log2_choose(balls, count)), by_face));
}

double source_throws(const Node *source) {
    enum { USUAL_FACES = 20 };
    double count = (double)node_pool_size(source);
    if (source->type == NODE_UNTIL || count < 0) {
        return 0;
    }
    const Node *die = source->parts[1];
    const Node *faces = die->type == NODE_DIE_FACES ? die->parts[0] : die;
    double face_count = faces->value.type == VALUE_TABLE && faces->type == NODE_CONSTANT
                            ? (double)faces->value.table->count
                        : die->type == NODE_DIE_SIDES && node_is_integer(die->parts[0])
                            ? (double)die->parts[0]->value.integer
                            : USUAL_FACES;
    return exp2(log2_choose(count + face_count - 1, count));
}
