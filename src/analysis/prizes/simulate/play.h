// Plays one table at a time, by every rule, with random throws.
#ifndef GAMECALC_ANALYSIS_PRIZES_SIMULATE_PLAY_H
#define GAMECALC_ANALYSIS_PRIZES_SIMULATE_PLAY_H

#include "analysis/prizes/model/model.h"
#include "math/random.h"

// What all the tables of one model share. It never changes, so threads may share it.
typedef struct PlayPlan PlayPlan;
// One thread's table.
typedef struct Play Play;

typedef struct {
    int64_t ran_out; // the throw, from 1; or 0
    bool waited_for;
    size_t holder; // the category that wins a contested prize, once it has run out
} PrizeEnd;

typedef struct {
    int64_t length;
    bool cut_short;
    uint64_t steps;      // of work, each about one throw
    const int64_t *left; // of each prize
    const PrizeEnd *prizes;
    const int64_t *held; // a row for each seat, starting with its copies of each prize
    size_t row;
} TableEnd;

typedef enum { PLAY_ENDED, PLAY_TOO_MUCH_WORK, PLAY_TOO_LONG } PlayResult;

NEVER_NULL const PlayPlan *play_plan_new(Arena *arena, const TableModel *model);
NEVER_NULL Play *play_new(Arena *arena, const PlayPlan *plan);
// The most memory that one Play can come to hold.
double play_bytes(const TableModel *model);

// `end` points into the play, until its next table.
PlayResult play_table(Play *play, Random *random, TableEnd *end);

#endif
