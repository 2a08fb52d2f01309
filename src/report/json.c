#include "report/json.h"

#include <math.h>
#include <string.h>

Json *json_new(Arena *arena) {
    return arena_copy(arena, &(Json){JSON_OBJECT, .arena = arena}, sizeof(Json));
}

static Json *add(Json *parent, const char *key, JsonType type) {
    Json *child = ARENA_NEW(parent->arena, Json);
    *child = (Json){type, key, .arena = parent->arena};
    *(parent->last == NULL ? &parent->first : &parent->last->next) = child;
    parent->last = child;
    return child;
}

Json *json_object(Json *parent, const char *key) {
    return add(parent, key, JSON_OBJECT);
}

Json *json_list(Json *parent, const char *key) {
    return add(parent, key, JSON_LIST);
}

void json_null(Json *parent, const char *key) {
    add(parent, key, JSON_NULL);
}

void json_truth(Json *parent, const char *key, bool truth) {
    add(parent, key, JSON_TRUTH)->integer = truth;
}

void json_integer(Json *parent, const char *key, int64_t integer) {
    add(parent, key, JSON_INTEGER)->integer = integer;
}

void json_unsigned(Json *parent, const char *key, uint64_t natural) {
    add(parent, key, JSON_UNSIGNED)->natural = natural;
}

void json_double(Json *parent, const char *key, double real) {
    add(parent, key, isfinite(real) ? JSON_DOUBLE : JSON_NULL)->real = real;
}

void json_text(Json *parent, const char *key, const char *text) {
    if (text == NULL) {
        json_null(parent, key);
    } else {
        add(parent, key, JSON_TEXT)->text = arena_text(parent->arena, text);
    }
}

void json_exact(Json *parent, const char *key, Ratio exact) {
    add(parent, key, exact.top == NULL ? JSON_NULL : JSON_EXACT)->exact = exact;
}

void json_figure(Json *parent, const char *key, Figure figure) {
    Json *object = json_object(parent, key);
    json_double(object, "value", figure.value);
    json_text(object, "method", figure_method_name(figure.method));
    json_exact(object, "exact", figure.exact);
    json_double(object, "error", figure.error);
}

void json_probability(Json *object, Ratio probability) {
    if (probability.top == NULL) {
        json_null(object, "probability");
        json_null(object, "decimal");
    } else {
        add(object, NULL, JSON_PROBABILITY)->chance =
            (Chance){probability.top, ratio_bottom(probability), NULL, 0};
    }
}

void json_near_probability(Json *object, Figure probability) {
    json_null(object, "probability");
    json_double(object, "decimal", probability.value);
    json_double(object, "error", probability.error);
}

void json_chance(Json *object, Chance chance) {
    if (chance.error == 0) {
        add(object, NULL, JSON_CHANCE)->chance = chance;
        return;
    }
    json_near_probability(object, figure_near(chance_ratio(chance), chance.error));
    json_null(object, "ways");
    json_null(object, "outcomes");
}

Json *json_estimated(Json *object) {
    for (Json *child = object->first; child != NULL; child = child->next) {
        if (child->type == JSON_OBJECT && strcmp(child->key, "estimated") == 0) {
            return child;
        }
    }
    return json_object(object, "estimated");
}

void json_number(Json *object, const char *key, Figure figure) {
    json_exact(object, key, figure.exact);
    if (figure.method != FIGURE_EXACT && !isnan(figure.value)) {
        json_figure(json_estimated(object), key, figure);
    }
}
