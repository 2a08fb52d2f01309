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
    bool is_ruled;        // somewhere, by a `strategy`
} Summary;

static Value value_in(const Summary *summary, const AdvisedPosition *position, size_t variable) {
    return variable == summary->width ? position->best : position->values[variable];
}

static void rank_values(Summary *summary, const AdvisedPosition *positions, size_t variable) {
    Arena scratch = {0};
    Pool *all = pool_new(&scratch, summary->count);
    for (size_t i = 0; i < summary->count; i++) {
        Value value = value_in(summary, &positions[i], variable);
        pool_add(all, value, i == 0 || !value_equal(value, all->sets[all->count - 1].face));
    }
    const Pool *values = summary->values[variable] =
        value_copy(summary->arena, pool_settle(all)).pool;
    for (size_t i = 0; i < summary->count; i++) {
        summary->ranks[i * (summary->width + 1) + variable] =
            (uint32_t)pool_find(values, value_in(summary, &positions[i], variable));
    }
    arena_free(&scratch);
    run_spend(summary->run, summary->count * 4 * STEPS_PER_POSITION);
}

// The ranks of the deciding variables but one, which is the last word of the key.
static void fill_key(const Summary *summary, size_t position, size_t left_out, uint32_t *key) {
    const uint32_t *ranks = summary->ranks + position * (summary->width + 1);
    for (size_t i = 0; i < summary->width; i++) {
        key[i] = summary->decides[i] && i != left_out && i != summary->along ? ranks[i] : 0;
    }
    key[summary->width] = summary->along == NOT_FOUND ? 0 : ranks[summary->along];
}

