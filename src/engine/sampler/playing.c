#include "engine/sampler/playing.h"

#include "base/messages/play.def"

enum { STEPS_PER_STEP = 40, GARBAGE_BYTES = 1 << 20 };

struct Playing {
    Sampler *sampler;
    const Play *play;
    Thrower *thrower; // of each step's dice
    Value *variables;
    bool *is_set, *is_head; // by variable; and by step, whether a loop starts there
    Arena values, scratch;
    size_t kept_bytes; // what `values` held after it was last tidied
    Story story;
};

static void release(void *object) {
    arena_free(&((Playing *)object)->values);
    arena_free(&((Playing *)object)->scratch);
}

Playing *playing_new(Sampler *sampler, const Play *play) {
    Arena *arena = &sampler->arena;
    Playing *playing = ARENA_NEW(arena, Playing);
    *playing = (Playing){sampler,
                         play,
                         thrower_new(sampler, NULL, NULL, 0),
                         ARENA_ARRAY(arena, Value, play->variables.count),
                         ARENA_ARRAY(arena, bool, play->variables.count),
                         .is_head = ARENA_ARRAY(arena, bool, play->steps.count)};
    for (size_t i = 0; i < play->steps.count; i++) {
        if (play->steps.items[i].target <= i) {
            playing->is_head[play->steps.items[i].target] = true;
        }
    }
    arena_defer(arena, release, playing);
    return playing;
}

// A long play leaves many old values behind.
static void tidy(Playing *playing) {
    Arena fresh = {0};
    for (size_t i = 0; i < playing->play->variables.count; i++) {
        playing->variables[i] = value_copy(&fresh, playing->variables[i]);
    }
    arena_free(&playing->values);
    playing->values = fresh;
    playing->kept_bytes = fresh.size;
}

static void set_variable(Playing *playing, const Step *step, Value value) {
    value = playing->variables[step->variable] = value_copy(&playing->values, value);
    playing->is_set[step->variable] = true;
    if (playing->sampler->keeps_stories) {
        ARRAY_PUSH(&playing->values, &playing->story, (StoryLine){step, value});
    }
    if (!playing->sampler->keeps_stories &&
        playing->values.size > GARBAGE_BYTES + 2 * playing->kept_bytes) {
        tidy(playing);
    }
}

// It lasts until the next call.
static Value work_out(Playing *playing, const Node *node, Value absent) {
    return node == NULL ? absent : thrower_evaluate(playing->thrower, node, playing->variables);
}

// A list, or a fault.
static Value allowed_options(Playing *playing, const Step *step) {
    Arena *scratch = &playing->scratch;
    arena_reset(scratch);
    Value from = value_copy(scratch, work_out(playing, step->nodes[STEP_VALUE], value_integer(0)));
    Value count = value_copy(scratch, work_out(playing, step->nodes[CHOICE_COUNT], from));
    Value offered = choice_options(playing->sampler->run, scratch, step, from,
                                   step->nodes[CHOICE_COUNT] == NULL ? NULL : &count);
    if (value_is_fault(offered) || step->nodes[CHOICE_ALLOWED] == NULL) {
        return offered;
    }
    List *options = list_new(scratch, offered.list->count);
    Value before = playing->variables[step->variable];
    Value allowed = value_truth(true);
    options->count = 0;
    for (size_t i = 0; i < offered.list->count && !value_is_fault(allowed); i++) {
        playing->variables[step->variable] = options->items[options->count] =
            offered.list->items[i];
        allowed = work_out(playing, step->nodes[CHOICE_ALLOWED], allowed);
        options->count += value_is_true(allowed);
    }
    playing->variables[step->variable] = before;
    return value_is_fault(allowed) ? allowed : value_list(options);
}

static Value follow_pick(Playing *playing, const Step *step, const List *options) {
    Value pick = work_out(playing, step->nodes[CHOICE_PICK], value_integer(0));
    for (size_t i = 0; i < options->count; i++) {
        if (value_equal(options->items[i], pick)) {
            set_variable(playing, step, pick);
            return value_truth(true);
        }
    }
    return pick_fault(&playing->scratch, step, pick);
}

