#include "analysis/prizes/model/model.h"

typedef struct {
    size_t conditions; // the different ones that plain throws have, apart from "never"
    size_t *needed_by; // for each prize, how many of them cannot hold without it
    size_t *last_user; // and the last of those
    bool *read;
    bool only_conjunctions;
} Survey;

static void survey_stop(Survey *survey, const Stop *stop, bool needed) {
    if (stop->type == STOP_GONE) {
        survey->read[stop->prize] = true;
        if (needed && survey->last_user[stop->prize] != survey->conditions) {
            survey->last_user[stop->prize] = survey->conditions;
            survey->needed_by[stop->prize]++;
        }
        return;
    }
    survey->only_conjunctions &= stop->type == STOP_ALL;
    for (size_t i = 0; i < stop->count; i++) {
        survey_stop(survey, stop->parts[i], needed && stop->type == STOP_ALL);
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
    Survey survey = {.needed_by = ARENA_ARRAY(arena, size_t, model->prize_count),
                     .last_user = ARENA_ARRAY(arena, size_t, model->prize_count),
                     .read = ARENA_ARRAY(arena, bool, model->prize_count),
                     .only_conjunctions = true};
    Map surveyed = {0};
    for (size_t i = 0; i < model->kinds.count; i++) {
        const Stop *stop = model->kinds.items[i].stop;
        if (!stop_is_always(stop) && map_get_pointer(&surveyed, stop) == NULL) {
            map_put_pointer(&surveyed, arena, stop, stop);
            survey.conditions += !stop_is_never(stop);
            survey_stop(&survey, stop, true);
        }
    }
    model->read = (Positions){0};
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

void table_model_describe(Arena *arena, TableModel *model) {
    mpz_ptr sweeping = arena_integer(arena);
    mpz_ptr halting = arena_integer(arena);
    model->earners = ARENA_ARRAY(arena, Positions, model->prize_count);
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
}

TableModel table_model_with(Arena *arena, const TableModel *model, ThrowKinds kinds) {
    mpz_ptr total = arena_integer(arena);
    for (size_t i = 0; i < kinds.count; i++) {
        mpz_add(total, total, kinds.items[i].weight);
    }
    return (TableModel){.players = model->players,
                        .overtime = model->overtime,
                        .most_throws = model->most_throws,
                        .prizes = model->prizes,
                        .prize_count = model->prize_count,
                        .category_count = model->category_count,
                        .kinds = kinds,
                        .total = total};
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

size_t table_awaited_earnings(const TableModel *model, const ThrowKind *kind) {
    size_t awaited = 0;
    for (size_t i = 0; i < kind->earning_count; i++) {
        awaited += model->awaited[kind->earnings[i].prize];
    }
    return awaited;
}

bool table_earned_singly(const TableModel *model, size_t prize) {
    const Positions *earners = &model->earners[prize];
    for (size_t i = 0; i < earners->count; i++) {
        if (throw_earns(&model->kinds.items[earners->items[i]], prize) != 1) {
            return false;
        }
    }
    return true;
}

void table_add_earnings(const TableModel *model, size_t prize, mpz_ptr sum) {
    const Positions *earners = &model->earners[prize];
    for (size_t i = 0; i < earners->count; i++) {
        const ThrowKind *kind = &model->kinds.items[earners->items[i]];
        mpz_addmul_ui(sum, kind->weight, (unsigned long)throw_earns(kind, prize));
    }
}
