/* Cuts text into tokens. It reads what fold_for_scanner made of the source (syntax/typing.h), in
 * which all punctuation is ASCII and a high byte outside a text belongs to a letter. Nothing is
 * reported here: a slip becomes a token that the grammar never accepts, for slips.c to explain. */

%top{
#include "syntax/token.h"

#include <stdlib.h>

// Flex gives up only on a failed allocation or read, and neither can happen here.
#define YY_FATAL_ERROR(message) ((void)yy_fatal_error, abort())
}

%option reentrant prefix="gamecalc_yy" 8bit case-insensitive never-interactive batch
%option nodefault noyywrap noinput nounput noyyalloc noyyrealloc noyyfree warn

WHOLE    [0-9]+(_[0-9]+)*
NUMBER   {WHOLE}(\.{WHOLE})?
LETTER   [a-z_\x80-\xff]
LETTERS  ({LETTER}|[0-9])*
IN_TEXT  ([^"\\\n]|\\[^\n])*

%%

[ \t]+       ;
\n           return TOKEN_LINE_END;
#[^\n]*      return TOKEN_COMMENT;

and          return TOKEN_AND;
or           return TOKEN_OR;
not          return TOKEN_NOT;
in           return TOKEN_IN;
if           return TOKEN_IF;
then         return TOKEN_THEN;
else         return TOKEN_ELSE;
for          return TOKEN_FOR;
of           return TOKEN_OF;
from         return TOKEN_FROM;
when         return TOKEN_WHEN;
it           return TOKEN_IT;
true         return TOKEN_TRUE;
false        return TOKEN_FALSE;

pays         return TOKEN_PAYS;
tiebreak     return TOKEN_TIEBREAK;
label        return TOKEN_LABEL;
before       return TOKEN_BEFORE;
after        return TOKEN_AFTER;
joins        return TOKEN_JOINS;
until        return TOKEN_UNTIL;
tries        return TOKEN_TRIES;
as           return TOKEN_AS;
stock        return TOKEN_STOCK;
worth        return TOKEN_WORTH;
contested    return TOKEN_CONTESTED;
stolen       return TOKEN_STOLEN;

{WHOLE}?d{WHOLE}([kd][hl]{WHOLE}?)?  return TOKEN_DICE;
{NUMBER}                             return TOKEN_NUMBER;
{NUMBER}{LETTER}{LETTERS}            return TOKEN_GLUED_NUMBER;
{LETTER}{LETTERS}                    return TOKEN_NAME;
\"{IN_TEXT}\"                        return TOKEN_TEXT;
\"{IN_TEXT}\\?                       return TOKEN_OPEN_TEXT;

"="          return TOKEN_IS;
"=="         return TOKEN_EQUAL;
"!="         return TOKEN_UNEQUAL;
"<"          return TOKEN_LESS;
"<="         return TOKEN_AT_MOST;
">"          return TOKEN_GREATER;
">="         return TOKEN_AT_LEAST;
".."         return TOKEN_RANGE;
"+"          return TOKEN_PLUS;
"-"          return TOKEN_MINUS;
"*"          return TOKEN_TIMES;
"/"          return TOKEN_DIVIDE;
"%"          return TOKEN_REMAINDER;
"^"          return TOKEN_POWER;
"."          return TOKEN_DOT;
","          return TOKEN_COMMA;
":"          return TOKEN_COLON;
";"          return TOKEN_SEMICOLON;
"("          return TOKEN_OPEN_ROUND;
")"          return TOKEN_CLOSE_ROUND;
"["          return TOKEN_OPEN_SQUARE;
"]"          return TOKEN_CLOSE_SQUARE;
"{"          return TOKEN_OPEN_CURLY;
"}"          return TOKEN_CLOSE_CURLY;

"&&"|"||"|"//"|"/*"|"**"|"<>"|"=>"|"=<"|"==="|"!=="|":="|"->"|"..."|"```"|.  return TOKEN_STRAY;

%%

void *yyalloc(yy_size_t size, yyscan_t scanner) {
    return yyrealloc(NULL, size, scanner);
}

void *yyrealloc(void *block, yy_size_t size, yyscan_t scanner) {
    (void)scanner;
    return memory_resize(block, size, 1);
}

void yyfree(void *block, yyscan_t scanner) {
    (void)scanner;
    free(block);
}
