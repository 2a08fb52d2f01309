// What the parts of the HTML renderer share.
#ifndef GAMECALC_REPORT_HTML_HTML_H
#define GAMECALC_REPORT_HTML_HTML_H

#include "report/layout/sheet.h"

extern const char HTML_STYLE[];

// Escapes the text, for an element or a quoted attribute.
void html_text(Page *page, const char *text);
// `open` is a tag with its attributes, such as `p class="note"`.
void html_element(Page *page, const char *open, const char *text);
// A number in an attribute, to two decimals. It lasts until the next block.
NEVER_NULL const char *html_number(Page *page, double number);

// The six faces, for the dice to refer to.
void html_dice_symbols(Page *page);
// Whether every face in the column is from 1 to 6.
bool html_has_pips(const Sheet *sheet, const SheetColumn *column);
void html_dice(Page *page, const DicePicture *picture, bool has_pips);

void html_table(Page *page, const Sheet *sheet);
// `id` is different for each chart of the page.
void html_chart(Page *page, const Chart *chart, size_t id);

#endif
