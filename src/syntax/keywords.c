#include "syntax/token.h"

const Keyword KEYWORDS[TOKEN_KIND_COUNT] = {
    // Statement words.
    [TOKEN_CATEGORY] = {"category", "rule case outcome result 类别 類別 分类 奖项 獎項",
                        "category pair when most = 2 pays 3"},
    [TOKEN_LET] = {"let", "var const def define function 令 设 設 定义 定義", "let bonus = 2"},
    [TOKEN_ROLL] = {"roll", "throw toss flip dice 掷 擲 投 摇 搖 扔 掷骰 掷骰子 投掷", "roll 3d6"},
    [TOKEN_SHOW] = {"show", "print output display plot 显示 顯示 输出", "show sum as total"},
    [TOKEN_GAME] = {"game", "title name 游戏 遊戲 标题 標題 名称", "game \"My game\""},
    [TOKEN_EVENT] = {"event", "probability chance 事件 概率", "event high when sum > 10"},
    [TOKEN_PRIZE] = {"prize", "奖品 獎品", "prize pair stock 8 worth 2"},
    [TOKEN_OTHERWISE] = {"otherwise", "default other 否则 否則 其他 其它 其余",
                         "otherwise nothing pays 0"},
    [TOKEN_DRAW] = {"draw", "pick deal 抽 摸 抽取", "draw 2 from {\"red\": 3, \"blue\": 5}"},
    [TOKEN_DIE] = {"die", "", "die coin = [\"heads\", \"tails\"]"},
    [TOKEN_URN] = {"urn", "bag deck box 袋 袋子 牌堆", "urn bag = {\"red\": 3, \"blue\": 5}"},
    [TOKEN_GROUP] = {"group", "组 組 分组", "group wins = pair, triple"},
    [TOKEN_GIVEN] = {"given", "assume suppose 已知 假设", "given sum > 4"},
    [TOKEN_EXTENDS] = {"extends", "import include use inherit inherits 继承 繼承 基于",
                       "extends \"other.rules\""},
    [TOKEN_CHANGE] = {"change", "modify edit replace override 修改 更改",
                      "change pair when most >= 2"},
    [TOKEN_REMOVE] = {"remove", "delete drop 删除 刪除 去掉", "remove pair, triple"},
    [TOKEN_PAYOUT] = {"payout", "", "payout 2 * count(6)"},
    [TOKEN_STAKE] = {"stake", "bet cost wager fee 赌注 賭注 下注 本金", "stake 1"},
    [TOKEN_ROUNDS] = {"rounds", "局数 轮数 回合", "rounds 10"},
    [TOKEN_PLAYERS] = {"players", "seats 玩家 人数 人數", "players 6"},
    [TOKEN_AWARD] = {"award", "", "award 1 pair when most = 3"},
    [TOKEN_SWEEP] = {"sweep", "", "sweep when most = 6"},
    [TOKEN_STOP] = {"stop", "", "stop when gone"},
    [TOKEN_OVERTIME] = {"overtime", "", "overtime 1"},
    [TOKEN_LAPS] = {"laps", "", "laps 20"},
    [TOKEN_NOTE] = {"note", "备注 備註 注 附注", "note \"A die off the table voids the throw.\""},
    [TOKEN_TAKE] = {"take", "追 抢走", "take 1 pair when most = 3"},
    [TOKEN_SHARE] = {"share", "平分 分掉", "share when most = 6"},
    [TOKEN_TIES] = {"ties", "平手", "ties later when most = 6"},
    [TOKEN_MAXIMISE] = {"maximise", "最大化", "maximise total"},
    [TOKEN_MINIMISE] = {"minimise", "最小化", "minimise throws"},
    [TOKEN_STRATEGY] = {"strategy", "policy 策略 打法",
                        "strategy move = \"hold\" when total >= 20"},
    [TOKEN_PLAY] = {"play", "begin 开始", "play"},
    [TOKEN_TRACK] = {"track", "记录 变量", "track total = 0"},
    [TOKEN_SET] = {"set", "update assign 改为", "set total = total + 1"},
    [TOKEN_REPEAT] = {"repeat", "loop 重复 循环", "repeat 3 times"},
    [TOKEN_LEAVE] = {"leave", "break exit quit return 退出 离开 跳出", "leave when total >= 20"},
    [TOKEN_CHOOSE] = {"choose", "select decide 选 选择", "choose move from [\"roll\", \"hold\"]"},
    [TOKEN_END_BLOCK] = {"end", "endif done fi 结束 完", "end"},

    // Words of steps.
    [TOKEN_WHILE] = {"while", NULL, NULL},
    [TOKEN_PASSES] = {"times", NULL, NULL},
    [TOKEN_ANY_NUMBER] = {"any", NULL, NULL},
    [TOKEN_WHERE] = {"where", NULL, NULL},
    [TOKEN_BY] = {"by", NULL, NULL},

    // Clause words.
    [TOKEN_PAYS] = {"pays",
                    "pay paid payout wins win gives 赔 賠 赔率 賠率 奖金 獎金 奖励 赢 贏 得 支付",
                    NULL},
    [TOKEN_TIEBREAK] = {"tiebreak", "tie tiebreaker 比 比大小", NULL},
    [TOKEN_LABEL] = {"label", "note description 说明 說明 标签 標籤 备注", NULL},
    [TOKEN_BEFORE] = {"before", "above 之前 高于", NULL},
    [TOKEN_AFTER] = {"after", "below 之后 之後 低于", NULL},
    [TOKEN_JOINS] = {"joins", "加入 属于", NULL},
    [TOKEN_UNTIL] = {"until", "till 直到", NULL},
    [TOKEN_TRIES] = {"tries", "try attempts 最多", NULL},
    [TOKEN_AS] = {"as", "named called 作为 叫", NULL},
    [TOKEN_STOCK] = {"stock", "count quantity 数量 數量 库存", NULL},
    [TOKEN_WORTH] = {"worth", "value 价值 價值 值", NULL},
    [TOKEN_CONTESTED] = {"contested", "争夺", NULL},
    [TOKEN_STOLEN] = {"stolen", "steal 抢", NULL},

    // Reserved words.
    [TOKEN_IT] = {"it", NULL, NULL},
    [TOKEN_TRUE] = {"true", NULL, NULL},
    [TOKEN_FALSE] = {"false", NULL, NULL},
    [TOKEN_AND] = {"and", "but 且 并且 並且 而且 和 与 與 同时", NULL},
    [TOKEN_OR] = {"or", "或 或者", NULL},
    [TOKEN_NOT] = {"not", NULL, NULL},
    [TOKEN_IN] = {"in", "among 在", NULL},
    [TOKEN_IF] = {"if", NULL, NULL},
    [TOKEN_THEN] = {"then", "那么 那麼 则 則 就", NULL},
    [TOKEN_ELSE] = {"else", "otherwise elif elsif elseif 否则 否則", NULL},
    [TOKEN_FOR] = {"for", NULL, NULL},
    [TOKEN_OF] = {"of", NULL, NULL},
    [TOKEN_FROM] = {"from", "out 从 從", NULL},
    [TOKEN_WHEN] = {"when", "if where whenever while on 当 當 如果 若 条件", NULL},

    // Signs.
    [TOKEN_IS] = {"=", "is are be equals equal eq 是 为 為 等于 等於", NULL},
    [TOKEN_EQUAL] = {"==", NULL, NULL},
    [TOKEN_UNEQUAL] = {"!=", "isnt ne 不是 不等于 不等於", NULL},
    [TOKEN_LESS] = {"<", "less under lt 小于 小於 少于", NULL},
    [TOKEN_AT_MOST] = {"<=", "le 至多 不超过 小于等于", NULL},
    [TOKEN_GREATER] = {">", "greater more over exceeds gt 大于 大於 多于 超过", NULL},
    [TOKEN_AT_LEAST] = {">=", "ge 至少 不少于 大于等于", NULL},
    [TOKEN_RANGE] = {"..", "to through 到 至", NULL},
    [TOKEN_PLUS] = {"+", "plus 加 十", NULL},
    [TOKEN_MINUS] = {"-", "minus 减 減 一 ー", NULL},
    [TOKEN_TIMES] = {"*", "x times 乘 乘以", NULL},
    [TOKEN_DIVIDE] = {"/", "div divided 除 除以", NULL},
    [TOKEN_REMAINDER] = {"%", "mod modulo", NULL},
    [TOKEN_POWER] = {"^", NULL, NULL},
    [TOKEN_DOT] = {".", NULL, NULL},
    [TOKEN_COMMA] = {",", NULL, NULL},
    [TOKEN_COLON] = {":", NULL, NULL},
    [TOKEN_SEMICOLON] = {";", NULL, NULL},
    [TOKEN_OPEN_ROUND] = {"(", NULL, NULL},
    [TOKEN_OPEN_SQUARE] = {"[", NULL, NULL},
    [TOKEN_OPEN_CURLY] = {"{", NULL, NULL},
    [TOKEN_CLOSE_ROUND] = {")", NULL, NULL},
    [TOKEN_CLOSE_SQUARE] = {"]", NULL, NULL},
    [TOKEN_CLOSE_CURLY] = {"}", NULL, NULL},
};

TokenKind keyword_named(const char *text, TokenKind first, TokenKind last) {
    int initial = *text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text;
    for (TokenKind kind = first; kind <= last; kind++) {
        // This runs for most tokens, and the first character rules out nearly every row.
        if (KEYWORDS[kind].spelling[0] == initial && is_spelled(text, KEYWORDS[kind].spelling)) {
            return kind;
        }
    }
    return TOKEN_END;
}

TokenKind statement_word(const Token *token) {
    if (token->kind != TOKEN_NAME) {
        return TOKEN_END;
    }
    return is_spelled(token->text, "maximize") ? TOKEN_MAXIMISE
           : is_spelled(token->text, "minimize")
               ? TOKEN_MINIMISE
               : keyword_named(token->text, FIRST_STATEMENT_WORD, LAST_STATEMENT_WORD);
}