// `*index` is the step's number, and then the next one's. Gives true, or a fault.
static Value choose(Playing *playing, size_t *index) {
    const Step *step = &playing->play->steps.items[(*index)++];
    Arena *scratch = &playing->scratch;
    Value options = allowed_options(playing, step);
    if (value_is_fault(options) || step->nodes[CHOICE_PICK] != NULL) {
        return value_is_fault(options) ? options : follow_pick(playing, step, options.list);
    }
    if (options.list->count == 0) {
        *index = step->target;
        return step->target == NOT_FOUND ? no_option_fault(scratch, step, options)
                                         : value_truth(true);
    }
    Value player = work_out(playing, step->nodes[CHOICE_PLAYER], value_integer(1));
    if (!value_equal(player, value_integer(1)) && !value_equal(player, value_integer(2))) {
        return player_fault(scratch, step, player);
    }
    Value ruled = work_out(playing, step->nodes[CHOICE_RULED], value_truth(false));
    if (value_is_fault(ruled) || value_is_true(ruled)) {
        *index = step->strategy;
        return ruled;
    }
    const Adviser *adviser = playing->sampler->adviser;
    if (adviser == NULL) {
        return step_fault(scratch, step, FAULT_RULE,
                          PHRASE(scratch, MSG_PLAY_NEEDS_AIM,
                                 playing->play->variables.items[step->variable].name));
    }
    size_t best = adviser->choose(adviser->context, *index - 1, playing->variables);
    set_variable(playing, step, options.list->items[best]);
    return value_truth(true);
}

Value playing_run(Playing *playing) {
    const Play *play = playing->play;
    const Adviser *adviser = playing->sampler->adviser;
    arena_reset(&playing->values);
    playing->story = (Story){0};
    for (size_t i = 0; i < play->variables.count; i++) {
        playing->variables[i] = play->variables.items[i].initial;
        playing->is_set[i] = false;
    }
    if (adviser != NULL) {
        adviser->arrive(adviser->context, NOT_FOUND, playing->variables);
    }
    for (size_t index = 0, count = 0; run_spend(playing->sampler->run, STEPS_PER_STEP); count++) {
        const Step *step = &play->steps.items[index];
        if (step->type == STEP_END) {
            return value_truth(true);
        }
        if (count == LIMIT_PLAY_STEPS) {
            return step_fault(&playing->values, step, FAULT_LIMIT,
                              PHRASE(&playing->values, MSG_PLAY_TOO_LONG, LIMIT_PLAY_STEPS));
        }
        if (adviser != NULL && playing->is_head[index]) {
            adviser->arrive(adviser->context, index, playing->variables);
        }
        Value value = step->type == STEP_CHOOSE
                          ? choose(playing, &index)
                          : work_out(playing, step->nodes[STEP_VALUE], value_truth(false));
        if (step->type == STEP_SET) {
            set_variable(playing, step, value);
            index++;
        } else if (value_is_fault(value) || (step->type == STEP_NEED && !value_is_true(value))) {
            return value_copy(&playing->values, need_fault(&playing->values, step, value));
        } else if (step->type != STEP_CHOOSE) {
            index = value_is_true(value) ? index + 1 : step->target;
        }
    }
    return STOPPED_THROW(&playing->values);
}

Value playing_result(const Playing *playing, size_t variable) {
    return playing->variables[variable];
}

Phrase playing_position(const Playing *playing, Arena *arena) {
    const Value **values = ARENA_ARRAY(arena, const Value *, playing->play->variables.count);
    for (size_t i = 0; i < playing->play->variables.count; i++) {
        values[i] = playing->is_set[i] ? &playing->variables[i] : NULL;
    }
    return position_phrase(arena, playing->play, values);
}

Story playing_story(const Playing *playing, Arena *arena) {
    Story story = {0};
    for (size_t i = 0; i < playing->story.count; i++) {
        StoryLine line = playing->story.items[i];
        if (!value_is_fault(line.value)) {
            ARRAY_PUSH(arena, &story, (StoryLine){line.step, value_copy(arena, line.value)});
        }
    }
    return story;
}
