// Filling a table, and its JSON with it.
#include "report/cell_words.h"

#include <assert.h>
#include <string.h>

static const char *words(const ReportTable *table, Phrase phrase) {
    return phrase_words(table->arena, table->options->language, phrase);
}

ReportTable *report_rows(Report *report, Json *parent, const char *key) {
    ReportTable *table = ARENA_NEW(&report->arena, ReportTable);
    *table = (ReportTable){&report->arena, &report->options, key, .parent = parent,
                           .next_part = {CELL_PART, .gloss = key}};
    table->list = parent == NULL ? NULL : json_list(parent, key);
    table->is_kept =
        report_is_for_people(report) || (report->options.format == FORMAT_CSV && key != NULL);
    if (table->is_kept) {
        ARRAY_PUSH(&report->arena, &report->blocks, (ReportBlock){BLOCK_TABLE, .table = table});
    }
    return table;
}

void report_add_part(ReportTable *table, const char *key, Phrase heading) {
    table->next_part =
        (Cell){CELL_PART, .text = words(table, heading), .gloss = key != NULL ? key : table->key};
    table->list = table->parent == NULL ? NULL : json_list(table->parent, key);
}

// Every row has room for as many cells as the table has room for columns.
static Cell *new_row(ReportTable *table) {
    Arena *arena = table->arena;
    Cell *row = ARENA_ARRAY(arena, Cell, table->columns.capacity + 1);
    ARRAY_PUSH(arena, &table->rows, row);
    return row;
}

Json *report_next_row(ReportTable *table) {
    if (table->is_kept) {
        if (table->next_part.type == CELL_PART) {
            *new_row(table) = table->next_part;
        }
        new_row(table);
    }
    table->next_part = NO_CELL;
    table->next_column = 0;
    if (table->list != NULL) {
        table->object = json_object(table->list, NULL);
    }
    return table->object;
}

static void new_column(ReportTable *table, const char *key, const char *heading, unsigned flags) {
    Arena *arena = table->arena;
    size_t room = table->columns.capacity;
    ReportColumn column = {key == NULL ? NULL : arena_text(arena, key),
                           arena_text(arena, heading == NULL ? "" : heading), flags};
    ARRAY_PUSH(arena, &table->columns, column);
    for (size_t i = 0; i < table->rows.count && table->columns.capacity > room; i++) {
        Cell *wider = ARENA_ARRAY(arena, Cell, table->columns.capacity + 1);
        table->rows.items[i] = memcpy(wider, table->rows.items[i], (room + 1) * sizeof(Cell));
    }
}

static void add_to_json(Json *object, const char *key, Cell cell) {
    if (cell.type == CELL_EMPTY && strcmp(key, "probability") != 0) {
        json_null(object, key);
    } else if (cell.type == CELL_COUNT) {
        json_integer(object, key, cell.count);
    } else if (cell.type != CELL_EMPTY && !cell_is_number(cell)) {
        json_text(object, key, cell.type == CELL_DICE ? cell.dice->text : cell.text);
    } else if (cell.json == CELL_JSON_DOUBLE) {
        json_double(object, key, cell_value(cell));
    } else if (cell.json == CELL_JSON_FIGURE) {
        json_figure(object, key,
                    cell.method == FIGURE_EXACT
                        ? figure_exact(cell.ratio)
                        : (Figure){cell.method, .value = cell.value, .error = cell.error});
    } else if (cell.method != FIGURE_EXACT && strcmp(key, "probability") == 0) {
        json_near_probability(object, figure_numeric(cell.value, cell.error));
    } else if (cell.method != FIGURE_EXACT) {
        json_number(object, key, (Figure){cell.method, .value = cell.value, .error = cell.error});
    } else if (strcmp(key, "probability") == 0) {
        json_probability(object, cell.ratio);
    } else {
        json_exact(object, key, cell_exact_number(cell));
    }
}

// Puts the field in the row's JSON, and gives the cell that the report's format has for it.
static Cell take_field(ReportTable *table, const ReportField *field) {
    const char *key = field->json_key != NULL ? field->json_key : field->key;
    if (table->object != NULL && key != NULL && (field->flags & COLUMN_NOT_IN_JSON) == 0) {
        add_to_json(table->object, key, field->cell);
    }
    if (table->options->format == FORMAT_CSV) {
        return field->cell;
    }
    if ((field->flags & COLUMN_HIDDEN) != 0) {
        return NO_CELL;
    }
    return field->shown.type == CELL_EMPTY ? field->cell : field->shown;
}

// The first row to reach a column names it.
static void keep_cell(ReportTable *table, const ReportField *field, Cell cell) {
    if (!table->is_kept) {
        return;
    }
    assert(table->rows.count > 0);
    if (table->next_column == table->columns.count) {
        new_column(table, field->key, words(table, field->heading), field->flags);
    }
    if (cell.type != CELL_EMPTY && cell.type != CELL_DICE && cell.type != CELL_BOXES &&
        !cell_is_number(cell)) {
        cell.text = arena_text(table->arena, cell.text);
        cell.gloss = cell.gloss == NULL ? NULL : arena_text(table->arena, cell.gloss);
    }
    table->rows.items[table->rows.count - 1][table->next_column++] = cell;
}

void report_add_cell(ReportTable *table, const ReportField *field) {
    keep_cell(table, field, take_field(table, field));
}

void report_chance(ReportTable *table, Chance chance) {
    if (table->object != NULL) {
        json_chance(table->object, chance);
    }
    if (table->is_kept) {
        Cell ways = cell_exact(chance_ways(table->arena, chance));
        Cell outcomes = cell_exact((Ratio){chance.outcomes, NULL});
        report_cell(table, "ways", MSG_WAYS, ways, COLUMN_NOT_IN_JSON | COLUMN_SPARE);
        report_cell(table, "outcomes", NULL, outcomes, COLUMN_NOT_IN_JSON | COLUMN_HIDDEN);
        report_cell(table, "probability", MSG_FRACTION, cell_chance(CELL_FRACTION, chance),
                    COLUMN_NOT_IN_JSON);
        report_cell(table, "decimal", MSG_CHANCE, cell_chance(CELL_PERCENT, chance),
                    COLUMN_NOT_IN_JSON);
        report_cell(table, NULL, MSG_ONE_IN, cell_chance(CELL_ONE_IN, chance));
    }
}

ReportTable *report_facts_in(Report *report, Json *object, const char *key) {
    ReportTable *facts = report_table(report, key);
    facts->headless = true;
    facts->object = object;
    return facts;
}

// An empty fact has no row, and in CSV nor has one without a key.
void report_add_fact(ReportTable *facts, const ReportField *field) {
    Cell value = take_field(facts, field);
    bool in_csv = facts->options->format == FORMAT_CSV;
    if (facts->is_kept && value.type != CELL_EMPTY && (!in_csv || field->key != NULL)) {
        report_next_row(facts);
        keep_cell(facts, &(ReportField){.key = in_csv ? "name" : NULL},
                  cell_text(in_csv ? field->key : words(facts, field->heading)));
        keep_cell(facts, &(ReportField){"value", .flags = COLUMN_WRAPS}, value);
    }
}
