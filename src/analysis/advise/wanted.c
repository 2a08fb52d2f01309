// What a value is typed as cannot be known from the name alone, so each way of reading it is kept:
// `dice=25533` is a number, a text, one die, or five.
#include "analysis/advise/advise.h"
#include "base/messages/advise.def"
#include "base/suggest.h"
#include "game/loader/load.h"
#include "syntax/typing.h"

#include "analysis/rule_text.h"
#include <stdlib.h>
#include <string.h>

// A constant of the rule language, or else the text itself.
static Value read_word(Run *run, Arena *arena, const char *word) {
    const Value *value = constant_of_text(run, arena, word);
    return value != NULL ? *value : value_text(word);
}

// "2 5 5", or "red*2 blue".
static Value read_faces(Run *run, Arena *arena, const char *text) {
    Pool *pool = pool_new(arena, strlen(text));
    for (const char *at = text + strspn(text, " ,"); *at != '\0'; at += strspn(at, " ,")) {
        size_t length = strcspn(at, " ,*");
        char *end = (char *)at + length;
        long count = *end == '*' ? strtol(end + 1, &end, 10) : 1;
        pool_add(pool, read_word(run, arena, arena_slice(arena, at, length)),
                 count > 0 && count <= LIMIT_DICE ? count : 0);
        at = end;
    }
    return pool_settle(pool);
}

static WantedValue read_value(Run *run, Arena *arena, const char *name, const char *text) {
    WantedValue wanted = {.name = name};
    Value whole = read_word(run, arena, text);
    ARRAY_PUSH(arena, &wanted.readings, whole);
    ARRAY_PUSH(arena, &wanted.readings, value_text(text));
    ARRAY_PUSH(arena, &wanted.readings,
               whole.type == VALUE_LIST ? value_pool(value_as_pool(arena, whole))
                                        : read_faces(run, arena, text));
    size_t digits = strspn(text, "0123456789");
    if (digits > 1 && text[digits] == '\0') {
        Pool *pool = pool_new(arena, digits);
        for (size_t i = 0; i < digits; i++) {
            pool_add(pool, value_integer(text[i] - '0'), 1);
        }
        ARRAY_PUSH(arena, &wanted.readings, pool_settle(pool));
    }
    return wanted;
}

static bool is_known_name(Run *run, const Play *play, const char *name) {
    Suggestion suggestion = {.typed = name};
    Texts names = {0};
    Map listed = {0};
    for (size_t i = 0; i < play->variables.count; i++) {
        const char *own = play->variables.items[i].name;
        if (strncmp(own, name, strcspn(name, "@")) == 0 && own[strcspn(name, "@")] == '\0') {
            return true;
        }
        suggest(&suggestion, own);
        if (map_get(&listed, own) == NULL) {
            map_put(&listed, &run->arena, own, own);
            ARRAY_PUSH(&run->arena, &names, own);
        }
    }
    run_hint(run, run_usage(run, MSG_ADVISE_UNKNOWN_NAME, name),
             suggestion.best != NULL
                 ? did_you_mean(&run->arena, &suggestion)
                 : PHRASE(&run->arena, MSG_ADVISE_NAMES, some_names(&run->arena, &names)));
    return false;
}

static const char *trimmed(Arena *arena, const char *start, const char *end) {
    start += strspn(start, " ");
    while (end > start && strchr(" ,;", end[-1]) != NULL) {
        end--;
    }
    return arena_slice(arena, start, end > start ? (size_t)(end - start) : 0);
}

// The next `=` outside a text, and the start of the name before it; or the end for both.
static const char *next_name(const char *from, const char **sign) {
    bool is_quoted = false;
    for (*sign = from; **sign != '\0' && (is_quoted || **sign != '='); ++*sign) {
        is_quoted ^= **sign == '"';
    }
    const char *name = *sign;
    while (**sign != '\0' && name > from && name[-1] == ' ') {
        name--;
    }
    while (**sign != '\0' && name > from && strchr(" ,;", name[-1]) == NULL) {
        name--;
    }
    return name;
}

bool read_wanted_values(Run *run, Arena *arena, const Play *play, const char *typed,
                        WantedValues *wanted) {
    const char *text = fold_typing(arena, typed == NULL ? "" : typed);
    const char *sign = NULL;
    const char *name = next_name(text, &sign);
    const char *stray = trimmed(arena, text, name);
    while (*stray == '\0' && *sign != '\0') {
        const char *value = sign + 1;
        const char *own = trimmed(arena, name, sign);
        name = next_name(value, &sign);
        if (*own == '\0' || *trimmed(arena, value, name) == '\0') {
            stray = trimmed(arena, text, text + strlen(text));
        } else if (!is_known_name(run, play, own)) {
            return false;
        } else {
            ARRAY_PUSH(arena, wanted, read_value(run, arena, own, trimmed(arena, value, name)));
        }
    }
    if (*stray != '\0') {
        run_usage(run, MSG_ADVISE_NOT_A_VALUE, stray);
    }
    return *stray == '\0';
}
