#include "play/muster.h"

#include "engine/dialect.h"

static bool muster_one(Loop *loop, const Config *config, Contestant *contestant, Error *error) {
    Opening opening = config->game.opening;
    if (contestant->config->kind != PLAYER_ENGINE)
        return error_input(error, "only engines can play so far");
    contestant->engine = engine_new(config, contestant->config, error);
    return contestant->engine && ((opening != OPENING_SWAP && opening != OPENING_SWAP2) ||
                                  dialect_detect(loop, contestant->engine, &config->game, error));
}

bool muster_engines(Contest *contest, Error *error) {
    Loop *loop = loop_new(error);
    bool ready = loop != NULL;
    for (int i = 0; ready && i < contest->facts.entry_count; i++) {
        const PlayerConfig *player = contest->contestants[i].config;
        ready =
            muster_one(loop, contest->config, &contest->contestants[i], error) ||
            error_prefix(error, "%s:%d: %s: ", contest->config->path, player->line, player->name);
    }
    loop_free(loop);
    return ready;
}
