// The throws are cut into blocks of a fixed size, each with its own random stream, and threads take
// the blocks in turn. So the result does not depend on which thread makes which throw.
#include "engine/sampler/sampler.h"

#include "base/messages/engine.def"
#include "base/messages/sampler.def"
#include "engine/sampler/observer.h"
#include "engine/sampler/playing.h"
#include "math/number.h"
#include "platform/system.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { BLOCK_THROWS = 1024, CACHE_BYTES = 16 << 20, SHALLOW_DEPTH = 100 };

// One thread's share of the work. It has a Run of its own, since a Run is for one thread.
typedef struct {
    struct Sampling *sampling;
    Run run;
    Sampler sampler;
    Thrower *thrower;
    Observer **observers;           // one for each node
    ARRAY_OF(ThrowResult *) cached; // these count their own throws, and are observed at the end
    int64_t thrown, discarded;
    int64_t block, left_in_block;
    bool failed; // in `block`, by a fault, a `given` or a limit
    const Fault *fault;
    uint64_t failed_attempts; // in a row, if it was `given` that failed
} SamplerWorker;

typedef struct Sampling {
    Run *run;
    const SampleRequest *request;
    unsigned worker_count;
    SamplerWorker *workers[MOST_WORKERS];
    _Atomic int64_t next_block, end_block;
    atomic_bool stopping;
} Sampling;

// The workers' progress function. The first worker passes progress on to the job's own run.
static bool should_go_on(void *context, Message activity, double done) {
    (void)activity;
    (void)done;
    SamplerWorker *worker = context;
    Sampling *sampling = worker->sampling;
    if (worker == sampling->workers[0]) {
        double thrown = (double)worker->thrown * sampling->worker_count;
        sampling->run->done = fmin(1, thrown / (double)sampling->request->throws);
        sampling->stopping = !run_poll(sampling->run);
    }
    return !sampling->stopping && worker->block <= sampling->end_block;
}

static void release_worker(void *object) {
    SamplerWorker *worker = object;
    arena_free(&worker->sampler.arena);
    run_free(&worker->run);
    free(worker);
}

static SamplerWorker *add_worker(Sampling *sampling, Arena *arena) {
    const SampleRequest *request = sampling->request;
    SamplerWorker *worker = memory_zeroed(1, sizeof *worker);
    arena_defer(arena, release_worker, worker);
    worker->sampling = sampling;
    run_init_worker(&worker->run, sampling->run);
    worker->run.threads = 1;
    worker->run.progress = should_go_on;
    worker->run.progress_context = worker;
    // The cache saves steps, so its size must not depend on the number of threads.
    size_t memory = sampling->run->max_memory / 4 / MOST_WORKERS;
    worker->sampler = (Sampler){.run = &worker->run,
                                .memory_left = memory < CACHE_BYTES ? memory : CACHE_BYTES,
                                .adviser = request->adviser,
                                .keeps_stories = request->throws == 1};
    worker->thrower = thrower_new(&worker->sampler, request->game, request->nodes, request->count);
    worker->observers = ARENA_ARRAY(arena, Observer *, request->count);
    for (size_t i = 0; i < request->count; i++) {
        size_t room = request->nodes[i] == request->game->category ? SIZE_MAX : LIMIT_TALLY;
        worker->observers[i] = observer_new(&worker->sampler.arena, room);
    }
    return sampling->workers[sampling->worker_count++] = worker;
}

// The next throw that `given` keeps, or NULL.
static inline ThrowResult *throw_until_kept(SamplerWorker *worker) {
    uint64_t rolled = worker->sampler.rolled;
    for (uint64_t attempts = 1; run_spend(&worker->run, STEPS_PER_ATTEMPT); attempts++) {
        ThrowResult *result = thrower_throw(worker->thrower);
        if (result->failed) {
            worker->fault = result->values[0].fault;
            break;
        }
        if (result->values != NULL) {
            return result;
        }
        worker->discarded++;
        if (too_many_attempts(attempts, worker->sampler.rolled - rolled)) {
            worker->failed_attempts = attempts;
            break;
        }
    }
    return NULL;
}

static void observe(SamplerWorker *worker, const ThrowResult *result, int64_t times) {
    for (size_t i = 0; i < worker->sampling->request->count; i++) {
        observer_add(worker->observers[i], result->values[i], times);
    }
}

