// What the checker of a play shares between its files. It writes the steps of game/play.h as it
// walks the blocks.
//
// What kind a track is depends on all that it is given, and what it is given may read the track.
// So the play is checked again, its errors taken back, until no track's kind changes.
#ifndef GAMECALC_GAME_TYPECHECK_PLAY_H
#define GAMECALC_GAME_TYPECHECK_PLAY_H

#include "game/typecheck/checker.h"

typedef struct PlayName {
    const Statement *statement;
    size_t variable;
    bool is_result;          // this is the name as the rest of the game reads it
    struct PlayName *inside; // of such a name, the play's own, once its step has been checked
    Checked value;
    bool is_used;
    bool is_unread_roll;
    const Statement *seen_at; // the first `choose` since it was rolled, while it is unread
} PlayName;

typedef struct PlayLoop {
    struct PlayLoop *outer;
    size_t pass;            // the variable that counts it, if it is counted
    ARRAY_OF(size_t) exits; // the steps whose target is the step after the loop
} PlayLoop;

typedef struct {
    Checker *checker;
    const Rule *rule;
    Play *play;
    PlayLoop *loop;         // the innermost, or NULL
    LocalName *block_start; // the names in force before the block
    unsigned depth;         // of the block; 0 at the play's own level
    Map urns;               // by Rule, the variable that holds what is left
    Map strategies_used;    // by Rule
    // By its statement, a Checked with the kind of each track. It lasts through all the passes.
    Map *track_kinds;
    bool kinds_changed;
} PlayChecker;

// play.c
// Each step has dice and errors of its own.
void enter_step(PlayChecker *steps, const Statement *statement, unsigned layer);
// Gives the step's number.
size_t add_step(PlayChecker *steps, StepType type, Span span, size_t variable, const Node *value);
void add_need(PlayChecker *steps, Span span, const Node *condition, Phrase failure);
// A roll or a draw needs its numbers, and an `until` must be attainable, even if nothing reads the
// faces.
void add_pool_step(PlayChecker *steps, const Statement *statement, Checked pool, bool may_fail);
// Sends the step to the one that will be added next.
void land_here(PlayChecker *steps, size_t step);
// Sends the step past the innermost loop.
void leave_loop(PlayChecker *steps, size_t step);
// The node if it has no dice; or else a variable that a new step sets to it.
const Node *settled(PlayChecker *steps, const Node *node, Span span);

// play_names.c
size_t add_variable(PlayChecker *steps, const char *name, Span span);
// Puts a name in force for a new variable, which it gives. It reads the kind and flags of `value`.
size_t declare(PlayChecker *steps, const Statement *statement, Checked value);
void list_results(Checker *checker, const Statement *play);
// Notes what a chooser can see before anything has read it.
void note_seen_rolls(PlayChecker *steps, const Statement *choose);

// tracks.c
void check_track(PlayChecker *steps, const Statement *statement);
void check_set(PlayChecker *steps, const Statement *statement);
void check_draw(PlayChecker *steps, const Statement *statement);
const Node *list_as_pool(Checker *checker, const Node *list, Span span);

// choices.c
void check_choose(PlayChecker *steps, const Statement *statement);
void find_idle_strategies(PlayChecker *steps);

#endif
