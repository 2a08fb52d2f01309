// What the parts of the text renderer share.
#ifndef GAMECALC_REPORT_TEXT_TEXT_H
#define GAMECALC_REPORT_TEXT_TEXT_H

#include "report/layout/sheet.h"

enum { TEXT_WIDTH = 80 };

typedef enum { INK_PLAIN, INK_BOLD, INK_DIM, INK_RED, INK_GREEN, INK_YELLOW, INK_CYAN } Ink;

// Escapes the text, and colours it if the page has colour.
void text_write(Page *page, Ink ink, const char *text, size_t length);
// Wraps the text into lines. The first starts with `lead`, and the rest with as many spaces.
void text_paragraph(Page *page, Ink ink, const char *lead, const char *text);
// Ends a line, without the spaces at its end.
void text_end_line(Page *page);

void text_table(Page *page, Sheet *sheet);

#endif
