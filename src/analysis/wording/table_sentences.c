#include "analysis/rule_text.h"
#include "analysis/wording/wording.h"
#include "base/messages/wording.def"

typedef struct {
    Arena *arena;
    const Game *game;
    RuleSentences sentences;
    bool is_about_ties;
} SentenceList;

static void add(SentenceList *list, const char *topic, Phrase words, const Node *when) {
    ARRAY_PUSH(list->arena, &list->sentences,
               (RuleSentence){words, list->is_about_ties, topic, when});
}

static Phrase when_words(const SentenceList *list, Item when) {
    return words_or_code(list->arena, condition_words(list->arena, list->game, when.node),
                         when.body_span);
}

// Neighbours with the same tiebreak share a sentence.
static void add_tiebreaks(SentenceList *list) {
    Arena *arena = list->arena;
    const Game *game = list->game;
    Texts names = {0};
    for (size_t i = 0; i < game->categories.count; i++) {
        const Category *category = &game->categories.items[i];
        if (category->tiebreak == NULL) {
            continue;
        }
        ARRAY_PUSH(arena, &names, category->name);
        if (i + 1 == game->categories.count ||
            !node_same(category->tiebreak, category[1].tiebreak)) {
            Phrase words = words_or_code(arena, tiebreak_words(arena, game, category->tiebreak),
                                         category->tiebreak_span);
            add(list, arena_format(arena, "tiebreak %s", names.items[0]),
                PHRASE(arena, MSG_WORDS_TIEBREAK,
                       phrase_list_texts(arena, MSG_LIST_OR, names.items, names.count), words),
                NULL);
            names.count = 0;
        }
    }
}

static void add_ties(SentenceList *list) {
    const TableRules *table = &list->game->table;
    for (size_t i = 0; i < table->prizes.count; i++) {
        const Prize *prize = &table->prizes.items[i];
        if (prize_is_contested(prize)) {
            add(list, arena_format(list->arena, "contest %s", prize->name),
                PHRASE(list->arena,
                       prize->contest == CONTEST_BEST ? MSG_WORDS_BEST : MSG_WORDS_LATEST,
                       prize->name),
                NULL);
        }
    }
    bool has_contest = list->sentences.count > 0;
    add_tiebreaks(list);
    const Node *later = table->ties_later.node;
    if (has_contest && later != NULL && later->random) {
        add(list, "ties",
            PHRASE(list->arena, MSG_WORDS_TIES_LATER_WHEN, when_words(list, table->ties_later)),
            NULL);
    } else if (has_contest) {
        add(list, "ties",
            phrase_of(later != NULL && value_is_true(later->value) ? MSG_WORDS_TIES_LATER
                                                                   : MSG_WORDS_TIES),
            NULL);
    }
}

static void add_awards(SentenceList *list, const Awards *awards, bool are_takes) {
    for (size_t i = 0; i < awards->count; i++) {
        const Award *award = &awards->items[i];
        const Prize *prize = &list->game->table.prizes.items[award->prize];
        if (prize->stock == 0) {
            continue;
        }
        Message message = !are_takes            ? MSG_WORDS_AWARD
                          : award->from_nearest ? MSG_WORDS_TAKE_NEAREST
                                                : MSG_WORDS_TAKE_LATEST;
        add(list, NULL,
            PHRASE(list->arena, message, when_words(list, award->when), award->count, prize->name),
            are_takes || award->when.node->parametric ? award->when.node : NULL);
    }
}

// Overtime follows `stop` alone, so it is part of that sentence.
static Phrase stop_words(const SentenceList *list) {
    const TableRules *table = &list->game->table;
    bool is_written = table->stop.span.source != NULL;
    Phrase when = is_written ? when_words(list, table->stop) : phrase_of(MSG_WORDS_ALL_GONE);
    if (table->overtime < 0 || (table->overtime == 0 && table->overtime_in_throws)) {
        return is_written ? PHRASE(list->arena, MSG_WORDS_STOP, when)
                          : phrase_of(MSG_WORDS_STOP_WHEN_GONE);
    }
    Message overtime = !table->overtime_in_throws
                           ? (table->overtime == 0 ? MSG_WORDS_FINISH_LAP : MSG_WORDS_OVERTIME)
                       : table->overtime == table->players ? MSG_WORDS_OVERTIME_EACH
                                                           : MSG_WORDS_OVERTIME_THROWS;
    return PHRASE(list->arena, MSG_WORDS_STOP_AFTER, when,
                  PHRASE(list->arena, overtime, table->overtime));
}

static void add_endings(SentenceList *list) {
    static const Message messages[ENDING_COUNT] = {MSG_WORDS_SWEEP_ALL, MSG_WORDS_SWEEP,
                                                   MSG_WORDS_SHARE};
    Arena *arena = list->arena;
    const TableRules *table = &list->game->table;
    for (Ending ending = 0; ending < ENDING_COUNT; ending++) {
        const Node *when = table->endings[ending].node;
        for (Ending earlier = 0; when != NULL && earlier < ending; earlier++) {
            when = node_same(when, table->endings[earlier].node) ? NULL : when;
        }
        if (when != NULL) {
            add(list, arena_format(arena, "ending %d", (int)ending),
                PHRASE(arena, messages[ending], when_words(list, table->endings[ending])),
                ending != ENDING_SWEEP || when->parametric ? when : NULL);
        }
    }
    add(list, "stop", stop_words(list), NULL);
    if (table->laps > 0) {
        add(list, "laps", PHRASE(arena, MSG_WORDS_LAPS, table->laps), NULL);
    }
}

RuleSentences table_sentences(Arena *arena, const Game *game) {
    const TableRules *table = &game->table;
    SentenceList list = {arena, game, .is_about_ties = true};
    add_ties(&list);
    list.is_about_ties = false;
    for (size_t i = 0; i < table->prizes.count; i++) {
        const Prize *prize = &table->prizes.items[i];
        if (prize->contest == CONTEST_STOLEN && prize->stock > 0) {
            add(&list, arena_format(arena, "contest %s", prize->name),
                PHRASE(arena, MSG_WORDS_STOLEN, prize->name), NULL);
        }
    }
    add_awards(&list, &table->awards, false);
    add_awards(&list, &table->takes, true);
    if (table->prizes.count > 0) {
        add_endings(&list);
    }
    return list.sentences;
}
