// One model of a report, for every command and format: a title, then a run of blocks (headings,
// sentences, tables and charts), and beside them the JSON document. An analysis fills it, and a
// renderer lays it out, escapes it and labels its estimates.
//
// Texts are copied, and may hold anything. Exact numbers are only pointed to and are formatted
// when rendered, so they must lie in the report's arena: count there, or use report_keep.
#ifndef GAMECALC_REPORT_REPORT_H
#define GAMECALC_REPORT_REPORT_H

#include "base/phrase.h"
#include "report/cell.h"
#include "report/json.h"

typedef enum { FORMAT_TEXT, FORMAT_JSON, FORMAT_CSV, FORMAT_MARKDOWN, FORMAT_HTML } Format;

enum { MOST_DIGITS = 100 };

typedef struct {
    Format format;
    Language language;
    bool has_digits;
    int digits; // the decimals of rounded numbers, up to MOST_DIGITS
    bool exact; // leave out no fraction and no row, however long
} ReportOptions;

typedef enum {
    SENTENCE_PLAIN,
    SENTENCE_VERDICT, // the conclusion, which stands out
    SENTENCE_NOTE,    // small print
    SENTENCE_WARNING,
    SENTENCE_ITEM, // of a bulleted list
    SENTENCE_CODE, // a line of a rule file, or a command
} SentenceStyle;

// Text that is too wide wraps its COLUMN_WRAPS columns, drops its COLUMN_SPARE ones, and then
// folds into several tables, each starting with the first column and any COLUMN_REPEATS.
typedef enum {
    COLUMN_PLAIN = 0,
    COLUMN_REPEATS = 1,
    COLUMN_WRAPS = 2,
    COLUMN_SPARE = 4,    // it only restates another column
    COLUMN_CSV_ONLY = 8, // no other format has it
} ColumnFlags;

typedef struct {
    const char *key; // its header in CSV, the same in every language; NULL to leave it out there
    const char *heading;
    unsigned flags;
} Column;

// A column with nothing in it is left out, except in CSV.
typedef struct {
    Arena *arena;
    const char *key;     // names it in CSV; NULL to leave it out there
    const char *subject; // in CSV, tells apart tables with one key; or NULL
    ARRAY_OF(Column) columns;
    ARRAY_OF(Cell *) rows;
    bool headless; // a list of facts: only CSV shows the headings
} ReportTable;

typedef enum {
    CHART_CHANCES,      // a bar for each label; the scale is logarithmic if some are rare
    CHART_AMOUNTS,      // a bar for each label, of any number
    CHART_DISTRIBUTION, // the chance of each number, with views of "exactly" and "at least"
} ChartKind;

typedef struct {
    const char *label;
    double x, y;
    Ratio exact; // of y, or NO_RATIO
} ChartPoint;

// Give every point of a distribution, ascending, however many: the renderer gathers them.
typedef struct {
    Arena *arena;
    const char *name; // NULL if it is the only one
    FigureMethod method;
    ARRAY_OF(ChartPoint) points;
} ChartSeries;

// Several series are overlaid, with their labels matched.
typedef struct {
    Arena *arena;
    ChartKind kind;
    const char *title;
    const char *axis; // what the numbers are, or NULL
    bool in_text;     // text and Markdown draw it too; else only HTML does
    ARRAY_OF(ChartSeries *) series;
    ARRAY_OF(ChartPoint) marks;
} Chart;

typedef enum {
    BLOCK_SECTION,

    BLOCK_SENTENCE,
    BLOCK_TABLE,
    BLOCK_CHART
} BlockType;

typedef struct {
    BlockType type;
    SentenceStyle style;
    union {
        const char *text;
        ReportTable *table;
        Chart *chart;
    };
} ReportBlock;

typedef struct Report Report;
struct Report {
    Arena arena;
    ReportOptions options;
    const char *title;
    ARRAY_OF(ReportBlock) blocks;
    Json *json; // an object that starts with "format"; fill it whatever the format
};

NEVER_NULL Report *report_new(ReportOptions options);
void report_free(Report *report);

// False if only the JSON will be read, so that the blocks may be left out.
static inline bool report_wants_blocks(const Report *report) {
    return report->options.format != FORMAT_JSON;
}

// Whether dice are drawn, and charts that are not `in_text`.
static inline bool report_wants_pictures(const Report *report) {
    return report->options.format == FORMAT_HTML;
}

// Copies in the report's arena. NULL gives NO_RATIO.
Ratio report_keep(Report *report, mpq_srcptr number);
Ratio report_ratio(Report *report, int64_t top, int64_t bottom);

// A message and its arguments, as PHRASE takes them, in the report's language.
#define SAY(report, ...) report_say(report, PHRASE_PARTS(__VA_ARGS__))
NEVER_NULL const char *report_say(Report *report, const Phrase *parts, size_t count);
// A cell as a sentence would have it: "1.69", "48.707%", "≈ 10.2% ± 0.1% (simulated)".
NEVER_NULL const char *report_phrase(Report *report, Cell cell);
// "a, b and c"
NEVER_NULL const char *report_list(Report *report, const char *const *texts, size_t count);

void report_title(Report *report, const char *title);
void report_section(Report *report, const char *heading);
// Each starts a new line. It takes a message and its arguments, as PHRASE does, and what the
// catalogue puts in `backticks` is set as code. CSV has no sentences, so a number that matters
// belongs in a table too.
#define report_sentence(report, style, ...)                                                        \
    report_add_sentence(report, style, PHRASE_PARTS(__VA_ARGS__))
void report_add_sentence(Report *report, SentenceStyle style, const Phrase *parts, size_t count);

// Add all the columns, and then the rows. A table with no rows is left out.
NEVER_NULL ReportTable *report_table(Report *report, const char *key);
void report_column(ReportTable *table, const char *key, const char *heading, unsigned flags);
// Cells past `count` are empty.
void report_row(ReportTable *table, const Cell *cells, size_t count);
#define REPORT_ROW(table, ...)                                                                     \
    report_row(table, (const Cell[]){__VA_ARGS__}, COUNT_OF(((const Cell[]){__VA_ARGS__})))

// Starts a further part of a table, whose columns line up with the last. `heading` replaces the
// first column's, and `key` the table's.
void report_part(ReportTable *table, const char *key, const char *heading);

// A headless table of names and values. `key` names the row in CSV.
NEVER_NULL ReportTable *report_facts(Report *report, const char *key);
void report_fact(ReportTable *facts, const char *key, const char *name, Cell value);

NEVER_NULL Chart *report_chart(Report *report, ChartKind kind, const char *title, const char *axis);
NEVER_NULL ChartSeries *chart_series(Chart *chart, const char *name, FigureMethod method);
void chart_bar(ChartSeries *series, const char *label, double amount);
// A bar whose caption is rounded from the exact number, as a table's would be.
void chart_chance(ChartSeries *series, const char *label, Ratio probability);
void chart_point(ChartSeries *series, double x, double probability);
// A labelled line across a distribution, such as its median.
void chart_mark(Chart *chart, double x, const char *label);

#endif