static bool take_block(SamplerWorker *worker) {
    Sampling *sampling = worker->sampling;
    int64_t block = sampling->next_block++;
    if (block >= sampling->end_block || sampling->stopping) {
        return false;
    }
    worker->block = block;
    int64_t left = sampling->request->throws - worker->block * BLOCK_THROWS;
    worker->left_in_block = left < BLOCK_THROWS ? left : BLOCK_THROWS;
    worker->sampler.random = random_stream(sampling->request->seed, (uint64_t)worker->block);
    return true;
}

// Makes so many throws. False if they have run out first, or one has failed.
static bool make_throws(SamplerWorker *worker, int64_t count) {
    for (; count > 0 && (worker->left_in_block > 0 || take_block(worker)); count--) {
        ThrowResult *result = throw_until_kept(worker);
        if (result == NULL) {
            // Only the later blocks are called off, so that the failure reported is the first.
            worker->failed = true;
            int64_t end = worker->sampling->end_block;
            while (end > worker->block && !atomic_compare_exchange_weak(
                                              &worker->sampling->end_block, &end, worker->block)) {
            }
            break;
        }
        if (!result->cached) {
            observe(worker, result, 1);
        } else if (result->times++ == 0) {
            ARRAY_PUSH(&worker->sampler.arena, &worker->cached, result);
        }
        worker->thrown++;
        worker->left_in_block--;
    }
    return count == 0;
}

// Estimates the steps of the whole job from the first throws, which one worker makes alone. Throws
// get cheaper as the cache fills, so it goes on, up to `most_steps`, while the job looks too large.
static double estimate_steps(SamplerWorker *worker, double allowed, double most_steps) {
    enum { FEWEST_THROWS = 32 };
    double estimate = 0;
    while ((worker->thrown < FEWEST_THROWS || estimate > allowed) &&
           (double)worker->run.steps < most_steps && make_throws(worker, 1)) {
        estimate = (double)worker->run.steps / (double)worker->thrown *
                   (double)worker->sampling->request->throws;
    }
    return worker->failed ? 0 : estimate;
}

// Refuses a job that would pass the time limit even with the most threads. As in counting, a short
// --timeout is left to stop the job itself.
static bool is_affordable(Run *run, SamplerWorker *first) {
    double allowed =
        1.5 * MOST_WORKERS * fmax(run_step_limit(run), (double)DEFAULT_SECONDS * STEPS_PER_SECOND);
    double steps = estimate_steps(first, allowed, STEPS_PER_SECOND / 2.0);
    if (steps <= allowed) {
        return true;
    }
    Arena *arena = &run->arena;
    Diagnostic *error = run_limit(run, NOWHERE, MSG_THROWS_TOO_SLOW,
                                  count_text(arena, first->sampling->request->throws),
                                  phrase_of_duration(arena, steps / STEPS_PER_SECOND),
                                  arena_format(arena, "%g", run->max_seconds));
    if (first->discarded > 10 * first->thrown) {
        run_hint(run, error, MSG_THROWS_DISCARDED_HINT);
    }
    run_hint(run, error, MSG_THROWS_FEWER_HINT);
    return false;
}

static void work(void *context, unsigned index) {
    SamplerWorker *worker = ((Sampling *)context)->workers[index];
    make_throws(worker, worker->failed ? 0 : INT64_MAX);
    for (size_t i = 0; i < worker->cached.count; i++) {
        observe(worker, worker->cached.items[i], worker->cached.items[i]->times);
    }
}

static void report_failure(Run *run, SamplerWorker *worker) {
    Arena *arena = &worker->sampler.arena;
    if (worker->failed_attempts > 0) {
        Diagnostic *error =
            run_limit(run, worker->sampling->request->game->given_span, MSG_THROWS_GIVEN_TOO_RARE,
                      count_text(arena, (int64_t)worker->failed_attempts));
        run_hint(run, error, MSG_THROWS_GIVEN_HINT);
    } else if (worker->fault == NULL || worker->fault->type == FAULT_PENDING) {
        run_adopt(run, &worker->run);
    } else if (thrower_playing(worker->thrower) != NULL) {
        report_fault_in_play(run, worker->fault,
                             playing_position(thrower_playing(worker->thrower), arena), false);
    } else {
        worker->run.progress = NULL;
        report_fault(run, worker->fault,
                     example_text(arena, thrower_example(worker->thrower, arena, false)));
    }
}

