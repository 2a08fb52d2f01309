// A strategy as a player would write it down. The values that make no difference to the best option
// are left out. Of those that *decide*, one with few values may go across, as a chart; and rows
// that differ only in one more are joined into *runs*, such as "total 2 to 19".
#include "analysis/advise/advise.h"
#include "base/keys.h"
#include "base/messages/advise.def"

#include "base/messages/report.def"
#include <stdlib.h>
#include <string.h>

enum { MOST_COLUMNS = 13, MOST_ROWS = 60, STEPS_PER_POSITION = 100 };

#define NO_RANK UINT32_MAX

typedef struct {
    Run *run;
    Report *report;
    Arena *arena;
    const ChoicePlace *place;
    size_t count, width;
    // A position is the rank of each value among those of its variable, and then that of its best.
    uint32_t *ranks;
    const Pool **values; // by variable, and then the best options
    bool *decides;
    size_t across, along; // the variables of the columns and of the runs, or NOT_FOUND
} Strategy;

static Value value_in(const Strategy *strategy, const AdvisedPosition *position, size_t variable) {
    return variable == strategy->width ? position->best : position->values[variable];
}

static void rank_values(Strategy *strategy, const AdvisedPosition *positions, size_t variable) {
    Arena scratch = {0};
    Pool *all = pool_new(&scratch, strategy->count);
    for (size_t i = 0; i < strategy->count; i++) {
        Value value = value_in(strategy, &positions[i], variable);
        pool_add(all, value, i == 0 || !value_equal(value, all->sets[all->count - 1].face));
    }
    const Pool *values = strategy->values[variable] =
        value_copy(strategy->arena, pool_settle(all)).pool;
    for (size_t i = 0; i < strategy->count; i++) {
        strategy->ranks[i * (strategy->width + 1) + variable] =
            (uint32_t)pool_find(values, value_in(strategy, &positions[i], variable));
    }
    arena_free(&scratch);
    run_spend(strategy->run, 4 * STEPS_PER_POSITION * strategy->count);
}

// The ranks of the deciding variables but one, which is the last word of the key.
static void fill_key(const Strategy *strategy, size_t position, size_t left_out, uint32_t *key) {
    const uint32_t *ranks = strategy->ranks + position * (strategy->width + 1);
    for (size_t i = 0; i < strategy->width; i++) {
        key[i] = strategy->decides[i] && i != left_out && i != strategy->along ? ranks[i] : 0;
    }
    key[strategy->width] = strategy->along == NOT_FOUND ? 0 : ranks[strategy->along];
}

static bool makes_no_difference(Strategy *strategy, size_t variable) {
    Arena scratch = {0};
    Keys *rest = keys_new(&scratch, strategy->width + 1);
    uint32_t *key = ARENA_ARRAY(&scratch, uint32_t, strategy->width + 1);
    uint32_t *bests = ARENA_ARRAY(&scratch, uint32_t, strategy->count);
    bool is_same = true;
    for (size_t i = 0;
         is_same && i < strategy->count && run_spend(strategy->run, STEPS_PER_POSITION); i++) {
        size_t known = rest->count;
        uint32_t best = strategy->ranks[i * (strategy->width + 1) + strategy->width];
        fill_key(strategy, i, variable, key);
        size_t number = keys_add(rest, key);
        bests[number] = number == known ? best : bests[number];
        is_same = bests[number] == best;
    }
    arena_free(&scratch);
    return is_same;
}

typedef struct {
    const uint32_t *key;
    size_t width;
    uint32_t last;   // the rank at the end of its run
    uint32_t *bests; // by column
    double least_loss, most_loss;
} StrategyRow;

typedef ARRAY_OF(StrategyRow) StrategyRows;

static int compare_rows(const void *a, const void *b) {
    const StrategyRow *x = a;
    const StrategyRow *y = b;
    size_t i = 0;
    while (i < x->width && x->key[i] == y->key[i]) {
        i++;
    }
    return (x->key[i] > y->key[i]) - (x->key[i] < y->key[i]);
}

