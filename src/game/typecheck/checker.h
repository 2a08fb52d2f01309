// What the checker's files share. A definition is checked when it is first read, so order does not
// matter; a function is checked anew at each call, with its arguments in place. Whatever fails has
// said why and gives FAILED, which passes silently through everything that reads it, so that one
// run reports each independent fault once.
#ifndef GAMECALC_GAME_TYPECHECK_CHECKER_H
#define GAMECALC_GAME_TYPECHECK_CHECKER_H

#include "game/faces.h"
#include "game/game.h"
#include "game/graph.h"
#include "game/statements/sheet.h"
#include "game/typecheck/kind.h"

typedef struct {
    const Node *node; // NULL if it failed
    const Kind *kind;
    bool single;    // a pool that is a single die or a draw of 1
    bool selection; // a pool that never stands for a value
} Checked;

#define FAILED ((Checked){NULL, &ANY, false, false})

// A function's parameter, or the variable of a `for`.
typedef struct Local {
    const char *name;
    Checked value;
    const struct Local *outer;
} Local;

typedef enum { LABELS_NO, LABELS_YES, LABELS_AND_GONE } LabelsAllowed;

// What names mean where an expression is written.
typedef struct {
    unsigned layer;
    const Entry *inside; // the statement's entry, whose own name hides no built-in word here
    Span statement;
    const Local *locals;
    Checked it; // `node` is NULL where there is none, or where its pool failed
    bool has_it;
    Checked repeated; // in `until`
    bool in_until;
    LabelsAllowed labels;
    bool reads_players;
} Scope;

// Whose dice are being written. Unlike the scope, it lasts through calls.
typedef struct {
    const char *owner;
    const char *repeated_by;
    unsigned count;
    Span newest;
    bool in_die;    // no named roll may be read
    unsigned level; // for the next binder
} Thrower;

typedef enum { UNCHECKED, CHECKING, CHECKED } Progress;

// What is known of a definition, a label or `players`.
typedef struct {
    Progress progress;
    bool used;
    Checked value;           // a die's node and the kind of its faces; an urn's constant table
    size_t index;            // of a category or group
    const Entry *reader;     // while it is being checked: the one that is waiting for it
    const Entry *drawn_last; // of a draw: the one before it from the same urn
} Known;

typedef struct {
    Run *run;
    Arena *arena;
    const Sheet *sheet;
    Game *game;
    Graph *graph;
    Kinds kinds;
    FaceFinder faces;
    Map known;        // by Entry
    Map found;        // findings, so that each is made once
    Map sorted_lists; // from a constant list to the same as a pool
    Scope scope;
    Thrower thrower;
    Nodes givens;
    int64_t players;        // from the command line, or 0
    size_t pool_count;      // roll and draw statements
    unsigned owner_count;   // statements without a name that have thrown dice
    unsigned depth, trying; // `trying`: errors may be taken back
    size_t steps;
    bool gave_up, missed_throw;
} Checker;

// Both halves of the context, to put back after checking something written elsewhere.
typedef struct {
    Scope scope;
    Thrower thrower;
} Context;

// expressions.c
Checked check(Checker *checker, const Expr *expr);
// Counts one part of the game. False once it is past a limit, or the run has stopped.
bool take_step(Checker *checker, Span span);
Checked check_value(Checker *checker, const Expr *expr); // a pool stands for its one value
const Node *check_number(Checker *checker, const Expr *expr);
const Node *check_condition(Checker *checker, const Expr *expr);
Checked as_value(Checker *checker, Checked checked, const Expr *expr);
// The node as a constant that is no fault, or NULL. `what` is "the stake" and the like.
const Node *as_constant(Checker *checker, const Node *node, const Expr *expr, const char *what);
bool check_whole(Checker *checker, const Expr *expr, const char *what, int64_t least,
                 int64_t *whole);
Checked checked_as(const Node *node, const Kind *kind);
const Node *constant_integer(Checker *checker, int64_t integer);
// The expression's text for a message, cut short; and the same bracketed if `.word` needs that.
NEVER_NULL const char *quoted(Checker *checker, const Expr *expr);
NEVER_NULL const char *quoted_operand(Checker *checker, const Expr *expr);
NEVER_NULL const char *described(Checker *checker, const Kind *kind);
PRINTF_LIKE(3, 4) NEVER_NULL Diagnostic *fail(Checker *checker, Span span, const char *format, ...);
#define hint(checker, ...) run_hintf((checker)->run, __VA_ARGS__)

