#include "analysis/prizes/model/model.h"

#include <string.h>

// What the different stop conditions of the plain throws read.
typedef struct {
    size_t conditions; // so far, apart from GONE_NEVER
    size_t *needed_by; // for each prize, how many of them cannot hold without it
    size_t *last_user; // and the last of those, so that none is counted twice
    bool *read;
    bool only_conjunctions;
} StopSurvey;

static void survey_stop(StopSurvey *survey, const GoneCondition *stop, bool needed) {
    if (stop->type == GONE_PRIZE) {
        survey->read[stop->prize] = true;
        if (needed && survey->last_user[stop->prize] != survey->conditions) {
            survey->last_user[stop->prize] = survey->conditions;
            survey->needed_by[stop->prize]++;
        }
        return;
    }
    survey->only_conjunctions &= stop->type == GONE_ALL;
    for (size_t i = 0; i < stop->count; i++) {
        survey_stop(survey, stop->parts[i], needed && stop->type == GONE_ALL);
    }
}

static bool plain_throws_earn(const TableModel *model, size_t prize) {
    for (size_t i = 0; i < model->earners[prize].count; i++) {
        if (!throw_halts(&model->kinds.items[model->earners[prize].items[i]])) {
            return true;
        }
    }
    return false;
}

static void describe_stopping(Arena *arena, TableModel *model) {
    StopSurvey survey = {.needed_by = ARENA_ARRAY(arena, size_t, model->prize_count),
                         .last_user = ARENA_ARRAY(arena, size_t, model->prize_count),
                         .read = ARENA_ARRAY(arena, bool, model->prize_count),
                         .only_conjunctions = true};
    bool *all_gone = memset(ARENA_ARRAY(arena, bool, model->prize_count), true, model->prize_count);
    Map surveyed = {0};
    model->stops_when_empty = mpz_sgn(model->halting) > 0;
    for (size_t i = 0; i < model->kinds.count; i++) {
        const GoneCondition *stop = model->kinds.items[i].stop;
        if (stop != GONE_ALWAYS && map_get_pointer(&surveyed, stop) == NULL) {
            map_put_pointer(&surveyed, arena, stop, stop);
            survey.conditions += stop != GONE_NEVER;
            survey_stop(&survey, stop, true);
            model->stops_when_empty |= gone_holds(stop, all_gone);
        }
    }
    model->read = (TableIndexes){0};
    model->awaited = ARENA_ARRAY(arena, bool, model->prize_count);
    model->waits_for_all = survey.only_conjunctions && survey.conditions > 0;
    for (size_t i = 0; i < model->prize_count; i++) {
        model->awaited[i] = survey.needed_by[i] == survey.conditions;
        if (survey.read[i]) {
            ARRAY_PUSH(arena, &model->read, i);
            model->waits_for_all &= model->awaited[i] && plain_throws_earn(model, i);
        }
    }
}

static void describe_customs(Arena *arena, TableModel *model) {
    bool sweeps_oddly = false;
    bool has_ties = false;
    model->changes_hands = ARENA_ARRAY(arena, bool, model->prize_count);
    for (const ThrowKind *kind = model->kinds.items; kind < model->kinds.items + model->kinds.count;
         kind++) {
        sweeps_oddly |= kind->sweeps && kind->ending != ENDING_SWEEP;
        has_ties |= kind->wins_ties;
        for (size_t i = 0; i < kind->custom_count; i++) {
            const Custom *custom = &kind->customs[i];
            if (custom->type == CUSTOM_AWARD || custom->type == CUSTOM_SWEEP) {
                model->follows_gone = true;
            } else {
                model->changes_hands[custom->earning.prize] = true;
            }
        }
    }
    for (size_t i = 0; i < model->prize_count; i++) {
        model->changes_hands[i] |=
            sweeps_oddly || (has_ties && prize_is_contested(&model->prizes[i]));
    }
}

void table_model_describe(Arena *arena, TableModel *model) {
    mpz_ptr sweeping = arena_integer(arena);
    mpz_ptr halting = arena_integer(arena);
    model->earners = ARENA_ARRAY(arena, TableIndexes, model->prize_count);
    for (size_t i = 0; i < model->kinds.count; i++) {
        const ThrowKind *kind = &model->kinds.items[i];
        for (size_t j = 0; j < kind->earning_count; j++) {
            ARRAY_PUSH(arena, &model->earners[kind->earnings[j].prize], i);
        }
        if (kind->sweeps) {
            mpz_add(sweeping, sweeping, kind->weight);
        }
        if (throw_halts(kind)) {
            mpz_add(halting, halting, kind->weight);
        }
    }
    model->sweeping = sweeping;
    model->halting = halting;
    describe_stopping(arena, model);
    describe_customs(arena, model);
}

