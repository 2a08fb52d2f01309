// Loading games into a session.
#include "base/messages/library.def"
#include "library/session.h"
#include "platform/files.h"
#include "syntax/reader/read.h"

#include "play/ask.h"
#include <string.h>

// `origin` has only what the caller gave: a path, bytes or one snippet.
static GameRecipe full_recipe(GamecalcSession *session, const GameRecipe *origin) {
    const SessionOptions *options = &session->options;
    Settings snippets = {0};
    for (size_t i = 0; i < origin->snippet_count; i++) {
        ARRAY_PUSH(&session->run.arena, &snippets, origin->snippets[i]);
    }
    for (size_t i = 0; i < options->edits.count; i++) {
        ARRAY_PUSH(&session->run.arena, &snippets, options->edits.items[i]);
    }
    GameRecipe recipe = *origin;
    recipe.snippets = snippets.items;
    recipe.snippet_count = snippets.count;
    recipe.settings = options->lets.items;
    recipe.setting_count = options->lets.count;
    recipe.players = options->players;
    recipe.encoding = options->request.encoding;
    recipe.count_faces = game_as_die;
    recipe.shipped_folder = session->shipped_folder;
    return recipe;
}

static bool add_game(GamecalcSession *session, const GameRecipe *recipe) {
    const Game *game = game_load(&session->run, &session->arena, recipe);
    if (game == NULL) {
        return false;
    }
    ARRAY_PUSH(&session->arena, &session->games, game);
    for (size_t i = 0; i < game->paths.count; i++) {
        ARRAY_PUSH(&session->arena, &session->inputs, game->paths.items[i]);
    }
    return true;
}

// Standard input and pipes can be read only once, so each variation loads a copy.
static bool keep_stream(Run *run, GameRecipe *recipe) {
    if (recipe->path == NULL || recipe->bytes != NULL ||
        (strcmp(recipe->path, "-") != 0 && file_facts(recipe->path).type != FILE_PIPE)) {
        return true;
    }
    const Source *source = source_read(run, &run->arena, recipe->path, recipe->encoding);
    if (source == NULL) {
        return false;
    }
    // The byte order mark says that it is now UTF-8, whatever the recipe's encoding.
    recipe->bytes = arena_format(&run->arena, "\xEF\xBB\xBF%s", source->text);
    recipe->length = strlen(recipe->bytes);
    return true;
}

static bool add_variations(GamecalcSession *session, GameRecipe recipe) {
    Run *run = &session->run;
    Variations variations = {0};
    if (recipe.players > 0 &&
        strncmp(session->options.variation, "players", strlen("players")) == 0 &&
        strchr(" =", session->options.variation[strlen("players")]) != NULL) {
        run_usage(run, MSG_PLAYERS_TWICE);
        return false;
    }
    if (!game_variations(run, &run->arena, session->options.variation, &variations) ||
        !keep_stream(run, &recipe)) {
        return false;
    }
    const char **settings = ARENA_ARRAY(&run->arena, const char *, recipe.setting_count + 1);
    for (size_t i = 0; i < recipe.setting_count; i++) {
        settings[i] = recipe.settings[i];
    }
    recipe.settings = settings;
    const char **varied = &settings[recipe.setting_count++];
    for (size_t i = 0; i < variations.count; i++) {
        recipe.variation = variations.items[i];
        *varied = recipe.variation.setting;
        if (!run_poll(run) || !add_game(session, &recipe)) {
            return false;
        }
    }
    return true;
}

static bool add_games(GamecalcSession *session, const void *origin) {
    GameRecipe recipe = full_recipe(session, origin);
    size_t games = session->games.count;
    size_t inputs = session->inputs.count;
    if (session->options.variation == NULL ? add_game(session, &recipe)
                                           : add_variations(session, recipe)) {
        return true;
    }
    session->games.count = games;
    session->inputs.count = inputs;
    return false;
}

static GamecalcStatus load(GamecalcSession *session, GameRecipe origin) {
    session_start_clock(session);
    return session_call_deep(session, add_games, &origin);
}

GamecalcStatus gamecalc_load_file(GamecalcSession *session, const char *path) {
    return load(session, (GameRecipe){.path = path});
}

GamecalcStatus gamecalc_load_memory(GamecalcSession *session, const char *name, const void *bytes,
                                    size_t length) {
    return load(session,
                (GameRecipe){.path = name, .bytes = length > 0 ? bytes : "", .length = length});
}

GamecalcStatus gamecalc_load_text(GamecalcSession *session, const char *text) {
    return load(session, (GameRecipe){.snippets = &text, .snippet_count = 1});
}

const char *gamecalc_input(const GamecalcSession *session, size_t index) {
    const char *log = index == session->inputs.count ? session->options.request.log : NULL;
    return index < session->inputs.count ? session->inputs.items[index] : log;
}
