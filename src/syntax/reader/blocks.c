#include "syntax/reader/blocks.h"

#include "base/messages/steps.def"
#include "syntax/typing.h"

#include <string.h>

static const char *first_word(const Blocks *blocks, const Statement *statement) {
    const char *text = fold_typing(blocks->arena, span_text(blocks->arena, statement->span));
    return arena_slice(blocks->arena, text, strcspn(text, " \"([{-"));
}

// Only the first step outside a play is told how to begin one.
static bool refuse_outside(Blocks *blocks, const Statement *statement) {
    Run *run = blocks->run;
    StatementType type = statement->type;
    if (type == STATEMENT_END) {
        run_hint(run, run_error(run, statement->span, MSG_END_OF_NOTHING), MSG_END_OF_NOTHING_HINT);
        return false;
    }
    Diagnostic *error =
        run_error(run, statement->span, MSG_STEP_OUTSIDE, first_word(blocks, statement));
    run_hint(run, error, MSG_STEP_OUTSIDE_HINT);
    if (type == STATEMENT_SET || type == STATEMENT_TRACK) {
        run_hint(run, error, MSG_STEP_OR_LET, statement->name.text);
    } else if (type == STATEMENT_REPEAT_TIMES) {
        run_hint(run, error, MSG_STEP_OR_ROUNDS, span_text(blocks->arena, statement->value->span));
    }
    return false;
}

static bool open_block(Blocks *blocks, Statement *statement) {
    ARRAY_PUSH(blocks->arena, &blocks->open, (OpenBlock){statement, statement});
    if (blocks->open.count == LIMIT_BLOCKS + 1) {
        run_limit(blocks->run, statement->span, MSG_BLOCKS_TOO_DEEP, LIMIT_BLOCKS);
    }
    return blocks->open.count <= LIMIT_BLOCKS;
}

static void close_block(Blocks *blocks, const Statement *end) {
    const Statement *closed = blocks->open.items[--blocks->open.count].first;
    for (size_t i = 0; i < blocks->open.count && blocks->suspect == NULL; i++) {
        size_t column = span_column(end->span);
        if (column != span_column(closed->span) &&
            column == span_column(blocks->open.items[i].first->span)) {
            blocks->suspect = closed;
        }
    }
}

static bool add_else(Blocks *blocks, Statement *statement) {
    OpenBlock *block = &blocks->open.items[blocks->open.count - 1];
    if (block->first->type == STATEMENT_IF &&
        (block->last == block->first || block->last->condition != NULL)) {
        block->last = block->last->otherwise = statement;
        return true;
    }
    Run *run = blocks->run;
    if (block->first->type == STATEMENT_IF) {
        run_error(run, statement->span, MSG_ELSE_TWICE, span_line(block->last->span));
    } else {
        run_hint(run, run_error(run, statement->span, MSG_ELSE_WITHOUT_IF),
                 MSG_ELSE_WITHOUT_IF_HINT, first_word(blocks, block->first),
                 span_line(block->first->span));
    }
    return false;
}

bool blocks_add(Blocks *blocks, Statement *statement) {
    StatementType type = statement->type;
    bool opens = type == STATEMENT_PLAY || (type >= STATEMENT_REPEAT && type <= STATEMENT_IF);
    if (!blocks_in_play(blocks)) {
        ARRAY_PUSH(blocks->arena, &blocks->tree->statements, statement);
        if (opens) {
            open_block(blocks, statement);
        }
        return !is_step(type) || refuse_outside(blocks, statement);
    }
    if (type == STATEMENT_END) {
        close_block(blocks, statement);
        return true;
    }
    if (type == STATEMENT_ELSE) {
        return add_else(blocks, statement);
    }
    bool belongs =
        is_step(type) || type == STATEMENT_LET || type == STATEMENT_ROLL || type == STATEMENT_DRAW;
    Statements *list =
        belongs ? &blocks->open.items[blocks->open.count - 1].last->body : &blocks->strays;
    ARRAY_PUSH(blocks->arena, list, statement);
    return !opens || open_block(blocks, statement);
}

// While an `end` is missing, what looks like a stray is only the rest of the file.
bool blocks_finish(Blocks *blocks) {
    Run *run = blocks->run;
    if (blocks_in_play(blocks)) {
        const Statement *block = blocks->suspect != NULL
                                     ? blocks->suspect
                                     : blocks->open.items[blocks->open.count - 1].first;
        Diagnostic *error = run_error(run, block->span, MSG_NO_END, first_word(blocks, block),
                                      span_line(block->span));
        run_hint(run, error, MSG_NO_END_HINT);
        if (blocks->open.count > 1) {
            run_hint(run, error, MSG_ENDS_MISSING, blocks->open.count);
        }
        return false;
    }
    for (size_t i = 0; i < blocks->strays.count; i++) {
        const Statement *stray = blocks->strays.items[i];
        Diagnostic *error =
            stray->type == STATEMENT_FUNCTION
                ? run_error(run, stray->span, MSG_FUNCTION_IN_PLAY)
                : run_error(run, stray->span, MSG_NOT_A_STEP, first_word(blocks, stray));
        run_hint(run, error,
                 stray->type == STATEMENT_STOP ? MSG_LEAVE_FOR_STOP : MSG_MOVE_OUT_OF_PLAY);
    }
    return blocks->strays.count == 0;
}
