// A game, checked and with its variants applied. It never changes once it is loaded.
#ifndef GAMECALC_GAME_GAME_H
#define GAMECALC_GAME_GAME_H

#include "game/node.h"
#include "syntax/tree.h"

typedef struct {
    const char *name;
    const char *gloss;           // or NULL
    const Node *condition;       // NULL for the last category, which takes the rest
    const Node *pays, *tiebreak; // each NULL if absent
    bool unnamed;                // the "(none)" of a game with no `otherwise`
    Span name_span;              // in the statement that added it
    Span rule_span;              // the statement that gave its condition
    Span changed_span;           // the last `change` of it, or nowhere
    Span condition_span, pays_span, tiebreak_span;
} Category;

typedef struct {
    const char *name;
    Span span;
    ARRAY_OF(size_t) members; // indexes of categories, ascending
} Group;

// An event, a show, or a roll or draw statement.
typedef struct {
    const char *name; // "throw" for the pool without one
    const Node *node;
    Span span;               // the statement
    Span body_span;          // the condition, the value or the dice
    const char *description; // of a pool: "6d6", "12 from {...}", with `let`s as written
} Item;

typedef ARRAY_OF(Item) Items;

typedef struct {
    const char *name;
    Span span;
    int64_t stock;
    mpq_srcptr worth; // NULL if not given
    Contest contest;
    size_t category, group; // the one with the same label, or NOT_FOUND
} Prize;

typedef struct {
    const Node *count; // a constant whole number, at least 0
    size_t prize;
    const Node *condition;
    Span span;
} Award;

// Only `stop` reads parameters: parameter i is the condition that prize i is gone.
typedef struct {
    int64_t players;  // 0 if not given
    int64_t overtime; // -1 if not given
    int64_t laps;     // 0 if not given
    ARRAY_OF(Prize) prizes;
    ARRAY_OF(Award) awards;
    const Node *sweep; // or NULL
    const Node *stop;  // never NULL: `gone` if not given
    Nodes gone;        // for each prize, its parameter
    Span sweep_span, stop_span;
} TableRules;

// A surprise in the rules. `kind` is one of "never", "shadowed", "inversion", which need counting,
// or of those that loading finds: "stray", "hidden", "shape" (compared with a list that no shape
// can be), "unused" (a definition) and "face" (one that no die has).
typedef struct {
    const char *kind, *name;
    Phrase message, hint; // there may be no hint
    Span span;            // to point at
    Span statement;       // whose lines may carry `# allow KIND`
} Finding;

typedef ARRAY_OF(Finding) Findings;

// A condition that must hold whatever is `given`, and whether or not anything reads it.
typedef struct {
    const Node *node; // a NODE_UNTIL without tries, or "this urn is not overdrawn"
    Span span;
    Phrase message; // for a condition that fails
} Requirement;

typedef struct {
    const char *title;
    ARRAY_OF(const Source *) sources; // the oldest parent first
    ARRAY_OF(const char *) paths;     // of the files that were read

    Items pools;       // the roll and draw statements, in file order
    const Item *throw; // the unnamed or only one of them, or NULL
    const Node *given; // or NULL
    Span given_span;   // of the first `given`
    ARRAY_OF(Requirement) requirements;

    ARRAY_OF(Category) categories; // empty, or ending in the one that takes the rest
    const Node *category;          // the throw's index in `categories`; NULL if there are none
    const Node
        *tiebreak; // the throw's, always as a list ([] for none); NULL if no category has one
    ARRAY_OF(Group) groups;
    Items events, shows;

    const Node *net;  // NULL in a game without money
    mpq_srcptr stake; // or NULL
    int64_t rounds;   // 0 if not given

    TableRules table;
    Findings findings;

    // Where the rules in force were written.
    ARRAY_OF(Span) definitions;          // each `let`, `die`, `urn` and `given`
    Span settings[STATEMENT_TYPE_COUNT]; // `stake` and the others said once; nowhere if absent
} Game;

// The number of equally likely results of the dice that the nodes mention, or NULL where the
// results are not equally likely or their number varies.
mpz_srcptr game_outcomes(Arena *arena, const Game *game, const Node *const *nodes, size_t count);

#endif
