// The answer's JSON document as the tree of the public header, with its numbers written out.
#include "library/session.h"

#include <inttypes.h>
#include <string.h>

enum { STEPS_PER_VALUE = 200, STEPS_PER_DIGIT = 100 };

// The members of one list or object, as they are added.
typedef struct {
    Run *run;
    Arena *arena;
    const GamecalcValue **end;
} Members;

static GamecalcValue *add(Members *members, GamecalcValue content) {
    GamecalcValue *value = arena_copy(members->arena, &content, sizeof content);
    *members->end = value;
    members->end = &value->next;
    return value;
}

static void add_written(Members *members, GamecalcKind kind, const char *key, Buffer *text,
                        double number) {
    run_spend(members->run, text->length * STEPS_PER_DIGIT);
    add(members, (GamecalcValue){kind, key, buffer_finish(text, members->arena), .number = number});
}

static void add_double(Members *members, const char *key, double number) {
    Buffer text = {0};
    write_double(&text, number);
    add_written(members, GAMECALC_NUMBER, key, &text, number);
}

static void add_exact(Members *members, const char *key, Ratio exact) {
    if (exact.top == NULL) {
        add(members, (GamecalcValue){GAMECALC_NULL, .key = key});
        return;
    }
    Buffer text = {0};
    write_fraction(&text, exact);
    add_written(members, GAMECALC_EXACT, key, &text, ratio_to_double(exact));
}

static void add_chance(Members *members, Chance chance, bool with_ways) {
    add_exact(members, "probability", chance_ratio(chance));
    if (chance.weight == NULL) {
        add(members, (GamecalcValue){GAMECALC_NULL, .key = "decimal"});
    } else {
        add_double(members, "decimal", ratio_to_double(chance_ratio(chance)));
    }
    if (with_ways) {
        add_exact(members, "ways", chance_ways(members->arena, chance));
        add_exact(members, "outcomes", (Ratio){.top = chance.outcomes});
    }
}

static void add_json(Members *members, const Json *json) {
    Buffer text = {0};
    switch (json->type) {
    case JSON_NULL:
        add(members, (GamecalcValue){GAMECALC_NULL, .key = json->key});
        break;
    case JSON_TRUTH:
        buffer_add(&text, json->integer != 0 ? "true" : "false");
        add_written(members, GAMECALC_TRUTH, json->key, &text, json->integer != 0);
        break;
    case JSON_INTEGER:
        buffer_format(&text, "%" PRId64, json->integer);
        add_written(members, GAMECALC_NUMBER, json->key, &text, (double)json->integer);
        break;
    case JSON_UNSIGNED:
        buffer_format(&text, "%" PRIu64, json->natural);
        add_written(members, GAMECALC_NUMBER, json->key, &text, (double)json->natural);
        break;
    case JSON_DOUBLE:
        add_double(members, json->key, json->real);
        break;
    case JSON_TEXT:
        add(members, (GamecalcValue){GAMECALC_TEXT, json->key, .text = json->text});
        break;
    case JSON_EXACT:
        add_exact(members, json->key, json->exact);
        break;
    case JSON_PROBABILITY:
    case JSON_CHANCE:
        add_chance(members, json->chance, json->type == JSON_CHANCE);
        break;
    case JSON_LIST:
    case JSON_OBJECT: {
        GamecalcKind kind = json->type == JSON_LIST ? GAMECALC_LIST : GAMECALC_OBJECT;
        GamecalcValue *parent = add(members, (GamecalcValue){kind, .key = json->key});
        Members inner = {members->run, members->arena, &parent->first};
        for (const Json *member = json->first;
             member != NULL && run_spend(members->run, STEPS_PER_VALUE); member = member->next) {
            add_json(&inner, member);
        }
        break;
    }
    }
}

static bool make_values(GamecalcSession *session, const void *unused) {
    (void)unused;
    if (session_has_answer(session) && session->values == NULL) {
        const GamecalcValue *root = NULL;
        add_json(&(Members){&session->run, &session->report->arena, &root}, session->report->json);
        session->values = session->run.stopped ? NULL : root;
    }
    return session->values != NULL;
}

const GamecalcValue *gamecalc_values(GamecalcSession *session) {
    return session_call(session, make_values, NULL) == GAMECALC_OK ? session->values : NULL;
}

// What gamecalc_find knows a member by, or NULL.
static const char *label_of(const GamecalcValue *member) {
    if (member->key != NULL || member->kind != GAMECALC_OBJECT) {
        return member->key;
    }
    const GamecalcValue *name = gamecalc_find(member, "name");
    name = name == NULL ? gamecalc_find(member, "value") : name;
    return name == NULL ? NULL : name->text;
}

const GamecalcValue *gamecalc_find(const GamecalcValue *parent, const char *key) {
    const GamecalcValue *member = parent == NULL ? NULL : parent->first;
    for (; member != NULL; member = member->next) {
        const char *label = label_of(member);
        if (label != NULL && strcmp(label, key) == 0) {
            break;
        }
    }
    return member;
}
