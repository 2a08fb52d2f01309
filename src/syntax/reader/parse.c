// The source is scanned whole, cut into statements (layout.c), and each is parsed alone. So a fault
// costs one statement and one message, and the tokens around it are there to explain it (slips.c).
#include "syntax/reader/parse.h"

#include "syntax/layout.h"
#include "syntax/reader/build.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    Run *run;
    Arena *arena;
    Source *source;
    Tokens tokens;
    size_t faults; // statements that did not parse
} Reader;

static bool open_reader(Reader *reader, Run *run, Arena *arena, Source *source) {
    *reader = (Reader){.run = run, .arena = arena, .source = source};
    return scan(run, arena, source, &reader->tokens);
}

// Reports what a builder finds, but leaves a slip to the caller.
static Parser attempt(const Reader *reader, TokenKind opening, const Token *first,
                      const Token *end) {
    Parser parser = {.run = reader->run,
                     .arena = reader->arena,
                     .statement = ARENA_NEW(reader->arena, Statement),
                     .opening = opening,
                     .next = first,
                     .stuck = {.source = reader->source,
                               .first = first,
                               .end = end,
                               .opens_file = first == reader->tokens.first}};
    if (gamecalc_grammar_parse(&parser) != 0 || parser.refused) {
        parser.statement = NULL;
    }
    parser.is_stuck &= !parser.refused;
    return parser;
}

static const Token *skip_semicolons(const Token *token) {
    while (token->kind == TOKEN_SEMICOLON) {
        token++;
    }
    return token;
}

static const Token *next_seeming_start(const Token *token, const Token *end) {
    while (token < end && !seems_to_start_statement(token)) {
        token++;
    }
    return token;
}

// Reports the slip, and returns where to go on. An open bracket or a sign at the end of a line
// swallows the statements after it, so the slip is sought in the lines before those.
static const Token *recover(const Reader *reader, const Parser *failed) {
    Stuck stuck = failed->stuck;
    const Token *cut = next_seeming_start(stuck.first + 1, stuck.end);
    if (failed->is_stuck && cut <= stuck.at && cut < stuck.end) {
        Parser shorter = attempt(reader, failed->opening, stuck.first, cut);
        stuck = shorter.is_stuck ? shorter.stuck : stuck;
    }
    if (failed->is_stuck) {
        report_slip(reader->run, &stuck);
    }
    return next_seeming_start(stuck.at + (stuck.at < stuck.end), stuck.end);
}

// The statements that parse; `faults` counts the others.
static Tree *read_statements(Reader *reader) {
    Tree *tree = ARENA_NEW(reader->arena, Tree);
    tree->source = reader->source;
    const Token *first = skip_semicolons(reader->tokens.first);
    bool after_fault = false;
    while (first->kind != TOKEN_END && reader->faults <= LIMIT_ERRORS && !reader->run->stopped) {
        const Token *end = statement_end(first);
        Parser parser = attempt(reader, TOKEN_END, first, end);
        if (parser.statement != NULL) {
            ARRAY_PUSH(reader->arena, &tree->statements, parser.statement);
            warn_of_thousands(reader->run, reader->source, first, end);
        } else {
            reader->faults++;
            parser.is_stuck &= !(after_fault && is_prose(first));
            end = recover(reader, &parser);
        }
        after_fault = parser.statement == NULL;
        first = skip_semicolons(end);
    }
    return tree;
}

static const Tree *read_rules(Reader *reader) {
    const Tree *tree = read_statements(reader);
    if (reader->faults > 0 || reader->run->stopped) {
        return NULL;
    }
    if (tree->statements.count == 0) {
        Diagnostic *error =
            run_errorf(reader->run, NOWHERE, "%s is empty: it has no rules", reader->source->name);
        run_hintf(reader->run, error, "a first rule could be: roll 2d6");
        return NULL;
    }
    return tree;
}

static const Tree *parse_with(const Tree *read(Reader *), Run *run, Arena *arena, Source *source) {
    Reader reader;
    const Tree *tree = open_reader(&reader, run, arena, source) ? read(&reader) : NULL;
    free(reader.tokens.storage);
    return tree;
}

const Tree *parse_file(Run *run, Arena *arena, Source *source) {
    return parse_with(read_rules, run, arena, source);
}

// Whether a snippet's one statement, which is neither, was meant as an expression.
static bool meant_as_expression(const Parser *statement, const Parser *expression) {
    const Token *first = statement->stuck.first;
    if (statement_word(first) != NULL) {
        return expression->stuck.at > statement->stuck.at;
    }
    return is_prose(first) || first->kind != TOKEN_NAME || is_operator(first + 1) ||
           (is_opening(first + 1) && touches_next(first));
}

static const Tree *read_snippet(Reader *reader) {
    const Token *first = skip_semicolons(reader->tokens.first);
    const Token *end = first->kind == TOKEN_END ? first : statement_end(first);
    if (first == end || skip_semicolons(end)->kind != TOKEN_END) {
        return read_rules(reader);
    }
    Parser parser = attempt(reader, TOKEN_END, first, end);
    if (parser.is_stuck) {
        Parser expression = attempt(reader, TOKEN_START_EXPRESSION, first, end);
        parser =
            !expression.is_stuck || meant_as_expression(&parser, &expression) ? expression : parser;
    }
    if (parser.statement == NULL) {
        parser.stuck.opens_file = false;
        recover(reader, &parser);
        return NULL;
    }
    Tree *tree = ARENA_NEW(reader->arena, Tree);
    tree->source = reader->source;
    ARRAY_PUSH(reader->arena, &tree->statements, parser.statement);
    warn_of_thousands(reader->run, reader->source, first, end);
    return tree;
}

const Tree *parse_snippet(Run *run, Arena *arena, Source *source) {
    return parse_with(read_snippet, run, arena, source);
}

static const Statement *read_setting(Reader *reader) {
    const Token *first = reader->tokens.first;
    if (!is_name(first) || first[1].kind != TOKEN_IS) {
        run_usagef(reader->run, "expected NAME=VALUE, such as n=3, but found `%s`",
                   reader->source->text);
        return NULL;
    }
    Parser parser = attempt(reader, TOKEN_START_SETTING, first, reader->tokens.end);
    if (parser.is_stuck) {
        report_slip(reader->run, &parser.stuck);
    } else if (parser.statement != NULL) {
        warn_of_thousands(reader->run, reader->source, first, parser.stuck.end);
    }
    return parser.statement;
}

const Statement *parse_setting(Run *run, Arena *arena, Source *source) {
    Reader reader;
    const Statement *let = open_reader(&reader, run, arena, source) ? read_setting(&reader) : NULL;
    free(reader.tokens.storage);
    return let;
}

// A rule file with slips still passes, if its name, its first word or enough sound statements bear
// each other out.
bool looks_like_rules(const Source *source) {
    Run run;
    run_init(&run);
    Arena arena = {0};
    Source copy = {source->name, source->text, source->length, source->line_starts, {0}};
    Reader reader;
    bool passes = open_reader(&reader, &run, &arena, &copy);
    if (passes) {
        size_t sound = read_statements(&reader)->statements.count;
        bool opens_well = statement_word(reader.tokens.first) != NULL;
        const char *extension = strrchr(source->name, '.');
        bool so_named = extension != NULL && is_spelled(extension, ".rules");
        passes = (opens_well && so_named) || sound > (opens_well ? 1 : 3) * reader.faults;
    }
    free(reader.tokens.storage);
    arena_free(&arena);
    run_free(&run);
    return passes;
}
