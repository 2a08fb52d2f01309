// The plan for an evening: what the prizes cost, whether the room ends in time, and other stocks.
#ifndef GAMECALC_ANALYSIS_PRIZES_SOLVE_PLAN_H
#define GAMECALC_ANALYSIS_PRIZES_SOLVE_PLAN_H

#include "analysis/prizes/model/solution.h"

enum { SURE_ENOUGH_PERCENT = 90 }; // that every table ends in time

typedef struct {
    int64_t tables;    // at least 1
    bool has_room;     // some option asks about the room
    int64_t deadline;  // in throws, or -1
    mpq_srcptr budget; // for the room, or NULL
    double target;     // for the mean length, or 0
    uint64_t seed;
    int64_t games;
} PlanRequest;

// One way to stock the tables.
typedef struct {
    const TableSolution *solution; // NULL if there is none
    Ratio cost, room_cost;
    Figure slowest[QUANTILE_COUNT]; // only for the present stocks
    Figure within;                  // the chance that the room meets the deadline
} Stocking;

typedef struct {
    PlanRequest request;
    Stocking present, suggested;
    double target;    // of the suggestion
    Figure runs_over; // the chance that a table with those stocks lasts longer than was asked
    Ratio least_cost; // of the room, if no stocks fit the budget; else NO_RATIO
    bool is_capped;   // the budget allows no larger stocks than those

    // If no stocks were found that meet the deadline.
    bool is_out_of_reach;
    Figure fewest_within;         // the chance of meeting it with the fewest
    bool is_impossible;           // it is proved that no others do better
    size_t slowest_prize;         // NOT_FOUND if no prize is to blame
    int64_t laps;                 // that fit in it, which may be 0
    const TableSolution *cut_off; // after those; NULL for 0
} TablePlan;

// False, having said why, past a limit.
bool table_plan(Run *run, Arena *arena, const TableSolution *solution, PlanRequest request,
                TablePlan *plan);

#endif
