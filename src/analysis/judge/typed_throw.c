// Reads a typed throw. Both the typing and each face's spellings are cut into words, so that
// brackets, commas and quotes do not matter. The words are read as whole faces if that gives a
// throw of the right size, and else as faces run together: `12` is one face of a d20, and two of
// 2d20.
#include "analysis/judge/typed_throw.h"

#include "analysis/rule_text.h"
#include "base/messages/judge.def"
#include "base/suggest.h"
#include "syntax/typing.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum {
    LONGEST_JOINED_FACE = 64,
    MOST_DIGITS_TYPED = 100,
    MOST_SMALL_DIGITS = 18,
    STEPS_PER_FACE = 1000,
    MOST_FACES_SPELLED = 10
};

typedef struct {
    Run *run;
    Arena *arena;
    const PossibleFaces *faces;
    Map exact, loose; // from spellings to faces, or to `ambiguous`; the loose ones in lower case
    size_t most_words;
    Value ambiguous;
} ThrowReader;

typedef struct {
    ARRAY_OF(Set) sets;
    int64_t size;
    const char *unknown; // the word at which reading stopped, or NULL
} ThrowReading;

// "*" is a word of its own.
static Texts words_of(Arena *arena, const char *text) {
    static const char gaps[] = " \t\n,;:()[]{}\"'*";
    Texts words = {0};
    while (*text != '\0') {
        size_t length = *text == '*' ? 1 : strcspn(text, gaps);
        if (length > 0) {
            ARRAY_PUSH(arena, &words, arena_slice(arena, text, length));
        }
        text += length > 0 ? length : 1;
    }
    return words;
}

static const char *joined(Arena *arena, const char *const *words, size_t count, const char *gap) {
    if (count == 1) {
        return words[0];
    }
    Buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        buffer_add(&text, i == 0 ? "" : gap);
        buffer_add(&text, words[i]);
    }
    return buffer_finish(&text, arena);
}

static const char *lower_case(Arena *arena, const char *text) {
    char *lower = arena_text(arena, text);
    for (char *at = lower; *at != '\0'; at++) {
        *at = (char)tolower((unsigned char)*at);
    }
    return lower;
}

static void add_to(ThrowReader *reader, Map *spellings, const char *spelling, const Value *face) {
    const Value *known = map_get(spellings, spelling);
    bool clashes = known != NULL && (known == &reader->ambiguous || !value_equal(*known, *face));
    map_put(spellings, reader->arena, spelling, clashes ? &reader->ambiguous : face);
}

static void add_spelling(ThrowReader *reader, const char *text, const Value *face) {
    Texts words = words_of(reader->arena, fold_typing(reader->arena, text));
    const char *spelling = joined(reader->arena, words.items, words.count, " ");
    add_to(reader, &reader->exact, spelling, face);
    add_to(reader, &reader->loose, lower_case(reader->arena, spelling), face);
    reader->most_words = words.count > reader->most_words ? words.count : reader->most_words;
}

// A record may also be given by its fields alone: "14 S", "14S" or "S14".
static void add_spellings(ThrowReader *reader, const Value *face) {
    Arena *arena = reader->arena;
    add_spelling(reader, value_format(arena, *face), face);
    if (face->type != VALUE_RECORD) {
        return;
    }
    Texts fields = {0};
    for (size_t i = 0; i < face->list->count; i++) {
        ARRAY_PUSH(arena, &fields, value_format(arena, face->list->items[i]));
    }
    add_spelling(reader, joined(arena, fields.items, fields.count, " "), face);
    add_spelling(reader, joined(arena, fields.items, fields.count, ""), face);
    if (fields.count == 2 && face->list->items[0].type != face->list->items[1].type) {
        add_spelling(reader, arena_format(arena, "%s%s", fields.items[1], fields.items[0]), face);
    }
}

