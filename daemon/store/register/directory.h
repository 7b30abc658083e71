/* Who and what the site has a page for, and which entry is which player. Only what may be published
 * is read. */
#pragma once

#include "arbiter/support/date.h"
#include "store/tournaments.h"

/* In these two, a text that is not known is null. */
typedef struct {
    TournamentId id;
    char *name, *place, *season;
    Date first_day, last_day;
    TournamentId qualifier; /* of which it is the finals, or 0 */
    bool is_challenge;
} DirectoryEvent;

typedef struct {
    int64_t id;
    char *name; /* as it is shown, such as "An (10A1)" */
    char *club, *country;
    bool is_engine;
} DirectoryPlayer;

/* An id that a player had before he was merged into another. */
typedef struct {
    int64_t former_id, id;
} MergedPlayer;

/* The lists are in the order of their ids. It owns them, and a zeroed one is empty. */
typedef struct {
    int event_count, player_count, merged_count;
    DirectoryEvent *events;
    DirectoryPlayer *players;
    MergedPlayer *merged;
} Directory;

bool store_load_directory(Store *store, Directory *directory, Error *error);
void directory_free(Directory *directory);
/* The index in its list, or -1. */
int directory_find_event(const Directory *directory, TournamentId id);
int directory_find_player(const Directory *directory, int64_t id);

/* Fills in the player of each entry that has one. */
bool store_read_entry_players(Store *store, const StoredTournament *tournament, int64_t *players,
                              Error *error);
/* Marks each match that has a game with moves. */
bool store_read_replayable(Store *store, const StoredTournament *tournament, bool *matches,
                           Error *error);

typedef void EntryVisitor(void *context, TournamentId id, int entry);
bool store_each_entry_of(Store *store, int64_t player, EntryVisitor *visit, void *context,
                         Error *error);
