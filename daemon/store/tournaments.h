/* Tournaments in the database, with their settings, entries and pairings. Functions that write
 * run inside the caller's transaction. */
#pragma once

#include "config/settings.h"
#include "store/store.h"

typedef int64_t TournamentId;

typedef enum { STATE_WAITING, STATE_RUNNING, STATE_PAUSED, STATE_FINISHED } TournamentState;
extern const char *const tournament_state_names[];

/* Owns what it points to. */
typedef struct {
    TournamentId id;
    char *name;
    TournamentState state; /* a reader sees "running" only while a writer holds the database */
    GameRules game;
    Settings settings;
    Tournament facts; /* every match with its score, but no game */
} StoredTournament;

/* Sets *id to 0 if there is none of that name. */
bool store_find_tournament(Store *store, const char *name, TournamentId *id, Error *error);
/* The one that a user means: `name`, or the only one if that is null. The error lists them all. */
bool store_pick_tournament(Store *store, const char *name, TournamentId *id, Error *error);
bool store_load_tournament(Store *store, TournamentId id, StoredTournament *out, Error *error);
bool store_load_settings(Store *store, TournamentId id, Settings *settings, Error *error);
void stored_tournament_free(StoredTournament *tournament);

/* With an entry for each of its players, in order. */
bool store_create_tournament(Store *store, const Config *config, uint64_t seed,
                             const Settings *settings, TournamentId *id, Error *error);
/* Gives a stored tournament the config's rules. Its pairings keep theirs. */
bool store_update_rules(Store *store, TournamentId id, const Config *config, uint64_t seed,
                        Error *error);
/* Records a changed setting as a correction. `now.value` and `before` are null where not set. */
bool store_note_change(Store *store, TournamentId id, Setting now, const char *before,
                       const char *reason, Error *error);
bool store_replace_settings(Store *store, TournamentId id, const Settings *settings, Error *error);
bool store_set_state(Store *store, TournamentId id, TournamentState state, Error *error);
