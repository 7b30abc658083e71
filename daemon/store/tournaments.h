/* Tournaments in the database, and their settings. Functions that write run inside the caller's
 * transaction. Those that load one are in load.c. */
#pragma once

#include "arbiter/tournament/shard.h"
#include "config/settings.h"
#include "store/store.h"

typedef int64_t TournamentId;

typedef enum { STATE_WAITING, STATE_RUNNING, STATE_PAUSED, STATE_FINISHED } TournamentState;
extern const char *const tournament_state_names[];
extern const char *const tournament_state_codes[]; /* of the words for them in a sentence */

typedef struct {
    TournamentState state;
    bool is_served; /* a later `serve` takes it up */
    bool plays_on;  /* and goes on playing it */
} PlayState;

/* The tournaments before and after one. It owns their names, which are null where there is none. */
typedef struct {
    TournamentId qualifier_id, finals_id;
    char *qualifier, *finals;
    bool follows_qualifier; /* it was made by that one's [finals] */
    bool made_finals;       /* by its own [finals], even if they were deleted since */
} Stages;

/* Owns what it points to. */
typedef struct {
    TournamentId id;
    char *name;
    TournamentState state; /* a reader sees "running" only while a writer holds the database */
    bool is_served, plays_on, is_imported;
    char *folder;    /* where its relative paths start; null if an old database does not say */
    char *link_name; /* with the next, what its links are made from */
    uint64_t link_seed;
    GameRules game;
    Settings settings;
    Stages stages;
    EventDetails details; /* from store_load_tournament() alone; its texts are in `settings` */
    Tournament facts;     /* every match with its score, but no game */
} StoredTournament;

/* Sets *id to 0 if there is none of that name. */
bool store_find_tournament(Store *store, const char *name, TournamentId *id, Error *error);
/* The same for the name in a file, which goes on meaning its tournament once that is renamed. */
bool store_find_tournament_of_file(Store *store, const char *name, TournamentId *id, Error *error);
/* The one that a user means: `name`, or the only one if that is null. The error lists them all. */
bool store_pick_tournament(Store *store, const char *name, TournamentId *id, Error *error);
bool store_load_tournament(Store *store, TournamentId id, StoredTournament *out, Error *error);
/* The same without its entries, its matches and its players' settings. */
bool store_load_rules(Store *store, TournamentId id, StoredTournament *out, Error *error);
bool store_load_settings(Store *store, TournamentId id, Settings *settings, Error *error);
/* The settings as its file last gave them. */
bool store_load_file_settings(Store *store, TournamentId id, Settings *settings, Error *error);
void stored_tournament_free(StoredTournament *tournament);

typedef struct {
    int count;
    TournamentId last;
    Sentence list; /* the first few names, and how many more there are */
} TournamentNames;

bool store_name_tournaments(Store *store, bool only_served, TournamentNames *names, Error *error);
/* Whether `serve` answers for it: it has served it, or it is finished. */
bool store_is_served(Store *store, TournamentId id, bool *is_served, Error *error);
/* These two add ids. The second gives those, served or `also`, that are the first to name an
 * engine's command. */
bool store_list_unfinished_served(Store *store, Numbers *ids, Error *error);
bool store_list_with_new_engines(Store *store, TournamentId also, Numbers *ids, Error *error);

/* One that no tournament has had. */
bool store_next_tournament_id(Store *store, TournamentId *id, Error *error);
/* With an entry for each of its players, in order. */
bool store_create_tournament(Store *store, const Config *config, uint64_t seed,
                             const Settings *settings, TournamentId *id, Error *error);
/* Gives the tournament the config's rules. Its pairings keep theirs. */
bool store_save_rules(Store *store, TournamentId id, const Config *config, uint64_t seed,
                      Error *error);
bool store_replace_settings(Store *store, TournamentId id, const Settings *settings, Error *error);
/* As its file gives it. A null value removes the row. */
bool store_set_setting(Store *store, TournamentId id, const char *player, const char *key,
                       const char *value, Error *error);
/* The same as a command gives it: what the file last gave is kept. */
bool store_override_setting(Store *store, TournamentId id, const char *player, const char *key,
                            const char *value, Error *error);
bool store_set_frozen(Store *store, TournamentId id, bool is_frozen, Error *error);
bool store_set_lacks_file(Store *store, TournamentId id, bool lacks_file, Error *error);
bool store_set_folder(Store *store, TournamentId id, const char *folder, Error *error);
bool store_set_state(Store *store, TournamentId id, TournamentState state, Error *error);
bool store_set_play_state(Store *store, TournamentId id, PlayState state, Error *error);

/* With all its rows. If it had a file, the hash of that file's settings is kept. */
bool store_delete_tournament(Store *store, TournamentId id, const char *file_hash, Error *error);
bool store_has_deleted_file(Store *store, const char *file_hash, bool *has, Error *error);

/* Which shard of it this database holds. A merged one has the number 0, and keeps the count so that
 * a later merge can name the shards that are missing. */
bool store_load_shard(Store *store, TournamentId id, Shard *shard, Error *error);
bool store_save_shard(Store *store, TournamentId id, Shard shard, Error *error);
/* How many of its tournaments are shards or were merged from some, and the last of those. */
bool store_find_sharded(Store *store, int *count, TournamentId *last, Error *error);

/* One line about a tournament, read without loading it. Its texts last for the visit. */
typedef struct {
    TournamentId id;
    const char *name, *state, *format, *rule;
    int size, players;
    int round; /* the last that is paired */
    int64_t games;
    bool is_challenge;
} Overview;

typedef void OverviewVisitor(void *context, const Overview *overview);

/* The oldest first. */
bool store_each_overview(Store *store, OverviewVisitor *visit, void *context, Error *error);
/* Only those that `serve` has played to their end, and without counting their games. */
bool store_each_served_finished(Store *store, OverviewVisitor *visit, void *context, Error *error);