TableModel table_model_with(Arena *arena, const TableModel *model, ThrowKinds kinds) {
    mpz_ptr total = arena_integer(arena);
    for (size_t i = 0; i < kinds.count; i++) {
        mpz_add(total, total, kinds.items[i].weight);
    }
    return (TableModel){.players = model->players,
                        .overtime = model->overtime,
                        .overtime_in_throws = model->overtime_in_throws,
                        .most_throws = model->most_throws,
                        .prizes = model->prizes,
                        .prize_count = model->prize_count,
                        .category_count = model->category_count,
                        .kinds = kinds,
                        .total = total};
}

typedef struct {
    const ThrowKinds *kinds;
    const ThrowKind *wanted;
} ThrowKindKey;

static bool have_same_customs(const ThrowKind *a, const ThrowKind *b) {
    bool same = a->custom_count == b->custom_count;
    for (size_t i = 0; same && i < a->custom_count; i++) {
        Custom x = a->customs[i];
        Custom y = b->customs[i];
        same = x.when == y.when && x.type == y.type && x.ending == y.ending &&
               x.earning.prize == y.earning.prize && x.earning.count == y.earning.count;
    }
    return same;
}

static bool is_same_kind(const void *context, size_t position) {
    const ThrowKindKey *key = context;
    const ThrowKind *a = key->wanted;
    const ThrowKind *b = &key->kinds->items[position];
    return a->sweeps == b->sweeps && a->stop == b->stop && a->rank == b->rank &&
           a->wins_ties == b->wins_ties && a->ending == b->ending && have_same_customs(a, b) &&
           a->earning_count == b->earning_count &&
           (a->earning_count == 0 ||
            memcmp(a->earnings, b->earnings, a->earning_count * sizeof(Earning)) == 0);
}

void throw_kinds_add(Arena *arena, ThrowKindSet *set, ThrowKind kind) {
    uint64_t hash = hash_mix((uintptr_t)kind.stop, kind.rank);
    for (size_t i = 0; i < kind.earning_count; i++) {
        hash = hash_mix(hash_mix(hash, kind.earnings[i].prize), (uint64_t)kind.earnings[i].count);
    }
    for (size_t i = 0; i < kind.custom_count; i++) {
        hash = hash_mix(hash_mix(hash, (uintptr_t)kind.customs[i].when),
                        kind.customs[i].earning.prize);
    }
    mpz_srcptr weight = kind.weight;
    size_t position =
        hash_find(&set->index, hash, is_same_kind, &(ThrowKindKey){&set->kinds, &kind});
    if (position == NOT_FOUND) {
        position = set->kinds.count;
        kind.weight = arena_integer(arena);
        kind.earnings = arena_copy(arena, kind.earnings, kind.earning_count * sizeof(Earning));
        hash_add(&set->index, arena, hash, position);
        ARRAY_PUSH(arena, &set->kinds, kind);
    }
    mpz_ptr sum = (mpz_ptr)set->kinds.items[position].weight; // the set's own
    mpz_add(sum, sum, weight);
}

ThrowKinds throw_kinds_reduce(Arena *arena, ThrowKindSet *set) {
    mpz_ptr common = arena_integer(arena);
    for (size_t i = 0; i < set->kinds.count; i++) {
        mpz_gcd(common, common, set->kinds.items[i].weight);
    }
    for (size_t i = 0; i < set->kinds.count; i++) {
        mpz_ptr weight = (mpz_ptr)set->kinds.items[i].weight;
        mpz_divexact(weight, weight, common);
    }
    return set->kinds;
}

int64_t throw_earns(const ThrowKind *kind, size_t prize) {
    size_t low = 0;
    size_t high = kind->earning_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (kind->earnings[middle].prize < prize) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    bool found = low < kind->earning_count && kind->earnings[low].prize == prize;
    return found ? kind->earnings[low].count : 0;
}

bool prizes_have_contest(const Prize *prizes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (prize_is_contested(&prizes[i])) {
            return true;
        }
    }
    return false;
}

size_t table_awaited_earnings(const TableModel *model, const ThrowKind *kind) {
    size_t awaited = 0;
    for (size_t i = 0; i < kind->earning_count; i++) {
        awaited += model->awaited[kind->earnings[i].prize];
    }
    return awaited;
}

bool table_earned_singly(const TableModel *model, size_t prize) {
    const TableIndexes *earners = &model->earners[prize];
    for (size_t i = 0; i < earners->count; i++) {
        if (throw_earns(&model->kinds.items[earners->items[i]], prize) != 1) {
            return false;
        }
    }
    return true;
}

Ratio table_earning_rate(Arena *arena, const TableModel *model, size_t prize) {
    mpz_ptr sum = arena_integer(arena);
    const TableIndexes *earners = &model->earners[prize];
    for (size_t i = 0; i < earners->count; i++) {
        const ThrowKind *kind = &model->kinds.items[earners->items[i]];
        mpz_addmul_ui(sum, kind->weight, (unsigned long)throw_earns(kind, prize));
    }
    return (Ratio){sum, model->total};
}
