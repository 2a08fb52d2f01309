// Tables are played in blocks, each with a random stream of its own, and the blocks are added up in
// order. A few trial tables decide the blocks' size, so the result is the same on any number of
// threads.
#include "analysis/prizes/simulate/tally.h"
#include "base/messages/prizes.def"
#include "platform/system.h"

enum {
    TRIAL_GAMES = 64,
    STEPS_PER_BLOCK = 4000000,
    FEWEST_GAMES = 30,
    MOST_GAMES = 200000, // unless more are asked for
};

// No machine plays faster, so a job that needs more than its time at this pace is refused at once.
static const double SECONDS_PER_STEP = 5e-10;

typedef struct {
    Arena arena; // its own, so that no two threads write to one cache line
    Play *play;
    TableTally *tally;
    int64_t games;
    uint64_t block;
    PlayResult result;
} Worker;

typedef struct {
    uint64_t seed;
    Worker workers[MOST_WORKERS];
} Team;

static void play_block(void *context, unsigned index) {
    Team *team = context;
    Worker *worker = &team->workers[index];
    Random random = random_stream(team->seed, worker->block);
    PlayResult result = PLAY_ENDED;
    for (int64_t i = 0; i < worker->games && result == PLAY_ENDED; i++) {
        TableEnd end;
        result = play_table(worker->play, &random, &end);
        if (result == PLAY_ENDED) {
            table_tally_add(worker->tally, &end);
        }
    }
    worker->result = result;
}

static bool has_ended(Run *run, PlayResult result) {
    if (result == PLAY_TOO_LONG) {
        const char *limit = count_text(&run->arena, LIMIT_TABLE_THROWS);
        run_hint(run, run_limit(run, NOWHERE, MSG_TABLE_TOO_LONG, limit), MSG_TABLE_END_SOONER);
    } else if (result == PLAY_TOO_MUCH_WORK) {
        const char *limit = count_text(&run->arena, LIMIT_TABLE_STEPS);
        run_hint(run, run_limit(run, NOWHERE, MSG_TABLE_TOO_HARD, limit), MSG_TABLE_STOCK_LESS);
    }
    return result == PLAY_ENDED;
}

typedef struct {
    double steps, length; // of one table
} Trial;

static bool try_tables(Run *run, Play *play, uint64_t seed, Trial *trial) {
    Random random = random_stream(seed, 0);
    int games = 0;
    for (; games < TRIAL_GAMES && trial->steps < STEPS_PER_BLOCK; games++) {
        TableEnd end;
        if (!has_ended(run, play_table(play, &random, &end)) || !run_spend(run, end.steps)) {
            return false;
        }
        trial->steps += (double)end.steps;
        trial->length += (double)end.length;
    }
    *trial = (Trial){trial->steps / games, round(trial->length / games)};
    return true;
}

// A round number: one digit, and zeros.
static int64_t choose_games(double affordable) {
    double games = fmin(fmax(affordable, FEWEST_GAMES), MOST_GAMES);
    int64_t power = 1;
    while ((double)power * 10 <= games) {
        power *= 10;
    }
    return (int64_t)games / power * power;
}

static bool fits_in_time(Run *run, int64_t games, double steps, unsigned workers) {
    if ((double)games * steps * SECONDS_PER_STEP / workers <= run->max_seconds) {
        return true;
    }
    Diagnostic *error =
        run_limit(run, NOWHERE, MSG_TABLE_TOO_MANY_GAMES, count_text(&run->arena, games),
                  arena_format(&run->arena, "%g", run->max_seconds));
    run_hint(run, error, MSG_TABLE_PLAY_FEWER);
    return false;
}

static bool play_blocks(Run *run, Team *team, unsigned workers, int64_t games, Trial trial,
                        TableTally *whole) {
    int64_t block_games = (int64_t)ceil(STEPS_PER_BLOCK / trial.steps);
    uint64_t block = 1;
    for (int64_t left = games; left > 0;) {
        unsigned busy = 0;
        for (; busy < workers && left > 0; busy++) {
            team->workers[busy].games = left < block_games ? left : block_games;
            team->workers[busy].block = block++;
            left -= team->workers[busy].games;
        }
        in_parallel(busy, false, play_block, team);
        for (unsigned i = 0; i < busy; i++) {
            if (!has_ended(run, team->workers[i].result)) {
                return false;
            }
            table_tally_merge(whole, team->workers[i].tally);
        }
        run->done = 1 - (double)left / (double)games;
        if (!run_poll(run)) {
            return false;
        }
    }
    return true;
}

static bool simulate(Solver *solver, Arena *arena, Team *team, TableSolution *solution,
                     Sampling sampling) {
    Run *run = solver->run;
    const TableModel *model = solution->model;
    double bytes = play_bytes(model) + table_tally_bytes(model);
    unsigned workers = run->threads < MOST_WORKERS ? run->threads : MOST_WORKERS;
    while (workers > 1 && !run_has_memory(run, bytes * (workers + 1))) {
        workers--;
    }
    if (!run_reserve(run, NOWHERE, bytes + table_tally_bytes(model))) {
        return false;
    }
    const PlayPlan *plan = play_plan_new(arena, model);
    Trial trial = {0};
    team->workers[0].play = play_new(&team->workers[0].arena, plan);
    if (!try_tables(run, team->workers[0].play, sampling.seed, &trial)) {
        return false;
    }
    int64_t games =
        sampling.games > 0 ? sampling.games : choose_games(sampling.steps / trial.steps);
    for (unsigned i = 0; i < workers; i++) {
        Worker *worker = &team->workers[i];
        worker->play = i == 0 ? worker->play : play_new(&worker->arena, plan);
        worker->tally = table_tally_new(&worker->arena, solution, trial.length);
    }
    TableTally *whole = table_tally_new(arena, solution, trial.length);
    if (!fits_in_time(run, games, trial.steps, workers) ||
        !play_blocks(run, team, workers, games, trial, whole)) {
        return false;
    }
    table_tally_conclude(solver->arena, whole, solution);
    return true;
}

bool table_by_simulation(Solver *solver, TableSolution *solution, Sampling sampling) {
    Arena arena = {0};
    Team team = {.seed = sampling.seed};
    solver->run->activity = MSG_TABLE_PLAYING;
    bool played = simulate(solver, &arena, &team, solution, sampling);
    solver->run->done = -1;
    for (size_t i = 0; i < MOST_WORKERS; i++) {
        arena_free(&team.workers[i].arena);
    }
    arena_free(&arena);
    return played;
}
