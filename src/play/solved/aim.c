// The aim as the chain needs it: a worth for each ending, and one for each gain. That takes the
// same slopes at every ending. A total that the aim reads in any other way goes into the positions.
#include "play/solved/solution.h"

typedef enum { AIM_FOUND, AIM_NOT_LINEAR, AIM_FAILED } AimStatus;

// The mean of a column, less that of the first unless it is the first; as it is maximised.
static void find_mean(const Solution *solution, const Distribution *results, size_t column,
                      mpq_ptr mean, mpq_ptr term) {
    mpq_set_ui(mean, 0, 1);
    for (size_t i = 0; i < results->count * (column > 0 ? 2 : 1); i++) {
        const Outcome *outcome = &results->outcomes[i % results->count];
        value_get_number(outcome->values[i < results->count ? column : 0], term);
        mpz_mul(mpq_numref(term), mpq_numref(term), outcome->weight);
        mpz_mul(mpq_denref(term), mpq_denref(term), results->total);
        mpq_canonicalize(term);
        ((i < results->count) != solution->game->minimises ? mpq_add : mpq_sub)(mean, mean, term);
    }
}

static AimStatus read_aim(Solution *solution, Arena *scratch, Nodes columns, Indexes linear) {
    Run *run = &solution->run;
    Arena *arena = &run->arena;
    const Chain *chain = solution->chain;
    ResultReader *reader = result_reader_new(run, scratch, solution, columns, false);
    mpq_srcptr *endings = ARENA_ARRAY(arena, mpq_srcptr, chain->endings.count);
    mpq_ptr mean = arena_rational(scratch);
    mpq_ptr term = arena_rational(scratch);
    solution->aim.endings = endings;
    solution->slopes = ARENA_ARRAY(arena, mpq_srcptr, solution->stepper->program->totals.count);
    for (size_t i = 0; i < solution->stepper->program->totals.count; i++) {
        solution->slopes[i] = arena_rational(arena);
    }
    for (size_t i = 0; i < chain->endings.count; i++) {
        const Distribution *results =
            read_results(reader, solution->aimed, chain->endings.items[i]);
        if (results == NULL) {
            return AIM_FAILED;
        }
        find_mean(solution, results, 0, mean, term);
        endings[i] = i > 0 && mpq_equal(mean, endings[i - 1]) ? endings[i - 1]
                                                              : arena_keep_rational(arena, mean);
        for (size_t j = 0; j < linear.count; j++) {
            mpq_srcptr *slope = &solution->slopes[linear.items[j]];
            find_mean(solution, results, j + 1, mean, term);
            *slope = i == 0 ? arena_keep_rational(arena, mean) : *slope;
            if (!mpq_equal(mean, *slope)) {
                return AIM_NOT_LINEAR;
            }
        }
    }
    return AIM_FOUND;
}

const mpq_srcptr *worths_of_gains(Solution *solution, const Gains *gains) {
    Arena *arena = &solution->run.arena;
    mpq_srcptr *worths = ARENA_ARRAY(arena, mpq_srcptr, gains->count);
    mpq_ptr sum = arena_rational(arena);
    mpq_ptr term = arena_rational(arena);
    for (size_t i = 0; i < gains->count; i++) {
        mpq_set_ui(sum, 0, 1);
        for (size_t total = 0; total < gains->totals; total++) {
            mpq_mul(term, gains->amounts[i * gains->totals + total], solution->slopes[total]);
            mpq_add(sum, sum, term);
        }
        worths[i] = arena_keep_rational(arena, sum);
    }
    return worths;
}

static bool track_for_aim(Solution *solution, Nodes columns, Indexes totals) {
    Run *run = &solution->run;
    const Stepper *stepper = solution->stepper;
    Trackings trackings = {0};
    size_t culprit = NOT_FOUND;
    if (plan_trackings(run, &run->arena, solution, columns, totals, &trackings, &culprit)) {
        solution->aimed = track_totals(run, &run->arena, solution->chain, NULL, stepper->codes,
                                       stepper->gains, trackings, SIZE_MAX);
    } else if (culprit != NOT_FOUND) {
        refuse_total(run, solution, culprit, solution->game->aim.body_span);
    }
    solution->components = NULL; // They were those of every policy at once.
    solution->chain = solution->aimed == NULL ? solution->chain : &solution->aimed->chain;
    return solution->aimed != NULL;
}

bool find_aim(Solution *solution, bool may_track) {
    Arena scratch = {0};
    const Chain *chain = solution->chain;
    const Node *aim = on_results(solution, solution->game->aim.node);
    AimStatus status = AIM_NOT_LINEAR;
    for (int attempt = 0; attempt < 2 && status == AIM_NOT_LINEAR; attempt++) {
        Nodes columns = {0};
        Indexes linear = add_slope_columns(
            solution, &scratch, attempt == 0 ? with_linear_totals(solution, aim) : aim, &columns);
        Indexes tracked = totals_read(solution, &scratch, columns);
        solution->chain = chain;
        solution->aimed = NULL;
        for (size_t i = 0; !may_track && i < tracked.count; i++) {
            ARRAY_PUSH(&solution->run.arena, &solution->untracked,
                       solution->stepper->program->totals.items[tracked.items[i]]);
        }
        status = tracked.count == 0 || (may_track && track_for_aim(solution, columns, tracked))
                     ? read_aim(solution, &scratch, columns, linear)
                     : AIM_FAILED;
    }
    arena_free(&scratch);
    if (status == AIM_FOUND) {
        solution->aim.gains = worths_of_gains(solution, chain->gain_amounts);
    }
    return status == AIM_FOUND;
}
