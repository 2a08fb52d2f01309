// How reports speak of rules: their text, their place, their names and the throws that they cover.
#ifndef GAMECALC_ANALYSIS_RULE_TEXT_H
#define GAMECALC_ANALYSIS_RULE_TEXT_H

#include "game/game.h"
#include "report/report.h"

typedef ARRAY_OF(const char *) Texts;

// "a, b and c", or the first few and how many more.
Phrase some_names(Arena *arena, const Texts *names);

// What was written there, on one line and without the spaces that align it; NULL for a span that
// points nowhere.
const char *written_text(Arena *arena, Span span);

// "bobing.rules:12", without the folder; NULL for a span that points nowhere.
const char *place_text(Arena *arena, Span span);

// Adds "file" and "line", which are null for a span that points nowhere.
void json_place(Json *object, Span span);

// Its ways; empty where the throws are not equally likely, or too many to read.
Cell ways_cell(Report *report, Chance chance);

// "720 of 46,656 throws", or "1.543% of throws" where they are not equally likely.
Phrase throws_phrase(Report *report, Chance chance);

// The last cells of a row about some throws: their ways, their chance and one of them.
void report_throws(Report *report, ReportTable *table, Chance chance, Cell example);

#endif
