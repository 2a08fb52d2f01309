// JSON, in three passes: print the exact numbers, which is nearly all the work and is shared among
// threads; measure the document against the limit; and write it out, which cannot then fail.
#include "base/display.h"
#include "math/fractions.h"
#include "platform/system.h"
#include "report/layout/page.h"

#include <stdatomic.h>
#include <string.h>
#include <utf8proc.h>

enum { PIECE_BYTES = 64 << 10, STEPS_PER_WORKER = 1500000, LONGEST_DOUBLE = 24 };

typedef struct {
    Ratio ratio;
    const Printed *printed;
} JsonNumber;

typedef struct {
    Page *page;
    ARRAY_OF(JsonNumber) numbers; // in the order that the document has them
    double least_bytes; // a guess at their digits, to refuse a huge document before printing it
    unsigned workers;
    struct {
        _Alignas(64) Arena arena; // a cache line for each
    } shares[MOST_WORKERS];
    atomic_bool stopped;

    size_t next_number;
    bool measuring;
    size_t measured;
    Buffer scratch;
} JsonWriter;

static void want(JsonWriter *writer, Ratio ratio) {
    ARRAY_PUSH(&writer->page->arena, &writer->numbers, (JsonNumber){ratio, NULL});
    writer->least_bytes += 19 * ((double)mpz_size(ratio.top) - 1);
    page_spend(writer->page, fraction_steps(ratio));
}

static bool counts_its_ways(Chance chance) {
    return chance.outcomes == chance.total || mpz_cmp(chance.outcomes, chance.total) == 0;
}

static void collect_numbers(JsonWriter *writer, const Json *json) {
    for (; json != NULL && page_spend(writer->page, 20); json = json->next) {
        if (json->type == JSON_LIST || json->type == JSON_OBJECT) {
            collect_numbers(writer, json->first);
        } else if (json->type == JSON_EXACT) {
            want(writer, json->exact);
        } else if (json->type == JSON_PROBABILITY || json->type == JSON_CHANCE) {
            want(writer, chance_ratio(json->chance));
            if (json->chance.outcomes != NULL && !counts_its_ways(json->chance)) {
                want(writer, chance_ways(&writer->page->arena, json->chance));
                want(writer, (Ratio){json->chance.outcomes, NULL});
                page_spend(writer->page, fraction_steps(chance_ratio(json->chance)));
            }
        }
    }
}

// Equal numbers go to the same worker, which prints them once. Their steps have been spent, so
// that they are the same with any number of workers; the first only watches the limits.
static void print_share(void *context, unsigned worker) {
    JsonWriter *writer = context;
    Fractions *fractions = fractions_new(&writer->shares[worker].arena);
    uint64_t steps = 0;
    for (size_t i = 0; i < writer->numbers.count && !writer->stopped; i++) {
        JsonNumber *number = &writer->numbers.items[i];
        if ((integer_hash(number->ratio.top) >> 32) % writer->workers != worker) {
            continue;
        }
        number->printed = fractions_print(fractions, number->ratio);
        steps += fraction_steps(number->ratio);
        if (worker == 0 && steps > STEPS_PER_WORKER) {
            steps = 0;
            writer->stopped = !run_poll(writer->page->run);
        }
    }
}

static bool print_numbers(JsonWriter *writer) {
    Page *page = writer->page;
    uint64_t steps_before = page->run->steps;
    collect_numbers(writer, page->report->json);
    if (!page_reserve(page, writer->least_bytes)) {
        return false;
    }
    uint64_t workers = (page->run->steps - steps_before) / STEPS_PER_WORKER;
    workers = workers < page->run->threads ? workers : page->run->threads;
    writer->workers = workers < 1 ? 1 : workers > MOST_WORKERS ? MOST_WORKERS : (unsigned)workers;
    in_parallel(writer->workers, false, print_share, writer);
    return page_spend(page, 0);
}

static void put_bytes(JsonWriter *writer, const char *bytes, size_t length) {
    if (writer->measuring) {
        writer->measured += length;
        return;
    }
    Buffer *out = writer->page->out;
    if (out->length + length >= out->capacity) {
        page_flush(writer->page);
        (void)buffer_reserve(out, length);
    }
    memcpy(out->text + out->length, bytes, length);
    out->length += length;
}

static inline void put(JsonWriter *writer, const char *text) {
    put_bytes(writer, text, strlen(text));
}

static void put_digits(JsonWriter *writer, Digits digits) {
    put_bytes(writer, digits.text, digits.length);
}

static void put_scratch(JsonWriter *writer) {
    put_bytes(writer, writer->scratch.text, writer->scratch.length);
    writer->scratch.length = 0;
}

// Writes a character that is not plain ASCII, and returns its length.
static size_t put_special(JsonWriter *writer, const char *text) {
    int32_t code = 0;
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, -1, &code);
    if (length <= 0) {
        put(writer, "\\ufffd");
        return 1;
    }
    if (display_is_unsafe(code)) {
        buffer_format(&writer->scratch, "\\u%04x", (unsigned)code);
        put_scratch(writer);
    } else {
        put(writer, code == '"' || code == '\\' ? "\\" : "");
        put_bytes(writer, text, (size_t)length);
    }
    return (size_t)length;
}

