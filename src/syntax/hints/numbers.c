// Slips in numbers and dice. None may change a number silently, and each gets its right spelling.
#include "syntax/hints/slip.h"

#include "base/buffer.h"

#include <string.h>

#define DIGITS "0123456789"

static const char MONEY[] =
    "元 块 塊 圆 圓 块钱 塊錢 元钱 円 yuan rmb cny usd eur gbp dollar dollars "
    "euro euros pound pounds peso pesos";
static const char UNITS[] =
    "个 個 颗 顆 粒 枚 张 張 份 次 局 轮 輪 圈 人 点 點 分 角 毛 倍 players "
    "rounds laps times points cents balls cards";
static const char DICE_WORDS[] =
    "dice die 骰 骰子 个骰子 個骰子 颗骰子 顆骰子 粒骰子 枚骰子 个色子";

static const struct {
    const char *words;
    int zeros;
} MULTIPLES[] = {
    {"百", 2}, {"千 k thousand", 3}, {"万 萬 w", 4}, {"百万 百萬 m million", 6}, {"亿 億", 8}};

// The number times a power of ten, which is at least -2.
static const char *shifted(Arena *arena, const char *number, int zeros) {
    Buffer digits = {0};
    buffer_add(&digits, "000");
    size_t point = 0;
    for (const char *at = number; *at != '\0'; at++) {
        point = *at == '.' ? digits.length : point;
        buffer_add_bytes(&digits, at, *at != '.' && *at != '_');
    }
    point = (size_t)((long)(point > 0 ? point : digits.length) + zeros);
    buffer_repeat(&digits, "0", point > digits.length ? point - digits.length : 0);
    size_t end = digits.length;
    const char *all = buffer_finish(&digits, arena);
    while (end > point && all[end - 1] == '0') {
        end--;
    }
    size_t start = strspn(all, "0") < point ? strspn(all, "0") : point - 1;
    return arena_format(arena, "%.*s%s%.*s", (int)(point - start), all + start,
                        end > point ? "." : "", (int)(end - point), all + point);
}

static size_t whole_digits(const Token *token) {
    bool numeric = token->kind == TOKEN_NUMBER || token->kind == TOKEN_ZERO_LED_NUMBER ||
                   token->kind == TOKEN_GLUED_NUMBER;
    return numeric ? strspn(token->text, DIGITS) : 0;
}

static bool is_leading_group(const Token *token) {
    size_t digits = whole_digits(token);
    return digits > 0 && digits <= 3 && token->text[digits] == '\0';
}

// The next group of three digits in a number such as 1,500,000 or 1 500, or else `group`.
static const Token *next_group(const Token *group, bool by_space) {
    const Token *next = group + 1;
    if (!is_leading_group(group) || next->starts_line) {
        return group;
    }
    bool separated = (next->kind == TOKEN_COMMA || strcmp(next->text, "'") == 0) &&
                     touches_next(group) && touches_next(next);
    next += separated;
    return (separated || by_space) && whole_digits(next) == 3 ? next : group;
}

static const Token *last_group(const Token *group, bool by_space) {
    for (const Token *next = next_group(group, by_space); next != group;
         next = next_group(group, by_space)) {
        group = next;
    }
    return group;
}

static const char *joined_groups(Arena *arena, const Token *first, const Token *last,
                                 const char *between) {
    enum { MOST_TOKENS = 40 };
    Buffer joined = {0};
    for (const Token *token = first; token <= last && token < first + MOST_TOKENS; token++) {
        if (whole_digits(token) > 0) {
            buffer_add(&joined, token > first ? between : "");
            buffer_add_bytes(&joined, token->text, strspn(token->text, DIGITS "."));
        }
    }
    return buffer_finish(&joined, arena);
}

// Looks for a number in groups that reaches `at`, or the token before it.
static bool explain_groups(Slip *slip) {
    for (const Token *first = slip->first; first < slip->at; first++) {
        const Token *last = last_group(first, true);
        bool reaches = last >= slip->at || (last + 1 == slip->at && expects(slip, TOKEN_COLON));
        if (last > first && reaches) {
            bool spaced = whole_digits(first + 1) > 0;
            blame(slip, first, last, "a number cannot have a %s in it",
                  spaced                         ? "space"
                  : first[1].kind == TOKEN_COMMA ? "comma"
                                                 : "quote");
            cure(slip, "write %s or %s", joined_groups(slip->arena, first, last, ""),
                 joined_groups(slip->arena, first, last, "_"));
            return !spaced || slip->bracket == NULL ||
                   cure(slip, "or put a comma between two numbers");
        }
        first = last;
    }
    return false;
}

