// The rule sheet: a game's statements once every variant's edits have been applied, in order.
#ifndef GAMECALC_GAME_STATEMENTS_SHEET_H
#define GAMECALC_GAME_STATEMENTS_SHEET_H

#include "base/run.h"
#include "base/suggest.h"
#include "syntax/tree.h"

// Each file and snippet is a layer, the oldest parent being 0. A built-in word keeps its meaning
// in the layers below the one that first hides it, so an expression remembers its layer.
typedef struct {
    const Expr *expr; // NULL if absent
    unsigned layer;
} Written;

typedef struct {
    Name name;
    size_t time;
} Member;

// A statement that stands in the sheet, with what later edits have made of it.
typedef struct Entry Entry;
struct Entry {
    const Statement *statement;
    Name name;      // "throw" for the pool without one; a show's own text if it has no label
    unsigned layer; // of the statement
    unsigned since; // the layer that first had the name
    size_t time;    // counts statements
    bool removed;

    // Of a category.
    Written condition, pays, tiebreak;
    Name gloss;
    Span rule_span, changed_span;
    Span placed_span; // the statement by which a variant placed it, or nowhere
    Entry *previous, *next;

    ARRAY_OF(Member) members; // of a group
};

typedef ARRAY_OF(Entry *) Entries;

typedef struct {
    Run *run;
    Arena *arena;
    unsigned layer;
    size_t time;

    Entries entries; // all but the categories, in order, some of them removed
    Entry *first_category, *last_category;
    Entry *settings[STATEMENT_TYPE_COUNT];  // `otherwise`, `stake`, and the others said once
    Map definitions, labels, shows, prizes; // from a name to its Entry
    Map label_removals, prize_removals;     // from a name to the time of its last removal
} Sheet;

// Applies a file or snippet as the next layer. Faults are reported, and their statements skipped.
void sheet_apply(Sheet *sheet, const Tree *tree);
// Applies `--set`.
void sheet_set(Sheet *sheet, const Statement *let);

// Whether the name was removed after this time; `removals` is one of the sheet's two.
bool sheet_removed_since(const Map *removals, const char *name, size_t time);
void sheet_suggest(Suggestion *suggestion, const Map *names);
// Reports that no `what` in `names` is called so, with the nearest name.
NEVER_NULL Diagnostic *sheet_report_unknown(const Sheet *sheet, const Map *names, const char *what,
                                            Name name);

#endif
