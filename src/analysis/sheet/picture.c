#include "analysis/sheet/picture.h"

#include "analysis/odds/odds.h"
#include "game/evaluate.h"
#include "game/faces.h"
#include "game/graph.h"

enum { MOST_FACES = 20, MOST_DICE = 12, MOST_TRIALS = 20000 };

typedef struct {
    Evaluator *evaluator;
    const Node *condition; // on parameter 0, which is the throw
    size_t face_count;
    Value faces[MOST_FACES];
    int64_t drawn[MOST_FACES], trial[MOST_FACES]; // of each face
    int trials_left;
} BlankFinder;

// Whether the condition holds however `dice` more dice fall on the faces from `first` that are not
// drawn.
static bool always_holds(BlankFinder *finder, size_t first, int64_t dice) {
    if (first == finder->face_count && dice > 0) {
        return true;
    }
    if (first == finder->face_count) {
        Arena arena = {0};
        Pool *pool = pool_new(&arena, finder->face_count);
        for (size_t i = 0; i < finder->face_count; i++) {
            pool_add(pool, finder->faces[i], finder->trial[i]);
        }
        Value throw = pool_settle(pool);
        evaluator_set_parameters(finder->evaluator, &throw);
        bool holds = value_is_true(evaluate(finder->evaluator, finder->condition));
        arena_free(&arena);
        return holds && --finder->trials_left > 0;
    }
    bool holds = true;
    for (int64_t count = 0; holds && count <= (finder->drawn[first] > 0 ? 0 : dice); count++) {
        finder->trial[first] = finder->drawn[first] + count;
        holds = always_holds(finder, first + 1, dice - count);
    }
    return holds;
}

// Blanks one set of alike dice after another, the smallest first, and gives how many dice are
// blank.
static int64_t find_blanks(BlankFinder *finder, int64_t size) {
    int64_t blanks = 0;
    size_t free_faces = 0;
    for (int64_t set = 1; set <= size; set++) {
        for (size_t i = 0; i < finder->face_count; i++) {
            if (finder->drawn[i] == set) {
                finder->drawn[i] = 0;
                bool may_go = always_holds(finder, 0, blanks + set);
                finder->drawn[i] = may_go ? 0 : set;
                blanks += may_go ? set : 0;
            }
        }
    }
    for (size_t i = 0; i < finder->face_count; i++) {
        free_faces += finder->drawn[i] == 0;
    }
    // A die with only a few faces to choose from is not "any other".
    return 2 * free_faces > finder->face_count && blanks < size ? blanks : 0;
}

static bool list_faces(Run *run, Arena *arena, const Node *throw, const Pool *shown,
                       BlankFinder *finder) {
    const PossibleFaces *faces =
        possible_faces(&(FaceFinder){run, arena, .only_thrown = true}, throw);
    if (throw->type != NODE_ROLL || faces->open || shown->size > MOST_DICE ||
        (faces->sides > 0 && faces->listed->count > 0) || faces->sides > MOST_FACES ||
        faces->listed->count > MOST_FACES) {
        return false;
    }
    finder->face_count = (size_t)faces->sides + faces->listed->count;
    for (size_t i = 0; i < finder->face_count; i++) {
        finder->faces[i] =
            faces->sides > 0 ? value_integer((int64_t)i + 1) : faces->listed->sets[i].face;
        finder->drawn[i] = pool_count(shown, finder->faces[i]);
    }
    return true;
}

static Cell with_blanks(Arena *arena, const DicePicture *drawn, size_t blanks) {
    DicePicture *picture = arena_copy(arena, drawn, sizeof *drawn);
    Buffer text = {0};
    buffer_add(&text, drawn->text);
    buffer_repeat(&text, " ?", blanks);
    picture->text = buffer_finish(&text, arena);
    for (size_t i = 0; i < picture->hands.count; i++) {
        DiceHand *hand = &picture->hands.items[i];
        const char **faces = ARENA_ARRAY(arena, const char *, hand->count + blanks);
        for (size_t j = 0; j < hand->count + blanks; j++) {
            faces[j] = j < hand->count ? hand->faces[j] : "";
        }
        *hand = (DiceHand){hand->name, faces, hand->count + blanks};
    }
    return cell_dice(picture);
}

Cell rank_picture(Run *run, Report *report, const Game *game, const Category *category,
                  const Example *example, bool *has_blanks) {
    Arena *arena = &report->arena;
    BlankFinder finder = {.trials_left = MOST_TRIALS};
    if (example == NULL || example->count != 1 || game->throw == NULL ||
        !list_faces(run, arena, game->throw->node, example->items->faces, &finder)) {
        return example_cell(report, example);
    }
    Graph *graph = graph_new(run, arena, false);
    Map copies = {0};
    map_put_pointer(&copies, arena, game->throw->node, graph_parameter(graph, 0));
    finder.condition = graph_import(graph, arena, &copies, category->condition);
    finder.evaluator = evaluator_new(run, arena, NULL, NULL);
    int64_t blanks =
        finder.condition->random ? 0 : find_blanks(&finder, example->items->faces->size);
    if (blanks == 0) {
        return example_cell(report, example);
    }
    Pool *drawn = pool_new(arena, finder.face_count);
    for (size_t i = 0; i < finder.face_count; i++) {
        pool_add(drawn, finder.faces[i], finder.drawn[i]);
    }
    *has_blanks = true;
    Cell cell = example_cell(
        report, &(Example){&(Shown){example->items->name, pool_settle(drawn).pool}, 1, 1});
    return with_blanks(arena, cell.dice, (size_t)blanks);
}
