// Writing the headings and rows of a table that has been laid out.
#include "base/display.h"
#include "report/text/text.h"

#include <string.h>

size_t whole_width(const WordedCell *cell) {
    const char *stops = cell->cell->type == CELL_FRACTION ? "/" : "./%e";
    return display_width_of_bytes(cell->text, strcspn(cell->text, stops));
}

bool is_numeral(const WordedCell *cell) {
    return cell->cell->type >= CELL_NUMERAL && strpbrk(cell->text, "0123456789") != NULL;
}

static void pad(Page *page, size_t width, size_t used) {
    buffer_repeat(page->out, " ", width > used ? width - used : 0);
}

static Ink ink_of(const WordedCell *cell) {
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

static void write_number(Page *page, const TextColumn *column, const WordedCell *cell) {
    size_t width = display_width(cell->text);
    size_t after =
        column->lines_up && is_numeral(cell) ? column->rest - (width - whole_width(cell)) : 0;
    size_t room = column->width - column->error - column->mark;
    if (column->text > WIDEST_NUMBER) {
        write_word(page, ink_of(cell), cell->text);
        pad(page, room, width);
    } else {
        pad(page, room, width + after);
        write_word(page, ink_of(cell), cell->text);
        pad(page, after, 0);
    }
    write_suffix(page, INK_DIM, cell->error == NULL ? "" : cell->error, column->error);
    write_suffix(page, ink_of(cell), cell->mark, column->mark);
}

static void write_words(Page *page, TextColumn *column, const WordedCell *cell) {
    const char *line = column->unwritten;
    size_t length = text_take_line(&column->unwritten, column->width - column->mark);
    size_t used = display_width_of_bytes(line, length);
    text_write(page, ink_of(cell), line, length);
    if (*cell->mark != '\0' && length > 0 && *column->unwritten == '\0') {
        write_suffix(page, ink_of(cell), cell->mark, column->mark);
        used += column->mark;
    }
    if (column->has_gloss_beside && line == cell->text && cell->gloss != NULL) {
        pad(page, column->text + column->mark + GAP, used);
        write_word(page, INK_DIM, cell->gloss);
        used = column->text + column->mark + GAP + display_width(cell->gloss);
    }
    pad(page, column->width, used);
}

static void write_row(const TextPanel *panel, size_t row) {
    Page *page = panel->page;
    for (bool first = true, more = true; more && page_spend(page, 2000); first = false) {
        more = false;
        for (size_t i = 0; i < panel->count; i++) {
            TextColumn *column = &panel->columns[i];
            const WordedCell *cell = &column->worded->cells[row];
            if (column->worded->type < CELL_RANGE) {
                column->unwritten = first ? cell->text : column->unwritten;
                write_words(page, column, cell);
                more |= *column->unwritten != '\0';
            } else if (!first) {
                pad(page, column->width, 0);
            } else if (column->worded->type == CELL_BAR) {
                const char *bar = bar_text(&page->arena, cell->bar, column->width);
                write_word(page, INK_CYAN, bar);
                pad(page, column->width, display_width(bar));
            } else {
                write_number(page, column, cell);
            }
            pad(page, GAP, 0);
        }
        text_end_line(page);
    }
    for (size_t i = 0; i < panel->count; i++) {
        const char *gloss = panel->columns[i].worded->cells[row].gloss;
        if (gloss != NULL && !panel->columns[i].has_gloss_beside) {
            text_paragraph(page, INK_DIM, "  ", gloss);
        }
    }
}

static size_t count_lines(const char *text, size_t width) {
    size_t lines = 0;
    for (; *text != '\0'; lines++) {
        text_take_line(&text, width);
    }
    return lines;
}

// Headings that wrap end on the same line, so a short one waits until only its own `lines` are
// left.
static void write_heading_line(Page *page, TextColumn *column, size_t lines) {
    const char *line = column->unwritten;
    size_t length = column->lines < lines ? 0 : text_take_line(&column->unwritten, column->width);
    size_t used = display_width_of_bytes(line, length);
    if (column_is_numeric(column->worded) && column->text <= WIDEST_NUMBER) {
        size_t room = larger(used, column->width - column->mark);
        pad(page, room, used);
        used = room;
    }
    text_write(page, INK_BOLD, line, length);
    pad(page, column->width + GAP, used);
}

static void write_headings(const TextPanel *panel, size_t row) {
    Page *page = panel->page;
    size_t lines = 0;
    for (size_t i = 0; i < panel->count; i++) {
        TextColumn *column = &panel->columns[i];
        column->unwritten = column->worded->cells[row].text;
        column->lines = count_lines(column->unwritten, column->width);
        lines = larger(lines, column->lines);
    }
    if (lines == 0) {
        return;
    }
    for (; lines > 0 && page_spend(page, 2000); lines--) {
        for (size_t i = 0; i < panel->count; i++) {
            write_heading_line(page, &panel->columns[i], lines);
        }
        text_end_line(page);
    }
    char dashes[TEXT_WIDTH];
    memset(dashes, '-', sizeof dashes);
    for (size_t i = 0; i < panel->count; i++) {
        const TextColumn *column = &panel->columns[i];
        size_t longest = column_is_numeric(column->worded) ? WIDEST_NUMBER : TEXT_WIDTH;
        bool is_ruled = column->worded->type != CELL_BAR && column->worded->cells[row].has_cells;
        size_t length = is_ruled ? smaller(column->width, longest) : 0;
        text_write(page, INK_DIM, dashes, length);
        pad(page, column->width + GAP, length);
    }
    text_end_line(page);
}

void write_panel(const TextPanel *panel) {
    for (size_t row = 0; row < panel->table->rows && !panel->page->failed; row++) {
        if (!row_is_headings(panel->table, row)) {
            write_row(panel, row);
            continue;
        }
        if (row > 0) {
            text_end_line(panel->page);
        }
        write_headings(panel, row);
    }
}
