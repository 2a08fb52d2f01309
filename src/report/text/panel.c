// Writing the headings and rows of a table that has been laid out.
#include "base/display.h"
#include "report/text/table.h"

#include <string.h>

size_t whole_width(const SheetCell *cell) {
    const char *stops = cell->cell->type == CELL_FRACTION ? "/" : "./%e";
    return display_width_of_bytes(cell->text, strcspn(cell->text, stops));
}

bool is_numeral(const SheetCell *cell) {
    return cell->cell->type >= CELL_NUMERAL && strpbrk(cell->text, "0123456789") != NULL;
}

static void pad(Page *page, size_t width, size_t used) {
    buffer_repeat(page->out, " ", width > used ? width - used : 0);
}

static Ink ink_of(const SheetCell *cell) {
    static const Ink inks[] = {INK_PLAIN, INK_GREEN, INK_RED, INK_YELLOW, INK_DIM};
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
        size_t longest = column_is_numeric(lane->column) ? WIDEST_NUMBER : TEXT_WIDTH;
        buffer_repeat(&rule, "-", is_ruled ? smaller(lane->width, longest) : 0);
        text_write(page, INK_DIM, rule.text == NULL ? "" : rule.text, rule.length);
        pad(page, lane->width + GAP, rule.length);
        buffer_free(&rule);
    }
    if (lines > 0) {
        text_end_line(page);
    }
}

void write_panel(const Layout *layout) {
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
