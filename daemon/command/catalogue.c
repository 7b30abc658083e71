#include "command/catalogue.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "engine/engine.h"

static KnownEngine *append(Catalogue *catalogue, const char *source) {
    catalogue->engines = mem_append(catalogue->engines, catalogue->count, sizeof(KnownEngine));
    KnownEngine *engine = &catalogue->engines[catalogue->count++];
    engine->source = mem_text(source);
    return engine;
}

Catalogue catalogue_copy(const Catalogue *catalogue) {
    Catalogue copy = {0};
    for (int i = 0; i < catalogue->count; i++) {
        const Settings *rows = &catalogue->engines[i].rows;
        KnownEngine *engine = append(&copy, catalogue->engines[i].source);
        engine->has_namesake = catalogue->engines[i].has_namesake;
        for (const Setting *row = rows->items; row < rows->items + rows->count; row++)
            settings_add(&engine->rows, row->player, row->key, row->value);
    }
    return copy;
}

void catalogue_free(Catalogue *catalogue) {
    for (int i = 0; i < catalogue->count; i++) {
        settings_free(&catalogue->engines[i].rows);
        free(catalogue->engines[i].source);
    }
    free(catalogue->engines);
    *catalogue = (Catalogue){0};
}

const char *catalogue_name(const Catalogue *catalogue, int index) {
    return catalogue->engines[index].rows.items[0].player;
}

const KnownEngine *catalogue_find(const Catalogue *catalogue, const char *name) {
    for (int i = 0; i < catalogue->count; i++)
        if (strcmp(catalogue_name(catalogue, i), name) == 0)
            return &catalogue->engines[i];
    return NULL;
}

static void add_rows(Catalogue *catalogue, Settings rows, const char *source) {
    KnownEngine *known = (KnownEngine *)catalogue_find(catalogue, rows.items[0].player);
    if (known) {
        known->has_namesake |= strcmp(known->rows.items[0].value, rows.items[0].value) != 0;
        settings_free(&rows);
    } else {
        append(catalogue, source)->rows = rows;
    }
}

/* An engine's clock and attendance belong to one tournament, and stay there. */
static bool add_engine(Catalogue *catalogue, const Config *config, const PlayerConfig *player,
                       const Settings *all, Error *error) {
    Engine *engine = engine_new(config, player, error);
    if (!engine) {
        error_wrap(error, "in-engine", ARG_TEXT("engine", player->name));
        return error_wrap(error, "at-line", ARG_TEXT("path", config->path),
                          ARG_NUMBER("line", player->line));
    }
    Settings rows = {0};
    engine_add_settings(engine, player->name, all, &rows);
    settings_add(&rows, player->name, "rating", settings_find(all, player->name, "rating"));
    settings_add(&rows, player->name, "club", settings_find(all, player->name, "club"));
    add_rows(catalogue, rows, config->path);
    engine_free(engine);
    return true;
}

/* It goes on past an engine that is missing. */
static bool add_engines(Catalogue *catalogue, const Config *config, Error *error) {
    Settings all = settings_of(config);
    bool found_all = true;
    for (int i = 0; i < config->player_count; i++)
        if (config->players[i].kind == PLAYER_ENGINE)
            found_all &= add_engine(catalogue, config, &config->players[i], &all, error);
    settings_free(&all);
    return found_all;
}

bool catalogue_load(Catalogue *catalogue, const char *path, const char *encoding, Error *error) {
    Config *config = config_load_engines(path, encoding, error);
    bool loaded = config && add_engines(catalogue, config, error);
    config_free(config);
    return loaded;
}

static bool add_tournament(Catalogue *catalogue, Store *store, TournamentId id, Error *error) {
    StoredTournament stored;
    if (!store_load_rules(store, id, &stored, error))
        return false;
    Settings rows = {0};
    Error left_out;
    bool done = store_load_settings(store, id, &rows, error);
    Config *config = done ? settings_to_config(&rows, stored.folder, &left_out) : NULL;
    if (config)
        add_engines(catalogue, config, &left_out);
    config_free(config);
    settings_free(&rows);
    stored_tournament_free(&stored);
    return done;
}

bool catalogue_add_stored(Catalogue *catalogue, Store *store, TournamentId also, Error *error) {
    Numbers ids = {0};
    bool done = store_list_with_new_engines(store, also, &ids, error);
    for (int i = 0; done && i < ids.count; i++)
        done = add_tournament(catalogue, store, ids.items[i], error);
    numbers_free(&ids);
    return done;
}

bool catalogue_enter(const KnownEngine *engine, Draft *draft, Error *error) {
    const Settings *rows = &engine->rows;
    Section *section =
        draft_add_player(draft, SECTION_ENGINE, rows->items[0].player, (Place){0}, error);
    bool entered = section != NULL;
    for (int i = 0; entered && i < rows->count; i++)
        entered =
            section_assign(section, rows->items[i].key, rows->items[i].value, (Place){0}, error);
    return entered;
}
