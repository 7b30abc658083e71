#include "engine/engine.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "base/file.h"
#include "config/option/command.h"
#include "config/option/option.h"
#include "engine/locate.h"
#include "engine/submitted.h"

/* The organiser's own come last, so they win. */
static char **list_variables(const Config *config, const EngineConfig *settings) {
    char **variables = NULL;
    /* The protocol has no number for two of the rules, and some engines choke on an unknown INFO.
     */
    texts_add(&variables, mem_format("GOMOKUD_RULE=%s", rule_names[config->game.rule]));
    for (int i = 0; i < settings->env.count; i++)
        texts_add(&variables,
                  mem_format("%s=%s", settings->env.items[i].key, settings->env.items[i].value));
    return variables;
}

static Engine *make(const Config *config, const PlayerConfig *player, char *const *command,
                    Error *error) {
    Engine *engine = mem_new(1, sizeof *engine);
    engine->name = player->name;
    engine->settings = &player->engine;
    engine->time = player->time;
    engine->config = config_share(config);
    engine->dialect = player->engine.swap2;
    engine->variables = list_variables(config, &player->engine);
    if (locate_engine(engine, command, config->folder, error)) {
        stat(engine->own_file, &engine->own_status);
        return engine;
    }
    engine_free(engine);
    return NULL;
}

Engine *engine_new(const Config *config, const PlayerConfig *player, Error *error) {
    if (player->engine.command)
        return make(config, player, player->engine.command, error);
    error_set(error, ERROR_INPUT, "engine-is-submitted");
    return NULL;
}

Engine *engine_of_files(const Config *config, const PlayerConfig *player, const char *files,
                        Error *error) {
    submitted_hold(files);
    char **command = submitted_command(files, &config->game, error);
    Engine *engine = command ? make(config, player, command, error) : NULL;
    texts_free(command);
    if (engine)
        engine->files = mem_text(files);
    else
        submitted_release(files);
    return engine;
}

Engine *engine_share(Engine *engine) {
    if (engine)
        engine->sharers++;
    return engine;
}

void engine_free(Engine *engine) {
    if (!engine || engine->sharers-- > 0)
        return;
    config_free(engine->config);
    if (engine->files)
        submitted_release(engine->files);
    free(engine->files);
    free(engine->about);
    free(engine->own_file);
    free(engine->directory);
    free(engine->wine_folder);
    free(engine->private_folder);
    texts_free(engine->words);
    texts_free(engine->variables);
    free(engine);
}

bool engine_is_unchanged(const Engine *engine, Error *error) {
    const struct stat *then = &engine->own_status;
    struct stat now;
    return (stat(engine->own_file, &now) == 0 && now.st_size == then->st_size &&
            now.st_mtim.tv_sec == then->st_mtim.tv_sec &&
            now.st_mtim.tv_nsec == then->st_mtim.tv_nsec) ||
           error_set(error, ERROR_SYSTEM, "engine-file-changed",
                     ARG_TEXT("path", engine->own_file));
}

/* Engines spend what they are told on their tables, and their code and stacks come on top. */
int64_t engine_memory_limit(const Engine *engine) {
    int64_t told = engine->settings->memory;
    return told ? told + told / 10 + 16 * MIB + engine->overhead : 0;
}

void engine_add_settings(const Engine *found, const char *name, const Settings *all,
                         Settings *rows) {
    if (found) {
        Buffer command = {0};
        command_write(&command, found->words);
        settings_add(rows, name, "command", buffer_text(&command));
        settings_add(rows, name, "directory", found->directory);
        buffer_free(&command);
    }
    for (const Setting *row = all->items; row < all->items + all->count; row++) {
        const Option *option =
            strcmp(row->player, name) == 0 ? option_find(SECTION_ENGINE, row->key) : NULL;
        if (option && option->scope == SCOPE_ENGINE &&
            !(found && (strcmp(row->key, "command") == 0 || strcmp(row->key, "directory") == 0)))
            settings_add(rows, name, row->key, row->value);
    }
}
