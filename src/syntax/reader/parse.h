// From text to tree. Each function reports every fault that it finds, and then returns NULL.
#ifndef GAMECALC_SYNTAX_READER_PARSE_H
#define GAMECALC_SYNTAX_READER_PARSE_H

#include "base/run.h"
#include "syntax/tree.h"

const Tree *parse_file(Run *run, Arena *arena, Source *source);

// For `-e`: statements, or else one expression, which becomes a `show`.
const Tree *parse_snippet(Run *run, Arena *arena, Source *source);

// For `--set` and `--vary`: NAME=EXPR, as a `let`.
// With `is_list`, commas may part several values, and the `let` is of their list.
const Statement *parse_setting(Run *run, Arena *arena, Source *source, bool is_list);

// For a file reached through `extends`, which may be anything: whether it opens as a rule file
// does, so that an error may quote it.
bool looks_like_rules(const Source *source);

#endif
