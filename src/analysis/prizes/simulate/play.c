// Most throws earn one copy of an ordinary prize, or nothing, and are played without a branch. The
// rest are events, which go through the rules in full. After a long stretch in which nothing has
// changed, play leaps to the next throw that changes something, so a rare prize costs no more than
// a common one.
#include "analysis/prizes/simulate/play.h"

#include "math/number.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { STEPS_PER_EVENT = 8, LEAST_PATIENCE = 64, FIRST_PILES = 64 };

// After the prizes come two more slots: one always empty, for the throws that earn nothing, and one
// always at its last copy, since taking a last copy is an event.
enum { SLOT_IDLE, SLOT_EVENT, EXTRA_SLOTS };

struct PlayPlan {
    const TableModel *model;
    const Chooser *chooser;
    double *chances;
    const Stop *usual_stop;
    uint32_t *slots;       // of each kind of throw, while `usual_stop` does not hold
    uint32_t *event_slots; // and while it does
    int64_t *stocks;       // of each slot
    size_t awaited;        // the number of such prizes that have a stock
    int64_t patience;      // idle throws before a leap, which costs about as many
};

// A throw that earned a contested prize.
typedef struct {
    int64_t throw; // 0 for none
    size_t rank, seat, category;
} Claim;

// Copies of a stolen prize that came to one seat one after another.
typedef struct {
    size_t seat;
    int64_t count;
} Pile;

typedef struct {
    Claim *claims; // the best so far, or each seat's latest
    size_t claim_count;
    Pile *piles; // in the order in which they changed hands
    size_t pile_count, pile_capacity;
} Contention;

struct Play {
    const PlayPlan *plan;
    const TableModel *model;
    size_t row;
    int64_t *left, *held;
    bool *gone;
    PrizeEnd *prizes;
    Contention *contentions;
    const uint32_t *slots;

    size_t seat, awaited;
    int64_t thrown, last_throw;
    bool stopping, cut_short;
    uint64_t changes, steps;
};

static uint32_t choose_slot(const PlayPlan *plan, const ThrowKind *kind) {
    const TableModel *model = plan->model;
    size_t slot = model->prize_count + SLOT_EVENT;
    if (!kind->sweeps && (kind->stop == plan->usual_stop || stop_is_never(kind->stop))) {
        if (kind->earning_count == 0) {
            slot = model->prize_count + SLOT_IDLE;
        } else if (kind->earning_count == 1 && kind->earnings[0].count == 1 &&
                   model->prizes[kind->earnings[0].prize].contest == CONTEST_NONE) {
            slot = kind->earnings[0].prize;
        }
    }
    return (uint32_t)slot;
}

const PlayPlan *play_plan_new(Arena *arena, const TableModel *model) {
    size_t count = model->kinds.count;
    PlayPlan *plan = ARENA_NEW(arena, PlayPlan);
    mpz_srcptr *weights = ARENA_ARRAY(arena, mpz_srcptr, count);
    *plan = (PlayPlan){.model = model,
                       .chances = ARENA_ARRAY(arena, double, count),
                       .slots = ARENA_ARRAY(arena, uint32_t, count),
                       .event_slots = ARENA_ARRAY(arena, uint32_t, count),
                       .stocks = ARENA_ARRAY(arena, int64_t, model->prize_count + EXTRA_SLOTS),
                       .patience = LEAST_PATIENCE + 4 * (int64_t)count};
    size_t likeliest = 0;
    for (size_t i = 0; i < count; i++) {
        weights[i] = model->kinds.items[i].weight;
        plan->chances[i] = ratio_to_double((Ratio){weights[i], model->total});
        likeliest = plan->chances[i] > plan->chances[likeliest] ? i : likeliest;
    }
    plan->chooser = chooser_new(arena, weights, count);
    plan->usual_stop = model->kinds.items[likeliest].stop;
    for (size_t i = 0; i < count; i++) {
        plan->slots[i] = choose_slot(plan, &model->kinds.items[i]);
        plan->event_slots[i] = (uint32_t)(model->prize_count + SLOT_EVENT);
    }
    for (size_t i = 0; i < model->prize_count; i++) {
        plan->stocks[i] = model->prizes[i].stock;
        plan->awaited += model->awaited[i] && plan->stocks[i] > 0;
    }
    plan->stocks[model->prize_count + SLOT_EVENT] = 1;
    return plan;
}

