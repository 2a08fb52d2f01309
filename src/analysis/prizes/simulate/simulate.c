// Tables are played in blocks, each with a random stream of its own, and the blocks are added up in
// order. A few trial tables decide the blocks' size, so the result is the same on any number of
// threads.
#include "analysis/prizes/simulate/simulate.h"

#include "analysis/prizes/simulate/simulator.h"
#include "analysis/prizes/simulate/tally.h"
#include "base/messages/prizes.def"
#include "platform/system.h"

#include <assert.h>

enum {
    TRIAL_GAMES = 64,
    STEPS_PER_BLOCK = 4000000, // enough to pay for starting a thread
    FEWEST_GAMES = 30,         // for the normal law to give a fair interval
    // Two steps a nanosecond on every worker. No machine is faster, so a job that needs more than
    // its time at this pace is refused at once.
    GREATEST_SPEEDUP = 2 * MOST_WORKERS,
};

typedef struct {
    Arena arena; // its own, so that no two threads write to one cache line
    TableState *state;
    TableTally *tally;
    uint64_t block;
    int64_t games;       // to play in that block
    uint64_t last_steps; // of the last table that it played
} TableWorker;

typedef struct {
    const TableSimulator *simulator;
    uint64_t seed;
    double mean_steps, mean_length; // of the trial tables
    unsigned worker_count;
    TableWorker workers[MOST_WORKERS];
} TableSimulation;

static bool is_past_limit(const TableState *state, uint64_t steps) {
    return steps > LIMIT_TABLE_STEPS || state->thrown > LIMIT_TABLE_THROWS;
}

// False, having said why, if the table was given up.
static bool check_table(Run *run, const TableState *state, uint64_t steps) {
    if (state->thrown > LIMIT_TABLE_THROWS) {
        const char *limit = count_text(&run->arena, LIMIT_TABLE_THROWS);
        run_hint(run, run_limit(run, NOWHERE, MSG_TABLE_TOO_LONG, limit), MSG_TABLE_END_SOONER);
    } else if (steps > LIMIT_TABLE_STEPS) {
        const char *limit = count_text(&run->arena, LIMIT_TABLE_STEPS);
        run_hint(run, run_limit(run, NOWHERE, MSG_TABLE_TOO_HARD, limit), MSG_TABLE_STOCK_LESS);
    }
    return !is_past_limit(state, steps);
}

static bool play_trial(Run *run, TableSimulation *simulation) {
    TableState *state = simulation->workers[0].state;
    Random random = random_stream(simulation->seed, 0);
    double all_steps = 0;
    double all_throws = 0;
    int games = 0;
    for (; games < TRIAL_GAMES && all_steps < STEPS_PER_BLOCK; games++) {
        uint64_t steps = table_simulator_play(simulation->simulator, state, &random);
        if (!check_table(run, state, steps) || !run_spend(run, steps)) {
            return false;
        }
        all_steps += (double)steps;
        all_throws += (double)state->thrown;
    }
    simulation->mean_steps = all_steps / games;
    simulation->mean_length = round(all_throws / games);
    return true;
}

// A round number: one digit, and zeros.
static int64_t choose_games(double affordable) {
    double games = fmin(fmax(affordable, FEWEST_GAMES), DEFAULT_TABLE_GAMES);
    int64_t power = 1;
    while ((double)power * 10 <= games) {
        power *= 10;
    }
    return (int64_t)games / power * power;
}

static void play_block(void *context, unsigned index) {
    TableSimulation *simulation = context;
    TableWorker *worker = &simulation->workers[index];
    Random random = random_stream(simulation->seed, worker->block);
    uint64_t steps = 0;
    for (int64_t i = 0; i < worker->games; i++) {
        steps = table_simulator_play(simulation->simulator, worker->state, &random);
        if (is_past_limit(worker->state, steps)) {
            break;
        }
        table_tally_add(worker->tally, worker->state);
    }
    worker->last_steps = steps;
}

static bool play_blocks(Run *run, TableSimulation *simulation, int64_t games, TableTally *whole) {
    if ((double)games * simulation->mean_steps > GREATEST_SPEEDUP * run_step_limit(run)) {
        Diagnostic *error =
            run_limit(run, NOWHERE, MSG_TABLE_TOO_MANY_GAMES, count_text(&run->arena, games),
                      arena_format(&run->arena, "%g", run->max_seconds));
        run_hint(run, error, MSG_TABLE_PLAY_FEWER);
        return false;
    }
    int64_t block_games = (int64_t)ceil(STEPS_PER_BLOCK / simulation->mean_steps);
    uint64_t block = 1;
    for (int64_t left = games; left > 0;) {
        unsigned busy = 0;
        for (; busy < simulation->worker_count && left > 0; busy++) {
            simulation->workers[busy].games = left < block_games ? left : block_games;
            simulation->workers[busy].block = block++;
            left -= simulation->workers[busy].games;
        }
        in_parallel(busy, false, play_block, simulation);
        run->done = 1 - (double)left / (double)games;
        for (unsigned i = 0; i < busy; i++) {
            TableWorker *worker = &simulation->workers[i];
            if (!check_table(run, worker->state, worker->last_steps) ||
                !run_spend(run, (uint64_t)((double)worker->games * simulation->mean_steps))) {
                return false;
            }
            table_tally_merge(whole, worker->tally);
        }
    }
    return true;
}

bool table_simulate(Run *run, Arena *arena, TableSolution *solution, TableSampling sampling) {
    const TableModel *model = solution->model;
    double bytes = table_simulator_bytes(model) + table_tally_bytes(model);
    unsigned workers = run->threads < MOST_WORKERS ? run->threads : MOST_WORKERS;
    while (workers > 1 && !run_has_memory(run, bytes * (workers + 1))) {
        workers--;
    }
    if (!run_reserve(run, NOWHERE, bytes + table_tally_bytes(model))) {
        return false;
    }
    assert(workers > 0);
    Arena scratch = {0};
    TableSimulation simulation = {table_simulator_new(&scratch, model), sampling.seed,
                                  .worker_count = workers};
    for (unsigned i = 0; i < workers; i++) {
        simulation.workers[i].state = table_simulator_state(&simulation.workers[i].arena, model);
    }
    run->activity = MSG_TABLE_PLAYING;
    bool played = play_trial(run, &simulation);
    if (played) {
        for (unsigned i = 0; i < workers; i++) {
            TableWorker *worker = &simulation.workers[i];
            worker->tally = table_tally_new(&worker->arena, solution, simulation.mean_length);
        }
        TableTally *whole = table_tally_new(&scratch, solution, simulation.mean_length);
        int64_t games = sampling.games > 0 ? sampling.games
                                           : choose_games(sampling.steps / simulation.mean_steps);
        played = play_blocks(run, &simulation, games, whole);
        if (played) {
            table_tally_conclude(arena, whole, solution);
        }
    }
    run->done = -1;
    for (unsigned i = 0; i < workers; i++) {
        arena_free(&simulation.workers[i].arena);
    }
    arena_free(&scratch);
    return played;
}
