// What several games pay, side by side.
#include "analysis/compare/compare.h"
#include "base/messages/compare.def"
#include "base/messages/money.def"

typedef enum {
    ROW_STAKE,
    ROW_ROUNDS,
    ROW_MEAN,
    ROW_SD,
    ROW_RETURN,
    ROW_AHEAD,
    ROW_EVEN,
    ROW_BEHIND,
    ROW_COUNT
} MoneyRow;

// Of one round, or of the total of each game's rounds.
static void compare_winnings(const Comparison *comparison, bool of_rounds) {
    static const struct {
        const char *key;
        Message name;
    } figures[ROW_COUNT] = {
        {"stake", MSG_MONEY_STAKE},     {"rounds", MSG_COMPARE_ROUNDS},
        {"mean", MSG_COMPARE_MEAN_NET}, {"sd", MSG_SD},
        {"return", MSG_MONEY_RETURN},   {"ahead", MSG_MONEY_AHEAD},
        {"even", MSG_MONEY_EVEN},       {"behind", MSG_MONEY_BEHIND},
    };
    Report *report = comparison->report;
    Grid grid = {of_rounds ? "rounds" : "net", NULL, "", {0}};
    Cell *cells[ROW_COUNT];
    for (size_t i = 0; i < ROW_COUNT; i++) {
        cells[i] = grid_add(comparison, &grid, figures[i].key, SAY(report, figures[i].name))->cells;
    }
    bool any = false;
    for (size_t game = 0; game < comparison->count; game++) {
        const Money *money = comparison->games[game].money;
        const Winnings *winnings = of_rounds ? money->sum : money->net;
        if (winnings == NULL) {
            continue;
        }
        any = true;
        if (of_rounds) {
            cells[ROW_ROUNDS][game] = cell_exact(report_ratio(report, money->rounds, 1));
        } else {
            cells[ROW_STAKE][game] = cell_exact(report_keep(report, money->odds->game->stake));
            cells[ROW_RETURN][game] = share_cell(money->return_to_player);
        }
        cells[ROW_MEAN][game] = cell_signed(cell_decimal(winnings->mean));
        cells[ROW_SD][game] = cell_decimal(ratio_root(&report->arena, winnings->variance));
        cells[ROW_AHEAD][game] = cell_figure(CELL_PERCENT, winnings->ahead);
        cells[ROW_EVEN][game] = cell_figure(CELL_PERCENT, winnings->even);
        cells[ROW_BEHIND][game] = cell_figure(CELL_PERCENT, winnings->behind);
    }
    if (any) {
        report_section(report,
                       SAY(report, of_rounds ? MSG_COMPARE_MANY_ROUNDS : MSG_MONEY_HEADING));
        grid_report(comparison, &grid);
    }
}

void compare_money(const Comparison *comparison) {
    compare_winnings(comparison, false);
    compare_winnings(comparison, true);
}