static void release_piles(void *object) {
    Play *play = object;
    for (size_t i = 0; i < play->row - EXTRA_SLOTS; i++) {
        free(play->contentions[i].piles);
    }
}

Play *play_new(Arena *arena, const PlayPlan *plan) {
    const TableModel *model = plan->model;
    size_t row = model->prize_count + EXTRA_SLOTS;
    Play *play = ARENA_NEW(arena, Play);
    *play = (Play){.plan = plan,
                   .model = model,
                   .row = row,
                   .left = ARENA_ARRAY(arena, int64_t, row),
                   .held = ARENA_ARRAY(arena, int64_t, row * (size_t)model->players),
                   .gone = ARENA_ARRAY(arena, bool, row),
                   .prizes = ARENA_ARRAY(arena, PrizeEnd, row),
                   .contentions = ARENA_ARRAY(arena, Contention, row)};
    for (size_t i = 0; i < model->prize_count; i++) {
        Contest contest = model->prizes[i].contest;
        size_t count = contest == CONTEST_LATEST ? (size_t)model->players : contest == CONTEST_BEST;
        play->contentions[i] =
            (Contention){.claims = ARENA_ARRAY(arena, Claim, count), .claim_count = count};
    }
    arena_defer(arena, release_piles, play);
    return play;
}

double play_bytes(const TableModel *model) {
    double piles = 0;
    for (size_t i = 0; i < model->prize_count; i++) {
        piles += model->prizes[i].contest == CONTEST_STOLEN ? (double)model->prizes[i].stock : 0;
    }
    double cells = (double)model->players * (double)(model->prize_count + EXTRA_SLOTS);
    return 2 * fmin(piles, (double)LIMIT_TABLE_STEPS / STEPS_PER_EVENT) * sizeof(Pile) +
           cells * (sizeof(int64_t) + sizeof(Claim));
}

static void watch_usual_stop(Play *play) {
    const Stop *stop = play->plan->usual_stop;
    bool holds = !play->stopping &&
                 (stop_is_always(stop) || (play->awaited == 0 && stop_holds(stop, play->gone)));
    play->slots = holds ? play->plan->event_slots : play->plan->slots;
}

static void start_table(Play *play) {
    const TableModel *model = play->model;
    size_t cells = play->row * (size_t)model->players;
    memcpy(play->left, play->plan->stocks, play->row * sizeof *play->left);
    memset(play->held, 0, cells * sizeof *play->held);
    for (size_t i = 0; i < model->prize_count; i++) {
        Contention *contention = &play->contentions[i];
        play->gone[i] = play->left[i] == 0;
        play->prizes[i] = (PrizeEnd){0};
        contention->pile_count = 0;
        for (size_t j = 0; j < contention->claim_count; j++) {
            contention->claims[j].throw = 0;
        }
    }
    play->seat = 0;
    play->thrown = 0;
    play->awaited = play->plan->awaited;
    play->cut_short = model->most_throws > 0;
    play->last_throw = play->cut_short ? model->most_throws : INT64_MAX;
    play->stopping = false;
    play->steps = cells + STEPS_PER_EVENT;
    watch_usual_stop(play);
}

static bool would_stop(const Play *play, const ThrowKind *kind) {
    return throw_halts(kind) || (play->awaited == 0 && stop_holds(kind->stop, play->gone));
}

static void add_pile(Contention *contention, size_t seat, int64_t count) {
    if (contention->pile_count > 0 && contention->piles[contention->pile_count - 1].seat == seat) {
        contention->piles[contention->pile_count - 1].count += count;
        return;
    }
    if (contention->pile_count == contention->pile_capacity) {
        contention->pile_capacity = 2 * contention->pile_capacity + FIRST_PILES;
        contention->piles =
            memory_resize(contention->piles, contention->pile_capacity, sizeof(Pile));
    }
    contention->piles[contention->pile_count++] = (Pile){seat, count};
}