void warn_of_thousands(Run *run, const Source *source, const Token *first, const Token *end) {
    size_t depth = 0;
    for (const Token *token = first; token < end && run->diagnostics.count < LIMIT_ERRORS;
         token++) {
        depth += is_opening(token);
        depth -= is_closing(token);
        const Token *last = depth > 0 ? last_group(token, false) : token;
        if (last == token) {
            continue;
        }
        // A wide comma brings its own space, and [100,200,300] is plainly a list.
        bool narrow = token[1].end - token[1].start == 1;
        bool comma_before = token[-1].kind == TOKEN_COMMA;
        bool comma_after = last[1].kind == TOKEN_COMMA;
        bool in_tight_list =
            (comma_before && touches_next(token - 1)) || (comma_after && touches_next(last + 1));
        bool like_thousands =
            comma_before || comma_after || (last == token + 2 && whole_digits(token) < 3);
        if (narrow && !in_tight_list && like_thousands) {
            Arena arena = {0};
            const char *apart = joined_groups(&arena, token, last, ", ");
            Diagnostic *warning = run_warningf(run, ((Span){source, token->start, last->end}),
                                               "this is read as separate numbers: %s", apart);
            run_hintf(run, warning, "write %s for one number, or put a space after each comma",
                      joined_groups(&arena, token, last, "_"));
            arena_free(&arena);
            return;
        }
        token = last;
    }
}

static bool cure_money(Slip *slip, const char *amount) {
    return cure(slip, "write just %s: all the money in a game is in one currency", amount);
}

bool explain_money_sign(Slip *slip) {
    const Token *at = slip->at;
    const Token *amount = follows_value(slip) ? slip->before : at + 1;
    blame(slip, at, at, "money is written without a currency sign");
    if (amount->kind != TOKEN_NUMBER || amount->starts_line) {
        return cure_money(slip, "the number");
    }
    return cure_money(slip, joined_groups(slip->arena, amount, last_group(amount, false), ""));
}

// A word after a number, from `from` to `at`.
static bool explain_unit(Slip *slip, const Token *from, const char *number, const char *unit) {
    if (is_among(unit, MONEY)) {
        blame(slip, from, slip->at, "money is written without the name of its currency");
        return cure_money(slip, number);
    }
    if (is_among(unit, DICE_WORDS)) {
        blame(slip, from, slip->at, "dice are written with their number of sides");
        return cure(slip, "write %sd6 for %s dice with six sides", number, number);
    }
    if (is_among(unit, UNITS)) {
        blame(slip, from, slip->at, "a number is written without its unit");
        return cure(slip, "leave out `%s`", unit);
    }
    for (size_t i = 0; i < COUNT_OF(MULTIPLES); i++) {
        if (is_among(unit, MULTIPLES[i].words)) {
            blame(slip, from, slip->at, "a number is written out in digits");
            return cure(slip, "write %s", shifted(slip->arena, number, MULTIPLES[i].zeros));
        }
    }
    return false;
}

// `rest` follows the number and starts with d.
static bool explain_dice(Slip *slip, const char *number, const char *rest) {
    const Token *at = slip->at;
    size_t sides = strspn(rest + 1, DIGITS);
    const char *dice = arena_format(slip->arena, "%sd%.*s", number, (int)sides, rest + 1);
    const char *suffix = rest + 1 + sides;
    const char *amount = suffix + strcspn(suffix, DIGITS);
    const char *letters = arena_slice(slip->arena, suffix, (size_t)(amount - suffix));
    blame(slip, at, at, "`%s` is not dice notation", typed_token(slip, at));
    if (strchr(number, '.') != NULL) {
        return cure(slip, "the number of dice is a whole number, as in 3d6");
    }
    if (sides == 0 && is_among(suffix, "f")) {
        return cure(slip, "write %s of [-1, 0, 1] for Fudge dice", number);
    }
    if (sides == 0 && at[1].kind == TOKEN_REMAINDER) {
        return cure(slip, "write %sd100", number);
    }
    if (sides == 0) {
        return cure(slip, "write %sd6, or %s of d(n) for n sides", number, number);
    }
    if (is_among(letters, "k h b keep") || is_among(letters, "d drop")) {
        return cure(slip, "write %skh%s to keep the highest, or %sdl%s to drop the lowest", dice,
                    amount, dice, amount);
    }
    if (is_among(letters, "r ro rr")) {
        return cure(slip, "write %s.reroll(%s)", dice, *amount == '\0' ? "1" : amount);
    }
    if (is_among(letters, "x e")) {
        return cure(slip, "write %s * 2 to multiply, or %s.explode(3) for exploding dice", dice,
                    dice);
    }
    return cure(slip, "put a space after %s; only kh, kl, dh or dl can follow it, as in 4d6kh3",
                dice);
}

