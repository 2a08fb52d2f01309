// The throws are cut into blocks of a fixed size, each with its own random stream, and threads take
// the blocks in turn. Each thread has a Run of its own; the first keeps the real one informed.
#include "engine/sampler/sampler.h"

#include "base/messages/engine.def"
#include "engine/sampler/observer.h"
#include "engine/sampler/throw.h"
#include "math/number.h"
#include "platform/threads.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { BLOCK_THROWS = 1024, REMEMBERED_BYTES = 16 << 20, SHALLOW_DEPTH = 100 };

typedef struct Job Job;

typedef struct {
    Job *job;
    Run run;
    Kit kit;
    Thrower *thrower;
    Observer **observers;
    ARRAY_OF(Verdict *) lasting; // whose throws are tallied at the end
    int64_t discarded;
    int64_t block, thrown_in_block;
    bool failed; // in `block`
    const Fault *fault;
    uint64_t vain_attempts; // in a row, if it was `given` that failed
} Worker;

struct Job {
    Run *run;
    const Trial *trial;
    double started;
    bool too_slow;
    unsigned worker_count;
    Worker *workers[MOST_WORKERS];
    _Atomic int64_t next_block, end_block, thrown;
    atomic_bool stopping;
};

// A worker's progress function. It is not wanted once an earlier block has failed.
static bool is_wanted(void *context, Message activity, double done) {
    (void)activity;
    (void)done;
    Worker *worker = context;
    Job *job = worker->job;
    if (worker == job->workers[0]) {
        Run *run = job->run;
        double thrown = (double)(job->thrown + worker->thrown_in_block * job->worker_count);
        double seconds = run_seconds(run) - job->started;
        run->done = fmin(1, thrown / (double)job->trial->throws);
        job->too_slow =
            seconds > 1.5 && thrown >= 20 && seconds > 1.5 * run->max_seconds * run->done;
        job->stopping = job->too_slow || !run_poll(run);
    }
    return !job->stopping && worker->block <= job->end_block;
}

static Worker *worker_new(Job *job, size_t memory) {
    const Trial *trial = job->trial;
    Worker *worker = memory_zeroed(1, sizeof *worker);
    run_init_worker(&worker->run, job->run);
    worker->run.threads = 1;
    worker->run.progress = is_wanted;
    worker->run.progress_context = worker;
    worker->job = job;
    worker->kit = (Kit){.run = &worker->run, .memory_left = memory};
    worker->thrower = thrower_new(&worker->kit, trial->game, trial->nodes, trial->count);
    worker->observers = ARENA_ARRAY(&worker->kit.arena, Observer *, trial->count);
    for (size_t i = 0; i < trial->count; i++) {
        bool of_categories = trial->nodes[i] == trial->game->category;
        worker->observers[i] =
            observer_new(&worker->kit.arena, of_categories ? SIZE_MAX : LIMIT_TALLY);
    }
    return worker;
}

static void worker_free(Worker *worker) {
    arena_free(&worker->kit.arena);
    run_free(&worker->run);
    free(worker);
}

// The next throw that `given` keeps, or NULL.
static Verdict *throw_until_kept(Worker *worker) {
    uint64_t rolled = worker->kit.rolled;
    for (uint64_t attempts = 1; run_spend(&worker->run, 10); attempts++) {
        Verdict *verdict = thrower_throw(worker->thrower);
        if (verdict->failed) {
            worker->fault = verdict->values[0].fault;
            break;
        }
        if (verdict->values != NULL) {
            return verdict;
        }
        worker->discarded++;
        if (patience_is_spent(attempts, worker->kit.rolled - rolled)) {
            worker->vain_attempts = attempts;
            break;
        }
    }
    return NULL;
}

static void tally_verdict(Worker *worker, const Verdict *verdict, int64_t times) {
    for (size_t i = 0; i < worker->job->trial->count; i++) {
        observer_add(worker->observers[i], verdict->values[i], times);
    }
}

static bool throw_block(Worker *worker) {
    const Trial *trial = worker->job->trial;
    int64_t left = trial->throws - worker->block * BLOCK_THROWS;
    int64_t throws = left < BLOCK_THROWS ? left : BLOCK_THROWS;
    worker->kit.random = random_stream(trial->seed, (uint64_t)worker->block);
    for (; worker->thrown_in_block < throws; worker->thrown_in_block++) {
        Verdict *verdict = throw_until_kept(worker);
        if (verdict == NULL) {
            return false;
        }
        if (!verdict->lasting) {
            tally_verdict(worker, verdict, 1);
        } else if (verdict->tally++ == 0) {
            ARRAY_PUSH(&worker->kit.arena, &worker->lasting, verdict);
        }
    }
    worker->job->thrown += throws;
    worker->thrown_in_block = 0;
    return true;
}

static void work(void *context, unsigned index) {
    Job *job = context;
    Worker *worker = job->workers[index];
    while ((worker->block = job->next_block++) < job->end_block && !job->stopping) {
        if (!throw_block(worker)) {
            // The earlier blocks go on, so that the failure reported is always the first.
            worker->failed = true;
            int64_t end = job->end_block;
            while (end > worker->block &&
                   !atomic_compare_exchange_weak(&job->end_block, &end, worker->block)) {
            }
            return;
        }
    }
    for (size_t i = 0; i < worker->lasting.count; i++) {
        tally_verdict(worker, worker->lasting.items[i], worker->lasting.items[i]->tally);
    }
}

