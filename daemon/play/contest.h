/* A tournament that is ready to be played: its file, its players, and all that the database already
 * holds of it. A Contest owns these. */
#pragma once

#include "arbiter/rating/series.h"
#include "arbiter/tournament/shard.h"
#include "play/agenda.h"
#include "play/assignment.h"
#include "play/revision.h"

typedef struct {
    Config *config;
    TournamentId id; /* 0 until it is in the database */
    Tournament facts;
    Agenda agenda;
    Series series;           /* of its one match, where testing.h applies */
    Contestant *contestants; /* one for each of the entries in `facts` */
    Revision revision;       /* how the file differs from what is stored */
    Numbers voided;          /* entries whose stored games are to be voided */
    Shard shard;             /* zeroed unless it plays only a share */
} Contest;

/* Takes the config over. */
Contest *contest_new(Config *config);
void contest_free(Contest *contest);

typedef struct {
    bool accepts_changes;
    const char *const
        *replays; /* players whose games are played again; ends with null, or is null */
} ResumeOrders;

/* Takes up what the database holds under this name, if anything, and finds the engines unless it is
 * finished. It writes nothing. Changes that matter are refused, unless they can be and are
 * accepted. */
bool contest_resume(Contest *contest, Store *store, ResumeOrders orders, Error *error);
/* Stores a new contest, or what has changed in a resumed one, inside the caller's transaction. */
bool contest_store(Contest *contest, Store *store, Error *error);
/* The same, in a transaction of its own. */
bool contest_register(Contest *contest, Store *store, Error *error);

/* Exchanges its entries, matches and agenda for these. Any added entry is a person. */
void contest_replace_facts(Contest *contest, Tournament *facts, Agenda *agenda);

Assignment contest_assignment(const Contest *contest, int match, int game);
