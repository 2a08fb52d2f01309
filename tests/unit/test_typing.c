// Folding what was typed, and decoding what was saved.
#include "base/buffer.h"
#include "syntax/reader/read.h"
#include "syntax/typing.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

static void typing_folds_outside_texts(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"４ｄ６　ｃｏｕｎｔ（４）＞＝２；", "4d6 count(4)>=2;"},
        {"【１、２】 1。。6 1…6", "[1,2] 1..6 1..6"},
        {"a≥b≤c≠d×e÷f−g–h—i》j", "a>=b<=c!=d*e/f-g-h-i>j"},
        {"a =\u0338 b", "a != b"},
        {"\u200Bro\u00ADll\u00A0d6\uFEFF", "roll d6"},
        {"cafe\u0301 \"cafe\u0301\" \u1112\u1161\u11AB", "café \"café\" 한"},
        {"6² 1½ ￥5 5——3", "6² 1½ ￥5 5——3"},
        {"\"（４）、\"，４", "\"（４）、\",4"},
        {"“红” ‘a’ 「b」 „c“ ＂d＂", "\"红\" \"a\" \"b\" \"c\" \"d\""},
        {"”a“，“b“，“c\"，\"d”", "\"a\",\"b\",\"c\",\"d\""},
        {"\"说“好”\" “说“好””", "\"说“好”\" \"说“好”\""},
        {"“a\\”b”（", "\"a\\\"b\"("},
        {"「a: 1」", "「a: 1」"},
        {"a\xFF", "a\uFFFD"},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(fold_typing(&arena, cases[i][0]), cases[i][1]);
    }
    arena_free(&arena);
}

typedef struct {
    const char *bytes;
    size_t length;
    const char *encoding;
    const char *text;    // NULL if it is refused
    const char *message; // NULL if there is none
} Saved;

#define BYTES(literal) literal, sizeof(literal) - 1

static void files_decode_or_are_refused(void **state) {
    (void)state;
    static const Saved files[] = {
        {BYTES("1\r\n2\r3\n4\u20285\v6\x1A"), NULL, "1\n2\n3\n4\n5\n6", NULL},
        {BYTES("\xEF\xBB\xBF博"), "big5", "博", NULL},
        {BYTES("\xFF\xFE\x5A\x53\r\0\n\0"), NULL, "博\n", NULL},
        {BYTES("\xFE\xFF\x53\x5A\xD8\x3C\xDF\xB2"), NULL, "博🎲", NULL},
        {BYTES("\xFF\xFE\0\0\x5A\x53\0\0"), NULL, "博", NULL},
        {BYTES("\xB2\xA9"), NULL, "博", "--encoding"},
        {BYTES("\xB3\x5C"), "Big5", "許", NULL},
        {BYTES("\\\x8E\x5A"), "cp932", "\\算", NULL},
        {BYTES("caf\xE9"), "windows-1258", "café", NULL},
        {BYTES("z\0z\0"), "utf-16le", "zz", NULL},
        {BYTES(""), NULL, "", NULL},
        {BYTES("z\0z\0"), NULL, NULL, "not plain text"},
        {BYTES("\n\ncaf\xE9\n"), NULL, NULL, "line 3"},
        {BYTES("\xEF\xBB\xBF\n\xB2\xA9"), NULL, NULL, "line 2"},
        {BYTES("\xFF\xFE\x5A"), NULL, NULL, "UTF-16"},
        {BYTES("z"), "klingon", NULL, "klingon"},
        {BYTES("\xE9"), "ascii//IGNORE", NULL, "no encoding"},
        {BYTES("\177ELF\2\1\1\0\0\0"), NULL, NULL, "not plain text"},
        {BYTES("z\0"), "latin1", NULL, "not plain text"},
        {BYTES("roll d6\n\0"), NULL, NULL, "line 2"},
    };
    for (const Saved *file = files; file < files + COUNT_OF(files); file++) {
        Run run;
        run_init(&run);
        const Source *source =
            source_decode(&run, &run.arena, "f", file->bytes, file->length, file->encoding);
        assert_string_equal(source == NULL ? "refused" : source->text,
                            file->text == NULL ? "refused" : file->text);
        assert_int_equal(run.diagnostics.count, file->message != NULL);
        if (file->message != NULL) {
            assert_non_null(strstr(
                phrase_words(&run.arena, LANGUAGE_ENGLISH, run.diagnostics.items[0]->message),
                file->message));
        }
        run_free(&run);
    }
}

static void the_limit_on_a_file_is_exact(void **state) {
    (void)state;
    Buffer spaces = {0};
    buffer_repeat(&spaces, " ", LIMIT_FILE_BYTES + 1);
    Run run;
    run_init(&run);
    assert_non_null(source_decode(&run, &run.arena, "f", spaces.text, LIMIT_FILE_BYTES, NULL));
    assert_null(source_decode(&run, &run.arena, "f", spaces.text, LIMIT_FILE_BYTES + 1, NULL));
    assert_int_equal(run.status, SEVERITY_LIMIT);
    run_free(&run);
    buffer_free(&spaces);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(typing_folds_outside_texts),
        cmocka_unit_test(files_decode_or_are_refused),
        cmocka_unit_test(the_limit_on_a_file_is_exact),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
