// A table in HTML. One too wide for a sheet of paper is folded into several; on a phone, a wide one
// loses its fractions and spare columns, and scrolls sideways under its first column.
#include "base/display.h"
#include "report/html/html.h"

enum {
    PAPER_WIDTH = 112, // in characters
    PHONE_WIDTH = 48,
    PADDING = 2,
    WRAPPED_WIDTH = 16, // what a column that can wrap is counted as
    LONG_TEXT = 32,
    MOST_STACKED = 4,
};

typedef struct {
    const SheetColumn *column;
    size_t width;
    bool has_pips, has_marks, is_long;
    bool is_spared; // on a phone
} Lane;

typedef struct {
    Page *page;
    const Sheet *sheet;
    Lane *lanes;
    size_t count;
} Panel;

static Lane measure(const Sheet *sheet, const SheetColumn *column) {
    Lane lane = {.column = column,
                 .width = display_width(column->heading) / 2,
                 .has_pips = html_has_pips(sheet, column)};
    for (size_t row = 0; row < sheet->rows; row++) {
        const SheetCell *cell = &column->cells[row];
        size_t width = display_width(cell->text) + display_width(mark_symbol(cell->cell->mark)) +
                       (cell->error == NULL ? 0 : display_width(cell->error));
        lane.has_marks |= *mark_symbol(cell->cell->mark) != '\0';
        lane.width = width > lane.width ? width : lane.width;
    }
    lane.is_long = lane.width > LONG_TEXT;
    lane.width = (lane.is_long ? WRAPPED_WIDTH : lane.width) + PADDING;
    return lane;
}

static bool is_prose(const Lane *lane) {
    return (lane->column->flags & COLUMN_WRAPS) != 0 && lane->column->type < CELL_RANGE;
}

static void open_cell(Page *page, const char *tag, const Lane *lane, CellMark mark) {
    static const char *const marks[] = {"", " up", " down", " changed", " quiet"};
    const char *kind = lane->column->type == CELL_BAR    ? "bar"
                       : column_is_numeric(lane->column) ? "n"
                       : is_prose(lane)                  ? "prose"
                                                         : "t";
    buffer_format(page->out, "<%s class=\"%s%s%s%s\">", tag, kind, lane->is_spared ? " minor" : "",
                  lane->is_long ? " long" : "", marks[mark]);
}

static void write_content(Page *page, const Lane *lane, const SheetCell *cell) {
    if (cell->cell->type == CELL_DICE) {
        html_dice(page, cell->cell->dice, lane->has_pips);
    } else if (cell->cell->type == CELL_CODE) {
        html_element(page, "code", cell->text);
    } else if (cell->bar > 0) {
        buffer_format(page->out, "<i style=\"width:%s%%\"></i>",
                      html_number(page, 100 * cell->bar));
    } else {
        html_text(page, cell->text);
    }
    if (cell->error != NULL) {
        buffer_add(page->out, " ");
        html_element(page, "small", cell->error);
    }
    if (lane->has_marks) {
        html_element(page, "span class=\"sign\"", mark_symbol(cell->cell->mark));
    }
    if (sheet_gloss(cell) != NULL) {
        buffer_add(page->out, " ");
        html_element(page, "small class=\"gloss\"", sheet_gloss(cell));
    }
}

static void write_row(const Panel *panel, size_t row) {
    Page *page = panel->page;
    buffer_add(page->out, "<tr>");
    for (size_t i = 0; i < panel->count && page_spend(page, 500); i++) {
        const SheetCell *cell = &panel->lanes[i].column->cells[row];
        open_cell(page, i == 0 ? "th scope=\"row\"" : "td", &panel->lanes[i], cell->cell->mark);
        write_content(page, &panel->lanes[i], cell);
        buffer_add(page->out, i == 0 ? "</th>" : "</td>");
    }
    buffer_add(page->out, "</tr>\n");
}

static void write_headings(const Panel *panel, size_t row) {
    Page *page = panel->page;
    buffer_add(page->out, "<tr class=\"heads\">");
    for (size_t i = 0; i < panel->count; i++) {
        open_cell(page, "th scope=\"col\"", &panel->lanes[i], MARK_NONE);
        html_text(page, sheet_heading(panel->sheet, panel->lanes[i].column, row));
        buffer_add(page->out, "</th>");
    }
    buffer_add(page->out, "</tr>\n");
}

