#include "analysis/rule_text.h"

#include "base/messages/analysis.def"

#include <string.h>

enum { MOST_NAMES = 8, MOST_DIGITS_OF_WAYS = 15 };

Phrase some_names(Arena *arena, const Texts *names) {
    if (names->count <= MOST_NAMES) {
        return phrase_list_texts(arena, MSG_LIST_AND, names->items, names->count);
    }
    size_t shown = MOST_NAMES - 2;
    return PHRASE(arena, MSG_RULES_AND_MORE,
                  phrase_list_texts(arena, MSG_LIST_COMMA, names->items, shown),
                  count_text(arena, (int64_t)(names->count - shown)));
}

const char *written_text(Arena *arena, Span span) {
    if (span.source == NULL) {
        return NULL;
    }
    char *text = arena_text(arena, span_text(arena, span));
    char *end = text;
    bool quoted = false;
    for (const char *at = text; *at != '\0'; at++) {
        if (*at == '\\' && at[1] != '\0') {
            *end++ = *at++;
        } else if (*at == '"') {
            quoted = !quoted;
        }
        if (quoted || *at != ' ' || at[1] != ' ') {
            *end++ = *at;
        }
    }
    *end = '\0';
    return text;
}

const char *place_text(Arena *arena, Span span) {
    if (span.source == NULL) {
        return NULL;
    }
    const char *name = span.source->name;
    const char *slash = strrchr(name, '/');
    return arena_format(arena, "%s:%zu", slash == NULL ? name : slash + 1, span_line(span));
}

void json_place(Json *object, Span span) {
    if (span.source == NULL) {
        json_null(object, "file");
        json_null(object, "line");
        return;
    }
    json_text(object, "file", span.source->name);
    json_unsigned(object, "line", span_line(span));
}

Cell ways_cell(Report *report, Chance chance) {
    if (chance.outcomes == NULL || mpz_sizeinbase(chance.outcomes, 10) > MOST_DIGITS_OF_WAYS) {
        return NO_CELL;
    }
    return cell_exact(chance_ways(&report->arena, chance));
}

Phrase throws_phrase(Report *report, Chance chance) {
    const char *percent = report_phrase(report, cell_chance(CELL_PERCENT, chance));
    Cell ways = ways_cell(report, chance);
    if (ways.type == CELL_EMPTY) {
        return PHRASE(&report->arena, MSG_RULES_SHARE_OF_THROWS, percent);
    }
    return PHRASE(&report->arena, MSG_RULES_WAYS_OF_THROWS, report_phrase(report, ways),
                  report_phrase(report, cell_exact((Ratio){chance.outcomes, NULL})), percent);
}

void report_throws(Report *report, ReportTable *table, Chance chance, Cell example) {
    json_chance(table->object, chance);
    report_cell(table, "ways", MSG_WAYS, ways_cell(report, chance), COLUMN_NOT_IN_JSON);
    report_cell(table, "probability", MSG_CHANCE, cell_chance(CELL_PERCENT, chance),
                COLUMN_NOT_IN_JSON);
    report_cell(table, "example", MSG_EXAMPLE, example, COLUMN_WRAPS);
}