static void add_losses(StrategyRow *row, double least, double most) {
    row->least_loss =
        row->least_loss == 0 || (least > 0 && least < row->least_loss) ? least : row->least_loss;
    row->most_loss = fmax(row->most_loss, most);
}

static size_t column_count(const Strategy *strategy) {
    return strategy->across == NOT_FOUND ? 1 : strategy->values[strategy->across]->count;
}

static StrategyRows make_rows(const Strategy *strategy, Arena *arena,
                              const AdvisedPosition *positions) {
    size_t width = strategy->width;
    size_t bytes = column_count(strategy) * sizeof(uint32_t);
    Keys *keys = keys_new(arena, width + 1);
    uint32_t *key = ARENA_ARRAY(arena, uint32_t, width + 1);
    StrategyRows rows = {0};
    for (size_t i = 0; i < strategy->count && run_spend(strategy->run, 3 * STEPS_PER_POSITION);
         i++) {
        const uint32_t *ranks = strategy->ranks + i * (width + 1);
        fill_key(strategy, i, strategy->across, key);
        size_t number = keys_add(keys, key);
        if (number == rows.count) {
            ARRAY_PUSH(arena, &rows,
                       (StrategyRow){arena_copy(arena, key, (width + 1) * sizeof *key), width,
                                     key[width],
                                     .bests = memset(arena_alloc(arena, 1, bytes), 0xFF, bytes)});
        }
        rows.items[number].bests[strategy->across == NOT_FOUND ? 0 : ranks[strategy->across]] =
            ranks[width];
        add_losses(&rows.items[number], positions[i].least_loss, positions[i].most_loss);
    }
    if (rows.count > 1) {
        qsort(rows.items, rows.count, sizeof(StrategyRow), compare_rows);
    }
    size_t kept = 0;
    for (size_t i = 0; i < rows.count; i++) {
        StrategyRow *run = &rows.items[kept - (kept > 0)];
        StrategyRow row = rows.items[i];
        if (kept > 0 && memcmp(run->key, row.key, width * sizeof *key) == 0 &&
            memcmp(run->bests, row.bests, bytes) == 0) {
            run->last = row.last;
            add_losses(run, row.least_loss, row.most_loss);
        } else {
            rows.items[kept++] = row;
        }
    }
    rows.count = kept;
    return rows;
}

// Tries each number for the runs, with the columns as they are, and keeps the fewest rows.
static StrategyRows shortest_rows(Strategy *strategy, const AdvisedPosition *positions) {
    size_t best = NOT_FOUND;
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < strategy->width; i++) {
        Value face = strategy->values[i]->sets[0].face;
        if (strategy->decides[i] && i != strategy->across &&
            value_is_number(
                variable_shown(strategy->arena, &strategy->place->variables.items[i], face))) {
            Arena scratch = {0};
            strategy->along = i;
            size_t count = make_rows(strategy, &scratch, positions).count;
            best = count < fewest ? i : best;
            fewest = count < fewest ? count : fewest;
            arena_free(&scratch);
        }
    }
    strategy->along = best;
    return make_rows(strategy, strategy->arena, positions);
}

static const char *text_of_rank(const Strategy *strategy, size_t variable, uint32_t rank) {
    return rank == NO_RANK ? "–"
                           : shown_text(strategy->arena,
                                        variable == strategy->width
                                            ? &(Variable){0}
                                            : &strategy->place->variables.items[variable],
                                        strategy->values[variable]->sets[rank].face);
}

static Cell loss_range(const Strategy *strategy, const Game *game, const StrategyRow *row) {
    Report *report = strategy->report;
    if (row->most_loss == 0) {
        return NO_CELL;
    }
    const char *least = report_phrase(
        report, aim_cell(game, figure_exact(ratio_from_double(&report->arena, row->least_loss))));
    const char *most = report_phrase(
        report, aim_cell(game, figure_exact(ratio_from_double(&report->arena, row->most_loss))));
    return cell_range(strcmp(least, most) == 0 ? least : SAY(report, MSG_RANGE, least, most));
}