// A Chinese numeral or the picture of a die, as a number; or -1.
static int64_t named_number(const char *word) {
    static const char *const names[][3] = {
        {"零", "〇"}, {"一", "⚀", "幺"}, {"二", "⚁"}, {"三", "⚂"}, {"四", "⚃"},
        {"五", "⚄"},  {"六", "⚅"},       {"七"},      {"八"},      {"九"},
        {"十"},
    };
    for (size_t number = 0; number < COUNT_OF(names); number++) {
        for (size_t i = 0; i < COUNT_OF(names[0]) && names[number][i] != NULL; i++) {
            if (strcmp(word, names[number][i]) == 0) {
                return (int64_t)number;
            }
        }
    }
    return -1;
}

// 7, -1, +1, 0.5 or 1/2. Like a rule file, it takes 07 but not 007.
static bool read_number(Arena *arena, const char *word, Value *number) {
    static const char digits[] = "0123456789";
    if ((*word & 0x80) != 0 && named_number(word) >= 0) {
        *number = value_integer(named_number(word));
        return true;
    }
    const char *whole = word + (*word == '-' || *word == '+');
    size_t length = strspn(whole, digits);
    char mark = whole[length];
    const char *rest = whole + length + (mark != '\0');
    size_t more = strspn(rest, digits);
    if (length == 0 || length + more > MOST_DIGITS_TYPED || (length > 2 && *whole == '0') ||
        rest[more] != '\0' || (mark != '\0' && (more == 0 || strchr("./", mark) == NULL))) {
        return false;
    }
    if (mark == '\0' && length <= MOST_SMALL_DIGITS) {
        *number = value_integer(strtoll(word, NULL, 10));
        return true;
    }
    mpq_ptr value = arena_rational(arena);
    mpz_set_str(mpq_numref(value),
                arena_format(arena, "%s%.*s%s", *word == '-' ? "-" : "", (int)length, whole,
                             mark == '.' ? rest : ""),
                10);
    if (mark == '/') {
        mpz_set_str(mpq_denref(value), rest, 10);
    } else {
        mpz_ui_pow_ui(mpq_denref(value), 10, more);
    }
    if (mpz_sgn(mpq_denref(value)) == 0) {
        return false;
    }
    mpq_canonicalize(value);
    *number = value_number(arena, value);
    return true;
}

static const Value *spelled(ThrowReader *reader, const char *spelling) {
    const Value *face = map_get(&reader->exact, spelling);
    return face != NULL ? face : map_get(&reader->loose, lower_case(reader->arena, spelling));
}

static bool find_face(ThrowReader *reader, const char *spelling, Value *face) {
    const Value *known = spelled(reader, spelling);
    if (known == NULL && read_number(reader->arena, spelling, face)) {
        bool has_list = reader->faces->listed->count > 0;
        known = has_list ? spelled(reader, value_format(reader->arena, *face)) : NULL;
        if (known == NULL) {
            return possible_faces_include(reader->faces, *face);
        }
    }
    if (known == NULL || known == &reader->ambiguous) {
        return false;
    }
    *face = *known;
    return true;
}

// Takes the longest run of words that is a face, and says how many they were.
static size_t take_whole(ThrowReader *reader, ThrowReading *reading, const char *const *words,
                         size_t count) {
    for (size_t taken = count < reader->most_words ? count : reader->most_words; taken > 0;
         taken--) {
        Value face = value_text(words[0]);
        if (find_face(reader, joined(reader->arena, words, taken, " "), &face) ||
            (taken == 1 && reader->faces->open)) {
            ARRAY_PUSH(reader->arena, &reading->sets, (Set){face, 1});
            return taken;
        }
    }
    return 0;
}

// Takes the shortest faces that make up one word.
static size_t take_joined(ThrowReader *reader, ThrowReading *reading, const char *word) {
    size_t length = 0;
    while (*word != '\0' && run_spend(reader->run, STEPS_PER_FACE)) {
        if (word[length] == '\0' || length > LONGEST_JOINED_FACE) {
            return 0;
        }
        length += read_character(word + length, &(int32_t){0});
        const char *start = arena_slice(reader->arena, word, length);
        Value face = {0};
        // In 1010, "01" is not a 1.
        if ((length == 1 || *start != '0' || spelled(reader, start) != NULL) &&
            find_face(reader, start, &face)) {
            ARRAY_PUSH(reader->arena, &reading->sets, (Set){face, 1});
            word += length;
            length = 0;
        }
    }
    return 1;
}

