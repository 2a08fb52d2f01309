// A table in 80 columns. Numbers line up on their points and slashes. A table that is too wide
// is squeezed, then drops what it can spare, and failing that is folded into several.
#include "base/display.h"
#include "report/text.h"

#include <string.h>

enum {
    GAP = 2,
    SHORTEST_BAR = 6,
    LONGEST_BAR = 30,
    NARROWEST_PROSE = 18,
    NARROWEST_LABEL = 24,
    WIDEST_HEADING = 14, // once headings are wrapped
    WIDEST_NUMBER = 50,  // that is lined up with others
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

typedef struct {
    const SheetColumn *column;
    size_t heading;      // widths: of the heading on one line
    size_t text, gloss;  // of the widest text and gloss
    size_t whole, rest;  // of the widest parts of numbers, before and from the point
    size_t error, mark;  // of what follows a number, with a space
    size_t width, least; // as laid out, and the least that it may shrink to
    bool shown, lines_up, has_gloss_beside;
} Lane;

typedef struct {
    Page *page;
    Sheet *sheet;
    Lane *lanes;
    size_t count;
} Layout;

static size_t larger(size_t a, size_t b) {
    return a > b ? a : b;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// The width of a number's part before its point or slash. Words end where the column does.
static size_t whole_width(const SheetCell *cell) {
    const char *stops = cell->cell->type == CELL_FRACTION ? "/" : "./%e";
    return display_width_of_bytes(cell->text, strcspn(cell->text, stops));
}

static bool is_numeral(const SheetCell *cell) {
    return cell->cell->type >= CELL_NUMERAL && strpbrk(cell->text, "0123456789") != NULL;
}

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

static void pad(Page *page, size_t width, size_t used) {
    buffer_repeat(page->out, " ", width > used ? width - used : 0);
}

static Ink ink_of(const SheetCell *cell) {
    static const Ink inks[] = {INK_PLAIN, INK_GREEN, INK_RED, INK_YELLOW, INK_BOLD, INK_DIM};
    return inks[cell->cell->mark];
}

static void write_word(Page *page, Ink ink, const char *text) {
    text_write(page, ink, text, strlen(text));
}

// What follows a number: a space and the text, in a slot of its own.
static void write_suffix(Page *page, Ink ink, const char *text, size_t slot) {
    if (slot > 0) {
        buffer_add_char(page->out, ' ');
        write_word(page, ink, text);
        pad(page, slot - 1, display_width(text));
    }
}

static void write_number(Page *page, const Lane *lane, const SheetCell *cell) {
    size_t width = display_width(cell->text);
    size_t after =
        lane->lines_up && is_numeral(cell) ? lane->rest - (width - whole_width(cell)) : 0;
    size_t room = lane->width - lane->error - lane->mark;
    if (lane->text > WIDEST_NUMBER) {
        write_word(page, ink_of(cell), cell->text);
        pad(page, room, width);
    } else {
        pad(page, room, width + after);
        write_word(page, ink_of(cell), cell->text);
        pad(page, after, 0);
    }
    write_suffix(page, INK_DIM, cell->error == NULL ? "" : cell->error, lane->error);
    write_suffix(page, ink_of(cell), mark_symbol(cell->cell->mark), lane->mark);
}

// Takes one line off the text, and returns its width.
static size_t take_line(const char **text, size_t width, size_t *length) {
    const char *line = *text;
    *length = display_line_length(line, width);
    *text += *length + strspn(line + *length, " ");
    while (*length > 0 && line[*length - 1] == ' ') {
        --*length;
    }
    return display_width_of_bytes(line, *length);
}

static void write_words(Page *page, const Lane *lane, const SheetCell *cell, const char **rest) {
    const char *line = *rest;
    size_t length = 0;
    size_t used = take_line(rest, lane->width - lane->mark, &length);
    text_write(page, ink_of(cell), line, length);
    const char *mark = mark_symbol(cell->cell->mark);
    if (*mark != '\0' && length > 0 && **rest == '\0') {
        write_suffix(page, ink_of(cell), mark, lane->mark);
        used += lane->mark;
    }
    if (lane->has_gloss_beside && line == cell->text && sheet_gloss(cell) != NULL) {
        pad(page, lane->text + lane->mark + GAP, used);
        write_word(page, INK_DIM, sheet_gloss(cell));
        used = lane->text + lane->mark + GAP + display_width(sheet_gloss(cell));
    }
    pad(page, lane->width, used);
}

static void write_bar_cell(Page *page, const Lane *lane, double share) {
    Buffer bar = {0};
    write_bar(&bar, share, lane->width);
    write_word(page, INK_CYAN, bar.text);
    pad(page, lane->width, display_width(bar.text));
    buffer_free(&bar);
}

// A run of lanes that are written side by side.
typedef struct {
    Page *page;
    const Sheet *sheet;
    Lane *lanes;
    size_t count;
    const char **rests; // of each lane's text, as it wraps
} Panel;

static void write_row(const Panel *panel, size_t row) {
    Page *page = panel->page;
    for (bool first = true, more = true; more && page_spend(page, 2000); first = false) {
        more = false;
        for (size_t i = 0; i < panel->count; i++) {
            const Lane *lane = &panel->lanes[i];
            const SheetCell *cell = &lane->column->cells[row];
            if (lane->column->type < CELL_RANGE) {
                panel->rests[i] = first ? cell->text : panel->rests[i];
                write_words(page, lane, cell, &panel->rests[i]);
                more |= *panel->rests[i] != '\0';
            } else if (!first) {
                pad(page, lane->width, 0);
            } else if (lane->column->type == CELL_BAR) {
                write_bar_cell(page, lane, cell->bar);
            } else {
                write_number(page, lane, cell);
            }
            pad(page, GAP, 0);
        }
        text_end_line(page);
    }
    for (size_t i = 0; i < panel->count; i++) {
        const char *gloss = sheet_gloss(&panel->lanes[i].column->cells[row]);
        if (gloss != NULL && !panel->lanes[i].has_gloss_beside) {
            text_paragraph(page, INK_DIM, "  ", gloss);
        }
    }
}

static size_t count_lines(const char *text, size_t width) {
    size_t lines = 0;
    for (size_t length = 0; *text != '\0'; lines++) {
        take_line(&text, width, &length);
    }
    return lines;
}

static void write_heading_line(Page *page, const Lane *lane, const char **rest) {
    const char *line = *rest;
    size_t length = 0;
    size_t used = take_line(rest, lane->width, &length);
    if (column_is_numeric(lane->column) && lane->text <= WIDEST_NUMBER) {
        size_t room = larger(used, lane->width - lane->mark);
        pad(page, room, used);
        used = room;
    }
    text_write(page, INK_BOLD, line, length);
    pad(page, lane->width, used);
}

// Headings that wrap end on the same line.
static void write_headings(const Panel *panel, size_t row) {
    Page *page = panel->page;
    size_t lines = 0;
    size_t *heights = ARENA_ARRAY(&page->arena, size_t, panel->count);
    for (size_t i = 0; i < panel->count; i++) {
        panel->rests[i] = sheet_heading(panel->sheet, panel->lanes[i].column, row);
        heights[i] = count_lines(panel->rests[i], panel->lanes[i].width);
        lines = larger(lines, heights[i]);
    }
    for (size_t left = lines; left > 0 && page_spend(page, 2000); left--) {
        for (size_t i = 0; i < panel->count; i++) {
            const Lane *lane = &panel->lanes[i];
            if (heights[i] < left) {
                pad(page, lane->width, 0);
            } else {
                write_heading_line(page, lane, &panel->rests[i]);
            }
            pad(page, GAP, 0);
        }
        text_end_line(page);
    }
    for (size_t i = 0; i < panel->count && lines > 0; i++) {
        const Lane *lane = &panel->lanes[i];
        Buffer rule = {0};
        bool is_ruled =
            lane->column->type != CELL_BAR && sheet_part_fills(panel->sheet, lane->column, row);
        buffer_repeat(&rule, "-", is_ruled ? smaller(lane->width, WIDEST_NUMBER) : 0);
        text_write(page, INK_DIM, rule.text == NULL ? "" : rule.text, rule.length);
        pad(page, lane->width + GAP, rule.length);
        buffer_free(&rule);
    }
    if (lines > 0) {
        text_end_line(page);
    }
}

static void write_panel(const Layout *layout) {
    Page *page = layout->page;
    Panel panel = {page, layout->sheet, ARENA_ARRAY(&page->arena, Lane, layout->count), 0,
                   ARENA_ARRAY(&page->arena, const char *, layout->count)};
    for (size_t i = 0; i < layout->count; i++) {
        if (layout->lanes[i].shown) {
            panel.lanes[panel.count++] = layout->lanes[i];
        }
    }
    const Sheet *sheet = layout->sheet;
    if (!sheet->table->headless && sheet_part(sheet, 0) == NULL) {
        write_headings(&panel, 0);
    }
    for (size_t row = 0; row < sheet->rows && !page->failed; row++) {
        if (sheet_part(sheet, row) == NULL) {
            write_row(&panel, row);
            continue;
        }
        if (row > 0) {
            text_end_line(page);
        }
        write_headings(&panel, row);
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
