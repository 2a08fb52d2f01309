// A table in 80 columns. Numbers line up on their points and slashes. A table that is too wide
// is squeezed, then drops what it can spare, and failing that is folded into several.
#include "report/text/table.h"
#include "base/display.h"

#include <string.h>

enum {
    SHORTEST_BAR = 6,
    LONGEST_BAR = 30,
    NARROWEST_PROSE = 18,
    NARROWEST_LABEL = 24,
    WIDEST_HEADING = 14, // once headings are wrapped
};

// Each includes those before it.
typedef enum {
    SQUEEZE_NOTHING,
    SQUEEZE_HEADINGS, // they wrap
    SQUEEZE_PROSE,    // it wraps
    SQUEEZE_GLOSSES,  // they go under their labels
    SQUEEZE_POINTS,   // numbers line up on their ends instead
    SQUEEZE_LABELS,   // they wrap
} Squeeze;

typedef enum { DROP_NOTHING, DROP_FRACTIONS, DROP_SPARES, DROP_BARS } Drop;

static Lane measure(const Sheet *sheet, const SheetColumn *column) {
    Lane lane = {.column = column};
    lane.heading = sheet->table->headless ? 0 : display_width(column->heading);
    for (size_t row = 0; row < sheet->rows; row++) {
        const SheetCell *cell = &column->cells[row];
        size_t width = display_width(cell->text);
        if (cell->cell->type == CELL_PART) {
            lane.heading = larger(lane.heading, display_width(cell->cell->text));
        }
        if (is_numeral(cell)) {
            lane.whole = larger(lane.whole, whole_width(cell));
            lane.rest = larger(lane.rest, width - whole_width(cell));
        }
        lane.text = larger(lane.text, width);
        lane.gloss = larger(lane.gloss, sheet_gloss(cell) ? display_width(sheet_gloss(cell)) : 0);
        lane.error = larger(lane.error, cell->error == NULL ? 0 : 1 + display_width(cell->error));
        lane.mark = larger(lane.mark, *mark_symbol(cell->cell->mark) == '\0' ? 0 : 2);
    }
    return lane;
}

static size_t wrapped_heading_width(const Lane *lane) {
    size_t word = 0;
    for (const char *at = lane->column->heading; *at != '\0'; at += *at == ' ') {
        size_t length = strcspn(at, " ");
        word = larger(word, display_width_of_bytes(at, length));
        at += length;
    }
    return smaller(lane->heading, smaller(larger(word, (lane->heading + 2) / 3), WIDEST_HEADING));
}

static bool is_dropped(const Layout *layout, const SheetColumn *column, Drop drop) {
    if (column->type == CELL_BAR) {
        return drop >= DROP_BARS;
    }
    if (layout->page->options->exact || column == layout->lanes[0].column) {
        return false;
    }
    return (column->type == CELL_FRACTION && drop >= DROP_FRACTIONS) ||
           ((column->flags & COLUMN_SPARE) != 0 && drop >= DROP_SPARES);
}

static void size_lane(Lane *lane, Squeeze squeeze) {
    const SheetColumn *column = lane->column;
    lane->lines_up = column_is_numeric(column) && squeeze < SQUEEZE_POINTS;
    lane->has_gloss_beside = column->has_gloss && squeeze < SQUEEZE_GLOSSES;
    size_t content = lane->lines_up ? larger(lane->text, lane->whole + lane->rest) : lane->text;
    content += lane->error + lane->mark + (lane->has_gloss_beside ? GAP + lane->gloss : 0);
    content = column->type == CELL_BAR ? SHORTEST_BAR : content;
    size_t heading = squeeze >= SQUEEZE_HEADINGS ? wrapped_heading_width(lane) : lane->heading;
    lane->least = lane->width = larger(content, heading);
    if (column->type < CELL_RANGE && !lane->has_gloss_beside) {
        if ((column->flags & COLUMN_WRAPS) != 0 && squeeze >= SQUEEZE_PROSE) {
            lane->least = smaller(lane->least, NARROWEST_PROSE);
        } else if (squeeze >= SQUEEZE_LABELS) {
            lane->least = smaller(lane->least, NARROWEST_LABEL);
        }
    }
}