// Takes the copies that changed hands last, passing over the thrower's own.
static void steal(Play *play, size_t prize, int64_t count) {
    Contention *contention = &play->contentions[prize];
    int64_t gathered = 0;
    while (count > 0 && contention->pile_count > 0) {
        Pile *pile = &contention->piles[contention->pile_count - 1];
        int64_t taken = pile->seat == play->seat || pile->count < count ? pile->count : count;
        count -= pile->seat == play->seat ? 0 : taken;
        play->held[pile->seat * play->row + prize] -= taken;
        gathered += taken;
        pile->count -= taken;
        contention->pile_count -= pile->count == 0;
    }
    if (gathered > 0) {
        play->held[play->seat * play->row + prize] += gathered;
        add_pile(contention, play->seat, gathered);
    }
}

static bool beats_best(const Contention *contention, const ThrowKind *kind) {
    return contention->claims[0].throw == 0 || kind->rank > contention->claims[0].rank;
}

// Whether earning the prize now would change anything.
static bool matters(const Play *play, const ThrowKind *kind, size_t prize) {
    const Prize *rules = &play->model->prizes[prize];
    if (rules->contest == CONTEST_BEST) {
        return beats_best(&play->contentions[prize], kind);
    }
    return play->left[prize] > 0 || (rules->contest != CONTEST_NONE && rules->stock > 0);
}

static void earn(Play *play, const ThrowKind *kind, size_t prize, int64_t count) {
    Contest contest = play->model->prizes[prize].contest;
    Contention *contention = &play->contentions[prize];
    int64_t taken = count < play->left[prize] ? count : play->left[prize];
    play->changes++;
    play->left[prize] -= taken;
    if (taken > 0 && play->left[prize] == 0) {
        play->gone[prize] = true;
        play->prizes[prize].ran_out = play->thrown;
        play->awaited -= play->model->awaited[prize];
    }
    if (contention->claim_count > 0) {
        contention->claims[contest == CONTEST_LATEST ? play->seat : 0] =
            (Claim){play->thrown, kind->rank, play->seat, kind->category};
        return;
    }
    play->held[play->seat * play->row + prize] += taken;
    if (contest == CONTEST_STOLEN && taken > 0) {
        add_pile(contention, play->seat, taken);
    }
    if (contest == CONTEST_STOLEN) {
        steal(play, prize, count - taken);
    }
}

static void sweep(Play *play, const ThrowKind *kind) {
    for (size_t i = 0; i < play->model->prize_count; i++) {
        if (play->left[i] > 0) {
            earn(play, kind, i, play->left[i]);
        }
    }
    play->last_throw = play->thrown;
    play->cut_short = false;
}

static void start_stopping(Play *play) {
    const TableModel *model = play->model;
    int64_t end = play->thrown;
    if (model->overtime >= 0) {
        int64_t laps = (end + model->players - 1) / model->players + model->overtime;
        end = laps < INT64_MAX / model->players ? laps * model->players : INT64_MAX;
    }
    play->stopping = true;
    if (end <= play->last_throw) {
        play->last_throw = end;
        play->cut_short = false;
    }
}

static void play_event(Play *play, const ThrowKind *kind) {
    bool stops_anyway = !play->stopping && would_stop(play, kind);
    play->thrown++;
    play->steps += STEPS_PER_EVENT * (1 + kind->earning_count / 2);
    for (size_t i = 0; i < kind->earning_count; i++) {
        if (matters(play, kind, kind->earnings[i].prize)) {
            earn(play, kind, kind->earnings[i].prize, kind->earnings[i].count);
        }
    }
    if (kind->sweeps) {
        sweep(play, kind);
    } else if (!play->stopping && would_stop(play, kind)) {
        for (size_t i = 0; i < kind->earning_count; i++) {
            PrizeEnd *prize = &play->prizes[kind->earnings[i].prize];
            prize->waited_for = !stops_anyway && prize->ran_out == play->thrown;
        }
        start_stopping(play);
    }
    watch_usual_stop(play);
    play->seat = play->seat + 1 == (size_t)play->model->players ? 0 : play->seat + 1;
}

