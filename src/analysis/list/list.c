// `gamecalc list`: the shipped rule files, or those of any folder.
#include "base/messages/list.def"
#include "analysis/analysis.h"
#include "game/loader/shipped.h"
#include "report/report.h"

bool analyse_shelf(Run *run, const char *folder, Report *report) {
    ShippedGames games = {0};
    if (!read_shipped_games(run, &report->arena, folder, &games)) {
        return false;
    }
    report_title(report, SAY(report, MSG_LIST_TITLE));
    ReportTable *rows = report_rows(report, report->json, "rules");
    for (size_t i = 0; i < games.count; i++) {
        const ShippedGame *game = &games.items[i];
        Json *object = report_next_row(rows);
        report_cell(rows, "name", MSG_LIST_NAME, cell_code(game->name));
        report_cell(rows, "title", MSG_GAME, cell_text(game->title));
        report_cell(rows, "summary", MSG_LIST_SUMMARY,
                    cell_text(game->summaries[report->options.language]), COLUMN_WRAPS);
        report_cell(rows, "extends", NULL, cell_text(game->parent), COLUMN_HIDDEN);
        report_cell(rows, "file", NULL, cell_text(game->path), COLUMN_HIDDEN);
        json_text(object, "summary_zh", game->summaries[LANGUAGE_CHINESE]);
    }
    report_sentence(report, SENTENCE_NOTE, MSG_LIST_HOW_TO_USE, folder);
    return true;
}
