#include "engine/tables.h"

#include "engine/planner/planner.h"

typedef struct {
    Tally *table;           // or NULL
    uint64_t price, credit; // the steps of the last answer without a table, and of all of them
    uint64_t due;           // the credit at which a table is tried
} KeyRecord;

typedef enum { CUT_AT_WORDS, CUT_AT_DICE, CUT_COUNT } CutType;

typedef struct {
    CutType type;
    Nodes counted, key;
    Nodes fixed;       // the nodes above the cut that read parameters and no dice
    Map above, met[2]; // for finding those three
    Tally *keys;       // that have been met; its arena holds the records and their tables
    ARRAY_OF(KeyRecord) records;
    size_t table_bytes;
    KeyRecord *missed; // of the key in hand, if its table gave no answer
} QuestionCut;

struct QuestionTables {
    Run *run;
    Nodes nodes;
    uint64_t steps_to_count;
    Evaluator *once, *each_row;
    QuestionCut cuts[CUT_COUNT];
};

static bool is_above(Arena *arena, QuestionCut *cut, const Node *node) {
    bool is_pool_word =
        node->random && node->open_its == 0 && (node->type == NODE_WORD || node_is_binder(node));
    if (!node->parametric || node_is_source(node) || (is_pool_word && cut->type == CUT_AT_WORDS)) {
        return false;
    }
    const bool *known = map_get_pointer(&cut->above, node);
    bool above = known != NULL ? *known : !node->random;
    for (size_t i = 0; known == NULL && !above && i < node->count; i++) {
        above = is_above(arena, cut, node->parts[i]);
    }
    return remember_answer(&cut->above, arena, node, above);
}

static void find_cut(Arena *arena, QuestionCut *cut, const Node *node, bool is_below) {
    if (!node_varies(node) || map_get_pointer(&cut->met[is_below], node) != NULL) {
        return;
    }
    map_put_pointer(&cut->met[is_below], arena, node, node);
    bool has_value = node->open_its == 0 && !node_is_die(node);
    if (has_value && !node->random) {
        ARRAY_PUSH(arena, is_below ? &cut->key : &cut->fixed, node);
        return;
    }
    if (has_value && !is_below && !is_above(arena, cut, node)) {
        ARRAY_PUSH(arena, &cut->counted, node);
        is_below = true;
    }
    for (size_t i = 0; i < node->count; i++) {
        find_cut(arena, cut, node->parts[i], is_below);
    }
}

static void forget_tables(void *object) {
    QuestionCut *cut = object;
    tally_free(cut->keys);
    cut->keys = NULL;
    cut->records = (__typeof__(cut->records)){0};
    cut->table_bytes = 0;
}

QuestionTables *tables_new(Run *run, Arena *arena, Nodes nodes, uint64_t steps) {
    QuestionTables *tables = ARENA_NEW(arena, QuestionTables);
    *tables = (QuestionTables){run, nodes, steps, evaluator_new(run, arena, NULL, NULL),
                               .each_row = evaluator_new(run, arena, NULL, NULL)};
    for (CutType type = 0; type < CUT_COUNT; type++) {
        tables->cuts[type].type = type;
        for (size_t i = 0; i < nodes.count; i++) {
            find_cut(arena, &tables->cuts[type], nodes.items[i], false);
        }
        arena_defer(arena, forget_tables, &tables->cuts[type]);
    }
    return tables;
}

static const Value *values_of(Evaluator *evaluator, Nodes nodes) {
    Value *values = ARENA_ARRAY(evaluator_scratch(evaluator), Value, nodes.count);
    for (size_t i = 0; i < nodes.count; i++) {
        values[i] = evaluate(evaluator, nodes.items[i]);
    }
    return values;
}