// Plays up to that throw or the first event, whose kind it returns; else NOT_FOUND.
static size_t play_quickly(Play *play, Random *shared, int64_t until) {
    Random random = *shared;
    const Chooser chooser = *play->plan->chooser;
    const uint32_t *slots = play->slots;
    const size_t row = play->row;
    int64_t *const left = play->left;
    int64_t *const first = play->held;
    int64_t *const end = first + row * (size_t)play->model->players;
    int64_t *held = first + row * play->seat;
    int64_t throws = until - play->thrown;
    int64_t gained = 0;
    size_t event = NOT_FOUND;
    for (; throws > 0; throws--) {
        size_t kind = chooser_pick(&chooser, &random);
        size_t slot = slots[kind];
        int64_t copies = left[slot];
        if (copies == 1) {
            event = kind;
            break;
        }
        int64_t gain = copies > 0;
        left[slot] = copies - gain;
        held[slot] += gain;
        gained += gain;
        held = held + row == end ? first : held + row;
    }
    *shared = random;
    play->steps += (uint64_t)(until - throws - play->thrown);
    play->thrown = until - throws;
    play->changes += (uint64_t)gained;
    play->seat = (uint32_t)(held - first) / (uint32_t)row;
    return event;
}

static bool is_live(const Play *play, const ThrowKind *kind) {
    for (size_t i = 0; i < kind->earning_count; i++) {
        if (matters(play, kind, kind->earnings[i].prize)) {
            return true;
        }
    }
    return kind->sweeps || (!play->stopping && would_stop(play, kind));
}

// Above 0 and below 1.
static double uniform(Random *random) {
    return ((double)(random_next(random) >> 12) + 0.5) * 0x1p-52;
}

// The number of idle throws before the next live one is geometric.
static void leap(Play *play, Random *random) {
    const ThrowKinds *kinds = &play->model->kinds;
    const double *chances = play->plan->chances;
    const ThrowKind *chosen = NULL;
    double live = 0;
    for (size_t i = 0; i < kinds->count; i++) {
        if (chances[i] > 0 && is_live(play, &kinds->items[i])) {
            live += chances[i];
            chosen = uniform(random) * live <= chances[i] ? &kinds->items[i] : chosen;
        }
    }
    play->steps += (uint64_t)play->plan->patience;
    double idle = chosen == NULL ? INFINITY : floor(log(uniform(random)) / log1p(-fmin(live, 1)));
    if (chosen == NULL || idle >= (double)(play->last_throw - play->thrown)) {
        play->thrown = play->last_throw;
        return;
    }
    play->thrown += (int64_t)idle;
    if (play->thrown <= LIMIT_TABLE_THROWS) {
        play->seat = (size_t)(play->thrown % play->model->players);
        play_event(play, chosen);
    }
}

static void settle_contests(Play *play) {
    for (size_t i = 0; i < play->model->prize_count; i++) {
        const Contention *contention = &play->contentions[i];
        const Claim *winner = NULL;
        for (size_t j = 0; j < contention->claim_count; j++) {
            const Claim *claim = &contention->claims[j];
            if (claim->throw > 0 &&
                (winner == NULL || claim->rank > winner->rank ||
                 (claim->rank == winner->rank && claim->throw < winner->throw))) {
                winner = claim;
            }
        }
        if (winner != NULL) {
            play->held[winner->seat * play->row + i] = 1;
            play->prizes[i].holder = winner->category;
        }
    }
}

PlayResult play_table(Play *play, Random *random, TableEnd *end) {
    start_table(play);
    int64_t patience = play->plan->patience;
    int64_t review = patience; // the throw at which to see whether anything has changed
    play->changes = 0;
    while (play->thrown < play->last_throw && play->thrown <= LIMIT_TABLE_THROWS) {
        if (play->steps > LIMIT_TABLE_STEPS) {
            return PLAY_TOO_MUCH_WORK;
        }
        if (play->thrown >= review) {
            if (play->changes == 0) {
                leap(play, random);
            }
            play->changes = 0;
            review = play->thrown <= LIMIT_TABLE_THROWS ? play->thrown + patience : review;
            continue;
        }
        size_t event =
            play_quickly(play, random, review < play->last_throw ? review : play->last_throw);
        if (event != NOT_FOUND) {
            play_event(play, &play->model->kinds.items[event]);
        }
    }
    settle_contests(play);
    *end = (TableEnd){play->thrown, play->cut_short, play->steps, play->left,
                      play->prizes, play->held,      play->row};
    return play->thrown <= LIMIT_TABLE_THROWS ? PLAY_ENDED : PLAY_TOO_LONG;
}
