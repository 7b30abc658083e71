#include "engine/dialect.h"

#include <stdlib.h>

#include "arbiter/game/assist.h"
#include "arbiter/support/memory.h"
#include "engine/probe.h"
#include "engine/request.h"

enum { TOLD_MS = 200, SILENCE_MS = 4000 };

/* Asks once, on a fresh process. *count is the number of points that came, 0 for SWAP, or -1. */
static bool ask_once(Loop *loop, Engine *engine, const Game *game, Swap2Dialect dialect, int *count,
                     Error *error) {
    Probe probe;
    if (!probe_begin(&probe, loop, engine, game, error))
        return false;
    *count = -1;
    if (probe.session) {
        request_time_left(&probe.session->request, UNLIMITED_TIME);
        request_opening(&probe.session->request, game, dialect);
        if (probe_ask(&probe, AWAIT_OPENING, SILENCE_MS))
            *count = probe.answer.count;
    }
    probe_end(&probe);
    return true;
}

static bool try_dialect(Loop *loop, Engine *engine, const GameRules *rules, Swap2Dialect dialect,
                        Error *error) {
    Game *game = mem_new(1, sizeof *game);
    game_init(game, rules);
    Action three_stones = assist_opening(game, random_for(0, 0, 0, "dialect"));
    game_act(game, &three_stones);
    int count, opened = 3;
    bool started = ask_once(loop, engine, game, dialect, &count, error);
    /* An engine that mistakes the command for BOARD also gives one point, but never opens with
     * three. */
    if (started && count == 1) {
        game_init(game, rules);
        started = ask_once(loop, engine, game, dialect, &opened, error);
    }
    if (started && count >= 0 && count <= 2 && opened != 1)
        engine->dialect = dialect;
    free(game);
    return started;
}

bool dialect_detect(Loop *loop, Engine *engine, const GameRules *rules, Error *error) {
    GameRules probe_rules = {.rule = rules->rule, .size = rules->size, .opening = OPENING_SWAP2};
    probe_rules.time[SEAT_OPENER].move_time = TOLD_MS;
    static const Swap2Dialect dialects[] = {SWAP2_PLAIN, SWAP2_OWNERS};
    for (int i = 0; i < COUNT_OF(dialects) && engine->dialect == SWAP2_AUTO; i++)
        if (!try_dialect(loop, engine, &probe_rules, dialects[i], error))
            return false;
    if (engine->dialect == SWAP2_AUTO)
        engine->dialect = SWAP2_ASSISTED;
    return true;
}