// NULL, having said why, unless every throw was made.
static const Sample *merge_workers(Sampling *sampling, Arena *arena) {
    const SampleRequest *request = sampling->request;
    SamplerWorker *first = sampling->workers[0];
    Observed *observed = ARENA_ARRAY(arena, Observed, request->count);
    Sample sample = {.observed = observed};
    for (unsigned i = 0; i < sampling->worker_count; i++) {
        SamplerWorker *worker = sampling->workers[i];
        if (worker->failed && worker->block == sampling->end_block) {
            report_failure(sampling->run, worker);
            return NULL;
        }
        sample.discarded += worker->discarded;
        for (size_t node = 0; i > 0 && node < request->count; node++) {
            observer_merge(first->observers[node], worker->observers[node]);
        }
    }
    for (size_t node = 0; node < request->count; node++) {
        observed[node] = observer_finish(first->observers[node], arena);
    }
    sample.example = request->throws == 1 ? thrower_example(first->thrower, arena, true) : NULL;
    if (thrower_playing(first->thrower) != NULL) {
        sample.story = playing_story(thrower_playing(first->thrower), arena);
    }
    return arena_copy(arena, &sample, sizeof sample);
}

// Whether the evaluator may recurse further than an ordinary thread's stack allows.
static bool is_deep(const SampleRequest *request) {
    const Game *game = request->game;
    bool deep = game->given != NULL && game->given->depth > SHALLOW_DEPTH;
    for (size_t i = 0; i < game->requirements.count; i++) {
        deep |= game->requirements.items[i].node->depth > SHALLOW_DEPTH;
    }
    for (size_t i = 0; i < request->count; i++) {
        deep |= request->nodes[i]->depth > SHALLOW_DEPTH;
    }
    for (size_t i = 0; game->play != NULL && i < game->play->steps.count * STEP_NODES; i++) {
        const Node *node = game->play->steps.items[i / STEP_NODES].nodes[i % STEP_NODES];
        deep |= node != NULL && node->depth > SHALLOW_DEPTH;
    }
    return deep;
}

const Sample *sampler_run(Run *run, Arena *arena, const SampleRequest *request) {
    double started = run_seconds(run);
    Sampling sampling = {run, request, .end_block = (request->throws - 1) / BLOCK_THROWS + 1};
    bool deep = is_deep(request);
    // A deep stack takes much address space.
    unsigned most_workers = request->adviser != NULL ? 1 : deep ? 2 : MOST_WORKERS;
    Arena scratch = {0};
    const Sample *sample = NULL;
    run->activity = MSG_THROWING;
    if (is_affordable(run, add_worker(&sampling, &scratch))) {
        while (sampling.worker_count < most_workers && sampling.worker_count < run->threads &&
               sampling.worker_count < sampling.end_block) {
            add_worker(&sampling, &scratch);
        }
        in_parallel(sampling.worker_count, deep, work, &sampling);
        sample = sampling.stopping ? NULL : merge_workers(&sampling, arena);
    }
    arena_free(&scratch);
    run->done = -1;
    run_note_cost(run,
                  (Statistic){"throws", "sampler", sample == NULL ? 0 : (uint64_t)request->throws,
                              run_seconds(run) - started});
    return sample;
}

int64_t sampler_affordable_throws(Run *run, const SampleRequest *request) {
    enum { FEWEST_THROWS = 10 };
    // Plays are long, so a million of them is often more than anyone wants to wait for.
    const double allowed = (request->game->play == NULL ? 10.0 : 3.0) * STEPS_PER_SECOND;
    SampleRequest fixed = *request;
    fixed.seed = 0; // so that a game gets the same number of throws with any seed
    Sampling sampling = {run, &fixed, .end_block = 1};
    Arena scratch = {0};
    double steps = estimate_steps(add_worker(&sampling, &scratch), allowed, allowed / 200);
    arena_free(&scratch);
    while (fixed.throws > FEWEST_THROWS && steps > allowed) {
        fixed.throws /= 10;
        steps /= 10;
    }
    return fixed.throws;
}
