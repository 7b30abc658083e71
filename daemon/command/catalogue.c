#include "command/catalogue.h"

#include <stdlib.h>
#include <string.h>

#include "arbiter/support/memory.h"
#include "config/option/command.h"
#include "config/option/option.h"
#include "config/settings.h"
#include "engine/engine.h"

struct Catalogue {
    int count;
    Settings *engines; /* each has rows, all under its name */
};

Catalogue *catalogue_new(void) {
    return mem_new(1, sizeof(Catalogue));
}

void catalogue_free(Catalogue *catalogue) {
    if (!catalogue)
        return;
    for (int i = 0; i < catalogue->count; i++)
        settings_free(&catalogue->engines[i]);
    free(catalogue->engines);
    free(catalogue);
}

int catalogue_count(const Catalogue *catalogue) {
    return catalogue->count;
}

const char *catalogue_name(const Catalogue *catalogue, int index) {
    return catalogue->engines[index].items[0].player;
}

static const Settings *find(const Catalogue *catalogue, const char *name) {
    for (int i = 0; i < catalogue->count; i++)
        if (strcmp(catalogue_name(catalogue, i), name) == 0)
            return &catalogue->engines[i];
    return NULL;
}

bool catalogue_has(const Catalogue *catalogue, const char *name) {
    return find(catalogue, name) != NULL;
}

/* An engine's clock and attendance belong to one tournament, and stay there. */
static bool travels_as_written(const char *key) {
    const Option *option = option_find(SECTION_ENGINE, key);
    if (option && option->scope == SCOPE_ENGINE)
        return strcmp(key, "command") != 0 && strcmp(key, "directory") != 0;
    return strcmp(key, "rating") == 0 || strcmp(key, "club") == 0;
}

static Settings rows_of(const Engine *engine, const Settings *all) {
    Settings rows = {0};
    Buffer command = {0};
    command_write(&command, engine->words);
    settings_add(&rows, engine->name, "command", buffer_text(&command));
    buffer_free(&command);
    settings_add(&rows, engine->name, "directory", engine->directory);
    for (const Setting *row = all->items; row < all->items + all->count; row++)
        if (strcmp(row->player, engine->name) == 0 && travels_as_written(row->key))
            settings_add(&rows, row->player, row->key, row->value);
    return rows;
}

static bool add_engine(Catalogue *catalogue, const Config *config, const PlayerConfig *player,
                       const Settings *all, Error *error) {
    if (player->kind != PLAYER_ENGINE || find(catalogue, player->name))
        return true;
    Engine *engine = engine_new(config, player, error);
    if (!engine)
        return error_prefix(error, "%s:%d: engine %s: ", config->path, player->line, player->name);
    catalogue->engines = mem_append(catalogue->engines, catalogue->count, sizeof(Settings));
    catalogue->engines[catalogue->count++] = rows_of(engine, all);
    engine_free(engine);
    return true;
}

/* It goes on past an engine that is missing. */
static bool add_engines(Catalogue *catalogue, const Config *config, Error *error) {
    Settings all = settings_of(config);
    bool found_all = true;
    for (int i = 0; i < config->player_count; i++)
        found_all &= add_engine(catalogue, config, &config->players[i], &all, error);
    settings_free(&all);
    return found_all;
}

void catalogue_add_config(Catalogue *catalogue, const Config *config) {
    Error left_out = {0};
    add_engines(catalogue, config, &left_out);
}

bool catalogue_load(Catalogue *catalogue, const char *path, Error *error) {
    Config *config = config_load_engines(path, NULL, error);
    bool loaded = config && add_engines(catalogue, config, error);
    config_free(config);
    return loaded;
}

bool catalogue_enter(const Catalogue *catalogue, const char *name, Draft *draft, Error *error) {
    const Settings *rows = find(catalogue, name);
    if (!rows)
        return error_input(error, "no engine \"%s\" is declared on this machine", name);
    Section *section = draft_add_player(draft, SECTION_ENGINE, name, (Place){0}, error);
    bool entered = section != NULL;
    for (int i = 0; entered && i < rows->count; i++)
        entered =
            section_assign(section, rows->items[i].key, rows->items[i].value, (Place){0}, error);
    return entered;
}