static void report_slowness(const Job *job) {
    Run *run = job->run;
    Arena *arena = &run->arena;
    double seconds = (run_seconds(run) - job->started) / run->done;
    Diagnostic *error = run_limitf(
        run, NOWHERE, "%s throws would take about %.0f seconds, past the time limit of %g",
        count_text(arena, job->trial->throws), seconds, run->max_seconds);
    const Worker *worker = job->workers[0];
    if (worker->discarded > 10 * (job->thrown + worker->thrown_in_block)) {
        run_hintf(run, error, "`given` keeps very few throws, and only those count");
    }
    run_hintf(run, error, "ask for fewer with --throws, or raise the limit with --timeout");
}

static void report_failure(Run *run, Worker *worker) {
    if (worker->vain_attempts > 0) {
        Diagnostic *error = run_limitf(
            run, worker->job->trial->game->given_span,
            "`given` holds too rarely to simulate: not once in the limit of %s throws in a row",
            count_text(&run->arena, (int64_t)worker->vain_attempts));
        run_hintf(run, error, "loosen the condition, or count the odds without `simulate`");
    } else if (worker->fault == NULL || worker->fault->type == FAULT_PENDING) {
        run_adopt(run, &worker->run);
    } else {
        Arena *arena = &worker->kit.arena;
        worker->run.progress = NULL;
        report_fault(run, worker->fault,
                     example_text(arena, thrower_example(worker->thrower, arena, false)));
    }
}

// NULL, having said why, unless every throw was made.
static const Sample *gather(Job *job, Arena *arena) {
    const Trial *trial = job->trial;
    Worker *first = job->workers[0];
    if (job->too_slow) {
        report_slowness(job);
    }
    if (job->stopping) {
        return NULL;
    }
    for (unsigned i = 0; i < job->worker_count; i++) {
        if (job->workers[i]->failed && job->workers[i]->block == job->end_block) {
            report_failure(job->run, job->workers[i]);
            return NULL;
        }
    }
    Observed *observed = ARENA_ARRAY(arena, Observed, trial->count);
    Sample *sample = ARENA_NEW(arena, Sample);
    *sample = (Sample){observed, first->discarded,
                       trial->throws == 1 ? thrower_example(first->thrower, arena, true) : NULL};
    for (unsigned i = 1; i < job->worker_count; i++) {
        sample->discarded += job->workers[i]->discarded;
        for (size_t node = 0; node < trial->count; node++) {
            observer_merge(first->observers[node], job->workers[i]->observers[node]);
        }
    }
    for (size_t node = 0; node < trial->count; node++) {
        observed[node] = observer_finish(first->observers[node], arena);
    }
    return sample;
}

// How deep the evaluator may go, and how many nodes it may meet.
typedef struct {
    uint32_t depth, size;
} Extent;

static void extend(Extent *extent, const Node *node) {
    if (node != NULL) {
        extent->depth = node->depth > extent->depth ? node->depth : extent->depth;
        extent->size = node->id > extent->size ? node->id : extent->size;
    }
}

static Extent extent_of(const Trial *trial) {
    Extent extent = {0};
    extend(&extent, trial->game->given);
    for (size_t i = 0; i < trial->game->requirements.count; i++) {
        extend(&extent, trial->game->requirements.items[i].node);
    }
    for (size_t i = 0; i < trial->count; i++) {
        extend(&extent, trial->nodes[i]);
    }
    return extent;
}

const Sample *sampler_run(Run *run, Arena *arena, const Trial *trial) {
    int64_t blocks = (trial->throws - 1) / BLOCK_THROWS + 1;
    bool deep = extent_of(trial).depth > SHALLOW_DEPTH;
    unsigned workers = deep ? 2 : MOST_WORKERS; // A deep stack takes much address space.
    workers = run->threads < workers ? run->threads : workers;
    Job job = {.run = run,
               .trial = trial,
               .started = run_seconds(run),
               .worker_count = blocks < workers ? (unsigned)blocks : workers,
               .end_block = blocks};
    size_t memory = run->max_memory / 4 / job.worker_count;
    for (unsigned i = 0; i < job.worker_count; i++) {
        job.workers[i] = worker_new(&job, memory < REMEMBERED_BYTES ? memory : REMEMBERED_BYTES);
    }
    run->activity = MSG_THROWING;
    in_parallel(job.worker_count, deep, work, &job);
    const Sample *sample = gather(&job, arena);
    for (unsigned i = 0; i < job.worker_count; i++) {
        worker_free(job.workers[i]);
    }
    run->done = -1;
    run_note_cost(run, (Statistic){"throws", "sampler", (uint64_t)job.thrown,
                                   run_seconds(run) - job.started});
    return sample;
}

int64_t sampler_affordable_throws(Run *run, const Trial *trial) {
    enum { PILOT_THROWS = 64, STEPS_PER_DIE = 10, STEPS_PER_NODE = 20, FEWEST_THROWS = 10 };
    const double affordable_steps = 1e10;
    Job job = {.run = run, .trial = trial, .end_block = 1};
    Worker *worker = worker_new(&job, REMEMBERED_BYTES);
    worker->kit.random = random_stream(0, 0);
    double size = extent_of(trial).size;
    double steps = 0;
    int thrown = 0;
    for (bool going = true; going && thrown < PILOT_THROWS && steps < affordable_steps / 200;) {
        going = throw_until_kept(worker) != NULL;
        thrown++;
        double nodes = size * (double)worker->kit.evaluated;
        steps = STEPS_PER_DIE * (double)worker->kit.rolled + STEPS_PER_NODE * nodes;
    }
    worker_free(worker);
    int64_t throws = trial->throws;
    while (throws > FEWEST_THROWS && (double)throws * steps / thrown > affordable_steps) {
        throws /= 10;
    }
    return throws;
}
