// A table in 80 columns. Numbers line up on their points and slashes. A table that is too wide
// is squeezed, then drops what it can spare, and failing that is folded into several.
#include "base/display.h"
#include "report/text/text.h"

#include <string.h>

enum {
    SHORTEST_BAR = 6,
    LONGEST_BAR = 30,
    NARROWEST_PROSE = 18,
    NARROWEST_LABEL = 24,
    WIDEST_GLOSS = 40,
    NARROWEST_GLOSS = 14, // with less room than this, too few would be left
    WIDEST_HEADING = 14,  // once headings are wrapped
};

// Each includes those before it.
typedef enum {
    SQUEEZE_NOTHING,
    SQUEEZE_HEADINGS, // they wrap
    SQUEEZE_PROSE,    // it wraps
    SQUEEZE_GLOSSES,  // they go under their labels
    SQUEEZE_POINTS,   // numbers line up on their ends instead
    SQUEEZE_LABELS,   // they wrap
} TextSqueeze;

typedef enum { DROP_NOTHING, DROP_FRACTIONS, DROP_SPARES, DROP_BARS } TextDrop;

static TextColumn measure(const WordedTable *table, const WordedColumn *worded) {
    TextColumn column = {worded, .heading = display_width(worded->heading)};
    for (size_t row = 0; row < table->rows; row++) {
        const WordedCell *cell = &worded->cells[row];
        size_t width = display_width(cell->text);
        if (row_is_headings(table, row)) {
            column.heading = larger(column.heading, width);
            continue;
        }
        if (is_numeral(cell)) {
            column.whole = larger(column.whole, whole_width(cell));
            column.rest = larger(column.rest, width - whole_width(cell));
        }
        column.text = larger(column.text, width);
        column.gloss = larger(column.gloss, cell->gloss ? display_width(cell->gloss) : 0);
        column.error =
            larger(column.error, cell->error == NULL ? 0 : 1 + display_width(cell->error));
        column.mark = larger(column.mark, *cell->mark == '\0' ? 0 : 2);
    }
    return column;
}

static size_t wrapped_heading_width(const TextColumn *column) {
    size_t word = 0;
    for (const char *at = column->worded->heading; *at != '\0'; at += *at == ' ') {
        size_t length = strcspn(at, " ");
        word = larger(word, display_width_of_bytes(at, length));
        at += length;
    }
    return smaller(column->heading,
                   smaller(larger(word, (column->heading + 2) / 3), WIDEST_HEADING));
}

static bool is_dropped(const TextPanel *all, size_t index, TextDrop drop) {
    const WordedColumn *worded = all->columns[index].worded;
    if (worded->type == CELL_BAR) {
        return drop >= DROP_BARS;
    }
    return index > 0 && !all->page->options->exact &&
           ((worded->type == CELL_FRACTION && drop >= DROP_FRACTIONS) ||
            ((worded->flags & COLUMN_SPARE) != 0 && drop >= DROP_SPARES));
}

static void add_to_panel(TextPanel *panel, TextColumn measured, TextSqueeze squeeze) {
    TextColumn *column = &panel->columns[panel->count++];
    *column = measured;
    const WordedColumn *worded = column->worded;
    column->lines_up = column_is_numeric(worded) && squeeze < SQUEEZE_POINTS;
    column->has_gloss_beside = column->gloss > 0 && squeeze < SQUEEZE_GLOSSES;
    size_t content =
        column->lines_up ? larger(column->text, column->whole + column->rest) : column->text;
    content += column->error + column->mark + (column->has_gloss_beside ? GAP + column->gloss : 0);
    content = worded->type == CELL_BAR ? SHORTEST_BAR : content;
    size_t heading = squeeze >= SQUEEZE_HEADINGS ? wrapped_heading_width(column) : column->heading;
    column->least = column->width = larger(content, heading);
    if (worded->type < CELL_RANGE && !column->has_gloss_beside) {
        if ((worded->flags & COLUMN_WRAPS) != 0 && squeeze >= SQUEEZE_PROSE) {
            column->least = smaller(column->least, NARROWEST_PROSE);
        } else if (squeeze >= SQUEEZE_LABELS) {
            column->least = smaller(column->least, NARROWEST_LABEL);
        }
    }
}