static bool explain_glued(Slip *slip) {
    const Token *at = slip->at;
    size_t length = strspn(at->text, DIGITS "._");
    const char *number = arena_slice(slip->arena, at->text, length);
    const char *rest = at->text + length;
    if (explain_unit(slip, at, number, rest)) {
        return true;
    }
    if (is_among(rest, "d df") || ((*rest | 0x20) == 'd' && strspn(rest + 1, DIGITS) > 0)) {
        return explain_dice(slip, number, rest);
    }
    blame(slip, at, at, "a number cannot touch a name, as in `%s`", typed_token(slip, at));
    const char *word = word_at_start(rest);
    if (word != NULL) {
        return cure(slip, "write `%s %s`, with spaces", number, word);
    }
    bool digits_follow = *rest != '\0' && strspn(rest + 1, DIGITS) > 0;
    if (*rest == '\0' || number[length - 1] == '_') {
        return cure(slip, "a `_` in a number stands between two digits, as in 1_000");
    }
    if ((*rest | 0x20) == 'e' &&
        (digits_follow || (rest[1] == '\0' && at[1].kind == TOKEN_MINUS))) {
        return cure(slip, "write %s * 10 ^ %s", number, digits_follow ? rest + 1 : "-3");
    }
    if ((*rest | 0x20) == 'x' && digits_follow) {
        return cure(slip, "write %s * %s", number, rest + 1);
    }

    return cure(slip,
                "put a space or a sign between them, as in %s * %s, or quote it if it is a text",
                number, rest);
}

bool explain_number_token(Slip *slip) {
    const Token *at = slip->at;
    if (explain_groups(slip)) {
        return true;
    }
    if (slip->kind == TOKEN_ZERO_LED_NUMBER &&
        (slip->before == NULL || slip->before->kind != TOKEN_DOT)) {
        blame(slip, at, at, "a number of three or more digits does not start with 0");
        if (at->text[strspn(at->text, DIGITS "._")] != '\0') {
            return cure(slip, "leave out the leading zeros");
        }
        return cure(slip, "write %s, or \"%s\" if it is a text", shifted(slip->arena, at->text, 0),
                    at->text);
    }
    if (slip->kind == TOKEN_PERCENT && slip->before != NULL) {
        const char *number = slip->before->text;
        blame(slip, slip->before, at, "a number cannot be written as a percentage");
        cure(slip, "write %s or %s / 100", shifted(slip->arena, number, -2), number);
        return at[1].kind != TOKEN_MINUS ||
               cure(slip, "for a remainder, put a space before the `%%`");
    }
    return slip->kind == TOKEN_GLUED_NUMBER && explain_glued(slip);
}

static bool explain_decimals(Slip *slip) {
    const Token *at = slip->at;
    const Token *before = slip->before;
    if (slip->kind == TOKEN_DOT && at[1].kind == TOKEN_NUMBER && touches_next(at)) {
        blame(slip, at, at + 1, "a number starts with a digit");
        return cure(slip, "write 0.%s", at[1].text);
    }
    if (before->kind == TOKEN_DOT && before > slip->first && before[-1].kind == TOKEN_NUMBER &&
        whole_digits(at) > 0 && !at->starts_line) {
        blame(slip, before - 1, at, "`%s` is not a number", typed(slip, before - 1, at));
        return cure(slip, "write decimals as 1.5, thousands as 1_000_000, and a range as 1..6");
    }
    if (slip->kind == TOKEN_COMMA && before->kind == TOKEN_NUMBER && at[1].kind == TOKEN_NUMBER &&
        touches_next(before) && touches_next(at) && at[2].kind != TOKEN_COMMA &&
        at->end - at->start == 1 && slip->bracket == NULL) {
        blame(slip, before, at + 1, "a number cannot have a comma in it");
        return cure(slip, "write %s.%s for a decimal, or [%s, %s] for a list", before->text,
                    at[1].text, before->text, at[1].text);
    }
    return false;
}

bool explain_number(Slip *slip) {
    const Token *at = slip->at;
    const Token *before = slip->before;
    if (before->kind == TOKEN_REMAINDER && before > slip->first && is_among(before[-1].text, "d")) {
        blame(slip, before - 1, before, "`d%%` is not dice notation");
        return cure(slip, "write d100");
    }
    if (explain_decimals(slip)) {
        return true;
    }
    if (slip->kind == TOKEN_END || before->kind != TOKEN_NUMBER || !follows_value(slip)) {
        return false;
    }
    if (slip->kind == TOKEN_NUMBER && at[1].kind == TOKEN_DIVIDE && at[2].kind == TOKEN_NUMBER) {
        blame(slip, before, at + 2, "a whole number and a fraction need a `+` between them");
        return cure(slip, "write (%s + %s/%s)", before->text, at->text, at[2].text);
    }
    bool odds = (slip->kind == TOKEN_COLON || is_among(at->text, "to 赔 賠")) &&
                at[1].kind == TOKEN_NUMBER && before[-1].kind == TOKEN_PAYS;
    if (odds) {
        blame(slip, before, at + 1, "`pays` takes an amount of money, not odds");
        return cure(slip, "it includes the stake: with `stake 1`, odds of 3 to 1 are `pays 4`");
    }
    return slip->kind == TOKEN_NAME && at[1].kind != TOKEN_NUMBER &&
           explain_unit(slip, before, before->text, at->text);
}
