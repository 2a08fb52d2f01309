// Figures of several games side by side. A few games get a column each. With many, the figures on
// which all agree are set apart, and the games go down the page if that makes the table narrower.
#include "analysis/compare/compare.h"
#include "base/messages/compare.def"

enum { MOST_GAME_COLUMNS = 4 };

GridRow *grid_row(const Comparison *comparison, const char *name) {
    Arena *arena = &comparison->report->arena;
    GridRow *row = ARENA_NEW(arena, GridRow);
    *row = (GridRow){.name = name, .cells = ARENA_ARRAY(arena, Cell, comparison->count)};
    return row;
}

GridRow *grid_add(const Comparison *comparison, Grid *grid, const char *key, const char *name) {
    GridRow *row = grid_row(comparison, name);
    row->key = key;
    ARRAY_PUSH(&comparison->report->arena, &grid->rows, row);
    return row;
}

static bool is_exact(Cell cell) {
    return cell.type >= CELL_EXACT && cell.method == FIGURE_EXACT;
}

// b - a, over the product of their bottoms.
static void subtract(mpz_ptr top, Ratio a, Ratio b) {
    mpz_mul(top, b.top, ratio_bottom(a));
    mpz_submul(top, a.top, ratio_bottom(b));
}

// The sign of b - a; 0 also where estimates cannot tell them apart.
static int order_of(Cell a, Cell b) {
    if (is_exact(a) && is_exact(b)) {
        mpz_t top;
        mpz_init(top);
        subtract(top, a.ratio, b.ratio);
        int sign = mpz_sgn(top);
        mpz_clear(top);
        return sign;
    }
    double gap = (is_exact(b) ? ratio_to_double(b.ratio) : b.value) -
                 (is_exact(a) ? ratio_to_double(a.ratio) : a.value);
    double error = (is_exact(a) ? 0 : a.error) + (is_exact(b) ? 0 : b.error);
    return (gap > error) - (gap < -error);
}

static bool all_agree(const Comparison *comparison, const GridRow *row) {
    for (size_t game = 0; game < comparison->count; game++) {
        if (!is_exact(row->cells[game]) || order_of(row->cells[0], row->cells[game]) != 0) {
            return false;
        }
    }
    return true;
}

static Cell marked_cell(const Comparison *comparison, const GridRow *row, size_t game) {
    Cell cell = row->cells[game];
    if (cell.type == CELL_EMPTY) {
        return comparison->report->options.format == FORMAT_CSV
                   ? cell
                   : cell_marked(cell_text("–"), MARK_QUIET);
    }
    int order = game == 0 || row->cells[0].type == CELL_EMPTY ? 0 : order_of(row->cells[0], cell);
    return order == 0 ? cell : cell_marked(cell, order > 0 ? MARK_UP : MARK_DOWN);
}

static Cell difference_cell(Arena *arena, Cell a, Cell b) {
    if (!is_exact(a) || !is_exact(b) || order_of(a, b) == 0) {
        return NO_CELL;
    }
    mpz_ptr top = arena_integer(arena);
    mpz_ptr bottom = arena_integer(arena);
    subtract(top, a.ratio, b.ratio);
    mpz_mul(bottom, ratio_bottom(a.ratio), ratio_bottom(b.ratio));
    return cell_signed(cell_ratio(a.type, (Ratio){top, bottom}));
}

static Cell name_cell(const Comparison *comparison, const GridRow *row) {
    bool keyed = comparison->report->options.format == FORMAT_CSV && row->key != NULL;
    return keyed ? cell_text(row->key) : cell_label(row->name, row->gloss);
}

static ReportTable *start_table(const Comparison *comparison, const Grid *grid,
                                const char *heading) {
    ReportTable *table = report_table(comparison->report, grid->key);
    table->subject = grid->subject;
    report_column(table, "name", heading, COLUMN_PLAIN);
    return table;
}

// Two games also get their ways, and the difference.
static void games_across(const Comparison *comparison, const Grid *grid) {
    Report *report = comparison->report;
    bool is_pair = comparison->count == 2;
    ReportTable *table = start_table(comparison, grid, grid->heading);
    for (size_t game = 0; game < comparison->count; game++) {
        const char *name = comparison->games[game].name;
        report_column(table, name, name, COLUMN_PLAIN);
        if (is_pair) {
            report_column(table, NULL, SAY(report, MSG_WAYS), COLUMN_SPARE);
        }
    }
    report_column(table, NULL, SAY(report, MSG_COMPARE_DIFFERENCE), COLUMN_SPARE);
    Cell *cells = ARENA_ARRAY(&report->arena, Cell, table->columns.count);
    for (size_t i = 0; i < grid->rows.count; i++) {
        const GridRow *row = grid->rows.items[i];
        size_t count = 0;
        cells[count++] = name_cell(comparison, row);
        for (size_t game = 0; game < comparison->count; game++) {
            cells[count++] = marked_cell(comparison, row, game);
            if (is_pair) {
                cells[count++] = row->ways == NULL ? NO_CELL : row->ways[game];
            }
        }
        cells[count++] =
            is_pair ? difference_cell(&report->arena, row->cells[0], row->cells[1]) : NO_CELL;
        report_row(table, cells, count);
    }
}

static void games_down(const Comparison *comparison, const Grid *grid) {
    Report *report = comparison->report;
    ReportTable *table = start_table(comparison, grid, SAY(report, MSG_GAME));
    for (size_t i = 0; i < grid->rows.count; i++) {
        report_column(table, NULL, grid->rows.items[i]->name, COLUMN_PLAIN);
    }
    Cell *cells = ARENA_ARRAY(&report->arena, Cell, grid->rows.count + 1);
    for (size_t game = 0; game < comparison->count; game++) {
        bool has_any = false;
        cells[0] = cell_text(comparison->games[game].name);
        for (size_t i = 0; i < grid->rows.count; i++) {
            cells[i + 1] = marked_cell(comparison, grid->rows.items[i], game);
            has_any |= grid->rows.items[i]->cells[game].type != CELL_EMPTY;
        }
        if (has_any) {
            report_row(table, cells, grid->rows.count + 1);
        }
    }
}

static bool is_empty(const Comparison *comparison, const GridRow *row) {
    for (size_t game = 0; game < comparison->count; game++) {
        if (row->cells[game].type != CELL_EMPTY) {
            return false;
        }
    }
    return true;
}

void grid_report(const Comparison *comparison, const Grid *grid) {
    Report *report = comparison->report;
    bool many = comparison->count > MOST_GAME_COLUMNS && report->options.format != FORMAT_CSV;
    Grid varying = {grid->key, grid->subject, grid->heading, {0}};
    Grid agreed = varying;
    for (size_t i = 0; i < grid->rows.count; i++) {
        GridRow *row = grid->rows.items[i];
        if (!is_empty(comparison, row)) {
            Grid *part = many && all_agree(comparison, row) ? &agreed : &varying;
            ARRAY_PUSH(&report->arena, &part->rows, row);
        }
    }
    if (many && varying.rows.count <= comparison->count + MOST_GAME_COLUMNS) {
        games_down(comparison, &varying);
    } else {
        games_across(comparison, &varying);
    }
    if (agreed.rows.count == 0) {
        return;
    }
    ReportTable *table = start_table(comparison, grid, grid->heading);
    report_column(table, NULL, SAY(report, MSG_COMPARE_IN_EVERY_GAME), COLUMN_PLAIN);
    for (size_t i = 0; i < agreed.rows.count; i++) {
        const GridRow *row = agreed.rows.items[i];
        REPORT_ROW(table, name_cell(comparison, row), row->cells[0]);
    }
}
