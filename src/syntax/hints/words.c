// Slips in the language's own words: misspelt, run into a neighbour, or borrowed from Chinese,
// English or another program.
#include "syntax/hints/slip.h"

#include "base/suggest.h"

#include <string.h>

typedef struct {
    const char *spelling;
    const char *other_words; // what people write for it
} Wording;

static const Wording WORDINGS[TOKEN_KIND_COUNT] = {
    [TOKEN_PAYS] = {"pays",
                    "pay paid payout wins win gives 赔 賠 赔率 賠率 奖金 獎金 奖励 赢 贏 得 支付"},
    [TOKEN_TIEBREAK] = {"tiebreak", "tie tiebreaker 比 比大小"},
    [TOKEN_LABEL] = {"label", "note description 说明 說明 标签 標籤 备注"},
    [TOKEN_BEFORE] = {"before", "above 之前 高于"},
    [TOKEN_AFTER] = {"after", "below 之后 之後 低于"},
    [TOKEN_JOINS] = {"joins", "加入 属于"},
    [TOKEN_UNTIL] = {"until", "till 直到"},
    [TOKEN_TRIES] = {"tries", "try attempts 最多"},
    [TOKEN_AS] = {"as", "named called 作为 叫"},
    [TOKEN_STOCK] = {"stock", "count quantity 数量 數量 库存"},
    [TOKEN_WORTH] = {"worth", "value 价值 價值 值"},
    [TOKEN_CONTESTED] = {"contested", "争夺"},
    [TOKEN_STOLEN] = {"stolen", "steal 抢"},
    [TOKEN_AND] = {"and", "but 且 并且 並且 而且 和 与 與 同时"},
    [TOKEN_OR] = {"or", "或 或者"},
    [TOKEN_IN] = {"in", "among 在"},
    [TOKEN_THEN] = {"then", "那么 那麼 则 則 就"},
    [TOKEN_ELSE] = {"else", "otherwise elif elsif elseif 否则 否則"},
    [TOKEN_FROM] = {"from", "out 从 從"},
    [TOKEN_WHEN] = {"when", "if where whenever while on 当 當 如果 若 条件"},
    [TOKEN_IS] = {"=", "is are be equals equal eq 是 为 為 等于 等於"},
    [TOKEN_UNEQUAL] = {"!=", "isnt ne 不是 不等于 不等於"},
    [TOKEN_LESS] = {"<", "less under lt 小于 小於 少于"},
    [TOKEN_AT_MOST] = {"<=", "le 至多 不超过 小于等于"},
    [TOKEN_GREATER] = {">", "greater more over exceeds gt 大于 大於 多于 超过"},
    [TOKEN_AT_LEAST] = {">=", "ge 至少 不少于 大于等于"},
    [TOKEN_RANGE] = {"..", "to through 到 至"},
    [TOKEN_PLUS] = {"+", "plus 加 十"},
    [TOKEN_MINUS] = {"-", "minus 减 減 一 ー"},
    [TOKEN_TIMES] = {"*", "x times 乘 乘以"},
    [TOKEN_DIVIDE] = {"/", "div divided 除 除以"},
    [TOKEN_REMAINDER] = {"%", "mod modulo"},
    [TOKEN_COLON] = {":", ""},
    [TOKEN_EXTENDS] = {NULL, "import include use inherit inherits 继承 繼承 基于"},
    [TOKEN_GAME] = {NULL, "title name 游戏 遊戲 标题 標題 名称"},
    [TOKEN_LET] = {NULL, "var const def define set function 令 设 設 定义 定義"},
    [TOKEN_URN] = {NULL, "bag deck box 袋 袋子 牌堆"},
    [TOKEN_ROLL] = {NULL, "throw toss flip dice 掷 擲 投 摇 搖 扔 掷骰 掷骰子 投掷"},
    [TOKEN_DRAW] = {NULL, "pick take deal choose 抽 摸 抽取"},
    [TOKEN_CATEGORY] = {NULL, "rule case outcome result 类别 類別 分类 奖项 獎項"},
    [TOKEN_OTHERWISE] = {NULL, "default other 否则 否則 其他 其它 其余"},
    [TOKEN_CHANGE] = {NULL, "modify edit replace override 修改 更改"},
    [TOKEN_REMOVE] = {NULL, "delete drop 删除 刪除 去掉"},
    [TOKEN_GROUP] = {NULL, "组 組 分组"},
    [TOKEN_EVENT] = {NULL, "probability chance 事件 概率"},
    [TOKEN_GIVEN] = {NULL, "assume suppose 已知 假设"},
    [TOKEN_SHOW] = {NULL, "print output display plot 显示 顯示 输出"},
    [TOKEN_STAKE] = {NULL, "bet cost wager fee 赌注 賭注 下注 本金"},
    [TOKEN_ROUNDS] = {NULL, "repeat 局数 轮数 回合"},
    [TOKEN_PLAYERS] = {NULL, "seats 玩家 人数 人數"},
    [TOKEN_PRIZE] = {NULL, "奖品 獎品"},
};

const char *spelling_of(TokenKind kind) {
    return WORDINGS[kind].spelling;
}

static bool is_other_word(const Token *token, TokenKind kind) {
    return WORDINGS[kind].other_words != NULL && is_among(token->text, WORDINGS[kind].other_words);
}