static void put_string(JsonWriter *writer, const char *text) {
    put(writer, "\"");
    while (*text != '\0') {
        size_t plain = 0;
        while (text[plain] >= ' ' && text[plain] <= '~' && text[plain] != '"' &&
               text[plain] != '\\') {
            plain++;
        }
        put_bytes(writer, text, plain);
        text += plain;
        text += *text == '\0' ? 0 : put_special(writer, text);
    }
    put(writer, "\"");
}

static const Printed *put_next_number(JsonWriter *writer) {
    const Printed *printed = writer->numbers.items[writer->next_number++].printed;
    put(writer, "\"");
    put_digits(writer, printed->top);
    if (printed->bottom.length > 0) {
        put(writer, "/");
        put_digits(writer, printed->bottom);
    }
    put(writer, "\"");
    return printed;
}

static void put_chance(JsonWriter *writer, const Json *json) {
    put(writer, "\"probability\": ");
    const Printed *printed = put_next_number(writer);
    put(writer, ", \"decimal\": ");
    put_digits(writer, printed->nearest);
    if (json->type == JSON_PROBABILITY) {
        return;
    }
    if (json->chance.outcomes == NULL) {
        put(writer, ", \"ways\": null, \"outcomes\": null");
    } else if (counts_its_ways(json->chance)) {
        put(writer, ", \"ways\": \"");
        put_digits(writer, printed->given_top);
        put(writer, "\", \"outcomes\": \"");
        put_digits(writer, printed->given_bottom);
        put(writer, "\"");
    } else {
        put(writer, ", \"ways\": ");
        put_next_number(writer);
        put(writer, ", \"outcomes\": ");
        put_next_number(writer);
    }
}

static void put_small_number(JsonWriter *writer, const Json *json) {
    if (json->type == JSON_DOUBLE && writer->measuring) {
        writer->measured += LONGEST_DOUBLE; // since writing one is slow
    } else if (json->type == JSON_DOUBLE) {
        write_double(&writer->scratch, json->real);
    } else if (json->type == JSON_INTEGER && json->integer < 0) {
        buffer_add_char(&writer->scratch, '-');
        write_unsigned(&writer->scratch, -json->natural);
    } else {
        write_unsigned(&writer->scratch, json->natural);
    }
    put_scratch(writer);
}

static void put_line_break(JsonWriter *writer, size_t depth) {
    put(writer, "\n");
    for (size_t i = 0; i < depth; i++) {
        put(writer, "  ");
    }
}

static void put_value(JsonWriter *writer, const Json *json, size_t depth);

// One with nothing nested in it takes a single line.
static void put_container(JsonWriter *writer, const Json *json, size_t depth) {
    bool is_flat = true;
    for (const Json *member = json->first; member != NULL && is_flat; member = member->next) {
        is_flat = member->type != JSON_LIST && member->type != JSON_OBJECT;
    }
    put_bytes(writer, json->type == JSON_LIST ? "[" : "{", 1);
    for (const Json *member = json->first; member != NULL; member = member->next) {
        if (member != json->first) {
            put_bytes(writer, ", ", is_flat ? 2 : 1);
        }
        if (!is_flat) {
            put_line_break(writer, depth + 1);
        }
        if (member->key != NULL) {
            put_string(writer, member->key);
            put(writer, ": ");
        }
        put_value(writer, member, depth + 1);
    }
    if (!is_flat) {
        put_line_break(writer, depth);
    }
    put_bytes(writer, json->type == JSON_LIST ? "]" : "}", 1);
}

static void put_value(JsonWriter *writer, const Json *json, size_t depth) {
    switch (json->type) {
    case JSON_NULL:
        put(writer, "null");
        break;
    case JSON_TRUTH:
        put(writer, json->integer != 0 ? "true" : "false");
        break;
    case JSON_INTEGER:
    case JSON_UNSIGNED:
    case JSON_DOUBLE:
        put_small_number(writer, json);
        break;
    case JSON_TEXT:
        put_string(writer, json->text);
        break;
    case JSON_EXACT:
        put_next_number(writer);
        break;
    case JSON_PROBABILITY:
    case JSON_CHANCE:
        put_chance(writer, json);
        break;
    case JSON_LIST:
    case JSON_OBJECT:
        put_container(writer, json, depth);
        break;
    }
}

static void put_document(JsonWriter *writer, bool measuring) {
    writer->measuring = measuring;
    writer->next_number = 0;
    put_value(writer, writer->page->report->json, 0);
    put(writer, "\n");
}

void render_json(Page *page) {
    JsonWriter writer = {.page = page};
    if (print_numbers(&writer)) {
        put_document(&writer, true);
        if (page_reserve(page, (double)writer.measured)) {
            (void)buffer_reserve(page->out,
                                 writer.measured < PIECE_BYTES ? writer.measured : PIECE_BYTES);
            put_document(&writer, false);
        }
    }
    for (unsigned i = 0; i < writer.workers; i++) {
        arena_free(&writer.shares[i].arena);
    }
    buffer_free(&writer.scratch);
}
