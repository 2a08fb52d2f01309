// The dice that stand for a rank on the sheet.
#ifndef GAMECALC_ANALYSIS_SHEET_PICTURE_H
#define GAMECALC_ANALYSIS_SHEET_PICTURE_H

#include "engine/engine.h"
#include "report/report.h"

// The example, with blanks for the dice that may show any face but those that are drawn: of
// 4 4 1 2 5 6, for "exactly two 4s", only the 4s remain. `has_blanks` is set if there are any.
Cell rank_picture(Run *run, Report *report, const Game *game, const Category *category,
                  const Example *example, bool *has_blanks);

#endif
