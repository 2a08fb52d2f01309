// The JSON document, as a tree. Each function adds to the end of `parent`; `key` is NULL in a list.
// Texts are copied. Keys and exact numbers are only pointed to, and must last as long as the tree.
#ifndef GAMECALC_REPORT_JSON_H
#define GAMECALC_REPORT_JSON_H

#include "math/figure.h"

typedef enum {
    JSON_NULL,
    JSON_TRUTH,
    JSON_INTEGER,
    JSON_UNSIGNED,
    JSON_DOUBLE,
    JSON_TEXT,
    JSON_EXACT,
    JSON_PROBABILITY, // stands for two members: probability and decimal
    JSON_CHANCE,      // and this for four: ways and outcomes too
    JSON_LIST,
    JSON_OBJECT,
} JsonType;

typedef struct Json Json;
struct Json {
    JsonType type;
    const char *key;
    Json *next;
    union {
        int64_t integer; // also a truth
        uint64_t natural;
        double real;
        const char *text;
        Ratio exact;
        Chance chance; // also a probability
        struct {
            Json *first, *last;
            Arena *arena;
        };
    };
};

// An empty object, for the root of a tree.
NEVER_NULL Json *json_new(Arena *arena);

NEVER_NULL Json *json_object(Json *parent, const char *key);
NEVER_NULL Json *json_list(Json *parent, const char *key);
void json_null(Json *parent, const char *key);
void json_truth(Json *parent, const char *key, bool truth);
void json_integer(Json *parent, const char *key, int64_t integer);
void json_unsigned(Json *parent, const char *key, uint64_t natural);
void json_double(Json *parent, const char *key, double real);    // null unless finite
void json_text(Json *parent, const char *key, const char *text); // null for NULL
void json_exact(Json *parent, const char *key, Ratio exact);     // null for NO_RATIO
// {"value", "method", "exact", "error"}
void json_figure(Json *parent, const char *key, Figure figure);

// Adds "probability" and "decimal" to an object; both are null for NO_RATIO.
void json_probability(Json *object, Ratio probability);
// Adds "probability", "decimal", "ways" and "outcomes".
void json_chance(Json *object, Chance chance);
// "probability" as null, "decimal" and "error".
void json_near_probability(Json *object, Figure probability);
// Exact; or else null, with the figure under "estimated" if it is known.
void json_number(Json *object, const char *key, Figure figure);
NEVER_NULL Json *json_estimated(Json *object);

#endif
