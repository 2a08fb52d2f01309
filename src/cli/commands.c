#include "cli/commands.h"

#include <stddef.h>

const Command COMMANDS[] = {
    {ODDS, "odds", "[FILE] [-e TEXT]...", "the odds of a game",
     "The exact odds of a dice or urn game, from a plain rule file. FILE is a path,\n"
     "- for standard input, or the name of a shipped rule file.\n",
     "  gamecalc bobing\n"
     "  gamecalc -e 4d6kh3\n"
     "  gamecalc bobing -e 'event no_fours when count(4) = 0'\n"
     "  gamecalc ball --rounds 100\n"
     "  gamecalc bobing --lang zh -o bobing.html\n"},
    {COMPARE, "compare", "GAME GAME...", "games side by side",
     "Puts games side by side, and lists the throws on which they disagree.\n"
     "Each FILE and each -e TEXT is one game. With --vary, one is enough.\n",
     "  gamecalc compare bobing tongan\n"
     "  gamecalc compare -e 3d6 -e 4d6kh3\n"
     "  gamecalc compare -e 'let n = 1; event six when (n of d6).has(6)' --vary n=1..4\n"
     "  gamecalc compare bobing tongan --table --games 10000\n"},
    {EXPLAIN, "explain", "FILE", "what each category covers and loses",
     "Shows the final list of rules, how many throws each category's condition\n"
     "covers, and how many of them it loses to higher categories.\n",
     "  gamecalc explain bobing\n"
     "  gamecalc explain tongan -o tongan.md\n"},
    {CHECK, "check", "FILE...", "faults and surprises in the rules",
     "Looks for faults and surprises: a category that can never happen, one that\n"
     "outranks a rarer one, an unused definition. A comment `# allow KIND` on a\n"
     "line silences that kind of warning there.\n",
     "  gamecalc check bobing grid\n"
     "  gamecalc check --strict -e 'roll 2d6; event seven when sum = 7'\n"},
    {JUDGE, "judge", "FILE FACE...", "the verdict on one throw",
     "Gives the category of one throw, the rule that decides it, what it pays, and\n"
     "the chance of doing at least as well. Faces of one digit need no spaces.\n",
     "  gamecalc judge bobing 4 4 4 4 1 1\n"
     "  gamecalc judge bobing 444456 --against 444423\n"},
    {SIMULATE, "simulate", "FILE", "really throw, as a second opinion",
     "Really throws the dice, and puts what it sees beside the exact odds. It also\n"
     "takes games that are too large to count.\n",
     "  gamecalc simulate bobing --throws 100000 --seed 1\n"
     "  gamecalc simulate bobing --throws 1\n"},
    {TABLE, "table", "FILE", "a whole table, played for its prizes",
     "Plays a whole table until its prizes are gone: how long that takes, which\n"
     "prize everybody waits for, and what each seat takes home.\n",
     "  gamecalc table bobing --players 8 --seconds-per-throw 10\n"
     "  gamecalc table bobing --target-throws 120 --games 10000\n"},
    {LIST, "list", "", "the shipped rule files",
     "Lists the shipped rule files. Any command takes their names in place of a path,\n"
     "and so does `extends`.\n",
     "  gamecalc list\n"},
};

enum {
    WITH_GAMES = ALL_COMMANDS & ~LIST,
    COMPARISONS = COMPARE | COMPARE_TABLE,
    TABLES = TABLE | COMPARE_TABLE,
};

const Option OPTIONS[] = {
    {"--vary", "NAME=LIST", COMPARISONS, "one game for each value of a `let`", NULL},
    {"--table", NULL, COMPARISONS, "compare whole tables, not single throws", NULL},
    {"--strict", NULL, CHECK, "end with status 1 if there is a warning", NULL},
    {"--against", "FACES", JUDGE, "a second throw: say which one wins", NULL},
    {"--throws", "N", SIMULATE, "how many times to throw", NULL},
    {"--players", "N", TABLES, "the seats, in place of the file's `players`", NULL},
    {"--games", "N", TABLES, "how many tables to simulate", NULL},
    {"--seconds-per-throw", "S", TABLES, "give lengths in minutes too", NULL},
    {"--target-throws", "N", TABLE, "suggest stocks that last about N throws", NULL},
    {"--target-minutes", "N", TABLE, "the same in minutes, with --seconds-per-throw", NULL},
    {"--seed", "S", SIMULATE | TABLES, "a whole number, to repeat a simulation", NULL},
    {"--rounds", "N", ODDS | COMPARE, "also report on N throws together", NULL},
    {"-e", "TEXT", WITH_GAMES, "statements, or an expression to show", NULL},
    {"--set", "NAME=EXPR", WITH_GAMES, "replace a `let` of the game", NULL},
    {"--encoding", "NAME", WITH_GAMES, "of the rule files, such as big5 or gb18030", NULL},
    {"--format", "FORMAT", ALL_COMMANDS, "text, json, csv, markdown or html", NULL},
    {"--output", "FILE", ALL_COMMANDS, "write there; the extension picks the format", "-o"},
    {"--lang", "LANGUAGE", ALL_COMMANDS, "en or zh; by default, the locale's", NULL},
    {"--digits", "N", WITH_GAMES, "the decimals of rounded numbers", NULL},
    {"--exact", NULL, WITH_GAMES, "print every fraction, however long", NULL},
    {"--color", "WHEN", ALL_COMMANDS, "auto, always or never", NULL},
    {"--engine", "ENGINE", WITH_GAMES, "auto or enumerate", NULL},
    {"--stats", NULL, WITH_GAMES, "say which methods ran, and what they cost", NULL},
    {"--threads", "N", WITH_GAMES, "use at most N cores", NULL},
    {"--max-memory", "SIZE", ALL_COMMANDS, "the limit on memory, such as 500M or 2G", NULL},
    {"--timeout", "SECONDS", ALL_COMMANDS, "the limit on time", NULL},
    {"--help", NULL, ALL_COMMANDS, "show this help", "-h"},
    {"--version", NULL, ALL_COMMANDS, "show the version", NULL},
};