// Gives each shown lane its least width, and shares out what is left. False if nothing is.
static bool fit(Layout *layout) {
    size_t used = 0;
    for (size_t i = 0; i < layout->count; i++) {
        used += layout->lanes[i].shown ? layout->lanes[i].least + GAP : 0;
    }
    size_t spare = used < TEXT_WIDTH + GAP ? TEXT_WIDTH + GAP - used : 0;
    for (size_t before = 0; spare != before;) {
        before = spare;
        for (size_t i = 0; i < layout->count && spare > 0; i++) {
            Lane *lane = &layout->lanes[i];
            if (lane->shown && lane->least < lane->width) {
                lane->least++;
                spare--;
            }
        }
    }
    for (size_t i = 0; i < layout->count; i++) {
        Lane *lane = &layout->lanes[i];
        if (lane->shown && lane->column->type == CELL_BAR && lane->least < LONGEST_BAR) {
            size_t more = smaller(spare, LONGEST_BAR - lane->least);
            lane->least += more;
            spare -= more;
        }
        lane->width = lane->least;
    }
    return used <= TEXT_WIDTH + GAP;
}

static void size_lanes(Layout *layout, Squeeze squeeze, Drop drop) {
    for (size_t i = 0; i < layout->count; i++) {
        layout->lanes[i].shown = !is_dropped(layout, layout->lanes[i].column, drop);
        size_lane(&layout->lanes[i], squeeze);
    }
}

// Each panel has the lanes that repeat, and as many of the others as fit.
static void fold(Layout *layout) {
    Page *page = layout->page;
    size_lanes(layout, SQUEEZE_GLOSSES, DROP_NOTHING);
    for (size_t i = 0; i < layout->count; i++) {
        if (layout->lanes[i].column->type < CELL_RANGE) {
            size_lane(&layout->lanes[i], SQUEEZE_LABELS);
        }
    }
    Lane *lanes = ARENA_ARRAY(&page->arena, Lane, layout->count);
    size_t *widths = ARENA_ARRAY(&page->arena, size_t, layout->count);
    size_t repeated = 0;
    size_t others = 0; // gathered at the start of the layout
    size_t room = TEXT_WIDTH + GAP;
    for (size_t i = 0; i < layout->count; i++) {
        Lane lane = layout->lanes[i];
        if (i == 0 || (lane.column->flags & COLUMN_REPEATS) != 0) {
            lanes[repeated++] = lane;
            room -= smaller(room, lane.least + GAP);
        } else if (lane.column->type != CELL_BAR) {
            widths[others] = lane.least + GAP;
            layout->lanes[others++] = lane;
        }
    }
    size_t next = 0;
    do {
        if (next > 0) {
            text_end_line(page);
        }
        Layout panel = {page, layout->sheet, lanes, repeated};
        for (size_t end = fold_end(widths, others, next, room); next < end; next++) {
            lanes[panel.count++] = layout->lanes[next];
        }
        fit(&panel);
        write_panel(&panel);
    } while (next < others && !page->failed);
}

void text_table(Page *page, Sheet *sheet) {
    Layout layout = {page, sheet, ARENA_ARRAY(&page->arena, Lane, sheet->columns.count),
                     sheet->columns.count};
    for (size_t i = 0; i < layout.count; i++) {
        layout.lanes[i] = measure(sheet, &sheet->columns.items[i]);
    }
    bool fits = false;
    for (Drop drop = DROP_NOTHING; drop <= DROP_BARS && !fits; drop++) {
        for (Squeeze squeeze = SQUEEZE_NOTHING; squeeze <= SQUEEZE_LABELS && !fits; squeeze++) {
            size_lanes(&layout, squeeze, drop);
            fits = fit(&layout);
        }
    }
    if (fits) {
        write_panel(&layout);
        for (size_t i = 0; i < layout.count; i++) {
            CellType type = layout.lanes[i].column->type;
            if (!layout.lanes[i].shown && (type == CELL_FRACTION || type == CELL_EXACT)) {
                sheet_hides_exact(page, sheet);
            }
        }
    } else {
        fold(&layout);
    }
    for (size_t i = 0; i < sheet->notes.count; i++) {
        text_paragraph(page, INK_DIM, "", sheet->notes.items[i]);
    }
}