static bool makes_no_difference(Summary *summary, size_t variable) {
    Arena scratch = {0};
    Keys *rest = keys_new(&scratch, summary->width + 1);
    uint32_t *key = ARENA_ARRAY(&scratch, uint32_t, summary->width + 1);
    uint32_t *bests = ARENA_ARRAY(&scratch, uint32_t, summary->count);
    bool is_same = true;
    for (size_t i = 0; is_same && i < summary->count && run_spend(summary->run, STEPS_PER_POSITION);
         i++) {
        size_t known = rest->count;
        uint32_t best = summary->ranks[i * (summary->width + 1) + summary->width];
        fill_key(summary, i, variable, key);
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
    LossRange mistakes, by_strategy;
    // A bit for each variable that has two values and does not decide, if the row has its lower, or
    // its higher. A row that comes up with only one must say so, or it would mislead.
    uint64_t has[2];
} SummaryRow;

typedef ARRAY_OF(SummaryRow) SummaryRows;

static int compare_rows(const void *a, const void *b) {
    const SummaryRow *x = a;
    const SummaryRow *y = b;
    size_t i = 0;
    while (i < x->width && x->key[i] == y->key[i]) {
        i++;
    }
    return (x->key[i] > y->key[i]) - (x->key[i] < y->key[i]);
}

static size_t column_count(const Summary *summary) {
    return summary->across == NOT_FOUND ? 1 : summary->values[summary->across]->count;
}

static SummaryRows make_rows(const Summary *summary, Arena *arena,
                             const AdvisedPosition *positions) {
    size_t width = summary->width;
    size_t bytes = column_count(summary) * sizeof(uint32_t);
    Keys *keys = keys_new(arena, width + 1);
    uint32_t *key = ARENA_ARRAY(arena, uint32_t, width + 1);
    SummaryRows rows = {0};
    for (size_t i = 0;
         i < summary->count && run_spend(summary->run, (uint64_t)3 * STEPS_PER_POSITION); i++) {
        const uint32_t *ranks = summary->ranks + i * (width + 1);
        fill_key(summary, i, summary->across, key);
        size_t number = keys_add(keys, key);
        if (number >= rows.count) {
            ARRAY_PUSH(arena, &rows,
                       (SummaryRow){arena_copy(arena, key, (width + 1) * sizeof *key), width,
                                    key[width],
                                    .bests = memset(arena_alloc(arena, 1, bytes), 0xFF, bytes)});
        }
        rows.items[number].bests[summary->across == NOT_FOUND ? 0 : ranks[summary->across]] =
            ranks[width];
        widen_losses(&rows.items[number].mistakes, positions[i].mistakes);
        widen_losses(&rows.items[number].by_strategy, positions[i].by_strategy);
        for (size_t j = 0; j < width && j < 64; j++) {
            if (!summary->decides[j] && summary->values[j]->count == 2) {
                rows.items[number].has[ranks[j]] |= (uint64_t)1 << j;
            }
        }
    }
    if (rows.count > 1) {
        qsort(rows.items, rows.count, sizeof(SummaryRow), compare_rows);
    }
    size_t kept = 0;
    for (size_t i = 0; i < rows.count; i++) {
        SummaryRow *run = &rows.items[kept - (kept > 0)];
        SummaryRow row = rows.items[i];
        if (kept > 0 && memcmp(run->key, row.key, width * sizeof *key) == 0 &&
            memcmp(run->bests, row.bests, bytes) == 0 &&
            memcmp(run->has, row.has, sizeof row.has) == 0 &&
            (summary->across != NOT_FOUND ||
             (run->by_strategy.most > 0) == (row.by_strategy.most > 0))) {
            run->last = row.last;
            widen_losses(&run->mistakes, row.mistakes);
            widen_losses(&run->by_strategy, row.by_strategy);
        } else {
            rows.items[kept++] = row;
        }
    }
    rows.count = kept;
    return rows;
}

// Tries each number for the runs, with the columns as they are, and keeps the fewest rows.
static SummaryRows shortest_rows(Summary *summary, const AdvisedPosition *positions) {
    size_t best = NOT_FOUND;
    size_t fewest = SIZE_MAX;
    for (size_t i = 0; i < summary->width; i++) {
        Value face = summary->values[i]->sets[0].face;
        if (summary->decides[i] && i != summary->across &&
            value_is_number(
                variable_shown(summary->arena, &summary->place->variables.items[i], face))) {
            Arena scratch = {0};
            summary->along = i;
            size_t count = make_rows(summary, &scratch, positions).count;
            best = count < fewest ? i : best;
            fewest = count < fewest ? count : fewest;
            arena_free(&scratch);
        }
    }
    summary->along = best;
    return make_rows(summary, summary->arena, positions);
}

static const char *text_of_rank(const Summary *summary, size_t variable, uint32_t rank) {
    return rank == NO_RANK
               ? "–"
               : shown_text(summary->arena,
                            variable == summary->width ? &(Variable){0}
                                                       : &summary->place->variables.items[variable],
                            summary->values[variable]->sets[rank].face);
}

static Cell loss_range(const Summary *summary, const Game *game, LossRange losses) {
    Report *report = summary->report;
    if (losses.most == 0) {
        return NO_CELL;
    }
    const char *least = report_phrase(
        report, aim_cell(game, figure_exact(ratio_from_double(&report->arena, losses.least))));
    const char *most = report_phrase(
        report, aim_cell(game, figure_exact(ratio_from_double(&report->arena, losses.most))));
    return cell_range(strcmp(least, most) == 0 ? least : SAY(report, MSG_RANGE, least, most));
}

static void add_row(const Summary *summary, const Game *game, ReportTable *table,
                    const SummaryRow *row, uint64_t narrowed) {
    const Variable *variables = summary->place->variables.items;
    report_next_row(table);
    for (size_t i = 0; i < summary->width; i++) {
        if (summary->decides[i] && i != summary->across && i != summary->along) {
            report_cell(table, NULL, variables[i].name,
                        cell_text(text_of_rank(summary, i, row->key[i])));
        } else if (i < 64 && (narrowed >> i & 1) != 0) {
            report_cell(table, NULL, variables[i].name,
                        cell_text(((row->has[0] & row->has[1]) >> i & 1) != 0
                                      ? SAY(summary->report, MSG_ADVISE_EITHER)
                                      : text_of_rank(summary, i, row->has[1] >> i & 1)));
        }
    }
    if (summary->along != NOT_FOUND) {
        const char *first = text_of_rank(summary, summary->along, row->key[summary->width]);
        const char *last = text_of_rank(summary, summary->along, row->last);
        report_cell(table, NULL, variables[summary->along].name,
                    cell_range(row->key[summary->width] == row->last
                                   ? first
                                   : SAY(summary->report, MSG_RANGE, first, last)),
                    COLUMN_REPEATS);
    }
    for (uint32_t i = 0; i < column_count(summary); i++) {
        Cell cell = cell_text(text_of_rank(summary, summary->width, row->bests[i]));
        cell.tint = summary->across == NOT_FOUND || row->bests[i] == NO_RANK
                        ? 0
                        : (uint8_t)(row->bests[i] + 1);
        report_cell(table, NULL,
                    summary->across == NOT_FOUND ? summary->place->chosen->name
                                                 : text_of_rank(summary, summary->across, i),
                    row->bests[i] == NO_RANK ? cell_marked(cell, MARK_QUIET) : cell);
    }
    if (summary->across == NOT_FOUND) {
        report_cell(table, NULL, MSG_ADVISE_MISTAKE, loss_range(summary, game, row->mistakes));
    }
    if (summary->is_ruled) {
        report_cell(table, NULL, MSG_ADVISE_STRATEGY_LOSES,
                    loss_range(summary, game, row->by_strategy));
    }
}

// Those with more than one option; or all, if there are none such.
static const AdvisedPosition *real_choices(Arena *arena, const AdvisedPosition *positions,
                                           size_t *count) {
    AdvisedPosition *real = ARENA_ARRAY(arena, AdvisedPosition, *count);
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++) {
        real[kept] = positions[i];
        kept += !positions[i].is_forced;
    }
    *count = kept > 0 ? kept : *count;
    return kept > 0 ? real : positions;
}