// Chinese has no spaces, so `category状元` and `pays5` come naturally.
static bool runs_on(const char *text, const char *word) {
    char start[16] = "";
    size_t length = strlen(word);
    if (strlen(text) <= length) {
        return false;
    }
    memcpy(start, text, length);
    char next = (char)(text[length] | 0x20);
    bool dice_follow = next == 'd' && text[length + 1] >= '0' && text[length + 1] <= '9';
    return is_spelled(start, word) && (next < 'a' || next > 'z' || dice_follow);
}

const StatementWord *statement_meant(const Token *token) {
    Suggestion nearest = {.typed = token->text};
    const StatementWord *meant = NULL;
    for (const StatementWord *word = STATEMENT_WORDS; word->word != NULL && is_name(token);
         word++) {
        if (is_other_word(token, word->kind) || runs_on(token->text, word->word)) {
            return word;
        }
        suggest(&nearest, word->word);
        meant = nearest.best == word->word ? word : meant;
    }
    return meant;
}

// The kind, from `first` to `last` and among `expected` unless that is NULL, that a word may have
// been meant as; or TOKEN_END.
static TokenKind kind_meant(const Token *token, TokenKind first, TokenKind last,
                            const bool *expected) {
    Suggestion nearest = {.typed = token->text};
    TokenKind meant = TOKEN_END;
    for (TokenKind kind = first; kind <= last; kind++) {
        const char *spelling = spelling_of(kind);
        if (spelling == NULL || (expected != NULL && !expected[kind])) {
            continue;
        }
        if (is_other_word(token, kind) || (kind <= TOKEN_WHEN && runs_on(token->text, spelling))) {
            return kind;
        }
        if (token->kind == TOKEN_NAME) {
            suggest(&nearest, spelling);
            meant = nearest.best == spelling ? kind : meant;
        }
    }
    return meant;
}

const char *clause_meant(const Token *token) {
    return token->kind == TOKEN_NAME ? spelling_of(kind_meant(token, TOKEN_PAYS, TOKEN_WHEN, NULL))
                                     : NULL;
}

const char *word_at_start(const char *name) {
    char first[4] = "";
    if ((*name & 0xF0) == 0xE0) {
        memcpy(first, name, 3);
    }
    for (TokenKind kind = TOKEN_PAYS; kind <= TOKEN_RANGE; kind++) {
        const Wording *wording = &WORDINGS[kind];
        if (wording->spelling != NULL &&
            (is_spelled(name, wording->spelling) || runs_on(name, wording->spelling) ||
             is_among(first, wording->other_words))) {
            return wording->spelling;
        }
    }
    return NULL;
}

bool blame_word(Slip *slip, const Token *token, const char *meant) {
    if (runs_on(token->text, meant)) {
        blame(slip, token, token, "a space is missing after `%s`", meant);
        return cure(slip, "write `%s %s`", meant, token->text + strlen(meant));
    }
    blame(slip, token, token,
          token == slip->first ? "a rule does not start with `%s`" : "`%s` does not belong here",
          typed_token(slip, token));
    return cure(slip, "did you mean `%s`?", meant);
}

// `category 状元when ...`
static bool explain_swallowed_word(Slip *slip) {
    const Token *name = slip->before;
    size_t length = strlen(name->text);
    for (TokenKind kind = TOKEN_PAYS; kind <= TOKEN_WHEN && name->kind == TOKEN_NAME; kind++) {
        const char *word = expects(slip, kind) ? spelling_of(kind) : NULL;
        size_t start = word != NULL && length > strlen(word) ? length - strlen(word) : 0;
        if (start > 0 && (name->text[start - 1] & 0x80) != 0 &&
            is_spelled(name->text + start, word)) {
            blame(slip, name, name, "a space is missing before `%s`", word);
            return cure(slip, "write `%.*s %s`", (int)start, name->text, word);
        }
    }
    return false;
}

TokenKind word_meant(const Slip *slip) {
    // A misspelt word does not carry a statement on to the next line, as the right one would.
    bool on_next_line = slip->kind == TOKEN_END && slip->at->kind == TOKEN_NAME &&
                        statement_meant(slip->at) == NULL;
    if (!on_next_line && slip->kind != TOKEN_NAME && slip->kind != TOKEN_IF) {
        return TOKEN_END;
    }
    return kind_meant(slip->at, TOKEN_PAYS, TOKEN_REMAINDER, slip->stuck->expected);
}

bool explain_wrong_word(Slip *slip) {
    TokenKind meant = word_meant(slip);
    if (meant == TOKEN_END) {
        const char *start =
            slip->kind == TOKEN_NAME && follows_value(slip) ? word_at_start(slip->at->text) : NULL;
        return explain_swallowed_word(slip) || (start != NULL && blame_word(slip, slip->at, start));
    }
    bool negated =
        meant == TOKEN_IS && slip->at[1].kind == TOKEN_NOT && expects(slip, TOKEN_UNEQUAL);
    blame_word(slip, slip->at, spelling_of(negated ? TOKEN_UNEQUAL : meant));
    return meant != TOKEN_ELSE || !is_among(slip->at->text, "elif elsif elseif") ||
           cure(slip, "another choice follows as `else if`");
}
