// `game(TEXT)`: another game, as a die whose faces are records.
#include "game/typecheck/checker.h"

#include <stdlib.h>
#include <string.h>

enum { OWN_FIELDS = 2 };

static int compare_entries(const void *a, const void *b) {
    return value_compare(((const TableEntry *)a)->key, ((const TableEntry *)b)->key);
}

static const GameFaces *find_faces(Checker *checker, const Expr *call) {
    const RuleSet *rules = checker->rules;
    const GameFaces *faces = map_get_pointer(&checker->game->game_dice, call);
    if (faces == NULL && rules->find_game != NULL) {
        faces = rules->find_game(rules->finder_context, checker->run, checker->arena,
                                 call->parts.items[0]->name);
        map_put_pointer(&checker->game->game_dice, checker->arena, call, faces);
        for (size_t i = 0; faces != NULL && i < faces->game->paths.count; i++) {
            ARRAY_PUSH(checker->arena, &checker->game->paths, faces->game->paths.items[i]);
        }
    } else if (faces == NULL) {
        fail(checker, call->span, MSG_GAME_NEEDS_TEXT);
    }
    return faces;
}

static bool is_member(const Group *group, size_t category) {
    bool found = false;
    for (size_t i = 0; i < group->members.count; i++) {
        found |= group->members.items[i] == category;
    }
    return found;
}

CheckedDice check_game_die(Checker *checker, const Expr *call) {
    if (call->parts.count != 1 || call->parts.items[0]->type != EXPR_TEXT) {
        fail(checker, call->span, MSG_GAME_NEEDS_TEXT);
        return (CheckedDice){0};
    }
    const GameFaces *found = find_faces(checker, call);
    if (found == NULL) {
        return (CheckedDice){0};
    }
    Arena *arena = checker->arena;
    const Game *other = found->game;
    const char **names = ARENA_ARRAY(arena, const char *, OWN_FIELDS + other->groups.count);
    const Group **groups = ARENA_ARRAY(arena, const Group *, OWN_FIELDS + other->groups.count);
    size_t count = 0;
    names[count++] = "category";
    names[count++] = "net";
    for (size_t i = 0; i < other->groups.count; i++) {
        const char *name = other->groups.items[i].name;
        if (strcmp(name, names[0]) != 0 && strcmp(name, names[1]) != 0) {
            groups[count] = &other->groups.items[i];
            names[count++] = name;
        }
    }
    const List *layout = kind_layout(&checker->kinds, names, count);
    const Kind **kinds = ARENA_ARRAY(arena, const Kind *, count);
    Table *table = table_new(arena, found->faces.count);
    for (; table->count < found->faces.count; table->count++) {
        GameFace face = found->faces.items[table->count];
        List *record = list_new(arena, count);
        record->names = layout->names;
        const char *category =
            face.category == NOT_FOUND ? "" : other->categories.items[face.category].name;
        for (size_t i = 0; i < count; i++) {
            size_t field = layout_find(layout, names[i]);
            kinds[field] = i == 0 ? &TEXT : &NUMBER;
            record->items[field] = i == 0   ? value_text(category)
                                   : i == 1 ? face.net
                                            : value_integer(is_member(groups[i], face.category));
        }
        table->entries[table->count] = (TableEntry){value_list(record), face.chance};
    }
    qsort(table->entries, table->count, sizeof(TableEntry), compare_entries);
    checker->game->has_game_dice = true;
    const Node *faces = graph_constant(checker->graph, value_table(table));
    return (CheckedDice){constant_integer(checker, 1),
                         graph_node(checker->graph, NODE_DIE_FACES, call->span, &faces, 1),
                         kind_record(&checker->kinds, layout, kinds)};
}