// There may be no end of keys, so a cut starts afresh when it has its share of the memory.
static KeyRecord *record_for(QuestionTables *tables, QuestionCut *cut) {
    enum { SHARES_OF_MEMORY = 40 };
    if (cut->keys != NULL && cut->keys->count > 1 &&
        cut->keys->arena.size + cut->table_bytes > tables->run->max_memory / SHARES_OF_MEMORY) {
        forget_tables(cut);
    }
    cut->keys = cut->keys != NULL ? cut->keys : tally_new(cut->key.count);
    const TallyRow *key = tally_row(cut->keys, values_of(tables->once, cut->key));
    size_t index = (size_t)(key - cut->keys->rows);
    if (index == cut->records.count) {
        ARRAY_PUSH(&cut->keys->arena, &cut->records, (KeyRecord){.due = tables->steps_to_count});
    }
    return &cut->records.items[index];
}

// A table may cost a few answers. If that is too little, it is tried again when the credit has
// grown, with a part of that, so that tables which are out of reach waste little.
static void try_table(Run *run, QuestionCut *cut, KeyRecord *record, const Value *parameters) {
    enum { ANSWERS_TO_RISK = 4, GROWTH = 8, BYTES_PER_ROW = 100 };
    uint64_t steps =
        ANSWERS_TO_RISK * (record->price + STEPS_PER_PROGRAM) + record->credit / GROWTH;
    record->due = GROWTH * record->credit;
    Run side;
    run_begin_side(&side, run, (double)steps);
    side.next_poll = steps < side.next_poll ? steps + 1 : side.next_poll;
    CountingJob job;
    job_init(&job, &side, false, plan_and_count);
    Tally *table = job_count(&job, cut->counted, parameters);
    job_free(&job);
    run_end_side(&side);
    if (table != NULL) {
        record->table = tally_keep(&cut->keys->arena, table);
        cut->table_bytes +=
            table->arena.size +
            table->count * (BYTES_PER_ROW + mpz_size(table->total) * sizeof(mp_limb_t));
    }
}

static Tally *work_out_rows(QuestionTables *tables, const QuestionCut *cut, const Tally *table) {
    const Value *fixed = values_of(tables->once, cut->fixed);
    Tally *tally = tally_new(tables->nodes.count);
    mpz_set(tally->total, table->total);
    bool going = true;
    for (size_t i = 0; going && i < table->count; i++) {
        const TallyRow *row = &table->rows[i];
        evaluator_restart(tables->each_row);
        assume_values(tables->each_row, cut->fixed, fixed);
        assume_values(tables->each_row, cut->counted, row->values);
        const Value *values = values_of(tables->each_row, tables->nodes);
        for (size_t j = 0; j < tally->width; j++) {
            going &= !value_is_fault(values[j]);
        }
        if (going) {
            mpz_ptr weight = tally_row(tally, values)->weight;
            mpz_add(weight, weight, row->weight);
            going = run_spend(tables->run, STEPS_TO_ADD_TO_ROW + mpz_size(weight));
        }
    }
    return tally_if(going, tally);
}

Tally *tables_look_up(QuestionTables *tables, const Value *parameters) {
    Run *run = tables->run;
    evaluator_set_parameters(tables->once, parameters);
    for (QuestionCut *cut = tables->cuts; cut < tables->cuts + CUT_COUNT; cut++) {
        KeyRecord *record = record_for(tables, cut);
        if (record->table == NULL && record->credit >= record->due) {
            try_table(run, cut, record, parameters);
        }
        uint64_t before = run->steps;
        Tally *tally = record->table == NULL ? NULL : work_out_rows(tables, cut, record->table);
        cut->missed = tally == NULL ? record : NULL;
        if (tally != NULL) {
            record->table = run->steps - before > record->price ? NULL : record->table;
            tables_charge(tables, run->steps - before);
            return tally;
        }
    }
    return NULL;
}

void tables_charge(QuestionTables *tables, uint64_t steps) {
    for (size_t i = 0; i < CUT_COUNT && tables->cuts[i].missed != NULL; i++) {
        tables->cuts[i].missed->price = steps;
        tables->cuts[i].missed->credit += steps;
    }
}