void tell_in_short(Run *run, Report *report, const Game *game, const AdvisedPosition *positions,
                   size_t count) {
    Arena arena = {0};
    size_t all = count;
    positions = real_choices(&arena, positions, &count);
    size_t width = positions->place->variables.count;
    Summary summary = {run,
                       report,
                       &arena,
                       positions->place,
                       count,
                       width,
                       ARENA_ARRAY(&arena, uint32_t, count * (width + 1)),
                       ARENA_ARRAY(&arena, const Pool *, width + 1),
                       ARENA_ARRAY(&arena, bool, width),
                       NOT_FOUND,
                       NOT_FOUND,
                       false};
    for (size_t i = 0; i < count; i++) {
        summary.is_ruled |= positions[i].is_ruled;
    }
    for (size_t i = 0; i <= width; i++) {
        rank_values(&summary, positions, i);
    }
    memset(summary.decides, true, width);
    size_t deciding = 0;
    for (size_t i = width; i-- > 0;) {
        deciding += summary.decides[i] = !makes_no_difference(&summary, i);
    }
    SummaryRows rows = shortest_rows(&summary, positions);
    // A chart, if one is shorter.
    for (size_t i = 0; deciding > 1 && summary.values[width]->count <= MOST_COLUMNS && i < width;
         i++) {
        Summary chart = summary;
        chart.across = i;
        if (summary.decides[i] && summary.values[i]->count <= MOST_COLUMNS) {
            SummaryRows charted = shortest_rows(&chart, positions);
            summary = charted.count < rows.count ? chart : summary;
            rows = charted.count < rows.count ? charted : rows;
        }
    }
    if (deciding == 0) {
        report_sentence(report, SENTENCE_PLAIN, MSG_ADVISE_ALWAYS,
                        text_of_rank(&summary, width, 0));
    } else if (summary.across != NOT_FOUND) {
        report_sentence(report, SENTENCE_PLAIN, MSG_ADVISE_ACROSS,
                        summary.place->variables.items[summary.across].name);
    }
    ReportTable *table = report_table(report, NULL);
    rows.count =
        deciding == 0 && rows.count > 0 && rows.items[0].mistakes.most == 0 ? 0 : rows.count;
    size_t shown = rows.count > MOST_ROWS && !report->options.exact ? MOST_ROWS : rows.count;
    uint64_t narrowed = 0;
    for (size_t i = 0; i < shown; i++) {
        narrowed |= rows.items[i].has[0] ^ rows.items[i].has[1];
    }
    for (size_t i = 0; i < shown; i++) {
        add_row(&summary, game, table, &rows.items[i], narrowed);
    }
    if (shown < rows.count) {
        report_sentence(report, SENTENCE_NOTE, MSG_ADVISE_MORE_ROWS,
                        count_text(&report->arena, (int64_t)(rows.count - shown)));
    }
    if (count < all) {
        report_sentence(report, SENTENCE_NOTE, MSG_ADVISE_FORCED);
    }
    arena_free(&arena);
}
