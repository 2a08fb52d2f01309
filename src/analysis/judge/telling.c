// The parts of a verdict, as names and texts.
#include "analysis/judge/telling.h"

#include "analysis/odds/odds.h"
#include "base/messages/judge.def"

enum { MOST_FACES_SPELLED = 10 };

// A record goes by its fields alone, as it may be typed: 14S, or (3, 5).
static void write_face(Buffer *text, Value face) {
    if (face.type != VALUE_RECORD) {
        value_write(text, face);
        return;
    }
    const List *fields = face.list;
    bool joined = fields->count == 2 && fields->items[0].type != fields->items[1].type;
    for (size_t i = 0; i < fields->count; i++) {
        buffer_add(text, joined ? "" : i == 0 ? "(" : ", ");
        value_write(text, fields->items[i]);
    }
    buffer_add(text, joined ? "" : ")");
}

const char *faces_text(const Telling *telling) {
    const Pool *pool = telling->verdict->faces;
    if (pool->size == 0) {
        return SAY(telling->report, MSG_JUDGE_NO_FACES);
    }
    bool by_sets = pool->size > MOST_FACES_SPELLED;
    if (!by_sets && pool->sets[0].face.type != VALUE_RECORD) {
        return value_format(&telling->report->arena, value_pool(pool));
    }
    Buffer text = {0};
    for (const Set *set = pool->sets; set < pool->sets + pool->count; set++) {
        for (int64_t i = 0; i < (by_sets ? 1 : set->count); i++) {
            buffer_add(&text, text.length == 0 ? "" : " ");
            write_face(&text, set->face);
        }
        if (by_sets && set->count > 1) {
            buffer_format(&text, "×%lld", (long long)set->count);
        }
    }
    return buffer_finish(&text, &telling->report->arena);
}

const char *tiebreak_text(const Telling *telling) {
    Value tiebreak = telling->verdict->tiebreak;
    if (!telling->verdict->is_ranked || category_of(telling)->tiebreak == NULL) {
        return NULL;
    }
    return value_format(&telling->report->arena,
                        tiebreak.list->count == 1 ? tiebreak.list->items[0] : tiebreak);
}

Ratio net_of(const Telling *telling) {
    const Value *net = settled_value(telling->verdict->nets);
    return net == NULL ? NO_RATIO : value_ratio(telling->report, *net);
}

Texts lower_categories(const Telling *telling) {
    const Game *game = telling->game;
    Texts names = {0};
    for (size_t i = 0; i + 1 < game->categories.count; i++) {
        if (i > telling->verdict->category && always_holds(&telling->verdict->conditions[i])) {
            ARRAY_PUSH(&telling->report->arena, &names, game->categories.items[i].name);
        }
    }
    return names;
}

static bool is_member(const Group *group, size_t category) {
    for (size_t i = 0; i < group->members.count; i++) {
        if (group->members.items[i] == category) {
            return true;
        }
    }
    return false;
}

Texts groups_of(const Telling *telling) {
    Texts names = {0};
    for (size_t i = 0; i < telling->game->groups.count; i++) {
        const Group *group = &telling->game->groups.items[i];
        if (is_member(group, telling->verdict->category)) {
            ARRAY_PUSH(&telling->report->arena, &names, group->name);
        }
    }
    return names;
}

Texts events_of(const Telling *telling) {
    Texts names = {0};
    for (size_t i = 0; i < telling->game->events.count; i++) {
        if (always_holds(&telling->verdict->events[i])) {
            ARRAY_PUSH(&telling->report->arena, &names, telling->game->events.items[i].name);
        }
    }
    return names;
}

Texts prizes_of(const Telling *telling) {
    Report *report = telling->report;
    const Game *game = telling->game;
    const Verdict *verdict = telling->verdict;
    const Prize *prizes = game->table.prizes.items;
    Texts names = {0};
    for (size_t i = 0; i < game->table.prizes.count && verdict->category != NOT_FOUND; i++) {
        if (prizes[i].category == verdict->category ||
            (prizes[i].group != NOT_FOUND &&
             is_member(&game->groups.items[prizes[i].group], verdict->category))) {
            bool contested =
                prizes[i].contest == CONTEST_BEST || prizes[i].contest == CONTEST_LATEST;
            ARRAY_PUSH(&report->arena, &names,
                       contested ? SAY(report, MSG_JUDGE_CLAIM, prizes[i].name) : prizes[i].name);
        }
    }
    for (size_t i = 0; i < game->table.awards.count; i++) {
        const Award *award = &game->table.awards.items[i];
        if (always_holds(&verdict->awards[i]) &&
            !value_equal(award->count->value, value_integer(0))) {
            ARRAY_PUSH(&report->arena, &names,
                       SAY(report, MSG_JUDGE_AWARD,
                           value_format(&report->arena, award->count->value),
                           prizes[award->prize].name));
        }
    }
    if (game->table.sweep != NULL && always_holds(verdict->sweep)) {
        ARRAY_PUSH(&report->arena, &names, SAY(report, MSG_JUDGE_SWEEP));
    }
    return names;
}
