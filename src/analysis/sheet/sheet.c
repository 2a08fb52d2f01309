// `gamecalc sheet`: the paper that lies on the table. It is for the players, so it has words and
// dice, and no code or statistics.
#include "analysis/analysis.h"
#include "analysis/lint/warnings.h"
#include "analysis/odds/odds.h"
#include "analysis/rule_text.h"
#include "analysis/sheet/picture.h"
#include "analysis/wording/wording.h"
#include "base/messages/evening.def"
#include "base/messages/wording.def"

// What each prize is, and its name unless that is the category's too.
static const char *prizes_text(Report *report, const Game *game, size_t category) {
    Texts names = {0};
    for (size_t i = 0; i < game->table.prizes.count; i++) {
        const Prize *prize = &game->table.prizes.items[i];
        if (prize->stock > 0 && prize_is_won_by(game, prize, category)) {
            ARRAY_PUSH(&report->arena, &names,
                       prize->gloss == NULL ? prize->name
                       : prize->category == category
                           ? prize->gloss
                           : SAY(report, MSG_SHEET_LABELLED, prize->name, prize->gloss));
        }
    }
    return names.count == 0 ? NULL : report_list(report, names.items, names.count);
}

// A whole number, unless that would be too rough.
static Cell cell_rough_one_in(Report *report, Ratio chance) {
    mpz_ptr whole = arena_integer(&report->arena);
    mpz_mul_2exp(whole, ratio_bottom(chance), 1);
    mpz_add(whole, whole, chance.top);
    mpz_fdiv_q(whole, whole, chance.top);
    mpz_fdiv_q_2exp(whole, whole, 1);
    return mpz_cmp_ui(whole, 10) < 0 ? cell_one_in(chance) : cell_exact((Ratio){whole, NULL});
}

static bool list_ranks(Run *run, Report *report, const Odds *odds) {
    Arena *arena = &report->arena;
    const Game *game = odds->game;
    const NetRange *nets = category_nets(run, arena, odds);
    bool has_blanks = false;
    ReportTable *table = report_rows(report, report->json, "ranks");
    for (size_t i = 0; i < game->categories.count && run_spend(run, 100 * game->table.prizes.count);
         i++) {
        const Category *category = &game->categories.items[i];
        const char *prizes = prizes_text(report, game, i);
        Cell pays = pay_cell(report, game, nets, category);
        bool is_rest = category->condition == NULL;
        if (is_rest && prizes == NULL &&
            (pays.type == CELL_EMPTY ||
             (pays.type == CELL_EXACT && mpz_sgn(pays.ratio.top) == 0))) {
            continue;
        }
        Phrase words = category->unnamed ? phrase_of(MSG_WORDS_ANYTHING_ELSE)
                                         : category_words(arena, game, category);
        Ratio chance = chance_ratio(odds->categories[i]);
        report_next_row(table);
        report_cell(table, "name", MSG_SHEET_RANK,
                    cell_text(category_cell(report, game, category).text));
        report_cell(
            table, "dice", MSG_SHEET_LOOKS,
            is_rest ? NO_CELL
                    : rank_picture(run, report, game, category, odds->examples[i], &has_blanks));
        report_cell(table, "rule", MSG_RULE,
                    phrase_exists(words) ? cell_text(SAY(report, words))
                                         : cell_code(written_text(arena, category->condition_span)),
                    COLUMN_WRAPS);
        report_cell(table, "prize", MSG_SHEET_PRIZE, cell_text(prizes), COLUMN_WRAPS);
        report_cell(table, "pays", MSG_PAYS, pays);
        report_cell(table, "probability", MSG_ONE_IN,
                    cell_chance(CELL_PERCENT, odds->categories[i]),
                    .shown = mpz_sgn(chance.top) > 0 ? cell_rough_one_in(report, chance) : NO_CELL);
    }
    report_sentence(report, SENTENCE_NOTE,
                    !has_blanks                     ? MSG_SHEET_ORDER
                    : report_wants_pictures(report) ? MSG_SHEET_ORDER_BLANK
                                                    : MSG_SHEET_ORDER_MARK);
    return !run->stopped;
}

static void list_prizes(Report *report, const Game *game) {
    enum { MOST_BOXES = 200 };
    ReportTable *table = report_rows(report, report->json, "prizes");
    for (size_t i = 0; i < game->table.prizes.count; i++) {
        const Prize *prize = &game->table.prizes.items[i];
        if (prize->stock == 0) {
            continue;
        }
        report_next_row(table);
        report_cell(table, "name", MSG_SHEET_PRIZE, cell_label(prize->name, prize->gloss));
        report_cell(table, "label", NULL, cell_text(prize->gloss), COLUMN_HIDDEN);
        report_cell(table, "stock", MSG_SHEET_STOCK, cell_count(prize->stock));
        report_cell(table, NULL, MSG_SHEET_TICK,
                    prize->stock > MOST_BOXES ? NO_CELL : cell_boxes(prize->stock), COLUMN_WRAPS);
    }
}

static void list_sentences(Report *report, const char *key, Message heading,
                           const Phrase *sentences, size_t count) {
    if (count > 0) {
        report_section(report, heading);
    }
    report->hides_blocks = true;
    ReportTable *rows = report_table(report, key);
    report->hides_blocks = false;
    Json *list = json_list(report->json, key);
    for (size_t i = 0; i < count; i++) {
        report_sentence(report, SENTENCE_ITEM, sentences[i]);
        json_text(list, NULL, SAY(report, sentences[i]));
        report_next_row(rows);
        report_cell(rows, "text", NULL, cell_text(SAY(report, sentences[i])));
    }
}

static void list_rules(Report *report, const Game *game) {
    Arena *arena = &report->arena;
    ARRAY_OF(Phrase) ties = {0}, rules = {0};
    RuleSentences sentences = table_sentences(arena, game);
    if (game->stake != NULL) {
        ARRAY_PUSH(arena, &rules,
                   PHRASE(arena, MSG_SHEET_STAKE,
                          report_phrase(report, cell_exact(report_keep(report, game->stake)))));
    }
    for (size_t i = 0; i < sentences.count; i++) {
        ARRAY_PUSH(arena, sentences.items[i].is_about_ties ? &ties : &rules,
                   sentences.items[i].words);
    }
    for (size_t i = 0; i < game->table.notes.count; i++) {
        ARRAY_PUSH(arena, &rules, phrase_text(game->table.notes.items[i].name));
    }
    list_sentences(report, "ties", MSG_SHEET_TIES, ties.items, ties.count);
    list_sentences(report, "rules", MSG_SHEET_HOUSE_RULES, rules.items, rules.count);
}

bool analyse_sheet(Run *run, const Game *game, const Request *request, Report *report) {
    (void)request;
    if (game->categories.count == 0) {
        run_usage(run, MSG_SHEET_NO_RANKS, game->title);
        return false;
    }
    const Odds *odds =
        odds_count(run, &report->arena, game, ODDS_CATEGORIES | ODDS_NET | ODDS_EXAMPLES);
    report->is_sheet = true;
    report_title(report, game->title);
    json_text(report->json, "game", game->title);
    if (odds == NULL || !list_ranks(run, report, odds)) {
        return false;
    }
    list_prizes(report, game);
    list_rules(report, game);
    warn_of_surprises(run, game, witnessed_by(&report->arena, odds));
    return true;
}