static ThrowReading read_words(ThrowReader *reader, const Texts *words, bool run_together) {
    ThrowReading reading = {0};
    for (size_t at = 0; at < words->count && run_spend(reader->run, STEPS_PER_FACE);) {
        const char *const *next = words->items + at;
        size_t taken = run_together ? take_joined(reader, &reading, next[0])
                                    : take_whole(reader, &reading, next, words->count - at);
        if (taken == 0) {
            reading.unknown = next[0];
            return reading;
        }
        at += taken;
        Value times = {0};
        if (at + 1 < words->count && strcmp(words->items[at], "*") == 0 &&
            read_number(reader->arena, words->items[at + 1], &times) &&
            times.type == VALUE_INTEGER && times.integer >= 0 && times.integer <= LIMIT_DICE &&
            reading.sets.count > 0) {
            reading.sets.items[reading.sets.count - 1].count = times.integer;
            at += 2;
        }
    }
    for (size_t i = 0; i < reading.sets.count; i++) {
        reading.size += reading.sets.items[i].count;
    }
    return reading;
}

static void hint_at_faces(ThrowReader *reader, Diagnostic *error, const char *word) {
    Arena *arena = reader->arena;
    const PossibleFaces *faces = reader->faces;
    Texts names = {0};
    Suggestion suggestion = {.typed = word};
    const Pool *different = faces->listed;
    for (size_t i = 0; i < different->count; i++) {
        ARRAY_PUSH(arena, &names, value_format(arena, different->sets[i].face));
        if (different->sets[i].face.type == VALUE_TEXT) {
            suggest(&suggestion, different->sets[i].face.text);
        }
    }
    if (suggestion.best != NULL) {
        run_hint(reader->run, error, did_you_mean(arena, &suggestion));
    } else if (faces->sides > 0) {
        run_hint(reader->run, error, names.count > 0 ? MSG_JUDGE_SIDES_AND_FACES : MSG_JUDGE_SIDES,
                 count_text(arena, faces->sides), some_names(arena, &names));
    } else if (names.count > 0) {
        run_hint(reader->run, error, MSG_JUDGE_FACES, some_names(arena, &names));
        if (different->sets[0].face.type == VALUE_TEXT) {
            run_hint(reader->run, error, MSG_JUDGE_NAME_EACH, different->sets[0].face.text);
        }
    }
}

// In 444417 it is the 7 that is wrong, not the whole word.
static const char *culprit(ThrowReader *reader, const char *word, int64_t size, size_t words) {
    bool is_digits = word[strspn(word, "0123456789")] == '\0';
    for (const char *at = word; is_digits && (int64_t)words < size && *at != '\0'; at++) {
        const char *digit = arena_slice(reader->arena, at, 1);
        if (!find_face(reader, digit, &(Value){0})) {
            return digit;
        }
    }
    return word;
}

static void report_misreading(ThrowReader *reader, const Item *pool, const ThrowReading *reading,
                              size_t words) {
    Run *run = reader->run;
    int64_t size = pool->node->pool_size;
    if (reading->unknown == NULL) {
        Diagnostic *error =
            run_usage(run, MSG_JUDGE_WRONG_SIZE, pool->description, count_text(reader->arena, size),
                      count_text(reader->arena, reading->size));
        if (pool->node->type == NODE_WORD && reading->size > size) {
            run_hint(run, error, MSG_JUDGE_ONLY_KEPT);
        }
    } else if (spelled(reader, reading->unknown) == &reader->ambiguous) {
        hint_at_faces(reader, run_usage(run, MSG_JUDGE_AMBIGUOUS, reading->unknown), "");
    } else {
        const char *word = culprit(reader, reading->unknown, size, words);
        hint_at_faces(reader, run_usage(run, MSG_JUDGE_NOT_A_FACE, word, pool->description), word);
    }
}

