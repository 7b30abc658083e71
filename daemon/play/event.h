/* A tournament that is ready to be played: its file, its players, and all that the database already
 * holds of it. A Event owns these. */
#pragma once

#include "arbiter/rating/series.h"
#include "arbiter/tournament/shard.h"
#include "play/fingerprint.h"
#include "play/game_queue.h"
#include "play/revision.h"
#include "play/table/assignment.h"

/* Who is behind an entry. */
typedef struct {
    const PlayerConfig *config; /* null for a person whom the organiser entered */
    Engine *engine;             /* null for an engine that cannot start */
    Fingerprint build;          /* of the engine's own file */
    Swap2Dialect known_dialect; /* as an earlier run found it, or SWAP2_AUTO */
} Entrant;

static inline bool entrant_is_person(const Entrant *entrant) {
    return !entrant->config || entrant->config->kind == PLAYER_HUMAN;
}

typedef struct {
    Config *config;
    TournamentId id; /* 0 until it is in the database */
    Tournament facts;
    GameQueue agenda;
    Series series;     /* of its one match, where testing.h applies */
    Entrant *entrants; /* one for each of the entries in `facts` */
    Revision revision; /* how the file differs from what is stored */
    Numbers voided;    /* entries whose stored games are to be voided */
    Shard shard;       /* zeroed unless it plays only a share */
} Event;

/* Takes the config over. */
Event *contest_new(Config *config);
void contest_free(Event *event);

typedef struct {
    bool accepts_changes;
    const char *const
        *replays; /* players whose games are played again; ends with null, or is null */
} ResumeOrders;

/* Takes up what the database holds under this name, if anything, and finds the engines unless it is
 * finished. It writes nothing. Changes that matter are refused, unless they can be and are
 * accepted. */
bool contest_resume(Event *event, Store *store, ResumeOrders orders, Error *error);
/* Stores a new contest, or what has changed in a resumed one, inside the caller's transaction. */
bool contest_store(Event *event, Store *store, Error *error);
/* The same, in a transaction of its own. */
bool contest_register(Event *event, Store *store, Error *error);

/* Exchanges its entries, matches and agenda for these. Any added entry is a person. */
void contest_replace_facts(Event *event, Tournament *facts, GameQueue *agenda);

Assignment contest_assignment(const Event *event, int match, int game);
