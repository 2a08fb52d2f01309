#include "analysis/compare/matching.h"

// The fewest categories that can be said to have moved are those outside a longest subsequence that
// is in the first game's order. If A B C D has become A D B C, that is A B C, and only D has moved.
static void find_moved(Arena *arena, CategoryMatch *match) {
    size_t count = match->compared->game->categories.count;
    size_t *ends = ARENA_ARRAY(arena, size_t, count + 1); // of the best subsequence of each length
    size_t *previous = ARENA_ARRAY(arena, size_t, count);
    size_t longest = 0;
    size_t shared = 0;
    ends[0] = NOT_FOUND;
    for (size_t i = 0; i < count; i++) {
        if (match->in_first[i] == NOT_FOUND) {
            continue;
        }
        size_t length = 0;
        for (size_t most = longest; length < most;) {
            size_t middle = most - (most - length) / 2;
            if (match->in_first[ends[middle]] < match->in_first[i]) {
                length = middle;
            } else {
                most = middle - 1;
            }
        }
        previous[i] = ends[length];
        ends[length + 1] = i;
        longest = length + 1 > longest ? length + 1 : longest;
        match->moved[i] = true;
        shared++;
    }
    for (size_t i = ends[longest]; i != NOT_FOUND; i = previous[i]) {
        match->moved[i] = false;
    }
    match->is_reordered = longest < shared;
}

static CategoryMatch match_categories(const Comparison *comparison, const Map *first_by_name,
                                      size_t game) {
    Arena *arena = &comparison->report->arena;
    const Game *first = comparison->games[0].game;
    const Game *other = comparison->games[game].game;
    size_t count = other->categories.count;
    CategoryMatch match = {comparison, &comparison->games[game], ARENA_ARRAY(arena, size_t, count),
                           ARENA_ARRAY(arena, size_t, first->categories.count),
                           .moved = ARENA_ARRAY(arena, bool, count)};
    for (size_t i = 0; i < first->categories.count; i++) {
        match.in_other[i] = NOT_FOUND;
    }
    for (size_t i = 0; i < count; i++) {
        const Category *twin = map_get(first_by_name, other->categories.items[i].name);
        match.in_first[i] = twin == NULL ? NOT_FOUND : (size_t)(twin - first->categories.items);
        if (twin != NULL) {
            match.in_other[match.in_first[i]] = i;
            match.is_related |= twin->condition != NULL;
        }
    }
    find_moved(arena, &match);
    return match;
}

const CategoryMatch *match_games(const Comparison *comparison) {
    Arena *arena = &comparison->report->arena;
    const Game *first = comparison->games[0].game;
    Map by_name = {0};
    for (size_t i = 0; i < first->categories.count; i++) {
        map_put(&by_name, arena, first->categories.items[i].name, &first->categories.items[i]);
    }
    CategoryMatch *matches = ARENA_ARRAY(arena, CategoryMatch, comparison->count);
    for (size_t game = 0; game < comparison->count; game++) {
        matches[game] = match_categories(comparison, &by_name, game);
    }
    return matches;
}