// On a phone, a last column of prose goes under the rest of its row.
static void open_table(const Panel *panel) {
    bool is_full = false;
    for (size_t i = 0; i < panel->count; i++) {
        is_full |= panel->lanes[i].column->type == CELL_BAR || is_prose(&panel->lanes[i]);
    }
    Buffer *out = panel->page->out;
    buffer_add(out, "<div class=\"scroll\"><table");
    if (panel->count > 2 && panel->count <= MOST_STACKED + 1 &&
        is_prose(&panel->lanes[panel->count - 1])) {
        buffer_format(out, " class=\"full stack\" style=\"--columns:%zu\"", panel->count - 1);
    } else if (is_full && !panel->sheet->table->headless) {
        buffer_add(out, " class=\"full\"");
    }
    buffer_add(out, ">\n");
}

static void write_panel(const Panel *panel) {
    Page *page = panel->page;
    const Sheet *sheet = panel->sheet;
    open_table(panel);
    // A head is repeated on each printed page, which would be wrong for a later part.
    bool has_parts = false;
    for (size_t row = 1; row < sheet->rows; row++) {
        has_parts |= sheet_part(sheet, row) != NULL;
    }
    if (!sheet->table->headless) {
        buffer_add(page->out, has_parts ? "<thead class=\"once\">" : "<thead>");
        write_headings(panel, 0);
        buffer_add(page->out, "</thead>");
    }
    buffer_add(page->out, "<tbody>\n");
    for (size_t row = 0; row < sheet->rows && !page->failed; row++) {
        if (sheet_part(sheet, row) == NULL) {
            write_row(panel, row);
        } else if (row > 0) {
            buffer_add(page->out, "</tbody><tbody>\n");
            write_headings(panel, row);
        }
    }
    buffer_add(page->out, "</tbody></table></div>\n");
}

static void spare_for_phone(Lane *lanes, size_t count) {
    size_t width = 0;
    for (size_t i = 0; i < count; i++) {
        width += lanes[i].column->type == CELL_BAR ? 0 : lanes[i].width;
    }
    for (int pass = 0; pass < 2 && width > PHONE_WIDTH; pass++) {
        for (size_t i = 1; i < count; i++) {
            const SheetColumn *column = lanes[i].column;
            if (!lanes[i].is_spared &&
                (pass == 0 ? column->type == CELL_FRACTION : (column->flags & COLUMN_SPARE) != 0)) {
                lanes[i].is_spared = true;
                width -= lanes[i].width;
            }
        }
    }
}

void html_table(Page *page, const Sheet *sheet) {
    size_t count = sheet->columns.count;
    Lane *lanes = ARENA_ARRAY(&page->arena, Lane, count);
    Panel panel = {page, sheet, ARENA_ARRAY(&page->arena, Lane, count), 0};
    size_t *widths = ARENA_ARRAY(&page->arena, size_t, count);
    size_t repeated = 0;
    size_t repeated_width = 0;
    for (size_t i = 0; i < count; i++) {
        lanes[i] = measure(sheet, &sheet->columns.items[i]);
        widths[i] = lanes[i].column->type == CELL_BAR ? 0 : lanes[i].width;
        if (i == repeated && (i == 0 || (lanes[i].column->flags & COLUMN_REPEATS) != 0)) {
            panel.lanes[repeated++] = lanes[i];
            repeated_width += lanes[i].width;
        }
    }
    spare_for_phone(lanes, count);
    size_t next = repeated;
    do {
        panel.count = repeated;
        size_t room = repeated_width < PAPER_WIDTH ? PAPER_WIDTH - repeated_width : 0;
        for (size_t end = fold_end(widths, count, next, room); next < end; next++) {
            panel.lanes[panel.count++] = lanes[next];
        }
        write_panel(&panel);
    } while (next < count && !page->failed);
    for (size_t i = 0; i < sheet->notes.count; i++) {
        html_element(page, "p class=\"note\"", sheet->notes.items[i]);
    }
}