const char *with_plain_commas(Arena *arena, const char *typed) {
    char *text = arena_text(arena, typed);
    for (char *mark = strstr(text, "、"); mark != NULL; mark = strstr(mark, "、")) {
        memset(mark, ' ', strlen("、"));
    }
    return text;
}

static ThrowReader reader_of(Run *run, Arena *arena, const PossibleFaces *faces) {
    ThrowReader reader = {run, arena, faces, .most_words = 1};
    for (size_t i = 0; i < faces->listed->count && run_spend(run, STEPS_PER_FACE); i++) {
        add_spellings(&reader, &faces->listed->sets[i].face);
    }
    return reader;
}

bool opens_throw(Run *run, Arena *arena, const PossibleFaces *faces, const char *typed) {
    ThrowReader reader = reader_of(run, arena, faces);
    Texts words = words_of(arena, typed);
    bool opens = false;
    for (size_t count = 1; !opens && count <= words.count && count <= reader.most_words + 2;
         count++) {
        Texts first = {words.items, count, count};
        opens = read_words(&reader, &first, false).unknown == NULL ||
                read_words(&reader, &first, true).unknown == NULL;
    }
    return opens;
}

const Pool *read_throw(Run *run, Arena *arena, const Item *pool, const PossibleFaces *faces,
                       const char *typed) {
    ThrowReader reader = reader_of(run, arena, faces);
    Texts words = words_of(arena, fold_typing(arena, with_plain_commas(arena, typed)));
    int64_t size = pool->node->pool_size;
    ThrowReading reading = read_words(&reader, &words, false);
    if (reading.unknown != NULL || (size >= 0 && reading.size != size)) {
        ThrowReading together = read_words(&reader, &words, true);
        bool fits = size < 0 || together.size == size;
        // Among a full set of faces, 11 is a wrong face rather than two more 1s.
        bool likelier = reading.unknown != NULL && (int64_t)words.count < size;
        bool is_better = together.unknown == NULL ? fits || likelier : likelier && faces->sides > 0;
        reading = is_better ? together : reading;
    }
    if (run->stopped) {
        return NULL;
    }
    if (reading.unknown != NULL || (size >= 0 && reading.size != size)) {
        report_misreading(&reader, pool, &reading, words.count);
        return NULL;
    }
    if (reading.size > LIMIT_DICE) {
        run_usage(run, MSG_JUDGE_TOO_MANY_FACES, count_text(arena, LIMIT_DICE));
        return NULL;
    }
    Pool *thrown = pool_new(arena, reading.sets.count);
    for (size_t i = 0; i < reading.sets.count; i++) {
        pool_add(thrown, reading.sets.items[i].face, reading.sets.items[i].count);
    }
    return pool_settle(thrown).pool;
}

// A record goes by its fields alone, as it may be typed: 14S, or (3, 5).
static void write_face(Buffer *text, Value face) {
    if (face.type != VALUE_RECORD) {
        value_write(text, face);
        return;
    }
    const List *fields = face.list;
    bool joined = fields->count == 2 && fields->items[0].type != fields->items[1].type;
    for (size_t i = 0; i < fields->count; i++) {
        buffer_add(text, joined ? "" : i == 0 ? "(" : ", ");
        value_write(text, fields->items[i]);
    }
    buffer_add(text, joined ? "" : ")");
}

Phrase throw_phrase(Arena *arena, const Pool *pool) {
    if (pool->size == 0) {
        return phrase_of(MSG_JUDGE_NO_FACES);
    }
    bool by_sets = pool->size > MOST_FACES_SPELLED;
    if (!by_sets && pool->sets[0].face.type != VALUE_RECORD) {
        return phrase_text(value_format(arena, value_pool(pool)));
    }
    Buffer text = {0};
    for (const Set *set = pool->sets; set < pool->sets + pool->count; set++) {
        for (int64_t i = 0; i < (by_sets ? 1 : set->count); i++) {
            buffer_add(&text, text.length == 0 ? "" : " ");
            write_face(&text, set->face);
        }
        if (by_sets && set->count > 1) {
            buffer_format(&text, "×%lld", (long long)set->count);
        }
    }
    return phrase_text(buffer_finish(&text, arena));
}
