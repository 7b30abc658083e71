#include "engine/engine.h"

#include <stdlib.h>

#include "arbiter/support/memory.h"
#include "arbiter/support/texts.h"
#include "engine/locate.h"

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

Engine *engine_new(const Config *config, const PlayerConfig *player, Error *error) {
    Engine *engine = mem_new(1, sizeof *engine);
    engine->name = player->name;
    engine->settings = &player->engine;
    engine->dialect = player->engine.swap2;
    engine->variables = list_variables(config, &player->engine);
    if (locate_engine(engine, config->folder, error))
        return engine;
    engine_free(engine);
    return NULL;
}

void engine_free(Engine *engine) {
    if (!engine)
        return;
    free(engine->own_file);
    free(engine->directory);
    texts_free(engine->words);
    texts_free(engine->variables);
    free(engine);
}