// comparisons.c
Checked check_comparison(Checker *checker, const Expr *expr);
// Whether `value` is in `collection`. Give `collection` as check_collection gave it.
typedef struct {
    Checked whole;
    const Node *first, *last; // of a constant range, which is then not written out
} Collection;
Collection check_collection(Checker *checker, const Expr *expr);
const Node *membership(Checker *checker, const Node *value, Collection collection, Span span);

// collections.c
Checked check_list(Checker *checker, const Expr *expr);
Checked check_for(Checker *checker, const Expr *expr);
Checked check_table(Checker *checker, const Expr *expr);
Checked check_record(Checker *checker, const Expr *expr);
Checked check_index(Checker *checker, const Expr *expr);

// names.c
NEVER_NULL Known *known(Checker *checker, const Entry *entry);
Context enter(Checker *checker, const Entry *entry, unsigned layer, LabelsAllowed labels);
void leave(Checker *checker, Context context);
// The definition that the name means here, or NULL.
const Entry *find_definition(const Checker *checker, const char *name);
bool is_local(const Checker *checker, const char *name);
// The value of a definition or an event, checking it if need be. `reader` is where it is read.
Checked check_entry(Checker *checker, const Entry *entry, Span reader);
// The same, as an expression reads it.
Checked read_entry(Checker *checker, const Entry *entry, Span reader);
Checked check_name(Checker *checker, const Expr *expr);
Checked check_call(Checker *checker, const Expr *expr);
void check_function_alone(Checker *checker, const Entry *function);

// builtins.c
bool is_builtin(const char *name);
// Offers the nearest of the pool words and the names already suggested. False if none is near.
bool hint_at_word(Checker *checker, Diagnostic *error, Suggestion *suggestion);
// For a word that takes no argument, and was given this one.
void hint_at_argument(Checker *checker, Diagnostic *error, Word word, const Expr *argument);
// Where a condition was not expected: whether it is a label that hides a pool word.
bool hint_at_hidden_word(Checker *checker, Diagnostic *error, const Expr *expr);
// Where a die or an urn is wanted: false, having said so, if it is a name that nothing defines.
bool faces_are_defined(Checker *checker, const Expr *expr, const char *statement);
// A built-in word, alone or called; or else an unknown name.
Checked check_builtin(Checker *checker, const Expr *expr);
// Where a face may have been written without its quotes: false, having said so, if it was.
bool face_has_quotes(Checker *checker, const Expr *expr);

// pool_words.c
// `subject` is NULL for a word written alone.
Checked check_word(Checker *checker, const Expr *expr, Checked pool, const Expr *subject);

// face_tests.c
// A TEST, or the FACE of `has`, as a condition on the `it` of the thrower's level.
const Node *check_test(Checker *checker, const Expr *test, const Kind *face);
const Node *check_one_face(Checker *checker, const Expr *argument, const Kind *face);
Checked check_mapping(Checker *checker, const Expr *expr, const Kind *face);
// With no pool to go by, an argument (or NULL) may still have faults of its own. Gives FAILED.
Checked check_argument_alone(Checker *checker, const Expr *argument);

// dice.c
typedef struct {
    const Node *count, *die; // `die` is NULL if it failed
    const Kind *face;
} Dice;
bool is_dice(const Checker *checker, const Expr *expr); // not yet rolled, and none dropped
Dice check_dice(Checker *checker, const Expr *expr);
Checked roll(Checker *checker, Dice dice, Span span);
Checked check_roll(Checker *checker, const Expr *expr);
Checked check_die_definition(Checker *checker, const Expr *expr);
Checked check_faces(Checker *checker, const Expr *expr, bool for_urn);
const Origin *new_origin(Checker *checker, const char *urn);

// pools.c
Checked check_roll_statement(Checker *checker, const Entry *entry);
Checked check_draw_statement(Checker *checker, const Entry *entry);
Entries check_pools(Checker *checker); // gives their entries

// check.c
// Calls `each` for every statement of one type that stands, in its own context.
void check_each(Checker *checker, StatementType type, LabelsAllowed labels,
                void (*each)(Checker *, const Entry *));

// table_rules.c
mpq_srcptr check_amount(Checker *checker, const Expr *expr, const char *what); // a constant
void check_table_rules(Checker *checker);
Checked check_players(Checker *checker, Span reader);
Checked check_gone(Checker *checker, const Expr *expr);

// findings.c
PRINTF_LIKE(6, 7)
void add_finding(Checker *checker, const char *kind, Span span, const char *name, const char *cure,
                 const char *format, ...);
void find_impossible_shape(Checker *checker, const Node *shape, Value list, Span span);
void find_missing_faces(Checker *checker, const Node *pool, const Expr *test);
void find_strays(Checker *checker, const Entries *categories);
void find_unused(Checker *checker);

#endif
