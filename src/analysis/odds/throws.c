// How reports say what is thrown, and show an example throw.
#include "analysis/odds/odds.h"
#include "base/display.h"
#include "base/messages/odds.def"

#include <string.h>

static const char FROM[] = " from ";

enum {
    LONGEST_DESCRIPTION = 120,
    LONGEST_COUNT_DIGITS = 24,
    MOST_POOLS_NAMED = 8,
    MOST_DICE_DRAWN = 40
};

static const char *describe_pool(Report *report, const Game *game, const Item *pool) {
    Arena *arena = &report->arena;
    const char *text = pool->description;
    size_t length = display_line_length(text, LONGEST_DESCRIPTION);
    if (text[length] != '\0') {
        text = arena_format(arena, "%.*s…", (int)length, text);
    }
    const char *from = pool->node->type == NODE_DRAW ? strstr(text, FROM) : NULL;
    if (from != NULL) {
        text = SAY(report, game->pools.count == 1 ? MSG_ODDS_DRAW : MSG_ODDS_NAMED_DRAW,
                   arena_slice(arena, text, (size_t)(from - text)), from + strlen(FROM));
    }
    return game->pools.count == 1 ? text : arena_format(arena, "%s = %s", pool->name, text);
}

const char *outcomes_text(Report *report, mpz_srcptr outcomes) {
    Ratio count = {outcomes, NULL};
    Buffer text = {0};
    if (ratio_power_of_ten(count) < LONGEST_COUNT_DIGITS || report->options.exact) {
        write_exact(&text, count);
        return buffer_finish(&text, &report->arena);
    }
    write_scientific(&text, count, 3);
    return SAY(report, MSG_ODDS_ABOUT, buffer_finish(&text, &report->arena));
}

const char *odds_throw_text(Report *report, const Game *game) {
    if (game->pools.count == 0) {
        return NULL;
    }
    Buffer pools = {0};
    bool only_draws = true;
    for (size_t i = 0; i < game->pools.count; i++) {
        only_draws = only_draws && game->pools.items[i].node->type == NODE_DRAW;
        if (i <= MOST_POOLS_NAMED) {
            buffer_add(&pools, i > 0 ? SAY(report, MSG_ODDS_SEMICOLON) : "");
            buffer_add(&pools, i < MOST_POOLS_NAMED
                                   ? describe_pool(report, game, &game->pools.items[i])
                                   : "…");
        }
    }
    const char *text = buffer_finish(&pools, &report->arena);
    mpz_srcptr outcomes = throw_outcomes(&report->arena, game);
    if (outcomes == NULL) {
        return text;
    }
    return SAY(report, only_draws ? MSG_ODDS_DRAWS : MSG_ODDS_THROWS, text,
               outcomes_text(report, outcomes));
}

// A record is drawn as its fields, without their names.
static const char *face_text(Arena *arena, Value face) {
    if (face.type != VALUE_RECORD) {
        return value_format(arena, face);
    }
    Buffer text = {0};
    for (size_t i = 0; i < face.list->count; i++) {
        buffer_add(&text, i > 0 ? " " : "");
        value_write(&text, face.list->items[i]);
    }
    return buffer_finish(&text, arena);
}

// Larger sets come first, as players lay them out: 4 4 4 4 1 1.
static DiceHand draw_hand(Arena *arena, const Shown *shown, bool is_named) {
    const Pool *pool = shown->faces;
    const char **faces = ARENA_ARRAY(arena, const char *, (size_t)pool->size);
    size_t count = 0;
    for (int64_t size = pool->size; size > 0; size--) {
        for (size_t i = 0; i < pool->count; i++) {
            for (int64_t copy = 0; pool->sets[i].count == size && copy < size; copy++) {
                faces[count++] = face_text(arena, pool->sets[i].face);
            }
        }
    }
    return (DiceHand){is_named ? arena_text(arena, shown->name) : NULL, faces, count};
}

Cell example_cell(Report *report, const Example *example) {
    if (example == NULL) {
        return NO_CELL;
    }
    Arena *arena = &report->arena;
    DicePicture *picture = ARENA_NEW(arena, DicePicture);
    picture->text = example_text(arena, example);
    int64_t dice = 0;
    for (size_t i = 0; i < example->count; i++) {
        dice += example->items[i].faces->size;
    }
    for (size_t i = 0;
         i < example->count && dice <= MOST_DICE_DRAWN && report_wants_pictures(report); i++) {
        ARRAY_PUSH(arena, &picture->hands,
                   draw_hand(arena, &example->items[i], example->count > 1));
    }
    return cell_dice(picture);
}