static void add_row(const Strategy *strategy, const Game *game, ReportTable *table,
                    const StrategyRow *row) {
    const Variable *variables = strategy->place->variables.items;
    report_next_row(table);
    for (size_t i = 0; i < strategy->width; i++) {
        if (strategy->decides[i] && i != strategy->across && i != strategy->along) {
            report_cell(table, NULL, variables[i].name,
                        cell_text(text_of_rank(strategy, i, row->key[i])));
        }
    }
    if (strategy->along != NOT_FOUND) {
        const char *first = text_of_rank(strategy, strategy->along, row->key[strategy->width]);
        const char *last = text_of_rank(strategy, strategy->along, row->last);
        report_cell(table, NULL, variables[strategy->along].name,
                    cell_range(row->key[strategy->width] == row->last
                                   ? first
                                   : SAY(strategy->report, MSG_RANGE, first, last)),
                    COLUMN_REPEATS);
    }
    for (uint32_t i = 0; i < column_count(strategy); i++) {
        Cell cell = cell_text(text_of_rank(strategy, strategy->width, row->bests[i]));
        report_cell(table, NULL,
                    strategy->across == NOT_FOUND ? strategy->place->chosen->name
                                                  : text_of_rank(strategy, strategy->across, i),
                    row->bests[i] == NO_RANK ? cell_marked(cell, MARK_QUIET) : cell);
    }
    if (strategy->across == NOT_FOUND) {
        report_cell(table, NULL, MSG_ADVISE_MISTAKE, loss_range(strategy, game, row));
    }
}

void tell_in_short(Run *run, Report *report, const Game *game, const AdvisedPosition *positions,
                   size_t count) {
    Arena arena = {0};
    size_t width = positions->place->variables.count;
    Strategy strategy = {run,
                         report,
                         &arena,
                         positions->place,
                         count,
                         width,
                         ARENA_ARRAY(&arena, uint32_t, count * (width + 1)),
                         ARENA_ARRAY(&arena, const Pool *, width + 1),
                         ARENA_ARRAY(&arena, bool, width),
                         NOT_FOUND,
                         NOT_FOUND};
    for (size_t i = 0; i <= width; i++) {
        rank_values(&strategy, positions, i);
    }
    memset(strategy.decides, true, width);
    size_t deciding = 0;
    for (size_t i = width; i-- > 0;) {
        deciding += strategy.decides[i] = !makes_no_difference(&strategy, i);
    }
    StrategyRows rows = shortest_rows(&strategy, positions);
    // A chart, if one is shorter.
    for (size_t i = 0; deciding > 1 && strategy.values[width]->count <= MOST_COLUMNS && i < width;
         i++) {
        Strategy chart = strategy;
        chart.across = i;
        if (strategy.decides[i] && strategy.values[i]->count <= MOST_COLUMNS) {
            StrategyRows charted = shortest_rows(&chart, positions);
            strategy = charted.count < rows.count ? chart : strategy;
            rows = charted.count < rows.count ? charted : rows;
        }
    }
    if (strategy.across != NOT_FOUND) {
        report_sentence(report, SENTENCE_PLAIN, MSG_ADVISE_ACROSS,
                        strategy.place->variables.items[strategy.across].name);
    }
    ReportTable *table = report_table(report, NULL);
    size_t shown = rows.count > MOST_ROWS && !report->options.exact ? MOST_ROWS : rows.count;
    for (size_t i = 0; i < shown; i++) {
        add_row(&strategy, game, table, &rows.items[i]);
    }
    if (shown < rows.count) {
        report_sentence(report, SENTENCE_NOTE, MSG_ADVISE_MORE_ROWS,
                        count_text(&report->arena, (int64_t)(rows.count - shown)));
    }
    arena_free(&arena);
}