// Gives each column its least width, and shares out what is left. False if nothing is.
static bool fit(const TextPanel *panel) {
    size_t used = 0;
    for (size_t i = 0; i < panel->count; i++) {
        used += panel->columns[i].least + GAP;
    }
    size_t spare = used < TEXT_WIDTH + GAP ? TEXT_WIDTH + GAP - used : 0;
    for (size_t before = 0; spare != before;) {
        before = spare;
        for (size_t i = 0; i < panel->count && spare > 0; i++) {
            TextColumn *column = &panel->columns[i];
            if (column->least < column->width) {
                column->least++;
                spare--;
            }
        }
    }
    for (size_t i = 0; i < panel->count; i++) {
        TextColumn *column = &panel->columns[i];
        if (column->worded->type == CELL_BAR && column->least < LONGEST_BAR) {
            size_t more = smaller(spare, LONGEST_BAR - column->least);
            column->least += more;
            spare -= more;
        }
        column->width = column->least;
    }
    return used <= TEXT_WIDTH + GAP;
}

// A folded table keeps all its numbers, lined up, and drops only its bars.
static void fold(const TextPanel *all, TextPanel *panel) {
    size_t *widths = ARENA_ARRAY(&all->page->arena, size_t, all->count);
    TextPanel kept = {all->page, all->table, .columns = all->columns};
    for (size_t i = 0; i < all->count; i++) {
        CellType type = all->columns[i].worded->type;
        if (type != CELL_BAR) {
            add_to_panel(&kept, all->columns[i],
                         type < CELL_RANGE ? SQUEEZE_LABELS : SQUEEZE_GLOSSES);
            widths[kept.count - 1] = kept.columns[kept.count - 1].least + GAP;
        }
    }
    size_t repeated = all->table->repeated;
    size_t next = repeated;
    do {
        if (next > repeated) {
            text_end_line(all->page);
        }
        memcpy(panel->columns, kept.columns, repeated * sizeof *kept.columns);
        size_t end = panel_end(all->table, widths, kept.count, next, TEXT_WIDTH + GAP);
        for (panel->count = repeated; next < end; next++) {
            panel->columns[panel->count++] = kept.columns[next];
        }
        fit(panel);
        write_panel(panel);
    } while (next < kept.count && !all->page->failed);
}

// False, having written nothing, if the table does not fit.
static bool write_whole(const TextPanel *all, TextPanel *panel, TextSqueeze squeeze,
                        TextDrop drop) {
    bool drops_exact = false;
    panel->count = 0;
    for (size_t i = 0; i < all->count; i++) {
        CellType type = all->columns[i].worded->type;
        if (is_dropped(all, i, drop)) {
            drops_exact |= type == CELL_FRACTION || type == CELL_EXACT;
        } else {
            add_to_panel(panel, all->columns[i], squeeze);
        }
    }
    if (!fit(panel)) {
        return false;
    }
    if (drops_exact) {
        note_hidden_exact(all->page, all->table);
    }
    write_panel(panel);
    return true;
}

// Leaves out the spare glosses that are wider than this, and says whether there were any at all.
static bool spare_glosses(TextPanel *all, size_t widest) {
    bool found = false;
    for (size_t i = 0; i < all->count; i++) {
        const WordedColumn *column = &all->table->columns.items[i];
        for (WordedCell *cell = column->cells; cell < column->cells + all->table->rows; cell++) {
            found |= cell->gloss != NULL && cell->cell->gloss_is_spare;
            if (cell->gloss != NULL && cell->cell->gloss_is_spare &&
                display_width(cell->gloss) > widest) {
                cell->gloss = NULL;
            }
        }
        all->columns[i] = measure(all->table, column);
    }
    return found;
}

void text_table(Page *page, WordedTable *table) {
    size_t count = table->columns.count;
    TextPanel all = {page, table, ARENA_ARRAY(&page->arena, TextColumn, count), count};
    TextPanel panel = {page, table, ARENA_ARRAY(&page->arena, TextColumn, count), 0};
    bool is_written = false;
    for (size_t widest = WIDEST_GLOSS;
         !is_written && spare_glosses(&all, widest < NARROWEST_GLOSS ? 0 : widest); widest--) {
        is_written = write_whole(&all, &panel, SQUEEZE_NOTHING, DROP_NOTHING);
    }
    for (TextDrop drop = DROP_NOTHING; drop <= DROP_BARS; drop++) {
        for (TextSqueeze squeeze = SQUEEZE_NOTHING; squeeze <= SQUEEZE_LABELS; squeeze++) {
            is_written = is_written || write_whole(&all, &panel, squeeze, drop);
        }
    }
    if (!is_written) {
        fold(&all, &panel);
    }
    for (size_t i = 0; i < table->notes.count; i++) {
        text_paragraph(page, INK_DIM, "", table->notes.items[i]);
    }
}
